// What is done to the text of a TOML file before and after toml++ sees it: its limits are checked,
// its letter case is made not to count, and the slips that people make are put into words.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

namespace halfspace {

/// How deep tables and lists may lie in one another.
inline constexpr int max_toml_depth = 32;

/// `text` with small letters in each word outside quotes, but for words of one letter: those are
/// the symbols of legends. Throws a ContentError that names `file` if the text is past a limit, or
/// is something else that toml++ would not survive.
[[nodiscard]] std::string prepare_toml(std::string_view text, std::string_view file);

/// Words by their small letters.
using Spellings = std::map<std::string_view, std::string_view>;

/// How `text` first has each word that was changed in making it `prepared`.
[[nodiscard]] Spellings changed_words(std::string_view text, std::string_view prepared);

/// The likely cause and cure of a syntax error in `line`, at a `column` that counts characters
/// from 1. Empty if it is none of the usual slips.
[[nodiscard]] std::string explain_toml_error(std::string_view line, std::size_t column);

/// `text` with straight quotes for curly ones and a hyphen for each dash.
[[nodiscard]] std::string with_plain_marks(std::string text);

} // namespace halfspace
