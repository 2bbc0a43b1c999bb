// Enemy pilots and gunners.
#include "flight/sim/logic.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

// In degrees: the steepest that an enemy flies, and how near its nose must be to fire.
constexpr float steepest_enemy = 32;
constexpr float firing_cone = 9;
// How fast a turret's gun swings, in degrees a second.
constexpr float traverse = 90;
// In metres: how near counts as having reached a goal, and how far ahead a ship looks for land.
constexpr float arrival = 160;
constexpr float lookout = 90;

class Enemies : Combat {
public:
    explicit Enemies(const Combat& combat) : Combat(combat) {}

    void change_mood(Plane& plane, const Body& body) {
        count_down(plane.mood_time);
        const Unit& unit = rules_.aircraft[plane.type].unit;
        const float distance = length(world_.body().position - body.position);
        const bool hunter = unit.torch_interval == 0;
        const Body* missile = now_.threat(body);
        if (missile != nullptr && plane.stores.flares > 0 &&
            length(missile->position - body.position) < rules_.flare.range / 3) {
            drop_flare(plane, body);
        }
        const bool pressed = missile != nullptr || plane.arms.hurt > 0;
        const bool spent = plane.mood == Mood::pursue &&
                           (plane.mood_time == 0 || distance < rules_.enemy.break_off);
        if (hunter && plane.mood != Mood::evade && (pressed || spent)) {
            const Rotation& axes = plane.motion.axes;
            plane.mood = Mood::evade;
            plane.mood_time = rules_.enemy.evasion;
            plane.goal = body.position + axes.forward * 300 +
                         level(axes.left) * (world_.random.below(2) == 0 ? 500.F : -500.F);
        } else if (plane.mood != Mood::patrol && (plane.mood_time == 0 || !player_exposed())) {
            plane.mood = Mood::patrol;
            plane.mood_time = paced(rules_.enemy.evasion);
            plane.goal = patrol_goal(map_reach);
        } else if (hunter && plane.mood == Mood::patrol && plane.mood_time == 0 &&
                   player_exposed() && distance < rules_.enemy.sight) {
            plane.mood = Mood::pursue;
            plane.mood_time = rules_.enemy.stamina;
        } else if (plane.mood == Mood::patrol &&
                   length(level(plane.goal - body.position)) < arrival) {
            plane.goal = patrol_goal(map_reach);
        }
    }

    void fly_enemy(Plane& plane, Body& body) {
        const AircraftType& type = rules_.aircraft[plane.type];
        change_mood(plane, body);
        Vec3 way = lead(body, world_.body(), type.unit.gun);
        if (plane.mood != Mood::pursue) {
            way = normalized(level(plane.goal - body.position)) * 400 +
                  skyward * (rules_.enemy.height - now_.ground.clearance(body.position));
        }
        const float climb = clamp(attitude_towards(way).pitch, -steepest_enemy, steepest_enemy);
        const Course course{.turn = turn_to(plane.motion, way),
                            .climb = std::max(climb, now_.safe_climb(body, rules_.enemy.floor)),
                            .speed =
                                type.frame.cruise_speed * (plane.mood == Mood::pursue ? 1.2F : 1)};
        fly(plane.motion, body.velocity,
            steer(course, plane.motion, body.velocity, type.frame, rules_.air), type.frame,
            rules_.air);
        attack(plane, body);
        if (now_.ground.clearance(body.position) <= 0) {
            crash(body.position);
            bring_down(plane, body);
        }
    }

    void attack(Plane& plane, const Body& body) {
        const Unit& unit = rules_.aircraft[plane.type].unit;
        const bool bomber = unit.torch_interval > 0;
        if (bomber && plane.arms.bomb == 0) {
            const bool over_trees = now_.ground.green(post_near(now_.bomb_impact(body)));
            const bool dropped = over_trees && drop_bomb(body, now_.bomb_velocity(body));
            plane.arms.bomb = dropped ? paced(unit.torch_interval) : ticks_per_second / 4;
        }
        if (!player_exposed()) {
            return;
        }
        const float distance = length(world_.body().position - body.position);
        const Vec3 aim = lead(body, world_.body(), unit.gun);
        const float off = degrees_between(aim, plane.motion.axes.forward);
        // A bomber's gun is in its tail.
        if (distance < unit.gun.range && (bomber ? off > 120 : off < firing_cone) &&
            fire_gun(plane.arms, unit.gun, body, body.position, aim)) {
            sound_at("enemy_gun", body.position);
        }
        if (plane.mood == Mood::pursue && plane.stores.missiles > 0 && plane.arms.missile == 0 &&
            off < rules_.targeting.lock_cone && distance < rules_.enemy.missile_range &&
            distance > rules_.enemy.missile_range / 2 && now_.threat(world_.body()) == nullptr &&
            launch_missile(body, body.velocity, world_.pilot.plane)) {
            --plane.stores.missiles;
            plane.arms.missile = paced(unit.missile_interval);
        }
    }

    void work_turret(Turret& turret, Body& body) {
        const TurretType& type = rules_.turrets[turret.type];
        const Unit& unit = type.unit;
        Arms& arms = turret.arms;
        cool_down(arms);
        if (type.footing != Footing::air) {
            body.position.y = now_.ground.surface(body.position) + 6;
        }
        if (type.footing == Footing::sea) {
            const Vec3 bow = normalized(level(-body.position));
            const bool aground =
                now_.ground.surface(body.position + bow * (lookout + unit.radius)) > 0;
            body.velocity = aground ? Vec3{} : bow * type.speed;
        }
        if (unit.torch_interval > 0 && arms.bomb == 0) {
            // Its reach grows, or a turret that had burnt all round it would be no threat.
            const float minutes = to_float(body.age) * tick_seconds / 60;
            lob_at_forest(body.position,
                          std::min(rules_.fire.throw_range * (1 + minutes), 2 * map_reach));
            arms.bomb = paced(unit.torch_interval);
        }
        const Body& prey = world_.body();
        const float distance = length(prey.position - body.position);
        if (!player_exposed() || distance > std::max(unit.gun.range, rules_.enemy.missile_range)) {
            return;
        }
        const Vec3 aim = lead(body, prey, unit.gun);
        turret.aim = swung(turret.aim, aim, traverse * tick_seconds);
        if (distance < unit.gun.range && degrees_between(turret.aim, aim) < firing_cone &&
            fire_gun(arms, unit.gun, body, body.position, turret.aim)) {
            sound_at("flak", body.position);
        }
        // One missile at a time, and never from so near that there is no time to answer it.
        if (unit.missile_interval > 0 && arms.missile == 0 && now_.threat(prey) == nullptr &&
            distance > rules_.enemy.missile_range / 2) {
            const Vec3 way = normalized(normalized(prey.position - body.position) + skyward * 0.4F);
            launch_missile(body, body.velocity + way * 40, prey.self);
            arms.missile = paced(unit.missile_interval);
        }
    }
};

} // namespace

void fly_enemy(const Combat& combat, Plane& plane, Body& body) {
    Enemies(combat).fly_enemy(plane, body);
}

void work_turret(const Combat& combat, Turret& turret, Body& body) {
    Enemies(combat).work_turret(turret, body);
}

} // namespace halfspace::flight
