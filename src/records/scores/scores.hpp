// The high scores as plain values, and as the text of scores.toml. A Score is one run's result on
// one Board; Scores holds them all, with the furthest stages reached and the career. Nothing here
// touches storage: that is ScoreBook's job. docs/develop/formats.md describes the file.
#pragma once

#include "records/date.hpp"
#include "records/replay/editions.hpp"
#include "records/saved_file.hpp"
#include "records/scores/achievements.hpp"

#include <string>

namespace halfspace {

/// The choices that differ from the usual, such as "aircraft=kite mode=endless".
[[nodiscard]] std::string to_text(std::span<const Choice> choices, const Chosen& chosen);

/// The same, for those alone that are ranked apart; then the level, as "level=3", if they are
/// ranked by time; and then a RuleSet::tag if there is one.
[[nodiscard]] std::string variant_of(std::span<const Choice> choices, Chosen chosen,
                                     std::string_view tag = "", int level = 1);

/// The level in a variant, or 0.
[[nodiscard]] int level_of(std::string_view variant);

/// The RuleSet::mod_tag in a variant, or "".
[[nodiscard]] std::string_view mod_of(std::string_view variant);

/// The names of the twists in a variant, and the variant without them.
[[nodiscard]] std::vector<std::string> twists_of(std::string_view variant);
[[nodiscard]] std::string without_twists(std::string_view variant);

/// Reads the choices of either back. What the game does not offer is passed over.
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
    /// Of the game's rules, or 0 under a mod, which the variant names.
    int edition = 1;
    bool operator==(const Board&) const = default;
};

/// The board of a run that began on `day`. It is a daily one if the run has that day's seed.
[[nodiscard]] Board board_of(const Replay& replay, Date day, std::span<const Choice> choices = {},
                             const RuleSet& rules = {});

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
    /// Its replay's name in the replays folder, or "" if it has none.
    std::string replay{};
    /// Tells one try from another, or is 0. A try that is played to its end again, from a save
    /// state or after a rewind, keeps one place on a board.
    std::uint32_t attempt = 0;
    /// Whether it is the last that was earned in its game.
    bool latest = false;
    /// On a board that ranks by time: the run's, and its medal or "".
    int ticks = 0;
    std::string medal{};
    bool operator==(const Score&) const = default;

    /// What boards rank by: more is better, and 0 has no place.
    [[nodiscard]] int merit() const { return ticks > 0 ? INT32_MAX - ticks : points; }
};

/// The score of a run that began on `day`, as it stands.
[[nodiscard]] Score score_of(const Replay& replay, Board board, std::string_view initials, Date day,
                             std::uint32_t attempt = 0);

/// The furthest that a player has come in one game at one difficulty.
struct Furthest {
    std::string game;
    Difficulty difficulty = Difficulty::normal;
    Progress progress{};
    /// As Board::variant. Scores leaves its twists out, as they share the places of the plain game.
    std::string variant{};
    bool operator==(const Furthest&) const = default;
};

/// All the boards.
struct Scores {
    /// Best first; of equal scores, the earlier first. A board may have more than it shows.
    std::vector<Score> entries{};
    std::vector<Furthest> reached{};
    Achievements career{};

    bool operator==(const Scores&) const = default;

    /// One board as it is shown: best first, and with each attempt once.
    [[nodiscard]] std::vector<Score> top(const Board& board, std::size_t most = board_size) const;

    /// The best score on a board. While that is empty, the best daily score of the same game,
    /// difficulty, choices and edition, or else the best assisted one. Null if there is none.
    [[nodiscard]] const Score* best(const Board& board) const;

    /// The last score that was earned in a game, if it is still on its board.
    [[nodiscard]] std::optional<Score> latest(std::string_view game) const;

    /// The place from 1 that a Score::merit would take on a board, or 0 if none.
    [[nodiscard]] int rank(const Board& board, int merit, std::uint32_t attempt = 0) const;

    /// Whether the run that `score` is of is here, whatever its initials.
    [[nodiscard]] bool contains(const Score& score) const;

    /// Each acts on that run's entry, if it is here.
    void rename(const Score& score, std::string_view initials);
    void remove(const Score& score);

    /// Puts a score in its place, and removes none.
    void insert(const Score& score);

    /// Puts a score in its place, and removes those that it takes the place of: the last on a full
    /// board, or a result of the same attempt that is no better.
    /// With `displace` false, a full board loses none.
    void enter(const Score& score, bool displace = true);

    /// Moves a game's scores and places from the boards of one mod to those of other rules.
    void move_mod(std::string_view game, std::string_view mod_tag, const RuleSet& rules);

    /// Adds the places, runs and career of `other` that are not here, and returns how many scores
    /// that was.
    int merge(const Scores& other);

    /// The furthest place reached; the first stage if there is none.
    [[nodiscard]] Progress furthest(std::string_view game, Difficulty difficulty,
                                    std::string_view variant = {}) const;

    /// Notes a place, and returns whether it is further than before.
    bool reach(Furthest place);
};

/// The text of scores.toml.
[[nodiscard]] std::string to_text(const Scores& scores);

/// Reads scores.toml into `scores`, which outlasts the result.
[[nodiscard]] SavedFormat scores_format(Scores& scores);

} // namespace halfspace
