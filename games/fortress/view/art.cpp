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

TargetArt art_of(const Artwork& art, std::size_t model, const Mesh* wreck = nullptr) {
    static const std::map<std::string, Motion> named{
        {"wheel", Motion::wheel}, {"base", Motion::base}, {"head", Motion::base},
        {"gun", Motion::gun},     {"left", Motion::left}, {"right", Motion::right}};
    TargetArt result{&art.figures[model].mesh, wreck};
    const std::vector<Group>& groups = art.models.models[model].groups;
    for (std::size_t index = 1; index < std::min(groups.size(), result.motions.size() + 1);
         ++index) {
        const auto found = named.find(lower_case(groups[index].name));
        result.motions[index - 1] = found != named.end() ? found->second : Motion::spin;
    }
    return result;
}

} // namespace

std::array<Rotation, 4> TargetArt::joints(int ticks, Attitude aim, Attitude door) const {
    const float turn = 2 * to_float(ticks % 180);
    const std::array<Attitude, 6> attitudes{{{.yaw = turn},
                                             {.roll = turn},
                                             {.yaw = aim.yaw},
                                             {.pitch = aim.pitch},
                                             door,
                                             {-door.yaw, door.pitch, -door.roll}}};
    std::array<Rotation, 4> result;
    for (std::size_t index = 0; index < result.size(); ++index) {
        result[index] = index > 0 && motions[index] == motions[index - 1]
                            ? result[index - 1]
                            : rotation(attitudes[static_cast<std::size_t>(motions[index])]);
    }
    return result;
}

Art::Art(const Assets& assets, const Rules& rules)
    : Artwork(assets, "fortress",
              {"crash", "sparks", "muzzle", "blast", "meltdown", "rupture", "pickup"}),
      view(load_view(assets, palette)), scenery(assets, *this, rules.maps) {
    read_toml(assets, "fortress/targets.toml", [&](const Toml& file) {
        const auto read = [&](const Toml& table) {
            const Toml wreck = table["wreck"];
            return std::pair{
                art_of(*this, table["model"].choice(models.names),
                       wreck.present() ? &mesh(wreck) : nullptr),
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
        for (std::size_t index = 0; index < rules.targets.size(); ++index) {
            const auto found = known.find(lower_case(rules.names.enemies[index]));
            auto [target, explosion] = found != known.end() ? found->second : other;
            const TargetType& type = rules.targets[index];
            const std::optional<std::size_t> model = models.find(type.model);
            if (model && (found == known.end() || type.table["model"].present())) {
                target = art_of(*this, *model, target.wreck);
            }
            targets.push_back(target);
            explosions.push_back(explosion);
        }
    });
    for (const BossType& boss : rules.bosses) {
        std::vector<TargetArt>& parts = bosses.emplace_back();
        for (const BossPart& part : boss.parts) {
            parts.push_back(art_of(*this, models.find(part.model).value_or(models.index("core"))));
        }
    }
}

} // namespace halfspace::fortress
