// Mods in the arcade: whose scores are whose, and what a reload does to a run.
#include "arcade/session/content_check.hpp"
#include "games/games.hpp"
#include "player.hpp"
#include "support/catch.hpp"
#include "support/edits.hpp"
#include "support/retune.hpp"

using namespace halfspace;
using namespace halfspace::test;

namespace {

Assets with_edit(const std::string& path, const std::string& from, const std::string& to,
                 Assets assets = {}) {
    assets.set_from_mod(path, replaced(assets.text(path), from, to));
    return assets;
}

Assets rich_kills(Assets assets = {}) {
    return with_edit("invaders/rules.toml", "creature = 10 ", "creature = 700 ", std::move(assets));
}

Assets repainted(Assets assets = {}) {
    return with_edit("palette.toml", "#1aa3a3", "#ff00ff", std::move(assets));
}

std::string tag_of(const RuleFiles& files, std::string_view game = "invaders") {
    return Editions(Assets{}).identify(*find_game(game), files).mod_tag();
}

std::string tag_under(const Assets& assets, std::string_view game = "invaders") {
    return tag_of(rule_files(*find_game(game), assets), game);
}

bool verifies_without_mod(const Replay& replay) {
    return !verify(*start_replay(*find_game(replay.game), replay, {}), replay);
}

// In a run of invaders, where holding fire soon scores.
struct Modder : Player {
    explicit Modder(const Assets& assets = {}) : Player({find_game("invaders"), 1}) {
        app->reload(assets);
        app->play({.game = find_game("invaders"), .keep_seed = true});
    }

    void shoot() { hold("a", 400); }

    // The run that this ends, if it was recorded.
    std::optional<Replay> restart() {
        const std::size_t before = runs.size();
        app->interrupt();
        choose({"RESTART", "YES"});
        return runs.size() > before ? std::optional(runs.back()) : std::nullopt;
    }

    std::vector<Score> scores_under(const Assets& assets) {
        const std::string tag = tag_under(assets);
        const int edition = tag.empty() ? Editions(assets).newest("invaders") : 0;
        return saved({.game = "invaders", .variant = tag, .edition = edition});
    }
};

} // namespace

TEST_CASE("a mod's tag follows its rules, and marks only the games that it changes") {
    CHECK(tag_under({}).empty());
    CHECK(tag_under(rich_kills()).starts_with("mod="));
    CHECK(tag_under(rich_kills(), "pipe").empty());
    CHECK(tag_under(repainted(rich_kills())) == tag_under(rich_kills()));
    CHECK(tag_under(with_edit("invaders/rules.toml", "creature = 10 ", "creature = 9 ")) !=
          tag_under(rich_kills()));
    CHECK(!tag_under(repainted()).empty());
    CHECK(tag_under(repainted()) != tag_under(rich_kills()));
    CHECK(tag_under(with_edit("audio/invaders/tune.toml", "tempo", " tempo")).empty());
    CHECK(tag_under(with_edit("invaders/rules.toml", "\n", "\r\n")).empty());
    CHECK(tag_under(with_edit("invaders/rules.toml", "#", "# Mine.\n#", rich_kills())) ==
          tag_under(rich_kills()));
}

TEST_CASE("a modded score has a board of its own, and its replay verifies without the mod") {
    Modder modder(rich_kills());
    modder.shoot();
    const Replay replay = modder.restart().value_or(Replay{});
    CHECK(replay.end.status.score >= 700);
    CHECK(verifies_without_mod(replay));
    CHECK(modder.scores_under({}).empty());
    CHECK(modder.scores_under(rich_kills()).size() == 1);

    modder.app->close();
    modder.switch_on();
    modder.choose({"HIGH SCORES"});
    modder.find("1");
    CHECK(modder.place() == "HIGH SCORES: 1");
    modder.app->reload(rich_kills());
    modder.find("1 ");
    CHECK(modder.place() == "MOD SCORES: 1 AAA " + std::to_string(replay.end.status.score));
}

TEST_CASE("progress under a mod opens no stage of the usual game") {
    MemoryStorage storage;
    ScoreBook book(storage, {});
    Replay replay{.game = "invaders", .rules = rule_files(*find_game("invaders"), rich_kills())};
    replay.end.status.level = 5;
    const RuleSet rules = Editions(Assets{}).identify(*find_game("invaders"), replay.rules);
    book.add(score_of(replay, board_of(replay, {}, {}, rules), "AAA", {}), replay);
    CHECK(book.scores().furthest("invaders", Difficulty::normal).level == 1);
    CHECK(book.scores().furthest("invaders", Difficulty::normal, tag_under(rich_kills())).level ==
          5);
}

TEST_CASE("a replay carries the art that only its mod has") {
    Assets assets = with_edit("invaders/clips.toml", "\"disc\"", "\"brick\"");
    assets.set_from_mod("invaders/brick.obj", "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n");
    assets.set_from_mod("invaders/models.toml",
                        assets.text("invaders/models.toml") +
                            "[brick]\ncolor = 'fire'\nparts = [{ obj = 'brick.obj' }]\n");
    CHECK(check_content({find_game("invaders"), 1}, assets).empty());
    Modder modder(assets);
    modder.shoot();
    CHECK(verifies_without_mod(modder.restart().value_or(Replay{})));
}

TEST_CASE("new art shows at once, and the run goes on recorded") {
    Modder modder(rich_kills());
    Modder twin(repainted(rich_kills()));
    modder.shoot();
    twin.shoot();
    REQUIRE(modder.draw().hash() != twin.draw().hash());
    modder.app->reload(repainted(rich_kills()));
    modder.shoot();
    twin.shoot();
    CHECK(modder.draw().hash() == twin.draw().hash());
    CHECK(modder.runs.empty());

    for (Modder* each : {&modder, &twin}) {
        each->hold("x", 50);
        each->shoot();
    }
    const Replay replay = modder.restart().value_or(Replay{});
    CHECK(replay.assists.rewound);
    CHECK(replay == twin.restart());
    CHECK(verifies_without_mod(replay));
}

TEST_CASE("new rules save the score so far, and go on from the same moment unrecorded") {
    Modder modder;
    modder.shoot();
    modder.app->reload(rich_kills());
    modder.wait(1);
    REQUIRE(modder.runs.size() == 1);
    const int so_far = modder.runs.back().end.status.score;
    CHECK(so_far > 0);
    CHECK(verifies_without_mod(modder.runs.back()));
    CHECK(modder.scores_under({}).at(0).points == so_far);

    modder.shoot();
    CHECK(!modder.restart());
    CHECK(modder.scores_under(rich_kills()).empty());

    modder.shoot();
    const Replay replay = modder.restart().value_or(Replay{});
    CHECK(replay.end.status.score == so_far * 70);
    CHECK(verifies_without_mod(replay));
    CHECK(modder.scores_under(rich_kills()).size() == 1);
    CHECK(modder.scores_under({}).size() == 1);
}

TEST_CASE("every game keeps its place when its rules are reloaded") {
    for (const GameInfo& info : all_games()) {
        CAPTURE(info.name);
        MemoryStorage storage;
        Session session(all_games(), {}, storage, {});
        Run run(session, {.game = &info});
        for (int tick = 0; tick < 300; ++tick) {
            run.play(run.game().autopilot());
        }
        const std::uint64_t state = run.game().state_hash();
        const std::string path(info.rule_files.front());
        session.set_content(with_edit(path, "#", "##"));
        run.reload();
        CHECK(run.recorded());
        // A game's first change, even to its art, moves the run to other boards.
        session.set_content(repainted());
        run.reload();
        CHECK(run.game().state_hash() == state);
        CHECK(!run.recorded());
    }
}

TEST_CASE("a moment that the new rules cannot hold gives way to the start of its stage") {
    // Its snapshots are marked with its rules, and so fit no others.
    static constexpr std::array<std::string_view, 1> rule_files{"invaders/rules.toml"};
    GameInfo strict = toys()[0];
    strict.rule_files = rule_files;
    strict.create = [](const Assets& assets) -> std::unique_ptr<Game> {
        return std::make_unique<Toy>(Toy::length, assets.text("invaders/rules.toml"));
    };
    MemoryStorage storage;
    Session session({&strict, 1}, rich_kills(), storage, {});
    Run run(session, {&strict, {.level = 2, .stage = 3}});
    run.play(Input{}.set(Button::fire));
    session.set_content({});
    run.reload();
    CHECK(run.game().status() == Status{.lives = 1, .level = 2, .stage = 3});
    CHECK(!run.recorded());
}

TEST_CASE("a run that is being signed keeps its rules and its board") {
    Modder modder;
    modder.shoot();
    modder.app->interrupt();
    modder.choose({"END RUN", "YES"});
    modder.app->reload(rich_kills());
    modder.wait(2);
    modder.tap("up");
    modder.tap("b");
    CHECK(modder.scores_under({}).at(0).initials == "BAA");

    modder.choose({"WATCH REPLAY"});
    modder.wait(130);
    modder.tap("a");
    const std::string watching = modder.place();
    modder.app->reload(repainted(rich_kills()));
    CHECK(modder.place() == watching);

    modder.tap("b");
    modder.choose({"STOP WATCHING", "RETRY"});
    modder.shoot();
    CHECK(tag_of(modder.restart().value_or(Replay{}).rules) == tag_under(rich_kills()));
}

TEST_CASE("a fault stays on the screen, over a game that goes on, until the mod is mended") {
    Modder modder;
    Modder twin;
    modder.app->show_fault("invaders/rules.toml:4: unknown key 'livs'");
    for (Modder* each : {&modder, &twin}) {
        each->shoot();
        each->shoot();
    }
    CHECK(modder.app->message() == "invaders/rules.toml:4: unknown key 'livs'");
    CHECK(modder.draw().hash() != twin.draw().hash());
    modder.app->reload({});
    modder.shoot();
    twin.shoot();
    CHECK(modder.draw().hash() == twin.draw().hash());
}

TEST_CASE("the autopilot is given as many levels as the content has") {
    const auto levels = [](std::string_view game, const Assets& assets) {
        return try_levels(*find_game(game), assets, {}, 1).size();
    };
    CHECK(levels("loop", {}) == 9);
    using Table = std::tuple<const char*, const char*, const char*>;
    for (const auto& [game, path, heading] :
         {Table{"flight", "flight/missions.toml", "[[mission]]"},
          {"pipe", "pipe/rules.toml", "[[zone]]"},
          {"invaders", "invaders/rules.toml", "[[waves]]"}}) {
        Assets assets;
        const std::string text = assets.text(path);
        const std::size_t first = text.find(heading);
        const std::size_t second = text.find(heading, first + 1);
        assets.set_from_mod(path, text.substr(0, second) + text.substr(first));
        CHECK(levels(game, assets) == levels(game, {}) + 1);
    }
}

TEST_CASE("a reloaded sound is heard") {
    const auto sound_of = [](const Assets& assets) {
        Modder modder(assets);
        modder.wait(1);
        std::vector<std::int16_t> samples(96'000);
        modder.app->mix(samples);
        return samples;
    };
    CHECK(sound_of(repainted()) == sound_of({}));
    CHECK(sound_of(with_edit("audio/invaders/tune.toml", "tempo = ", "tempo = 200 #")) !=
          sound_of({}));
}
