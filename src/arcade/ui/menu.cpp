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
    const Font& font = list.font();
    const Color color = chosen ? white : style.plain;
    if (row.paint) {
        row.paint(list, area);
        return;
    }
    if (row.value.empty()) {
        list.text(area.x + area.width / 2, area.y, row.label, {color, Align::centre});
        return;
    }
    std::string_view value = row.value;
    const Color value_color = chosen ? style.gold : style.accent;
    const int right = area.x + area.width;
    list.text(area.x, area.y, row.label, {color});
    if (!row.change) {
        // Of a list, as many items as there is room for.
        while (font.width(row.label) + arrow_width + font.width(value) > area.width &&
               value.find(", ") != std::string_view::npos) {
            value = value.substr(0, value.rfind(", "));
        }
        list.text(right, area.y, value, {value_color, Align::right});
        return;
    }
    const int field = field_width(font, value);
    const Color arrow_color = chosen ? white : style.faint;
    list.text(right - 2 * arrow_width - field, area.y, "<", {arrow_color});
    list.text(right - arrow_width - field / 2, area.y, value, {value_color, Align::centre});
    list.text(right, area.y, ">", {arrow_color, Align::right});
}

// An arrow is small, so it takes the clicks on its half of the value, and a little beyond.
void offer_row(Session& session, const Font& font, const Row& row, int index,
               const raster::Rect& area) {
    Pointer& pointer = session.pointer;
    pointer.offer({Hotspot::Kind::row, index, area});
    if (row.change) {
        const int half = std::max(field_width(font, row.value) / 2 + arrow_width + row_margin,
                                  session.style.fingertip);
        const int middle = area.x + area.width - half;
        pointer.offer({Hotspot::Kind::less, index, {middle - half, area.y, half, area.height}});
        pointer.offer({Hotspot::Kind::more, index, {middle, area.y, half, area.height}});
    }
}

// A small arrowhead that says there are more rows: up for a `way` of -1, and down for 1.
void draw_more(DrawList& list, Session& session, int x, int y, int way) {
    // Clear of the rows, so that a click too many does not choose one.
    const int base = y + way;
    for (int row = 0; row < 3; ++row) {
        list.rect({x - 3 + row, base + way * row, 6 - 2 * row, 1}, session.style.gold);
    }
    constexpr int reach = 8;
    session.pointer.offer(
        {Hotspot::Kind::scroll, way, {x - 16, way < 0 ? y - reach : base, 32, reach}});
}

class PlainMenuPage final : public MenuPage {
public:
    using Rows = std::function<std::vector<Row>()>;

    PlainMenuPage(Session& session, const PageData& data, std::string heading, Rows rows)
        : MenuPage(session, data), heading_(std::move(heading)), rows_(std::move(rows)) {}

private:
    [[nodiscard]] std::string heading() override { return heading_; }
    [[nodiscard]] std::vector<Row> rows() override { return rows_(); }

    std::string heading_;
    Rows rows_;
};

} // namespace

// The rows that show, and where.
struct MenuPage::Layout {
    struct Cell {
        Row row;
        /// Its position in rows().
        int number = 0;
        int line = 0;
        /// Of a line that has two rows: 0 for the left and 1 for the right. Otherwise -1.
        int half = -1;
    };

    std::vector<Cell> cells;
    /// A position in `cells`.
    std::size_t chosen = 0;

    [[nodiscard]] int lines() const { return cells.back().line + 1; }
};

MenuPage::Layout MenuPage::layout() {
    Layout menu;
    int number = 0;
    for (Row& row : rows()) {
        if (!row.hidden) {
            menu.chosen = number <= data_.row ? menu.cells.size() : menu.chosen;
            menu.cells.push_back({std::move(row), number, static_cast<int>(menu.cells.size())});
        }
        ++number;
    }
    return menu;
}

// Lines a fingertip high are few, so there two short rows share one.
MenuPage::Layout MenuPage::layout(const DrawList& list, int width) {
    Layout menu = layout();
    const auto is_short = [&](const Row& row) {
        return row.value.empty() && !row.paint && 2 * (list.font().width(row.label) + 4) <= width;
    };
    for (std::size_t index = 1; index < menu.cells.size() && session_.style.touch(); ++index) {
        Layout::Cell& before = menu.cells[index - 1];
        Layout::Cell& cell = menu.cells[index];
        const bool shares = before.half < 0 && is_short(before.row) && is_short(cell.row);
        cell.line = before.line + (shares ? 0 : 1);
        if (shares) {
            before.half = 0;
            cell.half = 1;
        }
    }
    return menu;
}

Row MenuPage::chosen_row() {
    Layout menu = layout();
    return std::move(menu.cells[menu.chosen].row);
}

void MenuPage::tick() {
    if (session_.input.moved(Move::cancel)) {
        session_.mixer.play("back");
        session_.pages.close();
    } else {
        tick_menu();
    }
}

void MenuPage::tick_menu() {
    const InputMapper& input = session_.input;
    Layout menu = layout();
    pinned_ = pinned_ && (!input.any_press() || session_.pointer.in_use());
    if (const std::size_t next = next_row(menu, input.down(), input.across());
        next != menu.chosen || input.down() != 0) {
        menu.chosen = next;
        data_.row = menu.cells[menu.chosen].number;
        session_.mixer.play("move");
    }
    if (input.moved(Move::confirm)) {
        choose(menu.cells[menu.chosen].row);
    } else if (input.across() != 0) {
        change(menu.cells[menu.chosen].row, input.across());
    } else {
        follow_pointer(menu);
    }
}

// Down goes through the left column, if there are two, and then the right.
std::size_t MenuPage::next_row(const Layout& menu, int down, int across) const {
    const auto is_right = [&](std::size_t position) {
        return position < menu.cells.size() && is_among(menu.cells[position].number, right_column_);
    };
    if (across > 0 && is_right(menu.chosen + 1)) {
        return menu.chosen + 1;
    }
    if (across < 0 && menu.chosen > 0 && is_right(menu.chosen)) {
        return menu.chosen - 1;
    }
    std::vector<std::size_t> order;
    for (const bool right : {false, true}) {
        for (std::size_t position = 0; position < menu.cells.size(); ++position) {
            if (is_right(position) == right) {
                order.push_back(position);
            }
        }
    }
    return order[step_round(position_of(menu.chosen, order), down, order.size())];
}

void MenuPage::follow_pointer(const Layout& menu) {
    const Pointer& pointer = session_.pointer;
    const std::optional<Hotspot> spot = pointer.over();
    if (!spot || spot->kind > Hotspot::Kind::scroll) {
        return;
    }
    pinned_ = true;
    const int count = static_cast<int>(menu.cells.size());
    const auto move_to = [&](int position) -> const Row& {
        const auto& cell = menu.cells[static_cast<std::size_t>(std::clamp(position, 0, count - 1))];
        if (std::exchange(data_.row, cell.number) != cell.number) {
            session_.mixer.play("move");
            session_.invalidate();
        }
        return cell.row;
    };
    const auto scroll = [&](int step) {
        first_line_ = std::clamp(first_line_ + step, 0, lines_left_out_);
        const int last = std::max(first_line_ + count - lines_left_out_ - 1, first_line_);
        move_to(std::clamp(static_cast<int>(menu.chosen), first_line_, last));
    };
    if (spot->kind == Hotspot::Kind::scroll) {
        scroll(pointer.clicked() ? spot->index : -pointer.wheel());
        return;
    }
    const Row& row = move_to(spot->index);
    const bool on_value = spot->kind == Hotspot::Kind::less || spot->kind == Hotspot::Kind::more;
    if (pointer.clicked() && on_value) {
        change(row, spot->kind == Hotspot::Kind::less ? -1 : 1);
    } else if (pointer.clicked() && spot->kind == Hotspot::Kind::row) {
        choose(row);
    } else if (pointer.wheel() != 0 && lines_left_out_ > 0 && !on_value) {
        scroll(-pointer.wheel());
    } else if (pointer.wheel() != 0) {
        change(row, pointer.wheel());
    }
}

void MenuPage::choose(const Row& row) {
    session_.mixer.play(row.choose ? "select" : "deny");
    if (row.choose) {
        row.choose();
    }
}

void MenuPage::change(const Row& row, int step) {
    if (row.change) {
        row.change(step);
        session_.mixer.play("move");
    }
}

int MenuPage::menu_height(const DrawList& list, int width) {
    return layout(list, width).lines() * row_pitch(list);
}

void MenuPage::draw_menu(DrawList& list, const raster::Rect& area, int pitch) {
    const Style& style = session_.style;
    const Layout menu = layout(list, area.width);
    const int shown = std::clamp(area.height / pitch, 1, menu.lines());
    const int chosen_line = menu.cells[menu.chosen].line;
    lines_left_out_ = menu.lines() - shown;
    // A finger turns whole pages.
    first_line_ = style.touch() ? chosen_line - chosen_line % shown
                                : std::clamp(pinned_ ? first_line_ : chosen_line - shown / 2, 0,
                                             lines_left_out_);
    right_column_.clear();
    for (std::size_t position = 0; position < menu.cells.size(); ++position) {
        const auto& [row, number, line, half] = menu.cells[position];
        const int index = static_cast<int>(position);
        if (half == 1) {
            right_column_.push_back(number);
        }
        if (style.touch() && half < 1 &&
            (line == first_line_ - shown || line == first_line_ + shown)) {
            const bool on = line > first_line_;
            draw_footer_button(list, session_, on ? 1 : -1, on ? "MORE >" : "< MORE",
                               {Hotspot::Kind::page, index});
        }
        if (line < first_line_ || line >= first_line_ + shown) {
            continue;
        }
        const int width = half < 0 ? area.width : area.width / 2;
        const raster::Rect cell{area.x + std::max(half, 0) * width,
                                area.y + (line - first_line_) * pitch, width, pitch};
        style.row_plate(list, cell, position == menu.chosen);
        const int letter = list.font().height();
        draw_row(list, style, row,
                 {cell.x + row_margin, cell.y + (pitch - letter + 1) / 2, width - 2 * row_margin,
                  letter},
                 position == menu.chosen);
        offer_row(session_, list.font(), row, index, cell);
    }
    if (!style.touch() && first_line_ > 0) {
        draw_more(list, session_, area.x + area.width / 2, area.y, -1);
    }
    if (!style.touch() && first_line_ < lines_left_out_) {
        draw_more(list, session_, area.x + area.width / 2, area.y + shown * pitch - 1, 1);
    }
}

raster::Rect MenuPage::draw_menu_card(DrawList& list, int width, int head, int foot) {
    const Style& style = session_.style;
    const int height = menu_height(list, width, style.card_room(list) - head - foot);
    const raster::Rect inside = style.card(list, heading(), width, head + height + foot);
    draw_menu(list, {inside.x, inside.y + head, width, height});
    if (foot > 0) {
        list.rect({inside.x, inside.y + head + height + 3, width, 1}, style.frame);
    }
    return inside;
}

Label MenuPage::place() {
    const Row row = chosen_row();
    return Label(heading(), ": ", row.label, row.value.empty() ? "" : " ", row.value);
}

void MenuPage::draw(DrawList& list) {
    const Style& style = session_.style;
    const std::vector<Row> all = rows();
    const auto any_row = [&all](auto test) { return std::any_of(all.begin(), all.end(), test); };
    const bool wide = style.touch() || any_row([](const Row& row) { return !row.value.empty(); });
    const int width = wide ? Style::card_width(list) : 180;
    const int help = any_row([](const Row& row) { return !row.help.empty(); }) ? 2 * text_pitch : 0;
    const raster::Rect inside = draw_menu_card(list, width, 0, help > 0 ? help + 8 : 0);
    if (help > 0) {
        draw_paragraph(list, inside.y + inside.height - help, width, chosen_row().help,
                       style.plain);
    }
    draw_prompts(list);
}

void MenuPage::draw_prompts(DrawList& list, std::string_view first, std::string_view second) {
    draw_footer(list, session_,
                {chosen_row().change ? Style::Prompt{Label("< >"), "CHANGE"}
                                     : Style::Prompt{session_.name(Move::confirm), first}},
                second);
}

Row choice_row(std::string_view label, std::span<const std::string_view> names, std::size_t now,
               const std::function<void(std::size_t)>& set, std::string_view help) {
    const auto change = [set, now, count = names.size()](int step) {
        set(step_round(now, step, count));
    };
    return {std::string(label), [change] { change(1); }, std::string(names[now]), change, help};
}

std::unique_ptr<Page> make_menu_page(Session& session, const PageData& data, std::string heading,
                                     PlainMenuPage::Rows rows) {
    return std::make_unique<PlainMenuPage>(session, data, std::move(heading), std::move(rows));
}

void draw_footer(DrawList& list, Session& session, std::vector<Style::Prompt> prompts,
                 std::string_view back) {
    if (session.style.touch()) {
        if (!back.empty()) {
            draw_footer_button(list, session, 0, back, {Hotspot::Kind::back});
        }
        return;
    }
    if (!back.empty()) {
        prompts.insert(prompts.begin() + 1, {session.name(Move::cancel), back});
    }
    session.style.footer(list, prompts);
}

void draw_footer_button(DrawList& list, Session& session, int side, std::string_view label,
                        Hotspot spot) {
    const Style& style = session.style;
    const int width = (Style::card_width(list) + 18) / 3;
    spot.area = {(list.width() - width) / 2 + side * width, list.height() - style.fingertip - 1,
                 width, style.fingertip};
    style.button(list, spot.area, label);
    session.pointer.offer(spot);
}

} // namespace halfspace
