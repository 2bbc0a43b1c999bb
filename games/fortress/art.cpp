#include "fortress/art.hpp"

#include "content/text/text.hpp"

#include <map>

namespace halfspace::fortress {

Art::Art(const Assets& assets, const Rules& rules)
    : palette(load_palette(assets)), models(load_models(assets, "fortress/models.toml", palette)),
      effects(assets, "fortress/effects.toml", palette) {
    read_toml(assets, "fortress/targets.toml", [&](const Toml& file) {
        MeshBudget budget;
        const auto model = [&](const Toml& name) {
            const Model& named = models.models[name.choice(models.names)];
            budget.spend(named.face_count(), name);
            return Mesh(named, palette);
        };
        const auto read = [&](const Toml& table) {
            return TargetArt{.mesh = model(table["model"]),
                             .wreck = table["wreck"].present() ? model(table["wreck"]) : Mesh{},
                             .explosion = effects[table["explosion"]],
                             .sound =
                                 table["sound"].present() ? table["sound"].name() : "explosion",
                             .rumble = table["rumble"].number_or(0.25F, 0, 1)};
        };
        // The rules may be a replay's, and name targets that this file does not.
        const TargetArt other = read(file["other"]);
        std::map<std::string, TargetArt> known;
        for (const Toml& table : file.entries()) {
            known[lower_case(table.key())] = read(table);
        }
        for (const std::string& name : rules.target_names) {
            const auto found = known.find(lower_case(name));
            targets.push_back(found != known.end() ? found->second : other);
            budget.spend(targets.back().mesh.triangles() + targets.back().wreck.triangles(), file);
        }
    });
}

} // namespace halfspace::fortress
