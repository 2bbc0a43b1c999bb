// One tick, and the players' half of it. The object list calls each `behave`, moves everything, and
// then calls each `touch`.
#include "invaders/sim/invasion.hpp"

namespace halfspace::invaders {
namespace {

struct Logic : Invasion {
    using Invasion::behave;

    void run() {
        if (battle.clock++ == 0) {
            start_wave();
        }
        seat_player(false);
        seat_player(true);
        call_squad();
        count_down(world.fever);
        world.chain.tick(rules.chain);
        const bool creatures = objects.count<Creature>() > 0;
        if (wave.has_boss ? boss().fight().beaten(battle.boss.fight) : !creatures) {
            end_wave();
        } else if (creatures && under_way() && objects.count<Cannon>() > 0) {
            for (int step = 0; step < beat; ++step) {
                step_one();
            }
            attack();
        }
        objects.tick(*this);
    }

    void end_wave() {
        const int rest = rules.interlude + (wave.has_boss ? VoxelBoss::collapse_ticks : 0);
        if (battle.cleared++ == 0) {
            objects.each([&](const Creature&, const Body& escort) { spend(escort, "stranger"); });
            status.lives += wave.has_boss && !status.over ? 1 : 0;
            const int cannons = at_ending(world, rules) ? status.lives * rules.cannon_bonus : 0;
            award({}, battle.accuracy() * rules.accuracy_bonus + cannons, {0, hover, -50});
            feedback.sound("clear");
        } else if (at_ending(world, rules) && battle.cleared <= rest + rules.ending) {
            if (battle.cleared > rest && battle.cleared % 12 == 0) {
                const Vec3 at = Vec3{0, 25, -100} + scaled(world.random.in_sphere(), {190, 15, 90});
                play(battle.cleared > rules.ending ? "firework" : "inferno", at);
            }
        } else if (battle.cleared > rest && !status.over) {
            objects.remove_all<Creature>();
            ++status.level;
            march = {};
            battle = {};
        }
    }

    // Lives are shared, so a player comes back only while there is one to spare.
    void seat_player(bool second) {
        Seat& seat = world.seats[second];
        if ((world.two_players || !second) && objects.body(seat.cannon) == nullptr &&
            count_down(seat.wait) && status.lives > objects.count<Cannon>()) {
            const Vec3 at{world.two_players ? (second ? 56.F : -56.F) : 0, hover, 0};
            seat.cannon = objects.add(Cannon{second}, ball(at, rules.cannon_radius, Team::player));
        }
    }

    void behave(Cannon& cannon, Body& body) {
        const Input mine = cannon.second ? input.second() : input;
        float speed = mine.direction().x * rules.speed;
        if (cannon.dash.tick(rules.dash, speed, mine.held(Button::action))) {
            play("dash", body.position);
        }
        if (cannon.dash.under_way(rules.dash)) {
            speed = cannon.dash.velocity(rules.dash);
            graze(body);
        }
        const float x = body.position.x + speed * tick_seconds;
        body.velocity.x = (clamp(x, -edge, edge) - body.position.x) / tick_seconds;
        const Power power = count_down(cannon.power_left) ? Power::none : cannon.power;
        const bool rapid = power == Power::rapid || world.fever > 0;
        if (++cannon.since_shot >= rules.cooldown / (rapid ? 2 : 1) && mine.held(Button::fire)) {
            cannon.since_shot = 0;
            battle.shots += battle.cleared == 0 ? 1 : 0;
            play("fire", body.position + Vec3{0, 0, -10});
            const int fan = power == Power::spread ? 1 : 0;
            for (int side = -fan; side <= fan + (seat_of(body.self).twin ? 1 : 0); ++side) {
                const Vec3 way{side > fan ? 0 : to_float(side) / 6, 0, -1};
                Body shot =
                    shot_from(body, rules.shot_radius, way * rules.shot_speed, rules.shot_life);
                shot.position.x += side > fan ? twin_offset : 0;
                objects.add(Shot{power, side == 0}, shot);
            }
        }
    }

    void graze(const Body& cannon) {
        objects.each([&](const Bomb& bomb, const Body& body) {
            if (!bomb.grazed && length(body.position - cannon.position) < rules.graze &&
                battle.grazes < rules.grazes) {
                objects.get<Bomb>(body.self)->grazed = true;
                ++battle.grazes;
                play("graze", body.position);
                score(cannon.self, rules.graze_points, body.position);
            }
        });
    }

    void behave(Shot& shot, Body& body) {
        const bool missed = body.age + 1 == body.lifetime && shot.aimed && !shot.has_hit;
        const bool excused = world.fever > 0 || battle.cleared > 0 || !under_way();
        if (missed && !excused && world.chain.links > 0) {
            play("miss", body.position);
            world.chain.snap();
        }
    }

    // A removed object touches nothing more, so of two shots in one tick only the first can kill.
    void touch(Shot& shot, Body& its, Creature& creature, Body& body, Vec3 at) {
        if (uses(&Stranger::fades, rules, creature, body.age)) {
            return;
        }
        const bool beam = shot.power == Power::beam;
        const bool reflects = !beam && uses(&Stranger::reflects, rules, creature, body.age);
        if (reflects || creature.shielded > 0) {
            strike(shot, its, "clang", at);
            drop_bomb(reflects ? &body : nullptr, nearest_cannon(at.x).x, true);
            return;
        }
        const bool counts = shot.aimed && !shot.has_hit && !creature.is_stranger();
        strike(shot, its, creature.enemy.health > 1 ? "clang" : "sparks", at, beam);
        if (creature.enemy.hurt(1)) {
            collect(counts ? objects.get<Cannon>(its.owner) : nullptr, creature.rank, at);
            kill(creature, body, its.owner);
        }
        if (shot.power == Power::bomb) {
            explode(body.position, rules.blast, its.owner);
        }
    }

    // A kill of another colour spoils a set that has been begun. Two whole sets start a fever.
    void collect(Cannon* cannon, Rank color, Vec3 at) {
        if (cannon == nullptr || rules.set_size == 0) {
            return;
        }
        const bool fits = cannon->streak % rules.set_size == 0 || color == cannon->color;
        cannon->streak = fits ? cannon->streak + 1 : 1;
        cannon->color = color;
        if (cannon->streak % rules.set_size == 0) {
            cannon->power = weapon_of_color[static_cast<std::size_t>(color)];
            cannon->power_left = rules.power_ticks;
            const bool fever = cannon->streak > rules.set_size && world.fever == 0;
            cannon->streak = fever || world.fever > 0 ? 0 : cannon->streak;
            world.fever = fever ? rules.fever : world.fever;
            play(fever ? "fever" : "gift", {at.x, hover, 0});
        }
    }

    void kill(const Creature& creature, const Body& body, Handle killer) {
        spend(body, name_of(creature.rank, ranks));
        int points = rules.points * (1 + static_cast<int>(creature.rank));
        if (creature.is_stranger()) {
            points = rules.strangers[creature.enemy.kind].kind.points;
            leave_remains(rules.strangers[creature.enemy.kind], body.position, killer);
        } else if (creature.diving == 0) {
            battle.fallen = creature;
        }
        score(killer, creature.mended ? 0 : points * (creature.diving > 0 ? 2 : 1), body.position);
        if (chance(wave.gift_percent) && objects.count<Gift>() == 0) {
            drop_gift(static_cast<std::size_t>(world.random.below(3)), body.position);
        }
        if (creature.has_captive && !status.over) {
            ++status.lives;
            seat_of(killer).twin = true;
            play("extra_life", body.position);
        }
    }

    void leave_remains(const Stranger& stranger, Vec3 at, Handle killer) {
        if (stranger.blast > 0) {
            explode(at, stranger.blast, killer);
        }
        for (const Drop& drop : stranger.kind.drops) {
            for (int left = drop.comes(world.random) ? drop.count : 0; left > 0; --left) {
                drop.is_enemy ? release(drop.what, at, left % 2 == 0) : drop_gift(drop.what, at);
            }
        }
    }

    void drop_gift(std::size_t power, Vec3 at) {
        objects.add(Gift{Power(power)}, ball(at, 7, Team::neutral, {0, 0, 45}, 300));
    }

    // No mirror or shield keeps out a blast.
    void explode(Vec3 at, float radius, Handle killer) {
        play("blast", at);
        objects.each([&](const Creature& creature, const Body& body) {
            if (length(body.position - at) < radius && body.age > 0 &&
                objects.get<Creature>(body.self)->enemy.hurt(1)) {
                kill(creature, body, killer);
            }
        });
    }

    void touch(Shot& shot, Body& its, Boss&, Body& body, Vec3) {
        const float weight = shot.power == Power::bomb || shot.power == Power::beam ? 1.5F : 1;
        if (const auto hit = boss().strike(battle.boss, body.position, its.sweep(), weight)) {
            const std::string_view wound = hit->blow.broken != 0 ? "saucer_down" : "wound";
            const std::string_view dent = hit->voxels > 0 ? "carve" : "clang";
            strike(shot, its, hit->blow.hurt ? wound : dent, hit->at);
            if (hit->blow.hurt) { // the points float up beside the part, so as not to hide it
                score(its.owner, rules.points + hit->points, hit->at + Vec3{27, 0, 0});
            }
        }
    }

    void touch(Shot& shot, Body& its, Saucer&, Body& saucer, Vec3 at) {
        strike(shot, its, "sparks", at);
        spend(saucer, "saucer_down");
        score(its.owner, rules.saucer_points * (1 + world.random.below(6)), saucer.position);
    }

    void touch(Shot& shot, Body& its, Bomb& bomb, Body& body, Vec3 at) {
        if (bomb.kind < Missile::lance) {
            strike(shot, its, "sparks", at, shot.power == Power::beam);
            spend(body, "splash");
        }
    }

    // A shield stops what was fired, but a creature eats its way through.
    void touch(VoxelWall& wall, Body& shield, OneOf<Shot, Bomb, Creature> auto&, Body& it, Vec3) {
        if (const std::optional<Vec3> hit = wall.first_hit(shield.position, it.sweep())) {
            wall.carve(shield.position, *hit, rules.crater, world.random);
            play("chip", *hit);
            objects.remove(it.owner ? it.self : Handle{});
        }
    }

    void touch(Cannon& cannon, Body& body, OneOf<Bomb, Creature> auto&, Body& other, Vec3) {
        if (cannon.dash.under_way(rules.dash)) {
            return;
        }
        const Bomb* bomb = objects.get<Bomb>(other.self);
        spend(other, "splash");
        if (body.age > rules.guard) {
            Seat& seat = seat_of(body.self);
            seat.rammed = bomb == nullptr;
            seat.hit_by = bomb != nullptr ? bomb->kind : Missile::bomb;
            if (auto* thief = objects.get<Creature>(other.owner)) {
                thief->has_captive |= seat.hit_by == Missile::net;
            }
            wreck(body);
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

    void strike(Shot& shot, Body& body, std::string_view effect, Vec3 at, bool pierces = false) {
        battle.hits += std::exchange(shot.has_hit, true) ? 0 : 1;
        play(effect, at);
        objects.remove(pierces ? Handle{} : body.self);
    }

    // Points that the chain multiplies, and that add a link to it.
    void score(Handle cannon, int points, Vec3 at) {
        award(cannon, points * multiplier(world, rules), at);
        if (world.chain.add(rules.chain)) {
            feedback.sound("chain");
        }
    }

    void award(Handle by, int points, Vec3 at) {
        if (status.over || points == 0) {
            return;
        }
        if (status.score < rules.extra_life && status.score + points >= rules.extra_life) {
            ++status.lives;
            play("extra_life", nearest_cannon(0));
        }
        earn(points, at);
        for (Seat& seat : world.seats) {
            seat.points = std::min(seat.points + (seat.cannon == by ? points : 0), status.score);
        }
    }
};

} // namespace

void begin_run(World& world, const Rules& rules, const Setup& setup) {
    world.two_players = setup.chosen[0] == 1;
    world.score_attack = setup.chosen[1] == 1;
    world.seed = setup.seed;
    world.status.lives = rules.lives[setup.difficulty] + (world.two_players ? 1 : 0);
    world.objects.limit = static_cast<std::uint16_t>(rules.objects);
}

void run_tick(const KitTick<World, Rules>& tick) {
    // When a score attack's time is up, the field stands still.
    if (tick.world.score_attack && tick.world.ticks >= score_attack_ticks) {
        tick.status.over = true;
    } else {
        Logic{{tick}}.run();
    }
}

} // namespace halfspace::invaders
