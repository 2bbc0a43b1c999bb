#include "loop/contacts.hpp"

#include "loop/motion.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::loop {
namespace {

// Nothing that rests further off than this, in metres, can swing into reach.
constexpr float thing_range = 32;
// A spring's arc peaks at least this far above where it ends.
constexpr float spring_clearance = 2.5F;
// In ticks. An arc's height goes with the square of its time, so a slow spring would throw the
// runner out of the world.
constexpr float longest_throw = 600;
constexpr std::uint16_t boost_ticks = 40;

class Contacts {
public:
    Contacts(World& world, const Data& data, Vec3 from, Feedback& feedback)
        : world_(world), data_(data), feedback_(feedback), rules_(data.rules.things),
          course_(data.course(world)), motion_(world, data), runner_(world.runner),
          body_(world.runner.body), from_(from) {}

    void run() {
        for (std::size_t i = 0; i < course_.things.size(); ++i) {
            const Thing& thing = course_.things[i];
            const Vec3 apart = thing.pose.position - body_.position;
            if ((dot(apart, apart) < thing_range * thing_range || thing.kind == Kind::cannon) &&
                !world_.race.is_gone(i)) {
                meet(thing, i);
            }
        }
        move_loose_gems();
    }

private:
    // Against the whole of this tick's path, so that no speed skips anything.
    [[nodiscard]] bool within(Vec3 point, float reach) const {
        const Vec3 path = body_.position - from_;
        const float t = clamp(dot(point - from_, path) / std::max(dot(path, path), 1e-9F), 0, 1);
        return length(from_ + path * t - point) < reach;
    }

    void meet(const Thing& thing, std::size_t index) {
        const Vec3 position = motion_.position(thing);
        const Vec3 middle = position + thing.pose.rotation.up * 0.7F;
        switch (thing.kind) {
        case Kind::gem:
            if (within(position, rules_.gem_reach)) {
                world_.race.remove(index);
                world_.status.add_score(data_.rules.score.gem);
                take_gem(position);
            }
            break;
        case Kind::booster:
            if (body_.grounded && within(middle, rules_.pad_reach)) {
                boost(thing);
            }
            break;
        case Kind::spring:
            if (runner_.act != Act::flung && within(updraught(thing, middle), rules_.pad_reach)) {
                fling(thing);
            }
            break;
        case Kind::spikes:
            if (within(middle, rules_.harm_reach)) {
                hurt();
            }
            break;
        case Kind::cannon:
            if (std::abs(motion_.shot_distance(thing) - distance()) < thing_range &&
                within(motion_.shot(thing), rules_.harm_reach * 0.8F)) {
                hurt();
            }
            if (motion_.phase(thing) < Motion(world_, data_, -1).phase(thing) &&
                within(middle, 2 * thing_range)) {
                feedback_.sound("cannon");
            }
            [[fallthrough]];
        case Kind::crab:
        case Kind::hornet:
            if (runner_.rolled_up() && within(middle, rules_.enemy_reach)) {
                beat(index, middle);
            } else if (within(middle, rules_.harm_reach)) {
                hurt();
            }
            break;
        case Kind::platform:
        case Kind::checkpoint:
        case Kind::goal:
            break;
        }
    }

    // On a path a spring is the only way on, so it also catches whoever jumps over it.
    [[nodiscard]] Vec3 updraught(const Thing& spring, Vec3 middle) const {
        const float height = course_.at(spring.spot).path == Path::free ? 0 : updraught_height;
        return middle + Vec3{0, clamp(body_.position.y - middle.y, 0, height), 0};
    }

    [[nodiscard]] float distance() const {
        return course_.roads[runner_.spot.road].distance_at(runner_.spot.place);
    }

    void take_gem(Vec3 position) {
        // A string of gems climbs a scale.
        static constexpr std::array<std::string_view, 5> chimes{"gem_1", "gem_2", "gem_3", "gem_4",
                                                                "gem_5"};
        feedback_.sound(chimes[static_cast<std::size_t>(world_.race.gems++) % chimes.size()]);
        feedback_.effects.burst(data_.effect.gem, position, body_.velocity() * 52);
    }

    void boost(const Thing& pad) {
        if (course_.at(runner_.spot).path == Path::free) {
            const Vec3 along = pad.pose.rotation.forward;
            body_.turn(atan2_deg(dot(along, body_.left()), dot(along, body_.forward)));
        }
        body_.speed = std::max(body_.speed, rules_.boost);
        if (runner_.timers.boost < boost_ticks - 10) {
            feedback_.sound("boost", 0, 0.35F);
            feedback_.effects.burst(data_.effect.boost, body_.position, body_.velocity() * 40);
        }
        runner_.timers.boost = boost_ticks;
    }

    // Throws the runner on the arc that ends at the spring's target.
    void fling(const Thing& spring) {
        const float gravity = data_.rules.air.gravity;
        const Pose target = course_.surface(spring.target);
        const Vec3 way = target * Vec3{0, data_.rules.shape.ride, 0} - body_.position;
        const float least = std::sqrt(2 * (std::max(way.y, 0.F) + spring_clearance) / gravity) +
                            std::sqrt(2 * spring_clearance / gravity);
        const float at_its_speed = length({way.x, 0, way.z}) / rules_.spring_speed;
        const float ticks = std::max(std::min(at_its_speed, longest_throw), least);
        body_.forward = target.rotation.forward;
        body_.up = target.rotation.up;
        body_.launch(way / ticks + Vec3{0, gravity * (ticks + 1) / 2, 0});
        runner_.act = Act::flung;
        runner_.spot = spring.target;
        runner_.hands.rising = false;
        feedback_.sound("spring", 0, 0.4F);
        feedback_.effects.burst(data_.effect.boost, spring.pose.position);
    }

    void beat(std::size_t enemy, Vec3 position) {
        world_.race.remove(enemy);
        runner_.chain = static_cast<std::uint16_t>(body_.grounded ? 1 : runner_.chain % 100 + 1);
        const int points = data_.rules.score.enemy * runner_.chain;
        world_.status.add_score(points);
        if (!body_.grounded) {
            body_.flight.y = std::max(body_.flight.y, rules_.bounce);
        }
        feedback_.sound("pop", 0, 0.4F);
        feedback_.effects.burst(data_.effect.pop, position, body_.velocity() * 35);
        feedback_.effects.popup(points, position + body_.velocity() * 25);
    }

    void hurt() {
        const HurtRules& rules = data_.rules.hurt;
        if (runner_.timers.safe > 0 || world_.race.phase != Phase::running) {
            return;
        }
        if (world_.race.gems == 0) {
            world_.race.phase = Phase::beaten;
            return;
        }
        scatter();
        body_.launch(body_.up * rules.knock.y - body_.forward * rules.knock.x);
        runner_.act = Act::hurt;
        runner_.hands.rising = false;
        runner_.timers = {.safe = static_cast<std::uint16_t>(std::min(rules.safe_ticks, 60'000))};
        feedback_.sound("hurt", 0, 0.8F);
        feedback_.effects.burst(data_.effect.hurt, body_.position);
    }

    void scatter() {
        const int count =
            std::min(world_.race.gems, data_.rules.grades[world_.difficulty].scattered);
        const Pose middle = course_.surface(runner_.spot);
        world_.race.gems = 0;
        world_.scatter = {.road = runner_.spot.road};
        for (int i = 0; i < count; ++i) {
            const float angle = 360 * to_float(i) / to_float(count);
            const float speed = data_.rules.hurt.scatter_speed * world_.random.between(0.6F, 1.3F);
            world_.scatter.gems[static_cast<std::size_t>(i)] = {
                distance(), dot(body_.position - middle.position, middle.rotation.left),
                Vec2{sin_deg(angle), cos_deg(angle) + 0.5F} * speed, true};
        }
    }

    void move_loose_gems() {
        const HurtRules& rules = data_.rules.hurt;
        Scatter& scatter = world_.scatter;
        const Road& road = course_.roads[scatter.road];
        scatter.age = std::min(scatter.age + 1, rules.scatter_ticks);
        for (LooseGem& gem : scatter.gems) {
            if (!gem.there) {
                continue;
            }
            const Section& section = road.at(road.place_at(gem.distance));
            // On a path they stay where the runner can get at them.
            const float room = section.path == Path::free ? section.half_width - 0.5F : 1;
            gem.distance += gem.velocity.y;
            gem.left = clamp(gem.left + gem.velocity.x, -room, room);
            gem.velocity = gem.velocity * 0.985F;
            const Vec3 position = loose_gem_position(course_, scatter, gem);
            const bool taken = scatter.age > rules.scatter_wait && //
                               within(position, rules_.gem_reach);
            if (taken) {
                take_gem(position);
            }
            gem.there = !taken && scatter.age < rules.scatter_ticks;
        }
    }

    World& world_;
    const Data& data_;
    Feedback& feedback_;
    const ThingRules& rules_;
    const Course& course_;
    Motion motion_;
    Runner& runner_;
    Walker& body_;
    Vec3 from_;
};

} // namespace

void touch_things(World& world, const Data& data, Vec3 from, Feedback& feedback) {
    Contacts(world, data, from, feedback).run();
}

} // namespace halfspace::loop
