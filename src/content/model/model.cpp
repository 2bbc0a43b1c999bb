#include "content/model/model.hpp"

#include "content/error.hpp"
#include "content/text/text.hpp"

namespace halfspace {

void Model::add(const Solid& solid, Paint paint, std::size_t group) {
    bool first = face_count() == 0;
    for (const Corners& corners : solid) {
        const Vec3 normal = normalized(cross(corners[1] - corners[0], corners[2] - corners[0]));
        if (normal == Vec3{}) {
            continue;
        }
        if (first) {
            bounds = {corners[0], corners[0]};
            first = false;
        }
        for (const Vec3 corner : corners) {
            bounds.include(corner);
            radius = std::max(radius, length(corner));
        }
        groups.at(group).faces.push_back({corners, normal, paint});
    }
}

std::size_t Model::face_count() const {
    std::size_t count = 0;
    for (const Group& group : groups) {
        count += group.faces.size();
    }
    return count;
}

std::size_t Model::find_group(std::string_view name) const {
    const auto found = std::find_if(groups.begin(), groups.end(), [&](const Group& group) {
        return same_letters(group.name, name);
    });
    return static_cast<std::size_t>(found - groups.begin());
}

std::size_t ModelSet::face_count() const {
    std::size_t count = 0;
    for (const Model& model : models) {
        count += model.face_count();
    }
    return count;
}

std::size_t ModelSet::index(std::string_view name) const {
    const auto found = find_name(names, name);
    if (found == names.end()) {
        throw ContentError(file, 0, "no model " + in_quotes(name) + suggestion(name, names));
    }
    return static_cast<std::size_t>(found - names.begin());
}

} // namespace halfspace
