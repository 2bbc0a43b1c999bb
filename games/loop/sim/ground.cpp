#include "loop/sim/ground.hpp"

namespace halfspace::loop {

void Grounds::reserve(std::size_t triangles) {
    for (Bvh& tree : trees_.values) {
        tree.reserve(triangles);
    }
    builder_.reserve(triangles);
}

const Bvh& Grounds::get(const Key& key, const Course& course) {
    const auto crumbles = [&](const TaggedTriangle& triangle) {
        const Road& road = course.roads[triangle.tag / tags_per_road];
        return road.sections[triangle.tag % tags_per_road].form == Form::crumbling;
    };
    const auto add = [&](std::vector<TaggedTriangle>& triangles) {
        for (std::uint32_t i = 0; i < course.roads.size(); ++i) {
            course.roads[i].add_triangles(triangles, i * tags_per_road);
        }
        if (key.firm) {
            std::erase_if(triangles, crumbles);
        }
    };
    return trees_.get(key, [&](Bvh& tree) { builder_.build(tree, add); });
}

} // namespace halfspace::loop
