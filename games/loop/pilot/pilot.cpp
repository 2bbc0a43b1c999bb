#include "loop/pilot/pilot.hpp"

#include "loop/sim/logic.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::loop {
namespace {

// How far ahead it notices things, and how wide a berth it gives them, in metres.
constexpr float pilot_sight = 42;
constexpr float berth = 2.8F;

class Pilot {
public:
    Pilot(const World& world, const Rules& rules, Route route)
        : world_(world), rules_(rules), route_(route), course_(rules.course(world)),
          runner_(world.runner), body_(runner_.body), road_(course_.roads[runner_.spot.road]),
          here_(road_.distance_at(runner_.spot.place)),
          speed_(std::max(dot(body_.velocity(), body_.forward), 0.05F)) {
        const Pose middle = road_.surface(runner_.spot.place);
        left_ = dot(body_.position - middle.position, middle.rotation.left);
    }

    Input choose() {
        for (std::size_t i = 0; i < course_.things.size(); ++i) {
            const Thing& thing = course_.things[i];
            if (thing.spot.road == runner_.spot.road && thing.distance > here_ - 3 &&
                thing.distance < here_ + pilot_sight + 20 && !world_.race.is_gone(i)) {
                notice(thing, i);
            }
        }
        const bool rising = !body_.grounded && body_.flight.y > 0 && runner_.controls.jump_held;
        const bool leap = body_.grounded && (edge_is_near() || danger_);
        // A hop is enough for spikes, and a gap takes all that there is.
        const bool hold = rising && form_at(speed_ * 12) == Form::gap;
        const bool downhill = body_.forward.y < -0.12F && speed_ > rules_.run.top_speed * 0.9F;
        Input input{.x = steering()};
        input.set(overshoots_ ? Button::down : Button::up);
        input.set(Button::fire, hold || (leap && !runner_.controls.jump_held));
        input.set(Button::action, speed_ > rules_.slip.speed && (attack_ || downhill));
        return input;
    }

private:
    [[nodiscard]] Form form_at(float ahead) const {
        return road_.at(road_.place_at(here_ + ahead)).form;
    }

    void notice(const Thing& thing, std::size_t index) {
        const float ahead = thing.distance - here_;
        const bool in_line = std::abs(thing.left - left_) < berth + std::abs(thing.swing.x);
        switch (thing.kind) {
        case Kind::gem:
            if (thing.pose.position.y <
                road_.surface(thing.spot.place, thing.left).position.y + 2) {
                want(thing.left, ahead, 1);
            }
            break;
        case Kind::booster:
            want(thing.left, ahead, 2);
            break;
        case Kind::spring:
            want(route_ == Route::high || thing.target.road == thing.spot.road ? thing.left
                                                                               : -thing.left,
                 ahead, 3);
            break;
        case Kind::spikes:
            danger_ = danger_ || (in_line && ahead > 0 && ahead < speed_ * 16 + 1.5F);
            break;
        case Kind::cannon: {
            const float shot = Motion(world_, rules_).shot_distance(thing) - here_;
            danger_ = danger_ || (in_line && shot > 0 && shot < speed_ * 14 + 4);
            [[fallthrough]];
        }
        case Kind::crab:
        case Kind::hornet:
            if (in_line && ahead < speed_ * 8 + 3 + std::abs(thing.swing.z)) {
                (speed_ > rules_.slip.speed ? attack_ : danger_) = true;
            }
            break;
        case Kind::platform:
            approach_platform(thing, index);
            break;
        default:
            break;
        }
    }

    // It heads for the nearest of the best things that it can still turn to.
    void want(float left, float ahead, int worth) {
        const bool reachable =
            ahead > 1 && ahead < pilot_sight && std::abs(left - left_) < 1.5F + ahead * 0.3F;
        if (reachable && (worth > worth_ || (worth == worth_ && ahead < lane_ahead_))) {
            lane_ = left;
            lane_ahead_ = ahead;
            worth_ = worth;
        }
    }

    // In the air, it holds back if it would come down beyond the next platform.
    void approach_platform(const Thing& platform, std::size_t index) {
        if (body_.grounded || body_.tag == first_platform_tag + index || aiming_) {
            return;
        }
        aiming_ = true;
        const float gravity = rules_.air.gravity;
        const Vec3 way = Motion(world_, rules_, 20).position(platform) - body_.position;
        const float rise = body_.flight.y;
        const float ticks =
            (rise + std::sqrt(std::max(rise * rise - 2 * gravity * way.y, 0.F))) / gravity;
        overshoots_ = form_at(0) == Form::gap && speed_ * ticks > dot(way, body_.forward) + 2;
    }

    [[nodiscard]] bool edge_is_near() const {
        const float margin = speed_ * 5 + 0.3F;
        if (body_.tag < first_platform_tag) {
            return form_at(margin) == Form::gap;
        }
        const Thing& platform = course_.things[body_.tag - first_platform_tag];
        const Vec3 middle = Motion(world_, rules_).position(platform);
        return dot(body_.position - middle, body_.forward) + margin > platform.half_length;
    }

    [[nodiscard]] std::int8_t steering() const {
        if (road_.at(runner_.spot.place).path != Path::free) {
            return 0;
        }
        const float place = road_.place_at(here_ + 5 + speed_ * 14);
        const float room = std::max(road_.at(place).half_width - 1.2F, 0.F);
        const Vec3 way = road_.surface(place, clamp(lane_, -room, room)).position - body_.position;
        const float error = atan2_deg(dot(way, body_.left()), dot(way, body_.forward));
        return stick_at(-error / 24);
    }

    const World& world_;
    const Rules& rules_;
    Route route_;
    const Course& course_;
    const Runner& runner_;
    const Walker& body_;
    const Road& road_;
    float here_;
    float speed_;
    float left_ = 0;

    float lane_ = 0;
    float lane_ahead_ = 0;
    int worth_ = 0;
    bool danger_ = false;
    bool attack_ = false;
    bool aiming_ = false;
    bool overshoots_ = false;
};

} // namespace

Input choose_input(const World& world, const Rules& rules, Route route) {
    return world.race.phase == Phase::running ? Pilot(world, rules, route).choose() : Input{};
}

} // namespace halfspace::loop
