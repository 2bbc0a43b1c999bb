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
    Color pixel = 0;
    const Target target =
        GENERATE_REF(Target{nullptr, 1, 1}, Target{&pixel, 0, 1}, Target{&pixel, 1, -1},
                     Target{&pixel, max_size + 1, 1}, Target{&pixel, 2, 2, 7},
                     Target{&pixel, 2, 2, -7}, Target{&pixel, 1, 1, 0, static_cast<Format>(9)});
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
    for (const int side : {0, -4, 3, 2 * max_size}) {
        require_refused({.vertices = vertices, .state = {.texture = {&texel, side, 1}}},
                        Status::bad_texture);
        require_refused({.vertices = vertices, .state = {.texture = {&texel, 1, side}}},
                        Status::bad_texture);
    }
    for (const State& state : {State{.depth_bias = 0.3F}, State{.depth_bias = nan},
                               State{.blend = static_cast<Blend>(3)}, State{.dither_bits = 8}}) {
        require_refused({.vertices = vertices, .state = state}, Status::bad_state);
    }
    for (const float size : {-1.0F, 257.0F, nan}) {
        require_refused({.vertices = vertices, .primitive = Primitive::points, .size = size},
                        Status::bad_state);
    }
}

TEST_CASE("a renderer uses the back end asked for, or else the best") {
    for (const Backend backend : all_backends) {
        CHECK(Renderer(backend).backend() == (available(backend) ? backend : best_backend()));
    }
    CHECK(Renderer().backend() == backends().back());
    CHECK(Renderer(static_cast<Backend>(9)).backend() == best_backend());
}
