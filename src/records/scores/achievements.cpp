#include "records/scores/achievements.hpp"

#include <algorithm>

namespace halfspace {

int medal_rank(std::string_view word) {
    const auto* const found = std::find(medal_words.begin(), medal_words.end(), word);
    return found == medal_words.end() ? 0 : static_cast<int>(found - medal_words.begin()) + 1;
}

void Achievements::merge(const Achievements& other) {
    for (const auto& [key, theirs] : other.challenges) {
        Mark& ours = challenges[key];
        ours.best = std::max(ours.best, theirs.best);
        if (theirs.done && (!ours.done || day_number(*theirs.done) < day_number(*ours.done))) {
            ours.done = theirs.done;
        }
    }
    for (const auto& [key, rank] : other.medals) {
        medals[key] = std::max(medals[key], rank);
    }
    for (const auto& [game, theirs] : other.dailies) {
        FirstTry& ours = dailies.try_emplace(game, theirs).first->second;
        ours = day_number(theirs.day) > day_number(ours.day) ? theirs : ours;
    }
}

int Achievements::medal(std::string_view game, int level) const {
    const auto found = medals.find({std::string(game), level});
    return found == medals.end() ? 0 : found->second;
}

bool is_achievement(const Toml& entry) {
    return entry["challenge"].present() || entry["medal"].present() || entry["tried"].present();
}

Achievements read_achievement(const Toml& entry) {
    const std::string game = read_stored_name(entry["game"]);
    Achievements one;
    if (entry["medal"].present()) {
        one.medals[{game, entry["level"].integer(1, INT32_MAX)}] =
            entry["medal"].choice<int>({medal_words.begin(), medal_words.end()}) + 1;
    } else if (entry["tried"].present()) {
        one.dailies[game] = {read_date(entry["tried"]),
                             static_cast<std::uint32_t>(entry["attempt"].integer(0, INT32_MAX))};
    } else {
        one.challenges[{game, read_stored_name(entry["challenge"])}] = {
            entry["best"].integer_or(0, 0, INT32_MAX),
            entry["done"].present() ? std::optional(read_date(entry["done"])) : std::nullopt};
    }
    return one;
}

std::string to_text(const Achievements& achievements) {
    std::string text;
    const auto add = [&text](const std::string& game, const std::string& rest) {
        text += "  { game = \"" + game + "\", " + rest + " },\n";
    };
    for (const auto& [key, mark] : achievements.challenges) {
        add(key.first, "challenge = \"" + key.second + "\", best = " + std::to_string(mark.best) +
                           (mark.done ? ", done = \"" + to_text(*mark.done) + "\"" : ""));
    }
    for (const auto& [key, rank] : achievements.medals) {
        add(key.first, "level = " + std::to_string(key.second) + ", medal = \"" +
                           std::string(medal_words.at(static_cast<std::size_t>(rank) - 1)) + "\"");
    }
    for (const auto& [game, first] : achievements.dailies) {
        add(game,
            "tried = \"" + to_text(first.day) + "\", attempt = " + std::to_string(first.attempt));
    }
    return text;
}

std::string read_stored_name(const Toml& value, std::string_view ending) {
    std::string name = value.name();
    const std::size_t length = name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_");
    if (name.empty() || length == 0 || name.substr(std::min(length, name.size())) != ending) {
        value.fail("must be small letters, digits, '-' and '_'" +
                   (ending.empty() ? "" : ", and then " + std::string(ending)));
    }
    return name;
}

Date read_date(const Toml& value) {
    if (const std::optional<Date> date = parse_date(value.name())) {
        return *date;
    }
    value.fail("must be a day such as \"2031-04-09\"");
}

} // namespace halfspace
