#include "content/model/polygon.hpp"
#include "math/random.hpp"
#include "measure.hpp"
#include "support/catch.hpp"

using namespace halfspace;

namespace {

constexpr double turn = 6.283185307179586;

double polygon_area(double radius, int sides) {
    return sides * radius * radius * std::sin(turn / sides) / 2;
}

void check_solid(const Solid& solid, double expected_volume) {
    CHECK(closed(solid));
    CHECK(volume(solid) == Approx(expected_volume).epsilon(1e-4));
}

/// Overlapping or flipped triangles would add up to more than the outline's area.
void check_triangulation(const std::vector<Vec2>& outline, double area) {
    bool gave_up = true;
    const auto triangles = triangulate(outline, &gave_up);
    CHECK(!gave_up);
    CHECK(triangles.size() == outline.size() - 2);
    double sum = 0;
    for (const auto& [a, b, c] : triangles) {
        sum += std::abs(signed_area(std::array{outline[a], outline[b], outline[c]}));
    }
    CHECK(sum == Approx(area));
}

} // namespace

TEST_CASE("boxes have the volumes of their formulas") {
    check_solid(box_solid({2, 3, 4}), 24);
    CHECK(box_solid({2, 3, 4}).size() == 12);
    check_solid(box_solid({2, 3, 4}, {1, 0}), 12);
    check_solid(box_solid({2, 3, 4}, {0, 0}), 8);
    check_solid(box_solid({2, 3, 4}, {0.5F, 0.5F}), 8 + 4 + 2);

    // The inner box, six slabs, twelve triangular bars and eight tetrahedra.
    const double cut = 0.25;
    const Solid bevelled = box_solid({2.5F, 3.5F, 4.5F}, {1, 1}, 0.25F);
    check_solid(bevelled, 24 + 52 * cut + 36 * cut * cut / 2 + 8 * cut * cut * cut / 6);
    CHECK(bevelled.size() == 44);
    check_solid(box_solid({2, 2, 2}, {1, 1}, 1), 4.0 / 3);
}

TEST_CASE("a concave prism is right whichever way its outline runs") {
    std::vector<Vec2> comb{{0, 0}, {5, 0}, {5, 3}, {4, 3}, {4, 1}, {1, 1}, {1, 3}, {0, 3}};
    check_solid(prism_solid(comb, 2), 18);
    std::reverse(comb.begin(), comb.end());
    check_solid(prism_solid(comb, 2), 18);
    check_solid(prism_solid(comb, 2, {0, 0}), 6);
}

TEST_CASE("round solids have the volumes of their formulas") {
    for (const int sides : {3, 4, 7, 8, 128}) {
        CAPTURE(sides);
        check_solid(cylinder_solid(2, 2, 3, sides), polygon_area(2, sides) * 3);
        check_solid(cylinder_solid(2, 0, 3, sides), polygon_area(2, sides));
        check_solid(cylinder_solid(0, 2, 3, sides), polygon_area(2, sides));
        const std::vector<Vec2> ring{{2, 0}, {2, 1}, {3, 1}, {3, 0}, {2, 0}};
        check_solid(lathe_solid(ring, sides), polygon_area(3, sides) - polygon_area(2, sides));
        const std::vector<Vec2> cup{{0, 1}, {1, 1}, {1, 3}, {2, 3}, {2, 0}};
        check_solid(lathe_solid(cup, sides),
                    3 * polygon_area(2, sides) - 2 * polygon_area(1, sides));
        CHECK(closed(sphere_solid(1, sides)));
    }
    CHECK(volume(sphere_solid(1, 128)) == Approx(turn * 2 / 3).epsilon(0.002));
    CHECK(cylinder_solid(1, 1, 1, 8).size() == 28);
    CHECK(cylinder_solid(1, 0, 1, 8).size() == 14);
    CHECK(sphere_solid(1, 8).size() == 48);
}

TEST_CASE("a hull ignores points inside, on faces and on edges") {
    std::vector<Vec3> points;
    for (int i = 0; i < 128; ++i) {
        const std::array<int, 3> cell{i % 5, i / 5 % 5, i / 25 % 5};
        points.push_back({to_float(cell[0]) * 0.3F, to_float(cell[1]) * 70, to_float(cell[2])});
    }
    check_solid(hull_solid(points), 1.2 * 280 * 4);
    CHECK(hull_solid(points).size() == 12);
}

TEST_CASE("a hull holds all of its points") {
    Random random{1};
    for (int round = 0; round < 200; ++round) {
        std::vector<Vec3> points(40);
        for (Vec3& point : points) {
            point = random.in_sphere() * 3;
            if (round % 2 == 0) { // many points in common planes and lines
                point = Vec3{std::floor(point.x), std::floor(point.y), std::floor(point.z)} * 0.7F;
            }
        }
        const Solid hull = hull_solid(points);
        float farthest = 0;
        for (const auto& [a, b, c] : hull) {
            for (const Vec3 point : points) {
                farthest = std::max(farthest, dot(normalized(cross(b - a, c - a)), point - a));
            }
        }
        CAPTURE(round);
        CHECK(closed(hull));
        CHECK(farthest < 1e-4);
    }
}

TEST_CASE("flat points have no hull") {
    CHECK(hull_solid(std::vector<Vec3>(5)).empty());
    CHECK(hull_solid(std::vector<Vec3>{{0, 0, 0}, {1, 1, 1}, {2, 2, 2}, {3, 3, 3}}).empty());
    CHECK(hull_solid(std::vector<Vec3>{{3, 0, 0}, {0, 3, 0}, {0, 0, 3}, {1, 1, 1}}).empty());
}

TEST_CASE("a mirrored solid still faces outwards") {
    const Pose pose{{1, 2, 3}, rotation({30, 40, 50})};
    check_solid(placed(box_solid({1, 2, 3}), pose, {-2, 1, 1}), 12);
    check_solid(placed(box_solid({1, 2, 3}), pose, {-1, -1, 1}), 6);
}

TEST_CASE("triangles cover an outline exactly") {
    SECTION("with corners in a line or repeated") {
        check_triangulation({{0, 0}, {1, 0}, {2, 0}, {2, 0}, {2, 2}, {1, 1}, {0, 2}, {0, 1}}, 3);
    }
    SECTION("round a hole, from any first corner") {
        std::vector<Vec2> frame{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0},
                                {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}};
        for (std::size_t start = 0; start < frame.size(); ++start) {
            std::rotate(frame.begin(), frame.begin() + 1, frame.end());
            check_triangulation(frame, 8);
        }
    }
    SECTION("of ten thousand corners, in shapes that have few ears") {
        std::vector<Vec2> comb{{2500, -1}, {0, -1}};
        std::vector<Vec2> square(10'000);
        std::vector<Vec2> spiral(10'000);
        for (std::size_t i = 0; i < 2500; ++i) {
            const auto x = static_cast<float>(i);
            comb.insert(comb.end(), {{x, 900}, {x + 0.5F, 900}, {x + 0.5F, 0}, {x + 1, 0}});
            square[i] = {x, 0};
            square[i + 2500] = {2500, x};
            square[i + 5000] = {2500 - x, 2500};
            square[i + 7500] = {0, 2500 - x};
        }
        for (std::size_t i = 0; i < 5000; ++i) {
            const auto turns = static_cast<float>(i) / 100;
            const auto angle = static_cast<float>(turn) * turns;
            spiral[i] = Vec2{std::cos(angle), std::sin(angle)} * (turns + 1.5F);
            spiral[9999 - i] = Vec2{std::cos(angle), std::sin(angle)} * (turns + 1);
        }
        check_triangulation(comb, 2500 * (1 + 450));
        check_triangulation(square, 2500 * 2500);
        check_triangulation(spiral, signed_area(spiral));
    }
    SECTION("of random stars") {
        Random random{2};
        for (int corners = 3; corners < 100; ++corners) {
            std::vector<Vec2> star;
            for (int i = 0; i < corners; ++i) {
                const auto angle = static_cast<float>(turn * i / corners);
                star.push_back(Vec2{std::cos(angle), std::sin(angle)} * random.between(0.1F, 5));
            }
            check_triangulation(star, signed_area(star));
        }
    }
}

TEST_CASE("a scribble still gives its triangles, and says that they are not to be trusted") {
    Random random{3};
    std::vector<Vec2> scribble(10'000);
    for (Vec2& corner : scribble) {
        corner.x = random.between(0, 1);
        corner.y = random.between(0, 1);
    }
    bool gave_up = false;
    CHECK(triangulate(scribble, &gave_up).size() == 9998);
    CHECK(gave_up);
}
