// Pipe's instruments and messages.
#include "pipe/sim/pursuer.hpp"
#include "pipe/view/frame.hpp"

#include <algorithm>

namespace halfspace::pipe {
namespace {

// In seconds: how long a zone's name stays, and how long before its pattern a hint comes.
constexpr float banner_seconds = 1.3F;
constexpr float hint_seconds = 2.2F;
// And how long before a fork its branches are named.
constexpr float fork_seconds = 2.2F;
// Ticks into the ending between which the run's figures are shown.
constexpr int tally_start = 200;
constexpr int tally_end = 480;

struct Hud : Frame {
    const Theme& theme = dashboard.theme;
    const Leg& leg = world.track.legs[1];
    Color accent = decor(1).light;

    void draw() const {
        draw_score();
        draw_zone();
        const bool racing = world.craft.wrecked == 0;
        const Label news = racing ? due_news() : Label("");
        // On a narrow picture, news at the top would lie on the far end of the pipe.
        const bool news_below = !dashboard.wide() && !std::string_view(news).empty();
        const std::string_view hint = news_below ? std::string_view(news)
                                      : racing   ? due_hint()
                                                 : "";
        // Higher up, a hint would hide the hazard that it is about. On a narrow picture it takes
        // the place of the speed, and the shields stand on it.
        const int hint_top = dashboard.footer(hint, news_below ? white : theme.gold, accent);
        const bool crowded = !hint.empty() && !dashboard.wide();
        draw_shields(crowded ? list.height() - hint_top : 0);
        if (!crowded) {
            draw_speed();
        }
        draw_overdrive(crowded ? list.height() - hint_top : 0);
        if (racing) {
            draw_message(news_below ? "" : std::string_view(news));
        }
        draw_best();
    }

private:
    // The seconds that the zone's speed takes from the craft to a place.
    [[nodiscard]] float seconds_to(Distance distance) const {
        return to_units(distance - world.craft.distance) / rules.speed(leg.level, world.difficulty);
    }

    void draw_score() const {
        const Stats& stats = world.stats;
        dashboard.score(world.status.score);
        if (stats.heat > 0) {
            const bool fresh = stats.near_misses > 0 && world.ticks - stats.missed_at < 30;
            const Color color = fresh ? white : theme.gold;
            const Label times("X", multiplier(stats, rules.score));
            const int x = 2 * list.font().width(times) + 10;
            dashboard.text(Anchor::top_left, {0, 18}, times, color, 2);
            dashboard.text(Anchor::top_left, {x, 18}, fresh ? "CLOSE!" : "", theme.gold);
            dashboard.bar(dashboard.place(Anchor::top_left, 48, 3, {x, 28}),
                          to_float(stats.cooling) / to_float(rules.score.cooling), color);
        }
    }

    void draw_zone() const {
        const raster::Rect bar = dashboard.place(Anchor::top_right, 72, 3, {0, 11});
        const auto share = [&](Distance distance) {
            return to_units(distance - leg.first_ring * ring_span) /
                   (to_float(leg.rings) * ring_length);
        };
        dashboard.text(Anchor::top_right, {}, Label(leg.level, " ", rules.zone(leg.level).name),
                       accent);
        dashboard.bar(bar, share(world.craft.distance), accent);
        if (const float best = view.ghost_end ? share(marker_distance(*view.ghost_end)) : -1;
            best >= 0 && best < 1) {
            list.rect({bar.x + round_to_int(best * 72) - 1, bar.y - 2, 2, 7}, theme.gold);
        }
        int y = 19;
        if (const std::optional<Duel>& duel = rules.zone(leg.level).duel;
            duel && world.pursuer.fights() && !dashboard.wide()) {
            dashboard.text(Anchor::top_right, {0, y}, duel_title(*duel), white);
            dashboard.bar(dashboard.place(Anchor::top_right, 72, 6, {0, y + 11}), pursuer_health(),
                          theme.danger);
            y += 2 * Dashboard::line_height;
        }
        if (const int bonus = rules.way(leg.way).points; bonus > 1) {
            dashboard.text(Anchor::top_right, {0, y}, Label("RICH X", bonus), art.violet[4]);
            y += Dashboard::line_height;
        }
        if (view.best_score > 0) {
            const bool beaten = world.status.score > view.best_score;
            dashboard.text(Anchor::top_right, {0, y},
                           beaten ? Label("NEW BEST") : Label("BEST ", view.best_score),
                           beaten ? theme.gold : theme.dim);
        }
    }

    // Over the ring at which the best run ended.
    void draw_best() const {
        if (const auto place = marked_place(*this, view.ghost_end)) {
            const Vec3 flag =
                tube.ring(ring_at(*place)) * (tube.seat(*place, world.craft.angle) * Vec3{0, 5, 0});
            if (const float ahead = tube.ahead(*place); ahead > 4) {
                dashboard.tag(flag, 7, "BEST", theme.gold, ahead < 45 ? 2 : 1);
            }
        }
    }

    void draw_shields(int rise) const {
        dashboard.text(Anchor::bottom_left, {0, rise + 16}, "SHIELD", theme.dim);
        for (int i = 0; i < rules.craft.most_shields; ++i) {
            const raster::Rect box = dashboard.place(Anchor::bottom_left, 12, 12, {14 * i, rise});
            const auto badge = [&](int inset, Color color) {
                const Vec2 middle{to_float(box.x + 6), to_float(box.y + 7)};
                const float half = to_float(6 - inset);
                list.rect({box.x + inset, box.y + inset, 12 - 2 * inset, 7 - inset}, color);
                dashboard.pen(color).triangle(middle - Vec2{half, 0}, middle + Vec2{0, half},
                                              middle + Vec2{half, 0});
            };
            const bool held = i < world.craft.shields;
            badge(0, theme.ink);
            badge(1, held ? art.pickup.color(4) : hues.steel[1]);
            badge(3, held ? art.pickup.color(2) : theme.ink);
        }
    }

    // Over the speed, or where that would be.
    void draw_overdrive(int hint_height) const {
        if (!rules.overdrive) {
            return;
        }
        const Overdrive& overdrive = world.craft.overdrive;
        const Hues::Shades& violet = art.violet;
        const bool ready = overdrive.charge == OverdriveRules::full;
        const bool on = overdrive.ticks > 0;
        const Color color = on || (ready && blink(20)) ? white : violet[ready ? 4 : 3];
        const int rise = hint_height > 0 ? hint_height : 27;
        const std::string_view word = ready                           ? "READY"
                                      : overdrive.drafting > 0 && !on ? "DRAFTING"
                                                                      : "OVERDRIVE";
        dashboard.text(Anchor::bottom_right, {0, rise + 10}, word, on || ready ? color : violet[4]);
        dashboard.bar(dashboard.place(Anchor::bottom_right, 72, 6, {0, rise}),
                      on ? to_float(overdrive.ticks) / to_float(rules.overdrive->ticks)
                         : to_float(overdrive.charge) / OverdriveRules::full,
                      color);
    }

    void draw_speed() const {
        const Craft& craft = world.craft;
        const Color color = craft.boost > 0 ? hues.green[4] : theme.player;
        const int shown = craft.wrecked > 0 ? 0 : round_to_int(craft.speed * 3.6F);
        dashboard.text(Anchor::bottom_right, {0, 7}, "KM/H", theme.dim);
        dashboard.text(Anchor::bottom_right, {32, 7}, Label(shown), craft.boost > 0 ? color : white,
                       2);
        dashboard.bar(dashboard.place(Anchor::bottom_right, 72, 3),
                      to_float(shown) / (3.6F * rules.course.top_speed * rules.top_boost()), color);
    }

    [[nodiscard]] bool at_fork() const {
        return rules.forks && leg.side_taken == 0 && !world.pursuer.fights() &&
               seconds_to(leg.fork_ring() * ring_span) < fork_seconds;
    }

    [[nodiscard]] std::string_view due_hint() const {
        if (!view.teaches(leg.level) || rules.lap(leg.level) > 0) {
            return {};
        }
        for (const Notice& notice : world.dealer.notices) {
            const std::string& hint = rules.patterns.all[notice.pattern].hint;
            const float seconds = seconds_to(notice.distance);
            if (!hint.empty() && seconds < hint_seconds && seconds > -1.2F && notice.distance > 0) {
                return hint;
            }
        }
        const bool first_zone = leg.first_ring == 0;
        const Pursuer& pursuer = world.pursuer;
        if (at_fork()) {
            return first_zone ? "A FORK: RIDE THE SIDE YOU WANT" : "";
        }
        if (const std::optional<Duel>& duel = rules.zone(leg.level).duel;
            duel && pursuer.phase == Pursuer::Phase::chased) {
            return duel->hint;
        }
        const bool unhurt = pursuer.phase == Pursuer::Phase::laying &&
                            pursuer.health == rules.pursuer_health(leg.level);
        if (world.craft.overdrive.charge == OverdriveRules::full) {
            return unhurt ? "{action} OVERDRIVE, AND RAM IT"
                   : first_zone && world.stats.smashed == 0 && !pursuer.fights()
                       ? "{action} OVERDRIVE SMASHES CONES"
                       : "";
        }
        return unhurt ? "NEAR MISSES CHARGE OVERDRIVE" : "";
    }

    [[nodiscard]] int seconds_to_seal() const {
        return std::max(round_to_int(seconds_left(world, rules)), 0);
    }
    [[nodiscard]] Label duel_title(const Duel& duel) const {
        const int seconds = seconds_to_seal();
        return Label(duel.name, " ", seconds / 60, ":", Digits{seconds % 60, 2});
    }
    [[nodiscard]] float pursuer_health() const {
        return to_float(world.pursuer.health) / to_float(rules.pursuer_health(leg.level));
    }

    // A line on what has just happened, or is about to.
    [[nodiscard]] Label due_news() const {
        const std::optional<Duel>& duel = rules.zone(leg.level).duel;
        const Pursuer& pursuer = world.pursuer;
        if (at_fork()) {
            const bool rich = (world.craft.angle < 0 ? -1 : 1) == leg.rich_side;
            const WayRules& way = rules.way(rich ? Way::rich : Way::calm);
            const std::string_view name = rich ? "THIS SIDE IS RICH" : "THIS SIDE IS CALM";
            const bool prize = way.prize && rules.lap(leg.level + 1) < rules.course.prize_laps;
            return way.points > 1 ? Label(name, ": POINTS X", way.points)
                                  : Label(name, prize ? ": A SHIELD" : "");
        }
        if (!duel || leg.side_taken != 0) {
            return Label("");
        }
        if (pursuer.phase == Pursuer::Phase::bolting) {
            return Label(pursuer.rammed ? "RAMMED!" : "MISSED");
        }
        if (pursuer.phase == Pursuer::Phase::beaten) {
            return !in_ending(world, rules)
                       ? Label(duel->name, " IS DOWN")
                       : Label(pursuer.age < tally_end ? "" : "BUT THE PIPE GOES ON");
        }
        const bool late = pursuer.fights() && seconds_to_seal() <= 15 && seconds_to_seal() > 11;
        return Label(late ? "RAM IT, OR IT SEALS THE PIPE" : "");
    }

    // The level whose name is shown, if any. Past a fork that is at once, while the pipe is empty.
    [[nodiscard]] std::optional<int> announced_level() const {
        if (leg.side_taken != 0) {
            return leg.level + 1;
        }
        const int entry =
            leg.first_ring == 0 ? start_ring : leg.first_ring - (rules.forks ? fork_rings : 0);
        const bool fresh = -seconds_to(entry * ring_span) < banner_seconds;
        return fresh ? std::optional<int>{leg.level} : std::nullopt;
    }

    void draw_message(std::string_view news) const {
        int top = dashboard.message_top() - 4;
        const std::optional<Duel>& duel = rules.zone(leg.level).duel;
        const Pursuer& pursuer = world.pursuer;
        if (const std::optional<int> level = announced_level()) {
            const Zone& zone = rules.zone(*level);
            dashboard.card(top, zone.name, white,
                           zone.duel ? Label("DUEL: ", zone.duel->name) : Label("ZONE ", *level), 0,
                           zone.duel ? theme.danger : accent);
            return;
        }
        if (duel && pursuer.fights() && dashboard.wide()) {
            top = dashboard.boss(top, duel_title(*duel), pursuer_health());
        }
        if (blown > 0 && pursuer.age < tally_end) {
            draw_ending(top);
        } else if (!news.empty()) {
            dashboard.caption(top, news, white, accent);
        }
        if (at_fork()) {
            draw_fork_tags();
        }
    }

    void draw_ending(int top) const {
        if (world.pursuer.age < tally_start) {
            dashboard.card(top, "DAYLIGHT", theme.gold, "THE CORE IS BROKEN", 0, theme.gold);
            return;
        }
        const Stats& stats = world.stats;
        raster::Rect row =
            dashboard.card(top, "DAYLIGHT", theme.gold, "THE RUN SO FAR", 3, theme.gold);
        for (const auto& [name, count] : {std::pair{"NEAR MISSES", stats.near_misses},
                                          {"SMASHED", stats.smashed},
                                          {"GEMS", stats.gems}}) {
            dashboard.row(row, name, theme.label, Label(count), white);
            row.y += Dashboard::line_height;
        }
    }

    void draw_fork_tags() const {
        const Distance place = world.craft.distance + 16'000;
        for (const int side : {-1, 1}) {
            const bool rich = side == leg.rich_side;
            // From outside, a tag on the wall itself would lie on the craft.
            const Vec3 lift{0, 4 * tube.outsideness(place), 0};
            const Vec3 point = tube.slice(place) * (tube.seat(place, 90 * to_float(side)) * lift);
            dashboard.tag(point, 0, rich ? "RICH" : "CALM", way_colors(art, rich)[4], 2);
        }
    }
};

} // namespace

void draw_hud(const Frame& frame) {
    Hud{frame}.draw();
}

} // namespace halfspace::pipe
