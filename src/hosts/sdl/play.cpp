#include "arcade/app.hpp"
#include "arcade/tick_clock.hpp"
#include "arcade/video/fit.hpp"
#include "cli/commands.hpp"
#include "cli/media.hpp"
#include "cli/mod.hpp"
#include "cli/output_file.hpp"
#include "common/file_storage.hpp"
#include "common/system.hpp"
#include "content/brand.hpp"
#include "content/error.hpp"
#include "content/text/text.hpp"
#include "content/text/toml.hpp"
#include "records/replay/replay_file.hpp"
#include "sdl/audio_device.hpp"
#include "sdl/window.hpp"

#include <cstdio>
#include <future>
#include <random>
#include <thread>
#include <utility>

namespace halfspace {
namespace {

using Clock = std::chrono::steady_clock;

void print_message(const std::string& message) {
    std::fprintf(stderr, "%s: %s\n", brand().name, message.c_str());
}

float seconds(Clock::duration time) {
    return std::chrono::duration<float>(time).count();
}

// Whether a run ended, or the player did something in it. What was held as it began belongs to the
// menu before it, and the gun may fire by itself.
bool was_played(const Replay& replay, const Settings& settings) {
    const unsigned automatic = Input{}
                                   .set(Button::fire, settings.auto_fire)
                                   .set(Button::fire_2, settings.auto_fire)
                                   .buttons;
    const auto acts = [automatic](const Input& before, const Input& now) {
        return (now.buttons & ~unsigned{before.buttons} & ~automatic) != 0 || now.x != 0 ||
               now.y != 0;
    };
    return replay.end.status.over || std::adjacent_find(replay.inputs.begin(), replay.inputs.end(),
                                                        acts) != replay.inputs.end();
}

// The window's size has a file of its own, so that a resize never rewrites the player's settings.
constexpr const char* window_file = "window.toml";

WindowShape load_shape(Storage& storage) {
    try {
        const Toml file = Toml::parse(
            decode_text(storage.read(window_file).value_or(""), window_file), window_file);
        return {{file["width"].integer_or(0, 0), file["height"].integer_or(0, 0)},
                file["maximised"].flag_or(false)};
    } catch (const std::runtime_error& error) {
        print_message(std::string("the window has its usual size: ") + error.what());
        return {};
    }
}

void save_shape(Storage& storage, const WindowShape& shape) {
    try {
        storage.write(window_file, "width = " + std::to_string(shape.size.width) +
                                       "\nheight = " + std::to_string(shape.size.height) +
                                       "\nmaximised = " + (shape.maximised ? "true\n" : "false\n"));
    } catch (const std::runtime_error& error) {
        print_message(std::string("the window's size is not saved: ") + error.what());
    }
}

// The arcade in a window.
class Desktop {
public:
    Desktop(const Options& options, Storage& storage)
        : mod_folder_(options.mod),
          watch_(options.mod.empty() ? std::nullopt : std::optional(ModWatch(options.mod))),
          assets_(load_content(options.mod)), storage_(storage),
          app_(all_games(), assets_, storage_, make_host(options)),
          screen_(assets_, options.render), handheld_(options.handheld) {}

    [[nodiscard]] App& app() { return app_; }

    void run(Window& window) {
        window_ = &window;
        window.show();
        const ShutdownGuard guard([this] { close(); });
        if (handheld_) {
            window_->controls().expect_pad();
        }
        try {
            loop(*window_);
        } catch (...) {
            close();
            throw;
        }
        close();
    }

private:
    void close() {
        app_.close();
        if (const std::optional<WindowShape> shape = window_->new_shape(); shape && !handheld_) {
            save_shape(storage_, *shape);
        }
    }

    // A run in which nothing was played takes the place of no other.
    void record(const Replay& replay, const std::string& path) {
        const bool played = was_played(replay, app_.settings());
        if (played || recorded_nothing_ || start_of_old_file(path, 1).empty()) {
            write_output(path, encode_replay(replay));
            recorded_nothing_ = !played;
        }
    }

    Host make_host(const Options& options) {
        Host host{.today = local_date, .log = print_message, .encode_png = encode_png};
        host.has_touch_pad = false;
        host.new_seed = [] { return std::uint64_t{std::random_device{}()}; };
        host.key_label = [this](int code) { return window_ ? Controls::key_label(code) : char{0}; };
        host.rumble = [this](float strength) { window_->controls().rumble(strength); };
        host.save_replay = [this](const std::string& name, std::string_view bytes) {
            const std::string file = "saved/" + name;
            storage_.write(file, bytes);
            print_message("saved " + storage_.describe(file));
            return file;
        };
        if (const std::string folder = data_folder(options.data_dir);
            options.mod.empty() && !folder.empty()) {
            host.mods = installed_mods(folder);
        }
        if (options.handheld) {
            host.has_keyboard = false;
            host.defaults = {.resolution = 240, .fullscreen = true};
        }
        if (!options.record.empty()) {
            host.run_ended = [this, &options](const Replay& replay) {
                record(replay, options.record);
            };
        }
        return host;
    }

    void loop(Window& window) {
        using namespace std::chrono_literals;
        AudioDevice audio;
        TickClock clock;
        Clock::time_point then = Clock::now();
        while (true) {
            const Clock::time_point now = Clock::now();
            const int ticks = clock.advance(now - std::exchange(then, now));
            const int hertz = window.refresh_rate();
            const bool fast = hertz >= TickClock::slowest_fast_display;
            if (ticks == 0 && fast && app_.wants_frames_between() && window.visible()) {
                show_between(window, now, clock, hertz);
                continue;
            }
            if (ticks == 0) {
                std::this_thread::sleep_for(clock.until_next_tick());
                continue;
            }
            window.apply(app_.settings());
            const Events events = window.poll();
            if (events.quit || app_.done()) {
                return;
            }
            if (events.interrupted) {
                app_.interrupt();
            }
            for (const std::string& path : events.dropped) {
                take_drop(path);
            }
            if (!window.visible()) {
                std::this_thread::sleep_for(100ms);
                continue;
            }
            if (watch_ && now - last_look_ > 150ms) {
                last_look_ = now;
                follow_mod(*watch_);
            }
            for (int tick = 0; tick < ticks; ++tick) {
                app_.tick(window.controls().take());
            }
            if (app_.done()) {
                return;
            }
            audio.feed([this](std::span<std::int16_t> samples) { app_.mix(samples); });
            if (fast && app_.wants_frames_between()) {
                show_between(window, now, clock, hertz);
            } else if (app_.wants_frame() || events.exposed) {
                show(window, now);
            }
            window.show_cursor(app_.wants_cursor());
            window.set_title(brand().title + (" - " + std::string(app_.place())));
        }
    }

    void take_drop(const std::string& path) {
        try {
            if (lower_case(path).ends_with(".hsr")) {
                app_.watch(open_replay(path).replay);
            } else {
                app_.install(open_mod(path));
            }
        } catch (const std::runtime_error& error) {
            // The screen is small, and the player knows where the file is.
            const std::string message = error.what();
            const std::string folder =
                path.substr(0, path.find_last_of("/\\", path.size() - 2) + 1);
            app_.warn(message.substr(message.starts_with(folder) ? folder.size() : 0));
        }
    }

    void follow_mod(ModWatch& watch) {
        if (!watch.changed()) {
            return;
        }
        // The screen is small, and the player knows which mod it is.
        const auto shortened = [folder = in_mod(mod_folder_, "")](const std::string& message) {
            print_message(message);
            return message.substr(message.starts_with(folder) ? folder.size() : 0);
        };
        try {
            const Mod mod = load_mod(mod_folder_);
            app_.reload(mod.assets);
            print_message("reloaded " + mod_folder_);
            if (!mod.strays.empty()) {
                app_.show_fault(shortened(mod.strays.front()));
            }
        } catch (const ContentError& error) {
            app_.show_fault(shortened(error.what()));
        }
    }

    // A frame for each refresh. Where nothing waits for the display, this does.
    void show_between(Window& window, Clock::time_point began, const TickClock& clock, int hertz) {
        show(window, began, clock.lag());
        if (!window.waits_for_display()) {
            std::this_thread::sleep_until(began + std::chrono::microseconds(1'000'000 / hertz));
        }
    }

    void show(Window& window, Clock::time_point began, float lag = 0) {
        window.apply(app_.settings());
        const Fit fit = window.fit();
        const Image& picture = app_.render(screen_, fit.picture, lag);
        const Image& shown = app_.settings().crt ? crt_.apply(picture, fit.scale) : picture;
        app_.time_frame(seconds(Clock::now() - began),
                        seconds(began - std::exchange(last_frame_, began)));
        window.present(shown);
    }

    std::string mod_folder_;
    std::optional<ModWatch> watch_;
    Clock::time_point last_look_ = Clock::now();
    /// The content at the start.
    Assets assets_;
    /// Null until it runs.
    Window* window_ = nullptr;
    Storage& storage_;
    App app_;
    Screen screen_;
    bool handheld_;
    /// Whether the file of --record holds a run of this session in which nothing was played.
    bool recorded_nothing_ = false;
    CrtFilter crt_;
    Clock::time_point last_frame_ = Clock::now();
};

// Starting OpenGL takes as long as loading the content, so they are done side by side. The window
// stays hidden until `start` has succeeded, so that a mistake in the flags flashes none up.
void open_arcade(const Options& options, const std::function<void(App&)>& start) {
    if (options.handheld) {
        keep_heap_small();
    }
    const std::unique_ptr<Storage> storage = open_storage(options.data_dir, print_message);
    const WindowShape shape =
        options.handheld ? WindowShape{.whole_display = true} : load_shape(*storage);
    std::optional<Window> window;
    auto loading = std::async(std::launch::async, [&] {
        auto desktop = std::make_unique<Desktop>(options, *storage);
        start(desktop->app());
        return desktop;
    });
    try {
        window.emplace(brand().title, shape);
    } catch (...) {
        // Such a mistake is told first.
        loading.get();
        throw;
    }
    loading.get()->run(*window);
}

} // namespace

void menu_command(const Options& options) {
    open_arcade(options, [](App&) {});
}

void play_command(const Options& options) {
    open_arcade(options, [&](App& app) {
        const Settings& settings = app.settings();
        const Setup setup = options.setup({.difficulty = settings.difficulty_of(options.game->name),
                                           .chosen = remembered(settings, *options.game)});
        app.play({options.game, setup, options.seed.has_value(), options.camera});
    });
}

void watch_command(const Options& options) {
    Replay replay = open_replay(options.replay).replay;
    open_arcade(options, [&](App& app) {
        try {
            app.watch(std::move(replay));
        } catch (const ContentError& error) {
            throw ContentError(options.replay, 0,
                               std::string("its rules cannot be used: ") + error.what());
        }
    });
}

} // namespace halfspace
