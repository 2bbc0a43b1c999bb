// What the ship flies over and through: floors, buildings, walls and the hull beneath them. Each
// stage has a pattern of pieces, from fortress/looks.toml, that repeats beside and beneath its map.
#pragma once

#include "draw/mesh.hpp"
#include "draw/sky.hpp"
#include "fortress/sim/maps.hpp"

namespace halfspace::fortress {

struct Frame;

/// A pattern's width in cells, and the column of the first lane.
inline constexpr int columns = 12;
inline constexpr int first_lane_column = 2;

/// A model that is only to be looked at. Models are positions in scenery.toml.
struct Piece {
    std::optional<std::size_t> model{};
    /// Blinks on top of it.
    std::optional<std::size_t> lights{};
    /// Takes its place in the distance.
    std::optional<std::size_t> far{};
    /// It would be in the way of the isometric camera, and is left out for that.
    bool cutaway = false;
};

/// One square of a pattern.
struct Plot {
    Piece floor{};
    Piece thing{};
};

/// How one stage looks.
struct StageLook {
    /// The ramps that take the place of `deck` in its models, one level after another.
    std::vector<std::uint8_t> ramps{};
    std::vector<std::array<Plot, columns>> rows{};

    /// The pattern at any row of the rail.
    [[nodiscard]] const std::array<Plot, columns>& row(int number) const;
};

/// Reads looks.toml: one for each Stage. Throws a ContentError if it is wrong.
[[nodiscard]] std::vector<StageLook> load_looks(const Assets& assets, const Palette& palette,
                                                const ModelSet& models);

/// The pieces of the stages, lit once for each deck's colour and then only copied into place.
class Scenery {
public:
    /// Throws a ContentError if a file is wrong.
    Scenery(const Assets& assets, const Palette& palette);

    /// Draws what the camera sees. Whatever would hide the ship is stippled.
    /// Returns a part of the screen that the floor fills, if it knows of one.
    std::optional<Cover> draw(const Frame& frame) const;

private:
    // A model in full, without the faces that are too small to see from afar, and also without
    // those that a Slab or the row before makes needless.
    struct Detail {
        Mesh near;
        Mesh far;
        Mesh joined;
    };
    // Cells that all have a floor. In a small isometric picture one dark sheet lies under them,
    // in place of the one that each plate has.
    struct Slab {
        int first_row = 0;
        int end_row = 0;
        std::size_t first_column = 0;
        std::size_t end_column = 0;

        [[nodiscard]] bool has(int row, std::size_t column) const {
            return row >= first_row && row < end_row && column >= first_column &&
                   column < end_column;
        }
    };
    using Kit = std::vector<Detail>;

    [[nodiscard]] const StageLook& look(const Frame& frame, int row) const;
    [[nodiscard]] const Kit& kit(const Frame& frame, int row) const;
    [[nodiscard]] std::size_t ramp(const Frame& frame, int row) const;
    [[nodiscard]] Slab find_slab(const Frame& frame) const;
    [[nodiscard]] Cover draw_slab(const Frame& frame, const Slab& slab) const;
    void draw_row(const Frame& frame, int row, const Slab& slab) const;
    static void draw_piece(const Frame& frame, const Kit& kit, const Piece& piece, Vec3 position,
                           bool joined = false);
    void draw_wall(const Frame& frame, const Wall& wall, int row) const;
    [[nodiscard]] std::size_t brick_model(const Wall& wall, int column, int course) const;
    static void draw_field(const Frame& frame, const Wall& wall, const Bounds& bounds, int row,
                           float opacity);

    ModelSet models_;
    std::vector<StageLook> looks_;
    // By ramp; empty for those that no stage uses.
    std::vector<Kit> kits_;
    std::size_t side_hull_ = models_.index("side_hull");
    std::size_t front_hull_ = models_.index("front_hull");
    std::size_t hazard_ = models_.index("hazard");
    std::array<std::size_t, 2> bricks_{models_.index("brick"), models_.index("other_brick")};
    std::size_t edge_brick_ = models_.index("edge_brick");
    std::size_t gate_brick_ = models_.index("gate_brick");
    std::size_t wall_post_ = models_.index("wall_post");
    std::size_t wall_cap_ = models_.index("wall_cap");
};

} // namespace halfspace::fortress
