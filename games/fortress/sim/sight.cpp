// What lies ahead of the ship, for the instruments and the warnings.
#include "fortress/sim/logic.hpp"

#include <algorithm>

namespace halfspace::fortress {
namespace {

constexpr int wall_warning_rows = 17;
// In seconds: time enough to notice, and then to cross the box from bottom to top.
constexpr float collision_warning = 2.6F;

} // namespace

bool solid(const World& world, const Wall& wall, Material material, int row, std::uint32_t later) {
    return material != Material::field || (!world.course.has(row, Course::unpowered) &&
                                           wall.solid(material, world.wall_clock(row) + later));
}

bool solid(const World& world, const Rules& rules, const Block& block) {
    const Wall& wall = rules.maps.walls[block.wall];
    return solid(world, wall, wall.parts[block.part].material, block.row);
}

Aim take_aim(const World& world, const Rules& rules) {
    const ShotRules shot = rules.shot_on(world);
    const Body& ship = world.ship_body();
    const float seconds = to_float(shot.lifetime) * tick_seconds;
    const Vec3 nose = rotation(ship.attitude).forward;
    const Vec3 muzzle = ship.position + nose * rules.cannon.muzzle;
    const Sweep path{sphere(shot.radius), muzzle, muzzle + nose * (shot.speed * seconds)};

    Aim aim{.point = mix(path.from, path.to, 0.6F)};
    float earliest = 2;
    if (path.to.y < 0 && rules.place(world, muzzle.z).has_floor) {
        earliest = path.from.y / (path.from.y - path.to.y);
        aim = {Aim::On::obstacle, mix(path.from, path.to, earliest)};
    }
    const auto consider = [&](const Body& body, Aim::On on) {
        const Body* carrier = world.objects.body(body.parent);
        const Vec3 travel = (carrier != nullptr ? carrier->velocity : body.velocity) * seconds;
        const auto time = first_touch(path, {body.shape, body.position, body.position + travel});
        if (time && *time < earliest) {
            earliest = *time;
            aim = {on, on == Aim::On::target
                           ? body.position
                           : mix(path.from, path.to, earliest) - travel * earliest};
        }
    };
    const Warden* warden = world.objects.get<Warden>(world.boss);
    world.objects.each([&](const Target& target, const Body& body) {
        const Hide hide = rules.type(target).hide;
        const bool shut = warden != nullptr && rules.warden && warden->core == body.self &&
                          !core_open(*warden, *rules.warden);
        if (hide != Hide::flame) {
            consider(body, shut || hide == Hide::armour ? Aim::On::obstacle : Aim::On::target);
        }
    });
    world.objects.each([&](const Part& part, const Body& body) {
        consider(body,
                 exposed(world, rules, part, Source::gun) ? Aim::On::target : Aim::On::obstacle);
    });
    world.objects.each([&](const Warden&, const Body& body) { consider(body, Aim::On::obstacle); });
    world.objects.each([&](const Block& block, const Body& body) {
        if (solid(world, rules, block)) {
            consider(body, Aim::On::obstacle);
        }
    });
    return aim;
}

std::optional<int> next_wall(const World& world, const Rules& rules) {
    const int here = row_at(world.ship_body().position.z);
    for (int row = here; row <= here + wall_warning_rows; ++row) {
        if (rules.row(world, row).wall) {
            return row;
        }
    }
    return std::nullopt;
}

bool in_the_way(const World& world, const Rules& rules, int row, Vec2 place) {
    const auto index = rules.row(world, row).wall;
    if (!index) {
        return false;
    }
    const Wall& wall = rules.maps.walls[*index];
    const Body& ship = world.ship_body();
    const float speed = rules.flight_on(world).speed;
    const float way = row_position(row).z - ship.position.z;
    const float depth = brick_size.z / 2 + ship.shape.half.z;
    // Fields and gates are taken as they will be when the ship goes in and when it comes out.
    for (const float distance : {way - depth, way + depth}) {
        const auto later = static_cast<std::uint32_t>(std::max(to_ticks(distance / speed), 0));
        const std::uint32_t clock = world.wall_clock(row) + later;
        for (const auto& [material, bounds] : wall.parts) {
            if (solid(world, wall, material, row, later) &&
                overlap(ship.shape, {place.x, place.y, 0}, box(bounds.size()),
                        bounds.center() + wall.shift(material, clock))) {
                return true;
            }
        }
    }
    return false;
}

std::optional<Collision> coming_collision(const World& world, const Rules& rules) {
    const std::optional<int> row = next_wall(world, rules);
    if (!row || world.ship().wrecked > 0 || world.tally.ticks > 0) {
        return std::nullopt;
    }
    const Vec3 ship = world.ship_body().position;
    const float face = row_position(*row).z - brick_size.z / 2;
    const float seconds = (face - ship.z) / rules.flight_on(world).speed;
    if (seconds < 0 || seconds > collision_warning ||
        !in_the_way(world, rules, *row, {ship.x, ship.y})) {
        return std::nullopt;
    }
    return Collision{{ship.x, ship.y, face}, seconds, *row};
}

Vec2 way_through(const World& world, const Rules& rules, int row) {
    constexpr int steps = 4;
    const FlightRules& flight = rules.flight;
    const Vec3 ship = world.ship_body().position;
    // The ship's own line comes first each way: it is the likeliest, and then rules out the most.
    const auto line = [&](int step, float own, float middle) {
        return step < -steps ? own : middle + flight.reach * to_float(step) / steps;
    };
    Vec2 best;
    float least = 4 * flight.reach;
    for (int across = -steps - 1; across <= steps; ++across) {
        for (int up = -steps - 1; up <= steps; ++up) {
            const Vec2 place{line(across, ship.x, 0), line(up, ship.y, flight.rail_height)};
            const Vec2 way = place - Vec2{ship.x, ship.y};
            const float cost = std::abs(way.x) + std::abs(way.y);
            if (cost < least && !in_the_way(world, rules, row, place)) {
                best = way;
                least = cost;
            }
        }
    }
    return {to_float(best.x > 0) - to_float(best.x < 0),
            to_float(best.y > 0) - to_float(best.y < 0)};
}

} // namespace halfspace::fortress
