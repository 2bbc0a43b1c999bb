// Pipe's instruments and messages.
#include "pipe/view/frame.hpp"

#include <algorithm>

namespace halfspace::pipe {
namespace {

// In seconds: how long a zone's name stays, and how long before its pattern a hint comes.
constexpr float banner_seconds = 1.5F;
constexpr float hint_seconds = 2.2F;

class Hud {
public:
    explicit Hud(const Frame& frame) : frame_(frame) {}

    void draw() const {
        draw_score();
        draw_zone();
        const bool racing = world_.craft.wrecked == 0;
        const std::string_view hint = racing ? due_hint() : "";
        // Higher up, a hint would hide the hazard that it is about. On a narrow picture it takes
        // the place of the speed, and the shields stand on it.
        const int hint_top = dashboard_.footer(hint, theme_.gold, accent_);
        const bool crowded = !hint.empty() && !dashboard_.wide();
        draw_shields(crowded ? frame_.list.height() - hint_top : 0);
        if (!crowded) {
            draw_speed();
        }
        if (racing) {
            draw_banner();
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
        if (view.best_score > 0) {
            const bool beaten = world_.status.score > view.best_score;
            dashboard_.text(Anchor::top_right, {0, 19},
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

    void draw_speed() const {
        const Craft& craft = world_.craft;
        const Color color = craft.boost > 0 ? frame_.hues.green[4] : theme_.player;
        const int shown = craft.wrecked > 0 ? 0 : round_to_int(craft.speed * 3.6F);
        dashboard_.text(Anchor::bottom_right, {0, 7}, "KM/H", theme_.dim);
        dashboard_.text(Anchor::bottom_right, {32, 7}, Label(shown),
                        craft.boost > 0 ? color : white, 2);
        dashboard_.bar(dashboard_.place(Anchor::bottom_right, 72, 3),
                       to_float(shown) / (3.6F * rules_.course.top_speed * rules_.craft.boost),
                       color);
    }

    [[nodiscard]] std::string_view due_hint() const {
        for (const Notice& notice : world_.dealer.notices) {
            const std::string& hint = rules_.patterns.all[notice.pattern].hint;
            const float seconds = seconds_to(notice.distance);
            if (frame_.view.hints && !hint.empty() && seconds < hint_seconds && seconds > -1.2F &&
                notice.distance > 0) {
                return hint;
            }
        }
        return {};
    }

    void draw_banner() const {
        const int first = std::max(leg_.first_ring, start_ring);
        if (-seconds_to(first * ring_span) < banner_seconds) {
            dashboard_.card(dashboard_.message_top() - 4, rules_.zone(leg_.level).name, white,
                            Label("ZONE ", leg_.level), 0, accent_);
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
