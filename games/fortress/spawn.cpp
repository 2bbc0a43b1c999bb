#include "fortress/spawn.hpp"

#include <algorithm>

namespace halfspace::fortress {
namespace {

void add_target(World& world, const Rules& rules, std::size_t index, Vec3 foot) {
    const TargetType& type = rules.targets[index];
    const Target target{.type = static_cast<std::uint32_t>(index),
                        .health = type.health,
                        .home = foot.x,
                        .phase = world.random.between(0, 360)};
    const Handle base =
        world.objects.add(target, {.position = foot + Vec3{0, type.altitude + type.size.y / 2, 0},
                                   .shape = box(type.size),
                                   .team = Team::enemy});
    if (base && type.gun) {
        world.objects.add(Gun{.reload = world.random.below(rules.turret.hesitation)},
                          {.attitude = {.yaw = 180},
                           .team = Team::enemy,
                           .parent = base,
                           .mount = {0, type.size.y / 6, 0}});
    }
}

void add_row(World& world, const Data& data, int number) {
    const Row& row = data.stage.row(number);
    if (row.wall) {
        for (const Bounds& block : data.stage.walls[*row.wall].blocks) {
            world.objects.add(Block{},
                              {.position = cell_position(rail_column, number) + block.center(),
                               .shape = box(block.size())});
        }
    }
    for (int column = 0; column < columns; ++column) {
        const auto& choices = row.cells[static_cast<std::size_t>(column)].targets;
        if (!choices.empty()) {
            const int pick = world.random.below(static_cast<int>(choices.size()));
            add_target(world, data.rules, choices[static_cast<std::size_t>(pick)],
                       cell_position(column, number));
        }
    }
}

} // namespace

void begin_run(World& world, const Data& data, const Setup& setup) {
    const Rules& rules = data.rules;
    world.status = {.lives = rules.ship.lives, .level = std::clamp(setup.level, 1, 1000000)};
    world.random = {setup.seed};
    world.player = world.objects.add(Ship{.fuel = rules.ship.fuel},
                                     {.position = {0, rules.flight.rail_height, 0},
                                      .velocity = {0, 0, rules.speed(world.status.level)},
                                      .shape = box(rules.ship.size),
                                      .team = Team::player});
    scroll(world, data);
}

void scroll(World& world, const Data& data) {
    const int here = row_at(world.ship_body().position.z);
    while (world.next_row <= here + rows_ahead) {
        add_row(world, data, world.next_row++);
    }
    world.objects.each([&](const auto& /*kind*/, const Body& body) {
        if (row_at(body.position.z) < here - rows_behind) {
            world.objects.remove(body.self);
        }
    });
}

} // namespace halfspace::fortress
