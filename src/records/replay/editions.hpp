// Which rules a run was played under. An edition is a rule set that a game has had built in; they
// are numbered from 1 and listed in assets/editions/editions.toml. Rules are known by a hash of
// their values, so comments and layout do not count, and all that are not listed are a mod. Scores
// compete, and ghosts race, only under the same rules. Make one Editions, and give identify() the
// rule files of a replay, or rule_files() for those in force.
#pragma once

#include "records/replay/replay.hpp"

namespace halfspace {

/// What a game's rule files are.
struct RuleSet {
    /// The same for two sets that play alike.
    std::uint64_t hash = 0;
    /// Or 0 if they are no edition's.
    int edition = 1;
    /// Then: the files in which they differ from the nearest edition.
    std::vector<std::string> changed{};
    /// Whether they are no edition's, or come with a mod's art, which can give an advantage too.
    bool modded = false;
    /// The names of the game's own twists that lie over them, in the order of the alphabet. Any
    /// other twist makes them a mod.
    std::vector<std::string> twists{};

    /// For a Board's variant: "twist=" and the name of each of those, and then mod_tag().
    [[nodiscard]] std::string tag() const;

    /// For a Board's variant: "mod=" and the hash if they are modded, and else "".
    [[nodiscard]] std::string mod_tag() const;
};

class Editions {
public:
    /// Reads the list. A mod in `assets` makes no difference.
    explicit Editions(const Assets& assets);

    /// A game that is not listed has one edition: the rules that it has without a mod.
    [[nodiscard]] RuleSet identify(const GameInfo& info, const RuleFiles& files) const;

    /// The number of a game's last edition.
    [[nodiscard]] int newest(std::string_view game) const;

    /// The hash of each rule file among `files`, by path, as the list has them.
    using Hashes = std::map<std::string, std::string>;
    [[nodiscard]] Hashes hashes(const GameInfo& info, const RuleFiles& files) const;

    /// A game's rule files in 0.1.0. Only those whose values have changed since are stored apart,
    /// under editions/1/.
    [[nodiscard]] RuleFiles first_edition(const GameInfo& info) const;

    /// Whether a file has the values that it had in 0.1.0.
    [[nodiscard]] bool as_first_released(const std::string& path, std::string_view text) const;

private:
    struct Listed {
        std::string game;
        int edition = 1;
        Hashes files;
    };

    [[nodiscard]] std::vector<Listed> listed(const GameInfo& info) const;

    Assets built_in_;
    std::vector<std::string> wording_;
    std::vector<Listed> listed_;
    Hashes exported_;
};

} // namespace halfspace
