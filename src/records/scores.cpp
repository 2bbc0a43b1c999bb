#include "records/scores.hpp"

#include <algorithm>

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

Board board_of(const Replay& replay, Date day) {
    return {replay.game, replay.setup.difficulty, replay.assisted(),
            replay.setup.seed == daily_seed(day) ? std::optional(day) : std::nullopt};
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

int Scores::rank(const Board& board, int points) const {
    const auto ahead = std::count_if(entries.begin(), entries.end(), [&](const Score& score) {
        return score.board == board && score.points >= points;
    });
    return points > 0 && ahead < board_size ? static_cast<int>(ahead) + 1 : 0;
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
    int place = 0;
    for (Score& score : entries) {
        (score.board == board && ++place > board_size ? fallen : kept).push_back(std::move(score));
    }
    entries = std::move(kept);
    return fallen;
}

Progress Scores::furthest(std::string_view game, Difficulty difficulty) const {
    for (const Furthest& place : reached) {
        if (place.game == game && place.difficulty == difficulty) {
            return place.progress;
        }
    }
    return {};
}

bool Scores::reach(const Furthest& place) {
    const Progress before = furthest(place.game, place.difficulty);
    const Progress now = place.progress;
    if (now.level < before.level || (now.level == before.level && now.stage <= before.stage)) {
        return false;
    }
    std::erase(reached, Furthest{place.game, place.difficulty, before});
    reached.push_back(place);
    return true;
}

} // namespace halfspace
