#include "arcade/app.hpp"
#include "arcade/screen.hpp"
#include "content/assets.hpp"
#include "support/catch.hpp"

using namespace halfspace;

namespace {

// Scores a point a tick, ends on fire, has two levels, and paints the screen by its camera.
class Counter final : public Game {
public:
    static constexpr std::array<Color, 2> colors{0xff102030, 0xff405060};

    void start(const Setup& setup) override { status_ = {.level = std::min(setup.level, 2)}; }
    void tick(const Input& input) override {
        ++status_.score;
        status_.over = input.held(Button::fire);
    }
    [[nodiscard]] Input autopilot() const override { return {}; }
    [[nodiscard]] Status status() const override { return status_; }
    [[nodiscard]] Marker player() const override { return {}; }
    [[nodiscard]] Ambience ambience() const override { return {}; }
    [[nodiscard]] std::span<const Cue> cues() const override { return {}; }
    [[nodiscard]] std::uint64_t state_hash() const override { return 0; }
    void save(std::vector<std::uint8_t>& /*bytes*/) const override {}
    [[nodiscard]] bool load(std::span<const std::uint8_t> /*bytes*/) override { return false; }
    void render(DrawList& list, const View& view) const override {
        list.rect({0, 0, list.width(), list.height()}, colors.at(view.camera));
    }

private:
    Status status_;
};

constexpr std::array<std::string_view, 2> cameras{"near", "far"};
constexpr GameInfo counter{
    .name = "counter",
    .title = "Counter",
    .summary = "",
    .cameras = cameras,
    .create = [](const Assets&) -> std::unique_ptr<Game> { return std::make_unique<Counter>(); }};

Color corner(const App& app) {
    Screen screen(Assets{}, {});
    app.render(screen.begin({320, 240}));
    return screen.finish().pixels().back();
}

} // namespace

TEST_CASE("a paused game stands still, dimmed, until the player resumes it") {
    App app(counter, Assets{}, {});
    app.tick({});
    app.request(GENERATE(Request::toggle_pause, Request::pause, Request::back));
    app.request(Request::pause);
    app.tick({});
    CHECK(app.game().status().score == 1);
    CHECK(app.title() == "Halfspace: Counter (paused)");
    CHECK(corner(app) < Counter::colors[0]);
    CHECK_FALSE(app.done());

    app.request(Request::toggle_pause);
    app.tick({});
    CHECK(app.game().status().score == 2);
    CHECK(corner(app) == Counter::colors[0]);
}

TEST_CASE("back leaves a game that is paused or over") {
    App app(counter, Assets{}, {});
    SECTION("paused") {
        app.request(Request::pause);
    }
    SECTION("over") {
        app.tick(Input{}.set(Button::fire));
    }
    CHECK_FALSE(app.done());
    app.request(Request::back);
    CHECK(app.done());
}

TEST_CASE("the camera button goes round the cameras") {
    App app(counter, Assets{}, {}, 1);
    CHECK(corner(app) == Counter::colors[1]);
    app.request(Request::next_camera);
    CHECK(corner(app) == Counter::colors[0]);
}

TEST_CASE("a level that the game lacks is refused") {
    CHECK(App(counter, Assets{}, {.level = 2}).game().status().level == 2);
    CHECK_THROWS_WITH(App(counter, Assets{}, {.level = 3}), "counter has no level 3");
}
