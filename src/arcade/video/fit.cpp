#include "arcade/video/fit.hpp"

#include <algorithm>

namespace halfspace {

Fit fit_window(Size window, int lines, Scaling scaling) {
    // The menus need this many, and four times the most is as wide as can be drawn.
    constexpr int fewest_lines = 240;
    constexpr int most_lines = raster::max_size / 4;
    const int height = std::max(1, std::min(window.height, window.width));
    const int width = std::clamp(window.width, 1, 4 * height);
    lines = std::min(std::clamp(lines, fewest_lines, most_lines), height);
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

} // namespace halfspace
