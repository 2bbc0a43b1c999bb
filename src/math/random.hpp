// Random numbers that are the same on every CPU. A Random is plain state, so a world holds its own
// and a snapshot continues it. Make one call in an expression, as C++ does not fix the order of
// two.
#pragma once

#include "math/vec.hpp"

#include <cstdint>

namespace halfspace {

/// The SplitMix64 generator: any state is a good seed, and a copy continues the same sequence.
/// Make one call per expression, since compilers order a function's arguments as they please.
struct Random {
    std::uint64_t state = 0;

    /// 64 random bits.
    constexpr std::uint64_t bits() {
        std::uint64_t z = state += 0x9e3779b97f4a7c15U;
        z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
        z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
        return z ^ (z >> 31);
    }

    /// A whole number from 0 to count - 1, or 0 when there is none.
    constexpr int below(int count) {
        const std::uint64_t range = count > 0 ? static_cast<std::uint64_t>(count) : 0;
        return static_cast<int>(((bits() >> 32) * range) >> 32);
    }

    /// One of some items, of which there is at least one.
    template <class Items>
    constexpr const auto& pick(const Items& items) {
        return items[static_cast<std::size_t>(below(static_cast<int>(items.size())))];
    }

    /// A number from `low` up to `high`.
    constexpr float between(float low, float high) {
        return mix(low, high, to_float(static_cast<std::uint32_t>(bits() >> 40)) / 16777216);
    }

    /// A point within 1 of the origin, all equally likely.
    constexpr Vec3 in_sphere() {
        while (true) {
            const float x = between(-1, 1);
            const float y = between(-1, 1);
            const Vec3 point{x, y, between(-1, 1)};
            if (dot(point, point) <= 1) {
                return point;
            }
        }
    }
};

} // namespace halfspace
