#include "arcade/fit.hpp"

#include <algorithm>

namespace halfspace {

Fit fit_window(Size window) {
    constexpr int lines = standard_size.height;
    const int height = std::max(1, std::min(window.height, window.width));
    const int width = std::clamp(window.width, 1, 4 * height);
    const int scale = std::max(1, (height + lines / 2) / lines);
    const Size picture{width / scale, height / scale};
    return {.picture = picture,
            .scale = scale,
            .x = (window.width - picture.width * scale) / 2,
            .y = (window.height - picture.height * scale) / 2};
}

} // namespace halfspace
