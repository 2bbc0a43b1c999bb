// The explosions, sparks and floating scores that are under way, as plain state. A game's logic
// sets them off and never reads them, so they cannot affect a run; draw/effects.hpp draws them.
//
// Only the bursts are stored. Each particle is worked out from its burst's seed and age when it is
// drawn, so a tick costs next to nothing and any frame can be drawn without those before it.
#pragma once

#include "math/vec.hpp"

#include <array>
#include <cstdint>

namespace halfspace {

/// A position in an EffectSet.
enum class Effect : std::uint16_t {};

/// One effect going off.
struct Burst {
    Effect effect{};
    Vec3 position{};
    /// Units a second, passed on to the particles.
    Vec3 velocity{};
    std::uint32_t seed = 0;
    /// In ticks, from 1. At 0 it shows nothing.
    std::uint16_t age = 0;
};

/// The effects under way. When it is full, a new one takes the place of the oldest.
struct Effects {
    /// A number floating up from where it was earned.
    struct Popup {
        int points = 0;
        Vec3 position{};
        std::uint16_t age = 0;
    };

    std::array<Burst, 48> bursts{};
    std::array<Popup, 8> popups{};
    std::uint32_t bursts_made = 0;
    std::uint32_t popups_made = 0;

    /// Sets off an effect.
    void burst(Effect effect, Vec3 position, Vec3 velocity = {}) {
        bursts[bursts_made % bursts.size()] = {effect, position, velocity, bursts_made, 1};
        ++bursts_made;
    }

    /// Floats a score.
    void popup(int points, Vec3 position) {
        popups[popups_made++ % popups.size()] = {points, position, 1};
    }

    /// Makes everything a tick older.
    void tick() {
        constexpr int longest_burst = 600;
        constexpr int popup_life = 50;
        const auto grow_older = [](std::uint16_t& age, int life) {
            age = static_cast<std::uint16_t>(age > 0 && age < life ? age + 1 : 0);
        };
        for (Burst& each : bursts) {
            grow_older(each.age, longest_burst);
        }
        for (Popup& each : popups) {
            grow_older(each.age, popup_life);
        }
    }
};

} // namespace halfspace
