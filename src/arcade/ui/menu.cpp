#include "arcade/ui/menu.hpp"

#include <algorithm>

namespace halfspace {
namespace {

// In dots: what a row leaves free at each end, and the room for an arrow beside a value.
constexpr int row_margin = 5;
constexpr int arrow_width = 8;

// Between the arrows. Most values fit the least, so the arrows hold still under the mouse.
int field_width(const Font& font, std::string_view value) {
    return std::max(font.width(value), 64);
}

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
    const Label value = row.value();
    const Color value_color = chosen ? style.gold : style.accent;
    const int right = area.x + area.width;
    list.text(area.x, area.y, row.label, {color});
    if (!row.change) {
        list.text(right, area.y, value, {value_color, Align::right});
        return;
    }
    const int field = field_width(list.font(), value);
    const Color arrow_color = chosen ? white : style.faint;
    list.text(right - 2 * arrow_width - field, area.y, "<", {arrow_color});
    list.text(right - arrow_width - field / 2, area.y, value, {value_color, Align::centre});
    list.text(right, area.y, ">", {arrow_color, Align::right});
}

// An arrow is small, so it takes the clicks on its half of the value, and a little beyond.
void offer_row(Pointer& pointer, const Font& font, const Row& row, int index,
               const raster::Rect& area) {
    pointer.offer({Spot::Kind::row, index, area});
    if (row.value && row.change) {
        const int half = field_width(font, row.value()) / 2 + arrow_width + row_margin;
        const int middle = area.x + area.width - half;
        pointer.offer({Spot::Kind::less, index, {middle - half, area.y, half, area.height}});
        pointer.offer({Spot::Kind::more, index, {middle, area.y, half, area.height}});
    }
}

// A small arrowhead that says there are more rows: up for a `way` of -1, and down for 1.
void draw_more(DrawList& list, Cabinet& cabinet, int y, int way) {
    // Clear of the rows, so that a click too many does not choose one.
    const int base = y + way;
    for (int row = 0; row < 3; ++row) {
        list.rect({list.width() / 2 - 3 + row, base + way * row, 6 - 2 * row, 1},
                  cabinet.style.gold);
    }
    constexpr int reach = 8;
    cabinet.pointer.offer(
        {Spot::Kind::scroll, way, {list.width() / 2 - 16, way < 0 ? y - reach : base, 32, reach}});
}

} // namespace

Row toggle_row(Cabinet& cabinet, std::string_view label, bool Settings::* member,
               std::string_view help) {
    static constexpr std::array<std::string_view, 2> names{"OFF", "ON"};
    return choice_row(cabinet, label, member, names, help);
}

void Menu::tick(Cabinet& cabinet) {
    const Panel& panel = cabinet.panel;
    pinned_ = pinned_ && (!panel.any_press() || cabinet.pointer.in_use());
    if (panel.down() != 0) {
        chosen = step_round(chosen, panel.down(), rows.size());
        cabinet.mixer.play("move");
    }
    if (panel.moved(Move::confirm)) {
        choose(cabinet);
    } else if (panel.across() != 0) {
        change(cabinet, panel.across());
    } else {
        follow_mouse(cabinet);
    }
}

void Menu::follow_mouse(Cabinet& cabinet) {
    const Pointer& pointer = cabinet.pointer;
    const std::optional<Spot> spot = pointer.over();
    if (!spot || spot->kind > Spot::Kind::scroll) {
        return;
    }
    pinned_ = true;
    const bool on_scroll = spot->kind == Spot::Kind::scroll;
    const bool on_value = spot->kind == Spot::Kind::less || spot->kind == Spot::Kind::more;
    if (const auto row = static_cast<std::size_t>(spot->index);
        !on_scroll && row != chosen && row < rows.size()) {
        chosen = row;
        cabinet.mixer.play("move");
        cabinet.stir();
    }
    const auto scroll = [&](int step) {
        first_ = std::clamp(first_ + step, 0, hidden_);
        const int last = first_ + static_cast<int>(rows.size()) - hidden_ - 1;
        chosen = static_cast<std::size_t>(std::clamp(static_cast<int>(chosen), first_, last));
    };
    if (pointer.clicked() && on_scroll) {
        scroll(spot->index);
    } else if (pointer.clicked() && on_value) {
        change(cabinet, spot->kind == Spot::Kind::less ? -1 : 1);
    } else if (pointer.clicked()) {
        choose(cabinet);
    } else if (pointer.wheel() != 0 && hidden_ > 0 && !on_value) {
        scroll(-pointer.wheel());
    } else if (pointer.wheel() != 0) {
        change(cabinet, pointer.wheel());
    }
}

// The deeds are copied, as one may replace the rows.
void Menu::choose(Cabinet& cabinet) const {
    const std::function<void()> deed = rows[chosen].choose;
    cabinet.mixer.play(deed ? "select" : "deny");
    if (deed) {
        deed();
    }
}

void Menu::change(Cabinet& cabinet, int step) const {
    if (const std::function<void(int)> deed = rows[chosen].change) {
        deed(step);
        cabinet.mixer.play("move");
    }
}

void Menu::draw(DrawList& list, Cabinet& cabinet, const raster::Rect& area) const {
    const Style& style = cabinet.style;
    const int pitch = Style::row_pitch(list);
    const int count = static_cast<int>(rows.size());
    const int shown = std::clamp(area.height / pitch, 1, count);
    hidden_ = count - shown;
    first_ = std::clamp(pinned_ ? first_ : static_cast<int>(chosen) - shown / 2, 0, hidden_);
    for (int line = 0; line < shown; ++line) {
        const auto index = static_cast<std::size_t>(first_) + static_cast<std::size_t>(line);
        const int y = area.y + line * pitch;
        if (index == chosen) {
            style.bar(list, {area.x - 3, y, area.width + 6, pitch}, style.accent);
            style.bar(list, {area.x, y, area.width, pitch}, style.deep);
        }
        const int letter = list.font().height();
        draw_row(list, style, rows[index],
                 {area.x + row_margin, y + (pitch - letter + 1) / 2, area.width - 2 * row_margin,
                  letter},
                 index == chosen);
        offer_row(cabinet.pointer, list.font(), rows[index], first_ + line,
                  {area.x, y, area.width, pitch});
    }
    if (first_ > 0) {
        draw_more(list, cabinet, area.y, -1);
    }
    if (first_ < hidden_) {
        draw_more(list, cabinet, area.y + shown * pitch - 1, 1);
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
    menu_.draw(list, cabinet_, {inside.x, inside.y, width, rows_height});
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
