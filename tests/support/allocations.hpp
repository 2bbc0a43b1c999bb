// Counting a test program's allocations. Add support/allocations.cpp to its sources.
#pragma once

#include <cstddef>

namespace halfspace {

/// How many times operator new has been called.
std::size_t& allocations();

/// How many bytes from operator new have not been deleted.
std::size_t& live_bytes();

} // namespace halfspace
