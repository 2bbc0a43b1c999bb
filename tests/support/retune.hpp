// Giving a game editions of a test's own.
#pragma once

#include "records/replay/editions.hpp"

namespace halfspace::test {

/// The entry of editions.toml that makes a game's rules in `assets` an edition.
inline std::string edition_entry(const Assets& assets, const GameInfo& info, int edition) {
    std::string entry = "[[rules]]\ngame = \"" + std::string(info.name) +
                        "\"\nedition = " + std::to_string(edition) + "\n";
    for (const auto& [path, hash] : Editions(assets).hashes(info, rule_files(info, assets))) {
        entry.append("files.\"").append(path).append("\" = \"").append(hash).append("\"\n");
    }
    return entry;
}

/// Adds that entry to the list in `assets`.
inline void list_edition(Assets& assets, const GameInfo& info, int edition) {
    const std::string list = "editions/editions.toml";
    assets.set(list, assets.text(list) + edition_entry(assets, info, edition));
}

} // namespace halfspace::test
