// Turns shapes into integer planes for one tile, L::width at a time.
#pragma once

#include "kernel/common.hpp"

namespace halfspace::raster::detail {
namespace {

/// What set-up found, a bit for each shape of the batch.
struct Verdict {
    U32 live;   ///< may touch the tile
    U32 covers; ///< covers all of it
};

template <class L>
class Setup {
    using I = Int<L>;
    using F = Float<L>;

public:
    /// `boxes`: each shape stands for its whole bounding box.
    Setup(Tile& tile, const Material& material, bool boxes)
        : tile_(tile), batch_(tile.batch), material_(material), boxes_(boxes),
          limit_{greater(tile.box.left, material.scissor.left),
                 greater(tile.box.top, material.scissor.top),
                 lesser(tile.box.right, material.scissor.right),
                 lesser(tile.box.bottom, material.scissor.bottom)} {}

    /// `shapes` is padded to a whole number of lanes with repeats.
    Verdict run(const Shape* const* shapes, U32 count) {
        Verdict all{0, 0};
        for (U32 at = 0; at < count; at += L::width) {
            const Verdict group = set_up(shapes + at, at);
            all.live |= group.live << at;
            all.covers |= group.covers << at;
        }
        return {all.live & first_bits(count), all.covers & first_bits(count)};
    }

private:
    /// From a corner to the first pixel walked: whole pixels, and 0 to 255 subpixels more.
    struct Offset {
        I pixels_x, pixels_y, fraction_x, fraction_y;
    };

    static Offset offset(I origin_x, I origin_y, I x, I y) {
        const I dx = (origin_x << subpixel_bits) - x;
        const I dy = (origin_y << subpixel_bits) - y;
        return {dx >> subpixel_bits, dy >> subpixel_bits, dx & 255, dy & 255};
    }

    HALFSPACE_INLINE Verdict set_up(const Shape* const* shapes, U32 at) {
        const Corners<L> c = load_corners<L>(shapes);
        const Boxes<L> box = pixel_bounds(c, limit_);
        const Box& tile = tile_.box;

        // Strips are two blocks wide, and move left where they would stick out of the tile.
        const I first_column = (box.left - tile.left) >> 2;
        const I first_row = (box.top - tile.top) >> 1;
        const I strips = (((box.right - (tile.left + 1)) >> 2) - first_column + 2) >> 1;
        const I column = min_small(first_column, I(blocks_across) - (strips << 1));
        const I origin_x = (column << 2) + tile.left;
        const I origin_y = (first_row << 1) + tile.top;
        static_assert(block_width == 4 && block_height == 2 && blocks_across == 16);
        L::store(batch_.first_block + at, (first_row << 4) + column);
        L::store(batch_.strips + at, strips);
        L::store(batch_.rows + at, (box.bottom - origin_y + 1) >> 1);
        L::store(batch_.color + at, c.color[0]);
        if (boxes_ || material_.scissored) {
            L::store(batch_.bounds[0] + at, box.left - origin_x);
            L::store(batch_.bounds[1] + at, box.top - origin_y);
            L::store(batch_.bounds[2] + at, box.right - origin_x);
            L::store(batch_.bounds[3] + at, box.bottom - origin_y);
        }

        const I width = box.right - origin_x;
        const I height = box.bottom - origin_y;
        I touches = -1;
        I covers = (box.right - box.left == tile.right - tile.left) &
                   (box.bottom - box.top == tile.bottom - tile.top);
        const bool small = all_small(c);
        const F area = small ? L::to_float(dot_small(c.x[1] - c.x[0], c.y[2] - c.y[0],
                                                     c.y[0] - c.y[1], c.x[2] - c.x[0]))
                             : signed_area(c);
        if (!boxes_) {
            const I flip = area < 0.0F;
            HALFSPACE_UNROLL
            for (int k = 0; k < 3; ++k) {
                const int next = (k + 1) % 3;
                const I step_x = ((c.y[next] - c.y[k]) ^ flip) - flip;
                const I step_y = ((c.x[k] - c.x[next]) ^ flip) - flip;
                // -1 on a top or left edge, which turns a tie into "inside".
                const I tie = (step_x + (step_y >> 31)) >> 31;
                I start;
                if (small) {
                    start = (dot_small(step_x, (origin_x << subpixel_bits) - c.x[k], step_y,
                                       (origin_y << subpixel_bits) - c.y[k]) +
                             tie) >>
                            subpixel_bits;
                } else {
                    start =
                        long_edge(step_x, step_y, tie, offset(origin_x, origin_y, c.x[k], c.y[k]));
                    const I across = step_x * (width - 1);
                    const I down = step_y * (height - 1);
                    const I least = start + (across & (across >> 31)) + (down & (down >> 31));
                    touches = touches & least;
                    covers = covers & (start + start + across + down - least);
                }
                store_plane(k, at, start, step_x, step_y);
            }
            if (small) {
                covers = 0;
            }
        }
        const State& state = material_.state;
        if (state.depth_test != DepthTest::always || state.depth_write) {
            touches = touches & set_up_depth(c, area, origin_x, origin_y, touches, at);
        }
        return {signs(touches), signs(touches & covers)};
    }

    /// Whether all sides are under 64 pixels each way, so that every difference fits 16 bits.
    static bool all_small(const Corners<L>& c) {
        constexpr I32 reach = 64 << subpixel_bits;
        I any = 0;
        HALFSPACE_UNROLL
        for (int k = 0; k < 3; ++k) {
            const int next = (k + 1) % 3;
            any = any | (c.x[next] - c.x[k] + reach) | (c.y[next] - c.y[k] + reach);
        }
        return signs((any & -2 * reach) == 0) == first_bits(L::width);
    }

    /// An edge function over 256, rounded down, which keeps its sign at every pixel centre. It is
    /// exact unless it is so far from zero that its sign cannot change within a tile.
    static I long_edge(I step_x, I step_y, I tie, const Offset& from) {
        const I fraction =
            (step_x * from.fraction_x + step_y * from.fraction_y + tie) >> subpixel_bits;
        const I wrapped = step_x * from.pixels_x + step_y * from.pixels_y + fraction;
        const F estimate = L::to_float(step_x) * L::to_float(from.pixels_x) +
                           L::to_float(step_y) * L::to_float(from.pixels_y);
        return select(abs(estimate) < 0x1p30F, wrapped, (bits(estimate) >> 31) ^ (1 << 30));
    }

    /// Returns a mask of the lanes that are not behind all of the tile.
    HALFSPACE_INLINE I set_up_depth(const Corners<L>& c, F area, I origin_x, I origin_y, I touches,
                                    U32 at) {
        const F z1 = c.z[1] - c.z[0];
        const F z2 = c.z[2] - c.z[0];
        const F scale = F(depth_scale * 256) / area;
        F slope_x = (z1 * L::to_float(c.y[2] - c.y[0]) - z2 * L::to_float(c.y[1] - c.y[0])) * scale;
        F slope_y = (z2 * L::to_float(c.x[1] - c.x[0]) - z1 * L::to_float(c.x[2] - c.x[0])) * scale;
        // A sliver seen so nearly edge-on that its slope does not fit is drawn level.
        const I fits = abs(slope_x) + abs(slope_y) < 0x1p30F;
        slope_x = L::from_bits(bits(slope_x) & fits);
        slope_y = L::from_bits(bits(slope_y) & fits);
        const I step_x = truncate(slope_x);
        const I step_y = truncate(slope_y);

        // Whole steps wrap harmlessly. What they leave out is added once, for the tile's corner,
        // so a pixel's depth does not depend on where the walk starts.
        const Offset from = offset(tile_.box.left, tile_.box.top, c.x[0], c.y[0]);
        const F rest =
            (slope_x * L::to_float(from.fraction_x) + slope_y * L::to_float(from.fraction_y)) *
                (1.0F / 256) +
            ((slope_x - L::to_float(step_x)) * L::to_float(from.pixels_x) +
             (slope_y - L::to_float(step_y)) * L::to_float(from.pixels_y));
        const I32 tie = material_.state.depth_test == DepthTest::less_equal ? 1 : 0;
        const I start = truncate(c.z[0] * depth_scale) + (material_.depth_bias - tie) +
                        truncate(rest) + step_x * (from.pixels_x + origin_x - tile_.box.left) +
                        step_y * (from.pixels_y + origin_y - tile_.box.top);
        store_plane(depth_plane, at, start, step_x, step_y);

        // The range of the plane over a tile's span, where that is sure not to wrap.
        const I known =
            (abs(slope_x) + abs(slope_y) < 0x1p22F) & (abs(L::to_float(start)) < 0x1.8p30F);
        const I down = ((step_x & (step_x >> 31)) + (step_y & (step_y >> 31))) << tile_shift;
        const I up = ((step_x + step_y) << tile_shift) - down;
        const I near_z = select(known, start + down, I(INT32_MIN));
        L::store(batch_.near_z + at, near_z);
        L::store(batch_.far_z + at, select(known, start + up + tie, I(INT32_MAX)));
        if (material_.state.depth_write) {
            L::store(tile_.nearest,
                     min(L::load(tile_.nearest), select_negative(touches, near_z, I(INT32_MAX))));
        }
        return near_z < tile_.farthest;
    }

    HALFSPACE_INLINE void store_plane(int k, U32 at, I start, I step_x, I step_y) {
        L::store(batch_.start[k] + at, start);
        L::store(batch_.step_x[k] + at, step_x);
        L::store(batch_.step_y[k] + at, step_y);
    }

    Tile& tile_;
    Batch& batch_;
    const Material& material_;
    bool boxes_;
    Box limit_;
};

} // namespace
} // namespace halfspace::raster::detail
