// Everything that fortress reads from its files.
#pragma once

#include "fortress/art.hpp"
#include "fortress/maps.hpp"
#include "fortress/world.hpp"

namespace halfspace::fortress {

/// Loaded once and never changed. A run depends on `rules` and `maps` alone.
struct Data {
    /// Throws a ContentError if a file is wrong.
    explicit Data(const Assets& assets)
        : rules(load_rules(assets)), maps(load_maps(assets, rules)), art(assets, rules) {}

    Rules rules;
    Maps maps;
    Art art;

    /// The layout that lies ahead.
    [[nodiscard]] const Layout& layout(const World& world) const {
        return maps.layout(world.course.level);
    }

    /// What is at a row of the rail. Before a layout begins there is bare floor.
    [[nodiscard]] const Row& row(const World& world, int number) const {
        const int origin = world.course.origin;
        if (number < origin) {
            return origin == 0 ? approach_ : way_out_;
        }
        return layout(world).row(number - origin);
    }

    /// How the ship flies on the present level.
    [[nodiscard]] FlightRules flight(const World& world) const {
        return rules.flight_on(world.status.level, world.difficulty);
    }

    /// What the ship fires on the present level.
    [[nodiscard]] ShotRules shot(const World& world) const {
        return rules.shot_on(world.status.level, world.difficulty);
    }

private:
    Row approach_{.stage = Stage::outer};
    Row way_out_{.stage = Stage::boss};
};

} // namespace halfspace::fortress
