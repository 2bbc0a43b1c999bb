// All that decides a run of Pipe, but for its seed and its inputs: the craft, the scoring and the
// zones from pipe/rules.toml, and from pipe/patterns.toml what stands in the pipe and the patterns
// that it stands in. Those files give the meaning of each number. Whole times here are in ticks.
//
// A mechanic whose table or key is absent is off, and draws no random number.
//
// Angles go round the pipe: 0 is the bottom and 90 the right, for someone who looks along it.
#pragma once

#include "game/rules.hpp"

namespace halfspace::pipe {

/// Every ring of the wall has this many corners, whatever its shape.
inline constexpr int sides = 24;

/// The angle from one corner to the next.
inline constexpr float side_degrees = 360.F / sides;

/// The direction from the axis to the wall at an angle.
[[nodiscard]] Vec3 outward(float degrees);

/// The rotation about the axis that leaves a model's top pointing along `up`.
[[nodiscard]] constexpr Rotation upright(Vec3 up) {
    return {.left = {up.y, -up.x, 0}, .up = up};
}

/// A slice across the pipe, in the plane z = 0.
struct Section {
    std::array<Vec3, sides> corners{};
    /// At each corner, away from the wall on the side that is ridden.
    std::array<Vec3, sides> normals{};
    /// Whether that is the outer side.
    bool outside = false;

    /// Reads the `radii` and `outside` of a zone.
    explicit Section(const Toml& zone);

    /// Puts a model on the wall at an angle, standing along the normal and facing down the pipe.
    /// The slice is `girth` times its usual size.
    [[nodiscard]] Pose seat(float degrees, float girth = 1) const;
};

/// The columns of a pattern that go once round the pipe.
inline constexpr int lanes = 12;

/// What a thing is. The first six are hazards.
enum class Form : std::uint8_t { cone, cube, cylinder, mine, hole, car, gem, pad, shield };

/// How a hazard moves while the craft comes nearer.
enum class Motion : std::uint8_t {
    still,
    turn,  ///< round the pipe, at `amount` degrees a second
    sway,  ///< from side to side, by `amount` degrees
    slide, ///< through `amount` degrees, into its place
    rise,  ///< up and down, and up when the craft arrives
    sink,  ///< up and down, and down when the craft arrives
};

/// Why a run ended, for the results screen. It is "CRASHED" if the key is absent.
[[nodiscard]] std::string read_cause(const Toml& text);

/// No car goes faster than this share of the craft's speed.
inline constexpr float fastest_traffic = 0.55F;

/// What a symbol of the patterns stands for.
struct Kind {
    Toml table;
    char symbol = read_symbol(table);
    Form form = table["form"].choice<Form>(
        {"cone", "cube", "cylinder", "mine", "hole", "car", "gem", "pad", "shield"});
    /// In units: across the pipe, along it, and the least and greatest height.
    float width = table["width"].number(0.2F, 12);
    float depth = boxy() ? table["depth"].number(0.2F, 12) : width;
    Vec2 height = table["height"].vec2(0.2F, 40);
    Motion motion = hazard() ? table["motion"].choice_or(Motion::still, {"still", "turn", "sway",
                                                                         "slide", "rise", "sink"})
                             : Motion::still;
    float amount = hazard() ? table["amount"].number_or(0, -360, 360) : 0;
    /// The seconds that the motion takes.
    float period = hazard() ? table["period"].number_or(1, 0.5F, 20) : 1;
    /// For one that sinks: it cannot be hit, even where the wall tips a wing into its stub.
    bool harmless = motion == Motion::sink && table["harmless"].flag_or(false);
    /// Whether overdrive smashes it.
    bool light = hazard() && table["light"].flag_or(false);
    /// What the results say of a run that it ended.
    std::string cause = hazard() ? read_cause(table["cause"]) : "";
    /// The share of the craft's speed at which it comes nearer. A car drives the same way.
    float closing = form == Form::car ? 1 - table["speed"].number(0, fastest_traffic) : 1;

    /// Whether touching it is a crash.
    [[nodiscard]] bool hazard() const { return form <= Form::car; }
    /// Whether its plan is a rectangle, and not a circle.
    [[nodiscard]] bool boxy() const {
        return form == Form::cube || form == Form::hole || form == Form::car || form == Form::pad;
    }
};

/// For each lane, a position in Patterns::kinds, or Pattern::empty.
using PatternRow = std::array<std::uint8_t, lanes>;

/// The rows of a pattern's table, with their repeats.
[[nodiscard]] std::vector<PatternRow> read_rows(const Toml& pattern, const Toml& legend);

/// A stretch of things, row by row.
struct Pattern {
    static constexpr std::uint8_t empty = 255;

    Toml table, legend;
    std::string name = table.key();
    /// Advice for a player who meets it at the start of a zone.
    std::string hint = read_caption_or(table["hint"], "");
    /// Seconds from one row to the next.
    float beat = table["beat"].number(0.05F, 3);
    /// Degrees by which each row is turned from the one before.
    float twist = table["twist"].number_or(0, -180, 180);
    std::vector<PatternRow> rows = read_rows(table, legend);
};

/// Where a lane of one of a pattern's rows is, before the pattern is turned and mirrored.
[[nodiscard]] inline float lane_angle(const Pattern& pattern, std::size_t row, std::size_t lane) {
    return to_float(lane) * (360.F / lanes) + pattern.twist * to_float(row);
}

/// All of patterns.toml.
struct Patterns {
    Toml file;
    std::vector<Kind> kinds = read_each<Kind>(file["legend"].entries());
    std::vector<Pattern> all =
        read_each<Pattern>(entries_up_to(file["patterns"], 1000), file["legend"]);
};

/// The positions among `patterns` of those that a list names.
[[nodiscard]] std::vector<std::size_t> read_deck(const Toml& list, const Toml& patterns,
                                                 std::size_t fewest);

/// How the craft moves, and what of it can be hit.
struct CraftRules {
    Toml table;
    float steering = table["steering"].number(10, 720);
    float ease = table["ease"].number(0.02F, 1);
    float acceleration = table["acceleration"].number(1, 1000);
    float jump_height = table["jump_height"].number(0, 6);
    int jump_ticks = read_ticks(table["jump_time"], 0.1F, 3);
    int jump_buffer = read_ticks(table["jump_buffer"], 0.02F, 1);
    float boost = table["boost"].number(1, 3);
    int boost_ticks = read_ticks(table["boost_time"], 0.1F, 30);
    int most_shields = table["most_shields"].integer(0, 9);
    int grace = read_ticks(table["grace"], 0.1F, 10);
    float stumble = table["stumble"].number(0.1F, 1);
    int wreck_ticks = read_ticks(table["wreck_time"], 0.1F, 5);
    /// The middles of the balls that it is made of, from its place on the wall.
    std::vector<Vec3> balls = read_points(table["balls"].items(1, 8), 2);
    float ball_radius = table["ball_radius"].number(0.2F, 2);
};

/// What earns points.
struct ScoreRules {
    Toml table;
    int ring = table["ring"].integer(0, 10'000);
    int boosted_ring = table["boosted_ring"].integer(0, 10'000);
    int gem = table["gem"].integer(0, 10'000);
    int pad = table["pad"].integer(0, 10'000);
    int spare_shield = table["spare_shield"].integer(0, 10'000);
    int zone = table["zone"].integer(0, 10'000);
    int near_miss = table["near_miss"].integer(0, 10'000);
    float near = table["near"].number(0, 3);
    int misses_a_step = table["misses_a_step"].integer(1, 20);
    int top_multiplier = table["top_multiplier"].integer(1, 99);
    int cooling = read_ticks(table["cooling"], 0.1F, 60);
};

/// The second move. Its charge is counted in thousandths.
struct OverdriveRules {
    static constexpr int full = 1000;

    Toml table;
    int near_miss = round_to_int(table["near_miss"].number(0.01F, 1) * full);
    int ticks = read_ticks(table["time"], 0.5F, 30);
    float speed = table["speed"].number(1, 3);
    int points = table["points"].integer(1, 10);
    int smash = table["smash"].integer(0, 10'000);
};

/// What riding close behind a car gives.
struct DraftRules {
    Toml table;
    float reach = table["reach"].number(1, 60);
    float degrees = table["degrees"].number(1, 90);
    float speed = table["speed"].number(1, 3);
    /// For each tick.
    int charge = round_to_int(table["charge"].number(0, 10) * tick_seconds * OverdriveRules::full);
    int points = table["points"].integer(0, 10'000);
};

/// Which branch of a fork led into a zone. A run's first zone is plain.
enum class Way : std::uint8_t { plain, calm, rich };

/// What a Way changes.
struct WayRules {
    Toml table;
    float tempo = table["tempo"].number_or(1, 0.3F, 2);
    int points = table["points"].integer_or(1, 1, 10);
    int overlays = table["overlays"].integer_or(0, 0, 3);
    bool prize = table["prize"].flag_or(true);
    int gem_lines = table["gem_lines"].integer_or(0, 0, 5);
};

/// How a pursuer tries to get out of the way of a ram.
enum class Evasion : std::uint8_t {
    sway,   ///< from side to side, by `amount` degrees
    spiral, ///< round the pipe, at `amount` degrees a second
    dart,   ///< through `amount` degrees, twice, either way
};

/// A zone's pursuer.
struct Duel {
    Toml table, patterns;
    std::string name = read_caption(table["name"]);
    std::string hint = read_caption_or(table["hint"], "");
    /// The rams that beat it, and how many more on each later lap.
    int health = table["health"].integer(1, 99);
    int lap_health = table["lap_health"].integer(0, 9);
    /// The seconds by which it leads the craft while it lays.
    float lead = table["lead"].number(0.7F, 2);
    Evasion evasion = table["evasion"].choice<Evasion>({"sway", "spiral", "dart"});
    float amount = table["amount"].number(0, 180);
    /// The degrees to each side within which a ram hits.
    float width = table["width"].number(5, 180);
    int ram = table["ram"].integer(0, 10'000);
    int second_left = table["second_left"].integer(0, 10'000);
    /// What it lays in place of the zone's deck once it has lost half its health.
    std::vector<std::size_t> wounded = read_deck(table["wounded"], patterns, 1);
};

/// The stretch that follows the last zone's duel.
struct Ending {
    Toml table, patterns;
    float seconds = table["seconds"].number(5, 60);
    std::size_t pattern = table["pattern"].choice(keys_of(patterns));
    int shield = table["shield"].integer(0, 10'000);
};

/// How patterns follow each other, and how later laps of the zones differ from the first.
struct CourseRules {
    Toml table, patterns;
    float breather = table["breather"].number(0.1F, 10);
    int rest_every = table["rest_every"].integer(1, 100);
    std::vector<std::size_t> rests = read_deck(table["rests"], patterns, 1);
    std::size_t prize = table["prize"].choice(keys_of(patterns));
    float speed_gain = table["speed_gain"].number(0, 50);
    float top_speed = table["top_speed"].number(20, 200);
    float lap_tempo = table["lap_tempo"].number(0, 0.5F);
    float least_tempo = table["least_tempo"].number(0.3F, 2);
    float lap_breather = table["lap_breather"].number_or(0, 0, 10);
    float least_breather = table["least_breather"].number_or(0.1F, 0.1F, 10);
    int lap_rest_every = table["lap_rest_every"].integer_or(0, 0, 100);
    int lap_overlays = table["lap_overlays"].integer_or(0, 0, 3);
    int prize_laps = table["prize_laps"].integer_or(Toml::limit, 0);
    float late_bend = table["late_bend"].number_or(0, 0, 1);
};

/// What goes on growing harder after the last zone. Each pair is the value then, and the one that
/// it nears for ever.
struct Squeeze {
    Toml table;
    /// The laps that it takes to get half way.
    float half_laps = table["half_laps"].number_or(5, 0.1F, 1000);
    /// Of overlays: the degrees of room beside their hazards, the share of full steering that the
    /// way through them may ask for, and the most seconds from one of their rows to the next.
    Vec2 room = table["room"].vec2_or({9, 9}, 3, 45);
    Vec2 steering = table["steering"].vec2_or({0.7F, 0.7F}, 0.1F, 0.9F);
    Vec2 step = table["step"].vec2_or({0.5F, 0.5F}, 0.15F, 3);
    /// The greatest radius of a bend in a closed pipe, at any speed.
    std::optional<Vec2> bend =
        table["bend"].present() ? std::optional(table["bend"].vec2(40, 10'000)) : std::nullopt;
};

/// What a Difficulty changes.
struct Grade {
    Toml table;
    float speed = table["speed"].number(0.5F, 2);
    float tempo = table["tempo"].number(0.3F, 2);
    int shields = table["shields"].integer(0, 9);
    float charge = table["charge"].number_or(1, 0.1F, 10);
    int prizes = table["prizes"].integer_or(1, 0, 9);
};

/// One level.
struct Zone {
    Toml table, patterns;
    std::string name = read_caption(table["name"]);
    float seconds = table["seconds"].number(10, 600);
    float speed = table["speed"].number(20, 200);
    /// The least and greatest radius of a bend, at that speed.
    Vec2 bend = table["bend"].vec2(40, 10'000);
    Section section{table};
    /// Positions in Patterns::all: those that come first, in order, and those that are shuffled.
    std::vector<std::size_t> opening = read_deck(table["opening"], patterns, 0);
    std::vector<std::size_t> deck = read_deck(table["deck"], patterns, 1);
    /// Those that may be laid over the deck's.
    std::vector<std::size_t> overlays = read_deck(table["overlays"], patterns, 0);
    /// A trough's wall ends this many degrees from the bottom.
    float lip = section.outside ? 180 : table["lip"].number_or(180, 45, 180);
    /// The share by which the pipe swells and narrows.
    float swell = table["swell"].number_or(0, 0, 0.35F);
    /// Degrees a second at which the wall turns under the craft, one way and then the other.
    float turn = table["turn"].number_or(0, 0, 120);
    /// In darkness, the seconds ahead that the craft's lamp reaches; else 0.
    float lamp = table["lamp"].number_or(0, 0, 3);
    std::optional<Duel> duel = read_optional<Duel>(table["duel"], patterns);
    /// The least Kind::closing of all that it may hold. Rules sets it.
    float closing = 1;

    /// Whether it is open to the sky above.
    [[nodiscard]] bool trough() const { return lip < 180; }
};

/// Both files.
struct Rules {
    /// Throws a ContentError if either is wrong.
    Rules(Toml root, const Assets& assets);

    Toml file;
    Patterns patterns;
    CraftRules craft{file["craft"]};
    ScoreRules score{file["score"]};
    CourseRules course{file["course"], patterns.file["patterns"]};
    Squeeze squeeze{file["squeeze"]};
    Graded<Grade> grades{file["difficulty"]};
    std::vector<Zone> zones = read_each<Zone>(file["zone"].items(1, 64), patterns.file["patterns"]);
    std::optional<OverdriveRules> overdrive = read_optional<OverdriveRules>(file["overdrive"]);
    std::optional<DraftRules> draft = read_optional<DraftRules>(file["draft"]);
    std::optional<Ending> ending = read_optional<Ending>(file["ending"], patterns.file["patterns"]);
    /// Whether each zone ends in a fork, and what its branches change.
    bool forks = file["fork"].present();
    std::array<WayRules, 3> ways{
        {{file["fork"]["plain"]}, {file["fork"]["calm"]}, {file["fork"]["rich"]}}};

    /// The position in Patterns::kinds of the gems in a fork's branches: the legend's first.
    std::optional<std::uint8_t> gem{};

    /// The rules of a Way.
    [[nodiscard]] const WayRules& way(Way which) const {
        return ways[static_cast<std::size_t>(which)];
    }
    /// The position in `zones` of a level from 1. After the last zone comes the first again.
    [[nodiscard]] std::size_t zone_index(int level) const {
        return static_cast<std::size_t>(level - 1) % zones.size();
    }
    /// The zone of a level.
    [[nodiscard]] const Zone& zone(int level) const { return zones[zone_index(level)]; }
    /// How many times the zones have come round before a level.
    [[nodiscard]] int lap(int level) const { return (level - 1) / static_cast<int>(zones.size()); }
    /// Units a second, without a boost.
    [[nodiscard]] float speed(int level, Difficulty difficulty) const;
    /// What the time between a pattern's rows is multiplied by.
    [[nodiscard]] float tempo(int level, Difficulty difficulty, Way which = Way::plain) const;
    /// One of Squeeze's pairs, at a level.
    [[nodiscard]] float squeezed(Vec2 pair, int level) const;
    /// The seconds of empty pipe after a pattern.
    [[nodiscard]] float breather(int level) const;
    /// The most that anything multiplies a zone's speed by.
    [[nodiscard]] float top_boost() const;
    /// How many rams beat a level's pursuer, or 0 if it has none.
    [[nodiscard]] int pursuer_health(int level) const;
};

} // namespace halfspace::pipe
