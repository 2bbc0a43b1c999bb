// The viewer in a real window: keys and the mouse must lead to the pictures that flags give.
#include "support/catch.hpp"
#include "support/x_server.hpp"

using namespace halfspace;
using namespace halfspace::test;

TEST_CASE("the viewer obeys the keyboard and the mouse") {
    const XServer x({1024, 800});
    Process program({x.variable(), "SDL_VIDEODRIVER=x11", HALFSPACE_PROGRAM, "view", "fortress"});
    REQUIRE(eventually([&] { return x.window() != 0; }));
    const std::string window = std::to_string(x.window());
    x.xdotool({"windowfocus", window});

    // The window alone has a hint along its foot.
    const auto upper = [](const Picture& picture) { return picture.part({0, 0, 640, 340}); };
    const auto seen = [&] { return upper(x.screenshot()); };
    const auto comes_to_show = [&](Words flags) {
        const Folder folder;
        flags.insert(flags.begin(),
                     {HALFSPACE_PROGRAM, "view", "fortress", "--shot", folder / "a.png"});
        REQUIRE(Process(flags).wait().code == 0);
        const Picture expected = upper(read_png(folder / "a.png"));
        return eventually([&] { return seen() == expected; });
    };
    REQUIRE(comes_to_show({}));
    const Picture home = seen();

    x.xdotool({"key", "c"});
    CHECK(comes_to_show({"--mode", "wireframe"}));
    x.xdotool({"key", "3"});
    CHECK(comes_to_show({"--mode", "overdraw"}));
    x.xdotool({"key", "1", "mousemove", "--window", window, "100", "100", "mousedown", "1",
               "mousemove", "--window", window, "150", "125", "mouseup", "1"});
    CHECK(comes_to_show({"--yaw", "15", "--pitch", "35"}));

    for (const Words& action : {Words{"key", "Left"}, {"key", "z"}, {"click", "4"}}) {
        x.xdotool({"key", "r"});
        REQUIRE(eventually([&] { return seen() == home; }));
        x.xdotool(action);
        CHECK(eventually([&] { return seen() != home; }));
    }

    const std::string title = x.title();
    x.xdotool({"key", "n"});
    CHECK(eventually([&] { return x.title() != title; }));
    x.xdotool({"key", "Escape"});
    CHECK(program.wait().code == 0);
}
