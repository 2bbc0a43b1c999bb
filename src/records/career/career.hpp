// What a game offers a player to work towards: its challenges, the twists that those unlock, and
// the scripted pilots that stand on its boards as rivals. All of it is data in the folder
// assets/career/GAME, any file of which may be missing. What the player has done of it is in
// Achievements. docs/make/career.md describes the files.
#pragma once

#include "game/pilot.hpp"
#include "records/career/challenges.hpp"
#include "records/career/twists.hpp"
#include "records/replay/playback.hpp"
#include "records/scores/scores.hpp"

namespace halfspace {

/// The pilots that are rivals, from the weakest.
inline constexpr std::array<std::string_view, 3> rival_pilots{"novice", "auto", "expert"};

/// One run by one of those. Only its setup and its result are stored: the pilot plays it again
/// whenever it is watched or raced.
struct Rival {
    /// A position in rival_pilots.
    std::size_t skill = 0;
    Setup setup{};
    /// How long it lasts: to its game over, or to the game's ending.
    int ticks = 0;
    /// Its board's edition is not set.
    Score score{};

    /// What the screen calls it, such as "CPU novice".
    [[nodiscard]] Label name() const { return Label("CPU ", rival_pilots.at(skill)); }

    /// Its pilot, at the start of the run.
    [[nodiscard]] Pilot pilot() const;

    /// Its run, which is played as far as it is asked for.
    [[nodiscard]] Ghost ghost(const GameInfo& info, const Assets& assets) const;
};

struct Career {
    /// Reads a game's files. Throws a ContentError if one is wrong.
    Career(const GameInfo& info, const Assets& assets);

    std::string game;
    /// From the easiest.
    std::vector<Challenge> challenges;
    /// Whether each of its levels has a medal to win.
    bool has_medals = false;
    std::vector<Twist> twists;
    std::vector<Rival> rivals;
    /// The RuleSet::hash that those played under, in hexadecimal.
    std::string rivals_rules;

    /// How far a player has come with one of the challenges.
    [[nodiscard]] Achievements::Mark mark(const Achievements& all, std::size_t challenge) const;

    /// How many of them the player has done.
    [[nodiscard]] int done(const Achievements& all) const;

    /// Of those that are left, the one that the player has come nearest to.
    [[nodiscard]] std::optional<std::size_t> nearest(const Achievements& all) const;

    /// One of `twists`, or null.
    [[nodiscard]] const Twist* find_twist(std::string_view name) const;

    /// The mutator of a day's daily run, or null if the game has none. They take turns.
    [[nodiscard]] const Twist* daily_mutator(Date day) const;
};

/// A challenge's or a twist's name for the screen, with spaces for its dashes.
[[nodiscard]] std::string spaced(std::string name);

} // namespace halfspace
