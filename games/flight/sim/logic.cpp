// The tick as a whole, and all in it that has no pilot: shots, bombs, missiles, wrecks, rings,
// crates, wards and fires.
#include "flight/sim/logic.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

// A fire's front moves on once in this many ticks.
constexpr int burn_interval = 12;
// Under some rules, things fly off and never come back. They stop here, far out of sight.
constexpr Vec3 outer_edge{100'000, 100'000, 100'000};

class Logic : Combat {
public:
    explicit Logic(const Combat& combat) : Combat(combat) {}

    void run() {
        world_.objects.tick(*this);
        world_.objects.each([&](const auto& /*kind*/, const Body& body) {
            world_.objects.body(body.self)->position =
                clamp(body.position, -outer_edge, outer_edge);
        });
        for (Blaze& blaze : world_.blazes) {
            burn(blaze);
        }
        if (rules_.wildfire.spread > 0) {
            front().spread(world_.ticks, fury(), world_.random);
            if (world_.ticks % Wildfire::beat == 0) {
                front().find_hotspot(world_.body().position);
            }
        }
        if (!world_.status.over) {
            follow_mission(*this);
        }
    }

    // A fire that is all that is left of a wave slackens, so that the end does not drag.
    [[nodiscard]] float fury() const {
        if (world_.progress.debrief > 0 || world_.fire.burning == 0) {
            return 0;
        }
        const bool alone =
            now_.wave().aim == Aim::douse && now_.reserves_left() == 0 && now_.enemies() == 0;
        return grade().fire * escalation() * (alone ? rules_.wildfire.lull : 1);
    }

    void behave(Plane& plane, Body& body) {
        cool_down(plane.arms);
        if (body.self == world_.pilot.plane) {
            fly_player(*this, plane, body);
        } else {
            fly_enemy(*this, plane, body);
        }
        body.attitude = attitude_of(plane.motion.axes);
    }

    void behave(Turret& turret, Body& body) { work_turret(*this, turret, body); }
    void behave(Raider& raider, Body& body) { work_raider(*this, raider, body); }
    void behave(Hull& /*hull*/, Body& body) { work_boss(*this, body); }
    void behave(Part& part, Body& body) { work_part(*this, part, body); }

    // A ship follows the coast.
    void behave(Ward& ward, Body& body) {
        count_down(ward.hurt);
        const float speed = rules_.wards[ward.type].speed;
        if (speed > 0) {
            const Vec3 ahead = body.position + normalized(cross(skyward, body.position)) * 130;
            const Vec3 way = normalized(island_.offshore(ahead, 110) - level(body.position));
            body.velocity = normalized(mix(body.velocity, way * speed, 0.02F)) * speed;
            body.attitude = attitude_towards(body.velocity);
        }
    }

    // It drifts, until the player is near enough to draw it in.
    void behave(Crate& /*crate*/, Body& body) {
        const Vec3 offset = world_.body().position - body.position;
        const float distance = world_.flying() ? length(offset) : never;
        body.velocity =
            distance < rules_.crate.reach ? normalized(offset) * 150 : world_.fire.wind / 2;
        if (distance < 14) {
            Plane& plane = world_.plane();
            const float full = now_.full_armour();
            plane.arms.armour = std::min(plane.arms.armour + full * rules_.crate.repair, full);
            plane.stores = now_.aircraft().stores;
            tick_.burst("ring", body.position, world_.body().velocity);
            feedback_.sound("rearm", 0, 0.3F);
            world_.objects.remove(body.self);
        }
    }

    void behave(Wreck& /*wreck*/, Body& body) {
        body.attitude = {attitude_towards(body.velocity).yaw, attitude_towards(body.velocity).pitch,
                         to_float(body.age % 60) * 6};
        if (now_.ground.clearance(body.position) <= 0) {
            crash(body.position);
            world_.objects.remove(body.self);
        }
    }

    void burn(Blaze& blaze) {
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

    void behave(Ring& ring, Body& body) {
        if (world_.flying() &&
            length(world_.body().position - body.position) < rules_.ring_radius) {
            tick_.burst("ring", body.position, world_.body().velocity);
            feedback_.sound("ring");
            reward(rules_.scoring.ring, body.position + world_.body().velocity * 1.5F);
            // Nobody need go back for one that was missed.
            world_.objects.each([&](const Ring& other, const Body& its_body) {
                if (other.order <= ring.order) {
                    world_.objects.remove(its_body.self);
                }
            });
        }
    }

    void behave(Shot& /*shot*/, Body& body) {
        const float surface = now_.ground.surface(body.position);
        if (body.position.y < surface) {
            // Every other one, so that a long burst does not crowd out the explosions.
            if (body.team == Team::player && body.self.generation % 2 == 0) {
                tick_.burst(surface > 0 ? "dust" : "spray",
                            level(body.position) + skyward * surface);
            }
            world_.objects.remove(body.self);
        }
    }

    void touch(Shot& shot, Body& body, Plane& plane, Body& victim, Vec3 at) {
        if (victim.team == Team::enemy) {
            tick_.burst("sparks", at, victim.velocity);
            feedback_.sound("hit");
            damage(plane, victim, shot.damage);
        } else if (world_.pilot.stunts.rolling == 0) {
            harm_player(Harm::gunfire, -body.velocity, shot.damage);
        }
        world_.objects.remove(body.self);
    }

    void touch(Shot& shot, Body& body, OneOf<Raider, Part, Ward> auto& kind, Body& victim,
               Vec3 at) {
        tick_.burst("sparks", at, victim.velocity);
        sound_at("hit", at);
        damage(kind, victim, shot.damage);
        world_.objects.remove(body.self);
    }

    void touch(Shot& shot, Body& body, Turret& turret, Body& victim, Vec3 at) {
        tick_.burst("sparks", at);
        feedback_.sound("hit");
        damage(turret, victim, shot.damage * rules_.turrets[turret.type].softness);
        world_.objects.remove(body.self);
    }

    void behave(Bomb& bomb, Body& body) {
        constexpr float lava_radius = 16;
        const Vec3 offset = body.position - world_.body().position;
        if (bomb.load == Load::lava && length(offset) < lava_radius && player_exposed()) {
            harm_player(Harm::lava, offset, rules_.harm.lava);
            tick_.burst("air_burst", body.position);
            world_.objects.remove(body.self);
        } else if (now_.ground.clearance(body.position) <= 0) {
            explode(bomb.load, body, body.position);
        }
    }

    void touch(Bomb& bomb, Body& body, OneOf<Turret, Raider, Part> auto& /*kind*/, Body& /*victim*/,
               Vec3 at) {
        if (bomb.load != Load::water) {
            explode(bomb.load, body, at);
        }
    }

    void behave(Missile& missile, Body& body) {
        if (body.age % Missile::trail_interval == 0) {
            std::copy_backward(missile.trail.begin(), missile.trail.end() - 1, missile.trail.end());
            missile.trail[0] = body.position;
        }
        body.velocity = boosted(seeker(body), body.velocity);
        const Body* target = world_.objects.body(missile.target);
        if (target == nullptr || (target->self == world_.pilot.plane && !player_exposed()) ||
            !seek(seeker(body), body.velocity, missile.blind, target->position - body.position,
                  target->velocity)) {
            missile.target = {};
        }
        if (now_.ground.clearance(body.position) <= 0) {
            strike_ground(body.position, rules_.craters.missile, "blast");
            world_.objects.remove(body.self);
        }
    }

    void touch(Missile& missile, Body& body, Plane& plane, Body& victim, Vec3 at) {
        // One that follows a flare flies past the aircraft that dropped it.
        if (missile.target != victim.self && victim.team == Team::player) {
            return;
        }
        tick_.burst("air_burst", at, victim.velocity / 2);
        sound_at("explosion", at, 0.6F);
        if (victim.team == Team::player) {
            harm_player(Harm::missile, -body.velocity, seeker(body).damage);
        } else {
            damage(plane, victim, seeker(body).damage);
        }
        world_.objects.remove(body.self);
    }

    void touch(Missile& /*missile*/, Body& body, OneOf<Raider, Part> auto& kind, Body& victim,
               Vec3 at) {
        tick_.burst("air_burst", at, victim.velocity / 2);
        sound_at("explosion", at, 0.6F);
        damage(kind, victim, seeker(body).damage);
        world_.objects.remove(body.self);
    }

    void touch(Missile& /*missile*/, Body& body, Turret& turret, Body& victim, Vec3 at) {
        if (rules_.turrets[turret.type].footing == Footing::land) {
            strike_ground(at, rules_.craters.missile, "blast");
        } else {
            tick_.burst("air_burst", at);
        }
        damage(turret, victim, seeker(body).damage);
        world_.objects.remove(body.self);
    }
};

} // namespace

void run_tick(const Combat& combat) {
    Logic(combat).run();
}

} // namespace halfspace::flight
