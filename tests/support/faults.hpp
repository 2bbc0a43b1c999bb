// Checking the messages that bad content gets.
#pragma once

#include "content/error.hpp"

#include <string>

namespace halfspace {

/// The message of the ContentError that `action` throws, or "no fault".
template <class Action>
std::string fault_of(Action action) {
    try {
        static_cast<void>(action());
    } catch (const ContentError& error) {
        return error.what();
    }
    return "no fault";
}

} // namespace halfspace
