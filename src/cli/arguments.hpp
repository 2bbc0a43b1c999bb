// The values of command-line flags. main.cpp gives each flag's text to one of these, which returns
// its meaning or throws a UsageError that says what would do. check_outputs comes last.
#pragma once

#include "cli/commands.hpp"

#include <stdexcept>
#include <string_view>

namespace halfspace {

/// A command line that makes no sense. The program exits with 2 for these, and 1 for other errors.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Decimal digits alone, from `least` to `most`. Like all below, it throws a UsageError otherwise.
[[nodiscard]] std::uint64_t parse_number(std::string_view flag, std::string_view text,
                                         std::uint64_t least, std::uint64_t most);

/// A whole number of degrees from -most to most.
[[nodiscard]] float parse_degrees(std::string_view flag, std::string_view text, unsigned most);

/// A size such as "640x360" that the rasterizer can draw.
[[nodiscard]] Size parse_size(std::string_view text);

/// The position of `text` in `choices`, in any letter case. `kind` names them, as in "camera".
[[nodiscard]] std::size_t parse_choice(std::string_view kind, std::string_view text,
                                       const std::vector<std::string>& choices);

/// "auto", or the name of a back end that this CPU has.
[[nodiscard]] raster::Backend parse_backend(std::string_view text);

/// The name of a game.
[[nodiscard]] const GameInfo& parse_game(std::string_view text);

/// The number of one of a game's stages.
[[nodiscard]] int parse_stage(const GameInfo& game, std::string_view text);

/// NAME=VALUE: the places of one of a game's choices, and of its value.
[[nodiscard]] std::pair<std::size_t, std::uint8_t> parse_choose(const GameInfo& game,
                                                                std::string_view text);

/// Throws unless every file that `options` asks for can be written without replacing an input,
/// another output, or a file of another kind. It changes nothing.
void check_outputs(const Options& options);

} // namespace halfspace
