// The careers of the real games, held to their pilots: every challenge is met by one, every rival
// scores what its file says, and every twist plays. To write the rivals' files anew:
//
//     career_test '[renew]' [-c GAME]
#include "arcade/session/cup.hpp"
#include "arcade/ui/style.hpp"
#include "games/games.hpp"
#include "math/hash.hpp"
#include "records/career/career.hpp"
#include "records/replay/recorder.hpp"
#include "records/replay/replay_file.hpp"
#include "support/catch.hpp"
#include "support/effort.hpp"

#include <fstream>

using namespace halfspace;
using namespace halfspace::test;

namespace {

constexpr std::size_t novice = 0;
constexpr std::size_t expert = 2;
constexpr int rivals_seed = 1;

std::vector<const GameInfo*> games_and_cup() {
    static const Cup cup(all_games());
    std::vector<const GameInfo*> all;
    for (const GameInfo& game : all_games()) {
        all.push_back(&game);
    }
    all.push_back(&cup.info());
    return all;
}

std::string rules_of(const GameInfo& info) {
    return to_hex(Editions(Assets{}).identify(info, rule_files(info, {})).hash);
}

bool is_timed(const GameInfo& info, const Setup& setup) {
    return terms_of(info.choices, setup.chosen).ranking == Ranking::time;
}

// Plays to the game over or the ending, or for ten minutes in a mode that has neither.
Rival play_rival(const GameInfo& info, Game& game, std::size_t skill, const Setup& setup,
                 ChallengeTracker& tracker) {
    const int most_ticks = (setup.chosen == Chosen{} ? 60 : 10) * 3600;
    Rival rival{skill, setup};
    const Pilot pilot = rival.pilot();
    game.start(setup);
    tracker.start(game, setup);
    for (; rival.ticks < most_ticks && !game.status().over &&
           game.status().level <= levels_of(info, game);
         ++rival.ticks) {
        game.tick(pilot(game));
        tracker.tick(game);
    }
    rival.score = {.points = game.status().score,
                   .progress = {game.status().level, game.status().stage}};
    if (is_timed(info, setup)) {
        rival.score.ticks = game.outcome().ticks;
        rival.score.medal = game.outcome().medal;
    }
    return rival;
}

std::string line_of(const GameInfo& info, const Rival& rival) {
    const auto word = [](const std::string& key, std::string_view value) {
        return value.empty() ? "" : ", " + key + " = \"" + std::string(value) + "\"";
    };
    const auto number = [](const std::string& key, int value, int usual = -1) {
        return value == usual ? "" : ", " + key + " = " + std::to_string(value);
    };
    const auto& [skill, setup, ticks, score] = rival;
    return "  { pilot = \"" + std::string(rival_pilots.at(skill)) + "\"" +
           word("difficulty", difficulty_names.at(static_cast<std::size_t>(setup.difficulty))) +
           word("choices", to_text(info.choices, setup.chosen)) + number("start", setup.level, 1) +
           number("ticks", ticks) + number("score", score.points) +
           number("level", score.progress.level) + number("stage", score.progress.stage) +
           number("time", score.ticks, 0) + word("medal", score.medal) + " },\n";
}

// The start of every board that one player can rank on, by one choice at most.
std::vector<Setup> boards_of(const GameInfo& info) {
    std::vector<Setup> starts{{.seed = rivals_seed}};
    for (std::size_t index = 0; index < info.choices.size(); ++index) {
        const Choice& choice = info.choices[index];
        for (std::size_t value = 1; value < choice.values.size(); ++value) {
            const Terms terms = choice.terms_of(value);
            if (!choice.ranked_apart || choice.requirement != Requirement::none ||
                terms.ranking == Ranking::none) {
                continue;
            }
            Setup setup{.seed = rivals_seed, .level = terms.level};
            setup.chosen.at(index) = static_cast<std::uint8_t>(value);
            const int last =
                is_timed(info, setup) ? static_cast<int>(info.level_names({}).size()) : terms.level;
            for (; setup.level <= last; ++setup.level) {
                starts.push_back(setup);
            }
        }
    }
    return starts;
}

} // namespace

TEST_CASE("the rivals' files are written anew", "[.renew]") {
    for (const GameInfo* const info : games_and_cup()) {
        DYNAMIC_SECTION(info->name) {
            std::string text = "# Written by career_test '[renew]'.\nrules = \"" + rules_of(*info) +
                               "\"\nseed = " + std::to_string(rivals_seed) + "\n\nrivals = [\n";
            const std::unique_ptr<Game> game = info->create({});
            ChallengeTracker none({});
            for (Setup setup : boards_of(*info)) {
                for (std::size_t run = 0; run < 3 * rival_pilots.size(); ++run) {
                    setup.difficulty = static_cast<Difficulty>(run / rival_pilots.size());
                    const Rival rival =
                        play_rival(*info, *game, run % rival_pilots.size(), setup, none);
                    const int merit =
                        is_timed(*info, setup) ? rival.score.ticks : rival.score.points;
                    text += merit > 0 ? line_of(*info, rival) : "";
                }
            }
            std::ofstream file(HALFSPACE_CAREERS "/" + std::string(info->name) + "/rivals.toml");
            CHECK((file << text << "]\n").flush().good());
        }
    }
}

TEST_CASE("every board has rivals, who played today's rules") {
    for (const GameInfo* const info : games_and_cup()) {
        CAPTURE(info->name);
        const Career career(*info, {});
        INFO("if the rules have changed, run career_test '[renew]' -c GAME");
        CHECK(career.rivals_rules == rules_of(*info));
        for (Setup setup : boards_of(*info)) {
            for (const Difficulty each : {Difficulty::easy, Difficulty::normal, Difficulty::hard}) {
                setup.difficulty = each;
                const auto count =
                    std::count_if(career.rivals.begin(), career.rivals.end(),
                                  [&](const Rival& it) { return it.setup == setup; });
                // A pilot that does not finish a timed course has no time.
                CHECK(count >= (is_timed(*info, setup) ? 1 : 3));
            }
        }
    }
}

TEST_CASE("what a challenge or a twist says fits two lines of the smallest card") {
    const Font font{Assets{}};
    for (const GameInfo& info : all_games()) {
        const Career career(info, {});
        const auto check = [&](const std::string& text) {
            CAPTURE(text);
            CHECK(count_lines(text, font, 200) <= 2);
        };
        for (const Challenge& challenge : career.challenges) {
            check(challenge.text);
        }
        for (const Twist& twist : career.twists) {
            check(twist.hint);
        }
    }
}

TEST_CASE("a pilot meets every challenge, and scores what its rival's file says") {
    for (const GameInfo& info : all_games()) {
        DYNAMIC_SECTION(info.name) {
            const Career career(info, {});
            REQUIRE(career.challenges.size() == 12);
            const std::unique_ptr<Game> game = info.create({});
            ChallengeTracker tracker(career.challenges);
            std::vector<int> best(career.challenges.size());
            const auto play = [&](std::size_t skill, const Chosen& chosen) {
                const Setup setup{.seed = rivals_seed, .chosen = chosen};
                const Rival played = play_rival(info, *game, skill, setup, tracker);
                for (std::size_t index = 0; index < best.size(); ++index) {
                    best[index] = std::max(best[index], tracker.best(index));
                }
                const auto stored =
                    std::find_if(career.rivals.begin(), career.rivals.end(), [&](const Rival& it) {
                        return it.skill == skill && it.setup == setup;
                    });
                CHECK((stored == career.rivals.end() ? "" : line_of(info, *stored)) ==
                      line_of(info, played));
            };
            play(novice, {});
            // A beginner unlocks something in a first run, and has much left to do.
            int met = 0;
            for (std::size_t index = 0; index < best.size(); ++index) {
                met += best[index] == career.challenges[index].goal ? 1 : 0;
            }
            CHECK(met >= 1);
            CHECK(met <= 7);
            if (effort(1, 0) == 0) {
                continue;
            }
            play(expert, {});
            for (std::size_t index = 0; index < best.size(); ++index) {
                const Challenge& challenge = career.challenges[index];
                if (challenge.chosen != Chosen{}) {
                    play(expert, challenge.chosen);
                }
                CAPTURE(challenge.name);
                CHECK(best[index] == challenge.goal);
            }
        }
    }
}

TEST_CASE("every twist changes the run, and its replay verifies as that twist and no mod") {
    const Editions editions{Assets{}};
    for (const GameInfo& info : all_games()) {
        const Career career(info, {});
        const auto record = [&](const Twist* twist) {
            Replay replay{.game = career.game, .rules = rule_files(info, {})};
            if (twist != nullptr) {
                replay.rules[twist_path(twist->name)] = twist->effect;
            }
            const std::unique_ptr<Game> game = start_replay(info, replay, {});
            Recorder recorder(*game, info, {}, {});
            recorder.resume(*game, replay);
            recorder.start({});
            // Some tell only once the pilot has played a while, and some only with its hands off.
            const Pilot pilot = random_pilot(1);
            for (int tick = 0; tick < effort(1800, 120); ++tick) {
                recorder.tick(tick < 1200 ? game->autopilot({.for_score = true}) : pilot(*game));
            }
            return std::pair(recorder.replay(), game->state_hash());
        };
        const std::uint64_t plain = record(nullptr).second;
        CHECK(career.twists.size() == 6);
        for (const Twist& twist : career.twists) {
            CAPTURE(info.name, twist.name);
            auto [replay, hash] = record(&twist);
            CHECK((hash != plain || effort(1, 0) == 0));
            replay = decode_replay(encode_replay(replay, Compression::none), "");
            CHECK_FALSE(verify(*start_replay(info, replay, {}), replay));
            const RuleSet rules = editions.identify(info, replay.rules);
            CHECK(rules.tag() == "twist=" + twist.name);
            CHECK(rules.edition == editions.newest(info.name));
        }
    }
}

TEST_CASE("a twist that has been edited is a mod, and a third is refused") {
    const GameInfo& info = all_games().front();
    const Career career(info, {});
    Replay replay{.game = career.game, .rules = rule_files(info, {})};
    replay.rules[twist_path("mirror")] = "mirror = true\ndouble_speed = true\n";
    const RuleSet rules = Editions(Assets{}).identify(info, replay.rules);
    CHECK(rules.modded);
    CHECK(rules.twists.empty());
    CHECK(rules.changed == std::vector<std::string>{"twists/mirror.toml"});
    replay.rules[twist_path("a")] = replay.rules[twist_path("b")] = "";
    CHECK_THROWS_WITH(start_replay(info, replay, {}),
                      "twists/mirror.toml: a run has at most one craft and one mutator");
}
