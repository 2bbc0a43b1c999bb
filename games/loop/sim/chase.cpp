// The chase with a boss. It flies along the main road ahead of the runner: far off while it
// attacks, and then within reach, if the runner is fast enough to catch it up. Each phase has its
// own Strike, and one that is fought by volleys never comes near.
#include "loop/sim/logic.hpp"

namespace halfspace::loop {
namespace {

// It arrives from this far beyond its usual lead, in metres.
constexpr float entrance = 50;
constexpr int news_ticks = 150;
// A shot drops to this height, at so many metres a tick.
constexpr float shot_height = 0.9F;
constexpr float shot_drop = 0.16F;
// Metres a tick by which a ball that has been knocked back gains on the boss.
constexpr float return_speed = 0.8F;

class Pursuit {
public:
    Pursuit(const Tick& tick, const Quarry& boss) : tick_(tick), boss_(boss) {}

    void run() {
        if (!chase_.begun) {
            begin();
        }
        count_down(chase_.news);
        keep_ahead();
        attack();
        move_shots();
        take_hits();
        const bool away = chase_.position.z >= course_.roads.front().distance_at(course_.goal) ||
                          fight_.time_left(chase_.boss) == 0 ||
                          chase_.position.z - here_ > boss_.escape;
        if (away && !fight_.beaten(chase_.boss) && world_.race.phase == Phase::running) {
            world_.race.phase = Phase::escaped;
        }
    }

private:
    // What was broken before a lost life stays broken.
    void begin() {
        const bool fresh = chase_.boss.age == 0;
        BossState state = fresh ? fight_.begin(course_.boss.value_or(0)) : chase_.boss;
        state.age = 1;
        state.place = {};
        chase_ = {true, state, {0, 0, here_ + boss_.bout(state).lead.y + entrance}, news_ticks};
        shut();
        load_weapons();
        tick_.feedback.sound("alarm");
    }

    [[nodiscard]] const Bout& bout() const { return boss_.bout(chase_.boss); }

    void shut() {
        const BossPhase& phase = fight_.phase(chase_.boss);
        chase_.boss.clock = phase.announcement + phase.open;
    }

    // A phase has no announcement to wait out, which is when its weapons' delays would be set.
    void load_weapons() {
        const std::vector<BossAttack>& attacks = fight_.phase(chase_.boss).attacks;
        for (std::size_t i = 0; i < attacks.size(); ++i) {
            chase_.boss.triggers[i] = {.wait = attacks[i].weapon.delay};
        }
    }

    void keep_ahead() {
        const bool near =
            fight_.vulnerable(chase_.boss) != 0 && runner_.body.headway() >= boss_.pace;
        const float short_by = here_ + (near ? bout().lead.x : bout().lead.y) - chase_.position.z;
        chase_.position.z +=
            runner_.act == Act::homing
                ? boss_speeds.x
                : clamp(runner_.body.headway() + short_by * 0.05F, boss_speeds.x, boss_speeds.y);
    }

    void attack() {
        const Pose middle = course_.surface(runner_.spot);
        const float left = dot(runner_.body.position - middle.position, middle.rotation.left);
        const float pace = tick_.rules.grades[world_.difficulty].pace;
        const bool armed = boss_.within_reach(chase_.boss) == 0;
        const Surroundings around{.target = {left, shot_height, here_},
                                  .exposed =
                                      armed && chase_.position.z - here_ > bout().lead.y * 0.8F,
                                  .reload = 1 / pace};
        Body body{.position = chase_.position};
        fight_.tick(chase_.boss, body, around,
                    [&](const BossAttack& attack, Deed deed, const Trigger& trigger, Vec3 muzzle) {
                        tick_.feedback.sound(deed == Deed::warns ? "charge" : "cannon");
                        if (deed == Deed::fires) {
                            launch(fire(attack.weapon, trigger, muzzle, around, world_.random),
                                   attack.weapon);
                        }
                    });
        const Road& road = course_.roads.front();
        const float room = road.at(road.place_at(chase_.position.z)).half_width;
        chase_.position.x = clamp(chase_.position.x + body.velocity.x / 60, -room, room);
        chase_.position.y = clamp(chase_.position.y + body.velocity.y / 60, 0, 20);
    }

    // They keep some of the boss's speed, which leaves time to see them.
    void launch(const Volley& volley, const Weapon& weapon) {
        const auto kind = static_cast<Ordnance>(weapon.shot);
        for (const Round& round : volley) {
            if (Shot* free =
                    first_where(chase_.shots, [](const Shot& it) { return it.life <= 0; })) {
                const Vec3 velocity = round.velocity + Vec3{0, 0, boss_.pace * 60};
                *free = {round.position, kind == Ordnance::mine ? Vec3{} : velocity,
                         weapon.lifetime, kind};
            }
        }
    }

    void move_shots() {
        for (Shot& shot : chase_.shots) {
            if (count_down(shot.life)) {
                continue;
            }
            if (shot.kind == Ordnance::returned_ball) {
                fly_back(shot);
                continue;
            }
            shot.position += scaled(shot.velocity, {1, 0, 1}) / 60;
            shot.position.y = approach(shot.position.y, shot_height, shot_drop);
            const float ahead = shot.position.z - here_;
            if (std::abs(ahead) < 3) {
                meet(shot);
            }
            const bool strayed = ahead < -12 || ahead > 200 || std::abs(shot.position.x) > 60;
            shot.life = strayed ? 0 : shot.life;
        }
    }

    void meet(Shot& shot) {
        const ThingRules& reaches = tick_.rules.things;
        const Vec3 at = chase_pose(course_, shot.position).position;
        const float distance = length(at - runner_.centre());
        if (shot.kind == Ordnance::ball && runner_.rolled_up() && distance < reaches.enemy_reach) {
            shot.kind = Ordnance::returned_ball;
            shot.life = 3 * ticks_per_second;
            tick_.feedback.sound("spring", 0, 0.4F);
            tick_.burst("boost", at, runner_.body.velocity() * 45);
        } else if (distance < reaches.harm_reach) {
            hurt_runner(tick_);
        }
    }

    // It makes for the first part that it can hurt.
    void fly_back(Shot& ball) {
        for (std::size_t part = 0; part < boss_.kind.parts.size(); ++part) {
            if (has_part(fight_.vulnerable(chase_.boss), part)) {
                const Vec3 goal = chase_.position + fight_.mount(chase_.boss, part);
                const Vec3 way = goal - ball.position;
                ball.position +=
                    normalized(way) * return_speed + Vec3{0, 0, runner_.body.headway()};
                if (length(way) < 3 * return_speed) {
                    ball.life = 0;
                    hit(part, chase_pose(course_, goal).position);
                }
                return;
            }
        }
    }

    void take_hits() {
        const PartSet open = boss_.within_reach(chase_.boss);
        for (std::size_t part = 0; open != 0 && part < boss_.kind.parts.size(); ++part) {
            if (!has_part(open, part)) {
                continue;
            }
            const Vec3 at = chase_pose(course_, chase_.position) * fight_.mount(chase_.boss, part);
            const float room = length(at - runner_.centre()) - boss_.kind.parts[part].size.x / 2;
            if (runner_.rolled_up() && room < 1) {
                rebound(tick_);
                hit(part, at);
                return;
            }
            if (bout().strike == Strike::roll && room < 0) {
                hurt_runner(tick_);
                shut();
                return;
            }
        }
    }

    void hit(std::size_t part, Vec3 at) {
        const Blow blow = fight_.hit(chase_.boss, part, 1);
        const ChainRules& chain = tick_.rules.score.chain;
        tick_.earn(boss_.kind.parts[part].points * world_.race.chain.multiplier(chain),
                   at + runner_.body.velocity() * 25);
        world_.race.chain.add(chain, chain.step);
        tick_.burst("pop", at, runner_.body.velocity() * 45);
        if (fight_.beaten(chase_.boss)) {
            // The course ends here, so the runner comes down in the middle of the road.
            const Vec3 back = course_.surface(runner_.spot).position - runner_.body.position;
            if (!runner_.body.grounded) {
                runner_.body.flight =
                    flattened(back, skyward) / 60 + Vec3{0, runner_.body.flight.y, 0};
            }
            chase_.shots = {};
            tick_.feedback.sound("wreck", 0, 1);
            return;
        }
        tick_.feedback.sound("pop", 0, 0.7F);
        chase_.news = blow.phase_ended ? news_ticks : 0;
        if (blow.phase_ended) {
            load_weapons();
        }
        if (blow.phase_ended || !bout().flurry) {
            shut();
        }
    }

    const Tick& tick_;
    const Quarry& boss_;
    BossFight fight_{boss_.kind};
    World& world_ = tick_.world;
    Chase& chase_ = world_.chase;
    Runner& runner_ = world_.runner;
    const Course& course_ = tick_.rules.course(world_);
    float here_ = distance_run(world_, tick_.rules);
};

} // namespace

void run_chase(const Tick& tick) {
    const World& world = tick.world;
    const Course& course = tick.rules.course(world);
    if (course.boss && world.race.checkpoint + 1 == course.starts.size()) {
        Pursuit(tick, tick.rules.bosses[*course.boss]).run();
    }
}

const Quarry* quarry(const World& world, const Rules& rules) {
    const std::optional<std::size_t> boss = rules.course(world).boss;
    return boss && world.chase.begun ? &rules.bosses[*boss] : nullptr;
}

Pose chase_pose(const Course& course, Vec3 point) {
    const Road& road = course.roads.front();
    return road.surface(road.place_at(point.z), point.x) * Pose{{0, point.y, 0}};
}

} // namespace halfspace::loop
