// The instruments and messages of Fortress: fuel, altimeter, gun sight, warnings, hints and the
// tally.
#include "fortress/view/frame.hpp"

#include <algorithm>

namespace halfspace::fortress {
namespace {

// How long a hint stays, in rows of the map, and a piece of news, in ticks.
constexpr int hint_rows = 13;
constexpr std::uint32_t news_ticks = 130;
// The seconds that are counted down before a boss takes a ship.
constexpr int last_seconds = 10;

struct Hud : Frame {
    const Theme& theme = dashboard.theme;

    void draw() const {
        const bool flying = world.ship().wrecked == 0;
        if (flying) {
            draw_sight();
        }
        draw_canopy(inside);
        draw_score();
        draw_gauges();
        draw_altimeter();
        if (!world.status.over) {
            draw_messages();
        }
        if (flying) {
            draw_collision();
            draw_best();
            draw_marks();
        }
    }

private:
    // The nose and the sill, which rise into the picture as the camera enters the cockpit.
    void draw_canopy(float share) const {
        if (share <= 0.5F) {
            return;
        }
        const float width = to_float(list.width() + 1);
        const float height = to_float(list.height() + 1);
        for (const float side : {-1.F, 1.F}) {
            // In shares of the picture, out from the middle and up from the bottom.
            const auto shape = [&](const std::array<Vec2, 4>& corners, Color color) {
                std::array<Vec3, 4> points;
                std::transform(corners.begin(), corners.end(), points.begin(), [&](Vec2 at) {
                    return Vec3{width * (0.5F + side * at.x),
                                height * (1 - at.y + 0.7F * (1 - share)), 0};
                });
                list.quad(Layer::overlay, points, color);
            };
            shape({{{0, 0}, {0, 0.2F}, {0.012F, 0.19F}, {0.11F, 0}}},
                  side < 0 ? white : mix_colors(white, theme.frame, 0.5F));
            shape({{{0, 0}, {0, 0.17F}, {0.005F, 0.165F}, {0.03F, 0}}}, theme.label);
            shape({{{0, 0}, {0, 0.085F}, {0.3F, 0.065F}, {0.3F, 0}}}, theme.frame);
            shape({{{0.3F, 0}, {0.3F, 0.065F}, {0.5F, 0.19F}, {0.5F, 0}}}, theme.frame);
            shape({{{0, 0}, {0, 0.075F}, {0.302F, 0.055F}, {0.302F, 0}}}, hues.steel[0]);
            shape({{{0.302F, 0}, {0.302F, 0.055F}, {0.5F, 0.175F}, {0.5F, 0}}}, hues.steel[0]);
            for (const float x : {0.01F, 0.04F, 0.07F}) {
                shape({{{x, 0.03F}, {x, 0.045F}, {x + 0.02F, 0.045F}, {x + 0.02F, 0.03F}}},
                      x < 0.05F ? theme.player : theme.frame);
            }
        }
    }

    // Corners close on a target that a shot would hit; a cross marks anything else in its way.
    void draw_sight() const {
        const Aim aim = take_aim(world, rules);
        const std::optional<Vec2> place = list.project(lifted(aim.point));
        if (!place) {
            return;
        }
        const int x = round_to_int(place->x);
        const int y = round_to_int(place->y);
        const int reach = list.height() >= 320 ? 13 : 10;
        if (locking(world, rules)) {
            dashboard.pen(theme.player).ring(*place, 2.6F * to_float(reach), 12);
        }
        for (const int edge : {1, 0}) {
            const auto bar = [&](raster::Rect area, Color color) {
                list.rect({x + area.x - edge, y + area.y - edge, area.width + 2 * edge,
                           area.height + 2 * edge},
                          edge > 0 ? with_alpha(theme.ink, 0.7F) : color);
            };
            if (aim.on == Aim::On::target) {
                for (const int across : {-reach, reach - 2}) {
                    for (const int down : {-reach, reach - 2}) {
                        bar({across < 0 ? across : across - 3, down, 5, 2}, theme.gold);
                        bar({across, down < 0 ? down : down - 3, 2, 5}, theme.gold);
                    }
                }
                continue;
            }
            for (const int offset : {-7, 3}) {
                bar({offset, -1, 4, 2}, aim.on == Aim::On::nothing ? theme.player : white);
                bar({-1, offset, 2, 4}, aim.on == Aim::On::nothing ? theme.player : white);
            }
        }
    }

    // A cross where the ship would hit the next wall, and by the ship the way to its nearest gap.
    void draw_collision() const {
        const std::optional<Collision> collision = coming_collision(world, rules);
        if (!collision) {
            return;
        }
        if (const std::optional<Vec2> place = list.project(lifted(collision->point))) {
            const Vec2 at{std::floor(place->x), std::floor(place->y)};
            const float arm = list.height() >= 320 ? 7 : 5;
            const auto cross = [&](float reach, float width, Color color) {
                for (const Vec2 along : {Vec2{reach, reach}, Vec2{-reach, reach}}) {
                    dashboard.pen(color).line(at - along, at + along, width);
                }
            };
            cross(arm + 1, 7, theme.ink);
            cross(arm, 4.2F, blink(16) ? theme.danger : white);
        }
        if (!view.hints) {
            return;
        }
        const Vec2 way = way_through(world, rules, collision->row);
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
            world.ship_body().position + Vec3{0, 0, 60 * camera_share(view, cockpit_camera)};
        const std::optional<Vec2> from = list.project(anchor);
        const std::optional<Vec2> to = list.project(anchor + way);
        if (!from || !to) {
            return;
        }
        const Vec3 along = normalized({to->x - from->x, to->y - from->y, 0});
        const Vec3 aside{along.y, -along.x, 0};
        const float clear = to_float(list.height()) * (way.x != 0 ? 0.14F : 0.09F);
        const Color bright = hues.green[4];
        const float nudge = view.reduce_flashing ? 0 : to_float(world.ticks / 4 % 4);
        const Vec3 foot = Vec3{from->x, from->y, 0} + along * clear;
        for (const float edge : {1.5F, 0.F}) {
            for (const float step : {0.F, 7.F}) {
                const Vec3 notch = foot + along * (step + nudge - edge);
                const Vec3 thick = along * (4 + 2 * edge);
                for (const float side : {-1.F, 1.F}) {
                    const Vec3 wing = notch + (aside * side - along * 0.7F) * (8 + edge * 0.7F);
                    list.quad(Layer::overlay, {notch, notch + thick, wing + thick, wing},
                              edge > 0 ? theme.ink : bright);
                }
            }
        }
        const Vec3 label = way.x != 0 ? foot + along * 5 + Vec3{0, 17, 0} : foot + along * 22;
        dashboard.tag({label.x, label.y - 3}, word, {bright, Align::centre});
    }

    // A line across the way where the best run ended. Only a first level lies in the same place in
    // every run: the next begins wherever the boss falls.
    void draw_best() const {
        if (!view.ghost_end || world.course.origin != 0) {
            return;
        }
        const Vec3 end = lifted({0, 0, view.ghost_end->position.z});
        const Vec3 half{lanes * cell_size / 2, 0, 0};
        const float ahead = end.z - world.ship_body().position.z;
        if (ahead < -rows_behind * cell_size || ahead > rows_ahead * cell_size) {
            return;
        }
        const Vec3 near = end + Vec3{0, 0.5F, -1};
        const Vec3 far = end + Vec3{0, 0.5F, 1};
        list.quad(Layer::veil, {near - half, far - half, far + half, near + half}, theme.gold);
        if (ahead > 0) {
            dashboard.tag(end + half, 10, "BEST", theme.gold);
        }
    }

    // Locks, the parts of a boss to aim for, the names of weapons, and the two ways of a fork.
    void draw_marks() const {
        const auto& locks = world.arms.locks;
        for (std::size_t index = 0; index < locks.size(); ++index) {
            const Body* body = world.objects.body(locks[index]);
            if (const auto at =
                    body != nullptr ? list.project(lifted(body->position)) : std::nullopt) {
                const auto earlier = std::count(
                    locks.begin(), locks.begin() + static_cast<int>(index), locks[index]);
                const float radius = 11 + 4 * to_float(static_cast<int>(earlier));
                dashboard.pen(theme.ink).ring(*at, radius, 4, 4);
                dashboard.pen(hues.teal[4]).ring(*at, radius, 4, 2);
            }
        }
        if (const int count = world.arms.lock_count(); count > 0) {
            const Vec3 ship = world.ship_body().position + Vec3{0, -6, 40} * inside;
            dashboard.tag(ship, 26, Label("SALVO X", count), hues.teal[4]);
        }
        world.objects.each([&](const Part& part, const Body& body) {
            const BossFight fight{rules.bosses[world.fight.kind]};
            const PartSet wanted = fight.vulnerable(world.fight) & fight.phase(world.fight).targets;
            const auto at = list.project(lifted(body.position));
            if (at && has_part(wanted, part.index)) {
                dashboard.arrow(*at - Vec2{0, blink(40) ? 15.F : 13.F}, {0, 1}, 5, theme.gold);
            }
        });
        world.objects.each([&](const Item& item, const Body& body) {
            if (item.kind >= Item::first_weapon && list.sees(body.position, 1)) {
                dashboard.tag(lifted(body.position), 20, rules.names.items[item.kind], theme.good);
            }
        });
        const std::optional<int> row = next_wall(world, rules);
        const auto wall = row ? rules.row(world, *row).wall : std::nullopt;
        if (const auto prize = wall ? rules.maps.walls[*wall].prize : std::nullopt; prize && row) {
            const Vec3 gap = lifted(row_position(*row) + prize->center());
            dashboard.tag(gap, 3, "RICH", theme.gold);
            dashboard.tag(scaled(gap, {-1, 1, 1}), 3, "SAFE", theme.good);
        }
    }

    // The top right corner is where walls come in, so nothing is put there.
    void draw_score() const {
        dashboard.score(world.status.score);
        dashboard.lives(world.status.lives);
        dashboard.text(Anchor::top_left, {0, 31},
                       Label("LEVEL ", world.status.level, "-", world.status.stage), theme.label);
        const ScoreRules& scoring = rules.score;
        const int multiplier = chain_multiplier(world, scoring) * low_multiplier(world, scoring);
        if (world.ship().wrecked == 0) {
            dashboard.multiplier(world.status.score, multiplier,
                                 world.stats.chain.time_left(scoring.chain));
        }
    }

    // The fuel; over it the weapon and the roll; and over those the boss's health.
    void draw_gauges() const {
        const bool low = world.ship().fuel <= rules.ship.low_fuel;
        dashboard.gauge(
            Align::right, "FUEL", to_float(world.ship().fuel) / to_float(rules.ship.fuel),
            {20, 100, 4, low ? theme.danger : theme.good, low ? dashboard.alarm() : theme.gold});
        int rise = 19;
        if (rules.action) {
            const Arms& arms = world.arms;
            const float wait =
                to_float(arms.cooldown) / to_float(rules.action->roll + rules.action->cooldown);
            const raster::Rect area = dashboard.place(Anchor::bottom_right, 24, 3, {0, rise + 2});
            dashboard.bar(area, 1 - wait, wait > 0 ? theme.frame : theme.player);
            dashboard.text(Anchor::bottom_right, {28, rise}, "ROLL",
                           wait > 0 ? theme.frame : theme.player);
            if (arms.step > 0) {
                dashboard.text(Anchor::bottom_right, {64, rise}, weapon_name(), theme.good);
            }
            rise += 14;
        }
        const auto health = [&](std::string_view name, float share, std::size_t phases,
                                Color color) {
            // From behind, the ship flies in front of that place, and the top corner is free.
            const bool behind = perspective > 0.5F;
            const int width = behind ? std::min(list.width() / 5, 72) : 100;
            dashboard.gauge(Align::right, name, share,
                            {static_cast<int>(phases), width,
                             behind ? list.height() - 42 : rise + 2, theme.danger, color});
        };
        const Warden* warden = world.objects.get<Warden>(world.boss);
        const Target* core = warden != nullptr ? world.objects.get<Target>(warden->core) : nullptr;
        if (core != nullptr && rules.warden) {
            const auto& phases = rules.warden->phases;
            const float left =
                clamp(to_float(core->enemy.health) / to_float(phases[warden->phase].health), 0, 1);
            health("CORE",
                   (to_float(phases.size() - 1 - warden->phase) + left) / to_float(phases.size()),
                   phases.size(), core_open(*warden, *rules.warden) ? theme.gold : theme.frame);
        } else if (const BossType* boss = guardian()) {
            const BossFight fight{*boss};
            const int seconds = seconds_left(fight);
            health(Label("BOSS ", seconds / 60, ":", Digits{seconds % 60, 2}),
                   fight.health(world.fight, rules.toughness(world)), 1,
                   seconds <= last_seconds ? dashboard.alarm() : theme.gold);
        }
    }

    [[nodiscard]] const BossType* guardian() const {
        return world.objects.get<Boss>(world.boss) != nullptr ? &rules.bosses[world.fight.kind]
                                                              : nullptr;
    }

    [[nodiscard]] int seconds_left(const BossFight& fight) const {
        return (fight.time_left(world.fight) + ticks_per_second - 1) / ticks_per_second;
    }

    [[nodiscard]] Label weapon_name() const {
        const std::string_view name = rules.names.items[Item::first_weapon + world.arms.weapon];
        return Label(name.substr(0, 10), " ", static_cast<int>(world.arms.step));
    }

    void draw_altimeter() const {
        constexpr int cells = 20;
        const int pitch = list.height() >= 320 ? 6 : 4;
        const int x = Dashboard::margin + 4;
        const int bottom = list.height() - Dashboard::margin - 4;
        const FlightRules& flight = rules.flight;
        const Body& ship = world.ship_body();
        const float lowest = flight.lowest();
        const float share = clamp((ship.position.y - lowest) / (2 * flight.reach), 0, 1);
        const std::optional<int> wall = next_wall(world, rules);

        dashboard.panel({x - 3, bottom - cells * pitch - 2, 17, cells * pitch + 4});
        list.text(x - 4, bottom - cells * pitch - 13, "ALT", {theme.label});
        for (int cell = 0; cell < cells; ++cell) {
            const int y = bottom - (cell + 1) * pitch;
            const float level = (to_float(cell) + 0.5F) / cells;
            const float height = lowest + level * 2 * flight.reach;
            // Gold is low enough for more points, and red high enough to draw a missile.
            Color color = height >= rules.missile.high ? theme.danger : theme.player;
            color = height <= rules.score.low ? theme.gold : color;
            list.rect({x, y, 6, pitch - 1},
                      cell == 0 || level <= share ? color : mix_colors(theme.empty, color, 0.12F));
            // Beside it, the next wall: red where it would be hit from this lane, green in its gap.
            if (wall) {
                const bool blocked = in_the_way(world, rules, *wall, {ship.position.x, height});
                list.rect({x + 7, y, blocked ? 5 : 2, pitch}, blocked ? theme.danger : theme.good);
            } else if (cell % 2 == 0) {
                list.rect({x + 8, y + pitch - 2, cell % 4 == 0 ? 4 : 2, 1}, theme.frame);
            }
        }
        const bool doomed =
            wall && in_the_way(world, rules, *wall, {ship.position.x, ship.position.y});
        const int y = bottom - 2 - round_to_int(share * to_float(cells * pitch - 4));
        dashboard.arrow({to_float(x + 14), to_float(y) + 0.5F}, {-1, 0}, 7,
                        doomed && blink() ? theme.danger : white);
    }

    // Messages stay above anywhere that the ship can be.
    void advise(std::string_view line, Color color) const {
        dashboard.caption(dashboard.message_top(), line, color);
    }

    // The ending puts a card before the tally, and two after it. False when it is the tally's turn.
    [[nodiscard]] bool draw_ending() const {
        const int seconds = world.tally.ticks / ticks_per_second;
        const int top = dashboard.message_top();
        if (seconds < 4) {
            dashboard.card(top, "IT FALLS", theme.gold, "THE LAST FORTRESS IS GONE");
        } else if (seconds < 9) {
            return false;
        } else if (seconds < 14) {
            dashboard.card(top, "WELCOME HOME", theme.gold, "THE SQUADRON SALUTES YOU");
        } else {
            dashboard.card(top, Label("ROUND ", rules.round(world) + 2), theme.danger,
                           "NOW EACH GUN FIRES AS IT DIES");
        }
        return true;
    }

    void draw_tally() const {
        if (rules.is_last(world) && draw_ending()) {
            return;
        }
        const std::array labels{Label(rules.is_last(world) ? "ALL CLEAR" : "BOSS DOWN"),
                                Label(world.stats.kills, " TARGETS"), Label("FUEL LEFT"),
                                Label("NO SHIP LOST")};
        raster::Rect row =
            dashboard.card(dashboard.message_top(), Label("LEVEL ", world.status.level, " CLEAR"),
                           theme.player, "", static_cast<int>(labels.size()));
        for (std::size_t i = 0; i < static_cast<std::size_t>(world.tally.paid);
             ++i, row.y += row.height) {
            const int bonus = world.tally.bonuses[i];
            dashboard.row(row, labels[i], bonus > 0 ? white : theme.frame, Label(bonus),
                          bonus > 0 ? theme.gold : theme.frame);
        }
    }

    // Shows the most urgent thing that is wrong. False if nothing is.
    [[nodiscard]] bool draw_warning() const {
        const Ship& ship = world.ship();
        const Color alarm = dashboard.alarm();
        if (ship.wrecked > 0) {
            const std::string_view cause = name_of(ship.cause, crash_names);
            advise(world.status.lives == 1 ? Label(cause, ": LAST SHIP")
                                           : Label(cause, ": ", world.status.lives, " LEFT"),
                   white);
        } else if (const BossType* boss = guardian();
                   boss != nullptr && seconds_left({*boss}) <= last_seconds) {
            advise(Label(boss->title, " STRIKES IN ", seconds_left({*boss})), alarm);
        } else if (ship.high > 0 &&
                   ship.high >= rules.missile.patience - rules.missile.lock_warning) {
            advise("MISSILE LOCK: GET DOWN", alarm);
        } else if (ship.fuel <= rules.ship.low_fuel) {
            advise(ship.fuel > 0 ? "LOW FUEL: SHOOT TANKS" : "OUT OF FUEL", alarm);
        } else {
            return false;
        }
        return true;
    }

    void draw_messages() const {
        if (world.tally.ticks > 0) {
            draw_tally();
            return;
        }
        if (draw_phase() || draw_warning() || draw_place()) {
            return;
        }
        if (world.events.extra_life_at > 0 &&
            world.ticks - world.events.extra_life_at < news_ticks) {
            advise("EXTRA SHIP", theme.good);
            return;
        }
        draw_hint();
        if (world.ticks - world.events.stage_began >= news_ticks) {
            draw_news();
        }
    }

    // A boss fills the place for captions, so this goes along the very top if there is room.
    void herald(std::string_view words, Color color) const {
        constexpr int score_width = 150;
        const int width = list.font().width(with_button_names(words, view.buttons));
        if (dashboard.wide() || width > list.width() - score_width - Dashboard::margin) {
            dashboard.caption(dashboard.message_top(), words, color, theme.danger);
            return;
        }
        dashboard.panel(dashboard.place(Anchor::top_right, width + 7, 14, {-4, -4}), theme.danger);
        dashboard.text(Anchor::top_right, {}, words, color);
    }

    // Small news goes over the gauges, where it hides nothing that is coming.
    void note(std::string_view words, Color color) const {
        dashboard.text(Anchor::bottom_right, {0, world.boss && perspective <= 0.5F ? 50 : 33},
                       words.substr(0, 26), color);
    }

    [[nodiscard]] bool draw_phase() const {
        std::string_view news;
        const Warden* warden = world.objects.get<Warden>(world.boss);
        if (warden != nullptr && rules.warden &&
            in_range(warden->clock, 1, rules.warden->announcement)) {
            news = rules.warden->phases[warden->phase].name;
        } else if (const BossType* boss = guardian(); boss != nullptr && world.fight.age > 0) {
            const BossFight fight{*boss};
            const BossPhase& phase = fight.phase(world.fight);
            // It stays a little into the fight, to be read while it applies.
            if (!fight.beaten(world.fight) &&
                world.fight.clock < phase.announcement + static_cast<int>(news_ticks)) {
                news = phase.news;
            }
        }
        if (!news.empty()) {
            herald(news, theme.gold);
        }
        return !news.empty();
    }

    [[nodiscard]] bool draw_place() const {
        if (world.ticks - world.events.stage_began >= news_ticks) {
            return false;
        }
        const Place& place =
            rules.place(world, std::max(rail, row_position(world.course.escape).z));
        if (const BossType* boss = guardian()) {
            herald(boss->title, dashboard.alarm());
        } else if (world.course.escape > 0) {
            advise(place.name, dashboard.alarm());
        } else if (world.status.stage > 1) {
            // A banner would cover the stage's first wall.
            note(place.name, white);
            return false;
        } else if (perspective > 0.5F) {
            // A card would cover the far end of the way, where everything comes from.
            herald(rules.layout(world).name, theme.player);
            note(place.name, white);
        } else {
            dashboard.card(dashboard.message_top(), rules.layout(world).name, theme.player,
                           place.name);
        }
        return true;
    }

    // A layout's lessons are shown the first time that it comes, until the player has passed them.
    void draw_hint() const {
        const Status& status = world.status;
        if (!view.teaches(status.level, status.stage) ||
            status.level > static_cast<int>(rules.maps.layouts.size())) {
            return;
        }
        const int here = row_at(rail);
        for (int row = here; row > here - hint_rows; --row) {
            if (const std::uint8_t hint = rules.row(world, row).hint; hint != 0) {
                advise(rules.maps.things[hint].hint, row == here ? white : theme.gold);
                return;
            }
        }
    }

    void draw_news() const {
        static constexpr std::array<std::string_view, 6> lines{
            "", "POWER UP", "THE SAFE WAY", "THE RICH WAY", "RADAR DOWN: GUNS BLIND", "FIELD DOWN"};
        const Events& events = world.events;
        if (world.defence.alarm > 0) {
            note("SEEN: SENTRIES AWAKE", dashboard.alarm());
        } else if (world.ticks - events.news_at < news_ticks) {
            note(name_of(events.news, lines),
                 events.news == News::rich_way ? theme.gold : theme.good);
        }
    }
};

} // namespace

void draw_hud(const Frame& frame) {
    Hud{frame}.draw();
}

} // namespace halfspace::fortress
