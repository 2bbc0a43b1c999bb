// Each number of the rule files, at both ends of the range that its reader allows.
#include "fuzz/mods/mod.hpp"
#include "fuzz/target.hpp"
#include "games/games.hpp"
#include "support/catch.hpp"
#include "support/effort.hpp"

#include <iostream>

namespace halfspace::fuzz {
namespace {

struct Tally {
    int numbers = 0;
    int played = 0;
    int refused = 0;
};

// Takes one number in `stride`.
Tally sweep(const std::string& subject, std::size_t stride, Trial trial) {
    Tally tally;
    std::size_t passed = 0;
    for (const std::string& path : files_of(subject)) {
        const Anatomy& file = built_in(path);
        for (const Span number : is_rule_file(path) ? file.numbers : std::vector<Span>{}) {
            if (passed++ % stride != 0) {
                continue;
            }
            ++tally.numbers;
            const std::optional<Range> range = range_of(subject, file, number);
            INFO(file.place(number));
            REQUIRE(range);
            for (const std::string& end : {range.value().low, range.value().high}) {
                Mod mod(subject);
                mod.replace(file, number, end);
                INFO(mod.description());
                ++trial.seed;
                // Another check, such as that a thing is on its road, may still refuse it.
                CHECK_NOTHROW(
                    ++(refusal(subject, mod.assets(), trial) ? tally.refused : tally.played));
            }
        }
    }
    return tally;
}

TEST_CASE("a sample of the rules' numbers are safe at both ends of their ranges") {
    const auto stride = static_cast<std::size_t>(test::effort(150, 1000));
    for (const std::string& subject : subjects()) {
        const Tally tally = sweep(subject, stride, {.runs = 2});
        CHECK(tally.played + tally.refused == 2 * tally.numbers);
        CHECK((tally.played > 0) == (subject != "audio" && subject != "arcade"));
    }
}

// Some minutes of work; `-c GAME` picks one. Under the sanitizers it takes one number in forty.
TEST_CASE("all of the rules' numbers are safe at both ends of their ranges", "[.sweep]") {
    const auto stride = static_cast<std::size_t>(test::effort(1, 40));
    for (const GameInfo& game : all_games()) {
        DYNAMIC_SECTION(game.name) {
            const int runs = std::max(static_cast<int>(game.stages.size()), 3);
            const Tally tally =
                sweep(std::string(game.name), stride, {.runs = runs, .ticks = 500, .frames = 1});
            std::cout << game.name << ": " << tally.numbers << " numbers, " << tally.played
                      << " ends played, " << tally.refused << " refused\n"
                      << std::flush;
        }
    }
}

} // namespace
} // namespace halfspace::fuzz
