#include "math/random.hpp"
#include "support/catch.hpp"
#include "world/collision.hpp"

using namespace halfspace;

namespace {

float touch_time(Shape moving, Vec3 from, Vec3 to, Shape still) {
    return first_touch({moving, from, to}, {.shape = still}).value_or(-1.F);
}

} // namespace

TEST_CASE("spheres and boxes overlap up to their surfaces") {
    CHECK(overlap(sphere(2), {}, sphere(3), {3, 4, 0}));
    CHECK_FALSE(overlap(sphere(2), {}, sphere(2.9F), {3, 4, 0}));
    CHECK(overlap(box({2, 2, 2}), {}, box({4, 2, 2}), {3, 2, -2}));
    CHECK_FALSE(overlap(box({2, 2, 2}), {}, box({4, 2, 2}), {3, 2.1F, 0}));
    // The corner is (1, 1, 1), which is 3 from (2, 3, 3).
    CHECK(overlap(box({2, 2, 2}), {}, sphere(3), {2, 3, 3}));
    CHECK_FALSE(overlap(box({2, 2, 2}), {}, sphere(2.9F), {2, 3, 3}));
}

TEST_CASE("sweeps worked out by hand") {
    const Shape cube = box({2, 2, 2});
    CHECK(touch_time(sphere(1), {-10, 0, 0}, {10, 0, 0}, sphere(1)) == Approx(0.4));
    CHECK(touch_time(sphere(2), {-10, 3, 0}, {10, 3, 0}, sphere(3)) == Approx(0.3));
    CHECK(touch_time(cube, {0, 12, 0}, {0, -8, 0}, cube) == Approx(0.5));
    CHECK(touch_time(sphere(1), {0, 0, -10}, {}, cube) == Approx(0.8));
    // Passing 3 above an edge, a radius of 5 touches 4 before it.
    CHECK(touch_time(sphere(5), {-15, 4, 0}, {5, 4, 0}, cube) == Approx(0.5));
    // Passing (2, 2) from a corner, a radius of 3 touches 1 before it.
    CHECK(touch_time(sphere(3), {-12, 3, 3}, {8, 3, 3}, cube) == Approx(0.5));
    // Inside the bounding box, but outside the rounded edge.
    CHECK(touch_time(sphere(1), {-9, 1.8F, 1.8F}, {9, 1.8F, 1.8F}, cube) == -1);
    CHECK(touch_time(sphere(1), {0.5F, 0, 0}, {0.5F, 0, 0}, cube) == 0);
    CHECK(touch_time(sphere(1), {3, 0, 0}, {9, 0, 0}, cube) == -1);
    CHECK(touch_time(sphere(1), {9, 0, 0}, {3, 0, 0}, cube) == -1);
}

TEST_CASE("nothing tunnels, however fast or thin") {
    CHECK(touch_time({}, {0, 0, -5000}, {0, 0, 5000}, box({1, 1, 0})) == Approx(0.5));
    CHECK(touch_time(sphere(0.1F), {0, 0, -5000}, {0, 0, 5000}, sphere(0.1F)) == Approx(0.49998));
}

TEST_CASE("both shapes move: crossing paths touch only if they are there together") {
    const Sweep east{sphere(1), {-10, 0, 0}, {10, 0, 0}};
    CHECK(first_touch(east, {sphere(1), {10, 0, 0}, {-10, 0, 0}}).value() == Approx(0.45));
    CHECK_FALSE(first_touch(east, {sphere(1), {0, -2, 0}, {0, 18, 0}}));
}

TEST_CASE("sweeps agree with testing for overlap in small steps") {
    Random random{3};
    const auto any_sweep = [&] {
        const Vec3 size = random.in_sphere() * 4;
        const float radius = random.below(3) == 0 ? 0 : random.between(0, 2);
        const Vec3 from = random.in_sphere() * 10;
        return Sweep{{{std::abs(size.x), std::abs(size.y), std::abs(size.z)}, radius},
                     from,
                     random.in_sphere() * 10};
    };
    constexpr int steps = 1000;
    int hits = 0;
    for (int i = 0; i < 1500; ++i) {
        const Sweep a = any_sweep();
        const Sweep b = any_sweep();
        const auto touching = [&](float t, float slack) {
            return overlap({a.shape.half, a.shape.radius + slack}, mix(a.from, a.to, t), b.shape,
                           mix(b.from, b.to, t));
        };
        int step = 0;
        while (step <= steps && !touching(to_float(step) / steps, 0)) {
            ++step;
        }
        const auto time = first_touch(a, b);
        if (step <= steps) {
            ++hits;
            REQUIRE(time);
            REQUIRE(*time == Approx(to_float(step) / steps).margin(1.1 / steps));
        } else if (time) {
            REQUIRE(touching(*time, 0.001F));
        }
    }
    CHECK(hits > 300);
}
