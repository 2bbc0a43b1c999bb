// Objects that meet. A shot is too fast to be seen touching a rock, and still never misses one.
#include "game/kit.hpp"

namespace halfspace::shots {

GameInfo info();

namespace {

struct Rules {
    Toml file;
    float shot_speed = file["shot_speed"].number(1, 10'000);
};

struct Shot {};
struct Rock {};

struct World {
    Status status{};
    Random random{};
    Difficulty difficulty{};
    int ticks = 0;
    Objects<32, Shot, Rock> objects{};
};

struct Logic : KitTick<World, Rules> {
    static void behave(Rock&, Body& body) { body.attitude.roll += 3; }

    void touch(Shot&, Body& shot, Rock&, Body& rock, Vec3 at) const {
        objects.remove(shot.self);
        spend(rock, "shatter");
        earn(10, at);
    }
};

class Shots final : public KitGame<World, Rules> {
public:
    explicit Shots(const Assets& assets)
        : KitGame(assets, info(), "shots 1", {"gun", "shot", "rock", "shatter"}) {}
    [[nodiscard]] Marker player() const override { return {}; }

private:
    void prepare(World& world, const Setup& /*setup*/) const override { world.status.lives = 1; }

    // The last argument of ball() is a lifetime in ticks, so what misses goes by itself.
    void update(const Tick& tick) const override {
        if (tick.world.ticks % 30 == 0) {
            const Vec3 start{-130, tick.world.random.between(40, 100), 0};
            tick.objects.add(Rock{}, ball(start, 7, Team::enemy, {70, 0, 0}, 240));
        }
        if (tick.world.ticks % 10 == 0 && tick.input.held(Button::fire)) {
            tick.objects.add(Shot{}, ball({}, 1, Team::player, skyward * rules.shot_speed, 20));
        }
        Logic logic{tick};
        tick.objects.tick(logic);
    }

    [[nodiscard]] Input pilot(const World& /*world*/) const override {
        return Input{}.set(Button::fire);
    }

    void paint(const Frame& frame) const override {
        const Brush& brush = frame.brush;
        brush.draw("gun", Pose{});
        frame.world.objects.each([&](const Shot&, const Body& body) { brush.draw("shot", body); });
        frame.world.objects.each([&](const Rock&, const Body& body) { brush.draw("rock", body); });
        frame.dashboard.score(frame.world.status.score);
    }
};

constexpr std::array<std::string_view, 1> cameras{"main"};
constexpr std::array<std::string_view, 1> how_to_play{"{fire} SHOOT"};
constexpr std::array<std::string_view, 1> rule_files{"shots/rules.toml"};

} // namespace

GameInfo info() {
    return {.name = "shots",
            .title = "SHOTS",
            .summary = "Objects that meet, at any speed.",
            .cameras = cameras,
            .how_to_play = how_to_play,
            .rule_files = rule_files,
            .create = create_game<Shots>};
}

} // namespace halfspace::shots
