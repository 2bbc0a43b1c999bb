#include "records/scores/scores.hpp"

#include "records/replay/mod_mark.hpp"

#include <algorithm>
#include <map>

namespace halfspace {

std::string to_initials(std::string_view text) {
    std::string initials;
    for (const char letter : text) {
        const bool small = letter >= 'a' && letter <= 'z';
        const char capital = small ? static_cast<char>(letter - 'a' + 'A') : letter;
        const bool continues_character = (static_cast<unsigned char>(letter) & 0xc0) == 0x80;
        if (!continues_character) {
            initials += initial_characters.find(capital) == std::string_view::npos ? '-' : capital;
        }
    }
    initials.resize(3, ' ');
    return initials;
}

Board board_of(const Replay& replay, Date day, std::span<const Choice> choices) {
    return {replay.game, replay.setup.difficulty, replay.assisted(),
            replay.setup.seed == daily_seed(day) ? std::optional(day) : std::nullopt,
            variant_of(choices, replay.setup.chosen, mod_tag(replay.rules))};
}

std::vector<Score> Scores::top(const Board& board) const {
    std::vector<Score> found;
    for (const Score& score : entries) {
        if (score.board == board && found.size() < board_size) {
            found.push_back(score);
        }
    }
    return found;
}

int Scores::rank(const Board& board, int points, std::uint32_t attempt) const {
    int ahead = 0;
    for (const Score& score : entries) {
        if (score.board != board || score.points < points) {
            continue;
        }
        if (attempt == 0 || score.attempt != attempt) {
            ++ahead;
        } else if (score.points > points) {
            return 0;
        }
    }
    return points > 0 && ahead < board_size ? ahead + 1 : 0;
}

void Scores::insert(const Score& score) {
    const auto [first, last] =
        std::equal_range(entries.begin(), entries.end(), score,
                         [](const Score& a, const Score& b) { return a.points > b.points; });
    if (std::find(first, last, score) == last) {
        entries.insert(last, score);
    }
}

std::vector<Score> Scores::trim(const Board& board) {
    std::vector<Score> kept;
    std::vector<Score> fallen;
    // Of an attempt's equal scores the later stays, as it may have been signed anew.
    std::map<std::uint32_t, const Score*> best_of_attempt;
    for (const Score& score : entries) {
        if (score.attempt != 0 && score.board == board) {
            const Score*& best = best_of_attempt[score.attempt];
            best = best == nullptr || best->points == score.points ? &score : best;
        }
    }
    const auto outdone = [&](const Score& score) {
        return score.attempt != 0 && best_of_attempt[score.attempt] != &score;
    };
    int place = 0;
    for (const Score& score : entries) {
        const bool falls = score.board == board && (outdone(score) || ++place > board_size);
        (falls ? fallen : kept).push_back(score);
    }
    entries = std::move(kept);
    return fallen;
}

Progress Scores::furthest(std::string_view game, Difficulty difficulty,
                          std::string_view variant) const {
    for (const Furthest& place : reached) {
        if (place.game == game && place.difficulty == difficulty && place.variant == variant) {
            return place.progress;
        }
    }
    return {};
}

bool Scores::reach(const Furthest& place) {
    const Progress before = furthest(place.game, place.difficulty, place.variant);
    const Progress now = place.progress;
    if (now.level < before.level || (now.level == before.level && now.stage <= before.stage)) {
        return false;
    }
    std::erase(reached, Furthest{place.game, place.difficulty, before, place.variant});
    reached.push_back(place);
    return true;
}

} // namespace halfspace
