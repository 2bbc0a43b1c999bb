// The pixel font of assets/font.toml, as a texture and a table of where each character is in it.
// A DrawList has one: use DrawList::text to draw, and Font::width to lay text out.
#pragma once

#include "draw/color.hpp"

#include <array>
#include <string_view>
#include <vector>

namespace halfspace {

class Assets;

/// Capitals, digits and punctuation, each ringed with a dark outline so that it reads on anything.
class Font {
public:
    /// A character's place in the texture, without its outline.
    struct Glyph {
        int x = 0;
        int y = 0;
        int width = 0;
    };

    /// Reads font.toml. Throws a ContentError if it is wrong.
    explicit Font(const Assets& assets);

    /// Small letters give capitals, and whatever the font lacks gives '?'.
    [[nodiscard]] const Glyph& glyph(char character) const {
        return glyphs_[static_cast<unsigned char>(character)];
    }

    /// The height of every character, in pixels.
    [[nodiscard]] int height() const { return height_; }

    /// The width of a line in pixels, with one between characters.
    [[nodiscard]] int width(std::string_view text) const {
        int total = 0;
        for (const char character : text) {
            total += glyph(character).width + 1;
        }
        return text.empty() ? 0 : total - 1;
    }

    /// White characters, to be multiplied by a colour. It lasts as long as the font.
    [[nodiscard]] raster::Texture texture() const {
        return {texels_.data(), side_, side_, raster::Wrap::clamp};
    }

private:
    std::array<Glyph, 256> glyphs_{};
    std::vector<Color> texels_;
    int side_ = 0;
    int height_ = 0;
};

} // namespace halfspace
