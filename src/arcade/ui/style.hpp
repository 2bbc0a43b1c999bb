// How the arcade's own screens look: their colours, their sizes, and the boxes, cards and bars that
// they are made of. Everything fits 240 dots each way. On a touch screen, whatever can be pressed
// grows to the size of a fingertip.
#pragma once

#include "content/image/palette.hpp"
#include "content/text/label.hpp"
#include "draw/draw_list.hpp"

#include <algorithm>

namespace halfspace {

/// From one line of running text to the next, in dots.
inline constexpr int text_pitch = 10;

/// Takes from the front of `text` as much as fits `width` dots, breaking at a space if it can.
[[nodiscard]] std::string_view take_line(std::string_view& text, const Font& font, int width);

/// How many lines `text` takes up at that width.
[[nodiscard]] int count_lines(std::string_view text, const Font& font, int width);

/// Draws `text` in lines centred on the screen from `y` down.
void draw_paragraph(DrawList& list, int y, int width, std::string_view text, Color color);

/// Ticks as minutes and seconds, such as "2:05".
[[nodiscard]] Label clock_time(int ticks);

/// The colours and the furniture of the menus.
class Style {
public:
    /// The height of a card's heading.
    static constexpr int heading_height = 28;

    explicit Style(const Palette& palette);

    Color ink;
    Color frame;
    Color faint;
    Color plain;
    Color deep;
    Color accent;
    Color gold;
    Color danger;

    /// A fingertip's width in dots while the player uses a touch screen, and otherwise 0.
    int fingertip = 0;

    [[nodiscard]] bool touch() const { return fingertip > 0; }

    /// What a card leaves free at the bottom of the screen.
    [[nodiscard]] int footer_height() const { return std::max(fingertip + 2, 17); }

    /// From one row of a menu to the next.
    [[nodiscard]] int row_pitch(const DrawList& list) const {
        return std::max(list.height() >= 320 ? 16 : 13, fingertip);
    }

    /// The height of as many rows as fit `room`, but at least one and no more than `wanted` dots.
    [[nodiscard]] static int whole_rows(int pitch, int wanted, int room) {
        return std::min(wanted, std::max(room / pitch, 1) * pitch);
    }

    /// How wide the inside of a card is.
    [[nodiscard]] static int card_width(const DrawList& list) {
        return std::min(list.width() - 28, 290);
    }

    /// The most that the inside of a card can be high.
    [[nodiscard]] int card_room(const DrawList& list) const {
        return list.height() - heading_height - footer_height() - (touch() ? 8 : 14);
    }

    /// A dark, framed box.
    void box(DrawList& list, const raster::Rect& area) const;

    /// A box with a heading across its top.
    void heading(DrawList& list, std::string_view text, const raster::Rect& area) const;

    /// A solid box with a heading in the middle of a dimmed screen. Returns its inside, of this
    /// size.
    raster::Rect card(DrawList& list, std::string_view title, int width, int height) const;

    /// A slanted bar, as behind the chosen row.
    void bar(DrawList& list, const raster::Rect& area, Color color) const;

    /// What lies behind a row of a menu.
    void row_plate(DrawList& list, const raster::Rect& area, bool chosen) const;

    /// Something to click or to press with a finger.
    void button(DrawList& list, const raster::Rect& area, std::string_view label) const;

    /// A button's name and what it does.
    struct Prompt {
        Label button;
        std::string_view action;
    };

    /// A strip of prompts along the bottom of the screen. Those that do not fit are left off.
    void footer(DrawList& list, std::span<const Prompt> prompts) const;
};

} // namespace halfspace
