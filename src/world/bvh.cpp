#include "world/bvh.hpp"

#include <algorithm>
#include <utility>

namespace halfspace {
namespace {

constexpr std::size_t leaf_triangles = 4;
// Below this depth a node is halved by count, so that no mesh makes a deep tree.
constexpr int deepest_spatial_split = 40;
// For rays a triangle is this share larger, which closes the cracks that rounding would open.
constexpr float seam_overlap = 2e-4F;

Vec3 lowest(Vec3 a, Vec3 b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}

Vec3 highest(Vec3 a, Vec3 b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

// The lowest and the highest corner of the box round a point of each item. Most of a build is spent
// here, so it is written in single numbers, which stay in registers however it is compiled.
template <class Item, class PointOf>
std::pair<Vec3, Vec3> box_of(std::span<Item> items, PointOf point_of) {
    const Vec3 first = point_of(items.front());
    float low_x = first.x;
    float low_y = first.y;
    float low_z = first.z;
    float high_x = first.x;
    float high_y = first.y;
    float high_z = first.z;
    for (const Item& item : items) {
        const auto [x, y, z] = point_of(item);
        low_x = low_x < x ? low_x : x;
        low_y = low_y < y ? low_y : y;
        low_z = low_z < z ? low_z : z;
        high_x = high_x > x ? high_x : x;
        high_y = high_y > y ? high_y : y;
        high_z = high_z > z ? high_z : z;
    }
    return {{low_x, low_y, low_z}, {high_x, high_y, high_z}};
}

Vec3 corner_sum(const TaggedTriangle& triangle) {
    return triangle.corners[0] + triangle.corners[1] + triangle.corners[2];
}

Vec3 front_of(const TaggedTriangle& triangle) {
    const auto& [a, b, c] = triangle.corners;
    return normalized(cross(b - a, c - a));
}

// Moller and Trumbore's test. Negative for a miss.
float distance_along(const Ray& ray, const TaggedTriangle& triangle) {
    const auto& [a, b, c] = triangle.corners;
    const Vec3 across = cross(ray.direction, c - a);
    const float determinant = dot(b - a, across);
    if (std::abs(determinant) < 1e-12F) {
        return -1;
    }
    const float u = dot(ray.from - a, across) / determinant;
    if (u < -seam_overlap || u > 1 + seam_overlap) {
        return -1;
    }
    const Vec3 other = cross(ray.from - a, b - a);
    const float v = dot(ray.direction, other) / determinant;
    return v < -seam_overlap || u + v > 1 + seam_overlap ? -1 : dot(c - a, other) / determinant;
}

using Triangles = std::span<const TaggedTriangle>;

struct Box {
    Vec3 low;
    Vec3 high;
};

Box box_round(const Ray& ray) {
    const Vec3 to = ray.from + ray.direction * ray.length;
    return {lowest(ray.from, to), highest(ray.from, to)};
}

inline bool boxes_meet(const Box& a, const Box& b) {
    return b.low.x <= a.high.x && b.high.x >= a.low.x && b.low.z <= a.high.z &&
           b.high.z >= a.low.z && b.low.y <= a.high.y && b.high.y >= a.low.y;
}

// By separating axes, which needs no division: first the box's, then those across the ray.
inline bool crosses(const Ray& ray, const Box& round_ray, const Box& box) {
    if (!boxes_meet(round_ray, box)) {
        return false;
    }
    const Vec3 lean{std::abs(ray.direction.x), std::abs(ray.direction.y),
                    std::abs(ray.direction.z)};
    const Vec3 half = (box.high - box.low) / 2;
    const Vec3 apart = cross(box.low - ray.from + half, ray.direction);
    return std::abs(apart.x) <= half.y * lean.z + half.z * lean.y &&
           std::abs(apart.y) <= half.x * lean.z + half.z * lean.x &&
           std::abs(apart.z) <= half.x * lean.y + half.y * lean.x;
}

// The first triangle so far along a ray.
struct Nearest {
    float distance = 0;
    const TaggedTriangle* found = nullptr;

    void try_all(const Ray& ray, Triangles triangles) {
        for (const TaggedTriangle& triangle : triangles) {
            const float along = distance_along(ray, triangle);
            if (along >= 0 && along <= distance) {
                *this = {along, &triangle};
            }
        }
    }

    [[nodiscard]] std::optional<SurfaceHit> hit(const Ray& ray) const {
        if (found == nullptr) {
            return std::nullopt;
        }
        return SurfaceHit{ray.from + ray.direction * distance, front_of(*found), distance,
                          found->tag};
    }
};

// From the nearest point of a triangle to `point`, or nothing if even its plane is too far.
std::optional<Vec3> offset_from(const TaggedTriangle& triangle, Vec3 point, float limit_squared) {
    const auto& corners = triangle.corners;
    const Vec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    const Vec3 above = normal * (dot(point - corners[0], normal) / dot(normal, normal));
    if (dot(above, above) >= limit_squared) {
        return std::nullopt;
    }
    std::optional<Vec3> from_edge;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 edge = corners[(i + 1) % 3] - corners[i];
        const Vec3 from_corner = point - corners[i];
        if (dot(cross(edge, from_corner), normal) < 0) {
            const Vec3 offset =
                from_corner - edge * clamp(dot(from_corner, edge) / dot(edge, edge), 0, 1);
            if (!from_edge || dot(offset, offset) < dot(*from_edge, *from_edge)) {
                from_edge = offset;
            }
        }
    }
    return from_edge.value_or(above);
}

} // namespace

void Bvh::Builder::reserve(std::size_t triangles) {
    entries_.reserve(triangles);
    spare_.reserve(triangles);
}

void Bvh::Builder::index(Bvh& tree) {
    std::vector<TaggedTriangle>& triangles = tree.triangles_;
    std::erase_if(triangles, [](const TaggedTriangle& each) { return front_of(each) == Vec3{}; });
    entries_.resize(triangles.size());
    spare_.resize(triangles.size());
    for (std::uint32_t i = 0; i < triangles.size(); ++i) {
        entries_[i] = {corner_sum(triangles[i]), i};
    }
    tree.nodes_.clear();
    if (!entries_.empty()) {
        add_node(tree, entries_, 0);
    }
    put_in_order(triangles);
}

// Moves each triangle to the place of its entry, a cycle of the permutation at a time.
void Bvh::Builder::put_in_order(std::span<TaggedTriangle> triangles) {
    for (std::uint32_t first = 0; first < entries_.size(); ++first) {
        const TaggedTriangle displaced = triangles[first];
        std::uint32_t to = first;
        while (entries_[to].triangle != first) {
            const std::uint32_t from = std::exchange(entries_[to].triangle, to);
            triangles[to] = triangles[from];
            to = from;
        }
        entries_[to].triangle = to;
        triangles[to] = displaced;
    }
}

void Bvh::Builder::add_leaf(Bvh& tree, std::span<const Entry> entries) const {
    const auto first = static_cast<std::uint32_t>(entries.data() - entries_.data());
    std::array<Vec3, 3 * leaf_triangles> corners;
    std::size_t count = 0;
    for (const Entry& entry : entries) {
        for (const Vec3 corner : tree.triangles_[entry.triangle].corners) {
            corners[count++] = corner;
        }
    }
    const auto [low, high] =
        box_of(std::span<const Vec3>{corners.data(), count}, [](Vec3 corner) { return corner; });
    const Vec3 margin = Vec3{1, 1, 1} * (length(high - low) * 2 * seam_overlap);
    tree.nodes_.push_back(
        {low - margin, high + margin, first, static_cast<std::uint32_t>(entries.size())});
}

// Splits at the middle of the longest side and keeps the order on each side of it. Nothing is
// sorted, so there are no ties for libraries to break in their own ways. Gives how many are on
// the first side.
std::size_t Bvh::Builder::split(std::span<Entry> entries) {
    const auto [low, high] = box_of(entries, [](const Entry& entry) { return entry.centre; });
    const Vec3 size = high - low;
    const auto y_or_z = size.y >= size.z ? &Vec3::y : &Vec3::z;
    const auto axis = size.x >= std::max(size.y, size.z) ? &Vec3::x : y_or_z;
    const float middle = (low.*axis + high.*axis) / 2;
    Entry* before = entries.data();
    Entry* after = spare_.data();
    for (const Entry& entry : entries) {
        if (entry.centre.*axis < middle) {
            *before++ = entry;
        } else {
            *after++ = entry;
        }
    }
    std::copy(spare_.data(), after, before);
    return static_cast<std::size_t>(before - entries.data());
}

void Bvh::Builder::add_node(Bvh& tree, std::span<Entry> entries, int depth) {
    if (entries.size() <= leaf_triangles) {
        add_leaf(tree, entries);
        return;
    }
    std::size_t before = split(entries);
    if (before == 0 || before == entries.size() || depth > deepest_spatial_split) {
        before = entries.size() / 2;
    }
    std::vector<Node>& nodes = tree.nodes_;
    const std::size_t self = nodes.size();
    nodes.emplace_back();
    add_node(tree, entries.first(before), depth + 1);
    const std::size_t second = nodes.size();
    add_node(tree, entries.subspan(before), depth + 1);
    nodes[self] = {lowest(nodes[self + 1].low, nodes[second].low),
                   highest(nodes[self + 1].high, nodes[second].high),
                   static_cast<std::uint32_t>(nodes.size()), 0};
}

Bvh::Bvh(const std::vector<TaggedTriangle>& triangles) {
    Builder().build(*this, [&](std::vector<TaggedTriangle>& own) { own = triangles; });
    nodes_.shrink_to_fit();
}

void Bvh::reserve(std::size_t triangles) {
    triangles_.reserve(triangles);
    // At worst each leaf has one triangle.
    nodes_.reserve(2 * triangles);
}

template <class Enters, class Visit>
void Bvh::search(Enters enters, Visit visit) const {
    for (std::size_t at = 0; at < nodes_.size();) {
        const Node& node = nodes_[at];
        const bool entered = enters(node);
        if (entered && node.count > 0) {
            visit(node, std::span(triangles_).subspan(node.index, node.count));
        }
        at = entered || node.count > 0 ? at + 1 : node.index;
    }
}

std::optional<SurfaceHit> Bvh::cast(const Ray& ray) const {
    const Box box = box_round(ray);
    Nearest nearest{ray.length};
    search([&](const Node& node) { return crosses(ray, box, {node.low, node.high}); },
           [&](const Node& /*leaf*/, Triangles triangles) { nearest.try_all(ray, triangles); });
    return nearest.hit(ray);
}

void Bvh::cast(std::span<const Ray> rays, std::span<std::optional<SurfaceHit>> hits) const {
    constexpr std::size_t bundle = 8;
    for (std::size_t first = 0; first < rays.size(); first += bundle) {
        const auto some = rays.subspan(first, std::min(bundle, rays.size() - first));
        std::array<Box, bundle> boxes;
        std::array<Nearest, bundle> nearest;
        Box all = box_round(some.front());
        for (std::size_t i = 0; i < some.size(); ++i) {
            boxes[i] = box_round(some[i]);
            nearest[i].distance = some[i].length;
            all = {lowest(all.low, boxes[i].low), highest(all.high, boxes[i].high)};
        }
        search([&](const Node& node) { return boxes_meet(all, {node.low, node.high}); },
               [&](const Node& leaf, Triangles triangles) {
                   for (std::size_t i = 0; i < some.size(); ++i) {
                       if (crosses(some[i], boxes[i], {leaf.low, leaf.high})) {
                           nearest[i].try_all(some[i], triangles);
                       }
                   }
               });
        for (std::size_t i = 0; i < some.size(); ++i) {
            hits[first + i] = nearest[i].hit(some[i]);
        }
    }
}

std::optional<SurfaceHit> Bvh::nearest(Vec3 centre, float radius) const {
    const TaggedTriangle* found = nullptr;
    Vec3 away;
    float best = radius * radius;
    const auto reaches = [&](const Node& node) {
        const Vec3 gap = centre - clamp(centre, node.low, node.high);
        return dot(gap, gap) < best;
    };
    search(reaches, [&](const Node& /*leaf*/, Triangles triangles) {
        for (const TaggedTriangle& triangle : triangles) {
            const std::optional<Vec3> offset = offset_from(triangle, centre, best);
            if (offset && dot(*offset, *offset) < best) {
                away = *offset;
                best = dot(away, away);
                found = &triangle;
            }
        }
    });
    if (found == nullptr) {
        return std::nullopt;
    }
    return SurfaceHit{centre - away, normalized(away, front_of(*found)), length(away), found->tag};
}

} // namespace halfspace
