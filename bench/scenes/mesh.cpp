// The mesh scene. It has its own few lines of vector algebra because it works in double, and so
// that the scenes build with the rasterizer alone.
#include "scenes/parts.hpp"
#include "scenes/standard.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace halfspace::bench {
namespace {

using Point = std::array<double, 3>;

Point add_scaled(const Point& a, const Point& b, double scale) {
    return {a[0] + b[0] * scale, a[1] + b[1] * scale, a[2] + b[2] * scale};
}

Point cross(const Point& a, const Point& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Point unit(const Point& a) {
    const double length = std::sqrt(a[0] * a[0] + a[1] * a[1] + a[2] * a[2]);
    return length > 0 ? add_scaled({}, a, 1 / length) : Point{};
}

Point trefoil(double t) {
    return {std::sin(t) + 2 * std::sin(2 * t), std::cos(t) - 2 * std::cos(2 * t), -std::sin(3 * t)};
}

/// A closed tube around a trefoil knot, which hides parts of itself as a real model does.
Model knot(int rings, int sides) {
    constexpr double radius = 0.55;
    Model model;
    for (int j = 0; j < rings; ++j) {
        const double t = turn * j / rings;
        const Point centre = trefoil(t);
        const Point along = unit(add_scaled(trefoil(t + 1e-3), trefoil(t - 1e-3), -1));
        const Point across = unit(cross({0, 0, 1}, along));
        const Point up = cross(along, across);
        const int ring = j * sides;
        const int next_ring = (j + 1) % rings * sides;
        for (int i = 0; i < sides; ++i) {
            const double angle = turn * i / sides;
            const Point outward =
                add_scaled(add_scaled({}, across, std::cos(angle)), up, std::sin(angle));
            model.positions.push_back(add_scaled(centre, outward, radius));
            const int next = (i + 1) % sides;
            add_quad(model.indices, ring + i, ring + next, next_ring + next, next_ring + i);
        }
    }
    return model;
}

/// At each position, the sum of the normals of the triangles that meet there, weighted by area.
std::vector<Point> normal_sums(const Model& model) {
    std::vector<Point> sums(model.positions.size());
    for (std::size_t i = 0; i + 2 < model.indices.size(); i += 3) {
        const std::span corners(&model.indices[i], 3);
        const Point& first = model.positions.at(corners[0]);
        const Point normal = cross(add_scaled(model.positions.at(corners[1]), first, -1),
                                   add_scaled(model.positions.at(corners[2]), first, -1));
        for (const std::uint32_t index : corners) {
            sums[index] = add_scaled(sums[index], normal, 1);
        }
    }
    return sums;
}

raster::Color normal_color(const Point& normal) {
    const auto channel = [](double part) { return static_cast<unsigned>(128 + 127.25 * part); };
    return opaque(channel(normal[0]), channel(normal[1]), channel(normal[2]));
}

} // namespace

Scene model_scene(const Model& model, Size size) {
    Point middle{};
    double longest_side = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        double low = std::numeric_limits<double>::max();
        double high = -low;
        for (const Point& position : model.positions) {
            low = std::min(low, position[axis]);
            high = std::max(high, position[axis]);
        }
        middle[axis] = (low + high) / 2;
        longest_side = std::max(longest_side, high - low);
    }
    if (model.indices.empty() || longest_side <= 0) {
        throw std::invalid_argument("the model has no triangles with any extent");
    }

    const std::vector<Point> normals = normal_sums(model);
    std::vector<raster::Vertex> vertices;
    vertices.reserve(normals.size());
    for (std::size_t i = 0; i < normals.size(); ++i) {
        const Point at =
            add_scaled({0, 0, -2.5}, add_scaled(model.positions[i], middle, -1), 2 / longest_side);
        vertices.push_back({static_cast<float>(at[0]), static_cast<float>(at[1]),
                            static_cast<float>(at[2]), normal_color(unit(normals[i]))});
    }
    return single_draw(size,
                       {.vertices = vertices,
                        .indices = model.indices,
                        .transform = Eye{size}.matrix(),
                        .state = {.shading = raster::Shading::smooth, .cull = raster::Cull::back}});
}

Scene knot_scene(Size size, int multiplier) {
    const double finer = std::sqrt(multiplier);
    return model_scene(
        knot(static_cast<int>(std::lround(625 * finer)), static_cast<int>(std::lround(80 * finer))),
        size);
}

} // namespace halfspace::bench
