// The files of the assets folder, as the build put them in the binary. Read them through Assets.
#pragma once

#include <span>
#include <string_view>

namespace halfspace {

/// One file, byte for byte, under its path inside the assets folder.
struct EmbeddedFile {
    std::string_view path;
    std::string_view bytes;
};

/// Every embedded file.
[[nodiscard]] std::span<const EmbeddedFile> embedded_files();

} // namespace halfspace
