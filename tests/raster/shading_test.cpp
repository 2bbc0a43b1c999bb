#include "raster/reference.hpp"
#include "raster/scenes.hpp"
#include "support/catch.hpp"
#include "support/effort.hpp"

#include <set>

using namespace halfspace::raster;
using namespace halfspace::raster::test;

namespace {

/// Compares a picture with the reference's, and returns how many pixels were too close to call.
int require_near_reference(const Picture& picture, const std::vector<Draw>& draws, int tolerance) {
    Reference reference({.target = {.width = picture.width, .height = picture.height}});
    for (const Draw& draw : draws) {
        reference.draw(draw);
    }
    Picture expected = reference.picture();
    int doubtful = 0;
    for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
        if (reference.doubtful[i]) {
            expected.pixels[i] = picture.pixels[i];
            ++doubtful;
        }
    }
    REQUIRE(differences(picture, expected, tolerance) == 0);
    return doubtful;
}

} // namespace

TEST_CASE("every combination of states draws what the reference does") {
    long pixels = 0;
    long doubtful = 0;
    for (int number = 0; number < state_count; ++number) {
        CAPTURE(number);
        const Scene scene = state_scene(number);
        const State& state = scene.draws[1].state;
        // Each stage that works in bytes may be one off; blended layers add theirs up.
        const int tolerance = 1 + (state.texture.texels != nullptr ? 1 : 0) +
                              (scene.draws[1].fog[2] != 0 ? 1 : 0) +
                              (state.blend != Blend::opaque ? 2 : 0);
        doubtful += require_near_reference(
            render(best_backend(), scene.width, scene.height, scene.draws), scene.draws, tolerance);
        pixels += scene.width * scene.height;
    }
    CHECK(doubtful < pixels / 100);
}

TEST_CASE("every combination of features draws the reference's colours and depths") {
    Renderer renderer;
    std::array<long, 2> pixels{};
    std::array<long, 2> doubtful{};
    for (int number = 0; number < feature_count; ++number) {
        const Scene scene = feature_scene(number);
        Frame frame = scene.frame;
        frame.target.width = scene.width;
        frame.target.height = scene.height;
        Reference reference(frame);
        for (const Draw& draw : scene.draws) {
            reference.draw(draw);
        }
        const Picture expected = reference.picture();
        const Output output = render(renderer, scene);
        const std::size_t count = expected.pixels.size();
        int wrong_colors = 0;
        int wrong_depths = 0;
        for (std::size_t i = 0; i < count; ++i) {
            ++pixels[frame.samples == 1 ? 0 : 1];
            if (reference.doubtful[i]) {
                ++doubtful[frame.samples == 1 ? 0 : 1];
                continue;
            }
            wrong_colors +=
                distance(output.picture.pixels[i], expected.pixels[i]) > reference.slack[i] ? 1 : 0;
            for (std::size_t at = i; at < output.depth.size(); at += count) {
                // The accuracy that the manual states for slivers, which these scenes have.
                wrong_depths +=
                    std::abs(unit_depth(output.depth[at]) - reference.depth[at]) > 0x1p-14 ? 1 : 0;
            }
        }
        CAPTURE(number);
        CHECK(wrong_colors == 0);
        CHECK(wrong_depths == 0);
    }
    CHECK(doubtful[0] < pixels[0] / 100);
    // With four samples, so is each pixel that a shaded triangle touches without its centre.
    CHECK(doubtful[1] < pixels[1] / 25);
}

TEST_CASE("hidden-surface removal never changes the picture") {
    // Layers that cover whole tiles, in every depth mode, among smaller things that cut them.
    Random random(3);
    for (int round = 0; round < halfspace::test::effort(150, 20); ++round) {
        CAPTURE(round);
        std::deque<std::vector<Vertex>> layers;
        std::vector<Draw> draws;
        State state;
        for (int layer = 0; layer < 14; ++layer) {
            if (random.one_in(2)) {
                state = {.shading = static_cast<Shading>(random.between(0, 1)),
                         .depth_test =
                             static_cast<DepthTest>(random.one_in(6) ? 0 : random.between(1, 2)),
                         .depth_write = !random.one_in(6),
                         .blend = random.one_in(6) ? Blend::additive : Blend::opaque,
                         .stipple = random.one_in(8)};
            }
            // A few depths recur, for ties.
            const float z = static_cast<float>(random.between(2, 14)) / 16;
            const Color color =
                (random.word() & 0x3f3f3f) |
                (state.stipple && state.blend == Blend::opaque ? 0x80000000 : black);
            std::vector<Vertex>& vertices = layers.emplace_back();
            add_random_triangle(vertices, random, 150, 130, random.one_in(3) ? 50 : 900, 16, color);
            const float slope = random.one_in(2) ? 0 : 0.12F;
            for (Vertex& v : vertices) {
                v.z = z + random.real(-slope, slope);
            }
            if (random.one_in(4)) {
                vertices = rectangle(random.one_in(2) ? 0 : 0.75F, 0, 150, 130, z, color);
            }
            draws.push_back(flat_draw(vertices, 150, 130, state));
        }
        for (const Backend backend : backends()) {
            REQUIRE(require_near_reference(render(backend, 150, 130, draws), draws, 0) < 1000);
        }
    }
}

TEST_CASE("hidden pixels are not shaded") {
    std::deque<std::vector<Vertex>> layers;
    std::vector<Draw> draws;
    for (int layer = 0; layer < 10; ++layer) {
        // Too small to cover a tile, and drawn from back to front.
        layers.push_back(rectangle(0, 0, 40, 40, 0.9F - 0.05F * static_cast<float>(layer), one));
        draws.push_back(flat_draw(layers.back(), 64, 64, {.shading = Shading::smooth}));
    }
    Picture picture(64, 64);
    const Stats stats = Renderer().render({.target = picture.target()}, draws).stats;
    CHECK(stats.submitted == 20);
    CHECK(stats.binned == 20);
    // One layer has 200 blocks.
    CHECK(stats.blocks_shaded == 200);
}

TEST_CASE("more fragments, shapes and states than a tile keeps at once are all drawn") {
    const auto [count, reach, states] =
        GENERATE(table<int, int, int>({{250, 200, 1}, {40000, 1, 1}, {1500, 9, 1500}}));
    const Blend blend = GENERATE(Blend::opaque, Blend::additive);
    Random random(4);
    std::vector<Vertex> vertices;
    for (int i = 0; i < count; ++i) {
        add_random_triangle(vertices, random, 64, 64, reach, 1,
                            blend == Blend::opaque ? random.word() : one);
    }
    std::vector<Draw> draws;
    const std::size_t each = vertices.size() / static_cast<std::size_t>(states);
    for (std::size_t first = 0; first < vertices.size(); first += each) {
        draws.push_back(flat_draw(vertices, 64, 64, counting));
        draws.back().vertices = std::span(vertices).subspan(first, each);
        draws.back().state.shading = Shading::smooth;
        draws.back().state.blend = blend;
        draws.back().state.fog_color = static_cast<Color>(first);
    }
    const Picture expected = reference_picture(64, 64, draws);
    for (const Backend backend : backends()) {
        CHECK(differences(render(backend, 64, 64, draws), expected) == 0);
    }
}

TEST_CASE("depth tells apart surfaces a millionth of its range apart, on any slope") {
    const auto layer = [](float offset, Color color) {
        return std::vector<Vertex>{{-700, -900, 0.25F + offset, color},
                                   {1500, 30, 0.75F + offset, color},
                                   {-40, 1800, 0.5F + offset, color}};
    };
    const auto back = layer(0x1p-20F, 0xffff0000);
    const auto front = layer(0, one);
    for (const Backend backend : backends()) {
        CHECK(render(backend, 300, 200, {flat_draw(back, 300, 200), flat_draw(front, 300, 200)})
                  .count(one) == 300 * 200);
        CHECK(render(backend, 300, 200, {flat_draw(front, 300, 200), flat_draw(back, 300, 200)})
                  .count(one) == 300 * 200);
    }
}

TEST_CASE("a triangle drawn again has the same depth, whatever the state") {
    Random random(5);
    std::vector<Vertex> first;
    for (int i = 0; i < 300; ++i) {
        add_random_triangle(first, random, 200, 150, 1 + i / 2, 1, 0xffff0000);
    }
    for (Vertex& v : first) {
        v.z = random.real(0, 1);
    }
    std::vector<Vertex> again = first;
    for (Vertex& v : again) {
        v.color = one;
    }
    const State other{.shading = Shading::smooth,
                      .depth_test = DepthTest::less_equal,
                      .alpha_cutoff = 1,
                      .scissor = {5, 3, 999, 999}};
    for (const Backend backend : backends()) {
        CHECK(render(backend, 200, 150, {flat_draw(first, 200, 150), flat_draw(again, 200, 150)})
                  .count(one) == 0);
        const Picture picture = render(
            backend, 200, 150, {flat_draw(first, 200, 150), flat_draw(again, 200, 150, other)});
        CHECK(picture.count(one) == 195 * 147);
    }
}

TEST_CASE("a sprite drawn one texel to a pixel is copied exactly") {
    Random random(6);
    Picture image(256, 128);
    for (Color& texel : image.pixels) {
        texel = random.word() | black;
    }
    std::vector<Vertex> quad = rectangle(0, 0, 256, 128, 0, 0xffffffff);
    const float repeats = GENERATE(0.0F, -3.0F, 20000.0F);
    for (Vertex& v : quad) {
        v.u += repeats;
    }
    const State state{.shading = GENERATE(Shading::flat, Shading::smooth),
                      .blend = GENERATE(Blend::opaque, Blend::alpha),
                      .texture = {image.pixels.data(), 256, 128}};
    for (const Backend backend : backends()) {
        CHECK(differences(render(backend, 256, 128, {flat_draw(quad, 256, 128, state)}), image) ==
              0);
    }
}

TEST_CASE("a ramp across the widest target does not drift") {
    std::vector<Vertex> quad = rectangle(0, 0, max_size, 2, 0, black);
    for (Vertex& v : quad) {
        v.color = v.u == 0 ? 0xffff0000 : 0xff00ffff;
    }
    const Picture picture = render(best_backend(), max_size, 2,
                                   {flat_draw(quad, max_size, 2, {.shading = Shading::smooth})});
    double worst = 0;
    for (int x = 0; x < max_size; ++x) {
        const double exact = 255 * (x + 0.5) / max_size;
        worst = std::max({worst, std::abs(channel(picture.at(x, 0), 0) - exact),
                          std::abs(channel(picture.at(x, 1), 2) - (255 - exact))});
    }
    CHECK(worst < 0.6);
}

TEST_CASE("dither keeps a colour's mean, with only two neighbouring levels") {
    const int bits = GENERATE(range(1, 8));
    const double step = 255.0 / ((1 << bits) - 1);
    for (Color grey = 0; grey < 256; ++grey) {
        const auto quad = rectangle(0, 0, 4, 4, 0, black | grey * 0x010101);
        const Picture picture =
            render(best_backend(), 4, 4,
                   {flat_draw(quad, 4, 4, {.dither_bits = static_cast<std::uint8_t>(bits)})});
        double mean = 0;
        for (const Color pixel : picture.pixels) {
            const int level = channel(pixel, 1);
            REQUIRE(std::abs(level - step * std::round(level / step)) <= 0.75);
            mean += level / 16.0;
        }
        REQUIRE(std::abs(mean - grey) <= step / 28 + 0.75);
        REQUIRE(std::set(picture.pixels.begin(), picture.pixels.end()).size() <=
                (grey % 255 == 0 ? 1U : 2U));
    }
}

TEST_CASE("the alpha test keeps its cutoff, and stipple keeps alpha's share") {
    for (Color alpha = 0; alpha < 256; ++alpha) {
        const auto quad = rectangle(0, 0, 4, 4, 0, alpha << 24 | 1);
        REQUIRE(render(best_backend(), 4, 4, {flat_draw(quad, 4, 4, {.alpha_cutoff = 100})})
                    .count(one) == (alpha >= 100 ? 16 : 0));
        REQUIRE(
            render(best_backend(), 4, 4, {flat_draw(quad, 4, 4, {.stipple = true})}).count(one) ==
            static_cast<int>(alpha + 8) / 16);
    }
}
