// What the ship flies over and through: floors, buildings, walls and the hull beneath them. Each
// place has a look: a pattern of pieces that repeats beside and beneath its map. Those of
// fortress/places.toml go by name, and fortress/looks.toml has one for each stage that names none.
#pragma once

#include "draw/effects.hpp"
#include "draw/mesh.hpp"
#include "draw/sky.hpp"
#include "fortress/sim/maps.hpp"
#include "game/artwork.hpp"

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

/// A line of models that moves along beside the way, such as a train.
struct Traffic {
    std::size_t model = 0;
    /// Across and up.
    Vec2 at{};
    float spacing = 0;
    /// In units a second.
    float speed = 0;
};

/// How one place looks.
struct StageLook {
    /// The ramps that take the place of `deck` in its models, one level after another.
    std::vector<std::uint8_t> ramps{};
    std::vector<std::array<Plot, columns>> rows{};
    /// The rest is for a look of places.toml.
    std::string name{};
    /// A position in Looks::skies.
    std::optional<std::size_t> sky{};
    Color haze = 0;
    /// How much of what no lamp lights is lost in the haze.
    float dark = 0;
    std::vector<Traffic> traffic{};
    /// Goes off here and there beside the way.
    std::optional<Effect> effect{};

    /// The pattern at any row of the rail.
    [[nodiscard]] const std::array<Plot, columns>& row(int number) const;
};

/// One look for each Stage, and then those with names.
struct Looks {
    std::vector<StageLook> all{};
    std::vector<Sky> skies{};
};

/// Reads looks.toml and places.toml. Throws a ContentError if they are wrong.
[[nodiscard]] Looks load_looks(const Assets& assets, const Artwork& art, const ModelSet& models);

/// The pieces of the stages, lit once for each deck's colour and then only copied into place.
class Scenery {
public:
    /// Throws a ContentError if a file is wrong.
    Scenery(const Assets& assets, const Artwork& art, const Maps& maps);

    /// The look of one of Maps::places, and the skies that looks name.
    [[nodiscard]] const StageLook& look(std::size_t place) const {
        return looks_.all[place_looks_[place]];
    }
    [[nodiscard]] const std::vector<Sky>& skies() const { return looks_.skies; }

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
    void draw_traffic(const Frame& frame) const;
    void draw_wall(const Frame& frame, const Wall& wall, int row) const;
    [[nodiscard]] std::size_t brick_model(const Wall& wall, int column, int course) const;
    static void draw_field(const Frame& frame, const Wall& wall, const Bounds& bounds, int row,
                           float opacity);

    // Only the names are kept once the meshes have been made.
    ModelSet models_;
    Looks looks_;
    std::vector<std::size_t> place_looks_;
    // By ramp, and then by model; blank for those that no place uses.
    std::vector<Kit> kits_;
    std::size_t side_hull_ = models_.index("side_hull");
    std::size_t front_hull_ = models_.index("front_hull");
    std::size_t hazard_ = models_.index("hazard");
    std::array<std::size_t, 2> bricks_{models_.index("brick"), models_.index("other_brick")};
    std::size_t edge_brick_ = models_.index("edge_brick");
    std::size_t gate_brick_ = models_.index("gate_brick");
    std::size_t wall_post_ = models_.index("wall_post");
    std::size_t wall_cap_ = models_.index("wall_cap");
    std::size_t prize_brick_ = models_.index("prize_brick");
};

} // namespace halfspace::fortress
