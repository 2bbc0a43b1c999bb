#include "fortress/flight.hpp"

namespace halfspace::fortress {

void steer(Body& ship, Vec2 stick, const FlightRules& rules) {
    const Vec3 low{-rules.reach, rules.rail_height - rules.reach, ship.position.z};
    const Vec3 high{rules.reach, rules.rail_height + rules.reach, ship.position.z};
    // Pushing against a side of the box levels the ship, so that it can skim the floor and still
    // shoot straight.
    const auto unless_blocked = [](float push, float position, float least, float most) {
        constexpr float touching = 0.01F;
        return (push < 0 ? position - least : most - position) < touching ? 0 : push;
    };
    const float left = unless_blocked(-stick.x, ship.position.x, low.x, high.x);
    const float up = unless_blocked(-stick.y, ship.position.y, low.y, high.y);

    Attitude& attitude = ship.attitude;
    attitude.yaw = approach(attitude.yaw, left * rules.limit.yaw, rules.turn_per_tick);
    attitude.roll = approach(attitude.roll, left * rules.limit.roll, rules.turn_per_tick);
    attitude.pitch = approach(attitude.pitch, up * rules.limit.pitch, rules.turn_per_tick);

    const Vec3 wanted = rotation(attitude).forward * rules.steering_speed;
    const Vec3 allowed =
        clamp(wanted, (low - ship.position) / tick_seconds, (high - ship.position) / tick_seconds);
    ship.velocity.x = allowed.x;
    ship.velocity.y = allowed.y;
}

} // namespace halfspace::fortress
