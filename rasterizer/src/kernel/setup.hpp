// Turns shapes into integer planes and strips for one tile, L::width at a time.
#pragma once

#include "kernel/depth_plane.hpp"
#include "kernel/strips.hpp"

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

/// Set-up for one group of lanes, and what it keeps from one step to the next.
template <class L>
class Setup {
    using I = Int<L>;
    using F = Float<L>;

public:
    /// Fills tile.batch.
    static Verdict run(Tile& tile, const Pending& pending) {
        const Box& scissor = pending.material->scissor;
        const Box limit{greater(tile.box.left, scissor.left), greater(tile.box.top, scissor.top),
                        lesser(tile.box.right, scissor.right),
                        lesser(tile.box.bottom, scissor.bottom)};
        Setup groups[batch_size / L::width];
        Verdict all{0, 0};
        for (U32 at = 0; at < pending.count; at += L::width) {
            groups[at / L::width].load(tile, pending, limit, at);
        }
        for (U32 at = 0; at < pending.count; at += L::width) {
            all.covers |= groups[at / L::width].set_up_edges(tile, pending.boxes, at) << at;
        }
        for (U32 at = 0; at < pending.count; at += L::width) {
            Setup& group = groups[at / L::width];
            I strips = cut_strips<L>(tile.batch, at, group.box_, !pending.boxes);
            if (uses_depth(*pending.material)) {
                strips = group.set_up_depth(tile, *pending.material, at, strips);
            }
            L::store(tile.batch.strips + at, strips);
            all.live |= signs(I(0) - strips) << at;
        }
        all.live &= first_bits(pending.count);
        return {all.live, all.covers & all.live};
    }

private:
    HALFSPACE_INLINE void load(Tile& tile, const Pending& pending, const Box& limit, U32 at) {
        const Corners<L> c = load_corners<L>(pending.shapes + at);
        const F area = signed_area(c);
        anticlockwise_ = area < 0.0F;
        slopes_ = depth_slopes(c, area);
        const I left = tile.box.left;
        const I top = tile.box.top;
        const Boxes<L> box = pixel_bounds(c, limit);
        box_ = {box.left - left, box.top - top, box.right - left, box.bottom - top};
        HALFSPACE_UNROLL
        for (int k = 0; k < 3; ++k) {
            to_tile_x_[k] = (left << subpixel_bits) - c.x[k];
            to_tile_y_[k] = (top << subpixel_bits) - c.y[k];
        }
        Batch& batch = tile.batch;
        L::store(batch.color + at, c.color[0]);
        L::store(batch.left + at, box_.left);
        L::store(batch.top + at, box_.top);
        L::store(batch.right + at, box_.right);
        L::store(batch.bottom + at, box_.bottom);
    }

    /// An edge's plane is its edge function over 256, rounded down, which keeps the sign at every
    /// pixel centre. Returns the lanes that cover the whole tile.
    HALFSPACE_INLINE U32 set_up_edges(Tile& tile, bool boxes, U32 at) {
        small_ = !boxes && all_small();
        if (small_) {
            HALFSPACE_UNROLL
            for (int k = 0; k < 3; ++k) {
                Plane<L> plane = edge(k);
                plane.start = (plane.start + dot_small(plane.step_x, to_tile_x_[k], plane.step_y,
                                                       to_tile_y_[k])) >>
                              subpixel_bits;
                store_plane(tile.batch, k, at, plane);
            }
            return 0;
        }
        const I32 width = tile.box.right - tile.box.left;
        const I32 height = tile.box.bottom - tile.box.top;
        I covers = (box_.right - box_.left == width) & (box_.bottom - box_.top == height);
        for (int k = 0; k < 3 && !boxes; ++k) {
            Plane<L> plane = edge(k);
            plane.start = long_edge_start(plane, to_tile_x_[k], to_tile_y_[k]);
            store_plane(tile.batch, k, at, plane);
            covers = covers & (plane.start + max(plane.step_x, I(0)) * (width - 1) +
                               max(plane.step_y, I(0)) * (height - 1));
        }
        return signs(covers);
    }

    /// The edge function from corner k to the next, in square subpixels from corner k. It starts
    /// at -1 on a top or left edge, which turns a tie into "inside".
    [[nodiscard]] HALFSPACE_INLINE Plane<L> edge(int k) const {
        const int next = k == 2 ? 0 : k + 1;
        const I step_x = ((to_tile_y_[k] - to_tile_y_[next]) ^ anticlockwise_) - anticlockwise_;
        const I step_y = ((to_tile_x_[next] - to_tile_x_[k]) ^ anticlockwise_) - anticlockwise_;
        return {(step_x + (step_y >> 31)) >> 31, step_x, step_y};
    }

    /// Whether every corner is within 32 pixels of the tile, so that differences fit 16 bits.
    [[nodiscard]] HALFSPACE_INLINE bool all_small() const {
        constexpr I32 reach = (tile_size + 32) << subpixel_bits;
        I any = 0;
        HALFSPACE_UNROLL
        for (int k = 0; k < 3; ++k) {
            any = any | (to_tile_x_[k] + reach) | (to_tile_y_[k] + reach);
        }
        return signs((any >> 15) == 0) == first_bits(L::width);
    }

    /// Exact, unless the value is so far from zero that its sign cannot change within a tile.
    HALFSPACE_INLINE static I long_edge_start(const Plane<L>& edge, I x, I y) {
        const I fraction =
            (edge.step_x * (x & 255) + edge.step_y * (y & 255) + edge.start) >> subpixel_bits;
        x = x >> subpixel_bits;
        y = y >> subpixel_bits;
        const F estimate =
            L::to_float(edge.step_x) * L::to_float(x) + L::to_float(edge.step_y) * L::to_float(y);
        return select(abs(estimate) < 0x1p30F, edge.step_x * x + edge.step_y * y + fraction,
                      (bits(estimate) >> 31) ^ (1 << 30));
    }

    /// Returns `strips` without those of shapes that are behind all of the tile.
    HALFSPACE_INLINE I set_up_depth(Tile& tile, const Material& material, U32 at, I strips) const {
        Plane<L> plane = make_depth_plane(slopes_, to_tile_x_[0], to_tile_y_[0]);
        plane.start = plane.start + (material.depth_bias - depth_tie(material));
        store_plane(tile.batch, depth_plane, at, plane);

        I near_z = INT32_MIN;
        if (!small_) {
            const DepthRange<L> range = depth_range(plane, slopes_);
            L::store(tile.batch.far_z + at, range.far_z);
            strips = strips & (range.near_z < tile.farthest);
            near_z = select(strips == 0, I(INT32_MAX), range.near_z);
        }
        L::store(tile.batch.near_z + at, near_z);
        if (material.state.depth_write) {
            L::store(tile.nearest, min(L::load(tile.nearest), near_z));
        }
        return strips;
    }

    HALFSPACE_INLINE static void store_plane(Batch& batch, int k, U32 at, const Plane<L>& plane) {
        L::store(batch.start[k] + at, plane.start);
        L::store(batch.step_x[k] + at, plane.step_x);
        L::store(batch.step_y[k] + at, plane.step_y);
    }

    I to_tile_x_[3], to_tile_y_[3]; ///< subpixels from each corner to the tile's first pixel
    Boxes<L> box_;                  ///< within the tile
    I anticlockwise_;
    DepthSlopes<L> slopes_;
    bool small_;
};

} // namespace
} // namespace halfspace::raster::detail
