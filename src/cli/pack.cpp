// `halfspace pack`: a mod as one zip file, without what it shares with the built-in content.
#include "cli/commands.hpp"
#include "cli/mod.hpp"
#include "cli/output_file.hpp"
#include "cli/report.hpp"
#include "content/error.hpp"
#include "content/file.hpp"
#include "content/text/toml_edit.hpp"
#include "records/mods/zip.hpp"

namespace halfspace {
namespace {

using PackedFiles = std::map<std::string, std::string>;

std::uint64_t hash_entry(const TomlNode& entry) {
    TomlNode holder;
    holder.children.push_back(entry);
    return hash_values(to_text(holder));
}

/// Takes out of a mod's table what the built-in one has too. Returns whether there was any.
bool drop_unchanged(TomlNode& table, TomlNode& built_in) {
    // What is removed and written anew has nothing below it.
    if (const TomlNode* const removed = table.find("remove")) {
        for (const TomlNode& key : removed->children) {
            if (const auto* const name = std::get_if<std::string>(&key.value)) {
                static_cast<void>(remove_key(built_in, *name) ||
                                  remove_key(built_in, lower_case(*name)));
            }
        }
    }
    bool dropped = false;
    std::vector<TomlNode> kept;
    for (TomlNode& entry : table.children) {
        TomlNode* const below = built_in.find(entry.key);
        const bool tables = below != nullptr && entry.is_table() && below->is_table();
        dropped = (tables && drop_unchanged(entry, *below)) || dropped;
        if (tables ? entry.children.empty()
                   : below != nullptr && hash_entry(entry) == hash_entry(*below)) {
            dropped = true;
        } else {
            kept.push_back(std::move(entry));
        }
    }
    table.children = std::move(kept);
    table.index_keys();
    return dropped;
}

PackedFiles without_unchanged_keys(PackedFiles files) {
    const Assets built_in;
    for (auto& [name, bytes] : files) {
        if (lower_case(name).ends_with(".toml") && built_in.contains(name)) {
            TomlNode own = parse_toml_tree(decode_text(bytes, name), name);
            TomlNode below = parse_toml_tree(built_in.text(name), name);
            // A file that has only its changes keeps its comments.
            bytes = drop_unchanged(own, below) ? to_text(own) : bytes;
        }
    }
    return files;
}

// Merging puts a mod's keys first, and a few tables, such as a model's groups, mind their order.
bool gives_the_same(const std::string& zip, const Assets& wanted) {
    try {
        const Assets got = load_mod(open_zipped_mod(zip, "zip"), all_games()).assets;
        const std::set<std::string> paths = wanted.modded();
        return got.modded() == paths &&
               std::all_of(paths.begin(), paths.end(), [&](const std::string& path) {
                   return hash_values(got.text(path)) == hash_values(wanted.text(path));
               });
    } catch (const ContentError&) {
        return false;
    }
}

std::string zip_beside(const std::string& folder) {
    std::filesystem::path path = to_path(folder).lexically_normal();
    path = path.has_filename() ? path : path.parent_path();
    if (path.filename() == "." || path.filename() == "..") {
        path = std::filesystem::canonical(path);
    }
    return from_path(path) + ".zip";
}

} // namespace

void pack_command(const Options& options) {
    if (std::error_code ignored; std::filesystem::is_regular_file(to_path(options.mod), ignored)) {
        throw ContentError(options.mod, 0, "'pack' takes a mod's folder, and this is a file");
    }
    const ModSource source = open_mod(options.mod);
    const std::string out = options.packed.empty() ? zip_beside(options.mod) : options.packed;
    if (const std::string start = start_of_old_file(out, 4); !start.empty() && !is_zip(start)) {
        throw std::runtime_error("this would overwrite '" + out +
                                 "', which is not a zip file; choose another name with --out");
    }
    const Mod mod = check_mod(source);
    const std::set<std::string> changed = mod.assets.modded();
    if (changed.empty()) {
        throw ContentError(options.mod, 0, "it changes nothing, so there is nothing to pack");
    }
    PackedFiles files = source.read_all();
    std::erase_if(files, [&](const auto& file) {
        return mod_file_kind(file.first) == ModFileKind::content &&
               !same_letters(file.first, mod_manifest) && !changed.contains(lower_case(file.first));
    });
    // The files of a mod of format 1 must stay whole.
    std::string zip = source.manifest() != nullptr ? make_zip(without_unchanged_keys(files)) : "";
    if (!gives_the_same(zip, mod.assets)) {
        zip = make_zip(files);
    }
    write_output(out, zip);
    print_report({{"zip", out},
                  {"name", mod.info.name.empty() ? Report() : Report(mod.info.name)},
                  {"files", keys_of(files)},
                  {"bytes", zip.size()},
                  {"warnings", mod.warnings}},
                 options.json);
}

} // namespace halfspace
