#include "content/error.hpp"

#include "content/text/text.hpp"

#include <algorithm>
#include <vector>

namespace halfspace {
namespace {

constexpr std::size_t longest_quote = 60;
constexpr std::size_t max_words_listed = 24;

/// How many letters must be added, dropped, changed or swapped with a neighbour to make `a` `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::vector<std::size_t>> cost(a.size() + 1,
                                               std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                                   cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost.back().back();
}

} // namespace

ContentError::ContentError(std::string_view file, int line, std::string_view cause)
    : std::runtime_error(std::string(file) + (line > 0 ? ":" + std::to_string(line) : "") + ": " +
                         std::string(cause)) {}

std::string in_quotes(std::string_view text) {
    std::string result = "'";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool starts_character = (byte & 0xc0) != 0x80;
        if (result.size() > longest_quote && (starts_character || result.size() > 100)) {
            result += "...";
            break;
        }
        result += byte < ' ' ? ' ' : letter;
    }
    return result + "'";
}

std::string over_the_limit(std::uintmax_t most, std::string_view what) {
    return "over the limit of " + std::to_string(most) + " " + std::string(what);
}

std::string nearest_word(std::string_view word, std::span<const std::string> known) {
    const std::string typed = lower_case(word.substr(0, longest_quote));
    std::string nearest;
    std::size_t least = 2 + typed.size() / 4;
    for (const std::string& candidate : known) {
        const std::string_view start = std::string_view(candidate).substr(0, longest_quote);
        if (start.size() >= typed.size() + least || typed.size() >= start.size() + least) {
            continue;
        }
        const std::size_t distance = edit_distance(typed, lower_case(start));
        if (distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

std::string suggestion(std::string_view word, std::span<const std::string> known) {
    if (const std::string nearest = nearest_word(word, known); !nearest.empty()) {
        return "; did you mean " + in_quotes(nearest) + "?";
    }
    const std::string list = join(known.first(std::min(known.size(), max_words_listed)), ", ");
    return known.empty()
               ? ""
               : "; choose from " + list + (known.size() > max_words_listed ? ", ..." : "");
}

} // namespace halfspace
