#include "cli/mod.hpp"

#include "arcade/session/content_check.hpp"
#include "audio/sound_bank.hpp"
#include "content/brand.hpp"
#include "content/error.hpp"
#include "content/file.hpp"
#include "content/text/text.hpp"
#include "content/text/toml.hpp"
#include "content/text/toml_edit.hpp"
#include "games/games.hpp"
#include "records/replay/editions.hpp"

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
    // With the ending that they share, any two short names would look alike.
    const auto stem = [](const std::string& name) { return name.substr(0, name.rfind('.')); };
    std::string moved;
    std::vector<std::string> neighbours;
    std::vector<std::string> all = Assets().paths();
    all.emplace_back(mod_manifest);
    for (const std::string& known : all) {
        if (known.ends_with("/" + path) || path.ends_with("/" + known)) {
            moved += (moved.empty() ? "" : " or ") + in_quotes(known);
        } else if (known.starts_with(folder)) {
            neighbours.push_back(stem(known.substr(folder.size())));
        }
    }
    if (!moved.empty()) {
        return "; from the mod's own folder it should be " + moved;
    }
    const std::string nearest = nearest_word(stem(path.substr(folder.size())), neighbours);
    if (!nearest.empty()) {
        return "; did you mean " + in_quotes(folder + nearest + ".toml") + "?";
    }
    return path.starts_with("audio/")
               ? "; sound goes in audio/GAME/ or audio/arcade/"
               : "; a new level must be listed in rules.toml, and an OBJ file named by a model";
}

constexpr int mod_format = 2;

// Text by its path in small letters.
using Texts = std::map<std::string, std::string>;

std::string read_manifest(const std::string& text) {
    const Toml file = Toml::parse(text, mod_manifest);
    if (file["format"].integer_or(mod_format, mod_format) > mod_format) {
        file["format"].fail(std::string("this mod needs a newer ") + brand().title);
    }
    const std::string name(trim(file["name"].text()));
    if (name.empty()) {
        file["name"].fail("must not be empty");
    }
    for (const char* const note : {"author", "description", "version"}) {
        static_cast<void>(file[note]);
    }
    file.reject_unknown_keys();
    return name;
}

// In format 1 a sound could move to another file, where it would now meet the built-in one.
void drop_moved_sounds(const Texts& files, Assets& assets) {
    const auto set_of = [](const std::string& path) {
        return path.substr(0, path.find_first_of("/.", path.find('/') + 1));
    };
    std::map<std::string, TomlNode> own;
    for (const auto& [path, text] : files) {
        if (path.starts_with("audio/") && path.ends_with(".toml")) {
            own[path] = parse_toml_tree(text, path);
        }
    }
    for (const std::string& path : assets.paths("audio/")) {
        TomlNode built_in = parse_toml_tree(assets.text(path), path);
        bool dropped = false;
        for (auto& [other, root] : own) {
            for (TomlNode& kind : built_in.children) {
                const TomlNode* const named = root.find(kind.key);
                if (named != nullptr && other != path && set_of(other) == set_of(path)) {
                    for (const TomlNode& entry : named->children) {
                        dropped = remove_key(kind, entry.key) || dropped;
                    }
                }
            }
        }
        if (dropped && own.contains(path)) {
            assets.set(path, to_text(built_in));
        }
    }
}

// Its files were written whole, to take the place of those of 0.1.0.
void apply_format_1(Texts files, Assets& assets) {
    const Editions editions(assets);
    std::erase_if(files, [&](const auto& file) {
        // `export` fills such a mod out with today's files, which are no change either.
        const auto& [path, text] = file;
        return editions.as_first_released(path, text) ||
               (assets.contains(path) && hash_values(text) == hash_values(assets.text(path)));
    });
    drop_moved_sounds(files, assets);
    for (const GameInfo& game : all_games()) {
        const auto is_rules = [&](const auto& file) { return is_rule_file(game, file.first); };
        if (std::any_of(files.begin(), files.end(), is_rules)) {
            set_rule_files(game, editions.first_edition(game), assets);
        }
        for (const auto& file : files) {
            if (is_rules(file)) {
                assets.set_from_mod(file.first, file.second);
            }
        }
        std::erase_if(files, is_rules);
    }
    for (const auto& [path, text] : files) {
        assets.set_from_mod(path, text, Merge::entries);
    }
}

} // namespace

Mod load_mod(const std::string& folder, const Assets& built_in) {
    const std::vector<ModFile> files = list_mod(folder);
    Texts texts;
    std::set<std::string> unread;
    for (const ModFile& file : files) {
        if (const std::string path = lower_case(file.name); is_fixed_asset(path)) {
            unread.insert(path);
        } else {
            texts[path] = is_binary_file(path)
                              ? read_bytes(in_mod(folder, file.name), max_mod_file_bytes)
                              : read_text_file(in_mod(folder, file.name), max_mod_file_bytes);
        }
    }
    const auto manifest = texts.extract(std::string(mod_manifest));
    Mod mod{built_in};
    try {
        if (manifest) {
            mod.name = read_manifest(manifest.mapped());
            for (const auto& [path, text] : texts) {
                mod.assets.set_from_mod(path, text, Merge::keys);
            }
        } else {
            apply_format_1(std::move(texts), mod.assets);
        }
        for (std::string& path : check_content(all_games(), mod.assets)) {
            unread.insert(std::move(path));
        }
        for (const ContentError& slip : check_sounds(mod.assets, built_in, unread)) {
            mod.strays.emplace_back(located(slip.what(), folder, files).value_or(slip).what());
        }
    } catch (const ContentError& error) {
        const std::string message =
            error.what() + std::string(manifest ? ""
                                                : "\nWith no mod.toml, a mod's files must be "
                                                  "whole. To change only some keys, add a "
                                                  "mod.toml with the line: name = \"My mod\"");
        throw located(message, folder, files)
            .value_or(ContentError(folder, 0, "it does not fit the built-in " + message));
    }
    for (const ModFile& file : files) {
        if (const std::string path = lower_case(file.name); unread.contains(path)) {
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
        std::fprintf(stderr, "%s: warning: %s\n", brand().name, stray.c_str());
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
