// The real program in a real window, played with real key presses.
//
// Every frame follows from the inputs, so a twin of the game inside the test can tell exactly what
// the window must show. Keys change only while the game is paused. All that timing then decides is
// how many ticks pass between two pauses, and the twin finds that out from a screenshot.
#include "fortress/fortress.hpp"
#include "support/catch.hpp"
#include "x_server.hpp"

#include <chrono>
#include <numeric>

using namespace halfspace;
using namespace halfspace::test;

namespace {

constexpr Size size{640, 360};

class Cabinet {
public:
    explicit Cabinet(Words command = {}) : x({1024, 800}) {
        command.insert(command.end(), {x.variable(), "SDL_VIDEODRIVER=x11", HALFSPACE_PROGRAM,
                                       "play", "fortress", "--seed", "1"});
        program = std::make_unique<Process>(command);
        REQUIRE(eventually([&] { return x.window() != 0; }));
        focus(x.window());
        press_and_await("p", true);
        catch_up({});
    }

    void focus(unsigned long window) const { x.xdotool({"windowfocus", std::to_string(window)}); }

    void await(bool paused) const {
        REQUIRE(eventually([&] { return x.title().ends_with("(paused)") == paused; }));
    }

    void press_and_await(const std::string& key, bool paused) const {
        x.xdotool({"key", key});
        await(paused);
    }

    // Resumes, and returns once the window has shown this many different frames.
    void play(int frames) {
        started_ = std::chrono::steady_clock::now();
        press_and_await("p", false);
        Picture last;
        REQUIRE(eventually([&] {
            Picture now = x.screenshot();
            frames -= now == last ? 0 : 1;
            last = std::move(now);
            return frames <= 0;
        }));
    }

    // Plays the twin with `input` until it shows what the paused window does.
    // It fails if no number of ticks that there has been time for will do.
    void catch_up(const Input& input) {
        const std::chrono::duration<double> time = std::chrono::steady_clock::now() - started_;
        const Picture seen = x.screenshot();
        for (const double limit = ticks + time.count() * 60 + 1; ticks <= limit; ++ticks) {
            twin.app.request(Request::pause);
            if (twin.draw(size) == seen) {
                return;
            }
            twin.app.request(Request::toggle_pause);
            twin.hold(input, 1);
        }
        FAIL("the window shows no frame that these keys could have led to");
    }

    XServer x;
    std::unique_ptr<Process> program;
    Twin twin;
    int ticks = 0;

private:
    std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

const fortress::World& world_of(const Twin& twin) {
    return dynamic_cast<const fortress::Fortress&>(twin.app.game()).world();
}

// How many pixels from the left of the picture the ship is drawn.
float ship_column(Twin& twin) {
    DrawList& list = twin.screen.begin(size);
    twin.app.render(list);
    return list.project(world_of(twin).ship_body().position).value().x;
}

int count_differences(const Picture& first, const Picture& second) {
    return std::inner_product(first.pixels.begin(), first.pixels.end(), second.pixels.begin(), 0,
                              std::plus{}, std::not_equal_to{});
}

// Whether the window comes to show the twin's frame with square pixels of this size, on black.
bool shows_scaled(Cabinet& cabinet, Size window, const raster::Rect& area, int scale) {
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
    const auto [key, button] = GENERATE(table<const char*, Button>(
        {{"Left", Button::left}, {"d", Button::right}, {"space", Button::fire}}));
    CAPTURE(key);
    const Input input = Input{}.set(button);
    Cabinet cabinet;
    cabinet.x.xdotool({"keydown", key});
    // In short bursts: a slow build runs many ticks a frame, and the twin must draw every one.
    for (const int enough = cabinet.ticks + 40; cabinet.ticks < enough;) {
        cabinet.play(3);
        cabinet.press_and_await("p", true);
        cabinet.catch_up(input);
    }

    // The window shows the twin's world. Set it beside the same moment had the key done nothing.
    Twin idle;
    idle.hold({}, cabinet.ticks);
    idle.app.request(Request::pause);
    CHECK(count_differences(cabinet.x.screenshot(), idle.draw(size)) > 200);

    const float moved = ship_column(cabinet.twin) - ship_column(idle);
    CHECK((moved < -10) == (button == Button::left));
    CHECK((moved > 10) == (button == Button::right));
    CHECK((world_of(cabinet.twin).objects.count<fortress::Shot>() > 0) == (button == Button::fire));
}

TEST_CASE("losing the focus pauses the game and releases the keys") {
    Cabinet cabinet;
    cabinet.x.xdotool({"keydown", "Left"});
    cabinet.play(4);
    cabinet.focus(cabinet.x.root());
    cabinet.await(true);
    cabinet.catch_up(Input{}.set(Button::left));

    // The program cannot see this.
    cabinet.x.xdotool({"keyup", "Left"});
    cabinet.focus(cabinet.x.window());
    cabinet.play(4);
    cabinet.press_and_await("Escape", true);
    cabinet.catch_up({});

    cabinet.x.xdotool({"key", "Escape"});
    const Outcome outcome = cabinet.program->wait();
    CAPTURE(outcome.err);
    CHECK(outcome.code == 0);
}

TEST_CASE("at odd sizes the picture is sharp and centred, with and without OpenGL") {
    Cabinet cabinet(GENERATE(Words{}, Words{"SDL_RENDER_DRIVER=opengl"}));
    const std::string window = std::to_string(cabinet.x.window());
    cabinet.x.xdotool({"windowmove", window, "0", "0", "windowsize", window, "1001", "777"});
    CHECK(shows_scaled(cabinet, {1001, 777}, {0, 0, 1000, 776}, 2));
    cabinet.x.xdotool({"windowsize", window, "401", "700"});
    CHECK(shows_scaled(cabinet, {401, 700}, {0, 149, 401, 401}, 1));
}
