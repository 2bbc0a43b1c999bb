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
// A lobbed bomb is in the air for this many seconds.
constexpr float lob_time = 5;
constexpr int wound_ticks = 40;
// No fire starts this near to the middle of a village, in metres.
constexpr float village_moat = 125;

} // namespace

Handle Combat::add_plane(std::uint8_t type, Vec3 position, Vec3 heading) {
    const AircraftType& aircraft = rules_.aircraft[type];
    const Plane plane{
        .type = type,
        .motion = {.axes = axes_along(heading, skyward)},
        .arms = {.armour = aircraft.unit.armour, .missile = paced(aircraft.unit.missile_interval)},
        .stores = aircraft.stores,
        .goal = patrol_goal(map_reach / 2)};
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

Handle Combat::add_raider(std::size_t type, Vec3 position, Vec3 heading) {
    const RaiderType& raider = rules_.raiders[type];
    const Vec3 size = raider.kind.size;
    const bool mirrored = world_.random.below(2) == 0;
    return world_.objects.add(Raider{.enemy = make_enemy(raider.kind, type, mirrored),
                                     .heading = normalized(level(heading), {0, 0, 1}),
                                     .torch = paced(raider.torch_interval) / 2,
                                     .hidden = raider.lurks},
                              {.position = position,
                               .velocity = heading,
                               .attitude = attitude_towards(level(heading)),
                               .shape = sphere(std::max({size.x, size.y, size.z}) / 2),
                               .team = Team::enemy});
}

void Combat::launch_player(std::uint8_t type, Vec3 position, Vec3 heading) {
    const AircraftType& aircraft = rules_.aircraft[type];
    Pilot& pilot = world_.pilot;
    pilot = {.plane = pilot.plane, .assisted = pilot.assisted, .action_held = true};
    pilot.grace = rules_.pilot.grace;
    world_.plane() = {.type = type, .motion = {.throttle = 0.6F}, .stores = aircraft.stores};
    world_.plane().arms.armour = now_.full_armour();
    pilot.tank.loads = world_.mode == Mode::lesson ? 0 : now_.full_tank();
    if (heading != pilot.gaze.forward) {
        pilot.gaze = world_.plane().motion.axes = axes_along(heading, skyward);
    }
    Body& body = world_.body();
    body.position = body.previous = position;
    body.velocity = heading * aircraft.frame.cruise_speed;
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
    const float power = enemy ? 1 : 1 + world_.career[Perk::guns];
    world_.objects.add(Shot{gun.damage * power},
                       {.position = muzzle,
                        .velocity = shooter.velocity + way * gun.speed,
                        .team = shooter.team,
                        .lifetime = to_ticks(1.2F * gun.range / gun.speed) + 1});
    return true;
}

bool Combat::drop_bomb(const Body& from, Vec3 velocity, Load load) {
    return static_cast<bool>(
        world_.objects.add(Bomb{load}, {.position = from.position,
                                        .velocity = velocity,
                                        .acceleration = skyward * -rules_.bomb.gravity,
                                        .shape = sphere(fuse),
                                        .team = from.team}));
}

void Combat::lob(Vec3 from, Vec3 target, Load load) {
    const Vec3 velocity =
        (target - from) / lob_time + skyward * (rules_.bomb.gravity * lob_time / 2);
    drop_bomb({.position = from, .team = Team::enemy}, velocity, load);
    sound_at("mortar", from);
}

void Combat::lob_at_forest(Vec3 from, float range) {
    const Vec3 tree = living_tree(from, range);
    if (now_.ground.green(post_near(tree))) {
        lob(from, tree, Load::charge);
    }
}

void Combat::explode(Load load, const Body& bomb, Vec3 point) {
    world_.objects.remove(bomb.self);
    if (load == Load::water) {
        splash(point);
        return;
    }
    if (bomb.team == Team::enemy) {
        strike_ground(point, rules_.craters.torch, "torch");
        ignite(point);
        return;
    }
    strike_ground(point, rules_.craters.bomb, "blast");
    const float power = rules_.bomb.damage * (1 + world_.career[Perk::blast]);
    world_.objects.each([&]<OneOf<Turret, Raider, Part> Kind>(const Kind& /*kind*/,
                                                              const Body& near) {
        if (length(near.position - point) < now_.blast() + near.shape.radius) {
            damage(*world_.objects.get<Kind>(near.self), *world_.objects.body(near.self), power);
        }
    });
}

void Combat::splash(Vec3 point) {
    const int saved = front().douse(point, now_.splash());
    tick_.burst("drench", point);
    sound_at("splash", point, 0.3F);
    if (saved > 0) {
        tick_.burst("steam", point, world_.fire.wind);
        feedback_.sound(world_.fire.burning == 0 ? "fire_out" : "hiss");
        world_.career.trees_saved = std::min(world_.career.trees_saved + saved, Status::top_score);
        reward(saved * rules_.scoring.doused, point + skyward * 30);
    }
    world_.objects.each([&](const Raider& raider, const Body& near) {
        if (rules_.raiders[raider.enemy.kind].molten &&
            length(near.position - point) < now_.splash() + near.shape.radius) {
            tick_.burst("steam", near.position, world_.fire.wind);
            if (world_.objects.get<Raider>(near.self)->enemy.hurt(
                    round_to_int(rules_.water.damage))) {
                destroy(raider, near);
            }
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
    if (!world_.objects.add(missile,
                            ball(from.position, fuse, from.team, velocity, seeker(from).life))) {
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
    if (rules_.wildfire.spread > 0) {
        // Fire must creep up on a village, which leaves time to answer it.
        if (!island_.near_village(point, village_moat)) {
            front().light(point, rules_.fire.radius);
        }
        return;
    }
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
    leave_crate(body.position, type.unit.crate);
    ++world_.career.kills;
    world_.objects.remove(body.self);
}

void Combat::damage(Raider& raider, Body& body, float amount) {
    if (!rules_.raiders[raider.enemy.kind].molten && raider.enemy.hurt(round_to_int(amount))) {
        destroy(raider, body);
    }
}

void Combat::destroy(const Raider& raider, const Body& body) {
    const RaiderType& type = rules_.raiders[raider.enemy.kind];
    tick_.burst(type.footing == Footing::air ? "air_burst" : "crash", body.position,
                body.velocity / 2);
    sound_at("explosion", body.position, 0.4F);
    // Strays never run out, so they keep no chain alive.
    if (type.stray) {
        tick_.earn(world_.status.over ? 0 : type.kind.points, body.position);
    } else {
        reward(type.kind.points, body.position);
        ++world_.career.kills;
    }
    world_.objects.remove(body.self);
    for (const Drop& drop : type.kind.drops) {
        for (int i = drop.comes(world_.random) ? drop.count : 0; i > 0; --i) {
            if (drop.is_enemy) {
                add_raider(drop.what, body.position + world_.random.in_sphere() * 30,
                           raider.heading);
            } else {
                leave_crate(body.position, 1);
            }
        }
    }
}

void Combat::damage(Part& part, Body& body, float amount) {
    BossState& state = world_.boss.state;
    const BossType& type = rules_.bosses[state.kind];
    const Blow blow = BossFight{type.kind}.hit(state, part.index, round_to_int(amount));
    world_.objects.each([&](const Part& other, const Body& piece) {
        if (has_part(blow.broken, other.index)) {
            tick_.burst("crash", piece.position, piece.velocity / 2);
            feedback_.sound("blast", 0, 0.8F);
            reward(type.kind.parts[other.index].points, piece.position);
            world_.objects.remove(piece.self);
        }
    });
    if (blow.phase_ended) {
        leave_crate(body.position, 1);
    }
}

void Combat::damage(Ward& ward, Body& body, float amount) {
    if (world_.progress.debrief > 0) {
        return;
    }
    ward.armour -= amount * grade().damage;
    ward.hurt = wound_ticks;
    if (ward.armour <= 0) {
        tick_.burst("crash", body.position);
        feedback_.sound("ward_lost", 0, 0.5F);
        world_.objects.remove(body.self);
    }
}

void Combat::harm_player(Harm cause, Vec3 from, float amount) {
    if (player_exposed()) {
        world_.pilot.wound = {cause, normalized(from), wound_ticks};
    }
    damage(world_.plane(), world_.body(), amount);
}

void Combat::leave_crate(Vec3 point, float chance) {
    if (chance > 0 && world_.random.between(0, 1) < chance) {
        point.y = std::max(point.y, now_.ground.surface(point) + 60);
        world_.objects.add(Crate{}, {.position = point, .lifetime = rules_.crate.life});
    }
}

void Combat::bring_down(Plane& plane, Body& body) {
    if (body.team == Team::enemy) {
        reward(rules_.aircraft[plane.type].unit.score, body.position);
        leave_crate(body.position, rules_.aircraft[plane.type].unit.crate);
        ++world_.career.kills;
        world_.objects.remove(body.self);
        return;
    }
    plane.arms.armour = 0;
    body.velocity = {};
    world_.pilot.wrecked = rules_.pilot.respawn;
    world_.pilot.target = {};
    world_.pilot.lock = world_.pilot.rearming = 0;
    world_.pilot.chain.snap();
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
    tick_.earn(points * world_.pilot.chain.multiplier(rules_.scoring.chain), point);
    link(1);
}

void Combat::link(int count) {
    if (world_.pilot.chain.add(rules_.scoring.chain, count)) {
        feedback_.sound("chain");
    }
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
    return round_to_int(to_float(ticks) / (grade().pace * escalation()));
}

// What the waves so far have multiplied the pace of the enemy and of the fire by.
float Combat::escalation() const {
    return 1 + now_.mission().escalation * to_float(world_.progress.wave);
}

// Where an aircraft goes that is not in pursuit: anywhere in range of the map's middle or, under
// rules that keep the fight close, between the player and the site.
Vec3 Combat::patrol_goal(float range) {
    if (rules_.arrival.range == 0) {
        return living_tree({}, range);
    }
    return living_tree(mix(world_.body().position, world_.progress.site, 0.4F),
                       rules_.arrival.range * 0.7F);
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
