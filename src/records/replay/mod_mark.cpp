#include "records/replay/mod_mark.hpp"

#include "math/hash.hpp"

namespace halfspace {
namespace {

// Among the rule files, it reaches replays and save states with no new version of either.
constexpr const char* mark_path = "mod.txt";

std::string short_hash(std::string_view text) {
    return to_hex(hash_text(text)).substr(0, 8);
}

} // namespace

void add_mod_files(RuleFiles& rules, const GameInfo& info, const Assets& assets) {
    const std::string folder = std::string(info.name) + "/";
    for (const std::string& path : assets.modded()) {
        if (rules.contains(path)) {
            rules[mark_path] += path + " " + short_hash(rules[path]) + "\n";
        } else if (path.starts_with(folder) || path == "palette.toml") {
            rules[path] = assets.text(path);
            rules.try_emplace(mark_path);
        }
    }
}

std::string mod_tag(const RuleFiles& rules) {
    const auto mark = rules.find(mark_path);
    return mark == rules.end() ? "" : "mod=" + short_hash(mark->second);
}

} // namespace halfspace
