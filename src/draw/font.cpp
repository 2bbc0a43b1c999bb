#include "draw/font.hpp"

#include "content/text/grid.hpp"
#include "content/text/text.hpp"

#include <algorithm>

namespace halfspace {
namespace {

constexpr int texture_side = 256;
constexpr int largest_glyph = 16;
constexpr Color outline = 0xff0b0a1a;
// The lower half of each character is a little darker, like polished metal.
constexpr Color lower_half = 0xffd8dcf0;

// A character and its rows of '#' and '.'.
struct Drawing {
    char character = ' ';
    std::vector<std::string> rows{};
};

void read_block(const Toml& block, std::vector<Drawing>& drawings) {
    const std::string characters = block["characters"].text();
    const Grid grid = read_grid(block["pixels"], "#. ");
    const std::size_t first = drawings.size();
    for (const char character : characters) {
        drawings.push_back({character});
    }
    if (characters.empty() || drawings.size() > 128) {
        block["characters"].fail("a block needs a character, and a font has at most 128");
    }
    if (std::any_of(characters.begin(), characters.end(),
                    [](unsigned char character) { return character >= 0x80; })) {
        block["characters"].fail("a font has ASCII characters only");
    }
    if (grid.height() > largest_glyph ||
        (first > 0 && grid.rows.size() != drawings.front().rows.size())) {
        grid.fail(0, "every block must have the same number of lines, at most 16");
    }
    for (int row = 0; row < grid.height(); ++row) {
        const auto words = split_words(grid.rows[static_cast<std::size_t>(row)]);
        if (words.size() != characters.size()) {
            grid.fail(row, "expected one group of pixels for each character");
        }
        for (std::size_t i = 0; i < words.size(); ++i) {
            auto& rows = drawings[first + i].rows;
            rows.emplace_back(words[i]);
            if (rows.back().size() != rows.front().size() || words[i].size() > largest_glyph) {
                grid.fail(row, "a character's rows must be equally long, at most 16 pixels");
            }
        }
    }
}

void paint(const Drawing& drawing, const Font::Glyph& glyph, std::vector<Color>& texels) {
    const auto texel = [&](int x, int y) -> Color& {
        const int index = (glyph.y + y) * texture_side + glyph.x + x;
        return texels[static_cast<std::size_t>(index)];
    };
    const auto height = static_cast<int>(drawing.rows.size());
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < glyph.width; ++x) {
            if (drawing.rows[static_cast<std::size_t>(y)][static_cast<std::size_t>(x)] != '#') {
                continue;
            }
            texel(x, y) = 2 * y < height ? white : lower_half;
            for (int around = 0; around < 9; ++around) {
                Color& neighbour = texel(x + around % 3 - 1, y + around / 3 - 1);
                neighbour = neighbour == 0 ? outline : neighbour;
            }
        }
    }
}

} // namespace

Font::Font(const Assets& assets) : texels_(texture_side * texture_side), side_(texture_side) {
    std::vector<Drawing> drawings;
    read_toml(assets, "font.toml", [&](const Toml& file) {
        for (const Toml& block : file["block"].items(1)) {
            read_block(block, drawings);
        }
    });
    height_ = static_cast<int>(drawings.front().rows.size());

    constexpr int cell = largest_glyph + 2;
    constexpr int columns = texture_side / cell;
    int place = 0;
    for (const Drawing& drawing : drawings) {
        Glyph& placed = glyphs_[static_cast<unsigned char>(drawing.character)];
        placed = {place % columns * cell + 1, place / columns * cell + 1,
                  static_cast<int>(drawing.rows.front().size())};
        paint(drawing, placed, texels_);
        ++place;
    }
    for (std::size_t code = 0; code < glyphs_.size(); ++code) {
        if (glyphs_[code].width == 0) {
            // A letter that is drawn in one case serves for both.
            const bool letter = (code | 0x20) >= 'a' && (code | 0x20) <= 'z';
            glyphs_[code] = glyphs_[letter && glyphs_[code ^ 0x20].width > 0 ? code ^ 0x20 : '?'];
        }
    }
}

} // namespace halfspace
