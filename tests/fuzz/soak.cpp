// soak [TICKS]: plays every game for that many ticks of random input, and some more by autopilot.
// A twin plays them again from snapshots, and must end up the same.
#include "audio/mixer.hpp"
#include "fuzz/target.hpp"
#include "games/games.hpp"
#include "math/random.hpp"
#include "support/allocations.hpp"
#include "support/canvas.hpp"
#include "support/effort.hpp"

#include <ctime>
#include <iostream>

namespace halfspace::fuzz {
namespace {

struct Tally {
    int random_ticks = 0;
    int piloted_ticks = 0;
    int runs = 0;
    int game_overs = 0;
    int stages_passed = 0;
    int restores = 0;
    int fresh_twins = 0;
    int frames = 0;
};

class Soak {
public:
    explicit Soak(const GameInfo& info) : info_(info) {
        inputs_.reserve(longest_stretch);
        start_run();
        game_->save(opening_);
        ours_ = theirs_ = opening_;
    }

    Tally tally;

    // The game itself is never loaded, so its run is unbroken.
    void play_stretch(Canvas& canvas) {
        game_->save(opening_);
        const int kind = random_.below(12);
        play(kind == 0, 1 + random_.below(kind == 0 ? longest_stretch : 1000));
        follow(*twin_);
        if (random_.below(50) == 0) {
            follow(*info_.create({}));
            ++tally.fresh_twins;
        }
        if (random_.below(8) == 0) {
            const View view{.camera = below(info_.cameras.size())};
            expect(canvas.photograph(*game_, view) == canvas.photograph(*twin_, view),
                   "a restored run looks the same");
            ++tally.frames;
        }
        // Left alone, a run that is over is retried by the random presses of fire.
        if (random_.below(game_->status().over ? 2 : 8) == 0) {
            start_run();
        }
    }

private:
    static constexpr int longest_stretch = 3000;

    std::size_t below(std::size_t count) {
        return static_cast<std::size_t>(random_.below(static_cast<int>(count)));
    }

    // Levels and stages come in turn, and go past the last.
    void start_run() {
        const int named = static_cast<int>(info_.level_names({}).size());
        const int levels = named == 0 ? 12 : named + 1;
        const int stages = static_cast<int>(info_.stages.size()) + 1;
        Setup setup{.seed = random_.bits(),
                    .level = 1 + tally.runs % levels,
                    .difficulty = static_cast<Difficulty>(below(difficulty_names.size())),
                    .stage = 1 + tally.runs / levels % stages};
        for (std::size_t choice = 0; choice < info_.choices.size(); ++choice) {
            setup.chosen.at(choice) =
                static_cast<std::uint8_t>(below(info_.choices[choice].values.size()));
        }
        game_->start(setup);
        ++tally.runs;
    }

    Input random_input() {
        if (random_.below(12) == 0) {
            const std::uint64_t bits = random_.bits();
            const bool stick = bits % 3 == 0;
            held_ = {static_cast<std::uint16_t>(bits >> 8),
                     static_cast<std::int8_t>(stick ? bits >> 24 : 0),
                     static_cast<std::int8_t>(stick ? bits >> 32 : 0)};
        }
        return held_;
    }

    void play(bool piloted, int ticks) {
        inputs_.clear();
        for (int tick = 0; tick < ticks; ++tick) {
            const Status before = game_->status();
            // Ticks after the end count for nothing, and a short wait shows all that they do.
            if (before.over && (piloted || random_.below(60) == 0)) {
                break;
            }
            game_->tick(inputs_.emplace_back(piloted ? game_->autopilot() : random_input()));
            const Status now = game_->status();
            (piloted ? tally.piloted_ticks : tally.random_ticks) += before.over ? 0 : 1;
            tally.game_overs += now.over && !before.over ? 1 : 0;
            tally.stages_passed +=
                std::pair(now.level, now.stage) > std::pair(before.level, before.stage) ? 1 : 0;
            const Marker player = game_->player();
            expect(std::isfinite(length(player.position) + player.attitude.yaw +
                                 player.attitude.pitch + player.attitude.roll),
                   "the player is somewhere");
            if (tick < 8) {
                std::array<std::int16_t, 2 * frames_per_tick> samples{};
                mixer_.follow(info_.name, *game_);
                mixer_.mix(samples);
            }
        }
    }

    void restore(Game& twin, const Bytes& snapshot) {
        // A snapshot with a NaN or an infinity anywhere is refused.
        expect(twin.load(snapshot), "a state that play has led to is loaded");
        ++tally.restores;
    }

    void follow(Game& twin) {
        // The twin has another future to forget.
        for (int tick = random_.below(10); tick > 0; --tick) {
            twin.tick(random_input());
        }
        restore(twin, opening_);
        for (const Input& input : inputs_) {
            twin.tick(input);
            if (random_.below(100) == 0) {
                twin.save(theirs_);
                twin.tick(random_input());
                restore(twin, theirs_);
            }
        }
        game_->save(ours_);
        twin.save(theirs_);
        expect(twin.state_hash() == game_->state_hash() && theirs_ == ours_,
               "a restored run has the same future");
    }

    const GameInfo& info_;
    std::unique_ptr<Game> game_ = info_.create({});
    std::unique_ptr<Game> twin_ = info_.create({});
    Mixer mixer_{{}};
    Random random_{1};
    Input held_;
    std::vector<Input> inputs_;
    Bytes opening_;
    Bytes ours_;
    Bytes theirs_;
};

bool soak(const GameInfo& info, int ticks) {
    const std::clock_t began = std::clock();
    Soak test(info);
    const Tally& tally = test.tally;
    const std::size_t heap = live_bytes();
    const char* broken = nullptr;
    try {
        // Its buffers grow to fit the largest frame, so it is gone before the heap is measured.
        Canvas canvas(160, 120);
        while (tally.random_ticks < ticks) {
            test.play_stretch(canvas);
        }
    } catch (const Finding& finding) {
        broken = finding.promise;
    }
    const auto growth = static_cast<std::ptrdiff_t>(live_bytes() - heap);
    if (broken == nullptr && growth > 0) {
        broken = "the heap does not grow";
    }
    std::cout << info.name << ": " << tally.random_ticks << " random and " << tally.piloted_ticks
              << " piloted ticks, " << tally.runs << " starts, " << tally.game_overs
              << " game overs, " << tally.stages_passed << " stages passed, " << tally.restores
              << " restores (" << tally.fresh_twins << " into a new game), " << tally.frames
              << " frames, heap grew by " << growth << " bytes, "
              << (std::clock() - began) / CLOCKS_PER_SEC << " CPU seconds\n";
    if (broken != nullptr) {
        std::cout << "BROKEN PROMISE: " << broken << '\n';
    }
    std::cout.flush();
    return broken == nullptr;
}

} // namespace
} // namespace halfspace::fuzz

int main(int count, char** arguments) try {
    const int ticks = count > 1 ? std::stoi(arguments[1]) : halfspace::test::effort(30'000, 3000);
    bool passed = true;
    for (const halfspace::GameInfo& info : halfspace::all_games()) {
        passed = halfspace::fuzz::soak(info, ticks) && passed;
    }
    return passed ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << "soak: " << error.what() << '\n';
    return 1;
}
