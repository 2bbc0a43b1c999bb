// The model viewer of `halfspace view`. load_subjects reads what the command line names, and a
// Viewer draws one subject at a time from an Orbit, with the rasterizer's counters. It knows
// nothing of windows or devices.
#pragma once

#include "arcade/video/screen.hpp"
#include "content/model/imported.hpp"
#include "content/model/model.hpp"
#include "draw/mesh.hpp"

#include <variant>

namespace halfspace {

/// One model to look at.
struct Subject {
    std::string name;
    std::variant<ImportedMesh, Model> geometry;

    /// How many triangles it has.
    [[nodiscard]] std::size_t triangles() const;
};

/// The models that a command line names; at least one. `name` is the path of an OBJ or glTF file,
/// the path of a TOML file or the name of a game; the last two may be followed by ":MODEL". Throws
/// a ContentError with the cause if there are none. The files that the models name are added to
/// `linked`.
[[nodiscard]] std::vector<Subject> load_subjects(const std::string& name, Assets assets,
                                                 std::vector<std::string>* linked = nullptr);

/// Where the eye is. It looks at the middle of the model.
struct Orbit {
    /// Degrees round the model: 0 is in front of it, on +z, and 90 is on +x.
    float yaw = 35;
    /// Degrees above it.
    float pitch = 25;
    /// At 1 the model fits the picture from every side.
    float zoom = 1;

    bool operator==(const Orbit&) const = default;

    /// Turns by degrees and multiplies the zoom, within sensible limits.
    void move(Vec2 turn, float magnify = 1);
};

/// Turns one subject into draws. The light moves with the eye, so no side is always dark.
class Stage {
public:
    /// `subject` must outlast the stage.
    Stage(const Subject& subject, const Palette& palette);

    /// Unindexed triangles, then any lines and points, for a list that has just been begun. They
    /// last until the list or the stage is next used.
    [[nodiscard]] std::vector<raster::Draw> draws(DrawList& list, const Orbit& orbit);

    /// What the subject shows against: dark, unless much of the subject is.
    [[nodiscard]] Color background() const { return background_; }

private:
    /// Triangles that are drawn alike.
    struct Run {
        std::uint32_t material = 0;
        bool from_behind = false;
        std::size_t first = 0;
        std::size_t count = 0;
    };

    void prepare(const ImportedMesh& obj);
    /// Fills `corners_` in the order of drawing.
    [[nodiscard]] std::vector<Run> light(const ImportedMesh& obj, const Rotation& turn);

    const ImportedMesh* obj_;
    Ramp clay_;
    Color mark_color_;
    Color background_;

    /// A TOML model is drawn as the games draw it.
    Mesh mesh_;
    Vec3 center_{};
    float radius_ = 1;

    /// An imported mesh has three vertices and a normal for each triangle, and marks for the rest.
    std::vector<raster::Vertex> corners_;
    std::vector<Vec3> normals_;
    std::vector<raster::Vertex> marks_;
};

/// How the viewer shows a model.
enum class ViewMode : std::uint8_t { shaded, wireframe, overdraw };

/// The name of each ViewMode.
[[nodiscard]] std::vector<std::string> view_mode_names();

/// What the last picture cost.
struct ViewCounters {
    /// The rasterizer's own counts, for the shaded model alone.
    raster::Stats stats;
    Overdraw overdraw;
};

/// Draws one of its subjects at a time, with counters.
class Viewer {
public:
    /// Starts with the first of `subjects`, which must not be empty.
    Viewer(std::vector<Subject> subjects, const Assets& assets, const RenderOptions& options);

    Orbit orbit;
    ViewMode mode = ViewMode::shaded;

    /// The one on show.
    [[nodiscard]] const Subject& subject() const { return subjects_[current_]; }

    /// Goes on to the next subject, or back to the first.
    void next_subject();

    /// Draws a picture that lasts until the next call, with `hint` along its foot.
    const Image& render(Size size, std::string_view hint = "");

    /// The counters of the last picture. They are the same in every mode.
    [[nodiscard]] const ViewCounters& counters() const { return counters_; }

private:
    void draw_wireframe(std::vector<raster::Draw> draws);
    void draw_labels(DrawList& list, std::string_view hint);

    std::vector<Subject> subjects_;
    std::size_t current_ = 0;
    Palette palette_;
    Stage stage_;
    std::vector<std::uint32_t> edges_;

    Screen screen_;
    ViewCounters counters_;
};

} // namespace halfspace
