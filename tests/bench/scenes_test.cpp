// The standard scenes against their definitions in docs/develop/benchmark.md, by geometry alone.
#include "scenes/parts.hpp"
#include "scenes/standard.hpp"
#include "support/catch.hpp"

#include <algorithm>
#include <map>

using namespace halfspace;
using namespace halfspace::bench;

namespace {

using Triangle = std::array<Projected, 3>;

const raster::Draw& only_draw(const Scene& scene) {
    REQUIRE(scene.draws().size() == 1);
    return scene.draws().front();
}

std::vector<Triangle> on_screen(const Scene& scene) {
    const raster::Draw& draw = only_draw(scene);
    std::vector<Triangle> triangles(scene.primitives());
    for (std::size_t i = 0; i < corner_count(draw); ++i) {
        triangles[i / 3][i % 3] = project(draw, corner(draw, i), scene.size());
    }
    return triangles;
}

/// Positive if the corners run anticlockwise on screen.
double signed_area(const Triangle& t) {
    return ((t[2].x - t[0].x) * (t[1].y - t[0].y) - (t[1].x - t[0].x) * (t[2].y - t[0].y)) / 2;
}

/// The least, greatest and mean of some numbers.
struct Range {
    double low = 1e30;
    double high = -1e30;
    double sum = 0;
    double count = 0;

    void add(double value) {
        low = std::min(low, value);
        high = std::max(high, value);
        sum += value;
        ++count;
    }
    [[nodiscard]] double mean() const { return sum / count; }
};

Range areas(const Scene& scene) {
    Range range;
    for (const Triangle& triangle : on_screen(scene)) {
        range.add(std::abs(signed_area(triangle)));
    }
    return range;
}

} // namespace

TEST_CASE("the generator is splitmix64 from seed 1") {
    Random random;
    CHECK(random.next() == 10451216379200822465U);
    CHECK(random.next() == 13757245211066428519U);
}

TEST_CASE("each scene has its number of triangles, times the multiplier") {
    const std::map<std::string_view, double> counts{
        {"tiny", 100'000}, {"small", 20'000},     {"medium", 2'000}, {"fill", 16},
        {"filltex", 16},   {"particles", 10'000}, {"mesh", 100'000}, {"pipe", 24 * 64 * 2}};
    REQUIRE(still_scenes().size() == counts.size());
    for (const Recipe& recipe : still_scenes()) {
        CAPTURE(recipe.name);
        CHECK(static_cast<double>(recipe.make({}, 1).primitives()) == counts.at(recipe.name));
        CHECK(static_cast<double>(recipe.make({}, 3).primitives()) ==
              Approx(3 * counts.at(recipe.name)).epsilon(0.005));
    }
    CHECK_THROWS_WITH(standard_scene("huge"),
                      "no scene is called 'huge'; the scenes are: tiny "
                      "small medium fill filltex particles mesh pipe "
                      "layer rooms rooms-smooth foliage terrain crates sprites tiles upscale");
}

TEST_CASE("each scene has its states") {
    using raster::Shading;
    const auto state = [](const char* name) {
        raster::State found = only_draw(standard_scene(name)).state;
        found.texture.texels = nullptr;
        return found;
    };
    const raster::Texture texture{nullptr, 256, 256, raster::Wrap::repeat};
    CHECK(state("tiny") == raster::State{});
    CHECK(state("small") == raster::State{.shading = Shading::smooth});
    CHECK(state("medium") == raster::State{.shading = Shading::smooth, .texture = texture});
    CHECK(state("fill") == raster::State{});
    CHECK(state("filltex") == raster::State{.texture = texture});
    CHECK(state("particles") == raster::State{.depth_test = raster::DepthTest::always,
                                              .depth_write = false,
                                              .blend = raster::Blend::alpha});
    CHECK(state("mesh") == raster::State{.shading = Shading::smooth, .cull = raster::Cull::back});
    CHECK(state("pipe") == raster::State{.shading = Shading::smooth, .texture = texture});
}

TEST_CASE("the eye sees 60 degrees, from near 1 to far 20") {
    const raster::Draw draw{.transform = only_draw(standard_scene("fill")).transform};
    const auto half_height = static_cast<float>(std::tan(turn / 12));
    const Projected top_right = project(draw, {half_height * 4 / 3, half_height, -1}, {});
    CHECK(top_right.x == Approx(640));
    CHECK(top_right.y == Approx(0).margin(1e-3));
    CHECK(top_right.depth == Approx(0).margin(1e-6));
    CHECK(project(draw, {0, 0, -20}, {}).depth == Approx(1));
}

TEST_CASE("random triangles have their area, spread and colours at every size") {
    struct Definition {
        const char* name;
        double area;
        double depth_spread;
    };
    const auto [name, area, spread] = GENERATE(
        Definition{"tiny", 8, 0.1}, Definition{"small", 100, 0.1}, Definition{"medium", 2000, 0.3});
    const Size size = GENERATE(Size{}, Size{320, 240}, Size{1920, 1080});
    CAPTURE(name, size.width);
    const Scene scene = standard_scene(name, size);
    const double scaled_area = area * size.width * size.height / (640 * 480);
    CHECK(areas(scene).low == Approx(scaled_area).epsilon(1e-3));
    CHECK(areas(scene).high == Approx(scaled_area).epsilon(1e-3));

    Range across;
    Range down;
    Range distance;
    Range tilt;
    for (const Triangle& triangle : on_screen(scene)) {
        across.add(triangle[0].x / size.width);
        down.add(triangle[0].y / size.height);
        for (const Projected& point : triangle) {
            distance.add(point.w);
        }
        tilt.add(triangle[0].w / triangle[1].w);
    }
    CHECK(across.mean() == Approx(0.5).margin(0.02));
    CHECK(down.mean() == Approx(0.5).margin(0.02));
    CHECK(distance.mean() == Approx(6).margin(0.15));
    CHECK(distance.low == Approx(2 * (1 - spread)).epsilon(0.08));
    CHECK(distance.high == Approx(10 * (1 + spread)).epsilon(0.03));
    CHECK(tilt.high == Approx((1 + spread) / (1 - spread)).epsilon(0.03));

    Range green;
    for (const raster::Vertex& vertex : only_draw(scene).vertices) {
        green.add(vertex.color >> 8 & 255);
    }
    CHECK(green.low == 64);
    CHECK(green.high == 255);
}

TEST_CASE("medium has one texel a pixel") {
    const Scene scene = standard_scene("medium", GENERATE(Size{}, Size{1920, 1080}));
    Triangle texels{};
    for (std::size_t k = 0; k < 3; ++k) {
        const raster::Vertex& vertex = corner(only_draw(scene), k);
        texels[k] = {256 * vertex.u, 256 * vertex.v, 0, 0};
    }
    CHECK(signed_area(texels) == Approx(signed_area(on_screen(scene)[0])).epsilon(1e-3));
}

TEST_CASE("the fills cover the screen eight times, from back to front") {
    const bool textured = GENERATE(false, true);
    const Scene scene = standard_scene(textured ? "filltex" : "fill", {854, 480});
    CHECK(areas(scene).sum == Approx(8 * 854 * 480));
    const raster::Draw& draw = only_draw(scene);
    for (std::size_t i = 0; i < corner_count(draw); ++i) {
        const raster::Vertex& vertex = corner(draw, i);
        const Projected at = project(draw, vertex, scene.size());
        const std::size_t layer = i / 6;
        const double farther = textured && at.y < 1 ? 1.5 : 1;
        CHECK(at.w == Approx(static_cast<double>(10 - layer) * farther));
        CHECK(at.x == Approx(854 * vertex.u / 2).margin(1e-3));
        CHECK(at.y == Approx(480 * vertex.v / 2).margin(1e-3));
    }
}

TEST_CASE("particles are half-clear squares on whole pixels, all on screen") {
    const auto [size, side] = GENERATE(std::pair{Size{}, 16}, std::pair{Size{320, 240}, 8},
                                       std::pair{Size{1920, 1080}, 42});
    const Scene scene = standard_scene("particles", size);
    CHECK(areas(scene).low == Approx(side * side / 2).epsilon(1e-4));
    CHECK(areas(scene).high == Approx(side * side / 2).epsilon(1e-4));
    int strays = 0;
    for (const raster::Vertex& v : only_draw(scene).vertices) {
        const bool inside = v.x >= 0 && v.y >= 0 && v.x <= static_cast<float>(size.width) &&
                            v.y <= static_cast<float>(size.height);
        const bool whole = v.x == std::floor(v.x) && v.y == std::floor(v.y);
        strays += inside && whole && v.color >> 24 == 128 ? 0 : 1;
    }
    CHECK(strays == 0);
}

TEST_CASE("the mesh is closed, faces outward, and is 2 long at distance 2.5") {
    const Scene scene = standard_scene("mesh");
    Range x;
    Range y;
    Range z;
    raster::Vertex nearest{.z = -100};
    for (const raster::Vertex& vertex : only_draw(scene).vertices) {
        x.add(vertex.x);
        y.add(vertex.y);
        z.add(vertex.z);
        nearest = vertex.z > nearest.z ? vertex : nearest;
    }
    CHECK(std::max({x.high - x.low, y.high - y.low, z.high - z.low}) == Approx(2));
    CHECK((z.low + z.high) / 2 == Approx(-2.5));
    CHECK((nearest.color & 255) >= 254);

    double front = 0;
    double back = 0;
    for (const Triangle& triangle : on_screen(scene)) {
        (signed_area(triangle) > 0 ? front : back) += std::abs(signed_area(triangle));
    }
    CHECK(front == Approx(back));
    CHECK(front / (640 * 480) == Approx(0.27).margin(0.05));
    CHECK_THROWS(model_scene({{{1, 2, 3}}, {0, 0, 0}}, {}));
}

TEST_CASE("the pipe bends away from the eye and fades") {
    const Scene scene = standard_scene("pipe");
    const raster::Draw& draw = only_draw(scene);
    Range distance;
    Range radius;
    Range fog_error;
    for (const raster::Vertex& vertex : draw.vertices) {
        const double d = -vertex.z;
        distance.add(d);
        radius.add(std::hypot(vertex.x - 0.01 * d * d, vertex.y - 0.85 - 0.004 * d * d));
        fog_error.add(std::abs((vertex.color & 255) - 255 * std::clamp(1 - d / 24, 0.0, 1.0)));
    }
    CHECK(distance.low == Approx(-1.1));
    CHECK(distance.high == Approx(30.9));
    CHECK(radius.low == Approx(1));
    CHECK(radius.high == Approx(1));
    CHECK(fog_error.high < 0.501);
    CHECK(project(draw, {0, 0, -0.25F}, {}).depth == Approx(0).margin(1e-6));
    CHECK(project(draw, {0, 0, -40}, {}).depth == Approx(1));
}

TEST_CASE("a scene owns one copy of each buffer") {
    std::vector<raster::Vertex> vertices(3, {.x = 7});
    const std::array<raster::Draw, 2> draws{{{.vertices = vertices}, {.vertices = vertices}}};
    const Scene scene({}, draws);
    vertices[0].x = 0;
    CHECK(scene.draws()[0].vertices[0].x == 7);
    CHECK(scene.draws()[0].vertices.data() == scene.draws()[1].vertices.data());
}

TEST_CASE("sizes are read strictly") {
    CHECK(parse_size("854x480") == Size{854, 480});
    for (const char* bad : {"", "640", "x480", "640x", "0x1", "-1x5", "8193x1", "64x48x2"}) {
        CHECK_FALSE(parse_size(bad));
    }
}

TEST_CASE("each moving scene has its number of triangles, and no frame is like the one before") {
    const std::map<std::string_view, std::size_t> counts{
        {"layer", 2},       {"rooms", 760},      {"rooms-smooth", 760},
        {"foliage", 6'000}, {"terrain", 51'200}, {"crates", 36'000},
        {"sprites", 4'208}, {"tiles", 3'000},    {"upscale", 2}};
    REQUIRE(moving_scenes().size() == counts.size());
    for (const Recipe& recipe : moving_scenes()) {
        CAPTURE(recipe.name);
        const Scene scene = recipe.make({}, 1);
        CHECK(scene.primitives() == counts.at(recipe.name));
        REQUIRE(scene.frames() == 8);
        std::vector<raster::Color> before;
        for (std::size_t frame = 0; frame < scene.frames(); ++frame) {
            std::vector<raster::Color> pixels(scene.size().pixels());
            REQUIRE(raster::Renderer().render({.target = {pixels.data(), 640, 480}},
                                              scene.draws(frame)));
            CHECK((pixels != before));
            before = pixels;
        }
    }
}
