// What is shown once a mission is won: its medal, the choice of an upgrade, or the ending.
#include "flight/view/frame.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

constexpr std::array<std::string_view, 3> medal_names{"BRONZE", "SILVER", "GOLD"};

struct Debriefing : HudPart {
    void draw_medal() const {
        const Progress& progress = world.progress;
        const auto medal = static_cast<std::size_t>(std::max(progress.medal, 1) - 1);
        const Color metal = medal_color(hues, medal);
        const int top =
            dashboard
                .card(card_top(), world.mode == Mode::lesson ? "LESSON PASSED" : "MISSION WON",
                      theme.player, "", 4, theme.player)
                .y;
        const Vec2 disc{to_float(width) / 2 - 72, to_float(top) + 24};
        pen(theme.danger).triangle(disc + Vec2{-10, -24}, disc + Vec2{0, -24}, disc + Vec2{3, 0});
        pen(white).triangle(disc + Vec2{10, -24}, disc + Vec2{0, -24}, disc + Vec2{-3, 0});
        pen(metal).disc(disc, 12);
        pen(with_alpha(theme.ink, 0.5F))
            .triangle(disc + Vec2{0, -8}, disc + Vec2{6, 6}, disc + Vec2{-6, 6});
        const int x = width / 2 - 44;
        list.text(x, top + 3, Label(medal_names[medal], " MEDAL"), {metal});
        list.text(x, top + 3 + Dashboard::line_height,
                  Label(floor_to_int(100 * now.ground.forest()), "% OF THE FOREST"));
        list.text(x, top + 3 + 2 * Dashboard::line_height, Label("BONUS ", progress.bonus),
                  {theme.gold});
    }

    void draw_upgrades() const {
        const Career& career = world.career;
        const int left = std::max(rules.run.choice - career.choosing, 0) / ticks_per_second + 1;
        const int top =
            dashboard
                .card(card_top(), "PICK AN UPGRADE", theme.player,
                      Label("{left} {right} CHOOSE   {action} TAKE   0:", Digits{left, 2}), 0,
                      theme.player)
                .y +
            12;
        const int pitch = std::min((width - 8) / 3, 130);
        for (int i = 0; i < 3; ++i) {
            const Upgrade& upgrade = rules.upgrades[career.offers[static_cast<std::size_t>(i)]];
            const bool pointed = i == career.pointer;
            const int middle = width / 2 + (i - 1) * pitch;
            const int y = top + (pointed ? 0 : 6);
            const Color color = pointed ? theme.gold : theme.dim;
            dashboard.panel({middle - pitch / 2 + 2, y, pitch - 4, 52},
                            pointed ? std::optional(theme.gold) : std::nullopt);
            draw_emblem(upgrade.perk, {to_float(middle), to_float(y + 20)}, color);
            dashboard.tag(Vec2{to_float(middle), to_float(y + 39)}, upgrade.name,
                          {pointed ? white : theme.dim, Align::centre});
            if (pointed) {
                dashboard.caption(top + 68, upgrade.hint, theme.gold);
            }
        }
    }

    // The story comes a line at a time, along the bottom, and leaves the picture to the island.
    void draw_ending() const {
        const Career& career = world.career;
        const Ground& ground = now.ground;
        const int lost = world.scars.lost_earlier + world.scars.trees_lost;
        const std::array lines{
            Label("THE RAIDERS ARE GONE, AND THE FIRES ARE OUT"),
            Label(ground.island.trees() - lost, " OF ", ground.island.trees(), " TREES STAND HERE"),
            Label("YOU SAVED ", career.trees_saved, " TREES AND BEAT ", career.kills, " RAIDERS"),
            Label("WHAT BURNT WILL GROW BACK. GOLD MEDALS: ", career.golds)};
        if (!world.status.over) {
            const float share = to_float(career.finale) / to_float(rules.run.ending + 1);
            dashboard.text(Anchor::top, {0, 10}, "THE FOREST STANDS", theme.gold, 2);
            dashboard.footer(lines[static_cast<std::size_t>(clamp(share * 4, 0, 3))], white,
                             theme.player);
        }
    }

private:
    void draw_emblem(Perk perk, Vec2 at, Color color) const {
        const Pen ink = pen(color);
        const Pen water = pen(hues.sky[3]);
        switch (perk) {
        case Perk::guns:
            for (const float x : {-8.F, 0.F, 8.F}) {
                ink.line(at + Vec2{x, 11}, at + Vec2{x, -4}, 5);
                ink.arrow(at + Vec2{x, -12}, {0, -1}, 7);
            }
            break;
        case Perk::armour:
            ink.line(at - Vec2{0, 11}, at, 22);
            ink.triangle(at - Vec2{11, 0}, at + Vec2{11, 0}, at + Vec2{0, 13});
            break;
        case Perk::splash:
            ink.ring(at + Vec2{0, 1}, 13, 16, 2);
            [[fallthrough]];
        case Perk::tank:
            water.disc(at + Vec2{0, 4}, 7);
            water.triangle(at + Vec2{-6.5F, 2}, at + Vec2{6.5F, 2}, at - Vec2{0, 11});
            break;
        case Perk::blast:
            for (int ray = 0; ray < 8; ++ray) {
                ink.arrow(at + clock_hand(to_float(ray) * 45) * 14, clock_hand(to_float(ray) * 45),
                          10);
            }
            break;
        case Perk::restock:
            ink.line(at + Vec2{-9, 9}, at + Vec2{5, -5}, 5);
            ink.arrow(at + Vec2{12, -12}, {0.7F, -0.7F}, 12);
            break;
        case Perk::roll:
            ink.ring(at, 9, 16, 3);
            ink.arrow(at + Vec2{11, 8}, {0, 1}, 11);
            break;
        default:
            pen(theme.good).line(at - Vec2{11, 0}, at + Vec2{11, 0}, 7);
            pen(theme.good).line(at - Vec2{0, 11}, at + Vec2{0, 11}, 7);
        }
    }
};

} // namespace

void draw_debriefing(const Frame& frame) {
    const Debriefing page{{frame}};
    if (frame.world.career.finale > 0) {
        page.draw_ending();
    } else if (frame.world.career.choosing > 0) {
        page.draw_upgrades();
    } else {
        page.draw_medal();
    }
}

} // namespace halfspace::flight
