#include "records/career/career.hpp"

#include "cli/commands.hpp"
#include "cli/report.hpp"
#include "common/file_storage.hpp"
#include "common/system.hpp"
#include "records/career/dailies.hpp"

namespace halfspace {
namespace {

// What is printed, in both forms.
struct CareerListing {
    Report challenges = Report::array();
    Report unlocks = Report::array();
    Report medals = Report::array();
    std::string text;

    void add_line(bool won, std::string name, std::string state, const std::string& rest) {
        name.resize(std::max<std::size_t>(name.size() + 1, 20), ' ');
        state.resize(rest.empty() ? state.size() : std::max<std::size_t>(state.size() + 1, 16),
                     ' ');
        text += (won ? "  [x] " : "  [ ] ") + name + state + rest + "\n";
    }

    void add(const GameInfo& game, const Achievements& achieved) {
        const Career career(game, {});
        if (career.challenges.empty()) {
            return;
        }
        const int done = career.done(achieved);
        text += career.game + ": " + std::to_string(done) + " of " +
                std::to_string(career.challenges.size()) + " challenges\n";
        for (std::size_t index = 0; index < career.challenges.size(); ++index) {
            const Challenge& challenge = career.challenges[index];
            const auto [best, day] = career.mark(achieved, index);
            challenges.push_back({{"game", career.game},
                                  {"name", challenge.name},
                                  {"done", day.has_value()},
                                  {"date", day ? Report(to_text(*day)) : Report()},
                                  {"best", best},
                                  {"goal", challenge.goal},
                                  {"text", challenge.text}});
            add_line(day.has_value(), challenge.name,
                     day ? to_text(*day) : std::string(Label(best, "/", challenge.goal)),
                     challenge.text);
        }
        for (const Twist& twist : career.twists) {
            const std::string kind(twist_kind_names.at(static_cast<std::size_t>(twist.kind)));
            unlocks.push_back({{"game", career.game},
                               {"name", twist.name},
                               {"kind", kind},
                               {"needs", twist.needs},
                               {"unlocked", done >= twist.needs}});
            add_line(done >= twist.needs, twist.name, kind + " at " + std::to_string(twist.needs),
                     twist.hint);
        }
        for (const auto& [place, rank] : achieved.medals) {
            const std::string medal(medal_words.at(static_cast<std::size_t>(rank) - 1));
            if (place.first == career.game) {
                medals.push_back(
                    {{"game", career.game}, {"level", place.second}, {"medal", medal}});
                add_line(true, "level " + std::to_string(place.second), medal + " medal", "");
            }
        }
        text += "\n";
    }
};

} // namespace

void career_command(const Options& options) {
    Scores scores;
    load_saved_file(*open_storage(options.data_dir, print_warning), scores_format(scores),
                    print_warning);
    CareerListing listing;
    for (const GameInfo& game : all_games()) {
        if (!options.only_game || &game == options.game) {
            listing.add(game, scores.career);
        }
    }
    const Calendar calendar(scores);
    const int streak = calendar.streak(local_date());
    if (options.json) {
        print_report({{"challenges", listing.challenges},
                      {"unlocks", listing.unlocks},
                      {"medals", listing.medals},
                      {"streak", streak},
                      {"longest_streak", calendar.longest_streak()}},
                     true);
    } else {
        print_text(listing.text + "daily streak: " + std::to_string(streak) +
                   ", longest: " + std::to_string(calendar.longest_streak()) + "\n");
    }
}

} // namespace halfspace
