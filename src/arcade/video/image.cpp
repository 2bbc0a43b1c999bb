#include "arcade/video/image.hpp"

#include "world/snapshot.hpp"

#include <algorithm>

namespace halfspace {

void Image::resize(Size size) {
    pixels_.resize(static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height),
                   0xff000000);
    size_ = size;
}

raster::Target Image::target() {
    return {.pixels = pixels_.data(), .width = size_.width, .height = size_.height};
}

void Image::paste(const Image& other, int x, int y) {
    for (int row = 0; row < other.size_.height; ++row) {
        std::copy_n(other.pixels_.begin() + row * other.size_.width, other.size_.width,
                    pixels_.begin() + (y + row) * size_.width + x);
    }
}

std::uint64_t Image::hash() const {
    Hasher hasher;
    for (const raster::Color pixel : pixels_) {
        hasher.put(pixel, 3);
    }
    return hasher.hash;
}

} // namespace halfspace
