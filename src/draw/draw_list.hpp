// A frame under construction: games and menus fill it, and the rasterizer draws what it gives.
#pragma once

#include "draw/camera.hpp"
#include "draw/color.hpp"
#include "draw/font.hpp"
#include "world/collision.hpp"

#include <algorithm>
#include <optional>
#include <span>

namespace halfspace {

/// How triangles are drawn. Layers are drawn in this order, however they were added: the backdrop
/// comes after what hides it, so that it is shaded only where it shows.
enum class Layer : std::uint8_t {
    solid,   ///< in the world; flat and opaque; front faces only
    distant, ///< on the screen, behind the world; flat, each over the last
    sky,     ///< on the screen, behind everything; smooth and dithered
    shadow,  ///< in the world; stippled by alpha, so overlaps get no darker; front faces only
    veil,    ///< in the world; stippled by alpha; front faces only
    glow,    ///< in the world; smooth, added to what is behind it by alpha
    overlay, ///< on the screen, over everything; blended by alpha
    count,
};

/// Which part of a line of text is at the given x.
enum class Align : std::uint8_t { left, centre, right };

/// How a line of text looks.
struct TextStyle {
    Color color = white;
    Align align = Align::left;
    /// Dots to each pixel of the font.
    int scale = 1;
};

/// What effects leave out of a frame.
struct Restraint {
    /// Flashes are dim and small.
    bool flashes = false;
    /// No floating scores.
    bool scores = false;
};

/// A vertex at a point of the world.
[[nodiscard]] constexpr raster::Vertex vertex(Vec3 point, Color color) {
    return {point.x, point.y, point.z, color};
}

/// Collects one frame. It keeps its memory, so a steady frame allocates nothing.
///
/// Screen positions are in dots from the top left. A dot is one pixel until the picture is 480
/// pixels each way, and then as many whole pixels as leave at least 240 dots each way.
class DrawList {
public:
    /// Takes its font from `assets`. Throws a ContentError if that is wrong.
    explicit DrawList(const Assets& assets);

    /// Empties the list, for a picture of this many pixels.
    void begin(int pixel_width, int pixel_height);

    /// The picture's width in dots.
    [[nodiscard]] int width() const { return pixel_width_ / dot_; }
    /// The picture's height in dots.
    [[nodiscard]] int height() const { return pixel_height_ / dot_; }
    /// The picture's width over its height.
    [[nodiscard]] float aspect() const { return to_float(pixel_width_) / to_float(pixel_height_); }
    /// The picture's height in pixels.
    [[nodiscard]] int pixel_height() const { return pixel_height_; }
    /// Whether the picture has under 300 lines. It then belongs to a slow machine and cannot show
    /// fine detail, so a game draws less.
    [[nodiscard]] bool thrifty() const { return pixel_height_ < 300; }
    /// The font of text().
    [[nodiscard]] const Font& font() const { return font_; }

    /// Sets the camera for what is added from now on.
    void look(const Camera& camera);
    /// The camera's axes, for shapes that face it.
    [[nodiscard]] const Rotation& facing() const { return facing_; }
    /// Where a point of the world is on the screen, or nothing if it is behind the near plane.
    [[nodiscard]] std::optional<Vec2> project(Vec3 point) const;
    /// False if a box is certainly out of sight.
    [[nodiscard]] bool sees(Vec3 low, Vec3 high) const;

    /// The same for a ball.
    [[nodiscard]] bool sees(Vec3 centre, float radius) const {
        const Vec3 half{radius, radius, radius};
        return sees(centre - half, centre + half);
    }
    /// From the eye towards a point, at no particular length.
    [[nodiscard]] Vec3 sight(Vec3 point) const {
        return facing_.forward + (point - focus_) * convergence_;
    }
    /// Whether sight() is the same for every point.
    [[nodiscard]] bool orthographic() const { return convergence_ == 0; }
    /// How far in front of the eye a point is, as a share of how far the focus is. Things there
    /// look this many times smaller. Always 1 in an orthographic view.
    [[nodiscard]] float remoteness(Vec3 point) const { return dot(sight(point), facing_.forward); }

    /// Names the ball that the player must be able to see, until the next look().
    void keep_in_view(Vec3 centre, float radius);
    /// Whether a shape is between that ball and the eye, and so should be drawn see-through.
    [[nodiscard]] bool hides(const Shape& shape, Vec3 position) const;

    /// Tones down the effects of this frame.
    void restrain(Restraint restraint) { restraint_ = restraint; }
    /// What restrain() was last given since begin().
    [[nodiscard]] Restraint restraint() const { return restraint_; }

    /// A frame may have this many triangles of models and particles, and they may cover the picture
    /// this many times. Both are far beyond real use: they keep a frame of any mod short.
    static constexpr float most_triangles = 1'000'000;
    static constexpr float most_coats = 1000;

    /// Whether there is still room for something whose triangles have an `area` in all, and lie
    /// round `centre`. If so it is counted, by a guess at how much of the picture it covers.
    [[nodiscard]] bool afford(std::size_t triangles, float area, Vec3 centre) {
        if (triangles_ > most_triangles || coats_ > most_coats) {
            return false;
        }
        const Vec3 way = sight(centre);
        const float count = to_float(triangles);
        triangles_ += count;
        coats_ += clamp(area / (focus_area_ * std::max(dot(way, way), 0.01F)), 0, count);
        return true;
    }
    /// The share of that room which has been taken. Above 1, more is left out.
    [[nodiscard]] float crowding() const {
        return std::max(triangles_ / most_triangles, coats_ / most_coats);
    }

    /// Room for `count` vertices, three a triangle, to be filled before anything else is added.
    [[nodiscard]] std::span<raster::Vertex> add(Layer layer, std::size_t count);
    /// The same, for vertices in the space of a model at `pose`.
    [[nodiscard]] std::span<raster::Vertex> add(Layer layer, std::size_t count, const Pose& pose);
    /// The same, for triangles whose colours multiply a texture. Its texels must last until the
    /// frame has been drawn.
    [[nodiscard]] std::span<raster::Vertex> add_textured(Layer layer, std::size_t count,
                                                         const raster::Texture& texture,
                                                         raster::Shading shading);
    /// Gives back the last `count` vertices of the room just added.
    void take_back(Layer layer, std::size_t count);
    /// Triangles that are not copied: they must last until the frame has been drawn.
    void show(Layer layer, std::span<const raster::Vertex> triangles, const Pose& pose = {});

    /// One triangle, whose front is where its corners run anticlockwise.
    void triangle(Layer layer, Vec3 a, Vec3 b, Vec3 c, Color color);
    /// A flat four-sided shape, likewise.
    void quad(Layer layer, const std::array<Vec3, 4>& corners, Color color);
    /// One whose corners each have a colour, for a smooth layer.
    void quad(Layer layer, const std::array<raster::Vertex, 4>& corners);
    /// A rectangle of dots in the overlay, or in another layer that is on the screen.
    void rect(const raster::Rect& area, Color color, Layer layer = Layer::overlay);
    /// One line of text in the overlay, with its top at `y`.
    void text(int x, int y, std::string_view line, const TextStyle& style = {});

    /// The frame, for raster::Renderer::render. It lasts until the list is next changed.
    [[nodiscard]] std::span<const raster::Draw> finish();

private:
    // A draw whose vertices, unless it has its own, are a run of its layer's.
    struct Batch {
        raster::Draw draw;
        std::size_t first = 0;
        std::size_t count = 0;
    };
    struct Queue {
        // It never shrinks, so that room is not cleared again in every frame.
        std::vector<raster::Vertex> vertices;
        std::size_t used = 0;
        std::vector<Batch> batches;
        // The last batch has the layer's own state and space, which saves comparing them.
        bool ends_plain = false;

        // Room at the end of the last batch.
        std::span<raster::Vertex> extend(std::size_t count);
    };

    Queue& queue(Layer layer) { return queues_[static_cast<std::size_t>(layer)]; }
    [[nodiscard]] const raster::Matrix& space(Layer layer) const;
    std::span<raster::Vertex> append(Layer layer, std::size_t count, const raster::State& state,
                                     const raster::Matrix& transform);

    Font font_;
    int pixel_width_ = 1;
    int pixel_height_ = 1;
    int dot_ = 1;
    raster::Matrix screen_ = raster::identity;
    raster::Matrix view_ = raster::identity;
    Rotation facing_;
    Vec3 focus_;
    float convergence_ = 0;
    // What the picture shows at the focus, in square units.
    float focus_area_ = 1;
    float triangles_ = 0;
    float coats_ = 0;
    std::optional<Sweep> line_of_sight_;
    Restraint restraint_;
    std::array<Queue, static_cast<std::size_t>(Layer::count)> queues_;
    std::vector<raster::Draw> draws_;
};

} // namespace halfspace
