#include "cli/viewer.hpp"

#include "content/text/label.hpp"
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

constexpr int margin = 6;
/// Labels would hide a picture smaller than this.
constexpr Size least_labelled{320, 200};

std::string with_hundredths(double value) {
    const int hundredths = round_to_int(static_cast<float>(value * 100));
    return std::string(Label(hundredths / 100, ".", Digits{hundredths % 100, 2}));
}

} // namespace

void Orbit::move(Vec2 turn, float magnify) {
    yaw = wrap_degrees(yaw + turn.x);
    pitch = clamp(pitch + turn.y, -90, 90);
    zoom = clamp(zoom * magnify, 0.1F, 100);
}

Stage::Stage(const Subject& subject, const Palette& palette)
    : obj_(std::get_if<ObjMesh>(&subject.geometry)), clay_(palette.ramp("sand")),
      mark_color_(palette.color("teal 3")) {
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

std::vector<std::string> view_mode_names() {
    return {"shaded", "wireframe", "overdraw"};
}

Viewer::Viewer(std::vector<Subject> subjects, const Assets& assets, const RenderOptions& options)
    : subjects_(std::move(subjects)), palette_(load_palette(assets)),
      stage_(subjects_.at(0), palette_), screen_(assets, options) {}

void Viewer::next_subject() {
    current_ = (current_ + 1) % subjects_.size();
    stage_ = Stage(subject(), palette_);
}

const Image& Viewer::render(Size size, std::string_view hint) {
    const std::vector<raster::Draw> draws = stage_.draws(screen_.begin(size), orbit);

    std::vector<raster::Draw> counts(draws.size());
    std::transform(draws.begin(), draws.end(), counts.begin(), counting);
    const auto draw_shaded = [&] {
        counters_.stats = screen_.render(draws, palette_.color("ink 1"));
    };
    const auto draw_heat_map = [&] {
        screen_.render(counts);
        counters_.overdraw = to_heat_map(screen_.image());
    };
    // Both are drawn for their counters; the one to be seen comes last.
    if (mode == ViewMode::overdraw) {
        draw_shaded();
        draw_heat_map();
    } else {
        draw_heat_map();
        draw_shaded();
    }
    // Triangles without area, or seen edge on, would leave a blank picture.
    if (mode == ViewMode::wireframe ||
        (mode == ViewMode::shaded && counters_.overdraw.pixels == 0)) {
        draw_wireframe(draws);
    }

    if (size.width >= least_labelled.width && size.height >= least_labelled.height) {
        DrawList& list = screen_.begin(size);
        draw_labels(list, hint);
        screen_.render(list.finish(), std::nullopt);
    }
    return screen_.image();
}

void Viewer::draw_wireframe(std::vector<raster::Draw> draws) {
    if (edges_.size() < 6 * subject().triangles()) {
        edges_ = edge_indices(subject().triangles());
    }
    const std::size_t count = draws.size();
    for (std::size_t i = 0; i < count; ++i) {
        raster::Draw edges = draws[i];
        if (edges.primitive != raster::Primitive::triangles) {
            continue;
        }
        // Dark faces hide the far side. Edges keep some of their faces' light, so that a mesh
        // finer than the pixels still has a shape.
        draws[i] = in_one_color(edges, palette_.color("ink 2"));
        edges.primitive = raster::Primitive::lines;
        edges.indices = std::span(edges_).first(2 * edges.vertices.size());
        edges.state.depth_bias = -0.006F / std::max(orbit.zoom, 1.0F);
        edges.state.fog_color = palette_.color("teal 3");
        edges.fog = {0, 0, 0, 0.5F};
        draws.push_back(edges);
    }
    screen_.render(draws, palette_.color("ink 1"));
}

void Viewer::draw_labels(DrawList& list, std::string_view hint) {
    const int line_height = list.font().height() + 3;
    const int right = list.width() - margin;
    const Color dim = palette_.color("steel 3");

    std::string title = subject().name.substr(0, 32);
    if (subjects_.size() > 1) {
        title +=
            Label("  ", static_cast<int>(current_ + 1), "/", static_cast<int>(subjects_.size()));
    }
    list.text(margin, margin, title);
    list.text(right, margin, view_mode_names()[static_cast<std::size_t>(mode)],
              {.align = Align::right});

    int y = margin + line_height / 2;
    const auto counter = [&](std::string_view name, const std::string& value) {
        y += line_height;
        list.text(margin, y, name, {.color = dim});
        list.text(margin + list.font().width("triangles  "), y, value);
    };
    counter("triangles", std::to_string(subject().triangles()));
    if (const auto* obj = std::get_if<ObjMesh>(&subject().geometry)) {
        if (!obj->lines.empty()) {
            counter("lines", std::to_string(obj->lines.size() / 2));
        }
        if (!obj->points.empty()) {
            counter("points", std::to_string(obj->points.size()));
        }
    }
    counter("drawn", std::to_string(counters_.stats.binned));
    counter("pixels", std::to_string(counters_.overdraw.pixels));
    counter("overdraw", with_hundredths(counters_.overdraw.mean()));

    for (std::size_t layers = 1; mode == ViewMode::overdraw && layers < heat_colors.size();
         ++layers) {
        const int number = static_cast<int>(layers);
        const int top = margin + line_height / 2 + number * line_height;
        list.rect({right - 8, top, 8, list.font().height()}, heat_colors[layers]);
        list.text(right - 12, top, Label(number, layers + 1 == heat_colors.size() ? "+" : ""),
                  {.color = dim, .align = Align::right});
    }
    list.text(list.width() / 2, list.height() - margin - list.font().height(), hint,
              {.color = dim, .align = Align::centre});
}

} // namespace halfspace
