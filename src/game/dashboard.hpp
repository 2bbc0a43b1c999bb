// The parts of a head-up display that most games want, in the arcade's style.
#pragma once

#include "content/image/palette.hpp"
#include "content/text/label.hpp"
#include "game/game.hpp"

namespace halfspace {

/// Draws over one frame, on any screen of 240 dots or more. It draws nothing if the View has no
/// HUD. Text may name buttons, as with_button_names describes.
class Dashboard {
public:
    /// `ticks` makes things blink.
    Dashboard(DrawList& list, const View& view, const Hues& hues, std::uint32_t ticks);

    /// The score and lives at the top left, and at the top right the level, such as "WAVE 2".
    void status(const Status& status, std::string_view level_word = "LEVEL",
                std::string_view level_name = "") const;

    /// A labelled bar in a bottom corner or between them, `share` of it full.
    void gauge(Align place, std::string_view label, float share) const;

    /// A line of text where a gauge would be.
    void note(Align place, std::string_view line) const;

    /// Large news, with a line under it.
    void banner(std::string_view title, std::string_view line) const;

    /// A line of advice, unless the player wants none: at the top, or on a narrow picture along the
    /// bottom, over any gauge.
    void hint(std::string_view line) const;

    /// The end of a run, and how to start another once WorldGame::can_retry.
    void game_over(const Status& status, bool can_retry,
                   std::string_view title = "GAME OVER") const;

    // The pieces of those, for a HUD with a layout of its own.

    /// The dots between the edge of the screen and what is in its corners.
    static constexpr int margin = 7;

    /// Six large digits at the top left, which turn gold once they beat the best score.
    void score(int points) const;
    /// A dark plate to put text on: framed, or ruled above and below in an accent.
    void panel(const raster::Rect& area, std::optional<Color> accent = {}) const;
    /// A line of text across the middle, on a panel that fits it.
    void caption(int top, std::string_view line, Color color,
                 std::optional<Color> accent = {}) const;
    /// A thin bar with a dark edge, `share` of it full.
    void bar(const raster::Rect& area, float share, Color color) const;
    /// A blinking line across the middle: "PRESS", the name of fire, "TO" and `verb`.
    void retry(int top, std::string_view verb = "RETRY") const;

private:
    void headline(std::string_view title, Color color, std::string_view line, int height) const;
    [[nodiscard]] int corner_x(Align place, int width) const;

    DrawList& list_;
    const View& view_;
    bool bright_;
    Color ink_, frame_, label_, player_, gold_, danger_;
    Color empty_ = mix_colors(ink_, frame_, 0.3F);
};

} // namespace halfspace
