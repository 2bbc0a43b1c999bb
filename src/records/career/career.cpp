#include "records/career/career.hpp"

#include "math/hash.hpp"

#include <algorithm>

namespace halfspace {
namespace {

// One name, or a list of them.
std::vector<std::string> read_events(const Toml& value, std::size_t fewest) {
    return list_of(value.is_text() ? std::vector{value} : value.items(fewest, 16), &Toml::name);
}

Chosen read_chosen(const Toml& value, const GameInfo& info) {
    const std::string text = tidy_choice_text(value.text_or(""));
    const Chosen chosen = parse_chosen(info.choices, text);
    if (to_text(info.choices, chosen) != text) {
        value.fail("must be choices of this game that are not the usual ones, in its order");
    }
    return chosen;
}

Difficulty read_difficulty(const Toml& value) {
    return value.choice_or(Difficulty::easy, {difficulty_names.begin(), difficulty_names.end()});
}

Challenge read_challenge(const Toml& entry, const GameInfo& info) {
    return {.name = read_stored_name(entry["name"]),
            .text = read_caption(entry["text"]),
            .count = read_events(entry["count"], 1),
            .goal = entry["goal"].integer_or(1, 1, Status::top_score),
            .without = read_events(entry["without"], 0),
            .gap = round_to_int(entry["gap"].number_or(0, 0, 3600) * 60),
            .level = entry["level"].integer_or(0, 1, max_start),
            .difficulty = read_difficulty(entry["difficulty"]),
            .chosen = read_chosen(entry["choices"], info)};
}

Rival read_rival(const Toml& entry, const GameInfo& info, std::uint64_t seed) {
    const Setup setup{.seed = seed,
                      .level = entry["start"].integer_or(1, 1, max_start),
                      .difficulty = read_difficulty(entry["difficulty"]),
                      .chosen = read_chosen(entry["choices"], info)};
    return {entry["pilot"].choice({rival_pilots.begin(), rival_pilots.end()}),
            setup,
            entry["ticks"].integer(1, max_replay_ticks),
            {.board = {.game = std::string(info.name),
                       .difficulty = setup.difficulty,
                       .variant = variant_of(info.choices, setup.chosen, "", setup.level)},
             .points = entry["score"].integer(0, Status::top_score),
             .initials = "CPU",
             .progress = {entry["level"].integer(1), entry["stage"].integer(1)},
             .ticks = entry["time"].integer_or(0, 1, max_replay_ticks),
             .medal = entry["medal"].text_or("")}};
}

} // namespace

Pilot Rival::pilot() const {
    if (skill == 0) {
        return novice_pilot(setup.seed);
    }
    return skill == 1 ? auto_pilot() : expert_pilot();
}

Ghost Rival::ghost(const GameInfo& info, const Assets& assets) const {
    Replay outline{.game = std::string(info.name),
                   .setup = setup,
                   .rules = rule_files(info, assets),
                   .inputs = std::vector<Input>(static_cast<std::size_t>(ticks)),
                   .end = {{.score = score.points, .level = score.progress.level}}};
    return {info, std::move(outline), assets, pilot()};
}

Career::Career(const GameInfo& info, const Assets& assets)
    : game(info.name), twists(load_twists(assets, game)) {
    const auto read = [&](const char* name, const std::function<void(const Toml&)>& take) {
        if (const std::string path = std::string(career_folder) + game + name;
            assets.contains(path)) {
            read_toml(assets, path, std::cref(take));
        }
    };
    read("/challenges.toml", [&](const Toml& file) {
        has_medals = file["medals"].flag_or(false);
        for (const Toml& entry : file["challenge"].items(0, max_challenges)) {
            challenges.push_back(read_challenge(entry, info));
        }
    });
    read("/rivals.toml", [&](const Toml& file) {
        rivals_rules = file["rules"].text();
        const auto seed = static_cast<std::uint64_t>(file["seed"].integer(0));
        for (const Toml& entry : file["rivals"].items()) {
            rivals.push_back(read_rival(entry, info, seed));
        }
    });
}

Achievements::Mark Career::mark(const Achievements& all, std::size_t challenge) const {
    const auto found = all.challenges.find({game, challenges.at(challenge).name});
    Achievements::Mark mark = found == all.challenges.end() ? Achievements::Mark{} : found->second;
    // Its goal may have changed since.
    const int goal = challenges[challenge].goal;
    mark.best = mark.done ? goal : std::min(mark.best, goal - 1);
    return mark;
}

int Career::done(const Achievements& all) const {
    int count = 0;
    for (std::size_t index = 0; index < challenges.size(); ++index) {
        count += mark(all, index).done ? 1 : 0;
    }
    return count;
}

std::optional<std::size_t> Career::nearest(const Achievements& all) const {
    std::optional<std::size_t> found;
    std::int64_t most = -1;
    for (std::size_t index = 0; index < challenges.size(); ++index) {
        const Achievements::Mark so_far = mark(all, index);
        const std::int64_t share = std::int64_t{100} * so_far.best / challenges[index].goal;
        if (!so_far.done && share > most) {
            found = index;
            most = share;
        }
    }
    return found;
}

const Twist* Career::find_twist(std::string_view name) const {
    return first_where(twists, [name](const Twist& twist) { return twist.name == name; });
}

const Twist* Career::daily_mutator(Date day) const {
    std::vector<const Twist*> pool;
    for (const Twist& twist : twists) {
        if (twist.daily) {
            pool.push_back(&twist);
        }
    }
    const std::uint64_t turn = static_cast<std::uint32_t>(day_number(day)) + hash_text(game) % 60;
    return pool.empty() ? nullptr : pool[static_cast<std::size_t>(turn % pool.size())];
}

std::string spaced(std::string name) {
    std::replace(name.begin(), name.end(), '-', ' ');
    return name;
}

} // namespace halfspace
