// The files that do not affect a run: models, effects, and the light of each time of day.
#pragma once

#include "draw/effects.hpp"
#include "draw/mesh.hpp"
#include "flight/rules.hpp"

namespace halfspace::flight {

/// What the landscape is made of. The first six are in the order of Cover.
enum class Stuff : std::uint8_t {
    meadow,
    heath,
    rock,
    pine,
    oak,
    maple,
    undergrowth,
    sand,
    soil,
    ash,
    tarmac,
    count,
};

/// A time of day, and all that it colours. flight/skies.toml describes the members.
struct Daylight {
    /// How many steps there are from the deepest shade to full sun.
    static constexpr int steps = 16;

    /// Towards the sun or the moon, and towards the light, which is never so low.
    Vec3 sun;
    Vec3 light;
    float sun_size = 0;
    Color sun_color = white;
    Color glow = white;
    /// From the horizon to the zenith.
    std::array<Color, 4> sky{};
    /// From the deep to the foam.
    std::array<Color, 4> sea{};
    /// From shade to light.
    std::array<Color, 5> cloud{};
    std::array<Color, 3> smoke{};
    Color haze = white;
    float visibility = 1;
    int clouds = 0;
    int stars = 0;
    int rain = 0;
    /// Ticks between strokes; 0 for none.
    int lightning = 0;
    bool searchlights = false;
    std::array<std::array<Color, steps>, static_cast<std::size_t>(Stuff::count)> shades{};
    /// One for each of Art::models.
    std::vector<Mesh> meshes;

    /// The colour of something in a light from 0 to 1.
    [[nodiscard]] Color lit(Stuff stuff, float amount) const {
        const auto step = static_cast<std::size_t>(clamp(amount * steps, 0, steps - 1));
        return shades[static_cast<std::size_t>(stuff)][step];
    }

    /// The share of haze in what is seen at an offset from the eye.
    [[nodiscard]] float haze_at(Vec3 offset) const {
        const float square = dot(offset, offset);
        return square / (square + visibility * visibility);
    }
};

/// Everything that is only seen.
struct Art {
    /// Throws a ContentError if a file is wrong.
    Art(const Assets& assets, const Rules& rules);

    Palette palette;
    Hues hues;
    ModelSet models;
    EffectSet effects;
    std::vector<Daylight> days;

    /// Positions in `models`: for each of Rules::aircraft and Rules::turrets, and for the rest.
    std::vector<std::size_t> aircraft;
    std::vector<std::size_t> turrets;
    std::array<std::size_t, 2> clouds;
    std::size_t bomb, missile, ring, cockpit, airfield;
};

} // namespace halfspace::flight
