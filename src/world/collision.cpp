#include "world/collision.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace halfspace {
namespace {

constexpr std::array axes{&Vec3::x, &Vec3::y, &Vec3::z};

// Two shapes touch exactly when the centre of one is inside their sum.
Shape sum(const Shape& a, const Shape& b) {
    return {a.half + b.half, a.radius + b.radius};
}

// From the nearest point of a shape's box to `point`.
Vec3 gap(const Shape& shape, Vec3 point) {
    return point - clamp(point, -shape.half, shape.half);
}

// A stretch of a path, as shares of its length.
struct Stretch {
    float begin = 0;
    float end = 1;
};

// The stretch of start + t * motion that lies within the shape's bounding box.
std::optional<Stretch> within_bounds(const Shape& shape, Vec3 start, Vec3 motion) {
    Stretch stretch;
    for (const auto axis : axes) {
        const float reach = shape.half.*axis + shape.radius;
        const float from = start.*axis;
        const float step = motion.*axis;
        if (std::min(from, from + step) > reach || std::max(from, from + step) < -reach) {
            return std::nullopt;
        }
        if (step != 0) {
            const float low = (-reach - from) / step;
            const float high = (reach - from) / step;
            stretch.begin = std::max(stretch.begin, std::min(low, high));
            stretch.end = std::min(stretch.end, std::max(low, high));
        }
    }
    return stretch.begin <= stretch.end ? std::optional(stretch) : std::nullopt;
}

// When the path next crosses the plane of one of the box's faces, or else the stretch's end.
float next_crossing(const Shape& shape, Vec3 start, Vec3 motion, Stretch stretch) {
    float next = stretch.end;
    for (const auto axis : axes) {
        for (const float face : {-(shape.half.*axis), shape.half.*axis}) {
            const float time = motion.*axis == 0 ? next : (face - start.*axis) / motion.*axis;
            next = time > stretch.begin ? std::min(next, time) : next;
        }
    }
    return next;
}

// When a point moving from `from` to `to` comes within `radius` of the origin.
std::optional<float> enter_ball(Vec3 from, Vec3 to, float radius) {
    if (dot(from, from) <= radius * radius) {
        return 0.F;
    }
    const Vec3 motion = to - from;
    const float speed_squared = dot(motion, motion);
    if (speed_squared == 0) {
        return std::nullopt;
    }
    // Working back from the closest approach stays accurate for a small ball on a long path.
    const float closest = -dot(from, motion) / speed_squared;
    const Vec3 miss = from + motion * closest;
    const float inside = radius * radius - dot(miss, miss);
    if (closest < 0 || inside < 0) {
        return std::nullopt;
    }
    const float time = closest - std::sqrt(inside / speed_squared);
    return time <= 1 ? std::optional(std::max(time, 0.F)) : std::nullopt;
}

} // namespace

bool overlap(const Shape& a, Vec3 a_position, const Shape& b, Vec3 b_position) {
    const Shape both = sum(a, b);
    const Vec3 between = gap(both, a_position - b_position);
    return dot(between, between) <= both.radius * both.radius;
}

std::optional<float> first_touch(const Sweep& a, const Sweep& b) {
    const Shape both = sum(a.shape, b.shape);
    const Vec3 start = a.from - b.from;
    const Vec3 motion = a.to - b.to - start;
    const std::optional<Stretch> bounded = within_bounds(both, start, motion);
    if (!bounded) {
        return std::nullopt;
    }
    if (both.radius == 0) {
        return bounded->begin;
    }
    // Between two crossings the gap to the box moves in a straight line, so each piece of the
    // path is a point against a ball.
    Stretch rest = *bounded;
    do {
        const float end = next_crossing(both, start, motion, rest);
        if (const auto time = enter_ball(gap(both, start + motion * rest.begin),
                                         gap(both, start + motion * end), both.radius)) {
            return mix(rest.begin, end, *time);
        }
        rest.begin = end;
    } while (rest.begin < rest.end);
    return std::nullopt;
}

} // namespace halfspace
