#include "pipe/view/art.hpp"
#include "content/text/grid.hpp"

#include <algorithm>

namespace halfspace::pipe {
namespace {

// From above and behind the craft, which is always about upright.
constexpr Light craft_light{.direction = {0.36F, 0.8F, -0.48F}};

// The file holds the left half of a tile, which is this many texels each way.
constexpr int half_tile = 16;
constexpr int texture_width = 4 * half_tile;
constexpr int texture_height = 2 * half_tile;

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

Art::Art(const Assets& assets, const Rules& rules)
    : Artwork(assets, "pipe",
              {"gem", "pad", "shield", "graze", "land", "smash", "crash", "overdrive", "plough",
               "ram", "burn", "wreck"},
              craft_light) {
    read_toml(assets, "pipe/looks.toml", [&](const Toml& file) {
        decors = read_each<Decor>(file["zone"].items(1, 64), *this);
        fork_tiles.emplace(file["fork"], palette);
    });
    for (const Zone& zone : rules.zones) {
        const std::size_t named =
            position_where(decors, [&](const Decor& each) { return each.name == zone.name; });
        zone_decors.push_back(named < decors.size() ? named : zone_decors.size() % decors.size());
    }
    read_toml(assets, "pipe/view.toml", [&](const Toml& file) {
        rigs = {Rig{file[camera_names[0]]}, Rig{file[camera_names[1]]}};
        sky.emplace(file["sky"], palette);
    });
}

Tiles::Tiles(const Toml& zone, const Palette& palette) : texels_(read_chequer(zone, palette)) {
    raster::Texture sharp = texture();
    mipmaps_.resize(raster::mipmap_size(sharp));
    static_cast<void>(raster::build_mipmaps(sharp, mipmaps_));
}

raster::Texture Tiles::texture() const {
    // A little smoother than usual, as the nearest texel of a wall that rushes past would glitter.
    return {.texels = texels_.data(),
            .width = texture_width,
            .height = texture_height,
            .mipmaps = mipmaps_.data(),
            .mip_bias = 0.3F,
            .max_level = last_level};
}

raster::Texture Tiles::level(int number) const {
    raster::Texture finer = texture();
    finer.max_level = static_cast<std::uint8_t>(std::max(number - 1, 0));
    return {.texels = number == 0 ? texels_.data() : &mipmaps_[raster::mipmap_size(finer)],
            .width = texture_width >> number,
            .height = texture_height >> number};
}

// The last level is 4 by 2, so each of its texels is half a tile.
Color Tiles::mean(bool odd) const {
    return mipmaps_[mipmaps_.size() - (odd ? 4 : 8)];
}

} // namespace halfspace::pipe
