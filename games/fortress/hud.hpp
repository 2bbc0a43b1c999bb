// The instruments and messages of fortress.
#pragma once

#include "fortress/data.hpp"
#include "game/view.hpp"

namespace halfspace::fortress {

/// Score, lives, fuel, altimeter, gun sight, hints and banners. It fits any screen of 240 dots or
/// more.
class Hud {
public:
    /// `data` must outlive it.
    explicit Hud(const Data& data) : data_(data) {}

    /// Draws over a finished scene, whose camera is still the list's.
    void draw(DrawList& list, const World& world, const View& view, bool can_retry) const;

private:
    static constexpr int margin = 7;
    static constexpr int line_height = 12;

    // hud.cpp
    void draw_canopy(DrawList& list, float share) const;
    void draw_sight(DrawList& list, const World& world) const;
    void draw_score(DrawList& list, const World& world) const;
    void draw_fuel(DrawList& list, const World& world, const View& view) const;
    void draw_altimeter(DrawList& list, const World& world, const View& view) const;
    void draw_boss_health(DrawList& list, const World& world) const;
    void draw_panel(DrawList& list, const raster::Rect& area) const;

    // messages.cpp
    void draw_messages(DrawList& list, const World& world, const View& view) const;
    [[nodiscard]] bool draw_warning(DrawList& list, const World& world, const View& view) const;
    void draw_tally(DrawList& list, const World& world) const;
    void draw_game_over(DrawList& list, const World& world, const View& view, bool can_retry) const;
    void draw_banner(DrawList& list, int top, std::string_view title, Color color,
                     int lines_below) const;
    void advise(DrawList& list, std::string_view line, Color color) const;

    const Data& data_;
    Color ink_ = data_.art.palette.color("ink 0");
    Color empty_ = data_.art.palette.color("ink 2");
    Color metal_ = data_.art.palette.color("steel 0");
    Color frame_ = data_.art.palette.color("steel 2");
    Color label_ = data_.art.palette.color("sky 3");
    Color player_ = data_.art.palette.color("teal 3");
    Color good_ = data_.art.palette.color("green 3");
    Color gold_ = data_.art.palette.color("fire 4");
    Color danger_ = data_.art.palette.color("fire 2");
};

} // namespace halfspace::fortress
