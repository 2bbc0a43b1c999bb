// The triangles that the runner and the camera collide with. Those of all the courses would not fit
// a handheld's memory, so a course's are made when they are needed.
#pragma once

#include "loop/sim/course.hpp"
#include "loop/sim/last_two.hpp"

namespace halfspace::loop {

/// The ground of the courses that are being run. Which it has at hand changes no answer.
class Grounds {
public:
    /// Tells one ground from another.
    struct Key {
        /// A position in the tour, or past its end with a daily's seed.
        std::size_t course = 0;
        std::uint64_t seed = 0;
        /// Whether it is without what crumbles.
        bool firm = false;
        bool operator==(const Key&) const = default;
    };

    /// Sets memory aside, so that making a ground of up to so many triangles allocates nothing.
    void reserve(std::size_t triangles);

    /// A ground of `course`. It lasts until two others have been asked for.
    [[nodiscard]] const Bvh& get(const Key& key, const Course& course);

private:
    LastTwo<Key, Bvh> trees_;
    Bvh::Builder builder_;
};

} // namespace halfspace::loop
