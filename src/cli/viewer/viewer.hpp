// The model viewer. It knows nothing of windows or devices.
#pragma once

#include "arcade/video/screen.hpp"
#include "cli/viewer/stage.hpp"

#include <optional>

namespace halfspace {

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
    raster::Stats draw(std::span<const raster::Draw> draws, std::optional<Color> background);
    void draw_wireframe(std::vector<raster::Draw> draws);
    void draw_labels(std::string_view hint);

    std::vector<Subject> subjects_;
    std::size_t current_ = 0;
    Palette palette_;
    Stage stage_;
    std::vector<std::uint32_t> edges_;

    DrawList list_;
    ThreadPool pool_;
    raster::Renderer renderer_;
    Image image_;
    ViewCounters counters_;
};

} // namespace halfspace
