#include "raster/reference.hpp"
#include "support/catch.hpp"

using namespace halfspace::raster;
using namespace halfspace::raster::test;

namespace {

/// A grid of triangles from before (0, 0) to past (width, height), its points moved at random.
struct JitteredMesh {
    JitteredMesh(Random& random, int width, int height, int cell, int grid) {
        const auto across = static_cast<std::uint32_t>(width / cell + 4);
        const auto down = static_cast<std::uint32_t>(height / cell + 4);
        const auto place = [&](std::uint32_t n) {
            const int jitter = random.between(-cell * 60, cell * 60) / grid * grid;
            return static_cast<float>((static_cast<int>(n) - 1) * cell * 256 + 128 + jitter) / 256;
        };
        for (std::uint32_t i = 0; i < across * down; ++i) {
            vertices.push_back({place(i % across), place(i / across), 0.5F, one});
            if (i % across != 0 && i >= across) {
                const std::uint32_t up = i - across;
                const auto cells = random.one_in(2) ? std::array{i, i - 1, up, up, up - 1, i - 1}
                                                    : std::array{i, up, up - 1, i, i - 1, up - 1};
                indices.insert(indices.end(), cells.begin(), cells.end());
            }
        }
    }
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
};

void require_as_reference(int width, int height, const std::vector<Draw>& draws) {
    const Picture expected = reference_picture(width, height, draws);
    REQUIRE(expected.count(black) < width * height);
    for (const Backend backend : backends()) {
        INFO(name(backend));
        REQUIRE(differences(render(backend, width, height, draws), expected) == 0);
    }
}

/// How often each pixel of a square picture is drawn.
Picture draw_lines(const std::vector<Vertex>& ends, int side) {
    Draw draw = flat_draw(ends, side, side, counting);
    draw.primitive = Primitive::lines;
    return render(best_backend(), side, side, {draw});
}

} // namespace

TEST_CASE("a centre on a top or left edge is covered, one on a bottom or right edge is not") {
    const std::vector<Vertex> corner{
        {0.5F, 0.5F, 0, one}, {3.5F, 0.5F, 0, one}, {0.5F, 3.5F, 0, one}};
    const std::vector<Vertex> rest{
        {3.5F, 3.5F, 0, one}, {3.5F, 0.5F, 0, one}, {0.5F, 3.5F, 0, one}};
    const auto shown = [](Backend backend, const std::vector<Vertex>& triangle) {
        std::string text;
        for (const Color pixel :
             render(backend, 4, 4, {{.vertices = triangle, .transform = pixel_space(4, 4)}})
                 .pixels) {
            text += pixel == one ? '#' : '.';
        }
        return text;
    };
    for (const Backend backend : backends()) {
        CHECK(shown(backend, corner) == "###.##..#.......");
        CHECK(shown(backend, rest) == "......#..##.....");
    }
}

TEST_CASE("random triangles cover exactly the reference's pixels") {
    const int reach = GENERATE(1, 4, 20, 70, 300, 3500);
    const int grid = GENERATE(1, 16, 128);
    CAPTURE(reach, grid);
    Random random(static_cast<std::uint64_t>(reach * 1000 + grid));
    for (int round = 0; round < 8; ++round) {
        const int width = random.between(60, 200);
        const int height = random.between(60, 140);
        std::vector<Vertex> vertices;
        for (int i = 0; i < (reach > 50 ? 60 : 700); ++i) {
            add_random_triangle(vertices, random, width, height, reach, grid,
                                black | (random.word() & 0x030303) | 1);
        }
        State state = counting;
        state.cull = static_cast<Cull>(round % 3);
        require_as_reference(
            width, height,
            {{.vertices = vertices, .transform = pixel_space(width, height), .state = state}});
    }
}

TEST_CASE("the widest and tallest targets fit the bit budget") {
    const auto [width, height] =
        GENERATE(std::pair{4096, 16}, std::pair{8192, 8}, std::pair{8, 8192});
    Random random(5);
    std::vector<Vertex> vertices;
    // Corners reach to the ends of the guard band, 4096 pixels from the centre.
    const auto anywhere = [&](int size) {
        return static_cast<float>(size * 128 + random.between(-(1 << 20), 1 << 20)) / 256;
    };
    vertices.resize(3 * 150);
    for (Vertex& v : vertices) {
        v = {anywhere(width), anywhere(height), 0.5F, one};
    }
    require_as_reference(
        width, height,
        {{.vertices = vertices, .transform = pixel_space(width, height), .state = counting}});
}

TEST_CASE("the longest edges that the guard band lets through are exact") {
    // 125 pixels times 64 is the whole 8000.
    constexpr int size = 125;
    Random random(6);
    std::vector<Vertex> vertices;
    for (int i = 0; i < 200; ++i) {
        // The first edge runs from one far corner to the opposite one, across the picture.
        const float x = random.one_in(2) ? 7930.0F : -7930.0F;
        const auto wobble = [&] { return static_cast<float>(random.between(0, size * 4)) / 4; };
        vertices.push_back({x + wobble(), 7930 + wobble(), 0.5F, one});
        vertices.push_back({-x + wobble(), -7930 + wobble(), 0.5F, one});
        vertices.push_back({x + wobble(), -7930 + wobble(), 0.5F, one});
    }
    require_as_reference(
        size, size,
        {{.vertices = vertices, .transform = pixel_space(size, size), .state = counting}});
}

TEST_CASE("a jittered mesh covers each pixel once") {
    const int cell = GENERATE(1, 3, 11, 90);
    const int grid = GENERATE(1, 128);
    const Shading shading = GENERATE(Shading::flat, Shading::smooth);
    CAPTURE(cell, grid, shading);
    Random random(static_cast<std::uint64_t>(cell + grid));
    const JitteredMesh mesh(random, 203, 131, cell, grid);
    Draw draw{.vertices = mesh.vertices,
              .indices = mesh.indices,
              .transform = pixel_space(203, 131),
              .state = counting};
    draw.state.shading = shading;
    for (const Backend backend : backends()) {
        CHECK(render(backend, 203, 131, {draw}).count(one) == 203 * 131);
    }
}

TEST_CASE("a jittered mesh that is opaque or see-through has no crack and no seam") {
    const int cell = GENERATE(3, 90);
    const bool blended = GENERATE(false, true);
    CAPTURE(cell, blended);
    Random random(static_cast<std::uint64_t>(cell));
    JitteredMesh mesh(random, 203, 131, cell, 1);
    for (Vertex& corner : mesh.vertices) {
        corner.color = 0x80ffffff;
    }
    const Draw draw{
        .vertices = mesh.vertices,
        .indices = mesh.indices,
        .transform = pixel_space(203, 131),
        .state = {.depth_write = !blended, .blend = blended ? Blend::alpha : Blend::opaque}};
    for (const Backend backend : backends()) {
        const Picture picture = render(backend, 203, 131, {draw});
        CHECK(channel(picture.at(0, 0), 0) == (blended ? 0x80 : 0xff));
        CHECK(picture.count(picture.at(0, 0)) == 203 * 131);
    }
}

TEST_CASE("pairs of right triangles are drawn as what they are, rectangle or not") {
    Random random(7);
    std::vector<Vertex> vertices;
    for (int i = 0; i < 1500; ++i) {
        const float x = static_cast<float>(random.between(-20, 600)) / 4;
        const float y = static_cast<float>(random.between(-20, 400)) / 4;
        const float size = static_cast<float>(random.between(1, 40)) / 4;
        const std::array<Vertex, 5> points{
            {{x, y}, {x + size, y}, {x + size, y + size}, {x, y + size}, {x + size + 0.25F, y}}};
        for (int half = 0; half < 2; ++half) {
            const Color color = random.one_in(8) ? 0xff000100 : one;
            const std::uint32_t first = random.word() % 4;
            for (std::uint32_t k = first; k < first + 3; ++k) {
                vertices.push_back(points[k % 4 == 1 && i % 5 == half ? 4 : k % 4]);
                vertices.back().color = color;
            }
        }
    }
    require_as_reference(
        150, 100, {{.vertices = vertices, .transform = pixel_space(150, 100), .state = counting}});
}

TEST_CASE("a scissor keeps exactly its rectangle") {
    const std::vector<Vertex> all{{-1, -1, 0.5F, one}, {3, -1, 0.5F, one}, {-1, 3, 0.5F, one}};
    constexpr int most = std::numeric_limits<int>::max();
    const auto [scissor, pixels] = GENERATE_COPY(table<Rect, int>({{{3, 5, 70, 61}, 70 * 61},
                                                                   {{-5, -5, 6, 7}, 2},
                                                                   {{99, 79, most, most}, 1},
                                                                   {{10, 10, 0, 5}, 0},
                                                                   {{70, 70, -60, -60}, 0},
                                                                   {{-most, 0, -most, 9}, 0}}));
    for (const Backend backend : backends()) {
        const Picture picture =
            render(backend, 100, 80, {{.vertices = all, .state = {.scissor = scissor}}});
        CHECK(picture.count(one) == pixels);
        CHECK((pixels == 0 || picture.at(std::max(scissor.x, 0), std::max(scissor.y, 0)) == one));
    }
}

TEST_CASE("a line has exactly the pixels whose diamonds it leaves") {
    Random random(8);
    for (int i = 0; i < 600; ++i) {
        const float reach = i % 2 == 0 ? 89.0F : 4.0F;
        const std::vector<Vertex> ends{{random.real(1, reach), random.real(1, reach), 0.5F, one},
                                       {random.real(1, reach), random.real(1, reach), 0.5F, one}};
        const Picture picture = draw_lines(ends, 90);
        int wrong = 0;
        for (int y = 0; y < 90; ++y) {
            for (int x = 0; x < 90; ++x) {
                // How far a point of the line is from the centre, along the axes.
                const double x0 = ends[0].x - (x + 0.5);
                const double y0 = ends[0].y - (y + 0.5);
                const double dx = ends[1].x - ends[0].x;
                const double dy = ends[1].y - ends[0].y;
                const auto away = [&](double t) {
                    t = std::clamp(t, 0.0, 1.0);
                    return std::abs(x0 + t * dx) + std::abs(y0 + t * dy);
                };
                const double least = std::min(away(-x0 / dx), away(-y0 / dy));
                if (std::abs(least - 0.5) > 0.01 && std::abs(away(1) - 0.5) > 0.01 &&
                    std::abs(away(0) - 0.5) > 0.01) {
                    const bool leaves = least < 0.5 && away(1) > 0.5;
                    wrong += picture.at(x, y) != (leaves ? one : black) ? 1 : 0;
                }
            }
        }
        CAPTURE(i);
        REQUIRE(wrong == 0);
    }
}

TEST_CASE("an outline of lines has each of its pixels once, whichever way it runs") {
    const float offset = GENERATE(0.5F, 0.375F, 0.7F);
    const bool clockwise = GENERATE(true, false);
    const float low = 1 + offset;
    const float high = 8 + offset;
    std::vector<Vertex> corners{
        {low, low, 0, one}, {high, low, 0, one}, {high, high, 0, one}, {low, high, 0, one}};
    if (!clockwise) {
        std::swap(corners[1], corners[3]);
    }
    std::vector<Vertex> ends;
    for (std::size_t k = 0; k < 4; ++k) {
        ends.insert(ends.end(), {corners[k], corners[(k + 1) % 4]});
    }
    Picture expected(10, 10);
    for (int n = 1; n <= 8; ++n) {
        expected.at(n, 1) = expected.at(n, 8) = expected.at(1, n) = expected.at(8, n) = one;
    }
    CHECK(differences(draw_lines(ends, 10), expected) == 0);
}

TEST_CASE("with four samples, a jittered mesh covers each sample once") {
    const int cell = GENERATE(1, 11, 90);
    Random random(static_cast<std::uint64_t>(cell));
    // The grid puts many samples on edges.
    const JitteredMesh mesh(random, 203, 131, cell, 32);
    Draw draw = flat_draw(mesh.vertices, 203, 131, counting);
    draw.indices = mesh.indices;
    draw.state.shading = GENERATE(Shading::flat, Shading::smooth);
    // Four times over, so that one sample more or less shows in the mean.
    const std::vector<Draw> draws(4, draw);
    for (const Backend backend : backends()) {
        Picture picture(203, 131);
        REQUIRE(Renderer(backend).render({.target = picture.target(), .samples = 4}, draws));
        CHECK(picture.count(black | 4) == 203 * 131);
    }
}

TEST_CASE("a viewport is the picture of a target of its size, moved") {
    const Rect view = GENERATE(Rect{70, 9, 61, 45}, Rect{-30, -20, 100, 90}, Rect{5, 5, 0, 9},
                               Rect{-8100, 0, max_size, 7});
    Random random(9);
    std::vector<Vertex> vertices(3 * 80);
    for (Vertex& v : vertices) {
        // A grid that is exact on the screen. Some corners are behind the eye.
        const auto any = [&] { return static_cast<float>(random.between(-192, 192)) / 128; };
        v = {any(), any(), random.one_in(30) ? -1.0F : 1.0F, one};
    }
    Draw draw{.vertices = vertices, .transform = perspective(0.5F, 2), .state = counting};
    const Picture alone = render(Backend::scalar, std::max(view.width, 1), view.height, {draw});
    Picture expected(150, 80);
    for (int y = std::max(view.y, 0); y < std::min(view.y + view.height, 80); ++y) {
        for (int x = std::max(view.x, 0); x < std::min(view.x + view.width, 150); ++x) {
            expected.at(x, y) = alone.at(x - view.x, y - view.y);
        }
    }
    REQUIRE((expected.count(black) < 150 * 80) == (view.width != 0));
    draw.viewport = view;
    for (const Backend backend : backends()) {
        CHECK(differences(render(backend, 150, 80, {draw}), expected) == 0);
    }
}

TEST_CASE("a point is a square of its size, whatever is culled") {
    const int size = GENERATE(0, 1, 2, 5, 80);
    const std::vector<Vertex> point{{60.3F, 50.5F, 0.5F, one}};
    Draw draw{.vertices = point,
              .transform = pixel_space(120, 100),
              .state = counting,
              .primitive = Primitive::points,
              .size = static_cast<float>(size)};
    draw.state.cull = GENERATE(Cull::back, Cull::front);
    for (const Backend backend : backends()) {
        const Picture picture = render(backend, 120, 100, {draw});
        CHECK(picture.count(one) == size * size);
        CHECK(picture.at(60, 50) == (size == 0 ? black : one));
    }
}
