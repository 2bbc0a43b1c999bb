// A frame under construction. Games and menus add triangles and text to a DrawList, each to one of
// a few layers that decide how it is drawn, and finish() turns them into the draws that the
// rasterizer takes. The list also holds the frame's camera, and so answers what is in sight and
// where.
#pragma once

#include "draw/camera.hpp"
#include "draw/color.hpp"
#include "draw/font.hpp"
#include "world/collision.hpp"

#include <algorithm>
#include <optional>
#include <span>

namespace halfspace {

/// Whether two rectangles share a dot.
[[nodiscard]] constexpr bool overlap(const raster::Rect& a, const raster::Rect& b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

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

/// The state that a layer is drawn with.
[[nodiscard]] const raster::State& layer_state(Layer layer);

/// Which part of a line of text is at the given x.
enum class Align : std::uint8_t { left, centre, right };

/// How a line of text looks.
struct TextStyle {
    Color color = white;
    Align align = Align::left;
    /// Dots to each pixel of the font.
    int scale = 1;
    /// Whether it belongs to the scene, as a floating score does, and so takes no room from a HUD.
    bool floating = false;
};

/// What effects leave out of a frame.
struct EffectOptions {
    /// Flashes are dim and small.
    bool flashes = false;
    /// No floating scores.
    bool scores = false;
};

/// A vertex at a point of the world.
[[nodiscard]] constexpr raster::Vertex vertex(Vec3 point, Color color) {
    return {point.x, point.y, point.z, color};
}

/// Calls `visit(x, z)` for the squares of a level grid that are within `reach` squares of the one
/// under a point. It places scenery that goes on for ever round the eye.
template <class Visit>
void each_square_near(Vec3 point, float side, int reach, Visit visit) {
    const int column = floor_to_int(point.x / side);
    const int row = floor_to_int(point.z / side);
    for (int z = row - reach; z <= row + reach; ++z) {
        for (int x = column - reach; x <= column + reach; ++x) {
            visit(x, z);
        }
    }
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

    /// From now on, everything is added to this part of the picture, in pixels, as if it were the
    /// whole. With none, it is the whole again.
    void set_pane(std::optional<raster::Rect> pane);
    [[nodiscard]] bool has_pane() const { return pane_.has_value(); }

    /// For a display that is faster than the ticks: by what share of a tick the frame is older than
    /// the state that it is drawn from. It is 0 after begin().
    void set_lag(float lag) { lag_ = lag; }
    [[nodiscard]] float lag() const { return lag_; }

    /// The picture's width in dots.
    [[nodiscard]] int width() const { return pixel_width_ / dot_; }
    /// The picture's height in dots.
    [[nodiscard]] int height() const { return pixel_height_ / dot_; }
    /// The picture's width over its height.
    [[nodiscard]] float aspect() const { return to_float(pixel_width_) / to_float(pixel_height_); }
    /// The picture's height in pixels.
    [[nodiscard]] int pixel_height() const { return pixel_height_; }
    /// Whether the picture has under 300 pixels one way. It then belongs to a slow machine and
    /// cannot show fine detail, so a game draws less.
    [[nodiscard]] bool low_detail() const { return std::min(pixel_width_, pixel_height_) < 300; }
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
    /// Where a perspective camera is.
    [[nodiscard]] Vec3 eye() const { return focus_ - facing_.forward * (1 / convergence_); }
    /// How many dots a unit covers, one unit in front of that eye.
    [[nodiscard]] float focal_length() const { return focal_length_; }
    /// From the eye towards a point, at no particular length.
    [[nodiscard]] Vec3 sight(Vec3 point) const {
        return facing_.forward + (point - focus_) * convergence_;
    }
    /// Whether sight() is the same for every point.
    [[nodiscard]] bool orthographic() const { return convergence_ == 0; }
    /// How far in front of the eye a point is, as a share of how far the focus is. Things there
    /// look this many times smaller. Always 1 in an orthographic view.
    [[nodiscard]] float relative_depth(Vec3 point) const {
        return dot(sight(point), facing_.forward);
    }

    /// Names the ball that the player must be able to see, until the next look().
    void keep_in_view(Vec3 centre, float radius);
    /// Whether a shape is between that ball and the eye, and so should be drawn see-through.
    [[nodiscard]] bool hides(const Shape& shape, Vec3 position) const;

    /// While this is set, all that is added is flipped from left to right. A line of text changes
    /// its place, but still reads.
    void set_mirrored(bool mirrored);
    [[nodiscard]] bool mirrored() const { return mirrored_; }

    /// Tones down the effects of this frame.
    void set_effect_options(EffectOptions options) { effect_options_ = options; }
    /// What set_effect_options() was last given since begin().
    [[nodiscard]] EffectOptions effect_options() const { return effect_options_; }

    /// A frame may have this many triangles of models and particles, and they may cover the picture
    /// this many times. Both are far beyond real use: they keep a frame of any mod short.
    static constexpr float max_triangles = 1'000'000;
    static constexpr float max_overdraw = 1000;

    /// Whether there is still room for something whose triangles have an `area` in all, and lie
    /// round `centre`. If so it is counted, by a guess at how much of the picture it covers.
    [[nodiscard]] bool within_budget(std::size_t triangles, float area, Vec3 centre) {
        if (triangles_ > max_triangles || overdraw_ > max_overdraw) {
            return false;
        }
        const Vec3 way = sight(centre);
        const float count = to_float(triangles);
        triangles_ += count;
        overdraw_ += clamp(area / (focus_area_ * std::max(dot(way, way), 0.01F)), 0, count);
        return true;
    }
    /// The share of that room which has been taken. Above 1, more is left out.
    [[nodiscard]] float budget_used() const {
        return std::max(triangles_ / max_triangles, overdraw_ / max_overdraw);
    }

    /// Room for `count` vertices, three a triangle, to be filled before anything else is added.
    [[nodiscard]] std::span<raster::Vertex> add(Layer layer, std::size_t count);
    /// The same, for vertices in the space of a model at `pose`.
    [[nodiscard]] std::span<raster::Vertex> add(Layer layer, std::size_t count, const Pose& pose);
    /// The same, drawn in the layer's turn and space but with any state, such as a texture or a
    /// blend. Start from layer_state(). Texels must last until the frame has been drawn.
    [[nodiscard]] std::span<raster::Vertex> add(Layer layer, std::size_t count,
                                                const raster::State& state);
    /// The same at a pose, with a share `fog` of the state's fog colour in every pixel.
    [[nodiscard]] std::span<raster::Vertex>
    add(Layer layer, std::size_t count, const raster::State& state, const Pose& pose, float fog);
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
    /// The dots that text() would fill, without its outline.
    [[nodiscard]] raster::Rect text_box(int x, int y, std::string_view line,
                                        const TextStyle& style = {}) const;
    /// Those of the frame's first 256 lines.
    [[nodiscard]] std::span<const raster::Rect> text_boxes() const { return text_boxes_; }
    /// Whether an area is all on the screen, and clear of those.
    [[nodiscard]] bool is_free(const raster::Rect& area) const;

    /// The frame, for raster::Renderer::render. It lasts until the list is next changed.
    [[nodiscard]] std::span<const raster::Draw> finish();

private:
    // A draw whose vertices, unless it has its own, are a run of its layer's.
    struct Batch {
        raster::Draw draw;
        std::size_t first = 0;
        std::size_t count = 0;
        bool mirrored = false;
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
                                     const raster::Matrix& transform, float fog = 0);

    Font font_;
    raster::Rect whole_{0, 0, 1, 1};
    std::optional<raster::Rect> pane_;
    float lag_ = 0;
    int pixel_width_ = 1;
    int pixel_height_ = 1;
    int dot_ = 1;
    raster::Matrix screen_ = raster::identity;
    raster::Matrix view_ = raster::identity;
    Rotation facing_;
    Vec3 focus_;
    float convergence_ = 0;
    float focal_length_ = 1;
    // What the picture shows at the focus, in square units.
    float focus_area_ = 1;
    float triangles_ = 0;
    float overdraw_ = 0;
    std::optional<Sweep> line_of_sight_;
    bool mirrored_ = false;
    EffectOptions effect_options_;
    std::array<Queue, static_cast<std::size_t>(Layer::count)> queues_;
    std::vector<raster::Draw> draws_;
    std::vector<raster::Rect> text_boxes_;
};

/// Adds triangles to a layer, taking room for `at_once` of them at a time, which is far quicker
/// than asking for each. While it lives, nothing else may be added to that layer.
class TriangleWriter {
public:
    explicit TriangleWriter(DrawList& list, Layer layer = Layer::solid, std::size_t at_once = 128)
        : list_(list), layer_(layer), at_once_(at_once) {}
    TriangleWriter(const TriangleWriter&) = delete;
    TriangleWriter& operator=(const TriangleWriter&) = delete;

    ~TriangleWriter() {
        if (!room_.empty()) {
            list_.take_back(layer_, room_.size());
        }
    }

    /// One triangle, whose front is where its corners run anticlockwise.
    void add(const Vec3& a, const Vec3& b, const Vec3& c, Color color) {
        if (room_.empty()) {
            room_ = list_.add(layer_, 3 * at_once_);
        }
        room_[0] = vertex(a, color);
        room_[1] = vertex(b, color);
        room_[2] = vertex(c, color);
        room_ = room_.subspan(3);
    }

private:
    DrawList& list_;
    Layer layer_;
    std::size_t at_once_;
    std::span<raster::Vertex> room_;
};

} // namespace halfspace
