// The arcade as the page's scripts see it. They make one `Arcade`, and call `advance` and `draw`
// for each refresh of the display; it calls them back for input and files, and with each picture.
// page/halfspace.d.ts describes both sides.
#include "arcade/app.hpp"
#include "arcade/tick_clock.hpp"
#include "arcade/video/fit.hpp"
#include "games/games.hpp"
#include "records/replay/replay_file.hpp"

#include <emscripten/bind.h>
#include <emscripten/stack.h>

#include <algorithm>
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

// A write never fails here. The scripts store it afterwards, and tell the player if they cannot.
class PageStorage final : public Storage {
public:
    explicit PageStorage(val files) : files_(std::move(files)) {}

    [[nodiscard]] std::optional<std::string> read(const std::string& name) override {
        const val bytes = files_.call<val>("read", name);
        return bytes.isNull() ? std::nullopt : std::optional(bytes.as<std::string>());
    }

    void write(const std::string& name, std::string_view bytes) override {
        files_.call<void>("write", name, view_of(bytes));
    }

    void remove(const std::string& name) override { files_.call<void>("remove", name); }

private:
    val files_;
};

val merge_folders(const val& from, const val& into) {
    PageStorage source(from);
    PageStorage target(into);
    auto result = val::object();
    const Notify note = [&result](const std::string& message) { result.set("damage", message); };
    const std::string error =
        attempt([&] { result.set("added", merge_scores(source, target, note)); });
    if (!error.empty()) {
        result.set("error", error);
    }
    return result;
}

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

Vec2 to_place(const val& at, const Fit& fit) {
    return to_picture(fit, {at[0].as<float>(), at[1].as<float>()});
}

Mouse to_mouse(const val& mouse, const Fit& fit) {
    Mouse result{.moved = mouse["moved"].as<bool>(),
                 .click = mouse["click"].as<bool>(),
                 .back = mouse["back"].as<bool>(),
                 .wheel = mouse["wheel"].as<int>(),
                 .held = mouse["held"].as<bool>()};
    if (const val at = mouse["at"]; !at.isNull() && fit != Fit{}) {
        result.at = to_place(at, fit);
    }
    return result;
}

Device to_device(const val& name) {
    const auto text = name.as<std::string>();
    return text == "touch" ? Device::touch : (text == "pad" ? Device::pad : Device::keyboard);
}

auto to_fingers(const val& fingers, const Fit& fit) {
    decltype(Devices::fingers) result{};
    const auto count = fit == Fit{} ? 0 : fingers["length"].as<std::size_t>();
    for (std::size_t index = 0; index < std::min(count, result.size()); ++index) {
        const val finger = fingers[index];
        result[index] = TouchPoint{to_place(finger["from"], fit), to_place(finger["at"], fit),
                                   finger["fresh"].as<bool>()};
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
            .in_use = to_device(hands["inUse"]),
            .pad_2 = to_switches(second),
            .stick_2_x = to_stick(second["x"]),
            .stick_2_y = to_stick(second["y"]),
            .mouse_left = hands["mouseLeft"].as<bool>(),
            .mouse_right = hands["mouseRight"].as<bool>(),
            .mouse = to_mouse(hands["mouse"], fit),
            .fingertip = to_picture_length(fit, hands["fingertip"].as<float>()),
            .pad_has_pause = hands["padHasPause"].as<bool>(),
            .fingers = to_fingers(hands["fingers"], fit)};
}

ModFolder to_mod_folder(const val& files) {
    const auto list = [files] {
        return emscripten::vecFromJSArray<std::string>(
            files.call<val>("list", std::string("mods/")));
    };
    return {list, [files](const std::string& name) {
                return open_zipped_mod(PageStorage(files).read("mods/" + name).value_or(""), name);
            }};
}

Host to_host(const val& page) {
    Host host{.can_quit = false, .mods = to_mod_folder(page["files"])};
    host.defaults.resolution = page["lines"].as<int>();
    host.today = [page] {
        const val day = page.call<val>("today");
        return Date{day[0].as<int>(), day[1].as<int>(), day[2].as<int>()};
    };
    host.new_seed = [page] { return std::uint64_t{page.call<std::uint32_t>("newSeed")}; };
    host.key_label = [page](int code) { return page.call<char>("keyLabel", code); };
    host.rumble = [page](float strength) { page.call<void>("rumble", strength); };
    host.save_replay = [page](const std::string& name, std::string_view bytes) {
        page.call<void>("download", name, view_of(bytes));
        return std::string("to your downloads");
    };
    host.share_link = [page](const LinkFields& fields) {
        val pairs = val::array();
        for (const auto& [key, value] : fields) {
            pairs.call<void>("push", val::array(std::vector{key, value}));
        }
        page.call<void>("shareLink", pairs);
    };
    host.hidden_options.insert(Option::vsync);
    if (!page["canFullscreen"].as<bool>()) {
        host.hidden_options.insert(Option::fullscreen);
    }
    if (!page["canUsePads"].as<bool>()) {
        host.hidden_options.insert({Option::pad, Option::dead_zone, Option::rumble});
    }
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
            for (int ticks = clock_.refresh(elapsed, app().wants_frames_between()); ticks > 0;
                 --ticks) {
                app().tick(to_devices(page_.call<val>("hands"), fit_));
            }
        });
    }

    std::string draw(int width, int height) {
        return attempt([&] {
            const Settings& settings = app().settings();
            const Fit fit = fit_window({width, height}, settings.resolution, settings.scaling);
            if (std::exchange(fit_, fit) != fit || app().wants_frame()) {
                const Image& picture =
                    app().render(screen_, fit.picture, clock_.is_fast() ? clock_.lag() : 0);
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
        return attempt([&] { app().watch(decode_replay(bytes, file)); });
    }

    std::string follow_link(const val& pairs) {
        LinkFields fields;
        for (const val& pair : emscripten::vecFromJSArray<val>(pairs)) {
            fields[pair[0].as<std::string>()] = pair[1].as<std::string>();
        }
        return attempt([&] { app().follow_link(fields); });
    }

    std::string install_zip(const std::string& bytes, const std::string& file) {
        return attempt([&] { app().install(open_zipped_mod(bytes, file)); });
    }

    std::string install_folder(const val& files, const std::string& folder) {
        return attempt([&] {
            std::vector<ModFile> entries;
            for (const val& file : emscripten::vecFromJSArray<val>(files)) {
                entries.push_back({file["name"].as<std::string>(),
                                   static_cast<std::uintmax_t>(file["size"].as<double>())});
            }
            app().install(open_listed_mod(folder, entries, [&](std::size_t index) {
                return files[index]["bytes"].as<std::string>();
            }));
        });
    }

    // Over the other folder's options go those that the player has changed here, and those that
    // belong to this screen.
    void import_settings(const val& from) {
        PageStorage theirs(from);
        if (!theirs.read("settings.toml")) {
            return;
        }
        Settings unchanged = to_host(page_).defaults;
        SettingsStore merged(theirs, {}, unchanged);
        unchanged.resolution = merged.get().resolution;
        unchanged.fullscreen = merged.get().fullscreen;
        merged.adopt(unchanged);
        merged.set(app().settings());
        const Settings& ours = app().settings();
        SettingsStore(storage_, {}, ours).set(SettingsStore(theirs, {}, ours).get());
    }

    bool binds(int code) { return app().settings().keys.has(code); }

    bool has_replay() { return app().replay_on_screen().has_value(); }
    void save_replay() { app().save_replay(); }
    void refresh() { app().refresh(); }
    void interrupt() { app().interrupt(); }
    void close() { app().close(); }
    std::string place() { return std::string(app().place()); }
    bool playing() { return app().playing(); }
    bool splits_screen() { return app().splits_screen(); }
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
    emscripten::constant("maxModZipBytes", max_mod_zip_bytes);
    emscripten::constant("maxModEntries", max_mod_entries);
    emscripten::constant("stackBytes", emscripten_stack_get_base() - emscripten_stack_get_end());
    emscripten::function("mergeScores", merge_folders);
    emscripten::class_<WebArcade>("Arcade")
        .constructor<const val&>()
        .function("advance", &WebArcade::advance)
        .function("draw", &WebArcade::draw)
        .function("mix", &WebArcade::mix)
        .function("watch", &WebArcade::watch)
        .function("followLink", &WebArcade::follow_link)
        .function("installZip", &WebArcade::install_zip)
        .function("installFolder", &WebArcade::install_folder)
        .function("importSettings", &WebArcade::import_settings)
        .function("binds", &WebArcade::binds)
        .function("hasReplay", &WebArcade::has_replay)
        .function("saveReplay", &WebArcade::save_replay)
        .function("refresh", &WebArcade::refresh)
        .function("playing", &WebArcade::playing)
        .function("splitsScreen", &WebArcade::splits_screen)
        .function("interrupt", &WebArcade::interrupt)
        .function("close", &WebArcade::close)
        .function("place", &WebArcade::place)
        .function("wantsCursor", &WebArcade::wants_cursor)
        .function("fullscreen", &WebArcade::fullscreen);
}

} // namespace halfspace
