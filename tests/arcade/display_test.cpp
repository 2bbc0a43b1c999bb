// Fitting pictures to windows, and ticks to refresh rates.
#include "arcade/tick_clock.hpp"
#include "arcade/video/fit.hpp"
#include "arcade/video/screen.hpp"
#include "math/random.hpp"
#include "support/catch.hpp"

using namespace halfspace;
using namespace std::chrono_literals;
using std::chrono::nanoseconds;

TEST_CASE("common screens get 360 lines or near it, and no bars") {
    CHECK(fit_window({1280, 720}) == Fit{{640, 360}, 2, 0, 0});
    CHECK(fit_window({1920, 1080}) == Fit{{640, 360}, 3, 0, 0});
    CHECK(fit_window({3440, 1440}) == Fit{{860, 360}, 4, 0, 0});
    CHECK(fit_window({4096, 2160}) == Fit{{682, 360}, 6, 2, 0});
    CHECK(fit_window({1366, 768}) == Fit{{683, 384}, 2, 0, 0});
    CHECK(fit_window({1920, 1016}) == Fit{{640, 338}, 3, 0, 1});
    CHECK(fit_window({320, 240}) == Fit{{320, 240}, 1, 0, 0});
    CHECK(fit_window({1080, 1920}) == Fit{{360, 640}, 3, 0, 0});
}

TEST_CASE("in any window the picture fits, centred, at a size that can be drawn") {
    Random random{1};
    for (int trial = 0; trial < 20000; ++trial) {
        const int limit = trial % 2 == 0 ? 20 : 16000;
        Size window{1 + random.below(limit), 0};
        window.height = 1 + random.below(limit);
        const Fit fit = fit_window(window);
        const int right = window.width - fit.x - fit.picture.width * fit.scale;
        const int bottom = window.height - fit.y - fit.picture.height * fit.scale;
        CAPTURE(window.width, window.height);
        REQUIRE((fit.x >= 0 && (right == fit.x || right == fit.x + 1)));
        REQUIRE((fit.y >= 0 && (bottom == fit.y || bottom == fit.y + 1)));
        const auto [shorter, longer] = std::minmax(fit.picture.width, fit.picture.height);
        REQUIRE((shorter >= 1 && shorter < 540));
        REQUIRE(longer <= raster::max_size);
        if (std::max(window.width, window.height) <= 4 * std::min(window.width, window.height)) {
            REQUIRE(std::max(right + fit.x, bottom + fit.y) < fit.scale);
        }
    }
    CHECK(fit_window({0, 0}).picture == Size{1, 1});
}

TEST_CASE("an hour on any display is 216,000 ticks") {
    const int hertz = GENERATE(15, 30, 50, 60, 75, 144, 240, 1000);
    TickClock clock;
    int ticks = 0;
    nanoseconds then{};
    for (std::int64_t frame = 1; frame <= std::int64_t{3600} * hertz; ++frame) {
        const nanoseconds now = nanoseconds(1s) * frame / hertz;
        ticks += clock.advance(now - then);
        then = now;
    }
    CAPTURE(hertz);
    CHECK(ticks <= 216000);
    CHECK(ticks >= 215999);
}

TEST_CASE("a jittery 60 Hz display settles on one tick a frame, in any phase") {
    Random random{2};
    for (nanoseconds phase = 0ms; phase < 50ms; phase += 500us) {
        TickClock clock;
        int uneven_frames = 0;
        nanoseconds then{};
        for (int frame = 0; frame < 1000; ++frame) {
            const nanoseconds jitter{random.below(3'000'000)};
            nanoseconds now = phase + nanoseconds(1s) * frame / 60 + jitter;
            int ticks = clock.advance(now - then);
            if (ticks == 0) {
                // A host sleeps for the rest, and still makes this refresh if that is short.
                const nanoseconds sleep = clock.until_next_tick();
                now += sleep;
                ticks = sleep < 12ms ? clock.advance(sleep) : 0;
                now -= ticks == 0 ? sleep : 0ns;
            }
            uneven_frames += frame > 0 && ticks != 1 ? 1 : 0;
            then = now;
        }
        CAPTURE(phase.count());
        REQUIRE(uneven_frames <= 1);
    }
}

TEST_CASE("a stall is made up only in part") {
    TickClock clock;
    CHECK(clock.advance(GENERATE(as<nanoseconds>{}, 200ms, 10s, 24h * 365 * 100)) ==
          TickClock::max_catch_up);
    CHECK(clock.advance(0s) <= 1);
    CHECK(clock.advance(0s) == 0);
}

TEST_CASE("sleeping until the next tick is exactly enough") {
    TickClock clock;
    CHECK(clock.advance(-5s) == 0);
    for (int tick = 0; tick < 10; ++tick) {
        REQUIRE(clock.advance(clock.until_next_tick() - 1ns) == 0);
        REQUIRE(clock.advance(1ns) == 1);
    }
}

TEST_CASE("the 1% low is the mean of the slowest hundredth") {
    std::vector<double> seconds(200, 1);
    seconds[7] = 9;
    seconds[150] = 5;
    seconds[20] = 3;
    const FrameTimes times = summarise(seconds);
    CHECK(times.total == 214);
    CHECK(times.mean == Approx(1.07));
    CHECK(times.slowest_percent == 7);
    CHECK(times.worst == 9);
    CHECK(summarise({2, 4}).slowest_percent == 4);
}
