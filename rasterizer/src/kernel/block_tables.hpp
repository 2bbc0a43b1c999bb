// Tables that turn a fragment's fields into lanes. They are plain data, so unlike the kernel's code
// one copy serves every back end.
#pragma once

#include "layout.hpp"

// Hidden, so that position-independent code reaches them directly.
#pragma GCC visibility push(hidden)

namespace halfspace::raster::detail {

/// A value for each pixel of a block.
struct alignas(64) BlockTables {
    I32 mask[256][block_pixels];          ///< by a fragment's mask: all bits set where it has one
    float x[blocks_across][block_pixels]; ///< by column: the pixel's place in the tile
    float y[blocks_down][block_pixels];   ///< by row
    I32 column[blocks_across][block_pixels]; ///< the same as integers
    I32 row[blocks_down][block_pixels];
    I32 threshold[2][block_pixels];      ///< by row parity: a 4x4 Bayer matrix, from 8 to 248
    I32 threshold_pair[2][block_pixels]; ///< the same in both halves of a word
};

consteval BlockTables make_block_tables() {
    BlockTables tables{};
    constexpr I32 bayer[2][block_pixels] = {{0, 8, 2, 10, 12, 4, 14, 6},
                                            {3, 11, 1, 9, 15, 7, 13, 5}};
    for (int pixel = 0; pixel < block_pixels; ++pixel) {
        const int x = pixel % block_width;
        const int y = pixel / block_width;
        for (int mask = 0; mask < 256; ++mask) {
            tables.mask[mask][pixel] = -(mask >> pixel & 1);
        }
        for (int column = 0; column < blocks_across; ++column) {
            tables.column[column][pixel] = column * block_width + x;
            tables.x[column][pixel] = static_cast<float>(column * block_width + x);
        }
        for (int row = 0; row < blocks_down; ++row) {
            tables.row[row][pixel] = row * block_height + y;
            tables.y[row][pixel] = static_cast<float>(row * block_height + y);
            tables.threshold[row % 2][pixel] = bayer[row % 2][pixel] * 16 + 8;
            tables.threshold_pair[row % 2][pixel] = tables.threshold[row % 2][pixel] * 0x10001;
        }
    }
    return tables;
}

inline constexpr BlockTables block_tables = make_block_tables();

} // namespace halfspace::raster::detail

#pragma GCC visibility pop
