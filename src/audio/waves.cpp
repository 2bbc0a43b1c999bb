#include "audio/waves.hpp"

#include <algorithm>

namespace halfspace::audio {
namespace {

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

} // namespace

constexpr std::array<int, 257> sine_table = make_sines();

std::uint32_t step_of(int pitch) {
    constexpr int octave = 12 * semitone;
    constexpr int part = semitone / parts_per_semitone;
    pitch = std::clamp(pitch, 0, 127 * semitone);
    const auto index = static_cast<std::size_t>(pitch % octave / part);
    const std::uint64_t gap = steps[index + 1] - steps[index];
    const std::uint64_t step = steps[index] + gap * static_cast<unsigned>(pitch % part) / part;
    return static_cast<std::uint32_t>(step >> (top_octave - pitch / octave));
}

} // namespace halfspace::audio
