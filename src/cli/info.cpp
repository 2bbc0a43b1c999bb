#include "cli/commands.hpp"
#include "cli/report.hpp"
#include "common/file_storage.hpp"

namespace halfspace {

void info_command(const Options& options, const std::optional<std::string>& display) {
    std::vector<std::string> backends;
    for (const raster::Backend backend : raster::all_backends) {
        if (raster::available(backend)) {
            backends.emplace_back(raster::name(backend));
        }
    }
    std::vector<std::string> choices;
    Report levels;
    for (const GameInfo& game : all_games()) {
        levels[std::string(game.name)] = levels_of(game, *game.create({}));
        for (const Choice& choice : game.choices) {
            std::string text = std::string(game.name) + ":" + std::string(choice.name);
            for (const std::string_view& value : choice.values) {
                text.append(&value == choice.values.data() ? "=" : "|").append(value);
            }
            choices.push_back(text);
        }
    }
    const std::string folder = data_folder(options.data_dir);
    print_report({{"version", HALFSPACE_VERSION},
                  {"simd", raster::name(options.render.backend)},
                  {"simd_available", backends},
                  {"threads", options.render.threads},
                  {"display", display ? Report(*display) : Report()},
                  {"data_dir", folder.empty() ? Report() : Report(folder)},
                  {"games", names_of(all_games())},
                  {"levels", levels},
                  {"choices", choices}},
                 options.json);
}

} // namespace halfspace
