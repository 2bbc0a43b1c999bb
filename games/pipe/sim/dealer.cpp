// Fills the pipe with patterns: shuffled, turned and mirrored, with a breather after each.
#include "pipe/sim/logic.hpp"

#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::pipe {
namespace {

// Nothing has been this far from the craft.
constexpr float untouched = 100;

class Dealing {
public:
    Dealing(World& world, const Rules& rules)
        : world_(world), rules_(rules), dealer_(world.dealer) {}

    void run() {
        const Distance horizon = world_.craft.distance + rings_ahead * ring_span;
        const Pool& pool = world_.things;
        while (dealer_.distance <= horizon &&
               pool.count + std::size_t{lanes} <= pool.slots.size()) {
            if (dealer_.row < pattern().rows.size()) {
                lay_row();
            } else {
                choose_pattern();
            }
        }
    }

private:
    [[nodiscard]] const Pattern& pattern() const { return rules_.patterns.all[dealer_.pattern]; }
    [[nodiscard]] float speed() const { return rules_.speed(dealer_.level, world_.difficulty); }
    [[nodiscard]] Distance breather() const {
        return to_distance(rules_.course.breather * speed());
    }
    [[nodiscard]] Distance row_spacing() const {
        return to_distance(pattern().beat * speed() *
                           rules_.tempo(dealer_.level, world_.difficulty));
    }

    void lay_row() {
        const auto& row = pattern().rows[dealer_.row];
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            if (row[lane] == Pattern::empty) {
                continue;
            }
            const Vec2 heights = rules_.patterns.kinds[row[lane]].height;
            const float angle =
                to_float(lane) * (360.F / lanes) + pattern().twist * to_float(dealer_.row);
            world_.things.slots[world_.things.count++] = {
                .distance = dealer_.distance,
                .angle = wrap_degrees(dealer_.turn + (dealer_.mirrored ? -angle : angle)),
                .height = dealer_.random.between(heights.x, heights.y),
                .pace = speed(),
                .closest = untouched,
                .kind = row[lane],
                .zone = static_cast<std::uint8_t>(rules_.zone_index(dealer_.level)),
                .mirrored = dealer_.mirrored};
        }
        ++dealer_.row;
        dealer_.distance += dealer_.row < pattern().rows.size() ? row_spacing() : breather();
    }

    // No pattern of a deck comes twice until all have come once.
    std::size_t draw_from(const std::vector<std::size_t>& deck) {
        const auto used = [&](std::size_t i) { return (dealer_.used >> i & 1U) != 0; };
        auto card = static_cast<std::size_t>(dealer_.random.below(static_cast<int>(deck.size())));
        for (std::size_t tries = 0; used(card); card = (card + 1) % deck.size()) {
            dealer_.used = ++tries < deck.size() ? dealer_.used : 0;
        }
        dealer_.used |= std::uint64_t{1} << card;
        return deck[card];
    }

    std::size_t draw_rest() {
        const std::vector<std::size_t>& rests = rules_.course.rests;
        return rests[static_cast<std::size_t>(
            dealer_.random.below(static_cast<int>(rests.size())))];
    }

    std::size_t next_pattern(const Leg& leg) {
        const Zone& zone = rules_.zone(leg.level);
        const int opening = rules_.lap(leg.level) == 0 ? static_cast<int>(zone.opening.size()) : 0;
        const int turn = dealer_.dealt++;
        if (turn < opening) {
            const std::size_t lesson = zone.opening[static_cast<std::size_t>(turn)];
            auto& notices = dealer_.notices;
            notices = {
                notices[1], notices[2], {dealer_.distance, static_cast<std::uint16_t>(lesson)}};
            return lesson;
        }
        if ((turn - opening) % (rules_.course.rest_every + 1) < rules_.course.rest_every) {
            return draw_from(zone.deck);
        }
        if (!dealer_.prize_given && ring_at(dealer_.distance) > leg.first_ring + leg.rings / 3) {
            dealer_.prize_given = true;
            return rules_.course.prize;
        }
        return draw_rest();
    }

    // Makes a pattern the next, if it ends before the zone does.
    bool take(std::size_t index, const Leg& leg) {
        dealer_.pattern = static_cast<std::uint16_t>(index);
        const auto rows = static_cast<std::uint16_t>(pattern().rows.size());
        const bool fits = dealer_.distance + rows * row_spacing() < (leg.end() - 2) * ring_span;
        dealer_.row = fits ? 0 : rows;
        return fits;
    }

    void choose_pattern() {
        const Leg& leg = world_.track.legs[world_.track.leg_at(ring_at(dealer_.distance))];
        if (leg.level != dealer_.level) {
            dealer_.level = leg.level;
            dealer_.dealt = 0;
            dealer_.used = 0;
            dealer_.prize_given = false;
            dealer_.distance =
                std::max(dealer_.distance, (leg.first_ring + crossing_rings) * ring_span) +
                breather();
        }
        dealer_.turn = to_float(dealer_.random.below(sides)) * side_degrees;
        dealer_.mirrored = dealer_.random.below(2) == 1;
        if (dealer_.dealt == 0 && leg.first_ring == 0) {
            // A run's first pattern is laid in front of the craft, and not too soon.
            dealer_.turn = 0;
            dealer_.distance += breather() / 2;
        }
        if (!take(next_pattern(leg), leg) && !take(draw_rest(), leg)) {
            dealer_.distance = std::max(dealer_.distance + ring_span, leg.end() * ring_span);
        }
    }

    World& world_;
    const Rules& rules_;
    Dealer& dealer_;
};

} // namespace

void deal(World& world, const Rules& rules) {
    Pool& pool = world.things;
    const Distance behind = world.craft.distance - (rings_behind - 1) * ring_span;
    Thing* const kept = std::find_if(pool.begin(), pool.end(),
                                     [&](const Thing& thing) { return thing.distance >= behind; });
    if (kept != pool.begin()) {
        pool.count =
            static_cast<std::uint16_t>(std::copy(kept, pool.end(), pool.begin()) - pool.begin());
    }
    Dealing(world, rules).run();
}

} // namespace halfspace::pipe
