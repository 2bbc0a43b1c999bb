#include "cli/commands.hpp"
#include "cli/media.hpp"
#include "cli/mod.hpp"
#include "cli/report.hpp"
#include "content/error.hpp"
#include "records/scores/scores.hpp"

namespace halfspace {

void verify_command(const Options& options) {
    const auto [info, replay] = open_replay(options.replay);
    const Assets assets = load_content(options.mod);
    std::unique_ptr<Game> game;
    try {
        game = start_replay(*info, replay, assets);
    } catch (const ContentError& error) {
        throw ContentError(options.replay, 0,
                           std::string("its rules cannot be used: ") + error.what());
    }
    const std::optional<Mismatch> mismatch = verify(*game, replay);

    Screen screen(assets, options.render);
    game->render(screen.begin(standard_size), {});

    const Editions editions(Assets{});
    const RuleSet rules = editions.identify(*info, replay.rules);
    const RuleSet standard = editions.identify(*info, rule_files(*info, {}));
    const Status status = game->status();
    print_report({{"verified", !mismatch},
                  {"first_bad_tick", mismatch ? Report(mismatch->tick) : Report()},
                  {"game", replay.game},
                  {"seed", replay.setup.seed},
                  {"difficulty", to_text(replay.setup.difficulty)},
                  {"choices", to_text(info->choices, replay.setup.chosen)},
                  {"twists", rules.twists},
                  {"assisted", replay.assisted(info->choices)},
                  {"edition", rules.edition > 0 ? Report(rules.edition) : Report()},
                  {"changed", rules.changed},
                  {"standard_rules", rules.hash == standard.hash && !rules.modded},
                  {"modded", rules.modded},
                  {"ticks", replay.ticks()},
                  {"score", status.score},
                  {"lives", status.lives},
                  {"level", status.level},
                  {"deaths", status.deaths},
                  {"over", status.over},
                  {"won", status.over && game->outcome().won},
                  {"state_hash", to_hex(game->state_hash())},
                  {"frame_hash", to_hex(screen.finish().hash())}},
                 options.json);
    if (mismatch) {
        throw ContentError(options.replay, 0,
                           "first bad tick " + std::to_string(mismatch->tick) + ": " +
                               mismatch->cause);
    }
}

} // namespace halfspace
