#include "arcade/logo.hpp"
#include "audio/sound_bank.hpp"
#include "desktop/commands.hpp"
#include "desktop/report.hpp"

namespace halfspace {

void check_command(const Options& options) {
    const Assets assets;
    const Font font(assets);
    const Logo logo(assets);
    const SoundBank sounds(assets);
    std::vector<std::string> games;
    for (const GameInfo& game : all_games()) {
        games.emplace_back(game.name);
        game.create(assets);
    }
    print_report({{"ok", true}, {"games", games}}, options.json);
}

} // namespace halfspace
