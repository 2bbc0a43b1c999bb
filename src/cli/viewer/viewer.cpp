#include "cli/viewer/viewer.hpp"

#include "content/text/label.hpp"

#include <stdexcept>

namespace halfspace {
namespace {

constexpr int margin = 6;
/// Labels would hide a picture smaller than this.
constexpr Size least_labelled{320, 200};

std::string with_hundredths(double value) {
    const int hundredths = round_to_int(static_cast<float>(value * 100));
    return std::string(Label(hundredths / 100, ".", Digits{hundredths % 100, 2}));
}

} // namespace

std::vector<std::string> view_mode_names() {
    return {"shaded", "wireframe", "overdraw"};
}

Viewer::Viewer(std::vector<Subject> subjects, const Assets& assets, const RenderOptions& options)
    : subjects_(std::move(subjects)), palette_(load_palette(assets)),
      stage_(subjects_.at(0), palette_), list_(assets), pool_(options.threads),
      renderer_(options.backend) {}

void Viewer::next_subject() {
    current_ = (current_ + 1) % subjects_.size();
    stage_ = Stage(subject(), palette_);
}

const Image& Viewer::render(Size size, std::string_view hint) {
    image_.resize(size);
    list_.begin(size.width, size.height);
    const std::vector<raster::Draw> draws = stage_.draws(list_, orbit);

    std::vector<raster::Draw> counts(draws.size());
    std::transform(draws.begin(), draws.end(), counts.begin(), counting);
    const auto draw_shaded = [&] { counters_.stats = draw(draws, palette_.color("ink 1")); };
    const auto draw_heat_map = [&] {
        draw(counts, 0xff000000);
        counters_.overdraw = to_heat_map(image_);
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
        list_.begin(size.width, size.height);
        draw_labels(hint);
        draw(list_.finish(), std::nullopt);
    }
    return image_;
}

raster::Stats Viewer::draw(std::span<const raster::Draw> draws, std::optional<Color> background) {
    const raster::Result result = renderer_.render({.target = image_.target(),
                                                    .clear = background.has_value(),
                                                    .clear_color = background.value_or(0),
                                                    .workers = pool_.workers()},
                                                   draws);
    if (!result) {
        throw std::runtime_error(std::string("cannot draw the model: ") +
                                 raster::describe(result.status));
    }
    return result.stats;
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
    draw(draws, palette_.color("ink 1"));
}

void Viewer::draw_labels(std::string_view hint) {
    const int line_height = list_.font().height() + 3;
    const int right = list_.width() - margin;
    const Color dim = palette_.color("steel 3");

    std::string title = subject().name.substr(0, 32);
    if (subjects_.size() > 1) {
        title +=
            Label("  ", static_cast<int>(current_ + 1), "/", static_cast<int>(subjects_.size()));
    }
    list_.text(margin, margin, title);
    list_.text(right, margin, view_mode_names()[static_cast<std::size_t>(mode)],
               {.align = Align::right});

    int y = margin + line_height / 2;
    const auto counter = [&](std::string_view name, const std::string& value) {
        y += line_height;
        list_.text(margin, y, name, {.color = dim});
        list_.text(margin + list_.font().width("triangles  "), y, value);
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
        list_.rect({right - 8, top, 8, list_.font().height()}, heat_colors[layers]);
        list_.text(right - 12, top, Label(number, layers + 1 == heat_colors.size() ? "+" : ""),
                   {.color = dim, .align = Align::right});
    }
    list_.text(list_.width() / 2, list_.height() - margin - list_.font().height(), hint,
               {.color = dim, .align = Align::centre});
}

} // namespace halfspace
