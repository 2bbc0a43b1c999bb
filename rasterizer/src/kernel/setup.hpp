// Turns shapes into integer planes for one tile, L::width at a time.
#pragma once

#include "kernel/common.hpp"

namespace halfspace::raster::detail {
namespace {

/// Shapes of one material, gathered from the bins for one batch.
struct Pending {
    /// Padded with repeats to a whole number of lanes.
    const Shape* shapes[batch_size];
    U32 count;
    const Material* material;
    /// Each shape stands for its whole bounding box.
    bool boxes;
};

/// What set-up found, a bit for each shape of the batch.
struct Verdict {
    U32 live;   ///< may win a pixel of the tile
    U32 covers; ///< covers all of it
};

/// What set-up takes from depth, so that walking can always test for "less".
constexpr I32 depth_tie(const Material& material) {
    return material.state.depth_test == DepthTest::less_equal ? 1 : 0;
}

constexpr bool uses_depth(const Material& material) {
    return material.state.depth_test != DepthTest::always || material.state.depth_write;
}

template <class L>
class Setup {
    using I = Int<L>;
    using F = Float<L>;

public:
    /// Fills tile.batch, and meanwhile has the shapes of `upcoming` brought into the cache.
    static Verdict run(Tile& tile, const Pending& pending, const Pending& upcoming) {
        const Box& scissor = pending.material->scissor;
        const Box limit{greater(tile.box.left, scissor.left), greater(tile.box.top, scissor.top),
                        lesser(tile.box.right, scissor.right),
                        lesser(tile.box.bottom, scissor.bottom)};
        const U32 groups = (pending.count + L::width - 1) / L::width;
        Setup setups[batch_size / L::width];
        Verdict all{0, 0};
        for (U32 group = 0; group < groups; ++group) {
            setups[group].place(tile, pending, limit, group * L::width);
        }
        for (U32 group = 0; group < groups; ++group) {
            const U32 at = group * L::width;
            HALFSPACE_UNROLL
            for (U32 lane = 0; lane < L::width; ++lane) {
                __builtin_prefetch(upcoming.shapes[at + lane]);
            }
            all.covers |= setups[group].set_up_edges(tile, pending.boxes, at) << at;
        }
        for (U32 group = 0; group < groups; ++group) {
            const U32 at = group * L::width;
            Setup& setup = setups[group];
            if (uses_depth(*pending.material)) {
                setup.set_up_depth(tile, *pending.material, at);
            }
            all.live |= signs(setup.touches_) << at;
        }
        return {all.live & first_bits(pending.count),
                all.covers & all.live & first_bits(pending.count)};
    }

private:
    /// Works out which blocks to walk, and the slopes of depth.
    HALFSPACE_INLINE void place(Tile& tile, const Pending& pending, const Box& limit, U32 at) {
        const Corners<L> c = load_corners<L>(pending.shapes + at);
        const F area = signed_area(c);
        const F scale = F(depth_scale * 256) / area;
        const Boxes<L> box = pixel_bounds(c, limit);
        Batch& batch = tile.batch;
        L::store(batch.color + at, c.color[0]);

        // Strips are two blocks wide, and move left where they would stick out of the tile.
        static_assert(block_width == 4 && block_height == 2 && blocks_across == 16);
        const I first_column = (box.left >> 2) & (blocks_across - 1);
        const I strips = (box.right - (box.left & -block_width) + 7) >> 3;
        const I column = min_small(first_column, I(blocks_across) - (strips << 1));
        const I origin_x = (column << 2) + tile.box.left;
        const I origin_y = box.top & -block_height;
        L::store(batch.first_block + at, ((origin_y & (tile_size - 1)) << 3) + column);
        L::store(batch.strips + at, strips);
        L::store(batch.rows + at, (box.bottom - origin_y + 1) >> 1);
        if (pending.boxes || pending.material->scissored) {
            L::store(batch.bounds[0] + at, box.left - origin_x);
            L::store(batch.bounds[1] + at, box.top - origin_y);
            L::store(batch.bounds[2] + at, box.right - origin_x);
            L::store(batch.bounds[3] + at, box.bottom - origin_y);
        }
        last_x_ = box.right - origin_x - 1;
        last_y_ = box.bottom - origin_y - 1;
        fills_ = (box.right - box.left == tile.box.right - tile.box.left) &
                 (box.bottom - box.top == tile.box.bottom - tile.box.top);
        HALFSPACE_UNROLL
        for (int k = 0; k < 3; ++k) {
            to_origin_x_[k] = (origin_x << subpixel_bits) - c.x[k];
            to_origin_y_[k] = (origin_y << subpixel_bits) - c.y[k];
        }
        origin_x_ = origin_x - tile.box.left;
        origin_y_ = origin_y - tile.box.top;
        anticlockwise_ = area < 0.0F;
        z_ = c.z[0];
        const F z1 = c.z[1] - c.z[0];
        const F z2 = c.z[2] - c.z[0];
        slope_x_ = (z1 * L::to_float(c.y[2] - c.y[0]) - z2 * L::to_float(c.y[1] - c.y[0])) * scale;
        slope_y_ = (z2 * L::to_float(c.x[1] - c.x[0]) - z1 * L::to_float(c.x[2] - c.x[0])) * scale;
    }

    /// An edge's plane is its edge function over 256, rounded down, which keeps the sign at every
    /// pixel centre. Returns the lanes that cover the whole tile.
    HALFSPACE_INLINE U32 set_up_edges(Tile& tile, bool boxes, U32 at) {
        touches_ = -1;
        small_ = !boxes && all_small();
        if (boxes) {
            return signs(fills_);
        }
        I covers = small_ ? I(0) : fills_;
        HALFSPACE_UNROLL
        for (int k = 0; k < 3; ++k) {
            const int next = (k + 1) % 3;
            const I x = to_origin_x_[k];
            const I y = to_origin_y_[k];
            const I step_x = ((y - to_origin_y_[next]) ^ anticlockwise_) - anticlockwise_;
            const I step_y = ((to_origin_x_[next] - x) ^ anticlockwise_) - anticlockwise_;
            // -1 on a top or left edge, which turns a tie into "inside".
            const I tie = (step_x + (step_y >> 31)) >> 31;
            if (small_) {
                store_plane(tile.batch, k, at,
                            (dot_small(step_x, x, step_y, y) + tie) >> subpixel_bits, step_x,
                            step_y);
                continue;
            }
            const I start = long_edge(step_x, x, step_y, y, tie);
            store_plane(tile.batch, k, at, start, step_x, step_y);
            const I across = step_x * last_x_;
            const I down = step_y * last_y_;
            const I least = start + min(across, I(0)) + min(down, I(0));
            touches_ = touches_ & least;
            covers = covers & (start + start + across + down - least);
        }
        return signs(covers);
    }

    /// Whether every corner is within 32 pixels of its origin, so that differences fit 16 bits.
    [[nodiscard]] HALFSPACE_INLINE bool all_small() const {
        constexpr I32 reach = 32 << subpixel_bits;
        I any = 0;
        HALFSPACE_UNROLL
        for (int k = 0; k < 3; ++k) {
            any = any | (to_origin_x_[k] + reach) | (to_origin_y_[k] + reach);
        }
        return signs((any & -2 * reach) == 0) == first_bits(L::width);
    }

    /// Exact, unless the value is so far from zero that its sign cannot change within a tile.
    HALFSPACE_INLINE static I long_edge(I step_x, I x, I step_y, I y, I tie) {
        const I fraction = (step_x * (x & 255) + step_y * (y & 255) + tie) >> subpixel_bits;
        x = x >> subpixel_bits;
        y = y >> subpixel_bits;
        const F estimate =
            L::to_float(step_x) * L::to_float(x) + L::to_float(step_y) * L::to_float(y);
        return select(abs(estimate) < 0x1p30F, step_x * x + step_y * y + fraction,
                      (bits(estimate) >> 31) ^ (1 << 30));
    }

    /// Depth wraps harmlessly outside the triangle, so the plane needs no more than 32 bits.
    HALFSPACE_INLINE void set_up_depth(Tile& tile, const Material& material, U32 at) {
        F slope_x = slope_x_;
        F slope_y = slope_y_;
        const F steepness = abs(slope_x) + abs(slope_y);
        // A sliver seen nearly edge-on is worked out in units 256 times as large, or drawn level
        // if even that is not enough.
        const I steep = F(0x1p30F) <= steepness;
        const bool any_steep = signs(steep) != 0;
        if (any_steep) [[unlikely]] {
            const F unit = L::from_bits(select(steep, bits(F(0x1p-8F)), bits(F(1.0F))) &
                                        (steepness < 0x1p38F));
            slope_x = slope_x * unit;
            slope_y = slope_y * unit;
        }
        I step_x = truncate(slope_x);
        I step_y = truncate(slope_y);

        // What whole steps leave out is added once, for the tile's corner, so a pixel's depth
        // does not depend on where the walk starts.
        const I x = to_origin_x_[0] >> subpixel_bits;
        const I y = to_origin_y_[0] >> subpixel_bits;
        const F rest = (slope_x * L::to_float(to_origin_x_[0] & 255) +
                        slope_y * L::to_float(to_origin_y_[0] & 255)) *
                           0x1p-8F +
                       ((slope_x - L::to_float(step_x)) * L::to_float(x - origin_x_) +
                        (slope_y - L::to_float(step_y)) * L::to_float(y - origin_y_));
        I start = truncate(rest) + step_x * x + step_y * y;
        if (any_steep) [[unlikely]] {
            start = select(steep, start << 8, start);
            step_x = select(steep, step_x << 8, step_x);
            step_y = select(steep, step_y << 8, step_y);
        }
        start = start + truncate(z_ * depth_scale) + (material.depth_bias - depth_tie(material));
        store_plane(tile.batch, depth_plane, at, start, step_x, step_y);

        I near_z = INT32_MIN;
        if (!small_) {
            // The range of the plane over a tile's span, where that is sure not to wrap.
            const I known = (steepness < 0x1p22F) & (abs(L::to_float(start)) < 0x1.8p30F);
            const I down = (min(step_x, I(0)) + min(step_y, I(0))) << tile_shift;
            const I up = ((step_x + step_y) << tile_shift) - down;
            near_z = select(known, start + down, near_z);
            L::store(tile.batch.far_z + at,
                     select(known, start + up + depth_tie(material), I(INT32_MAX)));
            touches_ = touches_ & (near_z < tile.farthest);
        }
        L::store(tile.batch.near_z + at, near_z);
        if (material.state.depth_write) {
            L::store(tile.nearest,
                     min(L::load(tile.nearest), select_negative(touches_, near_z, I(INT32_MAX))));
        }
    }

    HALFSPACE_INLINE static void store_plane(Batch& batch, int k, U32 at, I start, I step_x,
                                             I step_y) {
        L::store(batch.start[k] + at, start);
        L::store(batch.step_x[k] + at, step_x);
        L::store(batch.step_y[k] + at, step_y);
    }

    // The origin is the first pixel walked.
    I to_origin_x_[3], to_origin_y_[3]; ///< subpixels from each corner
    I origin_x_, origin_y_;             ///< pixels from the tile's corner
    I last_x_, last_y_;                 ///< pixels from the origin to the end of the bounding box
    I anticlockwise_;
    I fills_;   ///< the bounding box is the whole tile
    I touches_; ///< negative if the shape may win a pixel
    F z_, slope_x_, slope_y_;
    bool small_;
};

} // namespace
} // namespace halfspace::raster::detail
