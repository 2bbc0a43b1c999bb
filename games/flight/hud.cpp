// The words on the screen.
#include "flight/hud.hpp"

#include "game/game.hpp"
#include "game/view.hpp"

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

} // namespace

Hud::Hud(const Frame& frame)
    : frame_(frame), list_(frame.list), now_(frame.now), world_(frame.now.world),
      width_(frame.list.width()), height_(frame.list.height()), ink_(frame.art.hues.ink[0]),
      dim_(frame.art.hues.steel[3]), friend_(frame.art.hues.teal[3]),
      danger_(frame.art.hues.fire[2]), gold_(frame.art.hues.fire[4]),
      good_(frame.art.hues.green[3]) {}

void Hud::draw(bool can_retry) const {
    const bool fighting = !world_.status.over && world_.progress.debrief == 0;
    if (fighting && world_.flying()) {
        draw_hurt();
        draw_sights();
    }
    if (world_.flying()) {
        draw_gauges();
    }
    draw_score();
    draw_forest();
    if (fighting) {
        // A narrow screen has one place for both.
        const bool briefing = world_.progress.mission_time < briefing_ticks;
        if (briefing || !draw_warning() || width_ >= 480) {
            draw_orders();
        }
    } else if (world_.status.over) {
        draw_ending(can_retry);
    } else {
        draw_debrief();
    }
}

void Hud::draw_score() const {
    dashboard_.score(world_.status.score);
    for (int life = 0; life < world_.status.lives; ++life) {
        const Vec2 tip{11 + to_float(life) * 12, 24};
        pen(ink_).arrow(tip - Vec2{0, 2}, {0, -1}, 13);
        pen(white).arrow(tip, {0, -1}, 9);
    }
    if (world_.pilot.chain > 1) {
        list_.text(88, 25, Label("X", world_.pilot.chain), {gold_, Align::right});
    }
}

void Hud::draw_forest() const {
    constexpr int length = 80;
    const float forest = now_.ground.forest();
    const auto& medals = now_.mission().medals;
    const bool low = forest < medals[0] + 0.06F;
    list_.text(width_ - 6, 6, Label("FOREST ", percent(forest), "%"),
               {low && blink(frame_.view, world_.ticks) ? gold_ : white, Align::right});
    // The bar is empty when the mission is lost.
    const auto share = [&](float alive) {
        return (alive - medals[0]) / std::max(1 - medals[0], 0.01F);
    };
    const int left = width_ - 6 - length;
    dashboard_.bar({left, 17, length, 5}, share(forest), low ? danger_ : good_);
    for (std::size_t i = 0; i < medals.size() && world_.mode == Mode::missions; ++i) {
        const Vec2 tip{to_float(left) + share(medals[i]) * length, 23};
        pen(ink_).arrow(tip - Vec2{0, 2}, {0, -1}, 10);
        pen(medal_color(frame_.art.hues, i)).arrow(tip, {0, -1}, 6);
    }
}

// Gives the top of the first line below the title.
int Hud::draw_banner(std::string_view title, Color color, int lines) const {
    constexpr int length = 236;
    const int top = std::max(height_ / 7, 38);
    dashboard_.panel({(width_ - length) / 2, top, length, 28 + lines * line_height}, color);
    list_.text(width_ / 2, top + 6, title, {color, Align::centre, 2});
    return top + 26;
}

void Hud::draw_orders() const {
    const Progress& progress = world_.progress;
    if (progress.mission_time < briefing_ticks) {
        const auto number =
            static_cast<std::size_t>(world_.status.level - 1) % now_.rules.missions.size();
        const std::string_view title = world_.mode == Mode::endless    ? "ENDLESS DEFENCE"
                                       : world_.mode == Mode::free     ? "FREE FLIGHT"
                                       : number < mission_names.size() ? mission_names[number]
                                                                       : "MISSION";
        list_.text(width_ / 2, draw_banner(title, friend_, 1), now_.mission().briefing,
                   {white, Align::centre});
        return;
    }
    const Wave& wave = now_.wave();
    Label orders = world_.mode == Mode::endless
                       ? Label("WAVE ", progress.wave + 1, ": ", wave.orders)
                       : Label(wave.orders);
    const int left = wave.aim == Aim::hold    ? (wave.time - progress.wave_time) / ticks_per_second
                     : wave.aim == Aim::rings ? world_.objects.count<Ring>()
                     : wave.aim == Aim::rearm ? 0
                                              : now_.enemies(wave.aim == Aim::sink);
    if (left > 0) {
        orders.append(Label(" (", left, ")"));
    }
    const int top = width_ >= 480 ? 10 : 42;
    // On a narrow screen they are in the way, so they soon shrink to their number.
    if (width_ < 480 && progress.wave_time >= hint_ticks && left > 0) {
        dashboard_.caption(8, Label(left, wave.aim == Aim::hold ? " SEC" : " LEFT"), white);
        return;
    }
    const bool fresh = progress.wave_time < 150 && blink(frame_.view, world_.ticks);
    dashboard_.caption(top, orders, fresh ? gold_ : white);
    const std::string& hint = wave.hints[world_.pilot.assisted ? 0 : 1];
    if (frame_.view.hints && !hint.empty() && progress.wave_time < hint_ticks) {
        dashboard_.caption(top + 16, hint, gold_);
    }
}

bool Hud::wants_airstrip() const {
    return now_.wave().aim == Aim::rearm || world_.plane().stores.bombs == 0 || now_.crippled();
}

// The sides of the picture redden at a hit, which from the cockpit would otherwise hardly show.
void Hud::draw_hurt() const {
    const int hurt = world_.plane().arms.hurt;
    if (hurt == 0 || frame_.view.reduce_flashing) {
        return;
    }
    const Color edge = with_alpha(danger_, std::min(0.3F + 0.06F * to_float(hurt), 0.8F));
    const Color clear = with_alpha(danger_, 0);
    const float width = to_float(width_ + 1);
    const float height = to_float(height_ + 1);
    for (const auto& [outer, inner] : {std::pair{0.F, 0.13F * width}, {width, 0.87F * width}}) {
        list_.quad(Layer::overlay,
                   {vertex({outer, 0, 0}, edge), vertex({inner, 0, 0}, clear),
                    vertex({inner, height, 0}, clear), vertex({outer, height, 0}, edge)});
    }
}

// Shows the most urgent thing that there is to say, well above the sights. False if there is none.
bool Hud::draw_warning() const {
    const int y = width_ >= 480 ? 44 : 36;
    const Color alarm = blink(frame_.view, world_.ticks, 20) ? gold_ : danger_;
    const auto shout = [&](std::string_view word, Color color) {
        list_.text(width_ / 2, y, word, {color, Align::centre, 2});
    };
    const auto advise = [&](std::string_view line) {
        if (frame_.view.hints) {
            list_.text(width_ / 2, y + 18, with_button_names(line, frame_.view.buttons),
                       {white, Align::centre});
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
        shout(share < 1 ? "REARMING" : "REARMED", good_);
        dashboard_.bar({width_ / 2 - 40, y + 19, 80, 4}, share, good_);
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

void Hud::draw_debrief() const {
    const Progress& progress = world_.progress;
    const auto medal = static_cast<std::size_t>(std::max(progress.medal, 1) - 1);
    const Color metal = medal_color(frame_.art.hues, medal);
    const int top = draw_banner("MISSION WON", friend_, 4);
    const Vec2 disc{to_float(width_) / 2 - 72, to_float(top) + 24};
    pen(danger_).triangle(disc + Vec2{-10, -24}, disc + Vec2{0, -24}, disc + Vec2{3, 0});
    pen(white).triangle(disc + Vec2{10, -24}, disc + Vec2{0, -24}, disc + Vec2{-3, 0});
    pen(metal).disc(disc, 12);
    pen(with_alpha(ink_, 0.5F)).triangle(disc + Vec2{0, -8}, disc + Vec2{6, 6}, disc + Vec2{-6, 6});
    const int x = width_ / 2 - 44;
    list_.text(x, top + 3, Label(medal_names[medal], " MEDAL"), {metal});
    list_.text(x, top + 3 + line_height, Label(percent(now_.ground.forest()), "% OF THE FOREST"));
    list_.text(x, top + 3 + 2 * line_height, Label("BONUS ", progress.bonus), {gold_});
}

void Hud::draw_ending(bool can_retry) const {
    const Ending ending = world_.progress.ending;
    const int top = draw_banner(ending == Ending::won           ? "THE FOREST STANDS"
                                : ending == Ending::forest_lost ? "FOREST LOST"
                                                                : "NO AIRCRAFT LEFT",
                                ending == Ending::won ? good_ : danger_, 2);
    list_.text(
        width_ / 2, top,
        Label("SCORE ", world_.status.score, "   FOREST ", percent(now_.ground.forest()), "%"),
        {white, Align::centre});
    if (can_retry) {
        dashboard_.retry(top + line_height, "FLY AGAIN");
    }
}

} // namespace halfspace::flight
