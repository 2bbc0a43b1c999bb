// A game simple enough for a test to know what must happen.
#pragma once

#include "content/text/toml.hpp"
#include "game/world_game.hpp"
#include "records/replay/recorder.hpp"

namespace halfspace::test {

/// The whole state of a Walker.
struct Walk {
    Status status{};
    Vec3 position{};
};

/// Moves by the stick, and one unit forward a tick. Fire scores what the rules say for each file
/// in the levels folder, up leads to the next stage and down to the next level, and action ends the
/// run.
class Walker final : public WorldGame<Walk> {
public:
    explicit Walker(const Assets& assets)
        : WorldGame("walker 1"),
          points_(read_toml(assets, "walker/rules.toml",
                            [](const Toml& file) { return file["points"].integer(); }) *
                  static_cast<int>(assets.paths("walker/levels/").size())) {}

    [[nodiscard]] Marker player() const override { return {world().position, {}, true}; }
    [[nodiscard]] Ambience ambience() const override { return {}; }

private:
    void begin(Walk& walk, const Setup& setup) const override {
        walk.status = {.lives = 1, .level = setup.level, .stage = setup.stage};
    }
    void step(Walk& walk, const Input& input, Feedback& /*feedback*/) const override {
        walk.position = walk.position + Vec3{to_float(input.x), to_float(input.y), 1};
        walk.status.score += input.held(Button::fire) ? points_ : 0;
        walk.status.stage += input.held(Button::up) ? 1 : 0;
        walk.status.level += input.held(Button::down) ? 1 : 0;
        walk.status.over = walk.status.over || input.held(Button::action);
    }
    [[nodiscard]] Input pilot(const Walk& /*walk*/) const override { return {}; }
    void draw(const Walk& /*walk*/, const Effects& /*effects*/, DrawList& /*list*/,
              const View& /*view*/) const override {}

    int points_;
};

inline constexpr std::array<std::string_view, 2> walker_files{"walker/rules.toml",
                                                              "walker/levels/"};

/// Its entry in a list of games.
inline const GameInfo walker = [] {
    GameInfo info{};
    info.name = "walker";
    info.rule_files = walker_files;
    info.create = [](const Assets& assets) -> std::unique_ptr<Game> {
        return std::make_unique<Walker>(assets);
    };
    return info;
}();

/// Its files, with one level.
inline Assets walker_assets(int points = 1) {
    Assets assets;
    assets.set("walker/rules.toml", "points = " + std::to_string(points) + "\n");
    assets.set("walker/levels/1.toml", "# the first\n");
    return assets;
}

/// A Walker that is being recorded.
struct Session {
    explicit Session(const Setup& setup = {}, int points = 1)
        : game(walker_assets(points)), recorder(game, walker, walker_assets(points), setup) {}

    Walker game;
    Recorder recorder;
};

/// One button held.
inline Input holding(Button button) {
    return Input{}.set(button);
}

/// Fire, with the stick at 2 to the right: after n ticks the score is n, at (2n, 0, n).
inline constexpr Input stride = Input{.x = 2}.set(Button::fire);

/// A run of strides.
inline Replay walk(int ticks, const Setup& setup = {}) {
    Session session(setup);
    for (int tick = 0; tick < ticks; ++tick) {
        session.recorder.tick(stride);
    }
    return session.recorder.replay();
}

} // namespace halfspace::test
