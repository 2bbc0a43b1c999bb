// The promise about content: it is refused as it loads, or it is safe to play.
#pragma once

#include "content/assets.hpp"

#include <cstdint>
#include <optional>

namespace halfspace::fuzz {

/// What is loaded together is a subject: a game by its name, "audio", or "arcade" for the palette,
/// the font and the logo.
[[nodiscard]] std::vector<std::string> subjects();

/// The built-in files of a subject.
[[nodiscard]] std::vector<std::string> files_of(const std::string& subject);

/// Whether a built-in file is one that replays carry.
[[nodiscard]] bool is_rule_file(const std::string& path);

/// How much is played.
struct Trial {
    std::uint64_t seed = 1;
    /// Each begins at the next stage or level, with a difficulty and choices of its own.
    int runs = 1;
    int ticks = 300;
    /// Of each run.
    int frames = 2;
};

/// Loads a subject and plays it. Returns the message if it is refused, and throws a Finding if the
/// promise is broken. Whatever is thrown after loading goes to the caller too.
[[nodiscard]] std::optional<std::string> refusal(const std::string& subject, const Assets& assets,
                                                 const Trial& trial);

} // namespace halfspace::fuzz
