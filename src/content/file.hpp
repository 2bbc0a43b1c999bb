// Files on the disk. Paths are kept as UTF-8 in strings, on every system. Each reader throws a
// ContentError that names the path if the file cannot be read or is longer than `max_bytes`. A path
// may be a pipe's.
#pragma once

#include "content/text/text.hpp"

#include <filesystem>

namespace halfspace {

/// The path that this UTF-8 text names. Always use it: on Windows, a path that is made straight
/// from a string may take each byte for a character.
[[nodiscard]] inline std::filesystem::path to_path(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

/// The other way round.
[[nodiscard]] std::string from_path(const std::filesystem::path& path);

/// The names in a folder, in no order, as far as it can be read.
[[nodiscard]] std::vector<std::string> list_folder(const std::string& folder);

/// All the bytes of a file.
[[nodiscard]] std::string read_bytes(const std::string& path, std::size_t max_bytes);

/// A file's text, as decode_text gives it.
[[nodiscard]] std::string read_text_file(const std::string& path,
                                         std::size_t max_bytes = max_text_bytes);

/// All the bytes of a file that may be text or not. Unless its name says that it is binary, reading
/// stops early at what can be neither text nor a model.
[[nodiscard]] std::string read_file_of_content(const std::string& path, std::size_t max_bytes);

/// The bytes of a file that another in `folder` names, which from Windows may be in another letter
/// case. `folder` is empty or ends with a separator, and `name` may have "/" in it. Pipes and
/// devices are refused. Its true path is added to `paths`, if that is given.
[[nodiscard]] std::string read_beside(const std::string& folder, const std::string& name,
                                      std::vector<std::string>* paths = nullptr);

} // namespace halfspace
