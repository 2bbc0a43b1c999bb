// The instruments and messages of fortress.
#pragma once

#include "fortress/data.hpp"
#include "fortress/world.hpp"

namespace halfspace::fortress {

/// Score, lives, fuel, altimeter, hints and banners. It fits any screen of 240 dots or more.
class Hud {
public:
    /// `data` must outlive it.
    explicit Hud(const Data& data) : data_(data) {}

    /// Draws over a finished scene.
    void draw(DrawList& list, const World& world, const ButtonNames& buttons, bool can_retry) const;

private:
    void draw_score(DrawList& list, const World& world) const;
    void draw_fuel(DrawList& list, const World& world) const;
    void draw_altimeter(DrawList& list, const World& world) const;
    void draw_messages(DrawList& list, const World& world, const ButtonNames& buttons) const;
    void draw_panel(DrawList& list, const raster::Rect& area) const;
    void draw_banner(DrawList& list, int top, std::string_view title, Color color,
                     int lines_below) const;

    const Data& data_;
    Color ink_ = data_.palette.color("ink 0");
    Color empty_ = data_.palette.color("ink 2");
    Color frame_ = data_.palette.color("steel 2");
    Color label_ = data_.palette.color("sky 3");
    Color player_ = data_.palette.color("teal 3");
    Color good_ = data_.palette.color("green 3");
    Color gold_ = data_.palette.color("fire 4");
    Color danger_ = data_.palette.color("fire 2");
};

} // namespace halfspace::fortress
