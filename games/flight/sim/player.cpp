// The player's aircraft: its controls, its sights, and the ground beneath it.
#include "flight/sim/logic.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

// The height of an aircraft's middle when it is on its wheels.
constexpr float wheel_height = 2.5F;
// A landing needs the wings and the nose within about 35 degrees of level.
constexpr float upright = 0.82F;
// The share of the way to the aircraft's nose and top that the chase camera turns in a tick.
constexpr float gaze_easing = 0.085F;

// 1 while the throttle's one button is held, and -1 for the other.
float lever(const Input& input) {
    return to_float(input.held(Button::special)) - to_float(input.held(Button::swap));
}

class Player : Combat {
public:
    explicit Player(const Combat& combat) : Combat(combat) {}

    void fly_player(Plane& plane, Body& body) {
        Pilot& pilot = world_.pilot;
        if (!world_.flying()) {
            if (pilot.wrecked > 1) {
                --pilot.wrecked;
            } else if (!world_.status.over) {
                relaunch(plane.type, body.position);
            }
            return;
        }
        count_down(pilot.grace);
        count_down(pilot.wound.shown);
        pilot.chain.tick(rules_.scoring.chain);

        input_ = resting() ? Input{} : input_;

        // Out of bounds, and once the run is over, even full controls are taken in hand.
        const bool strayed = length(level(body.position)) > rules_.pilot.boundary ||
                             body.position.y > rules_.pilot.ceiling;
        const Controls controls = pilot.assisted || strayed || world_.status.over || resting()
                                      ? assisted_controls(plane, body)
                                      : full_controls(plane);
        fly(plane.motion, body.velocity, controls, now_.aircraft().frame, rules_.air);

        if (!pilot.assisted && !strayed) {
            pilot.climb = body.attitude.pitch;
        }

        const Rotation& axes = plane.motion.axes;
        const Vec3 top = pilot.assisted ? mix(skyward, axes.up, 0.3F) : axes.up;
        pilot.gaze = axes_along(mix(pilot.gaze.forward, axes.forward, gaze_easing),
                                mix(pilot.gaze.up, top, gaze_easing));
        pick_target(plane, body);
        work_tank(*this);
        use_weapons(plane, body);
        rearm(plane, body);
        restock(plane);
        sound_warnings();
        meet_ground(plane, body);
        if (world_.flying()) {
            fly_stunts(*this);
        }
    }

    // Whether the aircraft flies itself, between missions.
    [[nodiscard]] bool resting() const {
        return world_.career.choosing > 0 || world_.career.finale > 0;
    }

    void relaunch(std::uint8_t type, Vec3 wreck) {
        if (rules_.arrival.range == 0) {
            launch_player(type, Airstrip::centre + Vec3{0, 130, -2 * Airstrip::half_length});
            return;
        }
        const Body* ring = now_.next_ring();
        const Vec3 goal = ring != nullptr ? ring->position : world_.progress.site;
        const Vec3 heading = normalized(level(goal - wreck), {0, 0, 1});
        wreck.y =
            std::max(now_.ground.surface(wreck), now_.ground.surface(wreck + heading * 100)) + 90;
        launch_player(type, wreck, heading);
    }

    void restock(Plane& plane) {
        const int time =
            round_to_int(to_float(rules_.pilot.restock) / (1 + world_.career[Perk::restock]));
        if (time > 0 && world_.progress.mission_time % time == 0) {
            const Stores& full = now_.aircraft().stores;
            plane.stores = {std::min(plane.stores.bombs + 1, full.bombs),
                            std::min(plane.stores.missiles + 1, full.missiles),
                            std::min(plane.stores.flares + 1, full.flares)};
        }
    }

    Controls assisted_controls(const Plane& plane, const Body& body) {
        const auto& assist = rules_.assist;
        const Airframe& frame = now_.aircraft().frame;
        const Vec2 stick = input_.direction();
        float& climb = world_.pilot.climb;
        climb -= stick.y * assist.pitch_rate * tick_seconds;
        if (stick.y == 0 && !input_.held(Button::fire)) {
            climb = approach(climb, 0, assist.levelling * tick_seconds);
        }
        // It keeps off the ground, and under the ceiling, unless the stick is pushed at the ground.
        const float mending = 2 * assist.pitch_rate * tick_seconds;
        const float margin = Airstrip::distance(body.position) < 60 ? 8 : assist.floor;
        // Water may be dived at, as that is how the tank is filled.
        const bool cushioned =
            assist.skim > 0 && now_.ground.surface(body.position + body.velocity * 0.7F) == 0;
        const float least = now_.safe_climb(body, margin, assist.skim > 0 ? assist.skim : margin,
                                            !cushioned    ? 3.F
                                            : stick.y > 0 ? 1.F
                                                          : 2.F);
        if ((stick.y <= 0 || cushioned) && climb < least) {
            climb = approach(climb, least, mending);
        } else if (body.position.y > rules_.pilot.ceiling || plane.motion.stalled()) {
            climb = std::min(climb, approach(climb, -10, mending));
        }
        climb = clamp(climb, -assist.steepest, assist.steepest);

        const bool outbound =
            length(level(body.position)) > rules_.pilot.boundary &&
            dot(normalized(level(body.position)), plane.motion.axes.forward) > -0.5F;
        return steer({.turn = outbound ? turn_to(plane.motion, -body.position) : -stick.x,
                      .climb = climb,
                      .speed = frame.cruise_speed * (1 + lever(input_) * 0.3F)},
                     plane.motion, body.velocity, frame, rules_.air);
    }

    [[nodiscard]] Controls full_controls(const Plane& plane) const {
        const Vec2 stick = input_.direction();
        const float rudder =
            to_float(input_.held(Button::turn_left)) - to_float(input_.held(Button::turn_right));
        return {.turn = {.yaw = rudder, .pitch = -stick.y, .roll = -stick.x},
                .throttle = plane.motion.throttle +
                            lever(input_) * rules_.pilot.throttle_rate * tick_seconds};
    }

    void meet_ground(Plane& plane, Body& body) {
        const float clearance = now_.ground.clearance(body.position);
        Rotation& axes = plane.motion.axes;
        if (Airstrip::distance(body.position) == 0 && axes.up.y > upright) {
            if (clearance <= wheel_height) {
                body.position.y += wheel_height - clearance;
                body.velocity.y = std::max(body.velocity.y, 0.F);
                // With the engine off, the brakes are on.
                body.velocity *= plane.motion.throttle > 0 ? 1 : 0.985F;
                axes = axes_along(level(axes.forward) + skyward * std::max(axes.forward.y, 0.F),
                                  mix(axes.up, skyward, 0.2F));
                world_.pilot.climb = std::max(world_.pilot.climb, 0.F);
            }
            return;
        }
        const Post post = post_near(body.position);
        if (clearance <= 1) {
            world_.pilot.wound.cause = Harm::ground;
            crash(body.position);
            bring_down(plane, body);
        } else if (now_.ground.green(post) && clearance < island_[post].tree_height() * 0.7F) {
            world_.scars.befall(island_, post, Fate::felled);
            tick_.burst("leaves", body.position, body.velocity / 2);
            harm_player(Harm::trees, -skyward, rules_.pilot.tree_damage);
        }
    }

    void rearm(Plane& plane, const Body& body) {
        int& time = world_.pilot.rearming;
        const bool over_strip = Airstrip::distance(body.position) < 2 * Airstrip::half_width &&
                                body.position.y < Airstrip::centre.y + rules_.pilot.rearm_height;
        time = over_strip ? std::min(time + 1, rules_.pilot.rearm_time + 1) : 0;
        if (time == rules_.pilot.rearm_time) {
            plane.stores = now_.aircraft().stores;
            plane.arms.armour = now_.full_armour();
            feedback_.sound("rearm", 0, 0.3F);
        }
    }

    void pick_target(const Plane& plane, const Body& body) {
        Pilot& pilot = world_.pilot;
        const auto& sight = rules_.targeting;
        const Vec3 nose = plane.motion.axes.forward;
        const Body* best = nullptr;
        float least = 0;
        each_target(world_, [&](const Body& enemy) {
            const Vec3 offset = enemy.position - body.position;
            const float distance = length(offset) / sight.range;
            if (distance > 1 || dot(offset, nose) < 0) {
                return;
            }
            // What is on the ground stays the target as it passes under the nose, for the bombs.
            const float off =
                (now_.airborne(enemy.self) ? degrees_between(nose, offset)
                                           : degrees_between(level(nose), level(offset))) /
                sight.cone;
            const float cost = (off + distance) * (enemy.self == pilot.target ? 0.7F : 1);
            if (off < 1 && (best == nullptr || cost < least)) {
                best = &enemy;
                least = cost;
            }
        });
        const bool held = best != nullptr && best->self == pilot.target &&
                          plane.stores.missiles > 0 &&
                          (now_.airborne(best->self) || plane.stores.bombs == 0) &&
                          length(best->position - body.position) < sight.lock_range &&
                          degrees_between(nose, best->position - body.position) < sight.lock_cone;
        pilot.lock = held ? std::min(pilot.lock + 1, sight.lock_time) : 0;
        pilot.target = best != nullptr ? best->self : Handle{};
    }

    void use_weapons(Plane& plane, const Body& body) {
        Pilot& pilot = world_.pilot;
        const Rotation& axes = plane.motion.axes;
        if (input_.held(Button::fire)) {
            const Gun& gun = now_.aircraft().unit.gun;
            const Body* target = world_.objects.body(pilot.target);
            const Vec3 aim = target != nullptr ? lead(body, *target, gun) : axes.forward;
            const float help = rules_.assist.aim_cone * (pilot.assisted ? 1 : 0.5F);
            const Vec3 muzzle =
                body.position + axes.left * (plane.arms.rounds % 2 == 0 ? 2.F : -2.F);
            if (fire_gun(plane.arms, gun, body, muzzle,
                         degrees_between(aim, axes.forward) < help ? aim : axes.forward)) {
                feedback_.sound("gun", 0, 0.1F);
            }
        }
        const bool pressed = input_.held(Button::action) && !pilot.action_held;
        pilot.action_held = input_.held(Button::action);
        if (!pressed) {
            return;
        }
        const Release weapon = now_.release();
        if (weapon == Release::flare) {
            drop_flare(plane, body);
        } else if (weapon == Release::water && plane.arms.bomb == 0 &&
                   drop_bomb(body, now_.bomb_velocity(body), Load::water)) {
            --pilot.tank.loads;
            plane.arms.bomb = rules_.bomb.interval;
            feedback_.sound("pour", 0, 0.3F);
        } else if (weapon == Release::missile && now_.locked() &&
                   launch_missile(body, body.velocity, pilot.target)) {
            --plane.stores.missiles;
            pilot.lock = 0;
        } else if (weapon == Release::bomb && plane.stores.bombs > 0 && plane.arms.bomb == 0 &&
                   drop_bomb(body, now_.bomb_velocity(body))) {
            --plane.stores.bombs;
            plane.arms.bomb = rules_.bomb.interval;
            feedback_.sound("bomb", 0, 0.2F);
        } else {
            feedback_.sound("empty");
        }
    }

    void sound_warnings() {
        const auto every = [&](std::uint32_t ticks) { return world_.ticks % ticks == 0; };
        if (world_.status.over) {
            return;
        }
        if (every(20) && now_.threat(world_.body()) != nullptr) {
            feedback_.sound("incoming");
        } else if (every(30) && world_.pilot.rearming == 0 &&
                   (world_.plane().motion.stalled() || now_.ground_ahead())) {
            feedback_.sound("stall");
        } else if (every(40) && now_.tailed()) {
            feedback_.sound("tailed");
        } else if (every(120) && now_.crippled()) {
            feedback_.sound("damaged");
        } else if (now_.locked() && every(10)) {
            feedback_.sound("locked");
        } else if (world_.pilot.lock > 0 && every(15)) {
            feedback_.sound("seeking");
        }
    }
};

} // namespace

void fly_player(const Combat& combat, Plane& plane, Body& body) {
    Player(combat).fly_player(plane, body);
}

} // namespace halfspace::flight
