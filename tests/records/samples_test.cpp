// Files that released versions wrote. None of them may ever be changed, or stop working.
#include "games/games.hpp"
#include "records/fake_disk.hpp"
#include "records/replay/replay_file.hpp"
#include "records/scores/score_book.hpp"
#include "records/settings/settings_store.hpp"
#include "records/walker.hpp"
#include "support/catch.hpp"

#include <filesystem>
#include <fstream>
#include <sstream>

using namespace halfspace;
using namespace halfspace::test;

namespace {

std::string sample(const std::filesystem::path& name) {
    std::ostringstream bytes;
    bytes << std::ifstream(HALFSPACE_SAMPLES / name, std::ios::binary).rdbuf();
    return bytes.str();
}

} // namespace

TEST_CASE("settings of version 1 are read, and every one is saved") {
    Settings expected{.difficulty = Difficulty::hard,
                      .speed = 75,
                      .ghost = false,
                      .hints = false,
                      .initials = "Z.9",
                      .dead_zone = 12,
                      .invert_y = true,
                      .auto_fire = true,
                      .rumble = 40,
                      .master_volume = 55,
                      .music_volume = 0,
                      .effects_volume = 90,
                      .resolution = 480,
                      .scaling = Scaling::fit,
                      .fullscreen = true,
                      .vsync = false,
                      .crt = true,
                      .reduce_flashing = true,
                      .reduce_shake = true,
                      .overlay = Overlay::wireframe};
    expected.keys.codes = {
        {{12, 96}, {14}, {13}, {15}, {224, 135}, {229}, {43}, {53}, {39}, {76}, {70}, {58}, {}}};
    expected.pad.codes = {{{3}, {0}, {2}, {1}, {31}, {30}, {9}, {8}, {4}, {6}, {20}, {16}, {25}}};
    // The controls that came later get those of their keys and buttons that the file leaves free.
    for (const auto& [control, key] : {std::pair{Control::special, 25},
                                       {Control::swap, 5},
                                       {Control::turn_left, 20},
                                       {Control::turn_right, 8},
                                       {Control::fire_2, 18},
                                       {Control::action_2, 24}}) {
        expected.keys[control] = {key};
    }
    expected.pad[Control::turn_right] = {10};
    FakeDisk disk;
    disk.files["settings.toml"] = sample("settings-1.toml");
    CHECK(SettingsStore(disk, disk.notify()).get() == expected);

    disk.files.clear();
    SettingsStore(disk, disk.notify()).set(expected);
    CHECK(SettingsStore(disk, disk.notify()).get() == expected);
    CHECK(disk.messages.empty());
}

TEST_CASE("scores of version 1 are read") {
    FakeDisk disk;
    disk.files["scores.toml"] = sample("scores-1.toml");
    const Date day{2031, 4, 9};
    const Scores expected{
        {{{"fortress"}, 48200, "ACE", {2, 3}, day, "fortress-48200-00112233445566ff.hsr"},
         {{"fortress", Difficulty::easy, true, day},
          900,
          "B. ",
          {1, 1},
          day,
          "fortress-900-ab.hsr"}},
        {{"fortress", Difficulty::normal, {2, 3}}}};
    CHECK(ScoreBook(disk, disk.notify()).scores() == expected);
    CHECK(disk.messages.empty());
}

TEST_CASE("a replay of format 1 is read") {
    Session session({.seed = 1ULL << 40, .level = 2, .difficulty = Difficulty::hard, .stage = 3},
                    5);
    session.recorder.mark_slowed();
    for (int tick = 0; tick < 130; ++tick) {
        session.recorder.tick(Input{.x = static_cast<std::int8_t>(tick * tick),
                                    .y = static_cast<std::int8_t>(60 - tick)}
                                  .set(Button::fire, tick % 7 < 3)
                                  .set(Button::action, tick == 129));
    }
    CHECK(decode_replay(sample("replay-1.hsr"), "") == session.recorder.replay());
}

TEST_CASE("settings of version 2 are read") {
    Settings expected{
        .choices = {{"flight", "aircraft=kite mode=endless"}, {"invaders", "players=two"}}};
    expected.keys[Control::special] = {9};
    expected.keys[Control::fire_2] = {98, 228};
    expected.pad[Control::swap] = {8};
    FakeDisk disk;
    disk.files["settings.toml"] = sample("settings-2.toml");
    CHECK(SettingsStore(disk, disk.notify()).get() == expected);

    disk.files.clear();
    SettingsStore(disk, disk.notify()).set(expected);
    CHECK(SettingsStore(disk, disk.notify()).get() == expected);
    CHECK(disk.messages.empty());
}

TEST_CASE("scores of version 2 are read") {
    FakeDisk disk;
    disk.files["scores.toml"] = sample("scores-2.toml");
    const Board two{.game = "invaders", .variant = "players=two"};
    const Scores expected{
        {{two, 3100, "DUO", {4, 1}, {2031, 4, 9}, "invaders-3100-ab.hsr", 2147483647}},
        {{"invaders", Difficulty::normal, {4, 1}, "players=two"},
         {"invaders", Difficulty::normal, {2, 1}}}};
    CHECK(ScoreBook(disk, disk.notify()).scores() == expected);
    CHECK(disk.messages.empty());
}

TEST_CASE("settings and scores of version 3 are read") {
    FakeDisk disk;
    disk.files = {{"settings.toml", sample("settings-3.toml")},
                  {"scores.toml", sample("scores-3.toml")}};
    CHECK(SettingsStore(disk, disk.notify()).get() ==
          Settings{.last_game = "loop",
                   .difficulties = {{"pipe", "hard"}},
                   .twists = {{"pipe", "needle mirror"}}});
    const std::string mod = "mod=0123456789abcdef";
    const Board second{.game = "pipe", .difficulty = Difficulty::hard, .edition = 2};
    const Board modded{
        .game = "pipe", .difficulty = Difficulty::hard, .variant = mod, .edition = 0};
    const Scores expected{
        {{second, 900, "NEW", {3, 1}, {2031, 4, 9}, "", 7, true},
         {modded, 800, "MOD", {2, 1}, {2031, 4, 8}, "pipe-800-ab.hsr"}},
        {{"pipe", Difficulty::hard, {2, 1}, mod}},
        {{{{"pipe", "daylight"}, {2}}, {{"pipe", "magpie"}, {40, Date{2031, 4, 9}}}},
         {{{"loop", 2}, 3}},
         {{"pipe", {{2031, 4, 9}, 7}}}}};
    CHECK(ScoreBook(disk, disk.notify()).scores() == expected);
    CHECK(disk.messages.empty());
}

TEST_CASE("a replay of format 2 is read") {
    Session session({.seed = 5, .chosen = {2, 0, 1, 200}});
    for (int button = 15; button >= 5; --button) {
        session.recorder.tick(holding(static_cast<Button>(button)));
    }
    CHECK(decode_replay(sample("replay-2.hsr"), "") == session.recorder.replay());
}

TEST_CASE("every released replay still verifies") {
    const std::filesystem::path folder = HALFSPACE_SAMPLES "/released";
    int verified = 0;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        CAPTURE(entry.path());
        const Replay replay = decode_replay(sample(entry.path()), entry.path().string());
        const GameInfo* const info = find_game(replay.game);
        REQUIRE(info != nullptr);
        CHECK(replay.end.status.score > 0);
        CHECK(Editions(Assets{}).identify(*info, replay.rules).edition > 0);
        const Mismatch mismatch =
            verify(*start_replay(*info, replay, {}), replay).value_or(Mismatch{});
        CAPTURE(mismatch.tick, mismatch.cause);
        CHECK(mismatch.cause.empty());
        ++verified;
    }
    CHECK(verified >= 15);
}
