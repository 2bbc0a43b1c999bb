// One tick. The object list calls each `behave`, moves everything, and then calls each `touch`.
#include "invaders/sim/world.hpp"

namespace halfspace::invaders {
namespace {

constexpr std::array<std::string_view, 3> ranks{"drone", "soldier", "captain"};
constexpr std::array<std::string_view, 4> beats{"beat_1", "beat_2", "beat_1", "beat_3"};
constexpr int rows = 5, columns = 11;
constexpr Vec3 from_the_sky{0, 110, -90};

struct Logic : KitTick<World, Rules> {
    March& march = world.march;
    const Wave& wave = rules.wave(status.level);
    const float pace = rules.pace[world.difficulty] *
                       std::min(1 + rules.pace_gain * to_float(status.level - 1), 2.F);

    void run() {
        if (march.clock++ == 0) {
            start_wave();
        }
        seat_player(false);
        seat_player(true);
        if (objects.count<Creature>() == 0) {
            end_wave();
        } else if (march.clock > rules.interlude && objects.count<Cannon>() > 0) {
            step_one();
            attack();
        }
        objects.tick(*this);
    }

    void start_wave() {
        for (int row = 0, turn = 0; row < rows; ++row) {
            Creature creature{.rank = Rank(row / 2), .armoured = row >= rows - wave.armoured_rows};
            const auto species = art.clips.pick(name_of(creature.rank, ranks), world.random);
            art.clips.set(creature.animation, species.value_or(ClipId{}));
            for (int column = -columns / 2; column <= columns / 2; ++column) {
                creature.turn = turn++;
                creature.home = {to_float(17 * column), hover, wave.front - to_float(18 * row)};
                const Vec3 far = from_the_sky * (1 + to_float(3 * row + std::abs(column)) / 14);
                objects.add(creature, ball(creature.home + far, rules.radius, Team::enemy));
            }
        }
        march.bomb_wait = rules.interlude;
        build_shields();
        feedback.sound("wave");
    }

    void build_shields() {
        objects.remove_all<VoxelWall>();
        for (const float x : {-84.F, -28.F, 28.F, 84.F}) {
            objects.add(rules.shield, {.position = {x, 3, -28}, .shape = rules.shield.shape()});
        }
    }

    void end_wave() {
        if (march.cleared++ == 0) {
            award({}, march.accuracy() * rules.accuracy_bonus, {0, hover, -50});
            feedback.sound("clear");
        } else if (march.cleared > rules.interlude && status.lives > 0) {
            ++status.level;
            march = {};
        }
    }

    // Lives are shared, so a player comes back only while there is one to spare.
    void seat_player(bool second) {
        Seat& seat = world.seats[second];
        if ((world.two_players || !second) && objects.body(seat.cannon) == nullptr &&
            count_down(seat.wait) && status.lives > objects.count<Cannon>()) {
            const Vec3 start{world.two_players ? (second ? 56.F : -56.F) : 0, hover, 0};
            seat.cannon =
                objects.add(Cannon{second}, ball(start, rules.cannon_radius, Team::player));
        }
    }

    // Only one creature moves in a tick, so the fewer there are, the faster they go.
    void step_one() {
        const Body* next = least(objects, [](const Creature& one, auto&) { return one.turn; });
        Creature& creature = *objects.get<Creature>(next->self);
        count_down(march.beat_wait);
        if (const int round = creature.turn / (rows * columns); round != march.round) {
            march.round = round;
            march.dropping = std::exchange(march.at_edge, false);
            march.leftwards ^= march.dropping;
            if (march.beat_wait == 0) {
                feedback.sound(name_of(static_cast<unsigned>(march.beats++) % 4, beats));
                march.beat_wait = 6; // any faster is a buzz
            }
        }
        const float share = std::min(to_float(objects.count<Creature>()) / rules.fewest, 1.F);
        creature.turn += rows * columns;
        creature.home.x += march.dropping ? 0 : march.way() * share * rules.step[world.difficulty];
        creature.home.z += march.dropping ? rules.drop : 0;
        march.at_edge |= march.way() * creature.home.x > edge - 8;
        art.clips.tick(creature.animation);
        if (creature.home.z > landing) {
            objects.each([&](const Cannon&, const Body& cannon) { wreck(cannon); });
            status.lives = 0;
            march.landed = true;
        }
    }

    void attack() {
        const float anywhere = world.random.between(-edge, edge);
        if (count_down(march.bomb_wait) && objects.count<Bomb>() < 3) {
            march.bomb_wait = round_to_int(to_float(wave.bomb_gap) / pace);
            const bool aimed = world.random.below(100) < wave.aim_percent &&
                               objects.body(march.aimed_bomb) == nullptr;
            const Handle bomb = drop_bomb(aimed ? nearest_cannon(anywhere).x : anywhere, aimed);
            march.aimed_bomb = aimed ? bomb : march.aimed_bomb;
        }
        const bool dives = wave.dive_gap > 0 && march.clock % wave.dive_gap == 0;
        if (const Body* diver = dives ? front_creature(anywhere) : nullptr) {
            objects.get<Creature>(diver->self)->diving = 1;
            play("dive", diver->position);
        }
        if (march.clock % rules.saucer_gap == 0) {
            const Vec3 way{anywhere < 0 ? 1.F : -1.F, 0, 0};
            objects.add(Saucer{},
                        ball(Vec3{0, hover, -166} - way * 260, 9, Team::enemy,
                             way * rules.saucer_speed, to_ticks(520 / rules.saucer_speed)));
        }
    }

    // A bomb gathers speed, and starts slower from close by, which leaves time to see it coming.
    Handle drop_bomb(float x, bool aimed) {
        const Body* bomber = front_creature(x);
        if (bomber == nullptr) {
            return {};
        }
        const float range = std::max(-bomber->position.z, 1.F);
        const Vec3 way{aimed ? clamp((x - bomber->position.x) / range, -0.5F, 0.5F) : 0, 0, 1};
        const float speed = std::min(rules.bomb_speed, rules.bomb_limit * range / pace);
        Body body = shot_from(*bomber, rules.shot_radius, way * speed * pace, 600);
        body.acceleration = body.velocity;
        play("drop", body.position);
        return objects.add(Bomb{}, body);
    }

    // Of those in formation, the foremost in the column nearest to x.
    [[nodiscard]] const Body* front_creature(float x) const {
        return least(objects, [&](const Creature& one, const Body& body) {
            const bool away = one.diving > 0 || body.position.y > hover + 0.5F;
            return away ? never : std::abs(one.home.x - x) - one.home.z / 4;
        });
    }

    [[nodiscard]] Vec3 nearest_cannon(float x) const {
        const auto gap = [x](const Cannon&, const Body& it) { return std::abs(it.position.x - x); };
        const Body* cannon = least(objects, gap);
        return cannon != nullptr ? cannon->position : Vec3{x, hover, 0};
    }

    void behave(Cannon& cannon, Body& body) {
        const Input mine = cannon.second ? input.second() : input;
        const float x = body.position.x + mine.direction().x * rules.speed * tick_seconds;
        body.velocity.x = (clamp(x, -edge, edge) - body.position.x) / tick_seconds;
        const Power power = count_down(cannon.power_left) ? Power::count : cannon.power;
        const int cooldown = power == Power::rapid ? rules.cooldown / 2 : rules.cooldown;
        if (++cannon.since_shot >= cooldown && mine.held(Button::fire)) {
            cannon.since_shot = 0;
            march.shots += march.cleared == 0 ? 1 : 0;
            play("fire", body.position + Vec3{0, 0, -10});
            const int fan = power == Power::spread ? 1 : 0;
            for (int side = -fan; side <= fan; ++side) {
                const Vec3 velocity = Vec3{to_float(side) / 6, 0, -1} * rules.shot_speed;
                objects.add(Shot{}, shot_from(body, rules.shot_radius, velocity, rules.shot_life));
            }
        }
    }

    void behave(Creature& creature, Body& body) {
        if (body.position.z > 60) { // it has dived out of sight, and comes round again
            creature.diving = 0;
            body.position = creature.home + from_the_sky;
        }
        creature.diving += creature.diving > 0 ? 1 : 0;
        if (creature.diving < rules.dive_warning) {
            const Vec3 way = creature.home - body.position;
            body.velocity = normalized(way) * std::min(20 * length(way), 220.F);
        } else { // it steers for a cannon, until it is too near to be dodged
            const float off = clamp(nearest_cannon(body.position.x).x - body.position.x, -50, 50);
            body.velocity.x = approach(body.velocity.x, off, body.position.z < -50 ? 2 : 0);
            body.velocity.z = rules.dive_speed * pace;
        }
    }

    void behave(Bomb& /*bomb*/, Body& body) {
        if (body.position.z > 8 || march.cleared > 0) {
            spend(body, "splash");
        }
    }

    // A removed object touches nothing more, so of two shots in one tick only the first can kill.
    void touch(Shot&, Body& shot, Creature& creature, Body& body, Vec3 at) {
        score_hit(shot, creature.armoured ? "clang" : "sparks", at);
        if (std::exchange(creature.armoured, false)) {
            return;
        }
        spend(body, name_of(creature.rank, ranks));
        const int points = rules.points * (1 + static_cast<int>(creature.rank));
        award(shot.owner, creature.diving > 0 ? 2 * points : points, body.position);
        if (world.random.below(100) < wave.gift_percent && objects.count<Gift>() == 0) {
            const Gift gift{Power(world.random.below(3))};
            objects.add(gift, ball(body.position, 7, Team::neutral, {0, 0, 45}, 300));
        }
    }

    void touch(Shot&, Body& shot, Saucer&, Body& saucer, Vec3 at) {
        score_hit(shot, "sparks", at);
        spend(saucer, "saucer_down");
        award(shot.owner, rules.saucer_points * (1 + world.random.below(6)), saucer.position);
    }

    void touch(Shot&, Body& shot, Bomb&, Body& bomb, Vec3 at) {
        score_hit(shot, "sparks", at);
        spend(bomb, "splash");
    }

    // A shield stops what was fired, but a creature eats its way through.
    void touch(VoxelWall& wall, Body& shield, OneOf<Shot, Bomb, Creature> auto&, Body& it, Vec3) {
        if (const std::optional<Vec3> hit = wall.first_hit(shield.position, it.sweep())) {
            wall.carve(shield.position, *hit, rules.crater, world.random);
            play("chip", *hit);
            objects.remove(it.owner ? it.self : Handle{});
        }
    }

    void touch(Cannon&, Body& cannon, OneOf<Bomb, Creature> auto&, Body& other, Vec3) {
        spend(other, "splash");
        if (cannon.age > rules.guard) {
            wreck(cannon);
        }
    }

    void touch(Cannon& cannon, Body&, Gift& gift, Body& body, Vec3) {
        spend(body, "gift");
        if (gift.power == Power::repair) {
            build_shields();
        } else {
            cannon.power = gift.power;
            cannon.power_left = rules.power_ticks;
        }
    }

    void score_hit(Body& shot, std::string_view effect, Vec3 at) {
        shot.position = at;
        spend(shot, effect);
        ++march.hits;
    }

    void wreck(const Body& cannon) {
        world.seats[cannon.self == world.seats[1].cannon].wait = rules.respawn;
        lose_life(cannon, "wreck");
    }

    void award(Handle cannon, int points, Vec3 at) {
        if (status.over || points == 0) {
            return;
        }
        if (status.score < rules.extra_life && status.score + points >= rules.extra_life) {
            ++status.lives;
            play("extra_life", nearest_cannon(0));
        }
        earn(points, at);
        for (Seat& seat : world.seats) {
            seat.points =
                std::min(seat.points + (seat.cannon == cannon ? points : 0), Status::top_score);
        }
    }
};

} // namespace

void begin_run(World& world, const Rules& rules, const Setup& setup) {
    world.two_players = setup.chosen[0] == 1;
    world.status.lives = rules.lives[setup.difficulty] + (world.two_players ? 1 : 0);
}

void run_tick(const KitTick<World, Rules>& tick) {
    Logic{tick}.run();
}

} // namespace halfspace::invaders
