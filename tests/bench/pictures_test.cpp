// Times mean nothing unless the renderers draw the same picture.
#include "harness/pictures.hpp"
#include "scenes/parts.hpp"
#include "scenes/standard.hpp"
#include "support/catch.hpp"

#include <map>

using namespace halfspace;
using namespace halfspace::bench;

namespace {

Pixels drawn_by(std::string_view renderer, const Scene& scene) {
    return first_picture(*make_adapter({"", std::string(renderer)}, scene));
}

/// CTest reports the test as skipped when it sees the warning.
bool have_llvmpipe() {
    const bool found = reference_picture(Scene({8, 8}, {})).has_value();
    if (!found) {
        WARN("no llvmpipe to compare with");
    }
    return found;
}

} // namespace

TEST_CASE("pixels agree when each channel is within 8, whatever their alpha") {
    const Pixels grey(5, 0xff808080);
    CHECK(agreement(grey, {0x00887888, 0xff898080, 0xff807780, 0xff808089, 0xff808080}) == 0.4);
    CHECK_THROWS(agreement(grey, Pixels(4)));
    CHECK(percent(0.99999) == "99.99%");
    CHECK(percent(0.0705 + 1e-9) == "7.05%");
    CHECK(is_wrong({"tiny", "halfspace"}, 0.989));
    CHECK_FALSE(is_wrong({"tiny", "halfspace"}, 0.99));
    CHECK_FALSE(is_wrong({"tiny", "sdl"}, 0.5));
}

TEST_CASE("Halfspace agrees with llvmpipe on every scene") {
    if (!have_llvmpipe()) {
        return;
    }
    for (const Subject& subject : all_subjects()) {
        for (const Size size : {Size{}, small_size}) {
            CAPTURE(subject.name, size.width);
            const Scene scene = subject.make(size, 1);
            const Pixels reference = drawn_by(reference_renderer, scene);
            CHECK(agreement(drawn_by(our_renderer, scene), reference) >= required_agreement);
            // Drawing nothing must not pass.
            CHECK(agreement(Pixels(size.pixels(), scene.clear_color()), reference) < 0.9);
        }
    }
}

TEST_CASE("the other peers are given the same scenes") {
    if (!have_llvmpipe()) {
        return;
    }
    // Textured scenes are left out: Burning's Video cannot turn its filter off.
    const auto [peer, name] =
        GENERATE(std::pair{"sdl", "particles"}, std::pair{"burnings", "small"},
                 std::pair{"burnings", "mesh"});
    CAPTURE(peer, name);
    const Scene scene = standard_scene(name);
    for (const Peer& each : peers()) {
        if (each.name == peer && each.make != nullptr) {
            CHECK(agreement(drawn_by(peer, scene), drawn_by(reference_renderer, scene)) >= 0.99);
        }
    }
}

TEST_CASE("a peer sits out what it cannot draw") {
    CHECK_THROWS_AS(drawn_by("sdl", standard_scene("fill")), Unsupported);
    CHECK_THROWS_AS(drawn_by("burnings", standard_scene("particles")), Unsupported);
    CHECK_THROWS_AS(drawn_by("absent", standard_scene("fill")), Unsupported);
}

TEST_CASE("llvmpipe is given every state that a game can use") {
    if (!have_llvmpipe()) {
        return;
    }
    using raster::Draw;
    constexpr Size size{320, 240};
    const NoiseTexture texture;
    Random random;
    std::vector<raster::Vertex> vertices;
    for (int i = 0; i < 2 * 24; ++i) {
        const double x = random.between(0, size.width);
        const double y = random.between(0, size.height);
        raster::Vertex vertex = Eye{size}.vertex_at(x, y, random.between(3, 6));
        vertex.color = static_cast<raster::Color>(random.next());
        vertex.u = static_cast<float>(random.between(-0.3, 0.3));
        vertex.v = static_cast<float>(random.between(-0.3, 0.3));
        vertices.push_back(vertex);
    }
    const Draw below{.vertices = std::span(vertices).first(24), .transform = Eye{size}.matrix()};
    const Draw above{.vertices = std::span(vertices).last(24), .transform = Eye{size}.matrix()};
    const auto scene_with = [&](const Draw& middle) {
        return Scene(size, std::array{below, middle, below}, 0xff203040);
    };
    const auto with = [&](const raster::State& state) {
        return Draw{.vertices = above.vertices, .transform = above.transform, .state = state};
    };
    const auto as = [&](raster::Primitive primitive, float width) {
        Draw draw = above;
        draw.primitive = primitive;
        draw.size = width;
        return draw;
    };
    Draw fogged = with({.fog_color = 0xffc0e0ff});
    fogged.fog = {0, 0, -0.5F, -1.7F};
    raster::Texture clamped = texture.view();
    clamped.wrap = raster::Wrap::clamp;
    const std::map<std::string, Draw> variants{
        {"smooth", with({.shading = raster::Shading::smooth})},
        {"cull back", with({.cull = raster::Cull::back})},
        {"cull front", with({.cull = raster::Cull::front})},
        {"no depth test", with({.depth_test = raster::DepthTest::always})},
        {"no depth write", with({.depth_test = raster::DepthTest::always, .depth_write = false})},
        {"nearer", with({.depth_bias = -0.12F})},
        {"farther", with({.depth_bias = 0.12F})},
        {"alpha", with({.blend = raster::Blend::alpha})},
        {"additive", with({.blend = raster::Blend::additive})},
        {"repeat", with({.texture = texture.view()})},
        {"clamp", with({.texture = clamped})},
        {"alpha test", with({.shading = raster::Shading::smooth, .alpha_cutoff = 128})},
        {"stipple", with({.stipple = true})},
        {"dither", with({.dither_bits = 2})},
        {"scissor", with({.scissor = {40, 30, 150, 90}})},
        {"fog", fogged},
        {"lines", as(raster::Primitive::lines, 5)},
        {"points", as(raster::Primitive::points, 16)}};

    const Pixels plain = drawn_by(our_renderer, scene_with(above));
    for (const auto& [name, draw] : variants) {
        CAPTURE(name);
        const Scene scene = scene_with(draw);
        const Pixels ours = drawn_by(our_renderer, scene);
        CHECK(agreement(ours, drawn_by(reference_renderer, scene)) >= 0.997);
        CHECK(agreement(ours, plain) < 0.98);
    }
}
