// Fortress with its own rules on a bare stage, where a test places just what it needs.
#pragma once

#include "fortress/fortress.hpp"

#include <map>

namespace halfspace::fortress {

/// A stage of 400 plain rows. `lanes` gives, by row, five things from the pilot's right to left.
/// W is a wall with a window from x = 5 to 25 and y = 12 to 30.
inline Assets range_assets(const std::map<int, std::string>& lanes) {
    std::string stage = R"(floors."#".model = "plate"
things.F.targets = ["tank"]
things.T.targets = ["turret"]
things.D.targets = ["drone"]
things.W.wall = '''
##########
##########
##########
....######
....######
....######
##########
##########
'''
[[section]]
name = "RANGE"
deck = "deck"
map = '''
)";
    for (int row = 0; row < 400; ++row) {
        stage += "..#####..... .." + (lanes.count(row) > 0 ? lanes.at(row) : ".....") + ".....\n";
    }
    Assets assets;
    assets.set("fortress/stage.toml", stage + "'''\n");
    return assets;
}

/// A game on such a stage.
struct Range {
    Fortress game;
    World& world = game.world();
    Ship& ship = world.ship();
    Body& body = world.ship_body();
    /// How often each sound has been asked for.
    std::map<std::string, int> heard;

    explicit Range(const std::map<int, std::string>& lanes = {}) : game(range_assets(lanes)) {}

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
