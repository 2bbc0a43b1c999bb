#include "draw/label.hpp"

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

} // namespace halfspace
