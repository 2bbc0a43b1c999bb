#include "arcade/ui/shelf.hpp"

namespace halfspace {

int draw_shelf(DrawList& list, const Style& style, Pointer& pointer,
               std::span<const GameInfo> games, std::size_t chosen) {
    const Font& font = list.font();
    const int text_width = list.width() - 12;
    // As high as the longest summary needs, so that nothing jumps from game to game.
    int lines = 0;
    int letters = 0;
    for (const GameInfo& game : games) {
        lines = std::max(lines, count_lines(game.summary, font, text_width));
        letters += font.width(game.title);
    }
    const int pitch = Style::row_pitch(list) + 2;
    const int bottom = list.height() - Style::footer_height + 2;
    const int top = bottom - lines * text_pitch - pitch - 9;
    list.rect({0, top, list.width() + 1, bottom - top}, with_alpha(style.ink, 0.8F));
    list.rect({0, top, list.width() + 1, 1}, style.frame);
    draw_paragraph(list, top + pitch + 8, text_width, games[chosen].summary, style.plain);

    // If there are more than fit, the row slides to keep the chosen one in view.
    const int count = static_cast<int>(games.size());
    const int gap = std::clamp((list.width() - 4 - letters) / count, 6, 40);
    const int spare = list.width() - letters - gap * count;
    int x = spare >= 0 ? spare / 2 : spare * static_cast<int>(chosen) / std::max(count - 1, 1);
    for (const GameInfo& game : games) {
        const bool lit = &game == &games[chosen];
        const int width = font.width(game.title) + gap;
        const int index = static_cast<int>(&game - games.data());
        pointer.offer({Spot::Kind::game, index, {x, top, width, pitch + 6}});
        const std::optional<Spot> over = pointer.over();
        if (!lit && over && over->kind == Spot::Kind::game && over->index == index) {
            style.bar(list, {x, top + 3, width, pitch}, style.frame);
        }
        if (lit) {
            const int edge = gap >= 14 ? 3 : 0;
            style.bar(list, {x, top + 3, width, pitch}, style.gold);
            style.bar(list, {x + edge, top + 3, width - 2 * edge, pitch}, style.deep);
        }
        list.text(x + width / 2, top + 3 + (pitch - font.height() + 1) / 2, game.title,
                  {lit ? style.gold : white, Align::centre});
        x += width;
    }
    return top;
}

} // namespace halfspace
