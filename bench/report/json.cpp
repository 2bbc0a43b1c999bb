#include "report/figures.hpp"
#include "report/report.hpp"

#include <nlohmann/json.hpp>

namespace halfspace::bench {
namespace {

using Json = nlohmann::ordered_json;

/// Six digits are more than any timing holds.
Json number(std::optional<double> value) {
    if (!value) {
        return nullptr;
    }
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%.6g", *value);
    return std::strtod(text.data(), nullptr);
}

Json describe(const Report& report, const Measurement& measured) {
    const Case& which = measured.which;
    Json backend = nullptr;
    if (which.renderer == our_renderer) {
        backend = which.backend ? raster::name(*which.backend) : report.machine.backend;
    }
    Json turns = Json::array();
    for (const double turn : measured.turns) {
        turns.push_back(number(turn));
    }
    return {{"name", which.name()},
            {"scene", which.scene},
            {"renderer", which.renderer},
            {"backend", backend},
            {"width", which.size.width},
            {"height", which.size.height},
            {"multiplier", which.multiplier},
            {"threads", which.threads},
            {"primitives", measured.primitives},
            {"median_ms", number(measured.median())},
            {"spread", number(measured.spread())},
            {"speedup", number(speedup(report.results, measured))},
            {"agreement", number(measured.agreement)},
            {"turns_ms", turns}};
}

Json figures(const Results& results) {
    Json all = Json::object();
    for (const std::string& scene : results.scenes()) {
        for (const FigureGroup& group : figure_groups()) {
            for (const Figure& figure : group.figures) {
                all[scene][figure.key] = number(figure.value(results, scene));
            }
        }
    }
    return all;
}

} // namespace

std::string to_json(const Report& report) {
    const auto& [machine, options, results] = report;
    Json cases = Json::array();
    for (const Measurement& measured : results.measurements) {
        cases.push_back(describe(report, measured));
    }
    Json skipped = Json::array();
    for (const Skip& skip : results.skips) {
        skipped.push_back({{"name", skip.which.name()}, {"reason", skip.reason}});
    }
    const Json json{{"format", 1},
                    {"date", machine.date},
                    {"machine",
                     {{"cpu", machine.cpu},
                      {"logical_cpus", machine.logical_cpus},
                      {"system", machine.system},
                      {"compiler", machine.compiler},
                      {"load_average", number(machine.load_average)}}},
                    {"repeats", options.repeats},
                    {"turn_ms", options.turn_ms},
                    {"renderers", results.versions},
                    {"cases", cases},
                    {"skipped", skipped},
                    {"figures", figures(results)}};
    return json.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace halfspace::bench
