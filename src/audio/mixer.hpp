// All that the arcade needs in order to be heard:
//
//     Mixer mixer(assets);
//     mixer.play_tune("menu");            // in the menus
//     mixer.play("select");
//     mixer.follow(info.name, game);      // in a game, after each tick
//     mixer.mix(samples);                 // whenever the host wants sound
#pragma once

#include "audio/channel.hpp"
#include "audio/sound_bank.hpp"

#include <memory>
#include <span>

namespace halfspace {
namespace audio {

/// A block of output: left and right in turn.
using Output = std::array<std::int16_t, 2 * block_frames>;

/// No sample of the output is further from 0 than this, which is 1 dB below full scale.
inline constexpr int ceiling = 29'200;

/// The last stage of the mix: echo, removal of any offset, and a limiter.
class Master {
public:
    Master();

    /// Takes a block, and gives the one before it. Looking one block ahead lets the limiter turn
    /// down smoothly before a peak arrives, so that nothing is ever clipped.
    void process(Bus bus, Output& output);

    /// Saves or loads it.
    void serialize(Archive& archive);

private:
    void add_echo(Bus& bus);

    std::vector<int> echo_line_;
    std::size_t echo_position_ = 0;
    int echo_tone_ = 0;
    /// The running mean of each side, with extra precision.
    std::int64_t left_offset_ = 0;
    std::int64_t right_offset_ = 0;
    /// The block that is held back, and the most gain that it can take.
    Bus held_;
    int held_limit_ = unity;
    int gain_ = unity;
};

} // namespace audio

/// Plays sounds, a tune and an engine. The same calls give the same samples on every CPU. A name
/// that no file defines is silent. Only the constructor allocates. One thread may use it at a time.
class Mixer {
public:
    /// Loads every file under audio/. Throws a ContentError if one is wrong.
    explicit Mixer(const Assets& assets);

    /// Plays one of the arcade's own sounds, even while paused.
    void play(std::string_view sound);

    /// Fades to one of the arcade's own tunes, or for "" to none, and ends a game's sounds and its
    /// engine. The tune that is playing already just goes on.
    void play_tune(std::string_view tune);

    /// Plays what the last tick of the Game called `name` asks for: its cues, tune and engine.
    /// `pan`, from -1 (left) to 1, moves its cues to a side.
    template <class Game>
    void follow(std::string_view name, const Game& game, float pan = 0) {
        name = game.leg() != nullptr ? game.leg()->name : name;
        play_cues(name, game, pan);
        const auto [tune, engine, speed, intensity] = game.ambience();
        set_ambience(name, tune, engine, speed, intensity);
    }

    /// Its cues alone, for a second game beside that one.
    template <class Game>
    void play_cues(std::string_view name, const Game& game, float pan) {
        for (const auto& cue : game.cues()) {
            play_cue(name, cue.name, pan + cue.pan * (1 - (pan < 0 ? -pan : pan)));
        }
    }

    /// Holds the tune and a game's sounds where they are, or lets them go on.
    void set_paused(bool paused) { paused_ = paused; }

    /// Each from 0 (silent) to 1, which they start at. Half is about half as loud to the ear.
    void set_volumes(float music, float effects);

    /// Fills `samples` with what comes next: left and right in turn, at sample_rate. How the
    /// output is divided among calls makes no difference to it.
    void mix(std::span<std::int16_t> samples);

    /// Saves or loads all that is sounding. If the sound files have changed since, it falls silent.
    void serialize(Archive& archive);

private:
    void play_cue(std::string_view game, std::string_view sound, float pan);
    void set_ambience(std::string_view game, std::string_view tune, std::string_view engine,
                      float speed, int intensity);
    void make_block();

    /// Shared, because the channels of a copy of the mixer point into it too.
    std::shared_ptr<const SoundBank> bank_;
    audio::Channel music_{24};
    audio::Channel cues_{20};
    audio::Channel engine_{audio::max_layers};
    audio::Channel interface_{10};
    audio::Master master_;
    const audio::Score* tune_ = nullptr;
    const audio::Score* wanted_tune_ = nullptr;
    const audio::Score* engine_sound_ = nullptr;
    bool paused_ = false;
    audio::Output block_{};
    std::size_t block_used_ = block_.size();
};

} // namespace halfspace
