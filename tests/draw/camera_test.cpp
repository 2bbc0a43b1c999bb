#include "support/canvas.hpp"
#include "support/near.hpp"

using namespace halfspace;

namespace {

// Where a camera puts a point on a picture of 200 by 100, or (-1, -1).
Vec3 seen(const Camera& camera, Vec3 point) {
    Canvas canvas(200, 100);
    canvas.list.look(camera);
    const Vec2 place = canvas.list.project(point).value_or(Vec2{-1, -1});
    return {place.x, place.y, 0};
}

float depth(const Camera& camera, float z) {
    const raster::Matrix m = view_matrix(camera, 1);
    return (m[2][2] * z + m[2][3]) / (m[3][2] * z + m[3][3]);
}

} // namespace

TEST_CASE("an orthographic camera shows the same size at every depth") {
    const Camera camera{.focus = {1, 2, 3}, .height = 50};
    CHECK(near(seen(camera, {1, 2, 3}), {100, 50, 0}));
    CHECK(near(seen(camera, {11, 7, 3}), {80, 40, 0}));
    CHECK(near(seen(camera, {11, 7, 900}), {80, 40, 0}));
}

TEST_CASE("yaw 45 and pitch 30 give the two-to-one isometric view") {
    const Camera camera{.attitude = {45, -30}};
    CHECK(near(seen(camera, {0, 0, 20}), {114.1421F, 42.9289F, 0}, 0.001F));
    CHECK(near(seen(camera, {20, 0, 0}), {85.8579F, 42.9289F, 0}, 0.001F));
    CHECK(near(seen(camera, {0, 20, 0}), {100, 32.6795F, 0}, 0.001F));
}

TEST_CASE("at 90 degrees the eye is half a picture's height from the focus") {
    const Camera camera{.field_of_view = 90};
    CHECK(near(seen(camera, {0, 20, 0}), {100, 30, 0}));
    CHECK(near(seen(camera, {0, 20, 50}), {100, 40, 0}));
    CHECK(near(seen(camera, {0, 20, -25}), {100, 10, 0}));
    CHECK(near(seen(camera, {0, 20, -51}), {-1, -1, 0}));
}

TEST_CASE("depth runs from 0 at the near plane to 1 at the camera's reach") {
    CHECK(depth({}, -1000) == Approx(0).margin(1e-6));
    CHECK(depth({}, 1000) == Approx(1));
    CHECK(depth({.field_of_view = 90}, -49) == Approx(0).margin(1e-4));
    CHECK(depth({.field_of_view = 90}, 1000) == Approx(1));
}

TEST_CASE("a view passes from orthographic to perspective without a jump") {
    const Camera flat{};
    const Camera wide{.field_of_view = 90};
    for (const float t : {0.F, 1e-6F, 0.001F, 0.1F, 0.5F, 1.F}) {
        const Camera camera = mix(flat, wide, t);
        const auto expected = static_cast<float>(50 - 20 / (1 + std::tan(t * 0.78539816)));
        CHECK(near(seen(camera, {0, 20, 50}), {100, expected, 0}, 0.001F));
        CHECK(near(seen(camera, {0, 20, 0}), {100, 30, 0}));
    }
    CHECK(mix(Camera{.attitude = {170}}, Camera{.attitude = {-170}}, 0.5F).attitude.yaw == 180);
}

TEST_CASE("a snapped camera puts the origin on the nearest whole pixel") {
    const Camera camera{.focus = {3.3F, 0, 7.9F}, .attitude = {45, -30}};
    const Vec3 exact = seen(camera, {});
    CHECK(near(seen(snapped(camera, 100), {}), {std::round(exact.x), std::round(exact.y), 0}));
}

TEST_CASE("boxes out of sight are known to be") {
    Canvas canvas;
    DrawList& list = canvas.list;
    list.look({.field_of_view = 90});
    CHECK(list.sees({-1, -1, -1}, {1, 1, 1}));
    CHECK(list.sees({-500, -500, 0}, {500, 500, 1}));
    CHECK(list.sees({60, 0, 20}, {61, 1, 21}));
    CHECK_FALSE(list.sees({60, 0, 0}, {61, 1, 1}));
    CHECK_FALSE(list.sees({0, -61, 0}, {1, -60, 1}));
    CHECK_FALSE(list.sees({0, 0, -80}, {1, 1, -70}));
    CHECK_FALSE(list.sees({0, 0, 1100}, {1, 1, 1200}));
}

TEST_CASE("a camera can be placed by its eye") {
    Canvas canvas(200, 100);
    canvas.list.look(camera_at({1, 2, 3}, {}, 90, 10));
    CHECK(canvas.list.relative_depth({1, 2, 3}) == Approx(0).margin(1e-5));
    CHECK(canvas.list.relative_depth({9, 9, 23}) == Approx(2));
    CHECK(canvas.list.project({1, 32, 33}).value_or(Vec2{0, 9}).y == Approx(0).margin(1e-3));
}

TEST_CASE("only what is between the subject and the eye hides it") {
    Canvas canvas(100, 100);
    DrawList& list = canvas.list;
    list.look(camera_at({0, 0, -50}, {}, 60, 50));
    CHECK_FALSE(list.hides(sphere(2), {10, 0, -25}));
    list.keep_in_view({20, 0, 0}, 1);
    CHECK(list.hides(sphere(2), {10, 0, -25}));
    CHECK_FALSE(list.hides(sphere(2), {20, 0, -25}));
    CHECK_FALSE(list.hides(sphere(2), {24, 0, 10}));
    CHECK_FALSE(list.hides(sphere(2), {-8, 0, -70}));
    list.look({});
    list.keep_in_view({20, 0, 0}, 1);
    CHECK(list.hides(sphere(2), {20, 0, -25}));
}
