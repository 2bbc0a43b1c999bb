#include "flight/view/art.hpp"

#include "content/text/text.hpp"
#include <algorithm>

namespace halfspace::flight {
namespace {

// Models take only this share of the light's colour, so that they stand out even at night.
constexpr float model_tinting = 0.5F;
constexpr std::array star_colors{with_alpha(white, 0.3F), with_alpha(white, 0.47F),
                                 with_alpha(white, 0.64F), with_alpha(white, 0.81F),
                                 with_alpha(white, 0.98F)};

void shade_landscape(Daylight& day, const Toml& usual, const Toml& own, const Palette& palette,
                     const Hues& hues, const std::array<Color, 2>& tints) {
    static constexpr std::array<std::string_view, static_cast<std::size_t>(Material::count)> names{
        "meadow", "heath",       "rock", "lava", "pine", "oak",
        "maple",  "undergrowth", "sand", "soil", "ash",  "tarmac"};
    for (std::size_t material = 0; material < names.size(); ++material) {
        // Lava gives its own light, whatever the time of day.
        const bool lava = static_cast<Material>(material) == Material::lava;
        const Toml table = (own[names[material]].present() ? own : usual)[names[material]];
        const auto ramp =
            lava ? std::array{hues.fire[2], hues.fire[3], hues.fire[4]} : palette.colors<3>(table);
        for (std::size_t step = 0; step < Daylight::steps; ++step) {
            const float t = to_float(step) / (Daylight::steps - 1);
            const Color color = t < 0.5F ? mix_colors(ramp[0], ramp[1], 2 * t)
                                         : mix_colors(ramp[1], ramp[2], 2 * t - 1);
            day.shades[material][step] =
                lava ? color : filtered(color, mix_colors(tints[0], tints[1], t));
        }
    }
}

void light_models(Daylight& day, const Art& art, const std::array<Color, 2>& tints) {
    Palette tinted = art.palette;
    Palette cloudy = art.palette;
    for (Ramp& ramp : cloudy.ramps) {
        ramp.colors.assign(day.cloud.begin(), day.cloud.end());
    }
    for (Ramp& ramp : tinted.ramps) {
        for (std::size_t i = 0; i < ramp.colors.size(); ++i) {
            const Color tint =
                mix_colors(tints[0], tints[1], to_float(i + 1) / to_float(ramp.colors.size()));
            ramp.colors[i] = filtered(ramp.colors[i], mix_colors(white, tint, model_tinting));
        }
    }
    const Light light{.direction = normalized(day.light + skyward * 0.7F)};
    for (std::size_t i = 0; i < art.figures.size(); ++i) {
        const bool cloud = i == art.clouds[0] || i == art.clouds[1];
        day.meshes.push_back(art.figures[i].mesh.relit(cloud ? cloudy : tinted, light));
    }
}

Daylight read_daylight(const Toml& table, const Toml& file, const Art& art) {
    const Palette& palette = art.palette;
    Daylight day{table, palette};
    day.sky.add_stars(day.stars, star_colors, 7);
    const std::array disc{palette.color(table["sun"])};
    if (const float size = table["sun_size"].number(0, 10); size > 0) {
        day.sky.add_sun(size, disc, day.night ? 0.6F : 0.3F);
        day.glitter = disc[0];
    }
    day.sky.add_cloud_banks(day.cloud[4], day.cloud[2]);
    const auto tints = palette.colors<2>(table["tints"]);
    const Toml land = table["land"];
    shade_landscape(day, file["landscape"],
                    land.present() ? file["lands"].entries()[land.choice(keys_of(file["lands"]))]
                                   : file["landscape"],
                    palette, art.hues, tints);
    light_models(day, art, tints);
    return day;
}

} // namespace

Art::Art(const Assets& assets, const Rules& rules)
    : Artwork(assets, "flight",
              {"sparks", "dust", "spray", "hurt", "air_burst", "blast", "splash", "torch", "crash",
               "leaves", "ring", "drench", "steam", "flak", "arrival", "eruption", "boss_burst",
               "firework", "starburst"}) {
    // The rules may be a replay's or a mod's, and name things that have no model.
    const auto model = [&](std::string_view name, std::string_view stand_in) {
        return models.index(models.find(name) ? name : stand_in);
    };
    for (const AircraftType& type : rules.aircraft) {
        aircraft.push_back(model(type.unit.name, "fighter"));
    }
    for (const TurretType& type : rules.turrets) {
        turrets.push_back(model(type.unit.name, "flak"));
    }
    for (const RaiderType& type : rules.raiders) {
        raiders.push_back(
            model(type.kind.model, type.footing == Footing::air ? "fighter" : "flak"));
    }
    for (const WardType& type : rules.wards) {
        wards.push_back(model(type.name, "freighter"));
    }
    for (const BossType& type : rules.bosses) {
        std::vector<std::size_t>& list = parts.emplace_back();
        for (const BossPart& part : type.kind.parts) {
            list.push_back(model(part.model, "flak"));
        }
    }
    read_toml(assets, "flight/skies.toml", [&](const Toml& file) {
        // A land that no sky has is still checked.
        for (const Toml& land : entries_up_to(file["lands"], 16)) {
            for (const Toml& ramp : land.entries()) {
                static_cast<void>(palette.colors<3>(ramp));
            }
        }
        MeshBudget budget;
        for (const Toml& table : file["sky"].items(1, 16)) {
            budget.spend(models.face_count(), table);
            days.push_back(read_daylight(table, file, *this));
        }
    });
}

} // namespace halfspace::flight
