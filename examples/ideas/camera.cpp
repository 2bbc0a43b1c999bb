// A camera that follows. Change the numbers in camera/rules.toml to feel what each does.
#include "game/follow_camera.hpp"
#include "game/kit.hpp"

namespace halfspace::camera {

GameInfo info();

namespace {

struct Rules {
    Toml file;
    Following following{.lead = file["lead"].number(0, 2),
                        .slack = file["slack"].number(0, 100),
                        .lag = file["lag"].number(0, 5),
                        .range = file["range"].vec3(0, 1000)};
};

struct World {
    Status status{};
    Random random{};
    Difficulty difficulty{};
    int ticks = 0;
    Body car{};
    FollowCamera camera{};
};

class Chase final : public KitGame<World, Rules> {
public:
    explicit Chase(const Assets& assets) : KitGame(assets, info(), "camera 1", {"car", "dust"}) {}
    [[nodiscard]] Marker player() const override { return marker_of(&world().car); }

private:
    void prepare(World& world, const Setup& /*setup*/) const override { world.status.lives = 1; }

    void update(const Tick& tick) const override {
        Body& car = tick.world.car;
        car.attitude.yaw -= 3 * tick.input.direction().x;
        car.velocity = car.pose().rotation.forward * 90;
        advance(car);
        car.position = clamp(car.position, {-200, 0, -140}, {200, 0, 140});
        tick.burst("dust", car.position - car.velocity / 10);

        tick.world.camera.follow(&car, rules.following);
    }

    [[nodiscard]] Vec3 camera_origin(const World& world) const override {
        return world.camera.focus;
    }

    [[nodiscard]] Input pilot(const World& world) const override {
        return {.x = stick_at(world.ticks % 480 < 240 ? 0.5F : -0.5F)};
    }

    void paint(const Frame& frame) const override { frame.brush.draw("car", frame.world.car); }
};

constexpr std::array<std::string_view, 1> cameras{"main"};
constexpr std::array<std::string_view, 1> how_to_play{"{left} {right} STEER"};
constexpr std::array<std::string_view, 1> rule_files{"camera/rules.toml"};

} // namespace

GameInfo info() {
    return {.name = "camera",
            .title = "CAMERA",
            .summary = "A camera that follows.",
            .cameras = cameras,
            .how_to_play = how_to_play,
            .rule_files = rule_files,
            .create = create_game<Chase>};
}

} // namespace halfspace::camera
