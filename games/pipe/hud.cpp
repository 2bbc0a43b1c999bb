#include "pipe/hud.hpp"

#include "game/dashboard.hpp"
#include "pipe/marker.hpp"

#include <algorithm>

namespace halfspace::pipe {
namespace {

constexpr int margin = Dashboard::margin;
// In seconds: how long a zone's name stays, and how long before its pattern a hint comes.
constexpr float banner_seconds = 1.5F;
constexpr float hint_seconds = 2.2F;

class Hud {
public:
    Hud(DrawList& list, const World& world, const Rules& rules, const Art& art, const View& view)
        : list_(list), world_(world), rules_(rules), art_(art), view_(view),
          leg_(world.track.legs[1]), middle_(list.width() / 2),
          accent_(art.decor(rules.zone_index(leg_.level)).light) {}

    void draw(bool can_retry) {
        draw_score();
        draw_zone();
        const bool racing = world_.craft.wrecked == 0;
        const std::string_view hint = racing ? due_hint() : "";
        // Higher up, a hint would hide the hazard that it is about. On a narrow picture it takes
        // the place of the speed, and the shields stand on it.
        const bool crowded = !hint.empty() && !wide();
        if (!hint.empty()) {
            dashboard_.caption(list_.height() - 13, hint, art_.hues.fire[4], accent_);
        }
        draw_shields(list_.height() - margin - (crowded ? 26 : 12));
        if (!crowded) {
            draw_speed();
        }
        if (world_.status.over) {
            draw_result(can_retry);
        } else if (racing) {
            draw_banner();
        }
    }

private:
    [[nodiscard]] bool wide() const { return list_.width() >= 520; }
    [[nodiscard]] int message_top() const { return wide() ? 14 : 44; }

    // The seconds that the zone's speed takes from the craft to a place.
    [[nodiscard]] float seconds_to(Distance distance) const {
        return to_units(distance - world_.craft.distance) /
               rules_.speed(leg_.level, world_.difficulty);
    }

    void draw_score() {
        const Feats& feats = world_.feats;
        dashboard_.score(world_.status.score);
        const bool fresh = feats.near_misses > 0 && world_.ticks - feats.missed_at < 30;
        if (feats.heat > 0) {
            const Color color = fresh ? white : art_.hues.fire[4];
            list_.text(margin, margin + 18, Label("X", multiplier(feats, rules_.score)),
                       {color, Align::left, 2});
            dashboard_.bar({margin + 32, margin + 28, 48, 3},
                           to_float(feats.cooling) / to_float(rules_.score.cooling), color);
            list_.text(margin + 32, margin + 18, fresh ? "CLOSE!" : "", {art_.hues.fire[4]});
        }
    }

    void draw_zone() {
        constexpr int width = 72;
        const int right = list_.width() - margin;
        list_.text(right, margin, Label(leg_.level, " ", rules_.zone(leg_.level).name),
                   {accent_, Align::right});
        const auto share = [&](Distance distance) {
            return to_units(distance - leg_.first_ring * ring_span) /
                   (to_float(leg_.rings) * ring_length);
        };
        dashboard_.bar({right - width, margin + 11, width, 3}, share(world_.craft.distance),
                       accent_);
        if (view_.ghost_end) {
            if (const float best = share(marker_distance(*view_.ghost_end));
                best >= 0 && best < 1) {
                list_.rect({right - width + round_to_int(best * width) - 1, margin + 9, 2, 7},
                           art_.hues.fire[4]);
            }
        }
        if (view_.best_score > 0) {
            const bool beaten = world_.status.score > view_.best_score;
            list_.text(right, margin + 19,
                       beaten ? Label("NEW BEST") : Label("BEST ", view_.best_score),
                       {beaten ? art_.hues.fire[4] : art_.hues.steel[3], Align::right});
        }
    }

    void draw_shields(int top) {
        list_.text(margin, top - 11, "SHIELD", {art_.hues.steel[3]});
        for (int i = 0; i < rules_.craft.most_shields; ++i) {
            const auto badge = [&](float inset, Color color) {
                const auto at = [&](float x, float y) {
                    return Vec3{to_float(margin + 14 * i) + x, to_float(top) + y, 0};
                };
                const float far = 12 - inset;
                list_.quad(Layer::overlay,
                           {at(inset, inset), at(inset, 7), at(far, 7), at(far, inset)}, color);
                list_.triangle(Layer::overlay, at(inset, 7), at(6, far + 1), at(far, 7), color);
            };
            const bool held = i < world_.craft.shields;
            badge(0, art_.hues.ink[0]);
            badge(1, held ? art_.hues.green[4] : art_.hues.steel[1]);
            badge(3, held ? art_.hues.green[2] : art_.hues.ink[0]);
        }
    }

    void draw_speed() {
        const Craft& craft = world_.craft;
        const int right = list_.width() - margin;
        const int bottom = list_.height() - margin;
        const Color color = craft.boost > 0 ? art_.hues.green[4] : art_.hues.teal[3];
        const int shown = craft.wrecked > 0 ? 0 : round_to_int(craft.speed * 3.6F);
        list_.text(right, bottom - 14, "KM/H", {art_.hues.steel[3], Align::right});
        list_.text(right - 32, bottom - 21, Label(shown),
                   {craft.boost > 0 ? color : white, Align::right, 2});
        dashboard_.bar({right - 72, bottom - 3, 72, 3},
                       to_float(shown) / (3.6F * rules_.course.top_speed * rules_.craft.boost),
                       color);
    }

    [[nodiscard]] std::string_view due_hint() const {
        for (const Notice& notice : world_.dealer.notices) {
            const std::string& hint = rules_.patterns.all[notice.pattern].hint;
            const float seconds = seconds_to(notice.distance);
            if (view_.hints && !hint.empty() && seconds < hint_seconds && seconds > -1.2F &&
                notice.distance > 0) {
                return hint;
            }
        }
        return {};
    }

    void draw_banner() {
        const int first = std::max(leg_.first_ring, start_ring);
        const float seconds = -seconds_to(first * ring_span);
        if (seconds < banner_seconds) {
            // It opens and closes like a shutter.
            const float open = clamp(
                std::min(seconds + 0.2F * to_float(first == start_ring), banner_seconds - seconds) *
                    6,
                0, 1);
            const int width = round_to_int(170 * open);
            dashboard_.panel({middle_ - width / 2, message_top() - 5, width, 35}, accent_);
            if (open >= 1) {
                list_.text(middle_, message_top(), Label("ZONE ", leg_.level),
                           {accent_, Align::centre});
                list_.text(middle_, message_top() + 11, rules_.zone(leg_.level).name,
                           {white, Align::centre, 2});
            }
        }
    }

    void draw_result(bool can_retry) {
        const int top = list_.height() / 2 - 62;
        dashboard_.panel({middle_ - 100, top, 200, 100}, accent_);
        list_.text(middle_, top + 7, "CRASHED", {art_.hues.fire[3], Align::centre, 2});
        int y = top + 28;
        const auto line = [&](std::string_view name, const Label& value) {
            list_.text(middle_ - 85, y, name, {art_.hues.steel[3]});
            list_.text(middle_ + 85, y, value, {white, Align::right});
            y += 12;
        };
        line("SCORE", Label(world_.status.score));
        line("DISTANCE", Label(floor_to_int(craft_marker(world_, rules_).position.z), " M"));
        line("NEAR MISSES", Label(world_.feats.near_misses));
        line("GEMS", Label(world_.feats.gems));
        if (can_retry) {
            dashboard_.retry(y + 7);
        }
    }

    DrawList& list_;
    const World& world_;
    const Rules& rules_;
    const Art& art_;
    const View& view_;
    const Leg& leg_;
    int middle_;
    Color accent_;
    Dashboard dashboard_{list_, view_, art_.hues, world_.ticks};
};

} // namespace

void draw_hud(DrawList& list, const World& world, const Rules& rules, const Art& art,
              const View& view, bool can_retry) {
    Hud(list, world, rules, art, view).draw(can_retry);
}

} // namespace halfspace::pipe
