// Deflate, for replays, save states, pictures and the files that are built in.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace halfspace {

/// What is round a deflate stream: zlib's header and checksum, or nothing.
enum class Wrapper : std::uint8_t { zlib, raw };

/// Compresses at least one byte, and fewer than 2 GB, in the zlib format. The result is the same on
/// every platform.
[[nodiscard]] std::string deflated(std::string bytes);

/// The `size` bytes that `packed` holds; nothing if it is malformed or holds any other number.
/// zlib's checksum is not compared.
[[nodiscard]] std::optional<std::string> inflated(std::string_view packed, std::size_t size,
                                                  Wrapper wrapper = Wrapper::zlib);

} // namespace halfspace
