// Times mean nothing unless the renderers draw the same picture.
#include "harness/pictures.hpp"
#include "scenes/parts.hpp"
#include "scenes/standard.hpp"
#include "support/catch.hpp"

#include <map>
#include <set>

using namespace halfspace;
using namespace halfspace::bench;

namespace {

Pixels drawn_by(std::string_view renderer, const Scene& scene) {
    return draw_pictures(*make_adapter({"", std::string(renderer)}, scene), scene);
}

/// CTest reports the test as skipped when it sees the warning.
bool have_llvmpipe() {
    const bool found = reference_picture(Scene({8, 8}, {})).has_value();
    if (!found) {
        WARN("no llvmpipe to compare with");
    }
    return found;
}

/// Sixteen large triangles in perspective, with colours of any alpha.
std::vector<raster::Vertex> scattered_triangles(Size size) {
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
    return vertices;
}

/// Each pixel's alpha, as blue.
Pixels alphas(Pixels pixels) {
    for (raster::Color& pixel : pixels) {
        pixel >>= 24;
    }
    return pixels;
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
        if (!subject.missing.empty()) {
            WARN(subject.name << " is left out: " << subject.missing);
            continue;
        }
        for (const Size size : {Size{}, small_size}) {
            const Scene scene = subject.make(size, 1);
            const Pixels ours = drawn_by(our_renderer, scene);
            const Pixels reference = drawn_by(reference_renderer, scene);
            for (std::size_t frame = 0; frame < scene.frames(); ++frame) {
                CAPTURE(subject.name, size.width, frame);
                const auto part = [&](const Pixels& all) {
                    const auto picture =
                        std::span(all).subspan(frame * size.pixels(), size.pixels());
                    return Pixels(picture.begin(), picture.end());
                };
                CHECK(agreement(part(ours), part(reference)) >= required_agreement);
                // Drawing nothing must not pass.
                CHECK(agreement(Pixels(size.pixels(), scene.clear_color()), part(reference)) < 0.9);
            }
        }
    }
}

TEST_CASE("the other peers are given the same scenes") {
    if (!have_llvmpipe()) {
        return;
    }
    // Its textured scenes are left out, since Burning's Video cannot turn its filter off.
    const auto [peer, name] = GENERATE(std::pair{"sdl", "particles"}, std::pair{"sdl", "tiles"},
                                       std::pair{"sdl", "upscale"}, std::pair{"burnings", "small"},
                                       std::pair{"burnings", "mesh"});
    CAPTURE(peer, name);
    const Scene scene = standard_scene(name);
    for (const Peer& each : peers()) {
        if (each.name == peer && each.make != nullptr) {
            CHECK(agreement(drawn_by(peer, scene), drawn_by(reference_renderer, scene)) >= 0.99);
        }
    }
}

TEST_CASE("the bare loop draws the picture of layer") {
    const Scene scene = standard_scene(bare_scene);
    CHECK(agreement(drawn_by(bare_renderer, scene), drawn_by(our_renderer, scene)) >= 0.99);
}

TEST_CASE("a peer sits out what it cannot draw") {
    CHECK_THROWS_AS(drawn_by("sdl", standard_scene("fill")), Unsupported);
    CHECK_THROWS_AS(drawn_by("burnings", standard_scene("particles")), Unsupported);
    CHECK_THROWS_AS(drawn_by("absent", standard_scene("fill")), Unsupported);
}

TEST_CASE("every state that OpenGL has too draws as llvmpipe does") {
    if (!have_llvmpipe()) {
        return;
    }
    using raster::Draw;
    constexpr Size size{320, 240};
    const NoiseTexture texture;
    const std::vector<raster::Vertex> vertices = scattered_triangles(size);
    const Draw below{.vertices = std::span(vertices).first(24), .transform = Eye{size}.matrix()};
    const Draw above{.vertices = std::span(vertices).last(24), .transform = Eye{size}.matrix()};
    const Surface surface{.clear_color = 0x40203040, .has_alpha = GENERATE(false, true)};
    const auto scene_with = [&](const Draw& middle) {
        return Scene(size, {{below, middle, below}}, surface);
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
    const auto sampled = [&](raster::Filter filter, raster::Wrap wrap_u, raster::Wrap wrap_v) {
        return raster::Texture{.texels = texture.view().texels + 5,
                               .width = 37,
                               .height = 91,
                               .wrap = wrap_u,
                               .wrap_v = wrap_v,
                               .filter = filter,
                               .format = raster::Format::rgba8888,
                               .stride = 4 * NoiseTexture::side};
    };
    using enum raster::Wrap;
    using raster::Filter;
    const auto in_front = [&](raster::DepthTest test) { return with({.depth_test = test}); };
    Draw equal = below;
    equal.state = {.depth_test = raster::DepthTest::equal, .blend = raster::Blend::subtract};
    Draw tinted = above;
    tinted.color = 0xff4080c0;
    Draw in_viewport = above;
    in_viewport.viewport = {-40, 30, 280, 170};
    // The same bytes read another way: (u, v) is the lightmap's, and (x, y) the texture's.
    const std::vector<std::uint16_t> indices{0, 1, 2, 9, 4, 5, 6, 7, 23};
    const Draw laid_out{.transform = above.transform,
                        .state = {.texture = sampled(Filter::bilinear, mirror, repeat),
                                  .lightmap = sampled(Filter::bilinear, clamp, mirror)},
                        .vertex_buffer = {.data = above.vertices.data(),
                                          .count = 24,
                                          .stride = sizeof(raster::Vertex),
                                          .color = offsetof(raster::Vertex, color),
                                          .uv = offsetof(raster::Vertex, x),
                                          .uv2 = offsetof(raster::Vertex, u),
                                          .color_format = raster::Format::rgba8888},
                        .indices16 = indices};
    const std::map<std::string, Draw> variants{
        {"multiply", with({.blend = raster::Blend::multiply})},
        {"premultiplied", with({.blend = raster::Blend::premultiplied})},
        {"subtract", with({.blend = raster::Blend::subtract})},
        {"equal", equal},
        {"not equal", in_front(raster::DepthTest::not_equal)},
        {"greater", in_front(raster::DepthTest::greater)},
        {"greater or equal", in_front(raster::DepthTest::greater_equal)},
        {"never", in_front(raster::DepthTest::never)},
        {"no colour", with({.color_write = false})},
        {"any size", with({.texture = sampled(Filter::nearest, repeat, mirror)})},
        {"bilinear", with({.texture = sampled(Filter::bilinear, repeat, clamp)})},
        {"bilinear, mirrored", with({.texture = sampled(Filter::bilinear, mirror, mirror)})},
        {"lightmap", with({.lightmap = sampled(Filter::bilinear, repeat, repeat)})},
        {"layout", laid_out},
        {"draw colour", tinted},
        {"viewport", in_viewport},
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
        const Pixels reference = drawn_by(reference_renderer, scene);
        CHECK(agreement(ours, reference) >= 0.997);
        CHECK((!surface.has_alpha || agreement(alphas(ours), alphas(reference)) >= 0.997));
        CHECK(agreement(ours, plain) < 0.98);
    }
}

TEST_CASE("four samples draw as llvmpipe's do, at the edges too") {
    if (!have_llvmpipe()) {
        return;
    }
    constexpr Size size{320, 240};
    const NoiseTexture texture;
    const std::vector<raster::Vertex> vertices = scattered_triangles(size);
    raster::Texture smooth = texture.view();
    smooth.width = smooth.height = 16;
    smooth.filter = raster::Filter::bilinear;
    // Generated values outlive a pass through the test, and its texels do not.
    const std::array states{raster::State{}, raster::State{.shading = raster::Shading::smooth},
                            raster::State{.blend = raster::Blend::alpha},
                            raster::State{.texture = smooth},
                            raster::State{.shading = raster::Shading::smooth, .alpha_cutoff = 128}};
    const raster::State& state = states.at(GENERATE_COPY(range(std::size_t{0}, states.size())));
    const raster::Draw draw{.vertices = vertices, .transform = Eye{size}.matrix(), .state = state};
    const Scene scene(size, {{draw}}, {.clear_color = 0, .samples = 4, .has_alpha = true});
    const Pixels ours = drawn_by(our_renderer, scene);
    const Pixels reference = drawn_by(reference_renderer, scene);
    CHECK(agreement(ours, reference) >= 0.997);
    CHECK(agreement(alphas(ours), alphas(reference)) >= 0.997);
    CHECK(agreement(drawn_by(our_renderer, single_draw(size, draw)), reference) < 0.99);
}

TEST_CASE("mip levels are llvmpipe's, or the next where a block lies on the border of two") {
    if (!have_llvmpipe()) {
        return;
    }
    // Each level is one grey, 24 lighter than the last, so a pixel shows which it came from.
    constexpr Size size{640, 480};
    constexpr unsigned step = 24;
    raster::Texture texture{.width = 300,
                            .height = 256,
                            .filter = GENERATE(raster::Filter::nearest, raster::Filter::trilinear)};
    // llvmpipe adds a bias to a rough logarithm, which moves the borders between nearest levels.
    if (texture.filter == raster::Filter::trilinear) {
        texture.mip_bias = GENERATE(0.0F, 1.25F);
    }
    Pixels texels;
    for (unsigned level = 0; level <= 8; ++level) {
        const unsigned grey = step * (level + 1);
        texels.insert(texels.end(), (300U >> level) * (256U >> level), opaque(grey, grey, grey));
    }
    texture.texels = texels.data();
    texture.mipmaps = texels.data() + 300 * 256;
    std::vector<raster::Vertex> vertices = scattered_triangles(size);
    for (raster::Vertex& vertex : vertices) {
        vertex = {vertex.x, vertex.y, vertex.z, 0xffffffff, 8 * vertex.u, 8 * vertex.v};
    }
    const Scene scene = single_draw(
        size,
        {.vertices = vertices, .transform = Eye{size}.matrix(), .state = {.texture = texture}});
    const Pixels ours = drawn_by(our_renderer, scene);
    const Pixels reference = drawn_by(reference_renderer, scene);
    CHECK(agreement(ours, reference) >= required_agreement);
    CHECK(std::set(ours.begin(), ours.end()).size() > 5);
    std::size_t further = 0;
    for (std::size_t i = 0; i < ours.size(); ++i) {
        further += std::abs(static_cast<int>(ours[i] & 255) -
                            static_cast<int>(reference[i] & 255)) > int{step}
                       ? 1U
                       : 0U;
    }
    // Those are where two triangles cross, and either may win.
    CHECK(further < ours.size() / 10'000);
}

TEST_CASE("thin lines have llvmpipe's pixels") {
    if (!have_llvmpipe()) {
        return;
    }
    constexpr Size size{256, 256};
    Random random;
    std::vector<raster::Vertex> ends(200);
    for (raster::Vertex& end : ends) {
        end = {static_cast<float>(random.between(1, 255)),
               static_cast<float>(random.between(1, 255))};
    }
    const Scene scene = single_draw(
        size, {.vertices = ends,
               .transform = raster::pixel_space(size.width, size.height),
               .state = {.depth_test = raster::DepthTest::always, .blend = raster::Blend::alpha},
               .primitive = raster::Primitive::lines,
               .color = 0x80ffffff});
    CHECK(agreement(drawn_by(our_renderer, scene), drawn_by(reference_renderer, scene)) >= 0.997);
}
