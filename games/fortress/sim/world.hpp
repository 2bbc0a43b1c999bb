// The whole state of a run of Fortress. The ship flies along a rail in +z, and the rows of the map
// near it are objects in one list. Times are in ticks.
#pragma once

#include "game/boss.hpp"
#include "game/chain.hpp"
#include "math/random.hpp"
#include "world/objects.hpp"

namespace halfspace::fortress {

/// What a ship was lost to.
enum class Crash : std::uint8_t { wall, bolt, missile, collision, fuel, fire, time, count };

/// What the screen calls each Crash.
inline constexpr std::array<std::string_view, 7> crash_names{
    "HIT A WALL",  "SHOT DOWN", "HIT BY A MISSILE", "COLLISION",
    "OUT OF FUEL", "BURNT UP",  "OUT OF TIME"};

/// The player. There is always one; its z is how far the rail has come.
struct Ship {
    int fuel = 0;
    int reload = 0;
    /// While this counts down, nothing can hurt it.
    int shield = 0;
    /// For how long it has been destroyed; 0 while it flies.
    int wrecked = 0;
    /// The z that the rail goes back to after a crash.
    float restart = 0;
    /// For how long it has been flying high.
    int high = 0;
    /// While it is destroyed, why.
    Crash cause = Crash::wall;
};

/// The most targets that a salvo can be locked on.
inline constexpr std::size_t max_locks = 4;

/// The player's weapon, and what the action button is doing.
struct Arms {
    /// A position in Rules::weapons, and its step. At step 0 the ship has its plain cannon.
    std::uint8_t weapon = 0;
    std::uint8_t step = 0;
    /// For how long the button has been down.
    int held = 0;
    /// What is left of a roll, and of the wait for the next.
    int roll = 0;
    int cooldown = 0;
    /// Null where there is none. One target may be here several times.
    std::array<Handle, max_locks> locks{};
    /// Until the next lock can be made.
    int lock_wait = 0;
    /// For how long the sight has been on a part of a boss.
    int steady = 0;

    [[nodiscard]] int lock_count() const {
        return static_cast<int>(max_locks) -
               static_cast<int>(std::count(locks.begin(), locks.end(), Handle{}));
    }
};

/// Where one of the player's shots came from.
enum class Source : std::uint8_t { gun, roll, salvo, count };

/// Fired by the player.
struct Shot {
    Source source = Source::gun;
    int damage = 1;
    /// How many more targets it goes through.
    int pierce = 0;
    /// Multiplies the points for what it destroys.
    int bonus = 1;
    /// What it homes on, and the degrees that it turns in a tick.
    Handle quarry{};
    float turn = 0;
};

/// Fired at the player. Its body's owner fired it.
struct Bolt {
    /// A position in Rules::bolts.
    std::uint8_t kind = 0;
};

/// Something to collect.
struct Item {
    /// A position in EnemyNames::items: fuel, a medal, and then each weapon.
    std::uint8_t kind = 0;

    static constexpr std::size_t fuel = 0;
    static constexpr std::size_t medal = 1;
    static constexpr std::size_t first_weapon = 2;
};

/// One box of the wall in a row.
struct Block {
    /// Positions in Maps::walls and in that wall's parts.
    std::uint32_t wall = 0;
    std::uint32_t part = 0;
    int row = 0;
};

/// Something to shoot. A turret's yaw is that of its base, and its pitch that of its gun.
struct Target {
    /// Its kind is a position in Rules::targets.
    Enemy enemy{};
    /// The place that it sways about, and where in the sway it started, in degrees.
    Vec3 home{};
    float phase = 0;
    /// Its cell of the map. What was launched has no lane.
    int row = 0;
    int lane = -1;
    /// The number of the wave that it flies in, or 0.
    std::uint32_t wave = 0;
    /// Until it starts its moves, behind its leader.
    int delay = 0;
    /// Until a neighbour's blast destroys it, and that blast's Shot::bonus; 0 if none has reached
    /// it.
    int fuse = 0;
    int bonus = 1;
};

/// A formation in the air.
struct Wave {
    /// How many more must be destroyed to wipe it out.
    int left = 0;
    /// The Item that it then leaves.
    std::uint8_t prize = 0;
};

/// What is left of a target on the ground.
struct Wreck {
    std::uint32_t type = 0;
};

/// What the Parts of a boss ride on. World::fight says how it stands.
struct Boss {};

struct Part {
    /// A position in BossKind::parts.
    std::uint8_t index = 0;
};

/// The armoured body of the boss of a [boss] table. Its weak point is a Target that rides on it.
struct Warden {
    /// A position in WardenRules::phases.
    std::uint32_t phase = 0;
    /// Since the phase began.
    int clock = 0;
    Trigger gun{};
    Handle core{};
    /// For how long it has been falling apart.
    int dying = 0;
};

/// The most places in a layout that are dealt a strip, its forks included.
inline constexpr std::size_t max_slots = 64;

/// Which part of which map lies along the rail.
struct Course {
    std::uint64_t seed = 0;
    /// The level that is laid out from the row `origin` on. It is the next one during the tally.
    int level = 1;
    int origin = 0;
    /// The rows that have their objects, from `first_row` up to but not including `next_row`.
    int first_row = 0;
    int next_row = 0;
    /// The highest that `next_row` has been.
    int fresh_row = 0;
    /// The row at which the escape begins, once the boss has fallen; 0 at other times.
    int escape = 0;
    /// For each Slot of the layout, which of its strips lies there.
    std::array<std::uint8_t, max_slots> hand{};
    /// A bit for each lane of the latest rows, so that a rewind does not mend what was destroyed.
    /// Two more say that a row has lost its radar, and its generator.
    std::array<std::uint8_t, 512> destroyed{};

    static constexpr std::uint8_t blinded = 1U << 6U;
    static constexpr std::uint8_t unpowered = 1U << 7U;

    /// The bits of a row.
    [[nodiscard]] std::uint8_t& destroyed_in(int row) {
        return destroyed[static_cast<std::uint32_t>(row) % destroyed.size()];
    }
    [[nodiscard]] bool has(int row, std::uint8_t bit) const {
        return row < fresh_row &&
               (destroyed[static_cast<std::uint32_t>(row) % destroyed.size()] & bit) != 0;
    }
};

/// What the player has done on this level.
struct Stats {
    int kills = 0;
    /// Parked fighters destroyed in the outer fortress.
    int grounded = 0;
    int deaths = 0;
    Chain chain{};
};

/// The bonuses that end a level: for the boss, kills, fuel and losing no ship.
struct Tally {
    /// Since the boss fell; 0 at other times.
    int ticks = 0;
    std::array<int, 4> bonuses{};
    /// How many of them have been paid.
    int paid = 0;
};

/// What the screen has to tell for a moment.
enum class News : std::uint8_t { none, weapon, safe_way, rich_way, blinded, field_down, count };

/// When the stage began, when the extra life came (0 until it has), and the latest news.
struct Events {
    std::uint32_t stage_began = 0;
    std::uint32_t extra_life_at = 0;
    News news = News::none;
    std::uint32_t news_at = 0;
};

/// What the enemies share.
struct Defence {
    /// The latest waves, and how many there have been.
    std::array<Wave, 8> waves{};
    std::uint32_t waves_launched = 0;
    /// For how much longer a searchlight has the sentries awake.
    int alarm = 0;
};

/// The most objects that rules can ask for.
inline constexpr int max_objects = 160;

/// Everything that changes.
struct World {
    Status status{};
    Difficulty difficulty = Difficulty::normal;
    Objects<max_objects, Ship, Shot, Bolt, Block, Target, Wreck, Item, Boss, Part, Warden>
        objects{};
    Handle player{};
    Handle boss{};
    Random random{};
    std::uint32_t ticks = 0;
    Events events{};
    Course course{};
    Stats stats{};
    Tally tally{};
    Arms arms{};
    BossState fight{};
    Defence defence{};

    /// The player's own part.
    [[nodiscard]] Ship& ship() { return *objects.get<Ship>(player); }
    [[nodiscard]] const Ship& ship() const { return *objects.get<Ship>(player); }
    /// The player's body.
    [[nodiscard]] Body& ship_body() { return *objects.body(player); }
    [[nodiscard]] const Body& ship_body() const { return *objects.body(player); }

    /// The clock of the wall in a row. Each wall has a lead of its own, which the seed picks.
    [[nodiscard]] std::uint32_t wall_clock(int row) const {
        Random lead{course.seed ^ static_cast<std::uint64_t>(row)};
        return ticks + static_cast<std::uint32_t>(lead.below(3600));
    }
};

} // namespace halfspace::fortress
