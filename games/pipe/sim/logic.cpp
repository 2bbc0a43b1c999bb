#include "pipe/sim/logic.hpp"

#include "math/trig.hpp"
#include "pipe/sim/collision.hpp"
#include "pipe/sim/pursuer.hpp"
#include "world/body.hpp"

#include <algorithm>

namespace halfspace::pipe {
namespace {

// No legend may give more, in units.
constexpr float deepest_thing = 12;
// Units by which a bend can bring a thing nearer than it is along the axis.
constexpr float bend_slack = 0.4F;
constexpr int max_points = 999'999'999;
// Left and right together are a jump, for a mouse, if both went down within this many ticks.
constexpr int chord_ticks = 4;
// The share of World::lean that is left after a tick.
constexpr float lean_kept = 0.992F;
constexpr std::array<std::string_view, Stats::longest_gem_run + 1> gem_notes{
    "gem_1", "gem_2", "gem_3", "gem_4", "gem_5", "gem_6"};

void count_up(int& total, int more = 1) {
    total = std::min(total + more, max_points);
}

class Logic {
public:
    explicit Logic(const Tick& tick) : tick_(tick) {}

    void run() {
        if (craft_.wrecked > 0) {
            burn_out();
            return;
        }
        const Craft before = craft_;
        steer(tick_.input);
        jump(tick_.input);
        run_overdrive(tick_.input);
        drive();
        meet_things(before);
        draft();
        cool();
        pass_rings(before);
        run_duel(tick_);
        reach_fork(before);
        deal(world_, rules_);
    }

private:
    void burn_out() {
        count_up(craft_.wrecked);
        if (craft_.wrecked > rules_.craft.wreck_ticks && !world_.status.over) {
            world_.status.over = true;
            feedback_.sound("game_over");
        }
    }

    void steer(const Input& input) {
        const CraftRules& rules = rules_.craft;
        craft_.spin =
            mix(craft_.spin, input.direction().x * rules.steering, tick_seconds / rules.ease);
        // Easing alone would end in denormal numbers, which not every CPU keeps.
        craft_.spin = std::abs(craft_.spin) < 0.01F ? 0 : craft_.spin;
        // On the outside the craft is upside down, so its right is the other way round the pipe.
        const float sense = 1 - 2 * outsideness(world_, rules_);
        craft_.angle = wrap_degrees(craft_.angle + craft_.spin * sense * tick_seconds);
        const WallShape wall = shape_at(world_.track, rules_, craft_.distance);
        if (wall.drift != 0) {
            craft_.angle = wrap_degrees(craft_.angle + wall.drift * tick_seconds);
            world_.bearing.roll = wrap_degrees(world_.bearing.roll + wall.drift * tick_seconds);
        }
        if (const float limit = wall.lip - lip_margin * std::min((180 - wall.lip) / 20, 1.F);
            wall.lip < 180 && std::abs(craft_.angle) > limit) {
            craft_.angle = clamp(craft_.angle, -limit, limit);
            craft_.spin = craft_.spin * craft_.angle > 0 ? 0 : craft_.spin;
        }
    }

    void jump(const Input& input) {
        const bool left = input.held(Button::left);
        const bool right = input.held(Button::right);
        craft_.steered = left || right ? std::min(craft_.steered + 1, chord_ticks + 1) : 0;
        const bool held =
            input.held(Button::fire) || (input.held(Button::action) && !rules_.overdrive) ||
            input.held(Button::up) || (left && right && craft_.steered <= chord_ticks);
        count_down(craft_.jump_wish);
        if (held && !craft_.jump_held) {
            craft_.jump_wish = rules_.craft.jump_buffer;
        }
        craft_.jump_held = held;
        if (craft_.air == 1) {
            feedback_.sound("land");
            burst("land", {}, 0.3F);
        }
        count_down(craft_.air);
        if (craft_.air == 0 && craft_.jump_wish > 0) {
            craft_.air = rules_.craft.jump_ticks - 1;
            craft_.jump_wish = 0;
            feedback_.sound("jump");
        }
    }

    // A mouse or a finger has no button to spare, and holds `special` for as long as it steers.
    void run_overdrive(const Input& input) {
        Overdrive& overdrive = craft_.overdrive;
        if (overdrive.charge > 0 && input.direction().x != 0) {
            overdrive.automatic = input.held(Button::special);
        }
        if (overdrive.ticks == 1) {
            feedback_.sound("overdrive_end");
        }
        count_down(overdrive.ticks);
        // Until a pursuer has taken its lead there is nothing to ram, and the charge would be lost.
        const bool too_soon =
            world_.pursuer.fights() && world_.pursuer.phase != Pursuer::Phase::laying;
        if (rules_.overdrive && overdrive.charge == OverdriveRules::full && !too_soon &&
            (input.held(Button::action) || overdrive.automatic)) {
            overdrive.charge = 0;
            overdrive.ticks = rules_.overdrive->ticks;
            feedback_.sound("overdrive", 0, 0.6F);
            burst("overdrive", {0, 0.6F, 0}, 0.05F);
        }
    }

    void charge(int more) {
        Overdrive& overdrive = craft_.overdrive;
        if (rules_.overdrive && overdrive.ticks == 0 && overdrive.charge < OverdriveRules::full) {
            more = round_to_int(to_float(more) * rules_.grades[world_.difficulty].charge);
            overdrive.charge = std::min(overdrive.charge + more, OverdriveRules::full);
            if (overdrive.charge == OverdriveRules::full) {
                feedback_.sound("charged", 0, 0.2F);
            }
        }
    }

    void draft() {
        const std::optional<DraftRules>& rules = rules_.draft;
        const auto pulls = [&](const Thing& thing) {
            const Kind& kind = rules_.patterns.kinds[thing.kind];
            if (kind.form != Form::car || !thing.there()) {
                return false;
            }
            const float ahead = to_units(thing.distance - craft_.distance);
            const float gap = ahead * kind.closing - kind.depth / 2;
            const float aside = wrap_degrees(stance(thing, kind, ahead).angle - craft_.angle);
            return rules && gap > 0 && gap < rules->reach && std::abs(aside) < rules->degrees;
        };
        if (!rules || std::none_of(world_.things.begin(), world_.things.end(), pulls)) {
            craft_.overdrive.drafting = 0;
            return;
        }
        if (craft_.overdrive.drafting == 0) {
            feedback_.sound("draft");
        }
        count_up(craft_.overdrive.drafting);
        charge(rules->charge);
        earn(rules->points);
    }

    void reach_fork(const Craft& before) {
        Leg& leg = world_.track.legs[1];
        if (ring_at(craft_.distance) < leg.fork_ring() || craft_.wrecked > 0) {
            return;
        }
        if (world_.pursuer.fights()) {
            crash(before, 1);
        } else if (rules_.forks && leg.side_taken == 0) {
            leg.side_taken = craft_.angle < 0 ? -1 : 1;
            for (Thing& thing : world_.things) {
                thing.passed = thing.passed || thing.angle * to_float(leg.side_taken) < 0;
            }
            const bool rich = leg.side_taken == leg.rich_side;
            world_.track.legs[2].way = rich ? Way::rich : Way::calm;
            feedback_.sound(rich ? "rich_way" : "calm_way", 0, 0.2F);
        }
    }

    void drive() {
        const float wanted = wanted_speed(world_, rules_);
        craft_.speed = approach(craft_.speed, wanted, rules_.craft.acceleration * tick_seconds);
        craft_.distance += to_distance(craft_.speed * tick_seconds);
        count_down(craft_.boost);
        count_down(craft_.grace);
        const Vec3 turn = world_.track.segment_at(ring_at(craft_.distance))
                              .bend(craft_.speed * tick_seconds)
                              .rotation.forward;
        world_.lean = world_.lean * lean_kept + Vec2{turn.x, turn.y};
        Bearing& bearing = world_.bearing;
        bearing.heading = wrap_degrees(bearing.heading + turn.x * (180 / pi));
        const Vec2 place =
            bearing.place + Vec2{sin_deg(bearing.heading), cos_deg(bearing.heading)} *
                                (craft_.speed * tick_seconds);
        const auto wrapped = [](float units) {
            return units - Bearing::land_size * to_float(floor_to_int(units / Bearing::land_size));
        };
        bearing.place = {wrapped(place.x), wrapped(place.y)};
    }

    void meet_things(const Craft& before) {
        const float reach = craft_reach(rules_.craft) + bend_slack;
        for (Thing& thing : world_.things) {
            const Kind& kind = rules_.patterns.kinds[thing.kind];
            const float to_meeting = to_units(thing.distance - craft_.distance);
            if (to_meeting * (1 - fastest_traffic) > deepest_thing / 2 + reach) {
                break;
            }
            const float ahead = to_meeting * kind.closing;
            if (!thing.there() || thing.passed || kind.harmless || ahead > kind.depth / 2 + reach) {
                continue;
            }
            const Approach nearest = sweep(before, craft_, thing, world_.track, rules_);
            thing.closest = std::min(thing.closest, nearest.room);
            if (nearest.room > 0) {
                thing.passed = ahead < -kind.depth / 2 - reach;
                if (thing.passed) {
                    pass(thing, kind);
                }
            } else if (!kind.hazard()) {
                take(thing, kind);
            } else if (kind.light && craft_.overdrive.ticks > 0) {
                plough(thing);
            } else if (craft_.shields > 0 || craft_.grace > 0) {
                smash(thing, kind);
            } else {
                stats_.fatal_kind = thing.kind;
                crash(before, nearest.when);
                return;
            }
        }
    }

    void pass(const Thing& thing, const Kind& kind) {
        if (kind.form == Form::gem && thing.closest < 6) {
            stats_.gem_run = 0;
        }
        const ScoreRules& rules = rules_.score;
        if (!kind.hazard() || kind.motion == Motion::sink || thing.closest > rules.near ||
            thing.distance == stats_.missed_row || craft_.grace > 0) {
            return;
        }
        const int was = multiplier(stats_, rules);
        stats_.heat = std::min(stats_.heat + 1, (rules.top_multiplier - 1) * rules.misses_a_step);
        stats_.cooling = rules.cooling;
        stats_.missed_row = thing.distance;
        stats_.missed_at = world_.ticks;
        count_up(stats_.near_misses);
        charge(rules_.overdrive ? rules_.overdrive->near_miss : 0);
        const float side = side_of(thing);
        feedback_.effects.popup(earn(rules.near_miss), popup_place * -side);
        burst("graze", {-1.3F * side, 0.5F, 0}, 0.12F);
        feedback_.sound("near_miss", 0.7F * side, 0.15F);
        if (multiplier(stats_, rules) > was) {
            feedback_.sound("multiplier");
        }
    }

    void take(Thing& thing, const Kind& kind) {
        const ScoreRules& rules = rules_.score;
        if (kind.form == Form::gem) {
            thing.gone = true;
            earn(rules.gem);
            count_up(stats_.gems);
            feedback_.sound(gem_notes[static_cast<std::size_t>(stats_.gem_run)]);
            stats_.gem_run = std::min(stats_.gem_run + 1, Stats::longest_gem_run);
            burst("gem", {0, 1, 2}, 0);
        } else if (kind.form == Form::pad) {
            thing.passed = true;
            craft_.boost = rules_.craft.boost_ticks;
            feedback_.effects.popup(earn(rules.pad), popup_place);
            feedback_.sound("boost", 0, 0.4F);
            burst("pad", {0, 0.5F, 0}, 0.05F);
        } else {
            thing.gone = true;
            if (craft_.shields < rules_.craft.most_shields) {
                ++craft_.shields;
            } else {
                feedback_.effects.popup(earn(rules.spare_shield), popup_place);
            }
            feedback_.sound("shield");
            burst("shield", {0, 0.8F, 0.5F}, 0);
        }
    }

    void plough(Thing& thing) {
        thing.gone = true;
        count_up(stats_.smashed);
        stats_.cooling = rules_.score.cooling;
        feedback_.effects.popup(earn(rules_.overdrive ? rules_.overdrive->smash : 0), popup_place);
        feedback_.sound("plough", 0, 0.3F);
        burst("plough", {0, 1, 3}, 0.08F);
    }

    void smash(Thing& thing, const Kind& kind) {
        // A shield throws the craft back out of a hole, which stays.
        thing.gone = kind.form != Form::hole;
        thing.passed = true;
        craft_.air = thing.gone ? craft_.air : rules_.craft.jump_ticks - 1;
        if (craft_.grace == 0) {
            --craft_.shields;
            craft_.grace = rules_.craft.grace;
            craft_.speed *= rules_.craft.stumble;
            craft_.boost = 0;
            craft_.overdrive.ticks = 0;
            stats_.heat = 0;
            feedback_.sound("shield_lost", 0, 0.7F);
        }
        feedback_.sound("smash", 0, 0.4F);
        burst("smash", {0, 1, 3}, 0.08F);
    }

    // The craft stops where it touched, a share `when` of the way through the tick.
    void crash(const Craft& before, float when) {
        craft_.distance =
            before.distance + to_distance(to_units(craft_.distance - before.distance) * when);
        craft_.wrecked = 1;
        craft_.boost = 0;
        craft_.overdrive.ticks = 0;
        world_.status.lives = 0;
        world_.status.deaths = 1;
        feedback_.sound("crash", 0, 1);
        burst("crash", {0, 0.8F, 0}, 0);
    }

    void cool() {
        count_down(stats_.cooling);
        if (stats_.cooling == 0 && stats_.heat > 0) {
            stats_.heat = std::max(stats_.heat - rules_.score.misses_a_step, 0);
            stats_.cooling = rules_.score.cooling;
        }
    }

    void pass_rings(const Craft& before) {
        const int ring = ring_at(craft_.distance);
        earn((ring - ring_at(before.distance)) *
             (craft_.boost > 0 ? rules_.score.boosted_ring : rules_.score.ring));
        advance_track(world_.track, rules_, world_.difficulty, ring);
        if (world_.status.level != world_.track.legs[1].level) {
            world_.status.level = world_.track.legs[1].level;
            world_.pursuer = {};
            stats_.tune_changed = world_.ticks;
            feedback_.effects.popup(earn(rules_.score.zone), popup_place);
            feedback_.sound("zone", 0, 0.3F);
        }
    }

    // 1 if a thing is on the craft's right, and -1 if it is on its left.
    [[nodiscard]] float side_of(const Thing& thing) const {
        const bool further_round = wrap_degrees(thing.angle - craft_.angle) > 0;
        return further_round != rules_.zones[thing.zone].section.outside ? 1 : -1;
    }

    int earn(int points) { return pipe::earn(world_, rules_, points); }

    // `drag` is the share of the craft's speed at which it falls behind.
    void burst(std::string_view effect, Vec3 place, float drag) {
        tick_.burst(effect, place + Vec3{0, jump_height(craft_, rules_.craft), 0},
                    {0, 0, -craft_.speed * drag});
    }

    const Tick& tick_;
    World& world_ = tick_.world;
    const Rules& rules_ = tick_.rules;
    Feedback& feedback_ = tick_.feedback;
    Craft& craft_ = world_.craft;
    Stats& stats_ = world_.stats;
};

constexpr Distance start_distance = start_ring * ring_span;

// In degrees: at full steering, and at each end of a jump.
constexpr float max_bank = 20;
constexpr float max_pitch = 14;

Distance coarse_distance(float units) {
    return start_distance + Distance{floor_to_int(units)} * 1000;
}

} // namespace

void begin_run(World& world, const Rules& rules) {
    const int level = world.status.level;
    world.status.lives = 1;
    world.track = begin_track(rules, level, world.difficulty, {world.random.bits()});
    world.craft.shields = rules.grades[world.difficulty].shields;
    world.craft.speed = rules.speed(level, world.difficulty) / 3;
    world.dealer = {.random = {world.random.bits()},
                    .distance = world.craft.distance,
                    .row = static_cast<std::uint16_t>(rules.patterns.all[0].rows.size())};
    deal(world, rules);
}

void run_tick(const Tick& tick) {
    Logic(tick).run();
}

int multiplier(const Stats& stats, const ScoreRules& rules) {
    return 1 + stats.heat / rules.misses_a_step;
}

int earn(World& world, const Rules& rules, int points) {
    const bool overdriven = rules.overdrive && world.craft.overdrive.ticks > 0;
    const std::int64_t total = std::int64_t{points} * multiplier(world.stats, rules.score) *
                               rules.way(world.track.legs[1].way).points *
                               (overdriven ? rules.overdrive->points : 1);
    points = static_cast<int>(std::min<std::int64_t>(total, max_points));
    count_up(world.status.score, points);
    return points;
}

float wanted_speed(const World& world, const Rules& rules) {
    const Craft& craft = world.craft;
    // Boosts do not add up, so that no bend is ever taken faster than it can be seen round.
    return zone_speed(world, rules) *
           std::max({craft.boost > 0 ? rules.craft.boost : 1,
                     rules.overdrive && craft.overdrive.ticks > 0 ? rules.overdrive->speed : 1,
                     rules.draft && craft.overdrive.drafting > 0 ? rules.draft->speed : 1});
}

float outsideness(const World& world, const Rules& rules) {
    const auto& legs = world.track.legs;
    return mix(to_float(rules.zone(legs[0].level).section.outside),
               to_float(rules.zone(legs[1].level).section.outside),
               legs[1].crossed(world.craft.distance));
}

float haste(const World& world, const Rules& rules) {
    const float slowest = 0.8F * std::min(rules.zones[0].speed, rules.course.top_speed);
    return clamp((world.craft.speed - slowest) /
                     (rules.course.top_speed * rules.craft.boost - slowest),
                 0, 1);
}

Marker craft_marker(const World& world, const Rules& rules) {
    const Craft& craft = world.craft;
    const Distance travelled = craft.distance - start_distance;
    const float units = to_float(static_cast<std::int32_t>(travelled / 1000 % 1'000'000'000));
    const float rising = 2 * to_float(craft.air) / to_float(rules.craft.jump_ticks) - 1;
    return {{craft.angle, jump_height(craft, rules.craft), units},
            {.yaw = to_units(craft.distance - coarse_distance(units)),
             .pitch = craft.air > 0 ? max_pitch * rising : 0,
             .roll = -max_bank * craft.spin / rules.craft.steering},
            craft.wrecked == 0};
}

Distance marker_distance(const Marker& marker) {
    return coarse_distance(marker.position.z) + to_distance(marker.attitude.yaw);
}

} // namespace halfspace::pipe
