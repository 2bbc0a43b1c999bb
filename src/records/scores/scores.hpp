// The high-score boards as plain values. ScoreBook keeps them in storage.
#pragma once

#include "records/choices.hpp"
#include "records/date.hpp"
#include "records/replay/replay.hpp"

namespace halfspace {

/// How many scores a board holds.
inline constexpr int board_size = 10;

/// The characters that initials are made of, in the order that a d-pad goes through them.
inline constexpr std::string_view initial_characters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.- ";

/// Exactly three initial_characters: capitals for small letters, "-" for others, spaces to fill.
[[nodiscard]] std::string to_initials(std::string_view text);

/// Which top ten a run competes in.
struct Board {
    std::string game;
    Difficulty difficulty = Difficulty::normal;
    bool assisted = false;
    /// The day, for a run on its daily seed.
    std::optional<Date> daily{};
    /// As variant_of gives it.
    std::string variant{};
    bool operator==(const Board&) const = default;
};

/// The board of a run that began on `day`. It is a daily one if the run has that day's seed.
[[nodiscard]] Board board_of(const Replay& replay, Date day, std::span<const Choice> choices = {});

/// A place in a game.
struct Progress {
    int level = 1;
    int stage = 1;
    bool operator==(const Progress&) const = default;
};

/// One line of a board.
struct Score {
    Board board{};
    int points = 0;
    std::string initials{};
    /// Where the run ended.
    Progress progress{};
    Date date{};
    /// Its replay's name in the replays folder.
    std::string replay{};
    /// Tells one try from another, or is 0. A try that is played to its end again, from a save
    /// state or after a rewind, keeps one place on a board.
    std::uint32_t attempt = 0;
    bool operator==(const Score&) const = default;
};

/// The furthest that a player has come in one game at one difficulty.
struct Furthest {
    std::string game;
    Difficulty difficulty = Difficulty::normal;
    Progress progress{};
    /// As Board::variant.
    std::string variant{};
    bool operator==(const Furthest&) const = default;
};

/// All the boards.
struct Scores {
    /// Best first; of equal scores, the earlier first.
    std::vector<Score> entries{};
    std::vector<Furthest> reached{};

    bool operator==(const Scores&) const = default;

    /// One board, best first.
    [[nodiscard]] std::vector<Score> top(const Board& board) const;

    /// The place from 1 that `points` would take on a board, or 0 if none. No points, no place.
    [[nodiscard]] int rank(const Board& board, int points, std::uint32_t attempt = 0) const;

    /// Puts a score in its place, unless it is there already. Boards can then be too long.
    void insert(const Score& score);

    /// Cuts a board to its size and to each attempt's best, and returns the scores that fell off.
    std::vector<Score> trim(const Board& board);

    /// The furthest place reached; the first stage if there is none.
    [[nodiscard]] Progress furthest(std::string_view game, Difficulty difficulty,
                                    std::string_view variant = {}) const;

    /// Notes a place, and returns whether it is further than before.
    bool reach(const Furthest& place);
};

} // namespace halfspace
