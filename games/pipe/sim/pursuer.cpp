#include "pipe/sim/pursuer.hpp"

#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::pipe {
namespace {

using Phase = Pursuer::Phase;

// In units: where it starts, how high it passes, and how high it lays from.
constexpr float first_gap = -10;
constexpr float passing_height = 6.5F;
constexpr float laying_height = 4.5F;
// Units a second by which it gains: while it is overhead, and then.
constexpr float passing_speed = 18;
constexpr float bolting_speed = 70;
// Degrees a second round the pipe, which is less than the craft's.
constexpr float agility = 115;
// A dart begins at these ticks of a chase.
constexpr std::array<int, 2> dart_ticks{25, 85};
constexpr int burning_ticks = 110;
// Once it is beaten, the zone has this many rings left, which is more than can be seen.
constexpr int rings_after = rings_ahead + Segment::max_rings + 3;
constexpr int most_counted = 1'000'000;

class Duelling {
public:
    Duelling(const Tick& tick, const Duel& duel) : tick_(tick), duel_(duel) {}

    void run() {
        pursuer_.age = std::min(pursuer_.age + 1, most_counted);
        switch (pursuer_.phase) {
        case Phase::absent:
            arrive();
            break;
        case Phase::passing:
        case Phase::bolting:
            take_lead();
            break;
        case Phase::laying:
            lead();
            break;
        case Phase::chased:
            flee();
            break;
        case Phase::burning:
            burn();
            break;
        case Phase::beaten:
            return;
        }
        lay();
    }

private:
    void enter(Phase phase) {
        pursuer_.phase = phase;
        pursuer_.age = 0;
    }

    void turn_to(float angle) {
        pursuer_.angle = turn_towards(pursuer_.angle, angle, agility * tick_seconds);
    }

    void climb_to(float height) { pursuer_.height = approach(pursuer_.height, height, 0.08F); }

    void arrive() {
        pursuer_ = {.phase = Phase::passing,
                    .health = rules_.pursuer_health(world_.status.level),
                    .gap = first_gap,
                    .angle = craft_.angle,
                    .height = passing_height};
        tick_.feedback.sound("pursuer", 0, 0.6F);
    }

    void take_lead() {
        const bool overhead = pursuer_.phase == Phase::passing && pursuer_.gap < 14;
        const float lead = duel_.lead * speed_;
        pursuer_.gap =
            approach(pursuer_.gap, lead, (overhead ? passing_speed : bolting_speed) * tick_seconds);
        turn_to(craft_.angle);
        climb_to(overhead ? passing_height : laying_height);
        if (pursuer_.gap >= lead) {
            enter(Phase::laying);
        }
    }

    // It stays on the craft's side of the pipe, where it can be seen from outside too.
    void lead() {
        turn_to(craft_.angle + 40 * sin_deg(to_float(pursuer_.age % 180) * 2));
        climb_to(laying_height);
        if (craft_.overdrive.ticks > 0) {
            enter(Phase::chased);
            pursuer_.sense = world_.random.below(2) == 0 ? -1 : 1;
            pursuer_.anchor = wrap_degrees(pursuer_.angle + pursuer_.sense * 25);
        }
    }

    void evade() {
        const float reach = pursuer_.sense * duel_.amount;
        switch (duel_.evasion) {
        case Evasion::sway:
            turn_to(pursuer_.anchor + reach * sin_deg(to_float(pursuer_.age % 180) * 2));
            break;
        case Evasion::spiral:
            turn_to(pursuer_.angle + reach * tick_seconds);
            break;
        case Evasion::dart:
            if (is_among(pursuer_.age, dart_ticks)) {
                pursuer_.anchor = wrap_degrees(pursuer_.anchor + reach);
                pursuer_.sense = world_.random.below(2) == 0 ? -1 : 1;
                tick_.feedback.sound("dart");
            }
            turn_to(pursuer_.anchor);
            break;
        }
    }

    void flee() {
        evade();
        climb_to(0);
        pursuer_.gap -= std::max(craft_.speed - speed_, 0.F) * tick_seconds;
        const bool level = pursuer_.gap <= ram_gap;
        if (!level && craft_.overdrive.ticks > 0) {
            return;
        }
        enter(Phase::bolting);
        pursuer_.rammed =
            level && std::abs(wrap_degrees(pursuer_.angle - craft_.angle)) < duel_.width;
        if (pursuer_.rammed) {
            take_ram();
        } else {
            tick_.feedback.sound("dart");
        }
        craft_.overdrive.ticks = 0;
    }

    void take_ram() {
        tick_.feedback.effects.popup(earn(world_, rules_, duel_.ram), popup_place);
        tick_.feedback.sound("ram", 0, 1);
        tick_.burst("ram", {0, 1.2F, ram_gap - 1}, {0, 0, 4});
        world_.stats.cooling = rules_.score.cooling;
        pursuer_.health = std::max(pursuer_.health - 1, 0);
        if (pursuer_.health == 0) {
            lose();
        }
    }

    void lose() {
        enter(Phase::burning);
        Stats& stats = world_.stats;
        stats.duels_won = std::min(stats.duels_won + 1, most_counted);
        earn(world_, rules_,
             duel_.second_left * round_to_int(clamp(seconds_left(world_, rules_), 0, 600)));
        int rings = rings_after;
        if (rules_.ending && in_ending(world_, rules_)) {
            stats.endings = std::min(stats.endings + 1, most_counted);
            stats.tune_changed = world_.ticks;
            earn(world_, rules_, rules_.ending->shield * craft_.shields);
            rings += round_to_int(rules_.ending->seconds * speed_ / ring_length);
        }
        for (Thing& thing : world_.things) {
            thing.gone = thing.gone || (thing.unlaid && is_in_zone(thing));
        }
        // Under rules with no forks, the next zone may have been begun already.
        Dealer& dealer = world_.dealer;
        if (dealer.level == world_.status.level) {
            const int ring = ring_at(craft_.distance);
            move_leg_end(world_.track, rules_, world_.difficulty, ring + rings, ring + rings_ahead);
            dealer.row =
                static_cast<std::uint16_t>(rules_.patterns.all[dealer.pattern].rows.size());
            dealer.distance = craft_.distance + rings_ahead * ring_span;
        }
    }

    // It tumbles ahead in flames, and blows up.
    void burn() {
        pursuer_.gap = approach(pursuer_.gap, 20, 0.3F);
        climb_to(laying_height);
        turn_to(craft_.angle);
        const Vec3 place{0, pursuer_.height + 1, pursuer_.gap};
        if (pursuer_.age >= burning_ticks) {
            enter(Phase::beaten);
            tick_.feedback.sound("wreck", 0, 1);
            tick_.burst("wreck", place);
        } else if (pursuer_.age % 14 == 0) {
            tick_.feedback.sound("plough", 0, 0.3F);
            tick_.burst("burn", place + world_.random.in_sphere() * 2.5F, {0, 0, -10});
        }
    }

    [[nodiscard]] bool is_in_zone(const Thing& thing) const {
        return ring_at(thing.distance) < world_.track.legs[1].end();
    }

    // What it flies over without its lead would give too little warning, and is never laid.
    void lay() {
        const Distance place = craft_.distance + to_distance(pursuer_.gap);
        bool laid = false;
        for (Thing& thing : world_.things) {
            if (thing.distance > place) {
                break;
            }
            if (thing.unlaid) {
                thing.unlaid = false;
                thing.gone = thing.gone || pursuer_.phase != Phase::laying;
                laid = laid || !thing.gone;
            }
        }
        if (laid) {
            tick_.feedback.sound("lay");
        }
    }

    const Tick& tick_;
    const Duel& duel_;
    World& world_ = tick_.world;
    const Rules& rules_ = tick_.rules;
    Craft& craft_ = world_.craft;
    Pursuer& pursuer_ = world_.pursuer;
    float speed_ = zone_speed(world_, rules_);
};

} // namespace

void run_duel(const Tick& tick) {
    const std::optional<Duel>& duel = tick.rules.zone(tick.world.status.level).duel;
    if (duel && tick.world.craft.wrecked == 0) {
        Duelling(tick, *duel).run();
    }
}

bool in_ending(const World& world, const Rules& rules) {
    return rules.ending && world.pursuer.phase >= Phase::burning &&
           rules.zone_index(world.status.level) + 1 == rules.zones.size();
}

float seconds_left(const World& world, const Rules& rules) {
    return to_units(world.track.legs[1].fork_ring() * ring_span - world.craft.distance) /
           zone_speed(world, rules);
}

} // namespace halfspace::pipe
