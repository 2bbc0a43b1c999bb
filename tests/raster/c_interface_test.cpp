// The shared library's C interface against the C++ one. library_test.sh uses it from real C.
#include <halfspace/raster.h>

#include "raster/scenes.hpp"
#include "support/catch.hpp"

#include <cstring>

using namespace halfspace::raster;
using namespace halfspace::raster::test;

namespace {

template <class Enum>
constexpr std::uint8_t byte(Enum value) {
    return static_cast<std::uint8_t>(value);
}

/// Whether C's enumerators, listed in the order of C++'s, count from 0 to its `last`.
template <class Enum>
constexpr bool counts_to(Enum last, std::initializer_list<int> values) {
    int expected = 0;
    for (const int value : values) {
        if (value != expected++) {
            return false;
        }
    }
    return expected == byte(last) + 1;
}

static_assert(counts_to(Format::rgba8888, {hs_format_xrgb8888, hs_format_rgb565, hs_format_argb8888,
                                           hs_format_rgba8888}));
static_assert(counts_to(Alpha::premultiplied, {hs_alpha_straight, hs_alpha_premultiplied}));
static_assert(counts_to(Wrap::mirror, {hs_wrap_repeat, hs_wrap_clamp, hs_wrap_mirror}));
static_assert(counts_to(Filter::trilinear,
                        {hs_filter_nearest, hs_filter_bilinear, hs_filter_trilinear}));
static_assert(counts_to(Primitive::points,
                        {hs_primitive_triangles, hs_primitive_lines, hs_primitive_points}));
static_assert(counts_to(Shading::smooth, {hs_shading_flat, hs_shading_smooth}));
static_assert(counts_to(Cull::front, {hs_cull_none, hs_cull_back, hs_cull_front}));
static_assert(counts_to(Backend::avx2, {hs_backend_scalar, hs_backend_simd128, hs_backend_avx2}));
static_assert(counts_to(DepthTest::never, {hs_depth_always, hs_depth_less, hs_depth_less_equal,
                                           hs_depth_equal, hs_depth_not_equal, hs_depth_greater,
                                           hs_depth_greater_equal, hs_depth_never}));
static_assert(counts_to(Blend::subtract,
                        {hs_blend_opaque, hs_blend_alpha, hs_blend_additive, hs_blend_multiply,
                         hs_blend_premultiplied, hs_blend_subtract}));
static_assert(counts_to(Status::bad_depth, {hs_ok, hs_bad_target, hs_bad_count, hs_bad_index,
                                            hs_bad_texture, hs_bad_state, hs_out_of_memory,
                                            hs_bad_layout, hs_bad_viewport, hs_bad_depth}));

// A change to any of these needs another HS_ABI_VERSION.
static_assert(sizeof(void*) != 8 ||
              (HS_ABI_VERSION == 1 && sizeof(HsTexture) == 48 && sizeof(HsDraw) == 344 &&
               sizeof(HsFrame) == 96 && sizeof(HsResult) == 48));

using CRenderer = std::unique_ptr<HsRenderer, decltype(&hs_destroy_renderer)>;

CRenderer c_renderer(std::uint8_t backend = hs_best_backend()) {
    return {hs_create_renderer(backend), hs_destroy_renderer};
}

HsRect to_c(const Rect& r) {
    return {r.x, r.y, r.width, r.height};
}

HsTexture to_c(const Texture& t) {
    return {t.texels,       t.width,        t.height, byte(t.wrap), byte(t.wrap_v.value_or(t.wrap)),
            byte(t.filter), byte(t.format), t.stride, t.mipmaps,    t.mip_bias,
            t.max_level};
}

HsDraw to_c(const Draw& d) {
    const State& s = d.state;
    const VertexBuffer& b = d.vertex_buffer;
    HsDraw draw{reinterpret_cast<const HsVertex*>(d.vertices.data()),
                d.vertices.size(),
                d.indices.data(),
                d.indices.size() + d.indices16.size(),
                {},
                {byte(s.shading), byte(s.cull), byte(s.depth_test), s.depth_write, s.depth_bias,
                 byte(s.blend), to_c(s.texture), s.alpha_cutoff, s.stipple, s.dither_bits,
                 s.fog_color, to_c(s.scissor), to_c(s.lightmap), s.color_write},
                {d.fog[0], d.fog[1], d.fog[2], d.fog[3]},
                byte(d.primitive),
                d.size,
                {b.data, b.count, b.stride, b.position, b.color, b.uv, b.uv2, b.dimensions,
                 byte(b.color_format)},
                d.indices16.data(),
                d.color,
                d.viewport.has_value(),
                to_c(d.viewport.value_or(Rect{0, 0, 0, 0}))};
    std::memcpy(draw.transform.m, d.transform.data(), sizeof draw.transform.m);
    return draw;
}

void count_calls(void* user, int count, void (*job)(void*, int), void* context) {
    ++*static_cast<int*>(user);
    while (count-- > 0) {
        job(context, count);
    }
}

} // namespace

TEST_CASE("through C, every feature gives the bytes that it gives through C++") {
    const CRenderer through_c = c_renderer();
    Renderer renderer;
    int parallel_calls = 0;
    for (int number = 0; number < 400; ++number) {
        CAPTURE(number);
        const Scene scene = number < 200 ? wild_feature_scene(static_cast<std::uint64_t>(number))
                                         : feature_scene(number * 37 % feature_count);
        // Bottom-up, so that the stride counts.
        Picture expected(scene.width, scene.height, 0x80402010);
        std::vector<Depth> expected_depth(4 * expected.pixels.size(), far_depth / 2);
        Picture picture = expected;
        std::vector<Depth> depth = expected_depth;
        Frame frame = scene.frame;
        frame.target = {&expected.at(0, scene.height - 1),
                        scene.width,
                        scene.height,
                        -4 * scene.width,
                        frame.target.format,
                        frame.target.alpha};
        frame.depth.values = expected_depth;
        const Result wanted = renderer.render(frame, scene.draws);

        const HsFrame c_frame{
            {&picture.at(0, scene.height - 1), scene.width, scene.height, frame.target.stride,
             byte(frame.target.format), byte(frame.target.alpha)},
            frame.clear,
            frame.clear_color,
            {count_calls, &parallel_calls, 3},
            {depth.data(), depth.size(), frame.depth.clear, frame.depth.clear_value},
            frame.samples};
        std::vector<HsDraw> draws(scene.draws.size());
        std::transform(scene.draws.begin(), scene.draws.end(), draws.begin(),
                       [](const Draw& draw) { return to_c(draw); });
        const HsResult result = hs_render(through_c.get(), &c_frame, draws.data(), draws.size());
        REQUIRE(result.status == hs_ok);
        REQUIRE(differences(picture, expected) == 0);
        REQUIRE((depth == expected_depth));
        REQUIRE(result.stats.submitted == wanted.stats.submitted);
        REQUIRE(result.stats.clipped == wanted.stats.clipped);
        REQUIRE(result.stats.binned == wanted.stats.binned);
        REQUIRE((result.stats.blocks_shaded == 0) == (wanted.stats.blocks_shaded == 0));
    }
    CHECK(parallel_calls > 0);
}

TEST_CASE("C's defaults draw as C++'s do") {
    const std::array<Color, 6> texels{0x80ff0000, 0xff00ff00, 0xff0000ff,
                                      0,          0x40ffffff, 0xffffff00};
    std::vector<Vertex> vertices = rectangle(1, 1, 9, 8, 0.5F, 0xffffffff);
    vertices[1].u = 9;
    const std::vector<Vertex> behind = rectangle(-1, -1, 0, 1, 0.75F, one);

    Texture texture{texels.data(), 3, 2};
    HsTexture c_texture = hs_default_texture(texels.data(), 3, 2);
    std::vector<Color> levels(mipmap_size(texture));
    std::vector<Color> c_levels(hs_mipmap_size(&c_texture));
    REQUIRE(build_mipmaps(texture, levels) == Status::ok);
    REQUIRE(hs_build_mipmaps(&c_texture, c_levels.data(), c_levels.size(), hs_alpha_straight) ==
            hs_ok);
    CHECK(c_levels == levels);

    std::array draws{hs_default_draw(), hs_default_draw()};
    draws[0].vertices = reinterpret_cast<const HsVertex*>(vertices.data());
    draws[0].vertex_count = 6;
    draws[0].transform = hs_pixel_space(10, 10);
    draws[0].state.blend = hs_blend_alpha;
    draws[0].state.texture = c_texture;
    draws[1].vertex_buffer.data = behind.data();
    draws[1].vertex_buffer.count = 6;
    draws[1].vertex_buffer.stride = sizeof(Vertex);
    Picture picture(10, 10, 7);
    const HsFrame frame = hs_default_frame(picture.pixels.data(), 10, 10);
    REQUIRE(hs_render(c_renderer().get(), &frame, draws.data(), 2).status == hs_ok);
    CHECK(differences(
              picture,
              render(best_backend(), 10, 10,
                     {flat_draw(vertices, 10, 10, {.blend = Blend::alpha, .texture = texture}),
                      {.vertex_buffer = {behind.data(), 6, sizeof(Vertex)}}})) == 0);
}

TEST_CASE("C's null pointers are refused with a status") {
    const CRenderer renderer = c_renderer();
    Color pixel = 7;
    HsFrame frame = hs_default_frame(&pixel, 1, 1);
    CHECK(hs_render(nullptr, &frame, nullptr, 0).status == hs_out_of_memory);
    CHECK(hs_render(renderer.get(), nullptr, nullptr, 0).status == hs_bad_target);
    CHECK(hs_render(renderer.get(), &frame, nullptr, 1).status == hs_bad_count);
    for (std::size_t HsDraw::* count : {&HsDraw::vertex_count, &HsDraw::index_count}) {
        std::array draws{hs_default_draw(), hs_default_draw()};
        draws[1].*count = 3;
        const HsResult result = hs_render(renderer.get(), &frame, draws.data(), 2);
        CHECK(result.status == hs_bad_layout);
        CHECK(result.draw == 1);
    }
    frame.depth.count = 1;
    CHECK(hs_render(renderer.get(), &frame, nullptr, 0).status == hs_bad_depth);
    CHECK(pixel == 7);

    HsTexture texture = hs_default_texture(&pixel, 2, 2);
    CHECK(hs_mipmap_size(nullptr) == 0);
    CHECK(hs_build_mipmaps(nullptr, &pixel, 1, hs_alpha_straight) == hs_bad_texture);
    CHECK(hs_build_mipmaps(&texture, nullptr, 1, hs_alpha_straight) == hs_bad_texture);
    hs_destroy_renderer(nullptr);
}

TEST_CASE("C is told of the same back ends and statuses") {
    for (const Backend backend : all_backends) {
        CHECK(hs_backend_available(byte(backend)) == available(backend));
        CHECK(std::string(hs_backend_name(byte(backend))) == name(backend));
        CHECK(hs_renderer_backend(c_renderer(byte(backend)).get()) ==
              byte(Renderer(backend).backend()));
    }
    CHECK(hs_best_backend() == byte(best_backend()));
    CHECK(std::string(hs_describe(hs_bad_layout)) == describe(Status::bad_layout));
    CHECK(hs_abi_version() == HS_ABI_VERSION);
    CHECK(std::string(hs_version()) == HALFSPACE_VERSION);
}
