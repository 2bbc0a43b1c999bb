// The colours of the arcade, as named ramps from dark to light in assets/palette.toml. Files name a
// colour by its ramp and shade, as in "fire 3", and light moves a face along its ramp, so that
// shade shifts its hue and never goes to grey.
#pragma once

#include "content/text/toml.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace halfspace {

/// The square of the distance between two colours, each 0xAARRGGBB, whatever their alpha.
[[nodiscard]] constexpr int color_gap(std::uint32_t a, std::uint32_t b) {
    int sum = 0;
    for (const int shift : {0, 8, 16}) {
        const int gap = static_cast<int>(a >> shift & 0xff) - static_cast<int>(b >> shift & 0xff);
        sum += gap * gap;
    }
    return sum;
}

/// What a surface is coloured with: a place on one of the palette's ramps.
struct Paint {
    /// An index into Palette::ramps.
    std::uint8_t ramp = 0;
    /// Its colour in even light, 0 being the darkest. Lighting moves along the ramp from here.
    std::uint8_t shade = 0;
    /// Lighting leaves it alone.
    bool glow = false;
    /// On a model's face: if not 0, it is drawn with this one of the model's materials, from 1.
    std::uint16_t material = 0;

    bool operator==(const Paint&) const = default;
};

/// Shades of one material.
struct Ramp {
    std::string name;
    /// At least one, each 0xffRRGGBB, from dark to light.
    std::vector<std::uint32_t> colors;

    /// The colour of a shade; one beyond either end gives the colour at that end.
    [[nodiscard]] std::uint32_t color(int shade) const;
};

/// Every ramp. Paints are named "fire 3", or "fire" for the middle of the ramp.
struct Palette {
    std::vector<Ramp> ramps;

    /// The paint of a name in code. Throws a ContentError if there is none.
    [[nodiscard]] Paint paint(std::string_view name) const;

    /// The paint that a string in a file names.
    [[nodiscard]] Paint paint(const Toml& name) const;

    /// The paint whose colour is most like 0xffRRGGBB.
    [[nodiscard]] Paint nearest(std::uint32_t rgb) const;

    /// The colour of a paint, `lighter` shades up its ramp.
    [[nodiscard]] std::uint32_t color(Paint paint, int lighter = 0) const {
        return ramps[paint.ramp].color(paint.shade + lighter);
    }

    /// The colour of a name in code.
    [[nodiscard]] std::uint32_t color(std::string_view name) const { return color(paint(name)); }

    /// The colour that a string in a file names: a paint or "#rrggbb".
    [[nodiscard]] std::uint32_t color(const Toml& name) const;
    /// The colours that a list in a file names.
    [[nodiscard]] std::vector<std::uint32_t> colors(const Toml& list, std::size_t fewest,
                                                    std::size_t most) const;
    /// The same, for a list of exactly `count`.
    template <std::size_t count>
    [[nodiscard]] std::array<std::uint32_t, count> colors(const Toml& list) const {
        std::array<std::uint32_t, count> exact{};
        std::copy_n(colors(list, count, count).begin(), count, exact.begin());
        return exact;
    }

    /// The ramp with a name in code. Throws a ContentError if there is none.
    [[nodiscard]] const Ramp& ramp(std::string_view name) const { return ramps[paint(name).ramp]; }
};

/// The ramps that code paints with, looked up once, as a frame has no time to look up names.
struct Hues {
    /// From dark to light.
    using Shades = std::array<std::uint32_t, 5>;

    /// Throws a ContentError if the palette lacks one.
    explicit Hues(const Palette& palette);

    Shades ink, steel, teal, green, sand, fire, sky;
};

/// Reads palette.toml.
[[nodiscard]] Palette load_palette(const Assets& assets);

} // namespace halfspace
