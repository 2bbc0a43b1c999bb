// What a game's logic may do besides changing its world: be seen and be heard.
#pragma once

#include "draw/effects.hpp"
#include "game/game.hpp"

namespace halfspace {

/// The effects under way and the sounds of this tick. Logic writes to it and never reads it.
class Feedback {
public:
    Effects effects;

    /// Asks for a sound, by a name that lasts as long as the game. A tick keeps the first 16.
    void sound(std::string_view name, float pan = 0, float rumble = 0);

    /// The sounds asked for since the last silence().
    [[nodiscard]] std::span<const Cue> cues() const { return {cues_.data(), cue_count_}; }

    /// Forgets the sounds.
    void silence() { cue_count_ = 0; }

private:
    std::array<Cue, 16> cues_{};
    std::size_t cue_count_ = 0;
};

} // namespace halfspace
