// Fortress: an isometric raid along a rail, over walls and under fire.
#pragma once

#include "fortress/data.hpp"
#include "fortress/scene.hpp"
#include "fortress/world.hpp"
#include "game/world_game.hpp"

namespace halfspace::fortress {

/// Its entry in the list of games.
[[nodiscard]] GameInfo info();

/// Joins the game's parts to the arcade.
class Fortress final : public WorldGame<World> {
public:
    /// Throws a ContentError if a file is wrong. It has no run until start().
    explicit Fortress(const Assets& assets);

    /// The rules, maps and art in use.
    [[nodiscard]] const Data& data() const { return data_; }

    [[nodiscard]] int level_count() const override {
        return static_cast<int>(data_.maps.layouts.size());
    }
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

} // namespace halfspace::fortress
