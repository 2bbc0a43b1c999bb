// Ways to judge a run of Flight as a person would meet it.
#pragma once

#include "flight/flight.hpp"
#include "flight/pilot/pilot.hpp"

#include <utility>

namespace halfspace::flight {

/// Watches what is in a picture of four by three, tick by tick.
struct Lookout {
    /// Ticks since there was last something to dodge, hit or gain.
    int slack = 0;
    bool enemy_in_view = false;
    bool boss_in_view = false;

    void watch(const Situation& now) {
        const World& world = now.world;
        const Body& player = world.body();
        const Camera camera = chase_camera(now);
        const Rotation axes = rotation(camera.attitude);
        const Vec3 eye = camera.focus - axes.forward / convergence(camera);
        const float slope = camera.height / 2 * convergence(camera);
        const auto in_view = [&](const Body& body) {
            const Vec3 seen = axes.undo(body.position - eye);
            return std::abs(seen.x) < slope * seen.z * 4 / 3 && std::abs(seen.y) < slope * seen.z;
        };
        const auto in_reach = [&](const Body& body) {
            return in_view(body) && length(body.position - player.position) < 400;
        };
        bool chance = world.pilot.tank.sighted > 0 && world.pilot.tank.loads > 0;
        enemy_in_view = boss_in_view = false;
        each_target(world, [&](const Body& enemy) {
            enemy_in_view = enemy_in_view || in_view(enemy);
            chance = chance || in_reach(enemy);
        });
        world.objects.each(
            [&](const Part&, const Body& part) { boss_in_view = boss_in_view || in_view(part); });
        world.objects.each(
            [&](const Ring&, const Body& ring) { chance = chance || in_reach(ring); });
        // What sweeps through the picture in under half a second is no chance at all.
        chance_ticks_ = chance ? chance_ticks_ + 1 : 0;
        const bool gained = world.status.score > score_ || world.pilot.tank.filling > 0;
        score_ = world.status.score;
        slack = gained || chance_ticks_ >= 30 || !world.flying() ? 0 : slack + 1;
    }

private:
    int chance_ticks_ = 0;
    int score_ = 0;
};

/// What the expert would press if it saw to the fire only once a mission's raiders were all beaten.
inline Input heedless_of_fire(Flight& game) {
    World& world = game.world();
    const Situation now = game.situation(world);
    if (now.wave().aim == Aim::douse && now.reserves_left() + now.enemies() == 0) {
        return choose_input(now, true);
    }
    const int burning = std::exchange(world.fire.burning, 0);
    const int sighted = std::exchange(world.pilot.tank.sighted, 0);
    const Input input = choose_input(now, true);
    world.fire.burning = burning;
    world.pilot.tank.sighted = sighted;
    return input;
}

} // namespace halfspace::flight
