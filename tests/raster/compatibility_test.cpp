// A program written for the header of release 0.1.0, which must compile unchanged and draw what it
// drew then, but for rounding. Add nothing here that is newer.
#include <halfspace/raster.hpp>

#include "support/catch.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

using namespace halfspace::raster;

static_assert(static_cast<int>(Wrap::clamp) == 1 && static_cast<int>(Blend::additive) == 2 &&
              static_cast<int>(DepthTest::less_equal) == 2 &&
              static_cast<int>(Format::rgb565) == 1 &&
              static_cast<int>(Status::out_of_memory) == 6);
static_assert(State{} == State{} && Texture{} == Texture{});

namespace {

constexpr int width = 64;
constexpr int height = 48;
constexpr std::array<Color, 4> texels{0xffff0000, 0x8000ff00, 0xff0000ff, 0x10ffffff};
constexpr std::array<Vertex, 4> corners{{{-1, -1, 1, 0xffffffff, 0, 0},
                                         {1, -0.75F, 1.5F, 0xffffff00, 1.5F, 0},
                                         {1.25F, 2, 3, 0xc000ffff, 1.5F, 2},
                                         {-1, 1, 2, 0xffff00ff, -1, 2}}};
constexpr std::array<std::uint32_t, 6> indices{0, 1, 2, 0, 2, 3};
constexpr Matrix camera{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, -0.5F}, {0, 0, 1, 0}}};

void in_turn(void* /*user*/, int count, void (*job)(void*, int), void* context) {
    for (int i = 0; i < count; ++i) {
        job(context, i);
    }
}

/// Red, green and blue, each added up over a square of 16x16 pixels, for the twelve squares.
using Sums = std::array<int, 36>;

Sums sums_of(Frame frame, const Draw& draw) {
    std::vector<Color> pixels(std::size_t{width} * height);
    frame.target.pixels = pixels.data();
    const auto [status, position, stats] = Renderer().render(frame, {&draw, 1});
    REQUIRE(status == Status::ok);
    Sums sums{};
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        const std::size_t square = i / width / 16 * 4 + i % width / 16;
        for (std::size_t n = 0; n < 3; ++n) {
            sums.at(3 * square + n) += static_cast<int>(pixels[i] >> (16 - 8 * n) & 0xff);
        }
    }
    return sums;
}

constexpr Sums sums_in_0_1_0{4072,  8164,  13023, 3903, 7893,  24951, 4097,  8225, 14099,
                             4096,  8192,  12288, 4268, 6479,  27502, 7655,  7046, 38148,
                             3884,  12699, 11692, 4052, 9215,  12171, 29540, 4850, 8236,
                             21393, 9804,  8260,  3716, 13859, 11323, 4036,  9179, 12133};

/// A colour that is rounded the other way can move its pixel by a level of dither, which is 8.
bool drawn_as_in_0_1_0(const Frame& frame, const Draw& draw) {
    const Sums sums = sums_of(frame, draw);
    return std::equal(sums.begin(), sums.end(), sums_in_0_1_0.begin(),
                      [](int now, int then) { return std::abs(now - then) <= 2 * 8; });
}

} // namespace

TEST_CASE("descriptors of 0.1.0, filled by name, draw what they drew") {
    const Draw draw{.vertices = corners,
                    .indices = indices,
                    .transform = camera,
                    .state = {.shading = Shading::smooth,
                              .cull = Cull::back,
                              .depth_test = DepthTest::less_equal,
                              .depth_write = false,
                              .depth_bias = 0.01F,
                              .blend = Blend::alpha,
                              .texture = {.texels = texels.data(),
                                          .width = 2,
                                          .height = 2,
                                          .wrap = Wrap::clamp},
                              .alpha_cutoff = 20,
                              .stipple = true,
                              .dither_bits = 5,
                              .fog_color = 0x336699,
                              .scissor = {.x = 2, .y = 3, .width = 50, .height = 40}},
                    .fog = {0, 0, 0.25F, -0.25F},
                    .primitive = Primitive::triangles,
                    .size = 1};
    const Frame frame{.target = {.pixels = nullptr,
                                 .width = width,
                                 .height = height,
                                 .stride = 0,
                                 .format = Format::xrgb8888},
                      .clear = true,
                      .clear_color = 0x00102030,
                      .workers = {.parallel_for = in_turn, .user = nullptr, .threads = 2}};
    CHECK(drawn_as_in_0_1_0(frame, draw));
}

TEST_CASE("descriptors of 0.1.0, filled by position, draw what they drew") {
    const State state{Shading::smooth,
                      Cull::back,
                      DepthTest::less_equal,
                      false,
                      0.01F,
                      Blend::alpha,
                      {texels.data(), 2, 2, Wrap::clamp},
                      20,
                      true,
                      5,
                      0x336699,
                      {2, 3, 50, 40}};
    const Draw draw{corners, indices, camera, state, {0, 0, 0.25F, -0.25F}, Primitive::triangles,
                    1};
    const Frame frame{
        {nullptr, width, height, 0, Format::xrgb8888}, true, 0x00102030, {in_turn, nullptr, 2}};
    CHECK(drawn_as_in_0_1_0(frame, draw));
}
