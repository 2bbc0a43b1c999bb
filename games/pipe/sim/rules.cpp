#include "pipe/sim/rules.hpp"

#include "content/text/grid.hpp"
#include "content/text/text.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::pipe {

Vec3 outward(float degrees) {
    return {-sin_deg(degrees), -cos_deg(degrees), 0};
}

Section::Section(const Toml& zone) : outside(zone["outside"].flag_or(false)) {
    const std::vector<Toml> radii = zone["radii"].items(1, sides);
    if (sides % radii.size() != 0) {
        zone["radii"].fail("their number must divide 24, the corners of a ring");
    }
    for (std::size_t i = 0; i < sides; ++i) {
        corners[i] = outward(to_float(i) * side_degrees) * radii[i % radii.size()].number(4, 16);
    }
    for (std::size_t i = 0; i < sides; ++i) {
        const Vec3 along = corners[(i + 1) % sides] - corners[(i + sides - 1) % sides];
        normals[i] = normalized({along.y, -along.x, 0}) * (outside ? -1.F : 1.F);
    }
}

Pose Section::seat(float degrees, float girth) const {
    const float place = (wrap_degrees(degrees) + 360) / side_degrees;
    const int whole = floor_to_int(place);
    const float share = place - to_float(whole);
    const std::size_t from = static_cast<std::size_t>(whole) % sides;
    const std::size_t to = (from + 1) % sides;
    return {mix(corners[from], corners[to], share) * girth,
            upright(normalized(mix(normals[from], normals[to], share), normals[from]))};
}

std::string read_cause(const Toml& text) {
    std::string cause = read_caption_or(text, "CRASHED");
    if (cause.size() > 18) {
        text.fail("a cause has at most 18 characters");
    }
    return cause;
}

std::vector<PatternRow> read_rows(const Toml& pattern, const Toml& legend) {
    constexpr std::size_t max_rows = 400;
    const std::string symbols = join(keys_of(legend), "");
    std::vector<PatternRow> rows;
    const Grid grid = read_grid(pattern["rows"], symbols + ".");
    if (lanes % grid.width() != 0) {
        grid.fail(0, "a row is 1, 2, 3, 4, 6 or 12 lanes wide");
    }
    const auto count = static_cast<std::size_t>(pattern["repeat"].integer_or(1, 1, 100));
    if (grid.rows.size() * count > max_rows) {
        pattern.fail("a pattern has at most 400 rows, with its repeats");
    }
    for (std::size_t i = 0; i < grid.rows.size() * count; ++i) {
        const std::string& text = grid.rows[i % grid.rows.size()];
        auto& row = rows.emplace_back();
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const char symbol = text[lane % text.size()];
            row[lane] =
                symbol == '.' ? Pattern::empty : static_cast<std::uint8_t>(symbols.find(symbol));
        }
    }
    return rows;
}

std::vector<std::size_t> read_deck(const Toml& list, const Toml& patterns, std::size_t fewest) {
    const std::vector<std::string> names = keys_of(patterns);
    // A deck's used patterns are bits of one word.
    return list_of(list.items(fewest, 64), [&](const Toml& name) { return name.choice(names); });
}

Rules::Rules(Toml root, const Assets& assets)
    : file(std::move(root)), patterns(load_rules<Patterns>(assets, "pipe/patterns.toml")) {
    for (const Kind& kind : patterns.kinds) {
        if (kind.height.x > kind.height.y) {
            kind.table["height"].fail("the least height comes first");
        }
        if (kind.form == Form::gem && !gem) {
            gem = static_cast<std::uint8_t>(&kind - patterns.kinds.data());
        }
    }
    for (const Grade& grade : grades) {
        static_cast<void>(grade.table["shields"].integer(0, craft.most_shields));
    }
    std::vector<float> closings;
    for (const Pattern& pattern : patterns.all) {
        float& least = closings.emplace_back(1);
        for (const PatternRow& row : pattern.rows) {
            for (const std::uint8_t kind : row) {
                least = std::min(least, kind == Pattern::empty ? 1 : patterns.kinds[kind].closing);
            }
        }
    }
    for (Zone& each : zones) {
        for (const auto* list : {&each.opening, &each.deck, &each.overlays}) {
            for (const std::size_t pattern : *list) {
                each.closing = std::min(each.closing, closings[pattern]);
            }
        }
        if (each.duel && !overdrive) {
            each.table["duel"].fail(
                "a pursuer is beaten in overdrive, so there must be [overdrive]");
        }
    }
}

float Rules::speed(int level, Difficulty difficulty) const {
    const int beyond = level - static_cast<int>(zones.size());
    const float usual =
        beyond > 0 ? zones.back().speed + course.speed_gain * to_float(beyond) : zone(level).speed;
    return std::min(usual * grades[difficulty].speed, course.top_speed);
}

float Rules::tempo(int level, Difficulty difficulty, Way which) const {
    const float usual = grades[difficulty].tempo - course.lap_tempo * to_float(lap(level));
    return std::max(usual * way(which).tempo, course.least_tempo);
}

float Rules::squeezed(Vec2 pair, int level) const {
    const float laps = std::max(to_float(level) / to_float(zones.size()) - 1, 0.F);
    return pair.y + (pair.x - pair.y) * (squeeze.half_laps / (squeeze.half_laps + laps));
}

float Rules::breather(int level) const {
    return std::max(course.breather - course.lap_breather * to_float(lap(level)),
                    course.least_breather);
}

float Rules::top_boost() const {
    return std::max({craft.boost, overdrive ? overdrive->speed : 1, draft ? draft->speed : 1});
}

int Rules::pursuer_health(int level) const {
    const std::optional<Duel>& duel = zone(level).duel;
    return duel ? duel->health + duel->lap_health * std::min(lap(level), 100) : 0;
}

} // namespace halfspace::pipe
