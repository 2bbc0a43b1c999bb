// Challenges: things to do in one run, such as "roll 25 bolts back in one life". Each is data that
// counts what every Game tells of itself: its sound cues, its status and its medals. A
// ChallengeTracker follows a run tick by tick and says which it has met. docs/make/career.md has
// the keys.
#pragma once

#include "game/game.hpp"
#include "world/archive.hpp"

#include <bitset>
#include <string>

namespace halfspace {

/// The most that a game may have.
inline constexpr std::size_t max_challenges = 24;

/// Some of a game's challenges, by their positions.
using ChallengeSet = std::bitset<max_challenges>;

/// One challenge, from career/GAME/challenges.toml.
struct Challenge {
    /// Small letters and '-'. A career is stored by it, so it never changes.
    std::string name;
    /// What to do, for the screen.
    std::string text{};
    /// The events that count, and how many meet it.
    std::vector<std::string> count{};
    int goal = 1;
    /// The events that put the count back to 0, and spoil the level that they happen in.
    std::vector<std::string> without{};
    /// The most ticks from one event that counts to the next, or 0 for any.
    int gap = 0;
    /// The only level that counts, or 0 for all.
    int level = 0;
    /// The easiest that counts.
    Difficulty difficulty = Difficulty::easy;
    /// The choices that it needs. Those that are 0 may be anything.
    Chosen chosen{};
};

class ChallengeTracker {
public:
    /// `challenges` outlast it.
    explicit ChallengeTracker(std::span<const Challenge> challenges) : challenges_(challenges) {}

    /// Forgets the counts, for a run that `game` has just begun.
    void start(const Game& game, const Setup& setup);

    /// Keeps the counts, for a run that `game` has been put in the middle of.
    void resume(const Game& game, const Setup& setup);

    /// What a tick has brought.
    struct News {
        /// Those that the run has met for the first time.
        ChallengeSet met;
        /// The medal that it has just won, or "".
        std::string_view medal;
    };

    /// Takes in the tick that `game` has just played.
    News tick(const Game& game);

    /// The highest that a challenge's count has been in this run, up to its goal.
    [[nodiscard]] int best(std::size_t challenge) const { return counts_.at(challenge).best; }

    /// Saves or loads the counts. Call resume() after a load.
    void serialize(Archive& archive);

private:
    struct Count {
        int now = 0;
        int best = 0;
        /// Ticks since it last rose, as far as Challenge::gap.
        int age = 0;
        bool spoiled = false;
    };

    std::span<const Challenge> challenges_;
    std::array<Count, max_challenges> counts_{};
    ChallengeSet open_;
    Status before_;
    bool had_medal_ = false;
};

} // namespace halfspace
