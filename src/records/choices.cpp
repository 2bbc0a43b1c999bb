#include "records/choices.hpp"

#include "content/text/text.hpp"

#include <algorithm>

namespace halfspace {
namespace {

std::string assignment(const Choice& choice, std::size_t value) {
    return std::string(choice.name) + "=" + std::string(choice.values[value]);
}

} // namespace

std::string to_text(std::span<const Choice> choices, const Chosen& chosen) {
    std::string text;
    for (std::size_t index = 0; index < choices.size(); ++index) {
        if (chosen.at(index) > 0 && chosen[index] < choices[index].values.size()) {
            text += (text.empty() ? "" : " ") + assignment(choices[index], chosen[index]);
        }
    }
    return text;
}

std::string variant_of(std::span<const Choice> choices, Chosen chosen, std::string_view mod) {
    for (std::size_t index = 0; index < choices.size(); ++index) {
        chosen.at(index) = choices[index].ranked_apart ? chosen[index] : 0;
    }
    std::string text = to_text(choices, chosen);
    return text.append(text.empty() || mod.empty() ? "" : " ").append(mod);
}

Chosen parse_chosen(std::span<const Choice> choices, std::string_view text) {
    const std::vector<std::string_view> words = split_words(text);
    Chosen chosen{};
    for (std::size_t index = 0; index < choices.size(); ++index) {
        for (std::size_t value = 0; value < choices[index].values.size(); ++value) {
            if (std::find(words.begin(), words.end(), assignment(choices[index], value)) !=
                words.end()) {
                chosen.at(index) = static_cast<std::uint8_t>(value);
            }
        }
    }
    return chosen;
}

bool is_choice_text(std::string_view text) {
    return text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.= ") ==
           std::string_view::npos;
}

std::string tidy_choice_text(std::string_view text) {
    std::string tidy;
    for (const std::string_view word : split_words(text)) {
        tidy += tidy.empty() || tidy.ends_with('=') || word.starts_with('=') ? "" : " ";
        tidy += lower_case(word);
    }
    return tidy;
}

} // namespace halfspace
