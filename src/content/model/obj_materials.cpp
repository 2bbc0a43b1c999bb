#include "content/model/obj_materials.hpp"

#include "content/error.hpp"
#include "content/model/obj_parse.hpp"
#include "content/path.hpp"
#include "content/text/text.hpp"

#include <algorithm>
#include <utility>

namespace halfspace {
namespace {

constexpr std::size_t max_libraries = 64;

/// The materials of a file's libraries. One that cannot be read costs a warning.
class Materials {
public:
    Materials(std::string_view file, const MaterialSource& source,
              std::vector<std::string>& warnings)
        : file_(file), source_(source), warnings_(warnings) {}

    void read_library(const ObjScan::Mention& library) {
        if (!source_ || tried_.count(library.name) != 0) {
            return;
        }
        // Spaces part the names of several files, but exporters also leave them in a single name.
        const std::string fault = read(library.name);
        const std::vector<std::string_view> names = split_words(library.name);
        if (!fault.empty() && !std::all_of(names.begin(), names.end(),
                                           [&](auto name) { return read(name).empty(); })) {
            warn(library.line, "its colours are left out: " + fault);
        }
    }

    /// The colour of a material, in any letter case, or 0 if it has none.
    std::uint32_t color(const ObjScan::Mention& material) {
        if (const auto exact = colors_.find(material.name); exact != colors_.end()) {
            return exact->second;
        }
        if (const auto alike = small_colors_.find(lower_case(material.name));
            alike != small_colors_.end()) {
            return alike->second;
        }
        if (!material.name.empty() && !tried_.empty()) {
            warn(material.line, "no material file has " + in_quotes(material.name) +
                                    ", so its colour is left out");
        }
        return 0;
    }

private:
    // One fault explains those that follow from it.
    void warn(int line, const std::string& cause) {
        if (!std::exchange(warned_, true)) {
            warnings_.emplace_back(ContentError(file_, line, cause).what());
        }
    }

    /// Why a file cannot be read, or empty.
    std::string read(std::string_view name) {
        if (const auto before = tried_.find(name); before != tried_.end()) {
            return before->second;
        }
        if (tried_.size() == max_libraries || bytes_ > max_text_bytes) {
            return "over the limit of " + std::to_string(max_libraries) + " material files, or " +
                   std::to_string(max_text_bytes) + " bytes in them";
        }
        std::string& fault = tried_[std::string(name)];
        try {
            const std::string text = source_(std::string(name));
            bytes_ += text.size();
            const MtlColors found = parse_mtl(text, name);
            for (const auto& [material, color] : found.colors) {
                colors_.emplace(material, color);
                small_colors_.emplace(lower_case(material), color);
            }
            if (!found.warning.empty()) {
                warnings_.push_back(found.warning);
            }
        } catch (const ContentError& error) {
            fault = error.what();
        }
        return fault;
    }

    std::string_view file_;
    const MaterialSource& source_;
    std::vector<std::string>& warnings_;
    bool warned_ = false;
    std::map<std::string, std::string, std::less<>> tried_;
    std::size_t bytes_ = 0;
    std::map<std::string, std::uint32_t> colors_;
    std::map<std::string, std::uint32_t> small_colors_;
};

} // namespace

std::vector<std::uint32_t> material_colors(ObjScan& scan, std::string_view file,
                                           const MaterialSource& source) {
    Materials known(file, source, scan.warnings);
    for (const ObjScan::Mention& library : scan.libraries) {
        known.read_library(library);
    }
    std::vector<std::uint32_t> colors;
    colors.reserve(scan.materials.size());
    for (const ObjScan::Mention& material : scan.materials) {
        colors.push_back(known.color(material));
    }
    return colors;
}

std::string read_beside(const std::string& folder, const std::string& name) {
    namespace fs = std::filesystem;
    std::string path = folder + name;
    std::error_code error;
    if (!fs::exists(to_path(path), error)) {
        for (fs::directory_iterator entry(to_path(folder + "."), error), end;
             !error && entry != end; entry.increment(error)) {
            const std::u8string leaf = entry->path().filename().u8string();
            if (const std::string other(leaf.begin(), leaf.end()); same_letters(other, name)) {
                path = folder + other;
            }
        }
    }
    // To open a pipe would wait for ever for something to write to it.
    if (fs::is_other(fs::status(to_path(path), error))) {
        throw ContentError(path, 0, "this is not an ordinary file");
    }
    return read_text_file(path);
}

} // namespace halfspace
