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

class Hud {
public:
    explicit Hud(const Frame& frame) : frame_(frame) {}

    void draw() const {
        draw_score();
        draw_zone();
        const bool racing = world_.craft.wrecked == 0;
        const Label news = racing ? due_news() : Label("");
        // On a narrow picture, news at the top would lie on the far end of the pipe.
        const bool news_below = !dashboard_.wide() && !std::string_view(news).empty();
        const std::string_view hint = news_below ? std::string_view(news)
                                      : racing   ? due_hint()
                                                 : "";
        // Higher up, a hint would hide the hazard that it is about. On a narrow picture it takes
        // the place of the speed, and the shields stand on it.
        const int hint_top = dashboard_.footer(hint, news_below ? white : theme_.gold, accent_);
        const bool crowded = !hint.empty() && !dashboard_.wide();
        draw_shields(crowded ? frame_.list.height() - hint_top : 0);
        if (!crowded) {
            draw_speed();
        }
        draw_overdrive(crowded ? frame_.list.height() - hint_top : 0);
        if (racing) {
            draw_message(news_below ? "" : std::string_view(news));
        }
        draw_best();
    }

private:
    // The seconds that the zone's speed takes from the craft to a place.
    [[nodiscard]] float seconds_to(Distance distance) const {
        return to_units(distance - world_.craft.distance) /
               rules_.speed(leg_.level, world_.difficulty);
    }

    void draw_score() const {
        const Stats& stats = world_.stats;
        dashboard_.score(world_.status.score);
        if (stats.heat > 0) {
            const bool fresh = stats.near_misses > 0 && world_.ticks - stats.missed_at < 30;
            const Color color = fresh ? white : theme_.gold;
            const Label times("X", multiplier(stats, rules_.score));
            const int x = 2 * frame_.list.font().width(times) + 10;
            dashboard_.text(Anchor::top_left, {0, 18}, times, color, 2);
            dashboard_.text(Anchor::top_left, {x, 18}, fresh ? "CLOSE!" : "", theme_.gold);
            dashboard_.bar(dashboard_.place(Anchor::top_left, 48, 3, {x, 28}),
                           to_float(stats.cooling) / to_float(rules_.score.cooling), color);
        }
    }

    void draw_zone() const {
        const View& view = frame_.view;
        const raster::Rect bar = dashboard_.place(Anchor::top_right, 72, 3, {0, 11});
        const auto share = [&](Distance distance) {
            return to_units(distance - leg_.first_ring * ring_span) /
                   (to_float(leg_.rings) * ring_length);
        };
        dashboard_.text(Anchor::top_right, {}, Label(leg_.level, " ", rules_.zone(leg_.level).name),
                        accent_);
        dashboard_.bar(bar, share(world_.craft.distance), accent_);
        if (const float best = view.ghost_end ? share(marker_distance(*view.ghost_end)) : -1;
            best >= 0 && best < 1) {
            frame_.list.rect({bar.x + round_to_int(best * 72) - 1, bar.y - 2, 2, 7}, theme_.gold);
        }
        int y = 19;
        if (const std::optional<Duel>& duel = rules_.zone(leg_.level).duel;
            duel && world_.pursuer.fights() && !dashboard_.wide()) {
            dashboard_.text(Anchor::top_right, {0, y}, duel_title(*duel), white);
            dashboard_.bar(dashboard_.place(Anchor::top_right, 72, 6, {0, y + 11}),
                           pursuer_health(), theme_.danger);
            y += 2 * Dashboard::line_height;
        }
        if (const int bonus = rules_.way(leg_.way).points; bonus > 1) {
            dashboard_.text(Anchor::top_right, {0, y}, Label("RICH X", bonus),
                            frame_.art.violet[4]);
            y += Dashboard::line_height;
        }
        if (view.best_score > 0) {
            const bool beaten = world_.status.score > view.best_score;
            dashboard_.text(Anchor::top_right, {0, y},
                            beaten ? Label("NEW BEST") : Label("BEST ", view.best_score),
                            beaten ? theme_.gold : theme_.dim);
        }
    }

    // Over the ring at which the best run ended.
    void draw_best() const {
        if (const auto place = marked_place(frame_, frame_.view.ghost_end)) {
            const Tube& tube = frame_.tube;
            const Vec3 flag = tube.ring(ring_at(*place)) *
                              (tube.seat(*place, world_.craft.angle) * Vec3{0, 5, 0});
            if (const float ahead = tube.ahead(*place); ahead > 4) {
                dashboard_.tag(flag, 7, "BEST", theme_.gold, ahead < 45 ? 2 : 1);
            }
        }
    }

    void draw_shields(int rise) const {
        const Hues& hues = frame_.hues;
        dashboard_.text(Anchor::bottom_left, {0, rise + 16}, "SHIELD", theme_.dim);
        for (int i = 0; i < rules_.craft.most_shields; ++i) {
            const raster::Rect box = dashboard_.place(Anchor::bottom_left, 12, 12, {14 * i, rise});
            const auto badge = [&](int inset, Color color) {
                const Vec2 middle{to_float(box.x + 6), to_float(box.y + 7)};
                const float half = to_float(6 - inset);
                frame_.list.rect({box.x + inset, box.y + inset, 12 - 2 * inset, 7 - inset}, color);
                dashboard_.pen(color).triangle(middle - Vec2{half, 0}, middle + Vec2{0, half},
                                               middle + Vec2{half, 0});
            };
            const bool held = i < world_.craft.shields;
            badge(0, theme_.ink);
            badge(1, held ? frame_.art.pickup.color(4) : hues.steel[1]);
            badge(3, held ? frame_.art.pickup.color(2) : theme_.ink);
        }
    }

    // Over the speed, or where that would be.
    void draw_overdrive(int hint_height) const {
        if (!rules_.overdrive) {
            return;
        }
        const Overdrive& overdrive = world_.craft.overdrive;
        const Hues::Shades& violet = frame_.art.violet;
        const bool ready = overdrive.charge == OverdriveRules::full;
        const bool on = overdrive.ticks > 0;
        const Color color = on || (ready && frame_.blink(20)) ? white : violet[ready ? 4 : 3];
        const int rise = hint_height > 0 ? hint_height : 27;
        const std::string_view word = ready                           ? "READY"
                                      : overdrive.drafting > 0 && !on ? "DRAFTING"
                                                                      : "OVERDRIVE";
        dashboard_.text(Anchor::bottom_right, {0, rise + 10}, word,
                        on || ready ? color : violet[4]);
        dashboard_.bar(dashboard_.place(Anchor::bottom_right, 72, 6, {0, rise}),
                       on ? to_float(overdrive.ticks) / to_float(rules_.overdrive->ticks)
                          : to_float(overdrive.charge) / OverdriveRules::full,
                       color);
    }

    void draw_speed() const {
        const Craft& craft = world_.craft;
        const Color color = craft.boost > 0 ? frame_.hues.green[4] : theme_.player;
        const int shown = craft.wrecked > 0 ? 0 : round_to_int(craft.speed * 3.6F);
        dashboard_.text(Anchor::bottom_right, {0, 7}, "KM/H", theme_.dim);
        dashboard_.text(Anchor::bottom_right, {32, 7}, Label(shown),
                        craft.boost > 0 ? color : white, 2);
        dashboard_.bar(dashboard_.place(Anchor::bottom_right, 72, 3),
                       to_float(shown) / (3.6F * rules_.course.top_speed * rules_.top_boost()),
                       color);
    }

    [[nodiscard]] bool at_fork() const {
        return rules_.forks && leg_.side_taken == 0 && !world_.pursuer.fights() &&
               seconds_to(leg_.fork_ring() * ring_span) < fork_seconds;
    }

    [[nodiscard]] std::string_view due_hint() const {
        if (!frame_.view.teaches(leg_.level) || rules_.lap(leg_.level) > 0) {
            return {};
        }
        for (const Notice& notice : world_.dealer.notices) {
            const std::string& hint = rules_.patterns.all[notice.pattern].hint;
            const float seconds = seconds_to(notice.distance);
            if (!hint.empty() && seconds < hint_seconds && seconds > -1.2F && notice.distance > 0) {
                return hint;
            }
        }
        const bool first_zone = leg_.first_ring == 0;
        const Pursuer& pursuer = world_.pursuer;
        if (at_fork()) {
            return first_zone ? "A FORK: RIDE THE SIDE YOU WANT" : "";
        }
        if (const std::optional<Duel>& duel = rules_.zone(leg_.level).duel;
            duel && pursuer.phase == Pursuer::Phase::chased) {
            return duel->hint;
        }
        const bool unhurt = pursuer.phase == Pursuer::Phase::laying &&
                            pursuer.health == rules_.pursuer_health(leg_.level);
        if (world_.craft.overdrive.charge == OverdriveRules::full) {
            return unhurt ? "{action} OVERDRIVE, AND RAM IT"
                   : first_zone && world_.stats.smashed == 0 && !pursuer.fights()
                       ? "{action} OVERDRIVE SMASHES CONES"
                       : "";
        }
        return unhurt ? "NEAR MISSES CHARGE OVERDRIVE" : "";
    }

    [[nodiscard]] int seconds_to_seal() const {
        return std::max(round_to_int(seconds_left(world_, rules_)), 0);
    }
    [[nodiscard]] Label duel_title(const Duel& duel) const {
        return Label(duel.name, " ", seconds_to_seal());
    }
    [[nodiscard]] float pursuer_health() const {
        return to_float(world_.pursuer.health) / to_float(rules_.pursuer_health(leg_.level));
    }

    // A line on what has just happened, or is about to.
    [[nodiscard]] Label due_news() const {
        const std::optional<Duel>& duel = rules_.zone(leg_.level).duel;
        const Pursuer& pursuer = world_.pursuer;
        if (at_fork()) {
            const bool rich = (world_.craft.angle < 0 ? -1 : 1) == leg_.rich_side;
            const WayRules& way = rules_.way(rich ? Way::rich : Way::calm);
            const std::string_view name = rich ? "THIS SIDE IS RICH" : "THIS SIDE IS CALM";
            const bool prize = way.prize && rules_.lap(leg_.level + 1) < rules_.course.prize_laps;
            return way.points > 1 ? Label(name, ": POINTS X", way.points)
                                  : Label(name, prize ? ": A SHIELD" : "");
        }
        if (!duel || leg_.side_taken != 0) {
            return Label("");
        }
        if (pursuer.phase == Pursuer::Phase::bolting) {
            return Label(pursuer.rammed ? "RAMMED!" : "MISSED");
        }
        if (pursuer.phase == Pursuer::Phase::beaten) {
            return !in_ending(world_, rules_)
                       ? Label(duel->name, " IS DOWN")
                       : Label(pursuer.age < tally_end ? "" : "BUT THE PIPE GOES ON");
        }
        const bool late = pursuer.fights() && seconds_to_seal() <= 15 && seconds_to_seal() > 11;
        return Label(late ? "RAM IT, OR IT SEALS THE PIPE" : "");
    }

    // The level whose name is shown, if any. Past a fork that is at once, while the pipe is empty.
    [[nodiscard]] std::optional<int> announced_level() const {
        if (leg_.side_taken != 0) {
            return leg_.level + 1;
        }
        const int entry =
            leg_.first_ring == 0 ? start_ring : leg_.first_ring - (rules_.forks ? fork_rings : 0);
        const bool fresh = -seconds_to(entry * ring_span) < banner_seconds;
        return fresh ? std::optional<int>{leg_.level} : std::nullopt;
    }

    void draw_message(std::string_view news) const {
        int top = dashboard_.message_top() - 4;
        const std::optional<Duel>& duel = rules_.zone(leg_.level).duel;
        const Pursuer& pursuer = world_.pursuer;
        if (const std::optional<int> level = announced_level()) {
            const Zone& zone = rules_.zone(*level);
            dashboard_.card(top, zone.name, white,
                            zone.duel ? Label("DUEL: ", zone.duel->name) : Label("ZONE ", *level),
                            0, zone.duel ? theme_.danger : accent_);
            return;
        }
        if (duel && pursuer.fights() && dashboard_.wide()) {
            top = dashboard_.boss(top, duel_title(*duel), pursuer_health());
        }
        if (frame_.blown > 0 && pursuer.age < tally_end) {
            draw_ending(top);
        } else if (!news.empty()) {
            dashboard_.caption(top, news, white, accent_);
        }
        if (at_fork()) {
            draw_fork_tags();
        }
    }

    void draw_ending(int top) const {
        if (world_.pursuer.age < tally_start) {
            dashboard_.card(top, "DAYLIGHT", theme_.gold, "THE CORE IS BROKEN", 0, theme_.gold);
            return;
        }
        const Stats& stats = world_.stats;
        raster::Rect row =
            dashboard_.card(top, "DAYLIGHT", theme_.gold, "THE RUN SO FAR", 3, theme_.gold);
        for (const auto& [name, count] : {std::pair{"NEAR MISSES", stats.near_misses},
                                          {"SMASHED", stats.smashed},
                                          {"GEMS", stats.gems}}) {
            dashboard_.row(row, name, theme_.label, Label(count), white);
            row.y += Dashboard::line_height;
        }
    }

    void draw_fork_tags() const {
        const Tube& tube = frame_.tube;
        const Distance place = world_.craft.distance + 16'000;
        for (const int side : {-1, 1}) {
            const bool rich = side == leg_.rich_side;
            // From outside, a tag on the wall itself would lie on the craft.
            const Vec3 lift{0, 4 * tube.outsideness(place), 0};
            const Vec3 point = tube.slice(place) * (tube.seat(place, 90 * to_float(side)) * lift);
            dashboard_.tag(point, 0, rich ? "RICH" : "CALM", way_colors(frame_.art, rich)[4], 2);
        }
    }

    const Frame& frame_;
    const World& world_ = frame_.world;
    const Rules& rules_ = frame_.rules;
    const Dashboard& dashboard_ = frame_.dashboard;
    const Theme& theme_ = dashboard_.theme;
    const Leg& leg_ = world_.track.legs[1];
    Color accent_ = frame_.decor(1).light;
};

} // namespace

void draw_hud(const Frame& frame) {
    Hud(frame).draw();
}

} // namespace halfspace::pipe
