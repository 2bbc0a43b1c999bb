// Fills the pipe with patterns: shuffled, turned and mirrored, with a breather after each.
#include "pipe/sim/logic.hpp"

#include "math/trig.hpp"
#include "pipe/sim/overlay.hpp"
#include "pipe/sim/pursuer.hpp"

#include <algorithm>

namespace halfspace::pipe {
namespace {

// Nothing has been this far from the craft.
constexpr float untouched = 100;
// The pipe is empty for this many seconds before a fork, which is time to reach either side.
constexpr float choosing_seconds = 0.9F;

class Dealing {
public:
    Dealing(World& world, const Rules& rules)
        : world_(world), rules_(rules), dealer_(world.dealer) {}

    void run() {
        const Pool& pool = world_.things;
        while (dealer_.distance <= horizon() && !awaits_fork() &&
               pool.count + std::size_t{lanes} <= pool.slots.size()) {
            if (rules_.forks && dealer_.distance > last_place() && leg().level == dealer_.level) {
                lay_fork();
            } else if (dealer_.row < pattern().rows.size()) {
                lay_row();
            } else {
                choose_pattern();
            }
        }
    }

private:
    [[nodiscard]] const Pattern& pattern() const { return rules_.patterns.all[dealer_.pattern]; }
    [[nodiscard]] float speed() const { return rules_.speed(dealer_.level, world_.difficulty); }
    [[nodiscard]] const Zone& zone() const { return rules_.zone(dealer_.level); }
    [[nodiscard]] const Leg& leg() const {
        return world_.track.legs[world_.track.leg_at(ring_at(dealer_.distance))];
    }
    [[nodiscard]] Distance breather() const {
        return to_distance(rules_.breather(dealer_.level) * speed());
    }
    [[nodiscard]] float tempo() const {
        return rules_.tempo(dealer_.level, world_.difficulty, way_);
    }
    [[nodiscard]] Distance row_spacing() const {
        return to_distance(pattern().beat * speed() * tempo());
    }

    // Traffic is seen nearer than the place where it will be met, so it is dealt sooner.
    [[nodiscard]] Distance horizon() const {
        const float closing = rules_.zone(leg().level).closing;
        return world_.craft.distance + to_distance(rings_ahead * ring_length / closing);
    }

    [[nodiscard]] Distance last_place() const {
        return leg().fork_ring() * ring_span - to_distance(choosing_seconds * speed());
    }

    // What the next zone holds depends on the branch that is taken.
    [[nodiscard]] bool awaits_fork() const {
        const Leg& own = world_.track.legs[1];
        return rules_.forks && own.side_taken == 0 && dealer_.distance >= own.end() * ring_span;
    }

    [[nodiscard]] bool duel_is_won() const {
        return dealer_.level == world_.status.level &&
               world_.pursuer.phase >= Pursuer::Phase::burning;
    }

    // `angle` is the pattern's own.
    void put(std::uint8_t index, float angle, Distance distance) {
        Pool& pool = world_.things;
        const Kind& kind = rules_.patterns.kinds[index];
        angle = wrap_degrees(dealer_.turn + (dealer_.mirrored ? -angle : angle));
        const bool over_lip = zone().trough() && std::abs(angle) > zone().lip &&
                              ring_at(distance) < leg().fork_ring();
        if (over_lip || pool.count == pool.slots.size()) {
            return;
        }
        pool.slots[pool.count++] = {.distance = distance,
                                    .angle = angle,
                                    .height = dealer_.random.between(kind.height.x, kind.height.y),
                                    .pace = speed(),
                                    .closest = untouched,
                                    .kind = index,
                                    .zone =
                                        static_cast<std::uint8_t>(rules_.zone_index(dealer_.level)),
                                    .mirrored = dealer_.mirrored,
                                    .unlaid = zone().duel && kind.hazard()};
    }

    void lay_row() {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            if (const std::uint8_t kind = pattern().rows[dealer_.row][lane];
                kind != Pattern::empty) {
                put(kind, lane_angle(pattern(), dealer_.row, lane), dealer_.distance);
            }
        }
        const Overlay& overlay = dealer_.overlay;
        for (const Overlay::Piece& piece : std::span(overlay.pieces).first(overlay.count)) {
            if (piece.step / overlay.steps_a_row == dealer_.row) {
                const int step = piece.step % overlay.steps_a_row;
                put(piece.kind, piece.angle,
                    dealer_.distance + row_spacing() * step / overlay.steps_a_row);
            }
        }
        ++dealer_.row;
        dealer_.distance += dealer_.row < pattern().rows.size() ? row_spacing() : breather();
    }

    // Ends the zone, with lines of gems that show from afar what each branch is worth.
    void lay_fork() {
        const Leg& leg = this->leg();
        dealer_.turn = 0;
        dealer_.mirrored = false;
        const std::uint8_t gem = rules_.gem.value_or(Pattern::empty);
        const bool open = gem != Pattern::empty && (!zone().duel || duel_is_won());
        for (int ring = leg.fork_ring() + 4; open && ring < leg.end(); ring += 2) {
            for (const int side : {-1, 1}) {
                const int lines =
                    rules_.way(side == leg.rich_side ? Way::rich : Way::calm).gem_lines;
                for (int line = 0; line < lines; ++line) {
                    put(gem, to_float(side * (90 + 16 * (2 * line + 1 - lines))), ring * ring_span);
                }
            }
        }
        dealer_.row = static_cast<std::uint16_t>(pattern().rows.size());
        dealer_.distance = std::max(dealer_.distance + 1, leg.end() * ring_span);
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

    std::size_t draw_rest() { return dealer_.random.pick(rules_.course.rests); }

    std::size_t draw_hazards(const Leg& leg) {
        const std::optional<Duel>& duel = zone().duel;
        const bool wounded = duel && leg.level == world_.status.level &&
                             2 * world_.pursuer.health <= rules_.pursuer_health(leg.level) &&
                             world_.pursuer.fights();
        const std::size_t index = draw_from(wounded ? duel->wounded : zone().deck);
        const int layers = rules_.way(way_).overlays +
                           rules_.course.lap_overlays * std::min(rules_.lap(leg.level), 100);
        dealer_.overlay =
            make_overlay(rules_, rules_.patterns.all[index],
                         {.level = leg.level, .speed = speed(), .tempo = tempo(), .layers = layers},
                         dealer_.random);
        return index;
    }

    // A duel seldom lasts for as long as it may, so its prizes come from the start.
    [[nodiscard]] bool prize_is_due(const Leg& leg) const {
        return dealer_.prizes_given < rules_.grades[world_.difficulty].prizes &&
               rules_.way(way_).prize && rules_.lap(leg.level) < rules_.course.prize_laps &&
               ring_at(dealer_.distance) > leg.first_ring + (zone().duel ? 0 : leg.rings / 3);
    }

    std::size_t next_pattern(const Leg& leg) {
        if (duel_is_won()) {
            return rules_.ending && in_ending(world_, rules_) ? rules_.ending->pattern
                                                              : draw_rest();
        }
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
        const int rest_every = rules_.course.rest_every +
                               rules_.course.lap_rest_every * std::min(rules_.lap(leg.level), 100);
        if ((turn - opening) % (rest_every + 1) < rest_every) {
            return draw_hazards(leg);
        }
        if (prize_is_due(leg)) {
            ++dealer_.prizes_given;
            return rules_.course.prize;
        }
        return zone.duel ? draw_hazards(leg) : draw_rest();
    }

    // Makes a pattern the next, if it ends before the zone does. A fork cuts it short instead.
    bool take(std::size_t index, const Leg& leg) {
        dealer_.pattern = static_cast<std::uint16_t>(index);
        const auto rows = static_cast<std::uint16_t>(pattern().rows.size());
        const bool fits =
            rules_.forks || dealer_.distance + rows * row_spacing() < (leg.end() - 2) * ring_span;
        dealer_.row = fits ? 0 : rows;
        return fits;
    }

    void choose_pattern() {
        const Leg& leg = this->leg();
        way_ = leg.way;
        dealer_.overlay.count = 0;
        if (leg.level != dealer_.level) {
            dealer_.level = leg.level;
            dealer_.dealt = 0;
            dealer_.used = 0;
            dealer_.prizes_given = 0;
            dealer_.distance =
                std::max(dealer_.distance, (leg.first_ring + crossing_rings) * ring_span) +
                (rules_.forks && leg.first_ring > 0 ? breather() / 3 : breather());
            if (const std::optional<Duel>& duel = zone().duel) {
                const Distance entry = std::max(leg.first_ring, start_ring) * ring_span;
                dealer_.distance = entry + to_distance((passing_seconds + duel->lead) * speed());
            }
        }
        dealer_.turn = to_float(dealer_.random.below(sides)) * side_degrees;
        dealer_.mirrored = dealer_.random.below(2) == 1;
        if (dealer_.dealt == 0 && leg.first_ring == 0) {
            // A run's first pattern is laid in front of the craft, and not too soon.
            dealer_.turn = 0;
            dealer_.distance += zone().duel ? 0 : breather() / 2;
        }
        // The middle of a pattern's rows lies along the bottom of a trough.
        dealer_.turn = zone().trough() ? 180 : dealer_.turn;
        if (!take(next_pattern(leg), leg) && !take(draw_rest(), leg)) {
            dealer_.distance = std::max(dealer_.distance + ring_span, leg.end() * ring_span);
        }
    }

    World& world_;
    const Rules& rules_;
    Dealer& dealer_;
    Way way_ = leg().way;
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
