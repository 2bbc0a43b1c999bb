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
    class Builder;

    /// Triangles without area are left out.
    explicit Bvh(const std::vector<TaggedTriangle>& triangles = {});

    /// Sets memory aside for a Builder to give it up to so many triangles.
    void reserve(std::size_t triangles);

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

    template <class Enters, class Visit>
    void search(Enters enters, Visit visit) const;

    std::vector<TaggedTriangle> triangles_;
    std::vector<Node> nodes_;
};

/// Builds trees again and again, as for one level after another. It allocates nothing for as many
/// triangles as it and the tree have reserved.
class Bvh::Builder {
public:
    void reserve(std::size_t triangles);

    /// Makes `tree` the same as a new Bvh of what `add` puts in an empty vector of triangles.
    template <class Add>
    void build(Bvh& tree, Add add) {
        tree.triangles_.clear();
        add(tree.triangles_);
        index(tree);
    }

private:
    // Each level of the tree reads and moves every triangle once, so it works on these small
    // stand-ins, and a triangle itself is moved only at the end.
    struct Entry {
        // Three times the triangle's middle.
        Vec3 centre;
        std::uint32_t triangle = 0;
    };

    void index(Bvh& tree);
    void put_in_order(std::span<TaggedTriangle> triangles);
    void add_leaf(Bvh& tree, std::span<const Entry> entries) const;
    std::size_t split(std::span<Entry> entries);
    void add_node(Bvh& tree, std::span<Entry> entries, int depth);

    std::vector<Entry> entries_;
    std::vector<Entry> spare_;
};

} // namespace halfspace
