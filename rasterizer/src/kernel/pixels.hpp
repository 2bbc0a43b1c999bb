// Moves a tile's pixels from and to the target.
#pragma once

#include "kernel/color.hpp"

namespace halfspace::raster::detail {
namespace {

/// Where pixel (x, y) of a tile is stored.
constexpr int pixel_index(int x, int y) {
    return (y & -block_height) * tile_size + (x & -block_width) * block_height +
           (y & 1) * block_width + (x & 3);
}

constexpr int bytes_each(Format format) {
    return format == Format::rgb565 ? 2 : 4;
}

inline std::byte* target_row(const Target& target, const Box& box, int y) {
    return static_cast<std::byte*>(target.pixels) + (box.top + y) * target.stride +
           box.left * bytes_each(target.format);
}

/// Fills the rows of a tile's colour or depth that lie on the target.
template <class L>
void fill(I32* pixels, const Box& box, I32 value) {
    const int rows = (box.bottom - box.top + 1) / block_height;
    const Int<L> lanes = value;
    for (const I32* end = pixels + rows * blocks_across * block_pixels; pixels != end;
         pixels += 8 * L::width) {
        HALFSPACE_UNROLL
        for (int i = 0; i < 8; ++i) {
            L::store(pixels + i * L::width, lanes);
        }
    }
}

inline void read_target(const Target& target, Tile& tile) {
    const Box box = tile.box;
    for (int y = 0; y < box.bottom - box.top; ++y) {
        const std::byte* row = target_row(target, box, y);
        for (int x = 0; x < box.right - box.left; ++x) {
            I32 color = 0;
            if (target.format == Format::rgb565) {
                std::uint16_t pixel = 0;
                __builtin_memcpy(&pixel, row + 2 * x, 2);
                // Repeating the top bits spreads each channel over the whole byte.
                const I32 red_blue = (pixel & 0xf800) << 8 | (pixel & 0x1f) << 3;
                const I32 green = (pixel & 0x7e0) << 5;
                color = red_blue | (red_blue >> 5 & 0x070007) | green | (green >> 6 & 0x300);
            } else {
                __builtin_memcpy(&color, row + 4 * x, 4);
            }
            tile.color[pixel_index(x, y)] = color | alpha_byte;
        }
    }
}

template <class L, Format format>
void write_rows(const Target& target, const Tile& tile) {
    constexpr int size = bytes_each(format);
    const auto write_row = [&](std::byte* to, int y) {
        const I32* row = tile.color + pixel_index(0, y);
        for (int x = 0; x < tile_size; x += 16) {
#pragma GCC unroll 16
            for (int i = 0; i < 16; i += L::width) {
                const Int<L> color = L::load_row(row + x * block_height + pixel_index(i, 0));
                if constexpr (format == Format::rgb565) {
                    L::store_halves(to + (x + i) * size, ((color >> 8) & 0xf800) |
                                                             ((color >> 5) & 0x7e0) |
                                                             ((color >> 3) & 0x1f));
                } else {
                    L::store(to + (x + i) * size, color);
                }
            }
        }
    };
    const Box box = tile.box;
    const auto width = static_cast<std::size_t>(box.right - box.left);
    for (int y = 0; y < box.bottom - box.top; ++y) {
        std::byte* row = target_row(target, box, y);
        std::byte whole[tile_size * size];
        write_row(width == tile_size ? row : whole, y);
        if (width != tile_size) {
            __builtin_memcpy(row, whole, width * size);
        }
    }
}

template <class L>
void write_target(const Target& target, const Tile& tile) {
    if (target.format == Format::rgb565) {
        write_rows<L, Format::rgb565>(target, tile);
    } else {
        write_rows<L, Format::xrgb8888>(target, tile);
    }
}

} // namespace
} // namespace halfspace::raster::detail
