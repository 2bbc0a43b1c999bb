// The small pictures of a career: a star for a challenge, a disc for a medal, a plate for a grade,
// and a bar for how far something has come. Each is placed by its top left corner, in dots.
#pragma once

#include "arcade/ui/style.hpp"

namespace halfspace {

/// The width and the height of a star, and of a medal.
inline constexpr int star_size = 9;
inline constexpr int medal_size = 11;

/// A gold star for a challenge that is done, and else its dark socket.
void draw_star(DrawList& list, const Style& style, int x, int y, bool done);

/// A medal with as many pips as its medal_rank; for 0, a socket.
void draw_medal(DrawList& list, const Style& style, int x, int y, int rank);

/// A grade's letter on a square plate, which is 7 * `scale` + 6 dots each way.
void draw_grade(DrawList& list, const Style& style, int x, int y, std::string_view grade,
                int scale);

/// A bar that is filled to `count` out of `goal`.
void draw_progress(DrawList& list, const Style& style, const raster::Rect& area, int count,
                   int goal);

/// The same in words: "3/5" or, for a large goal, "60%".
[[nodiscard]] Label progress_label(int count, int goal);

} // namespace halfspace
