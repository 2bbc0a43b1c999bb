// The whole benchmark, as `make bench` runs it: measures every case and writes the report.
#include "harness/pictures.hpp"
#include "report/report.hpp"

#include <filesystem>
#include <fstream>
#include <iostream>
#include <regex>

namespace {

using namespace halfspace::bench;

std::regex read_filter(const std::string& filter) {
    try {
        return std::regex(filter);
    } catch (const std::regex_error&) {
        throw std::invalid_argument("--filter '" + filter + "' is not a regular expression");
    }
}

Results measure_all(const Options& options) {
    const std::regex filter = read_filter(options.filter);
    Results results;
    for (const Subject& subject : all_subjects(options)) {
        std::vector<Case> cases = cases_of(subject);
        std::erase_if(cases,
                      [&](const Case& which) { return !std::regex_search(which.name(), filter); });
        if (!cases.empty()) {
            std::cerr << "measuring " << subject.name << "\n";
            measure(subject, cases, options, results);
        }
    }
    if (results.measurements.empty() && results.skips.empty()) {
        throw std::invalid_argument("no case matches '" + options.filter +
                                    "'; they have names like small/halfspace/1920x1080");
    }
    return results;
}

/// With nothing to write, the file of an earlier run is removed, lest it pass for this run's.
void write(const std::filesystem::path& path, const std::string& text) {
    if (text.empty()) {
        std::filesystem::remove(path);
        return;
    }
    std::ofstream file(path, std::ios::binary);
    if (!(file << text << std::flush)) {
        throw std::runtime_error("cannot write " + path.string());
    }
    std::cerr << "wrote " << path.string() << "\n";
}

int run(const Options& options) {
    const std::filesystem::path folder = options.out;
    if (!folder.empty()) {
        std::filesystem::create_directories(folder);
    }
    const Report report{this_machine(), options, measure_all(options)};
    const std::string summary = to_markdown(report);
    const std::string details = other_times_markdown(report.results);
    // The long table goes to the terminal only when there is no file for it.
    std::cout << summary << (folder.empty() ? details : "\n") << std::flush;
    if (!folder.empty()) {
        write(folder / "results.md", summary + details);
        write(folder / "results.json", to_json(report));
        write(folder / "chart.svg", to_svg(report));
    }
    int status = 0;
    for (const Measurement& measured : report.results.measurements) {
        if (measured.agreement && is_wrong(measured.which, *measured.agreement)) {
            std::cerr << "wrong picture: only " << percent(*measured.agreement) << " of "
                      << measured.which.name() << " agrees with llvmpipe\n";
            status = 1;
        }
    }
    return status;
}

} // namespace

int main(int argc, char** argv) {
    try {
        return run(read_options(Program::bench_report, argc, argv));
    } catch (const std::exception& error) {
        std::cerr << "bench_report: " << error.what() << "\n";
        return 2;
    }
}
