// A host or a library may have changed how the FPU rounds, and with it every result. Code whose
// results must be the same everywhere holds a StandardFloatMode while it runs, as WorldGame does
// for each game.
#pragma once

#include <cfenv>

namespace halfspace {

/// While it lives, floats round to nearest and keep their denormals. It costs a few instructions
/// when they already do.
class StandardFloatMode {
public:
    StandardFloatMode();
    ~StandardFloatMode();
    StandardFloatMode(const StandardFloatMode&) = delete;
    StandardFloatMode& operator=(const StandardFloatMode&) = delete;

private:
    bool changed_;
    std::fenv_t saved_{};
};

} // namespace halfspace
