// The instruments and messages of Fortress: fuel, altimeter, gun sight, warnings, hints and the
// tally.
#include "fortress/view/frame.hpp"

#include <algorithm>

namespace halfspace::fortress {
namespace {

// How long a hint stays, in rows of the map, and a piece of news, in ticks.
constexpr int hint_rows = 13;
constexpr std::uint32_t news_ticks = 130;

class Hud {
public:
    explicit Hud(const Frame& frame) : frame_(frame) {}

    void draw() const {
        const bool flying = world_.ship().wrecked == 0;
        if (flying) {
            draw_sight();
        }
        draw_canopy(frame_.inside);
        draw_score();
        draw_gauges();
        draw_altimeter();
        if (!world_.status.over) {
            draw_messages();
        }
        if (flying) {
            draw_collision();
            draw_best();
        }
    }

private:
    // The nose and the sill, which rise into the picture as the camera enters the cockpit.
    void draw_canopy(float share) const {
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
                    return Vec3{width * (0.5F + side * at.x),
                                height * (1 - at.y + 0.7F * (1 - share)), 0};
                });
                list_.quad(Layer::overlay, points, color);
            };
            shape({{{0, 0}, {0, 0.2F}, {0.012F, 0.19F}, {0.11F, 0}}},
                  side < 0 ? white : mix_colors(white, theme_.frame, 0.5F));
            shape({{{0, 0}, {0, 0.17F}, {0.005F, 0.165F}, {0.03F, 0}}}, theme_.label);
            shape({{{0, 0}, {0, 0.085F}, {0.3F, 0.065F}, {0.3F, 0}}}, theme_.frame);
            shape({{{0.3F, 0}, {0.3F, 0.065F}, {0.5F, 0.19F}, {0.5F, 0}}}, theme_.frame);
            shape({{{0, 0}, {0, 0.075F}, {0.302F, 0.055F}, {0.302F, 0}}}, frame_.hues.steel[0]);
            shape({{{0.302F, 0}, {0.302F, 0.055F}, {0.5F, 0.175F}, {0.5F, 0}}},
                  frame_.hues.steel[0]);
            for (const float x : {0.01F, 0.04F, 0.07F}) {
                shape({{{x, 0.03F}, {x, 0.045F}, {x + 0.02F, 0.045F}, {x + 0.02F, 0.03F}}},
                      x < 0.05F ? theme_.player : theme_.frame);
            }
        }
    }

    // Corners close on a target that a shot would hit; a cross marks anything else in its way.
    void draw_sight() const {
        const Aim aim = take_aim(world_, rules_);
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
                           edge > 0 ? with_alpha(theme_.ink, 0.7F) : color);
            };
            if (aim.on == Aim::On::target) {
                for (const int across : {-reach, reach - 2}) {
                    for (const int down : {-reach, reach - 2}) {
                        bar({across < 0 ? across : across - 3, down, 5, 2}, theme_.gold);
                        bar({across, down < 0 ? down : down - 3, 2, 5}, theme_.gold);
                    }
                }
                continue;
            }
            for (const int offset : {-7, 3}) {
                bar({offset, -1, 4, 2}, aim.on == Aim::On::nothing ? theme_.player : white);
                bar({-1, offset, 2, 4}, aim.on == Aim::On::nothing ? theme_.player : white);
            }
        }
    }

    // A cross where the ship would hit the next wall, and by the ship the way to its nearest gap.
    void draw_collision() const {
        const std::optional<Collision> collision = coming_collision(world_, rules_);
        if (!collision) {
            return;
        }
        if (const std::optional<Vec2> place = list_.project(collision->point)) {
            const Vec2 at{std::floor(place->x), std::floor(place->y)};
            const float arm = list_.height() >= 320 ? 7 : 5;
            const auto cross = [&](float reach, float width, Color color) {
                for (const Vec2 along : {Vec2{reach, reach}, Vec2{-reach, reach}}) {
                    dashboard_.pen(color).line(at - along, at + along, width);
                }
            };
            cross(arm + 1, 7, theme_.ink);
            cross(arm, 4.2F, frame_.blink(16) ? theme_.danger : white);
        }
        if (!view_.hints) {
            return;
        }
        const Vec2 way = way_through(world_, rules_, collision->row);
        if (way.x != 0) {
            draw_pointer({way.x, 0, 0}, way.x > 0 ? "LEFT" : "RIGHT");
        }
        if (way.y != 0) {
            draw_pointer({0, way.y, 0}, way.y > 0 ? "CLIMB" : "DIVE");
        }
    }

    // Two chevrons and a word, beside the ship or, from the cockpit, round the middle of the view.
    void draw_pointer(Vec3 way, std::string_view word) const {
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
        const Color bright = frame_.hues.green[4];
        const float nudge = view_.reduce_flashing ? 0 : to_float(world_.ticks / 4 % 4);
        const Vec3 foot = Vec3{from->x, from->y, 0} + along * clear;
        for (const float edge : {1.5F, 0.F}) {
            for (const float step : {0.F, 7.F}) {
                const Vec3 notch = foot + along * (step + nudge - edge);
                const Vec3 thick = along * (4 + 2 * edge);
                for (const float side : {-1.F, 1.F}) {
                    const Vec3 wing = notch + (aside * side - along * 0.7F) * (8 + edge * 0.7F);
                    list_.quad(Layer::overlay, {notch, notch + thick, wing + thick, wing},
                               edge > 0 ? theme_.ink : bright);
                }
            }
        }
        const Vec3 label = way.x != 0 ? foot + along * 5 + Vec3{0, 17, 0} : foot + along * 22;
        dashboard_.tag({label.x, label.y - 3}, word, {bright, Align::centre});
    }

    // A line across the way where the best run ended. Only a first level lies in the same place in
    // every run: the next begins wherever the Warden falls.
    void draw_best() const {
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
        list_.quad(Layer::veil, {near - half, far - half, far + half, near + half}, theme_.gold);
        if (ahead > 0) {
            dashboard_.tag(end + half, 10, "BEST", theme_.gold);
        }
    }

    void draw_score() const {
        dashboard_.status(world_.status, "LEVEL",
                          stage_names[static_cast<std::size_t>(world_.status.stage - 1)]);
        const ScoreRules& rules = rules_.score;
        const int multiplier = chain_multiplier(world_, rules) * low_multiplier(world_, rules);
        if (world_.ship().wrecked == 0) {
            dashboard_.multiplier(world_.status.score, multiplier,
                                  world_.stats.chain.time_left(rules.chain));
        }
    }

    // The fuel, and over it the boss's health, with a cell for each phase.
    void draw_gauges() const {
        const bool low = world_.ship().fuel <= rules_.ship.low_fuel;
        dashboard_.gauge(Align::right, "FUEL",
                         to_float(world_.ship().fuel) / to_float(rules_.ship.fuel),
                         {20, 100, 4, low ? theme_.danger : theme_.good,
                          low ? dashboard_.alarm() : theme_.gold});
        const Boss* boss = world_.objects.get<Boss>(world_.boss);
        if (const Target* core =
                boss != nullptr ? world_.objects.get<Target>(boss->core) : nullptr) {
            const auto& phases = rules_.boss.phases;
            const float health =
                clamp(to_float(core->health) / to_float(phases[boss->phase].health), 0, 1);
            dashboard_.gauge(Align::right, "CORE",
                             (to_float(phases.size() - 1 - boss->phase) + health) /
                                 to_float(phases.size()),
                             {static_cast<int>(phases.size()), 100, 21, theme_.danger,
                              core_open(*boss, rules_.boss) ? theme_.gold : theme_.frame});
        }
    }

    void draw_altimeter() const {
        constexpr int cells = 20;
        const int pitch = list_.height() >= 320 ? 6 : 4;
        const int x = Dashboard::margin + 4;
        const int bottom = list_.height() - Dashboard::margin - 4;
        const FlightRules& flight = rules_.flight;
        const Body& ship = world_.ship_body();
        const float lowest = flight.lowest();
        const float share = clamp((ship.position.y - lowest) / (2 * flight.reach), 0, 1);
        const std::optional<int> wall = next_wall(world_, rules_);

        dashboard_.panel({x - 3, bottom - cells * pitch - 2, 17, cells * pitch + 4});
        list_.text(x - 4, bottom - cells * pitch - 13, "ALT", {theme_.label});
        for (int cell = 0; cell < cells; ++cell) {
            const int y = bottom - (cell + 1) * pitch;
            const float level = (to_float(cell) + 0.5F) / cells;
            const float height = lowest + level * 2 * flight.reach;
            // Gold is low enough for more points, and red high enough to draw a missile.
            Color color = height >= rules_.missile.high ? theme_.danger : theme_.player;
            color = height <= rules_.score.low ? theme_.gold : color;
            list_.rect({x, y, 6, pitch - 1}, cell == 0 || level <= share
                                                 ? color
                                                 : mix_colors(theme_.empty, color, 0.12F));
            // Beside it, the next wall: red where it would be hit from this lane, green in its gap.
            if (wall) {
                const bool blocked = in_the_way(world_, rules_, *wall, {ship.position.x, height});
                list_.rect({x + 7, y, blocked ? 5 : 2, pitch},
                           blocked ? theme_.danger : theme_.good);
            } else if (cell % 2 == 0) {
                list_.rect({x + 8, y + pitch - 2, cell % 4 == 0 ? 4 : 2, 1}, theme_.frame);
            }
        }
        const bool doomed =
            wall && in_the_way(world_, rules_, *wall, {ship.position.x, ship.position.y});
        const int y = bottom - 2 - round_to_int(share * to_float(cells * pitch - 4));
        dashboard_.arrow({to_float(x + 14), to_float(y) + 0.5F}, {-1, 0}, 7,
                         doomed && frame_.blink() ? theme_.danger : white);
    }

    // Messages stay above anywhere that the ship can be.
    void advise(std::string_view line, Color color) const {
        dashboard_.caption(dashboard_.message_top(), line, color);
    }

    void draw_tally() const {
        const std::array labels{Label("WARDEN DOWN"), Label(world_.stats.kills, " TARGETS"),
                                Label("FUEL LEFT"), Label("NO SHIP LOST")};
        raster::Rect row = dashboard_.card(dashboard_.message_top(),
                                           Label("LEVEL ", world_.status.level, " CLEAR"),
                                           theme_.player, "", static_cast<int>(labels.size()));
        for (std::size_t i = 0; i < static_cast<std::size_t>(world_.tally.paid);
             ++i, row.y += row.height) {
            const int bonus = world_.tally.bonuses[i];
            dashboard_.row(row, labels[i], bonus > 0 ? white : theme_.frame, Label(bonus),
                           bonus > 0 ? theme_.gold : theme_.frame);
        }
    }

    // Shows the most urgent thing that is wrong. False if nothing is.
    [[nodiscard]] bool draw_warning() const {
        const Ship& ship = world_.ship();
        const Color alarm = dashboard_.alarm();
        if (ship.wrecked > 0) {
            advise(world_.status.lives == 1 ? Label("LAST SHIP")
                                            : Label(world_.status.lives, " SHIPS LEFT"),
                   white);
        } else if (ship.high > 0 &&
                   ship.high >= rules_.missile.patience - rules_.missile.lock_warning) {
            advise("MISSILE LOCK: GET DOWN", alarm);
        } else if (ship.fuel <= rules_.ship.low_fuel) {
            advise(ship.fuel > 0 ? "LOW FUEL: SHOOT TANKS" : "OUT OF FUEL", alarm);
        } else {
            return false;
        }
        return true;
    }

    void draw_messages() const {
        if (world_.tally.ticks > 0) {
            draw_tally();
            return;
        }
        const Boss* boss = world_.objects.get<Boss>(world_.boss);
        if (boss != nullptr && boss->clock > 0 && boss->clock < rules_.boss.announcement) {
            // One line, as a banner would hide the Warden just as it makes its entrance.
            const std::string& name = rules_.boss.phases[boss->phase].name;
            dashboard_.caption(dashboard_.wide() ? 5 : 40,
                               list_.width() >= 320
                                   ? Label("PHASE ", static_cast<int>(boss->phase) + 1, "  ", name)
                                   : Label(name),
                               theme_.gold, theme_.danger);
            return;
        }
        if (draw_warning()) {
            return;
        }
        if (world_.ticks - world_.stage_began < news_ticks) {
            const std::string_view name =
                stage_names[static_cast<std::size_t>(world_.status.stage - 1)];
            // On a small screen a banner would cover the stage's first wall.
            if (world_.status.stage > 1 && !dashboard_.wide()) {
                advise(name, theme_.player);
                return;
            }
            dashboard_.card(dashboard_.message_top() - 3, name, theme_.player,
                            Label("LEVEL ", world_.status.level, ": ", rules_.layout(world_).name));
            return;
        }
        if (world_.extra_life_at > 0 && world_.ticks - world_.extra_life_at < news_ticks) {
            advise("EXTRA SHIP", theme_.good);
            return;
        }
        const int here = row_at(world_.ship_body().position.z);
        for (int row = here; view_.hints && world_.status.level == 1 && row > here - hint_rows;
             --row) {
            if (const std::string& hint = rules_.row(world_, row).hint; !hint.empty()) {
                advise(hint, row == here ? white : theme_.gold);
                return;
            }
        }
    }

    const Frame& frame_;
    DrawList& list_ = frame_.list;
    const View& view_ = frame_.view;
    const World& world_ = frame_.world;
    const Rules& rules_ = frame_.rules;
    const Dashboard& dashboard_ = frame_.dashboard;
    const Theme& theme_ = dashboard_.theme;
};

} // namespace

void draw_hud(const Frame& frame) {
    Hud(frame).draw();
}

} // namespace halfspace::fortress
