// Guns, bombs, missiles and flares, and what comes of harm: fires, wrecks and points.
#include "flight/sim/logic.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

constexpr int hurt_ticks = 8;
// Nothing is heard from farther than this.
constexpr float earshot = 900;
// From beyond this, a bang is a dull thud.
constexpr float far_off = 380;
// The enemy holds fire with this many bullets in the air, which leaves room in the object list.
constexpr int max_shots = 40;
// How near a missile or a bomb must pass to go off, in metres.
constexpr float fuse = 4;

} // namespace

Handle Combat::add_plane(std::uint8_t type, Vec3 position, Vec3 heading) {
    const AircraftType& aircraft = rules_.aircraft[type];
    const Plane plane{
        .type = type,
        .motion = {.axes = axes_along(heading, skyward)},
        .arms = {.armour = aircraft.unit.armour, .missile = paced(aircraft.unit.missile_interval)},
        .stores = aircraft.stores,
        .goal = living_tree({}, map_reach / 2)};
    return world_.objects.add(plane, {.position = position,
                                      .velocity = heading * aircraft.frame.cruise_speed,
                                      .attitude = attitude_towards(heading),
                                      .shape = sphere(aircraft.unit.radius),
                                      .team = Team::enemy});
}

Handle Combat::add_turret(std::uint8_t type, Vec3 position) {
    const Unit& unit = rules_.turrets[type].unit;
    const Arms arms{.armour = unit.armour,
                    .gun = 2 * ticks_per_second,
                    .missile = paced(unit.missile_interval) / 2,
                    .bomb = world_.random.below(paced(unit.torch_interval))};
    return world_.objects.add(Turret{type, arms}, {.position = position,
                                                   .attitude = attitude_towards(level(-position)),
                                                   .shape = sphere(unit.radius),
                                                   .team = Team::enemy});
}

void Combat::launch_player(std::uint8_t type, Vec3 position) {
    const AircraftType& aircraft = rules_.aircraft[type];
    Pilot& pilot = world_.pilot;
    pilot = {.plane = pilot.plane, .assisted = pilot.assisted, .action_held = true};
    pilot.grace = rules_.pilot.grace;
    world_.plane() = {.type = type,
                      .motion = {.throttle = 0.6F},
                      .arms = {.armour = aircraft.unit.armour},
                      .stores = aircraft.stores};
    Body& body = world_.body();
    body.position = body.previous = position;
    body.velocity = {0, 0, aircraft.frame.cruise_speed};
    body.shape = sphere(aircraft.unit.radius);
}

bool Combat::fire_gun(Arms& arms, const Gun& gun, const Body& shooter, Vec3 muzzle,
                      Vec3 direction) {
    const bool enemy = shooter.team == Team::enemy;
    if (arms.gun > 0 || (enemy && world_.objects.count<Shot>() >= max_shots)) {
        return false;
    }
    arms.rounds = (arms.rounds + 1) % gun.burst;
    arms.gun = gun.interval + (arms.rounds > 0 ? 0 : enemy ? paced(gun.rest) : gun.rest);
    const float spread = sin_deg(gun.spread) * (enemy ? grade().spread : 1);
    const Vec3 way = normalized(direction + world_.random.in_sphere() * spread);
    world_.objects.add(Shot{gun.damage}, {.position = muzzle,
                                          .velocity = shooter.velocity + way * gun.speed,
                                          .team = shooter.team,
                                          .lifetime = to_ticks(1.2F * gun.range / gun.speed) + 1});
    return true;
}

bool Combat::drop_bomb(const Body& from, Vec3 velocity) {
    return static_cast<bool>(
        world_.objects.add(Bomb{}, {.position = from.position,
                                    .velocity = velocity,
                                    .acceleration = skyward * -rules_.bomb.gravity,
                                    .shape = sphere(fuse),
                                    .team = from.team}));
}

void Combat::explode(const Body& bomb, Vec3 point) {
    world_.objects.remove(bomb.self);
    if (bomb.team == Team::enemy) {
        strike_ground(point, rules_.craters.torch, "torch");
        ignite(point);
        return;
    }
    strike_ground(point, rules_.craters.bomb, "blast");
    world_.objects.each([&](const Turret& /*turret*/, const Body& near) {
        if (length(near.position - point) < rules_.bomb.blast + near.shape.radius) {
            damage(*world_.objects.get<Turret>(near.self), *world_.objects.body(near.self),
                   rules_.bomb.damage);
        }
    });
}

void Combat::strike_ground(Vec3 point, const Crater& crater, std::string_view effect) {
    const float surface = now_.ground.surface(point);
    const bool wet = surface <= 0;
    tick_.burst(wet ? std::string_view("splash") : effect, level(point) + skyward * surface);
    sound_at(wet ? "splash" : "blast", point, 0.7F);
    if (!wet) {
        world_.scars.dig(island_, point, crater.radius, crater.depth);
    }
}

const Seeker& Combat::seeker(const Body& missile) const {
    return rules_.seekers[missile.team == Team::enemy ? 1 : 0];
}

bool Combat::launch_missile(const Body& from, Vec3 velocity, Handle target) {
    Missile missile{.target = target};
    missile.trail.fill(from.position);
    if (!world_.objects.add(missile, {.position = from.position,
                                      .velocity = velocity,
                                      .shape = sphere(fuse),
                                      .team = from.team,
                                      .lifetime = seeker(from).life})) {
        return false;
    }
    sound_at("missile", from.position, 0.3F);
    return true;
}

void Combat::drop_flare(Plane& plane, const Body& body) {
    const Handle flare = world_.objects.add(
        Flare{}, {.position = body.position,
                  .velocity = body.velocity * 0.75F + plane.motion.axes.up * 9,
                  .acceleration = body.velocity * -0.25F - skyward * rules_.air.gravity,
                  .lifetime = rules_.flare.life});
    --plane.stores.flares;
    sound_at("flare", body.position);
    world_.objects.each([&](const Missile& missile, const Body& chaser) {
        if (missile.target == body.self &&
            length(chaser.position - body.position) < rules_.flare.range) {
            world_.objects.get<Missile>(chaser.self)->target = flare;
        }
    });
}

void Combat::ignite(Vec3 point) {
    for (Blaze& blaze : world_.blazes) {
        if (blaze.age == 0) {
            // It starts as wide as the hole that the fire bomb dug.
            const float head_start = rules_.craters.torch.radius / rules_.fire.speed;
            blaze = {{point.x, now_.ground.surface(point), point.z}, to_ticks(head_start) + 1};
            return;
        }
    }
}

void Combat::damage(Plane& plane, Body& body, float amount) {
    if (body.team == Team::player) {
        if (!player_exposed()) {
            return;
        }
        amount *= grade().damage;
        tick_.burst("hurt", body.position, body.velocity);
        feedback_.sound("hurt", 0, 0.5F);
    }
    plane.arms.armour -= amount;
    plane.arms.hurt = hurt_ticks;
    if (plane.arms.armour > 0) {
        return;
    }
    tick_.burst("air_burst", body.position, body.velocity / 2);
    sound_at("explosion", body.position, 0.4F);
    world_.objects.add(Wreck{plane.type}, {.position = body.position,
                                           .velocity = body.velocity * 0.8F,
                                           .acceleration = skyward * (-2 * rules_.air.gravity),
                                           .attitude = body.attitude});
    bring_down(plane, body);
}

void Combat::damage(Turret& turret, Body& body, float amount) {
    turret.arms.armour -= amount;
    turret.arms.hurt = hurt_ticks;
    if (turret.arms.armour > 0) {
        return;
    }
    const TurretType& type = rules_.turrets[turret.type];
    tick_.burst(type.footing == Footing::air ? "air_burst" : "crash", body.position);
    sound_at("explosion", body.position, 0.4F);
    reward(type.unit.score, body.position);
    world_.objects.remove(body.self);
}

void Combat::bring_down(Plane& plane, Body& body) {
    if (body.team == Team::enemy) {
        reward(rules_.aircraft[plane.type].unit.score, body.position);
        world_.objects.remove(body.self);
        return;
    }
    plane.arms.armour = 0;
    body.velocity = {};
    world_.pilot.wrecked = rules_.pilot.respawn;
    world_.pilot.target = {};
    world_.pilot.lock = world_.pilot.chain = world_.pilot.rearming = 0;
    feedback_.sound("crash", 0, 1);
    if (!world_.status.over && world_.progress.debrief == 0) {
        ++world_.status.deaths;
        if (--world_.status.lives <= 0) {
            end(Ending::shot_down);
        }
    }
}

void Combat::crash(Vec3 point) {
    strike_ground(point, rules_.craters.crash, "crash");
}

void Combat::reward(int points, Vec3 point) {
    if (world_.status.over) {
        return;
    }
    Pilot& pilot = world_.pilot;
    pilot.chain = std::min(pilot.chain + 1, rules_.scoring.longest_chain);
    pilot.chain_time = rules_.scoring.chain_time;
    world_.status.add_score(points * pilot.chain);
    feedback_.effects.popup(points * pilot.chain, point);
}

void Combat::sound_at(std::string_view name, Vec3 point, float rumble) {
    const Vec3 offset = point - world_.body().position;
    if (const float distance = length(offset); distance < earshot) {
        if (distance > far_off && (name == "blast" || name == "splash")) {
            name = "far_blast";
        }
        feedback_.sound(name, -0.8F * dot(normalized(offset), world_.pilot.gaze.left),
                        rumble * (1 - distance / earshot));
    }
}

const Grade& Combat::grade() const {
    return rules_.grades[world_.difficulty];
}

// An enemy's wait, which is shorter the harder the run.
int Combat::paced(int ticks) const {
    return round_to_int(to_float(ticks) / grade().pace);
}

// A living tree within range if one is soon found, and otherwise some other place.
Vec3 Combat::living_tree(Vec3 near, float range) {
    Post post;
    for (int attempt = 0; attempt < 24; ++attempt) {
        post = post_near(near + world_.random.in_sphere() * range);
        if (now_.ground.green(post) && length(level(post.at(0) - near)) > rules_.fire.radius) {
            break;
        }
    }
    return post.at(now_.ground.surface(post.at(0)));
}

// Whether the player can be shot at.
bool Combat::player_exposed() const {
    return world_.flying() && world_.pilot.grace == 0 && world_.progress.debrief == 0 &&
           !world_.status.over;
}

void Combat::end(Ending ending) {
    world_.progress.ending = ending;
    world_.status.over = true;
    feedback_.sound(ending == Ending::won ? "medal" : "defeat");
}

} // namespace halfspace::flight
