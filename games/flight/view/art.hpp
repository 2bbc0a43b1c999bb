// All of Flight that is only seen: its models and effects, and each time of day, which has its own
// sky, fog and colours and lights the models afresh. None of it can affect a run.
#pragma once

#include "draw/day_sky.hpp"
#include "flight/sim/rules.hpp"
#include "game/artwork.hpp"

namespace halfspace::flight {

/// For GameInfo::cameras.
inline constexpr std::array<std::string_view, 2> camera_names{"chase", "cockpit"};

/// What the landscape is made of. The first seven are in the order of Cover.
enum class Material : std::uint8_t {
    meadow,
    heath,
    rock,
    lava,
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

    DaySky sky;
    Fog fog;
    /// Towards the sun or the moon, and towards the light, which is never so low.
    Vec3 sun;
    Vec3 light;
    /// What the waves glitter with under the sun, if it shows.
    std::optional<Color> glitter{};
    /// What far clouds fade into.
    Color cloud_fade = white;
    /// From the deep to the foam.
    std::array<Color, 4> sea{};
    /// From shade to light.
    std::array<Color, 5> cloud{};
    std::array<Color, 3> smoke{};
    int clouds = 0;
    bool night = false;
    int rain = 0;
    /// Ticks between strokes; 0 for none.
    int lightning = 0;
    bool searchlights = false;
    bool aurora = false;
    std::array<std::array<Color, steps>, static_cast<std::size_t>(Material::count)> shades{};
    /// One for each of Art::models.
    std::vector<Mesh> meshes{};

    /// The colour of something in a light from 0 to 1.
    [[nodiscard]] Color lit(Material material, float amount) const {
        const auto step = static_cast<std::size_t>(clamp(amount * steps, 0, steps - 1));
        return shades[static_cast<std::size_t>(material)][step];
    }
};

/// Everything that is only seen.
struct Art : Artwork {
    /// Throws a ContentError if a file is wrong.
    Art(const Assets& assets, const Rules& rules);

    /// Shells, and the charge before a weapon fires, have a hue that neither fire nor raider has.
    std::array<Color, 3> shell{palette.color("violet 2"), palette.color("violet 3"),
                               palette.color("violet 4")};
    std::vector<Daylight> days;

    /// Positions in `models`: for each kind in the rules, and for the rest.
    std::vector<std::size_t> aircraft;
    std::vector<std::size_t> turrets;
    std::vector<std::size_t> raiders;
    std::vector<std::size_t> wards;
    /// By boss, and then by part.
    std::vector<std::vector<std::size_t>> parts;
    std::array<std::size_t, 2> clouds{models.index("cumulus"), models.index("stratus")};
    std::size_t bomb = models.index("bomb");
    std::size_t missile = models.index("missile");
    std::size_t ring = models.index("ring");
    std::size_t cockpit = models.index("cockpit");
    std::size_t airfield = models.index("airfield");
    std::array<std::size_t, 3> houses{models.index("cottage"), models.index("barn"),
                                      models.index("chapel")};
    std::size_t ruin = models.index("ruin");
    std::size_t arch = models.index("arch");
    std::size_t skerry = models.index("skerry");
    std::size_t smack = models.index("smack");
    std::size_t buoy = models.index("buoy");
    std::size_t crate = models.index("crate");
};

} // namespace halfspace::flight
