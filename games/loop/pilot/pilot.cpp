#include "loop/pilot/pilot.hpp"

#include "loop/sim/logic.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::loop {
namespace {

// How far ahead it notices things, and how wide a berth it gives them, in metres.
constexpr float pilot_sight = 42;
constexpr float berth = 2.8F;
// How far ahead it looks for what needs speed.
constexpr float far_sight = 150;
// An enemy this high above its road is a link in a bridge.
constexpr float link_height = 4.5F;
// The worst that a beginner misjudges its place by: across the road and along it.
constexpr Vec2 worst_error{5, 7};

// How much it wants to be in a lane.
enum class Worth : std::uint8_t { nothing, gem, parcel, booster, way_on, safety };

class Pilot {
public:
    Pilot(const World& world, const Rules& rules, Style style)
        : world_(world), rules_(rules), daring_(style == Style::daring) {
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
        watch_boss();
        if (daring_) {
            seek_route();
        }
        Input input{.x = steering()};
        if (must_wind_up()) {
            const bool slow = std::abs(body_.speed) < rules_.roll.wind_below;
            input.set(body_.speed > 0 ? Button::down : Button::up, !slow);
            return input.set(Button::action, slow && runner_.wound < rules_.roll.wind_ticks);
        }
        input.set(overshoots_ ? Button::down : Button::up);
        input.set(Button::fire, presses_jump());
        input.set(Button::action, rolls());
        return input;
    }

private:
    [[nodiscard]] const Section& section_at(float ahead) const {
        return road_.at(road_.place_at(here_ + ahead));
    }

    // How far ahead the first section is that passes a test, or `most` if none is nearer.
    template <class Test>
    [[nodiscard]] float distance_to(float most, Test test) const {
        for (std::size_t i = road_.span_at(runner_.spot.place);
             i < road_.sections.size() && road_.sections[i].distance < here_ + most; ++i) {
            if (test(road_.sections[i])) {
                return road_.sections[i].distance - here_;
            }
        }
        return most;
    }

    [[nodiscard]] static bool is_gap(const Section& section) { return section.form == Form::gap; }
    [[nodiscard]] static bool needs_speed(const Section& section) {
        return section.stunt == Stunt::loop || section.rolled || section.form == Form::water;
    }

    [[nodiscard]] bool presses_jump() const {
        const bool held = runner_.controls.jump_held;
        if (body_.grounded || runner_.timers.grace > 0) {
            return !held && (leap_ || at_edge() || skips());
        }
        if (const std::optional<Target> target = find_target(world_, rules_);
            target && wants(*target)) {
            return !held;
        }
        // A hop is enough for spikes, and a gap takes all that there is.
        const Quarry* boss = quarry(world_, rules_);
        const bool dashes = boss != nullptr && boss->bout(world_.chase.boss).strike == Strike::dash;
        const bool high =
            (daring_ && boss == nullptr) || dashes || link_ahead_ || distance_to(16, is_gap) < 16;
        return held && body_.flight.y > 0 && high;
    }

    [[nodiscard]] bool wants(const Target& target) const {
        return target.id >= max_things || takes_link(course_.things[target.id]);
    }

    [[nodiscard]] bool takes_link(const Thing& thing) const {
        const Section& below = course_.at(thing.spot);
        return thing.kind == Kind::enemy && below.lift == 0 &&
               (is_gap(below) ||
                (daring_ && thing.pose.position.y > below.pose.position.y + link_height));
    }

    [[nodiscard]] bool rolls() const {
        if (!body_.grounded) {
            return daring_ || attack_;
        }
        if (speed_ < rules_.slip.speed) {
            return false;
        }
        const bool downhill = body_.forward.y < -0.08F && section_.stunt != Stunt::planet;
        return attack_ ||
               (downhill && (daring_ || distance_to(far_sight, needs_speed) < far_sight));
    }

    // A loop that it is too slow for takes a dash from a standstill.
    [[nodiscard]] bool must_wind_up() const {
        const auto is_loop = [](const Section& section) { return section.stunt == Stunt::loop; };
        return runner_.act == Act::wind ||
               (body_.grounded && body_.speed < rules_.run.top_speed * 0.8F && body_.up.y > 0.95F &&
                distance_to(10, is_loop) < 10 && distance_to(10, is_loop) > -4);
    }

    // In the air it gets back the speed that water takes, and a roll there lands as a dash.
    [[nodiscard]] bool skips() const {
        if (section_.form == Form::water && section_.stunt == Stunt::none &&
            (daring_ || speed_ < rules_.surfaces.water_speed * 1.25F)) {
            return true;
        }
        const auto is_tricky = [](const Section& section) {
            return is_gap(section) || section.lip > 0 || section.stunt != Stunt::none ||
                   section.rolled || section.form == Form::rail ||
                   section.pose.rotation.forward.y < -0.1F ||
                   (section.has_open_edges() && section.half_width < 4.6F);
        };
        const float reach = 6 + speed_ * 62;
        return daring_ && rules_.moves.drop_ticks > 0 && speed_ > rules_.run.top_speed * 0.55F &&
               !busy_ && !world_.chase.begun && road_.sections.back().distance > here_ + reach &&
               distance_to(reach, is_tricky) >= reach;
    }

    void notice(const Thing& thing, std::size_t index) {
        const float ahead = thing.distance - here_;
        switch (thing.kind) {
        case Kind::gem:
        case Kind::parcel:
            if (thing.pose.position.y <
                    road_.surface(thing.spot.place, thing.left).position.y + 2 &&
                (!world_.chase.begun || world_.race.gems == 0)) {
                want(thing.left, ahead, thing.kind == Kind::gem ? Worth::gem : Worth::parcel);
            }
            break;
        case Kind::booster:
            want(thing.left, ahead, Worth::booster);
            busy_ = busy_ || ahead < 8 + speed_ * 70;
            break;
        case Kind::spring:
            want(daring_ || thing.target.road == thing.spot.road ? thing.left : -thing.left, ahead,
                 Worth::way_on);
            busy_ = true;
            break;
        case Kind::cannon: {
            const float shot = Motion(world_, rules_).shot_distance(thing) - here_;
            leap_ = leap_ ||
                    (std::abs(thing.left - left_) < berth && shot > 0 && shot < speed_ * 14 + 4);
            meet(thing);
            break;
        }
        case Kind::spikes:
        case Kind::crab:
        case Kind::hornet:
        case Kind::enemy:
            meet(thing);
            break;
        case Kind::platform:
            approach_platform(thing, index);
            break;
        default:
            break;
        }
    }

    // It judges a threat by where that will be when the two are level.
    void meet(const Thing& thing) {
        const Rotation& axes = thing.pose.rotation;
        const float resting = thing.distance - here_;
        const Motion then(world_, rules_, round_to_int(clamp(resting / speed_, 0, 90)));
        const Vec3 moved = axes.undo(then.position(thing) - thing.pose.position);
        const float ahead =
            resting + axes.undo(Motion(world_, rules_).position(thing) - thing.pose.position).z;
        const float left = thing.left + moved.x;
        if (takes_link(thing)) {
            want(left, ahead, Worth::way_on);
            link_ahead_ = busy_ = true;
            leap_ = leap_ || (!is_gap(course_.at(thing.spot)) && std::abs(left - left_) < 6 &&
                              ahead > 8 && ahead < 14 + speed_ * 20);
            return;
        }
        const Species* species =
            thing.kind == Kind::enemy ? &rules_.species[thing.species] : nullptr;
        const float height =
            dot(thing.pose.position - course_.surface(thing.spot).position, axes.up) + moved.y;
        if (species != nullptr && height > link_height && species->gait != Species::Gait::stomp) {
            return;
        }
        const bool guarded =
            species != nullptr && (species->armour != Species::Armour::none || species->moons > 0);
        const float wide = species != nullptr
                               ? species->radius + 1.5F + (species->moons > 0 ? species->orbit : 0)
                               : berth;
        const bool in_line = std::abs(left - left_) < wide && ahead > -1;
        if (!guarded && thing.kind != Kind::spikes && speed_ > rules_.slip.speed) {
            attack_ = attack_ || (in_line && ahead < speed_ * 12 + 4);
            return;
        }
        busy_ = busy_ || ahead < 8 + speed_ * 62;
        if (steers() && std::abs(left - lane_) < wide) {
            const float room = course_.at(thing.spot).half_width - 1.5F;
            const float side = left_ > left ? 1.F : -1.F;
            const float lane =
                std::abs(left + side * wide) < room ? left + side * wide : left - side * wide;
            if (std::abs(lane) < room) {
                want(lane, ahead, Worth::safety);
            }
        }
        const bool hit = std::abs(left - left_) < wide - 0.8F && ahead > 0;
        leap_ = leap_ || (hit && height < 2 &&
                          (species == nullptr || species->gait != Species::Gait::stomp) &&
                          ahead < speed_ * 16 + wide - 1);
    }

    // It heads for the nearest of the best things that it can still turn to.
    void want(float left, float ahead, Worth worth) {
        const bool reachable =
            ahead > 1 && ahead < pilot_sight &&
            std::abs(left - left_) < 1.5F + ahead * (worth >= Worth::way_on ? 0.55F : 0.3F);
        if (reachable && (worth > worth_ || (worth == worth_ && ahead < lane_ahead_))) {
            lane_ = left;
            lane_ahead_ = ahead;
            worth_ = worth;
        }
    }

    void watch_boss() {
        const Quarry* boss = quarry(world_, rules_);
        if (boss == nullptr) {
            return;
        }
        const Chase& chase = world_.chase;
        const float ahead = chase.position.z - here_;
        const BossFight fight{boss->kind};
        const Bout& bout = boss->bout(chase.boss);
        const PartSet open = boss->within_reach(chase.boss);
        if (open != 0 && bout.strike == Strike::dash) {
            want(chase.position.x * 0.6F, ahead, Worth::way_on);
            leap_ = leap_ || ahead < (daring_ ? rules_.moves.homing_range + 3 : bout.lead.x + 2);
        }
        for (std::size_t part = 0; bout.strike == Strike::roll && part < max_boss_parts; ++part) {
            if (has_part(open, part)) {
                const Vec3 place = chase.position + fight.mount(chase.boss, part);
                const float aside = std::abs(place.x - left_);
                want(place.x, 20 + aside, Worth::way_on);
                attack_ = attack_ || (std::abs(place.z - here_) < 5 && aside < 3);
            }
        }
        for (const Shot& shot : chase.shots) {
            if (shot.life > 0 && shot.kind != Ordnance::returned_ball) {
                watch_shot(shot);
            }
        }
    }

    void watch_shot(const Shot& shot) {
        const float ticks =
            (shot.position.z - here_) / std::max(speed_ - shot.velocity.z / 60, 0.01F);
        const float left = shot.position.x + shot.velocity.x / 60 * ticks;
        const bool due = ticks > 0 && ticks < 18 && std::abs(left - left_) < 2.2F;
        if (shot.kind != Ordnance::ball) {
            leap_ = leap_ || due;
        } else if (ticks > -5) {
            want(left, clamp(ticks * speed_, 8, pilot_sight - 1), Worth::way_on);
            attack_ = attack_ || (ticks < 18 && std::abs(left - left_) < 3);
        }
    }

    // It jumps at the last moment that would still bring it down on the start of a higher road.
    void seek_route() {
        for (const Road& route : course_.roads) {
            const Section& start = route.sections.front();
            const Vec3 way = start.pose.position - body_.position;
            const float ahead = dot(way, start.pose.rotation.forward);
            const float aside = dot(way, start.pose.rotation.left);
            if (ahead < -24 || ahead > 60 || (ahead < 3 && (body_.grounded || way.y > 0)) ||
                way.y < -8 || way.y > 16 || std::abs(aside) > 16) {
                continue;
            }
            busy_ = true;
            want(left_ + aside, clamp(ahead, 12, pilot_sight - 1), Worth::way_on);
            const Vec3 velocity = body_.velocity() + body_.up * rules_.air.jump;
            const float pace = std::max(dot(velocity, start.pose.rotation.forward), 0.05F);
            const float ticks = ahead / pace;
            const float height = (velocity.y - rules_.air.gravity * ticks / 2) * ticks;
            const bool ramp =
                distance_to(ahead, [](const Section& section) { return section.lip > 0; }) < ahead;
            leap_ = leap_ || (!ramp && way.y > 0 && height > way.y + 1.2F &&
                              std::abs(aside) < start.half_width + 1);
        }
    }

    // In the air, it holds back if it would come down beyond the next platform.
    void approach_platform(const Thing& platform, std::size_t index) {
        busy_ = true;
        if (body_.grounded || body_.tag == first_platform_tag + index || aiming_) {
            return;
        }
        aiming_ = true;
        const float gravity = rules_.air.gravity;
        const Vec3 way = Motion(world_, rules_, 20).position(platform) - body_.position;
        const float rise = body_.flight.y;
        const float ticks =
            (rise + std::sqrt(std::max(rise * rise - 2 * gravity * way.y, 0.F))) / gravity;
        overshoots_ = is_gap(section_) && speed_ * ticks > dot(way, body_.forward) + 2;
    }

    [[nodiscard]] bool at_edge() const {
        const float margin = speed_ * 5 + 0.3F;
        if (body_.tag >= first_platform_tag) {
            const Thing& platform = course_.things[body_.tag - first_platform_tag];
            const Vec3 middle = Motion(world_, rules_).position(platform);
            return dot(body_.position - middle, body_.forward) + margin > platform.half_length;
        }
        if (daring_ && section_.lip > 0 && section_at(margin).lip == 0) {
            return true;
        }
        // The step at the end of a ramp needs no jump.
        const bool step = (section_.lip > 0 || !body_.grounded) && !is_gap(section_at(margin + 7));
        return is_gap(section_at(margin)) && !step;
    }

    [[nodiscard]] bool steers() const {
        return section_.path == Path::free || section_.path == Path::lanes;
    }

    [[nodiscard]] std::int8_t steering() const {
        if (section_.path == Path::lanes) {
            return stick_at((runner_.cling.lane - lane_) / 1.5F);
        }
        if (section_.path != Path::free) {
            return 0;
        }
        const float reach = here_ + 5 + speed_ * 14;
        const float place = road_.place_at(reach);
        const Section& there = road_.at(place);
        const float room =
            std::max(there.half_width - (there.form == Form::road ? 1.4F : 2.6F), 0.F);
        const Pose goal = road_.surface(place, clamp(lane_, -room, room));
        const float beyond = std::max(reach - road_.sections.back().distance, 0.F);
        const Vec3 way = goal * Vec3{0, 0, beyond} - body_.position;
        return stick_at(-body_.bearing(way) / 24);
    }

    const World& world_;
    const Rules& rules_;
    bool daring_;
    const Course& course_ = rules_.course(world_);
    const Runner& runner_ = world_.runner;
    const Walker& body_ = runner_.body;
    const Road& road_ = course_.roads[runner_.spot.road];
    const Section& section_ = road_.at(runner_.spot.place);
    float here_ = road_.distance_at(runner_.spot.place);
    float speed_ = std::max(body_.headway(), 0.05F);
    float left_ = 0;

    float lane_ = 0;
    float lane_ahead_ = 0;
    Worth worth_ = Worth::nothing;
    bool leap_ = false;
    bool attack_ = false;
    bool link_ahead_ = false;
    // Something ahead must be met on the ground.
    bool busy_ = false;
    bool aiming_ = false;
    bool overshoots_ = false;
};

} // namespace

Input choose_input(const World& world, const Rules& rules, Style style) {
    if (world.race.phase != Phase::running) {
        return Input{}.set(Button::fire,
                           style == Style::daring && world.race.phase == Phase::finished);
    }
    return Pilot(world, rules, style).choose();
}

void misplace_runner(World& seen, const Rules& rules, Vec3 error) {
    Runner& runner = seen.runner;
    const Road& road = rules.course(seen).roads[runner.spot.road];
    const Section& section = road.at(runner.spot.place);
    if (section.stunt != Stunt::none) {
        return;
    }
    const Vec3 slip{error.x * worst_error.x, 0, error.z * worst_error.y};
    runner.body.position += section.pose.rotation * slip;
    runner.spot.place = road.place_at(road.distance_at(runner.spot.place) + slip.z);
}

} // namespace halfspace::loop
