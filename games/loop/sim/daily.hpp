// The course of the day. loop/daily.toml holds stretches of road that fit together in any order,
// and a seed picks some of them, open and side-on by turns.
#pragma once

#include "loop/sim/course.hpp"
#include "loop/sim/last_two.hpp"

namespace halfspace::loop {

/// The stretches, and the courses that were last made of them.
class Daily {
public:
    /// Throws a ContentError if the file is wrong.
    Daily(const Toml& file, Cast cast);

    /// The course of a seed. It lasts until those of two other seeds have been asked for.
    [[nodiscard]] const Course& course(std::uint64_t seed) const;

    /// How many the ground of all the stretches together has.
    [[nodiscard]] std::size_t max_triangles() const { return max_triangles_; }

private:
    struct Part {
        Toml table;
        /// About what the expert pilot takes over it.
        float seconds = table["seconds"].number(1, 300);
    };

    [[nodiscard]] Course assemble(const std::vector<Part>& parts, std::uint64_t seed) const;
    [[nodiscard]] Course deal(std::uint64_t seed) const;
    /// A course of every stretch, in the file's order. Building it checks them all.
    [[nodiscard]] Course whole() const;

    Toml file_;
    Cast cast_;
    float height_;
    std::vector<Part> open_;
    std::vector<Part> side_;
    std::size_t pairs_;
    /// Each Medal's time, as a multiple of the expert's.
    std::array<float, 4> medals_{};
    std::size_t max_triangles_ = 0;
    mutable LastTwo<std::uint64_t, Course> dealt_;
};

} // namespace halfspace::loop
