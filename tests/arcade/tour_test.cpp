// Choices, named levels, victory, extra buttons, the mouse and a second player.
#include "game/pilot.hpp"
#include "player.hpp"
#include "support/catch.hpp"

using namespace halfspace;
using namespace halfspace::test;

namespace {

/// Three courses, each ten steps to the right. A course is worth 100, less its ticks.
class Tour final : public WorldGame<ToyWorld> {
public:
    Tour() : WorldGame("tour 1") { start({}); }

    [[nodiscard]] Marker player() const override { return {world().position, {}, true}; }
    [[nodiscard]] Ambience ambience() const override { return {}; }
    [[nodiscard]] Outcome outcome() const override { return {Label("VICTORY"), true}; }

private:
    void begin(ToyWorld& world, const Setup& setup) const override {
        world.status = {.lives = 1, .level = setup.level};
    }

    void step(ToyWorld& world, const Input& input, Feedback& /*feedback*/) const override {
        Status& status = world.status;
        world.position.x += input.direction().x;
        ++world.ticks;
        if (world.position.x >= 10 && !status.over) {
            status.score += 100 - std::exchange(world.ticks, 0);
            status.over = status.level == 3;
            status.level += status.over ? 0 : 1;
            world.position.x = status.over ? 10 : 0;
        }
    }

    [[nodiscard]] Input pilot(const ToyWorld& /*world*/) const override { return {}; }

    void draw(const ToyWorld& world, const Effects& /*effects*/, DrawList& /*list*/,
              const View& view) const override {
        toy_frame() = {world, view};
    }
};

/// The tour, and a toy that asks for nothing.
std::span<const GameInfo> tours() {
    static constexpr std::array<std::string_view, 3> shoes{"plain", "spiked", "winged"};
    static constexpr std::array<std::string_view, 2> players{"one", "two"};
    static constexpr std::array<Choice, 2> choices{
        {{"shoes", shoes}, {"players", players, true, Requirement::second_player}}};
    static constexpr std::array<std::string_view, 3> levels{"BEACH", "CAVE", "PEAK"};
    static constexpr std::array<std::string_view, 1> how_to_play{"{turn_left} SPINS"};
    static const std::array games{
        GameInfo{.name = "tour",
                 .title = "TOUR",
                 .summary = "",
                 .cameras = toys()[0].cameras,
                 .how_to_play = how_to_play,
                 .create = [](const Assets&) -> std::unique_ptr<Game> {
                     return std::make_unique<Tour>();
                 },
                 .choices = choices,
                 .levels = levels,
                 .controls = {.extra_buttons = true, .second_player = true, .mouse_steers = true}},
        toys()[0]};
    return games;
}

struct Tourist : Player {
    Tourist() : Player(tours()) {}

    /// Runs the courses that are left, and declines to change the initials.
    void win() {
        hold("right", 30);
        wait(crash_ticks);
        tap("b");
    }

    /// What a game is given for one tick of `devices`.
    Input given(std::size_t game, Chosen chosen, const Devices& devices) {
        app->play({&tours()[game], {.chosen = chosen}});
        app->tick({});
        app->tick(devices);
        app->close();
        return runs.back().inputs.size() == 2 ? runs.back().inputs[1] : Input{.x = rewound};
    }

    static constexpr std::int8_t rewound = -99;
};

Switches holding(Device device, std::initializer_list<const char*> names) {
    Switches switches;
    for (const char* name : names) {
        switches.held.set(code_of(name, device));
    }
    return switches;
}

Input buttons(const std::string& names) {
    return InputScript("1 " + names, "").at(0);
}

} // namespace

TEST_CASE("scripts name all sixteen buttons") {
    CHECK(buttons("special swap turn_left turn_right").buttons == 0x03c0);
    CHECK(buttons("up_2 left_2 action_2").buttons == 0x9400);
    CHECK(buttons("down_2 right_2 fire_2").buttons == 0x6800);
}

TEST_CASE_METHOD(Tourist, "choices are remembered, and only some have boards of their own") {
    choose({"PLAY", "shoes", "shoes", "START"});
    win();
    CHECK(place() == "VICTORY: RETRY");
    choose({"MAIN MENU", "PLAY", "players"});
    switch_on();
    choose({"PLAY", "START"});
    wait(5);
    win();
    CHECK(runs.at(0).setup.chosen == Chosen{2, 0});
    CHECK(runs.at(1).setup.chosen == Chosen{2, 1});
    CHECK(saved({"tour"}).size() == 1);
    CHECK(saved({.game = "tour", .variant = "players=two"}).size() == 1);

    choose({"HIGH SCORES"});
    CHECK(place() == "HIGH SCORES: 1 AAA 265");
    tap("up");
    tap("left");
    CHECK(place() == "HIGH SCORES: players one");
    tap("down");
    CHECK(place() == "HIGH SCORES: 1 AAA 270");
}

TEST_CASE_METHOD(Tourist, "after a victory the first button signs, and starts no other run") {
    choose({"PLAY", "START"});
    hold("right", 30);
    wait(crash_ticks);
    REQUIRE(place() == "VICTORY: INITIAL 1 OF AAA");
    tap("a");
    CHECK(place() == "VICTORY: INITIAL 2 OF AAA");
}

TEST_CASE_METHOD(Tourist, "the level select names the levels that have been reached") {
    choose({"LEVEL SELECT"});
    tap("right");
    CHECK(place() == "LEVEL SELECT: FROM 1 BEACH");
    tap("a");
    win();
    choose({"MAIN MENU", "LEVEL SELECT"});
    CHECK(place() == "LEVEL SELECT: FROM 3 PEAK");
    tap("left");
    tap("a");
    CHECK(look().world.status.level == 2);
}

TEST_CASE_METHOD(Tourist, "the ghost sets off with the player on each level") {
    choose({"PLAY", "START"});
    wait(20);
    win();
    const auto ghost = [this] { return look().view.ghost.value_or(Marker{{-1, 0, 0}}).position.x; };
    SECTION("when the player is ahead, and after a rewind") {
        tap("a");
        hold("right", 14);
        CHECK(ghost() == 4);
        hold("x", 2);
        CHECK(look().world.status.level == 1);
        CHECK(ghost() == 0);
        CHECK(look().view.best_score == 250);
    }
    SECTION("when the player is behind") {
        tap("a");
        wait(29);
        CHECK(ghost() == 9);
        wait(1);
        CHECK(ghost() == -1);
        CHECK_FALSE(look().view.ghost_end);
        hold("right", 23);
        CHECK(ghost() == 3);
        CHECK(look().view.ghost_end.value_or(Marker{}).position.x == 10);
    }
    SECTION("in practice") {
        choose({"MAIN MENU", "LEVEL SELECT", "START"});
        wait(6);
        CHECK(ghost() == 6);
    }
}

TEST_CASE_METHOD(Tourist, "extra buttons take a pad's spares only in a game that uses them") {
    const auto pad = [](const char* name) { return Devices{.pad = holding(Device::pad, {name})}; };
    CHECK(given(0, {}, pad("right shoulder")) == buttons("turn_right"));
    CHECK(given(0, {}, pad("left shoulder")) == buttons("turn_left"));
    CHECK(given(0, {}, pad("left trigger")) == buttons("special"));
    CHECK(given(0, {}, pad("right trigger")) == buttons("swap"));
    CHECK(given(0, {}, {.keys = holding(Device::keyboard, {"v", "e"})}) ==
          buttons("special turn_right"));
    CHECK(given(1, {}, pad("right shoulder")) == buttons("fire"));
    CHECK(given(1, {}, pad("left trigger")) == buttons("action"));
    CHECK(given(1, {}, pad("left shoulder")).x == rewound);

    disk.files["settings.toml"] = "version = 1\n[pad]\nfire = ['right trigger']\n";
    switch_on();
    CHECK(given(0, {}, pad("right trigger")) == buttons("fire"));
}

TEST_CASE_METHOD(Tourist, "the mouse steers only where a game asks for it") {
    CHECK(given(0, {}, {.mouse_left = true}) == buttons("left special"));
    CHECK(given(0, {}, {.mouse_right = true}) == buttons("right special"));
    CHECK(given(1, {}, {.mouse_left = true}) == Input{});
}

TEST_CASE_METHOD(Tourist, "two play on a keyboard, a keyboard and a pad, or two pads") {
    const Chosen two{0, 1};
    const Switches fire = holding(Device::pad, {"a"});
    CHECK(given(0, two, {.keys = holding(Device::keyboard, {"a", "l", "o"})}) ==
          buttons("left right_2 fire_2"));
    CHECK(given(0, two, {.keys = holding(Device::keyboard, {"j"}), .pad = fire}) ==
          buttons("fire left_2"));
    const Devices pads{
        .pad = holding(Device::pad, {"up"}), .pad_2 = fire, .stick_2_x = -Devices::stick_reach};
    CHECK(given(0, two, pads) == buttons("up left_2 fire_2"));
    CHECK(given(0, {}, pads) == Input{buttons("up fire").buttons, -127});

    app->play({&tours()[0], {.chosen = two}});
    wait(1);
    CHECK(look().view.buttons[Button::fire_2] == "o");
    CHECK(look().view.buttons[Button::turn_left] == "l shoulder");
    hands.pad_2.pressed = fire.held;
    wait(1);
    CHECK(look().view.buttons[Button::fire_2] == "a");
}

TEST_CASE_METHOD(Tourist, "auto-fire leaves a game with no gun alone") {
    choose({"OPTIONS", "CONTROLS", "AUTO-FIRE"});
    given(0, {}, {});
    CHECK(runs.back().inputs[0] == Input{});
    given(1, {}, {});
    CHECK(runs.back().inputs[0] == buttons("fire"));
}
