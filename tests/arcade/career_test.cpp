// A career at the cabinet: challenges, unlocks, rivals, the daily run and the cup.
#include "arcade/session/standing.hpp"
#include "games/games.hpp"
#include "math/hash.hpp"
#include "player.hpp"
#include "records/career/dailies.hpp"
#include "records/replay/replay_file.hpp"
#include "support/catch.hpp"

using namespace halfspace;
using namespace halfspace::test;

namespace {

// A toy's action has the cue "deny", and its pilots hold fire for all of its 1,000 ticks.
struct Careerist : Player {
    Careerist() {
        assets.set("career/toy/challenges.toml", R"(challenge = [
            { name = "busy", text = "Act three times.", count = "deny", goal = 3 },
            { name = "rich", text = "Score 50 and do not act.", count = "points", goal = 50, without = "deny" },
            { name = "drum", text = "Act 5 times, fast.", count = "deny", goal = 5, gap = 0.5 },
            { name = "bold", text = "Score on hard.", count = "points", difficulty = "hard" }])");
        assets.set("career/toy/twists.toml", R"(
            mirror = { kind = "mutator", needs = 1, hint = "Left is right.", effect.mirror = true }
            fast = { kind = "mutator", needs = 2, hint = "Twice.", effect.double_speed = true })");
        const std::string rules = to_hex(Editions(assets).identify(toys()[0], {}).hash);
        assets.set("career/toy/rivals.toml", "rules = \"" + rules + R"("
            seed = 7
            rivals = [
            { pilot = "novice", difficulty = "normal", ticks = 115, score = 100, level = 1, stage = 1 },
            { pilot = "auto", difficulty = "normal", ticks = 300, score = 300, level = 1, stage = 1 },
            { pilot = "expert", difficulty = "normal", ticks = 900, score = 900, level = 1, stage = 3 }])");
        assets.set("cup/rules.toml", "seconds = 2\npoints = 1000\npar.toy = 400");
        switch_on();
    }

    void start() {
        choose({"PLAY", "START"});
        wait(1);
    }

    // Ends a toy's run, and goes back to the title.
    void leave() {
        finish(0);
        back_out();
    }

    [[nodiscard]] Scores stored() { return ScoreBook(disk, {}).scores(); }

    [[nodiscard]] Achievements::Mark mark(const std::string& name) {
        return stored().career.challenges[{"toy", name}];
    }

    // All that the card says, as its parts take turns.
    std::string card(Size size = {320, 240}) {
        std::string all;
        for (int turn = 0; turn < 4; ++turn) {
            all += words(size);
            wait(180);
        }
        return all;
    }

    std::vector<std::uint8_t> state(StateUse use = StateUse::unknown) {
        std::vector<std::uint8_t> bytes(App::state_size);
        REQUIRE(app->save(bytes, use));
        return bytes;
    }
};

bool has(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

} // namespace

TEST_CASE_METHOD(Careerist, "a challenge is saved in the tick that meets it") {
    start();
    hold("b", 2);
    CHECK_FALSE(mark("busy").done);
    hold("b", 1);
    CHECK(app->message() == "CHALLENGE DONE: busy");
    CHECK(mark("busy") == Achievements::Mark{3, today});
}

TEST_CASE_METHOD(Careerist, "a count starts again when it is broken, or left too long") {
    start();
    for (int round = 0; round < 2; ++round) {
        hold("a", 49);
        hold("b", 4);
    }
    leave();
    CHECK(mark("rich") == Achievements::Mark{49});
    CHECK(mark("drum") == Achievements::Mark{4});
    CHECK(mark("bold") == Achievements::Mark{});
    start();
    for (int beat = 0; beat < 5; ++beat) {
        hold("b", 1);
        wait(29);
    }
    CHECK(mark("drum").done);
}

TEST_CASE_METHOD(Careerist, "a run with help, or under a mod, earns nothing") {
    SECTION("rewound") {
        start();
        hold("x", 1);
    }
    SECTION("slowed") {
        switch_on({.defaults = {.speed = 50}});
        start();
    }
    SECTION("begun late") {
        app->play({.game = toys().data(), .setup = {.stage = 2}});
    }
    SECTION("modded") {
        assets.set_from_mod("toy/art.toml", "a = 1");
        switch_on();
        start();
    }
    wait(2);
    hold("a", 120);
    hold("b", 20);
    app->close();
    CHECK(stored().entries.size() == 1);
    CHECK(stored().career == Achievements{});
}

TEST_CASE_METHOD(Careerist, "the results lead on, at any size") {
    const Size size = GENERATE(Size{240, 240}, Size{640, 360});
    start();
    finish(30);
    tap("a");
    hold("a", 45);
    hold("b", 3);
    finish(0);
    const std::string said = card(size);
    CAPTURE(said);
    for (const char* part : {"|OUT OF TIME|000045|D|", "|ACTIONS|3|", "|YOUR BEST|BEATEN BY 15|",
                             "|CPU NOVICE|55 TO GO|", "|BUSY|DONE!|MIRROR|UNLOCKED!|",
                             "|NEXT: RICH|45/50|SCORE 50 AND DO NOT ACT.|"}) {
        CHECK(has(said, part));
    }
}

TEST_CASE_METHOD(Careerist, "a grade is by the rivals that a score has matched") {
    const auto [points, grade] = GENERATE(table<int, std::string>(
        {{49, "D"}, {50, "C"}, {100, "B"}, {299, "B"}, {300, "A"}, {900, "S"}}));
    start();
    finish(points);
    CHECK(shows(std::to_string(points) + "|" + grade + "|"));
}

TEST_CASE_METHOD(Careerist, "an unlocked mutator changes play, is remembered, and ranks apart") {
    choose({"PLAY"});
    CHECK_THROWS(find("mutator"));
    choose({"START"});
    wait(1);
    hold("b", 3);
    leave();
    choose({"PLAY", "mutator"});
    CHECK(place() == "TOY: mutator mirror");
    tap("right");
    CHECK(place() == "TOY: mutator none");
    tap("right");
    switch_on();
    start();
    hold("left", 4);
    CHECK(look().world.position.x == 4);
    finish(60);
    back_out();
    CHECK(saved().empty());
    CHECK(saved({.game = "toy", .variant = "twist=mirror"}).size() == 1);
    CHECK_FALSE(verify(*start_replay(toys()[0], runs.back(), {}), runs.back()));

    choose({"PLAY", "mutator", "START"});
    wait(10);
    CHECK(look().world.ticks == 20);
    leave();
    choose({"HIGH SCORES"});
    find("BOARD");
    tap("left");
    CHECK(place() == "HIGH SCORES: BOARD mirror");
}

TEST_CASE("a mirrored game's picture is the plain one's, flipped, and its text still reads") {
    for (const GameInfo& info : all_games()) {
        CAPTURE(info.name);
        Replay replay{.game = std::string(info.name), .rules = rule_files(info, {})};
        Screen screen(Assets{}, {});
        constexpr Size size{320, 240};
        const auto picture_and_text = [&] {
            const std::unique_ptr<Game> game = start_replay(info, replay, {});
            for (int tick = 0; tick < 30; ++tick) {
                game->tick(game->autopilot());
            }
            DrawList& list = screen.begin(size);
            game->render(list, {});
            std::string text;
            for (const ScreenText& line : read_screen(list)) {
                text += line.text;
            }
            game->render(screen.begin(size), {.hud = false});
            return std::pair(Image(screen.finish()), text);
        };
        const auto [plain, plain_text] = picture_and_text();
        replay.rules[twist_path("mirror")] = "mirror = true";
        const auto [mirrored, mirrored_text] = picture_and_text();
        CHECK(mirrored_text == plain_text);
        // Dither and stipple stay where they are on the screen, so colours are only near.
        const auto near_share = [&, &plain = plain, &mirrored = mirrored](bool flip) {
            int near = 0;
            for (std::size_t at = 0; at < plain.pixels().size(); ++at) {
                const Color one = plain.pixels()[at];
                const Color other = mirrored.pixels()[flip ? at - at % 320 + 319 - at % 320 : at];
                near += std::abs(static_cast<int>(one >> 8 & 255) -
                                 static_cast<int>(other >> 8 & 255)) <= 9;
            }
            return near / (320.0 * 240);
        };
        CHECK(near_share(true) > 0.9);
        CHECK(near_share(true) > near_share(false));
    }
}

TEST_CASE_METHOD(Careerist, "rivals stand on a new board, take no place, and can be watched") {
    choose({"HIGH SCORES"});
    CHECK(shows("|CPU|000900|1-3|EXPERT|CPU|000300|1-1|AUTO|CPU|000100|1-1|NOVICE|1|---|"));
    choose({"CPU novice", "WATCH"});
    wait(50);
    const auto midway = state();
    wait(100);
    CHECK(place() == "CPU novice: 0:01 END, SCORE 100");
    switch_on();
    REQUIRE(app->load(midway));
    tap("a");
    wait(32);
    CHECK(place() == "CPU novice: 0:01 END, SCORE 100");

    switch_on();
    start();
    finish(200);
    tap("b");
    choose({"HIGH SCORES"});
    CHECK(place() == "HIGH SCORES: 1 AAA 200");
    tap("up");
    CHECK(place() == "HIGH SCORES: CPU auto 300");
}

TEST_CASE_METHOD(Careerist, "a rival is raced on its own seed, in every try and after a load") {
    choose({"HIGH SCORES", "CPU auto", "RACE"});
    hold("a", 20);
    const auto racing = state();
    switch_on();
    REQUIRE(app->load(racing));
    CHECK(look().view.ghost);
    finish(0);
    CHECK(has(card(), "|CPU AUTO|280 TO GO|"));
    tap("a");
    wait(300);
    CHECK(look().view.ghost);
    wait(1);
    CHECK_FALSE(look().view.ghost);
    app->close();
    CHECK(runs.back().setup.seed == 7);
}

TEST_CASE_METHOD(Careerist, "rivals who played other rules are not shown") {
    assets.set("career/toy/rivals.toml",
               "rules = '0'" + assets.text("career/toy/rivals.toml").substr(26));
    switch_on();
    choose({"HIGH SCORES"});
    CHECK_FALSE(shows("CPU"));
}

TEST_CASE_METHOD(Careerist, "a day's first try counts, even if it is cut off, and no other") {
    choose({"DAILY RUN"});
    CHECK(place() == "DAILY 2031-04-09: START THE TRY THAT COUNTS");
    choose({"START"});
    wait(1);
    // As if killed: what the first tick saved is all that there is.
    const auto files = disk.files;
    app.reset();
    disk.files = files;
    switch_on();
    choose({"DAILY RUN"});
    CHECK(place() == "DAILY 2031-04-09: START PRACTICE");
    choose({"DIFFICULTY", "START"});
    finish(60);
    CHECK(shows("|PRACTICE: NEW RECORD!|"));
    REQUIRE(stored().entries.size() == 1);
    CHECK(stored().entries[0].board.assisted);
    CHECK(stored().career.challenges.empty());
    CHECK(Calendar(stored()).streak(today) == 0);
}

TEST_CASE_METHOD(Careerist, "the date picks a mutator, and days in a row are a streak") {
    std::vector<std::string> variants;
    for (const Date day : {Date{2032, 2, 26}, {2032, 2, 28}, {2032, 2, 29}, {2032, 3, 1}}) {
        date = day;
        choose({"DAILY RUN", "START"});
        finish(5);
        back_out();
        variants.push_back(stored().latest("toy").value_or(Score{}).board.variant);
    }
    CHECK(std::set(variants.begin(), variants.end()) ==
          std::set<std::string>{"twist=fast", "twist=mirror"});
    CHECK(variants[1] != variants[2]);
    const Calendar calendar(stored());
    CHECK(calendar.streak({2032, 3, 2}) == 3);
    CHECK(calendar.streak({2032, 3, 3}) == 0);
    CHECK(shows("DAILY 0000"));
    choose({"DAILY RUN", "CALENDAR"});
    CHECK(shows("|STREAK 3|LONGEST 3|"));
    tap("left");
    CHECK(place() == "CALENDAR: MONTH FEB 2032");
    CHECK(shows("|28|29|MONTH|"));
    // 1 February 2032 is a Sunday.
    std::map<std::string, int> middles;
    for (const auto& [text, box] : read()) {
        middles[text] = box.x + box.width / 2;
    }
    CHECK(std::abs(middles["1"] - middles["SU"]) <= 2);
}

TEST_CASE_METHOD(Careerist, "the cup is each game in turn, with one total, board and replay") {
    choose({"HALFSPACE CUP", "START"});
    CHECK(shows("|TOY IN 4|"));
    hold("a", 240 + 100);
    wait(20 + 240);
    const auto between = state();
    switch_on();
    REQUIRE(app->load(between));
    hold("a", 7);
    wait(200);
    // A quarter of the par pays half; a game with none pays its own score.
    CHECK(shows("|CUP COMPLETE|000507|NEW RECORD!|TOY|500|TOP|7|"));
    REQUIRE(saved({"cup"}).size() == 1);
    const Replay replay = decode_replay(disk.files.at("replays/" + saved({"cup"})[0].replay), "");
    CHECK(replay.ticks() == 2 * (240 + 120));
    CHECK_FALSE(verify(*start_replay(Cup(toys()).info(), replay, assets), replay));
    tap("b");
    choose({"REWIND"});
    CHECK(look().world.ticks == 0);
    app->close();
    switch_on();
    CHECK(place() == "TOY: PLAY");
    choose({"HALFSPACE CUP", "HIGH SCORES", "1 AAA 507"});
    wait(800);
    CHECK(has(place(), "END, SCORE 507"));
}

TEST_CASE("an arcade of one game with no career offers neither a career nor a cup") {
    Player player(toys().first(1));
    CHECK(player.shows("|PLAY|DAILY RUN|PRACTICE|HIGH SCORES|OPTIONS|"));
}

TEST_CASE_METHOD(Careerist, "each game remembers its own difficulty") {
    choose({"PLAY", "DIFFICULTY"});
    switch_on();
    tap("right");
    choose({"PLAY"});
    find("DIFFICULTY normal");
    tap("b");
    tap("left");
    choose({"PLAY"});
    find("DIFFICULTY");
    CHECK(place() == "TOY: DIFFICULTY hard");
}

TEST_CASE_METHOD(Careerist, "a tick that is played twice, as by run-ahead, still gains") {
    start();
    hold("b", 2);
    const auto before = state();
    hold("b", 1);
    REQUIRE(app->load(before));
    hold("b", 1);
    finish(0);
    CHECK(has(card(), "|BUSY|DONE!|"));
}

TEST_CASE_METHOD(Careerist, "peers see the host's career, and each stores what is then earned") {
    Careerist guest;
    start();
    hold("b", 3);
    leave();
    REQUIRE(guest.app->load(state(StateUse::netplay), StateUse::netplay));
    for (Careerist* const peer : {static_cast<Careerist*>(this), &guest}) {
        peer->choose({"PLAY", "mutator", "START"});
        peer->finish(50);
    }
    CHECK(guest.card() == card());
    CHECK((guest.state(StateUse::netplay) == state(StateUse::netplay)));
    CHECK(guest.mark("rich").done);
    CHECK_FALSE(guest.mark("busy").done);
}

TEST_CASE_METHOD(Careerist, "a career survives a full disk, a second copy, a typo and an import") {
    disk.full = true;
    start();
    hold("b", 3);
    disk.full = false;
    ScoreBook(disk, {}).achieve({.medals = {{{"top", 2}, 3}}}, true);
    hold("a", 50);
    app->close();
    const Achievements whole = stored().career;
    CHECK((mark("busy").done && mark("rich").done && whole.medal("top", 2) == 3));

    MemoryStorage other;
    ScoreBook(other, {}).achieve(
        {.challenges = {{{"toy", "busy"}, {1}}, {{"toy", "bold"}, {1, today}}}}, true);
    merge_scores(disk, other, {});
    Achievements both = whole;
    both.challenges[{"toy", "bold"}] = {1, today};
    CHECK(ScoreBook(other, {}).scores().career == both);

    std::string& text = disk.files["scores.toml"];
    text.replace(text.find("\"busy\""), 6, "\"busy");
    both = whole;
    both.challenges.erase({"toy", "busy"});
    CHECK(stored().career == both);
    CHECK(stored().entries.size() == 1);
}

TEST_CASE("a level's medal is recorded from play") {
    for (const GameInfo& info : all_games()) {
        if (!Career(info, {}).has_medals) {
            continue;
        }
        CAPTURE(info.name);
        MemoryStorage disk;
        Session session(all_games(), {}, disk, {});
        Run run(session, {&info});
        while (run.game().status().level == 1 && run.game().medal().empty() &&
               !run.game().status().over) {
            run.play(run.game().autopilot());
        }
        const int rank = ScoreBook(disk, {}).scores().career.medal(info.name, 1);
        CHECK(rank > 0);
        CHECK(rank == medal_rank(run.game().medal()));
    }
}

TEST_CASE("a cup of the real games goes on from a save state, and its replay verifies") {
    Player player(all_games());
    player.assets.set("cup/rules.toml", "seconds = 1\npoints = 1000");
    player.switch_on();
    player.choose({"HALFSPACE CUP", "START"});
    player.hold("a", 2 * 300 + 270);
    std::vector<std::uint8_t> state(App::state_size);
    REQUIRE(player.app->save(state));
    const std::uint64_t picture = player.draw().hash();
    player.switch_on();
    REQUIRE(player.app->load(state));
    CHECK(player.draw().hash() == picture);
    player.wait(2 * 300 + 30);
    REQUIRE(player.runs.size() == 1);
    const Replay& cup = player.runs[0];
    CHECK((cup.ticks() == 5 * 300 && cup.end.status.level == 5 && cup.end.status.over));
    CHECK_FALSE(verify(*start_replay(Cup(all_games()).info(), cup, {}), cup));
}
