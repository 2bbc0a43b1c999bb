// A score chain: deeds in quick succession raise a multiplier, and a pause or a mistake ends it.
// Keep a Chain in the world and its ChainRules in the rules:
//
//     tick.earn(points * world.chain.multiplier(rules.chain), place);
//     world.chain.add(rules.chain);
//
// Call tick() once a tick, and give the multiplier to Ambience::intensity for the music to follow.
#pragma once

#include "game/rules.hpp"

namespace halfspace {

/// How a chain grows.
struct ChainRules {
    /// Ticks from one link in which the next must come. With 0, only snap() ends a chain.
    int time = 0;
    /// Links for each step of the multiplier, and the most that it multiplies by.
    int step = 1;
    int limit = 1;
};

/// Reads the keys `chain_time`, in seconds, `chain_step` and `chain_limit` of a table. Without
/// them, nothing is ever multiplied.
[[nodiscard]] inline ChainRules read_chain(const Toml& table) {
    return {.time = table["chain_time"].present() ? read_ticks(table["chain_time"]) : 0,
            .step = table["chain_step"].integer_or(1, 1, 100),
            .limit = table["chain_limit"].integer_or(1, 1, 16)};
}

/// The chain under way. Any values are safe, so a game's `accepts` need not check them.
struct Chain {
    int links = 0;
    /// Ticks left for the next link.
    int time = 0;
    /// The most links of any chain so far.
    int longest = 0;

    /// What points are multiplied by now.
    [[nodiscard]] constexpr int multiplier(const ChainRules& rules) const {
        return std::clamp(1 + links / rules.step, 1, rules.limit);
    }

    /// The share that is left of the time for the next link.
    [[nodiscard]] constexpr float time_left(const ChainRules& rules) const {
        return rules.time > 0 ? to_float(time) / to_float(rules.time) : 1;
    }

    /// Adds links, and tells whether that raised the multiplier.
    constexpr bool add(const ChainRules& rules, int count = 1) {
        const int before = multiplier(rules);
        links = std::min(links + count, Status::top_score);
        time = rules.time;
        longest = std::max(longest, links);
        return multiplier(rules) > before;
    }

    /// Ends it.
    constexpr void snap() { links = time = 0; }

    /// Lets a tick pass.
    constexpr void tick(const ChainRules& rules) {
        if (rules.time > 0 && count_down(time)) {
            snap();
        }
    }
};

} // namespace halfspace
