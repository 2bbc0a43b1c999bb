// Racing a friend: on a split screen, as the ghost of their replay, and by a link.
#include "arcade/session/split_race.hpp"
#include "games/games.hpp"
#include "player.hpp"
#include "support/catch.hpp"

namespace halfspace::test {
namespace {

void press_second(Player& player, std::string_view name, bool down = true) {
    player.hands.pad_2.held.set(code_of(name, Device::pad), down);
}

void begin_race(Player& player) {
    player.choose({"PLAY", "RACE FOR TWO", "START"});
    player.wait(SplitRace::countdown);
}

TEST_CASE("in a race each player works one world, and sees the other as a ghost") {
    Player player;
    begin_race(player);
    CHECK(player.app->playing());
    press_second(player, "a");
    player.hands.stick_2_y = Devices::stick_reach * 5 / 8;
    player.hold("right", 10);
    // The second player's picture is drawn last.
    const ToyFrame second = player.look();
    CHECK(second.world.status.score == 10);
    CHECK(second.world.position.x == 0);
    CHECK(second.world.position.y == Approx(5).margin(0.1));
    REQUIRE(second.view.ghost);
    CHECK(second.view.ghost->position == Vec3{10, 0, 0});

    player.wait(Toy::length + 200);
    CHECK(player.place() == "PLAYER 2 WINS: REMATCH");
    CHECK(player.shows("|0 (0 WON)|"));
    CHECK(player.shows("|1000 (1 WON)|"));

    player.hands.pad_2 = {};
    player.choose({"REMATCH"});
    player.hold("a", SplitRace::countdown + 7);
    player.wait(Toy::length + 200);
    CHECK(player.place() == "PLAYER 1 WINS: REMATCH");
    CHECK(player.shows("|7 (1 WON)|"));
    CHECK(player.shows("|0 (1 WON)|"));
    player.tap("b");
    CHECK(player.place().starts_with("TOY"));
    CHECK(player.saved().empty());
}

TEST_CASE("two can race on one keyboard, and either pause holds both") {
    Player player;
    player.hands.in_use = Device::keyboard;
    begin_race(player);
    player.push("space");
    player.hold("l", 6);
    CHECK(player.look().world.position.x == 6);
    CHECK(player.look().world.status.score == 0);
    CHECK(player.look().view.buttons[Button::fire] == "o");
    player.tap("escape");
    player.wait(100);
    CHECK(player.place() == "PAUSED: RESUME");
    CHECK(player.look().world.ticks == 6);
    CHECK(player.shows("|6 (0 WON)|"));
}

TEST_CASE("holding both buttons pauses a race only while nobody steers") {
    Player player;
    begin_race(player);
    player.push("left");
    player.push("b");
    player.hold("a", 2 * pause_chord_ticks);
    CHECK(player.place() == "RACING TOY");
    player.pause();
    CHECK(player.place() == "PAUSED: RESUME");
}

TEST_CASE("every game can be raced, on one seed, until the one who trails is out") {
    for (const GameInfo& info : all_games()) {
        CAPTURE(info.name);
        SplitRace race(info, {}, {.seed = 7}, SplitRace::longest);
        for (int tick = 0; tick < SplitRace::countdown + 300; ++tick) {
            race.tick({race.game(0).autopilot(), race.game(0).autopilot()});
        }
        CHECK(race.game(0).state_hash() == race.game(1).state_hash());
        CHECK_FALSE(race.leader());
        while (!race.decided()) {
            race.tick({Input{}, race.game(1).autopilot()});
        }
        CHECK(race.leader() == 1);
        CHECK((race.ticks_left() == 0 || race.game(0).status().over));
        CHECK_FALSE(race.game(1).status().over);
    }
}

TEST_CASE("a save state holds a race, even for a release whose snapshots differ") {
    Player player;
    begin_race(player);
    press_second(player, "up");
    player.hold("a", 50);
    std::vector<std::uint8_t> state(App::state_size);
    REQUIRE(player.app->save(state));

    std::array<GameInfo, 2> later{toys()[0], toys()[1]};
    if (GENERATE(false, true)) {
        later[0].create = [](const Assets&) -> std::unique_ptr<Game> {
            return std::make_unique<Toy>(Toy::length, "toy 2");
        };
    }
    Player other(later);
    REQUIRE(other.app->load(state));
    other.hands = player.hands;
    for (Player* each : {&player, &other}) {
        each->wait(5);
        CHECK(each->look().world.position.y == 55);
        CHECK(each->shows("1P 000050"));
    }
    CHECK(other.draw().hash() == player.draw().hash());
}

TEST_CASE("a race splits the picture across its longer side") {
    Player player;
    begin_race(player);
    const Size size = GENERATE(Size{640, 360}, Size{240, 480});
    const std::span<const Color> pixels = player.draw(size).pixels();
    const auto at = [&](int x, int y) { return *(pixels.begin() + y * size.width + x); };
    // The toy's triangle is in the middle of its picture.
    const bool upright = size.height > size.width;
    for (const int quarters : {1, 3}) {
        CHECK(at(size.width * (upright ? 2 : quarters) / 4,
                 size.height * (upright ? quarters : 2) / 4) == white);
    }
    CHECK(at(size.width / 2, (size.height - 13) / 2) == 0xff000000);
}

TEST_CASE("any replay can be raced as a ghost, on its own seed") {
    Player friend_at_home;
    friend_at_home.app->play({.game = toys().data(),
                              .setup = {.seed = 77, .difficulty = Difficulty::hard},
                              .keep_seed = true});
    friend_at_home.hold("right", 30);
    friend_at_home.finish(5);

    Player player;
    player.app->watch(friend_at_home.runs.at(0));
    player.tap("b");
    player.choose({"RACE THIS GHOST"});
    player.wait(20);
    CHECK(player.place() == "PLAYING TOY");
    CHECK(player.look().view.ghost->position.x == 20);

    SECTION("but not over a run that waits") {
        player.app->watch(friend_at_home.runs.at(0));
        player.tap("b");
        CHECK_FALSE(player.shows("RACE THIS GHOST"));
    }
    SECTION("to its end") {
        player.finish(9);
        CHECK(player.runs.at(0).setup == friend_at_home.runs.at(0).setup);
    }
}

TEST_CASE("a link carries a game, a seed, a difficulty and a score to beat") {
    LinkFields link;
    Player sender;
    sender.switch_on({.share_link = [&](const LinkFields& fields) { link = fields; }});
    const Setup setup{.seed = UINT64_MAX, .difficulty = Difficulty::easy};
    sender.app->play({.game = &toys()[1], .setup = setup, .keep_seed = true});
    sender.finish(25);
    sender.app->watch(sender.runs.at(0));
    sender.tap("b");
    sender.choose({"DARE A FRIEND"});
    CHECK(link.at("seed") == "18446744073709551615");

    Player player;
    player.app->follow_link(link);
    CHECK(player.shows("|25|"));
    CHECK(player.shows("SAME SEED, EASY"));
    player.choose({"TAKE THE DARE"});
    CHECK(player.look().view.best_score == 25);
    CHECK_THROWS_WITH(player.app->follow_link(link), has_text("end your run"));
    player.finish(26);
    CHECK(player.runs.at(0).game == "top");
    CHECK(player.runs.at(0).setup == setup);

    link["edition"] = "99";
    player.app->follow_link(link);
    CHECK(player.shows("OTHER RULES"));

    const auto [key, value] =
        GENERATE(table<std::string, std::string>({{"game", "<b>"},
                                                  {"seed", "18446744073709551616"},
                                                  {"seed", "7x"},
                                                  {"seed", ""},
                                                  {"score", "-1"},
                                                  {"score", "1e3"},
                                                  {"difficulty", "nightmare"},
                                                  {"level", "0"},
                                                  {"choices", "players=nine"}}));
    link[key] = value;
    const std::string before = player.place();
    CHECK_THROWS_WITH(player.app->follow_link(link), has_text(key));
    CHECK(player.place() == before);
}

} // namespace
} // namespace halfspace::test
