// What the arcade relies on from every game in the list.
#include "game/game.hpp"
#include "games/games.hpp"
#include "math/random.hpp"
#include "support/canvas.hpp"
#include "support/catch.hpp"
#include "support/effort.hpp"

#include <cfenv>

using namespace halfspace;

namespace {

using Bytes = std::vector<std::uint8_t>;

const GameInfo& each_game() {
    return all_games()[GENERATE(range(std::size_t{0}, all_games().size()))];
}

void fly(Game& game, int ticks) {
    for (int i = 0; i < ticks; ++i) {
        game.tick(game.autopilot());
    }
}

std::vector<Color> picture(const Game& game, raster::Backend backend = raster::best_backend()) {
    return Canvas(320, 240, backend).photograph(game, View{});
}

} // namespace

TEST_CASE("games are found by name") {
    REQUIRE(find_game("fortress") != nullptr);
    CHECK(find_game("fortress")->cameras[0] == "iso");
    CHECK(find_game("fort") == nullptr);
}

TEST_CASE("the d-pad and the stick add up to one direction") {
    CHECK(Input{}.set(Button::left).set(Button::up).direction() == Vec2{-1, 1});
    CHECK(Input{}.set(Button::left).set(Button::right).direction() == Vec2{});
    CHECK(Input{.x = 127, .y = -128}.set(Button::right).direction() == Vec2{1, -1});
    CHECK(Input{}.set(Button::fire).set(Button::fire, false) == Input{});
}

TEST_CASE("the second player's buttons leave the first's alone") {
    Input input = Input{.x = 5}.set(Button::left).set(Button::turn_right).set(Button::up_2);
    input.set_second(Input{}.set(Button::right).set(Button::fire).set(Button::special));
    CHECK(input == Input{.x = 5}
                       .set(Button::left)
                       .set(Button::turn_right)
                       .set(Button::right_2)
                       .set(Button::fire_2));
    CHECK(input.second() == Input{}.set(Button::right).set(Button::fire));
}

TEST_CASE("hints name the device's buttons") {
    const ButtonNames pad{{"N", "S", "W", "E", "A", "B"}};
    CHECK(std::string(with_button_names("{up}/{down} {fire}{action} {x", pad)) == "N/S AB {x");
}

TEST_CASE("a run depends on its seed and inputs, not on earlier runs or frames") {
    const GameInfo& info = each_game();
    const auto fresh = info.create({});
    const auto used = info.create({});
    fly(*used, 400);
    used->start({.seed = 5});
    fresh->start({.seed = 5});
    const int rounds = test::effort(10, 3);
    for (int i = 0; i < rounds; ++i) {
        fly(*used, 70);
        picture(*used);
    }
    fly(*fresh, 70 * rounds);
    CHECK(used->state_hash() == fresh->state_hash());
    CHECK((picture(*used) == picture(*fresh)));

    fresh->start({.seed = 6});
    fly(*fresh, 70 * rounds);
    CHECK(used->state_hash() != fresh->state_hash());
}

TEST_CASE("frames cover the screen, and are the same on every back end") {
    const auto game = each_game().create({});
    for (int i = 0; i < test::effort(6, 1); ++i) {
        fly(*game, 500);
        const std::vector<Color> expected = picture(*game, raster::Backend::scalar);
        CHECK(std::count(expected.begin(), expected.end(), Canvas::blank) == 0);
        for (const raster::Backend backend : raster::all_backends) {
            CHECK((picture(*game, backend) == expected));
        }
    }
}

TEST_CASE("any size of picture can be drawn") {
    const auto game = each_game().create({});
    for (const auto& [width, height] : {std::pair{1, 1}, {4096, 3}, {3, 2000}, {481, 721}}) {
        Canvas canvas(width, height);
        game->render(canvas.list, {});
        canvas.paint();
        CHECK(canvas.count(Canvas::blank) == 0);
    }
}

TEST_CASE("a snapshot gives another copy of the game the same picture and the same future") {
    const GameInfo& info = each_game();
    const auto original = info.create({});
    const auto copy = info.create({});
    Bytes bytes;
    original->save(bytes);
    const std::size_t size = bytes.size();
    for (int i = 0; i < test::effort(8, 2); ++i) {
        original->save(bytes);
        CHECK(bytes.size() == size);
        REQUIRE(copy->load(bytes));
        CHECK((picture(*copy) == picture(*original)));
        fly(*original, 330);
        fly(*copy, 330);
        CHECK(copy->state_hash() == original->state_hash());
        copy->start({.seed = 99});
    }
}

TEST_CASE("a damaged snapshot is refused, and the run goes on") {
    const auto game = each_game().create({});
    Bytes bytes;
    game->save(bytes);
    fly(*game, 100);
    const std::uint64_t before = game->state_hash();
    CHECK_FALSE(game->load({}));
    CHECK_FALSE(game->load({bytes.data(), bytes.size() - 1}));
    bytes[bytes.size() / 2] ^= 4;
    CHECK_FALSE(game->load(bytes));
    CHECK(game->state_hash() == before);
}

TEST_CASE("random play always leaves a state that can be saved and loaded") {
    const auto game = each_game().create({});
    Random random{11};
    Bytes bytes;
    for (int i = 0; i < test::effort(600, 60); ++i) {
        const std::uint64_t bits = random.bits();
        const Input input{static_cast<std::uint16_t>(bits), static_cast<std::int8_t>(bits >> 16),
                          static_cast<std::int8_t>(bits >> 24)};
        for (int held = 0; held < 20; ++held) {
            game->tick(input);
        }
        game->save(bytes);
        REQUIRE(game->load(bytes));
    }
}

TEST_CASE("an idle player loses, the run says how, and no button starts it again") {
    const GameInfo& info = each_game();
    const auto game = info.create({});
    game->start({.seed = 3, .level = 2});
    // An idle aircraft is lost only when the forest has burnt.
    const int minutes = info.name == "flight" ? 6 : 3;
    for (int tick = 0; tick < minutes * 60 * 60 && !game->status().over; ++tick) {
        game->tick({});
    }
    REQUIRE(game->status().over);

    const Outcome outcome = game->outcome();
    CHECK_FALSE(outcome.won);
    CHECK_FALSE(std::string_view(outcome.cause).empty());
    for (int tick = 0; tick < 400; ++tick) {
        game->tick(Input{}.set(Button::fire, tick % 2 == 0));
        REQUIRE(game->status().over);
    }
    CHECK(std::string(game->outcome().cause) == std::string(outcome.cause));
}

#ifdef FE_UPWARD
TEST_CASE("a host's rounding mode neither changes a run nor is changed by it") {
    const auto game = each_game().create({});
    fly(*game, 300);
    const std::uint64_t expected = game->state_hash();
    std::fesetround(FE_UPWARD);
    game->start({});
    fly(*game, 300);
    const int mode = std::fegetround();
    std::fesetround(FE_TONEAREST);
    CHECK(mode == FE_UPWARD);
    CHECK(game->state_hash() == expected);
}
#endif
