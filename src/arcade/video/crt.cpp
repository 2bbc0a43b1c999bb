#include "arcade/video/crt.hpp"

#include <algorithm>

namespace halfspace {
namespace {

using raster::Color;

// 1/2, 1/4 or 1/8 of all three channels at once.
template <int bits>
constexpr Color fraction(Color color) {
    return color >> bits & (0xffU >> bits) * 0x010101U;
}

// Brighter in the middle tones, to make up for the dark between the lines.
constexpr Color lifted(Color color) {
    Color result = 0;
    for (const int shift : {0, 8, 16}) {
        const Color level = color >> shift & 0xff;
        result |= (level + level * (255 - level) / 512) << shift;
    }
    return result;
}

// Work grows with its square, and three or four rows to a line look as good as more.
int enlargement(int scale) {
    for (const int factor : {3, 4, 2}) {
        if (scale % factor == 0) {
            return factor;
        }
    }
    return scale;
}

// Each pixel begins in a mix with the last, and each column favours one of red, green and blue.
void widen(std::span<const Color> row, int factor, std::span<Color> line) {
    constexpr std::array<Color, 3> dimmed{0x00ffff, 0xff00ff, 0xffff00};
    Color last = lifted(row.front());
    std::size_t x = 0;
    for (const Color pixel : row) {
        const Color lit = lifted(pixel);
        for (int part = 0; part < factor; ++part, ++x) {
            const Color color = part > 0 ? lit : lit - fraction<2>(lit) + fraction<2>(last);
            line[x] = 0xff000000 | (color - (fraction<3>(color) & dimmed[x % 3]));
        }
        last = lit;
    }
}

} // namespace

const Image& CrtFilter::apply(const Image& picture, int scale) {
    const int factor = enlargement(std::max(scale, 1));
    const auto [width, height] = picture.size();
    tube_.resize({width * factor, height * factor});
    const auto columns = static_cast<std::size_t>(width);
    line_.resize(columns * static_cast<std::size_t>(factor));
    auto* out = static_cast<Color*>(tube_.target().pixels);
    for (int y = 0; y < height; ++y) {
        widen(picture.pixels().subspan(static_cast<std::size_t>(y) * columns, columns), factor,
              line_);
        for (int part = 0; part < factor; ++part) {
            // With one row to a line, every other line stands in for the gap.
            const bool gap = factor == 1 ? y % 2 == 1 : part == factor - 1;
            if (!gap) {
                out = std::copy(line_.begin(), line_.end(), out);
            } else if (factor < 3) {
                out = std::transform(line_.begin(), line_.end(), out,
                                     [](Color color) { return color - fraction<2>(color); });
            } else {
                out = std::transform(line_.begin(), line_.end(), out,
                                     [](Color color) { return color - fraction<1>(color); });
            }
        }
    }
    return tube_;
}

} // namespace halfspace
