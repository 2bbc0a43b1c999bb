// The mouse in the menus: what it is over, and what it does there.
#pragma once

#include "arcade/input/panel.hpp"
#include "draw/draw_list.hpp"

#include <array>
#include <optional>

namespace halfspace {

/// Something on the screen that the mouse can work.
struct Spot {
    /// `less` and `more` are the arrows of a value or a letter. `scroll` moves a long list by a
    /// line, and `page` turns to another part of it. `back` counts as a right click.
    enum class Kind : std::uint8_t { row, less, more, page, scroll, game, letter, timeline, back };

    Kind kind = Kind::row;
    /// Which row, game or letter; for `scroll`, -1 is up and 1 is down.
    int index = 0;
    /// In dots.
    raster::Rect area{};
};

/// Pages offer their spots as they draw, so a click lands on what the player saw, at any size of
/// picture. None of this is in a save state: the hosts that have those give no Mouse.
class Pointer {
public:
    /// Takes in one tick, and returns what is left for the Panel. In play the mouse only steers.
    [[nodiscard]] Devices read(Devices devices, bool playing);

    /// Forgets the spots, as a new frame is begun.
    void begin(const DrawList& list);

    /// Forgets the spots, as the page that offered them is no longer on top. If a click did that,
    /// the second half of a double click is ignored: it was not meant for the new page.
    void forget();

    /// Adds a spot, over those that are there.
    void offer(const Spot& spot);

    /// Hands the menus back to the keys and the pad, until the mouse moves again.
    void put_down() { in_use_ = false; }

    /// Whether the mouse has moved since any key or button was pressed.
    [[nodiscard]] bool in_use() const { return in_use_; }

    /// Whether a host should show its cursor: not in play, and not while the mouse lies still.
    [[nodiscard]] bool shows() const { return in_use_ && still_ticks_ < patience; }

    /// What it is over, while it is in use or is being worked.
    [[nodiscard]] std::optional<Spot> over() const;

    /// Whether the left button has just gone down, and whether it has stayed down since.
    [[nodiscard]] bool clicked() const { return mouse_.click; }
    [[nodiscard]] bool held() const { return spent_left_ || mouse_.held; }

    /// -1, 0 or 1: a notch of the wheel, away from the player.
    [[nodiscard]] int wheel() const { return mouse_.wheel; }

    /// How far along a spot of this kind it is, from 0 to 1, if the click that is held began there.
    [[nodiscard]] std::optional<float> dragged(Spot::Kind kind) const;

private:
    // In ticks.
    static constexpr int patience = 3 * 60;

    static constexpr int double_click_ticks = 30;

    // The longest list has about thirty rows, of which a few have arrows.
    std::array<Spot, 64> spots_{};
    std::size_t count_ = 0;
    /// Pixels to a dot, in the last frame.
    int dot_ = 1;
    Mouse mouse_;
    std::optional<Spot> grabbed_;
    /// Where the click was that changed the page, and for how much longer another there is ignored.
    Vec2 spent_at_;
    int spent_ticks_ = 0;
    int still_ticks_ = 0;
    bool in_use_ = false;
    /// A button that has worked a menu does not steer until it is pressed again.
    bool spent_left_ = false;
    bool spent_right_ = false;
};

} // namespace halfspace
