// The back end: draws one tile from start to finish, in memory that stays in the cache.
#pragma once

#include "kernel/pixels.hpp"
#include "kernel/queue.hpp"
#include "kernel/setup.hpp"
#include "kernel/walk.hpp"

namespace halfspace::raster::detail {
namespace {

/// Shapes for one batch, gathered from the bins.
struct Pending {
    const Shape* shapes[batch_size];
    U32 count;
    const Material* material;
    bool boxes;
};

inline void prepare_depth_bounds(Tile& tile, I32 nearest) {
    for (I32& lane : tile.nearest) {
        lane = nearest;
    }
    tile.farthest = INT32_MAX;
}

/// Uses the shapes that cover the whole tile to drop others unwalked: later ones that are behind
/// one, and all earlier ones if it is in front of everything. `nearest` is from before the batch.
inline U32 apply_covers(Tile& tile, const Material& material, Verdict verdict, I32 nearest) {
    const Batch& batch = tile.batch;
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
                empty_queue(tile.queue);
            }
        }
        nearest = lesser(nearest, batch.near_z[shape]);
        live |= 1U << shape;
    }
    return live;
}

/// A cutout that writes depth is shaded one shape at a time, to learn which pixels it keeps.
template <class L>
void draw_cutouts(Tile& tile, const Pending& pending, U32 live) {
    const Material& material = *pending.material;
    const Batch& batch = tile.batch;
    Queue& queue = tile.queue;
    const I32 tie = material.state.depth_test == DepthTest::less_equal ? 1 : 0;
    flush<L>(tile);
    for (; live != 0; live &= live - 1) {
        const int shape = lowest_bit(live);
        queue.shapes[shape] = pending.shapes[shape];
        walk<L, Queuer<L>>(tile, material, pending.boxes, 1U << shape);
        shade<L>(tile, material, queue.fragments, queue.fragment_count);

        const Int<L> step_x = batch.step_x[depth_plane][shape];
        const Int<L> step_y = batch.step_y[depth_plane][shape];
        const Int<L> start = L::ramp(step_x, step_y) + batch.start[depth_plane][shape] + tie;
        const U32 origin = static_cast<U32>(batch.first_block[shape]) << fragment_block_shift;
        for (U32 i = 0; i < queue.fragment_count; ++i) {
            const U32 fragment = queue.fragments[i];
            for (U32 pixel = 0; pixel < block_pixels; pixel += L::width) {
                const U32 x =
                    (column_of(fragment) - column_of(origin)) * block_width + pixel % block_width;
                const U32 y =
                    (row_of(fragment) - row_of(origin)) * block_height + pixel / block_width;
                const Int<L> z =
                    start + step_x * static_cast<I32>(x) + step_y * static_cast<I32>(y);
                I32* depth = tile.depth + block_of(fragment) * block_pixels + pixel;
                L::store(depth, select(L::load(block_tables.mask[fragment & fragment_mask] + pixel),
                                       z, L::load(depth)));
            }
        }
        empty_queue(queue);
    }
}

/// Sets up a batch, and returns the shapes that are worth walking.
template <class L>
U32 set_up_batch(Tile& tile, Pending& pending) {
    const Material& material = *pending.material;
    const State& state = material.state;
    const bool tests = state.depth_test != DepthTest::always;
    if (!tile.depth_cleared && (tests || state.depth_write)) {
        fill<L>(tile.depth, tile.box, INT32_MAX);
        tile.depth_cleared = true;
    }
    if (!tests && state.depth_write) {
        // Stored depths may now go either way.
        prepare_depth_bounds(tile, INT32_MIN);
    }
    for (U32 spare = pending.count; spare % L::width != 0; ++spare) {
        pending.shapes[spare] = pending.shapes[0];
    }
    const Int<L> nearest_before = L::load(tile.nearest);
    const Verdict verdict =
        Setup<L>(tile, material, pending.boxes).run(pending.shapes, pending.count);
    if (verdict.covers == 0 || !tests || !state.depth_write || material.cutout) {
        return verdict.live;
    }
    I32 lanes[L::width];
    L::store(lanes, nearest_before);
    I32 nearest = INT32_MAX;
    for (const I32 lane : lanes) {
        nearest = lesser(nearest, lane);
    }
    return apply_covers(tile, material, verdict, nearest);
}

template <class L>
void draw_batch(Tile& tile, Pending& pending) {
    const Material& material = *pending.material;
    const Blend blend = material.state.blend;
    Queue& queue = tile.queue;
    const U32 live = set_up_batch<L>(tile, pending);
    if (live == 0) {
        return;
    }
    if (material.cutout && material.state.depth_write) {
        draw_cutouts<L>(tile, pending, live);
    } else if (material.plain && blend == Blend::alpha) {
        flush<L>(tile);
        walk<L, Painter<L, Blend::alpha>>(tile, material, pending.boxes, live);
    } else if (material.plain && blend == Blend::additive) {
        flush<L>(tile);
        walk<L, Painter<L, Blend::additive>>(tile, material, pending.boxes, live);
    } else if (material.plain && queue.run_count == 0) {
        // Painting is cheaper than queuing, unless there is costly shading in the queue to hide.
        walk<L, Painter<L, Blend::opaque>>(tile, material, pending.boxes, live);
    } else {
        if (!has_room(queue)) {
            flush<L>(tile);
        }
        const U32 begin = queue.fragment_count;
        walk<L, Queuer<L>>(tile, material, pending.boxes, live);
        close_batch(queue, material, begin, pending.shapes, pending.count);
    }
}

template <class L>
void draw_tile(const Scene& scene, int index, Tile& tile) {
    const int left = index % scene.tiles_across * tile_size;
    const int top = index / scene.tiles_across * tile_size;
    tile.box = {left, top, lesser(left + tile_size, scene.target.width),
                lesser(top + tile_size, scene.target.height)};
    tile.depth_cleared = false;
    prepare_depth_bounds(tile, INT32_MAX);
    empty_queue(tile.queue);
    if (scene.clear) {
        fill<L>(tile.color, tile.box, static_cast<I32>(scene.clear_color));
    } else {
        read_target(scene.target, tile);
    }

    // Each batch is drawn after the next has been gathered, which gives its shapes time to arrive.
    Pending batches[2] = {};
    Pending* ready = batches;
    Pending* filling = batches + 1;
    const auto advance = [&] {
        if (ready->count != 0) {
            draw_batch<L>(tile, *ready);
        }
        Pending* const drawn = ready;
        ready = filling;
        filling = drawn;
        filling->count = 0;
    };
    for (const Bins* bins = scene.bins; bins != scene.bins + scene.bin_count; ++bins) {
        const U32* ref = bins->refs + bins->starts[index];
        const U32* const end = bins->refs + bins->starts[index + 1];
        while (ref != end) {
            const U32 kind = *ref & ~ref_slot_mask;
            const Material* material = bins->materials + (kind >> ref_material_shift);
            const bool boxes = (kind & ref_is_box) != 0;
            if (filling->count == batch_size || filling->material != material ||
                filling->boxes != boxes) {
                advance();
                filling->material = material;
                filling->boxes = boxes;
            }
            U32 count = filling->count;
            const Shape* const shapes = bins->shapes;
            const U32* const stop = ref + lesser<std::ptrdiff_t>(end - ref, batch_size - count);
            for (; ref != stop && (*ref ^ kind) <= ref_slot_mask; ++ref) {
                const Shape* shape = shapes + (*ref ^ kind);
                __builtin_prefetch(shape);
                filling->shapes[count++] = shape;
            }
            filling->count = count;
        }
    }
    advance();
    advance();
    flush<L>(tile);
    write_target<L>(scene.target, tile);
}

} // namespace
} // namespace halfspace::raster::detail
