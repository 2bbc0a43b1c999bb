// Menus: rows that are worked with a d-pad and two buttons, a mouse or a finger. A MenuPage lists
// its rows afresh whenever they are needed, so they always match the settings, the scores and the
// device in use, and all that it remembers is which one is chosen.
#pragma once

#include "arcade/session/session.hpp"

namespace halfspace {

/// One line of a menu. Only the label is needed.
struct Row {
    std::string label;
    /// What the first button does.
    std::function<void()> choose{};
    /// What shows on the right, and what left (-1) and right (1) do.
    std::string value{};
    std::function<void(int step)> change{};
    /// A sentence that shows while the row is chosen.
    std::string_view help{};
    /// Draws the row's text in its own way, across an area as high as the font.
    std::function<void(DrawList& list, const raster::Rect& area)> paint{};
    /// A hidden row still counts, so that the others keep their numbers on every host.
    bool hidden = false;
};

/// `row`, hidden unless `offered`.
[[nodiscard]] inline Row only_if(bool offered, Row row) {
    row.hidden = !offered;
    return row;
}

/// A row that goes round a list of names, and tells `set` the new position.
[[nodiscard]] Row choice_row(std::string_view label, std::span<const std::string_view> names,
                             std::size_t now, const std::function<void(std::size_t)>& set,
                             std::string_view help = {});

/// The same, for a setting that is an enumeration.
template <class Enum>
[[nodiscard]] Row setting_row(Session& session, std::string_view label, Enum Settings::* member,
                              std::span<const std::string_view> names, std::string_view help = {}) {
    const auto set = [&session, member](std::size_t next) {
        session.set(member, static_cast<Enum>(next));
    };
    return choice_row(label, names, static_cast<std::size_t>(session.settings().*member), set,
                      help);
}

/// A page with a menu, which scrolls if it must. Unless told otherwise it is drawn on a card, and
/// the second button closes it.
class MenuPage : public Page {
public:
    using Page::Page;

    void tick() override;
    void draw(DrawList& list) override;
    [[nodiscard]] Label place() override;

protected:
    [[nodiscard]] virtual std::string heading() = 0;

    /// At least one of them is not hidden.
    [[nodiscard]] virtual std::vector<Row> rows() = 0;

    /// The row that the player is on.
    [[nodiscard]] Row chosen_row();

    /// Moves, changes or chooses as the input says, with the sounds of it.
    void tick_menu();

    /// From one row to the next, in dots.
    [[nodiscard]] virtual int row_pitch(const DrawList& list) const {
        return session_.style.row_pitch(list);
    }

    /// The dots that all the rows need, in a menu this wide.
    [[nodiscard]] int menu_height(const DrawList& list, int width);

    /// The dots of as many of them as fit `room`, which is at least one.
    [[nodiscard]] int menu_height(const DrawList& list, int width, int room) {
        return Style::whole_rows(row_pitch(list), menu_height(list, width), room);
    }

    /// Adds as many rows as fit `area`, and offers them to the pointer.
    void draw_menu(DrawList& list, const raster::Rect& area, int pitch);
    void draw_menu(DrawList& list, const raster::Rect& area) {
        draw_menu(list, area, row_pitch(list));
    }

    /// Adds a card with the heading and the menu, and returns its inside. The caller fills `head`
    /// dots of that above the menu, and `foot` dots below it, the first eight of which have a rule.
    raster::Rect draw_menu_card(DrawList& list, int width, int head, int foot = 0);

    /// Says what the two buttons do.
    void draw_prompts(DrawList& list, std::string_view first = "SELECT",
                      std::string_view second = "BACK");

private:
    struct Layout;

    [[nodiscard]] Layout layout();
    [[nodiscard]] Layout layout(const DrawList& list, int width);
    [[nodiscard]] std::size_t next_row(const Layout& menu, int down, int across) const;
    void follow_pointer(const Layout& menu);
    void choose(const Row& row);
    void change(const Row& row, int step);

    /// The first line that was last drawn, and how many did not fit.
    int first_line_ = 0;
    int lines_left_out_ = 0;
    /// The keys keep the chosen row in the middle. Under the mouse, the rows must hold still.
    bool pinned_ = false;
    /// The numbers of the rows that were last drawn in the right half of a line.
    std::vector<int> right_column_;
};

/// A page that is no more than a heading and the rows that `rows` gives.
[[nodiscard]] std::unique_ptr<Page> make_menu_page(Session& session, const PageData& data,
                                                   std::string heading,
                                                   std::function<std::vector<Row>()> rows);

/// Adds what the buttons do along the bottom of the screen: `prompts`, with the second button, if
/// it has a `back`, after the first of them. A touch screen gets a button for `back` instead.
void draw_footer(DrawList& list, Session& session, std::vector<Style::Prompt> prompts,
                 std::string_view back);

/// Adds a button to the footer of a touch screen: at the left for a `side` of -1, in the middle for
/// 0, or at the right for 1.
void draw_footer_button(DrawList& list, Session& session, int side, std::string_view label,
                        Hotspot spot);

} // namespace halfspace
