#include "cli/viewer/stage.hpp"

#include "math/trig.hpp"

namespace halfspace {
namespace {

/// The model has radius 1. The eye is this far away on +z, and zooms as a lens does.
constexpr float eye_distance = 5;
/// The height of the picture at the model, leaving a margin.
constexpr float framed_height = 2.25F;
constexpr Vec3 towards_light{-0.44F, 0.64F, 0.63F};

Camera camera_for(float zoom, float aspect) {
    const float height = framed_height / zoom / std::min(aspect, 1.0F);
    return {.attitude = {.yaw = 180},
            .height = height,
            .field_of_view = 2 * atan2_deg(height / 2, eye_distance),
            .reach = 1.05F};
}

/// The colour a share `brightness` of the way up a ramp, between its shades.
Color along(const Ramp& ramp, float brightness) {
    const float shade = brightness * to_float(ramp.colors.size() - 1);
    const int below = floor_to_int(shade);
    return mix_colors(ramp.color(below), ramp.color(below + 1), shade - to_float(below));
}

} // namespace

void Orbit::move(Vec2 turn, float magnify) {
    yaw = wrap_degrees(yaw + turn.x);
    pitch = clamp(pitch + turn.y, -90, 90);
    zoom = clamp(zoom * magnify, 0.1F, 100);
}

Stage::Stage(const Subject& subject, const Palette& palette)
    : obj_(std::get_if<ObjMesh>(&subject.geometry)),
      clay_(palette.ramps[palette.paint("sand").ramp]), mark_color_(palette.color("teal 3")) {
    if (obj_ != nullptr) {
        prepare(*obj_);
        return;
    }
    const auto& model = std::get<Model>(subject.geometry);
    mesh_ = Mesh(model, palette, {.direction = towards_light});
    center_ = model.bounds.center();
    radius_ = 1e-6F;
    for (const Group& group : model.groups) {
        for (const Face& face : group.faces) {
            for (const Vec3 corner : face.corners) {
                radius_ = std::max(radius_, length(corner - center_));
            }
        }
    }
}

void Stage::prepare(const ObjMesh& obj) {
    for (std::size_t first = 0; first < obj.triangles.size(); first += 3) {
        Corners corners;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            corners[i] = obj.positions[obj.triangles[first + i]];
            corners_.push_back(vertex(corners[i], white));
        }
        normals_.push_back(normalized(
            cross(normalized(corners[1] - corners[0]), normalized(corners[2] - corners[0]))));
    }
    if (!obj.lines.empty() || !obj.points.empty()) {
        for (const Vec3 position : obj.positions) {
            marks_.push_back(vertex(position, mark_color_));
        }
    }
}

void Stage::light(const ObjMesh& obj, const Rotation& turn) {
    const Vec3 eye = turn.undo({0, 0, eye_distance});
    const Vec3 lamp = turn.undo(towards_light);
    for (std::size_t i = 0; i < normals_.size(); ++i) {
        raster::Vertex* const corners = &corners_[3 * i];
        // Files are often open or wound carelessly, so the side that shows is the front.
        const Vec3 to_eye = eye - Vec3{corners->x, corners->y, corners->z};
        const Vec3 normal = dot(normals_[i], to_eye) < 0 ? -normals_[i] : normals_[i];
        const float brightness = clamp(0.35F + 0.62F * dot(normal, lamp), 0, 1);
        const Color color = obj.colors[i] == 0
                                ? along(clay_, brightness)
                                : mix_colors(0xff000000, obj.colors[i], mix(0.3F, 1, brightness));
        corners[0].color = corners[1].color = corners[2].color = color;
    }
}

std::vector<raster::Draw> Stage::draws(DrawList& list, const Orbit& orbit) {
    const Camera camera = camera_for(orbit.zoom, list.aspect());
    const Rotation turn = rotation({.pitch = -orbit.pitch}) * rotation({.yaw = -orbit.yaw});
    if (obj_ == nullptr) {
        list.look(camera);
        mesh_.draw(list, {turn * -center_ / radius_, turn},
                   {.scale = 1 / radius_, .every_face = true});
        const std::span<const raster::Draw> listed = list.finish();
        return {listed.begin(), listed.end()};
    }
    light(*obj_, turn);
    const raster::Matrix transform = posed(view_matrix(camera, list.aspect()), {.rotation = turn});
    std::vector<raster::Draw> result{{.vertices = corners_, .transform = transform}};
    const auto mark = [&](const std::vector<std::uint32_t>& indices, raster::Primitive primitive,
                          float size) {
        if (!indices.empty()) {
            result.push_back({.vertices = marks_,
                              .indices = indices,
                              .transform = transform,
                              .state = {.depth_bias = -0.002F},
                              .primitive = primitive,
                              .size = size});
        }
    };
    mark(obj_->lines, raster::Primitive::lines, 1);
    // A few points must be easy to find; a great many must not merge.
    mark(obj_->points, raster::Primitive::points, obj_->points.size() < 2000 ? 4.0F : 1.0F);
    return result;
}

} // namespace halfspace
