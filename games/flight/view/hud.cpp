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

struct Hud : HudPart {
    void draw() const {
        const bool fighting = !world.status.over && world.progress.debrief == 0;
        if (world.career.finale > 0) {
            draw_debriefing(*this);
            return;
        }
        if (world.flying() && world.career.choosing == 0) {
            if (fighting) {
                draw_hurt();
            }
            draw_gauges(*this);
        }
        dashboard.score(world.status.score);
        dashboard.lives(world.status.lives);
        const ChainRules& chain = rules.scoring.chain;
        dashboard.multiplier(world.status.score, world.pilot.chain.multiplier(chain),
                             world.pilot.chain.time_left(chain));
        draw_forest();
        draw_wards();
        if (fighting) {
            draw_messages();
            if (world.flying()) {
                draw_sights(*this);
            }
        } else if (!world.status.over) {
            draw_debriefing(*this);
        }
    }

private:
    void draw_messages() const {
        if (world.progress.mission_time < briefing_ticks) {
            draw_briefing();
        } else if (dashboard.wide() || now.boss() != nullptr) {
            static_cast<void>(draw_warning(std::max(draw_orders(), 44)));
        } else if (!draw_warning(44)) {
            // A narrow screen has one place for both.
            static_cast<void>(draw_orders());
        }
    }

    void draw_forest() const {
        constexpr int length = 80;
        const float forest = now.ground.forest();
        const auto& medals = now.mission().medals;
        const bool low = forest < medals[0] + 0.06F;
        dashboard.text(Anchor::top_right, {}, Label("FOREST ", percent(forest), "%"),
                       low && blink() ? theme.gold : white);
        // The bar is empty when the mission is lost.
        const auto share = [&](float alive) {
            return (alive - medals[0]) / std::max(1 - medals[0], 0.01F);
        };
        const raster::Rect bar = dashboard.place(Anchor::top_right, length, 5, {0, 10});
        dashboard.bar(bar, share(forest), low ? theme.danger : theme.good);
        for (std::size_t i = 0; i < medals.size() && world.mode == Mode::missions; ++i) {
            const Vec2 tip{to_float(bar.x) + share(medals[i]) * length, 23};
            dashboard.arrow(tip, {0, -1}, 6, medal_color(hues, i));
        }
    }

    // Under the forest: a roof for each house that may still be lost, and a bar for each ward.
    void draw_wards() const {
        const int homes = std::min(now.mission().homes, 12);
        const int left = now.mission().homes - now.homes_gone();
        float x = to_float(width - Dashboard::margin - 3);
        for (int home = 0; home < homes; ++home, x -= 7) {
            const bool alarm = world.fire.near_homes && world.fire.burning > 0 && blink();
            const Color color = home >= left ? theme.empty : alarm ? theme.danger : hues.sand[4];
            pen(theme.ink).square({x, 35}, 7);
            pen(color).triangle({x - 3.5F, 35}, {x + 3.5F, 35}, {x, 31});
            pen(color).square({x, 36}, 4);
        }
        int y = 30;
        world.objects.each([&](const Ward& ward, const Body& /*body*/) {
            dashboard.bar({Dashboard::margin, y + 4, 36, 2},
                          ward.armour / rules.wards[ward.type].armour,
                          ward.hurt > 0 ? theme.danger : theme.player);
            y += 5;
        });
    }

    void draw_briefing() const {
        const Mission& mission = now.mission();
        const Label title = !mission.name.empty()         ? Label(mission.name)
                            : world.mode == Mode::endless ? Label("ENDLESS DEFENCE")
                            : world.mode == Mode::free    ? Label("FREE FLIGHT")
                                                          : Label("MISSION ", world.status.level);
        // On a narrow screen the card lies where the first enemies come, so it soon shrinks.
        if (!dashboard.wide() && world.progress.mission_time >= briefing_ticks / 2) {
            dashboard.text(Anchor::top, {0, 22}, title, theme.player);
            dashboard.caption(44, mission.briefing, theme.gold);
            return;
        }
        dashboard.card(card_top(), title, theme.player, mission.briefing, 0, theme.player);
    }

    // The boss's health, in place of the orders.
    [[nodiscard]] int draw_boss(const BossType& boss) const {
        const BossFight fight{boss.kind};
        const BossState& state = world.boss.state;
        const int top = dashboard.boss(dashboard.wide() ? 8
                                       : width >= 320   ? 24
                                                        : 44,
                                       with_clock(Label(boss.kind.title)), fight.health(state));
        const bool news = !fight.beaten(state) && state.clock < hint_ticks / 2;
        return news ? dashboard.caption(top, fight.phase(state).news, theme.gold) : top;
    }

    // Words, and the seconds that are left once those are few.
    [[nodiscard]] Label with_clock(Label words) const {
        const int seconds = now.time_left().value_or(99 * ticks_per_second) / ticks_per_second;
        if (seconds < 60) {
            words.append(Label("  0:", Digits{seconds, 2}));
        }
        return words;
    }

    // Returns where the next line may go.
    [[nodiscard]] int draw_orders() const {
        if (const BossType* boss = now.boss()) {
            return draw_boss(*boss);
        }
        const Progress& progress = world.progress;
        const Wave& wave = now.wave();
        Label orders = world.mode == Mode::endless
                           ? Label("WAVE ", progress.wave + 1, ": ", wave.orders)
                           : Label(wave.orders);
        const int left = wave.aim == Aim::hold ? (wave.time - progress.wave_time) / ticks_per_second
                         : wave.aim == Aim::rings ? world.objects.count<Ring>()
                         : wave.aim == Aim::rearm
                             ? 0
                             : now.enemies(wave.aim == Aim::sink) + now.reserves_left();
        if (left > 0 && wave.aim == Aim::douse && world.fire.burning > 0) {
            // A bare number would be taken for that of the flames.
            orders.append(Label(" (", left, left == 1 ? " RAIDER)" : " RAIDERS)"));
        } else if (left > 0) {
            orders.append(Label(" (", left, ")"));
        } else if (wave.aim == Aim::douse && world.fire.burning > 0) {
            orders = Label("PUT OUT THE FIRE (", world.fire.burning, ")");
        }
        orders = with_clock(orders);
        // On a narrow screen they are in the way, so they soon shrink to their number.
        if (!dashboard.wide() && progress.wave_time >= hint_ticks && left > 0) {
            const Label brief = with_clock(Label(left, wave.aim == Aim::hold ? " SEC" : " LEFT"));
            dashboard.text(Anchor::top, {0, 22}, brief, white);
            return 44;
        }
        const bool fresh = progress.wave_time < 150 && blink();
        const int top =
            dashboard.caption(dashboard.wide() ? 10 : 44, orders, fresh ? theme.gold : white);
        const bool hinted =
            world.mode == Mode::missions
                ? view.teaches(world.status.level) && progress.wave_time < hint_ticks
                : view.hints && (world.mode == Mode::lesson || progress.wave_time < hint_ticks);
        return hinted ? dashboard.caption(top, world.pilot.assisted ? wave.hint : wave.full_hint,
                                          theme.gold)
                      : top;
    }

    // A red arc round the sights, on the side that the harm came from: ahead is up.
    void draw_hurt() const {
        const Wound& wound = world.pilot.wound;
        if (wound.shown <= 0) {
            return;
        }
        const Vec3 seen = list.facing().undo(wound.from);
        const float bearing = atan2_deg(-seen.x, seen.z + seen.y);
        const Vec2 middle{to_float(width) / 2, to_float(height) / 2};
        const float radius = std::min(middle.x, middle.y) * 0.62F;
        const Color color = with_alpha(theme.danger, std::min(to_float(wound.shown) / 20, 0.9F));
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
        const Color alarm = dashboard.alarm(20);
        const auto shout = [&](std::string_view word, Color color) {
            dashboard.text(Anchor::top, {0, y - Dashboard::margin}, word, color, 2);
        };
        const auto advise = [&](std::string_view line) {
            if (view.hints) {
                dashboard.text(Anchor::top, {0, y + 18 - Dashboard::margin}, line, white);
            }
        };
        const std::string_view evasion =
            rules.roll.time > 0 ? "TAP {left} TWICE TO ROLL" : "TURN HARD";
        const int rearming = world.pilot.rearming;
        if (!world.flying()) {
            static constexpr std::array<std::string_view, 7> causes{
                "SHOT DOWN", "HIT BY A MISSILE", "CRASHED",      "HIT THE TREES",
                "RAMMED",    "HIT BY LAVA",      "FLEW TOO HIGH"};
            shout(name_of(world.pilot.wound.cause, causes), theme.danger);
            advise(world.status.lives == 1 ? Label("LAST AIRCRAFT")
                                           : Label(world.status.lives, " AIRCRAFT LEFT"));
        } else if (now.ground_ahead()) {
            shout("PULL UP", alarm);
            advise("{down} CLIMBS");
        } else if (world.pilot.stunts.high > 0) {
            shout("TOO HIGH", alarm);
            advise("DIVE UNDER THE BARRAGE");
        } else if (now.threat(world.body()) != nullptr) {
            shout("MISSILE", alarm);
            advise(now.release() == Release::flare ? "{action} DROPS A FLARE" : evasion);
        } else if (rearming > 0) {
            const float share = to_float(rearming) / to_float(rules.pilot.rearm_time);
            shout(share < 1 ? "REARMING" : "REARMED", theme.good);
            dashboard.bar({width / 2 - 40, y + 19, 80, 4}, share, theme.good);
        } else if (world.plane().motion.stalled()) {
            shout("STALL", alarm);
            advise("NOSE DOWN FOR SPEED");
        } else if (length(level(world.body().position)) > rules.pilot.boundary) {
            shout("TURNING BACK", white);
        } else if (now.tailed()) {
            // Small red letters are lost in a sunset.
            dashboard.caption(y, "ON YOUR TAIL", blink(20) ? theme.gold : white, theme.danger);
        } else if (now.crippled() && world.ticks % 480 < 90) {
            shout("DAMAGED", alarm);
            advise(rules.pilot.restock > 0 ? "GREEN CRATES REPAIR" : "SKIM THE AIRSTRIP TO REPAIR");
        } else {
            return false;
        }
        return true;
    }
};

} // namespace

void draw_hud(const Frame& frame) {
    Hud{{frame}}.draw();
}

} // namespace halfspace::flight
