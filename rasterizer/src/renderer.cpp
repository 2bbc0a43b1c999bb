// The library's entry points. A frame is two parallel steps: chunks of primitives to bins (the
// front end, chunk.hpp), then bins to tiles (the back end, kernel/tile.hpp).
#include "chunk.hpp"

#include <atomic>

#ifdef HALFSPACE_HAS_AVX2
#include <cpuid.h>
#endif
#if defined(__arm__) && defined(__linux__)
#include <sys/auxv.h>
#endif

namespace halfspace::raster {

using namespace detail;

namespace {

#ifdef HALFSPACE_HAS_AVX2
/// Not __builtin_cpu_supports, which needs a runtime library that zig's toolchain lacks.
bool can_run_avx2() {
    unsigned eax = 0;
    unsigned ebx = 0;
    unsigned ecx = 0;
    unsigned edx = 0;
    if (__get_cpuid(1, &eax, &ebx, &ecx, &edx) == 0 || (ecx & bit_OSXSAVE) == 0) {
        return false;
    }
    // The system must save the SSE and AVX registers too.
    constexpr unsigned saved = 6;
    asm volatile("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
    return (eax & saved) == saved && __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) != 0 &&
           (ebx & bit_AVX2) != 0;
}
#endif

/// The kernel of a back end, or null if this build or this CPU lacks it.
const Kernel* find_kernel(Backend backend) {
#ifdef HALFSPACE_HAS_AVX2
    static const bool has_avx2 = can_run_avx2();
    if (backend == Backend::avx2 && has_avx2) {
        return &avx2_kernel;
    }
#endif
#ifdef HALFSPACE_HAS_SIMD128
    if (backend == Backend::simd128) {
#if defined(__arm__) && defined(__linux__)
        constexpr unsigned long hwcap_neon = 1UL << 12;
        if ((getauxval(AT_HWCAP) & hwcap_neon) == 0) {
            return nullptr;
        }
#endif
        return &simd128_kernel;
    }
#endif
#ifdef HALFSPACE_HAS_SCALAR
    if (backend == Backend::scalar) {
        return &scalar_kernel;
    }
#endif
    return nullptr;
}

constexpr int max_jobs = 64;

/// Calls work(item, job) for each item below `count`, on up to `jobs` of the caller's threads.
///
/// Each job starts on its own range of the items, since neighbouring tiles share cache lines,
/// and then helps with the others'. So one that starts late or meets costly items holds up nothing.
template <class Work>
void for_each_item(const Workers& workers, std::size_t jobs, std::size_t count, Work work) {
    jobs = std::min(jobs, count);
    if (jobs <= 1) {
        for (std::size_t item = 0; item < count; ++item) {
            work(item, 0);
        }
        return;
    }
    struct alignas(64) Range {
        std::atomic<std::size_t> next;
        std::size_t end;
    };
    Range ranges[max_jobs];
    for (std::size_t job = 0; job < jobs; ++job) {
        ranges[job].next.store(count * job / jobs, std::memory_order_relaxed);
        ranges[job].end = count * (job + 1) / jobs;
    }
    auto run = [&](std::size_t job) {
        for (std::size_t turn = 0; turn < jobs; ++turn) {
            Range& range = ranges[(job + turn) % jobs];
            const auto claim = [&] { return range.next.fetch_add(1, std::memory_order_relaxed); };
            for (std::size_t item = claim(); item < range.end; item = claim()) {
                work(item, job);
            }
        }
    };
    const auto call = [](void* context, int job) {
        (*static_cast<decltype(run)*>(context))(static_cast<std::size_t>(job));
    };
    workers.parallel_for(workers.user, static_cast<int>(jobs), call, &run);
}

/// Several chunks a job balance the load; few and large ones are cheaper for the tiles to read.
std::size_t chunk_size(std::size_t primitives, std::size_t jobs) {
    constexpr std::size_t smallest = 512;
    return jobs == 1 ? max_chunk_primitives
                     : std::clamp(primitives / (4 * jobs * max_lanes) * max_lanes, smallest,
                                  max_chunk_primitives);
}

} // namespace

bool available(Backend backend) {
    return find_kernel(backend) != nullptr;
}

Backend best_backend() {
    Backend best = Backend::scalar;
    for (const Backend backend : all_backends) {
        if (available(backend)) {
            best = backend;
        }
    }
    return best;
}

const char* name(Backend backend) {
    switch (backend) {
    case Backend::scalar:
        return "scalar";
    case Backend::simd128:
        return "128";
    case Backend::avx2:
        return "avx2";
    }
    return "unknown";
}

struct Renderer::Memory {
    Plan plan;
    Buffer<Chunk> chunks;
    Buffer<Bins> bins;
    // One of each for a job.
    Buffer<Scratch> scratch;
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
        !memory_->scratch.reserve(jobs) || !tiles.reserve(jobs)) {
        return {.status = Status::out_of_memory};
    }

    for (Scratch& scratch : std::span(memory_->scratch.data(), jobs)) {
        if (!scratch.vertices.prepare(plan, jobs)) {
            return {.status = Status::out_of_memory};
        }
    }

    Chunk::Cursor cursor;
    for (std::size_t i = 0; i < chunk_count; ++i) {
        chunks[i].assign(plan, cursor, std::min(size, plan.primitives - i * size));
    }
    for_each_item(workers, jobs, chunk_count, [&](std::size_t i, std::size_t job) {
        chunks[i].build(plan, kernel, memory_->scratch[job], bins[i]);
    });
    result.stats.submitted = plan.primitives;
    for (const Chunk& chunk : std::span(chunks.data(), chunk_count)) {
        if (!chunk.result) {
            return {.status = chunk.result.status, .draw = chunk.result.draw};
        }
        result.stats.clipped += chunk.result.stats.clipped;
        result.stats.binned += chunk.result.stats.binned;
    }

    const Scene scene{
        .target = plan.target,
        .clear = frame.clear,
        .clear_color = frame.clear_color,
        .depth = frame.depth.values.empty() ? nullptr : frame.depth.values.data(),
        .clear_depth = frame.depth.clear,
        .clear_depth_value = frame.depth.clear_value,
        .samples = frame.samples,
        .tiles_across = plan.tiles_across,
        .bins = bins.data(),
        .bin_count = chunk_count,
    };
    for (Tile& tile : std::span(tiles.data(), jobs)) {
        tile.blocks_shaded = 0;
    }
    for_each_item(workers, jobs, plan.tile_count, [&](std::size_t i, std::size_t job) {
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
        return "the target has no pixels, a side outside 1 to 8192, rows that overlap, an "
               "unknown format, or neither 1 nor 4 samples";
    case Status::bad_count:
        return "the vertices or indices do not make whole primitives";
    case Status::bad_index:
        return "an index is past the last vertex";
    case Status::bad_texture:
        return "a texture has a side outside 1 to 8192, a stride, format or mip bias out of "
               "range, or too little room for its mip levels";
    case Status::bad_state:
        return "an enumerator, depth bias, dither depth or size is out of range";
    case Status::out_of_memory:
        return "out of memory";
    case Status::bad_layout:
        return "a vertex buffer has no data or an attribute outside its stride, or a draw has two "
               "kinds of vertices or of indices";
    case Status::bad_viewport:
        return "a viewport has a side outside 0 to 8192, or an edge over 8192 from the origin";
    case Status::bad_depth:
        return "the depth buffer has fewer values than width * height * samples";
    }
    return "unknown status";
}

} // namespace halfspace::raster
