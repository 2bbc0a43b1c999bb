// A game that does little and shows all that the arcade asks of it.
#pragma once

#include "game/world_game.hpp"

namespace halfspace::test {

struct ToyWorld {
    Status status{};
    Vec3 position{};
    int ticks = 0;
    int actions = 0;
};

/// What the last frame of any Toy was drawn from.
struct ToyFrame {
    ToyWorld world;
    View view;
};

inline ToyFrame& toy_frame() {
    static ToyFrame frame;
    return frame;
}

/// It scores a point for each tick of fire, rumbles on action, enters a stage every 400 ticks, has
/// two levels, and ends after 1,000 ticks. Its picture is a grey sky and one solid triangle.
class Toy final : public WorldGame<ToyWorld> {
public:
    static constexpr int length = 1000;
    static constexpr Color grey = 0xff808080;

    explicit Toy(int ticks = length, std::string_view format = "toy 1")
        : WorldGame(format), length_(ticks) {
        start({});
    }

    [[nodiscard]] Marker player() const override { return {world().position, {}, true}; }
    [[nodiscard]] Ambience ambience() const override { return {.tune = "menu"}; }

    [[nodiscard]] Outcome outcome() const override {
        Outcome outcome{.cause = Label("OUT OF TIME")};
        return outcome.add("ACTIONS", world().actions);
    }

private:
    void begin(ToyWorld& world, const Setup& setup) const override {
        world.status = {.lives = 1, .level = std::min(setup.level, 2), .stage = setup.stage};
        world.ticks = 400 * (setup.stage - 1);
    }

    void step(ToyWorld& world, const Input& input, Feedback& feedback) const override {
        if (world.status.over) {
            return;
        }
        world.position += {input.direction().x, input.direction().y, 0};
        world.status.score += input.held(Button::fire) ? 1 : 0;
        world.status.stage = 1 + ++world.ticks / 400;
        world.status.over = world.ticks == length_;
        if (input.held(Button::action)) {
            ++world.actions;
            feedback.sound("deny", 0, 0.5F);
        }
    }

    [[nodiscard]] Input pilot(const ToyWorld& /*world*/) const override {
        return Input{}.set(Button::fire);
    }

    void rewind_part(const Tween& tween, ToyWorld& now, const ToyWorld& before) const override {
        tween.slide(now.position, before.position, 2);
    }

    void draw(const ToyWorld& world, const Effects& /*effects*/, DrawList& list,
              const View& view) const override {
        toy_frame() = {world, view};
        list.rect({0, 0, list.width() + 1, list.height() + 1}, grey, Layer::distant);
        list.triangle(Layer::solid, {30, -30, 0}, {-30, -30, 0}, {0, 30, 0}, white);
    }

    int length_;
};

/// Two games that differ only in name.
inline std::span<const GameInfo> toys() {
    static constexpr std::array<std::string_view, 3> cameras{"near", "far", "top"};
    static constexpr std::array<std::string_view, 3> stages{"ONE", "TWO", "THREE"};
    static constexpr std::array<std::string_view, 1> how_to_play{"{fire} SCORES"};
    const auto named = [](std::string_view name, std::string_view title) {
        return GameInfo{.name = name,
                        .title = title,
                        .summary = "",
                        .cameras = cameras,
                        .stages = stages,
                        .how_to_play = how_to_play,
                        .create = [](const Assets&) -> std::unique_ptr<Game> {
                            return std::make_unique<Toy>();
                        },
                        .controls = {.has_gun = true}};
    };
    static const std::array games{named("toy", "TOY"), named("top", "TOP")};
    return games;
}

} // namespace halfspace::test
