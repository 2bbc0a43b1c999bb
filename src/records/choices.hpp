// A game's choices by name, as the settings and the scores hold them.
#pragma once

#include "game/game.hpp"

#include <string>

namespace halfspace {

/// The choices that differ from the usual, such as "aircraft=kite mode=endless".
[[nodiscard]] std::string to_text(std::span<const Choice> choices, const Chosen& chosen);

/// The same, for those alone that are ranked apart, and then the mod_tag if there is one.
[[nodiscard]] std::string variant_of(std::span<const Choice> choices, Chosen chosen,
                                     std::string_view mod = "");

/// Reads either back. What the game does not offer is passed over.
[[nodiscard]] Chosen parse_chosen(std::span<const Choice> choices, std::string_view text);

/// Whether text has only the characters that such a list has.
[[nodiscard]] bool is_choice_text(std::string_view text);

/// Choices as a person may have typed them, as to_text spells them: in small letters, with one
/// space between them and none round a '='.
[[nodiscard]] std::string tidy_choice_text(std::string_view text);

} // namespace halfspace
