#include "support/catch.hpp"
#include "threads/pool.hpp"

#include <algorithm>
#include <chrono>
#include <ctime>

using namespace halfspace;
using namespace std::chrono_literals;

namespace {

// Plain integers, so that ThreadSanitizer checks that a batch is ordered with its caller.
void count_call(void* calls, int index) {
    ++static_cast<int*>(calls)[index];
}

// Jobs that can only all succeed if they run at the same time.
struct Meeting {
    int expected = 0;
    std::atomic<int> arrived{0};
    std::atomic<int> met{0};

    static void attend(void* context, int /*index*/) {
        auto& meeting = *static_cast<Meeting*>(context);
        ++meeting.arrived;
        const auto give_up = std::chrono::steady_clock::now() + 60s;
        while (meeting.arrived < meeting.expected && std::chrono::steady_clock::now() < give_up) {
            std::this_thread::sleep_for(1ms);
        }
        meeting.met += meeting.arrived == meeting.expected ? 1 : 0;
    }
};

} // namespace

TEST_CASE("every job of every batch runs exactly once") {
    ThreadPool pool(GENERATE(1, 2, 3, 8));
    int wrong_batches = 0;
    for (int batch = 0; batch < 5000; ++batch) {
        const int count = batch % 13;
        std::array<int, 13> calls{};
        std::array<int, 13> expected{};
        std::fill_n(expected.begin(), count, 1);
        pool.parallel_for(count, count_call, calls.data());
        wrong_batches += calls == expected ? 0 : 1;
    }
    CHECK(wrong_batches == 0);
}

TEST_CASE("sleeping workers wake and run beside the caller") {
    ThreadPool pool(4);
    const raster::Workers workers = pool.workers();
    REQUIRE(workers.threads == 4);
    for (int round = 0; round < 5; ++round) {
        std::this_thread::sleep_for(5ms);
        Meeting meeting{.expected = 4};
        workers.parallel_for(workers.user, 4, Meeting::attend, &meeting);
        REQUIRE(meeting.met == 4);
    }
}

TEST_CASE("an idle pool sleeps") {
    ThreadPool pool(4);
    Meeting meeting{.expected = 4};
    pool.parallel_for(4, Meeting::attend, &meeting);
    // CPU time, which other load on the machine does not add to.
    const std::clock_t before = std::clock();
    std::this_thread::sleep_for(400ms);
    CHECK(std::clock() - before < CLOCKS_PER_SEC / 20);
}

TEST_CASE("a pool has at least the calling thread") {
    CHECK(ThreadPool(0).threads() == 1);
    CHECK(ThreadPool(-3).threads() == 1);
}
