// Loop: a momentum runner through loops and corkscrews. This joins its logic (sim), its picture
// (view) and its autopilot (pilot) to the arcade. docs/play/loop.md describes the game.
#pragma once

#include "game/kit.hpp"
#include "loop/sim/logic.hpp"
#include "loop/view/art.hpp"

namespace halfspace::loop {

/// Its entry in the list of games.
[[nodiscard]] GameInfo info();

/// The game.
class Loop final : public KitGame<World, Rules, Art> {
public:
    /// Throws a ContentError if a file is wrong. It has no run until start().
    explicit Loop(const Assets& assets) : KitGame(assets, info(), "loop 4") {}

    [[nodiscard]] Outcome outcome() const override;
    [[nodiscard]] std::string_view medal() const override;
    [[nodiscard]] Marker player() const override { return runner_marker(world()); }
    [[nodiscard]] Ambience ambience() const override;
    [[nodiscard]] int level_count() const override {
        return static_cast<int>(rules.courses.size());
    }

private:
    void prepare(World& world, const Setup& setup) const override;
    void update(const Tick& tick) const override { run_tick(tick); }
    [[nodiscard]] Input pilot(const World& world) const override;
    [[nodiscard]] Input expert(const World& world) const override;
    void misjudge(World& seen, const Skill& skill) const override;
    void rewind_part(const Tween& tween, World& now, const World& before) const override;
    void paint(const Frame& frame) const override;
    // The last fall is watched to its end.
    [[nodiscard]] bool is_over(const World& world) const override { return world.status.over; }
    [[nodiscard]] bool accepts(const World& world) const override;
};

} // namespace halfspace::loop
