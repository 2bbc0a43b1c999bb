// A level from a text map, whose walls push back. The arrows tilt it, and a marble bounces round.
#include "game/kit.hpp"
#include "game/tile_map.hpp"

namespace halfspace::walls {

GameInfo info();

namespace {

struct Rules {
    Toml file;
    float bounce = file["bounce"].number(0, 1);
    TileMap map{file["map"], 16, "#.@", "#"};
    Vec3 start = map.only('@');
};

struct World {
    Status status{};
    Random random{};
    Difficulty difficulty{};
    int ticks = 0;
    Body marble{};
};

class Walls final : public KitGame<World, Rules> {
public:
    explicit Walls(const Assets& assets)
        : KitGame(assets, info(), "walls 1", {"marble", "wall", "floor", "knock"}) {}
    [[nodiscard]] Marker player() const override { return marker_of(&world().marble); }

private:
    void prepare(World& world, const Setup& /*setup*/) const override {
        world.status.lives = 1;
        world.marble = ball(rules.start + skyward * 5, 5);
    }

    // One body needs no object list: advance() moves it.
    void update(const Tick& tick) const override {
        Body& marble = tick.world.marble;
        marble.acceleration = Vec3{tick.input.direction().x, 0, -tick.input.direction().y} * 240;
        advance(marble);
        if (const std::optional<Bump> bump = rules.map.push_back(marble);
            bump && bump->speed > 20) {
            marble.velocity += bump->normal * (bump->speed * rules.bounce);
            tick.burst("knock", marble.position - bump->normal * 5);
            tick.status.add_score(1);
        }
    }

    [[nodiscard]] Input pilot(const World& world) const override {
        const Vec2 tilt = clock_hand(to_float(world.ticks));
        return {.x = stick_at(tilt.x), .y = stick_at(tilt.y)};
    }

    void paint(const Frame& frame) const override {
        rules.map.each_in_view(frame.list, 8, [&](char cell, Vec3 at) {
            frame.brush.draw(cell == '#' ? "wall" : "floor", Pose{at});
        });
        frame.brush.draw("marble", frame.world.marble);
        frame.dashboard.score(frame.world.status.score);
    }
};

constexpr std::array<std::string_view, 1> cameras{"main"};
constexpr std::array<std::string_view, 1> how_to_play{"{up} {down} {left} {right} TILT"};
constexpr std::array<std::string_view, 1> rule_files{"walls/rules.toml"};

} // namespace

GameInfo info() {
    return {.name = "walls",
            .title = "WALLS",
            .summary = "A text map, and walls that push back.",
            .cameras = cameras,
            .how_to_play = how_to_play,
            .rule_files = rule_files,
            .create = create_game<Walls>};
}

} // namespace halfspace::walls
