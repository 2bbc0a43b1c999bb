#include "arcade/session/content_check.hpp"

#include "arcade/session/cup.hpp"
#include "arcade/ui/logo.hpp"
#include "arcade/ui/style.hpp"
#include "audio/sound_bank.hpp"

namespace halfspace {
namespace {

Trial try_level(Game& game, const Setup& setup, int ticks) {
    game.start(setup);
    Trial trial{.level = setup.level, .seed = setup.seed};
    while (trial.ticks < ticks && !trial.cleared && !game.status().over) {
        game.tick(game.autopilot());
        ++trial.ticks;
        trial.cleared =
            game.status().level > setup.level || (game.status().over && game.outcome().won);
    }
    trial.end = game.status();
    return trial;
}

} // namespace

std::vector<std::string> check_content(std::span<const GameInfo> games, Assets assets) {
    std::set<std::string> unread = assets.modded();
    // Every file of sound is loaded, but only those of a game or of the arcade can be heard.
    const auto unheard = [games](const std::string& path) {
        const auto of = [&](std::string_view set) {
            const std::string stem = "audio/" + std::string(set);
            return path == stem + ".toml" || path.starts_with(stem + "/");
        };
        return path.starts_with("audio/") && !of(SoundBank::shared_set) &&
               std::none_of(games.begin(), games.end(),
                            [&](const GameInfo& game) { return of(game.name); });
    };
    assets.observe([&](const std::string& path) {
        if (!unheard(path)) {
            unread.erase(path);
        }
    });
    const Style style(load_palette(assets));
    const Font font(assets);
    const Logo logo(assets);
    const SoundBank sounds(assets);
    for (const GameInfo& game : games) {
        game.create(assets);
    }
    check_cup_rules(assets);
    // A built-in level that the rules no longer list is no slip of the name.
    std::erase_if(unread, [](const std::string& path) { return Assets().contains(path); });
    return {unread.begin(), unread.end()};
}

std::vector<Trial> try_levels(const GameInfo& info, const Assets& assets, Setup setup, int ticks) {
    constexpr int max_tries = 3;
    const std::unique_ptr<Game> game = info.create(assets);
    const int levels = levels_of(info, *game);
    std::vector<Trial> trials;
    for (setup.level = 1; setup.level <= levels; ++setup.level) {
        Trial& trial = trials.emplace_back();
        Setup next = setup;
        for (int tries = 0; tries < max_tries && !trial.cleared; ++tries, ++next.seed) {
            trial = try_level(*game, next, ticks);
        }
    }
    return trials;
}

} // namespace halfspace
