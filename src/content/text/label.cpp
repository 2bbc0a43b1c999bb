#include "content/text/label.hpp"

#include "content/text/toml.hpp"

#include <algorithm>
#include <charconv>

namespace halfspace {

void Label::append(std::string_view text) {
    size_ += text.copy(characters_.data() + size_, characters_.size() - size_);
}

void Label::append(Digits digits) {
    std::array<char, 12> buffer{};
    const char* end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), digits.value).ptr;
    std::string_view number(buffer.data(), static_cast<std::size_t>(end - buffer.data()));
    if (digits.value < 0) {
        append("-");
        number.remove_prefix(1);
    }
    for (auto i = static_cast<int>(number.size()); i < digits.width; ++i) {
        append("0");
    }
    append(number);
}

std::string read_caption(const Toml& value) {
    constexpr std::size_t longest = 200;
    std::string text = value.text();
    if (text.size() > longest) {
        value.fail("a line for the screen has at most " + std::to_string(longest) +
                   " characters, and about 40 fit");
    }
    std::replace(text.begin(), text.end(), '\t', ' ');
    if (std::any_of(text.begin(), text.end(), [](unsigned char byte) { return byte >= 0x80; })) {
        value.fail("the font has only ASCII characters, so write this with no accents or symbols");
    }
    return text;
}

std::string read_caption_or(const Toml& value, std::string_view fallback) {
    return value.present() ? read_caption(value) : std::string(fallback);
}

} // namespace halfspace
