// Pictures in memory.
#pragma once

#include <halfspace/raster.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace halfspace {

/// A width and a height, in pixels.
struct Size {
    int width = 0;
    int height = 0;
    bool operator==(const Size&) const = default;
};

/// Opaque pixels, row by row from the top.
class Image {
public:
    /// A black picture.
    explicit Image(Size size = {}) { resize(size); }

    /// Changes the size, and leaves the pixels to be drawn again.
    void resize(Size size);

    /// Its width and height.
    [[nodiscard]] Size size() const { return size_; }

    /// Every pixel.
    [[nodiscard]] std::span<const raster::Color> pixels() const { return pixels_; }

    /// This picture as something for the rasterizer to draw on.
    [[nodiscard]] raster::Target target();

    /// Copies `other` in, with its top left corner at (x, y). It must fit.
    void paste(const Image& other, int x, int y);

    /// FNV-1a of each pixel's blue, green and red in turn: the same on every CPU.
    [[nodiscard]] std::uint64_t hash() const;

private:
    Size size_;
    std::vector<raster::Color> pixels_;
};

} // namespace halfspace
