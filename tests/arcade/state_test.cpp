// Save states, used as a front end uses them: to go on later, to rewind, and to run ahead.
#include "arcade/session/session.hpp"
#include "content/compression.hpp"
#include "games/games.hpp"
#include "math/random.hpp"
#include "player.hpp"
#include "records/replay/replay_file.hpp"
#include "support/catch.hpp"
#include "support/effort.hpp"

#include <fstream>
#include <set>
#include <sstream>

using namespace halfspace;
using namespace halfspace::test;

namespace {

using State = std::vector<std::uint8_t>;

State state_of(Player& player) {
    State state(App::state_size, 0xaa);
    REQUIRE(player.app->save(state));
    return state;
}

/// One tick, and a hash of its picture and its sound.
std::uint64_t perceive(Player& player, Size size = {160, 120}) {
    player.wait(1);
    Hasher hasher;
    if (!player.app->done()) {
        std::array<std::int16_t, 2 * frames_per_tick> samples{};
        player.app->mix(samples);
        for (const std::int16_t sample : samples) {
            hasher.put(static_cast<std::uint16_t>(sample), 2);
        }
        hasher.put(player.draw(size).hash(), 8);
    }
    return hasher.hash;
}

std::vector<std::uint64_t> future(Player& player, int ticks) {
    std::vector<std::uint64_t> hashes(static_cast<std::size_t>(ticks));
    std::generate(hashes.begin(), hashes.end(), [&] { return perceive(player); });
    return hashes;
}

std::uint32_t length_of(const State& state) {
    std::uint32_t length = 0;
    Archive::reading(std::span(state).subspan(8)).bits(length);
    return length;
}

State sample(const std::string& name) {
    std::ostringstream packed;
    packed << std::ifstream(HALFSPACE_SAMPLES "/" + name + ".zlib", std::ios::binary).rdbuf();
    const std::string bytes = inflated(packed.str(), App::state_size).value_or("");
    REQUIRE(bytes.size() == App::state_size);
    return {bytes.begin(), bytes.end()};
}

/// What RetroArch's rewind stores for a frame: each run of 16-bit words that differ, which only two
/// equal words in a row end, and four bytes for the place and the length of each run.
std::size_t rewind_cost(const State& before, const State& after) {
    const auto same = [&](std::size_t at) {
        return before[at] == after[at] && before[at + 1] == after[at + 1];
    };
    const std::size_t end = 20 + std::max(length_of(before), length_of(after));
    std::size_t cost = 0;
    bool in_run = false;
    for (std::size_t at = 0; at < end; at += 2) {
        const bool differs = !same(at) || (in_run && !same(at + 2));
        cost += differs ? (in_run ? 2U : 6U) : 0U;
        in_run = differs;
    }
    return cost;
}

/// Gives a state that has been tampered with the checksum that it needs.
void reseal(State& state) {
    const std::uint32_t length = length_of(state);
    std::uint32_t checksum = Archive::checksum(std::span(state).subspan(16, length));
    Archive::writing(std::span(state).subspan(12)).bits(checksum);
}

/// A state as a later release finds it: no game takes its snapshots, whose tags are the hashes of
/// these words.
State without_snapshots(State state) {
    for (const char* format :
         {"fortress 2", "flight 1", "pipe 1", "loop 1", "invaders 1", "invaders 2"}) {
        ByteWriter tag;
        tag.put(hash_text(format), 8);
        for (std::size_t at = 0;
             (at = as_chars(state).find(tag.bytes())) != std::string_view::npos;) {
            state[at] ^= 1;
        }
    }
    reseal(state);
    return state;
}

/// A Toy that never ends, or one from a later version whose snapshots differ.
template <int length, int version>
std::span<const GameInfo> altered_toys() {
    static const std::array games{[] {
        GameInfo info = toys()[0];
        info.create = [](const Assets&) -> std::unique_ptr<Game> {
            return std::make_unique<Toy>(length, "toy " + std::to_string(version));
        };
        return info;
    }()};
    return games;
}

} // namespace

TEST_CASE("on every page, a new arcade goes on from a state with the same frames and sound") {
    Player player;
    Player other;
    std::set<std::string> pages;
    const auto compare = [&](const char* button) {
        CAPTURE(player.place());
        pages.insert(player.place().substr(0, player.place().find(':')));
        future(player, 3);
        const State state = state_of(player);
        other.disk.files = player.disk.files;
        other.disk.files.erase("folder-id.txt");
        other.switch_on();
        REQUIRE(other.app->load(state));
        CHECK(other.draw().hash() == player.draw().hash());
        CHECK((state_of(other) == state));
        for (Player* each : {&player, &other}) {
            each->push(button);
        }
        CHECK(future(other, 6) == future(player, 6));
        player.release();
        other.release();
    };
    for (const char* button : {"right", "left", "a", "a", "a", "y", "x", "start", "down"}) {
        compare(button);
    }
    player.choose({"HOW TO PLAY"});
    compare("b");
    player.choose({"OPTIONS"});
    for (const char* button : {"a", "left", "right", "b", "down", "a", "down", "a", "a", "up"}) {
        compare(button);
    }
    player.back_out();
    for (const char* question : {"RESTART", "END RUN"}) {
        player.choose({question});
        compare("b");
    }
    player.tap("b");
    player.hold("a", 5);
    while (player.place() != "GAME OVER") {
        player.wait(1);
    }
    compare("a");
    player.wait(crash_ticks);
    for (const char* button : {"up", "b", "down", "down", "a", "right", "b", "a"}) {
        compare(button);
    }
    player.choose({"HIGH SCORES"});
    compare("up");
    player.choose({"RENAME LATEST"});
    compare("up");
    CHECK(pages == std::set<std::string>{"BIND", "CONTROLS", "GAME", "GAME OVER", "HIGH SCORES",
                                         "HOW TO PLAY", "OPTIONS", "PAD", "PAUSED", "PLAYING TOY",
                                         "REPLAY", "TOY", "TOP", "RESTART?", "END RUN?", "RENAME"});
}

TEST_CASE("running ahead and coming back on every frame changes nothing") {
    Player plain;
    Player ahead;
    Random random{4};
    constexpr std::array buttons{"up", "down", "left", "right", "a", "a", "a", "b", "x", "start"};
    for (Player* each : {&plain, &ahead}) {
        each->choose({"PLAY", "START"});
        each->hold("a", 800);
    }
    State state(App::state_size);
    for (int press = 0; press < effort(60, 10) && !plain.app->done(); ++press) {
        const char* const button = buttons[static_cast<std::size_t>(random.below(10))];
        plain.push(button);
        ahead.push(button);
        for (int left = 1 + random.below(30); left > 0; --left) {
            REQUIRE(perceive(ahead, {64, 48}) == perceive(plain, {64, 48}));
            REQUIRE(ahead.app->save(state));
            perceive(ahead, {8, 8});
            REQUIRE(ahead.app->load(state));
        }
        plain.release();
        ahead.release();
    }
    CHECK(ahead.saved({.game = "toy", .assisted = true}) ==
          plain.saved({.game = "toy", .assisted = true}));
}

TEST_CASE("every game goes on from a state, and can be rewound past it") {
    for (const GameInfo& game : all_games()) {
        CAPTURE(game.name);
        Player player(all_games());
        player.app->play({&game});
        player.push("a");
        player.wait(100);
        future(player, 5);
        Player other(all_games());
        REQUIRE(other.app->load(state_of(player)));
        other.hands = player.hands;
        CHECK(future(other, 5) == future(player, 5));
        player.push("x");
        other.push("x");
        CHECK(future(other, effort(20, 5)) == future(player, effort(20, 5)));
    }
}

TEST_CASE_METHOD(Player, "a run that is ended again from a state keeps one score and its replay") {
    choose({"PLAY", "START"});
    hold("a", 20);
    const State state = state_of(*this);
    for (const auto& [more, best] : {std::pair{5, 25}, {5, 25}, {9, 29}, {1, 29}}) {
        switch_on();
        REQUIRE(app->load(state));
        finish(more);
        app->close();
        REQUIRE(saved().size() == 1);
        CHECK(saved()[0].points == best);
        const Replay replay = decode_replay(disk.files.at("replays/" + saved()[0].replay), "");
        CHECK(replay.end.status.score == best);
        CHECK_FALSE(verify(*start_replay(toys()[0], replay, {}), replay));
    }
    // The scores, the best replay, the last, and the folder's id.
    CHECK(disk.files.size() == 4);
}

TEST_CASE_METHOD(Player, "a damaged state is refused, and changes nothing") {
    choose({"PLAY", "START"});
    hold("a", 70);
    tap("start");
    future(*this, 2);
    const State good = state_of(*this);
    choose({"RESTART", "YES"});
    hold("right", 30);
    const State before = state_of(*this);
    const auto refused = [&](std::span<const std::uint8_t> state) {
        return !app->load(state) && state_of(*this) == before;
    };
    CHECK(refused({}));
    CHECK(refused(std::span(good).first(1000)));
    CHECK(refused(State(App::state_size)));
    for (const std::size_t place : {0U, 4U, 8U, 12U, 16U, 500U, 90'000U, 1'000'000U}) {
        State state = good;
        state[place] ^= 2;
        CHECK(refused(state));
    }
    State small(App::state_size - 1);
    CHECK_FALSE(app->save(small));

    // With a checksum to match, it is either refused or safe to play.
    Random random{1};
    int refusals = 0;
    const std::size_t pages = as_chars(good).rfind("title");
    const int end = 16 + static_cast<int>(length_of(good));
    for (int trial = 0; trial < (refusals > 5 ? effort(300, 40) : 300); ++trial) {
        State state = good;
        const std::size_t place =
            pages + static_cast<std::size_t>(
                        random.below(trial % 2 == 0 ? 700 : end - static_cast<int>(pages)));
        state[place] ^= static_cast<std::uint8_t>(1 + random.below(255));
        reseal(state);
        if (app->load(state)) {
            future(*this, 2);
            REQUIRE(app->load(before));
        } else {
            ++refusals;
            REQUIRE((state_of(*this) == before));
        }
    }
    CHECK(refusals > 5);
}

TEST_CASE("a run too long for a state keeps its score, and its replay where that is to be had") {
    Player player(altered_toys<INT32_MAX, 1>());
    constexpr int ticks = 60 * 60 * 60;
    player.choose({"PLAY", "START"});
    player.hold("a", ticks);
    const State state = state_of(player);
    player.hold("x", 10);
    const std::string loader = GENERATE("the same arcade", "the same folder", "another folder");
    CAPTURE(loader);
    if (loader == "another folder") {
        player.disk.files.clear();
    }
    if (loader != "the same arcade") {
        player.switch_on();
    }
    REQUIRE(player.app->load(state));
    player.hold("a", 7);
    CHECK(player.look().world.status.score == ticks + 7);
    player.app->close();
    REQUIRE(player.saved().size() == 1);
    CHECK(player.saved()[0].points == ticks + 7);
    REQUIRE(player.runs.size() == (loader == "another folder" ? 0 : 1));
    for (const Replay& run : player.runs) {
        CHECK((run.inputs == std::vector(ticks + 7, Input{}.set(Button::fire))));
    }
}

TEST_CASE(
    "with neither its snapshot nor its replay, a state saves its score and restarts the stage") {
    Player player(altered_toys<INT32_MAX, 1>());
    player.choose({"PLAY", "START"});
    player.hold("a", 216'000);
    Player later(altered_toys<INT32_MAX, 2>());
    REQUIRE(later.app->load(state_of(player)));
    CHECK(later.app->message() == "SCORE 216000 SAVED. THE STAGE BEGINS AGAIN");
    CHECK(later.look().world.status.stage == player.look().world.status.stage);
    CHECK(later.saved().at(0).points == 216'000);
}

TEST_CASE("a state that has no room for the replay being watched opens on the page below") {
    Player player(altered_toys<INT32_MAX, 1>());
    player.choose({"PLAY", "START"});
    player.wait(120'000);
    player.app->watch(player.app->replay_on_screen().value_or(Replay{}));
    Player other(altered_toys<INT32_MAX, 1>());
    REQUIRE(other.app->load(state_of(player)));
    other.wait(1);
    CHECK(other.place() == "PAUSED: RESUME");
    CHECK(other.look().world.ticks == 120'000);
}

TEST_CASE("under 10 KB of a state change from one frame to the next, in every game") {
    for (const GameInfo& game : all_games()) {
        MemoryStorage disk;
        Session session({&game, 1}, {}, disk, {});
        State before(App::state_size);
        State after(App::state_size);
        std::size_t worst = 0;
        std::size_t total = 0;
        std::size_t frames = 0;
        // Each second, the change over one frame is measured.
        const auto measure = [&](int seconds, auto tick) {
            for (int count = 1; count <= 61 * seconds; ++count) {
                tick();
                std::array<std::int16_t, 2 * frames_per_tick> samples{};
                session.mixer.mix(samples);
                if (count % 61 == 60) {
                    REQUIRE(write_state(session, before, StateUse::unknown));
                } else if (count % 61 == 0) {
                    REQUIRE(write_state(session, after, StateUse::unknown));
                    const std::size_t cost = rewind_cost(before, after);
                    worst = std::max(worst, cost);
                    total += cost;
                    ++frames;
                }
            }
        };
        session.pages.open(session.make_page({PageKind::title, &game}));
        measure(5, [&] { session.pages.top().tick(); });
        open_play(session, {&game});
        Run& run = session.pages.run();
        measure(effort(120, 10), [&] { run.play(run.game().autopilot()); });
        CAPTURE(game.name, total / frames);
        CHECK(worst < 10'000);
    }
}

TEST_CASE("peers with different scores see the same from one state and the same inputs") {
    const StateUse use = GENERATE(StateUse::unknown, StateUse::netplay);
    Player veteran;
    Player novice;
    veteran.choose({"PLAY", "START"});
    for (int run = 0; run < board_size; ++run) {
        veteran.finish(50 + run);
        veteran.tap("a");
    }
    veteran.switch_on();
    veteran.choose({"OPTIONS", "GAME", "GHOST"});
    veteran.back_out();
    const bool veteran_hosts = GENERATE(false, true);
    Player& host = veteran_hosts ? veteran : novice;
    Player& guest = veteran_hosts ? novice : veteran;
    if (use == StateUse::netplay) {
        ++guest.date.day;
    }
    State state(App::state_size);
    REQUIRE(host.app->save(state, use));
    REQUIRE(guest.app->load(state, use));
    const auto both = [&](auto action) {
        action(host);
        action(guest);
        REQUIRE(guest.place() == host.place());
        CHECK(guest.draw().hash() == host.draw().hash());
        // Netplay compares the states too.
        CHECK((use != StateUse::netplay || state_of(guest) == state_of(host)));
    };
    both([](Player& peer) { peer.choose({"PRACTICE"}); });
    both([](Player& peer) { peer.tap("b"); });
    both([](Player& peer) { peer.choose({"PLAY", "START"}); });
    both([](Player& peer) { peer.finish(5); });
    CHECK(host.place() == (veteran_hosts ? "GAME OVER: RETRY" : "GAME OVER: INITIAL 1 OF AAA"));
    both([](Player& peer) { peer.tap("up"); });
    both([&](Player& peer) { peer.tap(veteran_hosts ? "up" : "b"); });
    both([](Player& peer) { peer.choose({"HIGH SCORES"}); });
    if (use == StateUse::netplay) {
        both([](Player& peer) { peer.choose({"1 "}); });
        both([](Player& peer) { peer.choose({"WATCH LAST RUN"}); });
        both([](Player& peer) {
            peer.find("BOARD");
            peer.tap("left");
        });
    }
    // Each folder still has its own scores, and the new one where it has earned a place.
    CHECK(veteran.saved().back().points == 50);
    REQUIRE(novice.saved().size() == 1);
    CHECK(novice.saved()[0].points == 5);
}

TEST_CASE_METHOD(Player,
                 "the player's own state shows today's scores, and so does any from a slot") {
    Player stranger;
    stranger.disk.files["folder-id.txt"] = "0123456789abcdef";
    const State own = state_of(*this);
    choose({"PLAY", "START"});
    finish(5);
    switch_on();
    REQUIRE(app->load(state_of(stranger)));
    CHECK(shows("NO RECORD YET"));
    REQUIRE(app->load(own));
    CHECK(shows("BEST 000005"));
    REQUIRE(app->load(state_of(stranger), StateUse::player));
    CHECK(shows("BEST 000005"));
}

TEST_CASE("a later version reaches the same place by the replay, or refuses") {
    Player player;
    player.choose({"PLAY", "START"});
    player.hold("a", 130);
    player.hold("left", 9);
    Player later(altered_toys<Toy::length, 2>());
    REQUIRE(later.app->load(state_of(player)));
    CHECK(later.look().world.status.score == 130);
    CHECK(later.look().world.position.x == -9);

    Player astray(altered_toys<100, 2>());
    CHECK_FALSE(astray.app->load(state_of(player)));
    CHECK(astray.place() == "TOY: PLAY");
}

TEST_CASE("a state of format 1 opens on its page, with its run at the same tick") {
    struct Sample {
        const char* name;
        const char* place;
        int ticks;
        int score;
    };
    const auto [name, place, ticks, score] = GENERATE(
        values<Sample>({{"states/1-flight-playing", "PLAYING FLIGHT", 1490, 2200},
                        {"states/1-pipe-initials", "GAME OVER: INITIAL 2 OF BAA", 1082, 478},
                        {"states/1-loop-replay-menu", "REPLAY: SPEED 200%", 900, 300},
                        {"states/1-invaders-binding", "BIND: camera", 800, 540},
                        {"states/1-fortress-help", "HOW TO PLAY: BACK", 700, 1800}}));
    CAPTURE(name);
    Player player(all_games());
    REQUIRE(player.app->load(without_snapshots(sample(name))));
    CHECK(player.place() == place);
    const Replay run = player.app->replay_on_screen().value_or(Replay{});
    CHECK(run.ticks() == ticks);
    CHECK(run.end.status.score == score);
    CHECK_FALSE(verify(*start_replay(*find_game(run.game), run, {}), run));
    future(player, 2);
    Player other(all_games());
    CHECK(other.app->load(state_of(player)));
    CHECK(other.place() == player.place());
}

TEST_CASE("a state of format 1 goes on where it was left") {
    Player player(all_games());
    const auto load = [&](const char* name) {
        REQUIRE(player.app->load(without_snapshots(sample(name))));
    };
    SECTION("in a paused run, after 600 ticks of fire") {
        load("state-1");
        CHECK(player.place() == "PAUSED: NEXT CAMERA");
        player.tap("b");
        player.hold("a", 100);
        player.app->close();
        const Replay& run = player.runs.at(0);
        CHECK(run.setup == Setup{.seed = 7, .difficulty = Difficulty::easy});
        CHECK(run.inputs == std::vector(700, Input{}.set(Button::fire)));
        CHECK_FALSE(verify(*start_replay(*find_game("fortress"), run, {}), run));
    }
    SECTION("at the initials") {
        load("states/1-pipe-initials");
        player.tap("b");
        const std::vector<Score> all = ScoreBook(player.disk, {}).scores().entries;
        REQUIRE(all.size() == 1);
        CHECK((all[0].initials == "BAA" && all[0].points == 478));
    }
    SECTION("in a replay") {
        load("states/1-loop-replay-menu");
        player.tap("b");
        CHECK(player.place() == "REPLAY: 0:05 PAUSED, SCORE 110");
        player.tap("back");
        CHECK(player.place() == "RUN ENDED: WATCH REPLAY");
    }
    SECTION("deep in the options") {
        load("states/1-invaders-binding");
        CHECK(player.app->settings().master_volume == 70);
        player.wait(280);
        for (const char* place :
             {"PAD: camera y", "CONTROLS: PAD ...", "OPTIONS: CONTROLS", "PAUSED: OPTIONS"}) {
            CHECK(player.place() == place);
            player.tap("b");
        }
    }
    SECTION("on the scores") {
        load("states/1-title-scores");
        CHECK(player.place() == "EDITION 1: BOARD DAILY 2031-04-09");
        CHECK(player.app->message() == "THERE IS NO RUN TO WATCH");
        player.tap("b");
        CHECK(player.place() == "PIPE: HIGH SCORES");
    }
    SECTION("before a daily run") {
        load("states/1-title-daily");
        CHECK(player.place() == "DAILY 2031-04-09: aircraft swift");
    }
    SECTION("an hour into a run") {
        load("states/1-flight-hour");
        CHECK(player.place() == "PLAYING FLIGHT");
        future(player, 2);
        CHECK(ScoreBook(player.disk, {}).scores().entries.at(0).points == 270'000);
    }
}

TEST_CASE("a state of format 2 opens on its page, with its run, its boards and its settings") {
    Player player(all_games());
    const bool by_replay = GENERATE(false, true);
    const State state = sample("states/2-invaders-replay-menu");
    REQUIRE(player.app->load(by_replay ? without_snapshots(state) : state));
    CHECK(player.place() == "REPLAY: SPEED 200%");
    CHECK(player.app->settings().master_volume == 70);
    future(player, 2);
    player.tap("b");
    CHECK(player.place() == "REPLAY: 0:05 PAUSED, SCORE 100");
    player.tap("back");
    CHECK(player.place() == "EDITION 1: 1 BAA 240");
    player.tap("b");
    CHECK(player.place() == "RUN ENDED: HIGH SCORES");
    const Replay run = player.app->replay_on_screen().value_or(Replay{});
    CHECK(run.inputs == std::vector(700, Input{}.set(Button::fire)));
    CHECK_FALSE(verify(*start_replay(*find_game("invaders"), run, {}), run));
}
