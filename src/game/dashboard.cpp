#include "game/dashboard.hpp"

#include "math/lists.hpp"
#include "world/body.hpp"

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

// Adds a line, with a key under each button that it names: "A" and "UP" would read as words.
void draw_words(DrawList& list, const ButtonNames& buttons, int x, int y, std::string_view words,
                const TextStyle& style, Color key) {
    const Label line = with_button_names(words, buttons);
    const raster::Rect box = list.text_box(x, y, line, style);
    const auto width_of = [&](std::string_view part) {
        return list.font().width(with_button_names(part, buttons)) * style.scale;
    };
    for (std::size_t at = words.find('{'); at < words.size(); at = words.find('{', at + 1)) {
        const std::size_t end = words.find('}', at);
        if (end < words.size() && is_among(words.substr(at + 1, end - at - 1), button_words)) {
            const int width = width_of(words.substr(at, end + 1 - at));
            const int right = width_of(words.substr(0, end + 1));
            // In a mirror the key is flipped, and the letters are not.
            const int left = box.x + (list.mirrored() ? box.width - right : right - width);
            list.rect({left - 1, y - 2, width + 2, box.height + 4}, key);
        }
    }
    list.text(x, y, line, style);
}

// Calls `visit` with each line of `words`, broken at spaces to fit across the screen, and
// returns how many there are. What does not fit in four lines would cover the game, and is left
// out.
template <class Visit>
int wrap(const DrawList& list, const ButtonNames& buttons, std::string_view words, Visit visit) {
    int count = 0;
    for (; !words.empty() && count < 4; ++count) {
        std::size_t end = std::min(words.find(' '), words.size());
        while (end < words.size()) {
            const std::size_t next = std::min(words.find(' ', end + 1), words.size());
            const Label longer = with_button_names(words.substr(0, next), buttons);
            // A Label holds little more than 60 characters.
            if (std::string_view(longer).size() >= 60 ||
                list.font().width(longer) > list.width() - 12) {
                break;
            }
            end = next;
        }
        visit(words.substr(0, end));
        words.remove_prefix(std::min(end + 1, words.size()));
    }
    return count;
}

} // namespace

Theme::Theme(const Hues& hues)
    : ink(hues.ink[0]), frame(hues.steel[2]), empty(mix_colors(ink, frame, 0.3F)),
      dim(hues.steel[3]), label(hues.sky[3]), player(hues.teal[3]), good(hues.green[3]),
      gold(hues.fire[4]), danger(hues.fire[2]) {}

raster::Rect Dashboard::place(Anchor anchor, int width, int height, Inset inset) const {
    const int across = static_cast<int>(anchor) % 3;
    const int x = margin + (list_.width() - 2 * margin - width) * across / 2;
    return {across == 2 ? x - inset.x : x + inset.x,
            anchor < Anchor::bottom_left ? margin + inset.y
                                         : list_.height() - margin - inset.y - height,
            width, height};
}

void Dashboard::text(Anchor anchor, Inset inset, std::string_view line, Color color,
                     int scale) const {
    if (view_.hud) {
        const Label words = with_button_names(line, view_.buttons);
        const raster::Rect size = list_.text_box(0, 0, words, {.scale = scale});
        const raster::Rect at = place(anchor, size.width, size.height, inset);
        draw_words(list_, view_.buttons, at.x, at.y, line, {color, Align::left, scale},
                   theme.frame);
    }
}

void Dashboard::row(const raster::Rect& area, std::string_view name, Color name_color,
                    std::string_view value, Color value_color) const {
    if (view_.hud) {
        list_.text(area.x, area.y, name, {name_color});
        list_.text(area.x + area.width, area.y, value, {value_color, Align::right});
    }
}

void Dashboard::tag(Vec2 at, std::string_view word, const TextStyle& style) const {
    const auto dot = [](float place) { return round_to_int(clamp(place, -1e4F, 1e4F)); };
    raster::Rect box = list_.text_box(dot(at.x), dot(at.y), word, style);
    if (box.x + box.width > 0 && box.x < list_.width()) {
        box.x = std::max(std::min(box.x, list_.width() - 1 - box.width), 1);
    }
    if (view_.hud && list_.is_free({box.x - 1, box.y - 1, box.width + 2, box.height + 2})) {
        list_.text(box.x, box.y, word, {style.color, Align::left, style.scale});
    }
}

void Dashboard::tag(Vec3 point, int rise, std::string_view word, Color color, int scale) const {
    if (const std::optional<Vec2> at = list_.project(point)) {
        tag(*at - Vec2{0, to_float(rise)}, word, {color, Align::centre, scale});
    }
}

void Dashboard::score(int points) const {
    const bool record = view_.best_score > 0 && points > view_.best_score;
    if (!cramped()) {
        text(Anchor::top_left, {}, Label(Digits{points, 6}), record ? theme.gold : white, 2);
    }
}

void Dashboard::lives(int count) const {
    for (int life = 0; view_.hud && life < std::min(count, 10); ++life) {
        draw_life(list_, margin + 5 + 13 * life, margin + 19, theme.ink, theme.label);
    }
}

void Dashboard::status(const Status& status, std::string_view level_word,
                       std::string_view level_name) const {
    score(status.score);
    lives(status.lives);
    text(Anchor::top_right, {}, Label(level_word, " ", status.level), theme.label);
    text(Anchor::top_right, {0, line_height}, level_name, white);
}

void Dashboard::bar(const raster::Rect& area, float share, Color color) const {
    if (view_.hud) {
        const auto [x, y, width, height] = area;
        list_.rect({x - 1, y - 1, width + 2, height + 2}, theme.ink);
        list_.rect(area, theme.empty);
        list_.rect({x, y, round_to_int(clamp(share, 0, 1) * to_float(width)), height}, color);
    }
}

void Dashboard::multiplier(int points, int value, float share) const {
    if (value > 1 && view_.hud) {
        const int x = cramped() ? 0 : 2 * list_.font().width(Label(Digits{points, 6})) + 6;
        text(Anchor::top_left, {x, 0}, Label("X", value), theme.gold, 2);
        list_.rect(place(Anchor::top_left, floor_to_int(26 * clamp(share, 0, 1)), 2, {x, 17}),
                   theme.gold);
    }
}

void Dashboard::countdown(int ticks) const {
    const int seconds = (std::max(ticks, 0) + ticks_per_second - 1) / ticks_per_second;
    text(Anchor::top_right, {0, 2 * line_height + 1},
         Label(seconds / 60, ":", Digits{seconds % 60, 2}), seconds > 10 ? white : alarm(), 2);
}

int Dashboard::boss(int top, std::string_view title, float health) const {
    text(Anchor::top, {0, top - margin}, title, white);
    const int width = std::min(list_.width() * 2 / 5, 200);
    bar(place(Anchor::top, width, 4, {0, top - margin + line_height}), health, theme.danger);
    return top + 2 * line_height + 2;
}

void Dashboard::arrow(Vec2 tip, Vec2 way, float size, Color color) const {
    if (view_.hud) {
        pen(theme.ink).arrow(tip + way * 2, way, size + 4);
        pen(color).arrow(tip, way, size);
    }
}

void Dashboard::gauge(Align where, std::string_view label, float share,
                      const GaugeStyle& style) const {
    if (!view_.hud) {
        return;
    }
    const int room = cramped() ? std::min(style.width, 60) : style.width;
    const int pitch = (list_.width() >= 480 ? room * 7 / 5 + 4 : room) / style.cells;
    const int indent = list_.font().width(label) + 4;
    const auto [x, y, width, height] = place(static_cast<Anchor>(3 + static_cast<int>(where)),
                                             indent + style.cells * pitch, 7, {0, style.rise});
    panel({x - 3, y - 3, width + 5, height + 6});
    list_.text(x, y, label, {style.label.value_or(theme.gold)});
    const Color color = style.color.value_or(theme.player);
    for (int cell = 0; cell < style.cells; ++cell) {
        const int left = x + indent + cell * pitch;
        const float full = clamp(share * to_float(style.cells) - to_float(cell), 0, 1);
        const int lit = -floor_to_int(-full * to_float(pitch - 1));
        list_.rect({left + lit, y, pitch - 1 - lit, height}, theme.empty);
        list_.rect({left, y, lit, 2}, mix_colors(color, white, 0.5F));
        list_.rect({left, y + 2, lit, height - 2}, color);
    }
}

void Dashboard::panel(const raster::Rect& area, std::optional<Color> accent) const {
    if (!view_.hud) {
        return;
    }
    const auto [x, y, width, height] = area;
    list_.rect(area, with_alpha(theme.ink, 0.82F));
    list_.rect({x, y - 1, width, 1}, accent.value_or(theme.frame));
    list_.rect({x, y + height, width, 1}, accent.value_or(theme.frame));
    if (!accent) {
        list_.rect({x - 1, y, 1, height}, theme.frame);
        list_.rect({x + width, y, 1, height}, theme.frame);
    }
}

int Dashboard::caption(int top, std::string_view words, Color color,
                       std::optional<Color> accent) const {
    const int middle = list_.width() / 2;
    const auto draw = [&](std::string_view line) {
        const int width = list_.font().width(with_button_names(line, view_.buttons));
        panel({middle - width / 2 - 5, top - 4, width + 10, 15}, accent);
        draw_words(list_, view_.buttons, middle, top, line, {color, Align::centre}, theme.frame);
        top += 16;
    };
    if (view_.hud) {
        wrap(list_, view_.buttons, words, draw);
    }
    return top;
}

raster::Rect Dashboard::card(int top, std::string_view title, Color color, std::string_view words,
                             int rows, std::optional<Color> accent) const {
    const Font& font = list_.font();
    const int scale = 2 * font.width(title) <= list_.width() - 12 ? 2 : 1;
    int width = std::max(scale * font.width(title), 170);
    const int lines = wrap(list_, view_.buttons, words, [&](std::string_view line) {
        width = std::max(width, font.width(with_button_names(line, view_.buttons)));
    });
    const int middle = list_.width() / 2;
    const int outer = std::min(width + 30, list_.width() - 4);
    panel({middle - outer / 2, top, outer, 27 + (lines + rows) * line_height}, accent);
    int y = top + 26;
    if (view_.hud) {
        list_.text(middle, top + 6, title, {color, Align::centre, scale});
        wrap(list_, view_.buttons, words, [&](std::string_view line) {
            draw_words(list_, view_.buttons, middle, y, line, {theme.gold, Align::centre},
                       theme.frame);
            y += line_height;
        });
    }
    return {middle - 85, y, 170, line_height};
}

void Dashboard::banner(std::string_view title, std::string_view line) const {
    card(list_.height() * 2 / 5, title, theme.player, line);
}

int Dashboard::footer(std::string_view words, Color color, std::optional<Color> accent) const {
    const int lines = wrap(list_, view_.buttons, words, [](std::string_view) {});
    int top = list_.height() + 3 - 16 * lines;
    top -= list_.is_free({0, top, list_.width(), 16 * lines - 3}) ? 0 : 16;
    caption(top, words, color, accent);
    return top;
}

void Dashboard::hint(std::string_view line) const {
    if (!view_.hints) {
        return;
    }
    // Between the corners' text if there is room. Below that it would cover the field.
    if (list_.width() - list_.font().width(with_button_names(line, view_.buttons)) >= 220) {
        caption(11, line, theme.gold);
    } else {
        footer(line, theme.gold);
    }
}

} // namespace halfspace
