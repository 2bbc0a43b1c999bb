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

// std::copy_n would call memmove, which takes longer than the copy.
void copy_triangle(const raster::Vertex* from, raster::Vertex* to) {
    to[0] = from[0];
    to[1] = from[1];
    to[2] = from[2];
}

void copy_moved(std::span<const raster::Vertex> from, std::span<raster::Vertex> to, Vec3 offset) {
    for (std::size_t i = 0; i < from.size(); ++i) {
        to[i] = vertex(offset + Vec3{from[i].x, from[i].y, from[i].z}, from[i].color);
    }
}

// The model's +z goes towards the eye, and its +x to the right.
Rotation facing_the_eye(Billboard billboard, const Rotation& camera) {
    if (billboard == Billboard::facing) {
        return {-camera.left, camera.up, -camera.forward};
    }
    const Vec3 right = normalized(flattened(-camera.left, skyward), {1, 0, 0});
    return {right, skyward, cross(right, skyward)};
}

} // namespace

Color Mesh::Facet::lit(Vec3 light) const {
    const float half_steps = dot(normal, light) * 3.2F - 0.9F;
    return colors[static_cast<std::size_t>(round_to_int(clamp(half_steps + even_light, 0, 6)))];
}

Mesh::Mesh(const Model& model, const Palette& palette, const Light& light)
    : light_(light.direction), bounds_(model.bounds), reach_(model.bounds),
      billboard_(model.billboard), skin_(model.materials.empty() ? Skin() : Skin(model)) {
    std::vector<Vec3> on_ground;
    const auto cast_shadow = [&](const Face& face) {
        for (const Vec3 corner : face.corners) {
            silhouette_.push_back(vertex(corner, with_alpha(light.shadow, 0.88F)));
            on_ground.push_back(corner - light_ * (std::max(corner.y, 0.F) / light_.y));
            on_ground.back().y = 0;
        }
    };
    facets_.reserve(model.face_count());
    lit_.reserve(3 * (model.face_count() - skin_.triangles()));
    silhouette_.reserve(3 * model.face_count());
    std::vector<const Face*> solid_skin;
    for (const Group& group : model.groups) {
        const std::size_t first = facets_.size();
        for (const Face& face : group.faces) {
            const auto& [a, b, c] = face.corners;
            area_ += length(cross(b - a, c - a)) / 2;
            if (face.paint.material == 0) {
                add_painted(face, palette);
                cast_shadow(face);
            } else if (model.materials.at(face.paint.material - 1U).opacity == Opacity::solid) {
                solid_skin.push_back(&face);
            }
        }
        parts_.push_back({group.pivot, group.parent, first, facets_.size() - first});
    }
    for (const Face* const face : solid_skin) {
        facets_.push_back({face->normal, {}});
        cast_shadow(*face);
    }
    if (billboard_ != Billboard::none) {
        // Its shape depends on the camera, so it has no shadow or outline.
        silhouette_.clear();
        on_ground.clear();
        const Vec3 reach{model.radius, model.radius, model.radius};
        reach_ = {-reach, reach};
    }
    const std::vector<Vec3> outline = convex_outline(std::move(on_ground));
    for (std::size_t i = 2; i < outline.size(); ++i) {
        for (const Vec3 corner : {outline[0], outline[i - 1], outline[i]}) {
            footprint_.push_back(vertex(corner, with_alpha(light.shadow, 0.5F)));
        }
    }
}

void Mesh::add_painted(const Face& face, const Palette& palette) {
    Facet& facet = facets_.emplace_back(Facet{face.normal, {}});
    for (int i = 0; i < static_cast<int>(facet.colors.size()); ++i) {
        const int level = face.paint.glow ? even_light : i;
        facet.colors[static_cast<std::size_t>(i)] =
            mix_colors(palette.color(face.paint, level / 2 - even_light / 2),
                       palette.color(face.paint, (level + 1) / 2 - even_light / 2), 0.5F);
    }
    for (const Vec3 corner : face.corners) {
        lit_.push_back(vertex(corner, facet.lit(light_)));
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
    if (!list.within_budget(triangles(), area_ * look.scale * look.scale, pose.position)) {
        return;
    }
    draw_parts(list,
               billboard_ == Billboard::none
                   ? pose
                   : Pose{pose.position, facing_the_eye(billboard_, list.facing())},
               look);
}

void Mesh::draw_flat(DrawList& list, Vec2 centre, float height, const Finish& finish) const {
    const float scale = height / std::max(bounds_.size().y, 1e-6F);
    skin_.draw_flat(list, centre - Vec2{bounds_.center().x, -bounds_.center().y} * scale, scale,
                    finish);
}

void Mesh::draw_parts(DrawList& list, const Pose& pose, const Look& look) const {
    const Pose enlarged{.rotation = {{look.scale, 0, 0}, {0, look.scale, 0}, {0, 0, look.scale}}};
    const Pose whole = pose * enlarged;
    for (std::size_t index = 0; index < parts_.size(); ++index) {
        const Part& part = parts_[index];
        Rotation turned = pose.rotation;
        Pose placed = whole;
        if (index > 0) {
            const Pose joint = part_pose(index, look.joints);
            turned = turned * joint.rotation;
            placed = placed * joint;
        }
        const Vec3 light = turned.undo(light_);
        if (skin_.triangles() > 0) {
            skin_.draw(list, index, placed, light, look.finish, look.every_face);
            if (part.facet_count == 0) {
                continue;
            }
        }
        const auto out = list.add(layer_for(look.finish), 3 * part.facet_count, placed);
        std::size_t used = 0;
        for (std::size_t i = part.first_facet; i < part.first_facet + part.facet_count; ++i) {
            const raster::Vertex& corner = lit_[3 * i];
            const Vec3 sight = list.sight(placed * Vec3{corner.x, corner.y, corner.z});
            if (look.every_face || dot(placed.rotation * facets_[i].normal, sight) < 0) {
                copy_triangle(&corner, &out[used]);
                out[used].color = facets_[i].lit(light);
                used += 3;
            }
        }
        apply(look.finish, out.first(used));
        list.take_back(layer_for(look.finish), out.size() - used);
    }
}

void Mesh::stamp(DrawList& list, Vec3 position, const Finish& finish) const {
    if (billboard_ != Billboard::none) {
        draw(list, {position}, {.finish = finish});
        return;
    }
    if (!list.within_budget(triangles(), area_, position)) {
        return;
    }
    for (std::size_t index = 0; skin_.triangles() > 0 && index < parts_.size(); ++index) {
        skin_.draw(list, index, {position}, light_, finish);
    }
    const auto out = list.add(layer_for(finish), lit_.size());
    std::size_t used = 0;
    const auto copy_seen = [&](auto sight) {
        const raster::Vertex* corner = lit_.data();
        for (const Facet& facet : std::span(facets_).first(lit_.size() / 3)) {
            if (dot(facet.normal, sight(position + Vec3{corner->x, corner->y, corner->z})) < 0) {
                copy_moved({corner, 3}, out.subspan(used, 3), position);
                used += 3;
            }
            corner += 3;
        }
    };
    if (list.orthographic()) {
        copy_seen([forward = list.facing().forward](Vec3 /*point*/) { return forward; });
    } else {
        copy_seen([&list](Vec3 point) { return list.sight(point); });
    }
    apply(finish, out.first(used));
    list.take_back(layer_for(finish), out.size() - used);
}

// The faces that are towards someone who looks along `sight`, in the mesh's own space.
void Mesh::add_silhouette(DrawList& list, Layer layer, const Pose& pose, Vec3 sight) const {
    if (!list.within_budget(triangles(), area_, pose.position)) {
        return;
    }
    const auto out = list.add(layer, silhouette_.size(), pose);
    std::size_t used = 0;
    for (std::size_t i = 0; i < silhouette_.size() / 3; ++i) {
        if (dot(facets_[i].normal, sight) < 0) {
            copy_triangle(&silhouette_[3 * i], &out[used]);
            used += 3;
        }
    }
    list.take_back(layer, out.size() - used);
}

void Mesh::outline(DrawList& list, const Pose& pose, float width) const {
    const Rotation& facing = list.facing();
    const Vec3 sight = normalized(list.sight(pose.position));
    // Four dark copies, each a step to one side and far enough back to stay behind the mesh.
    for (const Vec3 side : {facing.left, -facing.left, facing.up, -facing.up}) {
        add_silhouette(list, Layer::solid,
                       {pose.position + (side + sight * 7) * width, pose.rotation},
                       pose.rotation.undo(sight));
    }
}

void Mesh::drop_shadow(DrawList& list, const Pose& pose, float ground) const {
    const Pose flatten{.position = {0, ground, 0}, .rotation = {.up = {}}};
    add_silhouette(list, Layer::shadow, flatten * pose, pose.rotation.undo({0, -1, 0}));
}

void Mesh::stamp_shadow(DrawList& list, Vec3 position) const {
    if (list.within_budget(footprint_.size() / 3, area_, position)) {
        copy_moved(footprint_, list.add(Layer::shadow, footprint_.size()), position);
    }
}

bool Mesh::blocks(Vec3 from, Vec3 to) const {
    Bounds span{from, from};
    span.include(to);
    const Vec3 shared = clamp(bounds_.center(), span.low, span.high);
    if (clamp(shared, bounds_.low, bounds_.high) != shared) {
        return false;
    }
    const Vec3 way = to - from;
    for (std::size_t face = 0; face < lit_.size() / 3; ++face) {
        const auto corner = [&](std::size_t index) {
            const raster::Vertex& at = lit_[3 * face + index];
            return Vec3{at.x, at.y, at.z} - from;
        };
        const Vec3 a = corner(0);
        const Vec3 normal = facets_[face].normal;
        if (dot(normal, a) * dot(normal, a - way) >= 0) {
            continue;
        }
        // The line crosses the face's plane, and is within it if it passes each edge on one side.
        const Vec3 b = corner(1);
        const Vec3 c = corner(2);
        const auto [least, most] =
            std::minmax({dot(way, cross(a, b)), dot(way, cross(b, c)), dot(way, cross(c, a))});
        if (least >= 0 || most <= 0) {
            return true;
        }
    }
    return false;
}

void MeshBudget::spend(std::size_t triangles, const Toml& asker) {
    spent_ += triangles;
    if (spent_ > max_triangles) {
        asker.fail("each use of a model is lit apart, and this makes more than " +
                   std::to_string(max_triangles) + " triangles; use fewer or simpler models");
    }
}

} // namespace halfspace
