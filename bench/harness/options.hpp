// The command lines of the two benchmark programs.
#pragma once

#include <string>

namespace halfspace::bench {

/// Whose command line it is.
enum class Program { raster_bench, bench_report };

/// What the user asked for. raster_bench leaves the timing to Google Benchmark's own flags.
struct Options {
    /// An OBJ file for the mesh scene, or empty.
    std::string mesh;
    /// The folder of OpenArena's .pk3 files.
    std::string arena = "/usr/share/games/openarena/baseoa";
    /// A folder for each renderer's pictures, or empty.
    std::string pictures;
    /// Only cases with a match for this regular expression in their name are measured.
    std::string filter;
    /// The folder for the report's files, or empty to write none.
    std::string out;
    /// How many turns each case gets.
    int repeats = 11;
    /// A turn draws frames until this many milliseconds have passed.
    double turn_ms = 30;
};

/// Reads the command line. For --help or a mistake, it says so and ends the process.
[[nodiscard]] Options read_options(Program program, int argc, char** argv);

/// The text of --help.
[[nodiscard]] std::string options_help(Program program);

} // namespace halfspace::bench
