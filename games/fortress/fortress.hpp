// Fortress: an isometric raid along a rail, over walls and under fire. This joins its logic (sim),
// its picture (view) and its autopilot (pilot) to the arcade. docs/play/fortress.md describes it.
#pragma once

#include "fortress/view/art.hpp"
#include "game/kit.hpp"

namespace halfspace::fortress {

/// Its entry in the list of games.
[[nodiscard]] GameInfo info();

/// The game.
class Fortress final : public KitGame<World, Rules, Art> {
public:
    /// Throws a ContentError if a file is wrong. It has no run until start().
    explicit Fortress(const Assets& assets) : KitGame(assets, info(), "fortress 4") {}

    [[nodiscard]] int level_count() const override {
        return static_cast<int>(rules.maps.layouts.size());
    }
    [[nodiscard]] Outcome outcome() const override;
    [[nodiscard]] Marker player() const override;
    [[nodiscard]] Ambience ambience() const override;

private:
    void prepare(World& world, const Setup& setup) const override {
        begin_run(world, rules, setup);
    }
    void update(const Tick& tick) const override { run_tick(tick, art.explosions); }
    [[nodiscard]] Input pilot(const World& world) const override;
    [[nodiscard]] Input expert(const World& world) const override;
    void misjudge(World& seen, const Skill& skill) const override;
    void paint(const Frame& frame) const override;
    [[nodiscard]] bool accepts(const World& world) const override;
};

} // namespace halfspace::fortress
