// The instruments: in the corners of the chase view, and on the cockpit's panel.
#include "flight/view/frame.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace::flight {
namespace {

// From the middle of the radar to its rim, in metres.
constexpr float radar_range = 900;
constexpr float kilometres_an_hour = 3.6F;

class Gauges : HudPart {
public:
    using HudPart::HudPart;

    void draw() const {
        const float width = to_float(width_);
        const float height = to_float(height_);
        if (!frame_.inside) {
            const float radius = std::min(width_, height_) >= 300 ? 34 : 26;
            if (!dashboard_.cramped()) {
                draw_horizon({radius * 0.75F + 6, height - radius * 0.75F - 6}, radius * 0.75F);
                draw_readings(round_to_int(radius * 1.5F) + 13, height_ - 34);
            }
            draw_radar({width - radius - 6, height - radius - 6}, radius);
            draw_stores(dashboard_.cramped() ? 2 : width_ - round_to_int(radius * 2) - 74,
                        height_ - 54);
            return;
        }
        // The panel is part of the scene, so it grows with the picture's height.
        const float radius = std::min(width, height) * 0.088F;
        const Vec2 middle{width / 2, height * 0.888F};
        const Vec2 step{radius * 2.25F, 0};
        draw_radar(middle, radius * 1.1F);
        draw_horizon(middle - step, radius * 0.88F);
        draw_stores(round_to_int(middle.x + radius * 1.5F), round_to_int(middle.y) - 25);
        if (height_ < 300 || width < radius * 15) {
            draw_readings(std::max(round_to_int(middle.x - radius * 3.3F) - 58, 1),
                          round_to_int(middle.y) - 10);
            return;
        }
        const Body& body = world_.body();
        const Vec2 lower{0, radius * 0.15F};
        draw_dial(middle - step * 1.95F + lower, radius * 0.88F, "SPD",
                  length(body.velocity) * kilometres_an_hour, 450);
        draw_dial(middle + step * 2.15F + lower, radius * 0.88F, "ALT",
                  now_.ground.clearance(body.position), 500);
    }

    void draw_horizon(Vec2 centre, float radius) const {
        const Attitude& attitude = world_.body().attitude;

        // The ground is the part of the ball under a chord, which sinks as the nose rises.
        const float sunk = clamp(attitude.pitch / 70, -0.98F, 0.98F);
        const float half_arc = atan2_deg(std::sqrt(1 - sunk * sunk), sunk);
        const float down = 180 + attitude.roll;
        pen(theme_.ink).disc(centre, radius + 2);
        pen(frame_.hues.sky[2]).disc(centre, radius);
        pen(frame_.hues.sand[1]).disc(centre, radius, down - half_arc, down + half_arc);
        pen(white).line(centre + clock_hand(down - half_arc) * radius,
                        centre + clock_hand(down + half_arc) * radius);
        for (const float side : {-1.F, 1.F}) {
            pen(theme_.gold)
                .line(centre + Vec2{side * radius * 0.7F, 0}, centre + Vec2{side * 4, 0}, 2);
        }
        pen(theme_.gold).square(centre, 2);
        pen(theme_.dim).ring(centre, radius, 20);
    }

    void draw_radar(Vec2 centre, float radius) const {
        const Body& body = world_.body();
        const Rotation heading = rotation({body.attitude.yaw});
        const auto place = [&](Vec3 point) {
            Vec3 offset = heading.undo(level(point - body.position)) / radar_range;
            offset = offset / std::max(length(offset), 1.F) * (radius - 3);
            return centre - Vec2{offset.x, offset.z};
        };
        pen(theme_.ink).disc(centre, radius + 2);
        pen(frame_.hues.teal[0]).disc(centre, radius);

        // The island's outline is found by walking in from the sea.
        constexpr int spokes = 24;
        const auto coast = [&](int spoke) {
            const Vec2 way = clock_hand(to_float(spoke) * 360 / spokes);
            Vec3 point = Vec3{way.x, 0, way.y} * map_reach;
            for (int i = 0; i < 12 && now_.ground.island[post_near(point)].height < 0; ++i) {
                point *= 0.94F;
            }
            return place(point);
        };
        Vec2 last = coast(0);
        for (int spoke = 1; spoke <= spokes; ++spoke) {
            const Vec2 next = coast(spoke);
            pen(frame_.hues.green[1]).triangle(place({}), last, next);
            last = next;
        }
        pen(with_alpha(theme_.player, 0.3F))
            .line(centre, centre + clock_hand(to_float(world_.ticks % 180) * 2) * radius);
        const Vec3 runway{0, 0, Airstrip::half_length};
        pen(theme_.player)
            .line(place(Airstrip::centre - runway), place(Airstrip::centre + runway), 2);
        for (const Blaze& blaze : world_.blazes) {
            if (blaze.age > 0) {
                pen(theme_.danger).square(place(blaze.centre), 2);
            }
        }
        for (const Vec3 lake : now_.ground.island.lakes()) {
            pen(frame_.hues.sky[2]).diamond(place(lake), radius / 7);
        }
        for (const Vec3 village : now_.ground.island.villages()) {
            pen(frame_.hues.sand[4]).square(place(village), 3);
        }
        int flames = 0;
        world_.fire.each([&](Post post) {
            if (flames++ % 6 == 0) {
                pen(frame_.hues.fire[4]).square(place(post.at(0)), 2);
            }
        });
        world_.objects.each([&](const Ward& /*ward*/, const Body& ship) {
            pen(theme_.player).square(place(ship.position), 3);
        });
        each_target(world_, [&](const Body& enemy) {
            const Pen blip = pen(enemy.self == world_.pilot.target ? white : theme_.danger);
            if (world_.objects.get<Plane>(enemy.self) != nullptr) {
                const Vec2 way = clock_hand(body.attitude.yaw - enemy.attitude.yaw);
                blip.arrow(place(enemy.position) + way * 3, way, 7);
            } else {
                blip.square(place(enemy.position), 4);
            }
        });
        if (const Body* ring = now_.next_ring()) {
            pen(theme_.gold).ring(place(ring->position), 1.5F, 6);
        }
        if (const Body* missile = now_.threat(body); missile && frame_.blink(10)) {
            pen(theme_.gold).square(place(missile->position), 2);
        }
        pen(white).arrow(centre - Vec2{0, 4}, {0, -1}, 7);
        pen(theme_.dim).ring(centre, radius, 20);
        if (world_.fire.wind != Vec3{}) {
            // The wind blows in over the rim.
            const Vec2 way = clock_hand(body.attitude.yaw - attitude_towards(world_.fire.wind).yaw);
            pen(frame_.hues.sky[4])
                .line(centre - way * (radius + 4), centre - way * (radius - 6), 2);
            dashboard_.arrow(centre - way * (radius - 11), way, 7, frame_.hues.sky[4]);
        }
    }

    void draw_dial(Vec2 centre, float radius, std::string_view name, float value,
                   float most) const {
        constexpr float sweep = 125;
        pen(theme_.ink).disc(centre, radius + 2);
        for (int mark = -5; mark <= 5; ++mark) {
            const Vec2 way = clock_hand(to_float(mark) * sweep / 5);
            pen(mark < -3 ? theme_.danger : theme_.dim)
                .line(centre + way * (radius - 5), centre + way * (radius - 1), 1.5F);
        }
        const int x = round_to_int(centre.x);
        list_.text(x, round_to_int(centre.y) - 13, name, {theme_.dim, Align::centre});
        list_.text(x, round_to_int(centre.y + radius * 0.4F), Label(round_to_int(value)),
                   {white, Align::centre});
        const Vec2 hand = clock_hand(mix(-sweep, sweep, clamp(value / most, 0, 1)));
        pen(theme_.gold).line(centre - hand * 3, centre + hand * (radius - 4), 2);
        pen(theme_.dim).ring(centre, radius, 20);
    }

    void draw_readings(int x, int y) const {
        const Body& body = world_.body();
        const auto reading = [&](int top, std::string_view name, float value, bool wrong) {
            dashboard_.row({x, top, 50, 10}, name, theme_.player, Label(round_to_int(value)),
                           wrong ? theme_.gold : white);
        };
        reading(y, "SPD", length(body.velocity) * kilometres_an_hour,
                world_.plane().motion.lift < 0.9F);
        reading(y + 10, "ALT", now_.ground.clearance(body.position), now_.ground_ahead());
        dashboard_.bar({x + 1, y + 22, 48, 3}, world_.plane().motion.throttle, theme_.player);
    }

    // A cell for each load of water, the next of which fills while skimming.
    void draw_tank(int x, int y, bool ready) const {
        const Tank& tank = world_.pilot.tank;
        const int cells = now_.full_tank();
        const int pitch = std::max(24 / cells, 2);
        list_.text(x - 4, y, "WATER",
                   {ready            ? theme_.gold
                    : tank.loads > 0 ? frame_.hues.sky[3]
                                     : theme_.danger});
        list_.rect({x + 31, y - 1, pitch * cells + 1, 9}, theme_.ink);
        for (int cell = 0; cell < cells; ++cell) {
            const float filling = to_float(tank.filling) / to_float(now_.rules.water.fill_time);
            const int full = round_to_int(7 * clamp(to_float(tank.loads - cell) + filling, 0, 1));
            list_.rect({x + 32 + cell * pitch, y + 7 - full, pitch - 1, full}, frame_.hues.sky[3]);
        }
    }

    // What the action button would let go is lit.
    void draw_stores(int x, int y) const {
        constexpr std::array<std::string_view, 3> names{"BOMB", "MSL", "FLARE"};
        const Plane& plane = world_.plane();
        const std::array counts{plane.stores.bombs, plane.stores.missiles, plane.stores.flares};
        const auto ready = static_cast<std::size_t>(now_.release());
        if (now_.rules.water.loads > 0) {
            draw_tank(x + 7, y, now_.release() == Release::water);
        }
        y += 10;
        for (std::size_t i = 0; i < names.size(); ++i) {
            const Color color = counts[i] == 0 ? theme_.danger
                                : i == ready   ? theme_.gold
                                               : theme_.dim;
            dashboard_.row({x + 7, y, 55, 10}, names[i], color, Label(counts[i]),
                           counts[i] == 0 ? theme_.danger : white);
            if (i == ready) {
                pen(theme_.gold).arrow({to_float(x + 5), to_float(y) + 3.5F}, {1, 0}, 6);
            }
            y += 10;
        }
        const float armour = plane.arms.armour / now_.full_armour();
        const bool low = now_.crippled();
        list_.text(x + 7, y, "HULL", {low && frame_.blink() ? theme_.danger : theme_.dim});
        dashboard_.bar({x + 38, y + 1, 24, 5}, armour, low ? theme_.danger : theme_.good);
    }
};

} // namespace

void draw_gauges(const Frame& frame) {
    Gauges(frame).draw();
}

} // namespace halfspace::flight
