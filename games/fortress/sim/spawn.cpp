// Turning the map into objects as the ship comes near.
#include "fortress/sim/logic.hpp"

#include <algorithm>

namespace halfspace::fortress {
namespace {

void fill_cell(World& world, const Rules& rules, const Thing& cell, int lane, int row) {
    // A cell has dice of its own, so that it comes out the same after a rewind.
    Random dice{Random{world.course.seed}.bits() + static_cast<std::uint64_t>(row * lanes + lane)};
    if (!called_up(world, rules, dice.between(0, 1)) && cell.reserve) {
        return;
    }
    const std::size_t index = dice.pick(cell.targets);
    const TargetType& type = rules.targets[index];
    const Vec3 foot = cell_position(lane, row);
    if ((world.course.destroyed_in(row) >> lane & 1) != 0) {
        if (type.grounded()) {
            world.objects.add(Wreck{static_cast<std::uint32_t>(index)}, {.position = foot});
        }
        return;
    }
    const Vec3 home = foot + Vec3{0, type.altitude + type.size.y / 2, 0};
    const float phase = dice.between(0, 360);
    const int wait = rules.turret ? dice.below(rules.turret->gun.hesitation) : 0;
    // Its moves start towards the middle of the way.
    const bool mirrored = foot.x == 0 ? phase < 180 : foot.x > 0;
    add_target(world, rules, index,
               {.enemy = {.place = {.mirrored = mirrored}, .trigger = {.wait = wait}},
                .home = home,
                .phase = phase,
                .row = row,
                .lane = lane},
               {.position = home, .attitude = {.yaw = 180}});
}

void add_row(World& world, const Rules& rules, int number) {
    const Row& row = rules.row(world, number);
    if (row.wall) {
        const Wall& wall = rules.maps.walls[*row.wall];
        for (std::uint32_t index = 0; index < wall.parts.size(); ++index) {
            const auto& [material, bounds] = wall.parts[index];
            world.objects.add(Block{static_cast<std::uint32_t>(*row.wall), index, number},
                              {.position = row_position(number) + bounds.center() +
                                           wall.shift(material, world.wall_clock(number)),
                               .shape = box(bounds.size())});
        }
    }
    for (int lane = 0; lane < lanes; ++lane) {
        const Thing& cell = rules.maps.things[row.cells[static_cast<std::size_t>(lane)]];
        if (!cell.targets.empty()) {
            fill_cell(world, rules, cell, lane, number);
        }
    }
}

void remove_strays(World& world) {
    const auto check = [&](const Body& body) {
        const int row = row_at(body.position.z);
        if (row < world.course.first_row || row >= world.course.next_row) {
            world.objects.remove(body.self);
        }
    };
    world.objects.each([&](const OneOf<Block, Wreck> auto&, const Body& body) { check(body); });
    world.objects.each([&](const Target& target, const Body& body) {
        if (target.lane >= 0 || row_at(body.position.z) < world.course.first_row) {
            check(body);
        }
    });
}

} // namespace

bool called_up(const World& world, const Rules& rules, float chance) {
    return chance < rules.grades[world.difficulty].reserves +
                        rules.level.reserve_gain * to_float(world.course.level - 1);
}

Handle add_target(World& world, const Rules& rules, std::size_t type, Target target, Body body) {
    const int wait = target.enemy.trigger.wait;
    target.enemy = make_enemy(rules.targets[type], type, target.enemy.place.mirrored);
    target.enemy.trigger.wait += wait;
    if (rules.targets[type].weapon) {
        target.enemy.health = round_to_int(to_float(target.enemy.health) * rules.toughness(world));
    }
    body.shape = box(rules.targets[type].size);
    body.team = Team::enemy;
    return world.objects.add(target, body);
}

void begin_run(World& world, const Rules& rules, const Setup& setup) {
    world.status.lives = rules.grades[world.difficulty].lives;
    world.status.stage = std::clamp(setup.stage, 1, static_cast<int>(stage_keys.size()));
    world.course = {.seed = setup.seed, .level = world.status.level};
    world.objects.limit = static_cast<std::uint16_t>(rules.level.objects);
    deal(world.course, rules.layout(world));
    const int row = rules.layout(world).start(static_cast<Stage>(world.status.stage - 1));
    world.course.first_row = world.course.next_row = row;
    world.player = world.objects.add(
        Ship{.fuel = rules.ship.fuel},
        {.position = row_position(row) + Vec3{0, rules.flight.rail_height, 0},
         .velocity = {0, 0, rules.flight_on(world.status.level, world.difficulty).speed},
         .shape = box(rules.ship.size * rules.grades[world.difficulty].size),
         .team = Team::player});
    scroll(world, rules);
}

void scroll(World& world, const Rules& rules) {
    Course& course = world.course;
    const int here = row_at(world.ship_body().position.z);
    const int first = here - rows_behind;
    const int next = here + rows_ahead + 1;
    if (first == course.first_row && next == course.next_row) {
        return;
    }
    for (int row = first; row < next; ++row) {
        if (row >= course.fresh_row) {
            course.destroyed_in(row) = 0;
        }
        if (row < course.first_row || row >= course.next_row) {
            add_row(world, rules, row);
        }
    }
    course.first_row = first;
    course.next_row = next;
    course.fresh_row = std::max(course.fresh_row, next);
    remove_strays(world);
}

} // namespace halfspace::fortress
