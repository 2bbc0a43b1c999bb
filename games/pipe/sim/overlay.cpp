#include "pipe/sim/overlay.hpp"

#include "math/trig.hpp"
#include "pipe/sim/collision.hpp"

#include <algorithm>

namespace halfspace::pipe {
namespace {

// A set of angles: bit n stands for n 64ths of the way round the pipe.
using Angles = std::uint64_t;
constexpr int bins = 64;
constexpr float bin_degrees = 360.F / bins;
constexpr Angles all_round = ~Angles{0};

// A pattern is cut into steps, and one that has more than this many is left as it is.
constexpr std::size_t max_steps = 96;
// Degrees of room that a way through has beside the pattern's own hazards.
constexpr float base_room = 3;

Angles arc(float angle, float half) {
    const int first = -floor_to_int((half - angle) / bin_degrees);
    const int last = std::min(floor_to_int((angle + half) / bin_degrees), first + bins - 1);
    Angles set = 0;
    for (int bin = first; bin <= last; ++bin) {
        set |= Angles{1} << (static_cast<unsigned>(bin) % bins);
    }
    return set;
}

Angles widened(Angles set, int by) {
    for (; by > 0 && set != all_round; --by) {
        set |= set << 1U | set >> 63U | set >> 1U | set << 63U;
    }
    return set;
}

class Layerer {
public:
    Layerer(const Rules& rules, const Pattern& base, const Layering& layering)
        : rules_(rules), base_(base), layering_(layering), zone_(rules.zone(layering.level)),
          steps_a_row_(
              static_cast<std::size_t>(1 + floor_to_int(base.beat / squeezed(rules.squeeze.step)))),
          steps_((base.rows.size() - 1) * steps_a_row_ + 1),
          // A trough's patterns lie with their angle of 180 at the bottom.
          wall_(zone_.trough() ? arc(180, zone_.lip - lip_margin) : all_round) {}

    Overlay make(Random& random) {
        Overlay overlay{.steps_a_row = static_cast<std::uint8_t>(steps_a_row_)};
        if (steps_ > max_steps) {
            return overlay;
        }
        survey_base();
        // Each step draws the same layers, so that their rows make up patterns.
        const Random first = random;
        for (std::size_t step = 0; step < steps_; ++step) {
            random = first;
            for (int layer = 0; layer < layering_.layers; ++layer) {
                add_row(overlay, draw_layer(random), step);
            }
        }
        return overlay;
    }

private:
    struct Layer {
        const Pattern* pattern = nullptr;
        float turn = 0;
    };
    struct Step {
        // Where the craft cannot be, where a thing stands already, and where one blocks the view.
        Angles blocked = 0;
        Angles taken = 0;
        Angles tall = 0;
        // The greatest Footprint::beside of its hazards.
        float beside = 0;
    };

    [[nodiscard]] float squeezed(Vec2 pair) const { return rules_.squeezed(pair, layering_.level); }

    [[nodiscard]] Layer draw_layer(Random& random) const {
        const std::size_t pattern = random.pick(zone_.overlays);
        return {&rules_.patterns.all[pattern], to_float(random.below(sides)) * side_degrees};
    }

    // The step with one more thing in it, which is the pattern's own or else added.
    [[nodiscard]] Step with(Step step, std::uint8_t index, float angle, bool own) const {
        const float room = own ? base_room : added_room_;
        const Kind& kind = rules_.patterns.kinds[index];
        const Thing thing{.angle = wrap_degrees(angle),
                          .height = kind.height.y,
                          .pace = layering_.speed,
                          .kind = index,
                          .zone = static_cast<std::uint8_t>(rules_.zone_index(layering_.level))};
        const Footprint print = footprint(thing, rules_, 1 - zone_.swell);
        step.taken |= arc(thing.angle, 360.F / lanes - bin_degrees);
        const bool jumped = own && is_low(kind, kind.height.y, rules_.craft);
        if (kind.hazard() && !kind.harmless && !jumped) {
            step.blocked |= arc(thing.angle, print.half + room);
            step.blocked |= print.far_end ? arc(*print.far_end, print.half + room) : 0;
            step.tall |= arc(thing.angle, 360.F / lanes / 2);
            step.beside = std::max(step.beside, print.beside);
        }
        return step;
    }

    void survey_base() {
        for (std::size_t row = 0; row < base_.rows.size(); ++row) {
            Step& step = plan_[row * steps_a_row_];
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                if (const std::uint8_t kind = base_.rows[row][lane]; kind != Pattern::empty) {
                    step = with(step, kind, lane_angle(base_, row, lane), true);
                }
            }
        }
    }

    // The bins that the craft can cross, flat out, in some seconds of the zone's own speed.
    [[nodiscard]] int reach(float seconds, float beside) const {
        const float clear = (seconds - beside / layering_.speed) / rules_.top_boost();
        return floor_to_int(std::max(clear, 0.F) * steering_ / bin_degrees);
    }

    [[nodiscard]] bool passable() const {
        const float seconds = base_.beat * layering_.tempo / to_float(steps_a_row_);
        Angles open = all_round;
        float beside = 0;
        for (std::size_t i = steps_; i-- > 0;) {
            open =
                widened(open, reach(seconds, beside + plan_[i].beside)) & wall_ & ~plan_[i].blocked;
            beside = plan_[i].beside;
        }
        return (widened(open, reach(rules_.breather(layering_.level), beside)) & wall_) == wall_;
    }

    // Where a hazard would stand on another thing, or hide the next one, or be hidden by the last.
    [[nodiscard]] Angles crowded(std::size_t step) const {
        return plan_[step].taken | (step > 0 ? plan_[step - 1].tall : 0) |
               (step + 1 < steps_ ? plan_[step + 1].tall : 0);
    }

    void add_row(Overlay& overlay, const Layer& layer, std::size_t step) {
        const Pattern& pattern = *layer.pattern;
        const PatternRow& row = pattern.rows[step % pattern.rows.size()];
        for (std::size_t lane = 0; lane < lanes && overlay.count < overlay.pieces.size(); ++lane) {
            const float angle = wrap_degrees(layer.turn + lane_angle(pattern, step, lane));
            const Step before = plan_[step];
            if (row[lane] == Pattern::empty ||
                (arc(angle, bin_degrees / 2) & (crowded(step) | ~wall_)) != 0) {
                continue;
            }
            plan_[step] = with(before, row[lane], angle, false);
            if (passable()) {
                overlay.pieces[overlay.count++] = {angle, static_cast<std::uint16_t>(step),
                                                   row[lane]};
            } else {
                plan_[step] = before;
            }
        }
    }

    const Rules& rules_;
    const Pattern& base_;
    Layering layering_;
    const Zone& zone_;
    std::size_t steps_a_row_;
    std::size_t steps_;
    Angles wall_;
    float added_room_ = squeezed(rules_.squeeze.room);
    // Degrees a second that a way through may ask for.
    float steering_ = rules_.craft.steering * squeezed(rules_.squeeze.steering) - zone_.turn;
    std::array<Step, max_steps> plan_{};
};

} // namespace

Overlay make_overlay(const Rules& rules, const Pattern& base, const Layering& layering,
                     Random& random) {
    if (layering.layers == 0 || rules.zone(layering.level).overlays.empty()) {
        return {};
    }
    return Layerer(rules, base, layering).make(random);
}

} // namespace halfspace::pipe
