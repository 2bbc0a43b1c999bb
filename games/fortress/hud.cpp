// The instruments.
#include "fortress/hud.hpp"

#include "content/text/label.hpp"
#include "fortress/cameras.hpp"
#include "fortress/logic.hpp"
#include "fortress/sight.hpp"
#include "fortress/spawn.hpp"

#include <algorithm>

namespace halfspace::fortress {
namespace {

// An arrowhead of rows that start one dot wide, pointing up; or of columns, pointing left.
void draw_arrowhead(DrawList& list, int x, int y, int size, bool upright, Color color) {
    for (int i = 0; i < size; ++i) {
        list.rect(upright ? raster::Rect{x - i, y + 2 * i, 2 * i + 1, 2}
                          : raster::Rect{x + i, y - i, 1, 2 * i + 1},
                  color);
    }
}

} // namespace

Hud::Hud(DrawList& list, const World& world, const View& view, const Data& data)
    : list_(list), world_(world), view_(view), data_(data),
      dashboard_(list, view, data.art.hues, world.ticks) {}

void Hud::draw(bool can_retry) const {
    if (world_.ship().wrecked == 0) {
        draw_best();
        draw_sight();
        draw_collision();
    }
    draw_canopy(camera_share(view_, cockpit_camera) * seated(world_.ship(), data_.rules));
    draw_score();
    draw_fuel();
    draw_altimeter();
    draw_boss_health();
    if (world_.status.over) {
        draw_game_over(can_retry);
    } else {
        draw_messages();
    }
}

// The nose and the sill, which rise into the picture as the camera enters the cockpit.
void Hud::draw_canopy(float share) const {
    if (share <= 0.5F) {
        return;
    }
    const float width = to_float(list_.width() + 1);
    const float height = to_float(list_.height() + 1);
    for (const float side : {-1.F, 1.F}) {
        // In shares of the picture, out from the middle and up from the bottom.
        const auto shape = [&](const std::array<Vec2, 4>& corners, Color color) {
            std::array<Vec3, 4> points;
            std::transform(corners.begin(), corners.end(), points.begin(), [&](Vec2 at) {
                return Vec3{width * (0.5F + side * at.x), height * (1 - at.y + 0.7F * (1 - share)),
                            0};
            });
            list_.quad(Layer::overlay, points, color);
        };
        shape({{{0, 0}, {0, 0.2F}, {0.012F, 0.19F}, {0.11F, 0}}},
              side < 0 ? white : mix_colors(white, frame_, 0.5F));
        shape({{{0, 0}, {0, 0.17F}, {0.005F, 0.165F}, {0.03F, 0}}}, label_);
        shape({{{0, 0}, {0, 0.085F}, {0.3F, 0.065F}, {0.3F, 0}}}, frame_);
        shape({{{0.3F, 0}, {0.3F, 0.065F}, {0.5F, 0.19F}, {0.5F, 0}}}, frame_);
        shape({{{0, 0}, {0, 0.075F}, {0.302F, 0.055F}, {0.302F, 0}}}, metal_);
        shape({{{0.302F, 0}, {0.302F, 0.055F}, {0.5F, 0.175F}, {0.5F, 0}}}, metal_);
        for (const float x : {0.01F, 0.04F, 0.07F}) {
            shape({{{x, 0.03F}, {x, 0.045F}, {x + 0.02F, 0.045F}, {x + 0.02F, 0.03F}}},
                  x < 0.05F ? player_ : frame_);
        }
    }
}

// Corners close on a target that a shot would hit; a cross marks anything else in its way.
void Hud::draw_sight() const {
    const Aim aim = take_aim(world_, data_);
    const std::optional<Vec2> place = list_.project(aim.point);
    if (!place) {
        return;
    }
    const int x = round_to_int(place->x);
    const int y = round_to_int(place->y);
    const int reach = list_.height() >= 320 ? 13 : 10;
    for (const int edge : {1, 0}) {
        const auto bar = [&](raster::Rect area, Color color) {
            list_.rect({x + area.x - edge, y + area.y - edge, area.width + 2 * edge,
                        area.height + 2 * edge},
                       edge > 0 ? with_alpha(ink_, 0.7F) : color);
        };
        if (aim.on == Aim::On::target) {
            for (const int across : {-reach, reach - 2}) {
                for (const int down : {-reach, reach - 2}) {
                    bar({across < 0 ? across : across - 3, down, 5, 2}, gold_);
                    bar({across, down < 0 ? down : down - 3, 2, 5}, gold_);
                }
            }
            continue;
        }
        for (const int offset : {-7, 3}) {
            bar({offset, -1, 4, 2}, aim.on == Aim::On::nothing ? player_ : white);
            bar({-1, offset, 2, 4}, aim.on == Aim::On::nothing ? player_ : white);
        }
    }
}

// A cross where the ship would hit the next wall, and by the ship the way to its nearest gap.
void Hud::draw_collision() const {
    const std::optional<Collision> collision = coming_collision(world_, data_);
    if (!collision) {
        return;
    }
    if (const std::optional<Vec2> place = list_.project(collision->point)) {
        const Vec3 at{std::floor(place->x), std::floor(place->y), 0};
        const float arm = list_.height() >= 320 ? 7 : 5;
        const auto cross = [&](float reach, float half, Color color) {
            for (const float lean : {-1.F, 1.F}) {
                const Vec3 along{reach * lean, reach, 0};
                const Vec3 aside{half * lean, -half, 0};
                list_.quad(Layer::overlay,
                           {at - along - aside, at - along + aside, at + along + aside,
                            at + along - aside},
                           color);
            }
        };
        cross(arm + 1, 2.5F, ink_);
        cross(arm, 1.5F, blink(view_, world_.ticks, 16) ? danger_ : white);
    }
    if (!view_.hints) {
        return;
    }
    const Vec2 way = way_through(world_, data_, collision->row);
    if (way.x != 0) {
        draw_pointer({way.x, 0, 0}, way.x > 0 ? "LEFT" : "RIGHT");
    }
    if (way.y != 0) {
        draw_pointer({0, way.y, 0}, way.y > 0 ? "CLIMB" : "DIVE");
    }
}

// Two chevrons and a word, beside the ship or, from the cockpit, round the middle of the view.
void Hud::draw_pointer(Vec3 way, std::string_view word) const {
    const Vec3 anchor =
        world_.ship_body().position + Vec3{0, 0, 60 * camera_share(view_, cockpit_camera)};
    const std::optional<Vec2> from = list_.project(anchor);
    const std::optional<Vec2> to = list_.project(anchor + way);
    if (!from || !to) {
        return;
    }
    const Vec3 along = normalized({to->x - from->x, to->y - from->y, 0});
    const Vec3 aside{along.y, -along.x, 0};
    const float clear = to_float(list_.height()) * (way.x != 0 ? 0.14F : 0.09F);
    const Color bright = data_.art.hues.green[4];
    const float nudge = view_.reduce_flashing ? 0 : to_float(world_.ticks / 4 % 4);
    const Vec3 foot = Vec3{from->x, from->y, 0} + along * clear;
    for (const float edge : {1.5F, 0.F}) {
        for (const float step : {0.F, 7.F}) {
            const Vec3 notch = foot + along * (step + nudge - edge);
            const Vec3 thick = along * (4 + 2 * edge);
            for (const float side : {-1.F, 1.F}) {
                const Vec3 wing = notch + (aside * side - along * 0.7F) * (8 + edge * 0.7F);
                list_.quad(Layer::overlay, {notch, notch + thick, wing + thick, wing},
                           edge > 0 ? ink_ : bright);
            }
        }
    }
    const Vec3 label = way.x != 0 ? foot + along * 5 + Vec3{0, 17, 0} : foot + along * 22;
    list_.text(round_to_int(label.x), round_to_int(label.y) - 3, word, {bright, Align::centre});
}

// A line across the way where the best run ended. Only a first level lies in the same place in
// every run: the next begins wherever the Warden falls.
void Hud::draw_best() const {
    if (!view_.ghost_end || world_.course.origin != 0) {
        return;
    }
    const Vec3 end{0, 0, view_.ghost_end->position.z};
    const Vec3 half{lanes * cell_size / 2, 0, 0};
    const float ahead = end.z - world_.ship_body().position.z;
    if (ahead < -rows_behind * cell_size || ahead > rows_ahead * cell_size) {
        return;
    }
    const Vec3 near = end + Vec3{0, 0.5F, -1};
    const Vec3 far = end + Vec3{0, 0.5F, 1};
    list_.quad(Layer::veil, {near - half, far - half, far + half, near + half}, gold_);
    if (const auto place = list_.project(end + half); place && ahead > 0) {
        list_.text(round_to_int(place->x), round_to_int(place->y) - 10, "BEST",
                   {gold_, Align::centre});
    }
}

// One bar for each phase, over the fuel gauge.
void Hud::draw_boss_health() const {
    const Boss* boss = world_.objects.get<Boss>(world_.boss);
    const Target* core = boss != nullptr ? world_.objects.get<Target>(boss->core) : nullptr;
    if (core == nullptr) {
        return;
    }
    const auto& phases = data_.rules.boss.phases;
    const int span = list_.width() >= 480 ? 140 : 100;
    const int pitch = span / static_cast<int>(phases.size());
    const int x = list_.width() - margin - 3 - span;
    const int y = list_.height() - margin - 28;
    dashboard_.panel({x - 36, y - 3, span + 38, 13});
    list_.text(x - 32, y, "CORE", {core_open(*boss, data_.rules.boss) ? gold_ : frame_});
    for (std::size_t index = 0; index < phases.size(); ++index) {
        const int left = x + static_cast<int>(phases.size() - 1 - index) * pitch;
        const int full = phases[index].health;
        const int health = index == boss->phase ? std::min(core->health, full) : full;
        list_.rect({left, y, pitch - 2, 7}, empty_);
        list_.rect({left, y, index < boss->phase ? 0 : (pitch - 2) * health / full, 7}, danger_);
    }
}

void Hud::draw_score() const {
    dashboard_.score(world_.status.score);
    list_.text(list_.width() - margin, margin, Label("LEVEL ", world_.status.level),
               {label_, Align::right});
    list_.text(list_.width() - margin, margin + line_height - 1,
               stage_names[static_cast<std::size_t>(world_.status.stage - 1)],
               {white, Align::right});
    const ScoreRules& rules = data_.rules.score;
    const int multiplier = chain_multiplier(world_, rules) * low_multiplier(world_, rules);
    if (multiplier > 1 && world_.ship().wrecked == 0) {
        // The bar under it is the time left to keep the chain going.
        const int x = margin + 2 * list_.font().width(Label(Digits{world_.status.score, 6})) + 6;
        list_.text(x, margin, Label("X", multiplier), {gold_, Align::left, 2});
        list_.rect({x, margin + 17,
                    26 * std::min(world_.feats.chain_time, rules.chain_time) / rules.chain_time, 2},
                   gold_);
    }
    for (int life = 0; life < world_.status.lives; ++life) {
        const int x = margin + 5 + 13 * life;
        const int y = margin + 19;
        draw_arrowhead(list_, x, y - 2, 6, true, ink_);
        draw_arrowhead(list_, x, y, 4, true, white);
        list_.rect({x - 4, y + 6, 2, 3}, label_);
        list_.rect({x + 3, y + 6, 2, 3}, label_);
        list_.rect({x, y + 3, 1, 3}, label_);
    }
}

void Hud::draw_fuel() const {
    constexpr int cells = 20;
    const int pitch = list_.width() >= 480 ? 7 : 5;
    const int x = list_.width() - margin - 3 - cells * pitch;
    const int y = list_.height() - margin - 11;
    const ShipRules& rules = data_.rules.ship;
    const bool low = world_.ship().fuel <= rules.low_fuel;
    const float filled = to_float(world_.ship().fuel) / to_float(rules.fuel) * cells;
    dashboard_.panel({x - 36, y - 3, cells * pitch + 38, 13});
    list_.text(x - 32, y, "FUEL", {low && blink(view_, world_.ticks) ? danger_ : gold_});
    for (int cell = 0; cell < cells; ++cell) {
        const bool full = to_float(cell) < filled;
        const Color color = !full ? empty_ : (low ? danger_ : good_);
        list_.rect({x + cell * pitch, y, pitch - 1, 7}, color);
        if (full) {
            list_.rect({x + cell * pitch, y, pitch - 1, 2}, mix_colors(color, white, 0.5F));
        }
    }
}

void Hud::draw_altimeter() const {
    constexpr int cells = 20;
    const int pitch = list_.height() >= 320 ? 6 : 4;
    const int x = margin + 4;
    const int bottom = list_.height() - margin - 4;
    const FlightRules& flight = data_.rules.flight;
    const Body& ship = world_.ship_body();
    const float lowest = flight.lowest();
    const float share = clamp((ship.position.y - lowest) / (2 * flight.reach), 0, 1);
    const std::optional<int> wall = next_wall(world_, data_);

    dashboard_.panel({x - 3, bottom - cells * pitch - 2, 17, cells * pitch + 4});
    list_.text(x - 4, bottom - cells * pitch - 13, "ALT", {label_});
    for (int cell = 0; cell < cells; ++cell) {
        const int y = bottom - (cell + 1) * pitch;
        const float level = (to_float(cell) + 0.5F) / cells;
        const float height = lowest + level * 2 * flight.reach;
        // Gold is low enough for more points, and red high enough to draw a missile.
        Color color = height >= data_.rules.missile.high ? danger_ : player_;
        color = height <= data_.rules.score.low ? gold_ : color;
        list_.rect({x, y, 6, pitch - 1},
                   cell == 0 || level <= share ? color : mix_colors(empty_, color, 0.12F));
        // Beside it, the next wall: red where it would be hit from this lane, green in its gap.
        if (wall) {
            const bool blocked = in_the_way(world_, data_, *wall, {ship.position.x, height});
            list_.rect({x + 7, y, blocked ? 5 : 2, pitch}, blocked ? danger_ : good_);
        } else if (cell % 2 == 0) {
            list_.rect({x + 8, y + pitch - 2, cell % 4 == 0 ? 4 : 2, 1}, frame_);
        }
    }
    const bool doomed =
        wall && in_the_way(world_, data_, *wall, {ship.position.x, ship.position.y});
    const int y = bottom - 2 - round_to_int(share * to_float(cells * pitch - 4));
    draw_arrowhead(list_, x + 12, y, 7, false, ink_);
    draw_arrowhead(list_, x + 13, y, 5, false,
                   doomed && blink(view_, world_.ticks) ? danger_ : white);
}

} // namespace halfspace::fortress
