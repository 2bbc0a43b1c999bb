#include "content/assets.hpp"

#include "content/embedded.hpp"
#include "content/error.hpp"
#include "content/text/text.hpp"

namespace halfspace {
namespace {

const EmbeddedFile* find_embedded(std::string_view path) {
    for (const EmbeddedFile& file : embedded_files()) {
        if (file.path == path) {
            return &file;
        }
    }
    return nullptr;
}

} // namespace

void Assets::set(const std::string& path, std::string_view bytes) {
    overrides_.insert_or_assign(lower_case(path), decode_text(bytes, path));
}

void Assets::set_from_mod(const std::string& path, std::string_view bytes) {
    if (!contains(path) || text(path) != decode_text(bytes, path)) {
        set(path, bytes);
        modded_.insert(lower_case(path));
    }
}

void Assets::hide(const std::string& path) {
    overrides_.insert_or_assign(lower_case(path), std::nullopt);
}

bool Assets::contains(std::string_view path) const {
    const std::string key = lower_case(path);
    const auto found = overrides_.find(key);
    return found != overrides_.end() ? found->second.has_value() : find_embedded(key) != nullptr;
}

std::string Assets::text(std::string_view path) const {
    const std::string key = lower_case(path);
    if (reader_) {
        reader_(key);
    }
    if (const auto found = overrides_.find(key); found != overrides_.end()) {
        if (const std::optional<std::string>& text = found->second) {
            return *text;
        }
    } else if (const EmbeddedFile* file = find_embedded(key)) {
        return decode_text(file->bytes, path);
    }
    if (fallback_) {
        return fallback_(std::string(path));
    }
    throw ContentError(path, 0, "no such asset" + suggestion(path, paths()));
}

std::vector<std::string> Assets::paths(std::string_view prefix) const {
    std::set<std::string> found;
    const auto consider = [&](std::string_view path) {
        if (path.starts_with(prefix) && contains(path)) {
            found.emplace(path);
        }
    };
    for (const EmbeddedFile& file : embedded_files()) {
        consider(file.path);
    }
    for (const auto& file : overrides_) {
        consider(file.first);
    }
    return {found.begin(), found.end()};
}

} // namespace halfspace
