#include "scenes/standard.hpp"

#include "scenes/moving.hpp"

#include <algorithm>
#include <stdexcept>

namespace halfspace::bench {
namespace {

using raster::Shading;
using raster::Vertex;

/// Areas are given for 640x480, and keep their share of the screen at other sizes.
double area_scale(Size size) {
    return static_cast<double>(size.pixels()) / static_cast<double>(Size{}.pixels());
}

/// A scatter of unconnected triangles.
struct Scatter {
    int count;
    /// Of each triangle, in pixels at 640x480.
    double area;
    /// How far a corner's distance strays from its triangle's, as a share of that distance.
    double depth_spread;
    raster::State state{};
};

void add_triangle(std::vector<Vertex>& vertices, const Scatter& scatter, Size size,
                  Random& random) {
    const double centre_x = random.between(0, size.width);
    const double centre_y = random.between(0, size.height);
    const double distance = random.between(2, 10);
    const double heading = random.between(0, turn);
    std::array<double, 3> x{};
    std::array<double, 3> y{};
    for (std::size_t k = 0; k < 3; ++k) {
        const double angle =
            heading + static_cast<double>(k) * turn / 3 + random.between(-turn / 12, turn / 12);
        x[k] = std::cos(angle);
        y[k] = std::sin(angle);
    }
    const double unit_area = ((x[1] - x[0]) * (y[2] - y[0]) - (x[2] - x[0]) * (y[1] - y[0])) / 2;
    const double radius = std::sqrt(scatter.area * area_scale(size) / unit_area);

    const double centre_u = random.between(0, 1);
    const double centre_v = random.between(0, 1);
    raster::Color color = random.color();
    for (std::size_t k = 0; k < 3; ++k) {
        const double stray = random.between(-scatter.depth_spread, scatter.depth_spread);
        Vertex vertex = Eye{size}.vertex_at(centre_x + radius * x[k], centre_y + radius * y[k],
                                            distance * (1 + stray));
        if (k > 0 && scatter.state.shading == Shading::smooth) {
            color = random.color();
        }
        vertex.color = color;
        vertex.u = static_cast<float>(centre_u + radius * x[k] / NoiseTexture::side);
        vertex.v = static_cast<float>(centre_v + radius * y[k] / NoiseTexture::side);
        vertices.push_back(vertex);
    }
}

Scene scatter_scene(Size size, const Scatter& scatter) {
    Random random;
    std::vector<Vertex> vertices;
    for (int i = 0; i < scatter.count; ++i) {
        add_triangle(vertices, scatter, size, random);
    }
    return single_draw(
        size, {.vertices = vertices, .transform = Eye{size}.matrix(), .state = scatter.state});
}

Scene tiny(Size size, int multiplier) {
    return scatter_scene(size, {100'000 * multiplier, 8, 0.1});
}

Scene small(Size size, int multiplier) {
    return scatter_scene(size, {20'000 * multiplier, 100, 0.1, {.shading = Shading::smooth}});
}

Scene medium(Size size, int multiplier) {
    const NoiseTexture texture;
    const raster::State state{.shading = Shading::smooth, .texture = texture.view()};
    return scatter_scene(size, {2'000 * multiplier, 2'000, 0.3, state});
}

/// A quad's corners as shares of its width and height, from the top left.
constexpr std::array<std::array<int, 2>, 4> quad_corners{{{0, 0}, {0, 1}, {1, 1}, {1, 0}}};

/// Full-screen quads from back to front, so that every pixel of each passes the depth test.
Scene layers_scene(Size size, int layers, double top_farther, raster::Texture texture) {
    const Eye eye{size};
    Random random;
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    for (int i = 0; i < layers; ++i) {
        const double distance = 10 - 7.0 * i / (layers - 1);
        const raster::Color color = random.color();
        for (const auto [right, down] : quad_corners) {
            Vertex vertex = eye.vertex_at(right * size.width, down * size.height,
                                          down == 0 ? distance * top_farther : distance);
            vertex.color = color;
            vertex.u = static_cast<float>(2 * right);
            vertex.v = static_cast<float>(2 * down);
            vertices.push_back(vertex);
        }
        add_quad(indices, 4 * i, 4 * i + 1, 4 * i + 2, 4 * i + 3);
    }
    return single_draw(size, {.vertices = vertices,
                              .indices = indices,
                              .transform = eye.matrix(),
                              .state = {.texture = texture}});
}

Scene fill(Size size, int multiplier) {
    return layers_scene(size, 8 * multiplier, 1, {});
}

Scene filltex(Size size, int multiplier) {
    const NoiseTexture texture;
    return layers_scene(size, 8 * multiplier, 1.5, texture.view());
}

Scene particles(Size size, int multiplier) {
    const int side = std::clamp(static_cast<int>(std::lround(16 * std::sqrt(area_scale(size)))), 1,
                                std::min(size.width, size.height));
    Random random;
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    for (int i = 0; i < 5'000 * multiplier; ++i) {
        const auto left = static_cast<int>(random.between(0, size.width - side + 1));
        const auto top = static_cast<int>(random.between(0, size.height - side + 1));
        const raster::Color color = 128U << 24 | (random.color() & 0xffffff);
        for (const auto [right, down] : quad_corners) {
            vertices.push_back({static_cast<float>(left + right * side),
                                static_cast<float>(top + down * side), 0.5F, color});
        }
        add_quad(indices, 4 * i, 4 * i + 1, 4 * i + 2, 4 * i + 3);
    }
    return single_draw(size, {.vertices = vertices,
                              .indices = indices,
                              .transform = raster::pixel_space(size.width, size.height),
                              .state = {.depth_test = raster::DepthTest::always,
                                        .depth_write = false,
                                        .blend = raster::Blend::alpha}});
}

Scene pipe(Size size, int multiplier) {
    constexpr int rings = 64;
    const int sides = 24 * multiplier;
    // The seam's vertices are doubled, because u differs on its two sides.
    const int around = sides + 1;
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    for (int j = 0; j <= rings; ++j) {
        const double d = 0.5 * j - 1.1;
        const auto light =
            static_cast<unsigned>(std::lround(255 * std::clamp(1 - d / 24, 0.0, 1.0)));
        for (int i = 0; i <= sides; ++i) {
            const double angle = turn * (i % sides) / sides;
            vertices.push_back({static_cast<float>(0.01 * d * d + std::cos(angle)),
                                static_cast<float>(0.85 + 0.004 * d * d + std::sin(angle)),
                                static_cast<float>(-d), opaque(light, light, light),
                                static_cast<float>(2.0 * i / sides), static_cast<float>(j / 8.0)});
            if (j < rings && i < sides) {
                const int at = j * around + i;
                add_quad(indices, at, at + 1, at + around + 1, at + around);
            }
        }
    }
    const NoiseTexture texture;
    return single_draw(size, {.vertices = vertices,
                              .indices = indices,
                              .transform = Eye{size, 0.25, 40}.matrix(),
                              .state = {.shading = Shading::smooth, .texture = texture.view()}});
}

constexpr std::array<Recipe, 8> recipes{{{"tiny", tiny},
                                         {"small", small},
                                         {"medium", medium},
                                         {"fill", fill},
                                         {"filltex", filltex},
                                         {"particles", particles},
                                         {"mesh", knot_scene},
                                         {"pipe", pipe}}};

constexpr std::array<Recipe, 9> moving_recipes{
    {{"layer", [](Size size, int) { return layer_scene(size); }},
     {"rooms", [](Size size, int) { return rooms_scene(size, raster::Filter::nearest); }},
     {"rooms-smooth", [](Size size, int) { return rooms_scene(size, raster::Filter::bilinear); }},
     {"foliage", [](Size size, int) { return foliage_scene(size); }},
     {"terrain", [](Size size, int) { return terrain_scene(size); }},
     {"crates", [](Size size, int) { return crates_scene(size); }},
     {"sprites", [](Size size, int) { return sprites_scene(size); }},
     {"tiles", [](Size size, int) { return tiles_scene(size); }},
     {"upscale", [](Size size, int) { return upscale_scene(size); }}}};

} // namespace

std::span<const Recipe> still_scenes() {
    return recipes;
}

std::span<const Recipe> moving_scenes() {
    return moving_recipes;
}

Scene standard_scene(std::string_view name, Size size, int multiplier) {
    std::string message = "no scene is called '" + std::string(name) + "'; the scenes are:";
    for (const std::span<const Recipe> list : {still_scenes(), moving_scenes()}) {
        for (const Recipe& recipe : list) {
            if (recipe.name == name) {
                return recipe.make(size, multiplier);
            }
            message.append(" ").append(recipe.name);
        }
    }
    throw std::invalid_argument(message);
}

} // namespace halfspace::bench
