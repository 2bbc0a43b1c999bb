#include "arcade/session/run.hpp"
#include "arcade/video/screen.hpp"
#include "cli/commands.hpp"
#include "cli/mod.hpp"
#include "cli/report.hpp"
#include "content/assets.hpp"

#include <chrono>
#include <utility>

namespace halfspace {
namespace {

// Each lap starts where the last ended, so the laps add up to the wall time.
class Stopwatch {
public:
    // Adds the lap's seconds to `total`, and returns them.
    double lap(double& total) {
        const Clock::time_point now = Clock::now();
        const std::chrono::duration<double> seconds = now - std::exchange(last_, now);
        total += seconds.count();
        return seconds.count();
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point last_ = Clock::now();
};

// Seconds spent in each pass of a frame.
struct Passes {
    double pilot = 0;
    double tick = 0;
    double scene = 0;
    double raster = 0;
};

} // namespace

void bench_command(const Options& options) {
    const Assets assets = load_content(options.mod);
    const std::unique_ptr<Game> game = start_game(*options.game, assets, options.setup());
    const View view{.camera = options.camera};
    Screen screen(assets, options.render);
    // Untimed, so that the first frame does not pay for the picture's memory.
    game->render(screen.begin(options.size), view);
    const Image& picture = screen.finish();

    int ticks_left = options.ticks.value_or(default_ticks);
    const auto flying = [&] { return ticks_left > 0 && !game->status().over; };
    std::vector<double> frames;
    Passes passes;
    std::uint64_t triangles = 0;
    Stopwatch watch;
    do {
        double seconds = 0;
        for (int tick = 0; tick <= options.frame_skip && flying(); ++tick, --ticks_left) {
            const Input input = game->autopilot();
            seconds += watch.lap(passes.pilot);
            game->tick(input);
            seconds += watch.lap(passes.tick);
        }
        game->render(screen.begin(options.size), view);
        seconds += watch.lap(passes.scene);
        screen.finish();
        frames.push_back(seconds + watch.lap(passes.raster));
        triangles += screen.stats().submitted;
    } while (flying());

    const std::uint64_t count = frames.size();
    const FrameTimes times = summarise(std::move(frames));
    const double to_mean_ms = 1000 / static_cast<double>(count);
    print_report({{"game", options.game->name},
                  {"width", options.size.width},
                  {"height", options.size.height},
                  {"simd", raster::name(screen.options().backend)},
                  {"threads", screen.options().threads},
                  {"frames", count},
                  {"seconds", times.total},
                  {"fps", 1 / times.mean},
                  {"low_1_percent_fps", 1 / times.slowest_percent},
                  {"mean_ms", times.mean * 1000},
                  {"worst_ms", times.worst * 1000},
                  {"pilot_ms", passes.pilot * to_mean_ms},
                  {"tick_ms", passes.tick * to_mean_ms},
                  {"scene_ms", passes.scene * to_mean_ms},
                  {"raster_ms", passes.raster * to_mean_ms},
                  {"triangles", triangles / count},
                  {"frame_hash", to_hex(picture.hash())}},
                 options.json);
}

} // namespace halfspace
