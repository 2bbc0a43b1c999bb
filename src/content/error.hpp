// How bad content is reported. A reader throws a ContentError with the file, the line and the
// cause, and the user sees that as it is. The functions here help to word the cause, as in "unknown
// key " + in_quotes(key) + suggestion(key, known).
#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace halfspace {

/// A fault in a file. what() reads "file:line: cause", or "file: cause" when `line` is 0.
class ContentError : public std::runtime_error {
public:
    ContentError(std::string_view file, int line, std::string_view cause);
    /// From a message that has that form already.
    explicit ContentError(const std::string& message) : std::runtime_error(message) {}
};

/// `text` in single quotes, cut short if long and without control characters, for a message.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// Such as "over the limit of 64 pictures".
[[nodiscard]] std::string over_the_limit(std::uintmax_t most, std::string_view what);

/// The one of `known` that `word` is most likely a slip for, or empty if none is close.
[[nodiscard]] std::string nearest_word(std::string_view word, std::span<const std::string> known);

/// The end of a message about an unknown `word`: "; did you mean 'x'?", or what is known.
[[nodiscard]] std::string suggestion(std::string_view word, std::span<const std::string> known);

} // namespace halfspace
