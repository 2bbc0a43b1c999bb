// What happens when the runner meets the things on a course.
#include "loop/sim/logic.hpp"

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
    Contacts(const Tick& tick, Vec3 from) : tick_(tick), from_(from) {}

    void run() {
        for (const Cluster& cluster : course_.clusters) {
            if (!cluster.has_cannon && !cluster.is_near(body_.position, thing_range)) {
                continue;
            }
            for (std::size_t i = cluster.first; i < cluster.end; ++i) {
                const Thing& thing = course_.things[i];
                const Vec3 apart = thing.pose.position - body_.position;
                if ((dot(apart, apart) < thing_range * thing_range || thing.kind == Kind::cannon) &&
                    !world_.race.is_gone(i)) {
                    meet(thing, i);
                }
            }
        }
        move_loose_gems();
    }

    void hurt() {
        const HurtRules& rules = rules_.hurt;
        if (runner_.timers.safe > 0 || world_.race.phase != Phase::running) {
            return;
        }
        if (world_.race.gems == 0) {
            world_.race.phase = Phase::beaten;
            return;
        }
        scatter();
        world_.race.chain.snap();
        const Section& section = course_.at(runner_.spot);
        // Where a knock back would be fatal, it only stumbles.
        if (section.clings() || section.form == Form::water || section.lift > 0 ||
            world_.chase.begun) {
            body_.speed *= rules_.surfaces.stumble;
        } else {
            body_.launch(body_.up * rules.knock.y - body_.forward * rules.knock.x);
            runner_.act = Act::hurt;
        }
        runner_.controls.rising = false;
        runner_.timers = {.safe = static_cast<std::uint16_t>(std::min(rules.safe_ticks, 60'000))};
        feedback_.sound("hurt", 0, 0.8F);
        tick_.burst("hurt", body_.position);
    }

private:
    // Against the whole of this tick's path, so that no speed skips anything.
    [[nodiscard]] bool within(Vec3 point, float reach) const {
        const Vec3 path = runner_.centre() - from_;
        const float t = clamp(dot(point - from_, path) / std::max(dot(path, path), 1e-9F), 0, 1);
        return length(from_ + path * t - point) < reach;
    }

    void meet(const Thing& thing, std::size_t index) {
        const Vec3 position = motion_.position(thing);
        const Vec3 middle = position + thing.pose.rotation.up * enemy_middle;
        switch (thing.kind) {
        case Kind::gem:
            if (within(position, rules_.things.gem_reach)) {
                world_.race.remove(index);
                world_.status.add_score(rules_.score.gem * multiplier());
                // A gem keeps a chain going, and adds nothing to it.
                world_.race.chain.add(rules_.score.chain, 0);
                take_gem(position);
            }
            break;
        case Kind::booster:
            if (body_.grounded && within(middle, rules_.things.pad_reach)) {
                boost(thing);
            }
            break;
        case Kind::spring:
            if (runner_.act != Act::flung &&
                within(updraught(thing, middle), rules_.things.pad_reach)) {
                fling(thing);
            }
            break;
        case Kind::spikes:
            if (within(middle, rules_.things.harm_reach)) {
                hurt();
            }
            break;
        case Kind::cannon:
            if (std::abs(motion_.shot_distance(thing) - distance()) < thing_range &&
                within(motion_.shot(thing), rules_.things.harm_reach * 0.8F)) {
                hurt();
            }
            if (motion_.phase(thing) < Motion(world_, rules_, -1).phase(thing) &&
                within(middle, 2 * thing_range)) {
                feedback_.sound("cannon");
            }
            [[fallthrough]];
        case Kind::crab:
        case Kind::hornet:
            if (runner_.rolled_up() && within(middle, rules_.things.enemy_reach)) {
                beat(index, middle);
            } else if (within(middle, rules_.things.harm_reach)) {
                hurt();
            }
            break;
        case Kind::enemy:
            meet_enemy(thing, index, middle);
            break;
        case Kind::parcel:
            if (within(position, rules_.things.pad_reach)) {
                world_.race.remove(index);
                ++world_.race.parcels;
                reward(tick_, Feat::parcel);
            }
            break;
        case Kind::platform:
        case Kind::checkpoint:
        case Kind::goal:
            break;
        }
    }

    void meet_enemy(const Thing& thing, std::size_t index, Vec3 middle) {
        const Species& species = rules_.species[thing.species];
        const bool airborne = !body_.grounded || runner_.cling.height > 0;
        const bool beatable = motion_.is_open(thing) && runner_.rolled_up() &&
                              (airborne || species.armour != Species::Armour::shield);
        if (beatable && within(middle, std::max(rules_.things.enemy_reach, species.radius))) {
            beat(index, middle);
            return;
        }
        bool touched = within(middle, species.radius);
        // A homing dash goes between the moons.
        for (int moon = 0; moon < species.moons && runner_.act != Act::homing; ++moon) {
            touched = touched || within(motion_.moon(thing, moon), rules_.things.harm_reach);
        }
        if (touched) {
            hurt();
        }
    }

    [[nodiscard]] int multiplier() const {
        return world_.race.chain.multiplier(rules_.score.chain);
    }

    // On a path a spring is the only way on, so it also catches whoever jumps over it.
    [[nodiscard]] Vec3 updraught(const Thing& spring, Vec3 middle) const {
        const float height = course_.at(spring.spot).path == Path::free ? 0 : updraught_height;
        return middle + Vec3{0, clamp(body_.position.y - middle.y, 0, height), 0};
    }

    [[nodiscard]] float distance() const { return distance_run(world_, rules_); }

    void take_gem(Vec3 position) {
        // A string of gems climbs a scale.
        static constexpr std::array<std::string_view, 5> chimes{"gem_1", "gem_2", "gem_3", "gem_4",
                                                                "gem_5"};
        feedback_.sound(chimes[static_cast<std::size_t>(world_.race.gems++) % chimes.size()]);
        tick_.burst("gem", position, body_.velocity() * 52);
    }

    void boost(const Thing& pad) {
        if (course_.at(runner_.spot).path == Path::free) {
            body_.turn(body_.bearing(pad.pose.rotation.forward));
        }
        body_.speed = std::max(body_.speed, rules_.things.boost);
        if (runner_.timers.boost < boost_ticks - 10) {
            feedback_.sound("boost", 0, 0.35F);
            tick_.burst("boost", body_.position, body_.velocity() * 40);
        }
        runner_.timers.boost = boost_ticks;
    }

    // Throws the runner on the arc that ends at the spring's target.
    void fling(const Thing& spring) {
        const float gravity = rules_.air.gravity;
        const Pose target = course_.surface(spring.target);
        const Vec3 way = target * Vec3{0, rules_.shape.ride, 0} - body_.position;
        const float least = std::sqrt(2 * (std::max(way.y, 0.F) + spring_clearance) / gravity) +
                            std::sqrt(2 * spring_clearance / gravity);
        const float at_its_speed = length({way.x, 0, way.z}) / rules_.things.spring_speed;
        const float ticks = std::max(std::min(at_its_speed, longest_throw), least);
        body_.forward = target.rotation.forward;
        body_.up = target.rotation.up;
        body_.launch(way / ticks + Vec3{0, gravity * (ticks + 1) / 2, 0});
        runner_.act = Act::flung;
        runner_.spot = spring.target;
        runner_.controls.rising = false;
        feedback_.sound("spring", 0, 0.4F);
        tick_.burst("boost", spring.pose.position);
    }

    void beat(std::size_t enemy, Vec3 position) {
        world_.race.remove(enemy);
        runner_.chain = static_cast<std::uint16_t>(body_.grounded ? 1 : runner_.chain % 100 + 1);
        const int points = rules_.score.enemy * runner_.chain * multiplier();
        world_.race.chain.add(rules_.score.chain);
        world_.status.add_score(points);
        rebound(tick_);
        feedback_.sound("pop", 0, 0.4F);
        tick_.burst("pop", position, body_.velocity() * 35);
        feedback_.effects.popup(points, position + body_.velocity() * 25);
    }

    void scatter() {
        const int count = std::min(world_.race.gems, rules_.grades[world_.difficulty].scattered);
        const Pose middle = course_.surface(runner_.spot);
        world_.race.gems = 0;
        world_.scatter = {.road = runner_.spot.road};
        for (int i = 0; i < count; ++i) {
            const float angle = 360 * to_float(i) / to_float(count);
            const float speed = rules_.hurt.scatter_speed * world_.random.between(0.6F, 1.3F);
            world_.scatter.gems[static_cast<std::size_t>(i)] = {
                distance(), dot(body_.position - middle.position, middle.rotation.left),
                Vec2{sin_deg(angle), cos_deg(angle) + 0.5F} * speed, true};
        }
    }

    void move_loose_gems() {
        const HurtRules& rules = rules_.hurt;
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
                               within(position, rules_.things.gem_reach);
            if (taken) {
                take_gem(position);
            }
            gem.there = !taken && scatter.age < rules.scatter_ticks;
        }
    }

    const Tick& tick_;
    World& world_ = tick_.world;
    const Rules& rules_ = tick_.rules;
    Feedback& feedback_ = tick_.feedback;
    const Course& course_ = rules_.course(world_);
    Motion motion_{world_, rules_};
    Runner& runner_ = world_.runner;
    Walker& body_ = runner_.body;
    Vec3 from_;
};

} // namespace

void touch_things(const Tick& tick, Vec3 from) {
    Contacts(tick, from).run();
}

void hurt_runner(const Tick& tick) {
    Contacts(tick, tick.world.runner.centre()).hurt();
}

void spill_gems(const Tick& tick) {
    const Walker& body = tick.world.runner.body;
    tick.world.race.chain.snap();
    if (tick.world.race.gems > 0) {
        tick.world.race.gems = 0;
        tick.feedback.sound("hurt", 0, 0.8F);
        tick.burst("hurt", body.position);
        for (const float side : {-1.F, 0.F, 1.F}) {
            tick.burst("gem", body.position,
                       body.velocity() * 40 + body.left() * (9 * side) + skyward * 8);
        }
    }
}

void reward(const Tick& tick, Feat feat) {
    static constexpr std::array<std::string_view, 4> sounds{"launch", "launch", "dash", "parcel"};
    Race& race = tick.world.race;
    if (race.phase != Phase::running) {
        return;
    }
    const ScoreRules& rules = tick.rules.score;
    const Walker& body = tick.world.runner.body;
    // What can be done again on the spot pays in speed alone.
    if (feat == Feat::parcel ||
        (feat != Feat::drop_dash && body.headway() > tick.rules.run.top_speed)) {
        tick.earn((feat == Feat::parcel ? rules.parcel : rules.feat) *
                      race.chain.multiplier(rules.chain),
                  body.position + body.velocity() * 25);
        race.chain.add(rules.chain);
    }
    race.praise = {feat, 60};
    tick.feedback.sound(name_of(feat, sounds), 0, 0.3F);
    tick.burst(feat == Feat::parcel ? "confetti" : "boost", body.position, body.velocity() * 40);
}

void rebound(const Tick& tick) {
    Runner& runner = tick.world.runner;
    Walker& body = runner.body;
    if (runner.act == Act::homing) {
        // It leaves along the road, so that a target off to one side does not throw it overboard.
        const Vec3 along = tick.rules.course(tick.world).at(runner.spot).pose.rotation.forward;
        const Vec3 level = normalized(flattened(along, skyward), body.forward);
        body.forward = dot(level, body.forward) < 0 ? -level : level;
        body.flight = body.forward * std::max(runner.homing.carried, tick.rules.moves.homing_exit);
        runner.act = Act::jump;
    }
    if (!body.grounded) {
        body.flight.y = std::max(body.flight.y, tick.rules.things.bounce);
    }
}

float distance_run(const World& world, const Rules& rules) {
    return rules.course(world).roads[world.runner.spot.road].distance_at(world.runner.spot.place);
}

Vec3 loose_gem_position(const Course& course, const Scatter& scatter, const LooseGem& gem) {
    const Road& road = course.roads[scatter.road];
    const float age = to_float(scatter.age);
    const float bounce = std::abs(sin_deg(age * 4.5F)) * 160 / (40 + age);
    return road.surface(road.place_at(gem.distance), gem.left) * Vec3{0, 0.7F + bounce, 0};
}

} // namespace halfspace::loop
