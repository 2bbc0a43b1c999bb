// The rasterizer's quick ways, each against a frame that must take the long way to the same pixels.
#include "raster/reference.hpp"
#include "support/catch.hpp"

#include <numeric>

using namespace halfspace::raster;
using namespace halfspace::raster::test;

namespace {

constexpr Color backdrop = 0xff607080;

Picture speckles(int columns, int rows) {
    Random random(7);
    Picture image(columns, rows);
    for (Color& texel : image.pixels) {
        texel = random.word();
    }
    return image;
}

/// Each triangle in a frame of its own, with the depth kept between them, where nothing can be
/// joined, shared or hidden in advance.
Picture one_at_a_time(int columns, int rows, const Draw& draw) {
    Picture picture(columns, rows, backdrop);
    std::vector<Depth> depth(picture.pixels.size(), beyond_far);
    Renderer renderer;
    const Frame frame{.target = picture.target(), .clear = false, .depth = {depth, false}};
    const std::size_t corners = draw.indices.empty() ? draw.vertices.size() : draw.indices.size();
    for (std::size_t first = 0; first < corners; first += 3) {
        std::array<Vertex, 3> triangle;
        for (std::size_t k = 0; k < 3; ++k) {
            triangle[k] = draw.vertices[draw.indices.empty() ? first + k : draw.indices[first + k]];
        }
        Draw single = draw;
        single.vertices = triangle;
        single.indices = {};
        if (!renderer.render(frame, {&single, 1})) {
            throw std::runtime_error("a triangle was refused");
        }
    }
    return picture;
}

void check_as_one_at_a_time(int columns, int rows, const Draw& draw) {
    const Picture expected = one_at_a_time(columns, rows, draw);
    REQUIRE(expected.count(backdrop) < columns * rows);
    for (const Backend backend : backends()) {
        INFO(name(backend));
        Picture picture(columns, rows);
        REQUIRE(Renderer(backend).render({.target = picture.target(), .clear_color = backdrop},
                                         {&draw, 1}));
        CHECK(differences(picture, expected) == 0);
    }
}

void one_after_another(void* /*user*/, int count, void (*job)(void*, int), void* context) {
    for (int i = 0; i < count; ++i) {
        job(context, i);
    }
}

} // namespace

TEST_CASE("upright rectangles are drawn as their two triangles are") {
    Random random(8);
    for (int round = 0; round < 400; ++round) {
        CAPTURE(round);
        const Picture image = random.one_in(2) ? speckles(32, 16) : speckles(21, 13);
        State state{.shading = static_cast<Shading>(random.between(0, 1)),
                    .depth_test = random.one_in(6) ? DepthTest::less_equal : DepthTest::always,
                    .depth_write = random.one_in(6),
                    .blend = static_cast<Blend>(random.one_in(8) ? 3 : random.between(0, 2)),
                    .alpha_cutoff = static_cast<std::uint8_t>(random.one_in(4) ? 90 : 0)};
        if (!random.one_in(5)) {
            state.texture = {.texels = image.pixels.data(),
                             .width = image.width,
                             .height = image.height,
                             .wrap = static_cast<Wrap>(random.between(0, 2)),
                             .filter = random.one_in(8) ? Filter::bilinear : Filter::nearest,
                             .format = random.one_in(4) ? Format::rgba8888 : Format::argb8888};
        }
        if (random.one_in(4)) {
            state.scissor = {3, 5, 90, 60};
        }
        std::vector<Vertex> vertices;
        for (int i = 0; i < 12; ++i) {
            const bool whole = random.one_in(2);
            const auto place = [&](int least, int most) {
                return static_cast<float>(random.between(least, most)) +
                       (whole ? 0 : random.real(0, 1));
            };
            const float left = place(-20, 90);
            const float top = place(-20, 70);
            const float across = whole ? static_cast<float>(image.width) : place(1, 120);
            const float down = whole ? static_cast<float>(image.height) : place(1, 90);
            const Color color = random.one_in(2) ? 0xffffffff : random.word();
            const float stretch = whole ? 1 : random.real(-3, 3);
            std::vector<Vertex> quad = rectangle(left, top, left + across, top + down, 0.5F, color);
            for (Vertex& vertex : quad) {
                vertex.u *= stretch;
            }
            // Some only look like rectangles.
            if (random.one_in(6)) {
                quad[static_cast<std::size_t>(random.between(0, 5))].v += 0.25F;
            } else if (random.one_in(6)) {
                quad[static_cast<std::size_t>(random.between(0, 5))].color ^= 0x404040;
            }
            std::rotate(quad.begin(), quad.begin() + random.between(0, 2), quad.begin() + 3);
            vertices.insert(vertices.end(), quad.begin(), quad.end());
        }
        check_as_one_at_a_time(101, 75, flat_draw(vertices, 101, 75, state));
    }
}

TEST_CASE("a sprite with no depth is copied without being shaded") {
    const Picture image = speckles(16, 16);
    const auto quad = rectangle(3, 5, 19, 21, 0, 0xffffffff);
    const Draw draw = flat_draw(quad, 64, 64,
                                {.depth_test = DepthTest::always,
                                 .depth_write = false,
                                 .texture = {image.pixels.data(), 16, 16}});
    Picture picture(64, 64);
    CHECK(Renderer().render({.target = picture.target()}, {&draw, 1}).stats.blocks_shaded == 0);
    CHECK(picture.at(3, 5) == (image.at(0, 0) | black));
    CHECK(picture.at(18, 20) == (image.at(15, 15) | black));
}

TEST_CASE("large triangles in a deep pile hide each other as they do one at a time") {
    Random random(GENERATE(9U, 10U, 11U));
    std::vector<Vertex> vertices;
    for (int i = 0; i < 500; ++i) {
        add_random_triangle(vertices, random, 150, 101, 90, 1, random.word() | 1);
        const float z = random.real(0.1F, 0.9F);
        for (Vertex& vertex : std::span(vertices).last(3)) {
            vertex.z = z + random.real(-0.1F, 0.1F);
        }
    }
    const Picture image = speckles(16, 16);
    for (Vertex& vertex : vertices) {
        vertex.u = vertex.x / 40;
        vertex.v = vertex.y / 40;
    }
    const Texture texture{image.pixels.data(), 16, 16};
    for (const State& state :
         {State{}, State{.depth_bias = -0.2F, .texture = texture},
          State{.texture = texture, .alpha_cutoff = 60},
          State{.depth_test = DepthTest::less_equal, .texture = texture, .stipple = true}}) {
        check_as_one_at_a_time(150, 101, flat_draw(vertices, 150, 101, state));
    }
}

TEST_CASE("a fine mesh is the same whether its vertices are shared, in order or scattered") {
    // Cells of about a pixel, on a grid that puts many pixel centres on edges.
    constexpr std::uint32_t side = 90;
    Random random(12);
    std::vector<Vertex> vertices;
    for (std::uint32_t i = 0; i < side * side; ++i) {
        const auto jitter = [&](std::uint32_t cell) {
            return static_cast<float>(4 * static_cast<int>(cell) + random.between(-2, 2)) / 4;
        };
        const float x = jitter(i % side);
        const float y = jitter(i / side);
        // A few are before the near plane.
        const float z = random.real(-0.002F, 1);
        vertices.push_back({x, y, z, random.word()});
    }
    // Where each vertex is stored.
    std::vector<std::uint32_t> places(vertices.size());
    std::iota(places.begin(), places.end(), 0U);
    if (GENERATE(false, true)) {
        for (std::size_t i = 0; i < places.size(); ++i) {
            std::swap(places[i], places[random.word() % places.size()]);
        }
    }
    std::vector<Vertex> stored(vertices.size());
    std::vector<Vertex> unshared;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t i = 0; i < side * side; ++i) {
        stored[places[i]] = vertices[i];
        if (i % side != side - 1 && i / side != side - 1) {
            for (const std::uint32_t corner : {i, i + 1, i + side, i + 1, i + side + 1, i + side}) {
                indices.push_back(places[corner]);
                unshared.push_back(vertices[corner]);
            }
        }
    }
    const State state{.shading = Shading::smooth};
    const Picture expected = render(Backend::scalar, 90, 90, {flat_draw(unshared, 90, 90, state)});
    Draw draw = flat_draw(stored, 90, 90, state);
    draw.indices = indices;
    for (const Backend backend : backends()) {
        for (const int threads : {1, 2, 16}) {
            CAPTURE(name(backend), threads);
            CHECK(
                differences(render(backend, 90, 90, {draw}, {one_after_another, nullptr, threads}),
                            expected) == 0);
        }
    }

    // A renderer must not take last frame's vertices for this one's.
    Renderer renderer;
    Picture picture(90, 90);
    REQUIRE(renderer.render({.target = picture.target()}, {&draw, 1}));
    for (Vertex& vertex : stored) {
        vertex.color = one;
    }
    REQUIRE(renderer.render({.target = picture.target()}, {&draw, 1}));
    CHECK(picture.count(one) + picture.count(black) == 90 * 90);
}

TEST_CASE("without a clear, tiles that nothing touches are not written") {
    // Writing a pixel of this format sets its top byte.
    constexpr Color untouched = 0x12345678;
    const auto quad = rectangle(70, 70, 80, 80, 0, one);
    const Draw draw = flat_draw(quad, 192, 128);
    for (const Backend backend : backends()) {
        Picture picture(192, 128, untouched);
        std::vector<Depth> depth(picture.pixels.size(), 7);
        REQUIRE(Renderer(backend).render(
            {.target = picture.target(), .clear = false, .depth = {depth}}, {&draw, 1}));
        CHECK(picture.count(one) == 100);
        CHECK(picture.count(untouched) == 5 * 64 * 64);
        // Their depth is still cleared.
        CHECK(std::count(depth.begin(), depth.end(), beyond_far) == 192 * 128 - 100);
    }
}
