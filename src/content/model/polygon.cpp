#include "content/model/polygon.hpp"

#include <algorithm>
#include <tuple>

namespace halfspace {
namespace {

/// Twice the area of a triangle, positive if it runs anticlockwise.
double turn(Vec2 a, Vec2 b, Vec2 c) {
    return (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
}

/// Some corners of an outline in a k-d tree, to find one in a triangle without trying them all.
class CornerTree {
public:
    void add(Vec2 point, std::uint32_t corner) { nodes_.push_back({point, corner, point, point}); }

    /// Call it after the last add().
    void build() { build(nodes_, true); }

    /// Whether `counts` takes any corner that is inside an anticlockwise triangle or on its edge.
    /// Adds the number of corners that it looked at to `steps`.
    template <class Counts>
    bool any_in(const std::array<Vec2, 3>& triangle, Counts counts, std::size_t& steps) const {
        return any_in(nodes_, triangle, counts, steps);
    }

private:
    /// The middle node of a run is its root, and has the bounds of the whole run.
    struct Node {
        Vec2 point;
        std::uint32_t corner;
        Vec2 low;
        Vec2 high;
    };

    static void build(std::span<Node> run, bool by_x) {
        if (run.size() < 2) {
            return;
        }
        const std::size_t middle = run.size() / 2;
        const auto key = [by_x](const Node& node) {
            const auto [x, y] = node.point;
            return std::tuple(by_x ? x : y, by_x ? y : x, node.corner);
        };
        std::nth_element(run.begin(), run.begin() + static_cast<std::ptrdiff_t>(middle), run.end(),
                         [&](const Node& a, const Node& b) { return key(a) < key(b); });
        Node& root = run[middle];
        for (const Node& node : run) {
            root.low = {std::min(root.low.x, node.point.x), std::min(root.low.y, node.point.y)};
            root.high = {std::max(root.high.x, node.point.x), std::max(root.high.y, node.point.y)};
        }
        build(run.first(middle), !by_x);
        build(run.subspan(middle + 1), !by_x);
    }

    static bool meets(const std::array<Vec2, 3>& triangle, Vec2 low, Vec2 high) {
        const auto [a, b, c] = triangle;
        const auto reaches_left_of = [&](Vec2 from, Vec2 to) {
            return turn(from, to,
                        {to.y > from.y ? low.x : high.x, to.x > from.x ? high.y : low.y}) >= 0;
        };
        return std::max({a.x, b.x, c.x}) >= low.x && std::min({a.x, b.x, c.x}) <= high.x &&
               std::max({a.y, b.y, c.y}) >= low.y && std::min({a.y, b.y, c.y}) <= high.y &&
               reaches_left_of(a, b) && reaches_left_of(b, c) && reaches_left_of(c, a);
    }

    template <class Counts>
    static bool any_in(std::span<const Node> run, const std::array<Vec2, 3>& triangle,
                       Counts counts, std::size_t& steps) {
        if (run.empty()) {
            return false;
        }
        ++steps;
        const std::size_t middle = run.size() / 2;
        const Node& root = run[middle];
        return meets(triangle, root.low, root.high) &&
               ((meets(triangle, root.point, root.point) && counts(root.corner)) ||
                any_in(run.first(middle), triangle, counts, steps) ||
                any_in(run.subspan(middle + 1), triangle, counts, steps));
    }

    std::vector<Node> nodes_;
};

/// What is left of an outline as its ears are cut off, one triangle at a time. Only a corner that
/// is not convex can spoil an ear, and a cut can make ears only of its neighbours.
class EarCutter {
public:
    explicit EarCutter(std::span<const Vec2> outline)
        : outline_(outline), winding_(signed_area(outline) < 0 ? -1 : 1), links_(outline.size()),
          max_steps_(max_steps_a_corner * outline.size()) {
        const auto count = static_cast<std::uint32_t>(outline.size());
        for (std::uint32_t corner = 0; corner < count; ++corner) {
            links_[corner] = {(corner + count - 1) % count, (corner + 1) % count};
            if (bend(corner) <= 0) {
                dents_.add(outline[corner], corner);
            }
        }
        dents_.build();
        waiting_.reserve(3 * outline.size());
    }

    /// Removes one corner and returns the triangle that it made with its neighbours.
    std::array<std::uint32_t, 3> cut() {
        const std::uint32_t corner = gave_up() ? last_ : choose();
        Link& link = links_[corner];
        link.gone = true;
        links_[link.before].after = link.after;
        links_[link.after].before = link.before;
        put_last(link.before);
        put_last(link.after);
        last_ = link.after;
        return {link.before, corner, link.after};
    }

    /// Whether the search for ears has taken too long, so that corners are now cut as they come.
    [[nodiscard]] bool gave_up() const { return steps_ > max_steps_; }

private:
    // Combs, spirals and stars of ten thousand corners take from 25 to 150.
    static constexpr std::size_t max_steps_a_corner = 400;

    struct Link {
        std::uint32_t before = 0;
        std::uint32_t after = 0;
        /// Its latest place in `waiting_`.
        std::size_t ticket = 0;
        bool gone = false;
    };

    void put_last(std::uint32_t corner) {
        links_[corner].ticket = waiting_.size();
        waiting_.push_back(corner);
    }

    /// Takes corners from those that wait, up to the first ear.
    bool next_ear(std::uint32_t& corner) {
        while (served_ < waiting_.size()) {
            corner = waiting_[served_];
            if (links_[corner].ticket == served_++ && !links_[corner].gone && is_ear(corner)) {
                return true;
            }
        }
        return false;
    }

    std::uint32_t choose() {
        std::uint32_t corner = last_;
        if (next_ear(corner)) {
            return corner;
        }
        waiting_.clear();
        served_ = 0;
        std::uint32_t flattest = corner = last_;
        do {
            corner = links_[corner].after;
            put_last(corner);
            flattest = std::abs(bend(corner)) < std::abs(bend(flattest)) ? corner : flattest;
        } while (corner != last_);
        steps_ += waiting_.size();
        // Without an ear the rest has no area or crosses itself; the flattest corner harms least.
        return next_ear(corner) ? corner : flattest;
    }

    /// Positive at a convex corner.
    [[nodiscard]] double bend(std::uint32_t corner) const {
        const Link& link = links_[corner];
        return winding_ * turn(outline_[link.before], outline_[corner], outline_[link.after]);
    }

    bool is_ear(std::uint32_t corner) {
        const Vec2 a = outline_[links_[corner].before];
        const Vec2 b = outline_[corner];
        const Vec2 c = outline_[links_[corner].after];
        if (a == b || b == c || c == a) {
            return true; // a repeated corner, which would confuse the tests of its neighbours
        }
        const auto spoils = [&](std::uint32_t other) {
            const Vec2 point = outline_[other];
            return !links_[other].gone && point != a && point != b && point != c;
        };
        return bend(corner) > 0 &&
               !dents_.any_in(winding_ > 0 ? std::array{a, b, c} : std::array{c, b, a}, spoils,
                              steps_);
    }

    std::span<const Vec2> outline_;
    double winding_;
    std::vector<Link> links_;
    CornerTree dents_;
    /// Corners to try, of which the first `served_` have been.
    std::vector<std::uint32_t> waiting_;
    std::size_t served_ = 0;
    /// Any corner that is left.
    std::uint32_t last_ = 0;
    std::size_t steps_ = 0;
    std::size_t max_steps_;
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

std::vector<std::array<std::uint32_t, 3>> triangulate(std::span<const Vec2> outline,
                                                      bool* gave_up) {
    std::vector<std::array<std::uint32_t, 3>> triangles;
    triangles.reserve(outline.size());
    EarCutter cutter(outline);
    while (triangles.size() + 2 < outline.size()) {
        triangles.push_back(cutter.cut());
    }
    if (gave_up != nullptr) {
        *gave_up = cutter.gave_up();
    }
    return triangles;
}

} // namespace halfspace
