#include "raster/scenes.hpp"

#include <cstring>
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

Format random_format(Random& random) {
    return std::array{Format::argb8888, Format::argb8888, Format::xrgb8888,
                      Format::rgba8888}[random.word() % 4];
}

/// A colour stored so that it means the same on every CPU.
Color stored_as(Format format, Color color) {
    if (format == Format::rgba8888) {
        const auto byte = [&](int n) { return static_cast<std::uint8_t>(channel(color, n)); };
        const std::array bytes{byte(2), byte(1), byte(0), byte(3)};
        std::memcpy(&color, bytes.data(), sizeof color);
    }
    return color;
}

Texture any_texture(Scene& scene, Random& random, Filter filter) {
    Texture texture{.width = random.between(1, 40),
                    .height = random.between(1, 40),
                    .wrap = static_cast<Wrap>(random.between(0, 2)),
                    .filter = filter,
                    .format = random_format(random)};
    if (random.one_in(4)) {
        texture.width = texture.height = 1 << random.between(0, 5);
    }
    if (random.one_in(2)) {
        texture.wrap_v = static_cast<Wrap>(random.between(0, 2));
    }
    const int pitch = texture.width + (random.one_in(2) ? 0 : random.between(0, 3));
    auto& texels = scene.texels.emplace_back(static_cast<std::size_t>(pitch * texture.height));
    for (Color& texel : texels) {
        texel = stored_as(texture.format, random.word());
    }
    const bool bottom_up = random.one_in(4);
    texture.texels = texels.data() + (bottom_up ? pitch * (texture.height - 1) : 0);
    texture.stride = bottom_up ? -4 * pitch : 4 * pitch;
    if (!random.one_in(3)) {
        texture.max_level =
            static_cast<std::uint8_t>(random.one_in(4) ? random.between(0, 3) : 255);
        texture.mip_bias = random.one_in(2) ? random.real(-1, 3) : 0;
        const auto alpha = static_cast<Alpha>(random.between(0, 1));
        if (build_mipmaps(texture, scene.texels.emplace_back(mipmap_size(texture)), alpha) !=
            Status::ok) {
            throw std::logic_error("a test's texture was refused");
        }
    }
    return texture;
}

/// Moves a draw's vertices into a layout with odd offsets, where some attributes may be absent.
void use_vertex_buffer(Scene& scene, Random& random, Draw& draw) {
    VertexBuffer& buffer = draw.vertex_buffer;
    const auto place = [&](int bytes) {
        const int offset = buffer.stride + random.between(0, 2);
        buffer.stride = offset + bytes;
        return offset;
    };
    buffer.uv2 = random.one_in(4) ? absent : place(8);
    buffer.color = random.one_in(6) ? absent : place(4);
    buffer.uv = place(8);
    buffer.position = place(12);
    buffer.color_format = random_format(random);
    buffer.count = draw.vertices.size();
    auto& bytes =
        scene.buffers.emplace_back(buffer.count * static_cast<std::size_t>(buffer.stride));
    buffer.data = bytes.data();
    std::byte* next = bytes.data();
    const auto put = [&](int offset, const auto& value) {
        if (offset != absent) {
            std::memcpy(next + offset, &value, sizeof value);
        }
    };
    for (const Vertex& v : draw.vertices) {
        put(buffer.position, std::array{v.x, v.y, v.z});
        put(buffer.color, stored_as(buffer.color_format, v.color));
        put(buffer.uv, std::array{v.u, v.v});
        put(buffer.uv2, std::array{v.v * 0.75F + 0.1F, 0.3F - v.u});
        next += buffer.stride;
    }
    draw.vertices = {};
}

/// Gives a draw that has its vertices, at random, another way to hand them in.
void vary_input(Scene& scene, Random& random, Draw& draw) {
    if (random.one_in(3) && !draw.vertices.empty()) {
        auto& indices = scene.indices16.emplace_back(draw.vertices.size());
        for (std::size_t i = 0; i < indices.size(); ++i) {
            indices[i] = static_cast<std::uint16_t>(draw.indices.empty() ? indices.size() - 1 - i
                                                                         : draw.indices[i]);
        }
        draw.indices = {};
        draw.indices16 = indices;
    }
    if (random.one_in(2)) {
        use_vertex_buffer(scene, random, draw);
    }
    if (random.one_in(3)) {
        draw.color = random.word() | 0x80808080;
    }
}

/// Puts `frame` and `draw` in combination `number` of feature_count.
void add_features(Scene& scene, Random& random, int number, Frame& frame, Draw& draw) {
    const auto next = [&](int choices) {
        const int choice = number % choices;
        number /= choices;
        return choice;
    };
    State& state = draw.state;
    state.blend = static_cast<Blend>(next(6));
    state.depth_test = static_cast<DepthTest>(next(8));
    frame.samples = next(2) != 0 ? 4 : 1;
    if (next(2) != 0) {
        frame.target.format = random.one_in(2) ? Format::argb8888 : Format::rgba8888;
        frame.target.alpha = Alpha::premultiplied;
        frame.clear_color = random.one_in(2) ? 0 : random.word();
    }
    const bool cutout = next(2) != 0;
    state.stipple = cutout && random.one_in(2);
    state.alpha_cutoff =
        static_cast<std::uint8_t>(cutout && !state.stipple ? random.between(1, 90) : 0);
    const int filter = next(4);
    state.texture =
        filter == 0 ? Texture{} : any_texture(scene, random, static_cast<Filter>(filter - 1));
    if (next(2) != 0) {
        state.lightmap = any_texture(scene, random, static_cast<Filter>(random.between(0, 2)));
    }
    state.color_write = !random.one_in(12);
    if (random.one_in(4)) {
        frame.depth.clear_value = random.between(far_depth / 2, far_depth);
    }
    if (random.one_in(4)) {
        draw.viewport = {random.between(-20, 30), random.between(-20, 30), random.between(30, 110),
                         random.between(30, 110)};
    }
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
    const Rect view = draw.viewport.value_or(Rect{0, 0, scene.width, scene.height});
    draw.transform = pixels_in_perspective(view.width, view.height);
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

Scene feature_scene(int number) {
    Random random(static_cast<std::uint64_t>(state_count + number));
    Scene scene;
    scene.width = 75;
    scene.height = 69;
    const Draw plain{.state = {.shading = static_cast<Shading>(random.one_in(4))}};
    add_shapes(scene, random, plain, 200);
    Draw tested = combination(scene, random, random.between(0, state_count - 1));
    if (!random.one_in(4)) {
        // Dither turns small errors into large ones, and leaves many pixels in doubt.
        tested.state.dither_bits = 0;
    }
    add_features(scene, random, number, scene.frame, tested);
    add_shapes(scene, random, tested, random.one_in(3) ? 400 : 50);
    vary_input(scene, random, scene.draws.back());
    add_shapes(scene, random, plain, 60);
    return scene;
}

Scene wild_feature_scene(std::uint64_t seed) {
    Scene scene = wild_scene(seed);
    Random random(~seed);
    for (Draw& draw : scene.draws) {
        if (!random.one_in(4)) {
            add_features(scene, random, random.between(0, feature_count - 1), scene.frame, draw);
        }
        vary_input(scene, random, draw);
        draw.vertex_buffer.dimensions = random.one_in(8) ? 2 : 3;
    }
    scene.frame.target.alpha = static_cast<Alpha>(random.between(0, 1));
    scene.frame.clear = random.one_in(2);
    scene.frame.depth.clear = random.one_in(2);
    return scene;
}

Output render(Renderer& renderer, const Scene& scene, Workers workers) {
    Frame frame = scene.frame;
    const Format format = frame.target.format;
    Output output{Picture(scene.width, scene.height), {}};
    output.depth.resize(output.picture.pixels.size() * static_cast<std::size_t>(frame.samples));
    Random random(1);
    for (Color& pixel : output.picture.pixels) {
        pixel = stored_as(format, random.word());
    }
    for (Depth& depth : output.depth) {
        depth = random.between(far_depth / 4, far_depth);
    }
    frame.target = {
        output.picture.pixels.data(), scene.width, scene.height, 0, format, frame.target.alpha};
    frame.depth.values = output.depth;
    frame.workers = workers;
    if (const Result result = renderer.render(frame, scene.draws); !result) {
        throw std::runtime_error(describe(result.status));
    }
    for (Color& pixel : output.picture.pixels) {
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(&pixel);
        if (format == Format::rgba8888) {
            pixel = Color{bytes[3]} << 24 | Color{bytes[0]} << 16 | Color{bytes[1]} << 8 | bytes[2];
        }
    }
    return output;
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
