#include "pipe/tiles.hpp"

#include "content/text/grid.hpp"

#include <algorithm>

namespace halfspace::pipe {
namespace {

// The file holds the left half of a tile, which is this many texels each way.
constexpr int half_tile = 16;
constexpr int texture_width = 4 * half_tile;
constexpr int texture_height = 2 * half_tile;

// The wall is seen at a slant, so it needs far less blur across than along.
constexpr int width_at(int level) {
    return texture_width >> (level / 2);
}

Color average(const std::vector<Color>& texels, const raster::Rect& area) {
    Color mean = 0xff000000;
    for (const unsigned shift : {0U, 8U, 16U}) {
        Color sum = 0;
        for (int y = area.y; y < area.y + area.height; ++y) {
            for (int x = area.x; x < area.x + area.width; ++x) {
                const int index = y * texture_width + x;
                sum += texels[static_cast<std::size_t>(index)] >> shift & 255U;
            }
        }
        mean |= sum / static_cast<Color>(area.width * area.height) << shift;
    }
    return mean;
}

std::vector<Color> read_chequer(const Toml& zone, const Palette& palette) {
    constexpr std::string_view symbols = ".-+#";
    const Grid grid = read_grid(zone["tile"], symbols);
    if (grid.width() != half_tile || grid.height() != half_tile) {
        grid.fail(0, "half a tile is 16 by 16");
    }
    std::vector<Color> colors;
    for (const std::string_view key : {"even", "odd"}) {
        for (const Toml& color : zone[key].items(symbols.size(), symbols.size())) {
            colors.push_back(palette.color(color));
        }
    }
    std::vector<Color> texels;
    for (int y = 0; y < texture_height; ++y) {
        for (int x = 0; x < texture_width; ++x) {
            const int across = x % (2 * half_tile);
            const char symbol = grid.at(std::min(across, 2 * half_tile - 1 - across),
                                        half_tile - 1 - y % half_tile);
            const bool odd = x / (2 * half_tile) != y / half_tile;
            texels.push_back(colors[symbols.find(symbol) + (odd ? symbols.size() : 0)]);
        }
    }
    return texels;
}

} // namespace

Tiles::Tiles(const Toml& zone, const Palette& palette) {
    const std::vector<Color> sharp = read_chequer(zone, palette);
    for (int level = 0; level < levels; ++level) {
        const int wide = texture_width / width_at(level);
        const int high = 1 << level;
        for (int y = 0; y < texture_height; y += high) {
            for (int x = 0; x < texture_width; x += wide) {
                texels_[static_cast<std::size_t>(level)].push_back(
                    average(sharp, {x, y, wide, high}));
            }
        }
    }
    means_ = {average(sharp, {0, 0, 2 * half_tile, half_tile}),
              average(sharp, {0, half_tile, 2 * half_tile, half_tile})};
}

raster::Texture Tiles::texture(int level) const {
    return {texels_[static_cast<std::size_t>(level)].data(), width_at(level),
            texture_height >> level};
}

} // namespace halfspace::pipe
