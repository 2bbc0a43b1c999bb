// A run's score is in storage from the moment that it is earned, on the board that it belongs to.
// Player::saved reads the storage as a new start would, so each check stands for a kill.
#include "player.hpp"
#include "support/catch.hpp"
#include "support/retune.hpp"

using namespace halfspace;
using namespace halfspace::test;

namespace {

constexpr Input fire = Input{}.set(Button::fire);
const Board assisted{.game = "toy", .assisted = true};

std::vector<int> points(const std::vector<Score>& scores) {
    std::vector<int> list;
    list.reserve(scores.size());
    for (const Score& score : scores) {
        list.push_back(score.points);
    }
    return list;
}

// A Run with no pages round it.
struct Bare {
    void play(Run& run, int ticks) const {
        for (int tick = 0; tick < ticks; ++tick) {
            run.play(fire);
        }
    }

    [[nodiscard]] std::vector<Score> saved(const Board& board = {"toy"}) {
        return ScoreBook(disk, {}).scores().top(board);
    }

    Date today = Player::today;
    MemoryStorage disk;
    Session session{toys(), {}, disk, {.today = [this] { return today; }}};
};

// A Toy that has a rule file.
std::span<const GameInfo> tunable_toy() {
    static constexpr std::array<std::string_view, 1> files{"toy/rules.toml"};
    static const std::array games{[] {
        GameInfo info = toys()[0];
        info.rule_files = files;
        return info;
    }()};
    return games;
}

// `assets` with the toy's rules tuned anew, and listed as an edition.
Assets tuned(Assets assets, int speed, int edition) {
    assets.set("toy/rules.toml", "speed = " + std::to_string(speed));
    list_edition(assets, tunable_toy()[0], edition);
    return assets;
}

} // namespace

TEST_CASE_METHOD(Player, "a score is saved before its initials are asked for, and at a pause") {
    app->play({&toys()[0]});
    hold("a", 25);
    app->interrupt();
    CHECK(points(saved()) == std::vector{25});
    choose({"RESUME"});
    hold("a", 5);
    wait(Toy::length - 30);
    REQUIRE(saved().size() == 1);
    CHECK(saved()[0].points >= 30);
    CHECK(runs.size() == 1);
}

TEST_CASE_METHOD(Bare, "a run is saved every half minute, in one place") {
    GameInfo endless = toys()[0];
    endless.create = [](const Assets&) -> std::unique_ptr<Game> {
        return std::make_unique<Toy>(INT32_MAX);
    };
    Run run(session, {&endless});
    for (const int ticks : {1800, 3600}) {
        play(run, 1800);
        CHECK(points(saved()) == std::vector{ticks - 1});
    }
    // The scores, the try's replay and the last run.
    CHECK(disk.files.size() == 3);
}

TEST_CASE_METHOD(Bare, "signing renames the score that was saved") {
    Run run(session, {&toys()[0]});
    play(run, Toy::length);
    CHECK(run.save() == 1);
    CHECK(saved().at(0).initials == "AAA");
    CHECK(run.sign("zed") == 1);
    REQUIRE(saved().size() == 1);
    CHECK(saved()[0].initials == "ZED");
    CHECK(session.settings().initials == "ZED");
}

TEST_CASE_METHOD(Bare, "a run that is rewound from its end and ended has the place that it says") {
    Run run(session, {&toys()[0]});
    play(run, 900);
    run.rewind();
    run.retry();
    play(run, Toy::length);
    CHECK(run.save() == 1);
    run.rewind(300);
    CHECK(run.save() == 2);
    CHECK(points(saved()) == std::vector{1000});
    CHECK(points(saved(assisted)) == std::vector{897, 700});
}

TEST_CASE_METHOD(Player, "a daily run that was chosen before midnight is that day's") {
    choose({"DAILY RUN"});
    ++date.day;
    choose({"START"});
    hold("a", 5);
    app->close();
    CHECK(saved().empty());
    CHECK(saved({.game = "toy", .daily = today}).size() == 1);
}

TEST_CASE("after a daily run the title shows its score") {
    Player fresh;
    Player played;
    played.choose({"DAILY RUN", "START"});
    played.hold("a", 5);
    played.app->close();
    played.disk.files.erase("settings.toml");
    played.switch_on();
    CHECK(played.draw().hash() != fresh.draw().hash());
}

TEST_CASE_METHOD(Player, "what a full disk refused is saved at exit") {
    disk.full = true;
    app->play({&toys()[0]});
    finish(5);
    hands.toggle_fullscreen = true;
    wait(1);
    REQUIRE(disk.files.empty());
    disk.full = false;
    app->close();
    CHECK(points(saved()) == std::vector{5});
    CHECK(SettingsStore(disk, {}).get().fullscreen);
}

TEST_CASE_METHOD(Player, "a retune starts new boards, and no ghost races under other rules") {
    const auto has_ghost = [this](const Assets& assets) {
        app = std::make_unique<App>(tunable_toy(), assets, disk);
        app->play({&tunable_toy()[0]});
        hold("a", 9);
        const bool ghost = look().view.ghost.has_value();
        app->close();
        return ghost;
    };
    Assets first = tuned({}, 1, 1);
    CHECK_FALSE(has_ghost(first));
    first.set("toy/rules.toml", "speed = 1.0 # as before");
    CHECK(has_ghost(first));
    CHECK_FALSE(has_ghost(tuned(first, 2, 1)));
    const std::vector<Score> old = saved();
    REQUIRE_FALSE(old.empty());

    CHECK_FALSE(has_ghost(tuned(first, 3, 2)));
    CHECK(has_ghost(tuned(first, 3, 2)));
    CHECK(points(saved()) == points(old));
    CHECK(saved({.game = "toy", .edition = 2}).at(0).points == 9);

    app = std::make_unique<App>(tunable_toy(), tuned(first, 3, 2), disk);
    choose({"HIGH SCORES"});
    CHECK(shows("TOY SCORES"));
    find("BOARD");
    tap("left");
    CHECK(place() == "EDITION 1: BOARD ARCADE");
    CHECK(shows("TOY EDITION 1"));
    tap("down");
    CHECK(place() == "EDITION 1: 1 AAA 9");
}

TEST_CASE_METHOD(Player, "a best score with no replay leaves the ghost to the next best") {
    app->play({&toys()[0]});
    hold("a", 9);
    app->close();
    ScoreBook(disk, {}).add({.board = {"toy"}, .points = 99, .initials = "TOP"}, {});
    REQUIRE(points(saved()) == std::vector{99, 9});

    app = std::make_unique<App>(toys(), Assets{}, disk);
    app->play({&toys()[0]});
    hold("a", 3);
    CHECK(look().view.ghost.has_value());
}
