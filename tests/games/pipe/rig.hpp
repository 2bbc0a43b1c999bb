// A game of pipe that a test can arrange.
#pragma once

#include "pipe/pipe.hpp"
#include "support/canvas.hpp"
#include "support/catch.hpp"

namespace halfspace::pipe {

/// The first edition's rules, which no tuning changes, for a test of a mechanic to build on.
inline Assets plain_rules() {
    Assets assets;
    for (const std::string path : {"pipe/rules.toml", "pipe/patterns.toml"}) {
        assets.set(path, assets.text("editions/1/" + path));
    }
    return assets;
}

/// The built-in zones, and the level that has a zone at its fastest and densest.
inline constexpr int zone_count = 12;
constexpr int late_level(int zone) {
    return zone + 3 * zone_count;
}

/// A run, with ways to empty the pipe and to put things in it.
struct Trial {
    std::unique_ptr<Pipe> game;
    World& world;
    Craft& craft;
    const Rules& rules;

    explicit Trial(const Setup& setup = {}, const Assets& assets = {})
        : game(std::make_unique<Pipe>(assets)), world(game->world()), craft(world.craft),
          rules(game->rules) {
        game->start(setup);
    }

    /// Leaves a long stretch with nothing in it, and a craft at full speed with no shield.
    void clear() {
        world.things.count = 0;
        world.dealer.distance = craft.distance + 1'500'000;
        craft.shields = 0;
        craft.speed = rules.speed(world.status.level, world.difficulty);
    }

    /// Plays a tick as the autopilot would, with a shield to spare.
    void cruise() {
        craft.shields = std::max(craft.shields, 2);
        game->tick(game->autopilot());
        if (crashed()) {
            FAIL("the autopilot was sealed in, on level " << world.status.level);
        }
    }

    /// Adds what a symbol of the legend stands for, at its least height. Add the nearest first.
    Thing& put(char symbol, float ahead, float angle) {
        const std::vector<Kind>& kinds = rules.patterns.kinds;
        std::uint8_t kind = 0;
        while (kinds.at(kind).symbol != symbol) {
            ++kind;
        }
        return world.things.slots.at(world.things.count++) = {
                   .distance = craft.distance + to_distance(ahead),
                   .angle = angle,
                   .height = kinds[kind].height.x,
                   .pace = rules.speed(world.status.level, world.difficulty),
                   .closest = 100,
                   .kind = kind,
                   .zone = static_cast<std::uint8_t>(rules.zone_index(world.status.level))};
    }

    void run(int ticks, const Input& input = {}) {
        for (int i = 0; i < ticks; ++i) {
            game->tick(input);
        }
    }

    [[nodiscard]] bool crashed() const { return craft.wrecked > 0; }

    /// The pixels of the present frame.
    std::vector<Color> picture(Canvas& canvas, const View& view = {.hud = false}) const {
        return canvas.photograph(*game, view);
    }
};

/// How many pixels of two pictures differ by more than an eighth in some channel.
inline int changed_pixels(const std::vector<Color>& a, const std::vector<Color>& b) {
    int count = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        const auto differs = [&](unsigned shift) {
            return std::abs(static_cast<int>(a[i] >> shift & 255U) -
                            static_cast<int>(b[i] >> shift & 255U)) > 32;
        };
        count += a[i] != b[i] && (differs(0) || differs(8) || differs(16)) ? 1 : 0;
    }
    return count;
}

} // namespace halfspace::pipe
