#include "arcade/ui/style.hpp"

namespace halfspace {

std::string_view take_line(std::string_view& text, const Font& font, int width) {
    std::size_t length = 0;
    for (int used = -1; length < text.size(); ++length) {
        used += font.glyph(text[length]).width + 1;
        if (used > width && length > 0) {
            const std::size_t space = text.rfind(' ', length);
            length = space != std::string_view::npos && space > 0 ? space : length;
            break;
        }
    }
    const std::string_view line = text.substr(0, length);
    text.remove_prefix(std::min(text.find_first_not_of(' ', length), text.size()));
    return line;
}

int count_lines(std::string_view text, const Font& font, int width) {
    int lines = 0;
    while (!take_line(text, font, width).empty()) {
        ++lines;
    }
    return lines;
}

void draw_paragraph(DrawList& list, int y, int width, std::string_view text, Color color) {
    for (; !text.empty(); y += text_pitch) {
        list.text(list.width() / 2, y, take_line(text, list.font(), width), {color, Align::centre});
    }
}

Label clock_time(int ticks) {
    return Label(ticks / 3600, ":", Digits{ticks / 60 % 60, 2});
}

Style::Style(const Palette& palette)
    : ink(palette.color("ink 0")), frame(palette.color("steel 1")), faint(palette.color("steel 2")),
      plain(palette.color("steel 3")), deep(palette.color("teal 1")),
      accent(palette.color("teal 3")), gold(palette.color("fire 4")),
      danger(palette.color("fire 2")) {}

void Style::box(DrawList& list, const raster::Rect& area) const {
    const auto [x, y, width, height] = area;
    list.rect(area, with_alpha(ink, 0.88F));
    for (const int edge : {y - 1, y + height}) {
        list.rect({x, edge, width, 1}, frame);
        list.rect({x - 1, edge, 9, 1}, accent);
        list.rect({x + width - 8, edge, 9, 1}, accent);
    }
    for (const int edge : {x - 1, x + width}) {
        list.rect({edge, y, 1, height}, frame);
        list.rect({edge, y, 1, 4}, accent);
        list.rect({edge, y + height - 4, 1, 4}, accent);
    }
}

void Style::heading(DrawList& list, std::string_view text, const raster::Rect& area) const {
    box(list, area);
    list.rect({area.x, area.y, area.width, heading_height - 5}, with_alpha(frame, 0.45F));
    list.rect({area.x, area.y + heading_height - 5, area.width, 1}, deep);
    const int scale = 2 * list.font().width(text) <= area.width - 6 ? 2 : 1;
    list.text(area.x + area.width / 2, area.y + 12 - list.font().height() * scale / 2, text,
              {gold, Align::centre, scale});
}

raster::Rect Style::card(DrawList& list, std::string_view title, int width, int height) const {
    constexpr int padding = 8;
    const int whole = heading_height + height + 4;
    const int x = (list.width() - width) / 2;
    const int y = (list.height() - footer_height() - whole) / 2;
    // A scene at full speed and brightness, round the card and through it, makes it hard to read.
    const raster::Rect area{x - padding, y, width + 2 * padding, whole};
    list.rect({0, 0, list.width() + 1, list.height() + 1}, with_alpha(ink, 0.4F));
    list.rect(area, ink);
    heading(list, title, area);
    return {x, y + heading_height, width, height};
}

void Style::bar(DrawList& list, const raster::Rect& area, Color color) const {
    const float lean = to_float(area.height) / 8;
    const float left = to_float(area.x);
    const float right = to_float(area.x + area.width);
    const float top = to_float(area.y);
    const float bottom = to_float(area.y + area.height);
    list.quad(Layer::overlay,
              {{{left + lean, top, 0},
                {left - lean, bottom, 0},
                {right - lean, bottom, 0},
                {right + lean, top, 0}}},
              color);
}

void Style::row_plate(DrawList& list, const raster::Rect& area, bool chosen) const {
    if (touch()) {
        const auto [x, y, width, height] = area;
        list.rect({x + 1, y + 1, width - 2, height - 2}, chosen ? accent : frame);
        list.rect({x + 2, y + 2, width - 4, height - 4},
                  chosen ? deep : mix_colors(ink, frame, 0.3F));
    } else if (chosen) {
        bar(list, {area.x - 3, area.y, area.width + 6, area.height}, accent);
        bar(list, area, deep);
    }
}

void Style::button(DrawList& list, const raster::Rect& area, std::string_view label) const {
    const auto [x, y, width, height] = area;
    list.rect({x + 1, y, width - 2, height}, faint);
    list.rect({x + 2, y + 1, width - 4, height - 2}, frame);
    list.text(x + width / 2, y + (height - list.font().height() + 1) / 2, label,
              {white, Align::centre});
}

void Style::footer(DrawList& list, std::span<const Prompt> prompts) const {
    constexpr int gap = 12;
    constexpr int space = 5;
    const Font& font = list.font();
    int width = -gap;
    std::size_t count = 0;
    for (const auto& [name, action] : prompts) {
        const int wider = width + gap + font.width(name) + space + font.width(action);
        if (wider > list.width() - 4 && count > 0) {
            break;
        }
        width = wider;
        ++count;
    }
    const int top = list.height() - footer_height() + 2;
    // A dot more each way, as the size in dots is rounded down.
    list.rect({0, top, list.width() + 1, footer_height()}, with_alpha(ink, 0.88F));
    list.rect({0, top, list.width() + 1, 1}, frame);
    int x = (list.width() - width) / 2;
    for (const auto& [name, action] : prompts.first(count)) {
        list.text(x, top + 5, name, {gold});
        x += font.width(name) + space;
        list.text(x, top + 5, action, {plain});
        x += font.width(action) + gap;
    }
}

} // namespace halfspace
