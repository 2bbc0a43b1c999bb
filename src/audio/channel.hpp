// The sequencer. A Channel steps through the scores that it was given to play(), and shares a fixed
// number of Voices among their notes. The Mixer has four: music, cues, the engine and the menus.
#pragma once

#include "audio/voice.hpp"

namespace halfspace::audio {

/// Plays scores at one volume. It allocates only when it is made.
class Channel {
public:
    /// At most `voices` notes sound at once; one more takes the place of the quietest.
    explicit Channel(std::size_t voices);

    /// Starts a score, moved sideways by `pan`. If it is playing already, it starts over.
    void play(const Score& score, int pan = 0);

    /// Starts every layer of a sound at once, and holds them until release().
    void hold(const Score& score);

    /// Starts no more notes, and lets go of those that sound.
    void release();

    /// Starts no more notes, and cuts those that sound.
    void stop();

    /// Moves the volume to a share, smoothly.
    void set_volume(int volume) { wanted_volume_ = volume; }

    /// Moves the speed that notes rev with to a share, smoothly.
    void set_speed(int speed) { wanted_speed_ = speed; }

    /// From now on, leaves out the notes of layers above this.
    void set_intensity(int intensity) { intensity_ = intensity; }

    /// Fades out over `blocks`. Once faded, time stands still for the channel.
    void fade_out(int blocks) { fade_slope_ = -(unity / blocks + 1); }

    /// Fades in over `blocks`, going on from where it stood.
    void fade_in(int blocks) { fade_slope_ = unity / blocks + 1; }

    /// Whether it has faded out.
    [[nodiscard]] bool faded() const { return fade_ == 0; }

    /// Adds the next block to `bus`.
    void render(Bus& bus);

    /// Saves or loads it. Its scores are from `bank`.
    void serialize(Archive& archive, const SoundBank& bank);

private:
    struct Playhead {
        const Score* score = nullptr;
        int time = 0;
        std::size_t next_note = 0;
        int pan = 0;
    };

    void advance(Playhead& playhead);
    /// False if no voice is free.
    bool start(const Note& note, const Score& score);
    [[nodiscard]] bool idle() const;

    std::size_t max_sounding_;
    std::vector<Voice> voices_;
    std::array<Playhead, 16> playheads_{};
    std::uint32_t notes_started_ = 0;
    int volume_ = unity;
    int wanted_volume_ = unity;
    int speed_ = 0;
    int wanted_speed_ = 0;
    int intensity_ = 1;
    int fade_ = unity;
    int fade_slope_ = 0;
};

} // namespace halfspace::audio
