// Playing sounds, and measuring them in floating point with none of the synthesizer's own code.
#pragma once

#include "audio/mixer.hpp"
#include "game/game.hpp"

namespace halfspace::test {

/// One side of some sound, from -1 to 1.
using Signal = std::vector<double>;

/// What a mixer gave.
struct Recording {
    std::vector<std::int16_t> samples;

    /// Adds the mixer's next `seconds`.
    Recording& add(Mixer& mixer, double seconds);

    /// A side (0 is the left) between two times, or to the end.
    [[nodiscard]] Signal side(std::size_t which, double from = 0, double to = 1e4) const;
    [[nodiscard]] Signal left(double from = 0, double to = 1e4) const { return side(0, from, to); }
};

/// Stands in for a game's tick.
struct Tick {
    std::vector<Cue> sounds{};
    Ambience lasting{};

    [[nodiscard]] std::span<const Cue> cues() const { return sounds; }
    [[nodiscard]] Ambience ambience() const { return lasting; }
    [[nodiscard]] static const GameInfo* leg() { return nullptr; }
};

/// The built-in files, and `text` as the set of a game called "test".
[[nodiscard]] Assets with_set(const std::string& text);

/// The first `seconds` of a sound that has one layer, with these keys.
[[nodiscard]] Recording record_layer(const std::string& keys, double seconds);

/// The greatest distance from 0.
[[nodiscard]] double peak(const Signal& signal);

/// The root of the mean square.
[[nodiscard]] double rms(const Signal& signal);

/// The mean.
[[nodiscard]] double mean(const Signal& signal);

/// The greatest difference between one sample and the next.
[[nodiscard]] double steepest(const Signal& signal);

/// In hertz, from the times at which the signal rises through 0.
[[nodiscard]] double frequency(const Signal& signal);

/// The height of the sine of this frequency that the signal contains.
[[nodiscard]] double strength(const Signal& signal, double hertz);

/// The times at which sound begins after at least 5 ms of quiet, or at the start.
[[nodiscard]] std::vector<double> onsets(const Signal& signal);

} // namespace halfspace::test
