// Fortress on a bare layout, where a test places just what it needs. The rules are those of edition
// 1, which never change, and whatever the test adds to them.
#pragma once

#include "fortress/fortress.hpp"

#include <map>

namespace halfspace::fortress {

/// By row, five symbols from the pilot's right to left.
using Lanes = std::map<int, std::string>;

/// Where the stages of a range begin.
inline constexpr int space_row = 400;
inline constexpr int boss_row = 500;

/// What a test adds to the rules, to the legend, and to the top of the layout.
struct Extras {
    std::string rules{};
    std::string legend{};
    std::string layout{};
};

/// A layout that is bare but for `placed`. Besides the usual symbols, W is a wall with a window
/// from x = 5 to 25 and y = 12 to 30.
inline Assets range_assets(const Lanes& placed, const Extras& extras = {}) {
    const std::array starts{0, space_row, 460, 480, boss_row, 520};
    std::string layout = "name = \"RANGE\"\n" + extras.layout;
    for (std::size_t stage = 0; stage < stage_keys.size(); ++stage) {
        layout += std::string(stage_keys[stage]) + " = ['''\n";
        for (std::size_t line = 0; line < lanes; ++line) {
            for (int row = starts[stage]; row < starts[stage + 1]; ++row) {
                layout += placed.count(row) > 0 ? placed.at(row)[lanes - 1 - line] : '.';
            }
            layout += '\n';
        }
        layout += "''']\n";
    }
    Assets assets;
    for (const char* name : {"bastion", "foundry", "citadel"}) {
        assets.set("fortress/maps/" + std::string(name) + ".toml", layout);
    }
    const std::string rules = "fortress/rules.toml";
    assets.set(rules, assets.text("editions/1/" + rules) + extras.rules);
    const std::string legend = "fortress/maps/legend.toml";
    assets.set(legend, extras.legend + "\n" + assets.text("editions/1/" + legend) + R"([W]
wall = '''
##########
##########
##########
....######
....######
....######
##########
##########
'''
)");
    return assets;
}

/// Rules for the action button.
inline constexpr const char* action_rules = R"(
[action]
tap = 0.2
roll = 0.5
cooldown = 1
reach = 9
thrown_damage = 3
thrown_points = 100
lock_time = 0.1
boss_lock_time = 0.4
lock_range = [30, 150]
lock_width = [9, 20]
salvo_damage = 3
)";

/// The world of a new run.
inline World& started(Fortress& game, const Setup& setup) {
    game.start(setup);
    return game.world();
}

/// A game on such a layout.
struct Range {
    Fortress game;
    World& world;
    Ship& ship = world.ship();
    Body& body = world.ship_body();
    const Rules& rules = game.rules;
    /// How often each sound has been asked for.
    std::map<std::string, int> heard;

    explicit Range(const Lanes& placed = {}, const Setup& setup = {}, const Extras& extras = {})
        : game(range_assets(placed, extras)), world(started(game, setup)) {}
    template <std::same_as<Assets> Files>
    Range(const Files& assets, const Setup& setup) : game(assets), world(started(game, setup)) {}

    /// The bodies of the targets of a kind.
    [[nodiscard]] std::vector<Body> all(std::string_view name) const {
        std::vector<Body> found;
        world.objects.each([&](const Target& target, const Body& each) {
            if (rules.names.enemies[target.enemy.kind] == name) {
                found.push_back(each);
            }
        });
        return found;
    }

    /// The bodies of the targets that have a role.
    [[nodiscard]] std::vector<Body> all(Role role) const {
        std::vector<Body> found;
        world.objects.each([&](const Target& target, const Body& each) {
            if (rules.type(target).role == role) {
                found.push_back(each);
            }
        });
        return found;
    }

    /// The own part of the first target that has a role.
    [[nodiscard]] Target& first(Role role) {
        return *world.objects.get<Target>(all(role).at(0).self);
    }

    /// Runs for some ticks with some buttons held.
    void hold(int ticks, std::initializer_list<Button> buttons = {}) {
        Input input;
        for (const Button button : buttons) {
            input.set(button);
        }
        for (int tick = 0; tick < ticks; ++tick) {
            game.tick(input);
            for (const Cue& cue : game.cues()) {
                ++heard[std::string(cue.name)];
            }
        }
    }

    /// Presses the action button for so many ticks, and lets it go.
    void press_action(int ticks = 1) {
        hold(ticks, {Button::action});
        hold(1);
    }

    /// Runs with no buttons until `done`, for two minutes at most, and gives the ticks taken.
    template <class Done>
    int wait_until(Done done) {
        int ticks = 0;
        for (; ticks < 7200 && !done(); ++ticks) {
            hold(1);
        }
        return ticks;
    }

    /// The body of the last object of a kind.
    template <class Kind>
    [[nodiscard]] Body find() const {
        Body found;
        world.objects.each([&](const Kind&, const Body& each) { found = each; });
        return found;
    }
};

} // namespace halfspace::fortress
