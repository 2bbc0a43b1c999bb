// The synthesizer. A Voice is one oscillator with its filters and its envelope, playing one note. A
// Channel makes one for each note as it falls due, and calls render() for each block until it is
// free.
#pragma once

#include "audio/score.hpp"

namespace halfspace {
class Archive;
class SoundBank;
} // namespace halfspace

namespace halfspace::audio {

/// The shortest attack and release, in blocks. Anything quicker would click.
inline constexpr int shortest_attack = 2;
inline constexpr int shortest_release = 9;

/// A note being played. Its loudness only ever changes along a ramp, from 0 and back to 0.
class Voice {
public:
    /// A voice that is free.
    Voice() = default;

    /// Starts `note`, which is part of `score`. `seed` picks its noise.
    Voice(const Note& note, const Score* score, std::uint32_t seed);

    /// Whether it has a note.
    [[nodiscard]] bool busy() const { return note_.patch != nullptr; }

    /// Whether it has a note that has not been cut.
    [[nodiscard]] bool sounding() const { return busy() && !cut_; }

    /// What its note is part of.
    [[nodiscard]] const Score* score() const { return score_; }

    /// How much it would be missed: its loudness now, or the peak that it is rising to.
    [[nodiscard]] int weight() const;

    /// Lets the note go, as at the end of its length.
    void release();

    /// Ends the note as quickly as can be done without a click.
    void cut();

    /// Adds the next block to `bus`. `volume` and an engine's `speed` are shares.
    void render(Bus& bus, int volume, int speed);

    /// Saves or loads it. Its note is from `bank`.
    void serialize(Archive& archive, const SoundBank& bank);

private:
    [[nodiscard]] int next_level();
    [[nodiscard]] int swept(Sweep sweep) const;
    [[nodiscard]] int pitch(int speed) const;
    void oscillate(Samples& samples, std::uint32_t step);
    void filter(Samples& samples);

    Note note_;
    const Score* score_ = nullptr;
    /// In blocks. An engine may run for weeks, so it is wide.
    std::int64_t age_ = 0;
    int level_ = 0;
    /// The level at which the release began, how long it is, and how much of it has passed.
    int release_level_ = 0;
    int release_length_ = 0;
    int release_age_ = 0;
    bool cut_ = false;

    std::uint32_t phase_ = 0;
    std::uint32_t modulator_phase_ = 0;
    std::uint32_t noise_ = 0;
    std::array<int, 2> lowpass_{};
    std::array<int, 2> highpass_{};
    int left_gain_ = 0;
    int right_gain_ = 0;
    int echo_gain_ = 0;
};

/// As a note's length: until it is released.
inline constexpr int endless = -1;

} // namespace halfspace::audio
