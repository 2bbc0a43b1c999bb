// Lantern: light every brazier of a crypt before your oil is gone, and dash through its ghosts.
#include "game/chain.hpp"
#include "game/follow_camera.hpp"
#include "game/kit.hpp"
#include "game/tile_map.hpp"
#include "math/trig.hpp"

namespace halfspace::lantern {

GameInfo info();

namespace {

struct Floor {
    Toml table;
    TileMap map{table["map"], 16, "#.@*o+x", "#x"};
    Vec3 start = map.only('@');
    std::vector<Vec3> braziers = map.places('*', 1, 12);
    std::vector<Vec3> coins = map.places('o', 0, 60);
    std::vector<Vec3> graves = map.places('+', 1);
};

struct Rules {
    Toml file;
    float speed = file["speed"].number(1, 200);
    float dash_speed = file["dash_speed"].number(1, 600);
    int dash_ticks = read_ticks(file["dash_time"], 0, 2);
    int rest_ticks = read_ticks(file["rest_time"], 0, 9);
    int oil_ticks = read_ticks(file["oil_time"], 5, 600);
    int ghost_ticks = read_ticks(file["ghost_time"], 0.1F, 60);
    Graded<float> ghost_speed{file["ghost_speed"], 1, 200};
    ChainRules chain = read_chain(file);
    std::vector<Floor> floors = read_each<Floor>(file["floors"].items(1, 99));

    // After the last floor they come round again.
    [[nodiscard]] const Floor& floor(const Status& status) const {
        return floors[static_cast<std::size_t>(status.level - 1) % floors.size()];
    }
};

struct Hero {
    int dash = 0, rest = 0, safe = 0; // ticks left of each
};
struct Brazier {
    bool lit = false;
};
struct Coin {};
struct Ghost {};

struct World {
    Status status{};
    Random random{};
    Difficulty difficulty{};
    int ticks = 0;
    int oil = 0, next_ghost = 0, next_floor = 0; // ticks left of each
    Handle hero{};
    FollowCamera camera{};
    Chain chain{};
    Objects<96, Hero, Brazier, Coin, Ghost> objects{};
};

constexpr int rising_ticks = 45; // a new ghost is harmless for so long

Marker hero_of(const World& world) {
    return marker_of(world.objects.body(world.hero));
}

void enter_floor(World& world, const Rules& rules) {
    const Floor& floor = rules.floor(world.status);
    world.objects = {};
    world.hero = world.objects.add(Hero{}, ball(floor.start, 4.5F));
    for (const Vec3 place : floor.braziers) {
        world.objects.add(Brazier{}, ball(place, 7));
    }
    for (const Vec3 place : floor.coins) {
        world.objects.add(Coin{}, ball(place, 5));
    }
    world.camera.focus = floor.start;
    world.oil = rules.oil_ticks;
}

// To the nearest brazier that is still cold, if there is one.
std::optional<Route> route_on(const World& world, const Rules& rules, Vec3 from) {
    const TileMap& map = rules.floor(world.status).map;
    std::optional<Route> best;
    world.objects.each([&](const Brazier& brazier, const Body& body) {
        const auto route = brazier.lit ? std::nullopt : map.route(from, body.position);
        best = route && (!best || route->cells < best->cells) ? route : best;
    });
    return best;
}

struct Logic : KitTick<World, Rules> {
    const Floor& floor = rules.floor(status);

    void reward(int points, int oil, Vec3 at) const {
        earn(points * world.chain.multiplier(rules.chain), at);
        world.chain.add(rules.chain);
        world.oil = std::min(world.oil + oil, rules.oil_ticks);
    }

    void behave(Hero& hero, Body& body) const {
        const Vec3 push = normalized({input.direction().x, 0, -input.direction().y});
        count_down(hero.safe);
        if (count_down(hero.rest) && input.held(Button::fire)) {
            body.velocity = normalized(push, body.pose().rotation.forward) * rules.dash_speed;
            hero.dash = rules.dash_ticks;
            hero.rest = rules.dash_ticks + rules.rest_ticks;
            world.oil = std::max(world.oil - ticks_per_second, 0);
            play("dash", body.position);
        }
        if (count_down(hero.dash)) {
            body.velocity = mix(body.velocity, push * rules.speed, 0.2F);
        } else {
            burst("trail", body.position);
        }
        body.attitude = push == Vec3{} ? body.attitude : attitude_towards(body.velocity);
    }

    void behave(Ghost&, Body& body) const {
        const auto route = floor.map.route(body.position, hero_of(world).position);
        const float speed = rules.ghost_speed[world.difficulty] + to_float(4 * status.level);
        if (route && body.age > rising_ticks) {
            const Vec3 sway = flattened(world.random.in_sphere(), skyward) * 2;
            body.velocity = mix(body.velocity, (route->way + sway) * speed, 0.08F);
        }
    }

    // A dash glances off a wall at full speed. A walk only slides along it.
    void bump(Hero& hero, Body& body, Bump bump) const {
        if (hero.dash > 0 && bump.speed > 40) {
            body.velocity += bump.normal * bump.speed;
            play("knock", body.position);
        }
    }
    static void bump(Ghost&, Body&, Bump) {}

    void touch(Hero&, Body&, Coin&, Body& coin, Vec3) const {
        spend(coin, "coin");
        reward(10, 0, coin.position);
    }

    void touch(Hero&, Body&, Brazier& brazier, Body& body, Vec3) const {
        if (!std::exchange(brazier.lit, true)) {
            play("kindle", body.position);
            reward(100, rules.oil_ticks / 8, body.position);
            const bool done = all_of(objects, [](const Brazier& b, const Body&) { return b.lit; });
            world.next_floor = done ? 100 : 0;
        }
    }

    void touch(Hero& hero, Body&, Ghost&, Body& ghost, Vec3) const {
        if (hero.dash > 0 || world.next_floor > 0) {
            spend(ghost, "banish");
            reward(50, 2 * ticks_per_second, ghost.position);
            hero.rest = hero.dash; // so that one dash can follow another
        } else if (hero.safe == 0 && ghost.age > rising_ticks) {
            lose_life(ghost, "chill");
            hero.safe = 2 * ticks_per_second;
            world.chain.snap();
        }
    }
};

class Lantern final : public KitGame<World, Rules> {
public:
    explicit Lantern(const Assets& assets)
        : KitGame(assets, info(), "lantern 1", {"hero", "wall", "floor", "brazier", "ghost"}) {}

    [[nodiscard]] Marker player() const override { return hero_of(world()); }
    [[nodiscard]] Ambience ambience() const override {
        return {.tune = "crypt", .intensity = world().chain.multiplier(rules.chain)};
    }
    [[nodiscard]] Outcome outcome() const override {
        return {Label(world().oil > 0 ? "CAUGHT" : "OUT OF OIL")};
    }
    [[nodiscard]] int level_count() const override { return static_cast<int>(rules.floors.size()); }

private:
    void prepare(World& world, const Setup& /*setup*/) const override {
        world.status.lives = 3;
        enter_floor(world, rules);
    }

    void update(const Tick& tick) const override {
        World& world = tick.world;
        Logic logic{tick};
        world.objects.tick(logic);
        logic.floor.map.push_back(world.objects, logic);
        const Vec3 range = logic.floor.map.corner() - Vec3{88, 0, 40};
        world.camera.follow(world.objects.body(world.hero), {.slack = 6, .range = range});
        world.chain.tick(rules.chain);
        if (world.status.over) {
            world.objects.remove(world.hero);
        } else if (world.next_floor > 0) {
            if (count_down(world.next_floor)) {
                tick.status.add_score(world.oil / 6);
                ++world.status.level;
                enter_floor(world, rules);
            }
        } else if (count_down(world.oil)) {
            world.status.over = true;
            tick.play("chill", world.camera.focus);
        } else if (count_down(world.next_ghost) && world.objects.count<Ghost>() < 10) {
            const std::vector<Vec3>& graves = logic.floor.graves;
            const int grave = world.random.below(static_cast<int>(graves.size()));
            world.objects.add(Ghost{}, ball(graves[static_cast<std::size_t>(grave)], 4.5F));
            world.next_ghost = rules.ghost_ticks;
        }
    }

    [[nodiscard]] Vec3 camera_origin(const World& world) const override {
        return world.camera.focus;
    }

    // It takes the route to a cold brazier, and dashes at any ghost that comes close.
    [[nodiscard]] Input pilot(const World& world) const override {
        const Vec3 here = hero_of(world).position;
        const Body* ghost = least(world.objects, [&](const Ghost&, const Body& body) {
            return length(body.position - here) < 24 ? length(body.position - here) : never;
        });
        const Vec3 way = ghost != nullptr ? normalized(ghost->position - here)
                                          : route_on(world, rules, here).value_or(Route{}).way;
        Input input{.x = stick_at(way.x), .y = stick_at(-way.z)};
        return input.set(Button::fire, ghost != nullptr);
    }

    void paint(const Frame& frame) const override {
        const World& world = frame.world;
        const Brush& brush = frame.brush;
        const Marker hero = hero_of(world);
        const float oil = to_float(world.oil) / to_float(rules.oil_ticks);

        // Things fade into the night with their distance from the nearest light.
        const auto night = [&](Vec3 at) {
            float dark = hero.visible ? length(at - hero.position) / (36 + 52 * oil) : 1;
            world.objects.each([&](const Brazier& brazier, const Body& body) {
                dark = brazier.lit ? std::min(dark, length(at - body.position) / 64) : dark;
            });
            return Finish{.fade = 0.8F * smooth_step(dark), .tint = frame.hues.ink[1]};
        };
        rules.floor(world.status).map.each_in_view(frame.list, 12, [&](char cell, Vec3 at) {
            brush.draw(cell == '#' ? "wall" : "floor", {at}, 0, night(at));
            if (cell == '+' || cell == 'x') {
                brush.draw(cell == '+' ? "grave" : "crate", {at}, 0, night(at));
            }
        });

        world.objects.each([&](const Brazier& brazier, const Body& body) {
            brush.draw("brazier", body);
            brush.draw(brazier.lit ? "fire" : "ember", {body.position + skyward * 12}, body.age);
        });
        world.objects.each([&](const Coin&, const Body& body) { brush.draw("gold", body); });
        world.objects.each([&](const Ghost&, const Body& body) {
            const float risen = smooth_step(to_float(body.age) / rising_ticks);
            const float height = 14 * risen - 6 + sin_deg(to_float(body.age) * 6);
            brush.draw("ghost", {body.position + skyward * height}, body.age, {.opacity = risen});
        });
        world.objects.each([&](const Hero& state, const Body& body) {
            const bool flash = state.dash > 0 || (state.safe > 0 && frame.blink(10));
            brush.draw("hero", body.pose(), 0, {.fade = flash ? 0.6F : 0});
            if (const auto route = route_on(world, rules, body.position); route && frame.view.hud) {
                brush.draw("arrow", {body.position, rotation(attitude_towards(route->way))});
            }
        });
        brush.draw_ghost("hero");

        const Dashboard& hud = frame.dashboard;
        hud.status(world.status, "FLOOR");
        hud.multiplier(world.status.score, world.chain.multiplier(rules.chain),
                       world.chain.time_left(rules.chain));
        hud.gauge(Align::left, "OIL", oil, {.color = oil < 0.25F ? hud.alarm() : hud.theme.gold});
        if (world.next_floor > 0) {
            hud.banner("ALL LIT", Label("OIL BONUS ", world.oil / 6));
        } else if (world.ticks < 360) {
            hud.hint(world.ticks < 180 ? "LIGHT EVERY BRAZIER" : "{fire} DASHES THROUGH GHOSTS");
        }
    }
};

constexpr std::array<std::string_view, 1> cameras{"above"};
constexpr std::array<std::string_view, 1> rule_files{"lantern/rules.toml"};
constexpr std::array<std::string_view, 2> how_to_play{"{up} {down} {left} {right} WALK",
                                                      "{fire} DASH THROUGH GHOSTS"};

} // namespace

GameInfo info() {
    return {.name = "lantern",
            .title = "LANTERN",
            .summary = "Light every brazier before your oil is gone.",
            .cameras = cameras,
            .how_to_play = how_to_play,
            .rule_files = rule_files,
            .create = create_game<Lantern>};
}

} // namespace halfspace::lantern
