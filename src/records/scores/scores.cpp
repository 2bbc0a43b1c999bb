#include "records/scores/scores.hpp"

#include "content/brand.hpp"
#include "content/text/text.hpp"
#include "records/replay/replay_file.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>
#include <utility>

namespace halfspace {
namespace {

std::string assignment(const Choice& choice, std::size_t value) {
    return std::string(choice.name) + "=" + std::string(choice.values[value]);
}

constexpr int scores_version = 3;

constexpr std::string_view twist_key = "twist=";

std::string read_variant(const Toml& value) {
    std::string variant = tidy_choice_text(value.text_or(""));
    if (!is_choice_text(variant)) {
        value.fail("must be choices such as \"mode=endless players=two\"");
    }
    return variant;
}

Furthest read_place(const Toml& entry) {
    return {
        read_stored_name(entry["game"]),
        entry["difficulty"].choice<Difficulty>({difficulty_names.begin(), difficulty_names.end()}),
        {entry["level"].integer(1, INT32_MAX), entry["stage"].integer(1, INT32_MAX)},
        read_variant(entry["variant"])};
}

Score read_score(const Toml& entry) {
    const Furthest place = read_place(entry);
    const Date date = read_date(entry["date"]);
    return {.board = {place.game, place.difficulty, entry["assisted"].flag_or(false),
                      entry["daily"].flag_or(false) ? std::optional(date) : std::nullopt,
                      place.variant,
                      mod_of(place.variant).empty() ? entry["edition"].integer_or(1, 1) : 0},
            .points = entry["score"].integer(0, INT32_MAX),
            .initials = to_initials(entry["initials"].text()),
            .progress = place.progress,
            .date = date,
            .replay = entry["replay"].present() ? read_stored_name(entry["replay"], ".hsr") : "",
            .attempt = static_cast<std::uint32_t>(entry["attempt"].integer_or(0, 0, INT32_MAX)),
            .latest = entry["latest"].flag_or(false),
            .ticks = entry["ticks"].integer_or(0, 1, max_replay_ticks),
            .medal = entry["medal"].present() ? read_stored_name(entry["medal"]) : ""};
}

std::string place_text(const Furthest& place) {
    return "game = \"" + place.game + "\", difficulty = \"" + to_text(place.difficulty) +
           (place.variant.empty() ? "" : "\", variant = \"" + place.variant) +
           "\", level = " + std::to_string(place.progress.level) +
           ", stage = " + std::to_string(place.progress.stage);
}

std::string score_text(const Score& score) {
    const Board& board = score.board;
    return "initials = \"" + score.initials + "\", score = " + std::to_string(score.points) + ", " +
           place_text({board.game, board.difficulty, score.progress, board.variant}) +
           (board.edition != 0 ? ", edition = " + std::to_string(board.edition) : "") +
           ", date = \"" + to_text(score.date) + "\"" + (board.daily ? ", daily = true" : "") +
           (board.assisted ? ", assisted = true" : "") +
           (score.ticks != 0 ? ", ticks = " + std::to_string(score.ticks) : "") +
           (score.medal.empty() ? "" : ", medal = \"" + score.medal + "\"") +
           (score.attempt != 0 ? ", attempt = " + std::to_string(score.attempt) : "") +
           (score.latest ? ", latest = true" : "") +
           (score.replay.empty() ? "" : ", replay = \"" + score.replay + "\"");
}

// The same for two scores that are of one run, however they are signed.
std::string run_text(Score score) {
    score.initials.clear();
    score.latest = false;
    return score_text(score);
}

auto find_run(auto& entries, const Score& score) {
    return std::find_if(entries.begin(), entries.end(), [&](const Score& other) {
        return other.points == score.points && run_text(other) == run_text(score);
    });
}

// The same for two scores of one attempt on one board.
std::string attempt_text(const Score& score) {
    return score_text({.board = score.board,
                       .date = score.board.daily.value_or(Date{}),
                       .attempt = score.attempt});
}

bool same_attempt(const Score& a, const Score& b) {
    return a.attempt != 0 && a.attempt == b.attempt && a.board == b.board;
}

// Gives what Scores::insert and Scores::reach would. They search all that is there for each entry,
// which would take a long file minutes.
class ScoreCollector {
public:
    void insert(const Score& score) {
        if (seen_.insert(score_text(score)).second) {
            entries_.emplace(score.merit(), score);
        }
    }

    void reach(const Furthest& place) {
        auto& [order, best] =
            reached_[place_text({place.game, place.difficulty, {}, without_twists(place.variant)})];
        if (best.reach(place)) {
            order = ++places_reached_;
        }
    }

    void achieve(const Achievements& more) { career_.merge(more); }

    Scores finish() {
        Scores scores{.career = career_};
        for (auto& [merit, score] : entries_) {
            scores.entries.push_back(std::move(score));
        }
        std::map<std::size_t, Furthest> in_order;
        for (const auto& [key, each] : reached_) {
            for (const Furthest& place : each.second.reached) {
                in_order[each.first] = place;
            }
        }
        for (const auto& [order, place] : in_order) {
            scores.reached.push_back(place);
        }
        return scores;
    }

private:
    // Equal keys keep their order.
    std::multimap<int, Score, std::greater<>> entries_;
    std::set<std::string> seen_;
    std::map<std::string, std::pair<std::size_t, Scores>> reached_;
    std::size_t places_reached_ = 0;
    Achievements career_;
};

Scores read_scores(const Toml& file) {
    ScoreCollector scores;
    for (const Toml& entry : file["reached"].items()) {
        scores.reach(read_place(entry));
    }
    for (const Toml& entry : file["career"].items()) {
        scores.achieve(read_achievement(entry));
    }
    // The list comes last and is always written, so a file that is cut anywhere is noticed.
    if (!file["scores"].present()) {
        file["scores"].fail("is missing; was the file cut short?");
    }
    for (const Toml& entry : file["scores"].items()) {
        scores.insert(read_score(entry));
    }
    return scores.finish();
}

// An entry is written in braces, or as the lines under a [[heading]]. Each is tried alone.
Scores salvage_scores(const std::vector<std::string_view>& lines) {
    ScoreCollector scores;
    const auto try_entry = [&scores](const std::string& text) {
        try_toml(text, [&scores](const Toml& file) {
            const Toml entry = file["entry"];
            if (entry["score"].present()) {
                const Score score = read_score(entry);
                entry.reject_unknown_keys();
                scores.insert(score);
            } else if (is_achievement(entry)) {
                const Achievements one = read_achievement(entry);
                entry.reject_unknown_keys();
                scores.achieve(one);
            } else {
                scores.reach(read_place(entry));
            }
        });
    };
    std::string block;
    for (const std::string_view whole : lines) {
        std::string_view line = trim(whole);
        if (line.starts_with('[')) {
            try_entry(std::exchange(block, "[entry]\n"));
        } else if (!block.empty()) {
            block.append(line) += '\n';
        }
        for (std::size_t end = 0; !line.starts_with('#') && (end = line.find('}')) < line.size();
             line.remove_prefix(end + 1)) {
            if (const std::size_t start = line.rfind('{', end); start < end) {
                try_entry("entry = " + std::string(line.substr(start, end + 1 - start)));
            }
        }
    }
    try_entry(block);
    return scores.finish();
}

} // namespace

std::string to_text(std::span<const Choice> choices, const Chosen& chosen) {
    std::string text;
    for (std::size_t index = 0; index < choices.size(); ++index) {
        if (chosen.at(index) > 0 && chosen[index] < choices[index].values.size()) {
            text += (text.empty() ? "" : " ") + assignment(choices[index], chosen[index]);
        }
    }
    return text;
}

std::string variant_of(std::span<const Choice> choices, Chosen chosen, std::string_view tag,
                       int level) {
    for (std::size_t index = 0; index < choices.size(); ++index) {
        chosen.at(index) = choices[index].ranked_apart ? chosen[index] : 0;
    }
    std::string text = to_text(choices, chosen);
    if (terms_of(choices, chosen).ranking == Ranking::time) {
        text += (text.empty() ? "level=" : " level=") + std::to_string(level);
    }
    return text.append(text.empty() || tag.empty() ? "" : " ").append(tag);
}

int level_of(std::string_view variant) {
    constexpr std::string_view key = "level=";
    int level = 0;
    for (const std::string_view word : split_words(variant)) {
        if (word.starts_with(key)) {
            std::from_chars(&word.front() + key.size(), &word.back() + 1, level);
        }
    }
    return std::clamp(level, 0, max_start);
}

std::string_view mod_of(std::string_view variant) {
    const std::string_view last = variant.substr(variant.rfind(' ') + 1);
    return last.starts_with("mod=") ? last : std::string_view();
}

std::vector<std::string> twists_of(std::string_view variant) {
    std::vector<std::string> names;
    for (const std::string_view word : split_words(variant)) {
        if (word.starts_with(twist_key)) {
            names.emplace_back(word.substr(twist_key.size()));
        }
    }
    return names;
}

std::string without_twists(std::string_view variant) {
    std::string rest;
    for (const std::string_view word : split_words(variant)) {
        if (!word.starts_with(twist_key)) {
            rest.append(rest.empty() ? "" : " ").append(word);
        }
    }
    return rest;
}

Chosen parse_chosen(std::span<const Choice> choices, std::string_view text) {
    const std::vector<std::string_view> words = split_words(text);
    Chosen chosen{};
    for (std::size_t index = 0; index < choices.size(); ++index) {
        for (std::size_t value = 0; value < choices[index].values.size(); ++value) {
            if (is_among(assignment(choices[index], value), words)) {
                chosen.at(index) = static_cast<std::uint8_t>(value);
            }
        }
    }
    return chosen;
}

bool is_choice_text(std::string_view text) {
    return text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.= ") ==
           std::string_view::npos;
}

std::string tidy_choice_text(std::string_view text) {
    std::string tidy;
    for (const std::string_view word : split_words(text)) {
        tidy += tidy.empty() || tidy.ends_with('=') || word.starts_with('=') ? "" : " ";
        tidy += lower_case(word);
    }
    return tidy;
}

std::string to_initials(std::string_view text) {
    std::string initials;
    for (const char letter : text) {
        const char capital = capital_letter(letter);
        const bool continues_character = (static_cast<unsigned char>(letter) & 0xc0) == 0x80;
        if (!continues_character) {
            initials += initial_characters.find(capital) == std::string_view::npos ? '-' : capital;
        }
    }
    initials.resize(3, ' ');
    return initials;
}

Board board_of(const Replay& replay, Date day, std::span<const Choice> choices,
               const RuleSet& rules) {
    return {replay.game,
            replay.setup.difficulty,
            replay.assisted(choices),
            replay.setup.seed == daily_seed(day) ? std::optional(day) : std::nullopt,
            variant_of(choices, replay.setup.chosen, rules.tag(), replay.setup.level),
            rules.modded ? 0 : rules.edition};
}

Score score_of(const Replay& replay, Board board, std::string_view initials, Date day,
               std::uint32_t attempt) {
    // A run from a save state may claim any place, but the file holds none before the first.
    const Status& end = replay.end.status;
    return {.board = std::move(board),
            .points = end.score,
            .initials = to_initials(initials),
            .progress = {std::max(end.level, 1), std::max(end.stage, 1)},
            .date = day,
            .replay = replay_name(replay),
            .attempt = attempt};
}

std::vector<Score> Scores::top(const Board& board, std::size_t most) const {
    std::vector<Score> found;
    for (const Score& score : entries) {
        const auto outdoes = [&](const Score& other) { return same_attempt(other, score); };
        if (score.board == board && found.size() < most &&
            std::none_of(found.begin(), found.end(), outdoes)) {
            found.push_back(score);
        }
    }
    return found;
}

const Score* Scores::best(const Board& board) const {
    const auto remoteness = [&board](const Board& other) {
        return other == board ? 0 : (other.assisted ? 2 : 1);
    };
    const Score* found = nullptr;
    for (const Score& score : entries) {
        if (score.board.game == board.game && score.board.difficulty == board.difficulty &&
            (score.board.daily ? without_twists(score.board.variant) : score.board.variant) ==
                board.variant &&
            score.board.edition == board.edition &&
            (found == nullptr || remoteness(score.board) < remoteness(found->board))) {
            found = &score;
        }
    }
    return found;
}

std::optional<Score> Scores::latest(std::string_view game) const {
    const auto found = std::find_if(entries.begin(), entries.end(), [game](const Score& score) {
        return score.latest && score.board.game == game;
    });
    return found == entries.end() ? std::nullopt : std::optional(*found);
}

int Scores::rank(const Board& board, int merit, std::uint32_t attempt) const {
    int ahead = 0;
    for (const Score& score : top(board)) {
        if (attempt == 0 || score.attempt != attempt) {
            ahead += score.merit() >= merit ? 1 : 0;
        } else if (score.merit() > merit) {
            return 0;
        }
    }
    return merit > 0 && ahead < board_size ? ahead + 1 : 0;
}

bool Scores::contains(const Score& score) const {
    return find_run(entries, score) != entries.end();
}

void Scores::rename(const Score& score, std::string_view initials) {
    if (const auto found = find_run(entries, score); found != entries.end()) {
        found->initials = to_initials(initials);
    }
}

void Scores::remove(const Score& score) {
    if (const auto found = find_run(entries, score); found != entries.end()) {
        entries.erase(found);
    }
}

void Scores::insert(const Score& score) {
    for (Score& other : entries) {
        other.latest = other.latest && !(score.latest && other.board.game == score.board.game);
    }
    const auto ahead = [&](const Score& other) { return other.merit() >= score.merit(); };
    entries.insert(std::partition_point(entries.begin(), entries.end(), ahead), score);
}

void Scores::enter(const Score& score, bool displace) {
    if (rank(score.board, score.merit(), score.attempt) == 0) {
        return;
    }
    const std::vector<Score> before = top(score.board);
    const auto replaced = [&score](const Score& other) { return same_attempt(other, score); };
    if (displace && before.size() == board_size &&
        std::none_of(before.begin(), before.end(), replaced)) {
        std::erase(entries, before.back());
    }
    std::erase_if(entries, replaced);
    insert(score);
}

void Scores::move_mod(std::string_view game, std::string_view mod_tag, const RuleSet& rules) {
    const auto moved = [&](const std::string& variant) {
        return std::string(
            trim(variant.substr(0, variant.size() - mod_tag.size()) + rules.mod_tag()));
    };
    for (Score& score : entries) {
        if (Board& board = score.board; board.game == game && mod_of(board.variant) == mod_tag) {
            board.variant = moved(board.variant);
            board.edition = rules.modded ? 0 : rules.edition;
        }
    }
    for (Furthest place : std::exchange(reached, {})) {
        if (place.game == game && mod_of(place.variant) == mod_tag) {
            place.variant = moved(place.variant);
        }
        reach(place);
    }
}

int Scores::merge(const Scores& other) {
    ScoreCollector all;
    std::set<std::string> runs;
    std::set<std::string> games_with_latest;
    std::map<std::string, int> best_of_attempt;
    const auto note = [&](const Score& score) {
        int& best = best_of_attempt[attempt_text(score)];
        const bool outdone = score.attempt != 0 && score.merit() <= best;
        best = std::max(best, score.merit());
        return runs.insert(run_text(score)).second && !outdone;
    };
    for (const Score& score : entries) {
        note(score);
        all.insert(score);
        if (score.latest) {
            games_with_latest.insert(score.board.game);
        }
    }
    int added = 0;
    for (Score score : other.entries) {
        if (note(score)) {
            score.latest = score.latest && !games_with_latest.contains(score.board.game);
            all.insert(score);
            ++added;
        }
    }
    for (const Scores* each : {static_cast<const Scores*>(this), &other}) {
        all.achieve(each->career);
        for (const Furthest& place : each->reached) {
            all.reach(place);
        }
    }
    *this = all.finish();
    return added;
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

bool Scores::reach(Furthest place) {
    place.variant = without_twists(place.variant);
    const Progress before = furthest(place.game, place.difficulty, place.variant);
    const Progress now = place.progress;
    if (now.level < before.level || (now.level == before.level && now.stage <= before.stage)) {
        return false;
    }
    std::erase(reached, Furthest{place.game, place.difficulty, before, place.variant});
    reached.push_back(place);
    return true;
}

std::string to_text(const Scores& scores) {
    std::string text = "# " + std::string(brand().title) +
                       "'s high scores.\nversion = " + std::to_string(scores_version) +
                       "\n\nreached = [\n";
    for (const Furthest& place : scores.reached) {
        text += "  { " + place_text(place) + " },\n";
    }
    if (scores.career != Achievements{}) {
        text += "]\n\ncareer = [\n" + to_text(scores.career);
    }
    text += "]\n\nscores = [\n";
    for (const Score& score : scores.entries) {
        text += "  { " + score_text(score) + " },\n";
    }
    return text + "]\n";
}

SavedFormat scores_format(Scores& scores) {
    return {.stem = "scores",
            .version = scores_version,
            .read = [&scores](const Toml& file) { scores = read_scores(file); },
            .salvage =
                [&scores](const auto& lines) {
                    scores = salvage_scores(lines);
                    return to_text(scores);
                }};
}

} // namespace halfspace
