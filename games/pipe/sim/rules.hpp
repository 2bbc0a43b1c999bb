// All that decides a run of Pipe, but for its seed and its inputs: the craft, the scoring and the
// zones from pipe/rules.toml, and from pipe/patterns.toml what stands in the pipe and the patterns
// that it stands in. Those files give the meaning of each number. Whole times here are in ticks.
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
    [[nodiscard]] Pose seat(float degrees) const;
};

/// The columns of a pattern that go once round the pipe.
inline constexpr int lanes = 12;

/// What a thing is. The first three are hazards.
enum class Form : std::uint8_t { cone, cube, cylinder, gem, pad, shield };

/// How a hazard moves while the craft comes nearer.
enum class Motion : std::uint8_t {
    still,
    turn,  ///< round the pipe, at `amount` degrees a second
    sway,  ///< from side to side, by `amount` degrees
    slide, ///< through `amount` degrees, into its place
    rise,  ///< up and down, and up when the craft arrives
    sink,  ///< up and down, and down when the craft arrives
};

/// What a symbol of the patterns stands for.
struct Kind {
    Toml table;
    char symbol = read_symbol(table);
    Form form = table["form"].choice<Form>({"cone", "cube", "cylinder", "gem", "pad", "shield"});
    /// In units: across the pipe, along it, and the least and greatest height.
    float width = table["width"].number(0.2F, 12);
    float depth = form == Form::cube || form == Form::pad ? table["depth"].number(0.2F, 12) : width;
    Vec2 height = table["height"].vec2(0.2F, 40);
    Motion motion = hazard() ? table["motion"].choice_or(Motion::still, {"still", "turn", "sway",
                                                                         "slide", "rise", "sink"})
                             : Motion::still;
    float amount = hazard() ? table["amount"].number_or(0, -360, 360) : 0;
    /// The seconds that the motion takes.
    float period = hazard() ? table["period"].number_or(1, 0.5F, 20) : 1;
    /// For one that sinks: it cannot be hit, even where the wall tips a wing into its stub.
    bool harmless = motion == Motion::sink && table["harmless"].flag_or(false);

    /// Whether touching it is a crash.
    [[nodiscard]] bool hazard() const { return form <= Form::cylinder; }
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
};

/// What a Difficulty changes.
struct Grade {
    Toml table;
    float speed = table["speed"].number(0.5F, 2);
    float tempo = table["tempo"].number(0.3F, 2);
    int shields = table["shields"].integer(0, 9);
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
    Graded<Grade> grades{file["difficulty"]};
    std::vector<Zone> zones = read_each<Zone>(file["zone"].items(1, 64), patterns.file["patterns"]);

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
    [[nodiscard]] float tempo(int level, Difficulty difficulty) const;
};

} // namespace halfspace::pipe
