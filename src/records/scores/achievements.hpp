// A player's career as plain values: the challenges done or begun, the best medal of each level,
// and the last daily run that was tried in each game. It is the list `career` of scores.toml, so
// ScoreBook saves, locks, merges and salvages it with the scores. It only ever grows: the one way
// to change it is to merge another into it.
#pragma once

#include "content/text/toml.hpp"
#include "records/date.hpp"

#include <array>
#include <map>

namespace halfspace {

/// The medals, from the least.
inline constexpr std::array<std::string_view, 4> medal_words{"bronze", "silver", "gold", "ace"};

/// A medal's place among those, from 1, or 0 for any other word.
[[nodiscard]] int medal_rank(std::string_view word);

struct Achievements {
    /// How far the best run has come with a challenge, and the day when one met it.
    struct Mark {
        int best = 0;
        std::optional<Date> done{};
        bool operator==(const Mark&) const = default;
    };

    /// The try of a day's daily run that counts, by its Score::attempt.
    struct FirstTry {
        Date day{};
        std::uint32_t attempt = 0;
        bool operator==(const FirstTry&) const = default;
    };

    /// By game and name.
    std::map<std::pair<std::string, std::string>, Mark> challenges{};
    /// By game and level, as medal_rank gives them.
    std::map<std::pair<std::string, int>, int> medals{};
    /// By game: that of the latest day.
    std::map<std::string, FirstTry> dailies{};

    bool operator==(const Achievements&) const = default;

    /// Takes whatever `other` has that is better, or done sooner.
    void merge(const Achievements& other);

    /// The medal of a level, as medal_rank gives it.
    [[nodiscard]] int medal(std::string_view game, int level) const;
};

/// Whether an entry of scores.toml is one of the career's.
[[nodiscard]] bool is_achievement(const Toml& entry);

/// Reads one such entry, or throws a ContentError.
[[nodiscard]] Achievements read_achievement(const Toml& entry);

/// All of its entries, a line each.
[[nodiscard]] std::string to_text(const Achievements& achievements);

/// Reads a name of small letters, digits, '-' and '_' that is followed by `ending`, or throws a
/// ContentError. It can lead out of neither a string nor a folder.
[[nodiscard]] std::string read_stored_name(const Toml& value, std::string_view ending = "");

/// Reads a day such as "2031-04-09", or throws likewise.
[[nodiscard]] Date read_date(const Toml& value);

} // namespace halfspace
