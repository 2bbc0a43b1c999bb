#include "content/assets.hpp"

#include "content/embedded.hpp"
#include "content/error.hpp"
#include "content/text/text.hpp"
#include "content/text/toml_edit.hpp"
#include "math/hash.hpp"

namespace halfspace {
namespace {

const EmbeddedFile* find_embedded(std::string_view path) {
    const std::span<const EmbeddedFile> files = embedded_files();
    return first_where(files, [&](const EmbeddedFile& file) { return file.path == path; });
}

std::string decode_file(std::string_view bytes, std::string_view path) {
    return is_binary_file(path) ? std::string(bytes) : decode_text(bytes, path);
}

// Sounds, tunes and ramps lie in tables of their own; all other named things, at a file's root.
int entry_depth(std::string_view path) {
    return path.starts_with("audio/") || path == "palette.toml" ? 2 : 1;
}

} // namespace

void Assets::set(const std::string& path, std::string_view bytes) {
    overrides_.insert_or_assign(lower_case(path), decode_file(bytes, path));
    mod_.erase(lower_case(path));
}

void Assets::set_from_mod(const std::string& path, std::string_view bytes, Merge merge) {
    const std::string key = lower_case(path);
    std::string own = decode_file(bytes, path);
    std::shared_ptr<const TomlNode> tree;
    if (contains(key)) {
        const std::string old = text(key);
        if (merge != Merge::none && key.ends_with(".toml")) {
            TomlNode base = parse_toml_tree(old, key);
            TomlNode top = parse_toml_tree(own, path);
            tree = std::make_shared<TomlNode>(
                merge == Merge::keys
                    ? overlay_keys(std::move(base), std::move(top), path)
                    : overlay_entries(std::move(base), std::move(top), entry_depth(key)));
            own = to_text(*tree);
        }
        if (is_binary_file(key) ? own == old : hash_values(own) == hash_values(old)) {
            return;
        }
    }
    const std::uint64_t hash = hash_text(own);
    mod_.insert_or_assign(key, ModText{std::make_shared<std::string>(std::move(own)), tree, hash});
}

std::set<std::string> Assets::modded() const {
    const std::vector<std::string> found = keys_of(mod_);
    return {found.begin(), found.end()};
}

Assets Assets::unmodded() const {
    Assets plain;
    plain.overrides_ = overrides_;
    plain.loaded_ = loaded_;
    return plain;
}

std::uint64_t Assets::hash_changes() const {
    // A sum, as a file may be in either map.
    std::uint64_t sum = stand_ins ? 1 : 0;
    const auto add = [&sum](const std::string& path, std::uint64_t hash) {
        sum += hash_text(to_hex(hash) + path);
    };
    for (const auto& [path, file] : mod_) {
        add(path, file.hash);
    }
    const Assets built_in;
    for (const auto& [path, text] : overrides_) {
        if (!mod_.contains(path) &&
            (built_in.contains(path) ? text != built_in.text(path) : text.has_value())) {
            add(path, text ? hash_text(*text) : 0);
        }
    }
    return sum;
}

std::shared_ptr<const void>
Assets::load_once(const std::string& name,
                  const std::function<std::shared_ptr<const void>()>& load) const {
    // Whoever listens to the loaders needs them to run.
    if (!loaded_ || reader_ || listener_ || fault_listener_ || fallback_) {
        return load();
    }
    const std::uint64_t key = hash_text(to_hex(hash_changes()) + name);
    std::erase_if(*loaded_, [](const Load& each) { return each.thing.expired(); });
    for (const Load& each : *loaded_) {
        if (each.key == key) {
            return each.thing.lock();
        }
    }
    std::shared_ptr<const void> thing = load();
    loaded_->push_back({key, thing});
    return thing;
}

void Assets::hide(const std::string& path) {
    overrides_.insert_or_assign(lower_case(path), std::nullopt);
    mod_.erase(lower_case(path));
}

bool Assets::contains(std::string_view path) const {
    const std::string key = lower_case(path);
    if (mod_.contains(key)) {
        return true;
    }
    const auto found = overrides_.find(key);
    return found != overrides_.end() ? found->second.has_value() : find_embedded(key) != nullptr;
}

std::string Assets::text(std::string_view path) const {
    const std::string key = lower_case(path);
    if (reader_) {
        reader_(key);
    }
    if (const auto found = mod_.find(key); found != mod_.end()) {
        return *found->second.text;
    }
    if (const auto found = overrides_.find(key); found != overrides_.end()) {
        if (const std::optional<std::string>& text = found->second) {
            return *text;
        }
    } else if (const EmbeddedFile* file = find_embedded(key)) {
        return decode_file(file->bytes(), path);
    }
    if (fallback_) {
        return decode_file(fallback_(std::string(path)), path);
    }
    throw ContentError(path, 0, "no such asset" + suggestion(path, paths()));
}

const TomlNode* Assets::merged(std::string_view path) const {
    const auto found = mod_.find(lower_case(path));
    return found == mod_.end() ? nullptr : found->second.merged.get();
}

std::vector<std::string> Assets::paths(std::string_view prefix) const {
    std::set<std::string> found;
    const auto consider = [&](std::string_view path) {
        if (path.starts_with(prefix) && !is_fixed_asset(path) && contains(path)) {
            found.emplace(path);
        }
    };
    for (const EmbeddedFile& file : embedded_files()) {
        consider(file.path);
    }
    for (const auto& file : overrides_) {
        consider(file.first);
    }
    for (const auto& file : mod_) {
        consider(file.first);
    }
    return {found.begin(), found.end()};
}

} // namespace halfspace
