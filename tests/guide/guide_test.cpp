// The two guides, and the games in examples/pearls and examples/lantern that they make.
#include "../arcade/player.hpp"
#include "audio/sound_bank.hpp"
#include "content/file.hpp"
#include "math/random.hpp"
#include "pearls/pearls.hpp"
#include "support/catch.hpp"

#include <filesystem>
#include <map>
#include <utility>

using namespace halfspace;

namespace {

using Files = std::map<std::string, std::string>;

// A block of the guide belongs to the file in a line "Put this in `PATH`:" or "Add this to `PATH`:"
// before it. A blank line goes between the blocks of one file.
Files guide_files(const std::string& page) {
    Files files;
    std::string path;
    bool in_block = false;
    const std::string guide = read_text_file(SOURCE_FOLDER "/docs/make/" + page);
    for (const std::string_view line : split_lines(guide)) {
        if (line.starts_with("```")) {
            path = in_block ? "" : path;
            in_block = !in_block;
        } else if (in_block && !path.empty()) {
            files[path].append(line).append("\n");
        } else if ((line.starts_with("Put this in `") || line.starts_with("Add this to `")) &&
                   line.ends_with("`:")) {
            path = line.substr(13, line.size() - 15);
            files[path] += files[path].empty() ? "" : "\n";
        }
    }
    return files;
}

// All but its pictures.
Files example_files(const std::string& name) {
    const std::filesystem::path folder = SOURCE_FOLDER "/examples/" + name;
    Files files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        const std::string path = entry.path().lexically_relative(folder).generic_string();
        if (entry.is_regular_file() && !path.ends_with(".png")) {
            files[path] = read_text_file(entry.path().string());
        }
    }
    return files;
}

Assets example_assets() {
    Assets assets;
    for (const auto& [path, text] : example_files("pearls")) {
        if (path.starts_with("assets/")) {
            assets.set(path.substr(7), text);
        }
    }
    return assets;
}

void check_same(Files guide, const Files& example) {
    REQUIRE(example.size() > 5);
    CHECK(guide.size() == example.size());
    for (const auto& [path, text] : example) {
        CAPTURE(path);
        CHECK(guide[path] == text);
    }
}

} // namespace

TEST_CASE("the first guide's code is the example's, letter for letter") {
    Files example;
    for (const auto& [path, text] : example_files("pearls")) {
        example[path.starts_with("pearls.") ? "pearls/" + path : path] = text;
    }
    // The example's own is for inside the checkout, and the guide's is for a project.
    const Files guide = guide_files("make-a-game.md");
    const std::string inside = std::exchange(example["CMakeLists.txt"], guide.at("CMakeLists.txt"));
    CHECK(read_text_file(SOURCE_FOLDER "/docs/make/your-project.md").find(inside) !=
          std::string::npos);
    check_same(guide, example);
}

TEST_CASE("the second guide's code is the example's, letter for letter") {
    check_same(guide_files("a-larger-game.md"), example_files("lantern"));
}

TEST_CASE("the example's autopilot gathers pearls, and an idle player is caught by the tide") {
    const Assets assets = example_assets();
    const SoundBank bank(assets);
    CHECK(bank.sound("pearls", "chime") != nullptr);
    CHECK(bank.sound("pearls", "sink") != nullptr);
    const auto game = pearls::info().create(assets);
    for (int tick = 0; tick < 3600; ++tick) {
        game->tick(game->autopilot());
    }
    CHECK_FALSE(game->status().over);
    CHECK(game->status().score >= 200);

    game->start({});
    for (int tick = 0; tick < 420; ++tick) {
        REQUIRE_FALSE(game->status().over);
        game->tick({});
    }
    CHECK(game->status().over);
}

TEST_CASE("in the arcade the example has a menu, rewind, scores and replays") {
    const Assets assets = example_assets();
    const std::array games{pearls::info()};
    test::Player player;
    const Host host;
    player.app = std::make_unique<App>(games, assets, player.disk, host);
    player.hands.in_use = Device::keyboard;
    player.choose({"PLAY", "START"});
    REQUIRE(player.place() == "PLAYING PEARLS");

    // Without the rewind, the tide would go out after 420 ticks.
    const bool rewinds = GENERATE(false, true);
    if (rewinds) {
        player.wait(400);
        player.hold("r", 400);
        player.wait(100);
        CHECK(player.place() == "PLAYING PEARLS");
        return;
    }
    // Steering at random and retrying, the player comes upon a pearl sooner or later.
    Random random;
    for (int turn = 0; turn < 2000 && !player.place().starts_with("GAME OVER: INITIAL"); ++turn) {
        const std::array keys{"left", "right", "up", "down"};
        player.hold(keys.at(static_cast<std::size_t>(random.below(4))), 40);
        if (player.place().starts_with("GAME OVER")) {
            player.wait(100);
            if (!player.place().starts_with("GAME OVER: INITIAL")) {
                player.choose({"RETRY"});
            }
        }
    }
    player.app->close();
    const std::vector<Score> scores = player.saved({"pearls"});
    REQUIRE(scores.size() == 1);
    CHECK(scores[0].points >= 10);

    player.app = std::make_unique<App>(games, assets, player.disk, host);
    player.choose({"HIGH SCORES", "1 "});
    player.wait(3000);
    CHECK(player.place().ends_with("END, SCORE " + std::to_string(scores[0].points)));
    CHECK(player.app->message().empty());
}
