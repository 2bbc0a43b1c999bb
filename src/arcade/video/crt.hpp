// The look of a picture tube, made on the CPU.
#pragma once

#include "arcade/video/image.hpp"

namespace halfspace {

/// Enlarges a picture with scan lines, a grille and a little bleed along each line.
class CrtFilter {
public:
    /// The picture for a window that shows each pixel `scale` times as large. Its size is a whole
    /// multiple of the original's, which divides `scale`. It lasts until the next call.
    [[nodiscard]] const Image& apply(const Image& picture, int scale);

private:
    Image tube_;
    std::vector<raster::Color> line_;
};

} // namespace halfspace
