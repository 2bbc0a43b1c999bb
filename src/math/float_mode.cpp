#include "math/float_mode.hpp"

#include <limits>

namespace halfspace {
namespace {

// Tries the arithmetic itself, since no portable call reports flushing to zero.
bool is_standard() {
    const volatile float speck = 1e-10F;
    const volatile float smallest = std::numeric_limits<float>::min();
    const volatile float denormal = smallest / 2;
    return 1 + speck == 1 && 1 - speck == 1 && denormal != 0;
}

} // namespace

StandardFloatMode::StandardFloatMode() : changed_(!is_standard()) {
    if (changed_) {
        std::fegetenv(&saved_);
        std::fesetenv(FE_DFL_ENV);
    }
}

StandardFloatMode::~StandardFloatMode() {
    if (changed_) {
        std::fesetenv(&saved_);
    }
}

} // namespace halfspace
