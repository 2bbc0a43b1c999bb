// Gems, pads, enemies, gates, medals and lives.
#include "content/model/bounds.hpp"
#include "loop/sim/logic.hpp"
#include "support/near.hpp"
#include "trial.hpp"

using namespace halfspace;
using namespace halfspace::loop;

namespace {

const Input onward = holding({Button::up});

// A straight of 200 metres, with `things` on it.
std::string straight(const std::string& things) {
    return "{ run = 200, put = [" + things + "] }";
}

} // namespace

TEST_CASE("gems are picked up at any speed, scatter on a hit, and can be won back") {
    Trial trial(straight("{ a = 'gem', count = 20, at = [0.2, 0.4] }, { a = 'spikes' }"));
    trial.place(30, 15);
    trial.until(onward, [&] { return trial.body.position.z > 90; });
    CHECK(trial.world.race.gems == 20);
    CHECK(trial.world.status.score == 200);

    trial.until(onward, [&] { return trial.runner.act == Act::hurt; });
    const auto loose = [&] {
        const auto& gems = trial.world.scatter.gems;
        return std::count_if(gems.begin(), gems.end(), [](LooseGem gem) { return gem.there; });
    };
    CHECK((trial.world.race.gems == 0 && loose() == 14));
    // For a while the spikes do no more harm.
    trial.run(200, onward);
    CHECK(trial.world.race.gems > 0);
    CHECK(trial.world.race.gems + loose() == 14);
    CHECK((trial.world.status.score == 200 && trial.world.status.deaths == 0));
    trial.run(101);
    CHECK(loose() == 0);
}

TEST_CASE("each enemy hurts a runner who is upright, and is beaten by one who is rolled up") {
    const std::string kind = GENERATE("crab", "hornet", "cannon");
    const bool rolling = GENERATE(true, false);
    Trial trial(straight("{ a = '" + kind + "', up = 0 }"));
    // Halfway through a round, a cannon's shot is well behind the runner.
    while (std::abs(Motion(trial.world, trial.rules).phase(trial.course().things[0]) - 0.5F) >
           0.01F) {
        trial.run(1);
    }
    trial.place(96, 6);
    trial.run(20, rolling ? holding({Button::action}) : onward);
    CHECK(trial.world.race.is_gone(0) == rolling);
    CHECK(trial.world.status.score == (rolling ? 100 : 0));
    CHECK(trial.world.status.deaths == (rolling ? 0 : 1));
}

TEST_CASE("a cannon's shot hurts from afar, and comes faster on hard") {
    const auto ticks_to_hit = [](Difficulty difficulty) {
        Trial trial(with_course(straight("{ a = 'cannon' }")), {.difficulty = difficulty});
        while (Motion(trial.world, trial.rules).phase(trial.course().things[0]) > 0) {
            trial.run(1);
        }
        trial.place(83, 0);
        return to_float(trial.until({}, [&] { return trial.world.status.deaths > 0; }));
    };
    // It starts 1 from the cannon, hurts 1 from the runner, and makes 0.15 a tick.
    CHECK(about(ticks_to_hit(Difficulty::normal), 15 / 0.15F, 1.5F));
    CHECK(about(ticks_to_hit(Difficulty::hard), 15 / 0.15F / 1.5F, 1.5F));
}

TEST_CASE("boosters and rails give speed") {
    Trial trial(straight("{ a = 'booster' }") + ", { run = 200, form = 'rail' }");
    trial.place(95, 3);
    trial.body.turn(15);
    CHECK(trial.until(onward, [&] { return trial.speed() > 4; }) < 16);
    CHECK(trial.speed() == 11);
    CHECK(near(trial.body.forward, {0, 0, 1}));
    trial.place(220, 0);
    trial.run(200, holding({Button::left}));
    CHECK(about(trial.speed(), 8, 0.02F));
    CHECK(about(trial.body.position.x, 0, 0.01F));
}

TEST_CASE("a spring throws the runner to its target, whatever is pressed") {
    Trial trial("{ run = 60, put = [{ a = 'spring', at = 0.9, to = 'ledge' }] }, "
                "{ run = 40, rise = 12, form = 'gap' }, { name = 'ledge', run = 40 }");
    trial.place(45, GENERATE(2.F, 12.F));
    trial.until(onward, [&] { return trial.runner.act == Act::flung; });
    trial.until(holding({Button::down, Button::left}), [&] { return trial.body.grounded; });
    CHECK(near(trial.body.position, {0, 112.8F, 104}, 0.6F));
}

TEST_CASE("a spring can be jumped over in the open, but not on a path") {
    const bool side_on = GENERATE(true, false);
    Trial trial(
        std::string("{ run = 60, side = ") + (side_on ? "true" : "false") +
        ", put = [{ a = 'spring', at = 0.9, to = 'ledge' }] }, { name = 'ledge', run = 40 }");
    trial.place(43, 6);
    trial.run(36, holding({Button::up, Button::fire}));
    CHECK((trial.runner.act == Act::flung) == side_on);
}

TEST_CASE("a moving platform carries the runner") {
    Trial trial("{ run = 40 }, { run = 40, form = 'gap', put = [{ a = 'platform', swing = [0, 2, "
                "5] }] }");
    trial.body.launch({});
    trial.body.position = {0, 104, 60};
    trial.until({}, [&] { return trial.body.grounded; });
    Bounds visited{trial.body.position, trial.body.position};
    for (int tick = 0; tick < 240; ++tick) {
        trial.run(1);
        REQUIRE(trial.body.grounded);
        visited.include(trial.body.position);
    }
    CHECK(near(visited.size(), {0, 4, 10}, 0.02F));
}

TEST_CASE("a fall costs a life and goes back to the checkpoint, until there are none") {
    Trial trial(straight("{ a = 'checkpoint' }") + ", { run = 200, form = 'gap' }");
    trial.until(onward, [&] { return trial.world.status.deaths == 1; });
    CHECK((trial.world.status.lives == 4 && trial.world.status.stage == 2));
    trial.until({}, [&] { return trial.world.race.phase == Phase::running; });
    CHECK(near(trial.body.position, {0, 100.8F, 100}, 0.01F));
    trial.until(onward, [&] { return trial.world.status.over; });
    CHECK((trial.world.status.lives == 0 && trial.world.status.deaths == 5));
}

TEST_CASE("the goal pays for time, gems and a medal, and practice only for gems") {
    const auto [seconds, stage, medal, points] =
        GENERATE(table<int, int, Medal, int>({{10, 1, Medal::gold, 17'000 + 10'000},
                                              {11, 1, Medal::silver, 16'900 + 5000},
                                              {30, 1, Medal::bronze, 15'000 + 2000},
                                              {31, 1, Medal::none, 14'900},
                                              {10, 2, Medal::none, 0}}));
    Trial trial(with_course(straight("{ a = 'checkpoint' }")), {.stage = stage});
    trial.place(229.9F, 6);
    trial.world.race.clock = seconds * 60 - 1;
    trial.world.race.gems = 7;
    trial.run(1, onward);
    CHECK(trial.world.results[0].ticks == seconds * 60);
    CHECK(trial.world.results[0].medal == medal);
    CHECK(trial.world.status.score == points + 7 * 20);
    CHECK(trial.until({}, [&] { return trial.world.status.level == 2; }) == result_ticks);
    CHECK((trial.world.race.clock == 0 && trial.world.status.lives == 6));
}

TEST_CASE("the time allowed depends on the difficulty, and ends the run") {
    const auto [difficulty, seconds] = GENERATE(table<Difficulty, int>(
        {{Difficulty::easy, 300}, {Difficulty::normal, 175}, {Difficulty::hard, 125}}));
    Trial trial(with_course(straight("")), {.difficulty = difficulty});
    trial.world.race.clock = (seconds - 1) * 60;
    CHECK(trial.until({}, [&] { return trial.world.status.over; }) == 60);
}
