#include "flight/pilot/pilot.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

// In metres above the ground: the least that it allows, and where it bombs from.
constexpr float safety_margin = 36;
constexpr float bombing_height = 100;

// Where to go, and how low it may get on the way.
struct Plan {
    Vec3 way;
    float margin = safety_margin;
    bool hurry = false;
};

// The way to a point. One that is too near to turn to is left behind first, for another pass.
Vec3 pass_over(const World& world, Vec3 point, float room) {
    const Vec3 offset = point - world.body().position;
    const Vec3 nose = level(world.plane().motion.axes.forward);
    const float distance = length(level(offset));
    const bool cramped = distance < room && degrees_between(nose, level(offset)) > 50;
    return cramped ? nose : offset;
}

// The enemy to go for: the nearest, counting those that burn the forest or are ahead as nearer.
const Body* quarry(const Situation& now) {
    const World& world = now.world;
    const Body* best = nullptr;
    float least = 0;
    each_enemy(world, [&](const Arms& /*arms*/, const Body& enemy) {
        const auto* plane = world.objects.get<Plane>(enemy.self);
        const bool fighter =
            plane != nullptr && now.rules.aircraft[plane->type].unit.torch_interval == 0;
        const Vec3 offset = enemy.position - world.body().position;
        const float cost = length(offset) + (fighter ? 450.F : 0.F) -
                           (enemy.self == world.pilot.target ? 120.F : 0.F) +
                           (enemy.velocity == Vec3{} ? 0.F : 60.F);
        if (best == nullptr || cost < least) {
            best = &enemy;
            least = cost;
        }
    });
    return best;
}

bool needs_airstrip(const Situation& now, const Body* enemy) {
    const Plane& plane = now.world.plane();
    const bool disarmed = enemy != nullptr && !now.airborne(enemy->self) &&
                          plane.stores.bombs == 0 && plane.stores.missiles == 0;
    return now.wave().aim == Aim::rearm || disarmed ||
           plane.arms.armour < now.aircraft().unit.armour * 0.5F;
}

Plan plan_flight(const Situation& now) {
    const World& world = now.world;
    const Body& body = world.body();
    const Body* enemy = quarry(now);
    if (const Body* ring = now.next_ring(); ring != nullptr && enemy == nullptr) {
        return {pass_over(world, ring->position, 150), 28};
    }
    if (needs_airstrip(now, enemy)) {
        const Vec3 low = Airstrip::centre + skyward * (now.rules.pilot.rearm_height / 2);
        const Vec3 way = pass_over(world, low, 220);
        return {normalized(level(way)) * 200 + skyward * (low.y - body.position.y), 26, true};
    }
    if (enemy == nullptr) {
        return {level(-body.position), bombing_height};
    }
    const float distance = length(enemy->position - body.position);
    if (now.airborne(enemy->self)) {
        return {enemy->velocity == Vec3{} ? pass_over(world, enemy->position, 180)
                                          : lead(body, *enemy, now.aircraft().unit.gun),
                safety_margin, distance > 250};
    }
    // It weaves on the way in, which spoils the gunners' aim.
    const float weave = distance < 500 ? 0 : world.ticks / 55 % 2 == 0 ? 20.F : -20.F;
    const Vec3 way =
        rotation({weave}) * pass_over(world, enemy->position + enemy->velocity * 3, 430);
    if (world.plane().stores.bombs == 0) {
        return {way};
    }
    // Once the marker is beyond the target, a dive brings it back.
    const float overshoot =
        length(level(now.bomb_impact(body) - body.position)) - length(level(way));
    const bool lined_up = degrees_between(level(way), level(body.velocity)) < 20;
    const float rise = lined_up && overshoot > 0 && distance > 200
                           ? -100
                           : enemy->position.y + bombing_height - body.position.y;
    return {normalized(level(way)) * 250 + skyward * rise, 1.5F * safety_margin, distance > 750};
}

bool wants_weapon(const Situation& now) {
    const World& world = now.world;
    const Weapon weapon = now.weapon();
    if (weapon == Weapon::flare) {
        return true;
    }
    const Body* target = world.objects.body(world.pilot.target);
    if (target == nullptr) {
        return false;
    }
    if (weapon == Weapon::missile) {
        return now.locked() && now.threat(*target) == nullptr &&
               (target->velocity != Vec3{} || !now.airborne(target->self));
    }
    const auto* turret = world.objects.get<Turret>(target->self);
    return turret != nullptr &&
           to_float(now.bombs_falling()) * now.rules.bomb.damage < turret->arms.armour &&
           length(level(now.bomb_impact(world.body()) - target->position - target->velocity * 3)) <
               now.rules.bomb.blast * 0.6F + target->shape.radius / 2;
}

bool wants_gun(const Situation& now) {
    const Body& body = now.world.body();
    const Body* target = now.world.objects.body(now.world.pilot.target);
    const Gun& gun = now.aircraft().unit.gun;
    return target != nullptr && length(target->position - body.position) < gun.range &&
           degrees_between(lead(body, *target, gun), now.world.plane().motion.axes.forward) <
               now.rules.assist.aim_cone;
}

} // namespace

Input choose_input(const Situation& now) {
    const World& world = now.world;
    if (!world.flying()) {
        return {};
    }
    const Motion& motion = world.plane().motion;
    const Airframe& frame = now.aircraft().frame;
    const Plan plan = plan_flight(now);
    const Course course{.turn = turn_to(motion, plan.way),
                        .climb = std::max(clamp(attitude_towards(plan.way).pitch, -28, 28),
                                          now.safe_climb(world.body(), plan.margin)),
                        .speed = frame.cruise_speed * (plan.hurry ? 1.3F : 1)};
    Input input;
    if (world.pilot.assisted) {
        input = {.x = stick_at(-course.turn),
                 .y = stick_at((world.pilot.climb - course.climb) / 4)};
    } else {
        const Controls controls =
            steer(course, motion, world.body().velocity, frame, now.rules.air);
        input = {.x = stick_at(-controls.turn.roll), .y = stick_at(-controls.turn.pitch)};
        // The rudder is all or nothing, so it is tapped.
        const float rudder = motion.rates.yaw / frame.rates.yaw;
        input.set(Button::turn_left, controls.turn.yaw > std::max(rudder, 0.F) + 0.05F)
            .set(Button::turn_right, controls.turn.yaw < std::min(rudder, 0.F) - 0.05F)
            .set(Button::special, controls.throttle > motion.throttle + 0.05F)
            .set(Button::swap, controls.throttle < motion.throttle - 0.05F);
    }
    return input.set(Button::fire, wants_gun(now))
        .set(Button::action, !world.pilot.action_held && wants_weapon(now));
}

} // namespace halfspace::flight
