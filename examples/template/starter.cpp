// Star Catcher: slide a tray under falling stars. Three that land end the run.
#include "game/kit.hpp"

namespace halfspace::starter {

GameInfo info();

namespace {

constexpr float edge = 70; // from the middle of the field to a side

// assets/starter/rules.toml
struct Rules {
    Toml file;
    float tray_speed = file["tray_speed"].number(1, 1000);
    Graded<float> fall_speed{file["fall_speed"], 1, 200};
    int star_ticks = read_ticks(file["star_time"], 0.1F, 10);
};

struct Tray {};
struct Star {};

// All that changes in a run, as plain values.
struct World {
    Status status{};
    Random random{};
    Difficulty difficulty{};
    int ticks = 0;
    int next_star = 0;
    Handle tray{};
    Objects<32, Tray, Star> objects{};
};

// The object list calls these by their arguments.
struct Logic : KitTick<World, Rules> {
    void behave(Tray&, Body& body) {
        body.position.x = clamp(body.position.x, -edge, edge);
        body.velocity.x = status.over ? 0 : input.direction().x * rules.tray_speed;
    }

    void behave(Star&, Body& body) {
        body.attitude.yaw += 4;
        if (body.position.y < 0 && !status.over) {
            lose_life(body, "land");
        }
    }

    void touch(Tray&, Body&, Star&, Body& star, Vec3) {
        if (!status.over) {
            spend(star, "catch");
            earn(10, star.position);
            status.level += status.score % 100 == 0 ? 1 : 0;
        }
    }
};

class Starter final : public KitGame<World, Rules> {
public:
    // The text marks saved states: change it when World changes.
    explicit Starter(const Assets& assets)
        : KitGame(assets, info(), "starter 1", {"tray", "star", "catch", "land"}) {}

    [[nodiscard]] Marker player() const override {
        return marker_of(world().objects.body(world().tray));
    }

private:
    void prepare(World& world, const Setup& /*setup*/) const override {
        world.status.lives = 3;
        world.tray = world.objects.add(Tray{}, {.position = {0, 4, 0}, .shape = box({24, 4, 8})});
    }

    void update(const Tick& tick) const override {
        World& world = tick.world;
        if (!world.status.over && count_down(world.next_star)) {
            const float pace = 1 + to_float(std::min(world.status.level, 30)) / 8;
            const Vec3 start{world.random.between(-edge, edge), 120, 0};
            const Vec3 fall{0, -rules.fall_speed[world.difficulty] * pace, 0};
            world.objects.add(Star{}, ball(start, 4, Team::neutral, fall));
            world.next_star = round_to_int(to_float(rules.star_ticks) / pace);
        }
        Logic logic{tick};
        world.objects.tick(logic);
    }

    // Plays the demo behind the title: it makes for the lowest star.
    [[nodiscard]] Input pilot(const World& world) const override {
        const Body* tray = world.objects.body(world.tray);
        const Body* star =
            least(world.objects, [](const Star&, const Body& body) { return body.position.y; });
        if (tray == nullptr || star == nullptr) {
            return {};
        }
        return {.x = stick_at((star->position.x - tray->position.x) / 8)};
    }

    void paint(const Frame& frame) const override {
        const Brush& brush = frame.brush;
        frame.world.objects.each([&](const Tray&, const Body& body) { brush.draw("tray", body); });
        frame.world.objects.each([&](const Star&, const Body& body) { brush.draw("star", body); });
        brush.draw_ghost("tray");
        frame.dashboard.status(frame.world.status);
    }
};

constexpr std::array<std::string_view, 1> cameras{"front"};
constexpr std::array<std::string_view, 1> how_to_play{"{left} {right} CATCH THE STARS"};
constexpr std::array<std::string_view, 1> rule_files{"starter/rules.toml"};

} // namespace

// What GAMES in CMakeLists.txt asks for. `name` is also the game's folder among the assets.
GameInfo info() {
    return {.name = "starter",
            .title = "STAR CATCHER",
            .summary = "Catch the stars before they land.",
            .cameras = cameras,
            .how_to_play = how_to_play,
            .rule_files = rule_files,
            .create = create_game<Starter>};
}

} // namespace halfspace::starter
