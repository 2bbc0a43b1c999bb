// One PNG as a texture on a model, as billboards in the scene, and as a sprite on the screen.
#include "game/kit.hpp"
#include "math/trig.hpp"

namespace halfspace::sprites {

GameInfo info();

namespace {

struct Rules {
    Toml file;
    float turn_speed = file["turn_speed"].number(0, 720);
};

struct World {
    Status status{};
    Random random{};
    Difficulty difficulty{};
    int ticks = 0;
    float yaw = 0;
};

class Sprites final : public KitGame<World, Rules> {
public:
    explicit Sprites(const Assets& assets)
        : KitGame(assets, info(), "sprites 1", {"block", "bloom"}) {}
    [[nodiscard]] Marker player() const override { return {}; }

private:
    void prepare(World& world, const Setup& /*setup*/) const override { world.status.lives = 1; }

    void update(const Tick& tick) const override {
        const float turn = tick.input.direction().x * rules.turn_speed * tick_seconds;
        tick.world.yaw = wrap_degrees(tick.world.yaw + turn);
    }

    [[nodiscard]] Input pilot(const World& /*world*/) const override { return {.x = 40}; }

    // All have the same kind of pose. models.toml makes the blooms billboards, which ignore its
    // turn.
    void paint(const Frame& frame) const override {
        frame.brush.draw("block", Pose{{}, rotation({frame.world.yaw})});
        for (int bloom = 0; bloom < 8; ++bloom) {
            const Rotation turn = rotation({frame.world.yaw + to_float(45 * bloom)});
            frame.brush.draw("bloom", Pose{turn.forward * 44, turn});
        }
        frame.brush.draw_flat("bloom", {24, 24}, 32);
    }
};

constexpr std::array<std::string_view, 1> cameras{"main"};
constexpr std::array<std::string_view, 1> how_to_play{"{left} {right} TURN"};
constexpr std::array<std::string_view, 1> rule_files{"sprites/rules.toml"};

} // namespace

GameInfo info() {
    return {.name = "sprites",
            .title = "SPRITES",
            .summary = "Textures, billboards and sprites.",
            .cameras = cameras,
            .how_to_play = how_to_play,
            .rule_files = rule_files,
            .create = create_game<Sprites>};
}

} // namespace halfspace::sprites
