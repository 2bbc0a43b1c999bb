// What every stage of the kernel shares.
//
// The kernel is templates over a lanes type L (see lanes/scalar.hpp). Its front end is project.hpp.
// Its back end is tile.hpp, which takes each batch of shapes through setup.hpp, walk.hpp and
// shade.hpp, or leaves them for deferred.hpp to shade later, or hands rectangles to blit.hpp.
//
// The lanes types have internal linkage, so each instantiation stays in the file that was compiled
// for its instruction set. For the same reason the kernel calls nothing inline from the standard
// library.
#pragma once

#include "layout.hpp"

// Loops over lanes, parts and planes must unroll, or their arrays do not live in registers. With
// a sanitizer's checks in every copy, that would take minutes to compile. HALFSPACE_SMALL is
// for a kernel whose size matters more than its speed.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || !defined(__OPTIMIZE__) ||     \
    defined(HALFSPACE_SMALL)
#define HALFSPACE_UNROLL
#define HALFSPACE_INLINE inline
#define HALFSPACE_INLINED
#else
#define HALFSPACE_UNROLL _Pragma("GCC unroll 8")
#define HALFSPACE_INLINE [[gnu::always_inline]] inline
#define HALFSPACE_INLINED __attribute__((always_inline)) // for a lambda
#endif

namespace halfspace::raster::detail {
namespace {

template <class L>
using Int = typename L::I;
template <class L>
using Float = typename L::F;

/// How many registers a block of pixels takes.
template <class L>
constexpr int parts = block_pixels / L::width;

/// In pixels. A strip of two blocks needs more registers than some CPUs have.
template <class L>
constexpr int strip_width = L::walks_columns ? block_width : 2 * block_width;

/// A bit for each of the first `count` lanes or shapes, for a count from 1 to 32.
constexpr U32 first_bits(U32 count) {
    return ~0U >> (32 - count);
}

constexpr int lowest_bit(U32 mask) {
    return __builtin_ctz(mask);
}

template <class T>
constexpr T lesser(T a, T b) {
    return b < a ? b : a;
}

template <class T>
constexpr T greater(T a, T b) {
    return a < b ? b : a;
}

template <class L>
HALFSPACE_INLINE Float<L> clamp(Float<L> x, float low, float high) {
    return min(max(x, Float<L>(low)), Float<L>(high));
}

template <class L>
HALFSPACE_INLINE Float<L> select_float(Int<L> mask, Float<L> a, Float<L> b) {
    return L::from_bits(select(mask, bits(a), bits(b)));
}

template <class L>
HALFSPACE_INLINE Float<L> load_floats(const float* from) {
    return L::from_bits(L::load(from));
}

/// Asks for piece `index` of an array of pieces of `size` bytes, which need not reach that far.
template <std::size_t size>
HALFSPACE_INLINE void prefetch(const void* array, std::size_t index) {
    const std::uintptr_t piece = reinterpret_cast<std::uintptr_t>(array) + index * size;
    HALFSPACE_UNROLL
    for (std::size_t line = 0; line < size; line += 64) {
        __builtin_prefetch(
            reinterpret_cast<const void*>(piece + line)); // NOLINT(performance-no-int-to-ptr)
    }
}

/// Brings a few more rows of the target into the cache. Asked for all at once, as the write-out
/// would, they keep the CPU waiting.
inline void prefetch_target(Tile& tile) {
    constexpr int rows = 4;
    if (tile.rows_to_prefetch < rows) {
        return;
    }
    tile.rows_to_prefetch -= rows;
    const Target& target = tile.scene->target;
    const auto stride = static_cast<std::uintptr_t>(target.stride);
    const std::size_t bytes = target.format == Format::rgb565 ? 2 * tile_size : 4 * tile_size;
    for (int row = 0; row < rows; ++row, tile.next_row += stride) {
        for (std::size_t line = 0; line < bytes; line += 64) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr)
            __builtin_prefetch(reinterpret_cast<const void*>(tile.next_row + line), 1, 2);
        }
    }
}

/// 0, 1, 2 ... across the lanes.
template <class L>
HALFSPACE_INLINE Int<L> lane_numbers() {
    return L::ramp(1, block_width);
}

/// The three corners of L::width triangles: subpixels, and depth in [0, 1].
template <class L>
struct Corners {
    Int<L> x[3], y[3];
    Float<L> z[3];
    Int<L> color[3];
};

template <class L>
HALFSPACE_INLINE Corners<L> load_corners(const Shape* const* shapes) {
    Corners<L> corners;
    HALFSPACE_UNROLL
    for (int k = 0; k < 3; ++k) {
        Int<L> words[4];
        L::load_rows([&](int lane) { return &shapes[lane]->corner[k]; }, words);
        corners.x[k] = words[0];
        corners.y[k] = words[1];
        corners.z[k] = L::from_bits(words[2]);
        corners.color[k] = words[3];
    }
    return corners;
}

/// Twice the area in square subpixels, positive for clockwise. The sign is exact, and so is zero:
/// wrapping integers are right whenever the float estimate shows that the answer fits them.
template <class L>
HALFSPACE_INLINE Float<L> signed_area(const Corners<L>& c) {
    const Int<L> x1 = c.x[1] - c.x[0];
    const Int<L> y1 = c.y[1] - c.y[0];
    const Int<L> x2 = c.x[2] - c.x[0];
    const Int<L> y2 = c.y[2] - c.y[0];
    const Float<L> estimate = L::to_float(x1) * L::to_float(y2) - L::to_float(y1) * L::to_float(x2);
    return select_float<L>(abs(estimate) < 0x1p30F, L::to_float(x1 * y2 - y1 * x2), estimate);
}

/// start + x step_x + y step_y, in each lane.
template <class L>
struct Plane {
    Int<L> start, step_x, step_y;
};

/// A Box in each lane.
template <class L>
struct Boxes {
    Int<L> left, top, right, bottom;
};

/// The pixels whose centres a triangle could cover. A centre on the right or
/// bottom side of the bounding box is never covered.
template <class L>
HALFSPACE_INLINE Boxes<L> pixel_bounds(const Corners<L>& c) {
    Int<L> x[3];
    Int<L> y[3];
    HALFSPACE_UNROLL
    for (int k = 0; k < 3; ++k) {
        x[k] = (c.x[k] + 255) >> subpixel_bits;
        y[k] = (c.y[k] + 255) >> subpixel_bits;
    }
    return {min_small(min_small(x[0], x[1]), x[2]), min_small(min_small(y[0], y[1]), y[2]),
            max_small(max_small(x[0], x[1]), x[2]), max_small(max_small(y[0], y[1]), y[2])};
}

template <class L>
HALFSPACE_INLINE Boxes<L> intersect(const Boxes<L>& box, const Box& limit) {
    return {max_small(box.left, Int<L>(limit.left)), max_small(box.top, Int<L>(limit.top)),
            min_small(box.right, Int<L>(limit.right)), min_small(box.bottom, Int<L>(limit.bottom))};
}

} // namespace
} // namespace halfspace::raster::detail
