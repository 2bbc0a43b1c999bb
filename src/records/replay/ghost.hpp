// An earlier run's player, to race against.
#pragma once

#include "records/replay/replay.hpp"

namespace halfspace {

/// The track of a replay's player. It is worked out as it is asked for and then remembered, so a
/// race starts at once and can be rewound or retried. It allocates only when made.
class Ghost {
public:
    /// Throws a ContentError if the replay's rules are wrong.
    Ghost(const GameInfo& info, Replay replay, const Assets& assets);

    /// Where the player was at a tick, for View::ghost; nothing outside the replay.
    [[nodiscard]] std::optional<Marker> at(int tick);

    /// Where the player was `tick` ticks after entering a level; nothing once they had left it.
    [[nodiscard]] std::optional<Marker> in_level(int level, int tick);

    /// Where the run ended, if that was in this level.
    [[nodiscard]] std::optional<Marker> end_in(int level) const;

    /// The run that it follows.
    [[nodiscard]] const Replay& replay() const { return replay_; }

private:
    struct Step {
        Marker player;
        int level = 1;
    };

    /// Works out one more tick, unless the replay has ended.
    bool advance();

    Replay replay_;
    std::unique_ptr<Game> game_;
    std::vector<Step> track_;
};

} // namespace halfspace
