// Where the things on a course are at a tick, and which of them a homing dash would fly at.
#include "loop/sim/logic.hpp"

#include "math/trig.hpp"

namespace halfspace::loop {
namespace {

// A target is at most this many degrees to either side of the way ahead.
constexpr float homing_cone = 50;

// The share of its travel that an enemy has made, at a phase of its round.
float travelled(Species::Gait gait, float phase) {
    switch (gait) {
    case Species::Gait::leap:
        // It rests for the last third.
        return std::max(phase * 6 * (1 - phase * 1.5F), 0.F);
    case Species::Gait::stomp:
        return phase < 0.9F ? smooth_step((phase - 0.3F) * 3) : (1 - phase) * 10;
    case Species::Gait::charge:
        return phase < 0.3F ? smooth_step(phase / 0.3F) : 1 - smooth_step((phase - 0.3F) / 0.6F);
    case Species::Gait::sway:
        break;
    }
    return sin_deg(360 * phase);
}

} // namespace

Motion::Motion(const World& world, const Rules& rules, int later)
    : course_(rules.course(world)), rules_(rules.things), species_(rules.species),
      pace_(rules.grades[world.difficulty].pace),
      tick_(world.ticks + static_cast<std::uint32_t>(later)) {}

float Motion::phase(const Thing& thing) const {
    const int round =
        thing.kind == Kind::enemy ? species_[thing.species].period : rules_.enemy_period;
    const int period = thing.kind == Kind::platform ? rules_.platform_period
                                                    : round_to_int(to_float(round) / pace_);
    const auto ticks = static_cast<std::uint32_t>(std::max(period, 1));
    // Neighbours are out of step with each other.
    const auto head_start = static_cast<std::uint32_t>(floor_to_int(thing.distance * 3));
    return to_float((tick_ + head_start) % ticks) / to_float(ticks);
}

Vec3 Motion::position(const Thing& thing) const {
    if (thing.kind == Kind::enemy) {
        const Species& species = species_[thing.species];
        const float now = phase(thing);
        return thing.pose *
               (species.travel * travelled(species.gait, now) + thing.swing * sin_deg(360 * now));
    }
    return thing.swing == Vec3{} ? thing.pose.position
                                 : thing.pose * (thing.swing * sin_deg(360 * phase(thing)));
}

float Motion::shot_distance(const Thing& cannon) const {
    return cannon.distance - 1 - phase(cannon) * to_float(rules_.enemy_period) * rules_.shot_speed;
}

Vec3 Motion::shot(const Thing& cannon) const {
    const Road& road = course_.roads[cannon.spot.road];
    return road.surface(road.place_at(shot_distance(cannon)), cannon.left) * Vec3{0, 1, 0};
}

Vec3 Motion::moon(const Thing& enemy, int index) const {
    const Species& species = species_[enemy.species];
    const float angle = 360 * (phase(enemy) + to_float(index) / to_float(species.moons));
    return position(enemy) + enemy.pose.rotation * Vec3{sin_deg(angle) * species.orbit,
                                                        enemy_middle,
                                                        cos_deg(angle) * species.orbit};
}

bool Motion::is_open(const Thing& thing) const {
    if (thing.kind != Kind::enemy) {
        return thing.kind == Kind::crab || thing.kind == Kind::hornet || thing.kind == Kind::cannon;
    }
    const Species::Armour armour = species_[thing.species].armour;
    return armour == Species::Armour::charge ? phase(thing) < 0.5F
                                             : armour != Species::Armour::spines;
}

std::optional<Vec3> target_position(const World& world, const Rules& rules, std::uint32_t id) {
    const Course& course = rules.course(world);
    if (id < course.things.size()) {
        const Thing& thing = course.things[id];
        const Motion motion(world, rules);
        if (!world.race.is_gone(id) && motion.is_open(thing)) {
            return motion.position(thing) + thing.pose.rotation.up * enemy_middle;
        }
    } else if (const Quarry* boss = quarry(world, rules); boss != nullptr && id >= max_things) {
        const BossFight fight{boss->kind};
        const std::size_t part = id - max_things;
        if (part < boss->kind.parts.size() && has_part(fight.vulnerable(world.chase.boss), part) &&
            boss->bout(world.chase.boss).strike == Strike::dash) {
            return chase_pose(course, world.chase.position) * fight.mount(world.chase.boss, part);
        }
    }
    return std::nullopt;
}

std::optional<Target> find_target(const World& world, const Rules& rules) {
    const Runner& runner = world.runner;
    const Walker& body = runner.body;
    float nearest = rules.moves.homing_range;
    if (nearest == 0 || (runner.act != Act::jump && runner.act != Act::fall) || body.grounded ||
        runner.timers.grace > 0) {
        return std::nullopt;
    }
    const Course& course = rules.course(world);
    std::optional<Target> best;
    const auto consider = [&](std::size_t index) {
        const auto id = static_cast<std::uint32_t>(index);
        const std::optional<Vec3> position = target_position(world, rules, id);
        const Vec3 way = position.value_or(body.position) - body.position;
        const float distance = length(way);
        if (position && distance < nearest && distance > 0 &&
            std::abs(body.bearing(way)) < homing_cone &&
            !rules.ground(world).cast({body.position, way / distance, distance})) {
            nearest = distance;
            best = {id, *position};
        }
    };
    const float farthest = 2 * nearest + 16;
    for (const Cluster& cluster : course.clusters) {
        const std::size_t end = cluster.is_near(body.position, farthest) ? cluster.end : 0;
        for (std::size_t i = cluster.first; i < end; ++i) {
            const Vec3 apart = course.things[i].pose.position - body.position;
            if (course.things[i].kind != Kind::gem &&
                dot(apart, apart) < 4 * nearest * nearest + 256) {
                consider(i);
            }
        }
    }
    for (std::size_t part = 0; world.chase.begun && part < max_boss_parts; ++part) {
        consider(max_things + part);
    }
    return best;
}

} // namespace halfspace::loop
