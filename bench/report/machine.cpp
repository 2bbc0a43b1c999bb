#include "report/report.hpp"

#include <sys/utsname.h>

#include <cstdlib>
#include <ctime>
#include <fstream>
#include <thread>

namespace halfspace::bench {
namespace {

std::string cpu_model() {
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        const std::size_t colon = line.find(": ");
        // ARM kernels name the board, as "Model", and often not the processor.
        if ((line.starts_with("model name") || line.starts_with("Model")) &&
            colon != std::string::npos) {
            return line.substr(colon + 2);
        }
    }
    return "unknown CPU";
}

std::string today() {
    const std::time_t now = std::time(nullptr);
    std::array<char, 16> text{};
    std::strftime(text.data(), text.size(), "%F", std::gmtime(&now));
    return text.data();
}

} // namespace

Machine this_machine() {
    utsname system{};
    uname(&system);
    double load = 0;
    getloadavg(&load, 1);
    return {.cpu = cpu_model(),
            .logical_cpus = std::thread::hardware_concurrency(),
            .system = std::string(system.sysname) + " " + system.machine,
            .compiler = HALFSPACE_COMPILER,
            .backend = raster::name(raster::best_backend()),
            .load_average = load,
            .date = today()};
}

} // namespace halfspace::bench
