// Maps, sprites and glyphs, drawn as ASCII art in a multi-line TOML string. read_grid checks the
// symbols and the shape, and the Grid knows each row's line, so a loader can point to a faulty
// cell.
#pragma once

#include "content/text/toml.hpp"

namespace halfspace {

/// A rectangle of characters that knows where in its file it stands.
struct Grid {
    /// From the top; at least one, and all equally long.
    std::vector<std::string> rows;
    std::string file;
    /// The line of the file that holds the top row.
    int first_line = 0;

    [[nodiscard]] int width() const { return static_cast<int>(rows.front().size()); }
    [[nodiscard]] int height() const { return static_cast<int>(rows.size()); }

    /// The character in a cell, or `outside` beyond the edges.
    [[nodiscard]] char at(int column, int row, char outside = ' ') const;

    /// Throws a ContentError that names the line of `row`.
    [[noreturn]] void fail(int row, std::string_view cause) const;
};

/// The grid in a string, which may use only the characters of `symbols`. Blank lines around it
/// and blanks around each row are dropped, and the rows must be equally long. If space is one of
/// the symbols, rows keep their leading spaces instead, and short ones are filled with spaces.
[[nodiscard]] Grid read_grid(const Toml& value, std::string_view symbols);

} // namespace halfspace
