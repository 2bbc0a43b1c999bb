#include "audio/voice.hpp"

#include <algorithm>

namespace halfspace::audio {
namespace {

// A phase counts a whole turn of a wave as 2^32; a step is what it gains each sample.

// The compiler works out both tables, so no CPU's floating point has a say in them.
constexpr std::array<int, 257> make_sines() {
    std::array<int, 257> table{};
    for (std::size_t index = 1; index < 128; ++index) {
        const double angle = 3.141592653589793 * static_cast<double>(index) / 128;
        double sum = 0;
        double term = angle;
        for (int power = 1; power < 25; power += 2) {
            sum += term;
            term *= -angle * angle / ((power + 1) * (power + 2));
        }
        table[index] = static_cast<int>(sum * full_scale);
        table[index + 128] = -table[index];
    }
    return table;
}

constexpr int top_octave = 10;
constexpr int parts_per_semitone = 4;

// The steps of the top octave by eighth tones, tuned to A = 440 Hz.
constexpr auto steps = [] {
    constexpr double top_c = 8372.018089619156;
    constexpr double ratio = 1.0145453349375237; // the 48th root of 2
    std::array<std::uint32_t, 12 * parts_per_semitone + 1> table{};
    double step = top_c / sample_rate * 4294967296.0;
    for (std::uint32_t& entry : table) {
        entry = static_cast<std::uint32_t>(step);
        step *= ratio;
    }
    return table;
}();

/// One turn of a sine in 256 parts, and its first value again.
constexpr std::array<int, 257> sine_table = make_sines();

/// The step of a pitch. Pitches are held between 8 Hz and 12.5 kHz.
std::uint32_t step_of(int pitch) {
    constexpr int octave = 12 * semitone;
    constexpr int part = semitone / parts_per_semitone;
    pitch = std::clamp(pitch, 0, 127 * semitone);
    const auto index = static_cast<std::size_t>(pitch % octave / part);
    const std::uint64_t gap = steps[index + 1] - steps[index];
    const std::uint64_t step = steps[index] + gap * static_cast<unsigned>(pitch % part) / part;
    return static_cast<std::uint32_t>(step >> (top_octave - pitch / octave));
}

/// A sine, from -full_scale to full_scale.
int sine(std::uint32_t phase) {
    const int before = sine_table[phase >> 24];
    const int after = sine_table[(phase >> 24) + 1];
    return before + ((after - before) * static_cast<int>(phase >> 12 & 0xfff) >> 12);
}

/// A triangle that starts at 0 and rises, as a sine does.
int triangle(std::uint32_t phase) {
    const auto ramp = static_cast<int>((phase + (1U << 30)) >> 10);
    return ramp < 2 * full_scale ? ramp - full_scale : 3 * full_scale - ramp;
}

/// A rising saw. A sheer drop between two samples would alias, so the sample on either side of it
/// is rounded off by a parabola (a polynomial band-limited step).
int saw(std::uint32_t phase, std::uint32_t step) {
    const auto rounding = [step](std::uint32_t distance) {
        const int nearness = unity - static_cast<int>((std::uint64_t{distance} << 15) / step);
        return nearness * nearness >> 10;
    };
    const int ramp = static_cast<int>(phase >> 11) - full_scale;
    if (phase < step) {
        return ramp + rounding(phase);
    }
    return ~phase < step ? ramp - rounding(~phase) : ramp;
}

/// A pulse that is high for `width` of each turn. As the difference of two saws, its mean is 0.
int pulse(std::uint32_t phase, std::uint32_t step, std::uint32_t width) {
    return saw(phase - width, step) - saw(phase, step);
}

// The share of `length` that has passed at `age`. A 32-bit CPU divides 64 bits slowly, and a
// patch's times are short enough for 32.
int progress(std::int64_t age, int length) {
    return age >= length ? unity
                         : static_cast<int>(static_cast<std::uint32_t>(age) * unity /
                                            static_cast<std::uint32_t>(length));
}

// As scale(), for a share of less than 2. The top half of a product is one instruction on ARMv7.
int scale_signal(int signal, int share) {
    return static_cast<int>(std::int64_t{signal << 2} * (share << 15) >> 32);
}

// Falls from 1 to 0 much as a natural decay does, but gets there.
int falling(std::int64_t age, int length) {
    const int rest = unity - progress(age, length);
    return scale(scale(rest, rest), rest);
}

// Samples are mixed with so many more bits, so that each product is again a top half.
constexpr int mix_shift = 7;

// Adds such samples to `sum` while `gain` moves evenly to `target`.
void add_ramped(Samples& sum, const Samples& samples, int& gain, int target) {
    if (gain == 0 && target == 0) {
        return;
    }
    constexpr int gain_shift = 32 - 15 - mix_shift;
    int ramp = gain << gain_shift;
    const int slope = (target - gain) * ((1 << gain_shift) / block_frames);
#pragma GCC unroll 4
    for (std::size_t frame = 0; frame < block_frames; ++frame) {
        ramp += slope;
        sum[frame] += static_cast<int>(std::int64_t{samples[frame]} * ramp >> 32);
    }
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
        const auto turn =
            static_cast<std::uint32_t>(age_) / static_cast<std::uint32_t>(patch.arpeggio_step);
        pitch += patch.arpeggio[turn % patch.arpeggio.size()];
    }
    return pitch;
}

void Voice::oscillate(Samples& samples, std::uint32_t step) {
    const Patch& patch = *note_.patch;
    const auto fill = [&](auto wave) {
        std::uint32_t phase = phase_;
#pragma GCC unroll 4
        for (int& sample : samples) {
            sample = wave(phase);
            phase += step;
        }
        phase_ = phase;
    };
    // Copies, which a store to a sample cannot change, stay in registers.
    std::uint32_t noise = noise_;
    std::uint32_t modulator = modulator_phase_;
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
                noise = noise * 1664525U + 1013904223U;
            }
            return static_cast<int>(noise >> 11) - full_scale;
        });
        break;
    case Wave::fm: {
        const auto modulator_step =
            static_cast<std::uint32_t>(std::int64_t{step} * patch.ratio >> 15);
        const int depth = swept(patch.depth);
        fill([&](std::uint32_t phase) {
            const auto push = static_cast<std::uint32_t>(scale(sine(modulator), depth));
            modulator += modulator_step;
            return sine(phase + (push << 12));
        });
        break;
    }
    }
    noise_ = noise;
    modulator_phase_ = modulator;
}

// Each filter is two equal poles in a row: 12 dB an octave, and never unstable.
void Voice::filter(Samples& samples) {
    if (const int share = swept(note_.patch->lowpass); share < unity) {
        auto [first, second] = lowpass_;
#pragma GCC unroll 4
        for (int& sample : samples) {
            first += scale_signal(sample - first, share);
            second += scale_signal(first - second, share);
            sample = second;
        }
        lowpass_ = {first, second};
    } else {
        lowpass_.fill(samples.back());
    }
    if (const int share = note_.patch->highpass; share > 0) {
        auto [first, second] = highpass_;
#pragma GCC unroll 4
        for (int& sample : samples) {
            first += scale_signal(sample - first, share);
            second += scale_signal(sample - first - second, share);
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

#pragma GCC unroll 8
    for (int& sample : samples) {
        sample <<= mix_shift;
    }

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
