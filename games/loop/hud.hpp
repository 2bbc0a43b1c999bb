// The instruments, the advice and the results.
#pragma once

#include "content/text/label.hpp"
#include "game/dashboard.hpp"
#include "loop/data.hpp"

namespace halfspace::loop {

/// Ticks as minutes, seconds and hundredths.
[[nodiscard]] Label clock_text(int ticks);

/// Draws over the scene.
class Hud {
public:
    /// For one frame.
    Hud(DrawList& list, const World& world, const View& view, const Data& data);

    void draw(bool can_retry) const;

private:
    void draw_counts() const;
    void draw_clock() const;
    void draw_progress() const;
    void draw_speed() const;
    void draw_message() const;
    void draw_result() const;
    void draw_ending(bool can_retry) const;
    void draw_medal(int x, int y, int radius, Medal medal) const;
    void advise(std::string_view line, Color color) const;

    DrawList& list_;
    const World& world_;
    const View& view_;
    const Data& data_;
    Dashboard dashboard_;
    Color ink_ = data_.hues.ink[0];
    Color frame_ = data_.hues.steel[2];
    Color player_ = data_.hues.teal[3];
    Color gem_ = data_.hues.green[4];
    Color gem_shade_ = data_.hues.green[3];
    Color danger_ = data_.hues.fire[3];
    // By Medal.
    std::array<Color, 4> medals_{data_.hues.fire[4], data_.hues.steel[4], data_.bronze,
                                 data_.hues.steel[3]};
};

} // namespace halfspace::loop
