#include "content/text/grid.hpp"

#include "content/error.hpp"
#include "content/text/text.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace halfspace {
namespace {

constexpr std::size_t max_side = 4096;

void check_row(const Grid& grid, int row, std::string_view symbols) {
    const std::string& cells = grid.rows[static_cast<std::size_t>(row)];
    if (const std::size_t column = cells.find_first_not_of(symbols); column != std::string::npos) {
        const auto byte = static_cast<unsigned char>(cells[column]);
        const std::string what = byte == '\t'   ? "a tab"
                                 : byte >= 0x80 ? "a character that is not ASCII"
                                                : in_quotes(cells.substr(column, 1));
        grid.fail(row, "cell " + std::to_string(column + 1) + " is " + what +
                           (byte == '\t' ? "; write one character for each cell, and no tabs"
                                         : "; choose from " + std::string(symbols)));
    }
    if (cells.size() != grid.rows.front().size()) {
        grid.fail(row, "this row has " + std::to_string(cells.size()) + " cells, the first has " +
                           std::to_string(grid.width()));
    }
}

} // namespace

char Grid::at(int column, int row, char outside) const {
    if (column < 0 || column >= width() || row < 0 || row >= height()) {
        return outside;
    }
    return rows[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)];
}

void Grid::fail(int row, std::string_view cause) const {
    throw ContentError(file, first_line + row, cause);
}

Grid read_grid(const Toml& value, std::string_view symbols) {
    const std::string text = value.text();
    const bool spaces_count = symbols.find(' ') != std::string_view::npos;

    // Counted from the end, because TOML drops a newline that follows the opening quotes.
    const auto newlines = static_cast<int>(std::count(text.begin(), text.end(), '\n'));
    Grid grid{{}, value.file(), std::max(value.line(), value.last_line() - newlines)};
    std::size_t widest = 0;
    std::string_view rest = text;
    rest = rest.substr(0, rest.find_last_not_of(" \t\n") + 1);
    while (!rest.empty() && grid.rows.size() <= max_side) {
        const std::string_view line = take_line(rest);
        const std::string_view row =
            spaces_count ? line.substr(0, line.find_last_not_of(" \t") + 1) : trim(line);
        if (row.empty() && grid.rows.empty()) {
            ++grid.first_line;
        } else {
            grid.rows.emplace_back(row);
            widest = std::max(widest, row.size());
        }
    }
    if (grid.rows.empty() || grid.rows.size() > max_side || widest > max_side) {
        value.fail("a grid needs from 1 to " + std::to_string(max_side) + " rows and columns");
    }
    std::optional<ContentError> last_fault;
    for (int row = 0; row < grid.height(); ++row) {
        if (spaces_count) {
            grid.rows[static_cast<std::size_t>(row)].resize(widest, ' ');
        }
        try {
            check_row(grid, row, symbols);
        } catch (const ContentError& fault) {
            // All its rows are told of, and the last fault stops the loader.
            if (const std::optional<ContentError> earlier = std::exchange(last_fault, fault)) {
                value.report(*earlier);
            }
        }
    }
    if (last_fault) {
        throw ContentError(*last_fault);
    }
    return grid;
}

} // namespace halfspace
