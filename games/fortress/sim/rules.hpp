// All that decides a run of Fortress, but for its seed and its inputs: the numbers of
// fortress/rules.toml, which gives the meaning and unit of each, and the maps that it names. Times
// here are in ticks.
#pragma once

#include "fortress/sim/maps.hpp"
#include "fortress/sim/world.hpp"
#include "game/rules.hpp"

namespace halfspace::fortress {

inline constexpr int max_points = 100'000;

/// What a target does.
enum class Role : std::uint8_t { plain, parked, turret, silo, fighter, missile, core };

/// One kind of thing to shoot.
struct TargetType {
    Toml table;
    Role role = table["role"].choice_or(
        Role::plain, {"plain", "parked", "turret", "silo", "fighter", "missile", "core"});
    Vec3 size = table["size"].vec3(0.1F, 100);
    int health = table["health"].integer_or(1, 1, 1000);
    int points = table["points"].integer(0, max_points);
    int fuel = to_ticks(table["fuel"].number_or(0, 0, 3600));
    /// Of its underside. Above 0, it flies.
    float altitude = table["altitude"].number_or(0, 0, 200);
    float sway = table["sway"].number_or(0, 0, 100);
    int sway_period = to_ticks(table["sway_period"].number_or(4, 0.1F, 3600));

    /// Whether it stands on the floor.
    [[nodiscard]] bool grounded() const { return altitude == 0 && role <= Role::silo; }
};

/// The position among `targets` of the one with a name, which must have a certain role.
[[nodiscard]] std::size_t read_type(const Toml& name, const Toml& targets, Role role);

/// How the ship flies. Each level has a copy at its own speeds, so this holds no Toml.
struct FlightRules {
    float speed = 0;
    float steering_speed = 0;
    Attitude limit{};
    float turn_per_tick = 0;
    /// The ship stays within `reach` of the rail, across and up.
    float rail_height = 0;
    float reach = 0;

    /// The least height at which the ship can fly.
    [[nodiscard]] float lowest() const { return rail_height - reach; }
};

/// What a gun fires, likewise.
struct ShotRules {
    float speed = 0;
    float radius = 0;
    int lifetime = 0;
};

[[nodiscard]] FlightRules read_flight(const Toml& table);
[[nodiscard]] ShotRules read_shot(const Toml& table);

/// The player's ship, apart from its flight.
struct ShipRules {
    Toml table;
    Vec3 size = table["size"].vec3(0, 50);
    int fuel = read_ticks(table["fuel"]);
    int low_fuel = read_ticks(table["low_fuel"]);
};

/// What follows a crash.
struct CrashRules {
    Toml table;
    int pause = read_ticks(table["pause"]);
    float rewind = table["rewind"].number(0, 400);
    float rewind_pace = table["rewind_pace"].number(0.1F, 20);
    float clearance = table["clearance"].number(0, 1000);
    int shield = read_ticks(table["shield"]);
};

/// The ship's gun.
struct CannonRules {
    Toml table;
    ShotRules shot = read_shot(table);
    int reload = read_ticks(table["reload"]);
    float muzzle = table["muzzle"].number(0, 1000);
};

/// When an enemy's gun fires.
struct GunRules {
    Toml table;
    int warning = read_ticks(table["warning"]);
    int reload = read_ticks(table["reload"]);
    int hesitation = to_ticks(table["hesitation"].number_or(0, 0, 60));
};

/// How turrets choose their moment.
struct TurretRules {
    Toml table;
    GunRules gun{table};
    float range = table["range"].number(0, 1000);
    float closest = table["closest"].number(0, 1000);
    float ceiling = table["ceiling"].number(0, 1000);
    float base_turn = table["base_turn"].number(1, 3600) * tick_seconds;
    float gun_turn = table["gun_turn"].number(1, 3600) * tick_seconds;
};

/// Missiles, and the two things that launch them: silos and flying high.
struct MissileRules {
    Toml table, targets;
    std::size_t type = read_type(table["target"], targets, Role::missile);
    float speed = table["speed"].number(1, 500);
    int rise = read_ticks(table["rise"]);
    float turn_per_tick = table["turn"].number(1, 3600) * tick_seconds;
    float floor = table["floor"].number(0, 1000);
    float past = table["past"].number(0, 1000);
    float silo_range = table["silo_range"].number(0, 1000);
    float silo_closest = table["silo_closest"].number(0, 1000);
    int silo_warning = read_ticks(table["silo_warning"]);
    float high = table["high"].number(0, 1000);
    int patience = read_ticks(table["patience"]);
    int lock_warning = read_ticks(table["lock_warning"]);
    float distance = table["distance"].number(0, 1000);
};

/// Fighters in the air.
struct FighterRules {
    Toml table, targets;
    std::size_t type = read_type(table["target"], targets, Role::fighter);
    GunRules gun{table};
    int escort = table["escort"].integer(0, 16);
    float entry = table["entry"].number(0, 1000);
    float station = table["station"].number(0, 1000);
    float closing = table["closing"].number(1, 500);
    int attack = read_ticks(table["attack"]);
    float seek = table["seek"].number(0, 1000);
};

/// One part of the fight with the boss.
struct BossPhase {
    enum class Attack : std::uint8_t { cannons, missiles, curtain };

    Toml table;
    std::string name = read_caption(table["name"]);
    Attack attack = table["attack"].choice<Attack>({"cannons", "missiles", "curtain"});
    GunRules gun{table};
    int health = table["health"].integer(1, 1000);
    Vec2 sway = table["sway"].vec2(0, 100);
    int period = read_ticks(table["period"]);
    int open = read_ticks(table["open"]);
    int shut = read_ticks(table["shut"]);
};

/// The machine at the end of a level.
struct BossRules {
    Toml table, targets;
    std::size_t core = read_type(table["core"], targets, Role::core);
    Vec3 size = table["size"].vec3(1, 100);
    Vec3 hand = table["hand"].vec3(-100, 100);
    float height = table["height"].number(0, 1000);
    float entry = table["entry"].number(0, 1000);
    float station = table["station"].number(0, 1000);
    float closing = table["closing"].number(1, 500);
    float agility = table["agility"].number(1, 500);
    int announcement = read_ticks(table["announcement"]);
    int collapse = read_ticks(table["collapse"]);
    int patience = read_ticks(table["patience"]);
    float curtain_spacing = table["curtain_spacing"].number(2, 100);
    std::vector<BossPhase> phases = read_each<BossPhase>(table["phase"].items(1, 8));
};

/// Multipliers and bonuses.
struct ScoreRules {
    Toml table;
    int extra_life = table["extra_life"].integer(1);
    float low = table["low"].number(0, 1000);
    int low_multiplier = table["low_multiplier"].integer(1, 10);
    ChainRules chain = read_chain(table);
    int clear_bonus = table["clear_bonus"].integer(0, max_points);
    int kill_bonus = table["kill_bonus"].integer(0, 1000);
    int fuel_bonus = table["fuel_bonus"].integer(0, 1000);
    int flawless_bonus = table["flawless_bonus"].integer(0, max_points);
    int tally_step = read_ticks(table["tally_step"]);
};

/// What changes from one level to the next.
struct LevelRules {
    Toml table;
    float speed_gain = table["speed_gain"].number(0, 1);
    float steering_gain = table["steering_gain"].number(0, 1);
    int fastest = table["fastest"].integer(1, 20);
    float reserve_gain = table["reserve_gain"].number(0, 1);
};

/// What a Difficulty changes.
struct Grade {
    Toml table;
    int lives = table["lives"].integer(1, 9);
    float speed = table["speed"].number(0.1F, 4);
    float reload = table["reload"].number(0.1F, 10);
    float fuel = table["fuel"].number(0, 10);
    float reserves = table["reserves"].number(-10, 1);
};

/// The rail goes no faster, in units a second. The longest replay then ends within what the kit
/// accepts of a world.
inline constexpr float max_rail_speed = 1000;

/// All of it.
struct Rules {
    /// Throws a ContentError if a file is wrong.
    Rules(Toml root, const Assets& assets);

    Toml file;
    std::vector<TargetType> targets = read_each<TargetType>(entries_up_to(file["targets"], 256));
    /// target_names[i] belongs to targets[i].
    std::vector<std::string> target_names = keys_of(file["targets"]);
    FlightRules flight = read_flight(file["flight"]);
    ShipRules ship{file["ship"]};
    CrashRules crash{file["crash"]};
    CannonRules cannon{file["cannon"]};
    ShotRules bolt = read_shot(file["bolt"]);
    TurretRules turret{file["turret"]};
    MissileRules missile{file["missile"], file["targets"]};
    FighterRules fighter{file["fighter"], file["targets"]};
    BossRules boss{file["boss"], file["targets"]};
    ScoreRules score{file["score"]};
    LevelRules level{file["level"]};
    Graded<Grade> grades{file["difficulty"]};
    Maps maps;

    /// `flight` with the speeds of a level, or of the one that a world is on.
    [[nodiscard]] FlightRules flight_on(int level_number, Difficulty difficulty) const;
    [[nodiscard]] FlightRules flight_on(const World& world) const {
        return flight_on(world.status.level, world.difficulty);
    }
    /// The ship's shots, which keep their reach however fast the rail goes.
    [[nodiscard]] ShotRules shot_on(const World& world) const;

    /// The layout that lies ahead.
    [[nodiscard]] const Layout& layout(const World& world) const {
        return maps.layout(world.course.level);
    }

    /// What is at a row of the rail. Before a layout begins there is bare floor.
    [[nodiscard]] const Row& row(const World& world, int number) const {
        const int origin = world.course.origin;
        if (number < origin) {
            return origin == 0 ? approach_ : way_out_;
        }
        return layout(world).row(number - origin);
    }

private:
    Row approach_{.stage = Stage::outer};
    Row way_out_{.stage = Stage::boss};
};

} // namespace halfspace::fortress
