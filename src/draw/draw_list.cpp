#include "draw/draw_list.hpp"

#include <algorithm>
#include <utility>

namespace halfspace {
namespace {

using raster::Blend;
using raster::DepthTest;
using raster::Shading;

// Set aside at the start, so that a busy moment does not allocate. Untouched pages cost nothing.
constexpr std::size_t usual_vertices = 36000;
constexpr std::size_t usual_batches = 512;
constexpr std::size_t max_text_boxes = 256;

constexpr std::array<raster::State, static_cast<std::size_t>(Layer::count)> layer_states{{
    {.cull = raster::Cull::back},
    {.depth_test = DepthTest::less_equal},
    {.shading = Shading::smooth, .dither_bits = 5},
    {.cull = raster::Cull::back, .depth_write = false, .depth_bias = -1e-5F, .stipple = true},
    {.cull = raster::Cull::back, .stipple = true},
    {.shading = Shading::smooth, .depth_write = false, .blend = Blend::additive},
    {.depth_test = DepthTest::always, .depth_write = false, .blend = Blend::alpha},
}};

float apply(const std::array<float, 4>& row, Vec3 point) {
    return dot({row[0], row[1], row[2]}, point) + row[3];
}

// Two triangles between opposite corners.
void fill_rectangle(std::span<raster::Vertex> out, const raster::Vertex& top_left,
                    const raster::Vertex& bottom_right) {
    const raster::Vertex& a = top_left;
    const raster::Vertex& c = bottom_right;
    out[0] = out[3] = a;
    out[1] = {a.x, c.y, 0, a.color, a.u, c.v};
    out[2] = out[4] = c;
    out[5] = {c.x, a.y, 0, a.color, c.u, a.v};
}

raster::Draw flipped(raster::Draw draw) {
    for (float& factor : draw.transform[0]) {
        factor = -factor;
    }
    if (raster::Cull& cull = draw.state.cull; cull != raster::Cull::none) {
        cull = cull == raster::Cull::back ? raster::Cull::front : raster::Cull::back;
    }
    return draw;
}

} // namespace

const raster::State& layer_state(Layer layer) {
    return layer_states[static_cast<std::size_t>(layer)];
}

DrawList::DrawList(const Assets& assets) : font_(assets) {
    for (Queue& each : queues_) {
        each.vertices.reserve(usual_vertices);
        each.batches.reserve(usual_batches);
    }
    // Most triangles are solid, and a view over a forest may have twice the usual number.
    queue(Layer::solid).vertices.reserve(2 * usual_vertices);
    draws_.reserve(usual_batches * queues_.size());
    text_boxes_.reserve(max_text_boxes);
}

void DrawList::begin(int pixel_width, int pixel_height) {
    whole_ = {0, 0, pixel_width, pixel_height};
    set_pane(std::nullopt);
    lag_ = 0;
    effect_options_ = {};
    triangles_ = overdraw_ = 0;
    for (Queue& each : queues_) {
        each.used = 0;
        each.batches.clear();
    }
}

void DrawList::set_pane(std::optional<raster::Rect> pane) {
    pane_ = pane;
    pixel_width_ = std::max(pane.value_or(whole_).width, 1);
    pixel_height_ = std::max(pane.value_or(whole_).height, 1);
    dot_ = std::max(std::min(pixel_width_, pixel_height_) / 240, 1);
    screen_ = {{{to_float(2 * dot_) / to_float(pixel_width_), 0, 0, -1},
                {0, to_float(-2 * dot_) / to_float(pixel_height_), 0, 1},
                {0, 0, 0, 1}, // on the far plane
                {0, 0, 0, 1}}};
    look({});
    text_boxes_.clear();
}

void DrawList::look(const Camera& camera) {
    view_ = view_matrix(camera, aspect());
    facing_ = rotation(camera.attitude);
    focus_ = camera.focus;
    convergence_ = convergence(camera);
    focal_length_ =
        convergence_ > 0 ? to_float(std::max(height(), 1)) * (1 / convergence_) / camera.height : 1;
    focus_area_ = camera.height * camera.height * aspect();
    line_of_sight_.reset();
    for (Queue& each : queues_) {
        each.ends_plain = false;
    }
}

void DrawList::keep_in_view(Vec3 centre, float radius) {
    constexpr float longest = 200;
    const Vec3 along = sight(centre);
    const float to_eye = convergence_ > 0 ? length(along) / convergence_ : longest;
    const Vec3 back = -normalized(along);
    // It starts clear of the ball, so that what merely stands beside it does not count.
    line_of_sight_ = Sweep{sphere(radius), centre + back * (2 * radius),
                           centre + back * clamp(to_eye, 2 * radius, longest)};
}

bool DrawList::hides(const Shape& shape, Vec3 position) const {
    return line_of_sight_ && first_touch(*line_of_sight_, {shape, position, position});
}

void DrawList::set_mirrored(bool mirrored) {
    if (std::exchange(mirrored_, mirrored) == mirrored) {
        return;
    }
    for (raster::Rect& box : text_boxes_) {
        box.x = width() - box.x - box.width;
    }
    for (Queue& each : queues_) {
        each.ends_plain = false;
    }
}

std::optional<Vec2> DrawList::project(Vec3 point) const {
    if (!(apply(view_[2], point) >= 0)) {
        return std::nullopt;
    }
    const float w = apply(view_[3], point);
    return Vec2{(apply(view_[0], point) / w + 1) / screen_[0][0],
                (apply(view_[1], point) / w - 1) / screen_[1][1]};
}

bool DrawList::sees(Vec3 low, Vec3 high) const {
    const auto& w = view_[3];
    // Whether the box's best corner is inside the plane share * w + sign * row >= 0.
    const auto reaches = [&](float share, float sign, const std::array<float, 4>& row) {
        std::array<float, 4> plane{};
        for (std::size_t i = 0; i < plane.size(); ++i) {
            plane[i] = share * w[i] + sign * row[i];
        }
        return apply(plane, {plane[0] > 0 ? high.x : low.x, plane[1] > 0 ? high.y : low.y,
                             plane[2] > 0 ? high.z : low.z}) >= 0;
    };
    return reaches(1, 1, view_[0]) && reaches(1, -1, view_[0]) && reaches(1, 1, view_[1]) &&
           reaches(1, -1, view_[1]) && reaches(0, 1, view_[2]) && reaches(1, -1, view_[2]);
}

const raster::Matrix& DrawList::space(Layer layer) const {
    const bool on_screen =
        layer == Layer::distant || layer == Layer::sky || layer == Layer::overlay;
    return on_screen ? screen_ : view_;
}

inline std::span<raster::Vertex> DrawList::Queue::extend(std::size_t count) {
    const std::size_t first = used;
    batches.back().count += count;
    used += count;
    if (used > vertices.size()) {
        vertices.resize(used);
    }
    return {vertices.data() + first, count};
}

std::span<raster::Vertex> DrawList::append(Layer layer, std::size_t count,
                                           const raster::State& state,
                                           const raster::Matrix& transform, float fog) {
    Queue& to = queue(layer);
    std::vector<Batch>& batches = to.batches;
    if (batches.empty() || batches.back().mirrored != mirrored_ ||
        !batches.back().draw.vertices.empty() || batches.back().draw.transform != transform ||
        batches.back().draw.state != state || batches.back().draw.fog[3] != fog ||
        batches.back().draw.viewport != pane_) {
        batches.push_back({.draw = {.transform = transform,
                                    .state = state,
                                    .fog = {0, 0, 0, fog},
                                    .viewport = pane_},
                           .first = to.used,
                           .mirrored = mirrored_});
    }
    to.ends_plain = false;
    return to.extend(count);
}

std::span<raster::Vertex> DrawList::add(Layer layer, std::size_t count) {
    Queue& to = queue(layer);
    if (!to.ends_plain) {
        append(layer, 0, layer_state(layer), space(layer));
        to.ends_plain = true;
    }
    return to.extend(count);
}

std::span<raster::Vertex> DrawList::add(Layer layer, std::size_t count, const Pose& pose) {
    return append(layer, count, layer_state(layer), posed(space(layer), pose));
}

std::span<raster::Vertex> DrawList::add(Layer layer, std::size_t count,
                                        const raster::State& state) {
    return append(layer, count, state, space(layer));
}

std::span<raster::Vertex> DrawList::add(Layer layer, std::size_t count, const raster::State& state,
                                        const Pose& pose, float fog) {
    return append(layer, count, state, posed(space(layer), pose), fog);
}

void DrawList::take_back(Layer layer, std::size_t count) {
    queue(layer).used -= count;
    queue(layer).batches.back().count -= count;
}

void DrawList::show(Layer layer, std::span<const raster::Vertex> triangles, const Pose& pose) {
    if (!triangles.empty()) {
        queue(layer).ends_plain = false;
        queue(layer).batches.push_back({.draw = {.vertices = triangles,
                                                 .transform = posed(space(layer), pose),
                                                 .state = layer_state(layer),
                                                 .viewport = pane_},
                                        .mirrored = mirrored_});
    }
}

void DrawList::triangle(Layer layer, Vec3 a, Vec3 b, Vec3 c, Color color) {
    const auto out = add(layer, 3);
    out[0] = vertex(a, color);
    out[1] = vertex(b, color);
    out[2] = vertex(c, color);
}

void DrawList::quad(Layer layer, const std::array<Vec3, 4>& corners, Color color) {
    const auto out = add(layer, 6);
    out[0] = out[3] = vertex(corners[0], color);
    out[1] = vertex(corners[1], color);
    out[2] = out[4] = vertex(corners[2], color);
    out[5] = vertex(corners[3], color);
}

void DrawList::quad(Layer layer, const std::array<raster::Vertex, 4>& corners) {
    const auto out = add(layer, 6);
    out[0] = out[3] = corners[0];
    out[1] = corners[1];
    out[2] = out[4] = corners[2];
    out[5] = corners[3];
}

void DrawList::rect(const raster::Rect& area, Color color, Layer layer) {
    if (area.width > 0 && area.height > 0) {
        const Vec3 corner{to_float(area.x), to_float(area.y), 0};
        const Vec3 size{to_float(area.width), to_float(area.height), 0};
        fill_rectangle(add(layer, 6), vertex(corner, color), vertex(corner + size, color));
    }
}

raster::Rect DrawList::text_box(int x, int y, std::string_view line, const TextStyle& style) const {
    const int width = font_.width(line) * style.scale;
    return {x - width * static_cast<int>(style.align) / 2, y, width, font_.height() * style.scale};
}

bool DrawList::is_free(const raster::Rect& area) const {
    const auto meets = [&](const raster::Rect& box) { return overlap(area, box); };
    return area.x >= 0 && area.y >= 0 && area.x + area.width <= width() &&
           area.y + area.height <= height() &&
           std::none_of(text_boxes_.begin(), text_boxes_.end(), meets);
}

void DrawList::text(int x, int y, std::string_view line, const TextStyle& style) {
    raster::State state = layer_state(Layer::overlay);
    state.texture = font_.texture();
    const float texel = 1 / to_float(state.texture.width);
    const raster::Rect box = text_box(x, y, line, style);
    if (!style.floating && !line.empty() && text_boxes_.size() < max_text_boxes) {
        text_boxes_.push_back(box);
    }
    const bool mirrored = std::exchange(mirrored_, false);
    x = mirrored ? width() - box.x - box.width : box.x;
    for (const char character : line) {
        const Font::Glyph& glyph = font_.glyph(character);
        const auto corner = [&](int across, int down) {
            return raster::Vertex{.x = to_float(x + across * style.scale),
                                  .y = to_float(y + down * style.scale),
                                  .color = style.color,
                                  .u = to_float(glyph.x + across) * texel,
                                  .v = to_float(glyph.y + down) * texel};
        };
        if (character != ' ') {
            fill_rectangle(append(Layer::overlay, 6, state, screen_), corner(-1, -1),
                           corner(glyph.width + 1, font_.height() + 1));
        }
        x += (glyph.width + 1) * style.scale;
    }
    mirrored_ = mirrored;
}

std::span<const raster::Draw> DrawList::finish() {
    draws_.clear();
    for (const Queue& each : queues_) {
        for (const Batch& batch : each.batches) {
            draws_.push_back(batch.mirrored ? flipped(batch.draw) : batch.draw);
            if (batch.draw.vertices.empty()) {
                draws_.back().vertices = {each.vertices.data() + batch.first, batch.count};
            }
        }
    }
    return draws_;
}

} // namespace halfspace
