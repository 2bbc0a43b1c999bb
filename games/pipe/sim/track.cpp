#include "pipe/sim/track.hpp"

#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::pipe {
namespace {

// Segments are made up to five ahead, and must not reach beyond the next leg.
constexpr int shortest_leg = 6 * Segment::max_rings;
static_assert(5 * Segment::fewest_rings > rings_behind + rings_ahead);

// In units: from one swelling to the next, and from one turn to the next that goes the same way.
constexpr float swell_length = 170;
constexpr float turn_length = 620;

Leg make_leg(Random& random, const Rules& rules, int level, Difficulty difficulty, int first_ring) {
    const float units = rules.zone(level).seconds * rules.speed(level, difficulty);
    Leg leg{level, first_ring, std::max(round_to_int(units / ring_length), shortest_leg)};
    // A duel that takes more rams allows as much more time.
    if (const std::optional<Duel>& duel = rules.zone(level).duel) {
        leg.rings = std::min(leg.rings * rules.pursuer_health(level) / duel->health, 100'000);
    }
    if (rules.forks) {
        leg.rich_side = random.below(2) == 0 ? -1 : 1;
    }
    return leg;
}

// One can see as far as the square root of a bend's radius, so the radius goes with the square of
// the speed. After the last zone a closed pipe bends tighter than that, and the picture marks what
// the wall would hide.
Vec2 bend_radii(const Track& track, const Rules& rules, Difficulty difficulty, int ring) {
    const int level = track.legs[track.leg_at(ring)].level;
    const Zone& zone = rules.zone(level);
    if (rules.lap(level) > 0 && rules.squeeze.bend && !zone.section.outside && !zone.trough()) {
        const float widest = rules.squeezed(*rules.squeeze.bend, level);
        return {0.9F * widest, widest};
    }
    const float haste = std::max(rules.speed(level, difficulty) / zone.speed, 1.F);
    const float tightening = rules.lap(level) > 0 ? rules.course.late_bend : 0;
    const float widest = zone.bend.y - (zone.bend.y - zone.bend.x) * tightening;
    return Vec2{zone.bend.x, widest} * (haste * haste);
}

Segment make_segment(Track& track, const Rules& rules, Difficulty difficulty,
                     const Segment& before) {
    Segment segment{.first_ring = before.end()};
    segment.rings =
        Segment::fewest_rings + track.random.below(Segment::max_rings - Segment::fewest_rings + 1);
    // Never within two sides of the last roll, so that each joint is a change of course.
    segment.roll = (before.roll + 3 + track.random.below(sides - 5)) % sides;
    // A trough bends only left and right, and so stays level over its landscape.
    if (rules.zone(track.legs[track.leg_at(segment.end())].level).trough()) {
        segment.roll = segment.roll < sides / 2 ? sides / 4 : 3 * sides / 4;
    }
    const Vec2 here = bend_radii(track, rules, difficulty, segment.first_ring);
    const Vec2 there = bend_radii(track, rules, difficulty, segment.end());
    const float radius = track.random.between(std::max(here.x, there.x), std::max(here.y, there.y));
    segment.arc = to_float(segment.rings) * ring_length / radius * (180 / pi);
    return segment;
}

} // namespace

float to_units(Distance distance) {
    constexpr Distance limit = 1'000'000'000;
    return to_float(static_cast<std::int32_t>(std::clamp(distance, -limit, limit))) / 1000;
}

Pose Segment::bend(float units) const {
    const float curvature = arc / (to_float(rings) * ring_length);
    const float radius = (180 / pi) / curvature;
    const float half_sine = sin_deg(curvature * units / 2);
    const float sine = sin_deg(curvature * units);
    // 1 - cosine, in the form that stays precise for a small angle.
    const float sag = 2 * half_sine * half_sine;
    const Vec3 inward = outward(to_float(roll) * side_degrees);
    const Vec3 ahead{0, 0, 1};
    const Vec3 change = inward * -sag - ahead * sine;
    return {(inward * sag + ahead * sine) * radius,
            {Vec3{1, 0, 0} + change * inward.x, Vec3{0, 1, 0} + change * inward.y,
             ahead * (1 - sag) + inward * sine}};
}

float Leg::crossed(Distance distance) const {
    return smooth_step(to_units(distance - first_ring * ring_span) /
                       (crossing_rings * ring_length));
}

float Leg::strength(Distance distance) const {
    constexpr float fade_length = 8 * ring_length;
    return crossed(distance) *
           smooth_step(to_units(fork_ring() * ring_span - distance) / fade_length);
}

WallShape shape_at(const Track& track, const Rules& rules, Distance distance) {
    const Leg& leg = track.legs[track.leg_at(ring_at(distance))];
    const Zone& zone = rules.zone(leg.level);
    if (zone.swell == 0 && zone.turn == 0 && !zone.trough()) {
        return {};
    }
    const float strength = leg.strength(distance);
    const float degrees = 360 * to_units(distance - leg.first_ring * ring_span);
    return {1 + zone.swell * strength * sin_deg(degrees / swell_length),
            mix(180, zone.lip, strength),
            zone.turn * strength * clamp(3 * sin_deg(degrees / turn_length), -1, 1)};
}

void move_leg_end(Track& track, const Rules& rules, Difficulty difficulty, int end, int seen) {
    track.legs[1].rings = end - track.legs[1].first_ring;
    track.legs[2].first_ring = end;
    for (std::size_t i = 1; i < track.segments.size(); ++i) {
        if (track.segments[i].first_ring > seen) {
            track.segments[i] = make_segment(track, rules, difficulty, track.segments[i - 1]);
        }
    }
}

const Segment& Track::segment_at(int ring) const {
    return *std::find_if(segments.begin(), segments.end() - 1,
                         [&](const Segment& segment) { return ring < segment.end(); });
}

std::size_t Track::leg_at(int ring) const {
    if (ring < legs[1].first_ring) {
        return 0;
    }
    return ring < legs[2].first_ring ? 1 : 2;
}

Track begin_track(const Rules& rules, int level, Difficulty difficulty, Random random) {
    Track track{.random = random};
    track.legs[0].level = level;
    track.legs[1] = make_leg(track.random, rules, level, difficulty, 0);
    track.legs[2] = make_leg(track.random, rules, level + 1, difficulty, track.legs[1].end());
    Segment last{.first_ring = start_ring - rings_behind};
    for (Segment& segment : track.segments) {
        last = segment = make_segment(track, rules, difficulty, last);
    }
    return track;
}

void advance_track(Track& track, const Rules& rules, Difficulty difficulty, int ring) {
    auto& [random, segments, legs] = track;
    while (ring >= legs[2].first_ring) {
        legs = {legs[1], legs[2],
                make_leg(random, rules, legs[2].level + 1, difficulty, legs[2].end())};
    }
    while (ring - rings_behind >= segments[0].end()) {
        segments[0] = make_segment(track, rules, difficulty, segments.back());
        std::rotate(segments.begin(), segments.begin() + 1, segments.end());
    }
}

} // namespace halfspace::pipe
