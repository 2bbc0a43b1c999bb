// Small changes to the text of a file.
#pragma once

#include <stdexcept>
#include <string>

namespace halfspace::test {

/// `text` with its first `from` made `to`. Throws if it has none, so no edit can miss unseen.
inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    const std::size_t at = text.find(from);
    if (at == std::string::npos) {
        throw std::runtime_error("the text has no '" + from + "'");
    }
    return text.replace(at, from.size(), to);
}

} // namespace halfspace::test
