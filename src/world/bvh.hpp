// Ray casts and nearest points on any set of triangles, through a bounding volume hierarchy. Build
// a Bvh once from a level's triangles; each has a tag, which a hit gives back.
#pragma once

#include "math/vec.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace halfspace {

/// A triangle, whose front is where its corners run anticlockwise.
struct TaggedTriangle {
    std::array<Vec3, 3> corners{};
    /// Whatever the owner wants to be told when it is hit.
    std::uint32_t tag = 0;
};

/// A straight line of limited length.
struct Ray {
    Vec3 from{};
    /// Of length 1.
    Vec3 direction{};
    float length = 0;
};

/// A point found on a triangle.
struct SurfaceHit {
    Vec3 point{};
    /// Of length 1.
    Vec3 normal{};
    float distance = 0;
    std::uint32_t tag = 0;
};

/// A bounding volume hierarchy. The same triangles give the same tree and the same answers on
/// every CPU, and a query allocates nothing.
class Bvh {
public:
    /// Triangles without area are left out.
    explicit Bvh(const std::vector<TaggedTriangle>& triangles = {});

    /// The first triangle along a ray, from either side. The normal is that of its front. Edges
    /// count for both neighbours, so no ray slips through a seam.
    [[nodiscard]] std::optional<SurfaceHit> cast(const Ray& ray) const;

    /// The same for each of some rays, into as many hits. Rays that lie close together share most
    /// of the search.
    void cast(std::span<const Ray> rays, std::span<std::optional<SurfaceHit>> hits) const;

    /// The nearest point within `radius` of `centre`. The normal points from it to `centre`.
    [[nodiscard]] std::optional<SurfaceHit> nearest(Vec3 centre, float radius) const;

    /// Its triangles, in an order of its own.
    [[nodiscard]] std::span<const TaggedTriangle> triangles() const { return triangles_; }

private:
    // Nodes are in depth-first order, so a branch's first child follows it.
    struct Node {
        Vec3 low;
        Vec3 high;
        // A leaf's first triangle, or the node after all of a branch's descendants.
        std::uint32_t index = 0;
        // 0 for a branch.
        std::uint32_t count = 0;
    };

    class Builder;

    template <class Enters, class Visit>
    void search(Enters enters, Visit visit) const;

    std::vector<TaggedTriangle> triangles_;
    std::vector<Node> nodes_;
};

} // namespace halfspace
