// The BVH, the surface controller and its guides, on meshes whose answers are known.
#include "math/pose.hpp"
#include "math/random.hpp"
#include "math/trig.hpp"
#include "support/catch.hpp"
#include "support/effort.hpp"
#include "support/near.hpp"
#include "world/surface.hpp"

#include <algorithm>

using namespace halfspace;

namespace {

using Triangles = std::vector<TaggedTriangle>;

void add_quad(Triangles& mesh, Vec3 a, Vec3 b, Vec3 c, Vec3 d, std::uint32_t tag = 0) {
    mesh.push_back({{a, b, c}, tag});
    mesh.push_back({{a, c, d}, tag});
}

// Level ground at y = 0, facing up.
Triangles flat_ground(float half = 500) {
    Triangles mesh;
    add_quad(mesh, {half, 0, -half}, {-half, 0, -half}, {-half, 0, half}, {half, 0, half});
    return mesh;
}

// A wide drum round the x axis, facing inwards.
Triangles drum(float radius, int sides) {
    Triangles mesh;
    const auto at = [&](float x, int side) {
        const float angle = 360 * to_float(side % sides) / to_float(sides);
        return Vec3{x, -radius * cos_deg(angle), radius * sin_deg(angle)};
    };
    for (int i = 0; i < sides; ++i) {
        add_quad(mesh, at(50, i), at(-50, i), at(-50, i + 1), at(50, i + 1),
                 static_cast<std::uint32_t>(i));
    }
    return mesh;
}

// A round wall about the y axis, facing inwards or outwards.
void add_ring_wall(Triangles& mesh, float radius, bool inwards) {
    for (int degrees = 0; degrees < 360; degrees += 5) {
        Vec3 a = rotation({to_float(degrees)}).forward * radius;
        Vec3 b = rotation({to_float(degrees + 5)}).forward * radius;
        if (inwards) {
            std::swap(a, b);
        }
        add_quad(mesh, a, b, b + Vec3{0, 2, 0}, a + Vec3{0, 2, 0});
    }
}

Walker standing(Vec3 feet, float speed = 0) {
    return {.position = feet + Vec3{0, WalkerShape{}.ride, 0}, .grounded = true, .speed = speed};
}

} // namespace

TEST_CASE("a ray finds the first triangle from either side, within its length") {
    Triangles mesh = flat_ground();
    add_quad(mesh, {1, 4, -1}, {-1, 4, -1}, {-1, 4, 1}, {1, 4, 1}, 7);
    mesh.push_back({{Vec3{0, 5, 0}, Vec3{0, 5, 0}, Vec3{1, 5, 0}}});
    const Bvh bvh(mesh);
    CHECK(bvh.triangles().size() == 4);
    const SurfaceHit above = bvh.cast({{0.5F, 10, 0}, {0, -1, 0}, 20}).value_or(SurfaceHit{});
    CHECK((above.distance == 6 && above.tag == 7 && above.point == Vec3{0.5F, 4, 0}));
    CHECK(bvh.cast({{0, 1, 0}, {0, 1, 0}, 20}).value_or(SurfaceHit{}).normal == Vec3{0, 1, 0});
    CHECK(near(bvh.cast({{0, 3, 0}, {0.8F, -0.6F, 0}, 9}).value_or(SurfaceHit{}).point, {4, 0, 0}));
    CHECK_FALSE(bvh.cast({{0, 10, 0}, {0, -1, 0}, 5.9F}));
    CHECK_FALSE(Bvh().cast({{}, {0, -1, 0}, 9}));

    // A face, an edge and a corner.
    CHECK(near(bvh.nearest({0.2F, 5, 0}, 2).value_or(SurfaceHit{}).point, {0.2F, 4, 0}));
    CHECK(near(bvh.nearest({1.3F, 4.4F, 0}, 2).value_or(SurfaceHit{}).normal, {0.6F, 0.8F, 0}));
    CHECK(near(bvh.nearest({2, 5, 2}, 2).value_or(SurfaceHit{}).point, {1, 4, 1}));
    CHECK_FALSE(bvh.nearest({2, 5, 2}, 1.7F));
}

TEST_CASE("the tree gives the answers of trying every triangle") {
    Random random{3};
    Triangles soup;
    std::vector<Bvh> singles;
    for (std::uint32_t i = 0; i < 400; ++i) {
        // Some lie on top of each other, which no split can part.
        const Vec3 centre = random.in_sphere() * 20;
        TaggedTriangle triangle{.tag = i};
        for (Vec3& corner : triangle.corners) {
            corner = centre + random.in_sphere() * 4;
        }
        soup.push_back(i > 380 ? soup.back() : triangle);
        singles.emplace_back(Triangles{soup.back()});
    }
    const Bvh bvh(soup);
    int hits = 0;
    for (int i = 0; i < 300; ++i) {
        const Vec3 from = random.in_sphere() * 22;
        const Ray ray{from, i % 4 == 0 ? Vec3{0, 0, 1} : normalized(random.in_sphere()), 30};
        const SurfaceHit none{.distance = 99};
        float first = none.distance;
        float nearest = none.distance;
        for (const Bvh& single : singles) {
            first = std::min(first, single.cast(ray).value_or(none).distance);
            nearest = std::min(nearest, single.nearest(from, 3).value_or(none).distance);
        }
        hits += first < none.distance ? 1 : 0;
        REQUIRE(bvh.cast(ray).value_or(none).distance == first);
        REQUIRE(bvh.nearest(from, 3).value_or(none).distance == nearest);
    }
    CHECK(hits > 50);
}

TEST_CASE("no ray slips through a seam") {
    const Bvh bvh(drum(10, 37));
    Random random{5};
    int misses = 0;
    for (const TaggedTriangle& triangle : bvh.triangles()) {
        for (int i = 0; i < 60; ++i) {
            const Vec3 from = random.in_sphere() * 9;
            const auto edge = static_cast<std::size_t>(i % 3);
            Vec3 target = mix(triangle.corners[edge], triangle.corners[(edge + 1) % 3],
                              random.between(0.01F, 0.99F));
            target.x *= std::abs(target.x) > 49.9F ? 0.9F : 1;
            misses += bvh.cast({from, normalized(target - from), 200}) ? 0 : 1;
        }
    }
    CHECK(misses == 0);
}

TEST_CASE("a walker goes up walls and over ceilings at its height, without jitter") {
    const float speed = GENERATE(0.02F, 0.3F, 1.F, 4.F, -1.F);
    const Bvh ground(drum(10, 32));
    const SurfaceController controller(ground, {});
    Walker walker = standing({0, -9.97F, 0}, speed);
    // The facets lie between 10 cos(5.625) = 9.95 and 10 from the axis.
    const int ticks = round_to_int(2 * pi * 9.17F / std::abs(speed));
    float turned = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        const Walker before = walker;
        controller.move(walker);
        const Vec3 inward = -scaled(walker.position, {0, 1, 1});
        const float turn = cross(walker.up, before.up).x * (speed > 0 ? 1.F : -1.F);
        turned += degrees_between(before.up, walker.up);
        if (!walker.grounded || walker.speed != speed || std::abs(length(inward) - 9.17F) > 0.05F ||
            degrees_between(walker.up, inward) > 6 || turn < -1e-4F) {
            FAIL("tick " << tick << ": radius " << length(inward) << ", turn " << turn);
        }
    }
    CHECK(std::abs(turned - 360) < 15 * std::max(std::abs(speed), 0.5F));
}

TEST_CASE("a walker that stands on a seam is quite still") {
    const Bvh ground(drum(10, 16));
    const SurfaceController controller(ground, {});
    Walker walker = standing({0, -10, 0.1F});
    controller.move(walker);
    const Walker settled = walker;
    for (int tick = 0; tick < 100; ++tick) {
        controller.move(walker);
        REQUIRE(
            (walker.grounded && walker.position == settled.position && walker.up == settled.up));
    }
}

TEST_CASE("a wall takes the part of a walker's speed that is into it") {
    Triangles mesh = flat_ground();
    add_quad(mesh, {2, 0, -500}, {2, 0, 500}, {2, 3, 500}, {2, 3, -500});
    const Bvh ground(mesh);
    const auto [yaw, kept] = GENERATE(table<float, float>({{30, 0.866F}, {60, 0.5F}, {90, 0}}));
    Walker walker = standing({}, 1);
    walker.turn(yaw);
    std::optional<Vec3> wall;
    for (int tick = 0; tick < 10; ++tick) {
        const auto met = SurfaceController(ground, {}).move(walker);
        wall = met ? met : wall;
    }
    CHECK(near(wall.value_or(Vec3{}), {-1, 0, 0}));
    CHECK(std::abs(walker.speed - kept) < 0.002F);
    CHECK(walker.position.x <= 1.4F);
}

TEST_CASE("a walker runs off an edge, and lands on a slope with the speed along it") {
    Triangles mesh = flat_ground(5);
    // It drops 3 in every 4.
    add_quad(mesh, {9, -2, 5}, {-9, -2, 5}, {-9, -62, 85}, {9, -62, 85});
    const Bvh ground(mesh);
    const SurfaceController controller(ground, {});
    Walker walker = standing({0, 0, 4}, 0.5F);
    for (int tick = 0; tick < 4; ++tick) {
        controller.move(walker);
    }
    REQUIRE_FALSE(walker.grounded);
    CHECK(near(walker.flight, {0, 0, 0.5F}));
    walker.flight.y = -1;
    for (int tick = 0; tick < 20 && !walker.grounded; ++tick) {
        controller.move(walker);
    }
    CHECK(near(walker.up, {0, 0.8F, 0.6F}));
    CHECK(std::abs(walker.speed - (0.5F * 0.8F + 0.6F)) < 1e-4F);
}

TEST_CASE("a platform catches a walker from above, and carries it") {
    const Bvh nothing;
    const Bvh deck(flat_ground(2));
    std::array platforms{Platform{&deck, {}, {0.1F, 0.05F, 0}, 42}};
    Walker walker{.position = {0, 3, 0}, .flight = {0, -0.9F, 0}};
    for (int tick = 0; tick < 100; ++tick) {
        platforms[0].position += platforms[0].moved;
        SurfaceController(nothing, {}, platforms).move(walker);
    }
    CHECK(walker.tag == 42);
    // It landed in the third tick.
    CHECK(near(walker.position, {9.7F, 5.8F, 0}, 0.01F));
}

TEST_CASE("no speed takes a walker through a sheet") {
    const Bvh ground(drum(6, 7));
    const SurfaceController controller(ground, {});
    Random random{8};
    Walker walker;
    // The sides are 6 cos(180 / 7) from the axis.
    const float inner = 6 * cos_deg(180.F / 7);
    float deepest = 0;
    for (int tick = 0; tick < test::effort(6000, 600); ++tick) {
        if (tick % 5 == 0) {
            const float speed = tick % 50 == 0 ? 1e6F : random.between(0, 8);
            walker.position.x = 0;
            walker.launch(scaled(random.in_sphere(), {0.1F, 1, 1}) * speed);
        }
        controller.move(walker);
        walker.position.x = 0;
        for (int side = 0; side < 7; ++side) {
            const float angle = 360 * (to_float(side) + 0.5F) / 7;
            deepest = std::max(deepest, dot(walker.position, {0, -cos_deg(angle), sin_deg(angle)}));
        }
    }
    CHECK(deepest < inner - 0.599F);
    CHECK(deepest > inner - 0.7F);
}

TEST_CASE("walls and a spline each take a walker round a circle, either way, at its speed") {
    const bool by_walls = GENERATE(true, false);
    const float speed = GENERATE(0.1F, 0.9F, -0.5F);
    Triangles mesh = flat_ground();
    add_ring_wall(mesh, 27, false);
    add_ring_wall(mesh, 33, true);
    const Bvh ground(mesh);
    std::vector<Vec3> points;
    for (int degrees = -400; degrees <= 400; degrees += 5) {
        points.push_back(rotation({to_float(degrees)}).forward * 30);
    }
    const BSpline spline(points);

    // It starts 1.5 off the middle, and 20 degrees askew.
    Walker walker = standing({0, 0, 31.5F}, speed);
    walker.turn(110);
    float place = 80;
    float worst = 0;
    const int ticks = round_to_int(pi * 30 / std::abs(speed));
    for (int tick = 0; tick < ticks; ++tick) {
        const Walker before = walker;
        place = spline.nearest(walker.position, place);
        const auto guide = by_walls ? wall_guide(ground, walker, 10)
                                    : std::optional(spline_guide(spline, place, walker));
        REQUIRE(guide);
        follow(walker, guide.value_or(Guide{}), {});
        REQUIRE(degrees_between(before.forward, walker.forward) < 6.01F);
        SurfaceController(ground, {}).move(walker);
        const float off = std::abs(length(scaled(walker.position, {1, 0, 1})) - 30);
        worst = tick > ticks / 4 ? std::max(worst, off) : 0;
    }
    CHECK(worst < 0.15F);
    CHECK(walker.speed == speed);
    CHECK(near(walker.position, {0, 0.8F, -30}, 1.5F));
    CHECK_FALSE(wall_guide(ground, standing({}), 10));
}

TEST_CASE("a walker that meets a path from its far end keeps its velocity") {
    Walker walker = standing({}, 0.4F);
    follow(walker, {.heading = {0, 0, -1}}, {});
    CHECK(near(walker.forward, {0, 0, -1}));
    CHECK(near(walker.velocity(), {0, 0, 0.4F}));
}
