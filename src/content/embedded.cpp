#include "content/embedded.hpp"

#include "content/compression.hpp"

#include <new>

namespace halfspace {

std::string EmbeddedFile::bytes() const {
    if (inflated_size == 0) {
        return std::string(stored);
    }
    std::optional<std::string> bytes = inflated(stored, inflated_size, Wrapper::raw);
    // The build made the stream, so only memory can be wanting.
    if (!bytes) {
        throw std::bad_alloc();
    }
    return std::move(*bytes);
}

} // namespace halfspace
