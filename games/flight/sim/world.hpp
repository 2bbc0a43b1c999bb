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
enum class Mode : std::uint8_t { missions, endless, free, lesson, count };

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

/// An enemy that follows a path. The `kind` of its Enemy is a position in Rules::raiders.
struct Raider {
    Enemy enemy{};
    /// The level direction of its path's +z.
    Vec3 heading{0, 0, 1};
    /// Until its next fire bomb.
    int torch = 0;
    /// Whether it is lurking in the dark, where it cannot be a target.
    bool hidden = false;
};

/// The middle of the boss, which its parts ride on.
struct Hull {};

/// A piece of the boss. Its `index` is a position in BossKind::parts.
struct Part {
    std::uint8_t index = 0;
    /// Whether it cannot be hurt now, and so cannot be a target.
    bool hidden = true;
};

/// A friendly ship or harbour. Its `type` is a position in Rules::wards.
struct Ward {
    std::uint8_t type = 0;
    float armour = 1;
    /// While it shows a hit.
    int hurt = 0;
};

/// Repairs and stores, under a parachute.
struct Crate {};

/// A bullet or a shell.
struct Shot {
    float damage = 0;
};

/// What falls as a Bomb.
enum class Load : std::uint8_t { charge, water, lava, count };

/// The player's charges blast, and the enemy's set fire to the forest.
struct Bomb {
    Load load = Load::charge;
};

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

/// A fire under rules with no wildfire: a circle that grows until it burns out.
struct Blaze {
    Vec3 centre{};
    /// Counts up from 1. At 0 there is no fire.
    int age = 0;
};

/// The player's water.
struct Tank {
    int loads = 0;
    /// Counts up while skimming.
    int filling = 0;
    /// How many flames are under the sight, and how many are near it.
    int sighted = 0;
    int nearby = 0;
};

/// The ticks from one tap to the next that make a double tap. Anything quicker is a key's bounce.
inline constexpr int quickest_tap = 7;
inline constexpr int slowest_tap = 16;
/// The ticks for which a barrage misses a player who has climbed into it.
inline constexpr int barrage_warning = 120;

/// The player's rolls and low flying.
struct Stunts {
    /// The side of the last tap, 1 for right or -1; the ticks since, which count up; and the side
    /// that is pushed now.
    int tap_side = 0;
    int tap_age = 0;
    int pushed = 0;
    /// The side of the last roll, what is left of it, and the wait for another.
    int roll_side = 0;
    int rolling = 0;
    int roll_rest = 0;
    /// Counts up while under the treetops.
    int low = 0;
    /// Counts up while above a barrage.
    int high = 0;
};

/// What can harm the player.
enum class Harm : std::uint8_t { gunfire, missile, ground, trees, collision, lava, barrage, count };

/// The last harm that the player took.
struct Wound {
    Harm cause = Harm::gunfire;
    /// The direction that it came from.
    Vec3 from{};
    /// While it shows.
    int shown = 0;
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
    Chain chain{};
    Tank tank{};
    Stunts stunts{};
    Wound wound{};
    /// The way the chase camera faces. It trails the aircraft.
    Rotation gaze{};
};

/// How a run ended.
enum class Ending : std::uint8_t {
    open,
    won,
    shot_down,
    forest_lost,
    homes_lost,
    wards_lost,
    too_late,
    count
};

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
    /// The middle of the fight.
    Vec3 site{};
    /// How many of the wave's reserves have come, and the wait for the next.
    int reserves = 0;
    int reserve_wait = 0;
    /// How many wards have come.
    int wards = 0;
    /// Bit n is set once arch n has been flown through.
    std::uint8_t gaps = 0;
    /// Where lightning last struck.
    Vec3 strike{};
};

/// The boss, while `hull` is there.
struct Boss {
    Handle hull{};
    BossState state{};
};

/// No Perk grows past this.
inline constexpr float most_perk = 20;

/// What lasts from one mission to the next.
struct Career {
    /// By Perk: the sum of its upgrades.
    std::array<float, static_cast<std::size_t>(Perk::count)> perks{};
    /// Positions in Rules::upgrades, and which of the three is pointed at.
    std::array<std::uint8_t, 3> offers{};
    int pointer = 1;
    /// These count up from 1: while an upgrade is being picked, and during the ending.
    int choosing = 0;
    int finale = 0;
    /// Whether the stick has yet to be let go.
    bool held = false;
    int kills = 0;
    int trees_saved = 0;
    int golds = 0;

    [[nodiscard]] float operator[](Perk perk) const {
        return perks[static_cast<std::size_t>(perk)];
    }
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
    Objects<128, Plane, Turret, Shot, Bomb, Missile, Flare, Wreck, Ring, Raider, Hull, Part, Ward,
            Crate>
        objects{};
    std::array<Blaze, 20> blazes{};
    Scars scars{};
    Wildfire fire{};
    Boss boss{};
    Career career{};
    /// Counts up while the player has nothing ahead.
    int lull = 0;

    /// The player's aircraft, which stays in the list even when it is wrecked.
    [[nodiscard]] Plane& plane() { return *objects.get<Plane>(pilot.plane); }
    [[nodiscard]] const Plane& plane() const { return *objects.get<Plane>(pilot.plane); }
    [[nodiscard]] Body& body() { return *objects.body(pilot.plane); }
    [[nodiscard]] const Body& body() const { return *objects.body(pilot.plane); }

    /// Whether the player is in the air.
    [[nodiscard]] bool flying() const { return pilot.wrecked == 0; }
};

} // namespace halfspace::flight
