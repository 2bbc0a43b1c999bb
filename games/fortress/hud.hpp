// The instruments and messages of fortress.
#pragma once

#include "fortress/data.hpp"
#include "game/dashboard.hpp"
#include "game/view.hpp"

namespace halfspace::fortress {

/// Score, lives, fuel, altimeter, gun sight, hints and banners. It fits any screen of 240 dots or
/// more.
class Hud {
public:
    /// For one frame.
    Hud(DrawList& list, const World& world, const View& view, const Data& data);

    /// Draws over a finished scene, whose camera is still the list's.
    void draw(bool can_retry) const;

private:
    static constexpr int margin = Dashboard::margin;
    static constexpr int line_height = 12;

    // hud.cpp
    void draw_canopy(float share) const;
    void draw_sight() const;
    void draw_collision() const;
    void draw_pointer(Vec3 way, std::string_view word) const;
    void draw_best() const;
    void draw_score() const;
    void draw_fuel() const;
    void draw_altimeter() const;
    void draw_boss_health() const;

    // messages.cpp
    void draw_messages() const;
    [[nodiscard]] bool draw_warning() const;
    void draw_tally() const;
    void draw_game_over(bool can_retry) const;
    void draw_banner(int top, std::string_view title, Color color, int lines_below) const;
    void advise(std::string_view line, Color color) const;

    DrawList& list_;
    const World& world_;
    const View& view_;
    const Data& data_;
    Dashboard dashboard_;
    Color ink_ = data_.art.hues.ink[0];
    Color empty_ = data_.art.hues.ink[2];
    Color metal_ = data_.art.hues.steel[0];
    Color frame_ = data_.art.hues.steel[2];
    Color label_ = data_.art.hues.sky[3];
    Color player_ = data_.art.hues.teal[3];
    Color good_ = data_.art.hues.green[3];
    Color gold_ = data_.art.hues.fire[4];
    Color danger_ = data_.art.hues.fire[2];
};

} // namespace halfspace::fortress
