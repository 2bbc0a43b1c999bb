// Coverage and depth: walks the blocks of each shape in a batch, and hands the pixels that it wins
// to a sink. Nothing here branches on a pixel.
#pragma once

#include "kernel/color.hpp"
#include "kernel/setup.hpp"

namespace halfspace::raster::detail {
namespace {

/// What limits a shape.
enum class Outline { edges, edges_and_bounds, bounds };

/// What is done with depth. `test` and `test_write` pass on "less". `any_write` also adds
/// depth_tie back to what it stores, and can pass everything.
enum class DepthUse { none, test, test_write, any_write };

/// A sink that paints each shape with its word of Batch::color: a colour or a tag.
template <class L, Blend blend>
class Painter {
public:
    explicit Painter(Tile& tile) : tile_(tile) {}
    HALFSPACE_INLINE void begin(std::size_t shape) { color_ = tile_.batch.color[shape]; }
    void finish() {}

    HALFSPACE_INLINE void put(std::ptrdiff_t pixel, const Int<L> (&won)[parts<L>]) {
        HALFSPACE_UNROLL
        for (int part = 0; part < parts<L>; ++part) {
            I32* pixels = tile_.color + pixel + part * L::width;
            const Int<L> under = L::load(pixels);
            L::store(pixels, select_negative(won[part], blended<L, blend>(color_, under), under));
        }
    }

private:
    Tile& tile_;
    Int<L> color_ = 0;
};

/// A sink that lists fragments in Tile::fragments. A shape's slot is its place in the batch.
template <class L>
class Lister {
public:
    explicit Lister(Tile& tile) : tile_(tile), next_(tile.fragments) {}
    HALFSPACE_INLINE void begin(std::size_t shape) { tag_ = static_cast<U32>(shape) << tag_shift; }
    void finish() { tile_.fragment_count = static_cast<U32>(next_ - tile_.fragments); }

    HALFSPACE_INLINE void put(std::ptrdiff_t pixel, const Int<L> (&won)[parts<L>]) {
        const U32 mask = L::block_signs(won);
        *next_ =
            tag_ + static_cast<U32>(pixel) * ((1 << fragment_block_shift) / block_pixels) + mask;
        next_ += (mask + fragment_mask) >> fragment_block_shift;
    }

private:
    Tile& tile_;
    U32* next_;
    U32 tag_ = 0;
};

constexpr int strip_width = 2 * block_width;
constexpr int max_strips = tile_size / strip_width;

/// For each strip of a shape, the rows of blocks that it may touch: a range that is empty if
/// `end` is not past `first`.
struct StripRows {
    I32 first[max_strips];
    I32 end[max_strips];
};

/// Solves each edge for y at the side of the strip where it lets the most through.
template <class L>
void find_strip_rows(const Batch& batch, std::size_t shape, StripRows& rows) {
    using F = Float<L>;
    for (int strip = 0; strip < batch.strips[shape]; strip += L::width) {
        const F left = L::to_float(lane_numbers<L>() + strip) * static_cast<float>(strip_width);
        F top = 0.0F;
        F bottom = L::to_float(Int<L>(batch.rows[shape] * block_height - 1));
        HALFSPACE_UNROLL
        for (int k = 0; k < 3; ++k) {
            const F step_x = L::to_float(batch.step_x[k][shape]);
            // The nudge keeps an upright edge from dividing by zero, and only lets more through.
            const F step_y = L::to_float(batch.step_y[k][shape]) - 0x1p-12F;
            const F start = L::to_float(batch.start[k][shape]);
            // The margin is far more than the rounding of these sums.
            const F margin = (abs(start) + abs(step_x) * 64.0F) * 0x1p-16F;
            const F y = (margin - (step_x * left + (start + min(step_x, F(0.0F)) * 7.0F))) / step_y;
            const Int<L> is_top = step_y < 0.0F;
            top = max(top, L::from_bits(bits(y) & is_top));
            bottom = min(bottom, select_float<L>(is_top, 64.0F, y));
        }
        L::store(rows.first + strip, truncate(min(top + 0.99F, F(64.0F))) >> 1);
        L::store(rows.end + strip, truncate(max(bottom + 2.01F, F(0.0F))) >> 1);
    }
}

template <class L, Outline outline, DepthUse depth_use, class Sink>
class Walker {
    using I = Int<L>;
    static constexpr int row_pixels = blocks_across * block_pixels;
    /// From this many pairs of blocks on, it pays to find out which ones a triangle misses.
    static constexpr int worth_trimming = 40;

public:
    static void walk(Tile& tile, const Material& material, U32 live) {
        Walker walker(tile, material);
        for (; live != 0; live &= live - 1) {
            walker.walk_shape(static_cast<std::size_t>(lowest_bit(live)));
        }
        walker.sink_.finish();
    }

private:
    HALFSPACE_INLINE Walker(Tile& tile, const Material& material)
        : tile_(tile), sink_(tile),
          pass_all_(material.state.depth_test == DepthTest::always ? -1 : 0),
          tie_(depth_tie(material)) {}

    HALFSPACE_INLINE void walk_shape(std::size_t shape) {
        const Batch& batch = tile_.batch;
        const int strips = batch.strips[shape];
        const int rows = batch.rows[shape];
        if (outline != Outline::bounds && strips * rows >= worth_trimming) {
            StripRows trimmed;
            find_strip_rows<L>(batch, shape, trimmed);
            sink_.begin(shape);
            for (int strip = 0; strip < strips; ++strip) {
                const int first = trimmed.first[strip];
                if (first < trimmed.end[strip]) {
                    walk_strip(shape, strip * strip_width, first * block_height,
                               trimmed.end[strip] - first);
                }
            }
            return;
        }
        sink_.begin(shape);
        walk_strip(shape, 0, 0, rows);
        for (int strip = 1; strip < strips; ++strip) {
            walk_strip(shape, strip * strip_width, 0, rows);
        }
    }

    /// Walks `rows` pairs of blocks down from pixel (left, top) of the shape.
    HALFSPACE_INLINE void walk_strip(std::size_t shape, int left, int top, int rows) {
        const Batch& batch = tile_.batch;
        I step_x[4];
        I step_y[4];
        I at[4];
        HALFSPACE_UNROLL
        for (int k = 0; k < 4; ++k) {
            step_x[k] = batch.step_x[k][shape];
            step_y[k] = batch.step_y[k][shape];
            const auto moved = [](I32 step, int pixels) {
                return static_cast<U32>(step) * static_cast<U32>(pixels);
            };
            const U32 start = static_cast<U32>(batch.start[k][shape]) +
                              moved(batch.step_x[k][shape], left) +
                              moved(batch.step_y[k][shape], top);
            at[k] = L::ramp(step_x[k], step_y[k]) + static_cast<I32>(start);
        }
        const Boxes<L> bounds{batch.bounds[0][shape], batch.bounds[1][shape],
                              batch.bounds[2][shape], batch.bounds[3][shape]};
        const I strip_x = L::ramp(1, 0) + left;
        I row_y = L::ramp(0, 1) + top;

        std::ptrdiff_t pixel =
            batch.first_block[shape] * block_pixels + left * block_height + top * tile_size;
        const std::ptrdiff_t end = pixel + rows * row_pixels;
        do {
            HALFSPACE_UNROLL
            for (int side = 0; side < 2; ++side) {
                I won[parts<L>];
                HALFSPACE_UNROLL
                for (int part = 0; part < parts<L>; ++part) {
                    const int x = side * block_width + part * L::width % block_width;
                    const int y = part * L::width / block_width;
                    const auto plane = [&](int k) {
                        return at[k] + (times(step_x[k], x) + times(step_y[k], y));
                    };
                    I inside = -1;
                    if constexpr (outline != Outline::bounds) {
                        inside = plane(0) & plane(1) & plane(2);
                    }
                    if constexpr (outline != Outline::edges) {
                        inside = inside & (between(strip_x + x, bounds.left, bounds.right) &
                                           between(row_y + y, bounds.top, bounds.bottom));
                    }
                    won[part] =
                        test_depth(inside, plane(depth_plane),
                                   tile_.depth + pixel + side * block_pixels + part * L::width);
                }
                sink_.put(pixel + side * block_pixels, won);
            }
            HALFSPACE_UNROLL
            for (int k = 0; k < 4; ++k) {
                at[k] = at[k] + times(step_y[k], block_height);
            }
            row_y = row_y + block_height;
            pixel += row_pixels;
        } while (pixel != end);
    }

    /// For a constant n below 8.
    HALFSPACE_INLINE static I times(I x, int n) {
        return ((n & 1) != 0 ? x : I(0)) + ((n & 2) != 0 ? x + x : I(0)) +
               ((n & 4) != 0 ? x << 2 : I(0));
    }

    /// Negative for low <= x < high.
    HALFSPACE_INLINE static I between(I x, I low, I high) { return and_not(x - high, x - low); }

    HALFSPACE_INLINE I test_depth(I inside, I z, I32* depth) const {
        if constexpr (depth_use == DepthUse::none) {
            return inside;
        } else {
            const I stored = L::load(depth);
            I passed = z < stored;
            if constexpr (depth_use == DepthUse::any_write) {
                passed = passed | pass_all_;
                z = z + tie_;
            }
            const I won = inside & passed;
            if constexpr (depth_use != DepthUse::test) {
                L::store(depth, select_negative(won, z, stored));
            }
            return won;
        }
    }

    Tile& tile_;
    Sink sink_;
    I pass_all_;
    I tie_;
};

template <class L, class Sink, Outline outline>
void walk_outline(Tile& tile, const Material& material, U32 live) {
    const State& state = material.state;
    // A cutout's depth is written after shading has shown which pixels stay.
    if (!state.depth_write || material.cutout) {
        if (state.depth_test == DepthTest::always) {
            Walker<L, outline, DepthUse::none, Sink>::walk(tile, material, live);
        } else {
            Walker<L, outline, DepthUse::test, Sink>::walk(tile, material, live);
        }
    } else if (state.depth_test == DepthTest::less) {
        Walker<L, outline, DepthUse::test_write, Sink>::walk(tile, material, live);
    } else {
        Walker<L, outline, DepthUse::any_write, Sink>::walk(tile, material, live);
    }
}

/// Walks the shapes of tile.batch that have a bit in `live`.
template <class L, class Sink>
void walk(Tile& tile, const Pending& pending, U32 live) {
    const Material& material = *pending.material;
    if (pending.boxes) {
        walk_outline<L, Sink, Outline::bounds>(tile, material, live);
    } else if (material.scissored) {
        walk_outline<L, Sink, Outline::edges_and_bounds>(tile, material, live);
    } else {
        walk_outline<L, Sink, Outline::edges>(tile, material, live);
    }
}

} // namespace
} // namespace halfspace::raster::detail
