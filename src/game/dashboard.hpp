// The HUD toolkit. A Dashboard draws the score, lives, gauges, banners and advice over one frame,
// in the arcade's theme. Things are placed from the edges of the screen by anchors, and text wraps
// or shrinks to fit, so one layout serves every screen of 240 dots or more. A small game needs only
// the first few functions; the rest are the pieces of those, for a HUD with a layout of its own.
#pragma once

#include "draw/shapes.hpp"
#include "game/game.hpp"

namespace halfspace {

/// The colours of a HUD, by what they mean.
struct Theme {
    explicit Theme(const Hues& hues);

    /// Outlines and panels; borders; the unlit part of a gauge; text that matters little.
    Color ink, frame, empty, dim;
    Color label, player, good, gold, danger;
};

/// A corner of the screen, or the middle of its top or bottom edge.
enum class Anchor : std::uint8_t { top_left, top, top_right, bottom_left, bottom, bottom_right };

/// Dots from an Anchor towards the middle of the screen.
struct Inset {
    int x = 0;
    int y = 0;
};

/// How a gauge differs from the usual.
struct GaugeStyle {
    int cells = 10;
    /// Of all its cells, on a narrow screen. On a wide one it is two fifths more.
    int width = 40;
    /// Dots up from the bottom row.
    int rise = 0;
    std::optional<Color> color{};
    std::optional<Color> label{};
};

/// It draws nothing if the View has no HUD, except by pen(). Text may name buttons, as
/// with_button_names describes, and each is drawn as a key.
class Dashboard {
public:
    /// `ticks` makes things blink.
    Dashboard(DrawList& list, const View& view, const Hues& hues, std::uint32_t ticks)
        : theme(hues), list_(list), view_(view), ticks_(ticks) {}

    /// The score and lives at the top left, and at the top right the level, such as "WAVE 2".
    void status(const Status& status, std::string_view level_word = "LEVEL",
                std::string_view level_name = "") const;

    /// A labelled row of cells in a bottom corner or between them, `share` of it full.
    void gauge(Align where, std::string_view label, float share,
               const GaugeStyle& style = {}) const;

    /// Large news, with a line under it.
    void banner(std::string_view title, std::string_view line) const;

    /// A line of advice, unless the player wants none: at the top, or on a narrow picture along the
    /// bottom, above any gauge.
    void hint(std::string_view line) const;

    /// The dots between the edge of the screen and an Anchor, and from one line of text to the
    /// next.
    static constexpr int margin = 7;
    static constexpr int line_height = 11;

    const Theme theme;

    /// Whether there is room for a message between the top corners' text.
    [[nodiscard]] bool wide() const { return list_.width() >= 520; }
    /// Whether this is half of a small split screen, which has room only for what must be seen. The
    /// arcade then shows the score.
    [[nodiscard]] bool cramped() const { return list_.has_pane() && list_.width() < 224; }
    /// Where messages go: there, or else under the corners.
    [[nodiscard]] int message_top() const { return wide() ? 12 : 48; }
    /// Gold and red by turns.
    [[nodiscard]] Color alarm(std::uint32_t period = 30) const {
        return blink(view_, ticks_, period) ? theme.gold : theme.danger;
    }
    /// For lines and shapes.
    [[nodiscard]] Pen pen(Color color) const { return {list_, color}; }

    /// Where something of a size goes.
    [[nodiscard]] raster::Rect place(Anchor anchor, int width, int height, Inset inset = {}) const;

    /// A line of text, which is aligned to its anchor.
    void text(Anchor anchor, Inset inset, std::string_view line, Color color, int scale = 1) const;
    /// A name at the left of an area's top, and its value at the right.
    void row(const raster::Rect& area, std::string_view name, Color name_color,
             std::string_view value, Color value_color) const;
    /// A word that follows something in the scene. It is kept on the screen, and left out where it
    /// would lie on other text, so draw these last.
    void tag(Vec2 at, std::string_view word, const TextStyle& style) const;
    /// The same, `rise` dots above a point of the world.
    void tag(Vec3 point, int rise, std::string_view word, Color color, int scale = 1) const;

    /// Six large digits at the top left, which turn gold once they beat the best score.
    void score(int points) const;
    /// A row of up to ten little ships under that.
    void lives(int count) const;
    /// A chain's multiplier beside a score, over a bar that is `share` full. Nothing while it is 1.
    void multiplier(int points, int value, float share) const;
    /// A boss's name across the middle, over a bar of its health. Returns where a caption may go.
    int boss(int top, std::string_view title, float health) const;
    /// Minutes and seconds under status()'s level, in alarm for the last ten seconds.
    void countdown(int ticks) const;
    /// A thin bar with a dark edge, `share` of it full.
    void bar(const raster::Rect& area, float share, Color color) const;
    /// An arrowhead with a dark edge, as for Pen::arrow.
    void arrow(Vec2 tip, Vec2 way, float size, Color color) const;

    /// A dark plate to put text on: framed, or ruled above and below in an accent.
    void panel(const raster::Rect& area, std::optional<Color> accent = {}) const;
    /// Text across the middle, in as many lines as it takes, each on a panel that fits it. Returns
    /// where another may go.
    int caption(int top, std::string_view words, Color color,
                std::optional<Color> accent = {}) const;
    /// The same along the bottom edge, above any text there. Returns its top.
    int footer(std::string_view words, Color color, std::optional<Color> accent = {}) const;
    /// A panel across the middle with a large title, and under it `words` and then room for `rows`
    /// more lines. Returns the area of the first of those.
    raster::Rect card(int top, std::string_view title, Color color, std::string_view words,
                      int rows = 0, std::optional<Color> accent = {}) const;

private:
    DrawList& list_;
    const View& view_;
    std::uint32_t ticks_;
};

} // namespace halfspace
