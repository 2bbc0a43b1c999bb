#include "listen.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>

namespace halfspace::test {
namespace {

constexpr double rate = 48'000;

std::size_t frames_in(double seconds) {
    return static_cast<std::size_t>(std::lround(seconds * rate));
}

double size_of(const Signal& signal) {
    return static_cast<double>(signal.size());
}

} // namespace

Recording& Recording::add(Mixer& mixer, double seconds) {
    const std::size_t count = 2 * frames_in(seconds);
    samples.resize(samples.size() + count);
    mixer.mix(std::span(samples).last(count));
    return *this;
}

Signal Recording::side(std::size_t which, double from, double to) const {
    Signal signal;
    const std::size_t end = std::min(frames_in(to), samples.size() / 2);
    for (std::size_t frame = frames_in(from); frame < end; ++frame) {
        signal.push_back(samples[2 * frame + which] / 32768.0);
    }
    if (signal.empty()) {
        throw std::out_of_range("nothing was recorded then");
    }
    return signal;
}

Assets with_set(const std::string& text) {
    Assets assets;
    assets.set("audio/test.toml", text);
    return assets;
}

Recording record_layer(const std::string& keys, double seconds) {
    Mixer mixer(with_set("sounds.it = { " + keys + " }"));
    mixer.follow("test", Tick{.sounds = {{"it"}}});
    return Recording{}.add(mixer, seconds);
}

double peak(const Signal& signal) {
    const auto [low, high] = std::minmax_element(signal.begin(), signal.end());
    return std::max(-*low, *high);
}

double rms(const Signal& signal) {
    return std::sqrt(std::inner_product(signal.begin(), signal.end(), signal.begin(), 0.0) /
                     size_of(signal));
}

double mean(const Signal& signal) {
    return std::accumulate(signal.begin(), signal.end(), 0.0) / size_of(signal);
}

double steepest(const Signal& signal) {
    double most = 0;
    for (std::size_t index = 1; index < signal.size(); ++index) {
        most = std::max(most, std::abs(signal[index] - signal[index - 1]));
    }
    return most;
}

double frequency(const Signal& signal) {
    Signal crossings;
    for (std::size_t index = 1; index < signal.size(); ++index) {
        if (signal[index - 1] < 0 && signal[index] >= 0) {
            crossings.push_back(static_cast<double>(index) -
                                signal[index] / (signal[index] - signal[index - 1]));
        }
    }
    return crossings.size() < 2
               ? 0
               : (size_of(crossings) - 1) * rate / (crossings.back() - crossings.front());
}

double strength(const Signal& signal, double hertz) {
    constexpr double turn = 2 * std::numbers::pi;
    std::complex<double> sum;
    double frame = 0;
    for (const double sample : signal) {
        const double window = 1 - std::cos(turn * frame / size_of(signal));
        sum += sample * window * std::polar(1.0, turn * hertz * frame++ / rate);
    }
    return 2 * std::abs(sum) / size_of(signal);
}

std::vector<double> onsets(const Signal& signal) {
    std::vector<double> times;
    double last_heard = -1;
    for (std::size_t index = 0; index < signal.size(); ++index) {
        if (std::abs(signal[index]) > 0.01) {
            const double now = static_cast<double>(index) / rate;
            if (now - last_heard > 0.005) {
                times.push_back(now);
            }
            last_heard = now;
        }
    }
    return times;
}

} // namespace halfspace::test
