#include "math/pose.hpp"

#include "math/trig.hpp"

#include <algorithm>

namespace halfspace {

Attitude mix_turns(Attitude from, Attitude to, float t) {
    return {mix_degrees(from.yaw, to.yaw, t), mix_degrees(from.pitch, to.pitch, t),
            mix_degrees(from.roll, to.roll, t)};
}

Rotation rotation(Attitude attitude) {
    const Vec3 heading{sin_deg(attitude.yaw), 0, cos_deg(attitude.yaw)};
    const Vec3 left{heading.z, 0, -heading.x};
    const float sin_pitch = sin_deg(attitude.pitch);
    const float cos_pitch = cos_deg(attitude.pitch);
    const Vec3 up = skyward * cos_pitch - heading * sin_pitch;
    const float sin_roll = sin_deg(attitude.roll);
    const float cos_roll = cos_deg(attitude.roll);
    return {.left = left * cos_roll - up * sin_roll,
            .up = up * cos_roll + left * sin_roll,
            .forward = heading * cos_pitch + skyward * sin_pitch};
}

Attitude attitude_towards(Vec3 direction) {
    return {.yaw = atan2_deg(direction.x, direction.z),
            .pitch = atan2_deg(direction.y, length({direction.x, 0, direction.z}))};
}

Rotation axes_along(Vec3 forward, Vec3 up) {
    forward = normalized(forward, {0, 0, 1});
    const Vec3 left = normalized(cross(up, forward), {1, 0, 0});
    return {left, cross(forward, left), forward};
}

Attitude attitude_of(const Rotation& axes) {
    Attitude attitude = attitude_towards(axes.forward);
    const Rotation unrolled = rotation(attitude);
    attitude.roll = atan2_deg(dot(axes.up, unrolled.left), dot(axes.up, unrolled.up));
    return attitude;
}

float degrees_between(Vec3 a, Vec3 b) {
    return atan2_deg(length(cross(a, b)), dot(a, b));
}

Vec3 swung(Vec3 from, Vec3 to, float degrees) {
    const Vec3 aside = normalized(flattened(to, from));
    const float angle = std::min(degrees, degrees_between(from, to));
    return normalized(from * cos_deg(angle) + aside * sin_deg(angle), from);
}

} // namespace halfspace
