#include "audio/voice.hpp"

#include "audio/waves.hpp"

#include <algorithm>

namespace halfspace::audio {
namespace {

// The share of `length` that has passed at `age`.
int progress(std::int64_t age, int length) {
    return age >= length ? unity : static_cast<int>(age * unity / length);
}

// Falls from 1 to 0 much as a natural decay does, but gets there.
int falling(std::int64_t age, int length) {
    const int rest = unity - progress(age, length);
    return scale(scale(rest, rest), rest);
}

// Adds `samples` to `sum` while `gain` moves evenly to `target`.
void add_ramped(Samples& sum, const Samples& samples, int& gain, int target) {
    if (gain == 0 && target == 0) {
        return;
    }
    int ramp = gain * block_frames;
    const int slope = target - gain;
    for (std::size_t frame = 0; frame < block_frames; ++frame) {
        ramp += slope;
        sum[frame] += scale(samples[frame], ramp >> 5);
    }
    static_assert(block_frames == 1 << 5);
    gain = target;
}

// One side's share at a position from -unity (far side) to unity; the power of both is constant.
int pan_share(int position) {
    const auto turn = static_cast<std::uint32_t>(std::clamp(position, -unity, unity) + unity);
    return sine(turn << 14) / (full_scale / unity);
}

} // namespace

Voice::Voice(const Note& note, const Score* score, std::uint32_t seed)
    : note_(note), score_(score), noise_(seed * 0x9e3779b9U) {}

int Voice::weight() const {
    return age_ < note_.patch->attack ? note_.volume : scale(note_.volume, level_);
}

void Voice::release() {
    if (busy() && release_length_ == 0) {
        release_level_ = level_;
        release_length_ = note_.patch->release;
    }
}

void Voice::cut() {
    if (sounding()) {
        cut_ = true;
        release_level_ = level_;
        release_length_ = shortest_release;
        release_age_ = 0;
    }
}

int Voice::next_level() {
    const Patch& patch = *note_.patch;
    if (age_ == note_.length) {
        release();
    }
    ++age_;
    if (release_length_ != 0) {
        const int rest = unity - progress(++release_age_, release_length_);
        return scale(release_level_, scale(rest, rest));
    }
    if (age_ <= patch.attack) {
        return progress(age_, patch.attack);
    }
    return patch.sustain + scale(unity - patch.sustain, falling(age_ - patch.attack, patch.decay));
}

int Voice::swept(Sweep sweep) const {
    return sweep.to + scale(sweep.from - sweep.to, falling(age_, note_.patch->sweep));
}

int Voice::pitch(int speed) const {
    const Patch& patch = *note_.patch;
    constexpr std::int64_t far = 256 * semitone;
    int pitch = note_.pitch + swept({patch.bend, 0}) + scale(patch.rev, speed) +
                static_cast<int>(std::clamp(patch.slide * age_, -far, far));
    if (patch.vibrato_depth != 0) {
        const int swing = sine(patch.vibrato_rate * static_cast<std::uint32_t>(age_));
        const int depth = scale(patch.vibrato_depth, progress(age_, patch.vibrato_onset));
        pitch += scale(depth, swing / (full_scale / unity));
    }
    if (!patch.arpeggio.empty()) {
        const auto turn = static_cast<std::uint32_t>(age_ / patch.arpeggio_step);
        pitch += patch.arpeggio[turn % patch.arpeggio.size()];
    }
    return pitch;
}

void Voice::oscillate(Samples& samples, std::uint32_t step) {
    const Patch& patch = *note_.patch;
    const auto fill = [&](auto wave) {
        std::uint32_t phase = phase_;
        for (int& sample : samples) {
            sample = wave(phase);
            phase += step;
        }
        phase_ = phase;
    };
    switch (patch.wave) {
    case Wave::pulse: {
        const std::uint32_t width = static_cast<std::uint32_t>(swept(patch.duty)) << 17;
        fill([&](std::uint32_t phase) { return pulse(phase, step, width); });
        break;
    }
    case Wave::saw:
        fill([&](std::uint32_t phase) { return saw(phase, step); });
        break;
    case Wave::triangle:
        fill(triangle);
        break;
    case Wave::noise:
        // A new random level sixteen times a turn, so that noise too has a pitch.
        fill([&](std::uint32_t phase) {
            if (phase % (1U << 28) < step) {
                noise_ = noise_ * 1664525U + 1013904223U;
            }
            return static_cast<int>(noise_ >> 11) - full_scale;
        });
        break;
    case Wave::fm: {
        const auto modulator_step =
            static_cast<std::uint32_t>(std::int64_t{step} * patch.ratio >> 15);
        const int depth = swept(patch.depth);
        fill([&](std::uint32_t phase) {
            const auto push = static_cast<std::uint32_t>(scale(sine(modulator_phase_), depth));
            modulator_phase_ += modulator_step;
            return sine(phase + (push << 12));
        });
        break;
    }
    }
}

// Each filter is two equal poles in a row: 12 dB an octave, and never unstable.
void Voice::filter(Samples& samples) {
    if (const int share = swept(note_.patch->lowpass); share < unity) {
        auto [first, second] = lowpass_;
        for (int& sample : samples) {
            first += scale(sample - first, share);
            second += scale(first - second, share);
            sample = second;
        }
        lowpass_ = {first, second};
    } else {
        lowpass_.fill(samples.back());
    }
    if (const int share = note_.patch->highpass; share > 0) {
        auto [first, second] = highpass_;
        for (int& sample : samples) {
            first += scale(sample - first, share);
            second += scale(sample - first - second, share);
            sample -= first + second;
        }
        highpass_ = {first, second};
    }
}

void Voice::render(Bus& bus, int volume, int speed) {
    const Patch& patch = *note_.patch;
    Samples samples;
    oscillate(samples, step_of(pitch(speed)));
    filter(samples);

    level_ = next_level();
    const int gain = scale(scale(level_, note_.volume), volume);
    add_ramped(bus.left, samples, left_gain_, scale(gain, pan_share(-note_.pan)));
    add_ramped(bus.right, samples, right_gain_, scale(gain, pan_share(note_.pan)));
    add_ramped(bus.echo, samples, echo_gain_, scale(gain, patch.echo));
    if (level_ == 0 && (age_ > patch.attack || release_length_ != 0)) {
        note_.patch = nullptr;
    }
}

} // namespace halfspace::audio
