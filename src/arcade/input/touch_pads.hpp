// The pads that the arcade draws on a touch screen: one in each half of a race for two, and one for
// a run if the host shows none of its own. A page adds them as it draws, so a finger lands on what
// the player saw. read() then turns the fingers of each tick into the buttons of Devices::pad and
// Devices::pad_2. None of this is in a save state: the hosts that have those report no fingers.
#pragma once

#include "arcade/input/input.hpp"
#include "arcade/ui/style.hpp"

namespace halfspace {

class TouchPads {
public:
    /// One player's d-pad, A, B and PAUSE.
    struct Pad {
        /// In dots. The controls lie along its bottom, and a finger that lands in it is theirs.
        raster::Rect area{};
        Color color = white;
        /// Whether it has REWIND and CAMERA too.
        bool for_one = false;
        /// Whether it has a strip to itself, and so hides nothing by having PAUSE in the middle.
        bool on_deck = false;
    };

    /// The dots that a pad needs for a strip of its own, in an area this wide.
    [[nodiscard]] static int height(const Style& style, int width);

    /// Forgets the pads, as a new frame is begun.
    void begin(const DrawList& list);

    /// Draws the pad of player 0 or 1.
    void add(DrawList& list, const Style& style, std::size_t player, const Pad& pad);

    /// Has this many rows of pixels at the top shown upside down, for a player across the table.
    void turn_rows(int rows) { turned_rows_ = rows; }
    [[nodiscard]] int turned_rows() const { return turned_rows_; }

    /// Takes in one tick, and returns it with the buttons that the fingers hold.
    [[nodiscard]] Devices read(Devices devices, bool playing);

private:
    /// In dots, and where it was drawn.
    [[nodiscard]] TouchPoint as_drawn(TouchPoint finger) const;

    std::array<std::optional<Pad>, 2> pads_{};
    /// What each player held in the last tick.
    std::array<decltype(Switches::held), 2> held_{};
    /// Of the last frame: a fingertip and the width in dots, and the pixels to a dot.
    int fingertip_ = 0;
    int width_ = 0;
    int dot_ = 1;
    int turned_rows_ = 0;
};

} // namespace halfspace
