// What lies ahead of the ship, for the instruments.
#pragma once

#include "fortress/data.hpp"

namespace halfspace::fortress {

/// Where a shot fired now would end.
struct Aim {
    enum class On : std::uint8_t { nothing, obstacle, target };

    On on = On::nothing;
    /// On a moving thing, this is where that spot is now.
    Vec3 point{};
};

/// Follows a shot from the ship's nose.
[[nodiscard]] Aim take_aim(const World& world, const Data& data);

/// The row of the next wall, if one is near.
[[nodiscard]] std::optional<int> next_wall(const World& world, const Data& data);

/// Whether the wall in `row` would stop a ship that got there at this place across and up.
[[nodiscard]] bool in_the_way(const World& world, const Data& data, int row, Vec2 place);

/// A wall that the ship will soon hit, unless it moves.
struct Collision {
    /// Where it would hit, and in how many seconds.
    Vec3 point{};
    float seconds = 0;
    int row = 0;
};

/// The collision that is coming, if there is one.
[[nodiscard]] std::optional<Collision> coming_collision(const World& world, const Data& data);

/// Which way the nearest gap of the wall in `row` is, across and up: -1, 0 or 1 for each.
[[nodiscard]] Vec2 way_through(const World& world, const Data& data, int row);

} // namespace halfspace::fortress
