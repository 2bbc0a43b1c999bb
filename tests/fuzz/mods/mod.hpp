// A mod that is made by editing the built-in files.
#pragma once

#include "fuzz/mods/anatomy.hpp"
#include "fuzz/mods/trial.hpp"
#include "math/random.hpp"

namespace halfspace::fuzz {

/// A built-in file. It is taken apart once, and lasts for ever.
[[nodiscard]] const Anatomy& built_in(const std::string& path);

/// The least and the greatest that a reader allows, as its message gives them.
struct Range {
    std::string low;
    std::string high;
};

/// The range of one of a file's numbers, found by giving the reader one that is far too large.
[[nodiscard]] std::optional<Range> range_of(const std::string& subject, const Anatomy& file,
                                            Span number);

/// Edits to the files of one subject.
class Mod {
public:
    explicit Mod(std::string subject) : subject_(std::move(subject)) {}

    /// Puts other text in place of a span, unless an edit has touched that already.
    void replace(const Anatomy& file, Span span, std::string text);

    /// Makes an edit of any kind, or a number of like ones.
    void mutate(Random random);

    /// The built-in files with the edits made. Throws a ContentError if one is no longer text.
    [[nodiscard]] Assets assets() const;

    /// A line for each edit.
    [[nodiscard]] std::string description() const;

private:
    struct Edit {
        const Anatomy* file;
        Span span;
        std::string text;
    };

    void change_number(const Anatomy& file, Random& random, bool within_range);
    void change_string(const Anatomy& file, Random& random);
    void change_row(const Anatomy& file, Random& random);
    void drop_or_repeat(const Anatomy& file, Random& random);
    void change_byte(const Anatomy& file, Random& random);

    std::string subject_;
    std::vector<Edit> edits_;
    std::vector<std::string> hidden_;
};

} // namespace halfspace::fuzz
