#include "raster/scenes.hpp"
#include "support/catch.hpp"

#include <cstring>
#include <limits>

using namespace halfspace::raster;
using namespace halfspace::raster::test;

namespace {

template <class Pixel>
void append_bytes(std::vector<std::uint8_t>& to, Pixel pixel) {
    std::array<std::uint8_t, sizeof pixel> bytes{};
    std::memcpy(bytes.data(), &pixel, sizeof pixel);
    to.insert(to.end(), bytes.begin(), bytes.end());
}

/// Requires that the second of two draws is refused, with nothing drawn.
void require_refused(const Draw& bad, Status status) {
    const auto good = rectangle(-1, -1, 1, 1, 0, one);
    for (const Backend backend : backends()) {
        Picture picture(8, 8, 7);
        const Result result = Renderer(backend).render({.target = picture.target()},
                                                       std::array{Draw{.vertices = good}, bad});
        REQUIRE(result.status == status);
        REQUIRE(result.draw == 1);
        REQUIRE(picture.count(7) == 64);
    }
}

} // namespace

TEST_CASE(
    "any width, stride and alignment gets the same picture, and nothing around it is touched") {
    const int width = GENERATE(1, 3, 63, 64, 65, 130);
    const Format format = GENERATE(Format::xrgb8888, Format::rgb565);
    const bool bottom_up = GENERATE(false, true);
    CAPTURE(width, format, bottom_up);
    constexpr int height = 67;
    constexpr std::uint8_t guard = 0xa5;
    constexpr std::size_t gap = 5;
    const Scene scene = state_scene(1);
    const Picture picture = render(Backend::scalar, width, height, scene.draws);

    std::vector<std::uint8_t> expected(gap, guard);
    for (int row = 0; row < height; ++row) {
        for (int x = 0; x < width; ++x) {
            const Color c = picture.at(x, bottom_up ? height - 1 - row : row);
            if (format == Format::rgb565) {
                append_bytes(expected, static_cast<std::uint16_t>(channel(c, 2) / 8 * 2048 +
                                                                  channel(c, 1) / 4 * 32 +
                                                                  channel(c, 0) / 8));
            } else {
                append_bytes(expected, c);
            }
        }
        expected.insert(expected.end(), gap, guard);
    }
    const auto stride = static_cast<std::ptrdiff_t>((expected.size() - gap) / height);
    for (const Backend backend : backends()) {
        std::vector<std::uint8_t> bytes(expected.size(), guard);
        const Target target{bytes.data() + gap + (bottom_up ? stride * (height - 1) : 0), width,
                            height, bottom_up ? -stride : stride, format};
        Renderer renderer(backend);
        REQUIRE(renderer.render({.target = target}, scene.draws));
        REQUIRE(bytes == expected);
        // Read back and written again, the picture is as it was.
        REQUIRE(renderer.render({.target = target, .clear = false}, {}));
        REQUIRE(bytes == expected);
    }
}

TEST_CASE("a frame starts from its clear colour, or from the target") {
    const auto half = rectangle(-1, -1, 0, 1, 0, 0x80ff0000);
    const Draw draw{.vertices = half, .state = {.blend = Blend::alpha}};
    for (const Backend backend : backends()) {
        Picture picture(70, 3);
        Renderer renderer(backend);
        REQUIRE(renderer.render({.target = picture.target(), .clear_color = 0x00000064}, {}));
        CHECK(picture.count(0xff000064) == 210);
        REQUIRE(renderer.render({.target = picture.target(), .clear = false}, {&draw, 1}));
        CHECK(picture.count(0xff000064) == 105);
        CHECK(picture.count(0xff800032) == 105);
    }
}

TEST_CASE("a bad target is refused") {
    static Color pixel = 0;
    const Target target =
        GENERATE(Target{nullptr, 1, 1}, Target{&pixel, 0, 1}, Target{&pixel, 1, -1},
                 Target{&pixel, max_size + 1, 1}, Target{&pixel, 2, 2, 7}, Target{&pixel, 2, 2, -7},
                 Target{&pixel, 1, 1, 0, static_cast<Format>(4)},
                 Target{&pixel, 1, 1, 0, Format::argb8888, static_cast<Alpha>(2)});
    CHECK(Renderer().render({.target = target}, {}).status == Status::bad_target);
}

TEST_CASE("a bad index is refused wherever it is") {
    const std::vector<Vertex> vertices(5);
    const std::uint32_t bad = GENERATE(5U, 0x80000000U, 0xffffffffU);
    const Primitive primitive = GENERATE(Primitive::triangles, Primitive::lines, Primitive::points);
    for (const std::size_t at : {0U, 7U, 8U, 15000U, 15005U}) {
        std::vector<std::uint32_t> indices(15006, 4);
        indices[at] = bad;
        require_refused({.vertices = vertices, .indices = indices, .primitive = primitive},
                        Status::bad_index);
        std::vector<std::uint16_t> short_indices(15006, 4);
        short_indices[at] = static_cast<std::uint16_t>(bad == 5 ? 5 : bad >> 16);
        require_refused({.vertices = vertices, .primitive = primitive, .indices16 = short_indices},
                        Status::bad_index);
    }
    require_refused({.indices = std::vector<std::uint32_t>(6, 0), .primitive = primitive},
                    Status::bad_index);
}

TEST_CASE("a bad count, texture or state is refused") {
    const std::vector<Vertex> vertices(3);
    const Color texel = 0;
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    require_refused({.vertices = std::span(vertices).first(2)}, Status::bad_count);
    require_refused({.vertices = vertices, .indices = std::vector<std::uint32_t>(4, 0)},
                    Status::bad_count);
    require_refused({.vertices = vertices, .primitive = Primitive::lines}, Status::bad_count);
    for (const int side : {0, -4, max_size + 1}) {
        require_refused({.vertices = vertices, .state = {.texture = {&texel, side, 1}}},
                        Status::bad_texture);
        require_refused({.vertices = vertices, .state = {.texture = {&texel, 1, side}}},
                        Status::bad_texture);
    }
    for (const State& state :
         {State{.depth_bias = 0.3F}, State{.depth_bias = nan},
          State{.blend = static_cast<Blend>(6)}, State{.depth_test = static_cast<DepthTest>(8)},
          State{.dither_bits = 8}}) {
        require_refused({.vertices = vertices, .state = state}, Status::bad_state);
    }
    for (const float size : {-1.0F, 257.0F, nan}) {
        require_refused({.vertices = vertices, .primitive = Primitive::points, .size = size},
                        Status::bad_state);
    }
}

TEST_CASE("a bad sampler is refused, as texture or as lightmap") {
    const std::vector<Vertex> vertices(3);
    const std::array<Color, 4> texels{};
    const auto check = [&](Texture texture, Status status) {
        texture.texels = texels.data();
        texture.width = texture.height = 2;
        require_refused({.vertices = vertices, .state = {.texture = texture}}, status);
        require_refused({.vertices = vertices, .state = {.lightmap = texture}}, status);
        std::array<Color, 1> storage{};
        CHECK(build_mipmaps(texture, storage) == status);
    };
    for (const std::ptrdiff_t stride : {4, -4, 10, 65540, -65540}) {
        check({.stride = stride}, Status::bad_texture);
    }
    for (const float bias : {16.5F, -17.0F, std::numeric_limits<float>::quiet_NaN()}) {
        check({.mip_bias = bias}, Status::bad_texture);
    }
    check({.format = Format::rgb565}, Status::bad_texture);
    check({.format = static_cast<Format>(4)}, Status::bad_texture);
    check({.wrap = static_cast<Wrap>(3)}, Status::bad_state);
    check({.wrap_v = static_cast<Wrap>(3)}, Status::bad_state);
    check({.filter = static_cast<Filter>(3)}, Status::bad_state);
}

TEST_CASE("a bad vertex layout or viewport is refused") {
    constexpr int most = std::numeric_limits<int>::max();
    const std::vector<Vertex> vertices(3);
    const void* data = vertices.data();
    for (const VertexBuffer& buffer : std::vector<VertexBuffer>{
             {nullptr, 3, 24},
             {data, 3, 0},
             {data, 3, -24},
             {data, 3, 11},
             {data, SIZE_MAX, 24},
             {.data = data, .count = 3, .stride = 24, .position = absent},
             {.data = data, .count = 3, .stride = 24, .position = 13},
             {.data = data, .count = 3, .stride = 24, .color = 21},
             {.data = data, .count = 3, .stride = 24, .color = -2},
             {.data = data, .count = 3, .stride = 24, .uv = most},
             {.data = data, .count = 3, .stride = 24, .uv2 = 17},
             {.data = data, .count = 3, .stride = 24, .dimensions = 4},
             {.data = data, .count = 3, .stride = 24, .color_format = Format::rgb565}}) {
        require_refused({.vertex_buffer = buffer}, Status::bad_layout);
    }
    require_refused({.vertices = vertices, .vertex_buffer = {data, 3, 24}}, Status::bad_layout);
    require_refused({.vertices = vertices,
                     .indices = std::vector<std::uint32_t>(3),
                     .indices16 = std::vector<std::uint16_t>(3)},
                    Status::bad_layout);
    require_refused({.vertex_buffer = {data, 2, 24}}, Status::bad_count);
    require_refused({.vertices = vertices, .indices16 = std::vector<std::uint16_t>(4)},
                    Status::bad_count);
    for (const Rect& viewport :
         {Rect{0, 0, -1, 8}, Rect{0, 0, 8, max_size + 1}, Rect{1, 0, max_size, 8},
          Rect{0, -max_size - 1, 8, 8}, Rect{most, most, most, most}}) {
        require_refused({.vertices = vertices, .viewport = viewport}, Status::bad_viewport);
    }
}

TEST_CASE("a bad sample count or depth buffer is refused") {
    Picture picture(4, 4, 7);
    std::vector<Depth> depth(63, 7);
    const auto status = [&](DepthBuffer buffer, int samples) {
        return Renderer()
            .render({.target = picture.target(), .depth = buffer, .samples = samples}, {})
            .status;
    };
    for (const int samples : {0, 2, 8, -4}) {
        CHECK(status({}, samples) == Status::bad_target);
    }
    CHECK(status({std::span(depth).first(15)}, 1) == Status::bad_depth);
    CHECK(status({depth}, 4) == Status::bad_depth);
    CHECK(status({.clear = false}, 1) == Status::bad_depth);
    CHECK(picture.count(7) == 16);
    CHECK(depth == std::vector<Depth>(63, 7));
}

TEST_CASE(
    "a frame drawn in several calls has the depths, and with one sample the colours, of one") {
    Renderer renderer;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        Scene scene = wild_feature_scene(seed);
        scene.frame = {.samples = scene.frame.samples};
        const Output whole = render(renderer, scene);

        Picture picture(scene.width, scene.height);
        std::vector<Depth> depth(whole.depth.size());
        Frame frame{.target = picture.target(), .depth = {depth}, .samples = scene.frame.samples};
        for (const Draw& draw : scene.draws) {
            REQUIRE(renderer.render(frame, {&draw, 1}));
            frame.clear = frame.depth.clear = false;
        }
        REQUIRE((depth == whole.depth));
        REQUIRE((frame.samples == 4 || differences(picture, whole.picture) == 0));

        std::vector<Depth> alone(depth.size());
        frame.target.pixels = nullptr;
        frame.depth = {alone};
        REQUIRE(renderer.render(frame, scene.draws));
        REQUIRE((alone == whole.depth));
    }
}

TEST_CASE("after a pass of depth alone, `equal` finds each pixel's nearest triangle") {
    Random random(2);
    std::vector<Vertex> vertices;
    for (int i = 0; i < 200; ++i) {
        add_random_triangle(vertices, random, 130, 70, 40, 1, random.word());
    }
    for (Vertex& v : vertices) {
        v.z = random.real(0, 1);
    }
    Draw draw = flat_draw(vertices, 130, 70);
    const Picture expected = render(best_backend(), 130, 70, {draw});
    std::vector<Depth> depth(expected.pixels.size());
    Renderer renderer;
    REQUIRE(renderer.render({.target = {nullptr, 130, 70}, .depth = {depth}}, {&draw, 1}));
    draw.state = counting;
    draw.state.depth_test = DepthTest::equal;
    draw.state.blend = Blend::opaque;
    Picture picture(130, 70);
    REQUIRE(renderer.render({.target = picture.target(), .depth = {depth, false}}, {&draw, 1}));
    CHECK(differences(picture, expected) == 0);
    CHECK(std::count(depth.begin(), depth.end(), beyond_far) == expected.count(black));
}

TEST_CASE("a picture with alpha, laid over a background, is the picture drawn on it") {
    Random random(3);
    std::vector<Vertex> vertices;
    for (int i = 0; i < 12; ++i) {
        add_random_triangle(vertices, random, 90, 70, 40, 1, random.word());
    }
    const std::vector<Vertex> solid(vertices.end() - 6, vertices.end());
    const std::vector<Draw> draws{
        flat_draw(solid, 90, 70, {.depth_write = false}),
        flat_draw(vertices, 90, 70, {.depth_write = false, .blend = Blend::alpha})};
    const int samples = GENERATE(1, 4);
    const Alpha alpha = GENERATE(Alpha::straight, Alpha::premultiplied);
    const Format format = GENERATE(Format::argb8888, Format::rgba8888);
    constexpr Color background = 0xff20c0f0;
    Renderer renderer;
    Picture expected(90, 70);
    REQUIRE(renderer.render(
        {.target = expected.target(), .clear_color = background, .samples = samples}, draws));

    Picture layer(90, 70);
    REQUIRE(renderer.render({.target = {layer.pixels.data(), 90, 70, 0, format, alpha},
                             .clear_color = 0,
                             .samples = samples},
                            draws));
    CHECK(layer.count(0) > 500);
    const auto quad = rectangle(0, 0, 90, 70, 0, 0xffffffff);
    const Draw copy = flat_draw(
        quad, 90, 70,
        {.blend = alpha == Alpha::straight ? Blend::alpha : Blend::premultiplied,
         .texture = {.texels = layer.pixels.data(), .width = 90, .height = 70, .format = format}});
    Picture picture(90, 70);
    REQUIRE(renderer.render({.target = picture.target(), .clear_color = background}, {&copy, 1}));
    CHECK(differences(picture, expected, 3) == 0);
}

TEST_CASE("rgba8888 is red first, and straight alpha keeps a colour at a soft edge") {
    // The quad's right side leaves two of the second pixel's four samples outside.
    const auto quad = rectangle(0, 0, 1.5F, 1, 0, 0xffc86432);
    const Draw draw = flat_draw(quad, 3, 1);
    for (const Backend backend : backends()) {
        std::array<std::uint8_t, 12> bytes{};
        Frame frame{
            .target = {bytes.data(), 3, 1, 0, Format::rgba8888}, .clear_color = 0, .samples = 4};
        REQUIRE(Renderer(backend).render(frame, {&draw, 1}));
        CHECK(bytes ==
              std::array<std::uint8_t, 12>{200, 100, 50, 255, 199, 100, 50, 128, 0, 0, 0, 0});
        frame.target.alpha = Alpha::premultiplied;
        REQUIRE(Renderer(backend).render(frame, {&draw, 1}));
        CHECK(bytes ==
              std::array<std::uint8_t, 12>{200, 100, 50, 255, 100, 50, 25, 128, 0, 0, 0, 0});
    }
}

TEST_CASE("pixels that no draw touches keep every bit, in a target with alpha") {
    Scene scene;
    scene.width = 131;
    scene.height = 67;
    scene.frame.clear = false;
    Renderer renderer(GENERATE(from_range(backends())));
    scene.frame.samples = GENERATE(1, 4);
    scene.frame.target.format = GENERATE(Format::argb8888, Format::rgba8888);
    scene.frame.target.alpha = GENERATE(Alpha::straight, Alpha::premultiplied);
    Picture expected(131, 67);
    Random random(1);
    std::generate(expected.pixels.begin(), expected.pixels.end(), [&] { return random.word(); });
    CHECK(differences(render(renderer, scene).picture, expected) == 0);
}

TEST_CASE("a renderer uses the back end asked for, or else the best") {
    for (const Backend backend : all_backends) {
        CHECK(Renderer(backend).backend() == (available(backend) ? backend : best_backend()));
    }
    CHECK(Renderer().backend() == backends().back());
    CHECK(Renderer(static_cast<Backend>(9)).backend() == best_backend());
}
