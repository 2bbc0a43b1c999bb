#include "arcade/session/content_check.hpp"
#include "cli/commands.hpp"
#include "cli/mod.hpp"
#include "cli/report.hpp"
#include "content/text/text.hpp"
#include "records/replay/editions.hpp"

#include <stdexcept>

namespace halfspace {
namespace {

// Ten minutes, which is several times what any built-in level takes.
constexpr int default_trial_ticks = 36'000;

Mod checked_content(const std::string& folder) {
    if (folder.empty()) {
        check_content(all_games(), {});
        return {};
    }
    return check_mod(open_mod(folder));
}

std::string describe_failure(const std::string& game, const Trial& trial) {
    return "the autopilot did not clear level " + std::to_string(trial.level) + " of " + game +
           ": with seed " + std::to_string(trial.seed) + ", it " +
           (trial.end.over ? "lost" : "was still") + " in stage " +
           std::to_string(trial.end.stage) + " at tick " + std::to_string(trial.ticks);
}

} // namespace

void check_command(const Options& options) {
    const Mod mod = checked_content(options.mod);
    const Assets& assets = mod.assets;
    const Editions editions(assets);
    const std::vector<std::string> games = names_of(all_games());
    std::vector<std::string> modded;
    for (const GameInfo& game : all_games()) {
        if (editions.identify(game, rule_files(game, assets)).modded) {
            modded.emplace_back(game.name);
        }
    }
    Report levels = Report::array();
    std::vector<std::string> failures;
    const std::vector<std::string>& to_try = modded.empty() ? games : modded;
    for (const std::string& game : options.autopilot ? to_try : std::vector<std::string>()) {
        for (const Trial& trial : try_levels(*find_game(game), assets, options.setup(),
                                             options.ticks.value_or(default_trial_ticks))) {
            levels.push_back({{"game", game},
                              {"level", trial.level},
                              {"cleared", trial.cleared},
                              {"seed", trial.seed},
                              {"ticks", trial.ticks},
                              {"deaths", trial.end.deaths},
                              {"score", trial.end.score}});
            if (!trial.cleared) {
                failures.push_back(describe_failure(game, trial));
            }
        }
    }
    Report report{{"ok", failures.empty()}, {"games", games}};
    if (!options.mod.empty()) {
        report["name"] = mod.info.name.empty() ? Report() : Report(mod.info.name);
        report["author"] = mod.info.author;
        report["description"] = mod.info.description;
        report["modded"] = modded;
        report["files"] = assets.modded();
        report["warnings"] = mod.warnings;
    }
    if (options.autopilot) {
        report["levels"] = levels;
    }
    print_report(report, options.json);
    if (!failures.empty()) {
        throw std::runtime_error(join(failures, "\n"));
    }
}

} // namespace halfspace
