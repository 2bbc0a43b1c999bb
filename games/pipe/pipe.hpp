// Pipe: a race round the wall of a twisting tube. This joins its logic (sim), its picture
// (view) and its autopilot (pilot) to the arcade. docs/play/pipe.md describes the game.
#pragma once

#include "game/kit.hpp"
#include "pipe/sim/logic.hpp"
#include "pipe/view/art.hpp"

namespace halfspace::pipe {

/// Its entry in the list of games.
[[nodiscard]] GameInfo info();

/// The game.
class Pipe final : public KitGame<World, Rules, Art> {
public:
    /// Throws a ContentError if a file is wrong. It has no run until start().
    explicit Pipe(const Assets& assets) : KitGame(assets, info(), "pipe 4") {}

    [[nodiscard]] int level_count() const override { return static_cast<int>(rules.zones.size()); }
    [[nodiscard]] Outcome outcome() const override;
    [[nodiscard]] Marker player() const override;
    [[nodiscard]] Ambience ambience() const override;

private:
    void prepare(World& world, const Setup& /*setup*/) const override { begin_run(world, rules); }
    void update(const Tick& tick) const override { run_tick(tick); }
    [[nodiscard]] Input pilot(const World& world) const override;
    [[nodiscard]] Input expert(const World& world) const override;
    void misjudge(World& seen, const Skill& skill) const override;
    void rewind_part(const Tween& tween, World& now, const World& before) const override;
    void rewind_ghost(const Tween& tween, Marker& now, const Marker& before) const override;
    void paint(const Frame& frame) const override;
    // The wreck burns for a while after the one life is lost.
    [[nodiscard]] bool is_over(const World& world) const override { return world.status.over; }
    [[nodiscard]] bool accepts(const World& world) const override { return is_valid(world, rules); }
};

} // namespace halfspace::pipe
