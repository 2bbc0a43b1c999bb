// The units of sound. All of it is made in whole numbers, so that every CPU makes the same samples:
// times are counted in blocks, volumes in shares of `unity`, and pitches in parts of a semitone. A
// host needs only sample_rate and frames_per_tick.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace halfspace {

/// Frames a second. A frame is two samples: left, then right.
inline constexpr int sample_rate = 48'000;

/// How many frames last as long as one tick of a game.
inline constexpr int frames_per_tick = sample_rate / 60;

namespace audio {

/// Sound is made a block at a time. Notes start on a block, and all times are counted in blocks.
inline constexpr int block_frames = 32;
inline constexpr int blocks_per_second = sample_rate / block_frames;

/// A share of 1, as in a volume.
inline constexpr int unity = 1 << 15;

/// The height of a wave at full volume, and the loudest sample that the output can hold.
inline constexpr int full_scale = 1 << 20;

/// Pitches count from the C five octaves below middle C, in parts of a semitone.
inline constexpr int semitone = 1 << 16;
inline constexpr int middle_c = 60 * semitone;

/// `value` times a share.
[[nodiscard]] constexpr int scale(int value, int share) {
    return static_cast<int>(std::int64_t{value} * share >> 15);
}

/// `value` moved towards `target` by at most `step`.
[[nodiscard]] constexpr int approach(int value, int target, int step) {
    return target > value + step ? value + step : target < value - step ? value - step : target;
}

/// A block of one signal.
using Samples = std::array<int, block_frames>;

/// A block of all that voices add to.
struct Bus {
    Samples left{};
    Samples right{};
    Samples echo{};
};

} // namespace audio
} // namespace halfspace
