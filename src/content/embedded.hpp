// The files of the assets folder, as the build put them in the binary. Read them through Assets.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace halfspace {

/// One file, under its path inside the assets folder.
struct EmbeddedFile {
    std::string_view path;
    /// A raw deflate stream or, if `inflated_size` is 0, the file as it is.
    std::string_view stored;
    std::size_t inflated_size = 0;

    /// The file, byte for byte.
    [[nodiscard]] std::string bytes() const;
};

/// Every embedded file.
[[nodiscard]] std::span<const EmbeddedFile> embedded_files();

} // namespace halfspace
