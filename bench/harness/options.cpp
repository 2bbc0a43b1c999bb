#include "harness/options.hpp"

#include <CLI/CLI.hpp>

namespace halfspace::bench {
namespace {

void describe(CLI::App& app, Program program, Options& options) {
    app.add_option("--mesh", options.mesh, "Draw this OBJ file in place of mesh, as mesh-obj")
        ->check(CLI::ExistingFile);
    app.add_option("--arena", options.arena, "Read OpenArena's .pk3 files from here")
        ->type_name("DIR")
        ->capture_default_str();
    app.add_option("--pictures", options.pictures, "Write each picture here as a PNG")
        ->type_name("DIR");
    if (program == Program::raster_bench) {
        app.name("raster_bench")->description("Times single cases with Google Benchmark.");
        return;
    }
    app.name("bench_report")->description("Times Halfspace beside other software renderers.");
    app.add_option("--filter", options.filter, "Measure only the cases whose names match")
        ->type_name("REGEX");
    app.add_option("--out", options.out, "Write results.md, results.json and chart.svg here")
        ->type_name("DIR");
    app.add_option("--repeats", options.repeats, "Turns for each case")
        ->check(CLI::Range(1, 1000))
        ->capture_default_str();
    app.add_option("--turn-ms", options.turn_ms, "The least length of a turn, in milliseconds")
        ->check(CLI::Range(0.0, 60'000.0))
        ->capture_default_str();
}

} // namespace

Options read_options(Program program, int argc, char** argv) {
    Options options;
    CLI::App app;
    describe(app, program, options);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        std::exit(app.exit(error) == 0 ? 0 : 2);
    }
    return options;
}

std::string options_help(Program program) {
    Options options;
    CLI::App app;
    describe(app, program, options);
    return app.help();
}

} // namespace halfspace::bench
