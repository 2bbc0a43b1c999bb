#include "report/figures.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace halfspace::bench {
namespace {

using raster::Backend;

Case ours(Size size = {}, int threads = 1) {
    return {.scene = {}, .size = size, .threads = threads};
}

Case ours(Backend backend) {
    return {.scene = {}, .backend = backend};
}

Case reference(Size size = {}, int multiplier = 1) {
    return {{}, std::string(reference_renderer), size, multiplier};
}

} // namespace

std::optional<double> Figure::value(const Results& results, const std::string& scene) const {
    const auto find = [&](Case which) {
        which.scene = scene;
        return results.find(which);
    };
    const Measurement* top = find(over);
    const Measurement* bottom = find(under);
    if (top == nullptr || bottom == nullptr) {
        return std::nullopt;
    }
    return scale * top->median() / bottom->median();
}

std::vector<FigureGroup> figure_groups() {
    const Case tenfold{.scene = {}, .multiplier = 10};
    const double pixel_share =
        static_cast<double>(Size{}.pixels()) / static_cast<double>(large_size.pixels());
    FigureGroup speedups{"Halfspace's speed over llvmpipe's, one thread each", {}};
    FigureGroup threads{"Halfspace's speed on two threads over one", {}};
    for (const Size size : {small_size, Size{}, large_size}) {
        const std::string name = to_string(size);
        speedups.figures.push_back({"speedup_" + name, name, reference(size), ours(size)});
        threads.figures.push_back({"two_threads_speedup_" + name, name, ours(size), ours(size, 2)});
    }
    speedups.figures.push_back({"speedup_10x", "10x triangles", reference({}, 10), tenfold});
    speedups.figures.push_back(
        {"speedup_128", "128-bit back end", reference(), ours(Backend::simd128)});
    speedups.figures.push_back(
        {"speedup_scalar", "scalar back end", reference(), ours(Backend::scalar)});
    const auto bare = [](int count) {
        return Case{.scene = {},
                    .renderer = std::string(bare_renderer),
                    .size = large_size,
                    .threads = count};
    };
    threads.figures.push_back({"two_threads_speedup_bare",
                               "the bare loop at " + to_string(large_size), bare(1), bare(2)});
    speedups.figures.push_back({"speedup_over_sdl", "over SDL's", {{}, "sdl"}, ours()});
    const FigureGroup costs{
        "Halfspace's time over its own, one thread",
        {{"time_128_over_avx2", "128-bit / AVX2", ours(Backend::simd128), ours(Backend::avx2)},
         {"time_scalar_over_128", "scalar / 128-bit", ours(Backend::scalar),
          ours(Backend::simd128)},
         {"pixel_time_1080p_over_480p", "a pixel at 1080p / at 480p", ours(large_size), ours(),
          pixel_share},
         {"time_10x_over_1x", "10x triangles / 1x", tenfold, ours()}}};
    return {speedups, costs, threads};
}

std::optional<double> speedup(const Results& results, const Measurement& measured) {
    const Case& which = measured.which;
    return Figure{{}, {}, reference(which.size, which.multiplier), which}.value(results,
                                                                                which.scene);
}

std::string rounded(double value) {
    // The nudge takes 9.996 to "10.0", not "10.00".
    const double magnitude = value > 0 ? std::floor(std::log10(value / 0.9995)) : 0;
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%.*f",
                  static_cast<int>(std::clamp(2 - magnitude, 0.0, 6.0)), value);
    return text.data();
}

} // namespace halfspace::bench
