// Bosses as data: parts that break off, and phases that each have a path, attacks and the parts
// that must be broken. docs/make/enemies.md lists the keys. A game keeps one BossState in its world
// and gives the boss a Body, with an object riding on it for each part. It then works them through
// a BossFight, which holds nothing itself:
//
//     const BossFight fight{rules.bosses[world.boss.kind]};
//     fight.tick(world.boss, body, around, [&](const BossAttack& attack, Deed deed, ...) { ... });
//     const Blow blow = fight.hit(world.boss, part, damage);
#pragma once

#include "game/enemy.hpp"

namespace halfspace {

inline constexpr std::size_t max_boss_parts = 16;
inline constexpr std::size_t max_boss_attacks = 8;

/// Some of a boss's parts: bit n stands for part n.
using PartSet = std::uint32_t;

[[nodiscard]] constexpr bool has_part(PartSet parts, std::size_t part) {
    return (parts >> part & 1U) != 0;
}

/// One piece of a boss. A game may read keys of its own from `table`.
struct BossPart {
    Toml table;
    std::string model = table[table["model"].present() ? "model" : "name"].name();
    /// Its middle in the boss's own axes, how it swings about that, and the box that can be hit.
    Vec3 at = table["at"].vec3_or({}, -1000, 1000);
    Sway sway = read_sway(table);
    Vec3 size = table["size"].vec3(0.1F, 1000);
    /// 0 for armour, which no shot breaks.
    int health = table["health"].integer_or(0, 0, 10'000);
    int points = table["points"].integer_or(0, 0, 100'000);
    /// It falls when one of the first does, and cannot be hurt while one of the second stands.
    PartSet on = 0;
    PartSet shielded_by = 0;
};

/// A weapon of a boss.
struct BossAttack {
    Weapon weapon{};
    /// The part that fires it, and stops when that is broken.
    std::size_t from = 0;
    /// From that part's middle.
    Vec3 muzzle{};
    /// It begins only once all of these are broken.
    PartSet after = 0;
};

/// One stretch of a fight. A game may read keys of its own from `table`. Times are in ticks.
struct BossPhase {
    Toml table;
    /// For the screen, while the phase is announced. The boss holds its fire then.
    std::string news = read_caption_or(table["news"], "");
    int announcement = to_ticks(table["announcement"].number_or(2, 0, 60));
    Path path = read_path(table["moves"]);
    /// The phase ends when all of these are broken. They cannot be hurt in an earlier one.
    PartSet targets = 0;
    /// They can be hurt for `open`, and then not for `shut`, by turns.
    int open = to_ticks(table["open"].number_or(1, 0.1F, 3600));
    int shut = to_ticks(table["shut"].number_or(0, 0, 3600));
    std::vector<BossAttack> attacks{};
};

/// One boss. A game may read keys of its own from the same table.
struct BossKind {
    std::string title{};
    /// Ticks after which it wins, so that no fight can be stalled.
    int patience = 0;
    std::vector<BossPart> parts{};
    std::vector<BossPhase> phases{};
};

[[nodiscard]] BossKind read_boss(const Toml& table, const EnemyNames& names);

/// How a fight stands. A game's `accepts` must check `kind`; any other values are safe.
struct BossState {
    /// A position in the game's list of bosses.
    std::uint16_t kind = 0;
    /// Past the last once the boss is beaten.
    std::uint8_t phase = 0;
    /// Ticks since the phase began, or since it was beaten; and since the fight began.
    int clock = 0;
    int age = 0;
    PathPlace place{};
    /// By part: what is left of its health, and the ticks for which it still shows a hit.
    std::array<int, max_boss_parts> health{};
    std::array<int, max_boss_parts> flash{};
    /// By attack of the phase.
    std::array<Trigger, max_boss_attacks> triggers{};
};

/// What a hit did.
struct Blow {
    /// False if the part was armour, shielded or shut.
    bool hurt = false;
    /// The parts that broke, with those that were on them.
    PartSet broken = 0;
    bool phase_ended = false;
};

/// The rules of a fight with one boss. A part is a position in BossKind::parts.
struct BossFight {
    const BossKind& kind;

    /// The state at the start, for the boss in position `index`. `toughness` multiplies its health.
    [[nodiscard]] BossState begin(std::size_t index, bool mirrored = false,
                                  float toughness = 1) const;

    /// One tick. Moves `body`, unless the phase has no moves, and calls
    /// `react(attack, deed, trigger, muzzle)` for each attack that warns or fires.
    template <class React>
    void tick(BossState& state, Body& body, const Surroundings& around, React react) const {
        const bool fires = move(state, body, around);
        const std::vector<BossAttack>& attacks = phase(state).attacks;
        for (std::size_t index = 0; index < attacks.size(); ++index) {
            const BossAttack& attack = attacks[index];
            Trigger& trigger = state.triggers[index];
            if (!fires || !armed(state, attack)) {
                trigger = {.wait = attack.weapon.delay, .volleys = trigger.volleys};
                continue;
            }
            const Vec3 from = muzzle(state, body, attack);
            if (const Deed deed = pull(trigger, attack.weapon, from, around);
                deed != Deed::nothing) {
                react(attack, deed, trigger, from);
            }
        }
    }

    /// Hits a part, and goes on to the next phase if that ends this one.
    Blow hit(BossState& state, std::size_t part, int damage) const;

    /// The present phase, or the last once the boss is beaten.
    [[nodiscard]] const BossPhase& phase(const BossState& state) const {
        return kind.phases[std::min<std::size_t>(state.phase, kind.phases.size() - 1)];
    }
    [[nodiscard]] bool beaten(const BossState& state) const {
        return state.phase >= kind.phases.size();
    }
    [[nodiscard]] bool announcing(const BossState& state) const {
        return !beaten(state) && state.clock < phase(state).announcement;
    }
    /// Ticks until it wins. At 0 the game should make it so.
    [[nodiscard]] int time_left(const BossState& state) const {
        return std::max(kind.patience - state.age, 0);
    }

    /// The parts that have not broken off, armour included, and those that a shot would hurt now.
    [[nodiscard]] PartSet standing(const BossState& state) const;
    [[nodiscard]] PartSet vulnerable(const BossState& state) const;

    /// Where a part is now, in the boss's own axes: the `mount` of its object.
    [[nodiscard]] Vec3 mount(const BossState& state, std::size_t part) const;
    /// Where an attack comes from, in the world.
    [[nodiscard]] Vec3 muzzle(const BossState& state, const Body& body,
                              const BossAttack& attack) const;
    /// How near a part is to firing, from 0 to 1, for drawing its warning.
    [[nodiscard]] float warning(const BossState& state, std::size_t part) const;
    /// The share that is left of the health of all the phases' targets, for a gauge.
    [[nodiscard]] float health(const BossState& state, float toughness = 1) const;

private:
    /// Tells whether it may fire.
    bool move(BossState& state, Body& body, const Surroundings& around) const;
    [[nodiscard]] bool armed(const BossState& state, const BossAttack& attack) const;
};

} // namespace halfspace
