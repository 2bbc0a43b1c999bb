#include "raster/support.hpp"
#include "support/catch.hpp"

#include <cmath>
#include <limits>

using namespace halfspace::raster;
using namespace halfspace::raster::test;

namespace {

constexpr int size = 96;
constexpr float near_z = 0.5F;
constexpr float far_z = 10;

using Vector = std::array<double, 3>;

double triple(const Vector& a, const Vector& b, const Vector& c) {
    return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
           a[2] * (b[0] * c[1] - b[1] * c[0]);
}

/// The colour that the ray through (x, y) meets between the near and far planes, or black. Ray
/// casting needs no clipping, which makes it an independent judge. The corners are pure blue,
/// green and red.
Color cast_ray(const std::vector<Vertex>& triangle, double x, double y) {
    const Vector ray{2 * x / size - 1, 1 - 2 * y / size, 1};
    const auto corner = [&](std::size_t k) {
        return Vector{triangle[k % 3].x, triangle[k % 3].y, triangle[k % 3].z};
    };
    const Vector weights{triple(ray, corner(1), corner(2)), triple(ray, corner(2), corner(0)),
                         triple(ray, corner(0), corner(1))};
    const double sum = weights[0] + weights[1] + weights[2];
    const double z = triple(corner(0), corner(1), corner(2)) / sum;
    Color color = black;
    for (std::size_t k = 0; k < 3; ++k) {
        if (weights[k] / sum < 0 || z < near_z || z > far_z || std::isnan(z)) {
            return black;
        }
        color |= static_cast<Color>(std::lround(255 * weights[k] / sum)) << (8 * k);
    }
    return color;
}

/// Returns how many pixels the triangle covers. Only those within a snap of an edge go unchecked.
int require_as_ray_cast(std::vector<Vertex> triangle) {
    for (std::size_t k = 0; k < 3; ++k) {
        triangle[k].color = black | 0xffU << (8 * k);
    }
    const Draw draw{.vertices = triangle,
                    .transform = perspective(near_z, far_z),
                    .state = {.shading = Shading::smooth}};
    const Picture picture = render(best_backend(), size, size, {draw});
    Picture expected = picture;
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            const Color color = cast_ray(triangle, x + 0.5, y + 0.5);
            bool steady = true;
            for (const int corner : {0, 1, 2, 3}) {
                const Color nearby = cast_ray(triangle, x + 0.49 + 0.02 * (corner & 1),
                                              y + 0.49 + 0.01 * (corner & 2));
                for (int n = 0; n < 3; ++n) {
                    steady = steady && std::abs(channel(nearby, n) - channel(color, n)) <= 1;
                }
            }
            if (steady) {
                expected.at(x, y) = color;
            }
        }
    }
    REQUIRE(differences(picture, expected, 2) == 0);
    for (const Backend backend : backends()) {
        REQUIRE(differences(render(backend, size, size, {draw}), picture) == 0);
    }
    return size * size - picture.count(black);
}

/// A closed, lumpy shell around the eye. Every ray leaves it exactly once.
std::vector<Vertex> shell(Random& random, int cells) {
    std::vector<Vertex> triangles;
    const std::uint32_t seed = random.word();
    const float turn = random.real(0, 6);
    const float tilt = random.real(0, 6);
    for (std::size_t face = 0; face < 6; ++face) {
        const auto point = [&](int i, int j) {
            std::array<int, 3> p{};
            p[face % 3] = face < 3 ? cells : -cells;
            p[(face + 1) % 3] = 2 * i - cells;
            p[(face + 2) % 3] = 2 * j - cells;
            const float radius =
                Random(seed + static_cast<std::uint32_t>(p[0] + 100 * p[1] + 10000 * p[2]))
                    .real(1, 4) /
                static_cast<float>(cells);
            const auto at = [&](std::size_t axis) { return radius * static_cast<float>(p[axis]); };
            const float z = at(2) * std::cos(turn) - at(0) * std::sin(turn);
            return Vertex{at(0) * std::cos(turn) + at(2) * std::sin(turn),
                          at(1) * std::cos(tilt) + z * std::sin(tilt),
                          z * std::cos(tilt) - at(1) * std::sin(tilt), one};
        };
        for (int n = 0; n < cells * cells; ++n) {
            const int i = n % cells;
            const int j = n / cells;
            triangles.insert(triangles.end(), {point(i, j), point(i + 1, j), point(i + 1, j + 1),
                                               point(i, j), point(i + 1, j + 1), point(i, j + 1)});
        }
    }
    return triangles;
}

} // namespace

TEST_CASE("each kind of crossing is clipped as a ray caster sees it") {
    SECTION("one vertex behind the eye") {
        CHECK(require_as_ray_cast({{-1, -1, 3}, {1, -1, 3}, {0, -0.2F, -2}}) > 500);
    }
    SECTION("two behind the eye") {
        CHECK(require_as_ray_cast({{0, -1, 5}, {3, -0.3F, -1}, {-3, -0.3F, -2}}) > 500);
    }
    SECTION("a vertex in the plane of the eye") {
        CHECK(require_as_ray_cast({{-1, -1, 2}, {1, -1, 2}, {0, 0.5F, 0}}) > 500);
    }
    SECTION("a vertex on the near plane") {
        CHECK(require_as_ray_cast({{-1, -1, 2}, {1, -1, 2}, {0, 0.3F, near_z}}) > 500);
    }
    SECTION("across the far plane") {
        CHECK(require_as_ray_cast({{-3, -3, 4}, {3, -3, 4}, {0, 9, 30}}) > 500);
    }
    SECTION("across both planes") {
        CHECK(require_as_ray_cast({{-9, -1, -5}, {9, -1, -5}, {0, -1, 90}}) > 500);
    }
    SECTION("far outside the guard band") {
        CHECK(require_as_ray_cast({{-3e6F, -3e6F, 2}, {3e6F, -3e6F, 3}, {0, 3e6F, 4}}) ==
              size * size);
    }
    SECTION("one vertex very far aside") {
        CHECK(require_as_ray_cast({{0, -1, 2}, {0, 1, 2}, {1e9F, 0, 2}}) == size / 2 * size / 2);
    }
    SECTION("all behind the eye") {
        CHECK(require_as_ray_cast({{-1, -1, -2}, {1, -1, -2}, {0, 1, -2}}) == 0);
    }
    SECTION("all beyond the far plane") {
        CHECK(require_as_ray_cast({{-9, -9, 11}, {9, -9, 11}, {0, 9, 12}}) == 0);
    }
}

TEST_CASE("random triangles around the eye are clipped as a ray caster sees them") {
    Random random(1);
    int covered = 0;
    for (int i = 0; i < 240; ++i) {
        const float reach = std::array{2.0F, 14.0F, 600.0F}[static_cast<std::size_t>(i % 3)];
        const auto anywhere = [&] {
            return Vertex{random.real(-reach, reach), random.real(-reach, reach),
                          random.real(-3, 13)};
        };
        CAPTURE(i);
        covered += require_as_ray_cast({anywhere(), anywhere(), anywhere()});
    }
    CHECK(covered > 200'000);
}

TEST_CASE("clipping opens no crack in a closed shell, and covers nothing twice") {
    Random random(2);
    for (int i = 0; i < 120; ++i) {
        const std::vector<Vertex> triangles = shell(random, 1 + i % 6);
        Draw draw{.vertices = triangles, .transform = perspective(0.001F, 20), .state = counting};
        // A narrow view sends most vertices outside the guard band.
        draw.transform[0][0] = draw.transform[1][1] = i % 4 == 0 ? 90 : 1;
        for (const Backend backend : backends()) {
            CAPTURE(i, name(backend));
            REQUIRE(render(backend, 150, 110, {draw}).count(one) == 150 * 110);
        }
    }
}

TEST_CASE("clipped pieces keep their triangle's place in the order, its colour and its facing") {
    constexpr Color red = 0xffff0000;
    constexpr Color green = 0xff00ff00;
    // Anticlockwise. The first vertex, which gives the colour, is cut off.
    const std::vector<Vertex> clipped{{0, 9, -1, red}, {-9, -9, 4, one}, {9, -9, 4, one}};
    const std::vector<Vertex> whole{{0, 1, 2, green}, {-1, -1, 2, green}, {1, -1, 2, green}};
    const auto centre = [](Backend backend, std::vector<Vertex> first,
                           const std::vector<Vertex>& second, Cull cull) {
        first.insert(first.end(), second.begin(), second.end());
        const State state{.cull = cull, .depth_test = DepthTest::always};
        return render(
                   backend, size, size,
                   {{.vertices = first, .transform = perspective(near_z, far_z), .state = state}})
            .at(48, 48);
    };
    for (const Backend backend : backends()) {
        CHECK(centre(backend, clipped, whole, Cull::back) == green);
        CHECK(centre(backend, whole, clipped, Cull::back) == red);
        CHECK(centre(backend, whole, clipped, Cull::front) == black);
    }
}

TEST_CASE("a full chunk of triangles that each cross many planes is drawn whole") {
    std::vector<Vertex> vertices;
    for (int i = 0; i < 5000; ++i) {
        const Color color = i % 25 == 24 ? one : black;
        vertices.insert(
            vertices.end(),
            {{-3e4F, -4e3F, -1, color}, {3e4F, -5e3F, 2, color}, {0, 9e3F, 0.5F, color}});
    }
    const Color white = 0xffffffff;
    Draw draw{.vertices = vertices, .state = counting};
    draw.state.texture = {&white, 1, 1};
    Picture picture(4, 2);
    const Result result = Renderer().render({.target = picture.target()}, {&draw, 1});
    CHECK(result.stats.clipped == 5000);
    CHECK(picture.count(black | 200) == 8);
}

TEST_CASE("a line is cut at the near plane") {
    const std::vector<Vertex> ends{{0, -0.25F, 2, one}, {0, -0.25F, -7, one}};
    const Picture picture = render(best_backend(), size, size,
                                   {{.vertices = ends,
                                     .transform = perspective(near_z, far_z),
                                     .primitive = Primitive::lines}});
    // From an eighth of the way down from the centre to half way.
    CHECK(picture.count(one) == 24 - 6);
    CHECK(picture.at(47, 48 + 6) == one);
}

TEST_CASE("a triangle with a NaN, an infinity or no area is dropped, and its neighbours are not") {
    const float bad =
        GENERATE(std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity(),
                 -std::numeric_limits<float>::infinity());
    const Color white = 0xffffffff;
    std::vector<Vertex> vertices;
    for (float Vertex::* field : {&Vertex::x, &Vertex::y, &Vertex::z, &Vertex::u, &Vertex::v}) {
        for (std::size_t k = 0; k < 3; ++k) {
            std::array<Vertex, 3> triangle{{{-9, -9, 2, one}, {9, -9, 2, one}, {0, 9, 2, one}}};
            vertices.insert(vertices.end(), triangle.begin(), triangle.end());
            triangle[k].*field = bad;
            vertices.insert(vertices.end(), triangle.begin(), triangle.end());
        }
    }
    vertices.insert(vertices.end(), {{-1, -1, 2, one}, {0, 0, 2, one}, {1, 1, 2, one}});
    Draw draw{.vertices = vertices, .transform = perspective(near_z, far_z), .state = counting};
    draw.state.texture = {&white, 1, 1};
    for (const Backend backend : backends()) {
        CHECK(render(backend, 9, 9, {draw}).count(black | 15) == 81);
    }
}
