// The handheld profile, and the example of docs/develop/porting.md.
#include "arcade/app.hpp"
#include "arcade/tick_clock.hpp"
#include "games/games.hpp"
#include "records/settings/settings_store.hpp"
#include "support/catch.hpp"
#include "support/x_server.hpp"

#include <set>

using namespace halfspace;
using namespace halfspace::test;

namespace {

void await_title(const XServer& x, const std::string& part) {
    const bool arrived = eventually([&] { return x.title().find(part) != std::string::npos; });
    CAPTURE(part, x.title());
    REQUIRE(arrived);
}

void press_until(const XServer& x, const std::string& key, const std::string& part) {
    x.xdotool({"windowfocus", std::to_string(x.window()), "key", key});
    await_title(x, part);
}

std::size_t colors_in(const Picture& picture) {
    return std::set(picture.pixels.begin(), picture.pixels.end()).size();
}

bool is_doubled(const Picture& picture) {
    const auto width = static_cast<std::size_t>(picture.size.width);
    for (std::size_t at = 0; at < picture.pixels.size(); ++at) {
        if (picture.pixels[at] != picture.pixels[at / width / 2 * 2 * width + at % width / 2 * 2]) {
            return false;
        }
    }
    return true;
}

// The rows of one page of the options, found by going round them with a pad.
Words option_rows(App& app, const std::string& page) {
    const auto tap = [&](std::size_t button) {
        Devices devices{.in_use = Device::pad};
        devices.pad.pressed.set(button);
        app.tick(devices);
        return std::string(app.place());
    };
    constexpr std::size_t a = 0;
    constexpr std::size_t b = 1;
    constexpr std::size_t down = 12;
    for (const std::string& row : {std::string("OPTIONS"), page}) {
        for (int tries = 0; tries < 20 && !tap(down).ends_with(": " + row); ++tries) {
        }
        tap(a);
    }
    Words rows{std::string(app.place())};
    for (std::string row = tap(down); row != rows.front() && rows.size() < 20; row = tap(down)) {
        rows.push_back(row);
    }
    tap(b);
    tap(b);
    return rows;
}

} // namespace

TEST_CASE(
    "a machine that draws 11 frames a second plays as far in ten seconds as one that draws 60") {
    using namespace std::chrono_literals;
    const Assets assets;
    Screen screen(assets, {});
    const auto play = [&](int frames) {
        MemoryStorage storage;
        Replay recorded;
        App app(all_games(), assets, storage,
                {.run_ended = [&](const Replay& replay) { recorded = replay; }});
        app.play({&all_games().front(), {.seed = 5}, true});
        TickClock clock;
        for (int frame = 0; frame < frames; ++frame) {
            for (int due = clock.advance(std::chrono::nanoseconds(10s) / frames); due > 0; --due) {
                app.tick({});
            }
            app.render(screen, {16, 12});
        }
        app.close();
        return recorded.ticks();
    };
    for (const int frames : {110, 230, 600}) {
        CAPTURE(frames);
        // The clock may be holding the last tick back.
        CHECK(std::set{599, 600}.count(play(frames)) == 1);
    }
}

TEST_CASE("a host's defaults give way to the player's choices, and outlast a damaged file") {
    MemoryStorage storage;
    const Settings handheld{.resolution = 240, .fullscreen = true};
    const auto load = [&] { return SettingsStore(storage, [](const std::string&) {}, handheld); };
    CHECK(load().get() == handheld);

    load().set({.resolution = 480, .fullscreen = true});
    CHECK(load().get().resolution == 480);

    storage.files["settings.toml"] = "version = 1\n[[[";
    CHECK(load().get() == handheld);
}

TEST_CASE("the options leave out what a host does not have") {
    MemoryStorage storage;
    App desktop(all_games(), Assets{}, storage);
    App console(all_games(), Assets{}, storage, {.has_window = false, .has_keyboard = false});
    CHECK(option_rows(desktop, "PICTURE").size() == 7);
    CHECK(option_rows(console, "PICTURE") == Words{"PICTURE: OVERLAY OFF"});
    Words controls = option_rows(desktop, "CONTROLS");
    CHECK(std::erase(controls, "CONTROLS: KEYBOARD ...") == 1);
    CHECK(option_rows(console, "CONTROLS") == controls);
}

TEST_CASE("the handheld profile fills a 640x480 screen with 240 lines") {
    const XServer x({640, 480});
    const Process program({x.variable(), "SDL_VIDEODRIVER=x11", "SDL_AUDIODRIVER=dummy",
                           HALFSPACE_PROGRAM, "--profile", "handheld"});
    await_title(x, ": PLAY");
    REQUIRE(eventually([&] { return colors_in(x.screenshot()) > 50; }));
    const Picture shown = x.screenshot();
    CHECK(shown.size == Size{640, 480});
    CHECK(is_doubled(shown));
}

TEST_CASE("the smallest host shows the arcade, is heard, plays and quits") {
    const XServer x({640, 480});
    const Folder folder;
    Process program({x.variable(), "SDL_VIDEODRIVER=x11", "SDL_FRAMEBUFFER_ACCELERATION=0",
                     "SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE=" + folder / "sound",
                     SMALLEST_HOST});
    await_title(x, ": PLAY");
    CHECK(eventually([&] { return colors_in(x.screenshot()) > 50; }));
    CHECK(eventually(
        [&] { return read_file(folder / "sound").find_first_not_of('\0') != std::string::npos; }));
    x.xdotool({"windowfocus", std::to_string(x.window())});
    SECTION("play") {
        const std::string title = x.title();
        x.xdotool({"key", "space"});
        REQUIRE(eventually([&] { return x.title() != title; }));
        press_until(x, "space", "PLAYING");
    }
    SECTION("quit") {
        press_until(x, "Up", ": QUIT");
        x.xdotool({"key", "space"});
        CHECK(program.wait().code == 0);
    }
}
