#include "content/polygon.hpp"

#include <algorithm>
#include <numeric>

namespace halfspace {
namespace {

/// Twice the area of a triangle, positive if it runs anticlockwise.
double turn(Vec2 a, Vec2 b, Vec2 c) {
    return (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
}

/// What is left of an outline as its ears are cut off, one triangle at a time.
class EarCutter {
public:
    explicit EarCutter(std::span<const Vec2> outline)
        : outline_(outline), winding_(signed_area(outline) < 0 ? -1 : 1), left_(outline.size()) {
        std::iota(left_.begin(), left_.end(), 0U);
    }

    /// Removes one corner and returns the triangle that it made with its neighbours.
    std::array<std::uint32_t, 3> cut() {
        std::size_t flattest = 0;
        bool found = false;
        for (std::size_t tries = 0; tries < left_.size() && !found; ++tries) {
            position_ = (position_ + 1) % left_.size();
            found = is_ear(position_);
            if (std::abs(bend(position_)) < std::abs(bend(flattest))) {
                flattest = position_;
            }
        }
        // Without an ear the rest has no area or crosses itself; the flattest corner harms least.
        position_ = found ? position_ : flattest;
        const std::array<std::uint32_t, 3> triangle = around(position_);
        left_.erase(left_.begin() + static_cast<std::ptrdiff_t>(position_));
        return triangle;
    }

private:
    [[nodiscard]] std::array<std::uint32_t, 3> around(std::size_t position) const {
        const std::size_t last = left_.size() - 1;
        return {left_[position == 0 ? last : position - 1], left_[position],
                left_[position == last ? 0 : position + 1]};
    }

    /// Positive at a convex corner.
    [[nodiscard]] double bend(std::size_t position) const {
        const auto [before, corner, after] = around(position);
        return winding_ * turn(outline_[before], outline_[corner], outline_[after]);
    }

    [[nodiscard]] bool is_ear(std::size_t position) const {
        const auto [before, corner, after] = around(position);
        const Vec2 a = outline_[before];
        const Vec2 b = outline_[corner];
        const Vec2 c = outline_[after];
        if (a == b || b == c || c == a) {
            return true; // a repeated corner, which would confuse the tests of its neighbours
        }
        const auto is_inside = [&](std::uint32_t index) {
            const Vec2 point = outline_[index];
            return winding_ * turn(c, a, point) >= 0 && winding_ * turn(a, b, point) >= 0 &&
                   winding_ * turn(b, c, point) >= 0 && point != a && point != b && point != c;
        };
        return bend(position) > 0 && std::none_of(left_.begin(), left_.end(), is_inside);
    }

    std::span<const Vec2> outline_;
    double winding_;
    std::vector<std::uint32_t> left_;
    std::size_t position_ = 0;
};

} // namespace

double signed_area(std::span<const Vec2> outline) {
    double twice = 0;
    for (std::size_t i = 2; i < outline.size(); ++i) {
        twice += turn(outline[0], outline[i - 1], outline[i]);
    }
    return twice / 2;
}

bool crosses_itself(std::span<const Vec2> outline) {
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 a = outline[i];
        const Vec2 b = outline[(i + 1) % outline.size()];
        for (std::size_t j = 0; j + 1 < i; ++j) {
            const Vec2 c = outline[j];
            const Vec2 d = outline[j + 1];
            if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) {
                return true;
            }
        }
    }
    return false;
}

std::vector<std::array<std::uint32_t, 3>> triangulate(std::span<const Vec2> outline) {
    std::vector<std::array<std::uint32_t, 3>> triangles;
    EarCutter cutter(outline);
    while (triangles.size() + 2 < outline.size()) {
        triangles.push_back(cutter.cut());
    }
    return triangles;
}

} // namespace halfspace
