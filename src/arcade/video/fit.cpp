#include "arcade/video/fit.hpp"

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

Fit fit_window(Size window, int lines, Scaling scaling) {
    // The menus need this many, and four times the most is as wide as can be drawn.
    constexpr int fewest_lines = 240;
    constexpr int max_lines = raster::max_size / 4;
    // An upright window is fitted as the same one on its side.
    if (window.height > window.width) {
        const Fit side = fit_window({window.height, window.width}, lines, scaling);
        return {{side.picture.height, side.picture.width},
                side.scale,
                side.y,
                side.x,
                {side.shown.height, side.shown.width}};
    }
    const int height = std::max(1, window.height);
    const int width = std::clamp(window.width, 1, 4 * height);
    lines = std::min(std::clamp(lines, fewest_lines, max_lines), height);
    const int scale = std::max({1, std::min((height + lines / 2) / lines, height / fewest_lines),
                                (width + raster::max_size - 1) / raster::max_size});
    Fit fit{.picture = {width / scale, height / scale}, .scale = scale};
    if (scaling == Scaling::fit) {
        fit.picture = {(width * lines + height / 2) / height, lines};
        fit.shown = {width, height};
    }
    fit.x = (window.width - fit.shown.width) / 2;
    fit.y = (window.height - fit.shown.height) / 2;
    return fit;
}

Vec2 to_picture(const Fit& fit, Vec2 place, Vec2 pixels_a_point) {
    const auto along = [](float pixel, int start, int shown, int drawn) {
        return (pixel - to_float(start)) * to_float(drawn) / to_float(shown);
    };
    return {along(place.x * pixels_a_point.x, fit.x, fit.shown.width, fit.picture.width),
            along(place.y * pixels_a_point.y, fit.y, fit.shown.height, fit.picture.height)};
}

int to_picture_length(const Fit& fit, float length) {
    const float scale = to_float(fit.picture.height) / to_float(std::max(fit.shown.height, 1));
    return -floor_to_int(-length * scale);
}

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
