#include "records/mods/mod_source.hpp"

#include "content/assets.hpp"
#include "content/error.hpp"
#include "content/text/text.hpp"
#include "records/mods/zip.hpp"

#include <algorithm>
#include <array>
#include <memory>

namespace halfspace {
namespace {

constexpr std::size_t max_mod_path = 512;
constexpr std::size_t max_note_bytes = std::size_t{1} << 20;
constexpr std::size_t max_notes = 16;
constexpr std::size_t max_passed_over = 100;

struct UnreadType {
    std::string_view endings;
    const char* advice;
};

constexpr std::array<UnreadType, 6> unread_types{{
    {" ogg oga wav mp3 flac opus m4a aiff mid midi mod xm it s3m ",
     "sounds and tunes are written as TOML, in audio/"},
    {" gif bmp tga tif tiff webp dds ktx ktx2 svg ", "save the picture as PNG or JPEG"},
    {" fbx stl dae ply 3ds vox usdz ", "export the model as glTF or OBJ"},
    {" json yaml yml ini cfg xml tml tmol tmx ",
     "rules and levels are TOML files, ending in .toml"},
    {" ttf otf woff woff2 fnt ", "the font is font.toml"},
    {" lua js dll so ", "a mod holds no code"},
}};

std::string ending_of(std::string_view name) {
    const std::size_t dot = name.find_last_of("./");
    return dot != std::string_view::npos && name[dot] == '.' ? lower_case(name.substr(dot + 1))
                                                             : "";
}

// With "/" between its parts, and without "./". Throws if it is not plainly within the mod.
std::string plain_path(std::string name, const std::string& place) {
    std::replace(name.begin(), name.end(), '\\', '/');
    // Or taking a wrapping folder off "m//a" would leave "/a".
    const auto doubled = [](char first, char second) { return first == '/' && second == '/'; };
    name.erase(std::unique(name.begin(), name.end(), doubled), name.end());
    name.erase(0, name.starts_with("./") ? 2 : 0);
    const auto has = [whole = "/" + name + "/"](const char* part) {
        return whole.find(part) != std::string::npos;
    };
    if (name.starts_with('/') || has("/../") || name.find(':') == 1) {
        throw ContentError(place, 0, in_quotes(name) + " leads outside the mod");
    }
    if (name.size() > max_mod_path ||
        std::any_of(name.begin(), name.end(), [](unsigned char byte) { return byte < ' '; })) {
        throw ContentError(place, 0,
                           "the name " + in_quotes(name) + " has a control character, or is over " +
                               "the limit of " + std::to_string(max_mod_path) + " bytes");
    }
    return name;
}

// The folders that all the content lies in, as far as they are not the arcade's own.
std::string wrapping_folders(const std::vector<ModFile>& entries) {
    std::string top;
    for (int depth = 0; depth < max_mod_depth; ++depth) {
        std::string shared;
        for (const ModFile& entry : entries) {
            if (mod_file_kind(entry.name) != ModFileKind::content) {
                continue;
            }
            const std::string folder = entry.name.substr(0, entry.name.find('/', top.size()) + 1);
            if (folder.empty() || (!shared.empty() && folder != shared)) {
                return top;
            }
            shared = folder;
        }
        const bool has_manifest =
            std::any_of(entries.begin(), entries.end(), [&](const ModFile& entry) {
                return same_letters(entry.name, shared + std::string(mod_manifest));
            });
        if (shared.empty() ||
            (!has_manifest && !Assets().paths(lower_case(shared.substr(top.size()))).empty())) {
            break;
        }
        top = shared;
    }
    return top;
}

} // namespace

ModFileKind mod_file_kind(std::string_view name) {
    const std::string path = "/" + lower_case(name);
    if (path.find("/.") != std::string::npos ||
        (path + "/").find("/__macosx/") != std::string::npos) {
        return ModFileKind::hidden;
    }
    const std::string ending = ending_of(name);
    if (ending == "toml" || ending == "obj" || ending == "mtl" || is_binary_file(name)) {
        return ModFileKind::content;
    }
    const std::string_view leaf = std::string_view(path).substr(path.rfind('/') + 1);
    const bool is_note = leaf.starts_with("readme") || leaf.starts_with("licen") ||
                         leaf.starts_with("credits") || leaf.starts_with("copying");
    return is_note && (ending.empty() || ending == "txt" || ending == "md") ? ModFileKind::note
                                                                            : ModFileKind::other;
}

std::string in_mod(const std::string& place, const std::string& name) {
    return place + (place.ends_with('/') ? "" : "/") + name;
}

void ModSource::require_at_most(std::uintmax_t count, std::uintmax_t most, const std::string& name,
                                const std::string& what) const {
    if (count > most) {
        throw ContentError(name.empty() ? place : in_mod(place, name), 0,
                           over_the_limit(most, what));
    }
}

void ModSource::add(ModFile file) {
    if (mod_file_kind(file.name) == ModFileKind::note) {
        if (notes.size() < max_notes && file.size <= max_note_bytes - note_bytes) {
            note_bytes += file.size;
            notes.push_back(std::move(file));
        }
        return;
    }
    require_at_most(file.size, max_mod_file_bytes, file.name, "bytes in a file");
    require_at_most(content_bytes += file.size, max_mod_bytes, "", "bytes in a mod");
    require_at_most(files.size() + 1, max_mod_files, "", "files of content in a mod");
    files.push_back(std::move(file));
}

void ModSource::pass_over(const std::string& name) {
    if (lower_case(name).ends_with(".toml.txt")) {
        throw ContentError(in_mod(place, name), 0,
                           "the editor has added '.txt' to the name; take it off");
    }
    const std::string ending = ending_of(name);
    for (const auto& [endings, advice] : unread_types) {
        if (endings.find(" " + ending + " ") != std::string_view::npos &&
            warnings.size() < max_passed_over) {
            warnings.push_back(in_mod(place, name) + ": a ." + ending + " file is not read; " +
                               advice);
        }
    }
}

void ModSource::finish() {
    std::sort(warnings.begin(), warnings.end());
    std::sort(files.begin(), files.end(), [](const ModFile& a, const ModFile& b) {
        return std::pair(lower_case(a.name), a.name) < std::pair(lower_case(b.name), b.name);
    });
    for (std::size_t index = 1; index < files.size(); ++index) {
        if (same_letters(files[index].name, files[index - 1].name)) {
            throw ContentError(in_mod(place, files[index].name), 0,
                               files[index].name == files[index - 1].name
                                   ? "there are two files of this name; keep one"
                                   : "only letter case tells it from " +
                                         in_quotes(files[index - 1].name) + "; keep one");
        }
    }
}

const ModFile* ModSource::manifest() const {
    return first_where(files,
                       [](const ModFile& file) { return same_letters(file.name, mod_manifest); });
}

bool ModSource::is_mod() const {
    return manifest() != nullptr ||
           std::any_of(files.begin(), files.end(), [built_in = Assets()](const ModFile& file) {
               return built_in.contains(file.name);
           });
}

std::map<std::string, std::string> ModSource::read_all() const {
    std::map<std::string, std::string> all;
    for (const auto* const list : {&files, &notes}) {
        for (const ModFile& file : *list) {
            all[file.name] = read(file.name);
        }
    }
    return all;
}

ModSource open_listed_mod(const std::string& place, std::vector<ModFile> entries,
                          std::function<std::string(std::size_t index)> read) {
    ModSource mod{place};
    mod.require_at_most(entries.size(), max_mod_entries, "", "files and folders; is this a mod?");
    for (ModFile& entry : entries) {
        entry.name = plain_path(entry.name, place);
    }
    const std::string top = wrapping_folders(entries);
    std::map<std::string, std::size_t> positions;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        ModFile file = entries[index];
        const ModFileKind kind = mod_file_kind(file.name);
        if (kind == ModFileKind::hidden || !file.name.starts_with(top) ||
            file.name.ends_with('/')) {
            continue;
        }
        file.name.erase(0, top.size());
        mod.require_at_most(
            static_cast<std::size_t>(std::count(file.name.begin(), file.name.end(), '/')),
            max_mod_depth, file.name, "folders one inside another");
        if (kind == ModFileKind::other) {
            mod.pass_over(file.name);
        } else {
            positions.emplace(file.name, index);
            mod.add(std::move(file));
        }
    }
    mod.finish();
    mod.read = [positions, read = std::move(read)](const std::string& name) {
        return read(positions.at(name));
    };
    return mod;
}

ModSource open_zipped_mod(std::string bytes, const std::string& place) {
    ModSource{place}.require_at_most(bytes.size(), max_mod_zip_bytes, "", "bytes in a zip file");
    if (!is_zip(bytes)) {
        throw ContentError(place, 0, "a mod is a folder or a zip file, and this is neither");
    }
    const auto archive = std::make_shared<ZipReader>(std::move(bytes), place, max_mod_entries + 1);
    std::vector<ModFile> listed;
    for (const ZipEntry& entry : archive->entries()) {
        if (!entry.ordinary && mod_file_kind(entry.name) == ModFileKind::content) {
            throw ContentError(place, 0,
                               in_quotes(entry.name) + " is a link, not an ordinary file");
        }
        listed.push_back({entry.name, entry.size, entry.checksum});
    }
    return open_listed_mod(place, std::move(listed), [archive, place](std::size_t index) {
        return archive->unpack(index, in_mod(place, archive->entries()[index].name));
    });
}

} // namespace halfspace
