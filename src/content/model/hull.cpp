// The convex hull. Points are judged on an integer lattice, where every test is exact, so faces
// with many points in one plane cannot make it contradict itself.
#include "content/model/bounds.hpp"
#include "content/model/solids.hpp"

#include <algorithm>
#include <cstdint>
#include <tuple>

namespace halfspace {
namespace {

/// Lattice steps along each side of the bounds: few enough for a volume to fit in 64 bits.
constexpr float lattice_steps = 1 << 19;

using Cell = std::array<std::int64_t, 3>;
using Facet = std::array<std::size_t, 3>;

Cell difference(const Cell& a, const Cell& b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

std::vector<Cell> to_lattice(const std::vector<Vec3>& points) {
    Bounds bounds{points[0], points[0]};
    for (const Vec3 point : points) {
        bounds.include(point);
    }
    const auto step = [](float offset, float side) {
        return side > 0 ? round_to_int(clamp(offset / side, 0, 1) * lattice_steps) : 0;
    };
    const Vec3 size = bounds.size();
    std::vector<Cell> cells;
    for (const Vec3 point : points) {
        const Vec3 offset = point - bounds.low;
        cells.push_back({step(offset.x, size.x), step(offset.y, size.y), step(offset.z, size.z)});
    }
    return cells;
}

/// A hull that grows by the point farthest outside one of its faces until none is left.
class Hull {
public:
    explicit Hull(const std::vector<Vec3>& points) : cells_(to_lattice(points)) {
        // A triangle with two sides is a closed surface to start from.
        const Facet base = widest_triangle();
        faces_ = {base, {base[0], base[2], base[1]}};
        std::size_t settled = 0;
        while (settled < faces_.size()) {
            const Facet face = faces_[settled];
            const Cell outwards = normal(face);
            const std::size_t apex =
                best([&](std::size_t point) { return along(outwards, point); });
            // A point that only rounding has lifted off a face would make slivers.
            if (height(face, apex) > 2 * spread(face)) {
                // No point moves, so a face that is settled and outlives this one stays settled.
                const auto end = faces_.begin() + static_cast<std::ptrdiff_t>(settled);
                settled = static_cast<std::size_t>(
                    std::count_if(faces_.begin(), end,
                                  [&](const Facet& each) { return height(each, apex) <= 0; }));
                add(apex);
            } else {
                ++settled;
            }
        }
    }

    [[nodiscard]] const std::vector<Facet>& faces() const { return faces_; }

private:
    /// The first point with the highest score.
    template <class Score>
    [[nodiscard]] std::size_t best(Score score) const {
        std::size_t winner = 0;
        std::int64_t highest = score(0);
        for (std::size_t point = 1; point < cells_.size(); ++point) {
            if (const std::int64_t each = score(point); each > highest) {
                winner = point;
                highest = each;
            }
        }
        return winner;
    }

    [[nodiscard]] Cell normal(const Facet& face) const {
        const Cell u = difference(cells_[face[1]], cells_[face[0]]);
        const Cell v = difference(cells_[face[2]], cells_[face[0]]);
        return {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]};
    }

    /// Grows with a face's area: the most that one lattice step on each axis adds to a height.
    [[nodiscard]] std::int64_t spread(const Facet& face) const {
        const Cell n = normal(face);
        return std::abs(n[0]) + std::abs(n[1]) + std::abs(n[2]);
    }

    [[nodiscard]] std::int64_t along(const Cell& direction, std::size_t point) const {
        const Cell& cell = cells_[point];
        return direction[0] * cell[0] + direction[1] * cell[1] + direction[2] * cell[2];
    }

    /// How far a point is in front of a face, times twice the face's area.
    [[nodiscard]] std::int64_t height(const Facet& face, std::size_t point) const {
        const Cell outwards = normal(face);
        return along(outwards, point) - along(outwards, face[0]);
    }

    [[nodiscard]] Facet widest_triangle() const {
        const std::size_t second = best([&](std::size_t point) {
            const Cell offset = difference(cells_[point], cells_[0]);
            return offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2];
        });
        return {0, second, best([&](std::size_t point) { return spread({0, second, point}); })};
    }

    /// Replaces the faces that `apex` sees with a fan from their rim.
    void add(std::size_t apex) {
        std::vector<Facet> kept;
        std::vector<std::pair<std::size_t, std::size_t>> edges;
        for (const Facet& face : faces_) {
            if (height(face, apex) > 0) {
                edges.insert(edges.end(),
                             {{face[0], face[1]}, {face[1], face[2]}, {face[2], face[0]}});
            } else {
                kept.push_back(face);
            }
        }
        for (const auto& [from, to] : edges) {
            if (std::find(edges.begin(), edges.end(), std::pair{to, from}) == edges.end()) {
                kept.push_back({from, to, apex});
            }
        }
        faces_ = std::move(kept);
    }

    std::vector<Cell> cells_;
    std::vector<Facet> faces_;
};

} // namespace

Solid hull_solid(std::span<const Vec3> points) {
    if (points.size() < 4) {
        return {};
    }
    // In this order the first of several equally distant points is always a true corner.
    std::vector<Vec3> sorted(points.begin(), points.end());
    for (Vec3& point : sorted) {
        point += Vec3{}; // -0 becomes 0, so points that tie are identical and any sort agrees
    }
    std::sort(sorted.begin(), sorted.end(),
              [](Vec3 a, Vec3 b) { return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z); });
    const Hull hull(sorted);
    Solid solid;
    for (const Facet& face : hull.faces()) {
        solid.push_back({sorted[face[0]], sorted[face[1]], sorted[face[2]]});
    }
    return solid.size() < 4 ? Solid{} : solid;
}

} // namespace halfspace
