// The words on the screen: the score, the forest, the orders and the warnings.
#include "flight/view/frame.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

// In ticks: how long a mission's name stays, and a wave's hint.
constexpr int briefing_ticks = 170;
constexpr int hint_ticks = 780;
constexpr std::array<std::string_view, 3> medal_names{"BRONZE", "SILVER", "GOLD"};

Color medal_color(const Hues& hues, std::size_t medal) {
    return std::array{hues.sand[2], hues.steel[4], hues.fire[4]}[medal];
}

int percent(float share) {
    return floor_to_int(share * 100);
}

class Hud : HudPart {
public:
    using HudPart::HudPart;

    void draw() const {
        const bool fighting = !world_.status.over && world_.progress.debrief == 0;
        if (world_.flying()) {
            if (fighting) {
                draw_hurt();
            }
            draw_gauges(frame_);
        }
        dashboard_.score(world_.status.score);
        dashboard_.lives(world_.status.lives);
        if (world_.pilot.chain > 1) {
            const int beside_lives = std::max(70, 13 * std::min(world_.status.lives, 10));
            dashboard_.text(Anchor::top_left, {beside_lives, 19}, Label("X", world_.pilot.chain),
                            theme_.gold);
        }
        draw_forest();
        if (fighting) {
            draw_messages();
            if (world_.flying()) {
                draw_sights(frame_);
            }
        } else if (!world_.status.over) {
            draw_debrief();
        }
    }

private:
    [[nodiscard]] int card_top() const { return std::max(height_ / 7, 38); }

    void draw_messages() const {
        if (world_.progress.mission_time < briefing_ticks) {
            draw_briefing();
        } else if (dashboard_.wide()) {
            static_cast<void>(draw_warning(std::max(draw_orders(), 44)));
        } else if (!draw_warning(37)) {
            // A narrow screen has one place for both.
            static_cast<void>(draw_orders());
        }
    }

    void draw_forest() const {
        constexpr int length = 80;
        const float forest = now_.ground.forest();
        const auto& medals = now_.mission().medals;
        const bool low = forest < medals[0] + 0.06F;
        dashboard_.text(Anchor::top_right, {}, Label("FOREST ", percent(forest), "%"),
                        low && frame_.blink() ? theme_.gold : white);
        // The bar is empty when the mission is lost.
        const auto share = [&](float alive) {
            return (alive - medals[0]) / std::max(1 - medals[0], 0.01F);
        };
        const raster::Rect bar = dashboard_.place(Anchor::top_right, length, 5, {0, 10});
        dashboard_.bar(bar, share(forest), low ? theme_.danger : theme_.good);
        for (std::size_t i = 0; i < medals.size() && world_.mode == Mode::missions; ++i) {
            const Vec2 tip{to_float(bar.x) + share(medals[i]) * length, 23};
            dashboard_.arrow(tip, {0, -1}, 6, medal_color(frame_.hues, i));
        }
    }

    void draw_briefing() const {
        const auto number =
            static_cast<std::size_t>(world_.status.level - 1) % now_.rules.missions.size();
        const std::string_view title = world_.mode == Mode::endless    ? "ENDLESS DEFENCE"
                                       : world_.mode == Mode::free     ? "FREE FLIGHT"
                                       : number < mission_names.size() ? mission_names[number]
                                                                       : "MISSION";
        dashboard_.card(card_top(), title, theme_.player, now_.mission().briefing, 0,
                        theme_.player);
    }

    // Returns where the next line may go.
    [[nodiscard]] int draw_orders() const {
        const Progress& progress = world_.progress;
        const Wave& wave = now_.wave();
        Label orders = world_.mode == Mode::endless
                           ? Label("WAVE ", progress.wave + 1, ": ", wave.orders)
                           : Label(wave.orders);
        const int left = wave.aim == Aim::hold ? (wave.time - progress.wave_time) / ticks_per_second
                         : wave.aim == Aim::rings ? world_.objects.count<Ring>()
                         : wave.aim == Aim::rearm ? 0
                                                  : now_.enemies(wave.aim == Aim::sink);
        if (left > 0) {
            orders.append(Label(" (", left, ")"));
        }
        // On a narrow screen they are in the way, so they soon shrink to their number.
        if (!dashboard_.wide() && progress.wave_time >= hint_ticks && left > 0) {
            return dashboard_.caption(8, Label(left, wave.aim == Aim::hold ? " SEC" : " LEFT"),
                                      white);
        }
        const bool fresh = progress.wave_time < 150 && frame_.blink();
        const int top =
            dashboard_.caption(dashboard_.wide() ? 10 : 42, orders, fresh ? theme_.gold : white);
        const bool hinted = frame_.view.hints && progress.wave_time < hint_ticks;
        return hinted ? dashboard_.caption(top, world_.pilot.assisted ? wave.hint : wave.full_hint,
                                           theme_.gold)
                      : top;
    }

    // The sides of the picture redden at a hit, which from the cockpit would otherwise hardly show.
    void draw_hurt() const {
        const int hurt = world_.plane().arms.hurt;
        if (hurt == 0 || frame_.view.reduce_flashing) {
            return;
        }
        const Color edge = with_alpha(theme_.danger, std::min(0.3F + 0.06F * to_float(hurt), 0.8F));
        const Color clear = with_alpha(theme_.danger, 0);
        const float width = to_float(width_ + 1);
        const float height = to_float(height_ + 1);
        for (const auto& [outer, inner] : {std::pair{0.F, 0.13F * width}, {width, 0.87F * width}}) {
            list_.quad(Layer::overlay,
                       {vertex({outer, 0, 0}, edge), vertex({inner, 0, 0}, clear),
                        vertex({inner, height, 0}, clear), vertex({outer, height, 0}, edge)});
        }
    }

    // Shows the most urgent thing that there is to say, well above the sights. False if there is
    // none.
    [[nodiscard]] bool draw_warning(int y) const {
        const Color alarm = dashboard_.alarm(20);
        const auto shout = [&](std::string_view word, Color color) {
            dashboard_.text(Anchor::top, {0, y - Dashboard::margin}, word, color, 2);
        };
        const auto advise = [&](std::string_view line) {
            if (frame_.view.hints) {
                dashboard_.text(Anchor::top, {0, y + 18 - Dashboard::margin}, line, white);
            }
        };
        const int rearming = world_.pilot.rearming;
        if (!world_.flying()) {
            shout(world_.status.lives == 1 ? Label("LAST AIRCRAFT")
                                           : Label(world_.status.lives, " AIRCRAFT LEFT"),
                  white);
        } else if (now_.ground_ahead()) {
            shout("PULL UP", alarm);
            advise("{down} CLIMBS");
        } else if (now_.threat(world_.body()) != nullptr) {
            shout("MISSILE", alarm);
            advise(now_.weapon() == Weapon::flare ? "{action} DROPS A FLARE" : "TURN HARD");
        } else if (rearming > 0) {
            const float share = to_float(rearming) / to_float(now_.rules.pilot.rearm_time);
            shout(share < 1 ? "REARMING" : "REARMED", theme_.good);
            dashboard_.bar({width_ / 2 - 40, y + 19, 80, 4}, share, theme_.good);
        } else if (world_.plane().motion.stalled()) {
            shout("STALL", alarm);
            advise("NOSE DOWN FOR SPEED");
        } else if (length(level(world_.body().position)) > now_.rules.pilot.boundary) {
            shout("TURNING BACK", white);
        } else if (now_.tailed()) {
            shout("ON YOUR TAIL", alarm);
            advise("TURN HARD");
        } else if (now_.crippled() && world_.ticks % 360 < 240) {
            shout("DAMAGED", alarm);
            advise("SKIM THE AIRSTRIP TO REPAIR");
        } else {
            return false;
        }
        return true;
    }

    void draw_debrief() const {
        const Progress& progress = world_.progress;
        const auto medal = static_cast<std::size_t>(std::max(progress.medal, 1) - 1);
        const Color metal = medal_color(frame_.hues, medal);
        const int top =
            dashboard_.card(card_top(), "MISSION WON", theme_.player, "", 4, theme_.player).y;
        const Vec2 disc{to_float(width_) / 2 - 72, to_float(top) + 24};
        pen(theme_.danger).triangle(disc + Vec2{-10, -24}, disc + Vec2{0, -24}, disc + Vec2{3, 0});
        pen(white).triangle(disc + Vec2{10, -24}, disc + Vec2{0, -24}, disc + Vec2{-3, 0});
        pen(metal).disc(disc, 12);
        pen(with_alpha(theme_.ink, 0.5F))
            .triangle(disc + Vec2{0, -8}, disc + Vec2{6, 6}, disc + Vec2{-6, 6});
        const int x = width_ / 2 - 44;
        list_.text(x, top + 3, Label(medal_names[medal], " MEDAL"), {metal});
        list_.text(x, top + 3 + Dashboard::line_height,
                   Label(percent(now_.ground.forest()), "% OF THE FOREST"));
        list_.text(x, top + 3 + 2 * Dashboard::line_height, Label("BONUS ", progress.bonus),
                   {theme_.gold});
    }
};

} // namespace

void draw_hud(const Frame& frame) {
    Hud(frame).draw();
}

} // namespace halfspace::flight
