#include "loop/setting.hpp"

#include "content/text/text.hpp"
#include "math/trig.hpp"

namespace halfspace::loop {
namespace {

Pattern read_pattern(const Toml& table, const Palette& palette) {
    const std::vector<Color> colors = palette.colors(table["colors"], 1, 10);
    Pattern pattern{.edges = {0},
                    .rows = {},
                    .rows_per_span =
                        static_cast<std::size_t>(table["per_span"].integer_or(1, 1, 4))};
    for (const Toml& width : table["columns"].items(1, 16)) {
        pattern.edges.push_back(pattern.edges.back() + width.number(0.01F, 100));
    }
    const float total = pattern.edges.back();
    for (float& edge : pattern.edges) {
        edge /= total;
    }
    float weight = 0;
    for (const Toml& line : table["rows"].items(1, 64)) {
        std::vector<Color>& row = pattern.rows.emplace_back();
        const std::string text = line.text();
        const std::vector<std::string_view> cells = split_words(text);
        if (cells.size() + 1 != pattern.edges.size()) {
            line.fail("needs a cell for each column");
        }
        for (std::size_t i = 0; i < cells.size(); ++i) {
            for (const char digit : {cells[i].front(), cells[i].back()}) {
                const auto index = static_cast<std::size_t>(digit - '0');
                if (cells[i].size() > 2 || index >= colors.size()) {
                    line.fail("a cell is one or two digits, each a position in 'colors' from 0");
                }
                const float width = pattern.edges[i + 1] - pattern.edges[i];
                row.push_back(colors[index]);
                weight += width;
                pattern.blur = mix_colors(pattern.blur, row.back(), width / weight) | 0xff000000;
            }
        }
    }
    return pattern;
}

} // namespace

TrackStyle read_track_style(const Toml& table, const Palette& palette) {
    const auto pair = [&](std::string_view key) { return palette.colors<2>(table[key]); };
    return {.road = read_pattern(table["road"], palette),
            .field = read_pattern(table["field"], palette),
            .pipe = read_pattern(table["pipe"], palette),
            .stunt = read_pattern(table["stunt"], palette),
            .brink = read_pattern(table["brink"], palette),
            .kerb = pair("kerb"),
            .wall = pair("wall"),
            .under = pair("under"),
            .rail = pair("rail"),
            .strata = palette.colors(table["strata"], 1, 8),
            .lit = table["lit"].flag_or(false)};
}

SeaStyle read_sea_style(const Toml& table, const Palette& palette) {
    return {palette.color(table["trough"]), palette.color(table["crest"]),
            palette.color(table["glint"]), table["swell"].number(0, 8)};
}

Weather read_weather(const Toml& table, const Palette& palette) {
    const Attitude sun{table["yaw"].number(-360, 360), table["pitch"].number(10, 90)};
    return {.light = {.direction = rotation(sun).forward},
            .shade = palette.color(table["shade"]),
            .haze = palette.color(table["haze"])};
}

} // namespace halfspace::loop
