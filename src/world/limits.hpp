// Checks of a world that was loaded from a save state, which anyone may have edited. They keep a
// game from overflowing or reading out of bounds, and no more: a world that breaks the game's rules
// but is safe to run is let through. The kit calls within_limits(), and a game's `accepts` adds its
// indexes.
#pragma once

#include "math/vec.hpp"
#include "world/snapshot.hpp"

#include <cmath>

namespace halfspace {

/// Whether none is negative.
template <class... Numbers>
[[nodiscard]] constexpr bool non_negative(Numbers... numbers) {
    return ((numbers >= 0) && ...);
}

/// Whether a number is from `low` to `high`.
template <class Number>
[[nodiscard]] constexpr bool in_range(Number value, std::type_identity_t<Number> low,
                                      std::type_identity_t<Number> high) {
    return value >= low && value <= high;
}

/// Whether each vector is shorter than `most`.
template <class... Vectors>
[[nodiscard]] bool shorter_than(float most, Vectors... vectors) {
    return ((length(vectors) < most) && ...);
}

/// Whether every int in `state` is within 2^27 of zero and every float within `farthest`, so that
/// counting and moving cannot overflow, and whether each slot of an object list has a handle of its
/// own. Indexes and divisors still need checks of their own.
template <class State>
[[nodiscard]] bool within_limits(const State& state, float farthest = 1e6F) {
    bool within = true;
    const auto check = [&](const auto& part) { within = within && within_limits(part, farthest); };
    if constexpr (std::is_same_v<State, float>) {
        within = std::abs(state) <= farthest;
    } else if constexpr (std::is_same_v<State, int>) {
        within = state > -(1 << 27) && state < 1 << 27;
    } else if constexpr (detail::is_array<State>) {
        std::for_each(state.begin(), state.end(), check);
    } else if constexpr (detail::is_variant<State>) {
        std::visit(check, state);
    } else if constexpr (!std::is_scalar_v<State>) {
        for_each_field(state, check);
    }
    if constexpr (requires { state.body(state.slots[0].body.self); }) {
        // A free slot counts too: removal follows its handles, and its generation goes on.
        for (std::size_t index = 0; index < state.slots.size(); ++index) {
            const auto self = state.slots[index].body.self;
            const bool never_used = self == decltype(self){} && !state.slots[index].alive();
            within = within &&
                     (never_used || (self && self.slot == index && self.generation < 1U << 31));
        }
    }
    return within;
}

} // namespace halfspace
