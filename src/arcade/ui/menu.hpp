// Rows to choose from with a d-pad and two buttons, or a mouse.
#pragma once

#include "arcade/session/cabinet.hpp"

namespace halfspace {

/// One line of a menu. Only the label is needed.
struct Row {
    std::string label;
    /// What the first button does.
    std::function<void()> choose{};
    /// What shows on the right, and what left (-1) and right (1) do to it.
    std::function<Label()> value{};
    std::function<void(int step)> change{};
    /// A sentence that shows while the row is chosen.
    std::string_view help{};
    /// Draws the row's text in its own way, across an area as high as the font.
    std::function<void(DrawList& list, const raster::Rect& area)> paint{};
};

/// A row that turns a setting on and off.
[[nodiscard]] Row toggle_row(Cabinet& cabinet, std::string_view label, bool Settings::* member,
                             std::string_view help = {});

/// A row that steps through the names of an enumeration. `names` outlasts it.
template <class Enum>
[[nodiscard]] Row choice_row(Cabinet& cabinet, std::string_view label, Enum Settings::* member,
                             std::span<const std::string_view> names, std::string_view help = {}) {
    const auto now = [&cabinet, member] {
        return static_cast<std::size_t>(cabinet.settings().*member);
    };
    const auto change = [&cabinet, member, names, now](int step) {
        cabinet.set(member, static_cast<Enum>(step_round(now(), step, names.size())));
    };
    return {.label = std::string(label),
            .choose = [change] { change(1); },
            .value = [names, now] { return Label(names[now()]); },
            .change = change,
            .help = help};
}

/// A list of rows with one of them chosen. It scrolls if it must.
class Menu {
public:
    explicit Menu(std::vector<Row> all = {}) : rows(std::move(all)) {}

    std::vector<Row> rows;
    std::size_t chosen = 0;

    /// Moves, changes or chooses as the panel or the mouse says, with the sounds of it.
    void tick(Cabinet& cabinet);

    /// The dots that all its rows need.
    [[nodiscard]] int height(const DrawList& list) const {
        return static_cast<int>(rows.size()) * Style::row_pitch(list);
    }

    /// Adds as many rows as fit `area`, and offers them to the mouse.
    void draw(DrawList& list, Cabinet& cabinet, const raster::Rect& area) const;

    /// `page`, and the chosen row with its value, for Page::place.
    [[nodiscard]] Label place(std::string_view page) const;

private:
    void follow_mouse(Cabinet& cabinet);
    void choose(Cabinet& cabinet) const;
    void change(Cabinet& cabinet, int step) const;

    /// The first row that was last drawn, and how many did not fit.
    mutable int first_ = 0;
    mutable int hidden_ = 0;
    /// The keys keep the chosen row in the middle. Under the mouse, the rows must hold still.
    bool pinned_ = false;
};

/// A page that is a menu on a card. The second button closes it.
class MenuPage : public Page {
public:
    MenuPage(Cabinet& cabinet, const PageId& id, std::string heading, std::vector<Row> rows = {})
        : Page(cabinet, id), heading_(std::move(heading)), menu_{std::move(rows)} {}

    void tick() override;
    void keep(Archive& archive) override { archive.place(menu_.chosen, menu_.rows.size()); }
    void draw(DrawList& list) const override;
    [[nodiscard]] Label place() const override { return menu_.place(heading_); }

protected:
    /// Says what the two buttons do.
    void draw_footer(DrawList& list, std::string_view second = "BACK") const;
    /// Saves or loads a heading that the page has worked out.
    void keep_heading(Archive& archive) {
        archive.text(heading_);
        archive.require(heading_.size() <= 255);
    }

    std::string heading_;
    Menu menu_;
};

} // namespace halfspace
