#include "content/image/palette.hpp"

#include "content/error.hpp"
#include "content/text/text.hpp"

#include <algorithm>

namespace halfspace {
namespace {

constexpr std::string_view palette_file = "palette.toml";
constexpr std::size_t max_ramps = 256;
constexpr std::size_t max_shades = 16;

std::uint32_t read_hex_color(const Toml& value) {
    constexpr std::string_view digits = "0123456789abcdef";
    const std::string text = lower_case(trim(value.text()));
    if (text.size() != 7 || text[0] != '#' ||
        text.find_first_not_of(digits, 1) != std::string::npos) {
        value.fail("expected a colour such as \"#ff8c2e\", found " + in_quotes(text));
    }
    return 0xff000000 | static_cast<std::uint32_t>(std::stoul(text.substr(1), nullptr, 16));
}

/// The paint called `name`. A fault is that of `value`, the string that a file names it in, if any.
Paint look_up(const std::vector<Ramp>& ramps, std::string_view name, const Toml* value) {
    const auto fault = [value](const std::string& cause) {
        if (value != nullptr) {
            value->fail(cause);
        }
        return ContentError(palette_file, 0, cause);
    };
    const std::string lower = lower_case(name);
    const std::vector<std::string_view> words = split_words(lower);
    if (words.empty() || words.size() > 2) {
        throw fault("expected a ramp and a shade such as \"fire 3\", found " + in_quotes(name));
    }
    const Ramp* ramp = first_where(ramps, [&](const Ramp& each) { return each.name == words[0]; });
    if (ramp == nullptr) {
        throw fault("unknown ramp " + in_quotes(words[0]) + suggestion(words[0], names_of(ramps)));
    }
    const std::size_t count = ramp->colors.size();
    for (std::size_t shade = 0; shade < count; ++shade) {
        if (words.size() == 1 ? shade == count / 2 : words[1] == std::to_string(shade)) {
            return {static_cast<std::uint8_t>(ramp - ramps.data()),
                    static_cast<std::uint8_t>(shade)};
        }
    }
    throw fault(in_quotes(ramp->name) + " has shades 0 to " + std::to_string(count - 1) + ", not " +
                in_quotes(words.back()));
}

Hues::Shades shades_of(const Palette& palette, std::string_view name) {
    const Ramp& ramp = palette.ramp(name);
    return {ramp.color(0), ramp.color(1), ramp.color(2), ramp.color(3), ramp.color(4)};
}

} // namespace

std::uint32_t Ramp::color(int shade) const {
    const int last = static_cast<int>(colors.size()) - 1;
    return colors[static_cast<std::size_t>(std::clamp(shade, 0, last))];
}

Paint Palette::paint(std::string_view name) const {
    return look_up(ramps, name, nullptr);
}

Paint Palette::paint(const Toml& name) const {
    return look_up(ramps, name.text(), &name);
}

std::uint32_t Palette::color(const Toml& name) const {
    return trim(name.text()).starts_with('#') ? read_hex_color(name) : color(paint(name));
}

std::vector<std::uint32_t> Palette::colors(const Toml& list, std::size_t fewest,
                                           std::size_t most) const {
    return list_of(list.items(fewest, most), [this](const Toml& name) { return color(name); });
}

Paint Palette::nearest(std::uint32_t rgb) const {
    Paint best;
    for (std::size_t ramp = 0; ramp < ramps.size(); ++ramp) {
        for (std::size_t shade = 0; shade < ramps[ramp].colors.size(); ++shade) {
            const Paint each{static_cast<std::uint8_t>(ramp), static_cast<std::uint8_t>(shade)};
            best = color_gap(color(each), rgb) < color_gap(color(best), rgb) ? each : best;
        }
    }
    return best;
}

Hues::Hues(const Palette& palette)
    : ink(shades_of(palette, "ink")), steel(shades_of(palette, "steel")),
      teal(shades_of(palette, "teal")), green(shades_of(palette, "green")),
      sand(shades_of(palette, "sand")), fire(shades_of(palette, "fire")),
      sky(shades_of(palette, "sky")) {}

Palette load_palette(const Assets& assets) {
    return read_toml(assets, palette_file, [](const Toml& file) {
        Palette palette;
        for (const Toml& entry : file["ramps"].entries()) {
            palette.ramps.push_back(
                {lower_case(entry.key()), list_of(entry.items(1, max_shades), read_hex_color)});
        }
        if (palette.ramps.empty() || palette.ramps.size() > max_ramps) {
            file["ramps"].fail("expected from 1 to " + std::to_string(max_ramps) + " ramps");
        }
        return palette;
    });
}

} // namespace halfspace
