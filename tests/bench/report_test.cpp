// The report's arithmetic and its three forms, on made-up times.
#include "report/figures.hpp"
#include "report/report.hpp"
#include "support/catch.hpp"

#include <nlohmann/json.hpp>

#include <set>

using namespace halfspace;
using namespace halfspace::bench;

namespace {

Report sample() {
    Report report{.machine = {}, .options = {}, .results = {}};
    report.machine.cpu = "Acme <1> & co";
    report.machine.backend = "avx2";
    report.results.measurements = {
        {{.scene = "small"}, {2, 100, 1, 2.2, 1.8}, 0.9991},
        {{.scene = "small", .renderer = "llvmpipe"}, {20}, 1},
        {{.scene = "small", .renderer = "burnings"}, {40}, 0.5},
        {{.scene = "small", .backend = raster::Backend::simd128}, {3}, 1},
        {{.scene = "small", .backend = raster::Backend::avx2}, {2}, 1},
        {{.scene = "small", .size = large_size}, {27}, 1},
        {{.scene = "small", .renderer = "llvmpipe", .size = large_size}, {81}, 1},
        {{.scene = "small", .size = large_size, .threads = 2}, {15}, 1},
        {{.scene = "small", .multiplier = 10}, {21}, 1}};
    report.results.skips = {{{.scene = "small", .renderer = "sdl"}, "it has no depth buffer"}};
    return report;
}

bool has(const std::string& text, const char* part) {
    return text.find(part) != std::string::npos;
}

} // namespace

TEST_CASE("cases have plain, distinct names") {
    CHECK(Case{"small"}.name() == "small/halfspace");
    CHECK(Case{"mesh", "halfspace", large_size, 10, raster::Backend::simd128, 2}.name() ==
          "mesh/halfspace/128/1920x1080/10x/2threads");
    std::set<std::string> names;
    for (const Subject& subject : all_subjects()) {
        for (const Case& which : cases_of(subject)) {
            CHECK(names.insert(which.name()).second);
        }
    }
    CHECK(names.contains("small/llvmpipe"));
    CHECK(names.contains("tiny/halfspace/10x"));
}

TEST_CASE("one wild turn moves neither the median nor the spread") {
    const Measurement measured = sample().results.measurements.front();
    CHECK(measured.median() == 2);
    CHECK(measured.spread() == Approx(0.1));
    CHECK(Measurement{{}, {4, 1, 2, 3}}.median() == 2.5);
}

TEST_CASE("numbers keep three digits") {
    CHECK(rounded(0.07123) == "0.0712");
    CHECK(rounded(7.1) == "7.10");
    CHECK(rounded(9.996) == "10.0");
    CHECK(rounded(1234.6) == "1235");
}

TEST_CASE("the JSON holds the derived figures, and null for what was not measured") {
    const auto json = nlohmann::json::parse(to_json(sample()));
    const auto figure = [&](const char* key) { return json.at("figures").at("small").at(key); };
    CHECK(figure("speedup_640x480") == 10);
    CHECK(figure("speedup_1920x1080") == 3);
    CHECK(figure("time_128_over_avx2") == 1.5);
    CHECK(figure("pixel_time_1080p_over_480p") == 2);
    CHECK(figure("time_10x_over_1x") == 10.5);
    CHECK(figure("two_threads_speedup_1920x1080") == 1.8);
    CHECK(figure("two_threads_speedup_320x240").is_null());
    CHECK(json.at("cases").at(0).at("turns_ms").size() == 5);
    CHECK(json.at("cases").at(5).at("speedup") == 3);
    CHECK(json.at("cases").at(8).at("speedup").is_null());
    CHECK(json.at("skipped").at(0).at("name") == "small/sdl");
}

TEST_CASE("the tables show what was measured, and say what was skipped") {
    const std::string text = to_markdown(sample());
    CHECK(has(text, "| small | halfspace | 2.00 |    10% |           10.0x |       99.91% |"));
    CHECK(has(text, "- sdl on small: it has no depth buffer."));
    CHECK_FALSE(has(text, "320x240"));
    CHECK(has(other_times_markdown(sample().results), "| halfspace/1920x1080/2threads | 15.0 |"));
}

TEST_CASE("the chart's bars are to scale, and a picture that differs is marked") {
    const std::string svg = to_svg(sample());
    CHECK(has(svg, "width='168'"));
    CHECK(has(svg, "width='16.8'"));
    CHECK(has(svg, ">10.0x (2.00 ms)<"));
    CHECK(has(svg, ">0.500x (40.0 ms) *<"));
    CHECK(has(svg, "Acme &#60;1> &#38; co"));
    CHECK(to_svg({}).empty());
}

TEST_CASE("each case gets its turns, and a missing peer is skipped") {
    const Subject subject{"blank", [](Size size, int) { return Scene(size, {}); }};
    const std::array<Case, 2> cases{{{"blank"}, {"blank", "absent"}}};
    Options options;
    options.repeats = 3;
    options.turn_ms = 0;
    Results results;
    measure(subject, cases, options, results);
    REQUIRE(results.measurements.size() == 1);
    CHECK(results.measurements[0].turns.size() == 3);
    REQUIRE(results.skips.size() == 1);
    CHECK(results.skips[0].which.name() == "blank/absent");
}
