// The high scores as plain values, and as the text of scores.toml. A Score is one run's result on
// one Board; Scores holds them all, with the furthest stages reached. Nothing here touches storage:
// that is ScoreBook's job. docs/develop/formats.md describes the file.
#pragma once

#include "records/date.hpp"
#include "records/replay/replay.hpp"
#include "records/saved_file.hpp"

#include <string>

namespace halfspace {

/// The choices that differ from the usual, such as "aircraft=kite mode=endless".
[[nodiscard]] std::string to_text(std::span<const Choice> choices, const Chosen& chosen);

/// The same, for those alone that are ranked apart, and then the mod_tag if there is one.
[[nodiscard]] std::string variant_of(std::span<const Choice> choices, Chosen chosen,
                                     std::string_view mod = "");

/// Reads either back. What the game does not offer is passed over.
[[nodiscard]] Chosen parse_chosen(std::span<const Choice> choices, std::string_view text);

/// Whether text has only the characters that such a list has.
[[nodiscard]] bool is_choice_text(std::string_view text);

/// Choices as a person may have typed them, as to_text spells them: in small letters, with one
/// space between them and none round a '='.
[[nodiscard]] std::string tidy_choice_text(std::string_view text);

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

/// The text of scores.toml.
[[nodiscard]] std::string to_text(const Scores& scores);

/// Reads scores.toml into `scores`, which outlasts the result.
[[nodiscard]] SavedFormat scores_format(Scores& scores);

} // namespace halfspace
