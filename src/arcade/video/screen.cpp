#include "arcade/video/screen.hpp"

#include "world/snapshot.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <string>

namespace halfspace {

void Image::resize(Size size) {
    pixels_.resize(static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height),
                   0xff000000);
    size_ = size;
}

raster::Target Image::target() {
    return {.pixels = pixels_.data(), .width = size_.width, .height = size_.height};
}

void Image::paste(const Image& other, int x, int y) {
    for (int row = 0; row < other.size_.height; ++row) {
        std::copy_n(other.pixels_.begin() + row * other.size_.width, other.size_.width,
                    pixels_.begin() + (y + row) * size_.width + x);
    }
}

void Image::turn_rows(int rows) {
    std::reverse(pixels_.begin(), pixels_.begin() + std::min(rows, size_.height) * size_.width);
}

std::uint64_t Image::hash() const {
    Hasher hasher;
    for (const raster::Color pixel : pixels_) {
        hasher.put(pixel, 3);
    }
    return hasher.hash;
}

raster::Draw in_one_color(raster::Draw draw, raster::Color color) {
    // Full fog replaces the vertices' colours without a copy of them.
    draw.fog = {0, 0, 0, 1};
    draw.state.fog_color = color;
    return draw;
}

std::vector<std::uint32_t> edge_indices(std::size_t triangles) {
    std::vector<std::uint32_t> indices;
    indices.reserve(6 * triangles);
    for (std::uint32_t first = 0; first < 3 * triangles; first += 3) {
        indices.insert(indices.end(), {first, first + 1, first, first + 2, first + 1, first + 2});
    }
    return indices;
}

raster::Draw counting(const raster::Draw& draw) {
    raster::Draw result = in_one_color(draw, 0xff000001);
    result.state.depth_test = raster::DepthTest::always;
    result.state.depth_write = false;
    result.state.dither_bits = 0;
    result.state.blend = raster::Blend::additive;
    return result;
}

Overdraw to_heat_map(Image& counts) {
    Overdraw overdraw;
    const std::span pixels(static_cast<raster::Color*>(counts.target().pixels),
                           counts.pixels().size());
    for (raster::Color& pixel : pixels) {
        const std::size_t layers = pixel & 0xff;
        overdraw.pixels += layers > 0 ? 1 : 0;
        overdraw.fragments += layers;
        overdraw.deepest = std::max(overdraw.deepest, static_cast<int>(layers));
        pixel = heat_colors[std::min(layers, heat_colors.size() - 1)];
    }
    return overdraw;
}

Screen::Screen(const Assets& assets, const RenderOptions& options)
    : list_(assets), font_hash_(hash_text(assets.text("font.toml"))), pool_(options.threads),
      renderer_(options.backend) {}

void Screen::use_font(const Assets& assets, std::uint64_t hash) {
    if (hash != font_hash_) {
        list_ = DrawList(assets);
        font_hash_ = hash;
    }
}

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
    render({overlay, draws.end()}, std::nullopt);
    return image_;
}

raster::Stats Screen::render(std::span<const raster::Draw> draws,
                             std::optional<raster::Color> background) {
    const raster::Result result = renderer_.render({.target = image_.target(),
                                                    .clear = background.has_value(),
                                                    .clear_color = background.value_or(0),
                                                    .workers = pool_.workers()},
                                                   draws);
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
                          .primitive = raster::Primitive::lines,
                          .viewport = draw.viewport},
                         solid(draw) ? edge : other_edge));
    }
    raster::Stats stats = render(altered_);
    stats.submitted = triangles;
    return stats;
}

FrameTimes summarise(std::vector<double> seconds) {
    std::sort(seconds.begin(), seconds.end());
    const auto count = static_cast<std::ptrdiff_t>(seconds.size());
    const std::ptrdiff_t slow_count = (count + 99) / 100;
    const double total = std::accumulate(seconds.begin(), seconds.end(), 0.0);
    const double slow_total = std::accumulate(seconds.end() - slow_count, seconds.end(), 0.0);
    return {.total = total,
            .mean = total / static_cast<double>(count),
            .slowest_percent = slow_total / static_cast<double>(slow_count),
            .worst = seconds.back()};
}

} // namespace halfspace
