// Marks that follow things in the world: sights, boxes, and arrows to what is off the screen.
#include "flight/view/frame.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

// The gunsight and the lead marker are both drawn this many metres ahead, so that they agree.
constexpr float sight_range = 320;

struct Sights : HudPart {
    // The tips of the arrows so far.
    Few<Vec2, 32> arrows{};

    // Arrows take their places in this order.
    void draw() {
        if (const Body* missile = now.threat(world.body())) {
            point_out(missile->position, theme.gold, "!", true);
        }
        if (const Body* hull = unseen_boss()) {
            const bool flashing = boss_menaces() && blink(16);
            point_out(hull->position, flashing ? theme.gold : art.shell[1], "BOSS", true);
        }
        draw_fire_marks();
        world.objects.each([&](const Ward& ward, const Body& body) {
            if (ward.hurt > 0) {
                point_out(body.position + skyward * 45, theme.player, "HELP");
            }
        });
        if (const Body* ring = now.next_ring()) {
            point_out(ring->position + skyward * (rules.ring_radius * 1.1F), theme.gold);
        }
        if (wants_airstrip() && world.pilot.rearming == 0) {
            point_out(Airstrip::centre, theme.player, "REARM");
        }
        for (const bool menace : {true, false}) {
            each_target(world, [&](const Body& enemy) {
                if (now.menaces(enemy) == menace) {
                    draw_enemy(enemy, menace);
                }
            });
        }
        if (const auto& end = view.ghost_end) {
            const Vec3 flag =
                level(end->position) + skyward * (now.ground.surface(end->position) + 90);
            dashboard.tag(flag, 0, "BEST", theme.gold);
        }
        draw_gunsight();
        draw_bombsight();
    }

private:
    // One that could shoot is marked larger, and flashes.
    void draw_enemy(const Body& enemy, bool menace) {
        if (enemy.self == world.pilot.target && list.sees(enemy.position, 1)) {
            draw_target(enemy);
        } else if (enemy.parent) {
            draw_weak_point(enemy);
        } else {
            point_out(enemy.position + skyward * (0.7F * apparent_radius(enemy)),
                      menace && blink(16) ? theme.gold : theme.danger, {}, menace);
        }
    }

    void draw_weak_point(const Body& part) const {
        if (const auto place = list.project(part.position)) {
            pen(theme.ink).ring(*place, 5, 4, 3);
            pen(theme.gold).ring(*place, 5.5F, 4);
        }
    }

    // The way to the worst fire, or with an empty tank to water.
    void draw_fire_marks() {
        const Wildfire& fire = world.fire;
        const bool thirsty =
            now.wave().aim == Aim::scoop || (fire.burning > 0 && world.pilot.tank.loads == 0);
        if (thirsty && !now.skimming()) {
            point_out(now.ground.island.water_near(world.body().position), hues.sky[3], "WATER",
                      true);
        } else if (fire.burning > 0 && world.pilot.tank.nearby == 0) {
            point_out(fire.hotspot + skyward * 40, hues.fire[3], fire.near_homes ? "HOMES" : "FIRE",
                      fire.near_homes);
        }
    }

    [[nodiscard]] float apparent_radius(const Body& enemy) const {
        return enemy.shape.radius *
               magnified(enemy.position, now.airborne(enemy.self) && !enemy.parent);
    }

    // A pointer over a point that is in view, and otherwise an arrow that shows which way to turn.
    void point_out(Vec3 point, Color color, std::string_view name = {}, bool urgent = false) {
        const Vec2 middle{to_float(width) / 2, to_float(height) / 2};
        const auto place = list.project(point);
        Vec2 way{0, 1};
        Vec2 tip;
        float size = urgent ? 10 : 7;
        if (place && std::abs(place->x - middle.x) < middle.x - 4 && place->y > 10 &&
            place->y < middle.y * (inside ? 1.5F : 2)) {
            tip = *place - Vec2{0, 3};
            if (covers_text(tip - way * (size / 2), size)) {
                return;
            }
        } else {
            const Vec3 seen = list.facing().undo(point - eye);
            // What is behind is shown to one side, which is the way to turn to it.
            const float aside = seen.x + std::min(seen.z, 0.F) * (seen.x > 0 ? -1.F : 1.F);
            const Vec3 flat = normalized({-aside, -seen.y, 0}, {1, 0, 0});
            way = {flat.x, flat.y};
            tip = middle +
                  Vec2{way.x * std::min(middle.x - 8, middle.y * 1.3F), way.y * middle.y * 0.55F};
            size = urgent ? 17.F : length(point - eye) < 600 ? 13.F : 10.F;
            // It comes in towards the middle, so as not to lie on the orders.
            for (int tries = 0; tries < 8 && covers_text(tip - way * (size / 2), size); ++tries) {
                tip = tip - way * 6;
            }
            const auto room = take_room(tip, urgent || !name.empty());
            if (!room || (!urgent && name.empty() && covers_text(*room - way * (size / 2), size))) {
                return;
            }
            tip = *room;
        }
        dashboard.arrow(tip, way, size, color);
        const Vec2 label =
            tip - way * (size + 7) - Vec2{way.x * to_float(list.font().width(name)) / 2, 3};
        dashboard.tag(label, name, {color, Align::centre});
    }

    // Arrows that lie on each other cannot be read. One that must show steps up or down to a free
    // place; any other tries one step, and is then left out, as its neighbours point the same way.
    [[nodiscard]] std::optional<Vec2> take_room(Vec2 tip, bool must_show) {
        constexpr float pitch = 14;
        for (const float step : {0.F, -1.F, 1.F, -2.F, 2.F}) {
            const Vec2 place = tip + Vec2{0, step * pitch};
            const bool is_free = std::none_of(arrows.begin(), arrows.end(), [&](Vec2 other) {
                return std::abs(other.x - place.x) < pitch &&
                       std::abs(other.y - place.y) < pitch - 1;
            });
            if (is_free && !arrows.full()) {
                arrows.add(place);
                return place;
            }
            if (!must_show && step > 0) {
                return std::nullopt;
            }
        }
        return tip;
    }

    [[nodiscard]] bool covers_text(Vec2 centre, float size) const {
        const int side = round_to_int(size);
        return !list.is_free(
            {round_to_int(centre.x) - side / 2, round_to_int(centre.y) - side / 2, side, side});
    }

    void draw_gunsight() const {
        const Body& body = world.body();
        const auto place =
            list.project(body.position + world.plane().motion.axes.forward * sight_range);
        if (!place) {
            return;
        }
        const Vec2 centre{std::floor(place->x) + 0.5F, std::floor(place->y) + 0.5F};
        for (const Vec2 way : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}}) {
            pen(with_alpha(theme.ink, 0.5F)).line(centre + way * 3.5F, centre + way * 11.5F, 3);
            pen(white).line(centre + way * 4.5F, centre + way * 10.5F);
        }
        pen(white).square(centre - Vec2{0.5F, 0.5F}, 1);
    }

    // The reach of a bomb or a load of water, laid on the ground where it would land.
    void draw_bombsight() const {
        const Tank& tank = world.pilot.tank;
        const bool water = now.release() == Release::water;
        const bool bomb = now.release() == Release::bomb && world.plane().stores.bombs > 0;
        if (!water && !(bomb && (target != nullptr || tank.nearby > 0))) {
            return;
        }
        const Vec3 impact = now.bomb_impact(world.body());
        const float blast = water ? now.splash() : now.blast();
        const bool on = (water && tank.sighted > 0) ||
                        (target != nullptr && length(level(target->position - impact)) < blast);
        const Color color = water ? (on ? white : hues.sky[3]) : on ? theme.gold : theme.player;
        // From low down it would be a line, so its far side is raised.
        const Vec3 sight = normalized(impact - eye);
        const Vec3 slope = level(sight) * std::max(0.25F + sight.y, 0.F);
        const auto rim = [&](int corner) {
            const Vec2 way = clock_hand(to_float(corner) * 18) * (blast * 0.8F);
            return list.project(impact + Vec3{way.x, way.x * slope.x + way.y * slope.z, way.y});
        };
        auto from = rim(0);
        for (int corner = 1; corner <= 20; ++corner) {
            const auto to = rim(corner);
            if (from && to) {
                pen(water ? hues.sky[1] : theme.ink)
                    .line(*from + Vec2{0, 1}, *to + Vec2{0, 1}, 2.5F);
                pen(color).line(*from, *to, on ? 2.F : 1.5F);
            }
            from = to;
        }
        if (const auto centre = list.project(impact)) {
            pen(color).ring(*centre, 2, 4, 2);
            if (on && now.bombs_falling() == 0) {
                dashboard.tag(impact, -8, "DROP", color);
            }
        }
    }

    void draw_target(const Body& enemy) const {
        const auto place = list.project(enemy.position);
        if (!place) {
            return;
        }
        const Body& body = world.body();
        const float distance = length(enemy.position - body.position);
        const float half = clamp(apparent_radius(enemy) * focal / (distance + 1) + 4, 10, 44);
        const bool flashing = now.menaces(enemy) && blink(16);
        const Color color = now.locked() ? theme.danger : flashing ? hues.fire[3] : white;
        pen(theme.ink).brackets(*place + Vec2{1, 1}, half);
        pen(color).brackets(*place, half);
        // To one side, as the gunsight is often just above.
        dashboard.tag(*place + Vec2{half + 4, -half - 2},
                      now.locked() ? Label("LOCK") : Label(round_to_int(distance / 10) * 10),
                      {now.locked() ? theme.gold : white});
        // The seeker's diamond closes on the box.
        if (world.pilot.lock > 0) {
            const float open = 1 - to_float(world.pilot.lock) / to_float(rules.targeting.lock_time);
            pen(now.locked() ? theme.danger : theme.gold)
                .ring(*place, half * 1.4F + 22 * open, 4, now.locked() ? 2 : 1);
        }
        const Gun& gun = now.aircraft().unit.gun;
        const auto marker = list.project(body.position + lead(body, enemy, gun) * sight_range);
        if (marker && distance < gun.range && world.objects.get<Plane>(enemy.self) != nullptr) {
            pen(theme.ink).ring(*marker, 2, 10, 4);
            pen(theme.player).ring(*marker, 3, 10, 2);
        }
    }

    [[nodiscard]] bool wants_airstrip() const {
        // Where stores come back by themselves, it is worth a visit only if it is near.
        const bool worth_it =
            rules.pilot.restock == 0 || Airstrip::distance(world.body().position) < 400;
        return now.wave().aim == Aim::rearm ||
               (worth_it && (world.plane().stores.bombs == 0 || now.crippled()));
    }
};

} // namespace

void draw_sights(const Frame& frame) {
    Sights{{frame}}.draw();
}

} // namespace halfspace::flight
