#include "raster/reference.hpp"
#include "support/catch.hpp"

#include <cmath>
#include <limits>

using namespace halfspace::raster;
using namespace halfspace::raster::test;

namespace {

constexpr Color white = 0xffffffff;

Picture noise(int width, int height, Color always = black) {
    Random random(1);
    Picture image(width, height);
    for (Color& texel : image.pixels) {
        texel = random.word() | always;
    }
    return image;
}

Texture texture_of(const Picture& image) {
    return {image.pixels.data(), image.width, image.height};
}

/// Where the centre of a pixel falls when `texels` are stretched over `pixels`, in exact
/// arithmetic.
int texel_under(int pixel, int texels, int pixels) {
    return (2 * pixel + 1) * texels / (2 * pixels);
}

} // namespace

TEST_CASE("a picture of any size, drawn one texel to a pixel, is copied exactly") {
    const auto [width, height] = GENERATE(std::pair{256, 640}, std::pair{1, 1}, std::pair{333, 7},
                                          std::pair{max_size - 1, 2}, std::pair{3, max_size});
    const Picture image = noise(width, height);
    Texture texture = texture_of(image);
    texture.filter = GENERATE(Filter::nearest, Filter::bilinear, Filter::trilinear);
    texture.wrap = GENERATE(Wrap::repeat, Wrap::clamp, Wrap::mirror);
    std::vector<Color> levels(mipmap_size(texture));
    REQUIRE(build_mipmaps(texture, levels) == Status::ok);
    const auto quad =
        rectangle(0, 0, static_cast<float>(width), static_cast<float>(height), 0, white);
    for (const Backend backend : backends()) {
        CHECK(differences(render(backend, width, height,
                                 {flat_draw(quad, width, height, {.texture = texture})}),
                          image) == 0);
    }
}

TEST_CASE("a stretched picture has straight rows and columns, each from the right texels") {
    // The first has 120 rows of pixel centres exactly between two rows of texels.
    const auto [columns, rows, width, height] =
        GENERATE(table<int, int, int, int>({{424, 240, 1920, 1080},
                                            {320, 200, 400, 300},
                                            {500, 256, 250, 128},
                                            {317, 211, 701, 449}}));
    const bool part_of_atlas = GENERATE(false, true);
    const float w = GENERATE(1.0F, 3.0F);
    CAPTURE(columns, rows, part_of_atlas, w);
    const Picture image = part_of_atlas ? noise(512, 256) : noise(columns, rows);
    std::vector<Vertex> quad = rectangle(-w, w, w, -w, w, white);
    for (Vertex& v : quad) {
        v.u *= static_cast<float>(columns) / static_cast<float>(image.width);
        v.v *= static_cast<float>(rows) / static_cast<float>(image.height);
    }
    const Picture picture = render(best_backend(), width, height,
                                   {{.vertices = quad,
                                     .transform = perspective(0.5F, 9),
                                     .state = {.texture = texture_of(image)}}});
    Picture expected(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            expected.at(x, y) =
                image.at(texel_under(x, columns, width), texel_under(y, rows, height));
        }
    }
    CHECK(differences(picture, expected) == 0);
}

TEST_CASE("an upright quad at any place and scale reads one row of texels for each row of pixels") {
    Picture stripes = noise(1, 256);
    Random random(2);
    for (int round = 0; round < 3000; ++round) {
        std::vector<Vertex> quad = rectangle(-random.real(0, 9), -random.real(0, 9),
                                             random.real(70, 99), random.real(200, 300), 0, white);
        const float scale = random.real(-40, 40);
        for (Vertex& v : quad) {
            v.v *= scale;
        }
        std::rotate(quad.begin(), quad.begin() + round % 3, quad.begin() + 3);
        const Picture picture = render(
            best_backend(), 70, 200, {flat_draw(quad, 70, 200, {.texture = texture_of(stripes)})});
        int crooked = 0;
        for (int y = 0; y < 200; ++y) {
            const Color* row = &picture.pixels[picture.index(0, y)];
            crooked += std::count(row, row + 70, row[0]) != 70 ? 1 : 0;
        }
        CAPTURE(round);
        REQUIRE(crooked == 0);
    }
}

TEST_CASE("each mip level is the mean of the one before, by area and by alpha") {
    const auto [width, height] =
        GENERATE(std::pair{16, 16}, std::pair{37, 10}, std::pair{1, 9}, std::pair{255, 3});
    const Alpha alpha = GENERATE(Alpha::straight, Alpha::premultiplied);
    const Picture image = noise(width + 2, height, 0x01000000);
    Texture texture{.texels = &image.pixels[image.index(1, height - 1)],
                    .width = width,
                    .height = height,
                    .format = GENERATE(Format::argb8888, Format::rgba8888, Format::xrgb8888),
                    .stride = -4 * image.width};
    std::vector<Color> levels(mipmap_size(texture));
    REQUIRE(build_mipmaps(texture, levels, alpha) == Status::ok);

    std::size_t texels = 0;
    double worst = 0;
    for (int level = 1, from_width = width, from_height = height; from_width * from_height > 1;
         ++level) {
        const int to_width = std::max(from_width / 2, 1);
        const int to_height = std::max(from_height / 2, 1);
        for (int at = 0; at < to_width * to_height; ++at, ++texels) {
            // On a grid of to_width x to_height cells to each old texel, every cell is in one new
            // one.
            const int x = at % to_width;
            const int y = at / to_width;
            Channels sum{};
            double weights = 0;
            for (int cell = 0; cell < from_width * from_height; ++cell) {
                const Channels c = reference_texel(
                    texture, level - 1, (x * from_width + cell % from_width) / to_width,
                    (y * from_height + cell / from_width) / to_height);
                const double weight = alpha == Alpha::straight ? c[3] : 1;
                weights += weight;
                sum = {sum[0] + weight * c[0], sum[1] + weight * c[1], sum[2] + weight * c[2],
                       sum[3] + c[3]};
            }
            const Channels made = reference_texel(texture, level, x, y);
            for (std::size_t n = 0; n < 4; ++n) {
                worst = std::max(
                    worst,
                    std::abs(made[n] - sum[n] / (n == 3 ? from_width * from_height : weights)));
            }
        }
        from_width = to_width;
        from_height = to_height;
    }
    CHECK(texels == levels.size());
    CHECK(worst <= 0.5001);
}

TEST_CASE("mipmaps are not built without texels or room, and stop at max_level") {
    const Picture image = noise(8, 4);
    Texture texture = texture_of(image);
    std::vector<Color> levels(10, 7);
    CHECK(mipmap_size(texture) == 8 + 2 + 1);
    CHECK(build_mipmaps(texture, levels) == Status::bad_texture);
    CHECK(texture == texture_of(image));
    CHECK(levels == std::vector<Color>(10, 7));
    texture.max_level = 2;
    CHECK(build_mipmaps(texture, levels) == Status::ok);
    texture.texels = nullptr;
    CHECK(build_mipmaps(texture, levels) == Status::bad_texture);
    CHECK(mipmap_size({.width = -1, .height = 5}) == 0);
}

TEST_CASE("with mipmaps, a distant chessboard is grey and does not shimmer") {
    Picture board(64, 64);
    for (int at = 0; at < 64 * 64; ++at) {
        board.at(at % 64, at / 64) = (at + at / 64) % 2 == 0 ? white : black;
    }
    Texture texture = texture_of(board);
    std::vector<Color> levels(mipmap_size(texture));
    REQUIRE(build_mipmaps(texture, levels) == Status::ok);
    texture.filter = GENERATE(Filter::nearest, Filter::bilinear, Filter::trilinear);
    const std::vector<Vertex> floor{
        {-90, -1, 2, white, -45, 0}, {90, -1, 2, white, 45, 0}, {0, -1, 90, white, 0, 44}};
    const Picture picture = render(
        best_backend(), 64, 64,
        {{.vertices = floor, .transform = perspective(1, 100), .state = {.texture = texture}}});
    CHECK(picture.count(0xff808080) > 900);
    CHECK(picture.count(0xff808080) + picture.count(black) == 64 * 64);
}

TEST_CASE("a flat vertex buffer with positions alone is white, at depth 0") {
    const std::array<float, 6> corners{-1, -1, 3, -1, -1, 3};
    const Draw draw{
        .vertex_buffer = {.data = corners.data(), .count = 3, .stride = 8, .dimensions = 2},
        .color = 0xff123456};
    for (const Backend backend : backends()) {
        Picture picture(9, 9);
        std::vector<Depth> depth(81, 7);
        REQUIRE(
            Renderer(backend).render({.target = picture.target(), .depth = {depth}}, {&draw, 1}));
        CHECK(picture.count(0xff123456) == 81);
        CHECK(depth == std::vector<Depth>(81, 0));
    }
}

TEST_CASE("a lightmap's coordinates survive clipping, and drop a triangle if they are not finite") {
    struct Corner {
        float x, y, z, u, v, u2, v2;
    };
    const Picture image = noise(13, 9);
    Texture texture = texture_of(image);
    texture.filter = Filter::bilinear;
    // It crosses the near plane.
    std::array<Corner, 3> floor{
        {{-9, -1, -2, 0, 0, 0, 0}, {9, -1, -2, 0, 0, 2, 0}, {0, -1, 9, 0, 0, 1, 3}}};
    Draw draw{.transform = perspective(0.5F, 20),
              .state = {.texture = texture},
              .vertex_buffer = {.data = floor.data(),
                                .count = 3,
                                .stride = sizeof(Corner),
                                .uv = offsetof(Corner, u2)}};
    const Picture expected = render(best_backend(), 80, 80, {draw});
    REQUIRE(expected.count(black) < 80 * 60);
    draw.state = {.lightmap = texture};
    draw.vertex_buffer.uv = offsetof(Corner, u);
    draw.vertex_buffer.uv2 = offsetof(Corner, u2);
    CHECK(differences(render(best_backend(), 80, 80, {draw}), expected) == 0);

    floor[0].z = floor[1].z = GENERATE(-2.0F, 1.0F);
    floor[2].v2 = std::numeric_limits<float>::infinity();
    for (const Backend backend : backends()) {
        CHECK(render(backend, 80, 80, {draw}).count(black) == 80 * 80);
    }
}
