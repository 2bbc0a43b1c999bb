#include "support/tracer.hpp"

#include <cerrno>
#include <csignal>
#include <system_error>

#include <sys/ptrace.h>
#include <sys/wait.h>

namespace halfspace::test {
namespace {

// It is left for Process to collect the exit code.
siginfo_t next_stop(const Process& program) {
    siginfo_t stop{};
    if (waitid(P_PID, static_cast<id_t>(program.id()), &stop, WEXITED | WNOWAIT) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot wait for the program");
    }
    return stop;
}

} // namespace

Tracer::Tracer(Process& program) : program_(program) {
    constexpr long options = PTRACE_O_TRACESYSGOOD | PTRACE_O_EXITKILL;
    if (ptrace(PTRACE_SEIZE, program.id(), nullptr, options) != 0 ||
        ptrace(PTRACE_INTERRUPT, program.id(), nullptr, nullptr) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot trace the program");
    }
    next_stop(program);
}

Tracer::~Tracer() {
    program_.signal(SIGKILL);
    siginfo_t end{};
    waitid(P_PID, static_cast<id_t>(program_.id()), &end, WEXITED | WNOWAIT);
}

bool Tracer::step() {
    constexpr int at_call = SIGTRAP | 0x80;
    siginfo_t stop = next_stop(program_);
    do {
        // A stop for a signal hands it on. The other kinds have higher numbers.
        const long signal = stop.si_status < NSIG ? stop.si_status : 0;
        ptrace(PTRACE_SYSCALL, program_.id(), nullptr, signal);
        stop = next_stop(program_);
    } while (stop.si_code == CLD_TRAPPED && stop.si_status != at_call);
    return stop.si_code == CLD_TRAPPED;
}

} // namespace halfspace::test
