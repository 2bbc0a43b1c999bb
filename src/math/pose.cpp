#include "math/pose.hpp"

#include "math/trig.hpp"

namespace halfspace {

Rotation rotation(Attitude attitude) {
    const Vec3 heading{sin_deg(attitude.yaw), 0, cos_deg(attitude.yaw)};
    const Vec3 left{heading.z, 0, -heading.x};
    const Vec3 sky{0, 1, 0};
    const float sin_pitch = sin_deg(attitude.pitch);
    const float cos_pitch = cos_deg(attitude.pitch);
    const Vec3 up = sky * cos_pitch - heading * sin_pitch;
    const float sin_roll = sin_deg(attitude.roll);
    const float cos_roll = cos_deg(attitude.roll);
    return {.left = left * cos_roll - up * sin_roll,
            .up = up * cos_roll + left * sin_roll,
            .forward = heading * cos_pitch + sky * sin_pitch};
}

Attitude attitude_towards(Vec3 direction) {
    return {.yaw = atan2_deg(direction.x, direction.z),
            .pitch = atan2_deg(direction.y, length({direction.x, 0, direction.z}))};
}

} // namespace halfspace
