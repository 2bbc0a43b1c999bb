// The course of the day. loop/daily.toml holds stretches of road that fit together in any order,
// and a seed picks some of them, open and side-on by turns.
#pragma once

#include "loop/sim/course.hpp"

namespace halfspace::loop {

/// The stretches, and the course that was last made of them.
class Daily {
public:
    /// Throws a ContentError if the file is wrong.
    Daily(const Toml& file, Cast cast);

    /// The course of a seed. It is built when the seed differs from the last one, which ends the
    /// life of that one's course.
    [[nodiscard]] const Course& course(std::uint64_t seed) const;

private:
    struct Part {
        Toml table;
        /// About what the expert pilot takes over it.
        float seconds = table["seconds"].number(1, 300);
    };

    [[nodiscard]] Course assemble(const std::vector<Part>& parts, std::uint64_t seed) const;

    Toml file_;
    Cast cast_;
    float height_;
    std::vector<Part> open_;
    std::vector<Part> side_;
    std::size_t pairs_;
    /// Each Medal's time, as a multiple of the expert's.
    std::array<float, 4> medals_{};
    /// Of every stretch, in the file's order. Building it checks them all.
    Course whole_;
    mutable std::optional<std::uint64_t> seed_;
    mutable Course course_;
};

} // namespace halfspace::loop
