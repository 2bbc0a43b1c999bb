// Runs that release 0.1.0 recorded, chosen to fill each pool of objects and to reach each ending.
// Some were played under rules of their own, which they carry. They also lead every HUD through its
// messages.
#include "flight/flight.hpp"
#include "fortress/fortress.hpp"
#include "games/games.hpp"
#include "invaders/invaders.hpp"
#include "pipe/pipe.hpp"
#include "records/replay/replay_file.hpp"
#include "support/catch.hpp"
#include "support/effort.hpp"

#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>

using namespace halfspace;

namespace {

struct FrozenRun {
    Replay replay;
    std::unique_ptr<Game> game;

    explicit FrozenRun(const std::string& name) {
        std::ifstream file(HALFSPACE_FROZEN_RUNS "/" + name + ".hsr", std::ios::binary);
        replay = decode_replay(std::string(std::istreambuf_iterator<char>(file), {}), name);
        game = start_replay(*find_game(replay.game), replay, {});
    }

    // Calls `watch(tick)` after each tick, and requires every checkpoint to be met.
    template <class Watch>
    void play(Watch watch) {
        for (int tick = 1; tick <= replay.ticks(); ++tick) {
            game->tick(replay.inputs[static_cast<std::size_t>(tick - 1)]);
            if (compare(*game, replay, tick)) {
                FAIL("it differs at tick " << tick);
            }
            watch(tick);
        }
    }
};

// The most that `count(world)` comes to in a run.
template <class Kind, class Count>
std::size_t peak(const std::string& name, Count count) {
    FrozenRun run(name);
    std::size_t most = 0;
    run.play([&](int) {
        most = std::max<std::size_t>(most, count(dynamic_cast<Kind&>(*run.game).world()));
    });
    return most;
}

template <class Items, class Test>
std::size_t how_many(const Items& items, Test test) {
    return static_cast<std::size_t>(std::count_if(items.begin(), items.end(), test));
}

// The first line of text that is cut off or lies on another, or "".
std::string misplaced_text(const DrawList& list) {
    const auto boxes = list.text_boxes();
    for (const raster::Rect& a : boxes) {
        const auto meets = [&](const raster::Rect& b) { return overlap(a, b); };
        if (a.x < 0 || a.y < 0 || a.x + a.width > list.width() || a.y + a.height > list.height() ||
            how_many(boxes, meets) > 1) {
            return std::string(Label(a.width, " by ", a.height, " at ", a.x, ", ", a.y));
        }
    }
    return "";
}

} // namespace

TEST_CASE("runs that fill a pool play as they did") {
    const auto objects = [](const auto& world) {
        return how_many(world.objects.slots, [](const auto& slot) { return slot.alive(); });
    };
    const auto fires = [](const flight::World& world) {
        return how_many(world.blazes, [](const flight::Blaze& blaze) { return blaze.age > 0; });
    };
    CHECK(peak<fortress::Fortress>("fortress-pool", objects) == 112);
    CHECK(peak<flight::Flight>("flight-pool", objects) == 96);
    CHECK(peak<flight::Flight>("flight-fires", fires) == 20);
    CHECK(peak<invaders::Invaders>("invaders-pool", objects) == 96);
    // A row of twelve is laid only while there is room for all of it.
    CHECK(peak<pipe::Pipe>("pipe-pool",
                           [](const pipe::World& world) { return world.things.count; }) > 256 - 12);
}

TEST_CASE("a run that reaches an ending plays as it did, and says how it ended") {
    const std::map<std::string, std::string> endings{{"fortress-wall", "HIT A WALL"},
                                                     {"fortress-fuel", "OUT OF FUEL"},
                                                     {"fortress-high", "HIT BY A MISSILE"},
                                                     {"fortress-boss", "SHOT DOWN"},
                                                     {"flight-won", "THE FOREST STANDS"},
                                                     {"flight-forest", "FOREST LOST"},
                                                     {"flight-down", "NO AIRCRAFT LEFT"},
                                                     {"pipe-crash", "CRASHED"},
                                                     {"loop-won", "DELIVERED!"},
                                                     {"loop-time", "TIME UP"},
                                                     {"loop-sea", "FELL OFF THE ROAD"},
                                                     {"loop-hit", "HIT WITH NO GEMS"},
                                                     {"invaders-landed", "THEY LANDED"},
                                                     {"invaders-lost", "NO CANNON LEFT"}};
    for (const auto& [name, cause] : endings) {
        CAPTURE(name);
        FrozenRun run(name);
        run.play([](int) {});
        const Outcome outcome = run.game->outcome();
        CHECK(run.game->status().over);
        CHECK(std::string(outcome.cause) == cause);
        CHECK(outcome.won == name.ends_with("-won"));
        CHECK(outcome.rows().size() >= 2);
    }
}

TEST_CASE("no HUD's text is cut off or overlaps, on any screen and with any device's names") {
    constexpr std::array<std::array<int, 2>, 5> screens{
        {{240, 240}, {320, 240}, {240, 240}, {240, 420}, {540, 240}}};
    View view{.best_score = 123'456};
    ButtonNames wordy;
    wordy.names.fill("RIGHT SHOULDER");
    DrawList list{Assets{}};
    int runs = 0;
    for (const auto& file : std::filesystem::directory_iterator(HALFSPACE_FROZEN_RUNS)) {
        const std::string name = file.path().stem().string();
        FrozenRun run(name);
        const std::size_t cameras = find_game(run.replay.game)->cameras.size();
        std::map<std::string, int> faults;
        std::size_t frame = 0;
        run.play([&](int tick) {
            if (tick % test::effort(13, 401) != 0) {
                return;
            }
            const auto [width, height] = screens.at(++frame % screens.size());
            view.camera = frame % cameras;
            view.buttons = frame % 7 < 4 ? wordy : ButtonNames{};
            view.ghost_end = run.game->player();
            list.begin(width, height);
            run.game->render(list, view);
            if (const std::string fault = misplaced_text(list); !fault.empty()) {
                faults.emplace(std::string(Label(width, "x", height, ": ", fault)), tick);
            }
        });
        for (const auto& [fault, tick] : faults) {
            FAIL_CHECK(name << ", tick " << tick << ", " << fault);
        }
        ++runs;
    }
    CHECK(runs >= 25);
}
