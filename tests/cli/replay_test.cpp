// --record, replay --verify and --data-dir, through the real binary.
#include "cli/arguments.hpp"
#include "records/replay/replay_file.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"

#include <nlohmann/json.hpp>

using namespace halfspace;
using namespace halfspace::test;
using Json = nlohmann::json;

namespace {

Ending program(Words words, const Words& environment = {}) {
    words.insert(words.begin(), HALFSPACE_PROGRAM);
    words.insert(words.begin(), environment.begin(), environment.end());
    return Process(words).wait();
}

Json record(const std::string& file, const std::string& pilot = "auto") {
    return Json::parse(program({"run", "fortress", "--seed", "5", "--ticks", "1000", "--pilot",
                                pilot, "--record", file, "--json"})
                           .out);
}

void check_fails(const Ending& outcome, const std::string& cause, int code = 1) {
    CAPTURE(outcome.err, cause);
    CHECK(outcome.code == code);
    CHECK(outcome.err.find(cause) != std::string::npos);
}

} // namespace

TEST_CASE("a recorded run verifies, and ends as the run did") {
    const Folder folder;
    const std::string file = folder / "caf\xc3\xa9 run.hsr";
    const Json run = record(file, GENERATE("auto", "random"));
    const Ending outcome = program({"replay", file, "--verify", "--json"});
    REQUIRE(outcome.code == 0);
    const Json report = Json::parse(outcome.out);
    CHECK(report.at("verified") == true);
    CHECK(report.at("first_bad_tick").is_null());
    CHECK(report.at("standard_rules") == true);
    CHECK(report.at("assisted") == false);
    for (const char* key :
         {"game", "seed", "ticks", "score", "lives", "over", "state_hash", "frame_hash"}) {
        CHECK(report.at(key) == run.at(key));
    }
}

TEST_CASE("a replay that does not hold up exits with 1 and the cause") {
    const Folder folder;
    const std::string file = folder / "run.hsr";
    record(file);
    const std::string good = read_file(file);
    Replay replay = decode_replay(good, file);
    const auto verified = [&](const std::string& bytes) {
        write_file(file, bytes);
        return program({"replay", file, "--verify", "--json"});
    };

    replay.checkpoints.at(9).status.score += 50;
    const Ending forged = verified(encode_replay(replay));
    check_fails(forged, file + ": first bad tick 600: score is");
    CHECK(Json::parse(forged.out).at("first_bad_tick") == 600);
    CHECK(Json::parse(forged.out).at("verified") == false);

    replay.rules.begin()->second = "[";
    check_fails(verified(encode_replay(replay)), file + ": its rules cannot be used: fortress/");
    replay.game = "chess";
    check_fails(verified(encode_replay(replay)), "of 'chess', a game that this version");
    check_fails(verified(good.substr(0, 500)), file + ": the replay is cut short");
    check_fails(program({"replay", folder / "none.hsr", "--verify"}), "No such file");
    check_fails(program({"replay", folder / "", "--verify"}), "this is a folder");
}

TEST_CASE("--record is checked before the run") {
    const Folder folder;
    const std::string file = folder / "script";
    write_file(file, "5 fire");
    check_fails(program({"run", "fortress", "--record", folder / "no/run.hsr"}), "cannot write");
    check_fails(program({"run", "fortress", "--record", file, "--input", file}), "of its own", 2);
    check_fails(program({"run", "fortress", "--record", file + ".hsr", "--ticks", "9000000"}),
                "at most", 2);
    CHECK(read_file(file) == "5 fire");
}

TEST_CASE("the data folder is --data-dir, or under XDG_DATA_HOME, or under the home folder") {
    const Folder folder;
    const std::string home = "HOME=" + folder / "home";
    const std::string data = "XDG_DATA_HOME=" + folder / "data";
    const auto found = [](const Words& words, const Words& environment) {
        return Json::parse(program(words, environment).out).at("data_dir");
    };
    CHECK(found({"info", "--json", "--data-dir", folder / "own"}, {home, data}) == folder / "own");
    CHECK(found({"--data-dir", folder / "own", "info", "--json"}, {}) == folder / "own");
    CHECK(found({"info", "--json"}, {home, data}) == folder / "data/halfspace");
    CHECK(found({"info", "--json"}, {home, "XDG_DATA_HOME=relative"}) ==
          folder / "home/.local/share/halfspace");
    CHECK(found({"info", "--json"}, {"HOME="}).is_null());
    CHECK(program({"run", "fortress", "--ticks", "9", "--data-dir", folder / "own"}).code == 0);
    CHECK(std::filesystem::is_empty(folder / ""));
}

TEST_CASE("a flag names a choice and its value, and leaves the others as they were") {
    static constexpr std::array<std::string_view, 2> values{"one", "two"};
    static constexpr std::array<Choice, 2> choices{{{"lanes", values}, {"players", values}}};
    GameInfo game{};
    game.choices = choices;
    Options options;
    const auto [choice, value] = parse_choose(game, "Players=TWO");
    options.chosen.at(choice) = value;
    CHECK(options.setup({.chosen = {1, 0}}).chosen == Chosen{1, 1});
    using Catch::Matchers::EndsWith;
    CHECK_THROWS_WITH(parse_choose(game, "two"), EndsWith("as in lanes=two, not 'two'"));
    CHECK_THROWS_WITH(parse_choose(game, "player=two"), EndsWith("did you mean 'players'?"));
    CHECK_THROWS_WITH(parse_choose(game, "players=tww"), EndsWith("did you mean 'two'?"));
}
