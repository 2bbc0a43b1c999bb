// `run --wav`, through the real binary.
#include "audio/mixer.hpp"
#include "games/games.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"

#include <algorithm>

using namespace halfspace;
using namespace halfspace::test;
using namespace std::string_literals;

namespace {

Ending run(const Words& more) {
    Words command{HALFSPACE_PROGRAM, "run", std::string(all_games().front().name)};
    command.insert(command.end(), more.begin(), more.end());
    return Process(command).wait();
}

} // namespace

TEST_CASE("--wav writes what the mixer makes of the run, and changes nothing else") {
    const Folder folder;
    const Ending outcome = run({"--ticks", "600", "--wav", folder / "run.wav"});
    REQUIRE(outcome.code == 0);
    CHECK(outcome.out == run({"--ticks", "600"}).out);

    // Ten seconds at 48,000 frames of 4 bytes: 0x1d4c00 bytes.
    const std::string file = read_file(folder / "run.wav");
    REQUIRE(file.size() == 44 + 1'920'000);
    CHECK(file.substr(0, 44) == "RIFF\x24\x4c\x1d\0WAVEfmt \x10\0\0\0\1\0\2\0\x80\xbb\0\0\0\xee\2\0"
                                "\4\0\x10\0data\0\x4c\x1d\0"s);
    CHECK(file.ends_with("\0\0"s));

    const GameInfo& info = all_games().front();
    const auto game = info.create({});
    Mixer mixer(Assets{});
    std::string expected;
    std::array<std::int16_t, 1600> samples{};
    for (int tick = 0; tick < 599; ++tick) {
        game->tick(game->autopilot());
        mixer.follow(info.name, *game);
        mixer.mix(samples);
        for (const std::int16_t sample : samples) {
            expected += {static_cast<char>(sample), static_cast<char>(sample >> 8)};
        }
    }
    CHECK(std::count(expected.begin(), expected.end(), '\0') < std::ssize(expected) * 99 / 100);
    CHECK(file.compare(44, expected.size(), expected) == 0);
}

TEST_CASE("a --wav that cannot be written stops the run before it makes anything") {
    const Folder folder;
    const Ending missing = run({"--shot", folder / "a.png", "--wav", folder / "none/a.wav"});
    CHECK(missing.code == 1);
    CHECK(missing.err.find("cannot write '" + folder / "none/a.wav") != std::string::npos);
    CHECK(read_file(folder / "a.png").empty());

    write_file(folder / "script", "10 fire\n");
    CHECK(run({"--input", folder / "script", "--wav", folder / "script"}).code == 2);
    CHECK(read_file(folder / "script") == "10 fire\n");
}
