// Banners, warnings, hints and the tally.
#include "fortress/hud.hpp"
#include "game/hint.hpp"

namespace halfspace::fortress {
namespace {

constexpr int banner_width = 220;
// How long a hint stays, in rows of the map, and a piece of news, in ticks.
constexpr int hint_rows = 13;
constexpr std::uint32_t news_ticks = 130;

bool roomy(const DrawList& list) {
    return list.width() >= 520;
}

// Messages stay above anywhere that the ship can be: between the corners' text if there is room.
int message_top(const DrawList& list) {
    return roomy(list) ? 12 : 44;
}

} // namespace

void Hud::draw_banner(DrawList& list, int top, std::string_view title, Color color,
                      int lines_below) const {
    const int middle = list.width() / 2;
    draw_panel(list,
               {middle - banner_width / 2, top - 3, banner_width, 27 + lines_below * line_height});
    list.text(middle, top + 3, title, {color, Align::centre, 2});
}

void Hud::advise(DrawList& list, std::string_view line, Color color) const {
    const int middle = list.width() / 2;
    const int width = list.font().width(line);
    draw_panel(list, {middle - width / 2 - 5, message_top(list) - 4, width + 10, 15});
    list.text(middle, message_top(list), line, {color, Align::centre});
}

void Hud::draw_game_over(DrawList& list, const World& world, const View& view,
                         bool can_retry) const {
    const int middle = list.width() / 2;
    const int top = list.height() / 4;
    draw_banner(list, top, "GAME OVER", danger_, 2);
    list.text(middle, top + 24,
              Label("SCORE ", world.status.score, "   LEVEL ", world.status.level),
              {white, Align::centre});
    if (can_retry) {
        list.text(middle, top + 24 + line_height,
                  with_button_names("PRESS {fire} TO RETRY", view.buttons),
                  {blink(view, world.ticks) ? gold_ : white, Align::centre});
    }
}

void Hud::draw_tally(DrawList& list, const World& world) const {
    const std::array labels{Label("WARDEN DOWN"), Label(world.feats.kills, " TARGETS"),
                            Label("FUEL LEFT"), Label("NO SHIP LOST")};
    const int middle = list.width() / 2;
    const int top = message_top(list) + 6;
    draw_banner(list, top, Label("LEVEL ", world.status.level, " CLEAR"), player_,
                static_cast<int>(labels.size()));
    for (int line = 0; line < world.tally.paid; ++line) {
        const auto index = static_cast<std::size_t>(line);
        const int bonus = world.tally.bonuses[index];
        const int y = top + 24 + line * line_height;
        list.text(middle - 85, y, labels[index], {bonus > 0 ? white : frame_});
        list.text(middle + 85, y, Label(bonus), {bonus > 0 ? gold_ : frame_, Align::right});
    }
}

// Shows the most urgent thing that is wrong. False if nothing is.
bool Hud::draw_warning(DrawList& list, const World& world, const View& view) const {
    const Rules& rules = data_.rules;
    const Ship& ship = world.ship();
    const Color alarm = blink(view, world.ticks) ? gold_ : danger_;
    if (ship.wrecked > 0) {
        advise(list,
               world.status.lives == 1 ? Label("LAST SHIP")
                                       : Label(world.status.lives, " SHIPS LEFT"),
               white);
    } else if (ship.high > 0 && ship.high >= rules.missile.patience - rules.missile.lock_warning) {
        advise(list, "MISSILE LOCK: GET DOWN", alarm);
    } else if (ship.fuel <= rules.ship.low_fuel) {
        advise(list, ship.fuel > 0 ? "LOW FUEL: SHOOT GREEN" : "OUT OF FUEL", alarm);
    } else {
        return false;
    }
    return true;
}

void Hud::draw_messages(DrawList& list, const World& world, const View& view) const {
    const int top = message_top(list);
    const auto subtitle = [&](std::string_view line) {
        list.text(list.width() / 2, top + 24, line, {gold_, Align::centre});
    };
    if (world.tally.ticks > 0) {
        draw_tally(list, world);
        return;
    }
    const Boss* boss = world.objects.get<Boss>(world.boss);
    if (boss != nullptr && boss->clock > 0 && boss->clock < data_.rules.boss.announcement) {
        draw_banner(list, top, Label("PHASE ", static_cast<int>(boss->phase) + 1), danger_, 1);
        subtitle(data_.rules.boss.phases[boss->phase].name);
        return;
    }
    if (draw_warning(list, world, view)) {
        return;
    }
    if (world.ticks - world.stage_began < news_ticks) {
        const std::string_view name = stage_names[static_cast<std::size_t>(world.status.stage - 1)];
        // On a small screen a banner would cover the stage's first wall.
        if (world.status.stage > 1 && !roomy(list)) {
            advise(list, name, player_);
            return;
        }
        draw_banner(list, top, name, player_, 1);
        subtitle(Label("LEVEL ", world.status.level, ": ", data_.layout(world).name));
        return;
    }
    if (world.extra_life_at > 0 && world.ticks - world.extra_life_at < news_ticks) {
        advise(list, "EXTRA SHIP", good_);
        return;
    }
    const int here = row_at(world.ship_body().position.z);
    for (int row = here; view.hints && world.status.level == 1 && row > here - hint_rows; --row) {
        if (const std::string& hint = data_.row(world, row).hint; !hint.empty()) {
            advise(list, with_button_names(hint, view.buttons), row == here ? white : gold_);
            return;
        }
    }
}

} // namespace halfspace::fortress
