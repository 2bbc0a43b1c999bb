#include "cli/mod_folder.hpp"

#include "content/error.hpp"
#include "content/file.hpp"
#include "content/text/text.hpp"

#include <algorithm>

namespace halfspace {
namespace {

bool is_content(std::string_view name) {
    const std::string small = lower_case(name);
    return small.ends_with(".toml") || small.ends_with(".obj") || small.ends_with(".mtl") ||
           is_binary_file(name);
}

class ModLister {
public:
    explicit ModLister(std::string folder) : folder_(std::move(folder)) {}

    std::vector<ModFile> list() {
        std::error_code error;
        root_ = std::filesystem::canonical(to_path(folder_), error);
        if (error) {
            fail("", "cannot open the mod: " + error.message());
        }
        if (!std::filesystem::is_directory(root_, error)) {
            fail("", "a mod is a folder, and this is a file");
        }
        walk("", 0);
        std::sort(files_.begin(), files_.end(), [](const ModFile& a, const ModFile& b) {
            return std::pair(lower_case(a.name), a.name) < std::pair(lower_case(b.name), b.name);
        });
        for (std::size_t index = 1; index < files_.size(); ++index) {
            if (lower_case(files_[index].name) == lower_case(files_[index - 1].name)) {
                fail(files_[index].name, "only letter case tells it from " +
                                             in_quotes(files_[index - 1].name) + "; keep one");
            }
        }
        return files_;
    }

private:
    [[noreturn]] void fail(const std::string& name, const std::string& cause) const {
        throw ContentError(name.empty() ? folder_ : in_mod(folder_, name), 0, cause);
    }

    void require_at_most(std::uintmax_t count, std::uintmax_t most, const std::string& name,
                         const std::string& what) const {
        if (count > most) {
            fail(name, "over the limit of " + std::to_string(most) + " " + what);
        }
    }

    void walk(const std::string& prefix, int depth) {
        require_at_most(static_cast<std::uintmax_t>(depth), max_mod_depth, prefix,
                        "folders one inside another");
        std::error_code error;
        for (std::filesystem::directory_iterator entry(root_ / to_path(prefix), error), end;
             !error && entry != end; entry.increment(error)) {
            require_at_most(++entries_, max_mod_entries, "", "files and folders; is this a mod?");
            const std::u8string leaf = entry->path().filename().u8string();
            // Editors, version control and archivers keep their own files under such names.
            if (!leaf.starts_with(u8'.') && leaf != u8"__MACOSX") {
                visit(*entry, prefix + std::string(leaf.begin(), leaf.end()), depth);
            }
        }
        if (error) {
            fail(prefix, "cannot read the folder: " + error.message());
        }
    }

    void visit(const std::filesystem::directory_entry& entry, const std::string& name, int depth) {
        std::error_code error;
        const bool is_folder = entry.is_directory(error);
        if (!is_folder && !is_content(name)) {
            if (lower_case(name).ends_with(".toml.txt")) {
                fail(name, "the editor has added '.txt' to the name; take it off");
            }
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
        require_at_most(size, max_mod_file_bytes, name, "bytes in a file");
        require_at_most(bytes_ += size, max_mod_bytes, "", "bytes in a mod");
        require_at_most(files_.size() + 1, max_mod_files, "", "files of content in a mod");
        files_.push_back({name, size, entry.last_write_time(error)});
    }

    std::string folder_;
    std::filesystem::path root_;
    std::vector<ModFile> files_;
    std::uintmax_t entries_ = 0;
    std::uintmax_t bytes_ = 0;
};

} // namespace

std::string in_mod(const std::string& folder, const std::string& name) {
    return folder + (folder.ends_with('/') ? "" : "/") + name;
}

std::vector<ModFile> list_mod(const std::string& folder) {
    return ModLister(folder).list();
}

} // namespace halfspace
