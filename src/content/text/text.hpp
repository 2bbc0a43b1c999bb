// Text as people save it, made uniform. Every text file that Halfspace reads comes through here.
#pragma once

#include "math/letters.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace halfspace {

/// The longest text file, unless its reader says otherwise.
inline constexpr std::size_t max_text_bytes = std::size_t{16} << 20;

/// `bytes` as UTF-8 without a byte order mark, with every line ended by "\n". Takes UTF-8 and
/// UTF-16 in either order, with or without a mark; bytes that are not UTF-8 count as Latin-1.
/// No-break spaces become plain ones, and zero-width ones are dropped.
/// Throws a ContentError that names `file` for anything else, such as binary data.
[[nodiscard]] std::string decode_text(std::string_view bytes, std::string_view file);

/// The decoded text of the file at `path` (UTF-8). Throws a ContentError if it cannot be read, is
/// a folder, is not text, or is longer than `max_bytes`.
[[nodiscard]] std::string read_text_file(const std::string& path,
                                         std::size_t max_bytes = max_text_bytes);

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

/// The first of `names` that is `name`, or else that is it in another letter case, or else the end.
[[nodiscard]] std::vector<std::string>::const_iterator
find_name(const std::vector<std::string>& names, std::string_view name);

} // namespace halfspace
