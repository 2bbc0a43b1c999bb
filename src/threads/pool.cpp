#include "threads/pool.hpp"

#include <algorithm>
#include <chrono>
#include <system_error>

namespace halfspace {
namespace {

// Long enough to bridge the gap between two batches of one frame; about 1% of a 60 Hz frame.
constexpr std::chrono::microseconds spin_time{150};

// Leaves the core's resources to its other hardware thread.
void relax() {
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    asm volatile("yield");
#endif
}

} // namespace

template <typename Condition>
void ThreadPool::Signal::wait_until(Condition holds) {
    const auto deadline = std::chrono::steady_clock::now() + spin_time;
    while (std::chrono::steady_clock::now() < deadline) {
        if (holds()) {
            return;
        }
        relax();
    }
    // The atomics are sequentially consistent: either this thread sees the condition hold, or the
    // thread that made it hold sees a sleeper.
    std::unique_lock lock(mutex_);
    ++sleepers_;
    changed_.wait(lock, holds);
    --sleepers_;
}

void ThreadPool::Signal::notify() {
    if (sleepers_ > 0) {
        // A sleeper holds the mutex from its last look at the condition until it sleeps.
        mutex_.lock();
        mutex_.unlock();
        changed_.notify_all();
    }
}

ThreadPool::ThreadPool(int threads) {
    for (int started = 1; started < threads; ++started) {
        try {
            workers_.emplace_back([this] { serve(); });
        } catch (const std::system_error&) {
            break;
        }
    }
}

ThreadPool::~ThreadPool() {
    closing_ = true;
    batch_started_.notify();
    for (std::thread& worker : workers_) {
        worker.join();
    }
}

int ThreadPool::usual_threads() {
    return static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, 4U));
}

void ThreadPool::parallel_for(int count, Job job, void* context) {
    if (count <= 1 || workers_.empty()) {
        for (int index = 0; index < count; ++index) {
            job(context, index);
        }
        return;
    }
    job_ = job;
    context_ = context;
    count_ = count;
    unfinished_ = count;
    unclaimed_ = count;
    batch_started_.notify();
    run_unclaimed_jobs();
    batch_finished_.wait_until([this] { return unfinished_ == 0; });
}

raster::Workers ThreadPool::workers() {
    const auto forward = [](void* pool, int count, Job job, void* context) {
        static_cast<ThreadPool*>(pool)->parallel_for(count, job, context);
    };
    return {.parallel_for = forward, .user = this, .threads = threads()};
}

void ThreadPool::serve() {
    while (!closing_) {
        run_unclaimed_jobs();
        batch_started_.wait_until([this] { return unclaimed_ > 0 || closing_; });
    }
}

void ThreadPool::run_unclaimed_jobs() {
    for (int left = unclaimed_; left > 0; left = unclaimed_) {
        if (unclaimed_.compare_exchange_weak(left, left - 1)) {
            job_(context_, count_ - left);
            if (--unfinished_ == 0) {
                batch_finished_.notify();
            }
        }
    }
}

} // namespace halfspace
