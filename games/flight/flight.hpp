// Flight: air combat over a forested island that the fight scars. This joins its logic (sim), its
// picture (view) and its autopilot (pilot) to the arcade. docs/play/flight.md describes the game.
#pragma once

#include "flight/sim/logic.hpp"
#include "flight/view/frame.hpp"
#include "game/kit.hpp"

namespace halfspace::flight {

/// Its entry in the list of games.
[[nodiscard]] GameInfo info();

/// The game.
class Flight final : public KitGame<World, Rules, Art> {
public:
    /// Throws a ContentError if a file is wrong. It has no run until start().
    explicit Flight(const Assets& assets) : KitGame(assets, info(), "flight 4") {}

    /// The island of a world. It lasts until that of another is asked for.
    [[nodiscard]] Island& island(const World& world) const {
        island_.become(geography_of(world, rules), world.progress.island);
        return island_;
    }

    /// A world, with its rules and that island.
    [[nodiscard]] Situation situation(const World& world) const {
        return {world, rules, {island(world), world.scars}};
    }

    [[nodiscard]] int level_count() const override {
        return static_cast<int>(rules.missions.size());
    }
    [[nodiscard]] Outcome outcome() const override;
    [[nodiscard]] std::string_view medal() const override;
    [[nodiscard]] Marker player() const override;
    [[nodiscard]] Ambience ambience() const override;

private:
    void prepare(World& world, const Setup& setup) const override;
    void update(const Tick& tick) const override { run_tick({tick, island(tick.world)}); }
    [[nodiscard]] Input pilot(const World& world) const override;
    [[nodiscard]] Input expert(const World& world) const override;
    void misjudge(World& seen, const Skill& skill) const override;
    void rewind_part(const Tween& tween, World& now, const World& before) const override;
    void paint(const Frame& frame) const override {
        draw_frame(frame, situation(frame.world), sunlight_);
    }
    [[nodiscard]] bool accepts(const World& world) const override;

    // Caches. Each is a function of the world alone, and is brought up to date before it is used.
    mutable Island island_{rules.geography};
    mutable Sunlight sunlight_;
};

} // namespace halfspace::flight
