#include "draw/shapes.hpp"

#include "math/trig.hpp"

namespace halfspace {
namespace {

// A unit circle, anticlockwise, with its first point repeated at the end.
constexpr std::size_t sides = 10;
constexpr std::array<Vec2, sides + 1> circle{{{1, 0},
                                              {0.809F, 0.588F},
                                              {0.309F, 0.951F},
                                              {-0.309F, 0.951F},
                                              {-0.809F, 0.588F},
                                              {-1, 0},
                                              {-0.809F, -0.588F},
                                              {-0.309F, -0.951F},
                                              {0.309F, -0.951F},
                                              {0.809F, -0.588F},
                                              {1, 0}}};

Vec3 on_rim(const DrawList& list, Vec3 centre, float radius, std::size_t index) {
    const Vec2 point = circle[index] * radius;
    return centre - list.facing().left * point.x + list.facing().up * point.y;
}

} // namespace

void draw_disc(DrawList& list, Layer layer, Vec3 centre, float radius, Color color) {
    const auto out = list.add(layer, 3 * (sides - 2));
    for (std::size_t i = 0; i < sides - 2; ++i) {
        out[3 * i] = vertex(on_rim(list, centre, radius, 0), color);
        out[3 * i + 1] = vertex(on_rim(list, centre, radius, i + 1), color);
        out[3 * i + 2] = vertex(on_rim(list, centre, radius, i + 2), color);
    }
}

void draw_glow(DrawList& list, Vec3 centre, float radius, Color color) {
    // Brought forward, so that the floor beneath a light does not cut it off.
    const Vec3 nearer = centre - normalized(list.sight(centre)) * (1.8F * radius);
    const float relative_depth = list.relative_depth(nearer);
    if (relative_depth <= 0) {
        return;
    }
    radius *= relative_depth / list.relative_depth(centre);
    centre = nearer;
    const auto out = list.add(Layer::glow, 3 * sides);
    for (std::size_t i = 0; i < sides; ++i) {
        out[3 * i] = vertex(centre, color);
        out[3 * i + 1] = vertex(on_rim(list, centre, radius, i), with_alpha(color, 0));
        out[3 * i + 2] = vertex(on_rim(list, centre, radius, i + 1), with_alpha(color, 0));
    }
}

void draw_streak(DrawList& list, Layer layer, Vec3 head, Vec3 tail, float width, Color color) {
    const Vec3 aside =
        normalized(cross(list.sight(head), head - tail), list.facing().left) * (width / 2);
    const Vec3 shoulder = mix(head, tail, 0.2F);
    list.quad(layer, {head, shoulder - aside, tail, shoulder + aside}, color);
}

void draw_ring(DrawList& list, Layer layer, Vec3 centre, float inner, float outer, Color color) {
    Vec3 from{0, 0, 1};
    for (int degrees = 20; degrees <= 360; degrees += 20) {
        const Vec3 to{sin_deg(to_float(degrees)), 0, cos_deg(to_float(degrees))};
        list.quad(layer,
                  {centre + from * inner, centre + from * outer, centre + to * outer,
                   centre + to * inner},
                  color);
        from = to;
    }
}

} // namespace halfspace
