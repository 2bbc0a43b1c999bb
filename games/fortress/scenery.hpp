// Draws the map: floors, buildings, walls and the hull beneath them.
#pragma once

#include "draw/mesh.hpp"
#include "fortress/data.hpp"

namespace halfspace::fortress {

/// Shadows lie this far above the floor, clear of its markings.
inline constexpr float shadow_height = 0.35F;

/// The map's pieces, lit once for each section's colour and then only copied into place.
class Scenery {
public:
    /// `data` must outlive it.
    explicit Scenery(const Data& data);

    /// Draws what the list's camera sees. Walls that the ship at `rail` has passed are stippled,
    /// since they would hide it.
    void draw(DrawList& list, float rail, std::uint32_t ticks) const;

private:
    void draw_cell(DrawList& list, int column, int row, std::uint32_t ticks) const;
    void draw_wall(DrawList& list, const Wall& wall, int row, float opacity) const;
    [[nodiscard]] const Mesh& mesh(int row, std::size_t model) const;

    const Stage& stage_;
    /// For each section, a mesh for each model of scenery.toml.
    std::vector<std::vector<Mesh>> meshes_;
    std::size_t side_hull_;
    std::size_t front_hull_;
    std::array<std::size_t, 2> bricks_;
    std::size_t edge_brick_;
    std::size_t wall_post_;
    std::size_t wall_cap_;
};

} // namespace halfspace::fortress
