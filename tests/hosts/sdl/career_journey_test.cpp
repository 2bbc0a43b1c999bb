// A new player's first evening in a real window, and what is left of it the next time.
#include "support/visit.hpp"

using namespace halfspace;
using namespace halfspace::test;

namespace {

struct Newcomer : Visit {
    // A small window, as it is the game's time that passes here and not the picture that counts.
    Newcomer() : Visit(false, {320, 240}) {}

    [[nodiscard]] bool at(const std::string& place) const {
        return x.title().find(place) != std::string::npos;
    }

    // Goes down a menu to the row that starts so.
    void find(const std::string& row) const {
        for (int tries = 0; !at(": " + row); ++tries) {
            const std::string before = x.title();
            CAPTURE(row, before);
            REQUIRE(tries < 30);
            order('d');
            REQUIRE(eventually([&] { return x.title() != before; }));
        }
    }

    void choose(const std::string& row, const std::string& then) const {
        find(row);
        press('a', then);
    }

    [[nodiscard]] Scores stored() {
        return ScoreBook(data, [](const std::string& message) { FAIL(message); }).scores();
    }

    // Holds up and fire until the data folder has what is wanted, which a pause saves. Then it ends
    // the run, and goes back to the title.
    void play_until(const std::function<bool(const Scores&)>& wanted) {
        for (int spells = 0; spells == 0 || !wanted(stored()); ++spells) {
            REQUIRE(spells < 100);
            if (spells > 0) {
                press('a', "PLAYING");
            }
            x.xdotool({"keydown", "Up", "keydown", "space", "sleep", "1", "keyup", "Up", "keyup",
                       "space"});
            press('s', "PAUSED: RESUME");
        }
        choose("END RUN", "END RUN?");
        choose("YES", "RUN ENDED: INITIAL");
        press('b', "RUN ENDED: RETRY");
        press('b', "FORTRESS: ");
    }

    void play_until_ranked(const std::function<bool(const Board&)>& wanted) {
        play_until([&](const Scores& scores) {
            return std::any_of(scores.entries.begin(), scores.entries.end(),
                               [&](const Score& score) { return wanted(score.board); });
        });
    }
};

} // namespace

TEST_CASE_METHOD(Newcomer, "a challenge, an unlock, a daily run, a cup, a race, and a restart") {
    start();
    press('a', "FORTRESS: START");
    press('a', "PLAYING FORTRESS");
    play_until([](const Scores& scores) {
        const auto& all = scores.career.challenges;
        return std::any_of(all.begin(), all.end(), [](const auto& it) { return it.second.done; });
    });

    choose("PLAY", "FORTRESS: START");
    choose("mutator none", "mutator mirror");
    choose("START", "PLAYING FORTRESS");
    play_until_ranked([](const Board& board) { return board.variant == "twist=mirror"; });

    choose("DAILY RUN", "START THE TRY THAT COUNTS");
    press('a', "PLAYING FORTRESS");
    play_until_ranked([](const Board& board) { return board.daily.has_value(); });

    choose("HALFSPACE CUP", "HALFSPACE CUP: START");
    press('a', "PLAYING HALFSPACE CUP");
    play_until_ranked([](const Board& board) { return board.game == "cup"; });

    choose("PLAY", "FORTRESS: START");
    choose("RACE FOR TWO", "RACE FOR TWO: START");
    press('a', "RACING FORTRESS");
    press('s', "PAUSED: RESUME");
    choose("END RACE", "FORTRESS: PLAY");
    CHECK(close().code == 0);

    start();
    press('a', "FORTRESS: START");
    find("mutator mirror");
    press('b', "FORTRESS: PLAY");
    choose("DAILY RUN", ": START");
    find("CALENDAR STREAK 1");
    press('b', "FORTRESS: DAILY RUN");
    choose("CAREER", "CAREER: FORTRESS");
    CHECK_FALSE(at("FORTRESS 0 OF 12"));
    press('a', "FORTRESS CAREER: siphon DONE");
    press('b', "CAREER: FORTRESS");
    press('b', "FORTRESS: CAREER");
    choose("HALFSPACE CUP", "HALFSPACE CUP: START");
    choose("HIGH SCORES", "HIGH SCORES: 1 AAA");
    press('a', "REPLAY: 0:");

    const Ending listed =
        Process({HALFSPACE_PROGRAM, "career", "fortress", "--json", "--data-dir", data_dir}).wait();
    CHECK(listed.out.find(R"({"game":"fortress","name":"siphon","done":true,)") !=
          std::string::npos);
    CHECK(listed.out.find(R"("name":"heartbreaker","done":false,)") != std::string::npos);
    CHECK(listed.out.find("\"pipe\"") == std::string::npos);
}
