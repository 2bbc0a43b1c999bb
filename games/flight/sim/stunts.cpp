// The player's risky flying: skimming for water, rolls, treetops, gaps, and keeping under a
// barrage.
#include "flight/sim/logic.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

// The stick counts as tapped beyond this.
constexpr float tap_push = 0.7F;
// Flames within this many splashes of the sight are near it.
constexpr float near_splashes = 2.5F;
// In metres: a roll counts as a dodge if it throws off a missile this near.
constexpr float dodge_range = 250;

class Stunting : Combat {
public:
    explicit Stunting(const Combat& combat) : Combat(combat) {}

    void work_tank() {
        Tank& tank = world_.pilot.tank;
        if (rules_.water.loads == 0) {
            return;
        }
        const bool skimming = now_.skimming();
        tank.filling = skimming && tank.loads < now_.full_tank() ? tank.filling + 1 : 0;
        if (tank.filling >= rules_.water.fill_time) {
            tank.filling = 0;
            ++tank.loads;
            feedback_.sound(tank.loads == now_.full_tank() ? "full" : "scoop", 0, 0.3F);
            link(1);
        }
        if (skimming) {
            float& armour = world_.plane().arms.armour;
            armour =
                std::min(armour + world_.career[Perk::repair] * tick_seconds, now_.full_armour());
        }
        if (world_.ticks % 3 == 0) {
            const Vec3 impact = world_.fire.burning > 0 ? now_.bomb_impact(body_) : Vec3{};
            tank.nearby = world_.fire.count_within(impact, now_.splash() * near_splashes);
            tank.sighted = tank.nearby > 0 ? world_.fire.count_within(impact, now_.splash()) : 0;
        }
    }

    void fly_stunts() {
        if (rules_.roll.time > 0) {
            roll();
        }
        if (world_.progress.debrief == 0) {
            hug_treetops();
            brave_barrage();
            thread_arches();
        }
    }

private:
    void roll() {
        count_down(stunts_.roll_rest);
        stunts_.tap_age = std::min(stunts_.tap_age + 1, ticks_per_second);
        const float push = input_.direction().x;
        const int side = (push > tap_push ? 1 : 0) - (push < -tap_push ? 1 : 0);
        if (side != 0 && side != stunts_.pushed) {
            const bool twice =
                side == stunts_.tap_side && in_range(stunts_.tap_age, quickest_tap, slowest_tap);
            stunts_.tap_side = side;
            stunts_.tap_age = 0;
            if (twice && stunts_.roll_rest == 0) {
                begin_roll(side);
            }
        }
        stunts_.pushed = side;
        if (stunts_.rolling > 0) {
            --stunts_.rolling;
            const Vec3 right = normalized(cross(body_.velocity, skyward));
            body_.position += right * (clamp(to_float(stunts_.roll_side), -1, 1) *
                                       rules_.roll.sidestep / to_float(rules_.roll.time));
        }
    }

    void begin_roll(int side) {
        stunts_.roll_side = side;
        stunts_.rolling = rules_.roll.time;
        stunts_.roll_rest = rules_.roll.time + round_to_int(to_float(rules_.roll.rest) /
                                                            (1 + world_.career[Perk::roll]));
        feedback_.sound("roll", to_float(side) / 2, 0.2F);
        world_.objects.each([&](const Missile& missile, const Body& chaser) {
            if (missile.target == body_.self) {
                world_.objects.get<Missile>(chaser.self)->target = {};
                if (length(chaser.position - body_.position) < dodge_range) {
                    link(rules_.roll.links);
                }
            }
        });
    }

    void hug_treetops() {
        const bool low = now_.ground.green(post_near(body_.position)) &&
                         now_.ground.clearance(body_.position) < rules_.stunts.treetops;
        // Skimming takes no nerve, so it only keeps a chain alive.
        if (world_.pilot.chain.links > 0 && now_.skimming()) {
            link(0);
        }
        // A glade does not undo the run so far.
        stunts_.low = low ? stunts_.low + 1 : std::max(stunts_.low - 1, 0);
        if (stunts_.low >= rules_.stunts.interval) {
            stunts_.low = 1;
            if (world_.pilot.chain.links % 3 == 0) {
                tick_.burst("leaves", body_.position + body_.velocity * 0.4F - skyward * 8,
                            body_.velocity * 0.3F);
                feedback_.sound("rustle");
            }
            link(1);
        }
    }

    void brave_barrage() {
        const float height = now_.wave().barrage;
        stunts_.high =
            height > 0 && body_.position.y > height && player_exposed() ? stunts_.high + 1 : 0;
        if (stunts_.high > 0 && stunts_.high % 24 == 0) {
            tick_.burst("flak",
                        body_.position + body_.velocity * 0.9F + world_.random.in_sphere() * 30);
            feedback_.sound("flak");
            if (stunts_.high > barrage_warning) {
                harm_player(Harm::barrage, skyward, rules_.harm.barrage);
            }
        }
    }

    void thread_arches() {
        unsigned bit = 1;
        for (const Arch& arch : island_.arches()) {
            const Vec3 place = arch.pose.rotation.undo(body_.position - arch.pose.position);
            const float out = length({place.x, place.y, 0});
            if (std::abs(place.z) < Arch::half_depth && out < Arch::outer_radius &&
                player_exposed()) {
                if (out > Arch::gap_radius) {
                    tick_.burst("crash", body_.position);
                    world_.pilot.wound.cause = Harm::ground;
                    bring_down(world_.plane(), body_);
                } else if ((world_.progress.gaps & bit) == 0) {
                    world_.progress.gaps = static_cast<std::uint8_t>(world_.progress.gaps | bit);
                    tick_.burst("ring", body_.position, body_.velocity);
                    feedback_.sound("ring");
                    link(rules_.stunts.gap_links);
                    reward(rules_.stunts.gap_score, body_.position + body_.velocity);
                }
            }
            bit *= 2;
        }
    }

    Body& body_ = world_.body();
    Stunts& stunts_ = world_.pilot.stunts;
};

} // namespace

void work_tank(const Combat& combat) {
    Stunting(combat).work_tank();
}

void fly_stunts(const Combat& combat) {
    Stunting(combat).fly_stunts();
}

} // namespace halfspace::flight
