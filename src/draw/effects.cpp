#include "draw/effects.hpp"

#include "content/error.hpp"
#include "content/text/label.hpp"
#include "content/text/text.hpp"
#include "draw/particles.hpp"

#include <algorithm>

namespace halfspace {
namespace {

constexpr std::size_t most_effects = 1000;

// In ticks.
constexpr int longest_burst = 600;
constexpr int popup_life = 50;
constexpr int shake_life = 18;

void grow_older(std::uint16_t& age, int life) {
    age = static_cast<std::uint16_t>(age > 0 && age < life ? age + 1 : 0);
}

Emitter read_emitter(const Toml& table, const Palette& palette) {
    Emitter emitter{.form = table["form"].choice<Emitter::Form>(
                        {"flash", "ring", "flame", "smoke", "spark", "debris", "voxel"}),
                    .count = table["count"].integer_or(1, 1, 200),
                    .size = table["size"].number(0.01F, 1000),
                    .spread = table["spread"].number_or(0, 0, 1000),
                    .rise = table["rise"].number_or(0, -1000, 1000),
                    .life = table["life"].number(0.01F, 5),
                    .delay = table["delay"].number_or(0, 0, 5)};
    emitter.colors = palette.colors(table["colors"], 1, 16);
    return emitter;
}

} // namespace

void Effects::burst(Effect effect, Vec3 position, Vec3 velocity) {
    bursts[bursts_made % bursts.size()] = {effect, position, velocity, bursts_made, 1};
    ++bursts_made;
}

void Effects::popup(int points, Vec3 position) {
    popups[popups_made++ % popups.size()] = {points, position, 1};
}

void Effects::tick() {
    for (Burst& each : bursts) {
        grow_older(each.age, longest_burst);
    }
    for (Popup& each : popups) {
        grow_older(each.age, popup_life);
    }
}

EffectSet::EffectSet(const Assets& assets, std::string_view path, const Palette& palette)
    : file_(path), popup_color_(palette.color("fire 4")) {
    read_toml(assets, path, [&](const Toml& file) {
        for (const Toml& table : file.entries()) {
            if (names_.size() == most_effects) {
                table.fail("a file has at most " + std::to_string(most_effects) + " effects");
            }
            names_.push_back(table.key());
            recipes_.push_back({table["shake"].number_or(0, 0, 100)});
            for (const Toml& emitter : table["particles"].items(1, 32)) {
                recipes_.back().emitters.push_back(read_emitter(emitter, palette));
            }
        }
    });
}

Effect EffectSet::operator[](std::string_view name) const {
    const auto found = find_name(names_, name);
    if (found == names_.end()) {
        throw ContentError(file_, 0, "no effect " + in_quotes(name) + suggestion(name, names_));
    }
    return static_cast<Effect>(found - names_.begin());
}

const EffectSet::Recipe* EffectSet::find(const Burst& burst) const {
    const auto index = static_cast<std::size_t>(burst.effect);
    return burst.age > 0 && index < recipes_.size() ? &recipes_[index] : nullptr;
}

void EffectSet::draw(DrawList& list, const Burst& burst) const {
    if (const Recipe* recipe = find(burst)) {
        Random seeds{burst.seed};
        for (const Emitter& emitter : recipe->emitters) {
            draw_particles(list, emitter, burst, Random{seeds.bits()});
        }
    }
}

void EffectSet::draw(DrawList& list, const Effects& effects) const {
    for (const Burst& burst : effects.bursts) {
        draw(list, burst);
    }
    for (const Effects::Popup& popup : effects.popups) {
        const std::optional<Vec2> place = list.project(popup.position);
        if (popup.age > 0 && place && !list.effect_options().scores) {
            list.text(round_to_int(place->x), round_to_int(place->y) - 16 - popup.age / 2,
                      Label(popup.points),
                      {popup.age < 8 ? white : popup_color_, Align::centre, 1, true});
        }
    }
}

Vec3 EffectSet::shake(const Effects& effects) const {
    Vec3 total;
    for (const Burst& burst : effects.bursts) {
        const Recipe* recipe = find(burst);
        if (recipe != nullptr && burst.age < shake_life) {
            Random random{std::uint64_t{burst.seed} * shake_life + burst.age};
            total += random.in_sphere() * (recipe->shake * (1 - to_float(burst.age) / shake_life));
        }
    }
    return total;
}

} // namespace halfspace
