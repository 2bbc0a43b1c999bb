// Measures of solids, worked out without the code that builds them.
#pragma once

#include "content/model/solids.hpp"

#include <algorithm>
#include <map>

namespace halfspace {

/// By the divergence theorem: positive only if the faces look outwards.
inline double volume(const Solid& solid) {
    double sum = 0;
    for (const auto& [a, b, c] : solid) {
        sum += dot(a, cross(b, c));
    }
    return sum / 6;
}

/// Whether every edge is run along as often in one direction as in the other.
inline bool closed(const Solid& solid) {
    std::map<std::array<float, 6>, int> balance;
    for (const Corners& corners : solid) {
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 a = corners[i];
            const Vec3 b = corners[(i + 1) % 3];
            ++balance[{a.x, a.y, a.z, b.x, b.y, b.z}];
            --balance[{b.x, b.y, b.z, a.x, a.y, a.z}];
        }
    }
    return !solid.empty() && std::all_of(balance.begin(), balance.end(),
                                         [](const auto& edge) { return edge.second == 0; });
}

} // namespace halfspace
