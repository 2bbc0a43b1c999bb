#include "fortress/hud.hpp"

#include "draw/label.hpp"
#include "game/hint.hpp"

namespace halfspace::fortress {
namespace {

constexpr int margin = 7;
constexpr int line_height = 12;
constexpr int banner_width = 220;
// In rows of the map: how long a message stays, and how early the altimeter shows a wall.
constexpr int hint_rows = 14;
constexpr int banner_rows = 9;
constexpr int wall_warning_rows = 17;

// Messages stay above anywhere that the ship can be: between the corners' text if there is room.
int message_top(const DrawList& list) {
    return margin + (list.width() >= 480 ? 5 : 37);
}

bool blink(const World& world) {
    return world.ticks % 30 < 18;
}

// An arrowhead of rows that start one dot wide, pointing up; or of columns, pointing left.
void draw_arrowhead(DrawList& list, int x, int y, int size, bool upright, Color color) {
    for (int i = 0; i < size; ++i) {
        list.rect(upright ? raster::Rect{x - i, y + 2 * i, 2 * i + 1, 2}
                          : raster::Rect{x + i, y - i, 1, 2 * i + 1},
                  color);
    }
}

const Wall* next_wall(const Stage& stage, float rail) {
    for (int row = row_at(rail); row <= row_at(rail) + wall_warning_rows; ++row) {
        if (const auto wall = stage.row(row).wall) {
            return &stage.walls[*wall];
        }
    }
    return nullptr;
}

// Whether a ship that keeps this place in the box would hit the wall.
bool in_the_way(const Wall& wall, const Shape& ship, float x, float y) {
    return std::any_of(wall.blocks.begin(), wall.blocks.end(), [&](const Bounds& block) {
        return overlap(ship, {x, y, 0}, box(block.size()), block.center());
    });
}

} // namespace

void Hud::draw(DrawList& list, const World& world, const ButtonNames& buttons,
               bool can_retry) const {
    draw_score(list, world);
    draw_fuel(list, world);
    draw_altimeter(list, world);
    if (!world.status.over) {
        draw_messages(list, world, buttons);
        return;
    }
    const int middle = list.width() / 2;
    const int top = list.height() / 4;
    draw_banner(list, top, "GAME OVER", danger_, 2);
    list.text(middle, top + 24,
              Label("SCORE ", world.status.score, "   LEVEL ", world.status.level),
              {white, Align::centre});
    if (can_retry) {
        list.text(middle, top + 24 + line_height,
                  with_button_names("PRESS {fire} TO RETRY", buttons),
                  {blink(world) ? gold_ : white, Align::centre});
    }
}

void Hud::draw_panel(DrawList& list, const raster::Rect& area) const {
    const auto [x, y, width, height] = area;
    list.rect({x, y, width, height}, with_alpha(ink_, 0.82F));
    list.rect({x, y - 1, width, 1}, frame_);
    list.rect({x, y + height, width, 1}, frame_);
    list.rect({x - 1, y, 1, height}, frame_);
    list.rect({x + width, y, 1, height}, frame_);
}

void Hud::draw_banner(DrawList& list, int top, std::string_view title, Color color,
                      int lines_below) const {
    const int middle = list.width() / 2;
    draw_panel(list,
               {middle - banner_width / 2, top - 3, banner_width, 27 + lines_below * line_height});
    list.text(middle, top + 3, title, {color, Align::centre, 2});
}

void Hud::draw_score(DrawList& list, const World& world) const {
    list.text(margin, margin, Label(Digits{world.status.score, 6}), {.scale = 2});
    list.text(list.width() - margin, margin, Label("LEVEL ", world.status.level),
              {label_, Align::right});
    for (int life = 0; life < world.status.lives; ++life) {
        const int x = margin + 5 + 13 * life;
        const int y = margin + 19;
        draw_arrowhead(list, x, y - 2, 6, true, ink_);
        draw_arrowhead(list, x, y, 4, true, white);
        list.rect({x - 4, y + 6, 2, 3}, label_);
        list.rect({x + 3, y + 6, 2, 3}, label_);
        list.rect({x, y + 3, 1, 3}, label_);
    }
}

void Hud::draw_fuel(DrawList& list, const World& world) const {
    constexpr int cells = 20;
    const int pitch = list.width() >= 480 ? 7 : 5;
    const int x = list.width() - margin - 3 - cells * pitch;
    const int y = list.height() - margin - 11;
    const ShipRules& rules = data_.rules.ship;
    const bool low = world.ship().fuel <= rules.low_fuel;
    const float filled = to_float(world.ship().fuel) / to_float(rules.fuel) * cells;
    draw_panel(list, {x - 36, y - 3, cells * pitch + 38, 13});
    list.text(x - 32, y, "FUEL", {low && blink(world) ? danger_ : gold_});
    for (int cell = 0; cell < cells; ++cell) {
        const bool full = to_float(cell) < filled;
        const Color color = !full ? empty_ : (low ? danger_ : good_);
        list.rect({x + cell * pitch, y, pitch - 1, 7}, color);
        if (full) {
            list.rect({x + cell * pitch, y, pitch - 1, 2}, mix_colors(color, white, 0.5F));
        }
    }
}

void Hud::draw_altimeter(DrawList& list, const World& world) const {
    constexpr int cells = 20;
    const int pitch = list.height() >= 320 ? 6 : 4;
    const int x = margin + 4;
    const int bottom = list.height() - margin - 4;
    const FlightRules& flight = data_.rules.flight;
    const Body& ship = world.ship_body();
    const float lowest = flight.rail_height - flight.reach;
    const float share = clamp((ship.position.y - lowest) / (2 * flight.reach), 0, 1);
    const Wall* wall = next_wall(data_.stage, ship.position.z);

    draw_panel(list, {x - 3, bottom - cells * pitch - 2, 17, cells * pitch + 4});
    list.text(x - 4, bottom - cells * pitch - 13, "ALT", {label_});
    for (int cell = 0; cell < cells; ++cell) {
        const int y = bottom - (cell + 1) * pitch;
        const float level = (to_float(cell) + 0.5F) / cells;
        list.rect({x, y, 6, pitch - 1}, cell == 0 || level <= share ? player_ : empty_);
        // Beside it, the next wall: red where it would be hit from this lane, green in its gap.
        if (wall != nullptr) {
            const bool blocked =
                in_the_way(*wall, ship.shape, ship.position.x, lowest + level * 2 * flight.reach);
            list.rect({x + 7, y, blocked ? 5 : 2, pitch}, blocked ? danger_ : good_);
        } else if (cell % 2 == 0) {
            list.rect({x + 8, y + pitch - 2, cell % 4 == 0 ? 4 : 2, 1}, frame_);
        }
    }
    const bool doomed =
        wall != nullptr && in_the_way(*wall, ship.shape, ship.position.x, ship.position.y);
    const int y = bottom - 2 - round_to_int(share * to_float(cells * pitch - 4));
    draw_arrowhead(list, x + 12, y, 7, false, ink_);
    draw_arrowhead(list, x + 13, y, 5, false, doomed && blink(world) ? danger_ : white);
}

void Hud::draw_messages(DrawList& list, const World& world, const ButtonNames& buttons) const {
    const Stage& stage = data_.stage;
    const int here = row_at(world.ship_body().position.z);
    const int middle = list.width() / 2;
    const int y = message_top(list);
    const Section& section = stage.sections[stage.row(here).section];
    list.text(list.width() - margin, margin + line_height - 1, section.name, {white, Align::right});
    if (world.laps > 0 && here % stage.length() < banner_rows) {
        draw_banner(list, y, Label("LEVEL ", world.status.level), player_, 1);
        list.text(middle, y + 24, Label("FORTRESS CLEARED  +", data_.rules.level.bonus),
                  {gold_, Align::centre});
        return;
    }

    const auto advise = [&](std::string_view line, Color color) {
        const int width = list.font().width(line);
        draw_panel(list, {middle - width / 2 - 5, y - 4, width + 10, 15});
        list.text(middle, y, line, {color, Align::centre});
    };
    const Ship& ship = world.ship();
    if (ship.wrecked == 0 && ship.fuel <= data_.rules.ship.low_fuel) {
        advise(ship.fuel > 0 ? "LOW FUEL: SHOOT GREEN TANKS" : "OUT OF FUEL",
               blink(world) ? gold_ : danger_);
        return;
    }
    for (int row = here; world.laps == 0 && row >= 0 && row > here - hint_rows; --row) {
        if (!stage.row(row).hint.empty()) {
            advise(with_button_names(stage.row(row).hint, buttons), row == here ? white : gold_);
            return;
        }
    }
}

} // namespace halfspace::fortress
