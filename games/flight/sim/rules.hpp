// All that decides a run of Flight, but for its seed and its inputs: flight/rules.toml,
// aircraft.toml, enemies.toml and missions.toml. docs/make/flight.md gives the meanings and units;
// times here are in ticks. A mechanic whose table is absent is off.
#pragma once

#include "flight/sim/airframe.hpp"
#include "flight/sim/island.hpp"
#include "flight/sim/wildfire.hpp"
#include "game/boss.hpp"
#include "game/chain.hpp"

namespace halfspace::flight {

/// The aircraft that a player may choose. They are the first in Rules::aircraft.
inline constexpr std::array<std::string_view, 3> aircraft_names{"kestrel", "swift", "badger"};

/// A time that is 0 if it is left out.
[[nodiscard]] inline int read_optional_time(const Toml& seconds) {
    return seconds.present() ? read_time(seconds) : 0;
}

/// A gun, which fires bursts. Where there is none, its range is 0.
struct Gun {
    Toml table;
    float speed = table.present() ? table["speed"].number(50, 2000) : 1;
    float damage = table.present() ? table["damage"].number(0, 1000) : 0;
    float range = table.present() ? table["range"].number(10, 2000) : 0;
    float spread = table.present() ? table["spread"].number(0, 30) : 0;
    int interval = table.present() ? read_time(table["interval"]) : 1;
    int burst = table["burst"].integer_or(1, 1, 100);
    int rest = read_optional_time(table["rest"]);
};

/// What an aircraft carries.
struct Stores {
    int bombs = 0;
    int missiles = 0;
    int flares = 0;
    bool operator==(const Stores&) const = default;
};

/// What aircraft and turrets have alike.
struct Unit {
    Toml table;
    std::string name = table.key();
    float armour = table["armour"].number(1, 100'000);
    float radius = table["radius"].number(1, 200);
    int score = table["score"].integer_or(0, 0, 100'000);
    Gun gun{table["gun"]};
    /// Between its missiles, and between its fire bombs. 0: an enemy has none.
    int missile_interval = read_optional_time(table["missile_interval"]);
    int torch_interval = read_optional_time(table["torch_interval"]);
    /// The chance that it leaves a crate.
    float crate = table["crate"].number_or(0, 0, 1);
};

/// A kind of aircraft.
struct AircraftType {
    Toml table;
    Unit unit{table};
    Airframe frame{table};
    Stores stores{table["bombs"].integer_or(0, 0, 99), table["missiles"].integer_or(0, 0, 99),
                  table["flares"].integer_or(0, 0, 99)};
};

/// What a turret rests on.
enum class Footing : std::uint8_t { land, sea, air };

/// A kind of turret, ship or balloon.
struct TurretType {
    Toml table;
    Unit unit{table};
    Footing footing = table["footing"].choice<Footing>({"land", "sea", "air"});
    float speed = table["speed"].number_or(0, 0, 100);
    /// The share of a bullet's damage that gets through.
    float softness = table["softness"].number_or(1, 0, 1);
};

/// What an enemy's Weapon may fire, in the order of EnemyNames::shots.
enum class Ammunition : std::uint8_t { bullet, shell, missile, fire };

/// A kind of enemy that follows a path, with no flight model. Its +z is the way it arrives facing.
struct RaiderType {
    RaiderType(Toml entry, const EnemyNames& names)
        : table(std::move(entry)), kind(read_enemy(table, names)) {}

    Toml table;
    EnemyKind kind;
    Footing footing = table["footing"].choice_or(Footing::air, {"land", "sea", "air"});
    int torch_interval = read_optional_time(table["torch_interval"]);
    /// The harm that it does by running into its prey, which destroys it.
    float ram = table["ram"].number_or(0, 0, 1000);
    /// How many arrive together, and how far above the usual height.
    int flock = table["flock"].integer_or(1, 1, 8);
    float height = table["height"].number_or(0, -100, 500);
    /// Its prey is the nearest ward; it starts a fire where it lands; it shows only by firelight;
    /// only water hurts it.
    bool hunts_wards = table["hunts_wards"].flag_or(false);
    bool falls = table["falls"].flag_or(false);
    bool lurks = table["lurks"].flag_or(false);
    bool molten = table["molten"].flag_or(false);
    /// No wave waits for it, it is no part of a chain, and it leaves once it has been passed.
    bool stray = table["stray"].flag_or(false);
};

/// A kind of friendly ship or harbour.
struct WardType {
    Toml table;
    std::string name = table.key();
    float armour = table["armour"].number(1, 100'000);
    float radius = table["radius"].number(1, 200);
    float speed = table["speed"].number_or(0, 0, 100);
    /// For each that lives through its mission.
    int score = table["score"].integer_or(0, 0, 100'000);
};

/// What an upgrade improves.
enum class Perk : std::uint8_t { guns, armour, tank, splash, blast, restock, roll, repair, count };

/// Something to pick between missions.
struct Upgrade {
    Toml table;
    std::string name = read_caption(table["name"]);
    std::string hint = read_caption(table["hint"]);
    Perk perk = table["improves"].choice<Perk>(
        {"guns", "armour", "tank", "splash", "blast", "restock", "roll", "repair"});
    float amount = table["by"].number(0, 20);
};

/// The cone that something digs.
struct Crater {
    Toml table;
    float radius = table["radius"].number(1, 200);
    float depth = table["depth"].number(0, 30);
};

/// One thing that a wave brings.
struct Arrival {
    /// Which list `type` is a position in.
    enum class Kind : std::uint8_t { aircraft, turret, ring, raider, ward };
    Kind kind = Kind::ring;
    std::uint8_t type = 0;
};

/// What ends a wave.
enum class Aim : std::uint8_t {
    destroy,
    rings,
    rearm,
    hold,
    sink,
    douse,
    boss,
    scoop,
    roll,
    chain
};

/// What falls from the sky during a wave.
enum class Hazard : std::uint8_t { none, lightning, lava };

/// Where on its island a mission is fought.
enum class Site : std::uint8_t { airstrip, village, coast, canyon, volcano };

/// What a wave may bring: arrivals[i] is called names[i].
struct Roster {
    std::vector<std::string> names{"ring"};
    std::vector<Arrival> arrivals{Arrival{}};
    std::vector<std::string> bosses{};
    std::vector<std::string> islands{};

    /// Reads a list of names.
    [[nodiscard]] std::vector<Arrival> read(const Toml& list, std::size_t most) const;
};

/// A boss, with what each of its phases brings.
struct BossType {
    BossType(Toml entry, const EnemyNames& names, const Roster& roster);

    Toml table;
    BossKind kind;
    Footing footing = table["footing"].choice<Footing>({"land", "sea", "air"});
    /// The least that it flies above the ground.
    float height = table["height"].number_or(90, 0, 1000);
    /// The harm of flying into it.
    float ram = table["ram"].number_or(25, 0, 1000);
    /// The speed at which it runs from a player who is bearing down on it. 0: it keeps to its path.
    float flee = table["flee"].number_or(0, 0, 200);
    std::vector<std::vector<Arrival>> escorts;
};

/// A step of a mission.
struct Wave {
    Wave(Toml entry, const Roster& roster);

    Toml table;
    Aim aim = table["aim"].choice_or(Aim::destroy, {"destroy", "rings", "rearm", "hold", "sink",
                                                    "douse", "boss", "scoop", "roll", "chain"});
    std::string orders = read_caption(table["orders"]);
    /// For assisted controls, and for full ones.
    std::string hint = read_caption_or(table["hint"], "");
    std::string full_hint = read_caption_or(table["full_hint"], hint);
    /// After this long the next wave comes anyway. 0: never.
    int time = read_optional_time(table["time"]);
    std::vector<Arrival> arrivals;
    /// These come one by one, whenever there are fewer than `crowd` enemies.
    std::vector<Arrival> reserves;
    int crowd = table["crowd"].integer_or(3, 1, 20);
    /// An aim to destroy is met with this many enemies still there.
    int spare = table["spare"].integer_or(0, 0, 20);
    /// A position in Rules::bosses.
    std::optional<std::size_t> boss;
    /// How many fires it starts, and the degrees by which it turns the wind.
    int fires = table["fires"].integer_or(0, 0, 10);
    /// Whether it starts one more at the edge of the nearest village.
    bool arson = table["arson"].flag_or(false);
    float veer = table["veer"].number_or(0, -180, 180);
    Hazard hazard = table["hazard"].choice_or(Hazard::none, {"none", "lightning", "lava"});
    int hazard_interval = hazard == Hazard::none ? 0 : read_time(table["every"]);
    /// Above this height a barrage finds the player. 0: there is none.
    float barrage = table["barrage"].number_or(0, 0, 1000);
};

/// A level, or the waves of another mode.
struct Mission {
    Mission(Toml entry, const Roster& roster);

    Toml table;
    std::string briefing = read_caption(table["briefing"]);
    std::string name = read_caption_or(table["name"], "");
    std::string tune = table["tune"].present() ? table["tune"].name() : "flight";
    /// Which of the skies, from 1. 0: they take turns.
    int sky = table["sky"].integer_or(0, 0, 16);
    /// A position in Rules::islands. Missions in a row that name the same one share its scars.
    std::optional<std::size_t> island;
    Site site = table["site"].choice_or(Site::airstrip,
                                        {"airstrip", "village", "coast", "canyon", "volcano"});
    int village = table["village"].integer_or(1, 1, 3);
    /// In metres a second.
    float wind = table["wind"].number_or(0, 0, 30);
    /// It is lost once so many houses are, or after this long. 0: never.
    int homes = table["homes"].integer_or(0, 0, 99);
    int limit = read_optional_time(table["limit"]);
    /// The share by which each wave adds to the pace of the enemy and of the fire.
    float escalation = table["escalation"].number_or(0, 0, 1);
    /// How many are burning at the start.
    int fires = table["fires"].integer_or(0, 0, 10);
    /// One of these comes whenever the player has had nothing ahead for a while.
    std::vector<Arrival> pickets;
    std::vector<Wave> waves;
    /// The least share of the forest for bronze, silver and gold. Under the first, all is lost.
    std::array<float, 3> medals{};
};

/// What a Difficulty changes.
struct Grade {
    Toml table;
    int lives = table["lives"].integer(1, 9);
    float damage = table["damage"].number(0, 10);
    float spread = table["spread"].number(0, 10);
    float pace = table["pace"].number(0.1F, 10);
    float fire = table["fire"].number_or(1, 0, 10);
};

/// All of it.
struct Rules {
    /// Throws a ContentError if a file is wrong.
    Rules(Toml root, const Assets& assets);

    Toml file;
    Air air{file["air"]};
    Geography geography{file["island"]};
    Graded<Grade> grades{file["difficulty"]};
    struct {
        Toml table;
        float pitch_rate = table["pitch_rate"].number(1, 360);
        float steepest = table["steepest"].number(5, 80);
        float levelling = table["levelling"].number(0, 90);
        float aim_cone = table["aim_cone"].number(0, 45);
        float floor = table["floor"].number(0, 200);
        /// The floor over water, which holds even against the stick. 0: water is as land.
        float skim = table["skim"].number_or(0, 0, 200);
    } assist{file["assist"]};
    struct {
        Toml table;
        float boundary = table["boundary"].number(1000, 5000);
        float ceiling = table["ceiling"].number(300, 3000);
        float throttle_rate = table["throttle_rate"].number(0.1F, 60);
        float tree_damage = table["tree_damage"].number(0, 1000);
        float rearm_height = table["rearm_height"].number(5, 500);
        int rearm_time = read_time(table["rearm_time"]);
        int respawn = read_time(table["respawn"]);
        int grace = read_time(table["grace"]);
        /// Between one more bomb, missile and flare and the next. 0: only the airstrip gives them.
        int restock = read_optional_time(table["restock"]);
    } pilot{file["pilot"]};
    struct {
        Toml table;
        float range = table["range"].number(10, 5000);
        float cone = table["cone"].number(1, 90);
        float lock_range = table["lock_range"].number(10, 5000);
        float lock_cone = table["lock_cone"].number(1, 90);
        int lock_time = read_time(table["lock_time"]);
    } targeting{file["targeting"]};
    struct {
        Toml table;
        float gravity = table["gravity"].number(5, 100);
        float kick = table["kick"].number(0, 200);
        float blast = table["blast"].number(1, 300);
        float damage = table["damage"].number(0, 10'000);
        int interval = read_time(table["interval"]);
    } bomb{file["bomb"]};
    /// The player's missiles, and the enemy's.
    std::array<Seeker, 2> seekers{Seeker{file["missile"]["player"]},
                                  Seeker{file["missile"]["enemy"]}};
    struct {
        Toml table;
        float range = table["range"].number(0, 5000);
        int life = read_time(table["life"]);
    } flare{file["flare"]};
    struct {
        Toml table;
        Crater bomb{table["bomb"]}, missile{table["missile"]}, crash{table["crash"]},
            torch{table["torch"]};
    } craters{file["craters"]};
    struct {
        Toml table;
        float radius = table["radius"].number(10, 300);
        float speed = table["speed"].number(0.5F, 100);
        float depth = table["depth"].number(5, 100);
        float throw_range = table["throw_range"].number(50, 2000);
    } fire{file["fire"]};
    struct {
        Toml table;
        float sight = table["sight"].number(0, 10'000);
        float floor = table["floor"].number(0, 500);
        float height = table["height"].number(20, 1000);
        float break_off = table["break_off"].number(0, 1000);
        float missile_range = table["missile_range"].number(0, 5000);
        int evasion = read_time(table["evasion"]);
        int stamina = read_time(table["stamina"]);
    } enemy{file["enemy"]};
    struct {
        Toml table;
        int ring = table["ring"].integer(0, 10'000);
        int forest = table["forest"].integer(0, 1000);
        int medal = table["medal"].integer(0, 100'000);
        int wave = table["wave"].integer(0, 10'000);
        ChainRules chain{.time = read_time(table["chain_time"]),
                         .step = table["chain_step"].integer_or(1, 1, 100),
                         .limit = table["longest_chain"].integer(1, 9)};
        /// For each tree put out, each house left and each second left.
        int doused = table["doused"].integer_or(0, 0, 1000);
        int home = table["home"].integer_or(0, 0, 10'000);
        int second = table["second"].integer_or(0, 0, 1000);
    } scoring{file["scoring"]};
    float ring_radius = file["ring"]["radius"].number(5, 100);
    FireRules wildfire{file["wildfire"]};
    struct {
        Toml table;
        int loads = table["loads"].integer_or(0, 0, 9);
        float height = table["height"].number_or(20, 1, 200);
        int fill_time = std::max(read_optional_time(table["fill_time"]), 1);
        float splash = table["splash"].number_or(50, 1, 200);
        float damage = table["damage"].number_or(0, 0, 10'000);
    } water{file["water"]};
    struct {
        Toml table;
        int time = read_optional_time(table["time"]);
        int rest = read_optional_time(table["rest"]);
        float sidestep = table["sidestep"].number_or(0, 0, 200);
        int links = table["links"].integer_or(0, 0, 100);
    } roll{file["roll"]};
    struct {
        Toml table;
        float treetops = table["treetops"].number_or(0, 0, 200);
        int interval = std::max(read_optional_time(table["interval"]), 1);
        int gap_links = table["gap_links"].integer_or(0, 0, 100);
        int gap_score = table["gap_score"].integer_or(0, 0, 100'000);
    } stunts{file["stunts"]};
    /// Without a `range`, enemies come from the edge of the map.
    struct {
        Toml table;
        float range = table["range"].number_or(0, 0, 2000);
        float leash = table["leash"].number_or(10'000, 100, 10'000);
        int interval = read_optional_time(table["interval"]);
        /// Half the angle ahead within which they come. 0: they come from towards the site.
        float cone = table["cone"].number_or(0, 0, 180);
        /// How long the player has nothing ahead before a picket comes, and how far off that is.
        int lull = to_ticks(table["lull"].number_or(2, 0.5F, 60));
        float picket_range = table["picket_range"].number_or(250, 100, 2000);
    } arrival{file["arrival"]};
    struct {
        Toml table;
        float bullet = table["bullet"].number_or(5, 0, 1000);
        float shell = table["shell"].number_or(10, 0, 1000);
        float lava = table["lava"].number_or(30, 0, 1000);
        float barrage = table["barrage"].number_or(8, 0, 1000);
    } harm{file["harm"]};
    struct {
        Toml table;
        float repair = table["repair"].number_or(0.3F, 0, 1);
        float reach = table["reach"].number_or(100, 1, 1000);
        int life = to_ticks(table["life"].number_or(15, 1, 600));
    } crate{file["crate"]};
    struct {
        Toml table;
        int objects = table["objects"].integer_or(96, 8, 128);
        /// How long the debriefing, the choice of an upgrade and the ending last.
        int debrief = to_ticks(table["debrief"].number_or(5, 0.1F, 60));
        int choice = to_ticks(table["choice"].number_or(10, 0.1F, 600));
        int ending = read_optional_time(table["ending"]);
    } run{file["run"]};
    std::vector<Upgrade> upgrades = read_each<Upgrade>(file["upgrade"].items(0, 32));
    std::vector<WardType> wards = read_each<WardType>(entries_up_to(file["wards"], 100));

    /// A type is stored in a byte.
    std::vector<TurretType> turrets = read_each<TurretType>(entries_up_to(file["turrets"], 100));
    std::vector<AircraftType> aircraft;
    std::vector<RaiderType> raiders;
    std::vector<BossType> bosses;
    std::vector<Geography> islands;
    std::vector<Mission> missions;
    /// Endless defence, free flight, and the lesson if there is one.
    std::vector<Mission> other_modes;
};

} // namespace halfspace::flight
