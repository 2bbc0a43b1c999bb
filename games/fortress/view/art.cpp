#include "fortress/view/art.hpp"

#include "content/text/text.hpp"

#include <map>

namespace halfspace::fortress {
namespace {

Fog read_fog(const Toml& table, const Palette& palette) {
    return {palette.color(table["color"]), table["start"].number(-1000, 1000),
            table["depth"].number(1, 10000)};
}

ViewFile load_view(const Assets& assets, const Palette& palette) {
    return read_toml(assets, "fortress/view.toml", [&](const Toml& file) {
        ViewFile view{{file}};
        const StageSky usual{0, read_fog(file["haze"], palette), read_fog(file["fog"], palette)};
        view.skies.emplace_back(file["sky"], palette);
        for (const std::string_view key : stage_keys) {
            StageSky& stage = view.stages.emplace_back(usual);
            if (const Toml sky = file[key]["sky"]; sky.present()) {
                stage.sky = view.skies.size();
                view.skies.emplace_back(sky, palette);
            }
            if (const Toml color = file[key]["haze"]; color.present()) {
                stage.iso_fog.color = stage.fog.color = palette.color(color);
            }
        }
        return view;
    });
}

} // namespace

Art::Art(const Assets& assets, const Rules& rules)
    : Artwork(assets, "fortress", {"crash", "sparks", "muzzle", "blast", "meltdown"}),
      view(load_view(assets, palette)), scenery(assets, palette) {
    read_toml(assets, "fortress/targets.toml", [&](const Toml& file) {
        const auto read = [&](const Toml& table) {
            const Toml wreck = table["wreck"];
            return std::pair{
                TargetArt{&mesh(table["model"]), wreck.present() ? &mesh(wreck) : nullptr},
                Explosion{effects[table["explosion"]],
                          table["sound"].present() ? table["sound"].name() : "explosion",
                          table["rumble"].number_or(0.25F, 0, 1)}};
        };
        // The rules may be a replay's, and name targets that this file does not.
        const auto other = read(file["other"]);
        std::map<std::string, std::pair<TargetArt, Explosion>> known;
        for (const Toml& table : file.entries()) {
            known[lower_case(table.key())] = read(table);
        }
        for (const std::string& name : rules.target_names) {
            const auto found = known.find(lower_case(name));
            const auto& [target, explosion] = found != known.end() ? found->second : other;
            targets.push_back(target);
            explosions.push_back(explosion);
        }
    });
}

} // namespace halfspace::fortress
