// How a small picture fills a window. fit_window picks the size to draw at and where to show it, in
// whole pixels if it can; to_picture takes the mouse the other way; and CrtFilter enlarges a
// picture with the look of a tube.
#pragma once

#include "arcade/video/screen.hpp"
#include "math/vec.hpp"
#include "records/settings/settings.hpp"

namespace halfspace {

/// The picture of a 16:9 desktop, and of the commands that open no window.
inline constexpr Size standard_size{640, 360};

/// What to draw and where to show it.
struct Fit {
    /// The size to draw at.
    Size picture;
    /// Each of its pixels covers a square of this many window pixels a side, or nearly so.
    int scale = 1;
    /// Its top left corner in the window.
    int x = 0;
    int y = 0;
    /// How much of the window it covers.
    Size shown{picture.width * scale, picture.height* scale};
    bool operator==(const Fit&) const = default;
};

/// Picks the whole scale that comes nearest to `lines`, then the picture that fills `window` at
/// that scale, centred; with Scaling::fit, it has just that many lines and is stretched. In
/// an upright window, columns count as lines. The picture is never longer than four to one, or
/// under 240 lines if the window has them.
[[nodiscard]] Fit fit_window(Size window, int lines = standard_size.height,
                             Scaling scaling = Scaling::integer);

/// Where a place in a window is in the picture, in the picture's pixels. The place is in the
/// window's points, which on a HiDPI display are fewer than its pixels.
[[nodiscard]] Vec2 to_picture(const Fit& fit, Vec2 place, Vec2 pixels_a_point = {1, 1});

/// A length in the picture's pixels that is no less than this many of the window's.
[[nodiscard]] int to_picture_length(const Fit& fit, float length);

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
