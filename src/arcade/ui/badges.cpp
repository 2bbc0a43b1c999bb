#include "arcade/ui/badges.hpp"

#include "arcade/session/standing.hpp"

namespace halfspace {
namespace {

// The lower rows are in shade.
void draw_pixels(DrawList& list, const Style& style, int x, int y,
                 std::span<const std::string_view> rows, Color color) {
    const int lit_until = y + static_cast<int>(rows.size()) * 2 / 3;
    for (const std::string_view row : rows) {
        for (std::size_t from = row.find('#'); from < row.size();) {
            const std::size_t to = std::min(row.find('.', from), row.size());
            list.rect({x + static_cast<int>(from), y, static_cast<int>(to - from), 1},
                      y < lit_until ? color : mix_colors(color, style.ink, 0.22F));
            from = row.find('#', to);
        }
        ++y;
    }
}

// From none to ace.
Color color_of_rank(const Style& style, std::size_t rank) {
    const std::array colors{style.frame, mix_colors(style.danger, style.gold, 0.35F), style.plain,
                            style.gold, style.accent};
    return colors.at(rank);
}

} // namespace

void draw_star(DrawList& list, const Style& style, int x, int y, bool done) {
    static constexpr std::array<std::string_view, star_size> star{
        "....#....", "...###...", "...###...", "#########", ".#######.",
        "..#####..", "..#####..", ".###.###.", ".##...##."};
    draw_pixels(list, style, x, y, star, done ? style.gold : style.frame);
}

void draw_medal(DrawList& list, const Style& style, int x, int y, int rank) {
    static constexpr std::array<std::string_view, medal_size> disc{
        "...####...", ".########.", ".########.", "##########", "##########", "##########",
        "##########", "##########", ".########.", ".########.", "...####..."};
    static constexpr std::array<std::string_view, medal_size> socket{"",
                                                                     "",
                                                                     "...####...",
                                                                     "..#....#..",
                                                                     ".#......#.",
                                                                     ".#......#.",
                                                                     ".#......#.",
                                                                     "..#....#..",
                                                                     "...####...",
                                                                     "",
                                                                     ""};
    draw_pixels(list, style, x, y, rank > 0 ? disc : socket,
                color_of_rank(style, static_cast<std::size_t>(rank)));
    // Stripes: two or three dots on a disc make a face.
    for (int stripe = 0; stripe < rank; ++stripe) {
        list.rect({x + 2, y + 6 - rank + 2 * stripe, 6, 1}, style.ink);
    }
}

void draw_grade(DrawList& list, const Style& style, int x, int y, std::string_view grade,
                int scale) {
    const std::size_t rank = std::min(grades.find(grade), grades.size() - 1);
    const Color color = rank == 0 ? style.faint : color_of_rank(style, rank);
    const int size = 7 * scale + 6;
    list.rect({x, y + 1, size, size - 2}, color);
    list.rect({x + 1, y, size - 2, size}, color);
    list.rect({x + 1, y + 1, size - 2, size - 2}, mix_colors(style.ink, color, 0.25F));
    list.text(x + size / 2, y + 3, grade, {color, Align::centre, scale});
}

void draw_progress(DrawList& list, const Style& style, const raster::Rect& area, int count,
                   int goal) {
    list.rect(area, style.frame);
    const auto filled = static_cast<int>(std::int64_t{area.width} * count / std::max(goal, 1));
    list.rect({area.x, area.y, filled, area.height}, style.accent);
}

Label progress_label(int count, int goal) {
    return goal < 100 ? Label(count, "/", goal)
                      : Label(static_cast<int>(std::int64_t{100} * count / goal), "%");
}

} // namespace halfspace
