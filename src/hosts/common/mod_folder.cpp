#include "common/mod_folder.hpp"

#include "content/error.hpp"
#include "content/file.hpp"

#include <algorithm>

namespace halfspace {
namespace {

class ModLister {
public:
    ModLister(const std::string& folder, bool with_pictures)
        : mod_{folder}, with_pictures_(with_pictures) {}

    ModSource list() {
        std::error_code error;
        root_ = std::filesystem::canonical(to_path(mod_.place), error);
        if (error) {
            fail("", "cannot open the mod: " + error.message());
        }
        walk("", 0);
        mod_.finish();
        mod_.read = [folder = mod_.place](const std::string& name) {
            return read_bytes(in_mod(folder, name), max_mod_file_bytes);
        };
        return std::move(mod_);
    }

private:
    [[noreturn]] void fail(const std::string& name, const std::string& cause) const {
        throw ContentError(name.empty() ? mod_.place : in_mod(mod_.place, name), 0, cause);
    }

    void walk(const std::string& prefix, int depth) {
        mod_.require_at_most(static_cast<std::uintmax_t>(depth), max_mod_depth, prefix,
                             "folders one inside another");
        std::error_code error;
        for (std::filesystem::directory_iterator entry(root_ / to_path(prefix), error), end;
             !error && entry != end; entry.increment(error)) {
            mod_.require_at_most(++entries_, max_mod_entries, "",
                                 "files and folders; is this a mod?");
            visit(*entry, prefix + from_path(entry->path().filename()), depth);
        }
        if (error) {
            fail(prefix, "cannot read the folder: " + error.message());
        }
    }

    void visit(const std::filesystem::directory_entry& entry, const std::string& name, int depth) {
        const ModFileKind kind = mod_file_kind(name);
        if (kind == ModFileKind::hidden) {
            return;
        }
        std::error_code error;
        const bool is_folder = entry.is_directory(error);
        const bool wanted =
            kind == ModFileKind::note
                ? !entry.is_symlink(error) && entry.is_regular_file(error)
                : kind == ModFileKind::content && (with_pictures_ || !is_binary_file(name));
        if (!is_folder && !wanted) {
            mod_.pass_over(name);
            return;
        }
        const std::filesystem::path real = std::filesystem::canonical(entry.path(), error);
        if (error) {
            fail(name, "cannot read: " + error.message());
        }
        if (std::mismatch(root_.begin(), root_.end(), real.begin(), real.end()).first !=
            root_.end()) {
            fail(name, "this is a link that leads outside the mod's folder");
        }
        if (is_folder) {
            walk(name + "/", depth + 1);
            return;
        }
        const std::uintmax_t size = entry.file_size(error);
        if (error) {
            fail(name, "this is not an ordinary file");
        }
        mod_.add(
            {name, size,
             static_cast<std::int64_t>(entry.last_write_time(error).time_since_epoch().count())});
    }

    ModSource mod_;
    bool with_pictures_;
    std::filesystem::path root_;
    std::uintmax_t entries_ = 0;
};

} // namespace

ModSource open_mod(const std::string& path) {
    if (std::error_code ignored; std::filesystem::is_regular_file(to_path(path), ignored)) {
        return open_zipped_mod(read_bytes(path, max_mod_zip_bytes), path);
    }
    try {
        return ModLister(path, true).list();
    } catch (const ContentError& error) {
        // A mod of format 1 could hold any pictures at all, since none was read.
        ModSource older = ModLister(path, false).list();
        if (older.manifest() != nullptr) {
            throw;
        }
        older.warnings.push_back(error.what() +
                                 std::string(", so no picture or glTF file is read"));
        return older;
    }
}

ModFolder installed_mods(const std::string& data_folder) {
    const std::string folder = in_mod(data_folder, "mods/");
    const auto list = [folder] {
        std::vector<std::string> names = list_folder(folder);
        std::erase_if(names, [&](const std::string& name) {
            std::error_code ignored;
            return mod_file_kind(name) == ModFileKind::hidden ||
                   !(std::filesystem::is_directory(to_path(folder + name), ignored) ||
                     lower_case(name).ends_with(".zip"));
        });
        return names;
    };
    return {list, [folder](const std::string& name) { return open_mod(folder + name); }};
}

} // namespace halfspace
