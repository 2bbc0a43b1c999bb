// A run of flight that a test can arrange.
#pragma once

#include "flight/flight.hpp"
#include "support/catch.hpp"

#include <algorithm>

namespace halfspace::flight {

/// The rules of edition 1, which never change, so that no tuning breaks a test of a mechanic.
inline Assets fixed_rules() {
    Assets assets;
    for (const std::string file : {"rules", "aircraft", "missions"}) {
        assets.set("flight/" + file + ".toml", assets.text("editions/1/flight/" + file + ".toml"));
    }
    assets.set("flight/enemies.toml", "");
    return assets;
}

/// Some files, with the first `from` in one of them changed to `to`.
inline Assets edited(const std::string& path, std::string_view from, std::string_view to,
                     Assets assets = fixed_rules()) {
    std::string text = assets.text(path);
    REQUIRE(text.find(from) != std::string::npos);
    assets.set(path, text.replace(text.find(from), from.size(), to));
    return assets;
}

/// The fixed rules with more tables, and with `mission` as the keys of the only two missions, which
/// are on one low island that is wooded all over.
inline Assets with_tables(const std::string& rules,
                          const std::string& mission = "waves = [{ orders = '', aim = 'rearm' }]",
                          const std::string& enemies = "") {
    Assets assets = fixed_rules();
    assets.set("flight/rules.toml", assets.text("flight/rules.toml") + rules);
    const std::string keys =
        "briefing = ''\nmedals = [0, 0, 0]\nisland = 'isle'\n" + mission + "\n";
    assets.set("flight/missions.toml", "islands.isle = { hills = 35, woods = 1, lakes = 2, "
                                       "villages = 1, arches = 1 }\n[[mission]]\n" +
                                           keys + "[[mission]]\n" + keys + "[endless]\n" + keys +
                                           "[free]\n" + keys);
    assets.set("flight/enemies.toml", enemies);
    return assets;
}

inline Rules usual_rules() {
    return load_rules<Rules>(fixed_rules(), "flight/rules.toml");
}

/// Free flight, where nothing attacks but what the test adds.
struct Sortie {
    std::unique_ptr<Flight> game;
    World& world = game->world();
    const Rules& rules = game->rules;
    Feedback unheard{};
    Tick tick{world, rules, {}, unheard, game->art.index};

    explicit Sortie(bool assisted = true, const Assets& assets = fixed_rules())
        : game(std::make_unique<Flight>(assets)) {
        start({.chosen = {0, static_cast<std::uint8_t>(assisted ? 0 : 1), 2}});
    }

    /// Starts a run in which the player can be hit at once.
    void start(const Setup& setup = {}) {
        game->start(setup);
        world.pilot.grace = 0;
        world.pilot.action_held = false;
    }

    [[nodiscard]] Situation now() const { return game->situation(game->world()); }

    /// Puts the player at a point, flying along a direction at 62 m/s.
    void place(Vec3 position, Vec3 heading = {0, 0, 1}) {
        world.plane().motion.axes = axes_along(heading, skyward);
        world.body().position = position;
        world.body().velocity = normalized(heading) * 62;
    }

    Handle add_plane(std::string_view name, Vec3 position, Vec3 heading = {0, 0, 1}) {
        return Combat(tick, game->island(world))
            .add_plane(type(rules.aircraft, name), position, heading);
    }

    Handle add_turret(std::string_view name, Vec3 position) {
        return Combat(tick, game->island(world)).add_turret(type(rules.turrets, name), position);
    }

    Handle add_raider(std::size_t kind, Vec3 position, Vec3 heading = {0, 0, 1}) {
        return Combat(tick, game->island(world)).add_raider(kind, position, heading);
    }

    [[nodiscard]] FireFront front() const {
        return {world.fire, world.scars, now().ground.island, rules.wildfire};
    }

    [[nodiscard]] float armour() const { return world.plane().arms.armour; }

    void run(int ticks, const Input& input = {}) {
        for (int i = 0; i < ticks; ++i) {
            game->tick(input);
        }
    }

    /// Runs until something is so, and says whether that came within the time.
    template <class Condition>
    bool run_until(int most, Condition condition, const Input& input = {}) {
        for (int i = 0; i < most && !condition(); ++i) {
            game->tick(input);
        }
        return condition();
    }

    /// A post in the thick of the forest, well above the sea.
    [[nodiscard]] Post deep_forest() const {
        const Island& island = now().ground.island;
        for (int z = 70; z < map_cells; ++z) {
            for (int x = 30; x < map_cells; ++x) {
                bool thick = true;
                each_post_within(Post{x, z}.at(0), 100, [&](Post post, float /*distance*/) {
                    thick = thick && island[post].wooded() && island[post].height > 25;
                });
                if (thick) {
                    return {x, z};
                }
            }
        }
        throw std::runtime_error("the island has no deep forest");
    }

private:
    template <class Types>
    static std::uint8_t type(const Types& types, std::string_view name) {
        const auto named = [&](const auto& each) { return each.unit.name == name; };
        return static_cast<std::uint8_t>(std::find_if(types.begin(), types.end(), named) -
                                         types.begin());
    }
};

inline constexpr Input trigger = Input{}.set(Button::fire);
inline constexpr Input release = Input{}.set(Button::action);

/// Whether a number is within `tolerance` of another. If not, the failed check shows it.
inline bool about(float found, double expected, double tolerance) {
    UNSCOPED_INFO("found " << found);
    return std::abs(static_cast<double>(found) - expected) <= tolerance;
}

} // namespace halfspace::flight
