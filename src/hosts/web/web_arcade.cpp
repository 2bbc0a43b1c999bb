// The arcade as the page's scripts see it. page/halfspace.d.ts describes both sides.
#include "arcade/app.hpp"
#include "arcade/tick_clock.hpp"
#include "arcade/video/crt.hpp"
#include "arcade/video/fit.hpp"
#include "content/error.hpp"
#include "games/games.hpp"
#include "records/replay/replay_file.hpp"

#include <emscripten/bind.h>

#include <utility>

namespace halfspace {
namespace {

using emscripten::val;
using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// The page must copy these before it calls in again.
template <class Number>
val view_of(const void* data, std::size_t count) {
    return val(emscripten::typed_memory_view(count, static_cast<const Number*>(data)));
}

val view_of(std::string_view bytes) {
    return view_of<std::uint8_t>(bytes.data(), bytes.size());
}

// A script cannot read a C++ exception, so it is given the message, or "" if there is none.
std::string attempt(const std::function<void()>& action) {
    try {
        action();
        return "";
    } catch (const std::exception& error) {
        return error.what();
    }
}

class PageStorage final : public Storage {
public:
    explicit PageStorage(val files) : files_(std::move(files)) {}

    [[nodiscard]] std::optional<std::string> read(const std::string& name) override {
        const val bytes = files_.call<val>("read", name);
        return bytes.isNull() ? std::nullopt : std::optional(bytes.as<std::string>());
    }

    void write(const std::string& name, std::string_view bytes) override {
        const auto cause = files_.call<std::string>("write", name, view_of(bytes));
        if (!cause.empty()) {
            throw std::runtime_error("cannot write " + in_quotes(name) + ": " + cause);
        }
    }

    void remove(const std::string& name) override { files_.call<void>("remove", name); }

private:
    val files_;
};

Switches to_switches(const val& switches) {
    Switches result;
    for (const std::size_t code : emscripten::vecFromJSArray<std::size_t>(switches["held"])) {
        result.held.set(code);
    }
    for (const std::size_t code : emscripten::vecFromJSArray<std::size_t>(switches["pressed"])) {
        result.pressed.set(code);
    }
    return result;
}

int to_stick(const val& axis) {
    return round_to_int(axis.as<float>() * Devices::stick_reach);
}

Mouse to_mouse(const val& mouse, const Fit& fit) {
    Mouse result{.moved = mouse["moved"].as<bool>(),
                 .click = mouse["click"].as<bool>(),
                 .back = mouse["back"].as<bool>(),
                 .wheel = mouse["wheel"].as<int>()};
    if (const val at = mouse["at"]; !at.isNull() && fit != Fit{}) {
        result.at = to_picture(fit, {at[0].as<float>(), at[1].as<float>()});
    }
    return result;
}

Devices to_devices(const val& hands, const Fit& fit) {
    const val first = hands["pads"][0];
    const val second = hands["pads"][1];
    return {.keys = to_switches(hands["keys"]),
            .pad = to_switches(first),
            .stick_x = to_stick(first["x"]),
            .stick_y = to_stick(first["y"]),
            .typed = hands["typed"].as<char>(),
            .toggle_fullscreen = hands["toggleFullscreen"].as<bool>(),
            .in_use = hands["padInUse"].as<bool>() ? Device::pad : Device::keyboard,
            .pad_2 = to_switches(second),
            .stick_2_x = to_stick(second["x"]),
            .stick_2_y = to_stick(second["y"]),
            .mouse_left = hands["mouseLeft"].as<bool>(),
            .mouse_right = hands["mouseRight"].as<bool>(),
            .mouse = to_mouse(hands["mouse"], fit)};
}

Host to_host(const val& page) {
    Host host{.can_quit = false};
    host.defaults.resolution = page["lines"].as<int>();
    host.today = [page] {
        const val day = page.call<val>("today");
        return Date{day[0].as<int>(), day[1].as<int>(), day[2].as<int>()};
    };
    host.new_seed = [page] { return std::uint64_t{page.call<std::uint32_t>("newSeed")}; };
    host.key_label = [page](int code) { return page.call<char>("keyLabel", code); };
    host.rumble = [page](float strength) { page.call<void>("rumble", strength); };
    host.run_ended = [page](const Replay& replay) {
        const std::string name = replay.game + "-" + std::to_string(replay.end.status.score);
        page.call<void>("runEnded", name + ".hsr", view_of(encode_replay(replay)));
    };
    return host;
}

class WebArcade {
public:
    explicit WebArcade(const val& page)
        : page_(page), storage_(page["files"]), screen_(assets_, {}) {}

    std::string advance(double seconds) {
        return attempt([&] {
            began_ = Clock::now();
            const auto elapsed =
                std::chrono::duration_cast<std::chrono::nanoseconds>(Seconds(seconds));
            for (int ticks = clock_.advance(elapsed); ticks > 0; --ticks) {
                app().tick(to_devices(page_.call<val>("hands"), fit_));
            }
        });
    }

    std::string draw(int width, int height) {
        return attempt([&] {
            const Settings& settings = app().settings();
            const Fit fit = fit_window({width, height}, settings.resolution, settings.scaling);
            if (std::exchange(fit_, fit) != fit || app().wants_frame()) {
                const Image& picture = app().render(screen_, fit.picture);
                show(settings.crt ? crt_.apply(picture, fit.scale) : picture);
            }
        });
    }

    val mix(std::size_t frames) {
        samples_.resize(2 * frames);
        app().mix(samples_);
        return view_of<std::int16_t>(samples_.data(), samples_.size());
    }

    std::string watch(const std::string& bytes, const std::string& file) {
        return attempt([&] {
            Replay replay = decode_replay(bytes, file);
            // App::watch ends the run in progress before it would find a fault in the rules.
            if (const GameInfo* const game = find_game(replay.game)) {
                static_cast<void>(start_replay(*game, replay, assets_));
            }
            app().watch(std::move(replay));
        });
    }

    void interrupt() { app().interrupt(); }
    void close() { app().close(); }
    std::string place() { return std::string(app().place()); }
    bool wants_cursor() { return app().wants_cursor(); }
    bool fullscreen() { return app().settings().fullscreen; }

private:
    // An arcade ends after a replay, and when the player leaves the page. They may come back.
    App& app() {
        if (!app_ || app_->done()) {
            app_ = std::make_unique<App>(all_games(), assets_, storage_, to_host(page_));
        }
        return *app_;
    }

    void show(const Image& image) {
        const std::span<const raster::Color> pixels = image.pixels();
        rgba_.resize(pixels.size());
        std::transform(pixels.begin(), pixels.end(), rgba_.begin(), [](raster::Color argb) {
            return 0xff000000 | (argb & 0xff) << 16 | (argb & 0xff00) | (argb >> 16 & 0xff);
        });
        page_.call<void>("show", view_of<std::uint8_t>(rgba_.data(), 4 * rgba_.size()),
                         image.size().width, fit_.x, fit_.y, fit_.shown.width, fit_.shown.height);
        app().time_frame(
            static_cast<float>(Seconds(Clock::now() - began_).count()),
            static_cast<float>(Seconds(began_ - std::exchange(last_frame_, began_)).count()));
    }

    val page_;
    Assets assets_;
    PageStorage storage_;
    std::unique_ptr<App> app_;
    Screen screen_;
    CrtFilter crt_;
    TickClock clock_;
    Fit fit_;
    Clock::time_point began_ = Clock::now();
    Clock::time_point last_frame_ = began_;
    std::vector<std::uint32_t> rgba_;
    std::vector<std::int16_t> samples_;
};

} // namespace

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): how embind registers
EMSCRIPTEN_BINDINGS(arcade) {
    emscripten::constant("sampleRate", sample_rate);
    emscripten::constant("maxReplayBytes", max_replay_bytes);
    emscripten::class_<WebArcade>("Arcade")
        .constructor<const val&>()
        .function("advance", &WebArcade::advance)
        .function("draw", &WebArcade::draw)
        .function("mix", &WebArcade::mix)
        .function("watch", &WebArcade::watch)
        .function("interrupt", &WebArcade::interrupt)
        .function("close", &WebArcade::close)
        .function("place", &WebArcade::place)
        .function("wantsCursor", &WebArcade::wants_cursor)
        .function("fullscreen", &WebArcade::fullscreen);
}

} // namespace halfspace
