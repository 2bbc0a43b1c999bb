#include "cli/viewer.hpp"

#include "content/text/label.hpp"
#include "math/trig.hpp"

#include <utility>

namespace halfspace {
namespace {

/// The model has radius 1. The eye is this far away on +z, and zooms as a lens does.
constexpr float eye_distance = 5;
/// The height of the picture at the model, leaving a margin.
constexpr float framed_height = 2.25F;
constexpr Vec3 towards_light{-0.44F, 0.64F, 0.63F};
constexpr Color light_background = 0xffc4cfe0;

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

/// How much of a model is too dark to show against the usual background.
class Darkness {
public:
    void add(const Corners& corners, const Coat& coat, const Bitmap* texture) {
        Color color = coat.colors[0];
        if (texture != nullptr) {
            const Vec2 middle = (coat.uv[0] + coat.uv[1] + coat.uv[2]) * (1 / 3.0F);
            const auto texel = [](float place, int side) {
                return std::min(floor_to_int((place - std::floor(place)) * to_float(side)),
                                side - 1);
            };
            const int index =
                texel(middle.y, texture->height) * texture->width + texel(middle.x, texture->width);
            color = filtered(color, texture->texels[static_cast<std::size_t>(index)]);
        }
        constexpr Color dim = 80;
        const Color brightest =
            std::max({color >> 16 & 255, color >> 8 & 255, (color & 255) * 2 / 3});
        const double area = length(cross(corners[1] - corners[0], corners[2] - corners[0]));
        all_ += area;
        dark_ += color != 0 && brightest < dim ? area : 0;
    }

    [[nodiscard]] bool matters() const { return dark_ > all_ / 5; }

private:
    double all_ = 0;
    double dark_ = 0;
};

bool is_dark(const Subject& subject, const Palette& palette) {
    Darkness darkness;
    if (const auto* const obj = std::get_if<ImportedMesh>(&subject.geometry)) {
        for (std::size_t face = 0; face < obj->colors.size(); ++face) {
            darkness.add(obj->corners(face), obj->coat(face),
                         obj->materials[obj->material_of[face]].texture.get());
        }
        return darkness.matters();
    }
    const auto& model = std::get<Model>(subject.geometry);
    for (const Group& group : model.groups) {
        for (const Face& face : group.faces) {
            if (face.paint.material == 0) {
                darkness.add(face.corners, {{palette.color(face.paint)}}, nullptr);
            } else {
                darkness.add(face.corners, face.coat,
                             model.materials[face.paint.material - 1U].texture.get());
            }
        }
    }
    return darkness.matters();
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
    : obj_(std::get_if<ImportedMesh>(&subject.geometry)), clay_(palette.ramp("sand")),
      mark_color_(palette.color("teal 3")),
      background_(is_dark(subject, palette) ? light_background : palette.color("ink 1")) {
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

void Stage::prepare(const ImportedMesh& obj) {
    corners_.resize(obj.triangles.size());
    for (std::size_t face = 0; face < obj.colors.size(); ++face) {
        const Corners corners = obj.corners(face);
        normals_.push_back(normalized(
            cross(normalized(corners[1] - corners[0]), normalized(corners[2] - corners[0]))));
    }
    if (!obj.lines.empty() || !obj.points.empty()) {
        for (std::size_t i = 0; i < obj.positions.size(); ++i) {
            const Color own = obj.vertex_colors.empty() ? 0 : obj.vertex_colors[i];
            marks_.push_back(vertex(obj.positions[i], own != 0 ? own : mark_color_));
        }
    }
}

std::vector<Stage::Run> Stage::light(const ImportedMesh& obj, const Rotation& turn) {
    const Vec3 eye = turn.undo({0, 0, eye_distance});
    const Vec3 lamp = turn.undo(towards_light);
    const auto from_behind = [&](std::size_t face) {
        return dot(normals_[face], eye - obj.positions[obj.triangles[3 * face]]) < 0;
    };
    // What hides comes first, by material and side. Then what is translucent, from far to near.
    std::vector<std::vector<std::uint32_t>> solid(2 * obj.materials.size());
    std::vector<std::pair<float, std::uint32_t>> translucent;
    for (std::uint32_t face = 0; face < normals_.size(); ++face) {
        const std::size_t material = obj.material_of[face];
        if (obj.materials[material].opacity == Opacity::translucent) {
            const auto [a, b, c] = obj.corners(face);
            translucent.emplace_back(dot(a + b + c, eye), face);
        } else {
            solid[2 * material + (from_behind(face) ? 1 : 0)].push_back(face);
        }
    }
    std::sort(translucent.begin(), translucent.end());

    std::vector<Run> runs;
    std::size_t used = 0;
    const auto add = [&](std::uint32_t face) {
        const Run run{obj.material_of[face], from_behind(face), used};
        if (runs.empty() || runs.back().material != run.material ||
            runs.back().from_behind != run.from_behind) {
            runs.push_back(run);
        }
        runs.back().count += 3;
        const float facing = dot(normals_[face], run.from_behind ? -lamp : lamp);
        const Corners corners = obj.corners(face);
        const Coat coat = obj.coat(face);
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Color own = coat.colors[i];
            const Color color = own == 0 ? along(clay_, clamp(0.35F + 0.62F * facing, 0, 1))
                                : obj.materials[run.material].glow ? own
                                                                   : shaded(own, facing);
            corners_[used++] = {corners[i].x, corners[i].y, corners[i].z,
                                color,        coat.uv[i].x, coat.uv[i].y};
        }
    };
    for (const std::vector<std::uint32_t>& faces : solid) {
        std::for_each(faces.begin(), faces.end(), add);
    }
    for (const auto& [depth, face] : translucent) {
        add(face);
    }
    return runs;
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
    const raster::Matrix transform = posed(view_matrix(camera, list.aspect()), {.rotation = turn});
    std::vector<raster::Draw> result;
    for (const Run& run : light(*obj_, turn)) {
        const FaceMaterial& material = obj_->materials[run.material];
        raster::State state = state_for(material);
        state.shading = obj_->vertex_colors.empty() ? raster::Shading::flat : state.shading;
        // OBJ files are often open or wound carelessly, so their faces show from both sides. But a
        // back gives way to a front in the same place: that is how a face has two materials.
        state.cull = obj_->knows_sides && !material.two_sided ? state.cull : raster::Cull::none;
        state.depth_bias = run.from_behind ? 1e-4F / std::max(orbit.zoom, 1.0F) : 0;
        if (std::exchange(state.stipple, false)) {
            state.blend = raster::Blend::alpha;
            state.depth_write = false;
        }
        result.push_back({.vertices = std::span(corners_).subspan(run.first, run.count),
                          .transform = transform,
                          .state = state});
    }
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
    const auto draw_shaded = [&] { counters_.stats = screen_.render(draws, stage_.background()); };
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
        edges.state = {};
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
    if (const auto* obj = std::get_if<ImportedMesh>(&subject().geometry)) {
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
