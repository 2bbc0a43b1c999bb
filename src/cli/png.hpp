// Pictures as files.
#pragma once

#include "arcade/video/image.hpp"
#include "cli/output_file.hpp"

#include <string>

namespace halfspace {

/// The bytes of a PNG file of `image`.
[[nodiscard]] std::string encode_png(const Image& image);

/// Writes `image` to `path` as a PNG, or throws with the cause.
void write_png(const Image& image, const std::string& path);

/// A number as a PNG holds it: four bytes, the highest first.
[[nodiscard]] std::string png_number(std::uint32_t number);

/// The whole chunk for a type of four letters and the data that follows them.
[[nodiscard]] std::string png_chunk(std::string type_and_data);

} // namespace halfspace
