// Text as people save it, made uniform. Every text file that Halfspace reads goes through
// decode_text first, so no reader need think of encodings or line ends. The rest of this file takes
// such text apart, with no regard to the locale.
#pragma once

#include "math/letters.hpp"
#include "math/lists.hpp"

#include <charconv>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace halfspace {

/// The longest text file, unless its reader says otherwise.
inline constexpr std::size_t max_text_bytes = std::size_t{16} << 20;

/// `bytes` as UTF-8 without a byte order mark, with every line ended by "\n". They are UTF-16 if a
/// mark says so, and otherwise UTF-8, in which invalid bytes become U+FFFD. No-break spaces become
/// plain ones, and zero-width ones are dropped. Throws a ContentError that names `file` if there is
/// a zero byte, as in binary data.
[[nodiscard]] std::string decode_text(std::string_view bytes, std::string_view file);

/// Whether a file's name makes it a picture, or a glTF model or its buffer. Those are never decoded
/// as text.
[[nodiscard]] bool is_binary_file(std::string_view path);

/// `to` is no longer than `from`.
struct Replacement {
    std::string_view from;
    std::string_view to;
};

/// `text` with the first replacement that fits made at each place.
[[nodiscard]] std::string replace_all(std::string text, std::span<const Replacement> replacements);

/// Takes the first line off decoded `text`, and returns it without its end.
std::string_view take_line(std::string_view& text);

/// The first `most` lines of decoded text, without their ends. Line n is element n - 1.
[[nodiscard]] std::vector<std::string_view> split_lines(std::string_view text,
                                                        std::size_t most = SIZE_MAX);

/// The line, counted from 1, that holds a position in `text`.
[[nodiscard]] int line_at(std::string_view text, std::size_t position);

/// The runs of `text` between spaces and tabs.
[[nodiscard]] std::vector<std::string_view> split_words(std::string_view text);

/// `text` without spaces and tabs at its ends.
[[nodiscard]] std::string_view trim(std::string_view text);

/// `text` with A to Z made small, whatever the locale.
[[nodiscard]] std::string lower_case(std::string_view text);

/// The whole number that all of `text` is, in decimal, if a Number can hold it.
template <class Number>
[[nodiscard]] std::optional<Number> whole_number(std::string_view text) {
    Number value = 0;
    const char* const last = text.data() + text.size();
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): `last` bounds it
    const auto [end, error] = std::from_chars(text.data(), last, value);
    return error == std::errc{} && end == last ? std::optional(value) : std::nullopt;
}

/// `parts` with `separator` between them.
[[nodiscard]] std::string join(std::span<const std::string> parts, std::string_view separator);

/// The `name` of each of `items`.
template <class Items>
[[nodiscard]] std::vector<std::string> names_of(const Items& items) {
    return list_of(items, [](const auto& item) { return std::string(item.name); });
}

/// The first of `names` that is `name`, or else that is it in another letter case, or else the end.
[[nodiscard]] std::vector<std::string>::const_iterator
find_name(const std::vector<std::string>& names, std::string_view name);

} // namespace halfspace
