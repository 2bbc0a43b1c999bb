#include "draw/mesh.hpp"

#include <algorithm>

namespace halfspace {
namespace {

// In a facet's colours, the position of its paint's own.
constexpr int even_light = 4;

// The convex outline of points on a level, anticlockwise from above, by the monotone chain.
std::vector<Vec3> convex_outline(std::vector<Vec3> points) {
    std::sort(points.begin(), points.end(),
              [](Vec3 a, Vec3 b) { return a.x != b.x ? a.x < b.x : a.z < b.z; });
    std::vector<Vec3> outline;
    for (int side = 0; side < 2 && !points.empty(); ++side) {
        const std::size_t start = outline.size();
        for (const Vec3 point : points) {
            while (outline.size() >= start + 2 &&
                   cross(outline.back() - outline[outline.size() - 2], point - outline.back()).y <=
                       0) {
                outline.pop_back();
            }
            outline.push_back(point);
        }
        outline.pop_back();
        std::reverse(points.begin(), points.end());
    }
    return outline;
}

Layer layer_for(const Finish& finish) {
    return finish.opacity < 1 ? Layer::veil : Layer::solid;
}

void apply(Finish finish, std::span<raster::Vertex> triangles) {
    const Color mask = with_alpha(white, finish.opacity);
    if (finish.fade <= 0 && mask == white) {
        return;
    }
    // Flat shading takes the first corner's colour.
    for (std::size_t i = 0; i < triangles.size(); i += 3) {
        triangles[i].color = mix_colors(triangles[i].color, finish.tint, finish.fade) & mask;
    }
}

void copy_moved(std::span<const raster::Vertex> from, std::span<raster::Vertex> to, Vec3 offset) {
    for (std::size_t i = 0; i < from.size(); ++i) {
        to[i] = vertex(offset + Vec3{from[i].x, from[i].y, from[i].z}, from[i].color);
    }
}

} // namespace

Color Mesh::Facet::lit(Vec3 light) const {
    const float half_steps = dot(normal, light) * 3.2F - 0.9F;
    return colors[static_cast<std::size_t>(round_to_int(clamp(half_steps + even_light, 0, 6)))];
}

Mesh::Mesh(const Model& model, const Palette& palette, const Light& light)
    : light_(light.direction), bounds_(model.bounds) {
    std::vector<Vec3> on_ground;
    for (const Group& group : model.groups) {
        parts_.push_back({group.pivot, group.parent, facets_.size(), group.faces.size()});
        for (const Face& face : group.faces) {
            Facet& facet = facets_.emplace_back(Facet{face.normal, {}});
            for (int i = 0; i < static_cast<int>(facet.colors.size()); ++i) {
                const int level = face.paint.glow ? even_light : i;
                facet.colors[static_cast<std::size_t>(i)] =
                    mix_colors(palette.color(face.paint, level / 2 - even_light / 2),
                               palette.color(face.paint, (level + 1) / 2 - even_light / 2), 0.5F);
            }
            for (const Vec3 corner : face.corners) {
                lit_.push_back(vertex(corner, facet.lit(light_)));
                silhouette_.push_back(vertex(corner, with_alpha(light.shadow, 0.88F)));
                on_ground.push_back(corner - light_ * (std::max(corner.y, 0.F) / light_.y));
                on_ground.back().y = 0;
            }
        }
    }
    const std::vector<Vec3> outline = convex_outline(std::move(on_ground));
    for (std::size_t i = 2; i < outline.size(); ++i) {
        for (const Vec3 corner : {outline[0], outline[i - 1], outline[i]}) {
            footprint_.push_back(vertex(corner, with_alpha(light.shadow, 0.5F)));
        }
    }
}

Pose Mesh::part_pose(std::size_t index, std::span<const Rotation> joints) const {
    if (index == 0) {
        return {};
    }
    const Part& part = parts_[index];
    const Rotation turn = index <= joints.size() ? joints[index - 1] : Rotation{};
    return part_pose(part.parent, joints) * Pose{part.pivot - turn * part.pivot, turn};
}

void Mesh::draw(DrawList& list, const Pose& pose, const Look& look) const {
    const Pose enlarged{.rotation = {{look.scale, 0, 0}, {0, look.scale, 0}, {0, 0, look.scale}}};
    for (std::size_t index = 0; index < parts_.size(); ++index) {
        const Part& part = parts_[index];
        const Pose joint = part_pose(index, look.joints);
        const Vec3 light = (pose.rotation * joint.rotation).undo(light_);
        const auto out =
            list.add(layer_for(look.finish), 3 * part.facet_count, pose * enlarged * joint);
        std::copy_n(lit_.data() + 3 * part.first_facet, out.size(), out.begin());
        for (std::size_t i = 0; i < part.facet_count; ++i) {
            out[3 * i].color = facets_[part.first_facet + i].lit(light);
        }
        apply(look.finish, out);
    }
}

void Mesh::stamp(DrawList& list, Vec3 position, const Finish& finish) const {
    const auto out = list.add(layer_for(finish), lit_.size());
    copy_moved(lit_, out, position);
    apply(finish, out);
}

void Mesh::outline(DrawList& list, const Pose& pose, float width) const {
    const Rotation& facing = list.facing();
    // Four dark copies, each a step to one side and far enough back to stay behind the mesh.
    for (const Vec3 side : {facing.left, -facing.left, facing.up, -facing.up}) {
        list.show(Layer::solid, silhouette_,
                  {pose.position + (side + facing.forward * 7) * width, pose.rotation});
    }
}

void Mesh::drop_shadow(DrawList& list, const Pose& pose, float ground) const {
    const Pose flatten{.position = {0, ground, 0}, .rotation = {.up = {}}};
    list.show(Layer::shadow, silhouette_, flatten * pose);
}

void Mesh::stamp_shadow(DrawList& list, Vec3 position) const {
    copy_moved(footprint_, list.add(Layer::shadow, footprint_.size()), position);
}

} // namespace halfspace
