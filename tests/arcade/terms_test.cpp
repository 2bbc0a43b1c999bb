// Choices that change how a run is ranked: by time, from a later start, as a lesson, or not at all.
#include "games/games.hpp"
#include "player.hpp"
#include "support/catch.hpp"

using namespace halfspace;
using namespace halfspace::test;

namespace {

// Ten ticks of fire win it, five of them enter its second stage, and action loses it.
class Sprint final : public WorldGame<ToyWorld> {
public:
    Sprint() : WorldGame("sprint") { start({}); }

    [[nodiscard]] Marker player() const override { return {}; }
    [[nodiscard]] Ambience ambience() const override { return {}; }
    [[nodiscard]] Outcome outcome() const override {
        const bool won = status().score == 10;
        return {.won = won,
                .ticks = won && timed_ ? world().ticks : 0,
                .medal = world().ticks < 30 ? "gold" : ""};
    }

private:
    void begin(ToyWorld& world, const Setup& setup) const override {
        world.status = {.lives = 1, .level = setup.level};
        timed_ = setup.chosen[0] == 1;
    }
    void step(ToyWorld& world, const Input& input, Feedback& /*feedback*/) const override {
        if (!world.status.over) {
            ++world.ticks;
            world.status.score += input.held(Button::fire) ? 1 : 0;
            world.status.stage = world.status.score < 5 ? 1 : 2;
            world.status.over = world.status.score == 10 || input.held(Button::action);
        }
    }
    [[nodiscard]] Input pilot(const ToyWorld& /*world*/) const override { return {}; }
    void draw(const ToyWorld& world, const Effects& /*effects*/, DrawList& /*list*/,
              const View& view) const override {
        toy_frame() = {world, view};
    }

    mutable bool timed_ = false;
};

template <bool has_lesson>
std::span<const GameInfo> sprints() {
    static constexpr std::array<std::string_view, 1> cameras{"only"};
    static constexpr std::array<std::string_view, 5> modes{"tour", "clock", "late", "free",
                                                           "learn"};
    static constexpr std::array<Terms, 5> terms{
        {{},
         {.ranking = Ranking::time},
         {.level = 2},
         {.ranking = Ranking::none},
         {.ranking = Ranking::none, .is_lesson = has_lesson}}};
    static constexpr std::array<Choice, 1> choices{
        {{.name = "mode", .values = modes, .ranked_apart = true, .terms = terms}}};
    static const GameInfo info{
        .name = "toy",
        .title = "TOY",
        .summary = "",
        .cameras = cameras,
        .create = [](const Assets&) -> std::unique_ptr<Game> { return std::make_unique<Sprint>(); },
        .choices = choices,
        .read_levels =
            [](const Assets&) { return std::vector<std::string>{"HILL", "DALE", "FEN"}; }};
    return {&info, 1};
}

struct Sprinter : Player {
    using Player::Player;

    // Opens the page before a run, and steps its mode.
    void pick(int steps) {
        choose({"PLAY"});
        find("mode");
        for (int step = 0; step < steps; ++step) {
            tap("right");
            wait(1);
        }
    }

    void win(int dawdle = 0) {
        wait(dawdle);
        hold("a", 10);
        wait(2 * crash_ticks);
    }

    void run_once(int dawdle = 0) {
        choose({"START"});
        win(dawdle);
        back_out();
    }
};

} // namespace

TEST_CASE("a timed run is ranked by its time, with its medal, on its level's own board") {
    Sprinter player(sprints<false>());
    player.pick(0);
    player.run_once();
    player.pick(1);
    player.find("LEVEL");
    CHECK(player.shows("|1 HILL|"));
    CHECK(player.shows("|NO TIME YET|"));
    player.tap("right");
    CHECK(player.shows("|2 DALE|"));
    player.choose({"START"});
    player.win(50);
    CHECK(player.shows("|0:01.00|NEW RECORD!|"));
    for (const int dawdle : {2, 110}) {
        player.tap("a");
        player.win(dawdle);
    }
    player.back_out();

    const std::vector<Score> times = player.saved({.game = "toy", .variant = "mode=clock level=2"});
    REQUIRE(times.size() == 3);
    CHECK((times[0].ticks == 12 && times[1].ticks == 60 && times[2].ticks == 120));
    CHECK((times[0].medal == "gold" && times[1].medal.empty()));

    // It opens no level, and its best is raced, with splits.
    player.switch_on();
    player.pick(0);
    player.find("LEVEL");
    player.tap("left");
    CHECK_THAT(player.words(), has_text("|2 DALE|") && has_text("|0:00.20 GOLD|"));
    player.choose({"START"});
    player.hold("a", 6);
    CHECK(player.look().view.best_ticks == 12);
    CHECK(player.look().view.ghost_split == 7);
}

TEST_CASE("one press starts a timed run again, and one that is not finished has no place") {
    Sprinter player(sprints<false>());
    player.hands.in_use = Device::keyboard;
    player.pick(1);
    player.choose({"START"});
    player.hold("space", 7);
    player.tap("r");
    CHECK(player.look().world.status.score == 0);
    player.hold("space", 7);
    player.tap("p");
    CHECK_FALSE(player.shows("REWIND"));
    player.tap("r");
    CHECK(player.look().world.status.score == 0);
    player.hold("space", 7);
    player.tap("x");
    REQUIRE(player.look().world.status.over);
    player.tap("r");
    CHECK_FALSE(player.look().world.status.over);
    CHECK(ScoreBook(player.disk, [](const std::string&) {}).scores().entries.empty());
}

TEST_CASE("a later start is offered once it is reached, and is ranked apart but not as assisted") {
    Sprinter player(sprints<false>());
    player.pick(2);
    CHECK(player.shows("|FREE|"));
    player.run_once();
    CHECK(player.saved({.game = "toy", .variant = "mode=free"}).empty());

    player.pick(4);
    CHECK(player.shows("|LATE|"));
    player.run_once();
    const std::vector<Score> top = player.saved({.game = "toy", .variant = "mode=late"});
    REQUIRE(top.size() == 1);
    CHECK(top[0].progress.level == 2);
}

TEST_CASE("a new player is offered the lesson until they have won it") {
    Sprinter player(sprints<true>());
    player.pick(0);
    CHECK(player.shows("|LEARN|"));
    player.choose({"START"});
    player.wait(2);
    CHECK(player.look().view.teaches(1));
    player.tap("b");
    player.wait(2 * crash_ticks);
    player.back_out();
    player.pick(0);
    CHECK(player.shows("|LEARN|"));
    player.run_once();
    player.switch_on();
    player.pick(0);
    CHECK(player.shows("|TOUR|"));
    player.choose({"START"});
    CHECK_FALSE(player.look().view.teaches(1));
    CHECK(player.look().view.teaches(2));
}

TEST_CASE("a lesson that is passed leads to the game, and one that is failed to another try") {
    Sprinter player(sprints<true>());
    player.choose({"PLAY", "START"});
    player.wait(2);
    player.tap("b");
    player.wait(2 * crash_ticks);
    CHECK(player.place() == "GAME OVER: RETRY");
    player.tap("a");
    player.win();
    CHECK(player.place() == "VICTORY: PLAY THE GAME");
    player.tap("a");
    CHECK(player.place() == "TOY: START");
    CHECK(player.shows("|TOUR|"));
}

TEST_CASE("a run that is lost after the ending does not open the level after its last") {
    const GameInfo* game = find_game("invaders");
    Player player({game, 1});
    player.app->play({.game = game, .setup = {.level = 27}});
    for (int second = 0; second < 300 && player.app->playing(); ++second) {
        player.wait(60);
    }
    REQUIRE_FALSE(player.app->playing());
    const ScoreBook book(player.disk, [](const std::string&) {});
    CHECK(book.scores().furthest("invaders", Difficulty::normal).level <= 27);
}
