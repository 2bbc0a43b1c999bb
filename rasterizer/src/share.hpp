#pragma once

#include <halfspace/raster.hpp>

#include <algorithm>
#include <atomic>

namespace halfspace::raster::detail {

constexpr int max_jobs = 64;

/// Calls work(item, job) for each item below `count`, on up to `jobs` of the caller's threads.
///
/// Each job starts on its own stretch of the items, since neighbouring tiles share cache lines,
/// and then helps with the others'. So one that starts late or meets costly items holds up nothing.
template <class Work>
void share_out(const Workers& workers, std::size_t jobs, std::size_t count, Work work) {
    jobs = std::min(jobs, count);
    if (jobs <= 1) {
        for (std::size_t item = 0; item < count; ++item) {
            work(item, 0);
        }
        return;
    }
    struct alignas(64) Stretch {
        std::atomic<std::size_t> next;
        std::size_t end;
    };
    Stretch stretches[max_jobs];
    for (std::size_t job = 0; job < jobs; ++job) {
        stretches[job].next.store(count * job / jobs, std::memory_order_relaxed);
        stretches[job].end = count * (job + 1) / jobs;
    }
    auto run = [&](std::size_t job) {
        for (std::size_t turn = 0; turn < jobs; ++turn) {
            Stretch& stretch = stretches[(job + turn) % jobs];
            const auto claim = [&] { return stretch.next.fetch_add(1, std::memory_order_relaxed); };
            for (std::size_t item = claim(); item < stretch.end; item = claim()) {
                work(item, job);
            }
        }
    };
    const auto call = [](void* context, int job) {
        (*static_cast<decltype(run)*>(context))(static_cast<std::size_t>(job));
    };
    workers.parallel_for(workers.user, static_cast<int>(jobs), call, &run);
}

} // namespace halfspace::raster::detail
