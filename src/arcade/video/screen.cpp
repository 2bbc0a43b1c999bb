#include "arcade/video/screen.hpp"

#include "arcade/video/inspect.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace halfspace {

Screen::Screen(const Assets& assets, const RenderOptions& options)
    : list_(assets), pool_(options.threads), renderer_(options.backend) {}

DrawList& Screen::begin(Size size) {
    image_.resize(size);
    list_.begin(size.width, size.height);
    return list_;
}

const Image& Screen::finish(Overlay look) {
    const std::span<const raster::Draw> draws = list_.finish();
    if (look != Overlay::wireframe && look != Overlay::overdraw) {
        stats_ = render(draws);
        return image_;
    }
    // The overlay layer comes last, and no other is both blended and always in front.
    const auto overlay = std::find_if(draws.begin(), draws.end(), [](const raster::Draw& draw) {
        return draw.state.depth_test == raster::DepthTest::always &&
               draw.state.blend == raster::Blend::alpha;
    });
    const std::span<const raster::Draw> world(draws.begin(), overlay);
    if (look == Overlay::wireframe) {
        stats_ = render_wireframe(world);
    } else {
        altered_.resize(world.size());
        std::transform(world.begin(), world.end(), altered_.begin(), counting);
        stats_ = render(altered_);
        to_heat_map(image_);
    }
    render({overlay, draws.end()}, false);
    return image_;
}

raster::Stats Screen::render(std::span<const raster::Draw> draws, bool clear) {
    const raster::Result result = renderer_.render(
        {.target = image_.target(), .clear = clear, .workers = pool_.workers()}, draws);
    if (!result) {
        throw std::runtime_error(std::string("cannot draw the frame: ") +
                                 raster::describe(result.status));
    }
    return result.stats;
}

// Solid faces are filled dark, so that they hide the edges behind them.
raster::Stats Screen::render_wireframe(std::span<const raster::Draw> world) {
    constexpr Color face = 0xff0b0a1a;
    constexpr Color edge = 0xff1aa3a3;
    constexpr Color other_edge = 0xff55239a;
    const auto solid = [](const raster::Draw& draw) {
        return draw.state.cull == raster::Cull::back && !draw.state.stipple;
    };
    altered_.clear();
    std::size_t triangles = 0;
    for (const raster::Draw& draw : world) {
        triangles += draw.vertices.size() / 3;
        if (edges_.size() < 2 * draw.vertices.size()) {
            edges_ = edge_indices(draw.vertices.size());
        }
        if (solid(draw)) {
            altered_.push_back(in_one_color(draw, face));
        }
    }
    for (const raster::Draw& draw : world) {
        altered_.push_back(
            in_one_color({.vertices = draw.vertices,
                          .indices = std::span(edges_).first(2 * draw.vertices.size()),
                          .transform = draw.transform,
                          .state = {.depth_write = false, .depth_bias = -2e-4F},
                          .primitive = raster::Primitive::lines},
                         solid(draw) ? edge : other_edge));
    }
    raster::Stats stats = render(altered_);
    stats.submitted = triangles;
    return stats;
}

} // namespace halfspace
