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
    /// In metres, well beyond the island.
    static constexpr float sky_radius = 7000;
    /// Hills would be lost in their own shadows under a light as low as the setting sun.
    static constexpr float lowest_light = 21;

    Toml table;
    const Palette& palette;
    /// Towards the sun or the moon, and towards the light, which is never so low.
    Attitude sun_angles{table["bearing"].number(-180, 180), table["elevation"].number(2, 85)};
    Vec3 sun = rotation(sun_angles).forward;
    Vec3 light = rotation({sun_angles.yaw, std::max(sun_angles.pitch, lowest_light)}).forward;
    /// From the horizon to the zenith. Far clouds fade into the second.
    std::array<Color, 4> gradient = palette.colors<4>(table["sky"]);
    /// From the deep to the foam.
    std::array<Color, 4> sea = palette.colors<4>(table["sea"]);
    Fog fog{palette.color(table["haze"]), 0, table["visibility"].number(100, 100'000),
            Fog::Falloff::endless};
    DaySky sky{{gradient, sea[0], fog, sun, palette.color(table["glow"]), sky_radius}};
    /// From shade to light.
    std::array<Color, 5> cloud = palette.colors<5>(table["cloud"]);
    std::array<Color, 3> smoke = palette.colors<3>(table["smoke"]);
    int clouds = table["clouds"].integer(0, 80);
    int stars = table["stars"].integer_or(0, 0, 2000);
    bool night = stars > 0;
    int rain = table["rain"].integer_or(0, 0, 500);
    /// Ticks between strokes; 0 for none.
    int lightning = to_ticks(table["lightning"].number_or(0, 1, 600));
    bool searchlights = table["searchlights"].flag_or(false);
    bool aurora = table["aurora"].flag_or(false);
    /// What the waves glitter with under the sun, if it shows.
    std::optional<Color> glitter{};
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
