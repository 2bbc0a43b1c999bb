// Loop: a momentum runner through loops and corkscrews.
#pragma once

#include "game/world_game.hpp"
#include "loop/scene.hpp"

namespace halfspace::loop {

/// Its entry in the list of games.
[[nodiscard]] GameInfo info();

/// Joins the game's parts to the arcade.
class Loop final : public WorldGame<World> {
public:
    /// Throws a ContentError if a file is wrong. It has no run until start().
    explicit Loop(const Assets& assets);

    /// The rules and courses in use.
    [[nodiscard]] const Data& data() const { return data_; }

    [[nodiscard]] Outcome outcome() const override;
    [[nodiscard]] Marker player() const override;
    [[nodiscard]] Ambience ambience() const override;

private:
    void begin(World& world, const Setup& setup) const override;
    void step(World& world, const Input& input, Feedback& feedback) const override;
    [[nodiscard]] Input pilot(const World& world) const override;
    void draw(const World& world, const Effects& effects, DrawList& list,
              const View& view) const override;
    [[nodiscard]] bool accepts(const World& world) const override;

    Data data_;
    Scene scene_;
};

} // namespace halfspace::loop
