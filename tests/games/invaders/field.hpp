// A run of Invaders for a test to arrange and watch.
#pragma once

#include "invaders/invaders.hpp"
#include "support/catch.hpp"
#include "support/edits.hpp"

namespace halfspace::invaders {

inline constexpr Input trigger = Input{}.set(Button::fire);

/// The rules of the first edition, which never change, with more tables. `waves` replaces its
/// waves.
inline Assets with_rules(const std::string& tables = "", const std::string& waves = "") {
    Assets assets;
    const std::string first = assets.text("editions/1/invaders/rules.toml");
    const std::string rules =
        waves.empty() ? first : first.substr(0, first.find("[[waves]]")) + waves;
    assets.set("invaders/rules.toml",
               test::replaced(rules, "[score]",
                              tables + "\n[score]\nchain_limit = " +
                                  (tables.empty() && waves.empty() ? "1" : "4") +
                                  "\nchain_step = 10"));
    return assets;
}

/// A run whose first wave has arrived, and is about to take its first step.
struct Field {
    std::unique_ptr<Invaders> game;
    World& world = game->world();
    decltype(World::objects)& objects = world.objects;

    explicit Field(const Assets& assets = with_rules()) : game(std::make_unique<Invaders>(assets)) {
        begin({});
    }

    void begin(const Setup& setup) {
        game->start(setup);
        wait(game->rules.interlude);
    }

    void wait(int ticks, Input input = {}) const {
        for (int tick = 0; tick < ticks; ++tick) {
            game->tick(input);
        }
    }

    void hold_bombs() { world.march.bomb_wait = 1'000'000; }

    template <class Kind>
    std::vector<Handle> all() {
        std::vector<Handle> found;
        objects.each([&](const Kind&, const Body& body) { found.push_back(body.self); });
        return found;
    }

    // Leaves the first few creatures, counting from the front left.
    void thin_to(std::size_t count) {
        const std::vector<Handle> creatures = all<Creature>();
        for (std::size_t i = count; i < creatures.size(); ++i) {
            objects.remove(creatures[i]);
        }
    }

    Creature& creature(std::size_t index) {
        return *objects.get<Creature>(all<Creature>().at(index));
    }
    Body& cannon(std::size_t seat = 0) { return *objects.body(world.seats.at(seat).cannon); }

    // A shot of the player's that hangs still, on an object or this far beside it.
    void plant_shot(Handle target, float beside = 0, std::size_t seat = 0) {
        Body shot = shot_from(cannon(seat), game->rules.shot_radius, {}, 2);
        shot.position = objects.body(target)->position + Vec3{0, 0, beside};
        objects.add(Shot{}, shot);
    }

    void plant_bomb(Vec3 at) { objects.add(Bomb{}, ball(at, 1.3F, Team::enemy)); }

    int voxels() {
        int total = 0;
        objects.each([&](const VoxelWall& wall, const Body&) { total += wall.count(); });
        return total;
    }

    int count_cues(int ticks, std::string_view prefix) const {
        int total = 0;
        for (int tick = 0; tick < ticks; ++tick) {
            wait(1);
            for (const Cue& cue : game->cues()) {
                total += cue.name.starts_with(prefix) ? 1 : 0;
            }
        }
        return total;
    }
};

} // namespace halfspace::invaders
