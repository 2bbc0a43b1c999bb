// A race for two: two worlds of any game on one seed, each played by its own player, who sees the
// other as a ghost. The higher score wins or, where the game ranks by time, the first to finish.
// Nothing of it is stored, except in a save state. pages/race_page.cpp has its screens.
#pragma once

#include "arcade/session/run.hpp"

namespace halfspace {

class SplitRace {
public:
    static constexpr std::size_t players = 2;
    /// In ticks: the wait before the start, and the longest race.
    static constexpr int countdown = 3 * 60;
    static constexpr int longest = 5 * 60 * 60;

    /// Loads the game twice. Throws as start_game does.
    SplitRace(const GameInfo& info, const Assets& assets, const Setup& setup, int length);

    /// Begins again, on another seed.
    void restart(std::uint64_t seed);

    /// Lets a sixtieth of a second pass. Once the race is decided, only wreckage moves.
    void tick(const std::array<Input, players>& inputs);

    /// The ticks until it starts, and those of it that are left.
    [[nodiscard]] int waiting() const { return waiting_; }
    [[nodiscard]] int ticks_left() const { return length_ - ticks(); }

    /// Whether time is up, somebody has finished a timed course, or all who trail are out.
    [[nodiscard]] bool decided() const;

    /// Who is ahead, unless they are level.
    [[nodiscard]] std::optional<std::size_t> leader() const;

    [[nodiscard]] const Game& game(std::size_t player) const { return *games_.at(player); }

    /// Adds one player's picture, with the other as its ghost.
    void draw(DrawList& list, std::size_t player, View view) const;

    /// Saves or loads it. `assets` gives the art, if the state has other rules.
    void serialize(Archive& archive, const Assets& assets);

private:
    [[nodiscard]] int ticks() const { return static_cast<int>(inputs_.size() / players); }
    [[nodiscard]] bool has_finished(std::size_t player) const;

    const GameInfo& info_;
    /// The setup and the rules, with no inputs.
    Replay start_;
    int length_;
    int waiting_ = countdown;
    std::array<std::unique_ptr<Game>, players> games_;
    /// Where each player was a tick ago.
    std::array<Marker, players> before_{};
    /// Each player's in turn. They stand in for a snapshot that a later release cannot read.
    std::vector<Input> inputs_;
};

} // namespace halfspace
