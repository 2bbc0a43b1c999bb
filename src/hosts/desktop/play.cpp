#include "arcade/app.hpp"
#include "arcade/tick_clock.hpp"
#include "content/assets.hpp"
#include "desktop/commands.hpp"
#include "desktop/replay_io.hpp"
#include "desktop/window.hpp"
#include "records/recorder.hpp"

#include <random>
#include <thread>
#include <utility>

namespace halfspace {
namespace {

using Clock = std::chrono::steady_clock;

// Returns whether the events asked anything of the arcade.
bool pass_on(const Events& events, App& app) {
    bool asked = false;
    for (const auto& [happened, request] : {std::pair{events.back, Request::back},
                                            {events.pause, Request::toggle_pause},
                                            {events.camera, Request::next_camera},
                                            {events.interrupted, Request::pause}}) {
        if (happened) {
            app.request(request);
            asked = true;
        }
    }
    return asked;
}

} // namespace

void play_command(const Options& options) {
    Setup setup = options.setup();
    if (!options.seed) {
        setup.seed = std::random_device{}();
    }
    const Assets assets;
    App app(*options.game, assets, setup, options.camera);
    Screen screen(assets, options.render);
    Window window(app.title());

    const std::unique_ptr<Game> twin = options.game->create(assets);
    Recorder recorder(*twin, *options.game, assets, setup);

    TickClock clock;
    Clock::time_point then = Clock::now();
    const auto advance_clock = [&] {
        const Clock::time_point now = Clock::now();
        return clock.advance(now - std::exchange(then, now));
    };
    while (true) {
        const int ticks = advance_clock();
        if (ticks == 0) {
            std::this_thread::sleep_for(clock.until_next_tick());
            continue;
        }
        const Events events = window.poll();
        const bool asked = pass_on(events, app);
        if (events.quit || app.done()) {
            if (!options.record.empty()) {
                write_replay(recorder.replay(), options.record);
            }
            return;
        }
        for (int tick = 0; tick < ticks; ++tick) {
            const Input input = window.controls().take_input();
            app.tick(input);
            if (twin->status().over && !app.game().status().over) {
                recorder.start(setup);
            } else if (!app.paused()) {
                recorder.tick(input);
            }
        }
        if (window.visible() && (!app.paused() || asked || events.exposed)) {
            app.render(screen.begin(window.picture_size()), window.controls().names());
            window.present(screen.finish());
        }
        window.set_title(app.title());
    }
}

} // namespace halfspace
