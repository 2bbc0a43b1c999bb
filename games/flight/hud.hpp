// All that is drawn over the scene. Its functions are in hud.cpp, gauges.cpp and sights.cpp.
#pragma once

#include "flight/frame.hpp"
#include "flight/pen.hpp"
#include "game/dashboard.hpp"

namespace halfspace::flight {

/// The names of the missions, for GameInfo::levels.
inline constexpr std::array<std::string_view, 6> mission_names{
    "FIRST FLIGHT", "HIGH NOON", "STORM RAID", "SUNSET FLEET", "LONG NIGHT", "RED DAWN"};

/// Draws the score, the orders, the gauges and the sights of one frame.
class Hud {
public:
    explicit Hud(const Frame& frame);

    /// With `can_retry`, the end of a run says how to start again.
    void draw(bool can_retry) const;

private:
    // hud.cpp
    void draw_score() const;
    void draw_forest() const;
    void draw_orders() const;
    [[nodiscard]] bool draw_warning() const;
    void draw_hurt() const;
    void draw_debrief() const;
    void draw_ending(bool can_retry) const;
    int draw_banner(std::string_view title, Color color, int lines) const;

    // gauges.cpp
    void draw_gauges() const;
    void draw_horizon(Vec2 centre, float radius) const;
    void draw_radar(Vec2 centre, float radius) const;
    void draw_dial(Vec2 centre, float radius, std::string_view name, float value, float most) const;
    void draw_readings(int x, int y) const;
    void draw_stores(int x, int y) const;

    // sights.cpp
    void draw_sights() const;
    void draw_gunsight() const;
    void draw_bombsight() const;
    void draw_target(const Body& target) const;
    [[nodiscard]] float apparent_radius(const Body& enemy) const;
    void point_out(Vec3 point, Color color, std::string_view name = {}, bool urgent = false) const;

    [[nodiscard]] Pen pen(Color color) const { return {list_, color}; }
    [[nodiscard]] bool wants_airstrip() const;

    static constexpr int line_height = 10;

    const Frame& frame_;
    DrawList& list_;
    const Situation& now_;
    const World& world_;
    int width_;
    int height_;
    Color ink_, dim_, friend_, danger_, gold_, good_;
    Dashboard dashboard_{list_, frame_.view, frame_.art.hues, world_.ticks};
};

} // namespace halfspace::flight
