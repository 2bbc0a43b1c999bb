#include "arcade/menu.hpp"

#include <algorithm>

namespace halfspace {
namespace {

void draw_row(DrawList& list, const Style& style, const Row& row, const raster::Rect& area,
              bool chosen) {
    const Color color = chosen ? white : style.plain;
    if (row.paint) {
        row.paint(list, area);
        return;
    }
    if (!row.value) {
        list.text(area.x + area.width / 2, area.y, row.label, {color, Align::centre});
        return;
    }
    constexpr int arrow = 8;
    const Label value = row.value();
    const int right = area.x + area.width - (row.change ? arrow : 0);
    list.text(area.x, area.y, row.label, {color});
    list.text(right, area.y, value, {chosen ? style.gold : style.accent, Align::right});
    if (chosen && row.change) {
        list.text(right - list.font().width(value) - arrow, area.y, "<");
        list.text(right + arrow, area.y, ">", {white, Align::right});
    }
}

// A small arrowhead that says there are more rows: up for a `way` of -1, and down for 1.
void draw_more(DrawList& list, int y, int way, Color color) {
    for (int row = 0; row < 3; ++row) {
        list.rect({list.width() / 2 - 3 + row, y + way * row, 6 - 2 * row, 1}, color);
    }
}

} // namespace

Row toggle_row(Cabinet& cabinet, std::string_view label, bool Settings::* member,
               std::string_view help) {
    static constexpr std::array<std::string_view, 2> names{"OFF", "ON"};
    return choice_row(cabinet, label, member, names, help);
}

void Menu::tick(Cabinet& cabinet) {
    const Panel& panel = cabinet.panel;
    if (panel.down() != 0) {
        chosen = step_round(chosen, panel.down(), rows.size());
        cabinet.mixer.play("move");
    }
    // The deeds are copied, as one may replace the rows.
    if (panel.moved(Move::confirm)) {
        const std::function<void()> choose = rows[chosen].choose;
        cabinet.mixer.play(choose ? "select" : "deny");
        if (choose) {
            choose();
        }
    } else if (panel.across() != 0 && rows[chosen].change) {
        const std::function<void(int)> change = rows[chosen].change;
        change(panel.across());
        cabinet.mixer.play("move");
    }
}

void Menu::draw(DrawList& list, const Style& style, const raster::Rect& area) const {
    const int pitch = Style::row_pitch(list);
    const int count = static_cast<int>(rows.size());
    const int shown = std::clamp(area.height / pitch, 1, count);
    const int first = std::clamp(static_cast<int>(chosen) - shown / 2, 0, count - shown);
    for (int line = 0; line < shown; ++line) {
        const auto index = static_cast<std::size_t>(first) + static_cast<std::size_t>(line);
        const int y = area.y + line * pitch;
        if (index == chosen) {
            style.bar(list, {area.x - 3, y, area.width + 6, pitch}, style.accent);
            style.bar(list, {area.x, y, area.width, pitch}, style.deep);
        }
        const int letter = list.font().height();
        draw_row(list, style, rows[index],
                 {area.x + 5, y + (pitch - letter + 1) / 2, area.width - 10, letter},
                 index == chosen);
    }
    if (first > 0) {
        draw_more(list, area.y, -1, style.gold);
    }
    if (first + shown < count) {
        draw_more(list, area.y + shown * pitch - 1, 1, style.gold);
    }
}

Label Menu::place(std::string_view page) const {
    const Row& row = rows[chosen];
    return row.value ? Label(page, ": ", row.label, " ", row.value())
                     : Label(page, ": ", row.label);
}

void MenuPage::tick() {
    if (cabinet_.panel.moved(Move::cancel)) {
        cabinet_.mixer.play("back");
        cabinet_.pages.close();
    } else {
        menu_.tick(cabinet_);
    }
}

void MenuPage::draw(DrawList& list) const {
    const Style& style = cabinet_.style;
    const auto any_row = [this](auto test) {
        return std::any_of(menu_.rows.begin(), menu_.rows.end(), test);
    };
    const bool wide = any_row([](const Row& row) { return row.value || row.paint; });
    const int width = wide ? Style::card_width(list) : 180;
    const int help_height =
        any_row([](const Row& row) { return !row.help.empty(); }) ? 2 * text_pitch + 8 : 0;
    const int rows_height = std::min(menu_.height(list), Style::card_room(list) - help_height);
    const raster::Rect inside = style.card(list, heading_, width, rows_height + help_height);
    menu_.draw(list, style, {inside.x, inside.y, width, rows_height});
    if (help_height > 0) {
        list.rect({inside.x, inside.y + rows_height + 3, width, 1}, style.frame);
        draw_paragraph(list, inside.y + rows_height + 8, width, menu_.rows[menu_.chosen].help,
                       style.plain);
    }
    draw_footer(list);
}

void MenuPage::draw_footer(DrawList& list, std::string_view second) const {
    const bool changes = static_cast<bool>(menu_.rows[menu_.chosen].change);
    const Label first = changes ? Label("< >") : cabinet_.name(Move::confirm);
    cabinet_.style.footer(
        list, {{first, changes ? "CHANGE" : "SELECT"}, {cabinet_.name(Move::cancel), second}});
}

} // namespace halfspace
