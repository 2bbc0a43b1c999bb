// A fragment is the unit of shading: the pixels that one shape has in one block of 4x2, packed
// into a word (see layout.hpp). This file reads its fields, turns them into lanes by table, and
// fetches its shape's planes.
#pragma once

#include "kernel/color.hpp"

namespace halfspace::raster::detail {
namespace {

constexpr U32 block_of(U32 fragment) {
    return (fragment >> fragment_block_shift) % tile_blocks;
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

constexpr BlockTables block_tables = make_block_tables();

/// A mask of the lanes that a fragment has, from `pixel` of its block on.
template <class L>
HALFSPACE_INLINE Int<L> pixel_mask(U32 fragment, std::size_t pixel) {
    return L::load(block_tables.mask[fragment & fragment_mask] + pixel);
}

/// The x, or the y, within the tile of each pixel of a fragment's block.
HALFSPACE_INLINE const float* block_x(U32 fragment) {
    return block_entry<fragment_block_shift, blocks_across>(block_tables.x[0], fragment);
}

HALFSPACE_INLINE const float* block_y(U32 fragment) {
    return block_entry<fragment_block_shift + 4, blocks_down>(block_tables.y[0], fragment);
}

/// The pixels of a block for which test(pixels) is negative.
template <class L, class Test>
HALFSPACE_INLINE U32 pixels_where(const I32* block, Test test) {
    Int<L> results[parts<L>];
    HALFSPACE_UNROLL
    for (int part = 0; part < parts<L>; ++part) {
        results[part] = test(L::load(block + part * L::width));
    }
    return L::block_signs(results);
}

template <class L>
HALFSPACE_INLINE U32 pixels_equal_to(const I32* block, Int<L> word) {
    return pixels_where<L>(block, [word](Int<L> pixels) { return pixels == word; });
}

/// A shape's Planes with each word in every lane. The words that go unused cost nothing.
template <class L>
class Terms {
    using I = Int<L>;
    using F = Float<L>;

public:
    HALFSPACE_INLINE Terms(const Planes* planes, U32 fragment) {
        const I32* words = planes[slot_of(fragment)].words;
        HALFSPACE_UNROLL
        for (int row = 0; row < 4; ++row) {
            L::splat_row(words + 4 * row, words_ + 4 * row);
        }
    }

    [[nodiscard]] HALFSPACE_INLINE I word(int first) const { return words_[first]; }

    [[nodiscard]] HALFSPACE_INLINE F sum(int first, F a, F b) const {
        return (a * L::from_bits(words_[first + 1]) + L::from_bits(words_[first])) +
               b * L::from_bits(words_[first + 2]);
    }

    /// Both halves at once; `a` and `b` are factors.
    [[nodiscard]] HALFSPACE_INLINE I channel_sum(int first, I a, I b) const {
        return (weigh(words_[first + 1], a) + words_[first]) + weigh(words_[first + 2], b);
    }

private:
    I words_[16];
};

} // namespace
} // namespace halfspace::raster::detail
