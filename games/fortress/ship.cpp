// The player's ship: flying, fuel, crashing and coming back.
#include "fortress/flight.hpp"
#include "fortress/logic.hpp"
#include "fortress/sight.hpp"

#include <algorithm>

namespace halfspace::fortress {
namespace {

// The rail takes this long to stop for a crash, and to pick up speed again.
constexpr float rail_easing_ticks = 20;
// Between the beeps of a missile's lock.
constexpr int lock_beat = 30;
// A wall in the way beeps on this beat, in ticks, for so many seconds before it is hit.
constexpr std::uint32_t wall_beat = 15;
constexpr float wall_alarm = 1.5F;

} // namespace

void Logic::behave(Ship& ship, Body& body) {
    if (ship.wrecked > 0) {
        rewind(ship, body);
        return;
    }
    body.velocity.z = approach(body.velocity.z, flight_.speed, flight_.speed / rail_easing_ticks);
    count_down(ship.shield);
    burn_fuel(ship, body);
    if (ship.wrecked > 0) {
        return;
    }
    watch_height(ship, body);
    if (world_.ticks % wall_beat == 0) {
        if (const auto hit = coming_collision(world_, data_); hit && hit->seconds < wall_alarm) {
            announce("wall");
        }
    }
    if (count_down(ship.reload) && input_.held(Button::fire)) {
        ship.reload = rules_.cannon.reload;
        const ShotRules shot = data_.shot(world_);
        const Vec3 nose = rotation(body.attitude).forward;
        world_.objects.add(Shot{}, {.position = body.position + nose * rules_.cannon.muzzle,
                                    .velocity = nose * shot.speed,
                                    .shape = sphere(shot.radius),
                                    .team = Team::player,
                                    .lifetime = shot.lifetime});
        sound("shot", body.position);
    }
}

void Logic::burn_fuel(Ship& ship, Body& body) {
    const bool burning = world_.tally.ticks == 0;
    if (burning && count_down(ship.fuel)) {
        // With no fuel the nose drops. A tank shot on the way down still saves the ship.
        steer(body, {input_.direction().x, 1}, flight_);
        if (body.position.y < flight_.lowest() + 0.1F) {
            crash(ship, body);
        }
        return;
    }
    steer(body, input_.direction(), flight_);
    if (burning && ship.fuel <= rules_.ship.low_fuel && ship.fuel % ticks_per_second == 0) {
        announce("low_fuel");
    }
}

void Logic::watch_height(Ship& ship, const Body& body) {
    const MissileRules& rules = rules_.missile;
    const Stage stage = data_.row(world_, row_at(body.position.z)).stage;
    const bool watched = stage == Stage::outer || stage == Stage::inner;
    ship.high = watched && body.position.y >= rules.high ? ship.high + 1 : 0;
    const int left = rules.patience - ship.high;
    if (left <= 0) {
        ship.high = 0;
        launch_missile(body.position + Vec3{0, 0, rules.distance}, {0, 0, -1});
    } else if (ship.high > 0 && left <= rules.lock_warning && left % lock_beat == 0) {
        announce("lock");
    }
}

void Logic::touch(Ship& ship, Body& body, Bolt& /*bolt*/, Body& other, Vec3 /*at*/) {
    if (ship.wrecked == 0) {
        spend(other, other.position, "hit");
        strike(ship, body);
    }
}

void Logic::touch(Ship& ship, Body& body, Target& target, Body& other, Vec3 /*at*/) {
    const Role role = rules_.targets[target.type].role;
    if (ship.wrecked == 0 && (role == Role::missile || role == Role::fighter)) {
        explode(target, other);
    }
    strike(ship, body);
}

void Logic::touch(Ship& ship, Body& body, Block& block, Body& /*other*/, Vec3 /*at*/) {
    if (solid(block)) {
        strike(ship, body);
    }
}

void Logic::strike(Ship& ship, Body& body) {
    if (ship.shield > 0) {
        // A shield never runs out inside something solid.
        ship.shield = std::max(ship.shield, 2);
    } else if (ship.wrecked == 0 && world_.tally.ticks == 0) {
        crash(ship, body);
    }
}

void Logic::crash(Ship& ship, Body& body) {
    feedback_.effects.burst(art_.crash, body.position);
    ship = {.fuel = ship.fuel, .wrecked = 1, .restart = restart_point(body.position.z)};
    body.velocity = {0, 0, body.velocity.z};
    Status& status = world_.status;
    ++status.deaths;
    ++world_.feats.deaths;
    world_.feats.chain = world_.feats.chain_time = 0;
    status.over = count_down(status.lives);
    announce("crash", 1);
    if (status.over) {
        announce("game_over");
    }
}

// Back along the rail, but never out of the level or away from the boss, and then further back
// until no wall is near.
float Logic::restart_point(float z) const {
    const Stage first = world_.boss ? Stage::boss : Stage::outer;
    const float earliest = row_position(world_.course.origin + data_.layout(world_).start(first)).z;
    z -= rules_.crash.rewind;
    for (int row = row_at(z + rules_.crash.clearance); row >= row_at(z) - 1 && z > earliest;
         --row) {
        if (data_.row(world_, row).wall) {
            z = std::min(z, row_position(row).z - rules_.crash.clearance);
        }
    }
    return std::max(z, earliest);
}

void Logic::rewind(Ship& ship, Body& body) {
    const CrashRules& rules = rules_.crash;
    if (world_.status.over || ship.wrecked < rules.pause) {
        ship.wrecked = std::min(ship.wrecked + 1, rules.pause);
        body.velocity.z = approach(body.velocity.z, 0, flight_.speed / rail_easing_ticks);
        return;
    }
    if (ship.wrecked++ == rules.pause) {
        clear_the_air();
        announce("rewind");
    }
    const Vec3 way = Vec3{0, flight_.rail_height, ship.restart} - body.position;
    const float step = flight_.speed * rules.rewind_pace * tick_seconds;
    body.attitude = {};
    if (way.z < -step) {
        body.velocity = way * (step / -way.z) / tick_seconds;
        return;
    }
    body.position += way;
    body.velocity = {};
    ship = {.fuel = rules_.ship.fuel, .shield = rules.shield};
    announce("respawn");
}

} // namespace halfspace::fortress
