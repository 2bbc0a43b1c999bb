// Where the parts of a TOML file are in its text, so that they can be edited one at a time.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace halfspace::fuzz {

/// The characters from `begin` up to `end`.
struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// A file that is known to be good TOML, taken apart.
struct Anatomy {
    Anatomy(std::string file_path, std::string file_text);

    [[nodiscard]] std::string operator[](Span span) const {
        return text.substr(span.begin, span.end - span.begin);
    }

    /// "path:line", for a report.
    [[nodiscard]] std::string place(Span span) const;

    std::string path;
    std::string text;
    std::vector<Span> numbers;
    /// What is between the quotes: of strings on one line, and of each line of the others.
    std::vector<Span> strings;
    std::vector<Span> rows;
    /// What is between the brackets of lists and inline tables, and each item there with its comma.
    std::vector<Span> lists;
    std::vector<Span> items;
    /// Whole lines: of each key with its value, and of each table from its header on.
    std::vector<Span> entries;
    std::vector<Span> tables;
};

} // namespace halfspace::fuzz
