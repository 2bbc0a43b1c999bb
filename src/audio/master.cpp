#include "audio/master.hpp"

#include <algorithm>
#include <cstdlib>

namespace halfspace::audio {
namespace {

// An echo comes from the left after 0.3 s and from the right after 0.6 s, duller each time round.
constexpr std::size_t echo_frames = sample_rate * 3 / 10;
constexpr int echo_feedback = unity / 4;
constexpr int echo_brightness = unity * 2 / 5;
static_assert(echo_frames % block_frames == 0);

constexpr int output_unit = full_scale / 32768;

// The limiter gives back 6 dB in half a second: slowly enough not to distort the bass.
constexpr int recovery = unity / blocks_per_second;

// Takes out what is below 7 Hz.
void remove_offset(Samples& samples, std::int64_t& offset) {
    for (int& sample : samples) {
        sample -= static_cast<int>(offset >> 10);
        offset += sample;
    }
}

// The most gain that keeps a block under the ceiling.
int limit_of(const Bus& bus) {
    constexpr int top = ceiling * output_unit;
    int peak = top;
    for (std::size_t frame = 0; frame < block_frames; ++frame) {
        peak = std::max({peak, std::abs(bus.left[frame]), std::abs(bus.right[frame])});
    }
    return static_cast<int>(std::int64_t{top} * unity / peak);
}

} // namespace

Master::Master() : echo_line_(2 * echo_frames) {}

void Master::add_echo(Bus& bus) {
    int* const oldest = &echo_line_[echo_position_];
    const int* const halfway = &echo_line_[(echo_position_ + echo_frames) % echo_line_.size()];
    for (std::size_t frame = 0; frame < block_frames; ++frame) {
        bus.left[frame] += halfway[frame];
        bus.right[frame] += oldest[frame] * 2 / 3;
        const int input = bus.echo[frame] + scale(oldest[frame], echo_feedback);
        echo_tone_ += scale(input - echo_tone_, echo_brightness);
        oldest[frame] = echo_tone_;
    }
    echo_position_ = (echo_position_ + block_frames) % echo_line_.size();
}

void Master::process(Bus bus, Output& output) {
    add_echo(bus);
    remove_offset(bus.left, left_offset_);
    remove_offset(bus.right, right_offset_);

    // Both ends of the ramp are within the held block's limit, so all of it is.
    const int limit = limit_of(bus);
    const int target = std::min({gain_ + recovery, held_limit_, limit});
    int ramp = gain_ * block_frames;
    for (std::size_t frame = 0; frame < block_frames; ++frame) {
        ramp += target - gain_;
        const auto finish = [gain = ramp / block_frames](int sample) {
            return static_cast<std::int16_t>(scale(sample, gain) / output_unit);
        };
        output[2 * frame] = finish(held_.left[frame]);
        output[2 * frame + 1] = finish(held_.right[frame]);
    }
    gain_ = target;
    held_ = bus;
    held_limit_ = limit;
}

} // namespace halfspace::audio
