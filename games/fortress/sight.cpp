#include "fortress/sight.hpp"

#include "fortress/logic.hpp"

#include <algorithm>

namespace halfspace::fortress {
namespace {

constexpr int wall_warning_rows = 17;

} // namespace

Aim take_aim(const World& world, const Data& data) {
    const ShotRules shot = data.shot(world);
    const Body& ship = world.ship_body();
    const float seconds = to_float(shot.lifetime) * tick_seconds;
    const Vec3 nose = rotation(ship.attitude).forward;
    const Vec3 muzzle = ship.position + nose * data.rules.cannon.muzzle;
    const Sweep path{sphere(shot.radius), muzzle, muzzle + nose * (shot.speed * seconds)};

    Aim aim{.point = mix(path.from, path.to, 0.6F)};
    float earliest = 2;
    if (path.to.y < 0 && data.row(world, row_at(muzzle.z)).stage != Stage::space) {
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
    const Boss* boss = world.objects.get<Boss>(world.boss);
    world.objects.each([&](const Target&, const Body& body) {
        const bool armoured =
            boss != nullptr && boss->core == body.self && !core_open(*boss, data.rules.boss);
        consider(body, armoured ? Aim::On::obstacle : Aim::On::target);
    });
    world.objects.each([&](const Boss&, const Body& body) { consider(body, Aim::On::obstacle); });
    world.objects.each([&](const Block& block, const Body& body) {
        const Wall& wall = data.maps.walls[block.wall];
        if (wall.solid(wall.parts[block.part].material, world.wall_clock(block.row))) {
            consider(body, Aim::On::obstacle);
        }
    });
    return aim;
}

std::optional<int> next_wall(const World& world, const Data& data) {
    const int here = row_at(world.ship_body().position.z);
    for (int row = here; row <= here + wall_warning_rows; ++row) {
        if (data.row(world, row).wall) {
            return row;
        }
    }
    return std::nullopt;
}

bool in_the_way(const World& world, const Data& data, int row, Vec2 place) {
    const auto index = data.row(world, row).wall;
    if (!index) {
        return false;
    }
    const Wall& wall = data.maps.walls[*index];
    const Body& ship = world.ship_body();
    const float speed = data.flight(world).speed;
    const float way = row_position(row).z - ship.position.z;
    const float depth = brick_size.z / 2 + ship.shape.half.z;
    // Fields and gates are taken as they will be when the ship goes in and when it comes out.
    for (const float distance : {way - depth, way + depth}) {
        const auto clock = world.wall_clock(row) +
                           static_cast<std::uint32_t>(std::max(to_ticks(distance / speed), 0));
        for (const auto& [material, bounds] : wall.parts) {
            if (wall.solid(material, clock) &&
                overlap(ship.shape, {place.x, place.y, 0}, box(bounds.size()),
                        bounds.center() + wall.shift(material, clock))) {
                return true;
            }
        }
    }
    return false;
}

} // namespace halfspace::fortress
