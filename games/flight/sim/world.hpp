// The whole state of a run of Flight: the aircraft and all that they fire, in one object list; the
// fires; and the scars of the island. Timers are in ticks, and count down unless they say
// otherwise.
#pragma once

#include "flight/sim/island.hpp"
#include "flight/sim/rules.hpp"
#include "math/random.hpp"
#include "world/objects.hpp"

namespace halfspace::flight {

/// What a run is for.
enum class Mode : std::uint8_t { missions, endless, free, count };

/// What aircraft and turrets keep alike.
struct Arms {
    float armour = 1;
    /// Until the gun, a missile and a bomb are ready.
    int gun = 0;
    int missile = 0;
    int bomb = 0;
    /// Fired in this burst.
    int rounds = 0;
    /// While it shows a hit.
    int hurt = 0;
};

/// What an enemy pilot is doing.
enum class Mood : std::uint8_t { patrol, pursue, evade, count };

/// An aircraft. Its `type` is a position in Rules::aircraft.
struct Plane {
    std::uint8_t type = 0;
    Motion motion{};
    Arms arms{};
    Stores stores{};
    Mood mood = Mood::patrol;
    int mood_time = 0;
    /// Where an enemy is going when it is not in pursuit.
    Vec3 goal{};
};

/// A turret, a ship or a balloon. Its `type` is a position in Rules::turrets.
struct Turret {
    std::uint8_t type = 0;
    Arms arms{};
    /// Where its gun points.
    Vec3 aim{0, 0, 1};
};

/// A bullet.
struct Shot {
    float damage = 0;
};

/// The player's bombs blast, and the enemy's set fire to the forest.
struct Bomb {};

/// A seeking missile.
struct Missile {
    /// Ticks between the points of its trail.
    static constexpr int trail_interval = 8;

    Handle target{};
    /// Counts up while the target is outside its cone.
    int blind = 0;
    /// Where it has been, latest first.
    std::array<Vec3, 7> trail{};
};

/// A decoy for missiles.
struct Flare {};

/// An aircraft on its way down.
struct Wreck {
    std::uint8_t type = 0;
};

/// A hoop to fly through.
struct Ring {
    /// The lowest is the next.
    int order = 0;
};

/// A forest fire: a circle that grows until it burns out.
struct Blaze {
    Vec3 centre{};
    /// Counts up from 1. At 0 there is no fire.
    int age = 0;
};

/// What only the player's aircraft has.
struct Pilot {
    Handle plane{};
    bool assisted = true;
    /// The pitch that assisted controls hold.
    float climb = 0;
    Handle target{};
    /// Counts up while the target is in the seeker's view.
    int lock = 0;
    bool action_held = false;
    /// Until the next aircraft, after a crash.
    int wrecked = 0;
    /// While a new aircraft cannot be hit.
    int grace = 0;
    /// Counts up while low over the airstrip.
    int rearming = 0;
    /// Kills in quick succession, and the time left for another.
    int chain = 0;
    int chain_time = 0;
    /// The way the chase camera faces. It trails the aircraft.
    Rotation gaze{};
};

/// How a run ended.
enum class Ending : std::uint8_t { open, won, shot_down, forest_lost, count };

/// How far a mission has come.
struct Progress {
    /// What the island grew from.
    std::uint64_t island = 0;
    /// Counts up from 0, and past the end of the list in modes that go round it.
    int wave = 0;
    /// These count up.
    int wave_time = 0;
    int mission_time = 0;
    /// Counts up from 1 once the mission is won.
    int debrief = 0;
    /// From 1 (bronze) to 3 (gold), and the points that came with it.
    int medal = 0;
    int bonus = 0;
    Ending ending = Ending::open;
};

/// Everything.
struct World {
    Status status{};
    Mode mode = Mode::missions;
    Difficulty difficulty = Difficulty::normal;
    std::uint32_t ticks = 0;
    Random random{};
    Pilot pilot{};
    Progress progress{};
    Objects<96, Plane, Turret, Shot, Bomb, Missile, Flare, Wreck, Ring> objects{};
    std::array<Blaze, 20> blazes{};
    Scars scars{};

    /// The player's aircraft, which stays in the list even when it is wrecked.
    [[nodiscard]] Plane& plane() { return *objects.get<Plane>(pilot.plane); }
    [[nodiscard]] const Plane& plane() const { return *objects.get<Plane>(pilot.plane); }
    [[nodiscard]] Body& body() { return *objects.body(pilot.plane); }
    [[nodiscard]] const Body& body() const { return *objects.body(pilot.plane); }

    /// Whether the player is in the air.
    [[nodiscard]] bool flying() const { return pilot.wrecked == 0; }
};

} // namespace halfspace::flight
