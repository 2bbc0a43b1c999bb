// Which rules count as which edition, and what becomes of scores when a game is retuned.
#include "content/text/toml_edit.hpp"
#include "games/games.hpp"
#include "records/fake_disk.hpp"
#include "records/replay/recorder.hpp"
#include "records/walker.hpp"
#include "support/catch.hpp"
#include "support/effort.hpp"
#include "support/retune.hpp"
#include "support/scores.hpp"

using namespace halfspace;
using namespace halfspace::test;

namespace {

RuleSet identify(const Assets& assets, const GameInfo& info = walker) {
    return Editions(assets).identify(info, rule_files(info, assets));
}

// Walker as edition 1, in which fire scores 1, and then as edition 2, in which it scores 5.
Assets retuned_walker() {
    Assets assets = walker_assets();
    list_edition(assets, walker, 1);
    assets.set("walker/rules.toml", "points = 5");
    assets.set("walker/levels/2.toml", "");
    list_edition(assets, walker, 2);
    return assets;
}

void reverse_keys(TomlNode& node) {
    if (std::holds_alternative<TomlNode::Table>(node.value)) {
        std::reverse(node.children.begin(), node.children.end());
    }
    std::for_each(node.children.begin(), node.children.end(), reverse_keys);
}

} // namespace

TEST_CASE("the built-in rules are their game's newest edition") {
    const Assets assets;
    const Editions editions(assets);
    for (const GameInfo& info : all_games()) {
        const int newest = editions.newest(info.name);
        const std::string entry = edition_entry(assets, info, newest);
        INFO("After a release, a change of rules needs a new edition: see docs/develop/formats.md."
             "\nAdd this to assets/editions/editions.toml:\n"
             << edition_entry(assets, info, newest + 1));
        CHECK(assets.text("editions/editions.toml").find(entry) != std::string::npos);
        CHECK(identify(assets, info).edition == newest);
    }
}

TEST_CASE("the rule files of edition 1 are all there") {
    const Editions editions(Assets{});
    for (const GameInfo& info : all_games()) {
        const RuleSet rules = editions.identify(info, editions.first_edition(info));
        INFO("Copy the file of 0.1.0 to the same path under assets/editions/1/.");
        CAPTURE(rules.changed);
        CHECK(rules.edition == 1);
    }
}

TEST_CASE("the order of keys, which no hash counts, changes no run") {
    for (const GameInfo& info : all_games()) {
        const auto game = info.create({});
        Recorder recorder(*game, info, {}, {.seed = 3});
        while (recorder.replay().ticks() < effort(6000, 400) && !game->status().over) {
            recorder.tick(game->autopilot());
        }
        Replay replay = recorder.replay();
        for (auto& [path, text] : replay.rules) {
            TomlNode root = parse_toml_tree(text, path);
            reverse_keys(root);
            text = to_text(root);
        }
        CAPTURE(info.name);
        CHECK_FALSE(Editions(Assets{}).identify(info, replay.rules).modded);
        CHECK(verify(*start_replay(info, replay, {}), replay).value_or(Mismatch{}).cause.empty());
    }
}

TEST_CASE("rules are an edition's by their values, whatever their files say of themselves") {
    const Assets assets = retuned_walker();
    const Editions editions(assets);
    CHECK(identify(assets).edition == 2);
    RuleFiles files = walk(1).rules;
    files["walker/rules.toml"] = "# mine\nPoints = 1.0\nhint = 'GO'";
    files["mod.txt"] = "walker/rules.toml 00000000\n";
    const RuleSet old = editions.identify(walker, files);
    CHECK((old.edition == 1 && old.changed.empty() && !old.modded));

    files["walker/models.toml"] = "";
    const RuleSet repainted = editions.identify(walker, files);
    CHECK((repainted.edition == 1 && repainted.modded));

    files = walk(1).rules;
    files["walker/rules.toml"] = "edition = 1\npoints = 1000";
    const RuleSet edited = editions.identify(walker, files);
    CHECK((edited.edition == 0 && edited.modded));
    CHECK(edited.changed == std::vector<std::string>{"walker/rules.toml"});
    CHECK(edited.mod_tag() != repainted.mod_tag());
}

TEST_CASE("a game that is not listed has one edition, and a mod cannot list another") {
    Assets assets = walker_assets();
    CHECK(identify(assets).edition == 1);
    assets.set_from_mod("walker/rules.toml", "points = 9");
    assets.set_from_mod("editions/editions.toml", edition_entry(assets, walker, 1));
    CHECK(identify(assets).edition == 0);
}

TEST_CASE("no rule file of today leaks into an older replay") {
    constexpr std::array<std::string_view, 3> files{"walker/rules.toml", "walker/levels/",
                                                    "walker/bosses.toml"};
    GameInfo grown = walker;
    grown.rule_files = files;
    Assets assets = retuned_walker();
    assets.set("walker/bosses.toml", "");
    set_rule_files(grown, walk(1).rules, assets);
    CHECK(rule_files(grown, assets) == walk(1).rules);
}

TEST_CASE("after a retune the old board stays whole, with its replays, and stages stay open") {
    FakeDisk disk;
    {
        ScoreBook before(disk, disk.notify());
        for (int run = 1; run <= board_size; ++run) {
            enter(before, walk(run));
        }
        enter(before, walk(0, {.level = 3}));
    }
    const Assets assets = retuned_walker();
    const Editions editions(assets);
    ScoreBook book(disk, disk.notify());
    book.use_editions(editions, {&walker, 1});
    const auto add = [&](const Replay& replay) {
        const Board board = board_of(replay, {}, {}, editions.identify(walker, replay.rules));
        return book.add(score_of(replay, board, "NEW", {}), replay);
    };
    for (int run = 1; run <= board_size + 2; ++run) {
        Replay replay = walk(100 + run);
        replay.rules = rule_files(walker, assets);
        CHECK(add(replay) == 1);
    }
    // As from a save state of the release before.
    CHECK(add(walk(50)) == 1);

    ScoreBook again(disk, disk.notify());
    CHECK(again.scores().top({.game = "walker", .edition = 2}).back().points == 103);
    CHECK(again.scores().top({.game = "walker", .edition = 1}).front().points == 50);
    CHECK(again.scores().entries.size() == 2 * board_size + 1);
    for (const Score& score : again.scores().entries) {
        CHECK(again.replay(score));
    }
    CHECK(again.scores().furthest("walker", Difficulty::normal).level == 3);
    CHECK(disk.messages.empty());
}
