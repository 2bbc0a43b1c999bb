// Where a real mouse lands in a real window. The keys show where a row is drawn, to the pixel.
#include "records/settings/settings_store.hpp"
#include "support/visit.hpp"

using namespace halfspace;
using namespace halfspace::test;

namespace {

// Of the bar behind the chosen row: the box round the pixels of its colour that `other` lacks.
raster::Rect lit_bar(const Picture& picture, const Picture& other) {
    const Color bar = load_palette(Assets{}).color("teal 1");
    int left = picture.size.width;
    int top = picture.size.height;
    int right = 0;
    int bottom = 0;
    for (std::size_t index = 0; index < picture.pixels.size(); ++index) {
        if (picture.pixels[index] == bar && other.pixels.at(index) != bar) {
            const int x = static_cast<int>(index) % picture.size.width;
            const int y = static_cast<int>(index) / picture.size.width;
            left = std::min(left, x);
            top = std::min(top, y);
            right = std::max(right, x + 1);
            bottom = std::max(bottom, y + 1);
        }
    }
    return {left, top, right - left, bottom - top};
}

// It comes from just beside the place, as the first report of a mouse is not taken for a move.
void point(const Visit& visit, int x, int y) {
    visit.x.xdotool({"mousemove", std::to_string(x + 1), std::to_string(y), "mousemove",
                     std::to_string(x), std::to_string(y)});
}

} // namespace

TEST_CASE("the mouse lands on the row under it, in any window and at any scale") {
    const auto [window, lines, scaling] = GENERATE(table<Size, int, Scaling>({
        {{1366, 768}, 360, Scaling::integer},
        {{4096, 781}, 720, Scaling::integer}, // bars at the sides, and three pixels to a dot
        {{401, 777}, 360, Scaling::integer},  // bars above and below
        {{1001, 611}, 240, Scaling::fit},
    }));
    CAPTURE(window.width, window.height);
    Visit visit(false, {std::max(window.width, 640), 790});
    SettingsStore(visit.data, {}).set({.resolution = lines, .scaling = scaling});
    visit.start({"play", "invaders"});
    visit.press('s', "PAUSED: RESUME");
    visit.resize(window);
    visit.press('d', "HOLD TO REWIND");
    visit.press('d', "NEXT CAMERA");
    const Picture other = visit.x.screenshot();
    visit.press('d', "HOW TO PLAY");
    const raster::Rect bar = lit_bar(visit.x.screenshot(), other);
    REQUIRE(bar.height >= 13);

    // A stretched picture's edges may be rounded either way.
    const int slack = scaling == Scaling::fit ? 1 : 0;
    // The bar leans, so its box is wider than the row by this much.
    const int lean = bar.height / 8 + 1;
    const int left = bar.x + lean;
    const int right = bar.x + bar.width - lean - 2;
    point(visit, left, bar.y - 1 - slack);
    visit.await("NEXT CAMERA");
    point(visit, left, bar.y + slack);
    visit.await("HOW TO PLAY");
    point(visit, right, bar.y + bar.height + slack);
    visit.await("PAUSED: OPTIONS");
    point(visit, right, bar.y + bar.height - 1 - slack);
    visit.await("PAUSED: HOW TO PLAY");
    visit.x.xdotool({"click", "1"});
    visit.await("HOW TO PLAY: BACK");
    visit.x.xdotool({"click", "3"});
    visit.await("PAUSED: ");
}

TEST_CASE("a window that opens or moves under a still mouse leaves the menu to the keys") {
    Visit visit(false, {800, 480});
    // Over the title's last rows, before and after.
    visit.x.xdotool({"mousemove", "620", "280"});
    visit.start();
    visit.press('d', "DAILY RUN");
    for (const char* top : {"50", "40"}) {
        visit.x.xdotool({"windowmove", "--sync", std::to_string(visit.x.window()), "80", top});
    }
    visit.resize({700, 400});
    // It has seen all that by the time it has drawn at the new size, and taken a tick more.
    Picture last;
    int frames = 0;
    REQUIRE(eventually([&] {
        const Picture now = visit.x.screenshot();
        frames += std::exchange(last, now) == now ? 0 : 1;
        return frames > 4;
    }));
    CHECK(visit.x.title().ends_with("DAILY RUN"));
    CHECK_FALSE(visit.x.shows_cursor());
}

TEST_CASE("the wheel changes a value, and the cursor hides in play") {
    Visit visit(false, {640, 360});
    visit.start();
    visit.press('a', "START");
    // Down the card until it is on the row.
    int y = 160;
    REQUIRE(eventually([&] {
        y = y < 300 ? y + 6 : 160;
        point(visit, 320, y);
        visit.x.xdotool({"click", "4"});
        return visit.data.read("settings.toml").has_value();
    }));
    visit.await(": DIFFICULTY");
    const auto cursor_comes_to = [&](bool shown) {
        return eventually([&] {
            point(visit, 20, 20);
            return visit.x.shows_cursor() == shown;
        });
    };
    CHECK(cursor_comes_to(true));
    visit.press('u', "START");
    visit.press('a', "PLAYING");
    CHECK(cursor_comes_to(false));
    visit.await("PLAYING");
}
