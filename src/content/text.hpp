// Text as people save it, made uniform. Every text file that Halfspace reads comes through here.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace halfspace {

/// `bytes` as UTF-8 without a byte order mark, with every line ended by "\n". Takes UTF-8 and
/// UTF-16 in either order, with or without a mark; bytes that are not UTF-8 count as Latin-1.
/// Throws a ContentError that names `file` for anything else, such as binary data.
[[nodiscard]] std::string decode_text(std::string_view bytes, std::string_view file);

/// The decoded text of the file at `path` (UTF-8). Throws a ContentError if it cannot be read, is
/// a folder, is not text, or is longer than `max_bytes`.
[[nodiscard]] std::string read_text_file(const std::string& path,
                                         std::size_t max_bytes = std::size_t{16} << 20);

/// The lines of decoded text, without their ends. Line n of the file is element n - 1.
[[nodiscard]] std::vector<std::string_view> split_lines(std::string_view text);

/// The runs of `text` between spaces and tabs.
[[nodiscard]] std::vector<std::string_view> split_words(std::string_view text);

/// `text` without spaces and tabs at its ends.
[[nodiscard]] std::string_view trim(std::string_view text);

/// `text` with A to Z made small, whatever the locale.
[[nodiscard]] std::string lower_case(std::string_view text);

} // namespace halfspace
