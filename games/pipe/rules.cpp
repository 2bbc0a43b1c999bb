#include "pipe/rules.hpp"

#include <algorithm>

namespace halfspace::pipe {
namespace {

std::vector<std::size_t> read_names(const Toml& list, const Patterns& patterns,
                                    std::size_t fewest) {
    std::vector<std::size_t> found;
    // A deck's used patterns are bits of one word.
    for (const Toml& name : list.items(fewest, 64)) {
        found.push_back(patterns.find(name));
    }
    return found;
}

CraftRules read_craft(const Toml& table) {
    CraftRules craft{.steering = table["steering"].number(10, 720),
                     .ease = table["ease"].number(0.02F, 1),
                     .acceleration = table["acceleration"].number(1, 1000),
                     .jump_height = table["jump_height"].number(0, 6),
                     .jump_ticks = read_ticks(table["jump_time"], 0.1F, 3),
                     .jump_buffer = read_ticks(table["jump_buffer"], 0.02F, 1),
                     .boost = table["boost"].number(1, 3),
                     .boost_ticks = read_ticks(table["boost_time"], 0.1F, 30),
                     .most_shields = table["most_shields"].integer(0, 9),
                     .grace = read_ticks(table["grace"], 0.1F, 10),
                     .stumble = table["stumble"].number(0.1F, 1),
                     .wreck_ticks = read_ticks(table["wreck_time"], 0.1F, 5),
                     .ball_radius = table["ball_radius"].number(0.2F, 2)};
    for (const Toml& ball : table["balls"].items(1, 8)) {
        craft.balls.push_back(ball.vec3(-2, 2));
    }
    return craft;
}

ScoreRules read_score(const Toml& table) {
    const auto points = [&](std::string_view key) { return table[key].integer(0, 10'000); };
    return {.ring = points("ring"),
            .boosted_ring = points("boosted_ring"),
            .gem = points("gem"),
            .pad = points("pad"),
            .spare_shield = points("spare_shield"),
            .zone = points("zone"),
            .near_miss = points("near_miss"),
            .near = table["near"].number(0, 3),
            .misses_a_step = table["misses_a_step"].integer(1, 20),
            .top_multiplier = table["top_multiplier"].integer(1, 99),
            .cooling = read_ticks(table["cooling"], 0.1F, 60)};
}

CourseRules read_course(const Toml& table, const Patterns& patterns) {
    return {.breather = table["breather"].number(0.1F, 10),
            .rest_every = table["rest_every"].integer(1, 100),
            .rests = read_names(table["rests"], patterns, 1),
            .prize = patterns.find(table["prize"]),
            .speed_gain = table["speed_gain"].number(0, 50),
            .top_speed = table["top_speed"].number(20, 200),
            .lap_tempo = table["lap_tempo"].number(0, 0.5F),
            .least_tempo = table["least_tempo"].number(0.3F, 2)};
}

Section read_section(const Toml& zone) {
    const std::vector<Toml> listed = zone["radii"].items(1, sides);
    if (sides % listed.size() != 0) {
        zone["radii"].fail("their number must divide 24, the corners of a ring");
    }
    std::array<float, sides> radii{};
    for (std::size_t i = 0; i < sides; ++i) {
        radii[i] = listed[i % listed.size()].number(4, 16);
    }
    return {radii, zone["outside"].flag_or(false)};
}

Zone read_zone(const Toml& table, const Patterns& patterns) {
    return {.name = read_caption(table["name"]),
            .seconds = table["seconds"].number(10, 600),
            .speed = table["speed"].number(20, 200),
            .bend = table["bend"].vec2(40, 10'000),
            .section = read_section(table),
            .opening = read_names(table["opening"], patterns, 0),
            .deck = read_names(table["deck"], patterns, 1)};
}

} // namespace

float Rules::speed(int level, Difficulty difficulty) const {
    const int beyond = level - static_cast<int>(zones.size());
    const float usual =
        beyond > 0 ? zones.back().speed + course.speed_gain * to_float(beyond) : zone(level).speed;
    return std::min(usual * grades[difficulty].speed, course.top_speed);
}

float Rules::tempo(int level, Difficulty difficulty) const {
    return std::max(grades[difficulty].tempo - course.lap_tempo * to_float(lap(level)),
                    course.least_tempo);
}

Rules load_rules(const Assets& assets) {
    Rules rules{load_patterns(assets)};
    read_toml(assets, "pipe/rules.toml", [&](const Toml& file) {
        rules.craft = read_craft(file["craft"]);
        rules.score = read_score(file["score"]);
        rules.course = read_course(file["course"], rules.patterns);
        const auto read_grade = [&](const Toml& table) {
            return Grade{table["speed"].number(0.5F, 2), table["tempo"].number(0.3F, 2),
                         table["shields"].integer(0, rules.craft.most_shields)};
        };
        rules.grades = {file["difficulty"], read_grade};
        for (const Toml& table : file["zone"].items(1, 64)) {
            rules.zones.push_back(read_zone(table, rules.patterns));
        }
    });
    return rules;
}

} // namespace halfspace::pipe
