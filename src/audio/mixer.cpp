#include "audio/mixer.hpp"

#include "math/vec.hpp"

#include <algorithm>
#include <cstdlib>

namespace halfspace {
namespace audio {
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

} // namespace audio

namespace {

constexpr int pause_fade = audio::blocks_per_second / 30;
constexpr int tune_fade = audio::blocks_per_second * 2 / 5;

// Scaling by a power of two is exact, so the rounding mode plays no part.
int share_of(float value, int lowest = 0) {
    return std::clamp(floor_to_int(value * audio::unity), lowest, audio::unity);
}

int volume_of(float setting) {
    return audio::scale(share_of(setting), share_of(setting));
}

} // namespace

Mixer::Mixer(const Assets& assets) : bank_(std::make_shared<const SoundBank>(assets)) {}

void Mixer::play(std::string_view sound) {
    if (const audio::Score* score = bank_->sound(SoundBank::shared_set, sound)) {
        interface_.play(*score);
    }
}

void Mixer::play_cue(std::string_view game, std::string_view sound, float pan) {
    if (const audio::Score* score = bank_->sound(game, sound)) {
        cues_.play(*score, share_of(pan, -audio::unity));
    }
}

void Mixer::play_tune(std::string_view tune) {
    cues_.stop();
    engine_.stop();
    set_ambience(SoundBank::shared_set, tune, "", 0, audio::max_intensity);
}

void Mixer::set_ambience(std::string_view game, std::string_view tune, std::string_view engine,
                         float speed, int intensity) {
    music_.set_intensity(std::clamp(intensity, 1, audio::max_intensity));
    wanted_tune_ = bank_->tune(game, tune);
    const audio::Score* sound = bank_->sound(game, engine);
    if (sound != engine_sound_) {
        engine_sound_ = sound;
        engine_.release();
        if (sound != nullptr) {
            engine_.hold(*sound);
        }
    }
    engine_.set_speed(sound != nullptr ? share_of(speed) : 0);
}

void Mixer::set_volumes(float music, float effects) {
    music_.set_volume(volume_of(music));
    for (audio::Channel* channel : {&cues_, &engine_, &interface_}) {
        channel->set_volume(volume_of(effects));
    }
}

void Mixer::make_block() {
    const bool changing = tune_ != wanted_tune_;
    if (changing && (tune_ == nullptr || music_.faded())) {
        music_.stop();
        tune_ = wanted_tune_;
        if (tune_ != nullptr) {
            music_.play(*tune_);
        }
    }
    for (audio::Channel* channel : {&music_, &cues_, &engine_}) {
        if (paused_) {
            channel->fade_out(pause_fade);
        } else {
            channel->fade_in(pause_fade);
        }
    }
    if (tune_ != wanted_tune_ && !paused_) {
        music_.fade_out(tune_fade);
    }

    audio::Bus bus;
    for (audio::Channel* channel : {&music_, &cues_, &engine_, &interface_}) {
        channel->render(bus);
    }
    master_.process(bus, block_);
    block_used_ = 0;
}

void Mixer::mix(std::span<std::int16_t> samples) {
    while (!samples.empty()) {
        if (block_used_ == block_.size()) {
            make_block();
        }
        const std::size_t count = std::min(samples.size(), block_.size() - block_used_);
        std::copy_n(&block_[block_used_], count, samples.begin());
        block_used_ += count;
        samples = samples.subspan(count);
    }
}

} // namespace halfspace
