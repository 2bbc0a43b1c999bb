#include "support/allocations.hpp"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <new>

std::size_t& halfspace::allocations() {
    static std::size_t count = 0;
    return count;
}

std::size_t& halfspace::live_bytes() {
    static std::size_t bytes = 0;
    return bytes;
}

// Every form that Catch2 and the standard library pair with these has to be replaced with them.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++halfspace::allocations();
    void* const memory = std::malloc(std::max<std::size_t>(size, 1));
    halfspace::live_bytes() += malloc_usable_size(memory);
    return memory;
}

void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) {
        return memory;
    }
    throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    halfspace::live_bytes() -= malloc_usable_size(memory);
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    operator delete(memory);
}
