#include "draw/shapes.hpp"

#include "math/trig.hpp"

#include <algorithm>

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

// Calls visit(first, last) for each run of columns that are `wanted`.
template <class Wanted, class Visit>
void each_run(Wanted wanted, Visit visit) {
    for (int column = 0; column < VoxelWall::side; ++column) {
        const int first = column;
        while (wanted(column)) {
            ++column;
        }
        if (column > first) {
            visit(first, column - 1);
        }
    }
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

void draw_voxel_wall(DrawList& list, const VoxelWall& wall, Vec3 centre, const Ramp& ramp) {
    const Vec3 half = wall.cell / 2;
    const float low = centre.y - half.y;
    const float high = centre.y + half.y;
    for (int row = 0; row < VoxelWall::side; ++row) {
        const float far = centre.z + wall.offset(0, row).z - half.z;
        const float near = centre.z + wall.offset(0, row + 1).z - half.z;
        const auto edge = [&](int column) { return centre.x + wall.offset(column, 0).x - half.x; };
        const auto top = [&](int first, int last, Color color) {
            const float left = edge(first);
            const float right = edge(last + 1);
            list.quad(
                Layer::solid,
                {{{left, high, far}, {left, high, near}, {right, high, near}, {right, high, far}}},
                color);
        };
        const auto side = [&](Vec2 from, Vec2 to, Color color) {
            list.quad(Layer::solid,
                      {{{from.x, high, from.y},
                        {from.x, low, from.y},
                        {to.x, low, to.y},
                        {to.x, high, to.y}}},
                      color);
        };
        const auto here = [&](int column) { return wall.stands(column, row); };
        // A bright rim on the far side, and stripes, let each bite be seen.
        each_run([&](int column) { return here(column) && !wall.stands(column, row - 1); },
                 [&](int first, int last) { top(first, last, ramp.color(4)); });
        each_run([&](int column) { return here(column) && wall.stands(column, row - 1); },
                 [&](int first, int last) {
                     top(first, last,
                         mix_colors(ramp.color(3), ramp.color(2), row % 2 == 0 ? 0.2F : 0.55F));
                 });
        each_run([&](int column) { return here(column) && !wall.stands(column, row + 1); },
                 [&](int first, int last) {
                     side({edge(first), near}, {edge(last + 1), near}, ramp.color(1));
                 });
        each_run(here, [&](int first, int last) {
            if (list.sight({edge(first), high, near}).x > 0) {
                side({edge(first), far}, {edge(first), near}, ramp.color(2));
            } else if (list.sight({edge(last + 1), high, near}).x < 0) {
                side({edge(last + 1), near}, {edge(last + 1), far}, ramp.color(0));
            }
        });
    }
}

Vec2 clock_hand(float degrees) {
    return {sin_deg(degrees), -cos_deg(degrees)};
}

void Pen::triangle(Vec2 a, Vec2 b, Vec2 c) const {
    list.triangle(Layer::overlay, {a.x, a.y, 0}, {b.x, b.y, 0}, {c.x, c.y, 0}, color);
}

void Pen::line(Vec2 from, Vec2 to, float width) const {
    const Vec3 across = normalized({from.y - to.y, to.x - from.x, 0}) * (width / 2);
    const Vec2 aside{across.x, across.y};
    triangle(from - aside, from + aside, to + aside);
    triangle(from - aside, to + aside, to - aside);
}

void Pen::ring(Vec2 centre, float radius, int corners, float width) const {
    Vec2 from = clock_hand(0);
    for (int corner = 1; corner <= corners; ++corner) {
        const Vec2 to = clock_hand(360 * to_float(corner) / to_float(corners));
        triangle(centre + from * radius, centre + from * (radius + width), centre + to * radius);
        triangle(centre + from * (radius + width), centre + to * (radius + width),
                 centre + to * radius);
        from = to;
    }
}

void Pen::disc(Vec2 centre, float radius, float from, float to) const {
    const int steps = std::max(round_to_int((to - from) / 18), 2);
    const auto rim = [&](int corner) {
        return centre + clock_hand(mix(from, to, to_float(corner) / to_float(steps))) * radius;
    };
    const Vec2 first = rim(0);
    Vec2 last = rim(1);
    for (int corner = 2; corner <= steps; ++corner) {
        const Vec2 next = rim(corner);
        triangle(first, last, next);
        last = next;
    }
}

void Pen::square(Vec2 centre, int side) const {
    list.rect({round_to_int(centre.x) - side / 2, round_to_int(centre.y) - side / 2, side, side},
              color);
}

void Pen::brackets(Vec2 centre, float half, std::optional<int> arms) const {
    const int reach = round_to_int(half);
    const int arm = arms.value_or(std::max(reach / 2, 3));
    for (const int right : {0, 1}) {
        for (const int low : {0, 1}) {
            const int x = round_to_int(centre.x) + (2 * right - 1) * reach;
            const int y = round_to_int(centre.y) + (2 * low - 1) * reach;
            if (list.is_free({x - right * arm, y - low * arm, arm, arm})) {
                list.rect({x - right * arm, y - low * 2, arm, 2}, color);
                list.rect({x - right * 2, y - low * arm, 2, arm}, color);
            }
        }
    }
}

void Pen::diamond(Vec2 centre, float radius) const {
    const Vec2 across{radius * 0.75F, 0};
    triangle(centre - across, centre + across, centre - Vec2{0, radius});
    triangle(centre - across, centre + across, centre + Vec2{0, radius});
}

void Pen::arrow(Vec2 tip, Vec2 way, float size) const {
    const Vec2 aside = Vec2{-way.y, way.x} * (size * 0.55F);
    triangle(tip, tip - way * size + aside, tip - way * (size * 0.7F));
    triangle(tip, tip - way * size - aside, tip - way * (size * 0.7F));
}

} // namespace halfspace
