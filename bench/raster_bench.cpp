// Every case as a Google Benchmark: the tool for tuning. `make bench` writes the full report.
#include "harness/options.hpp"
#include "harness/pictures.hpp"
#include "harness/subjects.hpp"

#include <benchmark/benchmark.h>

#include <cstdio>
#include <regex>

namespace {

using namespace halfspace::bench;

/// Keeps the latest scene and adapter only: Google Benchmark calls each case several times over,
/// and all of them at once would take gigabytes.
class Stage {
public:
    explicit Stage(std::string picture_folder) : picture_folder_(std::move(picture_folder)) {}

    /// Sets the case up, unless it is the latest. Throws Unsupported.
    void load(const Subject& subject, const Case& which) {
        if (adapter_ && which == case_) {
            return;
        }
        adapter_.reset();
        if (!scene_ || !same_scene(which, case_)) {
            scene_ = std::make_unique<Scene>(subject.make(which.size, which.multiplier));
            reference_.reset();
        }
        case_ = which;
        adapter_ = make_adapter(which, *scene_);
        label_.clear();
    }

    void measure(benchmark::State& state) {
        if (label_.empty()) {
            check_picture();
        }
        adapter_->activate();
        while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(scene_->frames()))) {
            for (std::size_t frame = 0; frame < scene_->frames(); ++frame) {
                adapter_->draw(frame);
            }
        }
        state.SetLabel(label_);
    }

    [[nodiscard]] bool any_wrong_picture() const { return any_wrong_picture_; }

private:
    void check_picture() {
        const Pixels picture = draw_pictures(*adapter_, *scene_);
        if (!picture_folder_.empty()) {
            save_picture(picture_folder_, case_, picture);
        }
        if (!reference_) {
            reference_ = reference_picture(*scene_);
        }
        if (!reference_) {
            label_ = "unchecked: no llvmpipe";
            return;
        }
        const double share = agreement(picture, *reference_);
        const bool wrong = is_wrong(case_, share);
        any_wrong_picture_ |= wrong;
        label_ = percent(share) + (wrong ? " agree: WRONG PICTURE" : " agree");
    }

    std::string picture_folder_;
    Case case_;
    std::unique_ptr<Scene> scene_;
    std::optional<Pixels> reference_;
    std::unique_ptr<Adapter> adapter_;
    std::string label_;
    bool any_wrong_picture_ = false;
};

/// Whether --benchmark_filter lets a name through, by Google Benchmark's rules.
bool selected(const std::string& name) {
    const std::string filter = benchmark::GetBenchmarkFilter();
    const bool inverted = filter.starts_with('-');
    return filter.empty() || filter == "all" ||
           std::regex_search(
               name, std::regex(filter.substr(inverted ? 1 : 0), std::regex::extended)) != inverted;
}

/// Google Benchmark can only skip a case as an error, so peers are asked beforehand.
bool takes_part(Stage& stage, const Subject& subject, const Case& which) {
    try {
        if (!subject.missing.empty() && selected(which.name())) {
            throw Unsupported(subject.missing);
        }
        if (which.renderer != our_renderer && selected(which.name())) {
            // Whether a peer can draw a scene does not hang on its size or triangle count.
            stage.load(subject, {.scene = which.scene, .renderer = which.renderer});
        }
        return true;
    } catch (const Unsupported& why) {
        std::fprintf(stderr, "skipping %s: %s\n", which.name().c_str(), why.what());
        return false;
    }
}

int run(int argc, char** argv) {
    benchmark::Initialize(&argc, argv, [] {
        std::puts(options_help(Program::raster_bench).c_str());
        benchmark::PrintDefaultHelp();
    });
    const Options options = read_options(Program::raster_bench, argc, argv);
    Stage stage(options.pictures);
    const std::vector<Subject> subjects = all_subjects(options);
    for (const Subject& subject : subjects) {
        for (const Case& which : cases_of(subject)) {
            if (!takes_part(stage, subject, which)) {
                continue;
            }
            auto* entry = benchmark::RegisterBenchmark(
                which.name().c_str(), [&stage, &subject, which](benchmark::State& state) {
                    stage.load(subject, which);
                    stage.measure(state);
                });
            entry->Unit(benchmark::kMillisecond);
            if (which.threads > 1) {
                entry->UseRealTime();
            }
        }
    }
    const std::size_t matched = benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return matched == 0 || stage.any_wrong_picture() ? 1 : 0;
}

} // namespace

int main(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "raster_bench: %s\n", error.what());
        return 2;
    }
}
