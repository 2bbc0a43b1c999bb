// What one layer sounds like, against the textbook.
#include "listen.hpp"
#include "support/catch.hpp"

#include <cmath>
#include <numbers>

using namespace halfspace;
using namespace halfspace::test;

namespace {

// At this volume and pan, the left side's wave is 0.25 high.
constexpr double height = 0.25;

Recording held(const std::string& keys) {
    return record_layer("sustain = 1, length = 5, pan = -1, " + keys, 1.2);
}

Signal steady(const std::string& keys) {
    return held(keys).left(0.2);
}

double error(double value, double expected) {
    return std::abs(value / expected - 1);
}

double hertz_of(double semitones_from_a4) {
    return 440 * std::exp2(semitones_from_a4 / 12);
}

} // namespace

TEST_CASE("every wave is in tune to a fifth of a cent") {
    const std::string wave = GENERATE("pulse", "saw", "triangle", "fm");
    const auto [note, hertz] = GENERATE(table<std::string, double>({{"C1", 32.7032},
                                                                    {"F#2", 92.4986},
                                                                    {"C4", 261.6256},
                                                                    {"A4", 440},
                                                                    {"Bb5", 932.3275},
                                                                    {"B7", 3951.066}}));
    CAPTURE(wave, note);
    CHECK(error(frequency(steady("wave = '" + wave + "', notes = '" + note + "'")), hertz) <
          1.15e-4);
}

TEST_CASE("waves have their shapes' harmonics, and no offset") {
    constexpr double pi = std::numbers::pi;
    const Signal saw = steady("wave = 'saw', notes = 'A2'");
    const Signal pulse = steady("wave = 'pulse', duty = 0.25, notes = 'A2'");
    const Signal triangle = steady("wave = 'triangle', notes = 'A2'");
    for (int n = 1; n <= 8; ++n) {
        CAPTURE(n);
        const auto off_by = [&](const Signal& signal, double expected) {
            return std::abs(strength(signal, 110 * n) / height - expected);
        };
        CHECK(off_by(saw, 2 / (pi * n)) < 0.005);
        CHECK(off_by(pulse, 4 / (pi * n) * std::abs(std::sin(pi * n / 4))) < 0.005);
        CHECK(off_by(triangle, n % 2 * 8 / (pi * pi * n * n)) < 0.005);
    }
    for (const Signal& signal : {saw, pulse, triangle, steady("wave = 'noise', notes = 'C8'")}) {
        CHECK(std::abs(mean(signal)) < 1e-4);
    }
}

TEST_CASE("FM's sidebands follow the Bessel functions") {
    const Signal signal = steady("wave = 'fm', notes = 'A5', ratio = 0.125, depth = 2");
    const std::array bessel_of_2{0.2239, 0.5767, 0.3528, 0.1289};
    int offset = 0;
    for (const double expected : bessel_of_2) {
        CHECK(error(strength(signal, 880 + offset) / height, expected) < 0.01);
        CHECK(error(strength(signal, 880 - offset) / height, expected) < 0.01);
        offset += 110;
    }
}

TEST_CASE("a high note folds nothing audible back below itself") {
    const std::string wave = GENERATE("pulse", "saw");
    const Signal signal = steady("wave = '" + wave + "', notes = 'A6'");
    // Without band-limiting, the 27th harmonic would come back at 480 Hz and -29 dB.
    for (int harmonic = 26; harmonic <= 28; ++harmonic) {
        CHECK(strength(signal, std::abs(48'000 - 1760 * harmonic)) < strength(signal, 1760) / 3000);
    }
}

TEST_CASE("slides, bends, vibrato and arpeggios move the pitch as written") {
    const auto pitch_at = [](const std::string& keys, double time) {
        return frequency(held("wave = 'fm', notes = 'A4', " + keys).left(time - 0.01, time + 0.01));
    };
    CHECK(error(pitch_at("transpose = 0.1", 0.5), hertz_of(0.1)) < 0.001);
    CHECK(error(pitch_at("slide = -14", 0.5), hertz_of(-7)) < 0.003);
    CHECK(error(pitch_at("bend = 16, sweep = 1", 0.5), hertz_of(2)) < 0.003);
    CHECK(error(pitch_at("bend = 16, sweep = 1", 1.1), 440) < 0.001);
    CHECK(error(pitch_at("vibrato = { depth = 2, rate = 1 }", 0.25), hertz_of(2)) < 0.003);
    CHECK(error(pitch_at("vibrato = { depth = 2, rate = 1, onset = 1.5 }", 0.75), hertz_of(-1)) <
          0.003);
    for (const auto& [time, semitones] : {std::pair{0.1, 0}, {0.3, 4}, {0.5, 7}, {0.7, 0}}) {
        CHECK(error(pitch_at("arpeggio = [0, 4, 7], step = 0.2", time), hertz_of(semitones)) <
              0.001);
    }
}

TEST_CASE("an envelope rises, falls, holds and ends in exact silence") {
    const Recording sound =
        record_layer("wave = 'fm', notes = 'A6', pan = -1, delay = 0.1, attack = 0.2, "
                     "decay = 0.2, sustain = 0.4, length = 0.6, release = 0.2",
                     1.5);
    const auto level_at = [&](double time) {
        return peak(sound.left(time - 0.001, time + 0.001)) / height;
    };
    CHECK(peak(sound.left(0, 0.1)) == 0);
    CHECK(error(level_at(0.2), 0.5) < 0.02);
    CHECK(error(level_at(0.3), 1) < 0.02);
    CHECK(error(level_at(0.6), 0.4) < 0.02);
    CHECK(error(level_at(0.8), 0.1) < 0.05);
    CHECK(peak(sound.left(0.91)) == 0);
}

TEST_CASE("filters halve a wave at their corner, and pass the far side") {
    const auto gain = [](const std::string& keys) {
        return peak(steady("wave = 'fm', notes = 'A4', " + keys)) / height;
    };
    CHECK(error(gain("lowpass = 440"), 0.5) < 0.04);
    CHECK(error(gain("highpass = 440"), 0.5) < 0.08);
    CHECK(gain("lowpass = [8000, 44], sweep = 0.1") < 0.02);
    CHECK(gain("highpass = 4400") < 0.02);
    CHECK(gain("lowpass = 8000") > 0.98);
    CHECK(gain("highpass = 30") > 0.98);
}

TEST_CASE("panning keeps the power, and an echo comes from each side in turn") {
    for (const double pan : {-1.0, -0.5, 0.0, 1.0}) {
        const Recording sound =
            record_layer("wave = 'fm', sustain = 1, pan = " + std::to_string(pan), 0.2);
        const double left = peak(sound.left(0.1));
        const double right = peak(sound.side(1, 0.1));
        CHECK(error(std::hypot(left, right), height) < 0.01);
        CHECK(std::abs(std::atan2(right, left) - (pan + 1) * std::numbers::pi / 4) < 0.01);
    }
    const Recording ping = record_layer("wave = 'fm', notes = 'A5', decay = 0.05, echo = 1", 12);
    CHECK(error(onsets(ping.left()).at(1), 0.3) < 0.01);
    CHECK(error(onsets(ping.side(1)).at(1), 0.6) < 0.01);
    CHECK(peak(ping.left(11)) == 0);
}
