// The flight model. Every aircraft, the player's or the enemy's, flies by fly() alone; steer()
// works the stick for a pilot who only knows where to go; and seek() guides a missile.
#pragma once

#include "game/rules.hpp"

namespace halfspace::flight {

/// What all aircraft fly through.
struct Air {
    Toml table;
    /// Metres a second, each second.
    float gravity = table["gravity"].number(1, 100);
    /// Kilograms a cubic metre.
    float density = table["density"].number(0.01F, 10);
};

/// How one kind of aircraft flies. flight/aircraft.toml gives the units.
struct Airframe {
    Toml table;
    float mass = table["mass"].number(100, 100'000);
    float thrust = table["thrust"].number(1, 1'000'000);
    float wing_area = table["wing_area"].number(1, 500);
    float lift_multiplier = table["lift_multiplier"].number(0, 100);
    float lift_coefficient = table["lift_coefficient"].number(0, 10);
    float drag_coefficient = table["drag_coefficient"].number(0.001F, 10);
    float min_speed = table["min_speed"].number(1, 200);
    float cruise_speed = table["cruise_speed"].number(10, 400);
    /// The fastest that it turns about each of its own axes.
    Attitude rates{table["yaw_rate"].number(1, 720), table["pitch_rate"].number(1, 720),
                   table["roll_rate"].number(1, 720)};
    float response = table["response"].number(0.1F, 60);
    float grip = table["grip"].number(0, 60);
    float stalled_grip = table["stalled_grip"].number(0, 60);
    float stall_drop = table["stall_drop"].number(0, 360);
    float turn_rate = table["turn_rate"].number(1, 360);
};

/// A time of Flight's rules, in ticks.
[[nodiscard]] inline int read_time(const Toml& seconds) {
    return read_ticks(seconds, 0.02F, 600);
}

/// What a missile can do. flight/rules.toml gives the units.
struct Seeker {
    Toml table;
    float speed = table["speed"].number(10, 1000);
    float acceleration = table["acceleration"].number(0, 1000);
    float turn_rate = table["turn_rate"].number(0, 720);
    float cone = table["cone"].number(1, 180);
    int patience = read_time(table["patience"]);
    int life = read_time(table["life"]);
    float damage = table["damage"].number(0, 10'000);
};

/// What a pilot does. Each turn is from -1 to 1, with the signs of an Attitude.
struct Controls {
    Attitude turn{};
    /// From 0, which is off, to 1.
    float throttle = 0;
};

/// An aircraft's state, besides its position and velocity.
struct Motion {
    Rotation axes{};
    /// Degrees a second about its own axes.
    Attitude rates{};
    float throttle = 0;
    /// Lift as a share of weight.
    float lift = 1;

    /// Whether the wings have given up.
    [[nodiscard]] bool stalled() const { return lift < 0.5F; }
};

/// What a pilot wants, who leaves the stick and the throttle to steer().
struct Course {
    /// From -1 (hard right) to 1 (hard left).
    float turn = 0;
    /// Degrees above the horizon.
    float climb = 0;
    float speed = 0;
};

/// The wings' force in newtons, at a speed along the nose.
[[nodiscard]] float lift_force(const Airframe& frame, const Air& air, float forward_speed);

/// One tick of turning and of forces. The caller then moves the aircraft by its velocity.
void fly(Motion& motion, Vec3& velocity, const Controls& controls, const Airframe& frame,
         const Air& air);

/// The controls that hold a course: it banks into turns and levels the wings after them.
[[nodiscard]] Controls steer(const Course& course, const Motion& motion, Vec3 velocity,
                             const Airframe& frame, const Air& air);

/// A tick of the motor: the velocity, nearer to the missile's own speed.
[[nodiscard]] Vec3 boosted(const Seeker& seeker, Vec3 velocity);

/// A tick of guidance. Turns `velocity` towards the meeting with a target at `offset`. `blind`
/// counts the ticks on end for which that has been outside the cone, when the missile flies
/// straight. Returns false once the lock is lost.
[[nodiscard]] bool seek(const Seeker& seeker, Vec3& velocity, int& blind, Vec3 offset,
                        Vec3 target_velocity);

/// A vector without its height.
[[nodiscard]] constexpr Vec3 level(Vec3 v) {
    return {v.x, 0, v.z};
}

} // namespace halfspace::flight
