// All that decides a run of Loop, but for its seed and its inputs: the numbers of loop/rules.toml,
// which gives the meaning of each, and the courses. Here lengths are in metres, and time is in
// ticks.
#pragma once

#include "game/rules.hpp"
#include "loop/sim/daily.hpp"
#include "loop/sim/ground.hpp"
#include "loop/sim/world.hpp"
#include "math/trig.hpp"

namespace halfspace::loop {

/// The file gives speeds and forces in sixteenths of a metre.
[[nodiscard]] inline float read_pace(const Toml& value, float low = 0, float high = 32) {
    return value.number(low, high) / 16;
}

/// The same for a key that may be absent.
[[nodiscard]] inline float read_pace_or(const Toml& value, float fallback = 0) {
    return value.number_or(fallback, 0, 32) / 16;
}

/// How the runner gains and loses speed on the ground.
struct RunRules {
    Toml table;
    float acceleration = read_pace(table["acceleration"]);
    float friction = read_pace(table["friction"]);
    float braking = read_pace(table["braking"]);
    float top_speed = read_pace(table["top_speed"], 1);
    float reverse_speed = read_pace(table["reverse_speed"]);
    /// No slope or booster gives more.
    float speed_limit = read_pace(table["speed_limit"], 1);
    /// The share of any speed above top_speed that goes in a tick.
    float drag = table["drag"].number(0, 1);
    float slope_pull = read_pace(table["slope_pull"]);
    float scrape = read_pace(table["scrape"]);
    /// Degrees a tick, and the share of that which is gained in a tick.
    float turn = table["turn"].number(1, 1000) / 60;
    float turn_ease = 1 / table["turn_ticks"].number(1, 60);
};

/// Below `speed` on ground whose normal has a y of `slope` or less, control goes for `lock` ticks.
struct SlipRules {
    Toml table;
    float speed = read_pace(table["speed"]);
    float slope = cos_deg(table["slope"].number(1, 180));
    int lock = table["lock_ticks"].integer(0, 600);
};

/// Rolling, and the dash that is wound up at a standstill.
struct RollRules {
    Toml table;
    float friction = read_pace(table["friction"]);
    float pull_up = read_pace(table["pull_up"]);
    float pull_down = read_pace(table["pull_down"]);
    float wind_below = read_pace(table["wind_below"]);
    int wind_ticks = table["wind_ticks"].integer(1, 600);
    float least_dash = read_pace(table["least_dash"]);
    float most_dash = read_pace(table["most_dash"]);
    int dash_ticks = table["dash_ticks"].integer(0, 600);
};

/// Jumping and falling.
struct AirRules {
    Toml table;
    float gravity = read_pace(table["gravity"], 0.01F, 2);
    float acceleration = read_pace(table["acceleration"]);
    float drag = table["drag"].number_or(0, 0, 1);
    float jump = read_pace(table["jump"]);
    float jump_cut = read_pace(table["jump_cut"]);
    int buffer = table["buffer_ticks"].integer(1, 60);
    int grace = table["grace_ticks"].integer(1, 60);
};

/// The moves that earn speed. Each is off while its first number is 0.
struct MoveRules {
    Toml table;
    float homing_range = table["homing_range"].number_or(0, 0, 30);
    float homing_speed = read_pace_or(table["homing_speed"]);
    float homing_exit = read_pace_or(table["homing_exit"]);
    int drop_ticks = table["drop_ticks"].integer_or(0, 0, 600);
    float drop_speed = read_pace_or(table["drop_speed"]);
    float drop_share = table["drop_share"].number_or(0, 0, 1);
    float launch = read_pace_or(table["launch"]);
    float landing = read_pace_or(table["landing"]);
};

/// Ground that bears the runner only at speed.
struct SurfaceRules {
    Toml table;
    float water_speed = read_pace_or(table["water_speed"], 4);
    float wall_speed = read_pace_or(table["wall_speed"], 4);
    float friction = read_pace_or(table["friction"], 0.008F);
    float crumble_speed = read_pace_or(table["crumble_speed"], 5);
    float crumble_gap = table["crumble_gap"].number_or(8, 2, 100);
    /// The share of its speed that a runner who is hit there keeps.
    float stumble = table["stumble"].number_or(0.8F, 0, 1);
};

/// A kind of enemy. Like all on a course, it moves by the clock alone.
struct Species {
    enum class Gait : std::uint8_t { sway, leap, stomp, charge };
    /// What keeps it from being beaten: nothing; a shield against rolling; spines; or a charge that
    /// is on for half of its round.
    enum class Armour : std::uint8_t { none, shield, spines, charge };

    Toml table;
    std::string model = table["model"].name();
    Gait gait = table["gait"].choice_or(Gait::sway, {"sway", "leap", "stomp", "charge"});
    Armour armour = table["armour"].choice_or(Armour::none, {"none", "shield", "spines", "charge"});
    Vec3 travel = table["travel"].vec3_or({}, -16, 16);
    int period = read_ticks(table["seconds"], 0.5F, 60);
    float radius = table["radius"].number_or(1.25F, 0.5F, 4);
    /// Spiked balls that circle it, `orbit` metres out.
    int moons = table["moons"].integer_or(0, 0, 4);
    float orbit = table["orbit"].number_or(4, 1, 8);
};

/// How a boss's targets are hurt.
enum class Strike : std::uint8_t {
    dash,   ///< by a homing dash, once it has dropped back
    roll,   ///< by rolling or jumping into them, as it drags them along the road
    volley, ///< by its own balls, which a roll or a jump knocks back
};

/// What a phase of a boss has besides a BossPhase's keys.
struct Bout {
    Toml table;
    Vec2 usual_lead;
    Strike strike = table["strike"].choice_or(Strike::dash, {"dash", "roll", "volley"});
    /// How far ahead it stays while it can be hit, and while it attacks.
    Vec2 lead = table["lead"].vec2_or(usual_lead, 4, 60);
    /// Whether it stays open after a hit, so that one dash leads to the next.
    bool flurry = table["flurry"].flag_or(false);
};

/// The parts that have `rope = true`.
[[nodiscard]] PartSet read_roped(const BossKind& kind);

/// A boss, which keeps ahead of the runner.
struct Quarry {
    Toml table;
    BossKind kind = read_boss(table, {.shots = {"shot", "mine", "ball"}});
    std::vector<Bout> bouts =
        read_each<Bout>(table["phases"].items(1, 8), table["lead"].vec2(4, 60));
    /// It comes close only to a runner who is this fast.
    float pace = read_pace(table["pace"]);
    /// It gets away from one who is this far behind.
    float escape = table["escape"].number_or(10'000, 150, 10'000);
    /// The parts that are drawn as hanging from its first.
    PartSet roped = read_roped(kind);

    /// That of the present phase, or of the last once it is beaten.
    [[nodiscard]] const Bout& bout(const BossState& state) const {
        return bouts[std::min<std::size_t>(state.phase, bouts.size() - 1)];
    }

    /// The parts that the runner itself could hurt now.
    [[nodiscard]] PartSet within_reach(const BossState& state) const {
        return bout(state).strike == Strike::volley ? 0 : BossFight{kind}.vulnerable(state);
    }
};

/// What the things on a course do.
struct ThingRules {
    Toml table;
    float gem_reach = table["gem_reach"].number(0.1F, 10);
    float pad_reach = table["pad_reach"].number(0.1F, 10);
    float enemy_reach = table["enemy_reach"].number(0.1F, 10);
    float harm_reach = table["harm_reach"].number(0.1F, 10);
    float boost = read_pace(table["boost"]);
    float spring_speed = read_pace(table["spring_speed"], 1);
    float rail_speed = read_pace(table["rail_speed"]);
    float bounce = read_pace(table["bounce"]);
    float shot_speed = read_pace(table["shot_speed"], 0, 8);
    int enemy_period = read_ticks(table["enemy_seconds"], 0.1F);
    int platform_period = read_ticks(table["platform_seconds"], 3, 60);
};

/// What a hit does.
struct HurtRules {
    Toml table;
    Vec2 knock{read_pace(table["knock_back"]), read_pace(table["knock_up"])};
    int safe_ticks = read_ticks(table["safe_seconds"], 0.1F);
    float scatter_speed = read_pace(table["scatter_speed"]);
    int scatter_ticks = read_ticks(table["scatter_seconds"], 0.1F);
    int scatter_wait = read_ticks(table["wait_seconds"], 0.1F);
};

/// What is earned.
struct ScoreRules {
    Toml table;
    int gem = table["gem"].integer(0, 50'000);
    int enemy = table["enemy"].integer(0, 50'000);
    int gem_kept = table["gem_kept"].integer(0, 50'000);
    int par = read_ticks(table["par_seconds"], 0.1F);
    int second_saved = table["second_saved"].integer(0, 1000);
    int parcel = table["parcel"].integer_or(0, 0, 50'000);
    int feat = table["feat"].integer_or(0, 0, 50'000);
    ChainRules chain = read_chain(table);
    std::array<int, 4> medals{table["ace"].integer_or(0, 0, 50'000),
                              table["gold"].integer(0, 50'000), table["silver"].integer(0, 50'000),
                              table["bronze"].integer(0, 50'000)};
};

/// Where the camera wants to be, in one of its two positions.
struct Framing {
    Toml table;
    float distance = table["distance"].number(2, 60);
    /// Degrees: to the left of the way ahead, and up.
    float yaw = table["yaw"].number(-180, 180);
    float pitch = table["pitch"].number(-80, 0);
    /// The focus is this far above the runner, and where it will be in this many ticks.
    float height = table["height"].number(0, 10);
    float lead = table["lead_ticks"].number(0, 60);
};

/// What a Difficulty changes.
struct Grade {
    Toml table;
    int lives = table["lives"].integer(1, max_lives);
    int time_limit = read_ticks(table["seconds"], 0.1F);
    /// From one checkpoint to the next.
    int leg_limit = to_ticks(table["leg_seconds"].number_or(3600, 1, 3600));
    /// How many parcels must be brought to a goal for it to give a life.
    int parcels_for_life = table["parcels_for_life"].integer_or(0, 0, 9);
    /// How many times faster the enemies are.
    float pace = table["pace"].number(0.1F, 4);
    /// The most gems that can be won back after a hit.
    int scattered = table["scattered"].integer(0, max_scattered);
};

/// The courses' names in order, without building them. Throws a ContentError if the list is wrong.
[[nodiscard]] std::vector<std::string> course_titles(const Assets& assets);

/// All of it.
struct Rules {
    /// Throws a ContentError if a file is wrong.
    Rules(Toml root, const Assets& assets);

    Toml file;
    WalkerShape shape{};
    Grip grip{.look_ahead = file["path"]["look_ahead"].number(1, 50),
              .turn = file["path"]["turn"].number(1, 2000) / 60,
              .drift = read_pace(file["path"]["drift"])};
    RunRules run{file["run"]};
    SlipRules slip{file["slip"]};
    RollRules roll{file["roll"]};
    AirRules air{file["air"]};
    MoveRules moves{file["moves"]};
    SurfaceRules surfaces{file["surfaces"]};
    ThingRules things{file["things"]};
    HurtRules hurt{file["hurt"]};
    ScoreRules score{file["score"]};
    Framing chase{file["camera"]["chase"]};
    Framing side{file["camera"]["side"]};
    Graded<Grade> grades{file["difficulty"]};
    /// How long the ending lasts, after the last course's result.
    int ending_ticks = to_ticks(file["tour"]["ending_seconds"].number_or(0, 0, 60));
    std::vector<Species> species = read_each<Species>(entries_up_to(file["enemies"], 32));
    std::vector<Quarry> bosses = read_each<Quarry>(entries_up_to(file["bosses"], 16));
    std::vector<Course> courses;
    std::optional<Daily> daily;

    /// The course that a world is on.
    [[nodiscard]] const Course& course(const World& world) const {
        return world.plan.mode == Mode::daily && daily ? daily->course(world.plan.seed.state)
                                                       : courses[world.course()];
    }

    /// That course's ground or, if `firm`, that without what crumbles.
    [[nodiscard]] const Bvh& ground(const World& world, bool firm = false) const;

private:
    mutable Grounds grounds_;
};

} // namespace halfspace::loop
