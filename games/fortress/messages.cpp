// Banners, warnings, hints and the tally.
#include "fortress/hud.hpp"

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

void Hud::draw_banner(int top, std::string_view title, Color color, int lines_below) const {
    const int middle = list_.width() / 2;
    dashboard_.panel(
        {middle - banner_width / 2, top - 3, banner_width, 27 + lines_below * line_height});
    list_.text(middle, top + 3, title, {color, Align::centre, 2});
}

void Hud::advise(std::string_view line, Color color) const {
    dashboard_.caption(message_top(list_), line, color);
}

void Hud::draw_game_over(bool can_retry) const {
    const int middle = list_.width() / 2;
    const int top = list_.height() / 4;
    draw_banner(top, "GAME OVER", danger_, 2);
    list_.text(middle, top + 24,
               Label("SCORE ", world_.status.score, "   LEVEL ", world_.status.level),
               {white, Align::centre});
    if (can_retry) {
        dashboard_.retry(top + 24 + line_height);
    }
}

void Hud::draw_tally() const {
    const std::array labels{Label("WARDEN DOWN"), Label(world_.feats.kills, " TARGETS"),
                            Label("FUEL LEFT"), Label("NO SHIP LOST")};
    const int middle = list_.width() / 2;
    const int top = message_top(list_) + 6;
    draw_banner(top, Label("LEVEL ", world_.status.level, " CLEAR"), player_,
                static_cast<int>(labels.size()));
    for (int line = 0; line < world_.tally.paid; ++line) {
        const auto index = static_cast<std::size_t>(line);
        const int bonus = world_.tally.bonuses[index];
        const int y = top + 24 + line * line_height;
        list_.text(middle - 85, y, labels[index], {bonus > 0 ? white : frame_});
        list_.text(middle + 85, y, Label(bonus), {bonus > 0 ? gold_ : frame_, Align::right});
    }
}

// Shows the most urgent thing that is wrong. False if nothing is.
bool Hud::draw_warning() const {
    const Rules& rules = data_.rules;
    const Ship& ship = world_.ship();
    const Color alarm = blink(view_, world_.ticks) ? gold_ : danger_;
    if (ship.wrecked > 0) {
        advise(world_.status.lives == 1 ? Label("LAST SHIP")
                                        : Label(world_.status.lives, " SHIPS LEFT"),
               white);
    } else if (ship.high > 0 && ship.high >= rules.missile.patience - rules.missile.lock_warning) {
        advise("MISSILE LOCK: GET DOWN", alarm);
    } else if (ship.fuel <= rules.ship.low_fuel) {
        advise(ship.fuel > 0 ? "LOW FUEL: SHOOT GREEN" : "OUT OF FUEL", alarm);
    } else {
        return false;
    }
    return true;
}

void Hud::draw_messages() const {
    const int top = message_top(list_);
    if (world_.tally.ticks > 0) {
        draw_tally();
        return;
    }
    const Boss* boss = world_.objects.get<Boss>(world_.boss);
    if (boss != nullptr && boss->clock > 0 && boss->clock < data_.rules.boss.announcement) {
        // One line, as a banner would hide the Warden just as it makes its entrance.
        const std::string& name = data_.rules.boss.phases[boss->phase].name;
        dashboard_.caption(roomy(list_) ? 5 : 34,
                           list_.width() >= 320
                               ? Label("PHASE ", static_cast<int>(boss->phase) + 1, "  ", name)
                               : Label(name),
                           gold_, danger_);
        return;
    }
    if (draw_warning()) {
        return;
    }
    if (world_.ticks - world_.stage_began < news_ticks) {
        const std::string_view name =
            stage_names[static_cast<std::size_t>(world_.status.stage - 1)];
        // On a small screen a banner would cover the stage's first wall.
        if (world_.status.stage > 1 && !roomy(list_)) {
            advise(name, player_);
            return;
        }
        draw_banner(top, name, player_, 1);
        list_.text(list_.width() / 2, top + 24,
                   Label("LEVEL ", world_.status.level, ": ", data_.layout(world_).name),
                   {gold_, Align::centre});
        return;
    }
    if (world_.extra_life_at > 0 && world_.ticks - world_.extra_life_at < news_ticks) {
        advise("EXTRA SHIP", good_);
        return;
    }
    const int here = row_at(world_.ship_body().position.z);
    for (int row = here; view_.hints && world_.status.level == 1 && row > here - hint_rows; --row) {
        if (const std::string& hint = data_.row(world_, row).hint; !hint.empty()) {
            advise(hint, row == here ? white : gold_);
            return;
        }
    }
}

} // namespace halfspace::fortress
