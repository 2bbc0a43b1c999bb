// Stops a program at each of its system calls, as a debugger would.
#pragma once

#include "support/process.hpp"

namespace halfspace::test {

/// Files change only in system calls, so these stops are all the states that a kill can leave.
class Tracer {
public:
    /// Stops the program's first thread, or throws. The program is killed with this object.
    explicit Tracer(Process& program);
    ~Tracer();
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;

    /// Lets it run until it is about to make a call, or has made one. False if it ends instead.
    [[nodiscard]] bool step();

private:
    Process& program_;
};

} // namespace halfspace::test
