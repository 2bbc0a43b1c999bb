// Triangle set-up, the back end's first step. For L::width shapes at a time it makes integer planes
// for the edges and for depth, and cuts each shape into upright strips. The result is a
// Batch, which walk.hpp goes down.
#pragma once

#include "kernel/common.hpp"

namespace halfspace::raster::detail {
namespace {

/// What is taken from a shape's depth, so that walking can always test for "less".
constexpr I32 depth_tie(const Material& material) {
    return material.depth_test == DepthTest::less_equal ? 1 : 0;
}

constexpr bool uses_depth(const Material& material) {
    return material.depth_test != DepthTest::always || material.depth_write;
}

/// Depth at corner 0, and its change from pixel to pixel in units of 1 / depth_scale.
template <class L>
struct DepthSlopes {
    Float<L> z, per_x, per_y;
};

template <class L>
HALFSPACE_INLINE DepthSlopes<L> depth_slopes(const Corners<L>& c, Float<L> area) {
    const Float<L> scale = Float<L>(depth_scale * 256) / area;
    const Float<L> z1 = c.z[1] - c.z[0];
    const Float<L> z2 = c.z[2] - c.z[0];
    return {c.z[0], (z1 * L::to_float(c.y[2] - c.y[0]) - z2 * L::to_float(c.y[1] - c.y[0])) * scale,
            (z2 * L::to_float(c.x[1] - c.x[0]) - z1 * L::to_float(c.x[2] - c.x[0])) * scale};
}

/// The plane from a pixel that is (x, y) subpixels from corner 0. Depth wraps harmlessly outside
/// the triangle, so 32 bits are enough.
template <class L>
HALFSPACE_INLINE Plane<L> make_depth_plane(const DepthSlopes<L>& slopes, Int<L> x, Int<L> y) {
    using I = Int<L>;
    using F = Float<L>;
    F per_x = slopes.per_x;
    F per_y = slopes.per_y;
    // A sliver seen nearly edge-on is worked out in units 256 times as large, or drawn level if
    // even that is not enough.
    const F steepness = abs(per_x) + abs(per_y);
    const I steep = F(0x1p30F) <= steepness;
    const bool any_steep = signs(steep) != 0;
    if (any_steep) [[unlikely]] {
        const F unit =
            L::from_bits(bits(select_float<L>(steep, 0x1p-8F, 1.0F)) & (steepness < 0x1p38F));
        per_x = per_x * unit;
        per_y = per_y * unit;
    }
    Plane<L> plane{0, truncate(per_x), truncate(per_y)};
    // What whole steps over whole pixels leave out.
    const I pixels_x = x >> subpixel_bits;
    const I pixels_y = y >> subpixel_bits;
    const F rest = (per_x * L::to_float(x & 255) + per_y * L::to_float(y & 255)) * 0x1p-8F +
                   ((per_x - L::to_float(plane.step_x)) * L::to_float(pixels_x) +
                    (per_y - L::to_float(plane.step_y)) * L::to_float(pixels_y));
    plane.start = truncate(rest) + plane.step_x * pixels_x + plane.step_y * pixels_y;
    if (any_steep) [[unlikely]] {
        const auto widen = [&](I value) { return select(steep, value << 8, value); };
        plane = {widen(plane.start), widen(plane.step_x), widen(plane.step_y)};
    }
    plane.start = plane.start + truncate(slopes.z * depth_scale);
    return plane;
}

template <class L>
struct DepthRange {
    Int<L> near_z, far_z;
};

/// Bounds on a depth plane over a tile: the widest there are, unless it is sure not to wrap.
template <class L>
HALFSPACE_INLINE DepthRange<L> depth_range(const Plane<L>& plane, const DepthSlopes<L>& slopes) {
    using I = Int<L>;
    const I known = (abs(slopes.per_x) + abs(slopes.per_y) < 0x1p22F) &
                    (abs(L::to_float(plane.start)) < 0x1.8p30F);
    const I down = (min(plane.step_x, I(0)) + min(plane.step_y, I(0))) << tile_shift;
    const I up = ((plane.step_x + plane.step_y) << tile_shift) - down;
    // One more covers depth_tie.
    return {select(known, plane.start + down, I(INT32_MIN)),
            select(known, plane.start + up + 1, I(INT32_MAX))};
}

/// The rows that each edge lets through, strip after strip. An edge is solved for y at the side
/// of the strip where it lets the most through, and rounding only ever lets more.
template <class L>
class Trimmer {
    using I = Int<L>;
    using F = Float<L>;

public:
    /// For the shapes from `at` of the batch, whose first strips start at column `left`.
    HALFSPACE_INLINE Trimmer(const Batch& batch, U32 at, I left) {
        HALFSPACE_UNROLL
        for (int k = 0; k < 3; ++k) {
            const F step_x = L::to_float(L::load(batch.step_x[k] + at));
            // The nudge keeps an upright edge from dividing by zero.
            const F step_y = L::to_float(L::load(batch.step_y[k] + at)) - 0x1p-12F;
            const F start = L::to_float(L::load(batch.start[k] + at));
            const F scale = F(-1.0F) / step_y;
            const F margin = abs(start) * 0x1p-16F + abs(step_x) * 0x1p-10F;
            y_[k] = (step_x * L::to_float(left) +
                     (min(step_x, F(0.0F)) * (strip_width<L> - 1.0F) + (start - margin))) *
                    scale;
            per_strip_[k] = step_x * (scale * float{strip_width<L>});
            is_top_[k] = step_y < 0.0F;
        }
    }

    /// Narrows the rows [top, bottom) of one strip, and moves to the next.
    HALFSPACE_INLINE void trim(I& top, I& bottom) {
        constexpr float beyond = tile_size;
        F first = 0.0F;
        F last = beyond;
        HALFSPACE_UNROLL
        for (int k = 0; k < 3; ++k) {
            first = max(first, L::from_bits(bits(y_[k]) & is_top_[k]));
            last = min(last, select_float<L>(is_top_[k], beyond, y_[k]));
            y_[k] = y_[k] + per_strip_[k];
        }
        top = max_small(top, truncate(min(first + 0.99F, F(beyond))));
        bottom = min_small(bottom, truncate(max(last + 1.01F, F(0.0F))));
    }

private:
    F y_[3], per_strip_[3];
    I is_top_[3];
};

/// Stores the strips of the shapes from `at`, whose bounding boxes within the tile are `box`, and
/// returns a bit for each strip that is not empty.
template <class L>
HALFSPACE_INLINE Int<L> cut_strips(Batch& batch, U32 at, const Boxes<L>& box, bool has_edges) {
    using I = Int<L>;
    // Strips start on a block, and further left if they would stick out of the tile.
    const I width =
        (box.right - (box.left & -block_width) + (strip_width<L> - 1)) & -strip_width<L>;
    const I left = min_small(box.left & -block_width, I(tile_size) - width);
    const auto cut = [&](auto trim) __attribute__((always_inline)) {
        I strips = 0;
        I bit = 1;
        I x = left;
        I more = -1;
        for (int strip = 0; strip == 0 || signs(more) != 0; ++strip) {
            I top = box.top;
            I bottom = box.bottom;
            trim(top, bottom);
            strips = strips | (bit & more & (top < bottom));
            L::store(batch.strip_start[strip] + at, ((top & -block_height) << tile_shift) + x + x);
            L::store(batch.strip_end[strip] + at,
                     (((bottom + 1) & -block_height) << tile_shift) + x + x);
            bit = bit + bit;
            x = x + strip_width<L>;
            more = x < box.right;
        }
        return strips;
    };
    // A short shape has too few rows to win back the cost of trimming.
    if (!has_edges || signs(I(8) < box.bottom - box.top) == 0) {
        return cut([](I& /*top*/, I& /*bottom*/) {});
    }
    Trimmer<L> trimmer(batch, at, left);
    return cut([&](I& top, I& bottom) { trimmer.trim(top, bottom); });
}

/// Shapes of one material, gathered from the bins for one batch.
struct Pending {
    /// Padded with repeats to a whole number of lanes.
    const Shape* shapes[batch_size];
    U32 count;
    const Material* material;
    /// Each shape stands for its whole bounding box.
    bool boxes;
    /// The shapes of the batch after this one.
    const Shape* const* upcoming;
};

/// What set-up found, a bit for each shape of the batch.
struct BatchMasks {
    U32 live;   ///< may win a pixel of the tile
    U32 covers; ///< covers all of it
};

/// Set-up for one group of lanes, and what it keeps from one step to the next.
template <class L, bool multisampled>
class Setup {
    using I = Int<L>;
    using F = Float<L>;

public:
    /// Fills layer.batch.
    static BatchMasks run(Layer& layer, const Pending& pending) {
        const Box& scissor = pending.material->scissor;
        const Box limit{greater(layer.box.left, scissor.left), greater(layer.box.top, scissor.top),
                        lesser(layer.box.right, scissor.right),
                        lesser(layer.box.bottom, scissor.bottom)};
        Setup groups[batch_size / L::width];
        BatchMasks all{0, 0};
        layer.batch.has_large = false;
        for (U32 at = 0; at < pending.count; at += L::width) {
            groups[at / L::width].load(layer, pending, limit, at);
        }
        for (U32 at = 0; at < pending.count; at += L::width) {
            all.covers |= groups[at / L::width].set_up_edges(layer, pending.boxes, at) << at;
        }
        for (U32 at = 0; at < pending.count; at += L::width) {
            Setup& group = groups[at / L::width];
            I strips = cut_strips<L>(layer.batch, at, group.box_, !pending.boxes);
            if (uses_depth(*pending.material)) {
                strips = group.set_up_depth(layer, *pending.material, at, strips);
            }
            L::store(layer.batch.strips + at, strips);
            all.live |= signs(I(0) - strips) << at;
        }
        all.live &= first_bits(pending.count);
        return {all.live, all.covers & all.live};
    }

private:
    HALFSPACE_INLINE void load(Layer& layer, const Pending& pending, const Box& limit, U32 at) {
        Corners<L> c = load_corners<L>(pending.shapes + at);
        if constexpr (multisampled) {
            move_to_sample(c, layer.offset);
        }
        const F area = signed_area(c);
        anticlockwise_ = area < 0.0F;
        slopes_ = depth_slopes(c, area);
        const I left = layer.box.left;
        const I top = layer.box.top;
        const Boxes<L> box = intersect(pixel_bounds(c), limit);
        box_ = {box.left - left, box.top - top, box.right - left, box.bottom - top};
        if constexpr (multisampled) {
            // A shape is binned if it could touch any sample, so for this one it may be outside.
            const I any = (box.left < box.right) & (box.top < box.bottom);
            box_ = {box_.left & any, box_.top & any, box_.right & any, box_.bottom & any};
        }
        HALFSPACE_UNROLL
        for (int k = 0; k < 3; ++k) {
            to_tile_x_[k] = (left << subpixel_bits) - c.x[k];
            to_tile_y_[k] = (top << subpixel_bits) - c.y[k];
        }
        Batch& batch = layer.batch;
        L::store(batch.color + at, c.color[0]);
        L::store(batch.left + at, box_.left);
        L::store(batch.top + at, box_.top);
        L::store(batch.right + at, box_.right);
        L::store(batch.bottom + at, box_.bottom);
    }

    /// Moves the corners so that a layer's samples fall where pixel centres were.
    HALFSPACE_INLINE static void move_to_sample(Corners<L>& c, const I32* offset) {
        HALFSPACE_UNROLL
        for (int k = 0; k < 3; ++k) {
            c.x[k] = c.x[k] - offset[0];
            c.y[k] = c.y[k] - offset[1];
        }
    }

    /// An edge's plane is its edge function over 256, rounded down, which keeps the sign at every
    /// pixel centre. Returns the lanes that cover the whole tile.
    HALFSPACE_INLINE U32 set_up_edges(Layer& layer, bool boxes, U32 at) {
        small_ = !boxes && all_small();
        if (small_) {
            HALFSPACE_UNROLL
            for (int k = 0; k < 3; ++k) {
                Plane<L> plane = edge(k);
                plane.start = (plane.start + dot_small(plane.step_x, to_tile_x_[k], plane.step_y,
                                                       to_tile_y_[k])) >>
                              subpixel_bits;
                store_plane(layer.batch, k, at, plane);
            }
            return 0;
        }
        const I32 width = layer.box.right - layer.box.left;
        const I32 height = layer.box.bottom - layer.box.top;
        I covers = (box_.right - box_.left == width) & (box_.bottom - box_.top == height);
        for (int k = 0; k < 3 && !boxes; ++k) {
            Plane<L> plane = edge(k);
            plane.start = long_edge_start(plane, to_tile_x_[k], to_tile_y_[k]);
            store_plane(layer.batch, k, at, plane);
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
    HALFSPACE_INLINE I set_up_depth(Layer& layer, const Material& material, U32 at,
                                    I strips) const {
        Plane<L> plane = make_depth_plane(slopes_, to_tile_x_[0], to_tile_y_[0]);
        plane.start = plane.start + (material.depth_bias - depth_tie(material));
        store_plane(layer.batch, depth_plane, at, plane);

        I near_z = INT32_MIN;
        if (!small_) {
            const DepthRange<L> range = depth_range(plane, slopes_);
            layer.batch.has_large = true;
            L::store(layer.batch.far_z + at, range.far_z);
            strips = strips & (range.near_z < layer.farthest);
            near_z = select(strips == 0, I(INT32_MAX), range.near_z);
        }
        L::store(layer.batch.near_z + at, near_z);
        if (material.depth_write) {
            L::store(layer.nearest, min(L::load(layer.nearest), near_z));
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
