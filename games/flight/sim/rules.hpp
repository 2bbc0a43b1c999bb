// All that decides a run of Flight, but for its seed and its inputs: flight/rules.toml,
// aircraft.toml and missions.toml. The files give the meanings and units; times here are in ticks.
#pragma once

#include "flight/sim/airframe.hpp"
#include "flight/sim/island.hpp"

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

/// The cone that something digs.
struct Crater {
    Toml table;
    float radius = table["radius"].number(1, 200);
    float depth = table["depth"].number(0, 30);
};

/// One thing that a wave brings.
struct Arrival {
    /// Which list `type` is a position in.
    enum class Kind : std::uint8_t { aircraft, turret, ring };
    Kind kind = Kind::ring;
    std::uint8_t type = 0;
};

/// What ends a wave.
enum class Aim : std::uint8_t { destroy, rings, rearm, hold, sink };

/// What a wave may bring: arrivals[i] is called names[i].
struct Roster {
    std::vector<std::string> names{"ring"};
    std::vector<Arrival> arrivals{Arrival{}};
};

/// A step of a mission.
struct Wave {
    Wave(Toml entry, const Roster& roster);

    Toml table;
    Aim aim = table["aim"].choice_or(Aim::destroy, {"destroy", "rings", "rearm", "hold", "sink"});
    std::string orders = read_caption(table["orders"]);
    /// For assisted controls, and for full ones.
    std::string hint = read_caption_or(table["hint"], "");
    std::string full_hint = read_caption_or(table["full_hint"], hint);
    /// After this long the next wave comes anyway. 0: never.
    int time = read_optional_time(table["time"]);
    std::vector<Arrival> arrivals;
};

/// A level, or the waves of another mode.
struct Mission {
    Mission(Toml entry, const Roster& roster);

    Toml table;
    std::string briefing = read_caption(table["briefing"]);
    /// How many are burning at the start.
    int fires = table["fires"].integer_or(0, 0, 10);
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
        int chain_time = read_time(table["chain_time"]);
        int longest_chain = table["longest_chain"].integer(1, 9);
    } scoring{file["scoring"]};
    float ring_radius = file["ring"]["radius"].number(5, 100);

    /// A type is stored in a byte.
    std::vector<TurretType> turrets = read_each<TurretType>(entries_up_to(file["turrets"], 100));
    std::vector<AircraftType> aircraft;
    std::vector<Mission> missions;
    /// Endless defence, and free flight.
    std::vector<Mission> other_modes;
};

} // namespace halfspace::flight
