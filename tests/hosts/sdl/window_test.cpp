// The real program in a real window, played with real key presses.
//
// Every frame follows from the inputs, so a twin of the arcade inside the test can tell exactly
// what the window must show. Keys change only while the game is paused. All that timing then
// decides is how many ticks pass between two pauses, and the twin finds that out from a screenshot.
#include "arcade/app.hpp"
#include "games/games.hpp"
#include "records/replay/replay_file.hpp"
#include "support/catch.hpp"
#include "support/x_server.hpp"

#include <chrono>

using namespace halfspace;
using namespace halfspace::test;

namespace {

constexpr Size size{640, 360};

// The arcade inside the test, paused.
class ArcadeTwin {
public:
    ArcadeTwin() : app_(all_games(), Assets{}, storage_), screen_(Assets{}, {}) {
        app_.play({.game = find_game("fortress"), .keep_seed = true});
        app_.interrupt();
    }

    // Plays one tick with a key held, by its code, and pauses again.
    void step(std::size_t key) {
        Devices resume;
        resume.keys.pressed.set(escape_key);
        app_.tick(resume);
        Devices hands;
        hands.keys.held.set(key);
        app_.tick(hands);
        app_.interrupt();
    }

    [[nodiscard]] Picture draw(Size picture) {
        const std::span<const Color> pixels = app_.render(screen_, picture).pixels();
        return {picture, {pixels.begin(), pixels.end()}};
    }

private:
    MemoryStorage storage_;
    App app_;
    Screen screen_;
};

constexpr std::size_t no_key = 0;
constexpr std::size_t left_key = 80;

class Machine {
public:
    explicit Machine(Words command = {}, Size screen = {1024, 800}) : x(screen) {
        command.insert(command.end(), {x.variable(), "SDL_VIDEODRIVER=x11", "SDL_AUDIODRIVER=dummy",
                                       HALFSPACE_PROGRAM, "play", "fortress", "--seed", "1",
                                       "--record", folder / "run.hsr"});
        program = std::make_unique<Process>(command);
        REQUIRE(eventually([&] { return x.title().find("PLAYING") != std::string::npos; }));
        focus(x.window());
        press_and_await("p", true);
        catch_up(no_key);
    }

    void focus(unsigned long window) const { x.xdotool({"windowfocus", std::to_string(window)}); }

    void await(bool paused) const {
        REQUIRE(eventually([&] { return x.title().ends_with("PAUSED: RESUME") == paused; }));
    }

    void press_and_await(const std::string& key, bool paused) const {
        x.xdotool({"key", key});
        await(paused);
    }

    // Resumes, and returns once the window has shown this many different frames. With `down`, it
    // resumes by that key, and leaves it held.
    void play(int frames, const std::string& down = "") {
        started_ = std::chrono::steady_clock::now();
        x.xdotool(down.empty() ? Words{"key", "p"} : Words{"keydown", down});
        await(false);
        Picture last;
        REQUIRE(eventually([&] {
            Picture now = x.screenshot();
            frames -= now == last ? 0 : 1;
            last = std::move(now);
            return frames <= 0;
        }));
    }

    // Plays the twin with `key` held until it shows what the paused window does.
    // It fails if no number of ticks that there has been time for will do.
    void catch_up(std::size_t key) {
        const std::chrono::duration<double> time = std::chrono::steady_clock::now() - started_;
        const Picture seen = x.screenshot();
        for (const double limit = ticks + time.count() * 60 + 1; ticks <= limit; ++ticks) {
            if (twin.draw(size) == seen) {
                return;
            }
            twin.step(key);
        }
        FAIL("the window shows no frame that these keys could have led to");
    }

    XServer x;
    Folder folder;
    std::unique_ptr<Process> program;
    ArcadeTwin twin;
    int ticks = 0;

private:
    std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

// Whether the window comes to show the twin's frame with square pixels of this size, on black.
bool shows_scaled(Machine& cabinet, Size window, const raster::Rect& area, int scale) {
    const Picture frame = cabinet.twin.draw({area.width / scale, area.height / scale});
    Picture expected{window, {}};
    for (int y = -area.y; y < window.height - area.y; ++y) {
        for (int x = -area.x; x < window.width - area.x; ++x) {
            const bool inside = x >= 0 && y >= 0 && x < area.width && y < area.height;
            const int index = y / scale * frame.size.width + x / scale;
            expected.pixels.push_back(inside ? frame.pixels[static_cast<std::size_t>(index)]
                                             : 0xff000000);
        }
    }
    return eventually([&] { return cabinet.x.screenshot() == expected; });
}

} // namespace

TEST_CASE("the keys move the ship and fire its gun") {
    const auto [key, code, button] = GENERATE(table<const char*, std::size_t, Button>(
        {{"Left", left_key, Button::left}, {"d", 7, Button::right}, {"space", 44, Button::fire}}));
    CAPTURE(key);
    Machine cabinet;
    const int idle_ticks = cabinet.ticks;
    if (button != Button::fire) {
        cabinet.x.xdotool({"keydown", key});
    }
    // In short bursts: a slow build runs many ticks a frame, and the twin must draw every one.
    while (cabinet.ticks < idle_ticks + 40) {
        cabinet.play(3, button == Button::fire && cabinet.ticks == idle_ticks ? key : "");
        cabinet.press_and_await("p", true);
        cabinet.catch_up(code);
    }

    // The window showed the twin's world, and the recording says what the game was given.
    cabinet.program.reset();
    std::vector<Input> expected(static_cast<std::size_t>(idle_ticks));
    expected.resize(static_cast<std::size_t>(cabinet.ticks), Input{}.set(button));
    CHECK((decode_replay(read_file(cabinet.folder / "run.hsr"), "run.hsr").inputs == expected));
}

TEST_CASE("on an AZERTY keyboard the keys go by their place") {
    // X numbers a key 8 higher than Linux does. This one is A on QWERTY, and Q here.
    const std::string beside_caps_lock = "38";
    Machine cabinet;
    REQUIRE(Process({cabinet.x.variable(), "setxkbmap", "fr"}).wait().code == 0);
    cabinet.x.xdotool({"keydown", beside_caps_lock});
    cabinet.play(4);
    cabinet.press_and_await("p", true);
    cabinet.catch_up(left_key);
    cabinet.program.reset();
    CHECK(decode_replay(read_file(cabinet.folder / "run.hsr"), "").inputs.back() ==
          Input{}.set(Button::left));
}

TEST_CASE("losing the focus pauses the game and releases the keys") {
    Machine cabinet;
    cabinet.x.xdotool({"keydown", "Left"});
    cabinet.play(4);
    cabinet.focus(cabinet.x.root());
    cabinet.await(true);
    cabinet.catch_up(left_key);

    // The program cannot see this.
    cabinet.x.xdotool({"keyup", "Left"});
    cabinet.focus(cabinet.x.window());
    cabinet.play(4);
    cabinet.press_and_await("Escape", true);
    cabinet.catch_up(no_key);
}

TEST_CASE("at odd and wide sizes the picture is sharp and centred, with and without OpenGL") {
    // The screen is so low that the window opens at 640x360.
    Machine cabinet(GENERATE(Words{}, Words{"SDL_RENDER_DRIVER=opengl"}), {4096, 790});
    const std::string window = std::to_string(cabinet.x.window());
    cabinet.x.xdotool({"windowmove", window, "0", "0", "windowsize", window, "1001", "777"});
    CHECK(shows_scaled(cabinet, {1001, 777}, {0, 0, 1000, 776}, 2));
    cabinet.x.xdotool({"windowsize", window, "401", "700"});
    CHECK(shows_scaled(cabinet, {401, 700}, {0, 0, 401, 700}, 1));
    cabinet.x.xdotool({"windowsize", window, "1366", "768"});
    CHECK(shows_scaled(cabinet, {1366, 768}, {0, 0, 1366, 768}, 2));
    cabinet.x.xdotool({"windowsize", window, "4096", "781"});
    CHECK(shows_scaled(cabinet, {4096, 781}, {486, 0, 3124, 780}, 2));
}
