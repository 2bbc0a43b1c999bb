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

void put_triangle(const Corners& corners, Color color, raster::Vertex* out) {
    out[0] = vertex(corners[0], color);
    out[1] = vertex(corners[1], color);
    out[2] = vertex(corners[2], color);
}

void put_moved(const Corners& corners, Vec3 offset, Color color, raster::Vertex* out) {
    put_triangle({offset + corners[0], offset + corners[1], offset + corners[2]}, color, out);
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

Mesh::Geometry::Geometry(const Model& model)
    : bounds(model.bounds), reach(model.bounds), billboard(model.billboard),
      skin(model.materials.empty() ? Skin() : Skin(model)) {
    facets.reserve(model.face_count());
    std::vector<Facet> solid_skin;
    for (const Group& group : model.groups) {
        const std::size_t first = facets.size();
        for (const Face& face : group.faces) {
            const auto& [a, b, c] = face.corners;
            area += length(cross(b - a, c - a)) / 2;
            if (face.paint.material == 0) {
                if (paints.empty() || paints.back() != face.paint) {
                    paints.push_back(face.paint);
                }
                facets.push_back(
                    {face.corners, face.normal, static_cast<std::uint32_t>(paints.size() - 1)});
            } else if (model.materials.at(face.paint.material - 1U).opacity == Opacity::solid) {
                solid_skin.push_back({face.corners, face.normal});
            }
        }
        parts.push_back({group.pivot, group.parent, first, facets.size() - first});
    }
    painted = facets.size();
    for (const Facet& facet : solid_skin) {
        facets.push_back(facet);
    }
    if (billboard != Billboard::none) {
        const Vec3 corner{model.radius, model.radius, model.radius};
        reach = {-corner, corner};
    }
}

Mesh::Mesh() {
    static const auto nothing = std::make_shared<const Geometry>();
    geometry_ = nothing;
}

Mesh::Mesh(const Model& model, const Palette& palette, const Light& light)
    : Mesh(std::make_shared<const Geometry>(model), palette, light) {}

Mesh::Mesh(std::shared_ptr<const Geometry> geometry, const Palette& palette, const Light& light)
    : geometry_(std::move(geometry)), light_(light), shades_(geometry_->paints.size()),
      lit_(geometry_->painted) {
    for (std::size_t index = 0; index < shades_.size(); ++index) {
        const Paint paint = geometry_->paints[index];
        for (int i = 0; i < static_cast<int>(shades_[index].size()); ++i) {
            const int level = paint.glow ? even_light : i;
            shades_[index][static_cast<std::size_t>(i)] =
                mix_colors(palette.color(paint, level / 2 - even_light / 2),
                           palette.color(paint, (level + 1) / 2 - even_light / 2), 0.5F);
        }
    }
    const Vec3 way = light.direction;
    for (std::size_t i = 0; i < lit_.size(); ++i) {
        lit_[i] = color_of(geometry_->facets[i], way);
    }
    std::vector<Vec3> on_ground;
    for (const Facet& facet : silhouette()) {
        for (const Vec3 corner : facet.corners) {
            on_ground.push_back(corner - way * (std::max(corner.y, 0.F) / way.y));
            on_ground.back().y = 0;
        }
    }
    footprint_ = convex_outline(std::move(on_ground));
}

Mesh Mesh::relit(const Palette& palette, const Light& light) const {
    return {geometry_, palette, light};
}

Color Mesh::color_of(const Facet& facet, Vec3 light) const {
    const float half_steps = dot(facet.normal, light) * 3.2F - 0.9F;
    const int shade = round_to_int(clamp(half_steps + even_light, 0, 6));
    return shades_[facet.paint][static_cast<std::size_t>(shade)];
}

// A billboard's shape depends on the camera, so it has no shadow or outline.
std::span<const Mesh::Facet> Mesh::silhouette() const {
    return geometry_->billboard == Billboard::none ? geometry_->facets : std::span<const Facet>();
}

Pose Mesh::part_pose(std::size_t index, std::span<const Rotation> joints) const {
    if (index == 0) {
        return {};
    }
    const Part& part = geometry_->parts[index];
    const Rotation turn = index <= joints.size() ? joints[index - 1] : Rotation{};
    return part_pose(part.parent, joints) * Pose{part.pivot - turn * part.pivot, turn};
}

void Mesh::draw(DrawList& list, const Pose& pose, const Look& look) const {
    if (!list.within_budget(triangles(), geometry_->area * look.scale * look.scale,
                            pose.position)) {
        return;
    }
    draw_parts(list,
               geometry_->billboard == Billboard::none
                   ? pose
                   : Pose{pose.position, facing_the_eye(geometry_->billboard, list.facing())},
               look);
}

void Mesh::draw_flat(DrawList& list, Vec2 centre, float height, const Finish& finish) const {
    const float scale = height / std::max(geometry_->bounds.size().y, 1e-6F);
    geometry_->skin.draw_flat(
        list, centre - Vec2{geometry_->bounds.center().x, -geometry_->bounds.center().y} * scale,
        scale, finish);
}

void Mesh::draw_parts(DrawList& list, const Pose& pose, const Look& look) const {
    const Pose enlarged{.rotation = {{look.scale, 0, 0}, {0, look.scale, 0}, {0, 0, look.scale}}};
    const Pose whole = pose * enlarged;
    for (std::size_t index = 0; index < geometry_->parts.size(); ++index) {
        const Part& part = geometry_->parts[index];
        Rotation turned = pose.rotation;
        Pose placed = whole;
        if (index > 0) {
            const Pose joint = part_pose(index, look.joints);
            turned = turned * joint.rotation;
            placed = placed * joint;
        }
        const Vec3 light = turned.undo(light_.direction);
        if (geometry_->skin.triangles() > 0) {
            geometry_->skin.draw(list, index, placed, light, look.finish, look.every_face);
            if (part.facet_count == 0) {
                continue;
            }
        }
        const auto out = list.add(layer_for(look.finish), 3 * part.facet_count, placed);
        std::size_t used = 0;
        for (const Facet& facet :
             std::span(geometry_->facets).subspan(part.first_facet, part.facet_count)) {
            const Vec3 sight = list.sight(placed * facet.corners[0]);
            if (look.every_face || dot(placed.rotation * facet.normal, sight) < 0) {
                put_triangle(facet.corners, color_of(facet, light), &out[used]);
                used += 3;
            }
        }
        apply(look.finish, out.first(used));
        list.take_back(layer_for(look.finish), out.size() - used);
    }
}

void Mesh::stamp(DrawList& list, Vec3 position, const Finish& finish) const {
    if (geometry_->billboard != Billboard::none) {
        draw(list, {position}, {.finish = finish});
        return;
    }
    if (!list.within_budget(triangles(), geometry_->area, position)) {
        return;
    }
    for (std::size_t index = 0; geometry_->skin.triangles() > 0 && index < geometry_->parts.size();
         ++index) {
        geometry_->skin.draw(list, index, {position}, light_.direction, finish);
    }
    const auto out = list.add(layer_for(finish), 3 * lit_.size());
    std::size_t used = 0;
    const auto copy_seen = [&](auto sight) {
        const Facet* facet = geometry_->facets.data();
        for (const Color color : lit_) {
            if (dot(facet->normal, sight(position + facet->corners[0])) < 0) {
                put_moved(facet->corners, position, color, &out[used]);
                used += 3;
            }
            ++facet;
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
    if (!list.within_budget(triangles(), geometry_->area, pose.position)) {
        return;
    }
    const Color color = with_alpha(light_.shadow, 0.88F);
    const auto out = list.add(layer, 3 * silhouette().size(), pose);
    std::size_t used = 0;
    for (const Facet& facet : silhouette()) {
        if (dot(facet.normal, sight) < 0) {
            put_triangle(facet.corners, color, &out[used]);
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
    const std::size_t count = std::max<std::size_t>(footprint_.size(), 2) - 2;
    if (!list.within_budget(count, geometry_->area, position)) {
        return;
    }
    const Color color = with_alpha(light_.shadow, 0.5F);
    const auto out = list.add(Layer::shadow, 3 * count);
    for (std::size_t i = 0; i < count; ++i) {
        put_moved({footprint_[0], footprint_[i + 1], footprint_[i + 2]}, position, color,
                  &out[3 * i]);
    }
}

bool Mesh::blocks(Vec3 from, Vec3 to) const {
    Bounds span{from, from};
    span.include(to);
    const Vec3 shared = clamp(geometry_->bounds.center(), span.low, span.high);
    if (clamp(shared, geometry_->bounds.low, geometry_->bounds.high) != shared) {
        return false;
    }
    const Vec3 way = to - from;
    for (const Facet& facet : std::span(geometry_->facets).first(geometry_->painted)) {
        const Vec3 a = facet.corners[0] - from;
        const Vec3 normal = facet.normal;
        if (dot(normal, a) * dot(normal, a - way) >= 0) {
            continue;
        }
        // The line crosses the face's plane, and is within it if it passes each edge on one side.
        const Vec3 b = facet.corners[1] - from;
        const Vec3 c = facet.corners[2] - from;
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
