// The instruments: in the corners of the chase view, and on the cockpit's panel.
#include "flight/view/frame.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

// From the middle of the radar to its rim, in metres.
constexpr float radar_range = 900;
constexpr float kilometres_an_hour = 3.6F;

struct Gauges : HudPart {
    void draw() const {
        const Vec2 size{to_float(width), to_float(height)};
        if (!inside) {
            const float radius = std::min(width, height) >= 300 ? 34 : 26;
            if (!dashboard.cramped()) {
                draw_horizon({radius * 0.75F + 6, size.y - radius * 0.75F - 6}, radius * 0.75F);
                draw_readings(round_to_int(radius * 1.5F) + 13, height - 34);
            }
            draw_radar({size.x - radius - 6, size.y - radius - 6}, radius);
            draw_stores(dashboard.cramped() ? 2 : width - round_to_int(radius * 2) - 74,
                        height - 54);
            return;
        }
        // The panel is part of the scene, so it grows with the picture's height.
        const float radius = std::min(size.x, size.y) * 0.088F;
        const Vec2 middle{size.x / 2, size.y * 0.888F};
        const Vec2 step{radius * 2.25F, 0};
        draw_radar(middle, radius * 1.1F);
        draw_horizon(middle - step, radius * 0.88F);
        draw_stores(round_to_int(middle.x + radius * 1.5F), round_to_int(middle.y) - 25);
        if (height < 300 || size.x < radius * 15) {
            draw_readings(std::max(round_to_int(middle.x - radius * 3.3F) - 58, 1),
                          round_to_int(middle.y) - 10);
            return;
        }
        const Body& body = world.body();
        const Vec2 lower{0, radius * 0.15F};
        draw_dial(middle - step * 1.95F + lower, radius * 0.88F, "SPD",
                  length(body.velocity) * kilometres_an_hour, 450);
        draw_dial(middle + step * 2.15F + lower, radius * 0.88F, "ALT",
                  now.ground.clearance(body.position), 500);
    }

    void draw_horizon(Vec2 centre, float radius) const {
        const Attitude& attitude = world.body().attitude;

        // The ground is the part of the ball under a chord, which sinks as the nose rises.
        const float sunk = clamp(attitude.pitch / 70, -0.98F, 0.98F);
        const float half_arc = atan2_deg(std::sqrt(1 - sunk * sunk), sunk);
        const float down = 180 + attitude.roll;
        pen(theme.ink).disc(centre, radius + 2);
        pen(hues.sky[2]).disc(centre, radius);
        pen(hues.sand[1]).disc(centre, radius, down - half_arc, down + half_arc);
        pen(white).line(centre + clock_hand(down - half_arc) * radius,
                        centre + clock_hand(down + half_arc) * radius);
        for (const float side : {-1.F, 1.F}) {
            pen(theme.gold)
                .line(centre + Vec2{side * radius * 0.7F, 0}, centre + Vec2{side * 4, 0}, 2);
        }
        pen(theme.gold).square(centre, 2);
        pen(theme.dim).ring(centre, radius, 20);
    }

    void draw_radar(Vec2 centre, float radius) const {
        const Body& body = world.body();
        const Rotation heading = rotation({body.attitude.yaw});
        const auto place = [&](Vec3 point) {
            Vec3 offset = heading.undo(level(point - body.position)) / radar_range;
            offset = offset / std::max(length(offset), 1.F) * (radius - 3);
            return centre - Vec2{offset.x, offset.z};
        };
        pen(theme.ink).disc(centre, radius + 2);
        pen(hues.teal[0]).disc(centre, radius);

        // The island's outline is found by walking in from the sea.
        constexpr int spokes = 24;
        const auto coast = [&](int spoke) {
            const Vec2 way = clock_hand(to_float(spoke) * 360 / spokes);
            Vec3 point = Vec3{way.x, 0, way.y} * map_reach;
            for (int i = 0; i < 12 && now.ground.island[post_near(point)].height < 0; ++i) {
                point *= 0.94F;
            }
            return place(point);
        };
        Vec2 last = coast(0);
        for (int spoke = 1; spoke <= spokes; ++spoke) {
            const Vec2 next = coast(spoke);
            pen(hues.green[1]).triangle(place({}), last, next);
            last = next;
        }
        pen(with_alpha(theme.player, 0.3F))
            .line(centre, centre + clock_hand(to_float(world.ticks % 180) * 2) * radius);
        const Vec3 runway{0, 0, Airstrip::half_length};
        pen(theme.player)
            .line(place(Airstrip::centre - runway), place(Airstrip::centre + runway), 2);
        for (const Blaze& blaze : world.blazes) {
            if (blaze.age > 0) {
                pen(theme.danger).square(place(blaze.centre), 2);
            }
        }
        for (const Vec3 lake : now.ground.island.lakes()) {
            pen(hues.sky[2]).diamond(place(lake), radius / 7);
        }
        for (const Vec3 village : now.ground.island.villages()) {
            pen(hues.sand[4]).square(place(village), 3);
        }
        int flames = 0;
        world.fire.each([&](Post post) {
            if (flames++ % 6 == 0) {
                pen(hues.fire[4]).square(place(post.at(0)), 2);
            }
        });
        world.objects.each([&](const Ward& /*ward*/, const Body& ship) {
            pen(theme.player).square(place(ship.position), 3);
        });
        each_target(world, [&](const Body& enemy) {
            const Pen blip = pen(enemy.self == world.pilot.target ? white : theme.danger);
            if (world.objects.get<Plane>(enemy.self) != nullptr) {
                const Vec2 way = clock_hand(body.attitude.yaw - enemy.attitude.yaw);
                blip.arrow(place(enemy.position) + way * 3, way, 7);
            } else {
                blip.square(place(enemy.position), 4);
            }
        });
        if (const Body* ring = now.next_ring()) {
            pen(theme.gold).ring(place(ring->position), 1.5F, 6);
        }
        if (const Body* missile = now.threat(body); missile && blink(10)) {
            pen(theme.gold).square(place(missile->position), 2);
        }
        pen(white).arrow(centre - Vec2{0, 4}, {0, -1}, 7);
        pen(theme.dim).ring(centre, radius, 20);
        if (world.fire.wind != Vec3{}) {
            // The wind blows in over the rim.
            const Vec2 way = clock_hand(body.attitude.yaw - attitude_towards(world.fire.wind).yaw);
            pen(hues.sky[4]).line(centre - way * (radius + 4), centre - way * (radius - 6), 2);
            dashboard.arrow(centre - way * (radius - 11), way, 7, hues.sky[4]);
        }
    }

    void draw_dial(Vec2 centre, float radius, std::string_view name, float value,
                   float most) const {
        constexpr float sweep = 125;
        pen(theme.ink).disc(centre, radius + 2);
        for (int mark = -5; mark <= 5; ++mark) {
            const Vec2 way = clock_hand(to_float(mark) * sweep / 5);
            pen(mark < -3 ? theme.danger : theme.dim)
                .line(centre + way * (radius - 5), centre + way * (radius - 1), 1.5F);
        }
        const int x = round_to_int(centre.x);
        list.text(x, round_to_int(centre.y) - 13, name, {theme.dim, Align::centre});
        list.text(x, round_to_int(centre.y + radius * 0.4F), Label(round_to_int(value)),
                  {white, Align::centre});
        const Vec2 hand = clock_hand(mix(-sweep, sweep, clamp(value / most, 0, 1)));
        pen(theme.gold).line(centre - hand * 3, centre + hand * (radius - 4), 2);
        pen(theme.dim).ring(centre, radius, 20);
    }

    void draw_readings(int x, int y) const {
        const Body& body = world.body();
        const auto reading = [&](int top, std::string_view name, float value, bool wrong) {
            dashboard.row({x, top, 50, 10}, name, theme.player, Label(round_to_int(value)),
                          wrong ? theme.gold : white);
        };
        reading(y, "SPD", length(body.velocity) * kilometres_an_hour,
                world.plane().motion.lift < 0.9F);
        reading(y + 10, "ALT", now.ground.clearance(body.position), now.ground_ahead());
        dashboard.bar({x + 1, y + 22, 48, 3}, world.plane().motion.throttle, theme.player);
    }

    // A cell for each load of water, the next of which fills while skimming.
    void draw_tank(int x, int y, bool ready) const {
        const Tank& tank = world.pilot.tank;
        const int cells = now.full_tank();
        const int pitch = std::max(24 / cells, 2);
        list.text(x - 4, y, "WATER",
                  {ready            ? theme.gold
                   : tank.loads > 0 ? hues.sky[3]
                                    : theme.danger});
        // Lower and darker than the word, or the cells would read as more of its letters.
        list.rect({x + 31, y, pitch * cells + 1, 7}, theme.ink);
        for (int cell = 0; cell < cells; ++cell) {
            const float filling = to_float(tank.filling) / to_float(rules.water.fill_time);
            const int full = round_to_int(5 * clamp(to_float(tank.loads - cell) + filling, 0, 1));
            list.rect({x + 32 + cell * pitch, y + 6 - full, pitch - 1, full}, hues.sky[2]);
        }
    }

    // What the action button would let go is lit.
    void draw_stores(int x, int y) const {
        constexpr std::array<std::string_view, 3> names{"BOMB", "MSL", "FLARE"};
        const Plane& plane = world.plane();
        const std::array counts{plane.stores.bombs, plane.stores.missiles, plane.stores.flares};
        const auto ready = static_cast<std::size_t>(now.release());
        if (rules.water.loads > 0) {
            draw_tank(x + 7, y, now.release() == Release::water);
        }
        y += 10;
        for (std::size_t i = 0; i < names.size(); ++i) {
            const Color color = counts[i] == 0 ? theme.danger : i == ready ? theme.gold : theme.dim;
            dashboard.row({x + 7, y, 55, 10}, names[i], color, Label(counts[i]),
                          counts[i] == 0 ? theme.danger : white);
            if (i == ready) {
                pen(theme.gold).arrow({to_float(x + 5), to_float(y) + 3.5F}, {1, 0}, 6);
            }
            y += 10;
        }
        const float armour = plane.arms.armour / now.full_armour();
        const bool low = now.crippled();
        list.text(x + 7, y, "HULL", {low && blink() ? theme.danger : theme.dim});
        dashboard.bar({x + 38, y + 1, 24, 5}, armour, low ? theme.danger : theme.good);
    }
};

} // namespace

void draw_gauges(const Frame& frame) {
    Gauges{{frame}}.draw();
}

} // namespace halfspace::flight
