// Coverage and depth: walks the blocks of each shape in a batch, and hands the pixels that it wins
// to a sink. Nothing here branches on a pixel.
#pragma once

#include "kernel/color.hpp"

namespace halfspace::raster::detail {
namespace {

/// What limits a shape.
enum class Outline { edges, edges_and_bounds, bounds };

/// What is done with depth. `test` and `test_write` pass on "less"; set-up makes that "less or
/// equal" by subtracting one, which `any_write` adds back. That one can also pass everything.
enum class DepthUse { none, test, test_write, any_write };

/// A sink that paints each shape in its one colour.
template <class L, Blend blend>
class Painter {
public:
    explicit Painter(Tile& tile) : tile_(tile) {}
    void begin(int shape) { color_ = tile_.batch.color[shape]; }
    void count(int blocks) { blocks_ += static_cast<U32>(blocks); }
    void finish() { tile_.blocks_shaded += blocks_; }

    HALFSPACE_INLINE void put(std::ptrdiff_t block, const Int<L> (&won)[parts<L>]) {
        HALFSPACE_UNROLL
        for (int part = 0; part < parts<L>; ++part) {
            I32* pixels = tile_.color + block * block_pixels + part * L::width;
            const Int<L> under = L::load(pixels);
            L::store(pixels, select_negative(won[part], blended<L, blend>(color_, under), under));
        }
    }

private:
    Tile& tile_;
    Int<L> color_ = 0;
    U32 blocks_ = 0;
};

/// A sink that queues fragments to be shaded later, if nothing has hidden them by then. The
/// batch's shapes are about to take the next slots of the queue.
template <class L>
class Queuer {
public:
    explicit Queuer(Tile& tile)
        : queue_(tile.queue), next_(queue_.fragments + queue_.fragment_count),
          first_slot_(queue_.shape_count) {}
    void begin(int shape) {
        slot_ = (first_slot_ + static_cast<U32>(shape)) << fragment_slot_shift;
    }
    void count(int /*blocks*/) {}
    void finish() { queue_.fragment_count = static_cast<U32>(next_ - queue_.fragments); }

    HALFSPACE_INLINE void put(std::ptrdiff_t block, const Int<L> (&won)[parts<L>]) {
        const U32 mask = L::block_signs(won);
        *next_ = slot_ + (static_cast<U32>(block) << fragment_block_shift) + mask;
        next_ += (mask + 255) >> 8;
    }

private:
    Queue& queue_;
    U32* next_;
    U32 first_slot_;
    U32 slot_ = 0;
};

template <class L, Outline outline, DepthUse depth_use, class Sink>
class Walker {
    using I = Int<L>;
    static constexpr int strip_width = 2 * block_width;

public:
    static void walk(Tile& tile, const Material& material, U32 live) {
        const Batch& batch = tile.batch;
        const I pass_all = material.state.depth_test == DepthTest::always ? -1 : 0;
        const I tie = material.state.depth_test == DepthTest::less_equal ? 1 : 0;
        Sink sink(tile);
        for (; live != 0; live &= live - 1) {
            const int shape = lowest_bit(live);
            sink.begin(shape);
            I step_x[4];
            I step_y[4];
            I top[4];
            HALFSPACE_UNROLL
            for (int k = 0; k < 4; ++k) {
                step_x[k] = batch.step_x[k][shape];
                step_y[k] = batch.step_y[k][shape];
                top[k] = L::ramp(step_x[k], step_y[k]) + batch.start[k][shape];
            }
            const int strips = batch.strips[shape];
            const int rows = batch.rows[shape];
            const std::ptrdiff_t first_block = batch.first_block[shape];
            const Boxes<L> bounds{batch.bounds[0][shape], batch.bounds[1][shape],
                                  batch.bounds[2][shape], batch.bounds[3][shape]};
            sink.count(2 * strips * rows);

            int strip = 0;
            do {
                I at[4] = {top[0], top[1], top[2], top[3]};
                const I strip_x = L::ramp(1, 0) + strip * strip_width;
                I row_y = L::ramp(0, 1);
                std::ptrdiff_t block = first_block + 2 * strip;
                const std::ptrdiff_t end = block + rows * blocks_across;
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
                            I32* depth =
                                tile.depth + (block + side) * block_pixels + part * L::width;
                            won[part] =
                                test_depth(inside, plane(depth_plane), depth, pass_all, tie);
                        }
                        sink.put(block + side, won);
                    }
                    HALFSPACE_UNROLL
                    for (int k = 0; k < 4; ++k) {
                        at[k] = at[k] + times(step_y[k], block_height);
                    }
                    row_y = row_y + block_height;
                    block += blocks_across;
                } while (block != end);
                HALFSPACE_UNROLL
                for (int k = 0; k < 4; ++k) {
                    top[k] = top[k] + times(step_x[k], strip_width);
                }
            } while (++strip != strips);
        }
        sink.finish();
    }

private:
    /// For a constant n below 16.
    HALFSPACE_INLINE static I times(I x, int n) {
        I sum = 0;
        HALFSPACE_UNROLL
        for (int bit = 0; bit < 4; ++bit) {
            if ((n >> bit & 1) != 0) {
                sum = sum + (x << bit);
            }
        }
        return sum;
    }

    /// Negative for low <= x < high.
    static I between(I x, I low, I high) { return and_not(x - high, x - low); }

    HALFSPACE_INLINE static I test_depth(I inside, I z, I32* depth, I pass_all, I tie) {
        if constexpr (depth_use == DepthUse::none) {
            return inside;
        } else {
            const I stored = L::load(depth);
            I passed = z < stored;
            if constexpr (depth_use == DepthUse::any_write) {
                passed = passed | pass_all;
                z = z + tie;
            }
            const I won = inside & passed;
            if constexpr (depth_use != DepthUse::test) {
                L::store(depth, select_negative(won, z, stored));
            }
            return won;
        }
    }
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
void walk(Tile& tile, const Material& material, bool boxes, U32 live) {
    if (boxes) {
        walk_outline<L, Sink, Outline::bounds>(tile, material, live);
    } else if (material.scissored) {
        walk_outline<L, Sink, Outline::edges_and_bounds>(tile, material, live);
    } else {
        walk_outline<L, Sink, Outline::edges>(tile, material, live);
    }
}

} // namespace
} // namespace halfspace::raster::detail
