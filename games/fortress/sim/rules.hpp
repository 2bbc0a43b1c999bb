// All that decides a run of Fortress, but for its seed and its inputs: the numbers of
// fortress/rules.toml, which gives the meaning and unit of each, and the maps that it names. Times
// here are in ticks.
#pragma once

#include "fortress/sim/maps.hpp"
#include "fortress/sim/world.hpp"
#include "game/rules.hpp"

namespace halfspace::fortress {

inline constexpr int max_points = 100'000;

/// What a target does that is not said by its moves and its weapon.
enum class Role : std::uint8_t { plain, parked, turret, silo, fighter, missile, core };

/// What a shot does to a target.
enum class Hide : std::uint8_t { soft, armour, flame };

/// One kind of thing to shoot: the engine's enemy, and what Fortress adds to that.
struct TargetType : EnemyKind {
    Toml table;
    Role role = table["role"].choice_or(
        Role::plain, {"plain", "parked", "turret", "silo", "fighter", "missile", "core"});
    Hide hide = table["hide"].choice_or(Hide::soft, {"soft", "armour", "flame"});
    int fuel = to_ticks(table["fuel"].number_or(0, 0, 3600));
    /// Of its underside. Above 0, it flies.
    float altitude = table["altitude"].number_or(0, 0, 200);
    float sway = table["sway"].number_or(0, 0, 100);
    int sway_period = to_ticks(table["sway_period"].number_or(4, 0.1F, 3600));
    bool keeps_pace = table["keeps_pace"].flag_or(false);
    float wakes = table["wakes"].number_or(1000, 0, 1000);
    Vec2 sees = table["sees"].vec2_or({-1000, 1000}, -1000, 1000);
    bool guided = table["guided"].flag_or(false);
    bool sleeps = table["sleeps"].flag_or(false);
    /// In rows.
    int guides = row_at(table["guides"].number_or(0, 0, 120));
    int powers = row_at(table["powers"].number_or(0, 0, 120));
    float blast = table["blast"].number_or(0, 0, 100);
    /// The degrees that its searchlight swings each way, and the alarm that it raises.
    float beam = table["beam"].number_or(0, 0, 80);
    int alarm = to_ticks(table["alarm"].number_or(0, 0, 60));

    /// Whether it comes from a wave or a weapon, and never from a cell of a map.
    [[nodiscard]] bool launched() const { return role > Role::silo || keeps_pace; }
    /// Whether it starts on the floor.
    [[nodiscard]] bool grounded() const { return altitude == 0 && !launched(); }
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

/// One step of one of the ship's weapons.
struct WeaponStep {
    Toml table;
    int reload = read_ticks(table["reload"]);
    int damage = table["damage"].integer_or(1, 1, 100);
    int pierce = table["pierce"].integer_or(0, 0, 16);
    float turn_per_tick = table["homing"].number_or(0, 0, 3600) * tick_seconds;
    /// For each shot: units to the left, and degrees left and up.
    std::vector<Vec3> barrels = read_points(table["barrels"].items(1, 8), 45);
};

struct ShipWeapon {
    Toml table;
    std::vector<WeaponStep> steps = read_each<WeaponStep>(table["steps"].items(1, 8));
};

/// The action button: a roll for a tap, and a salvo for a hold.
struct ActionRules {
    Toml table;
    int tap = read_ticks(table["tap"]);
    int roll = read_ticks(table["roll"]);
    int cooldown = read_ticks(table["cooldown"]);
    float reach = table["reach"].number(0, 50);
    int thrown_damage = table["thrown_damage"].integer(1, 100);
    int thrown_points = table["thrown_points"].integer(0, max_points);
    int lock_time = read_ticks(table["lock_time"]);
    int boss_lock_time = read_ticks(table["boss_lock_time"]);
    Vec2 lock_range = table["lock_range"].vec2(0, 280);
    Vec2 lock_width = table["lock_width"].vec2(0, 100);
    int salvo_damage = table["salvo_damage"].integer(1, 100);
};

/// What is collected.
struct ItemRules {
    Toml table;
    int fuel = to_ticks(table["fuel"].number_or(10, 0, 3600));
    int points = table["points"].integer_or(500, 0, max_points);
    float closing = table["closing"].number_or(32, 1, 500);
    float magnet = table["magnet"].number_or(20, 0, 200);
};

/// One kind of shot that enemies fire.
struct BoltKind {
    Toml table;
    float fall = table["fall"].number_or(0, 0, 500);
    bool heavy = table["heavy"].flag_or(false);
};

/// What Fortress adds to a part of a boss.
struct PartRules {
    Toml table;
    int fuel = to_ticks(table["fuel"].number_or(0, 0, 3600));
    /// All that can hurt it, if only one thing can.
    std::optional<Source> weak_to =
        table["weak_to"].present()
            ? std::optional(table["weak_to"].choice<Source>({"gun", "roll", "salvo"}))
            : std::nullopt;
};

/// The engine's boss, and where it fights.
struct BossType : BossKind {
    Toml table;
    float height = table["height"].number(0, 200);
    float station = table["station"].number(30, 250);
    /// One for each of its parts.
    std::vector<PartRules> extras = read_each<PartRules>(table["parts"].items());
};

/// When the gun of a turret, a fighter or a Warden fires.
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
    float silo_range = table["silo_range"].number_or(0, 0, 1000);
    float silo_closest = table["silo_closest"].number_or(0, 0, 1000);
    int silo_warning = std::max(to_ticks(table["silo_warning"].number_or(0, 0, 3600)), 1);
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

/// One part of the fight with a Warden.
struct WardenPhase {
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

/// The boss of a layout that names no guardian.
struct WardenRules {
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
    std::vector<WardenPhase> phases = read_each<WardenPhase>(table["phase"].items(1, 8));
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
    int clear_lives = table["clear_lives"].integer_or(0, 0, 9);
    int ending_bonus = table["ending_bonus"].integer_or(0, 0, max_points);
};

/// What changes from one level to the next.
struct LevelRules {
    Toml table;
    float speed_gain = table["speed_gain"].number(0, 1);
    float steering_gain = table["steering_gain"].number(0, 1);
    int fastest = table["fastest"].integer(1, 20);
    float reserve_gain = table["reserve_gain"].number(0, 1);
    float fury_gain = table["fury_gain"].number_or(0, 0, 1);
    float shot_gain = table["shot_gain"].number_or(0, 0, 1);
    float slope_gain = table["slope_gain"].number_or(0, 0, 0.1F);
    /// In rows. With 0 there is no ending, and there are no rounds.
    int ending = row_at(table["ending"].number_or(0, 0, 2000));
    float round_speed = table["round_speed"].number_or(0, 0, 1);
    float round_fuel = table["round_fuel"].number_or(1, 0, 1);
    float toughness_gain = table["toughness_gain"].number_or(0, 0, 4);
    int revenge = table["revenge"].integer_or(0, 0, 8);
    int strays = table["strays"].integer_or(0, 0, 8);
    int objects = table["objects"].integer_or(112, 64, max_objects);
};

/// What a Difficulty changes.
struct Grade {
    Toml table;
    int lives = table["lives"].integer(1, 9);
    int most_lives = table["most_lives"].integer_or(9, 1, 9);
    float speed = table["speed"].number(0.1F, 4);
    float reload = table["reload"].number(0.1F, 10);
    float fuel = table["fuel"].number(0, 10);
    float reserves = table["reserves"].number(-10, 1);
    float shot_speed = table["shot_speed"].number_or(1, 0.1F, 4);
    float size = table["size"].number_or(1, 0, 2);
};

/// The rail goes no faster, in units a second. The longest replay then ends within what the kit
/// accepts of a world.
inline constexpr float max_rail_speed = 1000;

/// All of it.
struct Rules {
    /// Throws a ContentError if a file is wrong.
    Rules(Toml root, const Assets& assets);

    Toml file;
    /// Of each of `targets`, of `bolts` and of the items.
    EnemyNames names;
    std::vector<TargetType> targets;
    std::vector<BossType> bosses;
    std::vector<BoltKind> bolts;
    std::vector<ShipWeapon> weapons = read_each<ShipWeapon>(entries_up_to(file["weapons"], 16));
    std::optional<ActionRules> action = read_optional<ActionRules>(file["action"]);
    ItemRules items{file["items"]};
    FlightRules flight = read_flight(file["flight"]);
    ShipRules ship{file["ship"]};
    CrashRules crash{file["crash"]};
    CannonRules cannon{file["cannon"]};
    ShotRules bolt = read_shot(file["bolt"]);
    std::optional<TurretRules> turret = read_optional<TurretRules>(file["turret"]);
    MissileRules missile{file["missile"], file["targets"]};
    std::optional<FighterRules> fighter =
        read_optional<FighterRules>(file["fighter"], file["targets"]);
    std::optional<WardenRules> warden = read_optional<WardenRules>(file["boss"], file["targets"]);
    ScoreRules score{file["score"]};
    LevelRules level{file["level"]};
    Graded<Grade> grades{file["difficulty"]};
    Maps maps;

    /// `flight` with the speeds of a level, or of the row that a world's ship is in.
    [[nodiscard]] FlightRules flight_on(int level_number, Difficulty difficulty) const;
    [[nodiscard]] FlightRules flight_on(const World& world) const;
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
            return origin == 0 || world.course.level == 1
                       ? layout(world).way_in
                       : maps.layout(world.course.level - 1).way_out;
        }
        return layout(world).row(world.course, number);
    }

    /// The place at a distance along the rail.
    [[nodiscard]] const Place& place(const World& world, float z) const {
        return maps.places[row(world, row_at(z)).place];
    }

    [[nodiscard]] const TargetType& type(const Target& target) const {
        return targets[target.enemy.kind];
    }

    /// How many times a run has been through the ending.
    [[nodiscard]] int round(int level_number) const {
        return level.ending > 0 ? (level_number - 1) / static_cast<int>(maps.layouts.size()) : 0;
    }
    [[nodiscard]] int round(const World& world) const { return round(world.status.level); }
    /// Whether the level's tally is the ending.
    [[nodiscard]] bool is_last(const World& world) const {
        return level.ending > 0 && world.status.level % static_cast<int>(maps.layouts.size()) == 0;
    }
    /// What multiplies the health of a boss, and of whatever has a weapon.
    [[nodiscard]] float toughness(const World& world) const {
        return 1 + level.toughness_gain * to_float(std::min(round(world), 100));
    }
};

} // namespace halfspace::fortress
