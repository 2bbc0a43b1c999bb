// A mod that is edited while the real window is open.
#include "support/catch.hpp"
#include "support/edits.hpp"
#include "support/x_server.hpp"

#include <algorithm>

using namespace halfspace;
using namespace halfspace::test;

TEST_CASE("saving a mod changes the window, and a bad save leaves the last good content running") {
    const Folder mod;
    const XServer x({800, 600});
    Process program({x.variable(), "SDL_VIDEODRIVER=x11", "SDL_AUDIODRIVER=dummy",
                     HALFSPACE_PROGRAM, "play", "invaders", "--mod", mod / ""});
    REQUIRE(eventually([&] { return x.title().find("PLAYING") != std::string::npos; }));
    const auto shows = [&](Color color) {
        const std::vector<Color> pixels = x.screenshot().pixels;
        return std::count(pixels.begin(), pixels.end(), color) > 20;
    };
    const auto said = [&](const std::string& text) {
        return program.err().find(text) != std::string::npos;
    };
    // A fault's bar is "fire 2", and its letters "fire 4".
    constexpr Color magenta = 0xffff00ff;
    const auto shows_fault = [&] {
        const Picture top = x.screenshot().part({0, 8, 320, 1});
        return std::search_n(top.pixels.begin(), top.pixels.end(), 3, magenta) != top.pixels.end();
    };
    CHECK(!shows(magenta));

    const std::string palette = replaced(Assets().text("palette.toml"), "#e0402f", "#ff00ff");
    write_file(mod / "palette.toml", replaced(palette, "#4fe0c8", "#01fe01"));
    CHECK(eventually([&] { return shows(0xff01fe01); }));
    CHECK(!shows_fault());

    write_file(mod / "palette.toml", "\n\n[ramps\n");
    CHECK(eventually([&] { return said("palette.toml:3: ") && shows_fault(); }));
    CHECK(shows(0xff01fe01));
    const Picture then = x.screenshot();
    CHECK(eventually([&] { return x.screenshot() != then; }));

    write_file(mod / "palette.toml", palette);
    CHECK(eventually([&] { return !shows_fault() && !shows(0xff01fe01); }));
}
