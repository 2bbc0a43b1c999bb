#include "report/measure.hpp"

#include "harness/pictures.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <deque>

namespace halfspace::bench {
namespace {

/// The value below which `share` of `values` lie, interpolating between neighbours.
double quantile(std::vector<double> values, double share) {
    std::sort(values.begin(), values.end());
    const double position = share * static_cast<double>(values.size() - 1);
    const auto below = static_cast<std::size_t>(position);
    const std::size_t above = std::min(below + 1, values.size() - 1);
    return std::lerp(values[below], values[above], position - static_cast<double>(below));
}

struct Runner {
    std::unique_ptr<Adapter> adapter;
    std::size_t frames;
    Measurement measurement;
};

/// Milliseconds from some start. One thread is timed by the CPU time that it gets, which leaves out
/// what other programs take.
double now_ms(int threads) {
    timespec time{};
    clock_gettime(threads == 1 ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC, &time);
    return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
}

/// Draws all the scene's frames in turn for `least_ms`, and at least once. Returns their mean time.
double time_turn(Runner& runner, double least_ms) {
    const int threads = runner.measurement.which.threads;
    const double start = now_ms(threads);
    for (std::size_t drawn = runner.frames;; drawn += runner.frames) {
        for (std::size_t frame = 0; frame < runner.frames; ++frame) {
            runner.adapter->draw(frame);
        }
        if (const double elapsed = now_ms(threads) - start; elapsed >= least_ms) {
            return elapsed / static_cast<double>(drawn);
        }
    }
}

void take_turn(Runner& runner, double turn_ms) {
    std::vector<double>& turns = runner.measurement.turns;
    runner.adapter->activate();
    // An untimed frame refills the caches that the last case used. Frames that take several turns'
    // time do without: the refill is a tiny part of one.
    if (turns.empty() || turns.back() < 3 * turn_ms) {
        runner.adapter->draw(runner.frames - 1);
    }
    turns.push_back(time_turn(runner, turn_ms));
}

} // namespace

double Measurement::median() const {
    return quantile(turns, 0.5);
}

double Measurement::spread() const {
    return (quantile(turns, 0.75) - quantile(turns, 0.25)) / 2 / median();
}

const Measurement* Results::find(const Case& which) const {
    const auto found = std::find_if(measurements.begin(), measurements.end(),
                                    [&](const Measurement& each) { return each.which == which; });
    return found == measurements.end() ? nullptr : &*found;
}

std::vector<std::string> Results::scenes() const {
    std::vector<std::string> names;
    for (const Measurement& each : measurements) {
        if (names.empty() || names.back() != each.which.scene) {
            names.push_back(each.which.scene);
        }
    }
    return names;
}

void measure(const Subject& subject, std::span<const Case> cases, const Options& options,
             Results& results) {
    if (!subject.missing.empty()) {
        for (const Case& which : cases) {
            results.skips.push_back({which, subject.missing});
        }
        return;
    }
    // Adapters point at their scenes, and a deque leaves them in place as it grows.
    std::deque<Scene> scenes;
    std::optional<Pixels> reference;
    std::vector<Runner> runners;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const Case& which = cases[i];
        if (i == 0 || !same_scene(which, cases[i - 1])) {
            scenes.push_back(subject.make(which.size, which.multiplier));
            reference = reference_picture(scenes.back());
        }
        try {
            Runner runner{make_adapter(which, scenes.back()),
                          scenes.back().frames(),
                          {.which = which, .primitives = scenes.back().primitives()}};
            const Pixels picture = draw_pictures(*runner.adapter, scenes.back());
            if (reference) {
                runner.measurement.agreement = agreement(picture, *reference);
            }
            if (!options.pictures.empty()) {
                save_picture(options.pictures, which, picture);
            }
            results.versions[which.renderer] = runner.adapter->version();
            runners.push_back(std::move(runner));
        } catch (const Unsupported& why) {
            results.skips.push_back({which, why.what()});
        }
    }
    for (int round = 0; round < options.repeats; ++round) {
        for (Runner& runner : runners) {
            take_turn(runner, options.turn_ms);
        }
    }
    for (Runner& runner : runners) {
        results.measurements.push_back(std::move(runner.measurement));
    }
}

} // namespace halfspace::bench
