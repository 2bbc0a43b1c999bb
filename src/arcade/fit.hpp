// How a picture of big, crisp pixels fills a window.
#pragma once

#include "arcade/image.hpp"

namespace halfspace {

/// The picture of a 16:9 desktop, and of the commands that open no window.
inline constexpr Size standard_size{640, 360};

/// What to draw and where to show it.
struct Fit {
    /// The size to draw at.
    Size picture;
    /// Each of its pixels covers a square of this many window pixels a side.
    int scale = 1;
    /// Its top left corner in the window.
    int x = 0;
    int y = 0;
    bool operator==(const Fit&) const = default;
};

/// Picks the whole scale that comes nearest to 360 lines, then the picture that fills `window` at
/// that scale, centred. It is never taller than square, nor wider than four to one.
[[nodiscard]] Fit fit_window(Size window);

} // namespace halfspace
