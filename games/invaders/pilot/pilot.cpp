// The autopilot: it stands under its prey, unless something is about to fall there.
#include "invaders/pilot/pilot.hpp"

#include "game/dodge.hpp"

namespace halfspace::invaders {
namespace {

struct Gunner {
    const World& world;
    const Rules& rules;
    bool expert;
    const Cannon& cannon;
    float x;
    // For each place to stand, two units apart: how near the first thing in line is, and how poor a
    // target. From `wasted` up, a shot would do no good.
    static constexpr float wasted = 400;
    struct Lane {
        float z = -1000, cost = 1000;
    };
    std::array<Lane, 121> lanes{};

    Lane& lane(float at) {
        return lanes[static_cast<std::size_t>(round_to_int(clamp(at + edge, 0, 2 * edge) / 2))];
    }

    void mark(Vec3 prey, float drift, float cost) {
        const float there = prey.x - drift * prey.z / rules.shot_speed;
        for (int off = -8; off <= 8 && prey.z < -5 && prey.y < 12; off += 2) {
            if (Lane& it = lane(there + to_float(off)); prey.z > it.z) {
                it = {prey.z, cost + (std::abs(off) > 4 ? wasted : to_float(3 * std::abs(off)))};
            }
        }
    }

    void survey() {
        const float crowd = std::max(to_float(world.objects.count<Creature>()), rules.fewest);
        const float march = world.march.way() * rules.step[world.difficulty] / tick_seconds / crowd;
        const std::vector<Squad>& squads = wave_of(world, rules).squads;
        const bool collects = expert && cannon.streak % std::max(rules.set_size, 1) != 0;
        world.objects.each([&](const Creature& one, const Body& body) {
            const bool immune = one.shielded > 0 ||
                                uses(&Stranger::fades, rules, one, body.age + 15) ||
                                uses(&Stranger::reflects, rules, one, body.age + 15);
            const float color = collects && one.rank != cannon.color ? 110 : 0;
            const float cost = immune ? wasted : (one.is_stranger() ? -30 : color);
            const bool flies = one.loose || one.diving > 0 || !squads[one.squad].path.moves.empty();
            mark(body.position, flies ? body.velocity.x : march, cost - body.position.z);
        });
        world.objects.each([&](const Boss&, const Body& body) {
            const BossState& state = world.battle.boss.fight;
            const BossFight fight = rules.bosses[state.kind].fight();
            for (std::size_t part = 0; part < fight.kind.parts.size(); ++part) {
                const bool open = has_part(fight.vulnerable(state), part);
                mark(body.position + fight.mount(state, part), body.velocity.x, open ? 90 : 350);
            }
        });
    }

    // How bad it would be to head from `from` for `goal`.
    [[nodiscard]] float danger(float from, float goal) const {
        float total = 0;
        world.objects.each([&](const OneOf<Bomb, Creature> auto&, const Body& body) {
            total += peril(body, {from, hover, 0}, goal, rules.speed, rules.cannon_radius + 3);
        });
        return 1000 * total;
    }

    [[nodiscard]] bool has_bomb_within(float range) const {
        return !all_of(world.objects, [&](const Bomb&, const Body& bomb) {
            return length(bomb.position - Vec3{x, hover, 0}) > range;
        });
    }

    Input play() {
        survey();
        // Two players each favour their own side.
        const float home = world.two_players ? (cannon.second ? 60.F : -60.F) : x;
        float wish = cheapest(-edge, edge, 2, [&](float at) {
            return lane(at).cost + std::abs(at - x) + std::abs(at - home) / 3;
        });
        world.objects.each([&](const Gift&, const Body& gift) {
            wish = std::abs(gift.position.z + 25) < 25 ? gift.position.x : wish;
        });
        const auto risk = [&](float at) { return danger(x, at) + std::abs(at - wish); };
        const float low = std::max(x - 60, -edge), high = std::min(x + 60, edge);
        const float goal = risk(wish) == 0 ? wish : cheapest(low, high, 6, risk);
        const float leap = clamp(x + cannon.dash.reach(rules.dash), -edge, edge);
        const bool grazes = expert && has_bomb_within(rules.graze) && danger(leap, leap) == 0;
        // An expert waits to see what its last shot does, which may leave nothing to hit.
        const auto spent = [](const Shot& shot, auto&) { return shot.has_hit || !shot.aimed; };
        const bool sure = lane(x).cost < std::min(lane(wish).cost + 60, wasted) &&
                          (world.objects.count<Boss>() > 0 || all_of(world.objects, spent));
        return Input{.x = stick_at((goal - x) / (rules.speed * tick_seconds) / (expert ? 1 : 4.F))}
            .set(Button::action, grazes || (has_bomb_within(9) && risk(goal) > 400))
            .set(Button::fire, !expert || world.fever > 0 || sure);
    }
};

} // namespace

Input steer(const World& world, const Rules& rules, bool expert) {
    std::array<Input, 2> inputs{};
    world.objects.each([&](const Cannon& cannon, const Body& body) {
        inputs[cannon.second] = Gunner{world, rules, expert, cannon, body.position.x}.play();
    });
    // The second player has no stick.
    inputs[1].set(Button::left, inputs[1].x < -30).set(Button::right, inputs[1].x > 30);
    return inputs[0].set_second(inputs[1]);
}

} // namespace halfspace::invaders
