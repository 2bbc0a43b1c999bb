// Reading a fragment, and tables that turn its fields into lanes.
#pragma once

#include "kernel/color.hpp"

namespace halfspace::raster::detail {
namespace {

constexpr U32 block_of(U32 fragment) {
    return (fragment >> fragment_block_shift) % tile_blocks;
}

constexpr U32 column_of(U32 fragment) {
    return block_of(fragment) % blocks_across;
}

constexpr U32 row_of(U32 fragment) {
    return block_of(fragment) / blocks_across;
}

/// Entry `field` of a table with a value for each pixel of a block, where the field is `count`
/// values from bit `shift` of a fragment. Written so, it takes one shift and one mask.
template <U32 shift, U32 count, class T>
HALFSPACE_INLINE T* block_entry(T* table, U32 fragment) {
    static_assert(sizeof(T) * block_pixels == 32);
    using Byte = std::conditional_t<std::is_const_v<T>, const char, char>;
    return reinterpret_cast<T*>(reinterpret_cast<Byte*>(table) +
                                ((fragment >> (shift - 5)) & ((count - 1) << 5)));
}

constexpr U32 slot_of(U32 fragment) {
    return fragment >> tag_shift;
}

/// A value for each pixel of a block.
struct alignas(64) BlockTables {
    I32 mask[256][block_pixels];          ///< by a fragment's mask: all bits set where it has one
    float x[blocks_across][block_pixels]; ///< by column: the pixel's place in the tile
    float y[blocks_down][block_pixels];   ///< by row
    I32 column[blocks_across][block_pixels]; ///< the same as integers
    I32 row[blocks_down][block_pixels];
    I32 threshold[2][block_pixels]; ///< by row parity: a 4x4 Bayer matrix, from 8 to 248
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
        }
    }
    return tables;
}

constexpr BlockTables block_tables = make_block_tables();

/// A mask of the lanes that a fragment has, from `pixel` of its block on.
template <class L>
HALFSPACE_INLINE Int<L> pixel_mask(U32 fragment, std::size_t pixel) {
    return L::load(block_tables.mask[fragment & fragment_mask] + pixel);
}

/// Lays `color` over a fragment's pixels in the tile, from `pixel` of its block on.
template <class L, Blend blend>
HALFSPACE_INLINE void put_color(Tile& tile, U32 fragment, std::size_t pixel, Int<L> color) {
    I32* at = block_entry<fragment_block_shift, tile_blocks>(tile.color, fragment) + pixel;
    const Int<L> under = L::load(at);
    L::store(at, select(pixel_mask<L>(fragment, pixel),
                        blended<L, blend>(color | (blend == Blend::opaque ? alpha_byte : 0), under),
                        under));
}

} // namespace
} // namespace halfspace::raster::detail
