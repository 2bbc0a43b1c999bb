// The scores command, through the real binary.
#include "cli/mod.hpp"
#include "games/games.hpp"
#include "records/replay/editions.hpp"
#include "support/edits.hpp"
#include "support/program.hpp"

using namespace halfspace;
using namespace halfspace::test;

namespace {

constexpr const char* sample_folder = HALFSPACE_SOURCE "/tests/records/samples/";

Json scores_in(const Folder& folder, const std::string& game = "") {
    return json_of("scores " + game + " --data-dir", {folder / ""})["scores"];
}

} // namespace

TEST_CASE("scores lists every stored score with its board, edition and replay") {
    const Folder folder;
    CHECK(scores_in(folder) == Json::array());
    CHECK(program("scores --data-dir", {folder / ""}).out == "There are no scores yet.\n");
    CHECK(std::filesystem::is_empty(folder / ""));

    const std::string old = read_file(std::string(sample_folder) + "scores-1.toml");
    write_file(folder / "scores.toml", old);
    const Json scores = scores_in(folder, "Fortress");
    REQUIRE(scores.size() == 2);
    CHECK(scores[0]["board"] == "easy assisted daily 2031-04-09");
    CHECK(scores[1] == Json{{"game", "fortress"},
                            {"board", "normal"},
                            {"edition", 1},
                            {"place", 1},
                            {"initials", "ACE"},
                            {"score", 48200},
                            {"ticks", nullptr},
                            {"medal", nullptr},
                            {"level", 2},
                            {"stage", 3},
                            {"date", "2031-04-09"},
                            {"replay", folder / "replays/fortress-48200-00112233445566ff.hsr"}});
    CHECK(scores_in(folder, "pipe").empty());
    CHECK(read_file(folder / "scores.toml") == old);

    write_file(folder / "scores.toml", read_file(std::string(sample_folder) + "scores-3.toml"));
    CHECK(scores_in(folder)[0]["replay"].is_null());
    CHECK(scores_in(folder)[1]["edition"].is_null());
    CHECK_THAT(program("scores --data-dir", {folder / ""}).out,
               Catch::Matchers::StartsWith("pipe, edition 2, hard\n"
                                           "   1  NEW       900  2031-04-09  no replay\n\n"));

    check_refused(program("scores pip"), 2, "did you mean 'pipe'?");
    write_file(folder / "scores.toml", "version = 99");
    check_refused(program("scores --data-dir", {folder / ""}), 1, "from a newer Halfspace");
}

// 0.1.0 wrote the sample, under a mod with this one change.
TEST_CASE("a mod of format 1 keeps the boards that it had, whatever becomes of its comments") {
    const Folder folder;
    std::filesystem::copy(std::string(sample_folder) + "modded-1", folder / "",
                          std::filesystem::copy_options::recursive);
    const GameInfo& game = *find_game("invaders");
    const Editions editions(Assets{});
    const std::string rules = editions.first_edition(game).at("invaders/rules.toml");
    std::filesystem::create_directories(folder / "mod/invaders");
    write_file(folder / "mod/invaders/rules.toml",
               "# A new comment.\n" + replaced(rules, "creature = 10 ", "creature = 700 "));
    const Assets assets = load_mod(folder / "mod").assets;
    const Json scores = scores_in(folder);
    REQUIRE(scores.size() == 1);
    CHECK(scores[0]["board"] ==
          "normal " + editions.identify(game, rule_files(game, assets)).mod_tag());
    CHECK(json_of("replay --verify", {scores[0]["replay"].get<std::string>()})["score"] ==
          scores[0]["score"]);
}
