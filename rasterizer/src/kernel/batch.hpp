// Draws a batch of shapes into a tile, by the cheapest way that their material allows.
#pragma once

#include "kernel/deferred.hpp"
#include "kernel/pixels.hpp"
#include "kernel/walk.hpp"

namespace halfspace::raster::detail {
namespace {

inline void reset_depth_bounds(Tile& tile, I32 nearest) {
    for (I32& lane : tile.nearest) {
        lane = nearest;
    }
    tile.farthest = INT32_MAX;
}

/// Uses the shapes that cover the whole tile to drop others unwalked: later ones that are behind
/// one, and all earlier ones if it is in front of everything. `nearest` is from before the batch.
inline U32 apply_covers(Tile& tile, const Material& material, Verdict verdict, I32 nearest) {
    Batch& batch = tile.batch;
    U32 live = 0;
    for (U32 rest = verdict.live; rest != 0; rest &= rest - 1) {
        const int shape = lowest_bit(rest);
        if (batch.near_z[shape] >= tile.farthest) {
            continue;
        }
        if ((verdict.covers >> shape & 1) != 0) {
            tile.farthest = lesser(tile.farthest, batch.far_z[shape]);
            if (material.occludes && batch.far_z[shape] < nearest) {
                live = 0;
            }
        }
        nearest = lesser(nearest, batch.near_z[shape]);
        live |= 1U << shape;
    }
    for (U32 dropped = verdict.live & ~live; dropped != 0; dropped &= dropped - 1) {
        batch.strips[lowest_bit(dropped)] = 0;
    }
    return live;
}

/// Sets up a batch, and returns the shapes that are worth walking.
template <class L>
U32 set_up_batch(Tile& tile, const Pending& pending) {
    const Material& material = *pending.material;
    const bool tests = material.state.depth_test != DepthTest::always;
    const bool writes = material.state.depth_write;
    if (!tile.depth_cleared && uses_depth(material)) {
        fill<L>(tile.depth, tile.box, INT32_MAX);
        tile.depth_cleared = true;
    }
    if (writes && !tests) {
        // Stored depths may now go either way.
        reset_depth_bounds(tile, INT32_MIN);
    }
    I32 nearest_before[L::width];
    L::store(nearest_before, L::load(tile.nearest));
    const Verdict verdict = Setup<L>::run(tile, pending);
    if (verdict.covers == 0 || !tests || !writes || material.cutout) {
        return verdict.live;
    }
    I32 nearest = INT32_MAX;
    for (const I32 lane : nearest_before) {
        nearest = lesser(nearest, lane);
    }
    return apply_covers(tile, material, verdict, nearest);
}

/// Writes the depth of one shape of the batch at the listed fragments.
template <class L>
void write_depth(Tile& tile, const Material& material, U32 shape) {
    const Plane<L> plane = plane_from<L>(tile.batch, depth_plane, shape, 0, 0);
    const Int<L> start = plane.start + depth_tie(material);
    for (U32 i = 0; i < tile.fragment_count; ++i) {
        const U32 fragment = tile.fragments[i];
        for (U32 pixel = 0; pixel < block_pixels; pixel += L::width) {
            const U32 x = column_of(fragment) * block_width + pixel % block_width;
            const U32 y = row_of(fragment) * block_height + pixel / block_width;
            const Int<L> z =
                start + plane.step_x * static_cast<I32>(x) + plane.step_y * static_cast<I32>(y);
            I32* depth = tile.depth + block_of(fragment) * block_pixels + pixel;
            L::store(depth, select(pixel_mask<L>(fragment, pixel), z, L::load(depth)));
        }
    }
}

/// For shapes that let what is under them show: shading cannot wait.
template <class L>
void shade_in_order(Tile& tile, const Pending& pending, U32 live) {
    const Material& material = *pending.material;
    U32 slots[batch_size + max_lanes];
    U32 count = 0;
    for (U32 rest = live; rest != 0; rest &= rest - 1) {
        slots[count++] = static_cast<U32>(lowest_bit(rest));
    }
    PlaneMaker<L>::run(tile, material, pending.shapes, slots, count);
    if (!material.cutout || !material.state.depth_write) {
        walk<L, Lister<L>>(tile, pending, 0, pending.count);
        shade<L>(tile, material, tile.fragments, tile.fragment_count);
        return;
    }
    // Only shading shows which pixels of a cutout write depth, and the next shape depends on it.
    for (U32 i = 0; i < count; ++i) {
        walk<L, Lister<L>>(tile, pending, slots[i], slots[i] + 1);
        shade<L>(tile, material, tile.fragments, tile.fragment_count);
        write_depth<L>(tile, material, slots[i]);
    }
}

template <class L>
void draw_batch(Tile& tile, const Pending& pending) {
    const Material& material = *pending.material;
    const U32 live = set_up_batch<L>(tile, pending);
    if (live == 0) {
        return;
    }
    if (!material.occludes || (!material.plain && !has_room(tile.deferred))) {
        shade_tags<L>(tile);
    }
    if (material.occludes) {
        if (material.plain) {
            for (U32 at = 0; at < pending.count; at += L::width) {
                L::store(tile.batch.color + at, L::load(tile.batch.color + at) | alpha_byte);
            }
        } else {
            tag_batch<L>(tile, pending);
        }
        walk<L, Painter<L, Blend::opaque>>(tile, pending, 0, pending.count);
    } else if (!material.plain) {
        shade_in_order<L>(tile, pending, live);
    } else if (material.state.blend == Blend::alpha) {
        walk<L, Painter<L, Blend::alpha>>(tile, pending, 0, pending.count);
    } else {
        walk<L, Painter<L, Blend::additive>>(tile, pending, 0, pending.count);
    }
}

} // namespace
} // namespace halfspace::raster::detail
