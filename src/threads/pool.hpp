// A pool of threads for the rasterizer, which starts none of its own. It fits raster::Workers, and
// the picture is the same with any number of threads.
#pragma once

#include <halfspace/raster.hpp>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace halfspace {

/// Runs batches of jobs on the calling thread and on a few threads of its own.
///
/// Jobs are claimed, not assigned, so the caller never waits for a worker to wake: it does the
/// job itself. Workers spin for a moment after a batch and then sleep, so an idle pool costs no
/// CPU. A batch allocates nothing. One thread may use a pool at a time.
class ThreadPool {
public:
    /// One job of a batch. It must not throw, nor start a batch on the same pool.
    using Job = void (*)(void* context, int index);

    /// `threads` counts the caller, so 1 starts none. If the system has fewer to give, the pool
    /// makes do with those.
    explicit ThreadPool(int threads);
    ~ThreadPool();
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

    /// One a core, up to 4: a frame of 360 lines has too little work for more.
    [[nodiscard]] static int usual_threads();

    /// How many jobs can run at once.
    [[nodiscard]] int threads() const { return static_cast<int>(workers_.size()) + 1; }

    /// Calls job(context, i) once for each i in [0, count), and returns when all have returned.
    void parallel_for(int count, Job job, void* context);

    /// This pool as the rasterizer takes it; good for as long as the pool lives.
    [[nodiscard]] raster::Workers workers();

private:
    /// Where threads wait for a condition on the pool's atomics.
    class Signal {
    public:
        template <typename Condition>
        void wait_until(Condition holds);
        void notify();

    private:
        std::mutex mutex_;
        std::condition_variable changed_;
        std::atomic<int> sleepers_{0};
    };

    void serve();
    void run_unclaimed_jobs();

    // Read only by a thread that holds a claim, and so never while the next batch writes them.
    Job job_ = nullptr;
    void* context_ = nullptr;
    int count_ = 0;

    std::atomic<int> unclaimed_{0};
    std::atomic<int> unfinished_{0};
    std::atomic<bool> closing_{false};
    Signal batch_started_;
    Signal batch_finished_;
    std::vector<std::thread> workers_;
};

} // namespace halfspace
