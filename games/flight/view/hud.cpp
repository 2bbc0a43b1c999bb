// The words on the screen: the score, the forest, the orders and the warnings.
#include "flight/view/frame.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

// In ticks: how long a mission's name stays, and a wave's hint.
constexpr int briefing_ticks = 130;
constexpr int hint_ticks = 480;

int percent(float share) {
    return floor_to_int(share * 100);
}

class Hud : HudPart {
public:
    using HudPart::HudPart;

    void draw() const {
        const bool fighting = !world_.status.over && world_.progress.debrief == 0;
        if (world_.career.finale > 0) {
            draw_debriefing(frame_);
            return;
        }
        if (world_.flying() && world_.career.choosing == 0) {
            if (fighting) {
                draw_hurt();
            }
            draw_gauges(frame_);
        }
        dashboard_.score(world_.status.score);
        dashboard_.lives(world_.status.lives);
        const ChainRules& chain = now_.rules.scoring.chain;
        dashboard_.multiplier(world_.status.score, world_.pilot.chain.multiplier(chain),
                              world_.pilot.chain.time_left(chain));
        draw_forest();
        draw_wards();
        if (fighting) {
            draw_messages();
            if (world_.flying()) {
                draw_sights(frame_);
            }
        } else if (!world_.status.over) {
            draw_debriefing(frame_);
        }
    }

private:
    void draw_messages() const {
        if (world_.progress.mission_time < briefing_ticks) {
            draw_briefing();
        } else if (dashboard_.wide() || now_.boss() != nullptr) {
            static_cast<void>(draw_warning(std::max(draw_orders(), 44)));
        } else if (!draw_warning(44)) {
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

    // Under the forest: a roof for each house that may still be lost, and a bar for each ward.
    void draw_wards() const {
        const int homes = std::min(now_.mission().homes, 12);
        const int left = now_.mission().homes - now_.homes_gone();
        float x = to_float(width_ - Dashboard::margin - 3);
        for (int home = 0; home < homes; ++home, x -= 7) {
            const bool alarm = world_.fire.near_homes && world_.fire.burning > 0 && frame_.blink();
            const Color color = home >= left ? theme_.empty
                                : alarm      ? theme_.danger
                                             : frame_.hues.sand[4];
            pen(theme_.ink).square({x, 35}, 7);
            pen(color).triangle({x - 3.5F, 35}, {x + 3.5F, 35}, {x, 31});
            pen(color).square({x, 36}, 4);
        }
        int y = 30;
        world_.objects.each([&](const Ward& ward, const Body& /*body*/) {
            dashboard_.bar({Dashboard::margin, y + 4, 36, 2},
                           ward.armour / now_.rules.wards[ward.type].armour,
                           ward.hurt > 0 ? theme_.danger : theme_.player);
            y += 5;
        });
    }

    void draw_briefing() const {
        const Mission& mission = now_.mission();
        const Label title = !mission.name.empty()          ? Label(mission.name)
                            : world_.mode == Mode::endless ? Label("ENDLESS DEFENCE")
                            : world_.mode == Mode::free    ? Label("FREE FLIGHT")
                                                           : Label("MISSION ", world_.status.level);
        // On a narrow screen the card lies where the first enemies come, so it soon shrinks.
        if (!dashboard_.wide() && world_.progress.mission_time >= briefing_ticks / 2) {
            dashboard_.text(Anchor::top, {0, 22}, title, theme_.player);
            dashboard_.caption(44, mission.briefing, theme_.gold);
            return;
        }
        dashboard_.card(card_top(), title, theme_.player, mission.briefing, 0, theme_.player);
    }

    // The boss's health, in place of the orders.
    [[nodiscard]] int draw_boss(const BossType& boss) const {
        const BossFight fight{boss.kind};
        const BossState& state = world_.boss.state;
        const int top = dashboard_.boss(dashboard_.wide() ? 8
                                        : width_ >= 320   ? 24
                                                          : 44,
                                        with_clock(Label(boss.kind.title)), fight.health(state));
        const bool news = !fight.beaten(state) && state.clock < hint_ticks / 2;
        return news ? dashboard_.caption(top, fight.phase(state).news, theme_.gold) : top;
    }

    // Words, and the seconds that are left once those are few.
    [[nodiscard]] Label with_clock(Label words) const {
        const int seconds = now_.time_left().value_or(99 * ticks_per_second) / ticks_per_second;
        if (seconds < 60) {
            words.append(Label("  0:", Digits{seconds, 2}));
        }
        return words;
    }

    // Returns where the next line may go.
    [[nodiscard]] int draw_orders() const {
        if (const BossType* boss = now_.boss()) {
            return draw_boss(*boss);
        }
        const Progress& progress = world_.progress;
        const Wave& wave = now_.wave();
        Label orders = world_.mode == Mode::endless
                           ? Label("WAVE ", progress.wave + 1, ": ", wave.orders)
                           : Label(wave.orders);
        const int left = wave.aim == Aim::hold ? (wave.time - progress.wave_time) / ticks_per_second
                         : wave.aim == Aim::rings ? world_.objects.count<Ring>()
                         : wave.aim == Aim::rearm
                             ? 0
                             : now_.enemies(wave.aim == Aim::sink) + now_.reserves_left();
        if (left > 0 && wave.aim == Aim::douse && world_.fire.burning > 0) {
            // A bare number would be taken for that of the flames.
            orders.append(Label(" (", left, left == 1 ? " RAIDER)" : " RAIDERS)"));
        } else if (left > 0) {
            orders.append(Label(" (", left, ")"));
        } else if (wave.aim == Aim::douse && world_.fire.burning > 0) {
            orders = Label("PUT OUT THE FIRE (", world_.fire.burning, ")");
        }
        orders = with_clock(orders);
        // On a narrow screen they are in the way, so they soon shrink to their number.
        if (!dashboard_.wide() && progress.wave_time >= hint_ticks && left > 0) {
            const Label brief = with_clock(Label(left, wave.aim == Aim::hold ? " SEC" : " LEFT"));
            dashboard_.text(Anchor::top, {0, 22}, brief, white);
            return 44;
        }
        const bool fresh = progress.wave_time < 150 && frame_.blink();
        const int top =
            dashboard_.caption(dashboard_.wide() ? 10 : 44, orders, fresh ? theme_.gold : white);
        const bool hinted =
            world_.mode == Mode::missions
                ? frame_.view.teaches(world_.status.level) && progress.wave_time < hint_ticks
                : frame_.view.hints &&
                      (world_.mode == Mode::lesson || progress.wave_time < hint_ticks);
        return hinted ? dashboard_.caption(top, world_.pilot.assisted ? wave.hint : wave.full_hint,
                                           theme_.gold)
                      : top;
    }

    // A red arc round the sights, on the side that the harm came from: ahead is up.
    void draw_hurt() const {
        const Wound& wound = world_.pilot.wound;
        if (wound.shown <= 0) {
            return;
        }
        const Vec3 seen = list_.facing().undo(wound.from);
        const float bearing = atan2_deg(-seen.x, seen.z + seen.y);
        const Vec2 middle{to_float(width_) / 2, to_float(height_) / 2};
        const float radius = std::min(middle.x, middle.y) * 0.62F;
        const Color color = with_alpha(theme_.danger, std::min(to_float(wound.shown) / 20, 0.9F));
        for (int step = -3; step < 3; ++step) {
            const float from = bearing + to_float(step) * 9;
            pen(color).line(middle + clock_hand(from) * radius,
                            middle + clock_hand(from + 9) * radius,
                            8 - 2 * std::abs(to_float(step) + 0.5F));
        }
        pen(color).arrow(middle + clock_hand(bearing) * (radius + 16), clock_hand(bearing), 14);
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
        const std::string_view evasion =
            now_.rules.roll.time > 0 ? "TAP {left} TWICE TO ROLL" : "TURN HARD";
        const int rearming = world_.pilot.rearming;
        if (!world_.flying()) {
            static constexpr std::array<std::string_view, 7> causes{
                "SHOT DOWN", "HIT BY A MISSILE", "CRASHED",      "HIT THE TREES",
                "RAMMED",    "HIT BY LAVA",      "FLEW TOO HIGH"};
            shout(name_of(world_.pilot.wound.cause, causes), theme_.danger);
            advise(world_.status.lives == 1 ? Label("LAST AIRCRAFT")
                                            : Label(world_.status.lives, " AIRCRAFT LEFT"));
        } else if (now_.ground_ahead()) {
            shout("PULL UP", alarm);
            advise("{down} CLIMBS");
        } else if (world_.pilot.stunts.high > 0) {
            shout("TOO HIGH", alarm);
            advise("DIVE UNDER THE BARRAGE");
        } else if (now_.threat(world_.body()) != nullptr) {
            shout("MISSILE", alarm);
            advise(now_.release() == Release::flare ? "{action} DROPS A FLARE" : evasion);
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
            dashboard_.text(Anchor::top, {0, y - Dashboard::margin}, "ON YOUR TAIL", alarm);
        } else if (now_.crippled() && world_.ticks % 480 < 90) {
            shout("DAMAGED", alarm);
            advise(now_.rules.pilot.restock > 0 ? "GREEN CRATES REPAIR"
                                                : "SKIM THE AIRSTRIP TO REPAIR");
        } else {
            return false;
        }
        return true;
    }
};

} // namespace

void draw_hud(const Frame& frame) {
    Hud(frame).draw();
}

} // namespace halfspace::flight
