#include "raster/scenes.hpp"

#include <limits>

namespace halfspace::raster::test {
namespace {

Texture random_texture(Scene& scene, Random& random, Wrap wrap) {
    const int width = 1 << random.between(0, 4);
    const int height = 1 << random.between(0, 4);
    auto& texels = scene.texels.emplace_back(static_cast<std::size_t>(width * height));
    for (Color& texel : texels) {
        texel = random.word();
    }
    return {texels.data(), width, height, wrap};
}

/// A draw without vertices, in combination `number`.
Draw combination(Scene& scene, Random& random, int number) {
    const auto next = [&](int choices) {
        const int choice = number % choices;
        number /= choices;
        return choice;
    };
    Draw draw;
    State& state = draw.state;
    state.shading = static_cast<Shading>(next(2));
    if (const int texturing = next(3); texturing != 0) {
        state.texture = random_texture(scene, random, texturing == 1 ? Wrap::repeat : Wrap::clamp);
    }
    if (next(2) != 0) {
        draw.fog = {random.real(-0.004F, 0.004F), random.real(-0.004F, 0.004F), 0.5F, -0.5F};
        state.fog_color = random.word();
    }
    state.dither_bits = static_cast<std::uint8_t>(next(2) * random.between(1, 3));
    const int cutout = next(3);
    state.alpha_cutoff = static_cast<std::uint8_t>(cutout == 1 ? random.between(1, 120) : 0);
    state.stipple = cutout == 2;
    state.blend = static_cast<Blend>(next(3));
    state.depth_test = static_cast<DepthTest>(next(3));
    state.depth_write = next(2) != 0;
    if (next(2) != 0) {
        state.scissor = {random.between(-9, 20), random.between(-9, 20), random.between(30, 80),
                         random.between(30, 80)};
    }
    state.cull = static_cast<Cull>(random.one_in(4) ? random.between(1, 2) : 0);
    state.depth_bias = random.one_in(4) ? random.real(-0.1F, 0.1F) : 0;
    return draw;
}

/// For vertices (x w, y w, w), where x and y are pixels.
Matrix pixels_in_perspective(int width, int height) {
    const Matrix flat = pixel_space(width, height);
    return {{{flat[0][0], 0, -1, 0}, {0, flat[1][1], 1, 0}, {0, 0, 1, -0.5F}, {0, 0, 1, 0}}};
}

void add_shapes(Scene& scene, Random& random, Draw draw, int reach) {
    std::vector<Vertex>& vertices = scene.vertices.emplace_back();
    for (int i = 0; i < 2; ++i) {
        add_random_triangle(vertices, random, scene.width, scene.height, i == 0 ? reach : 6, 16, 0);
    }
    for (Vertex& v : vertices) {
        v.z = static_cast<float>(random.between(8, 32)) / 8;
        v.color = random.word();
        v.u = random.real(-1.5F, 2);
        v.v = random.real(-1.5F, 2);
    }
    const Vertex corner = vertices[0];
    const float depth = random.real(1, 4);
    for (const Vertex& v :
         rectangle(corner.x, corner.y, corner.x + 21.25F, corner.y + 13.5F, depth, random.word())) {
        vertices.push_back(v);
    }
    for (Vertex& v : vertices) {
        v.x *= v.z;
        v.y *= v.z;
    }
    draw.vertices = vertices;
    draw.transform = pixels_in_perspective(scene.width, scene.height);
    scene.draws.push_back(draw);
}

float nonsense(Random& random) {
    using Limits = std::numeric_limits<float>;
    constexpr std::array values{
        Limits::quiet_NaN(), Limits::infinity(), Limits::max(), 1e30F, 1e12F, 3e6F, 1e-12F, 0.0F};
    const float value = values[static_cast<std::size_t>(random.between(0, values.size() - 1))];
    return random.one_in(2) ? value : -value;
}

std::vector<Vertex> wild_vertices(Random& random, int triangles) {
    const float reach = std::array{0.02F, 0.3F, 3.0F, 300.0F}[random.word() % 4];
    std::vector<Vertex> vertices;
    for (int i = 0; i < triangles; ++i) {
        const Vertex centre{random.real(-4, 4), random.real(-4, 4), random.real(0, 9)};
        const bool level = random.one_in(4);
        for (int k = 0; k < 3; ++k) {
            vertices.push_back({centre.x + random.real(-reach, reach),
                                centre.y + random.real(-reach, reach),
                                centre.z + (level ? 0 : random.real(-reach, reach)), random.word(),
                                random.real(-3, 3), random.real(-3, 3)});
        }
        Vertex& last = vertices.back();
        if (random.one_in(8)) {
            last = vertices[vertices.size() - 2];
            last.x += random.real(0, 0.003F);
        }
        if (random.one_in(12)) {
            float* const field =
                std::array{&last.x, &last.y, &last.z, &last.u, &last.v}[random.word() % 5];
            *field = nonsense(random);
        }
    }
    return vertices;
}

} // namespace

Scene state_scene(int number) {
    Random random(static_cast<std::uint64_t>(number));
    Scene scene;
    scene.width = 75;
    scene.height = 69;
    const Draw plain{.state = {.shading = static_cast<Shading>(random.between(0, 1))}};
    add_shapes(scene, random, plain, 200);
    // Apart from the call, whose arguments each compiler evaluates in its own order.
    const Draw tested = combination(scene, random, number);
    add_shapes(scene, random, tested, random.one_in(3) ? 400 : 50);
    add_shapes(scene, random, plain, 60);
    return scene;
}

Scene wild_scene(std::uint64_t seed) {
    Random random(seed);
    Scene scene;
    scene.width = random.between(1, 260);
    scene.height = random.between(1, 150);
    for (int count = random.between(1, 12); count > 0; --count) {
        Draw draw =
            combination(scene, random, random.one_in(3) ? 0 : random.between(0, state_count - 1));
        draw.state.dither_bits =
            static_cast<std::uint8_t>(draw.state.dither_bits != 0 ? random.between(1, 7) : 0);
        if (random.one_in(3)) {
            draw.state.depth_test = DepthTest::less;
            draw.state.depth_write = true;
        }
        draw.transform = perspective(0.25F, 8);
        if (random.one_in(4)) {
            draw.transform = {
                {{0.25F, 0, 0, 0}, {0, 0.25F, 0, 0}, {0, 0, 0.125F, 0}, {0, 0, 0, 1}}};
        } else if (random.one_in(20)) {
            float& entry = draw.transform[random.word() % 4][2];
            entry = nonsense(random);
        }
        const int triangles = 2 * random.between(0, random.one_in(10) ? 400 : 20);
        draw.vertices = scene.vertices.emplace_back(wild_vertices(random, triangles));
        if (random.one_in(3)) {
            auto& indices = scene.indices.emplace_back();
            for (int i = 0; i < 3 * triangles; ++i) {
                indices.push_back(
                    static_cast<std::uint32_t>((i + random.between(0, 2)) % (3 * triangles)));
            }
            draw.indices = indices;
        }
        draw.primitive = static_cast<Primitive>(random.one_in(5) ? random.between(1, 2) : 0);
        draw.size = random.real(0, 9);
        scene.draws.push_back(draw);
    }
    return scene;
}

} // namespace halfspace::raster::test
