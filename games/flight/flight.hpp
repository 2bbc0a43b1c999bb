// Flight: air combat over a forested island that the fight scars.
#pragma once

#include "flight/logic.hpp"
#include "flight/scene.hpp"
#include "game/world_game.hpp"

namespace halfspace::flight {

/// Its entry in the list of games.
[[nodiscard]] GameInfo info();

/// Joins the game's parts to the arcade.
class Flight final : public WorldGame<World> {
public:
    /// Throws a ContentError if a file is wrong. It has no run until start().
    explicit Flight(const Assets& assets);

    /// The world as it stands, with its rules and its island. It lasts until the next tick.
    [[nodiscard]] Situation situation() const { return situation_of(world()); }

    /// The logic of the world as it stands, for arranging one.
    [[nodiscard]] Logic logic(Feedback& feedback) { return logic_of(world(), feedback); }

    [[nodiscard]] Outcome outcome() const override {
        return {.won = world().progress.ending == Ending::won};
    }
    [[nodiscard]] int level_count() const override {
        return static_cast<int>(rules_.missions.size());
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

    [[nodiscard]] Situation situation_of(const World& world) const;
    [[nodiscard]] Logic logic_of(World& world, Feedback& feedback) const;

    Rules rules_;
    Art art_;
    Fireworks fireworks_;
    // Caches. Each is a function of the world alone, and is brought up to date before it is used.
    mutable Island island_;
    mutable Sunlight sunlight_;
};

} // namespace halfspace::flight
