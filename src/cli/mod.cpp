#include "cli/mod.hpp"

#include "cli/report.hpp"
#include "content/error.hpp"
#include "content/file.hpp"
#include "games/games.hpp"

#include <utility>

namespace halfspace {

Mod load_mod(const std::string& path, const Assets& built_in) {
    return load_mod(open_mod(path), all_games(), built_in);
}

Assets load_content(const std::string& path) {
    if (path.empty()) {
        return {};
    }
    Mod mod = load_mod(path);
    print_warnings(mod.strays);
    print_warnings(mod.warnings);
    return std::move(mod.assets);
}

Mod check_mod(const ModSource& source) {
    Findings found;
    try {
        Mod mod = load_mod(source, all_games());
        if (mod.strays.empty()) {
            print_warnings(mod.warnings);
            return mod;
        }
        found = {mod.strays, mod.warnings};
    } catch (const ContentError& first) {
        found = find_faults(source, all_games());
        if (found.faults.empty()) {
            throw;
        }
        if (found.faults.size() >= max_faults) {
            found.faults.emplace_back("There may be more.");
        }
        if (std::string_view(first.what()).ends_with(format_1_advice)) {
            found.faults.emplace_back(format_1_advice);
        }
    }
    print_warnings(found.warnings);
    throw std::runtime_error(join(found.faults, "\n"));
}

ModWatch::ModWatch(std::string path) : path_(std::move(path)), loaded_(look()), seen_(loaded_) {}

bool ModWatch::changed() {
    const Listing before = std::exchange(seen_, look());
    return seen_ == before && std::exchange(loaded_, seen_) != seen_;
}

ModWatch::Listing ModWatch::look() const {
    // To list a zip file would be to read all of it.
    std::error_code not_a_file;
    if (const auto size = std::filesystem::file_size(to_path(path_), not_a_file); !not_a_file) {
        const auto written = std::filesystem::last_write_time(to_path(path_), not_a_file);
        return std::vector<ModFile>{
            {"", size, static_cast<std::int64_t>(written.time_since_epoch().count())}};
    }
    try {
        return open_mod(path_).files;
    } catch (const ContentError& error) {
        return error.what();
    }
}

} // namespace halfspace
