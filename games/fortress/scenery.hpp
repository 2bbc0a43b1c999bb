// Draws the map: floors, buildings, walls and the hull beneath them.
#pragma once

#include "draw/mesh.hpp"
#include "fortress/data.hpp"

namespace halfspace::fortress {

/// Shadows lie this far above the floor, clear of its markings.
inline constexpr float shadow_height = 0.35F;

/// How scenery fades with distance from the ship, along the camera's line of sight.
struct Haze {
    Color color = 0;
    /// In world units: where the fade begins, and how much further it would be complete.
    float start = 0;
    float depth = 1;
};

/// The map's pieces, lit once for each section's colour and then only copied into place.
class Scenery {
public:
    /// Keeps only the faces that an orthographic camera looking along `sight` can see.
    /// `data` must outlive it.
    Scenery(const Data& data, Vec3 sight, const Haze& haze);

    /// Draws what the list's camera sees. Walls that the ship at `rail` has passed are stippled,
    /// since they would hide it.
    void draw(DrawList& list, float rail, std::uint32_t ticks) const;

private:
    void draw_cell(DrawList& list, int column, int row, float rail, std::uint32_t ticks) const;
    void draw_wall(DrawList& list, const Wall& wall, int row, float opacity) const;
    [[nodiscard]] const Mesh& mesh(int row, std::size_t model) const;

    const Stage& stage_;
    Haze haze_;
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
