// Comparing names, in which letter case does not count. Only A to Z are folded, so that the result
// does not depend on the locale.
#pragma once

#include <algorithm>
#include <string_view>

namespace halfspace {

/// `letter` made small if it is one of A to Z, whatever the locale.
[[nodiscard]] constexpr char small_letter(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// The other way round.
[[nodiscard]] constexpr char capital_letter(char letter) {
    return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
}

/// Whether two texts differ in nothing but the case of A to Z.
[[nodiscard]] inline bool same_letters(std::string_view a, std::string_view b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](char x, char y) { return x == y || small_letter(x) == small_letter(y); });
}

} // namespace halfspace
