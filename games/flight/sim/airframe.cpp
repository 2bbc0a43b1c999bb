#include "flight/sim/airframe.hpp"

#include "math/intercept.hpp"
#include "math/trig.hpp"
#include "world/body.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

// No force may carry an aircraft past this, whatever its file says.
constexpr float speed_limit = 1000;
// The share of the controls' effect that is left with no lift at all.
constexpr float stalled_authority = 0.35F;
// How steer() flies: its bank in a full turn, and the share of an error that it mends a second.
constexpr float full_bank = 58;
constexpr float pitch_gain = 5;
constexpr float roll_gain = 5;
constexpr float speed_gain = 0.8F;

float drag_force(const Airframe& frame, const Air& air, float speed) {
    return air.density * speed * speed * frame.wing_area * frame.drag_coefficient / 2;
}

void turn_airframe(Motion& motion, const Attitude& stick, const Airframe& frame) {
    const float authority = mix(stalled_authority, 1, motion.lift);
    const auto ease = [&](float& rate, float asked, float most) {
        rate = mix(rate, clamp(asked, -1, 1) * most * authority, frame.response * tick_seconds);
        return rate * tick_seconds;
    };
    const Rotation turned =
        motion.axes * rotation({ease(motion.rates.yaw, stick.yaw, frame.rates.yaw),
                                ease(motion.rates.pitch, stick.pitch, frame.rates.pitch),
                                ease(motion.rates.roll, stick.roll, frame.rates.roll)});
    // Without lift the nose falls, and the dive brings back the speed.
    const float lack = 1 - motion.lift;
    const Vec3 falling = turned.forward.y > 0.99F ? -turned.up : -skyward;
    motion.axes = axes_along(
        swung(turned.forward, falling, frame.stall_drop * lack * lack * tick_seconds), turned.up);
}

} // namespace

float lift_force(const Airframe& frame, const Air& air, float forward_speed) {
    const float wings = frame.lift_multiplier * air.density * forward_speed * forward_speed *
                        frame.wing_area * frame.lift_coefficient;
    return std::min(wings, frame.mass * air.gravity) *
           clamp((forward_speed - frame.min_speed) / frame.min_speed, 0, 1);
}

void fly(Motion& motion, Vec3& velocity, const Controls& controls, const Airframe& frame,
         const Air& air) {
    motion.throttle = clamp(controls.throttle, 0, 1);
    turn_airframe(motion, controls.turn, frame);
    const Rotation& axes = motion.axes;

    const float lift = lift_force(frame, air, dot(velocity, axes.forward));
    motion.lift = lift / (frame.mass * air.gravity);
    const Vec3 force = axes.forward * (frame.thrust * motion.throttle) + axes.up * lift;
    const float slowing = drag_force(frame, air, length(velocity)) / frame.mass;
    velocity += (force / frame.mass - skyward * air.gravity) * tick_seconds;

    // The path bends towards the nose, and only drag takes from the speed.
    const float speed = clamp(length(velocity) - slowing * tick_seconds, 0, speed_limit);
    const float grip = mix(frame.stalled_grip, frame.grip, motion.lift);
    velocity = normalized(mix(normalized(velocity), axes.forward, grip * tick_seconds)) * speed;
}

Controls steer(const Course& course, const Motion& motion, Vec3 velocity, const Airframe& frame,
               const Air& air) {
    const Attitude now = attitude_of(motion.axes);
    const float sin_bank = sin_deg(now.roll);
    const float cos_bank = cos_deg(now.roll);
    // Climbing comes first, and the turn gets what is left of the rudder and the elevator.
    const float raise = clamp((course.climb - now.pitch) * pitch_gain, -frame.rates.pitch * 0.7F,
                              frame.rates.pitch * 0.7F);
    const float rudder_limit =
        (frame.rates.yaw + std::abs(raise * sin_bank) / 2) / std::max(std::abs(cos_bank), 0.1F);
    const float swing = clamp(course.turn * frame.turn_rate, -rudder_limit, rudder_limit);
    const float sweep = swing * cos_deg(now.pitch);
    const float roll = wrap_degrees(course.turn * full_bank - now.roll) * roll_gain -
                       swing * motion.axes.forward.y;

    const float speed = length(velocity);
    const float pull = air.gravity * motion.axes.forward.y + (course.speed - speed) * speed_gain;
    return {.turn = {.yaw = (sweep * cos_bank - raise * sin_bank) / frame.rates.yaw,
                     .pitch = (sweep * sin_bank + raise * cos_bank) / frame.rates.pitch,
                     .roll = roll / frame.rates.roll},
            .throttle =
                clamp((drag_force(frame, air, speed) + frame.mass * pull) / frame.thrust, 0, 1)};
}

Vec3 boosted(const Seeker& seeker, Vec3 velocity) {
    return normalized(velocity, {0, 0, 1}) *
           approach(length(velocity), seeker.speed, seeker.acceleration * tick_seconds);
}

bool seek(const Seeker& seeker, Vec3& velocity, int& blind, Vec3 offset, Vec3 target_velocity) {
    if (degrees_between(velocity, offset) > seeker.cone) {
        return ++blind < seeker.patience;
    }
    blind = 0;
    const auto meeting = intercept(offset, target_velocity, seeker.speed);
    velocity = swung(normalized(velocity), meeting ? meeting->direction : offset,
                     seeker.turn_rate * tick_seconds) *
               length(velocity);
    return true;
}

} // namespace halfspace::flight
