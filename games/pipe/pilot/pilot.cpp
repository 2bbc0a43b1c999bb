#include "pipe/pilot/pilot.hpp"

#include "math/trig.hpp"
#include "pipe/sim/collision.hpp"
#include "pipe/sim/pursuer.hpp"
#include "world/body.hpp"

#include <algorithm>

namespace halfspace::pipe {
namespace {

// The plan is a grid of costs: bins round the pipe, by slices of time. A slice is as long as the
// craft takes to cross a bin at this share of its full steering.
constexpr int bins = 64;
constexpr int slices = 40;
constexpr float bin_degrees = 360.F / bins;
constexpr float steering_share = 0.85F;

constexpr int crash_cost = 4000;
constexpr int hole_cost = 120;
constexpr int brush_cost = 200;
constexpr int move_cost = 2;
constexpr int pickup_gain = 40;
constexpr int near_miss_gain = 60;
constexpr int goal_gain = 150;

// The worst that a beginner misjudges the craft's place by: in degrees, and in units along.
constexpr float worst_angle = 18;
constexpr float worst_distance = 5;

class Plan {
public:
    // `overdrive` is the ticks of it that there are, or would be if it were started now.
    Plan(const World& world, const Rules& rules, bool for_score, int overdrive)
        : world_(world), rules_(rules), for_score_(for_score),
          overdrive_(to_float(overdrive) * tick_seconds) {
        const Leg& leg = world.track.legs[1];
        for (const Thing& thing : world.things) {
            // What is past a fork has no say in which side it takes.
            if (to_units(thing.distance - craft_.distance) > sight_ ||
                (rules.forks && leg.side_taken == 0 &&
                 ring_at(thing.distance) >= leg.fork_ring())) {
                break;
            }
            if (thing.there() && !thing.passed) {
                consider(thing, rules.patterns.kinds[thing.kind]);
            }
        }
        consider_goals();
        if (wall_.lip < 170) {
            mark(180, 180 - wall_.lip + lip_margin, {0, to_float(last_slice_) * slice_seconds_},
                 crash_cost);
        }
        solve();
    }

    // Whether the best way on hits nothing.
    [[nodiscard]] bool is_safe() { return cell(0, best_bin()) < crash_cost / 4; }

    [[nodiscard]] Input input() {
        const float stick = (to_float(best_bin()) - rest_ / bin_degrees) * 1.5F * sense_ -
                            wall_.drift / rules_.craft.steering;
        Input input{.x = stick_at(stick)};
        return input.set(Button::fire, jump_ && !craft_.jump_held);
    }

private:
    using Row = std::array<int, bins>;

    int& cell(std::size_t slice, int bin) {
        return costs_[slice][static_cast<unsigned>(bin) % bins];
    }

    // Each cell becomes the cost of the best way on from it. Moving late costs a little more.
    void solve() {
        for (std::size_t slice = last_slice_; slice > 0; --slice) {
            const Row& next = costs_[slice];
            Row& row = costs_[slice - 1];
            const int move = move_cost + static_cast<int>(slice / 8);
            for (std::size_t bin = 1; bin + 1 < bins; ++bin) {
                row[bin] += std::min(next[bin], std::min(next[bin + 1], next[bin - 1]) + move);
            }
            row.front() += std::min(next.front(), std::min(next[1], next.back()) + move);
            row.back() += std::min(next.back(), std::min(next.front(), next[bins - 2]) + move);
        }
    }

    [[nodiscard]] int best_bin() {
        const int here = round_to_int(rest_ / bin_degrees);
        int best = here;
        for (const int bin : {here - 1, here + 1}) {
            best = cell(0, bin) + move_cost <= cell(0, best) ? bin : best;
        }
        return best;
    }

    // Adds a cost to the bins within `half` degrees of an angle, between two times.
    void mark(float angle, float half, Vec2 seconds, int cost) {
        const int last = std::min(floor_to_int(seconds.y / slice_seconds_), slices - 1);
        const int left = -floor_to_int((half - angle) / bin_degrees);
        const int right = std::min(floor_to_int((angle + half) / bin_degrees), left + bins - 1);
        for (int i = std::max(floor_to_int(seconds.x / slice_seconds_), 0); i <= last; ++i) {
            const auto slice = static_cast<std::size_t>(i);
            for (int bin = left; bin <= right; ++bin) {
                cell(slice, bin) += cost;
            }
            last_slice_ = std::max(last_slice_, slice);
        }
    }

    // Something to be at as the craft arrives.
    void attract(float angle, float half, float arrival, int gain) {
        const float early = arrival - rules_.craft.ease;
        mark(angle, half, {early, std::max(early, 0.F)}, -gain);
    }

    // The side of a fork, and a pursuer to ram.
    void consider_goals() {
        const Leg& leg = world_.track.legs[1];
        if (rules_.forks && leg.side_taken == 0) {
            const bool rich = for_score_ && craft_.shields >= 2;
            const float side = to_float(rich ? leg.rich_side : -leg.rich_side);
            const float arrival = to_units(leg.fork_ring() * ring_span - craft_.distance) / speed_;
            attract(90 * side, 65, std::min(arrival, 100.F), goal_gain);
        }
        if (const Pursuer& pursuer = world_.pursuer; pursuer.phase == Pursuer::Phase::chased) {
            // It is followed, since where it will be is not known.
            for (const float seconds : {0.15F, 0.3F, 0.6F, 1.5F}) {
                attract(pursuer.angle, bin_degrees, seconds, goal_gain / 2);
            }
        }
    }

    void consider(const Thing& thing, const Kind& kind) {
        const CraftRules& craft = rules_.craft;
        const float arrival = to_units(thing.distance - craft_.distance) / speed_;
        if (kind.motion == Motion::sink) {
            return;
        }
        if (!kind.hazard() ||
            (kind.light && arrival < overdrive_ - 0.4F && !world_.pursuer.fights())) {
            const bool great = kind.form == Form::shield || kind.form == Form::pad;
            attract(thing.angle, bin_degrees, arrival, (great ? 4 : 1) * pickup_gain);
            return;
        }
        const float girth =
            zone_.swell > 0 ? shape_at(world_.track, rules_, thing.distance).girth : 1;
        const Footprint print = footprint(thing, rules_, girth);
        const float beside = print.beside / speed_;
        const Vec2 seconds{arrival - beside - craft.ease, arrival + beside - craft.ease / 2};
        if (is_low(kind, thing.height, craft)) {
            consider_jump(thing, print, arrival);
            if (kind.form == Form::hole) {
                mark(thing.angle, print.half + bin_degrees, {seconds.y, seconds.y}, hole_cost);
            }
            return;
        }
        const auto block = [&](float angle) {
            mark(angle, print.half + bin_degrees / 2, seconds, crash_cost);
            mark(angle, print.half + bin_degrees * 1.3F, seconds, brush_cost);
        };
        block(thing.angle);
        if (print.far_end) {
            block(*print.far_end);
        }
        if (daring_) {
            for (const float side : {-1.F, 1.F}) {
                attract(thing.angle + side * (print.half + 1.8F * bin_degrees), bin_degrees / 2,
                        arrival, near_miss_gain);
            }
        }
        if (for_score_ && kind.form == Form::car && arrival > 0.6F) {
            attract(thing.angle, bin_degrees, arrival - 0.5F, pickup_gain);
        }
    }

    void consider_jump(const Thing& thing, const Footprint& print, float arrival) {
        const float half_jump = to_float(rules_.craft.jump_ticks) * tick_seconds / 2;
        const bool hole = rules_.patterns.kinds[thing.kind].form == Form::hole;
        // A hole may yet be steered round, so its jump is left until later.
        const float lead = hole ? print.beside / speed_ + 0.13F : half_jump;
        const float aside = std::abs(wrap_degrees(thing.angle - (hole ? rest_ : craft_.angle)));
        jump_ = jump_ || (arrival > 0 && arrival < lead && (craft_.air == 0 || hole) &&
                          aside < print.half + (hole ? 7.F : 45.F));
    }

    const World& world_;
    const Rules& rules_;
    bool for_score_;
    float overdrive_;
    const Craft& craft_ = world_.craft;
    const Zone& zone_ = rules_.zone(world_.status.level);
    WallShape wall_ = shape_at(world_.track, rules_, craft_.distance);
    float slice_seconds_ =
        bin_degrees / std::max(rules_.craft.steering * steering_share - zone_.turn, 5.F);
    float sense_ = outsideness(world_, rules_) > 0.5F ? -1 : 1;
    // Where the craft would come to rest. Unlike the craft, that answers the stick at once.
    float rest_ = craft_.angle + (craft_.spin * sense_ + wall_.drift) * rules_.craft.ease;
    float usual_speed_ = zone_speed(world_, rules_);
    float speed_ =
        std::max({craft_.speed, wanted_speed(world_, rules_),
                  overdrive_ > 0 && rules_.overdrive ? usual_speed_* rules_.overdrive->speed : 0});
    // In units.
    float sight_ = zone_.lamp > 0 ? zone_.lamp* usual_speed_ : speed_* slices* slice_seconds_;
    // Whether it goes out of its way for near misses.
    bool daring_ =
        for_score_ || (world_.pursuer.fights() && craft_.overdrive.charge < OverdriveRules::full);
    std::array<Row, slices> costs_{};
    std::size_t last_slice_ = 0;
    bool jump_ = false;
};

} // namespace

Input choose_input(const World& world, const Rules& rules, bool for_score) {
    const Overdrive& overdrive = world.craft.overdrive;
    const bool wanted =
        world.pursuer.fights() ? world.pursuer.phase == Pursuer::Phase::laying : for_score;
    if (rules.overdrive && overdrive.charge == OverdriveRules::full && wanted) {
        if (Plan flat_out(world, rules, for_score, rules.overdrive->ticks); flat_out.is_safe()) {
            return flat_out.input().set(Button::action);
        }
    }
    return Plan(world, rules, for_score, overdrive.ticks).input();
}

void misjudge_place(World& seen, Vec3 error) {
    seen.craft.angle = wrap_degrees(seen.craft.angle + worst_angle * error.x);
    seen.craft.distance += to_distance(worst_distance * error.y);
}

} // namespace halfspace::pipe
