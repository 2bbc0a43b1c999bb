// Pictures as files.
#pragma once

#include "arcade/image.hpp"

#include <string>

namespace halfspace {

/// Throws, with the cause, if `path` could not be written. It changes nothing, so call it before
/// the work that makes the picture.
void require_writable(const std::string& path);

/// Writes `image` to `path` as a PNG, or throws with the cause.
void write_png(const Image& image, const std::string& path);

} // namespace halfspace
