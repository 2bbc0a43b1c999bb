#include "arcade/ui/logo.hpp"

#include "content/brand.hpp"
#include "content/text/grid.hpp"
#include "math/trig.hpp"

#include <algorithm>

namespace halfspace {
namespace {

// Cells to the right for each cell up.
constexpr float slant = 0.25F;

void fill(DrawList& list, std::array<Vec3, 4> corners, Vec3 origin, float cell, Color color) {
    for (Vec3& corner : corners) {
        corner = origin + corner * cell;
    }
    list.quad(Layer::overlay, corners, color);
}

// The text in the font's own pixels.
Grid lettered(const Font& font, std::string_view text, const Toml& file) {
    const raster::Texture texture = font.texture();
    Grid grid{.rows = {}, .file = file.file(), .first_line = file.line()};
    for (int y = 0; y < font.height(); ++y) {
        std::string& row = grid.rows.emplace_back();
        for (const char character : text) {
            row += row.empty() ? "" : ".";
            const Font::Glyph& glyph = font.glyph(character);
            for (int x = 0; x < glyph.width; ++x) {
                // A character is light, and its outline dark.
                const Color texel = texture.texels[(glyph.y + y) * texture.width + glyph.x + x];
                row += (texel & 0x80) != 0 ? '#' : '.';
            }
        }
    }
    return grid;
}

// The end of the widest gap between letters; of equal ones, that nearest to the logo's middle.
int split_of(const Grid& grid) {
    int split = 0;
    std::pair best{0, 0};
    for (int column = 0, gap = 0; column < grid.width(); ++column) {
        const bool blank = std::all_of(grid.rows.begin(), grid.rows.end(), [&](const auto& row) {
            return row[static_cast<std::size_t>(column)] == '.';
        });
        gap = blank ? gap + 1 : 0;
        if (const std::pair merit{gap, -std::abs(2 * column - grid.width())}; merit > best) {
            best = merit;
            split = column;
        }
    }
    return split;
}

} // namespace

Logo::Logo(const Assets& assets) {
    const Palette palette = load_palette(assets);
    read_toml(assets, "arcade/logo.toml", [&](const Toml& file) {
        const Grid grid = file["letters"].present() ? read_grid(file["letters"], "#./\\")
                                                    : lettered(Font(assets), brand().title, file);
        if (grid.width() > 256 || grid.height() > 32) {
            grid.fail(0, "the logo has at most 256 columns and 32 rows");
        }
        const int split = file["split"].integer_or(split_of(grid), 0, grid.width());
        const std::array faces{palette.colors(file["left"], 1, 32),
                               palette.colors(file["right"], 1, 32)};
        sides_ = palette.colors(file["sides"], 1, 32);
        columns_ = grid.width();
        rows_ = grid.height();
        const auto corner = [this](int column, int row) {
            const float lean = slant * to_float(rows_ - 2 * row);
            return Vec3{(to_float(2 * column - columns_) + lean) / 2, to_float(row), 0};
        };
        for (int row = 0; row < rows_; ++row) {
            for (int first = 0, end = 0; first < columns_; first = ++end) {
                while (grid.at(end, row, '.') != '.') {
                    ++end;
                }
                if (end == first) {
                    continue;
                }
                const char left = grid.at(first, row);
                const char right = grid.at(end - 1, row);
                const std::vector<Color>& face = faces[first < split ? 0 : 1];
                const int shade = row * static_cast<int>(face.size()) / rows_;
                strips_.push_back({{corner(first + int{left == '/'}, row),
                                    corner(first + int{left == '\\'}, row + 1),
                                    corner(end - int{right == '/'}, row + 1),
                                    corner(end - int{right == '\\'}, row)},
                                   face[static_cast<std::size_t>(shade)]});
            }
        }
    });
}

int Logo::cell_for(const DrawList& list) const {
    return std::max(1, std::min(list.width() / (columns_ + 4), list.height() / (7 * rows_)));
}

void Logo::draw(DrawList& list, int top, int cell, int tick, bool glint) const {
    constexpr int sway_ticks = 720;
    constexpr int glint_ticks = 240;
    const float size = to_float(cell);
    const Vec3 origin{to_float(list.width() / 2), to_float(top), 0};
    const auto slice = [&](Vec3 at, float scale, std::optional<Color> color) {
        for (const Strip& strip : strips_) {
            fill(list, strip.corners, at, scale, color.value_or(strip.color));
        }
    };

    // The depth is slices that shrink towards a point below, drawn from the back.
    const Vec3 back{1.5F * sin_deg(to_float(tick % sway_ticks) * 360 / sway_ticks), 3.2F, 0};
    for (std::size_t index = sides_.size(); index > 0; --index) {
        const float depth = to_float(index) / to_float(sides_.size());
        slice(origin + back * (size * depth), size * (1 - 0.06F * depth), sides_[index - 1]);
    }
    for (const Vec3 offset : {Vec3{-1, -1, 0}, {1, -1, 0}, {-1, 1, 0}, {1, 1, 0}}) {
        slice(origin + offset, size, sides_.front());
    }
    slice(origin, size, std::nullopt);
    if (glint) {
        draw_glint(list, origin, size, 1.2F * to_float(tick % glint_ticks) - to_float(columns_));
    }
}

void Logo::draw_glint(DrawList& list, Vec3 origin, float cell, float place) const {
    for (const Strip& strip : strips_) {
        std::array<Vec3, 4> lit = strip.corners;
        for (Vec3& corner : lit) {
            const float middle = place - corner.y;
            corner.x = clamp(corner.x, middle - 2, middle + 2);
        }
        const auto overlaps = [&](std::size_t left, std::size_t right) {
            return lit[left].x < lit[right].x;
        };
        if (overlaps(0, 3) && overlaps(1, 2)) {
            fill(list, lit, origin, cell, with_alpha(white, 0.8F));
        }
    }
}

} // namespace halfspace
