#include "records/replay/editions.hpp"

#include "content/text/toml.hpp"
#include "content/text/toml_edit.hpp"
#include "math/hash.hpp"
#include "records/career/twists.hpp"

#include <algorithm>
#include <iterator>

namespace halfspace {
namespace {

// Replays of 0.1.0 that were played under a mod carry this file, which is neither rules nor art.
constexpr std::string_view mod_note = "mod.txt";

Editions::Hashes read_hashes(const Toml& table) {
    Editions::Hashes hashes;
    for (const Toml& file : table.entries()) {
        hashes[file.key()] = file.text();
    }
    return hashes;
}

std::vector<std::string> differing_files(const Editions::Hashes& a, const Editions::Hashes& b) {
    Editions::Hashes differing;
    std::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(),
                                  std::inserter(differing, differing.end()));
    return keys_of(differing);
}

} // namespace

std::string RuleSet::tag() const {
    std::string text;
    for (const std::string& name : twists) {
        text += "twist=" + name + " ";
    }
    return modded ? text + mod_tag() : text.substr(0, text.size() - 1);
}

std::string RuleSet::mod_tag() const {
    return modded ? "mod=" + to_hex(hash) : "";
}

Editions::Editions(const Assets& assets) : built_in_(assets.unmodded()) {
    const std::string list = std::string(editions_folder) + "editions.toml";
    // An arcade needs none until it retunes a game that it has released.
    if (!built_in_.contains(list)) {
        return;
    }
    read_toml(built_in_, list, [this](const Toml& file) {
        wording_ = list_of(file["wording"].items(), &Toml::text);
        for (const Toml& rules : file["rules"].items()) {
            listed_.push_back(
                {rules["game"].text(), rules["edition"].integer(1), read_hashes(rules["files"])});
        }
        exported_ = read_hashes(file["exported"]);
    });
}

RuleSet Editions::identify(const GameInfo& info, const RuleFiles& files) const {
    Hashes own = hashes(info, files);
    // A twist that is not the game's own counts as a rule file that no edition has.
    std::vector<std::string> twists;
    std::uint64_t twists_hash = 0;
    for (const auto& [path, text] : files) {
        if (!is_twist_path(path)) {
            continue;
        }
        own[path] = to_hex(hash_values(text));
        for (const Twist& twist : load_twists(built_in_, info.name)) {
            if (twist_path(twist.name) == path && hash_values(twist.effect) == hash_values(text)) {
                own.erase(path);
                twists.push_back(twist.name);
                twists_hash += hash_text(path);
            }
        }
    }
    Hasher all;
    for (const auto& [path, hash] : own) {
        all.put(hash_text(path), 8);
        all.put(hash_text(hash), 8);
    }
    RuleSet rules{.hash = all.hash ^ twists_hash, .twists = twists};
    std::size_t fewest = SIZE_MAX;
    for (const Listed& each : listed(info)) {
        if (std::vector<std::string> changed = differing_files(own, each.files);
            changed.size() < fewest) {
            fewest = changed.size();
            rules.edition = changed.empty() ? each.edition : 0;
            rules.changed = std::move(changed);
        }
    }
    rules.modded = rules.edition == 0 ||
                   files.size() > own.size() + twists.size() + files.count(std::string(mod_note));
    return rules;
}

int Editions::newest(std::string_view game) const {
    int edition = 1;
    for (const Listed& each : listed_) {
        edition = each.game == game ? std::max(edition, each.edition) : edition;
    }
    return edition;
}

Editions::Hashes Editions::hashes(const GameInfo& info, const RuleFiles& files) const {
    Hashes found;
    for (const auto& [path, text] : files) {
        if (is_rule_file(info, path)) {
            found[path] =
                to_hex(path.ends_with(".toml") ? hash_values(text, wording_) : hash_text(text));
        }
    }
    return found;
}

RuleFiles Editions::first_edition(const GameInfo& info) const {
    const std::vector<Listed> all = listed(info);
    const Listed* first = first_where(all, [](const Listed& each) { return each.edition == 1; });
    RuleFiles files;
    for (const auto& [path, hash] : first == nullptr ? Hashes() : first->files) {
        const std::string stored = std::string(editions_folder) + "1/" + path;
        files[path] = built_in_.text(built_in_.contains(stored) ? stored : path);
    }
    return files;
}

bool Editions::as_first_released(const std::string& path, std::string_view text) const {
    const auto found = exported_.find(path);
    return found != exported_.end() && found->second == to_hex(hash_values(text));
}

// Newest first, so that of two editions that are equally near, the newer counts.
std::vector<Editions::Listed> Editions::listed(const GameInfo& info) const {
    std::vector<Listed> found;
    for (const Listed& each : listed_) {
        const auto ahead = [&each](const Listed& other) { return other.edition >= each.edition; };
        if (each.game == info.name) {
            found.insert(std::partition_point(found.begin(), found.end(), ahead), each);
        }
    }
    if (found.empty()) {
        found.push_back({std::string(info.name), 1, hashes(info, rule_files(info, built_in_))});
    }
    return found;
}

} // namespace halfspace
