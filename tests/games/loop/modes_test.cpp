// Time attack, the daily course, and the list of courses.
#include "loop/loop.hpp"
#include "loop/pilot/pilot.hpp"
#include "support/canvas.hpp"
#include "support/effort.hpp"
#include "support/faults.hpp"
#include "trial.hpp"

#include <set>

using namespace halfspace;
using namespace halfspace::loop;

namespace {

constexpr Chosen timed{1};

void play_out(Loop& game, const Setup& setup) {
    game.start(setup);
    while (!game.status().over) {
        game.tick(game.autopilot({.for_score = true}));
    }
}

} // namespace

TEST_CASE("time attack is one course, with its time and medal, whatever the seed") {
    Loop game(Assets{});
    CHECK(terms_of(info().choices, timed).ranking == Ranking::time);
    play_out(game, {.seed = 4, .level = 3, .chosen = timed});
    const Outcome first = game.outcome();
    CHECK((first.won && game.status().level == 3));
    CHECK(first.ticks == game.world().race.clock);
    CHECK(first.medal == "ace");
    play_out(game, {.seed = 2027'01'01, .level = 3, .chosen = timed});
    CHECK(game.outcome().ticks == first.ticks);

    play_out(game, {.level = 3, .stage = 4, .chosen = timed});
    CHECK((game.outcome().won && game.outcome().medal.empty()));
}

TEST_CASE("in time attack a fall costs time and no life") {
    Trial trial("{ run = 40 }, { run = 200, form = 'gap' }");
    trial.start({}, Mode::time_attack);
    trial.until(holding({Button::up}), [&] { return trial.world.status.deaths == 7; });
    CHECK_FALSE(trial.world.status.over);
}

TEST_CASE("a checkpoint shows how far behind or ahead of the ghost it was reached") {
    Loop game(Assets{});
    game.start({.chosen = timed});
    while (game.status().stage == 1) {
        game.tick(game.autopilot());
    }
    const int split = game.world().race.split;
    const auto picture = [&](std::optional<int> ghost) {
        return Canvas(320, 240).photograph(game, View{.ghost_split = ghost});
    };
    CHECK((picture(split + 30) != picture(split - 30)));
    CHECK((picture(split + 30) != picture(split + 31)));
    CHECK((picture(split + 30) != picture({})));
}

TEST_CASE("each day has a course of its own, on which both pilots earn a medal") {
    Trial trial(Assets{});
    std::set<std::uint64_t> courses;
    std::set<std::size_t> openings;
    const int days = test::effort(28, 2);
    for (int day = 0; day < days; ++day) {
        const std::uint64_t seed = 2027'01'01 + static_cast<std::uint64_t>(day);
        for (const Style style : {Style::careful, Style::daring}) {
            trial.start({.seed = seed}, Mode::daily);
            while (trial.world.race.phase == Phase::running) {
                trial.run(1, choose_input(trial.world, trial.rules, style));
            }
            CAPTURE(seed, style, trial.metres());
            CHECK(trial.world.results[0].medal <=
                  (style == Style::daring ? Medal::gold : Medal::bronze));
        }
        const Course& course = trial.course();
        CHECK(course.parcels == 3);
        courses.insert(hash_state(course.surface({0, course.goal}).position));
        const Road& main = course.roads.front();
        openings.insert(
            static_cast<std::size_t>(length(main.surface(main.place_at(200)).position) * 100));
    }
    CHECK(static_cast<int>(courses.size()) > days * 9 / 10);
    CHECK(static_cast<int>(openings.size()) >= test::effort(5, 1));
}

TEST_CASE("a snapshot of a daily brings its course with it") {
    Loop game(Assets{});
    game.start({.seed = 2027'03'04});
    REQUIRE(game.world().plan.mode == Mode::daily);
    for (int tick = 0; tick < 900; ++tick) {
        game.tick(game.autopilot());
    }
    std::vector<std::uint8_t> bytes;
    game.save(bytes);
    const std::vector<Color> picture = Canvas(320, 240).photograph(game, View{});
    game.start({.seed = 2027'03'05});
    REQUIRE(game.load(bytes));
    CHECK((Canvas(320, 240).photograph(game, View{}) == picture));
}

TEST_CASE("a mod adds a course with a line and a file") {
    Assets assets;
    const auto list = [&](const std::string& entry) {
        assets = {};
        assets.set_from_mod("loop/rules.toml", "[courses]\n" + entry, Merge::keys);
        assets.set_from_mod(
            "loop/courses/pier.toml",
            "medals = [9, 10, 11]\nheight = 9\nroad = [{ run = 200, put = [{ a = 'goal' }] }]");
    };
    list("pier = { order = 1.5, title = 'THE PIER', setting = 'mesa' }");
    CHECK(info().level_names(assets).at(1) == "THE PIER");
    Loop game(assets);
    CHECK(game.level_count() == 10);
    game.start({.level = 2});
    CHECK(game.ambience().tune == "mesa");
    play_out(game, {.level = 2, .chosen = timed});
    CHECK(game.outcome().medal == "gold");

    const auto [entry, cause] = GENERATE(table<std::string, std::string>({
        {"pier = { order = 2, title = 'P', setting = 'mesa' }", "is the same as that of"},
        {"peer = { order = 0, title = 'P', setting = 'mesa' }", "no file loop/courses/peer.toml"},
        {"pier = { order = 0, title = '', setting = 'mesa' }", "needs 1 to 16 characters"},
    }));
    list(entry);
    const std::string fault = fault_of([&] { return info().level_names(assets); });
    CAPTURE(fault);
    CHECK(fault.find("loop/rules.toml:2:") == 0);
    CHECK(fault.find(cause) != std::string::npos);
}
