// What every finished game is held to, by its pilots. docs/develop/testing.md lists the promises.
// Each check prints its figures when the test is run with -s.
#pragma once

#include "game/pilot.hpp"
#include "support/catch.hpp"
#include "support/effort.hpp"

namespace halfspace::test {

inline constexpr int minute = 3600;

/// How one run went.
struct Played {
    int ticks = 0;
    Status status{};
    bool reached_ending = false;
};

/// Plays until the run is over or `most` ticks have passed, or until it has beaten `last_level`.
inline Played play(Game& game, const Pilot& pilot, const Setup& setup, int most, int last_level) {
    game.start(setup);
    Played run{.status = game.status()};
    for (; run.ticks < most && !run.status.over && !run.reached_ending; ++run.ticks) {
        game.tick(pilot(game));
        run.status = game.status();
        run.reached_ending =
            run.status.level > last_level || (run.status.over && game.outcome().won);
    }
    return run;
}

/// The medians of a pilot's runs on seeds from 1, each up to the ending.
struct Survey {
    int endings = 0;
    double minutes = 0;
    int score = 0;
    int ticks = 0;
};

template <class MakePilot>
Survey survey(const GameInfo& info, MakePilot make_pilot, Difficulty difficulty, int seeds = 20) {
    const std::unique_ptr<Game> game = info.create({});
    std::vector<int> ticks;
    std::vector<int> scores;
    int endings = 0;
    for (std::uint64_t seed = 1; seed <= static_cast<std::uint64_t>(seeds); ++seed) {
        const Played run = play(*game, make_pilot(seed), {.seed = seed, .difficulty = difficulty},
                                60 * minute, levels_of(info, *game));
        ticks.push_back(run.ticks);
        scores.push_back(run.status.score);
        endings += run.reached_ending ? 1 : 0;
    }
    std::sort(ticks.begin(), ticks.end());
    std::sort(scores.begin(), scores.end());
    return {endings, ticks[ticks.size() / 2] / double{minute}, scores[scores.size() / 2],
            ticks[ticks.size() / 2]};
}

/// Whether survey() would give at least so many ticks. It plays no more than it takes to tell.
template <class MakePilot>
bool lasts_in_the_median(const GameInfo& info, MakePilot make_pilot, Difficulty difficulty,
                         int ticks) {
    const std::unique_ptr<Game> game = info.create({});
    int lasted = 0;
    for (std::uint64_t seed = 1; seed <= 20 && lasted < 10; ++seed) {
        const Played run = play(*game, make_pilot(seed), {.seed = seed, .difficulty = difficulty},
                                ticks, levels_of(info, *game));
        lasted += run.ticks == ticks ? 1 : 0;
    }
    return lasted == 10;
}

/// How long `auto` takes to the ending, and whether the expert's merit is time and not score.
struct Campaign {
    double fewest_minutes = 0;
    double most_minutes = 0;
    bool is_race = false;
};

inline void check_three_pilots(const GameInfo& info, const Campaign& campaign) {
    const auto novice = [](std::uint64_t seed) { return novice_pilot(seed); };
    const auto expert = [](std::uint64_t) { return expert_pilot(); };
    if (effort(1, 0) == 0) {
        CHECK(survey(info, novice, Difficulty::normal, 1).score > 0);
        CHECK(survey(info, expert, Difficulty::normal, 1).score > 0);
        return;
    }
    const Survey beginner = survey(info, novice, Difficulty::normal);
    CHECK(beginner.minutes >= 2);
    CHECK(beginner.minutes <= 6);
    CHECK(lasts_in_the_median(info, novice, Difficulty::easy, 2 * beginner.ticks));

    const Survey steady = survey(info, [](auto) { return auto_pilot(); }, Difficulty::normal);
    CHECK(steady.endings >= 16);
    CHECK(steady.minutes >= campaign.fewest_minutes);
    CHECK(steady.minutes <= campaign.most_minutes);

    const Survey best = survey(info, expert, Difficulty::normal);
    CHECK(best.endings >= 16);
    if (campaign.is_race) {
        CHECK(best.minutes <= 0.85 * steady.minutes);
    } else {
        CHECK(best.score >= 2 * steady.score);
    }
}

/// For a game that goes on after its ending: on `hard` it ends the expert's run within an hour.
inline void check_no_ceiling(const GameInfo& info, Setup setup = {}) {
    const std::unique_ptr<Game> game = info.create({});
    setup.difficulty = Difficulty::hard;
    for (setup.seed = 1; setup.seed <= static_cast<std::uint64_t>(effort(5, 1)); ++setup.seed) {
        const Played run = play(*game, expert_pilot(), setup, 60 * minute, Status::top_score);
        CAPTURE(setup.seed, run.ticks, run.status.level);
        CHECK(run.status.over);
    }
}

/// Input that ignores the screen: every way to hold the d-pad and two buttons, and short cycles.
inline std::vector<std::string> blind_scripts() {
    std::vector<std::string> scripts;
    for (const std::string buttons : {"", " fire", " action", " fire action"}) {
        for (const char* const across : {"", " left", " right"}) {
            for (const char* const up : {"", " up", " down"}) {
                scripts.push_back(std::string("60").append(across).append(up).append(buttons));
            }
        }
        const auto cycle = [&](const char* ticks, std::initializer_list<const char*> ways) {
            std::string& script = scripts.emplace_back();
            for (const char* const way : ways) {
                // The buttons come up for a tick, so that they are tapped as well as held.
                script.append(ticks).append(way).append(buttons).append("\n1").append(way) += '\n';
            }
        };
        for (const char* const ticks : {"7 ", "23 ", "70 "}) {
            cycle(ticks, {" left", " right"});
            cycle(ticks, {" left up", " right up"});
            cycle(ticks, {" left", " up", " right", " down"});
        }
    }
    return scripts;
}

/// From `setup`, such as a boss, no blind input wins the level or stalls it, on any difficulty.
inline void check_no_free_ride(const GameInfo& info, Setup setup, int most_minutes = 15) {
    const std::unique_ptr<Game> game = info.create({});
    const std::vector<std::string> scripts = blind_scripts();
    for (std::size_t index = 0; index < scripts.size();
         index += static_cast<std::size_t>(effort(1, 29))) {
        const InputScript script(scripts[index], "blind");
        for (const Difficulty grade : {Difficulty::easy, Difficulty::normal, Difficulty::hard}) {
            setup.difficulty = grade;
            setup.seed = 1 + index % 5;
            int tick = 0;
            const Played run = play(
                *game, [&](const Game&) { return script.at(tick++ % script.length()); }, setup,
                most_minutes * minute, setup.level);
            CAPTURE(setup.level, grade, setup.seed, scripts[index]);
            CHECK_FALSE(run.reached_ending);
            CHECK((run.reached_ending || run.status.over));
        }
    }
}

} // namespace halfspace::test
