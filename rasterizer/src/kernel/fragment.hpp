// A fragment is the unit of shading: the pixels that one shape has in one block of 4x2, packed
// into a word (see layout.hpp). This file reads its fields, turns them into lanes by table, and
// evaluates its shape's planes. A span is a fragment that stands for span_blocks whole blocks.
#pragma once

#include "kernel/block_tables.hpp"
#include "kernel/color.hpp"

namespace halfspace::raster::detail {
namespace {

constexpr U32 block_of(U32 fragment) {
    return (fragment >> fragment_block_shift) % tile_blocks;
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

/// A plane of one shape, at the first L::width pixels of the block whose corner is (x, y).
template <class L>
HALFSPACE_INLINE Plane<L> plane_from(const Batch& batch, int k, std::size_t shape, U32 x, U32 y) {
    Plane<L> plane{batch.start[k][shape], batch.step_x[k][shape], batch.step_y[k][shape]};
    if constexpr (L::multiplies_cheaply) {
        plane.start = plane.start + plane.step_x * L::load(block_tables.column[x / block_width]) +
                      plane.step_y * L::load(block_tables.row[y / block_height]);
    } else {
        const U32 start = static_cast<U32>(batch.start[k][shape]) +
                          static_cast<U32>(batch.step_x[k][shape]) * x +
                          static_cast<U32>(batch.step_y[k][shape]) * y;
        plane.start = L::ramp(plane.step_x, plane.step_y) + static_cast<I32>(start);
    }
    return plane;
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

/// Calls body(part) for each register of a block. One lane at a time is not worth unrolling.
template <class L, class Body>
HALFSPACE_INLINE void for_parts(Body body) {
    if constexpr (L::width == 1) {
        for (std::size_t part = 0; part < parts<L>; ++part) {
            body(part);
        }
    } else {
        body(0);
        if constexpr (parts<L> == 2) {
            body(1);
        }
    }
}

HALFSPACE_INLINE const Planes& planes_of(const Planes* planes, U32 fragment) {
    return planes[slot_of(fragment)];
}

/// The least that a plane of 1/w counts as, so that w is finite at any pixel of the tile.
constexpr float least_inverse_w = 0x1p-64F;

/// A block that is being shaded, and its shape's four planes. Where those start in each row is
/// worked out for all four at once, a plane in each lane, which leaves a pixel one product and one
/// sum a plane.
template <class L>
class Block {
    using F = Float<L>;

public:
    /// Calls body(block) for each block of a group of fragments that are `blocks` long.
    template <int blocks, class Body>
    HALFSPACE_INLINE static void for_each(const Planes* planes, const U32* fragments, U32 count,
                                          Body body) {
        std::size_t first = 0;
        for (const U32* end = fragments + count; fragments != end; ++fragments) {
            Block block(planes, *fragments, first);
            for (int n = 0; n < blocks; ++n) {
                body(static_cast<const Block&>(block));
                block.first_ += block_pixels;
                block.x_ += block_pixels;
                block.place_ += block_pixels * sizeof(I32);
            }
            first = block.first_;
        }
    }

    /// The same block, with other planes of its shape.
    [[nodiscard]] HALFSPACE_INLINE Block with(const Planes* planes) const {
        Block other(planes, fragment_, first_);
        other.x_ = x_;
        return other;
    }

    [[nodiscard]] HALFSPACE_INLINE U32 fragment() const { return fragment_; }
    [[nodiscard]] HALFSPACE_INLINE const Planes& planes() const { return planes_; }
    /// The place in the Group of its first pixel, and of a register's.
    [[nodiscard]] HALFSPACE_INLINE std::size_t first() const { return first_; }
    [[nodiscard]] HALFSPACE_INLINE std::size_t at(std::size_t part) const {
        return first_ + part * L::width;
    }
    /// A register's pixels in one of a Layer's arrays.
    [[nodiscard]] HALFSPACE_INLINE I32* in(I32* layer, std::size_t part) const {
        return reinterpret_cast<I32*>(reinterpret_cast<char*>(layer) + place_) + part * L::width;
    }

    /// Any plane, from its start and slopes.
    [[nodiscard]] HALFSPACE_INLINE F plane(I32 start, I32 per_y, I32 per_x,
                                           std::size_t part) const {
        return (y(part) * L::from_bits(per_y) + L::from_bits(start)) +
               x(part) * L::from_bits(per_x);
    }

    template <int k>
    [[nodiscard]] HALFSPACE_INLINE F plane(std::size_t part) const {
        if constexpr (L::width == 1) {
            return plane(planes_.start[k], planes_.per_y[k], planes_.per_x[k], part);
        } else {
            return L::template spread<k>(starts_[part]) + x(part) * L::from_bits(per_x_[k]);
        }
    }

    [[nodiscard]] HALFSPACE_INLINE bool is_affine() const {
        return planes_.per_x[inverse_w_plane] == affine_mark;
    }

    /// What turns the other planes into values.
    [[nodiscard]] HALFSPACE_INLINE F w(std::size_t part) const {
        return F(1.0F) / max(plane<inverse_w_plane>(part), F(least_inverse_w));
    }

    /// The same for every part. Where division is slow, an affine shape is spared it.
    HALFSPACE_INLINE void find_w(F (&to)[parts<L>]) const {
        if (L::width != block_pixels && is_affine()) {
            for_parts<L>([&](std::size_t part) HALFSPACE_INLINED { to[part] = 1.0F; });
        } else {
            for_parts<L>([&](std::size_t part) HALFSPACE_INLINED { to[part] = w(part); });
        }
    }

    /// From 0 to 256, if these are texture planes.
    [[nodiscard]] HALFSPACE_INLINE Int<L> fog(std::size_t part, F its_w) const {
        return truncate(clamp<L>(plane<fog_plane>(part) * its_w, 0, 256));
    }

private:
    HALFSPACE_INLINE Block(const Planes* planes, U32 fragment, std::size_t first)
        : planes_(planes_of(planes, fragment)), fragment_(fragment), first_(first),
          place_(block_of(fragment) * block_pixels * sizeof(I32)), x_(block_x(fragment)) {
        if constexpr (L::width != 1) {
            for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
                starts_[part] = y(part) * L::load_four(planes_.per_y) + L::load_four(planes_.start);
            });
            L::splat_row(planes_.per_x, per_x_);
        }
    }

    [[nodiscard]] HALFSPACE_INLINE F x(std::size_t part) const {
        return load_floats<L>(x_ + part * L::width % block_width);
    }
    [[nodiscard]] HALFSPACE_INLINE F y(std::size_t part) const {
        return load_floats<L>(block_y(fragment_) + part * L::width);
    }

    const Planes& planes_;
    U32 fragment_;
    std::size_t first_;
    std::size_t place_; ///< in bytes
    const float* x_;
    F starts_[parts<L>];
    Int<L> per_x_[4];
};

} // namespace
} // namespace halfspace::raster::detail
