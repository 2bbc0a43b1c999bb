#include "arcade/fit.hpp"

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

} // namespace halfspace
