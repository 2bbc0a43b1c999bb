#include "cli/mod.hpp"

#include "arcade/session/content_check.hpp"
#include "content/error.hpp"
#include "content/file.hpp"
#include "games/games.hpp"

#include <cstdio>
#include <utility>

namespace halfspace {
namespace {

// The message with its file named as on the disk, if that file is the mod's.
std::optional<ContentError> located(const std::string& message, const std::string& folder,
                                    const std::vector<ModFile>& files) {
    const std::string small = lower_case(message);
    for (const ModFile& file : files) {
        if (small.starts_with(lower_case(file.name) + ":")) {
            const std::size_t cause = message.find(": ", file.name.size());
            const std::string line = message.substr(file.name.size(), cause - file.name.size());
            return ContentError(in_mod(folder, file.name) + line, 0, message.substr(cause + 2));
        }
    }
    return std::nullopt;
}

// Most often the name has a slip in it, or the file is in the wrong folder.
std::string advice_for_stray(const std::string& path) {
    const std::string folder = path.substr(0, path.rfind('/') + 1);
    std::string moved;
    std::vector<std::string> neighbours;
    for (const std::string& known : Assets().paths()) {
        if (known.ends_with("/" + path) || path.ends_with("/" + known)) {
            moved += (moved.empty() ? "" : " or ") + in_quotes(known);
        } else if (known.starts_with(folder)) {
            neighbours.push_back(known.substr(folder.size()));
        }
    }
    if (!moved.empty()) {
        return "; from the mod's own folder it should be " + moved;
    }
    if (const std::string nearest = nearest_word(path.substr(folder.size()), neighbours);
        !nearest.empty()) {
        return "; did you mean " + in_quotes(folder + nearest) + "?";
    }
    return path.starts_with("audio/")
               ? "; sound goes in audio/GAME/ or audio/arcade/"
               : "; a new level must be listed in rules.toml, and an OBJ file named by a model";
}

} // namespace

Mod load_mod(const std::string& folder) {
    const std::vector<ModFile> files = list_mod(folder);
    Mod mod;
    for (const ModFile& file : files) {
        mod.assets.set_from_mod(file.name,
                                read_text_file(in_mod(folder, file.name), max_mod_file_bytes));
    }
    std::vector<std::string> unread;
    try {
        unread = check_content(all_games(), mod.assets);
    } catch (const ContentError& error) {
        throw located(error.what(), folder, files)
            .value_or(ContentError(folder, 0,
                                   std::string("it does not fit the built-in ") + error.what()));
    }
    for (const ModFile& file : files) {
        const std::string path = lower_case(file.name);
        if (std::binary_search(unread.begin(), unread.end(), path)) {
            mod.strays.push_back(in_mod(folder, file.name) + ": nothing reads this file" +
                                 advice_for_stray(path));
        }
    }
    return mod;
}

Assets load_content(const std::string& folder) {
    if (folder.empty()) {
        return {};
    }
    Mod mod = load_mod(folder);
    for (const std::string& stray : mod.strays) {
        std::fprintf(stderr, "halfspace: warning: %s\n", stray.c_str());
    }
    return std::move(mod.assets);
}

ModWatch::ModWatch(std::string folder)
    : folder_(std::move(folder)), loaded_(look()), seen_(loaded_) {}

bool ModWatch::changed() {
    const Listing before = std::exchange(seen_, look());
    return seen_ == before && std::exchange(loaded_, seen_) != seen_;
}

ModWatch::Listing ModWatch::look() const {
    try {
        return list_mod(folder_);
    } catch (const ContentError& error) {
        return error.what();
    }
}

} // namespace halfspace
