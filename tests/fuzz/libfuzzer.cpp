// Joins a target to libFuzzer, which leaves flags with two dashes to us:
//   --start=DIR        write DIR/seeds/ and the dictionary DIR/words, and stop
//   --cpu-seconds=N    stop after that much work, however busy the machine is
#include "fuzz/target.hpp"

#include <sys/time.h>

#include <csignal>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>

namespace halfspace::fuzz {
namespace {

void write_start(const Start& from, const std::filesystem::path& folder) {
    std::filesystem::create_directories(folder / "seeds");
    for (std::size_t i = 0; i < from.seeds.size(); ++i) {
        std::ofstream(folder / "seeds" / std::to_string(i), std::ios::binary)
            << text_of(from.seeds[i]);
    }
    std::ofstream words(folder / "words");
    words << std::hex << std::setfill('0');
    for (const std::string& word : from.words) {
        words << '"';
        for (const int byte : bytes_of(word)) {
            words << "\\x" << std::setw(2) << byte;
        }
        words << "\"\n";
    }
}

void stop_after(std::time_t seconds) {
    // On this signal libFuzzer finishes the input in hand, and prints its totals.
    sigevent event{};
    event.sigev_notify = SIGEV_SIGNAL;
    event.sigev_signo = SIGUSR1;
    timer_t timer{};
    const itimerspec once{{}, {seconds, 0}};
    if (timer_create(CLOCK_PROCESS_CPUTIME_ID, &event, &timer) != 0 ||
        timer_settime(timer, 0, &once, nullptr) != 0) {
        std::cerr << "cannot set a timer\n";
        std::exit(EXIT_FAILURE);
    }
}

[[noreturn]] void report(const Finding& finding) {
    std::cerr << "ERROR: broken promise: " << finding.promise << '\n';
    std::abort();
}

// An input hangs if it takes this much CPU time. libFuzzer would go by the clock on the wall.
void watch_for_hang() {
    constexpr itimerval patience{{}, {20, 0}};
    std::signal(SIGVTALRM, [](int) { std::abort(); });
    setitimer(ITIMER_VIRTUAL, &patience, nullptr);
}

} // namespace
} // namespace halfspace::fuzz

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) try {
    // Whatever the target prepares is then not put down to an input.
    const halfspace::fuzz::Start from = halfspace::fuzz::start();
    for (const std::string argument : std::span(*arguments, static_cast<std::size_t>(*count))) {
        const std::string value = argument.substr(argument.find('=') + 1);
        if (argument.starts_with("--start=")) {
            halfspace::fuzz::write_start(from, value);
            std::exit(EXIT_SUCCESS);
        }
        if (argument.starts_with("--cpu-seconds=")) {
            halfspace::fuzz::stop_after(std::stoi(value));
        }
    }
    return 0;
} catch (const halfspace::fuzz::Finding& finding) {
    halfspace::fuzz::report(finding);
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    halfspace::fuzz::watch_for_hang();
    try {
        halfspace::fuzz::run({data, size});
    } catch (const halfspace::fuzz::Finding& finding) {
        halfspace::fuzz::report(finding);
    }
    return 0;
}
