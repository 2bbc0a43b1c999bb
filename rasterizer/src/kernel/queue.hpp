// The fragment queue: shading is put off until it is known which pixels are still in view.
#pragma once

#include "kernel/shade.hpp"

namespace halfspace::raster::detail {
namespace {

inline void empty_queue(Queue& queue) {
    queue.fragment_count = 0;
    queue.shape_count = 0;
    queue.run_count = 0;
}

/// Whether any batch would fit.
inline bool has_room(const Queue& queue) {
    return queue.fragment_count <= queue_fragments - batch_size * tile_blocks &&
           queue.shape_count <= queue_shapes - batch_size && queue.run_count < queue_runs;
}

/// Takes in the shapes whose fragments, from `begin` on, a walk has just queued.
inline void close_batch(Queue& queue, const Material& material, U32 begin,
                        const Shape* const* shapes, U32 count) {
    if (queue.fragment_count == begin) {
        return;
    }
    __builtin_memcpy(static_cast<void*>(queue.shapes + queue.shape_count),
                     static_cast<const void*>(shapes), batch_size * sizeof *shapes);
    queue.shape_count += count;
    if (queue.run_count == 0 || queue.runs[queue.run_count - 1].material != &material) {
        queue.runs[queue.run_count++] = {&material, begin, begin};
    }
    queue.runs[queue.run_count - 1].end = queue.fragment_count;
}

/// From the last fragment to the first, strips each of the pixels that a later opaque one has
/// taken, and drops those left with none.
inline void drop_hidden(Queue& queue) {
    std::uint8_t taken[tile_blocks] = {};
    for (U32 r = queue.run_count; r-- > 0;) {
        Run& run = queue.runs[r];
        const U32 takes = run.material->occludes ? fragment_mask : 0;
        const U32* const first = queue.fragments + run.begin;
        U32* kept = queue.fragments + run.end;
        for (const U32* next = kept; next != first;) {
            const U32 fragment = *--next;
            const U32 block = block_of(fragment);
            const U32 hidden = taken[block];
            const U32 rest = fragment & ~hidden;
            taken[block] = static_cast<std::uint8_t>(hidden | (fragment & takes));
            kept[-1] = rest;
            kept -= ((rest & fragment_mask) + 255) >> 8;
        }
        run.begin = static_cast<U32>(kept - queue.fragments);
    }
}

/// Shades what is still in view, and empties the queue.
template <class L>
void flush(Tile& tile) {
    Queue& queue = tile.queue;
    if (queue.run_count == 0) {
        return;
    }
    drop_hidden(queue);
    for (U32 r = 0; r < queue.run_count; ++r) {
        const Run& run = queue.runs[r];
        shade<L>(tile, *run.material, queue.fragments + run.begin, run.end - run.begin);
    }
    empty_queue(queue);
}

} // namespace
} // namespace halfspace::raster::detail
