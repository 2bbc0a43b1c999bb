#include "flight/pilot/pilot.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

// In metres: the heights that it keeps over land when careful, when after points, and over water.
constexpr float safe_height = 48;
constexpr float daring_height = 26;
constexpr float water_height = 13;

// With this many ticks left to beat a boss, it leaves all but a village's fire for it.
constexpr int boss_deadline = 90 * ticks_per_second;

// The upgrades that it likes, best first.
constexpr std::array liked{Perk::splash, Perk::tank,    Perk::guns,  Perk::repair,
                           Perk::armour, Perk::restock, Perk::blast, Perk::roll};

// Where to go, and how low it may get on the way.
struct Plan {
    Vec3 way;
    float margin = safe_height;
    float water_margin = 30;
    // On a run to a fire or to water: how far that is, for the expert's throttle.
    std::optional<float> run{};
};

class Autopilot {
public:
    Autopilot(const Situation& now, bool for_score) : now_(now), for_score_(for_score) {}

    [[nodiscard]] Input choose() const {
        const Plan plan = clear_of_boss(clear_of_arches(plan_flight()));
        Input input = controls(clear_of_ground(plan));
        if (const std::optional<float> tap = roll_tap(plan)) {
            input.x = stick_at(*tap);
        }
        if (world_.career.choosing > 0) {
            input.x = stick_at(world_.career.held ? 0 : to_float(steps_to_best_offer()));
        } else if (for_score_ && world_.pilot.assisted && plan.run) {
            // Flat out on the straight, and slow for a tighter turn.
            const float off = degrees_between(nose_, level(plan.way));
            input.set(Button::special, *plan.run > 230 && off < 30).set(Button::swap, off > 60);
        }
        return input.set(Button::fire, wants_gun())
            .set(Button::action, !world_.pilot.action_held && wants_release());
    }

private:
    [[nodiscard]] int steps_to_best_offer() const {
        const auto& offers = world_.career.offers;
        const auto rank = [&](std::size_t offer) {
            return std::find(liked.begin(), liked.end(), now_.rules.upgrades[offer].perk);
        };
        const auto better = [&](std::size_t a, std::size_t b) { return rank(a) < rank(b); };
        return static_cast<int>(std::min_element(offers.begin(), offers.end(), better) -
                                offers.begin()) -
               world_.career.pointer;
    }

    // It looks along its path and into its turn, and turns away from a slope too steep to climb.
    [[nodiscard]] Course clear_of_ground(const Plan& plan) const {
        constexpr float cliff = 34;
        const auto floor_towards = [&](float degrees) {
            const Body looking{.position = body_.position,
                               .velocity = rotation({degrees}) * body_.velocity};
            return now_.safe_climb(looking, plan.margin, plan.water_margin,
                                   plan.water_margin > water_height ? 3 : 1.5F);
        };
        float turn = turn_to(world_.plane().motion, plan.way);
        float floor = floor_towards(0);
        if (std::abs(turn) > 0.9F && now_.next_ring() == nullptr) {
            floor = std::max(floor, floor_towards(turn * 40) - 6);
        }
        if (floor > cliff) {
            turn = floor_towards(45) < floor_towards(-45) ? 1 : -1;
        }
        return {.turn = turn,
                .climb = std::max(clamp(attitude_towards(plan.way).pitch, -28, 28), floor),
                .speed = now_.aircraft().frame.cruise_speed};
    }

    // The way to a point. One that is too near to turn to is left behind first, for another pass.
    [[nodiscard]] Vec3 pass_over(Vec3 point, float room) const {
        const Vec3 offset = point - body_.position;
        const bool cramped =
            length(level(offset)) < room && degrees_between(nose_, level(offset)) > 50;
        return cramped ? nose_ * 200 : offset;
    }

    // Along a way, as low as the margin allows.
    [[nodiscard]] Plan low(Vec3 way, float margin, float water_margin = 30) const {
        return {normalized(level(way)) - skyward * 0.45F, margin, water_margin};
    }

    [[nodiscard]] float cruising_height() const { return for_score_ ? daring_height : safe_height; }

    // Something to go for. Its cost is how far off it is, less what it is worth going out of the
    // way.
    struct Errand {
        const Body* enemy = nullptr;
        float cost = never;
    };

    [[nodiscard]] float detour(Vec3 point) const {
        const Vec3 offset = point - body_.position;
        return length(offset) - 110 * dot(normalized(offset), nose_);
    }

    [[nodiscard]] float worth(const Body& enemy) const {
        if (const RaiderType* raider = now_.raider(enemy.self)) {
            // A stray is shot in passing, and is no reason to turn.
            if (raider->stray) {
                return -2000;
            }
            if (raider->hunts_wards) {
                return 480;
            }
            return raider->falls ? 300.F : raider->torch_interval > 0 ? 260.F : 60.F;
        }
        if (const auto* turret = world_.objects.get<Turret>(enemy.self)) {
            return now_.rules.turrets[turret->type].unit.torch_interval > 0 ? 260 : 100;
        }
        if (enemy.parent && now_.time_left() < boss_deadline) {
            return 900;
        }
        const auto* plane = world_.objects.get<Plane>(enemy.self);
        return plane == nullptr || now_.rules.aircraft[plane->type].unit.torch_interval > 0 ? 260
                                                                                            : 0;
    }

    [[nodiscard]] Errand quarry() const {
        Errand best;
        each_target(world_, [&](const Body& enemy) {
            const float cost = detour(enemy.position) - worth(enemy) -
                               (enemy.self == world_.pilot.target ? 60.F : 0.F);
            best = cost < best.cost ? Errand{&enemy, cost} : best;
        });
        return best;
    }

    [[nodiscard]] float cost_of_fire() const {
        const Wildfire& fire = world_.fire;
        const Vec3 first = world_.pilot.tank.loads > 0
                               ? fire.hotspot
                               : now_.ground.island.water_near(body_.position);
        return fire.burning == 0 ? never
                                 : detour(first) - 60 - 6 * to_float(std::min(fire.burning, 60)) -
                                       (fire.near_homes ? 900.F : 0.F);
    }

    [[nodiscard]] Plan plan_flight() const {
        const Aim aim = now_.wave().aim;
        const auto [enemy, cost] = quarry();
        const Tank& tank = world_.pilot.tank;
        if (const Body* ring = now_.next_ring()) {
            return {pass_over(ring->position, 130), daring_height, water_height};
        }
        const bool unarmed = world_.plane().stores == Stores{} && now_.rules.pilot.restock == 0;
        if (aim == Aim::rearm || unarmed) {
            return low(pass_over(Airstrip::centre, 220), daring_height);
        }
        const Body* crate = least(world_.objects, [&](const Crate& /*crate*/, const Body& it) {
            return length(it.position - body_.position);
        });
        if (crate != nullptr && world_.plane().arms.armour < now_.full_armour() * 0.65F) {
            return {crate->position - body_.position};
        }
        const RaiderType* raider = enemy != nullptr ? now_.raider(enemy->self) : nullptr;
        const bool molten = raider != nullptr && raider->molten;
        const Wildfire& fire = world_.fire;
        const bool firefighting = cost_of_fire() < cost;
        const bool filling = tank.loads < now_.full_tank() && body_.position.y < 2 * water_height;
        if (aim == Aim::scoop || (filling && now_.skimming()) ||
            ((firefighting || molten) && tank.loads == 0)) {
            return fetch_water();
        }
        if (firefighting || molten) {
            const Vec3 spot = firefighting ? fire.hotspot : enemy->position;
            const Vec3 way = pass_over(spot, 240);
            Plan plan = low(way, cruising_height());
            plan.run = length(way);
            return plan;
        }
        if (const std::optional<Vec3> gap = for_score_ ? gap_ahead() : std::nullopt) {
            return {*gap, daring_height, water_height};
        }
        if (enemy == nullptr) {
            return low(pass_over(world_.progress.site, 200),
                       aim == Aim::chain ? daring_height : cruising_height());
        }
        return attack(*enemy);
    }

    [[nodiscard]] Plan fetch_water() const {
        const bool over_water = now_.ground.surface(body_.position + nose_ * 90) == 0 &&
                                now_.ground.surface(body_.position) == 0;
        const Vec3 way = pass_over(now_.ground.island.water_near(body_.position), 110);
        Plan plan =
            low(over_water ? nose_ : way,
                for_score_ || length(way) < 350 ? daring_height : safe_height, water_height);
        plan.run = over_water ? 0 : length(way);
        return plan;
    }

    [[nodiscard]] Plan attack(const Body& enemy) const {
        const Vec3 offset = enemy.position - body_.position;
        const bool slow = length(enemy.velocity) < 30;
        const Vec3 way = slow ? pass_over(enemy.position, now_.airborne(enemy.self) ? 160 : 230)
                              : lead(body_, enemy, gun_);
        // The expert climbs to a target only when that is nearly in its sights, or is a boss.
        const bool aiming =
            length(offset) <
                gun_.range * (world_.pilot.chain.time > 2 * ticks_per_second ? 1 : 0.55F) &&
            degrees_between(nose_, level(offset)) < 30;
        if (for_score_ && !aiming && !enemy.parent) {
            return low(way, daring_height);
        }

        if (enemy.parent && length(offset) < 90) {
            return {nose_};
        }
        return {way, for_score_ ? daring_height : safe_height - 8};
    }

    // The way through an arch that has not been flown yet, if one is lined up.
    [[nodiscard]] std::optional<Vec3> gap_ahead() const {
        unsigned bit = 1;
        for (const Arch& arch : now_.ground.island.arches()) {
            const Vec3 offset = arch.pose.position + skyward * 20 - body_.position;
            if ((world_.progress.gaps & bit) == 0 && length(offset) < 330 &&
                dot(normalized(offset), nose_) > 0.85F &&
                std::abs(dot(normalized(offset), arch.pose.rotation.forward)) > 0.75F) {
                return offset;
            }
            bit *= 2;
        }
        return std::nullopt;
    }

    // Where its path would meet rock, it goes through the gap if that is near, or else round.
    [[nodiscard]] Plan clear_of_arches(Plan plan) const {
        for (const Arch& arch : now_.ground.island.arches()) {
            const Vec3 offset = level(arch.pose.position - body_.position);
            const float ahead = dot(offset, nose_);
            const float aside = cross(nose_, offset).y;
            const float facing = std::abs(dot(nose_, arch.pose.rotation.forward));
            const float reach = Arch::outer_radius * facing + 25;
            if (ahead < -Arch::outer_radius * (1 - facing) - 10 || ahead > 150 ||
                std::abs(aside) > reach || body_.position.y > Arch::outer_radius + 25) {
                continue;
            }
            if (facing > 0.75F && std::abs(aside) < 36 && body_.position.y < 26 + ahead / 5) {
                return {(ahead > 30 ? offset : nose_ * 30) + skyward * (20 - body_.position.y),
                        daring_height, water_height};
            }
            plan.way =
                rotation({aside > 0 ? -50.F : 50.F}) * nose_ + skyward * (ahead < 90 ? 0.4F : 0.F);
        }
        return plan;
    }

    // A boss is solid, so it goes over or under a part that it is about to meet.
    [[nodiscard]] Plan clear_of_boss(Plan plan) const {
        const BossType* boss = now_.boss();
        if (boss == nullptr) {
            return plan;
        }
        world_.objects.each([&](const Part& part, const Body& it) {
            const Vec3 size = boss->kind.parts[part.index].size / 2 + Vec3{14, 14, 14};
            if (length(it.position - body_.position) > size.z + 150) {
                return;
            }
            const Rotation axes = rotation(it.attitude);
            for (const float seconds : {0.4F, 0.8F, 1.2F}) {
                const Vec3 place = axes.undo(body_.position - it.position +
                                             (body_.velocity - it.velocity) * seconds);
                if (length({place.x / size.x, place.y / size.y, place.z / size.z}) < 1) {
                    const Vec3 middle = world_.objects.body(it.parent)->position;
                    const bool under =
                        body_.position.y < middle.y - 10 && now_.ground.clearance(middle) > 85;
                    plan = {nose_ + skyward * (under ? -0.6F : 0.6F), daring_height};
                }
            }
        });
        return plan;
    }

    [[nodiscard]] Input controls(const Course& course) const {
        const Motion& motion = world_.plane().motion;
        const Airframe& frame = now_.aircraft().frame;
        Input input;
        if (world_.pilot.assisted) {
            input = {.x = stick_at(-course.turn),
                     .y = stick_at((world_.pilot.climb - course.climb) / 4)};
        } else {
            const Controls controls = steer(course, motion, body_.velocity, frame, now_.rules.air);
            input = {.x = stick_at(-controls.turn.roll), .y = stick_at(-controls.turn.pitch)};
            // The rudder is all or nothing, so it is tapped.
            const float rudder = motion.rates.yaw / frame.rates.yaw;
            input.set(Button::turn_left, controls.turn.yaw > std::max(rudder, 0.F) + 0.05F)
                .set(Button::turn_right, controls.turn.yaw < std::min(rudder, 0.F) - 0.05F)
                .set(Button::special, controls.throttle > motion.throttle + 0.05F)
                .set(Button::swap, controls.throttle < motion.throttle - 0.05F);
        }
        return input;
    }

    // Whether a missile or a shot is about to hit. The expert cuts it finer, and so rolls less.
    [[nodiscard]] bool in_danger() const {
        const float seconds = for_score_ ? 0.45F : 0.7F;
        const float metres = for_score_ ? 9 : 12;
        bool danger = false;
        world_.objects.each([&](const OneOf<Shot, Missile> auto& /*kind*/, const Body& it) {
            if (it.team == Team::enemy) {
                const Vec3 offset = it.position - body_.position;
                const Vec3 closing = it.velocity - body_.velocity;
                const float time = -dot(offset, closing) / (dot(closing, closing) + 1);
                danger = danger ||
                         (time > 0 && time < seconds && length(offset + closing * time) < metres);
            }
        });
        return danger;
    }

    // Where to put the stick for a double tap, if a roll is wanted: let go, push, let go, push.
    [[nodiscard]] std::optional<float> roll_tap(const Plan& plan) const {
        const Stunts& stunts = world_.pilot.stunts;
        if (now_.rules.roll.time == 0 || stunts.roll_rest > 0 || now_.next_ring() != nullptr ||
            (now_.wave().aim != Aim::roll && !in_danger())) {
            return std::nullopt;
        }
        if (stunts.pushed != 0) {
            return 0.F;
        }
        if (stunts.tap_age >= slowest_tap) {
            return cross(nose_, plan.way).y > 0 ? -1.F : 1.F;
        }
        return stunts.tap_age < quickest_tap ? 0 : to_float(stunts.tap_side);
    }

    [[nodiscard]] bool wants_release() const {
        const Release release = now_.release();
        const Body* target = world_.objects.body(world_.pilot.target);
        if (world_.career.choosing > 0) {
            return world_.career.choosing > ticks_per_second;
        }
        if (release == Release::flare) {
            return true;
        }
        if (release == Release::missile) {
            return target != nullptr && now_.locked() && now_.threat(*target) == nullptr;
        }
        const Tank& tank = world_.pilot.tank;
        if ((target == nullptr && tank.sighted == 0) ||
            now_.bombs_falling() > (tank.sighted > 15 ? 1 : 0)) {
            return false;
        }
        const Vec3 impact = now_.bomb_impact(body_);
        const auto miss = [&](Vec3 point) { return length(level(impact - point)); };
        if (release == Release::bomb) {
            return target != nullptr &&
                   miss(target->position + target->velocity * 1.5F) < now_.blast() * 0.7F;
        }
        const RaiderType* raider = now_.raider(world_.pilot.target);
        return (raider != nullptr && raider->molten &&
                miss(target->position) < now_.splash() * 0.7F) ||
               (tank.sighted > 0 && now_.bombs_falling() == 0 &&
                (tank.sighted * 10 >= tank.nearby * 8 ||
                 miss(world_.fire.hotspot) < now_.splash() * 0.45F)) ||
               (tank.sighted > 24 && world_.plane().arms.bomb == 0);
    }

    [[nodiscard]] bool wants_gun() const {
        const Body* target = world_.objects.body(world_.pilot.target);
        return target != nullptr && length(target->position - body_.position) < gun_.range &&
               degrees_between(lead(body_, *target, gun_), world_.plane().motion.axes.forward) <
                   now_.rules.assist.aim_cone;
    }

    const Situation& now_;
    bool for_score_;
    const World& world_ = now_.world;
    const Body& body_ = world_.body();
    const Gun& gun_ = now_.aircraft().unit.gun;
    Vec3 nose_ = normalized(level(world_.plane().motion.axes.forward), {0, 0, 1});
};

} // namespace

Input choose_input(const Situation& now, bool for_score) {
    return now.world.flying() ? Autopilot(now, for_score).choose() : Input{};
}

} // namespace halfspace::flight
