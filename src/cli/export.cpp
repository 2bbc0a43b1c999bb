#include "cli/arguments.hpp"
#include "cli/commands.hpp"
#include "cli/mod.hpp"
#include "cli/output_file.hpp"
#include "cli/report.hpp"
#include "content/brand.hpp"
#include "content/file.hpp"

namespace halfspace {
namespace {

constexpr std::string_view new_manifest =
    R"(# Each file of this mod lies over the built-in one of the same path, key by key. So delete every
# line and file that you do not change, and the mod will fit later releases too. A list is replaced
# whole. To take keys out of a table, write in it: remove = ["key", "other_key"]
name = "My mod"
author = ""
description = ""
)";

// A mod.toml would change what the files of a mod of format 1 mean.
bool holds_format_1(const std::string& folder) {
    std::error_code error;
    if (!std::filesystem::is_directory(to_path(folder), error)) {
        return false;
    }
    const ModSource mod = open_mod(folder);
    return mod.is_mod() && mod.manifest() == nullptr;
}

} // namespace

void export_command(const Options& options) {
    if (!options.only_game && find_game(options.export_folder) != nullptr) {
        throw UsageError("the folder comes before the game, as in '" + std::string(brand().name) +
                         " export my-mod " + options.export_folder +
                         "'; for a folder of that name, write ./" + options.export_folder);
    }
    Assets assets;
    if (!holds_format_1(options.export_folder)) {
        assets.set(std::string(mod_manifest), new_manifest);
    }
    const std::string game = options.only_game ? std::string(options.game->name) + "/" : "";
    int written = 0;
    std::vector<std::string> kept;
    for (const std::string& path : assets.paths()) {
        if (path != mod_manifest && !path.starts_with(game) && !path.starts_with("audio/" + game)) {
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
        write_output(target, assets.text(path));
        ++written;
    }
    print_report({{"folder", options.export_folder}, {"written", written}, {"kept", kept}},
                 options.json);
}

} // namespace halfspace
