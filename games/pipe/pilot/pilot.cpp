#include "pipe/pilot/pilot.hpp"

#include "math/trig.hpp"
#include "pipe/sim/collision.hpp"
#include "pipe/sim/logic.hpp"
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
constexpr int brush_cost = 200;
constexpr int move_cost = 2;
constexpr int pickup_gain = 40;

class Plan {
public:
    Plan(const World& world, const Rules& rules)
        : rules_(rules), craft_(world.craft),
          slice_seconds_(bin_degrees / (rules.craft.steering * steering_share)),
          sense_(outsideness(world, rules) > 0.5F ? -1 : 1),
          // Where the craft would come to rest. Unlike the craft, that answers the stick at once.
          rest_(craft_.angle + craft_.spin * sense_ * rules.craft.ease),
          speed_(std::max(craft_.speed, rules.speed(world.status.level, world.difficulty))) {
        for (const Thing& thing : world.things) {
            if (!thing.gone && !thing.passed) {
                consider(thing, rules.patterns.kinds[thing.kind]);
            }
        }
    }

    [[nodiscard]] Input input() {
        for (std::size_t slice = last_slice_; slice > 0; --slice) {
            // Each cell becomes the cost of the best way on from it. Moving late costs a little
            // more.
            const Row& next = costs_[slice];
            Row& row = costs_[slice - 1];
            const int move = move_cost + static_cast<int>(slice / 8);
            for (std::size_t bin = 0; bin < bins; ++bin) {
                row[bin] += std::min(
                    next[bin],
                    std::min(next[(bin + 1) % bins], next[(bin + bins - 1) % bins]) + move);
            }
        }
        const int here = round_to_int(rest_ / bin_degrees);
        int best = here;
        for (const int bin : {here - 1, here + 1}) {
            best = cell(0, bin) + move_cost <= cell(0, best) ? bin : best;
        }
        const float stick = (to_float(best) - rest_ / bin_degrees) * 1.5F * sense_;
        Input input{.x = stick_at(stick)};
        return input.set(Button::fire, jump_ && !craft_.jump_held);
    }

private:
    using Row = std::array<int, bins>;

    int& cell(std::size_t slice, int bin) {
        return costs_[slice][static_cast<unsigned>(bin) % bins];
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

    void consider(const Thing& thing, const Kind& kind) {
        const CraftRules& craft = rules_.craft;
        const float arrival = to_units(thing.distance - craft_.distance) / speed_;
        if (arrival > slices * slice_seconds_ || kind.motion == Motion::sink) {
            return;
        }
        if (!kind.hazard()) {
            const float early = arrival - craft.ease;
            const int gain = kind.form == Form::gem ? pickup_gain : 4 * pickup_gain;
            mark(thing.angle, bin_degrees, {early, std::max(early, 0.F)}, -gain);
            return;
        }
        const Section& section = rules_.zones[thing.zone].section;
        const Pose seat = section.seat(thing.angle);
        const float degrees_a_unit =
            (180 / pi) / (length(seat.position) - (section.outside ? 0 : 0.6F));
        const float beside = (kind.depth / 2 + craft_reach(craft)) / speed_;
        const float moved = std::abs(stance(thing, kind, beside * speed_).angle - thing.angle);
        const float half = (kind.width / 2 + half_span()) * degrees_a_unit + moved;
        if (thing.height < 0.6F * craft.jump_height) {
            const float half_jump = to_float(craft.jump_ticks) * tick_seconds / 2;
            jump_ = jump_ || (arrival > 0 && arrival < half_jump && craft_.air == 0 &&
                              std::abs(wrap_degrees(thing.angle - craft_.angle)) < half + 45);
            return;
        }
        const Vec2 seconds{arrival - beside - craft.ease, arrival + beside - craft.ease / 2};
        const auto block = [&](float angle) {
            mark(angle, half + bin_degrees / 2, seconds, crash_cost);
            mark(angle, half + bin_degrees * 1.3F, seconds, brush_cost);
        };
        block(thing.angle);
        // A beam reaches the far wall too.
        const float across = -2 * dot(seat.position, seat.rotation.up);
        if (!section.outside && thing.height > across - 2) {
            const Vec3 end = seat * Vec3{0, across, 0};
            block(atan2_deg(-end.x, -end.y));
        }
    }

    [[nodiscard]] float half_span() const {
        float widest = 0;
        for (const Vec3 ball : rules_.craft.balls) {
            widest = std::max(widest, std::abs(ball.x));
        }
        return widest + rules_.craft.ball_radius;
    }

    const Rules& rules_;
    const Craft& craft_;
    float slice_seconds_;
    float sense_;
    float rest_;
    float speed_;
    std::array<Row, slices> costs_{};
    std::size_t last_slice_ = 0;
    bool jump_ = false;
};

} // namespace

Input choose_input(const World& world, const Rules& rules) {
    return Plan(world, rules).input();
}

} // namespace halfspace::pipe
