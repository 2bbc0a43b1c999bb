#include "fortress/logic.hpp"

#include "fortress/flight.hpp"
#include "fortress/spawn.hpp"
#include "math/intercept.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::fortress {
namespace {

constexpr int top_score = 99'999'999;
constexpr int flash_ticks = 5;
// From the middle of a ship or a gun to where its shots appear.
constexpr float barrel_length = 7;
// The rail takes this long to stop for a crash, and to pick up speed again.
constexpr float rail_easing_ticks = 20;

// Takes a tick off a timer. True once it has run out.
bool count_down(int& ticks) {
    ticks -= ticks > 0 ? 1 : 0;
    return ticks <= 0;
}

// What each kind of object does, and what happens when two meet.
class Logic {
public:
    Logic(World& world, const Data& data, const Input& input, Feedback& feedback)
        : world_(world), data_(data), rules_(data.rules), input_(input), feedback_(feedback) {}

    void behave(Ship& ship, Body& body) {
        const float speed = rules_.speed(world_.status.level);
        body.velocity.z =
            approach(body.velocity.z, ship.wrecked > 0 ? 0 : speed, speed / rail_easing_ticks);
        if (ship.wrecked > 0) {
            if (!world_.status.over && count_down(ship.wrecked)) {
                ship = {.fuel = rules_.ship.fuel, .shield = rules_.ship.shield};
                sound("respawn", body);
            }
            return;
        }
        count_down(ship.shield);
        if (count_down(ship.fuel)) {
            sink(ship, body);
        } else {
            steer(body, input_.direction(), rules_.flight);
        }
        if (ship.fuel > 0 && ship.fuel <= rules_.ship.low_fuel &&
            ship.fuel % ticks_per_second == 0) {
            sound("low_fuel", body);
        }
        if (count_down(ship.reload) && input_.held(Button::fire) && ship.wrecked == 0) {
            ship.reload = rules_.cannon.reload;
            fire(Shot{}, rules_.cannon, body, rotation(body.attitude).forward);
            sound("shot", body);
        }
    }

    void behave(Shot& /*shot*/, Body& body) {
        if (body.position.y < 0) {
            spend(body, body.position);
        }
    }

    void behave(Target& target, Body& body) {
        const TargetType& type = rules_.targets[target.type];
        count_down(target.flash);
        if (type.sway > 0) {
            const float angle =
                target.phase + 360 * to_float(body.age) / to_float(type.sway_period);
            const float x = target.home + type.sway * sin_deg(angle);
            body.velocity.x = (x - body.position.x) / tick_seconds;
        }
    }

    void behave(Gun& gun, Body& body) {
        const TurretRules& rules = rules_.turret;
        const Body& ship = world_.ship_body();
        const Vec3 offset = ship.position - body.position;
        const auto lead = intercept(offset, ship.velocity, rules.weapon.speed);
        const Attitude aim = attitude_towards(lead ? lead->direction : offset);
        body.attitude.yaw = turn_towards(body.attitude.yaw, aim.yaw, rules.turn_per_tick);
        body.attitude.pitch = turn_towards(body.attitude.pitch, aim.pitch, rules.turn_per_tick);

        const bool in_range = -offset.z <= rules.range && -offset.z >= rules.closest;
        if (!lead || !in_range || world_.ship().wrecked > 0) {
            gun.charge = 0;
        } else if (count_down(gun.reload)) {
            if (gun.charge < rules.warning) {
                ++gun.charge;
                return;
            }
            gun = {.reload = rules.weapon.reload};
            const Vec3 direction = rotation(body.attitude).forward;
            fire(Bolt{}, rules.weapon, body, direction);
            feedback_.effects.burst(data_.muzzle, body.position + direction * barrel_length);
            sound("bolt", body);
        }
    }

    void touch(Shot& /*shot*/, Body& shot, Target& target, Body& body, Vec3 at) {
        spend(shot, at);
        target.flash = flash_ticks;
        if (count_down(target.health)) {
            destroy(target, body);
        }
    }

    void touch(Shot& /*shot*/, Body& shot, Block& /*block*/, Body& /*body*/, Vec3 at) {
        spend(shot, at);
    }

    void touch(Bolt& /*bolt*/, Body& bolt, Block& /*block*/, Body& /*body*/, Vec3 at) {
        spend(bolt, at);
    }

    void touch(Ship& ship, Body& body, Bolt& /*bolt*/, Body& bolt, Vec3 /*at*/) {
        if (ship.wrecked == 0) {
            spend(bolt, bolt.position);
            strike(ship, body);
        }
    }

    void touch(Ship& ship, Body& body, Target& /*target*/, Body& /*other*/, Vec3 /*at*/) {
        strike(ship, body);
    }

    void touch(Ship& ship, Body& body, Block& /*block*/, Body& /*other*/, Vec3 /*at*/) {
        strike(ship, body);
    }

    // The stage starts again as the next level.
    void count_laps() {
        const Body& ship = world_.ship_body();
        if (!world_.status.over && row_at(ship.position.z) / data_.stage.length() > world_.laps) {
            ++world_.laps;
            ++world_.status.level;
            award(rules_.level.bonus, ship.position);
            sound("level", ship);
        }
    }

private:
    void sound(std::string_view name, const Body& source) {
        // Further along the rail is further right on the screen, and +x is left.
        const float ahead = source.position.z - world_.ship_body().position.z;
        feedback_.sound(name, (ahead - source.position.x) / 200);
    }

    template <class Kind>
    void fire(Kind kind, const WeaponRules& weapon, const Body& from, Vec3 direction) {
        // A bolt starts at its gun's pivot, which is where the intercept was worked out from.
        const float start = from.team == Team::player ? barrel_length : 0;
        world_.objects.add(kind, {.position = from.position + direction * start,
                                  .velocity = direction * weapon.speed,
                                  .attitude = from.attitude,
                                  .shape = sphere(weapon.radius),
                                  .team = from.team,
                                  .owner = from.self,
                                  .lifetime = weapon.lifetime});
    }

    void spend(const Body& shot, Vec3 at) {
        feedback_.effects.burst(data_.sparks, {at.x, std::max(at.y, 1.F), at.z});
        sound("hit", shot);
        world_.objects.remove(shot.self);
    }

    void award(int points, Vec3 at) {
        world_.status.score = std::min(world_.status.score + points, top_score);
        feedback_.effects.popup(points, at);
    }

    void destroy(const Target& target, const Body& body) {
        const TargetType& type = rules_.targets[target.type];
        feedback_.effects.burst(type.explosion, body.position);
        sound("explosion", body);
        if (!world_.status.over) {
            award(type.points, body.position);
        }
        if (type.fuel > 0) {
            world_.ship().fuel = std::min(world_.ship().fuel + type.fuel, rules_.ship.fuel);
            sound("refuel", body);
        }
        if (type.altitude == 0) {
            world_.objects.add(Wreck{}, {.position = {body.position.x, 0, body.position.z},
                                         .attitude = {.yaw = target.phase}});
        }
        world_.objects.remove(body.self);
    }

    // With no fuel the nose drops. A tank shot on the way down still saves the ship.
    void sink(Ship& ship, Body& body) {
        steer(body, {input_.direction().x, 1}, rules_.flight);
        if (body.position.y < rules_.flight.rail_height - rules_.flight.reach + 0.1F) {
            crash(ship, body);
        }
    }

    void strike(Ship& ship, Body& body) {
        if (ship.shield > 0) {
            // A shield never runs out inside something solid.
            ship.shield = std::max(ship.shield, 2);
        } else if (ship.wrecked == 0) {
            crash(ship, body);
        }
    }

    void crash(Ship& ship, Body& body) {
        feedback_.effects.burst(data_.crash, body.position);
        ship.wrecked = rules_.ship.respawn_delay;
        body.velocity = {0, 0, body.velocity.z};
        body.attitude = {};
        Status& status = world_.status;
        ++status.deaths;
        status.over = count_down(status.lives);
        sound("crash", body);
        if (status.over) {
            sound("game_over", body);
        }
    }

    World& world_;
    const Data& data_;
    const Rules& rules_;
    const Input& input_;
    Feedback& feedback_;
};

} // namespace

void tick_world(World& world, const Data& data, const Input& input, Feedback& feedback) {
    Logic logic(world, data, input, feedback);
    world.objects.tick(logic);
    logic.count_laps();
    scroll(world, data);
    ++world.ticks;
}

} // namespace halfspace::fortress
