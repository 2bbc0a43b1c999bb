// Whether what kills is announced, and whether fuel matters.
#include "fortress/sim/logic.hpp"
#include "range.hpp"
#include "support/canvas.hpp"
#include "support/catch.hpp"

#include <deque>

using namespace halfspace;
using namespace halfspace::fortress;

namespace {

// The keys that the arrows by the ship ask for.
Input follow_arrows(const Fortress& game) {
    const auto hit = coming_collision(game.world(), game.rules);
    const Vec2 way = hit ? way_through(game.world(), game.rules, hit->row) : Vec2{};
    return Input{}
        .set(Button::left, way.x > 0)
        .set(Button::right, way.x < 0)
        .set(Button::down, way.y > 0)
        .set(Button::up, way.y < 0);
}

} // namespace

TEST_CASE("a wall in the way is announced, with the way to its gap, and one that is not is quiet") {
    // The window is from x = 5 to 25 and y = 12 to 30.
    const auto [place, way] =
        GENERATE(std::pair{Vec2{15, 20}, Vec2{0, 0}}, std::pair{Vec2{15, 3}, Vec2{0, 1}},
                 std::pair{Vec2{15, 43}, Vec2{0, -1}}, std::pair{Vec2{-10, 20}, Vec2{1, 0}},
                 std::pair{Vec2{-20, 3}, Vec2{1, 1}});
    CAPTURE(place.x, place.y);
    Range range({{20, "..W.."}});
    range.body.position = {place.x, place.y, 0};
    const auto warned = [&] { return coming_collision(range.world, range.game.rules); };
    range.wait_until([&] { return warned() || range.body.position.z > 220; });
    if (way == Vec2{}) {
        CHECK_FALSE(warned());
        CHECK(range.heard["wall"] == 0);
        return;
    }
    CHECK(way_through(range.world, range.game.rules, 20) == way);
    const Color green = range.game.art.hues.green[4];
    for (const std::size_t camera : {0U, 1U, 2U}) {
        Canvas canvas(320, 240);
        canvas.photograph(range.game, View{.camera = camera, .hints = false});
        const int without = canvas.count(green);
        canvas.photograph(range.game, View{.camera = camera});
        CHECK(canvas.count(green) > without + 100);
    }
    CHECK(range.wait_until([&] { return range.ship.wrecked > 0; }) > 140);
    CHECK(range.heard["wall"] >= 5);
}

TEST_CASE("the arrows alone lead a slow pilot through each wall of the first fortress") {
    for (const char* symbols : {"..1..", "..2..", "..3..", "..4..", "..5..", "..6.."}) {
        Range walled({{14, symbols}});
        for (const Vec2 place : {Vec2{-20, 3}, {20, 3}, {0, 23}, {-20, 32}, {20, 32}}) {
            CAPTURE(symbols, place.x, place.y);
            walled.game.start({});
            walled.body.position = {place.x, place.y, 0};
            std::deque<Input> nerves(15);
            for (int tick = 0; tick < 240; ++tick) {
                nerves.push_back(follow_arrows(walled.game));
                walled.game.tick(nerves.front());
                nerves.pop_front();
            }
            CHECK(walled.game.status().deaths == 0);
        }
    }
}
