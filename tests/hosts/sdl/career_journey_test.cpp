// A new player's first evening in a real window, and what is left of it the next time.
#include "support/visit.hpp"

using namespace halfspace;
using namespace halfspace::test;

namespace {

struct Newcomer : Visit {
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

    // Holds two keys, spell after spell, until the data folder has what is wanted. A pause ends
    // each spell, and saves the score.
    void play_until(const std::string& one, const std::string& other,
                    const std::function<bool(Scores)>& wanted) {
        for (int spells = 0; !wanted(stored()); ++spells) {
            REQUIRE(spells < 200);
            if (at("PAUSED")) {
                press('a', "PLAYING");
            }
            await_frames(2);
            x.xdotool(
                {"keydown", one, "keydown", other, "sleep", "0.7", "keyup", other, "keyup", one});
            press('s', "PAUSED: RESUME");
        }
    }

    // Then it ends the run, and goes back to the title.
    void play_until_ranked(const std::function<bool(const Board&)>& wanted) {
        play_until("Up", "space", [&](const Scores& scores) {
            return std::any_of(scores.entries.begin(), scores.entries.end(),
                               [&](const Score& score) { return wanted(score.board); });
        });
        choose("END RUN", "END RUN?");
        choose("YES", "RUN ENDED: INITIAL");
        press('b', "RUN ENDED: RETRY");
        press('b', "LOOP: ");
    }
};

} // namespace

TEST_CASE_METHOD(Newcomer, "a challenge, an unlock, a daily run, a cup, a race, and a restart") {
    start();
    // It is the game's time that has to pass here, and a small picture holds that up least.
    resize({320, 240});
    for (const std::string game : {"FLIGHT", "PIPE", "LOOP"}) {
        press('r', game + ": PLAY");
    }
    press('a', "LOOP: START");
    press('a', "PLAYING LOOP");
    // It brakes, winds up and lets go, five times.
    play_until("Down", "x", [](Scores scores) {
        return scores.career.challenges[{"loop", "meteor"}].done.has_value();
    });
    play_until_ranked([](const Board& board) { return board.game == "loop"; });

    choose("PLAY", "LOOP: START");
    choose("mutator none", "mutator mirror");
    choose("START", "PLAYING LOOP");
    play_until_ranked([](const Board& board) { return board.variant == "twist=mirror"; });

    choose("DAILY RUN", "START THE TRY THAT COUNTS");
    press('a', "PLAYING LOOP");
    play_until_ranked([](const Board& board) { return board.daily.has_value(); });

    choose("HALFSPACE CUP", "HALFSPACE CUP: START");
    press('a', "PLAYING HALFSPACE CUP");
    play_until_ranked([](const Board& board) { return board.game == "cup"; });

    choose("PLAY", "LOOP: START");
    choose("RACE FOR TWO", "RACE FOR TWO: START");
    press('a', "RACING LOOP");
    press('s', "PAUSED: RESUME");
    choose("END RACE", "LOOP: PLAY");
    CHECK(close().code == 0);

    start();
    press('a', "LOOP: START");
    find("mutator mirror");
    press('b', "LOOP: PLAY");
    choose("DAILY RUN", ": START");
    find("CALENDAR STREAK 1");
    press('b', "LOOP: DAILY RUN");
    choose("CAREER", "CAREER: LOOP");
    choose("LOOP", "LOOP CAREER");
    find("meteor DONE");
    press('b', "CAREER: LOOP");
    press('b', "LOOP: CAREER");
    choose("HALFSPACE CUP", "HALFSPACE CUP: START");
    choose("HIGH SCORES", "HIGH SCORES: 1 AAA");
    press('a', "REPLAY: 0:");

    const Ending listed =
        Process({HALFSPACE_PROGRAM, "career", "loop", "--json", "--data-dir", data_dir}).wait();
    CHECK(listed.out.find(R"({"game":"loop","name":"meteor","done":true,)") != std::string::npos);
    CHECK(listed.out.find(R"("name":"mainspring","done":false,)") != std::string::npos);
    CHECK(listed.out.find("\"pipe\"") == std::string::npos);
}
