#include "arcade/mods/mod.hpp"

#include "arcade/session/content_check.hpp"
#include "audio/sound_bank.hpp"
#include "content/brand.hpp"
#include "content/error.hpp"
#include "content/text/text.hpp"
#include "content/text/toml.hpp"
#include "content/text/toml_edit.hpp"
#include "records/replay/editions.hpp"

#include <algorithm>
#include <utility>

namespace halfspace {
namespace {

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

// It is a stranger's, and is going to a terminal or the screen.
std::string read_note(const Toml& value) {
    constexpr std::size_t longest = 1000;
    std::string text = value.text_or("");
    if (text.size() > longest) {
        value.fail(over_the_limit(longest, "bytes"));
    }
    std::replace_if(
        text.begin(), text.end(), [](unsigned char byte) { return byte < ' ' || byte == 0x7f; },
        ' ');
    return std::string(trim(text));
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
void apply_format_1(Texts files, std::span<const GameInfo> games, Assets& assets) {
    const Editions editions(assets);
    std::erase_if(files, [&](const auto& file) {
        // `export` fills such a mod out with today's files, which are no change either.
        const auto& [path, text] = file;
        return editions.as_first_released(path, text) ||
               (assets.contains(path) && hash_values(text) == hash_values(assets.text(path)));
    });
    drop_moved_sounds(files, assets);
    for (const GameInfo& game : games) {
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

ModInfo read_mod_info(const ModSource& source) {
    const ModFile* const manifest = source.manifest();
    if (manifest == nullptr) {
        return {};
    }
    const Toml file =
        Toml::parse(decode_text(source.read(manifest->name), mod_manifest), mod_manifest);
    if (file["format"].integer_or(mod_format, mod_format) > mod_format) {
        file["format"].fail(std::string("this mod needs a newer ") + brand().title);
    }
    if (file["name"].text().empty() || read_note(file["name"]).empty()) {
        file["name"].fail("must not be empty");
    }
    const Toml version = file["version"];
    ModInfo info{read_note(file["name"]), read_note(file["author"]), read_note(file["description"]),
                 version.is_text() ? read_note(version) : ""};
    file.reject_unknown_keys();
    return info;
}

Assets apply_mod(const ModSource& source, std::span<const GameInfo> games, Assets assets) {
    Texts texts;
    for (const ModFile& file : source.files) {
        const std::string path = lower_case(file.name);
        if (path != mod_manifest && !is_fixed_asset(path)) {
            std::string bytes = source.read(file.name);
            texts[path] = is_binary_file(path) ? std::move(bytes) : decode_text(bytes, path);
        }
    }
    if (source.manifest() == nullptr) {
        apply_format_1(std::move(texts), games, assets);
        return assets;
    }
    for (const auto& [path, text] : texts) {
        assets.set_from_mod(path, text, Merge::keys);
    }
    return assets;
}

std::string locate_fault(const std::string& message, const ModSource& source) {
    const std::string small = lower_case(message);
    for (const ModFile& file : source.files) {
        if (small.starts_with(lower_case(file.name) + ":")) {
            return in_mod(source.place, file.name) + message.substr(file.name.size());
        }
    }
    // A file that cannot be read is named in full already.
    return message.starts_with(in_mod(source.place, ""))
               ? message
               : source.place + ": it does not fit the built-in " + message;
}

Mod load_mod(const ModSource& source, std::span<const GameInfo> games, const Assets& below) {
    Mod mod{.assets = below, .warnings = source.warnings};
    std::set<std::string> unread;
    try {
        mod.info = read_mod_info(source);
        mod.assets = apply_mod(source, games, below);
        Assets watched = mod.assets;
        watched.on_warning([&](const std::string& message) {
            const std::string whole = locate_fault(message, source);
            if (!is_among(whole, mod.warnings)) {
                mod.warnings.push_back(whole);
            }
        });
        const std::vector<std::string> paths = check_content(games, std::move(watched));
        unread.insert(paths.begin(), paths.end());
        for (const ContentError& slip : check_sounds(mod.assets, below.unmodded(), unread)) {
            mod.strays.push_back(locate_fault(slip.what(), source));
        }
    } catch (const ContentError& error) {
        throw ContentError(
            locate_fault(error.what(), source) +
            (source.manifest() != nullptr ? "" : "\n" + std::string(format_1_advice)));
    }
    for (const ModFile& file : source.files) {
        const std::string path = lower_case(file.name);
        if (!unread.contains(path) && !is_fixed_asset(path)) {
            continue;
        }
        const std::string message = in_mod(source.place, file.name) + ": nothing reads this file";
        if (!is_binary_file(path)) {
            mod.strays.push_back(message + advice_for_stray(path));
            continue;
        }
        mod.warnings.push_back(
            message +
            "; a picture or a model must be named in a game's models.toml, and lie in its folder");
        // It would make a game count as modded, and go into its replays.
        mod.assets.hide(path);
    }
    return mod;
}

} // namespace halfspace
