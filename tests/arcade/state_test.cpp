// Save states, used as a front end uses them: to go on later, to rewind, and to run ahead.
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

/// Gives a state that has been tampered with the checksum that it needs.
void reseal(State& state) {
    std::uint32_t length = 0;
    Archive::reading(std::span(state).subspan(8)).bits(length);
    std::uint32_t checksum = Archive::checksum(std::span(state).subspan(16, length));
    Archive::writing(std::span(state).subspan(12)).bits(checksum);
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
    player.tap("b");
    player.finish(5);
    for (const char* button :
         {"up", "b", "down", "down", "a", "right", "b", "a", "down", "a", "up"}) {
        compare(button);
    }
    CHECK(pages == std::set<std::string>{"BIND", "CONTROLS", "GAME", "GAME OVER", "HIGH SCORES",
                                         "HOW TO PLAY", "OPTIONS", "PAD", "PAUSED", "PLAYING TOY",
                                         "REPLAY", "TOY", "TOP"});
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
    // The scores, the best replay and the last.
    CHECK(disk.files.size() == 3);
}

TEST_CASE_METHOD(Player, "a damaged state is refused, and changes nothing") {
    choose({"PLAY", "START"});
    hold("a", 70);
    tap("start");
    future(*this, 2);
    const State good = state_of(*this);
    choose({"RESTART"});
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
    for (int trial = 0; trial < effort(300, 40); ++trial) {
        State state = good;
        const auto place = 16 + static_cast<std::size_t>(random.below(trial % 2 == 0 ? 700 : 9000));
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

TEST_CASE("a run too long for a state keeps its replay in the arcade that played it") {
    Player player(altered_toys<INT32_MAX, 1>());
    constexpr int ticks = 60 * 60 * 60;
    player.choose({"PLAY", "START"});
    player.hold("a", ticks);
    const State state = state_of(player);
    player.hold("x", 10);
    const bool restarted = GENERATE(false, true);
    if (restarted) {
        player.switch_on();
    }
    REQUIRE(player.app->load(state));
    player.hold("a", 7);
    CHECK(player.look().world.status.score == ticks + 7);
    player.app->close();
    REQUIRE(player.saved({.game = "toy"}).size() == 1);
    CHECK(player.saved({.game = "toy"})[0].points == ticks + 7);
    REQUIRE(player.runs.size() == (restarted ? 0 : 1));
    if (!restarted) {
        CHECK(player.runs[0].inputs == std::vector(ticks + 7, Input{}.set(Button::fire)));
    }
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

TEST_CASE("a state of version 1 is read, by its snapshot or by its replay") {
    std::ostringstream packed;
    packed << std::ifstream(HALFSPACE_SAMPLES "/state-1.zlib", std::ios::binary).rdbuf();
    const std::string bytes = inflate(packed.str(), App::state_size).value_or("");
    State state(bytes.begin(), bytes.end());
    REQUIRE(state.size() == App::state_size);
    if (GENERATE(false, true)) {
        // The snapshot begins with its tag, the FNV-1a hash of "fortress 2".
        const std::size_t tag = bytes.find("\xf9\x99\x31\x07\x24\x72\x6a\x20");
        REQUIRE(tag != std::string::npos);
        state[tag] ^= 1;
        reseal(state);
    }
    Player player(all_games());
    REQUIRE(player.app->load(state));
    CHECK(player.place() == "PAUSED: NEXT CAMERA");
    player.tap("b");
    player.hold("a", 100);
    player.app->close();

    // It was saved after 600 ticks of fire.
    const Replay& run = player.runs.at(0);
    CHECK(run.setup == Setup{.seed = 7, .difficulty = Difficulty::easy});
    CHECK(run.inputs == std::vector(700, Input{}.set(Button::fire)));
    CHECK_FALSE(verify(*start_replay(*find_game("fortress"), run, {}), run));
}
