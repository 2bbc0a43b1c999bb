// Compression in the zlib format.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace halfspace {

/// Compresses at least one byte, and fewer than 2 GB.
[[nodiscard]] std::string deflate(std::string bytes);

/// The `size` bytes that `packed` holds; nothing if it is damaged or holds any other number.
[[nodiscard]] std::optional<std::string> inflate(std::string_view packed, std::size_t size);

} // namespace halfspace
