#include "draw/effects.hpp"

#include "content/error.hpp"
#include "content/text/label.hpp"
#include "content/text/text.hpp"
#include "draw/shapes.hpp"
#include "math/random.hpp"
#include "world/body.hpp"

#include <algorithm>

namespace halfspace {
namespace {

constexpr std::size_t max_effects = 1000;

// In ticks.
constexpr int shake_life = 18;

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

// Fast at first and slowing to a stop, as things do in air.
float ease_out(float t) {
    return 1 - (1 - t) * (1 - t) * (1 - t);
}

// One particle, a share `t` of the way through its life.
struct Particle {
    const Emitter& emitter;
    Vec3 origin;
    Vec3 heading;
    float size;
    float t;

    [[nodiscard]] Vec3 position(float when) const {
        return origin + heading * (emitter.spread * ease_out(when)) +
               Vec3{0, emitter.rise * when * when, 0};
    }

    [[nodiscard]] Color color(int earlier = 0) const {
        const auto count = static_cast<int>(emitter.colors.size());
        const int step = std::clamp(floor_to_int(t * to_float(count)) - earlier, 0, count - 1);
        return emitter.colors[static_cast<std::size_t>(step)];
    }
};

// A ball, shaded by a smaller and younger disc in front of it.
void draw_puff(DrawList& list, const Particle& particle, float radius, float opacity) {
    const Rotation& facing = list.facing();
    const Vec3 centre = particle.position(particle.t) - facing.forward * radius;
    // One that is about to fill the picture, or that hides the player, thins out.
    opacity = std::min({opacity, 2.5F * list.relative_depth(centre) - 0.75F,
                        list.hides(sphere(radius), centre) ? 0.25F : 1});
    if (opacity <= 0) {
        return;
    }
    const Layer layer = opacity < 1 ? Layer::veil : Layer::solid;
    const Vec3 highlight = (facing.up + facing.left * 0.6F - facing.forward) * (radius * 0.22F);
    draw_disc(list, layer, centre, radius, with_alpha(particle.color(), opacity));
    draw_disc(list, layer, centre + highlight, radius * 0.68F,
              with_alpha(particle.color(1), opacity));
}

// A tumbling shard with a light side and a dark side.
void draw_shard(DrawList& list, const Particle& particle) {
    const Vec3 turns = particle.heading * (900 * particle.t + 200);
    const Rotation spin = rotation({turns.x, turns.y, turns.z});
    const Vec3 centre = particle.position(particle.t);
    // One that is about to fill the picture shrinks away, as it cannot thin out.
    const float size = particle.size * std::min({1.F, 5 * (1 - particle.t),
                                                 2.5F * list.relative_depth(centre) - 0.75F});
    if (size <= 0) {
        return;
    }
    const Vec3 a = centre + spin.forward * size;
    const Vec3 b = centre + spin.left * (size * 0.7F);
    const Vec3 c = centre - (spin.left + spin.forward) * (size * 0.6F);
    list.triangle(Layer::solid, a, b, c, particle.emitter.colors.front());
    list.triangle(Layer::solid, a, c, b, particle.emitter.colors.back());
}

// A tumbling cube that lands on the ground at height 0. Of its six faces, three can be seen.
void draw_voxel(DrawList& list, const Particle& particle) {
    const Vec3 turns = particle.heading * (700 * ease_out(particle.t));
    const Rotation spin = rotation({turns.x, turns.y, turns.z});
    const float half = particle.size / 2 * std::min(1.F, 4 * (1 - particle.t));
    Vec3 centre = particle.position(particle.t);
    centre.y = std::max(centre.y, half);
    const std::array axes{spin.left * half, spin.up * half, spin.forward * half};
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const float side = dot(axes[i], list.sight(centre)) < 0 ? 1 : -1;
        const Vec3 middle = centre + axes[i] * side;
        const Vec3 u = axes[(i + 1) % 3] * side;
        const Vec3 v = axes[(i + 2) % 3];
        list.quad(Layer::solid, {middle - u - v, middle + u - v, middle + u + v, middle - u + v},
                  particle.emitter.colors[i % particle.emitter.colors.size()]);
    }
}

void draw_particle(DrawList& list, const Particle& particle) {
    const float t = particle.t;
    const float size = particle.size;
    const float strength = list.effect_options().flashes ? 0.35F : 1;
    switch (particle.emitter.form) {
    case Emitter::Form::flash:
        draw_glow(list, particle.position(t), size * strength,
                  with_alpha(particle.color(), (1 - t * t) * strength));
        break;
    case Emitter::Form::ring:
        draw_ring(list, Layer::glow, particle.origin, size * ease_out(t) * mix(0.82F, 1, t),
                  size * ease_out(t), with_alpha(particle.color(), 1 - t * t));
        break;
    case Emitter::Form::flame:
        draw_puff(list, particle, size * std::min({0.5F + 4 * t, 1.F, 2.2F * (1 - t)}), 1);
        break;
    case Emitter::Form::smoke:
        draw_puff(list, particle, size * mix(0.3F, 1, ease_out(t)),
                  std::min(0.75F, 1.6F * (1 - t)));
        break;
    case Emitter::Form::spark:
        draw_streak(list, Layer::solid, particle.position(t),
                    particle.position(std::max(t - 0.16F, 0.F)), size * (1 - t / 2),
                    particle.color());
        break;
    case Emitter::Form::debris:
        draw_shard(list, particle);
        break;
    case Emitter::Form::voxel:
        draw_voxel(list, particle);
        break;
    }
}

// Those of an emitter's particles that are alive at the burst's age.
void draw_particles(DrawList& list, const Emitter& emitter, const Burst& burst, Random random) {
    const float seconds = (to_float(burst.age) - list.lag()) * tick_seconds;
    if (seconds >= emitter.delay + emitter.life) {
        return;
    }
    // A spark is as long as a part of its flight, and no other form has more than a disc's area.
    constexpr std::size_t triangles_each = 16;
    const float reach = emitter.size + (emitter.form == Emitter::Form::spark ? emitter.spread : 0);
    if (!list.within_budget(triangles_each * static_cast<std::size_t>(emitter.count),
                            3 * emitter.size * reach * to_float(emitter.count), burst.position)) {
        return;
    }
    // A lone particle is exactly as written; those of a crowd vary.
    const float least = emitter.count == 1 ? 1 : 0.6F;
    for (int i = 0; i < emitter.count; ++i) {
        Vec3 heading = random.in_sphere();
        // Skewed upwards, since most things go off on the ground.
        heading.y = heading.y < 0 ? heading.y * 0.3F : heading.y;
        const float size = emitter.size * random.between(least, 1);
        const float life = emitter.life * random.between(least, 1);
        const float t = (seconds - random.between(0, emitter.delay)) / life;
        if (t >= 0 && t < 1) {
            draw_particle(list,
                          {emitter, burst.position + burst.velocity * seconds, heading, size, t});
        }
    }
}

} // namespace

EffectSet::EffectSet(const Assets& assets, std::string_view path, const Palette& palette)
    : file_(path), popup_color_(palette.color("fire 4")) {
    read_toml(assets, path, [&](const Toml& file) {
        for (const Toml& table : file.entries()) {
            if (names_.size() == max_effects) {
                table.fail("a file has at most " + std::to_string(max_effects) + " effects");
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
    // From the newest back. One that would lie on a newer one is left out.
    constexpr std::size_t count = std::tuple_size_v<decltype(effects.popups)>;
    Few<raster::Rect, count> boxes;
    for (std::size_t back = 0; back < count; ++back) {
        const Effects::Popup& popup = effects.popups[(effects.popups_made - 1 - back) % count];
        const std::optional<Vec2> place = list.project(popup.position);
        if (popup.age <= 0 || !place || list.effect_options().scores) {
            continue;
        }
        const Label points(popup.points);
        const TextStyle style{popup.age < 8 ? white : popup_color_, Align::centre, 1, true};
        const int x = round_to_int(place->x);
        const raster::Rect box =
            list.text_box(x, round_to_int(place->y) - 16 - popup.age / 2, points, style);
        const auto meets = [&](const raster::Rect& other) { return overlap(box, other); };
        if (std::none_of(boxes.begin(), boxes.end(), meets)) {
            // With room round it, or two figures would read as one.
            boxes.add({box.x - 5, box.y - 2, box.width + 10, box.height + 4});
            list.text(x, box.y, points, style);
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
