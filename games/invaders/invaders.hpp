// Invaders: hold the line against a march of voxel creatures. This joins its logic (sim), its
// picture (view) and its pilots (pilot) to the arcade. It is the smallest of the games, and the
// one to read first. docs/play/invaders.md describes it.
#pragma once

#include "game/boss_figure.hpp"
#include "game/kit.hpp"
#include "invaders/pilot/pilot.hpp"

namespace halfspace::invaders {

/// The game. The kit adds the seed, the scene, saving and the game's end.
class Invaders final : public KitGame<World, Rules> {
public:
    explicit Invaders(const Assets& assets);
    [[nodiscard]] int level_count() const override { return static_cast<int>(rules.waves.size()); }
    [[nodiscard]] Outcome outcome() const override;
    [[nodiscard]] Marker player() const override;
    [[nodiscard]] Ambience ambience() const override;

private:
    void prepare(World& run, const Setup& setup) const override { begin_run(run, rules, setup); }
    void update(const Tick& tick) const override { run_tick(tick); }
    [[nodiscard]] Input pilot(const World& run) const override { return steer(run, rules, false); }
    [[nodiscard]] Input expert(const World& run) const override { return steer(run, rules, true); }
    void misjudge(World& seen, const Skill& skill) const override;
    [[nodiscard]] bool accepts(const World& run) const override;
    [[nodiscard]] int scene_number(const World& run) const override;
    void paint(const Frame& frame) const override;

    std::vector<BossFigure> bosses_;
};

/// Its entry in the list of games.
[[nodiscard]] GameInfo info();

} // namespace halfspace::invaders
