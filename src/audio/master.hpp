// The last stage of the mix: echo, removal of any offset, and a limiter.
#pragma once

#include "audio/units.hpp"

#include <vector>

namespace halfspace {
class Archive;
} // namespace halfspace

namespace halfspace::audio {

/// A block of output: left and right in turn.
using Output = std::array<std::int16_t, 2 * block_frames>;

/// No sample of the output is further from 0 than this, which is 1 dB below full scale.
inline constexpr int ceiling = 29'200;

/// Turns what the voices have made into output.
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

} // namespace halfspace::audio
