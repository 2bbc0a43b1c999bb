// The Body that every object in a world has, whatever its kind: its place, motion, shape, team and
// lifetime. The object list moves bodies and finds which touch. Time is in ticks, sixty to the
// second.
#pragma once

#include "math/pose.hpp"
#include "world/collision.hpp"

#include <cstdint>

namespace halfspace {

/// Worlds advance in fixed ticks, this many to the second.
inline constexpr int ticks_per_second = 60;

/// The length of a tick in seconds.
inline constexpr float tick_seconds = 1.F / ticks_per_second;

/// The whole number of ticks nearest to a time.
[[nodiscard]] constexpr int to_ticks(float seconds) {
    return round_to_int(seconds * ticks_per_second);
}

/// Takes a tick off a timer, which stops at zero. True once it is there.
constexpr bool count_down(int& ticks) {
    ticks = ticks > 1 ? ticks - 1 : 0;
    return ticks == 0;
}

/// Names one object for good: once that is removed, the handle finds nothing, even if its slot is
/// used again. The default handle is null.
struct Handle {
    std::uint16_t slot = 0;
    std::uint32_t generation = 0;

    bool operator==(const Handle&) const = default;
    explicit operator bool() const { return generation != 0; }
};

/// Objects on one side never touch each other. Neutral objects touch everything.
enum class Team : std::uint8_t { neutral, player, enemy, count };

/// Where an object is, how it moves and whom it belongs to.
struct Body {
    Vec3 position{};
    /// Units a second.
    Vec3 velocity{};
    /// Units a second, each second: gravity or thrust.
    Vec3 acceleration{};
    Attitude attitude{};
    Shape shape{};
    Team team = Team::neutral;
    /// Who made it. An object never touches its owner, and may outlive it.
    Handle owner{};
    /// What it is fixed to. It rides on its parent, keeps its own attitude, and goes when it goes.
    Handle parent{};
    /// Where on the parent, in the parent's own axes.
    Vec3 mount{};
    /// It is removed after acting for this many ticks. 0: never.
    int lifetime = 0;
    /// Kept by the list: the ticks it has acted for.
    int age = 0;
    /// Kept by the list: its position before the last tick.
    Vec3 previous{};
    /// Kept by the list: its own handle.
    Handle self{};

    /// Its position and attitude, for placing a model or a muzzle.
    [[nodiscard]] Pose pose() const { return {position, rotation(attitude)}; }

    /// The path of its shape through the last tick.
    [[nodiscard]] Sweep sweep() const { return {shape, previous, position}; }
};

/// Whether teams, ownership and parenthood let two bodies touch.
[[nodiscard]] constexpr bool may_touch(const Body& a, const Body& b) {
    const auto belongs = [](const Body& part, const Body& whole) {
        return part.owner == whole.self || part.parent == whole.self;
    };
    return (a.team != b.team || a.team == Team::neutral) && !belongs(a, b) && !belongs(b, a);
}

/// The physics pass for one body: a tick of motion, exact under constant acceleration.
constexpr void advance(Body& body) {
    const Vec3 gain = body.acceleration * tick_seconds;
    body.previous = body.position;
    body.position += (body.velocity + gain / 2) * tick_seconds;
    body.velocity += gain;
}

} // namespace halfspace
