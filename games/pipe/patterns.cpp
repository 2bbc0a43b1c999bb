#include "pipe/patterns.hpp"

#include "content/text/grid.hpp"
#include "content/text/label.hpp"

namespace halfspace::pipe {
namespace {

constexpr std::size_t most_rows = 400;

Kind read_kind(const Toml& table) {
    const std::string& symbol = table.key();
    if (symbol.size() != 1 || symbol == "." || symbol <= " " || symbol > "~") {
        table.fail("a symbol is one letter, digit or mark other than '.'");
    }
    Kind kind{.symbol = symbol[0],
              .form =
                  table["form"].choice<Form>({"cone", "cube", "cylinder", "gem", "pad", "shield"}),
              .width = table["width"].number(0.2F, 12)};
    const bool square = kind.form == Form::cube || kind.form == Form::pad;
    kind.depth = square ? table["depth"].number(0.2F, 12) : kind.width;
    kind.height = table["height"].vec2(0.2F, 40);
    if (kind.height.x > kind.height.y) {
        table["height"].fail("the least height comes first");
    }
    if (kind.hazard()) {
        kind.motion = table["motion"].choice_or(Motion::still,
                                                {"still", "turn", "sway", "slide", "rise", "sink"});
        kind.amount = table["amount"].number_or(0, -360, 360);
        kind.period = table["period"].number_or(1, 0.5F, 20);
        kind.harmless = kind.motion == Motion::sink && table["harmless"].flag_or(false);
    }
    return kind;
}

Pattern read_pattern(const Toml& table, const std::string& symbols) {
    Pattern pattern{.name = table.key(),
                    .hint = read_caption_or(table["hint"], ""),
                    .beat = table["beat"].number(0.05F, 3),
                    .twist = table["twist"].number_or(0, -180, 180)};
    const Grid grid = read_grid(table["rows"], symbols + ".");
    if (lanes % grid.width() != 0) {
        grid.fail(0, "a row is 1, 2, 3, 4, 6 or 12 lanes wide");
    }
    const auto count = static_cast<std::size_t>(table["repeat"].integer_or(1, 1, 100));
    if (grid.rows.size() * count > most_rows) {
        table.fail("a pattern has at most 400 rows, with its repeats");
    }
    for (std::size_t i = 0; i < grid.rows.size() * count; ++i) {
        const std::string& text = grid.rows[i % grid.rows.size()];
        auto& row = pattern.rows.emplace_back();
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const char symbol = text[lane % text.size()];
            row[lane] =
                symbol == '.' ? Pattern::empty : static_cast<std::uint8_t>(symbols.find(symbol));
        }
    }
    return pattern;
}

} // namespace

std::size_t Patterns::find(const Toml& name) const {
    std::vector<std::string> names;
    names.reserve(all.size());
    for (const Pattern& pattern : all) {
        names.push_back(pattern.name);
    }
    return name.choice(names);
}

Patterns load_patterns(const Assets& assets) {
    return read_toml(assets, "pipe/patterns.toml", [](const Toml& file) {
        Patterns patterns;
        std::string symbols;
        for (const Toml& table : file["legend"].entries()) {
            patterns.kinds.push_back(read_kind(table));
            symbols += patterns.kinds.back().symbol;
        }
        for (const Toml& table : file["patterns"].entries()) {
            if (patterns.all.size() == 1000) {
                table.fail("there are at most 1,000 patterns");
            }
            patterns.all.push_back(read_pattern(table, symbols));
        }
        return patterns;
    });
}

} // namespace halfspace::pipe
