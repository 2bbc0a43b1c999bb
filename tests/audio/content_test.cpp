// The built-in sounds and tunes.
#include "content/text/toml.hpp"
#include "games/games.hpp"
#include "listen.hpp"
#include "support/catch.hpp"
#include "support/effort.hpp"

#include <cmath>
#include <set>

using namespace halfspace;
using namespace halfspace::test;

namespace {

struct Requests {
    std::set<std::string> sounds;
    std::set<std::string> tunes;
};

// All that a game asks for in six minutes of good play, and of none.
Requests requests_of(const GameInfo& info) {
    Requests requests;
    const auto game = info.create({});
    for (const bool plays : {true, false}) {
        game->start({});
        for (int tick = 0; tick < 6 * 3600; ++tick) {
            game->tick(plays ? game->autopilot() : Input{});
            for (const Cue& cue : game->cues()) {
                requests.sounds.emplace(cue.name);
            }
            requests.sounds.emplace(game->ambience().engine);
            requests.tunes.emplace(game->ambience().tune);
        }
    }
    requests.sounds.erase("");
    requests.tunes.erase("");
    return requests;
}

// The set and the name of every built-in tune that repeats.
std::vector<std::pair<std::string, std::string>> all_tunes() {
    std::vector<std::pair<std::string, std::string>> tunes;
    const Assets assets;
    for (const std::string& path : assets.paths("audio/")) {
        const std::size_t start = path.find('/') + 1;
        for (const Toml& tune : Toml::open(assets, path)["tunes"].entries()) {
            if (tune["loop"].flag_or(true)) {
                tunes.emplace_back(path.substr(start, path.find('/', start) - start), tune.key());
            }
        }
    }
    return tunes;
}

} // namespace

TEST_CASE("every sound and tune that a game asks for exists") {
    const SoundBank bank(Assets{});
    for (const GameInfo& info : all_games()) {
        const Requests requests = requests_of(info);
        CHECK_FALSE(requests.sounds.empty());
        for (const std::string& sound : requests.sounds) {
            CAPTURE(info.name, sound);
            REQUIRE(bank.sound(info.name, sound) != nullptr);
        }
        for (const std::string& tune : requests.tunes) {
            CAPTURE(info.name, tune);
            REQUIRE(bank.tune(info.name, tune) != nullptr);
            // check_sounds would let a mod remove a sound that is also an instrument.
            std::set<const audio::Patch*> instruments;
            for (const audio::Note& note : bank.tune(info.name, tune)->notes) {
                instruments.insert(note.patch);
            }
            for (const std::string& sound : requests.sounds) {
                CAPTURE(sound);
                CHECK_FALSE(instruments.contains(bank.sound(info.name, sound)->notes.at(0).patch));
            }
        }
    }
}

TEST_CASE("every sound can be heard, and ends") {
    const SoundBank bank(Assets{});
    const Mixer fresh(Assets{});
    for (const GameInfo& info : all_games()) {
        for (const std::string& name : bank.sound_names(info.name)) {
            CAPTURE(info.name, name);
            Mixer mixer = fresh;
            mixer.follow(info.name, Tick{.sounds = {{name}}});
            const Recording sound = Recording{}.add(mixer, 8);
            CHECK(peak(sound.left(0, 2)) > 0.02);
            CHECK(peak(sound.left(7.5)) < 0.001);
        }
    }
}

TEST_CASE("each tune lasts 45 s, never falls silent and leaves room for effects", "[long]") {
    static const std::vector<std::pair<std::string, std::string>> tunes = all_tunes();
    const auto& [set, name] = tunes.at(GENERATE(range(std::size_t{0}, tunes.size())));
    CAPTURE(name);
    const SoundBank bank(Assets{});
    const audio::Score* const score = bank.tune(set, name);
    REQUIRE(score != nullptr);
    CHECK(score->loop_end - score->loop_start >= 45 * audio::blocks_per_second);

    // With its first layer alone, and with all.
    const int intensity = GENERATE(1, audio::max_intensity);
    CAPTURE(intensity);
    Mixer mixer(Assets{});
    mixer.follow(set, Tick{.lasting = {.tune = name, .intensity = intensity}});
    const int seconds = effort(score->loop_end / audio::blocks_per_second + 5, 4);
    for (int second = 0; second < seconds; ++second) {
        const Signal heard = Recording{}.add(mixer, 1).left();
        CAPTURE(second);
        CHECK(rms(heard) > 0.02);
        CHECK(peak(heard) < 0.5);
        CHECK(std::abs(mean(heard)) < 0.002);
    }
}

TEST_CASE("the games are as loud as each other within 2 dB, and centred") {
    const auto decibels = [](double level) { return 20 * std::log10(level); };
    std::vector<double> levels;
    for (const GameInfo& info : all_games()) {
        const auto game = info.create({});
        Mixer mixer(Assets{});
        Recording heard;
        for (int tick = 0; tick < 3600; ++tick) {
            game->tick(game->autopilot({.for_score = true}));
            mixer.follow(info.name, *game);
            heard.add(mixer, 1 / 60.0);
        }
        const double left = decibels(rms(heard.side(0)));
        const double right = decibels(rms(heard.side(1)));
        CAPTURE(info.name, left, right);
        CHECK(std::abs(left - right) < 1);
        levels.push_back((left + right) / 2);
    }
    const auto [quietest, loudest] = std::minmax_element(levels.begin(), levels.end());
    CAPTURE(levels);
    CHECK(*loudest - *quietest < 2);
}
