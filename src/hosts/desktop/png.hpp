// Pictures as files.
#pragma once

#include "arcade/image.hpp"
#include "desktop/output_file.hpp"

#include <string>

namespace halfspace {

/// The bytes of a PNG file of `image`.
[[nodiscard]] std::string encode_png(const Image& image);

/// Writes `image` to `path` as a PNG, or throws with the cause.
void write_png(const Image& image, const std::string& path);

} // namespace halfspace
