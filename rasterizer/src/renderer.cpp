// A frame in two parallel steps: chunks of primitives to bins, then bins to tiles.
#include "backend.hpp"
#include "chunk.hpp"
#include "share.hpp"

namespace halfspace::raster {

using namespace detail;

namespace {

/// Several chunks a job balance the load; few and large ones are cheaper for the tiles to read.
std::size_t chunk_size(std::size_t primitives, std::size_t jobs) {
    constexpr std::size_t smallest = 512;
    return jobs == 1 ? max_chunk_primitives
                     : std::clamp(primitives / (4 * jobs * max_lanes) * max_lanes, smallest,
                                  max_chunk_primitives);
}

} // namespace

struct Renderer::Memory {
    Plan plan;
    Buffer<Chunk> chunks;
    Buffer<Bins> bins;
    // One of each for a job.
    Buffer<Notes> notes;
    Buffer<Tile> tiles;
};

Renderer::Renderer(Backend backend) : backend_(available(backend) ? backend : best_backend()) {}
Renderer::~Renderer() = default;
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;

Backend Renderer::backend() const {
    return backend_;
}

Result Renderer::render(const Frame& frame, std::span<const Draw> draws) {
    if (!memory_) {
        memory_.reset(new (std::nothrow) Memory);
    }
    if (!memory_) {
        return {.status = Status::out_of_memory};
    }
    Plan& plan = memory_->plan;
    Result result = plan.prepare(frame, draws);
    if (!result) {
        return result;
    }
    const Kernel& kernel = *find_kernel(backend_);
    const Workers& workers = frame.workers;
    const auto jobs = static_cast<std::size_t>(
        workers.parallel_for != nullptr ? std::clamp(workers.threads, 1, max_jobs) : 1);
    const std::size_t size = chunk_size(plan.primitives, jobs);
    const std::size_t chunk_count = (plan.primitives + size - 1) / size;
    Buffer<Chunk>& chunks = memory_->chunks;
    Buffer<Bins>& bins = memory_->bins;
    Buffer<Tile>& tiles = memory_->tiles;
    if (!chunks.reserve(chunk_count, chunks.capacity()) || !bins.reserve(chunk_count) ||
        !memory_->notes.reserve(jobs) || !tiles.reserve(jobs)) {
        return {.status = Status::out_of_memory};
    }

    Chunk::Cursor cursor;
    for (std::size_t i = 0; i < chunk_count; ++i) {
        chunks[i].assign(plan, cursor, std::min(size, plan.primitives - i * size));
    }
    share_out(workers, jobs, chunk_count, [&](std::size_t i, std::size_t job) {
        chunks[i].build(plan, kernel, memory_->notes[job], bins[i]);
    });
    result.stats.submitted = plan.primitives;
    for (const Chunk& chunk : std::span(chunks.data(), chunk_count)) {
        if (!chunk.result) {
            return {.status = chunk.result.status, .draw = chunk.result.draw};
        }
        result.stats.clipped += chunk.result.stats.clipped;
        result.stats.binned += chunk.result.stats.binned;
    }

    const Scene scene{plan.target, frame.clear, frame.clear_color, plan.viewport.tiles_across,
                      bins.data(), chunk_count};
    for (Tile& tile : std::span(tiles.data(), jobs)) {
        tile.blocks_shaded = 0;
    }
    share_out(workers, jobs, plan.tile_count, [&](std::size_t i, std::size_t job) {
        kernel.draw_tile(scene, static_cast<int>(i), tiles[job]);
    });
    for (const Tile& tile : std::span(tiles.data(), jobs)) {
        result.stats.blocks_shaded += tile.blocks_shaded;
    }
    return result;
}

Matrix pixel_space(int width, int height) {
    return {{{2 / static_cast<float>(width), 0, 0, -1},
             {0, -2 / static_cast<float>(height), 0, 1},
             {0, 0, 1, 0},
             {0, 0, 0, 1}}};
}

const char* describe(Status status) {
    switch (status) {
    case Status::ok:
        return "no error";
    case Status::bad_target:
        return "the target has no pixels, a side outside 1 to 8192, or rows that overlap";
    case Status::bad_count:
        return "the vertices or indices do not make whole primitives";
    case Status::bad_index:
        return "an index is past the last vertex";
    case Status::bad_texture:
        return "a texture's side is not a power of two up to 8192";
    case Status::bad_state:
        return "an enumerator, depth bias, dither depth or size is out of range";
    case Status::out_of_memory:
        return "out of memory";
    }
    return "unknown status";
}

} // namespace halfspace::raster
