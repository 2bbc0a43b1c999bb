#include "pipe/sim/world.hpp"

#include "world/limits.hpp"

#include <algorithm>

namespace halfspace::pipe {
namespace {

// Far from overflowing, and more rings than a year of play passes.
constexpr int max_count = 1'000'000'000;
// No pattern or breather reaches this far from the craft.
constexpr Distance farthest = 100'000'000;

template <class... Counts>
bool are_counts(Counts... counts) {
    return (in_range(counts, 0, max_count) && ...);
}

bool is_near(Distance distance, const Craft& craft) {
    return distance >= craft.distance - farthest && distance <= craft.distance + farthest;
}

bool valid_craft(const Craft& craft) {
    return craft.distance >= start_ring * ring_span && craft.distance <= max_count * ring_span &&
           in_range(craft.angle, -180, 180) && in_range(craft.spin, -1000, 1000) &&
           in_range(craft.speed, 0, 1000) && in_range(craft.air, 0, 1000) &&
           in_range(craft.shields, 0, 100) &&
           are_counts(craft.jump_wish, craft.boost, craft.grace, craft.wrecked, craft.steered,
                      craft.overdrive.ticks, craft.overdrive.drafting) &&
           in_range(craft.overdrive.charge, 0, OverdriveRules::full);
}

bool valid_track(const Track& track, int ring) {
    int next = track.segments[0].first_ring;
    for (const Segment& segment : track.segments) {
        if (segment.first_ring != next || !are_counts(segment.first_ring) ||
            !in_range(segment.rings, Segment::fewest_rings, Segment::max_rings) ||
            !in_range(segment.roll, 0, sides - 1) || !in_range(segment.arc, 1e-4F, 360)) {
            return false;
        }
        next = segment.end();
    }
    next = track.legs[0].first_ring;
    for (const Leg& leg : track.legs) {
        if (leg.first_ring != next || !are_counts(leg.first_ring) ||
            !in_range(leg.rings, 0, 100'000) || !in_range(leg.level, 1, max_count) ||
            leg.way > Way::rich || !in_range(leg.rich_side, -1, 1) ||
            !in_range(leg.side_taken, -1, 1)) {
            return false;
        }
        next = leg.end();
    }
    return in_range(ring - rings_behind, track.segments[0].first_ring, track.segments[0].end()) &&
           in_range(ring, track.legs[1].first_ring, track.legs[1].end()) &&
           track.legs[2].rings > rings_ahead;
}

bool valid_things(const World& world, const Rules& rules) {
    const Pool& pool = world.things;
    return pool.count <= pool.slots.size() &&
           std::all_of(pool.begin(), pool.end(), [&](const Thing& thing) {
               return thing.kind < rules.patterns.kinds.size() && thing.zone < rules.zones.size() &&
                      is_near(thing.distance, world.craft) && in_range(thing.angle, -180, 180) &&
                      in_range(thing.height, 0.1F, 41) && in_range(thing.pace, 1, 1000);
           });
}

bool valid_overlay(const Overlay& overlay, const Rules& rules) {
    return overlay.count <= overlay.pieces.size() && overlay.steps_a_row > 0 &&
           std::all_of(overlay.pieces.begin(), overlay.pieces.begin() + overlay.count,
                       [&](const Overlay::Piece& piece) {
                           return piece.kind < rules.patterns.kinds.size() &&
                                  in_range(piece.angle, -180, 180);
                       });
}

bool valid_pursuer(const Pursuer& pursuer) {
    return pursuer.phase <= Pursuer::Phase::beaten && are_counts(pursuer.age) &&
           in_range(pursuer.health, 0, 1000) && in_range(pursuer.gap, -100, 1000) &&
           in_range(pursuer.angle, -180, 180) && in_range(pursuer.anchor, -180, 180) &&
           in_range(pursuer.height, 0, 20) && in_range(pursuer.sense, -1, 1);
}

bool valid_bearing(const Bearing& bearing) {
    return in_range(bearing.heading, -180, 180) && in_range(bearing.roll, -180, 180) &&
           in_range(bearing.place.x, -1, Bearing::land_size + 1) &&
           in_range(bearing.place.y, -1, Bearing::land_size + 1);
}

bool valid_dealer(const World& world, const Rules& rules) {
    const Dealer& dealer = world.dealer;
    const std::size_t patterns = rules.patterns.all.size();
    return dealer.pattern < patterns && is_near(dealer.distance, world.craft) &&
           dealer.distance >= 0 && in_range(dealer.turn, 0, 360) &&
           in_range(dealer.level, 1, max_count) && are_counts(dealer.dealt) &&
           valid_overlay(dealer.overlay, rules) &&
           std::all_of(
               dealer.notices.begin(), dealer.notices.end(),
               [&](const Notice& notice) {
                   return notice.pattern < patterns && notice.distance >= 0;
               });
}

} // namespace

bool is_valid(const World& world, const Rules& rules) {
    const Stats& stats = world.stats;
    return valid_craft(world.craft) && valid_track(world.track, ring_at(world.craft.distance)) &&
           valid_things(world, rules) && valid_dealer(world, rules) &&
           valid_pursuer(world.pursuer) && valid_bearing(world.bearing) &&
           are_counts(stats.smashed, stats.duels_won, stats.endings) &&
           (stats.fatal_kind == Pattern::empty || stats.fatal_kind < rules.patterns.kinds.size()) &&
           in_range(world.status.level, 1, max_count) &&
           are_counts(world.status.score, stats.cooling, stats.gems, stats.near_misses) &&
           in_range(stats.heat, 0, 2000) && in_range(stats.gem_run, 0, Stats::longest_gem_run) &&
           in_range(world.lean.x, -100, 100) && in_range(world.lean.y, -100, 100);
}

} // namespace halfspace::pipe
