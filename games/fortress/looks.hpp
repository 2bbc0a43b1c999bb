// The floors and buildings of each stage: a pattern that repeats beside and beneath its map.
#pragma once

#include "content/model/model.hpp"
#include "fortress/maps.hpp"

namespace halfspace::fortress {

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

} // namespace halfspace::fortress
