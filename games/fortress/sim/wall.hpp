// The barriers across Fortress's rail. A Wall is drawn in the legend as a grid of bricks, force
// fields and sliding gates, and is played as a few boxes.
#pragma once

#include "content/model/bounds.hpp"
#include "content/text/toml.hpp"

#include <optional>

namespace halfspace::fortress {

/// The size of a brick of a wall, and how many span the lanes.
inline constexpr Vec3 brick_size{5, 6, 4};
inline constexpr int wall_width = 10;

/// What fills a brick's place, by its symbol in the maps. A prize is the gap to a fork's rich way.
enum class Material : char { air = '.', brick = '#', field = '~', gate = '+', prize = '$' };

/// A barrier. Its fields and gates follow from the clock alone, so anyone can look ahead.
struct Wall {
    /// A box of one material, about the wall's foot under the rail.
    struct Part {
        Material material = Material::brick;
        Bounds bounds{};
    };

    /// Rows of symbols from the floor up; x grows along each.
    std::vector<std::string> bricks{};
    /// The same space as a few boxes, but for any gap that leads to a rich way.
    std::vector<Part> parts{};
    std::optional<Bounds> prize{};
    /// Ticks in which a field goes off and on, or a gate there and back.
    int period = 1;
    /// Ticks of each period for which a field is on, and for which it glimmers before that.
    int on = 1;
    int warning = 0;
    /// How far a gate slides each way, across and up.
    Vec2 slide{};

    /// The height in bricks.
    [[nodiscard]] int courses() const { return static_cast<int>(bricks.size()); }
    /// What is at a place, which may be outside the wall.
    [[nodiscard]] Material at(int column, int course) const;
    /// The middle of a brick's place, from the wall's foot.
    [[nodiscard]] static Vec3 brick_position(int column, int course);

    /// How far through its period it is. A wall's `clock` is the world's ticks plus its own lead.
    [[nodiscard]] int phase(std::uint32_t clock) const;
    /// Whether a material is in the way.
    [[nodiscard]] bool solid(Material material, std::uint32_t clock) const;
    /// How far a material has slid.
    [[nodiscard]] Vec3 shift(Material material, std::uint32_t clock) const;
};

/// Reads a table with a `wall`. Throws a ContentError if it is wrong.
[[nodiscard]] Wall read_wall(const Toml& table, bool mirrored);

} // namespace halfspace::fortress
