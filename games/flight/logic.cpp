// The tick, and what comes of harm: fires, wrecks and points.
#include "flight/logic.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

constexpr int hurt_ticks = 8;
// A fire's front moves on once in this many ticks.
constexpr int burn_interval = 12;
// Nothing is heard from farther than this.
constexpr float earshot = 900;
// From beyond this, a bang is a dull thud.
constexpr float far_off = 380;
// Under some rules, things fly off and never come back. They stop here, far out of sight.
constexpr Vec3 outer_edge{100'000, 100'000, 100'000};

} // namespace

Fireworks::Fireworks(const EffectSet& set)
    : sparks(set["sparks"]), dust(set["dust"]), spray(set["spray"]), hurt(set["hurt"]),
      air_burst(set["air_burst"]), blast(set["blast"]), splash(set["splash"]), torch(set["torch"]),
      crash(set["crash"]), leaves(set["leaves"]), ring(set["ring"]) {}

void Logic::run(const Input& input) {
    input_ = world_.status.over ? Input{} : input;
    ++world_.ticks;
    world_.objects.tick(*this);
    world_.objects.each([&](const auto& /*kind*/, const Body& body) {
        world_.objects.body(body.self)->position = clamp(body.position, -outer_edge, outer_edge);
    });
    for (Blaze& blaze : world_.blazes) {
        burn(blaze);
    }
    if (!world_.status.over) {
        follow_mission();
    }
}

void Logic::behave(Plane& plane, Body& body) {
    cool_down(plane.arms);
    if (body.self == world_.pilot.plane) {
        fly_player(plane, body);
    } else {
        fly_enemy(plane, body);
    }
    body.attitude = attitude_of(plane.motion.axes);
}

void Logic::behave(Wreck& /*wreck*/, Body& body) {
    body.attitude = {attitude_towards(body.velocity).yaw, attitude_towards(body.velocity).pitch,
                     to_float(body.age % 60) * 6};
    if (now_.ground.clearance(body.position) <= 0) {
        crash(body.position);
        world_.objects.remove(body.self);
    }
}

void Logic::burn(Blaze& blaze) {
    blaze.age += blaze.age > 0 ? 1 : 0;
    if (blaze.age == 0 || blaze.age % burn_interval != 0) {
        return;
    }
    const auto& fire = rules_.fire;
    const float front = to_float(blaze.age) * tick_seconds * fire.speed + cell_size;
    bool alight = false;
    each_post_within(blaze.centre, fire.radius, [&](Post post, float distance) {
        // Some trees catch early, so that the scar is ragged.
        const float reach = distance * (1 + to_float(island_[post].grain % 8) * 0.04F);
        const Fate fate = world_.scars.fate(post);
        if (fate == Fate::burning && distance < front - fire.depth) {
            world_.scars.befall(island_, post, Fate::burnt);
        } else if (now_.ground.green(post) && reach < std::min(front, fire.radius)) {
            world_.scars.befall(island_, post, Fate::burning);
        }
        alight = alight || world_.scars.fate(post) == Fate::burning;
    });
    // With nothing left to burn it goes out, so a bomb on a young fire ends it.
    blaze.age = alight ? blaze.age : 0;
}

void Logic::ignite(Vec3 point) {
    for (Blaze& blaze : world_.blazes) {
        if (blaze.age == 0) {
            // It starts as wide as the hole that the fire bomb dug.
            const float head_start = rules_.craters.torch.radius / rules_.fire.speed;
            blaze = {{point.x, now_.ground.surface(point), point.z}, to_ticks(head_start) + 1};
            return;
        }
    }
}

void Logic::damage(Plane& plane, Body& body, float amount) {
    if (body.team == Team::player) {
        if (!open_season()) {
            return;
        }
        amount *= grade().damage;
        feedback_.effects.burst(fireworks_.hurt, body.position, body.velocity);
        feedback_.sound("hurt", 0, 0.5F);
    }
    plane.arms.armour -= amount;
    plane.arms.hurt = hurt_ticks;
    if (plane.arms.armour > 0) {
        return;
    }
    feedback_.effects.burst(fireworks_.air_burst, body.position, body.velocity / 2);
    sound_at("explosion", body.position, 0.4F);
    world_.objects.add(Wreck{plane.type}, {.position = body.position,
                                           .velocity = body.velocity * 0.8F,
                                           .acceleration = skyward * (-2 * rules_.air.gravity),
                                           .attitude = body.attitude});
    bring_down(plane, body);
}

void Logic::damage(Turret& turret, Body& body, float amount) {
    turret.arms.armour -= amount;
    turret.arms.hurt = hurt_ticks;
    if (turret.arms.armour > 0) {
        return;
    }
    const TurretType& type = rules_.turrets[turret.type];
    feedback_.effects.burst(type.footing == Footing::air ? fireworks_.air_burst : fireworks_.crash,
                            body.position);
    sound_at("explosion", body.position, 0.4F);
    reward(type.unit.score, body.position);
    world_.objects.remove(body.self);
}

void Logic::bring_down(Plane& plane, Body& body) {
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

void Logic::crash(Vec3 point) {
    strike_ground(point, rules_.craters.crash, fireworks_.crash);
}

void Logic::reward(int points, Vec3 point) {
    if (world_.status.over) {
        return;
    }
    Pilot& pilot = world_.pilot;
    pilot.chain = std::min(pilot.chain + 1, rules_.scoring.longest_chain);
    pilot.chain_time = rules_.scoring.chain_time;
    world_.status.add_score(points * pilot.chain);
    feedback_.effects.popup(points * pilot.chain, point);
}

void Logic::sound_at(std::string_view name, Vec3 point, float rumble) {
    const Vec3 offset = point - world_.body().position;
    if (const float distance = length(offset); distance < earshot) {
        if (distance > far_off && (name == "blast" || name == "splash")) {
            name = "far_blast";
        }
        feedback_.sound(name, -0.8F * dot(normalized(offset), world_.pilot.gaze.left),
                        rumble * (1 - distance / earshot));
    }
}

const Grade& Logic::grade() const {
    return rules_.grades[world_.difficulty];
}

// An enemy's wait, which is shorter the harder the run.
int Logic::paced(int ticks) const {
    return round_to_int(to_float(ticks) / grade().pace);
}

} // namespace halfspace::flight
