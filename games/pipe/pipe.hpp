// Pipe: an endless race round the wall of a twisting tube.
#pragma once

#include "game/world_game.hpp"
#include "pipe/art.hpp"

namespace halfspace::pipe {

/// Its entry in the list of games.
[[nodiscard]] GameInfo info();

/// Joins the game's parts to the arcade.
class Pipe final : public WorldGame<World> {
public:
    /// Throws a ContentError if a file is wrong. It has no run until start().
    explicit Pipe(const Assets& assets);

    /// The rules in use.
    [[nodiscard]] const Rules& rules() const { return rules_; }
    /// The art in use.
    [[nodiscard]] const Art& art() const { return art_; }

    [[nodiscard]] int level_count() const override { return static_cast<int>(rules_.zones.size()); }
    [[nodiscard]] Marker player() const override;
    [[nodiscard]] Ambience ambience() const override;

private:
    void begin(World& world, const Setup& setup) const override;
    void step(World& world, const Input& input, Feedback& feedback) const override;
    [[nodiscard]] Input pilot(const World& world) const override;
    void draw(const World& world, const Effects& effects, DrawList& list,
              const View& view) const override;
    [[nodiscard]] bool accepts(const World& world) const override;

    Rules rules_;
    Art art_;
};

} // namespace halfspace::pipe
