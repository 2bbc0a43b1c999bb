#include "game/dashboard.hpp"

#include "game/game.hpp"
#include "game/view.hpp"

#include <algorithm>

namespace halfspace {
namespace {

// A little ship, in rows of dots that widen.
void draw_life(DrawList& list, int x, int y, Color outline, Color wings) {
    for (const int edge : {1, 0}) {
        const auto bar = [&](int half, int down, int height, Color color) {
            list.rect({x - half - edge, y + down - edge, 2 * (half + edge) + 1, height + 2 * edge},
                      edge > 0 ? outline : color);
        };
        bar(4, 5, 3, wings);
        bar(2, 3, 4, white);
        bar(0, 0, 3, white);
    }
}

} // namespace

Dashboard::Dashboard(DrawList& list, const View& view, const Hues& hues, std::uint32_t ticks)
    : list_(list), view_(view), bright_(blink(view, ticks)), ink_(hues.ink[0]),
      frame_(hues.steel[2]), label_(hues.sky[3]), player_(hues.teal[3]), gold_(hues.fire[4]),
      danger_(hues.fire[2]) {}

void Dashboard::score(int points) const {
    if (view_.hud) {
        const bool record = view_.best_score > 0 && points > view_.best_score;
        list_.text(margin, margin, Label(Digits{points, 6}),
                   {record ? gold_ : white, Align::left, 2});
    }
}

void Dashboard::panel(const raster::Rect& area, std::optional<Color> accent) const {
    if (!view_.hud) {
        return;
    }
    const auto [x, y, width, height] = area;
    list_.rect(area, with_alpha(ink_, 0.82F));
    list_.rect({x, y - 1, width, 1}, accent.value_or(frame_));
    list_.rect({x, y + height, width, 1}, accent.value_or(frame_));
    if (!accent) {
        list_.rect({x - 1, y, 1, height}, frame_);
        list_.rect({x + width, y, 1, height}, frame_);
    }
}

void Dashboard::caption(int top, std::string_view line, Color color,
                        std::optional<Color> accent) const {
    if (view_.hud) {
        const Label text = with_button_names(line, view_.buttons);
        const int middle = list_.width() / 2;
        const int width = list_.font().width(text);
        panel({middle - width / 2 - 5, top - 4, width + 10, 15}, accent);
        list_.text(middle, top, text, {color, Align::centre});
    }
}

void Dashboard::bar(const raster::Rect& area, float share, Color color) const {
    if (view_.hud) {
        const auto [x, y, width, height] = area;
        list_.rect({x - 1, y - 1, width + 2, height + 2}, ink_);
        list_.rect(area, empty_);
        list_.rect({x, y, round_to_int(clamp(share, 0, 1) * to_float(width)), height}, color);
    }
}

void Dashboard::retry(int top, std::string_view verb) const {
    if (view_.hud) {
        list_.text(list_.width() / 2, top,
                   Label("PRESS ", view_.buttons[Button::fire], " TO ", verb),
                   {bright_ ? gold_ : white, Align::centre});
    }
}

void Dashboard::status(const Status& status, std::string_view level_word,
                       std::string_view level_name) const {
    if (!view_.hud) {
        return;
    }
    score(status.score);
    for (int life = 0; life < std::min(status.lives, 10); ++life) {
        draw_life(list_, margin + 5 + 13 * life, margin + 19, ink_, label_);
    }
    const int right = list_.width() - margin;
    list_.text(right, margin, Label(level_word, " ", status.level), {label_, Align::right});
    list_.text(right, margin + 11, level_name, {white, Align::right});
}

int Dashboard::corner_x(Align place, int width) const {
    return margin + (list_.width() - 2 * margin - width) * static_cast<int>(place) / 2;
}

void Dashboard::gauge(Align place, std::string_view label, float share) const {
    if (!view_.hud) {
        return;
    }
    constexpr int cells = 10;
    const int pitch = list_.width() >= 480 ? 6 : 4;
    const int text = list_.font().width(label) + 4;
    const int x = corner_x(place, text + cells * pitch);
    const int y = list_.height() - margin - 6;
    panel({x - 3, y - 3, text + cells * pitch + 5, 13});
    list_.text(x, y, label, {gold_});
    for (int cell = 0; cell < cells; ++cell) {
        list_.rect({x + text + cell * pitch, y, pitch - 1, 7},
                   to_float(cell) < share * cells ? player_ : empty_);
    }
}

void Dashboard::note(Align place, std::string_view line) const {
    if (view_.hud) {
        const Label text = with_button_names(line, view_.buttons);
        list_.text(corner_x(place, list_.font().width(text)), list_.height() - margin - 6, text,
                   {label_});
    }
}

void Dashboard::headline(std::string_view title, Color color, std::string_view line,
                         int height) const {
    if (!view_.hud) {
        return;
    }
    const Label text = with_button_names(line, view_.buttons);
    const int width = std::max({2 * list_.font().width(title), list_.font().width(text), 160}) + 20;
    const int middle = list_.width() / 2;
    const int top = list_.height() * 2 / 5;
    panel({middle - width / 2, top, width, height});
    list_.text(middle, top + 6, title, {color, Align::centre, 2});
    list_.text(middle, top + 27, text, {gold_, Align::centre});
}

void Dashboard::banner(std::string_view title, std::string_view line) const {
    headline(title, player_, line, line.empty() ? 26 : 40);
}

void Dashboard::hint(std::string_view line) const {
    if (view_.hints && !line.empty()) {
        // Between the corners' text if there is room. Below that it would cover the field.
        const int spare =
            list_.width() - list_.font().width(with_button_names(line, view_.buttons));
        caption(spare >= 220 ? 11 : list_.height() - 13, line, gold_);
    }
}

void Dashboard::game_over(const Status& status, bool can_retry, std::string_view title) const {
    headline(title, danger_, Label("SCORE ", status.score), 52);
    if (can_retry) {
        retry(list_.height() * 2 / 5 + 39);
    }
}

} // namespace halfspace
