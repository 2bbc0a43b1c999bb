// Other ways to see a list of draws: as edges, and as a count of layers.
#pragma once

#include "arcade/video/image.hpp"

#include <array>

namespace halfspace {

/// `draw` with every pixel in one colour. It still hides and is hidden as before.
[[nodiscard]] raster::Draw in_one_color(raster::Draw draw, raster::Color color);

/// Indices that make lines of the edges of the first `triangles` triangles of an unindexed draw.
[[nodiscard]] std::vector<std::uint32_t> edge_indices(std::size_t triangles);

/// `draw` made to add one, on a black picture, to each pixel that it covers, hidden or not.
[[nodiscard]] raster::Draw counting(const raster::Draw& draw);

/// How deep a picture of counts is. A pixel counts up to 255.
struct Overdraw {
    /// Pixels covered at least once.
    std::uint64_t pixels = 0;
    /// The sum of all counts.
    std::uint64_t fragments = 0;
    /// The highest count.
    int deepest = 0;

    /// Layers over each covered pixel, on average; 0 if there is none.
    [[nodiscard]] double mean() const {
        return pixels == 0 ? 0 : static_cast<double>(fragments) / static_cast<double>(pixels);
    }
};

/// The heat map's colours for 0 to 7 layers, and for 8 or more. Each is lighter than the last.
inline constexpr std::array<raster::Color, 9> heat_colors{0xff0b0a1a, 0xff14246e, 0xff55239a,
                                                          0xff9440d6, 0xffe0402f, 0xffff8c2e,
                                                          0xffe8b567, 0xffffe14d, 0xffffffff};

/// Measures a picture that counting draws have made, and turns it into a heat map.
Overdraw to_heat_map(Image& counts);

} // namespace halfspace
