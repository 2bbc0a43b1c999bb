// Short strings for the screen. A frame may not allocate, so its text is built in a Label, which
// holds its characters itself and converts to std::string_view.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

namespace halfspace {

class Toml;

/// A number padded with zeros to at least `width` digits.
struct Digits {
    int value = 0;
    int width = 1;
};

/// Joins words and numbers: Label("LEVEL ", 2), Label(Digits{score, 6}). Keeps 64 characters.
class Label {
public:
    Label() = default;

    template <class... Parts>
    explicit Label(const Parts&... parts) {
        (append(parts), ...);
    }

    operator std::string_view() const { return {characters_.data(), size_}; }

    /// Adds to the end.
    void append(std::string_view text);
    void append(int number) { append(Digits{number}); }
    void append(Digits digits);

private:
    std::array<char, 64> characters_{};
    std::size_t size_ = 0;
};

/// A name or a hint that a file gives for the screen. Throws a ContentError if it has more than 200
/// characters, as it is laid out in every frame, or any that a font cannot have.
[[nodiscard]] std::string read_caption(const Toml& value);
[[nodiscard]] std::string read_caption_or(const Toml& value, std::string_view fallback);

} // namespace halfspace
