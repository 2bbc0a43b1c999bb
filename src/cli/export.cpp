#include "cli/arguments.hpp"
#include "cli/commands.hpp"
#include "cli/mod_folder.hpp"
#include "cli/output_file.hpp"
#include "cli/report.hpp"
#include "content/file.hpp"

namespace halfspace {

void export_command(const Options& options) {
    if (!options.only_game && find_game(options.export_folder) != nullptr) {
        throw UsageError("the folder comes before the game, as in 'halfspace export my-mod " +
                         options.export_folder + "'; for a folder of that name, write ./" +
                         options.export_folder);
    }
    const Assets assets;
    const std::string game = options.only_game ? std::string(options.game->name) + "/" : "";
    int written = 0;
    std::vector<std::string> kept;
    for (const std::string& path : assets.paths()) {
        if (!path.starts_with(game) && !path.starts_with("audio/" + game)) {
            continue;
        }
        const std::string target = in_mod(options.export_folder, path);
        std::error_code error;
        if (std::filesystem::exists(std::filesystem::symlink_status(to_path(target), error))) {
            kept.push_back(path);
            continue;
        }
        std::filesystem::create_directories(to_path(target).parent_path(), error);
        if (error) {
            throw std::system_error(error, "cannot write '" + target + "'");
        }
        OutputFile file(target);
        file.write(assets.text(path));
        file.close();
        ++written;
    }
    print_report({{"folder", options.export_folder}, {"written", written}, {"kept", kept}},
                 options.json);
}

} // namespace halfspace
