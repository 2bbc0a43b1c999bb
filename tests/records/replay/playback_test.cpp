// Recording, verifying, rewinding and watching.
#include "records/replay/playback.hpp"
#include "records/replay/recorder.hpp"
#include "records/walker.hpp"
#include "support/catch.hpp"

using namespace halfspace;
using namespace halfspace::test;

namespace {

// The first bad tick and its cause, or "valid".
std::string verdict(const Replay& replay, const Assets& assets = walker_assets()) {
    const auto mismatch = verify(*start_replay(walker, replay, assets), replay);
    return mismatch ? std::to_string(mismatch->tick) + ": " + mismatch->cause : "valid";
}

Checkpoint after_strides(int ticks) {
    return {{.score = ticks, .lives = 1}, {to_float(2 * ticks), 0, to_float(ticks)}};
}

} // namespace

TEST_CASE("a recording has its inputs, its rules and a checkpoint a second") {
    const Replay replay = walk(150);
    CHECK(replay.inputs == std::vector(150, stride));
    CHECK(replay.rules == RuleFiles{{"walker/levels/1.toml", "# the first\n"},
                                    {"walker/rules.toml", "points = 1\n"}});
    CHECK(replay.checkpoints == std::vector{after_strides(60), after_strides(120)});
    CHECK(replay.end == after_strides(150));
    CHECK(verdict(replay) == "valid");
    CHECK(verdict(walk(0)) == "valid");
}

TEST_CASE("a replay outlives tuning and new levels") {
    Assets later = walker_assets(7);
    later.set("walker/levels/2.toml", "");
    CHECK(verdict(walk(150), later) == "valid");
}

TEST_CASE("verifying names the first tick that is wrong") {
    Replay replay = walk(150);
    replay.end.status.score = 9000;
    CHECK(verdict(replay) == "150: score is 150, but the replay has 9000");
    replay.inputs[60].x = 3;
    CHECK(verdict(replay) == "120: the player is not where the replay has it");
    replay.inputs[59].set(Button::fire, false);
    CHECK(verdict(replay) == "60: score is 59, but the replay has 60");
    replay.inputs[9].set(Button::action);
    CHECK(verdict(replay) == "10: the run is over, but the replay goes on");
}

TEST_CASE("a recording ends with its run, and fire does not start another") {
    Session session;
    session.recorder.tick(stride);
    session.recorder.tick(holding(Button::action));
    for (int tick = 0; tick < 200; ++tick) {
        session.recorder.tick(tick % 2 == 0 ? stride : Input{});
    }
    CHECK(session.game.status().over);
    CHECK(session.recorder.replay().ticks() == 2);
    CHECK(verdict(session.recorder.replay()) == "valid");
}

TEST_CASE("slowing, rewinding and practice mark a run, until the next starts") {
    Session session;
    Rewinder rewinder(session.recorder);
    const Replay& replay = session.recorder.replay();
    CHECK(rewinder.rewind(5) == 0);
    CHECK_FALSE(replay.assisted());
    session.recorder.mark_slowed();
    CHECK(replay.assisted());
    rewinder.start({});
    CHECK(replay == walk(0));
    rewinder.tick(stride);
    CHECK(rewinder.rewind(1) == 1);
    CHECK(replay.assisted());
    CHECK(walk(1, {.stage = 2}).assisted());
    CHECK(walk(1, {.level = 2}).assisted());
    CHECK_FALSE(walk(1, {.seed = 5, .difficulty = Difficulty::easy}).assisted());
}

TEST_CASE("rewinding reaches each tick of the last ten seconds, and no more") {
    const int length = GENERATE(7, 600, 1000, 1019, 1021);
    Session session;
    Rewinder rewinder(session.recorder);
    for (int tick = 0; tick < length; ++tick) {
        rewinder.tick(stride);
    }
    for (int tick = length - 1; tick >= std::max(0, length - 600); --tick) {
        REQUIRE(rewinder.rewind(1) == 1);
        REQUIRE(observe(session.game) == after_strides(tick));
    }
    CHECK(rewinder.rewind(1) == 0);
    rewinder.tick(stride);
    CHECK(rewinder.rewind(100) == 1);
}

TEST_CASE("a run can be taken back from its end and played another way") {
    Session session;
    Rewinder rewinder(session.recorder);
    for (int tick = 0; tick < 400; ++tick) {
        rewinder.tick(tick < 100 ? stride : tick < 199 ? Input{.x = -9} : holding(Button::action));
    }
    REQUIRE(rewinder.rewind(100) == 100);
    for (int tick = 100; tick < 250; ++tick) {
        rewinder.tick(stride);
    }
    REQUIRE(rewinder.rewind(85) == 85);
    Replay expected = walk(165);
    expected.assists.rewound = true;
    CHECK(session.recorder.replay() == expected);
}

TEST_CASE("playback pauses, steps, seeks and changes speed") {
    Playback playback(walker, walk(1000), walker_assets());
    const auto is_at = [&](int tick) {
        return playback.position() == tick && observe(playback.game()) == after_strides(tick);
    };
    const auto let_pass = [&](int ticks) {
        int played = 0;
        for (; ticks > 0; --ticks) {
            played += playback.tick();
        }
        return played;
    };
    CHECK(let_pass(10) == 10);
    playback.set_speed(25);
    CHECK(let_pass(40) == 10);
    playback.set_speed(400);
    CHECK(let_pass(10) == 40);
    playback.set_paused(true);
    playback.seek(59);
    CHECK(let_pass(10) == 0);
    CHECK(is_at(59));
    playback.seek(61);
    CHECK(is_at(61));
    for (const int tick : {500, 0, 480, 700, 119, 120, 999, 1}) {
        playback.seek(tick);
        CHECK(is_at(tick));
    }
    playback.seek(-5);
    CHECK(is_at(0));
    playback.seek(998);
    playback.set_paused(false);
    CHECK(let_pass(10) == 2);
    CHECK(playback.at_end());
    CHECK_FALSE(playback.mismatch());
}

TEST_CASE("playback notices when it parts from the recording") {
    Replay replay = walk(300);
    replay.inputs[130].y = 1;
    Playback playback(walker, replay, walker_assets());
    playback.seek(179);
    CHECK_FALSE(playback.mismatch());
    playback.seek(5000);
    CHECK(playback.mismatch().value_or(Mismatch{}).tick == 180);
}

TEST_CASE("a ghost is where the player was, in any order of asking") {
    Ghost ghost(walker, walk(100), walker_assets());
    for (const int tick : {0, 40, 3, 100, 99}) {
        CHECK(ghost.at(tick).value_or(Marker{{1, 1, 1}}).position == after_strides(tick).position);
    }
    CHECK_FALSE(ghost.at(101));
    CHECK_FALSE(ghost.at(-1));
}

TEST_CASE("a ghost finds levels that it has forgotten, without asking its pilot again") {
    // Levels of ten ticks, whose second stage begins after four.
    int asked = 0;
    const Pilot pilot = [&asked](const Game&) {
        ++asked;
        return Input(stride).set(Button::up, asked == 4).set(Button::down, asked % 10 == 0);
    };
    Replay outline = walk(65);
    outline.end.status.level = 7;
    Ghost ghost(walker, outline, walker_assets(), pilot);
    for (const int level : {1, 3, 6, 3, 5, 4, 7, 1, 2, 6}) {
        CAPTURE(level);
        CHECK(ghost.in_level(level, 3).value_or(Marker{}).position ==
              after_strides(10 * level - 7).position);
        CHECK_FALSE(ghost.in_level(level, 10));
        CHECK(ghost.split(level, 2) == (level == 1 ? 4 : 0));
    }
    CHECK(ghost.at(2).value_or(Marker{}).position == after_strides(2).position);
    CHECK(asked == 65);
}
