// The invaders' half of a tick: how a wave arrives, marches and attacks. logic.cpp adds the
// players' half, and what happens when the two meet.
#pragma once

#include "invaders/sim/world.hpp"

namespace halfspace::invaders {

inline constexpr std::array<std::string_view, 4> ranks{"drone", "soldier", "captain", "stranger"};
inline constexpr std::array<std::string_view, 4> beats{"beat_1", "beat_2", "beat_1", "beat_3"};
inline constexpr std::array<Power, 3> weapon_of_color{Power::bomb, Power::spread, Power::beam};
inline constexpr int turns_in_round = 55;

struct Invasion : KitTick<World, Rules> {
    March& march = world.march;
    Battle& battle = world.battle;
    const Wave& wave = wave_of(world, rules);
    const int beat = count_down(march.haste) ? 1 : 2; ///< steps in this tick
    const float stride = rules.step[world.difficulty];
    const int rounds = std::min(rules.rounds_before(status.level), 100);
    const float pace = rules.pace[world.difficulty] *
                       (std::min(1 + rules.pace_gain * to_float(status.level - 1), 2.F) +
                        rules.round_pace * to_float(rounds));

    [[nodiscard]] const VoxelBoss& boss() const { return rules.bosses[battle.boss.fight.kind]; }
    [[nodiscard]] Seat& seat_of(Handle it) { return world.seats[it == world.seats[1].cannon]; }
    [[nodiscard]] bool under_way() const { return battle.clock > rules.interlude; }
    [[nodiscard]] bool chance(int percent) const { return world.random.below(100) < percent; }
    [[nodiscard]] int next_round() const { return (march.round + 1) * turns_in_round; }

    void start_wave() {
        if (rules.shuffled) {
            march.leftwards = battle.mirrored = chance(50);
            battle.color_shift = static_cast<std::uint8_t>(world.random.below(3));
        }
        if (wave.has_boss) {
            battle.boss = rules.bosses[wave.boss].begin(wave.boss, battle.mirrored);
            objects.add(Boss{}, {.position = {0, 200, -120}, .shape = battle.boss.hull.shape()});
        }
        call_squad();
        march.bomb_wait = rules.interlude;
        build_shields();
        feedback.sound(wave.has_boss ? "alarm" : "wave");
    }

    // The next squad comes when it is due, or sooner if only stragglers are left, who then flee.
    void call_squad() {
        const bool needed = !wave.has_boss && objects.count<Creature>() <= rules.stragglers;
        if (battle.squads >= wave.squads.size() || battle.cleared > 0 ||
            (battle.clock < wave.squads[battle.squads].after && !needed)) {
            return;
        }
        const Squad& squad = wave.squads[battle.squads];
        battle.routed = battle.clock < squad.after ? battle.squads : battle.routed;
        Creature last{.rank = Rank::count};
        for (std::size_t index = 0; index < squad.members.size(); ++index) {
            Creature creature = recruit(rules.symbols.find(squad.members[index].symbol));
            creature.turn = next_round() + static_cast<int>(index) % turns_in_round;
            creature.squad = battle.squads;
            creature.member = static_cast<std::uint8_t>(index);
            creature.enemy.place = squad.start(squad.members[index], battle.mirrored);
            creature.home = place_of(creature);
            // Neighbours of one colour in a row are of one species.
            if (creature.rank != last.rank || creature.home.z != last.home.z) {
                const auto species = art.clips.pick(name_of(creature.rank, ranks), world.random);
                art.clips.set(last.animation = {}, species.value_or(ClipId{}));
            }
            creature.animation = last.animation;
            enter(last = creature, creature.home + squad.members[index].entry);
        }
        ++battle.squads;
    }

    // In later rounds, other kinds take the places of more and more of the bare creatures.
    [[nodiscard]] Creature recruit(std::size_t symbol) const {
        if (rounds > 0 && symbol < 3 && chance(std::min(rules.promotion * rounds, 60))) {
            const auto other = std::size_t(world.random.bits() >> 40U) % rules.symbols.size();
            symbol = rules.symbols[other] != '.' ? other : symbol;
        }
        if (symbol < color_symbols.size()) {
            const int health = symbol < 3 ? 1 : 2;
            return {.rank = Rank((symbol + battle.color_shift) % 3), .enemy = {.health = health}};
        }
        const std::size_t kind = symbol - color_symbols.size();
        Enemy enemy = make_enemy(rules.strangers[kind].kind, kind);
        enemy.trigger.wait += world.random.below(2 * ticks_per_second);
        return {.rank = Rank::stranger, .enemy = enemy};
    }

    [[nodiscard]] Vec3 place_of(const Creature& one) const {
        const Squad& squad = wave.squads[one.squad];
        const Vec3 place = squad.position(squad.members[one.member], one.enemy.place, battle.clock);
        return place + skyward * hover;
    }

    void enter(const Creature& one, Vec3 at) {
        const float size =
            one.is_stranger() ? rules.strangers[one.enemy.kind].kind.size.x / 2 : rules.radius;
        objects.add(one, ball(at, size, Team::enemy, {}, one.loose ? 1200 : 0));
    }

    // A stranger that is no part of a squad, and goes its own way.
    void release(std::size_t kind, Vec3 at, bool mirrored) {
        const Enemy enemy = make_enemy(rules.strangers[kind].kind, kind, mirrored);
        enter({.turn = next_round(), .rank = Rank::stranger, .enemy = enemy, .loose = true}, at);
    }

    void build_shields() {
        objects.remove_all<VoxelWall>();
        for (int index = 0; index < wave.shields; ++index) {
            const float x = to_float(112 * (2 * index + 1 - wave.shields)) / to_float(wave.shields);
            objects.add(rules.shield, {.position = {x, 3, -28}, .shape = rules.shield.shape()});
        }
    }

    // Only one creature moves in a tick, so the fewer there are, the faster they go. Those on a
    // path only keep time.
    void step_one() {
        const Body* next = least(objects, [](const Creature& one, auto&) { return one.turn; });
        Creature& creature = *objects.get<Creature>(next->self);
        count_down(march.beat_wait);
        if (const int round = creature.turn / turns_in_round; round != march.round) {
            march.round = round;
            march.dropping = std::exchange(march.at_edge, false);
            march.leftwards ^= march.dropping;
            if (march.beat_wait == 0) {
                feedback.sound(name_of(static_cast<unsigned>(march.beats++) % 4, beats));
                march.beat_wait = 6; // any faster is a buzz
            }
        }
        creature.turn += turns_in_round;
        art.clips.tick(creature.animation);
        if (!creature.loose && wave.squads[creature.squad].path.moves.empty()) {
            const float share = std::min(to_float(objects.count<Creature>()) / rules.fewest, 1.F);
            creature.home.x += march.dropping ? 0 : march.way() * share * stride;
            creature.home.z += march.dropping ? rules.drop : 0;
            march.at_edge |= march.way() * creature.home.x > edge - 8;
        }
        if (!creature.loose && creature.home.z > landing) {
            land();
        }
    }

    void attack() {
        const float anywhere = world.random.between(-edge, edge);
        if (count_down(march.bomb_wait) && objects.count<Bomb>() < wave.bombs + 2 * rounds) {
            march.bomb_wait = round_to_int(to_float(wave.bomb_gap) / pace) / beat;
            const bool aimed =
                chance(wave.aim_percent) && objects.body(march.aimed_bomb) == nullptr;
            const float x = aimed ? nearest_cannon(anywhere).x : anywhere;
            const Handle bomb = drop_bomb(front_creature(x), x, aimed);
            march.aimed_bomb = aimed ? bomb : march.aimed_bomb;
        }
        const bool dives = wave.dive_gap > 0 && battle.clock % wave.dive_gap == 0;
        if (const Body* diver = dives ? front_creature(anywhere) : nullptr) {
            objects.get<Creature>(diver->self)->diving = 1;
            play("dive", diver->position);
        }
        if (battle.clock % rules.saucer_gap == 0 && !wave.has_boss) {
            const Vec3 way{anywhere < 0 ? 1.F : -1.F, 0, 0};
            objects.add(Saucer{},
                        ball(Vec3{0, hover, -166} - way * 260, 9, Team::enemy,
                             way * rules.saucer_speed, to_ticks(520 / rules.saucer_speed)));
        }
    }

    // A bomb gathers speed, and starts slower from close by, which leaves time to see it coming.
    Handle drop_bomb(const Body* bomber, float x, bool aimed) {
        if (bomber == nullptr) {
            return {};
        }
        const float range = std::max(-bomber->position.z, 1.F);
        const Vec3 way{aimed ? clamp((x - bomber->position.x) / range, -0.5F, 0.5F) : 0, 0, 1};
        const float speed = std::min(rules.bomb_speed, rules.bomb_limit * range / pace);
        Body body = shot_from(*bomber, rules.shot_radius, way * speed * pace, 600);
        body.acceleration = body.velocity;
        play("drop", body.position);
        return objects.add(Bomb{aimed ? Missile::dart : Missile::bomb}, body);
    }

    // Of those in formation, the foremost in the column nearest to x.
    [[nodiscard]] const Body* front_creature(float x) const {
        return least(objects, [&](const Creature& one, const Body& body) {
            const bool away = one.diving > 0 || one.loose || body.position.y > hover + 0.5F;
            return away ? never : std::abs(one.home.x - x) - one.home.z / 4;
        });
    }

    [[nodiscard]] Vec3 nearest_cannon(float x) const {
        const auto gap = [x](const Cannon&, const Body& it) { return std::abs(it.position.x - x); };
        const Body* cannon = least(objects, gap);
        return cannon != nullptr ? cannon->position : Vec3{x, hover, 0};
    }

    // Nothing fires from the sky, or from too near to be dodged.
    [[nodiscard]] Surroundings around(const Body& body) const {
        return {.target = nearest_cannon(body.position.x),
                .exposed = under_way() && body.position.y < hover + 0.5F && body.position.z < -55,
                .reload = 1 / pace,
                .shot_speed = (1 + pace) / 2};
    }

    void work(const Weapon& weapon, Deed deed, const Trigger& by, Vec3 from, const Body& owner) {
        if (deed == Deed::warns) {
            feedback.sound("charge");
        }
        if (deed != Deed::fires) {
            return;
        }
        play(Missile(weapon.shot) == Missile::lance ? "zap" : "drop", from);
        for (const auto& [at, velocity] : fire(weapon, by, from, around(owner), world.random)) {
            Body body = ball(at, weapon.radius, Team::enemy, velocity, weapon.lifetime);
            body.owner = owner.self;
            if (weapon.launches) {
                release(*weapon.launches, at, by.volleys % 2 == 0);
            } else {
                objects.add(Bomb{Missile(weapon.shot)}, body);
            }
        }
    }

    void behave(Creature& creature, Body& body) {
        count_down(creature.shielded);
        count_down(creature.enemy.flash);
        if (creature.is_stranger()) {
            use_tricks(rules.strangers[creature.enemy.kind], creature, body);
        }
        if (creature.loose) {
            return;
        }
        if (const Squad& squad = wave.squads[creature.squad]; !squad.path.moves.empty()) {
            for (int step = 0; step < beat; ++step) {
                squad.advance(creature.enemy.place);
            }
            creature.home = place_of(creature);
        }
        const bool flees = creature.squad < battle.routed && !creature.has_captive;
        if (body.position.z > 60) { // it has dived out of sight, and flees or comes round again
            objects.remove(flees ? body.self : Handle{});
            creature.diving = 0;
            body.position = creature.home + parade.from;
        }
        creature.diving += creature.diving > 0 || (flees && chance(3)) ? 1 : 0;
        if (creature.diving < rules.dive_warning) {
            const Vec3 way = creature.home - body.position;
            body.velocity = normalized(way) * std::min(20 * length(way), 220.F);
        } else { // it steers for a cannon, until it is too near to be dodged
            const float off = clamp(nearest_cannon(body.position.x).x - body.position.x, -50, 50);
            body.velocity.x = approach(body.velocity.x, off, body.position.z < -50 ? 2 : 0);
            body.velocity.z = rules.dive_speed * pace;
        }
    }

    void use_tricks(const Stranger& stranger, Creature& creature, Body& body) {
        const Deed deed = act(creature.enemy, body, stranger.kind, around(body));
        if (stranger.kind.weapon && !creature.has_captive) {
            work(*stranger.kind.weapon, deed, creature.enemy.trigger, body.position, body);
        }
        march.haste = stranger.hastens ? 2 : march.haste;
        if (stranger.mends > 0 && (body.age + 1) % stranger.mends == 0) {
            mend(creature);
        }
        if (stranger.guards > 0) { // its own column stays open, so that it can be reached
            objects.each([&](const Creature& other, const Body& its) {
                const float gap = std::abs(its.position.x - body.position.x);
                if (!other.is_stranger() && gap > 9 && gap < stranger.guards) {
                    objects.get<Creature>(its.self)->shielded = 2;
                }
            });
        }
        if (deed == Deed::leaves || (creature.loose && body.position.z > 30)) {
            objects.remove(body.self);
        }
    }

    // Raises the last of the medic's squad to have fallen.
    void mend(const Creature& medic) {
        Creature raised = battle.fallen;
        if (!raised.loose && !medic.loose && raised.squad == medic.squad) {
            battle.fallen.loose = raised.mended = true;
            raised.turn = next_round();
            raised.enemy = {.place = medic.enemy.place};
            raised.home = place_of(raised) + medic.home - place_of(medic);
            play("mend", raised.home);
            enter(raised, medic.home);
        }
    }

    void behave(Boss& /*boss*/, Body& body) {
        BossState& state = battle.boss.fight;
        const auto react = [&](const BossAttack& attack, Deed deed, const Trigger& by, Vec3 from) {
            work(attack.weapon, deed, by, from, body);
        };
        body.position.y = mix(200, hover, smooth_step(to_float(state.age) / 110));
        boss().fight().tick(state, body, around(body), react);
        if (battle.cleared >= VoxelBoss::collapse_ticks) {
            spend(body, "boss_down");
        } else if (const std::optional<Vec3> hole = boss().collapse(battle.boss, body.position)) {
            play("blast", *hole);
        } else if (boss().fight().time_left(state) == 0 && battle.cleared == 0) {
            land();
        }
    }

    void behave(Bomb& bomb, Body& body) {
        if (body.position.z > 8 || battle.cleared > 0) {
            spend(body, "splash");
        } else if (bomb.kind == Missile::bouncer && std::abs(body.position.x) > edge) {
            body.velocity.x = std::copysign(body.velocity.x, -body.position.x);
        } else if (bomb.kind == Missile::cluster && body.position.z > -58) {
            spend(body, "splash");
            for (const float x : {-0.5F, 0.F, 0.5F}) {
                const Vec3 velocity = Vec3{x, 0, 1} * body.velocity.z;
                objects.add(Bomb{}, shot_from(body, rules.shot_radius, velocity, 600));
            }
        }
    }

    void land() {
        objects.each([&](const Cannon&, const Body& cannon) { wreck(cannon); });
        status.lives = 0;
        march.landed = true;
    }

    void wreck(const Body& cannon) {
        seat_of(cannon.self).wait = rules.respawn;
        seat_of(cannon.self).twin = false;
        world.chain.snap();
        world.fever = 0;
        lose_life(cannon, "wreck");
    }
};

} // namespace halfspace::invaders
