// Runs the programs of rasterizer/examples, and checks what they print and the pictures they write.
#include "raster/support.hpp"
#include "support/catch.hpp"

#include <stb/stb_image.h>

#include <cstdio>
#include <sstream>

using namespace halfspace::raster;
using namespace halfspace::raster::test;

namespace {

std::string output_of(const std::string& example) {
    // NOLINTNEXTLINE(bugprone-command-processor)
    FILE* pipe = popen(("'" EXAMPLES_FOLDER "'/example_" + example).c_str(), "r");
    REQUIRE(pipe != nullptr);
    std::string text;
    for (int c = 0; (c = std::fgetc(pipe)) != EOF;) {
        text += static_cast<char>(c);
    }
    REQUIRE(pclose(pipe) == 0);
    return text;
}

Picture from_ppm(const std::string& text) {
    std::istringstream in(text);
    std::string magic;
    int width = 0;
    int height = 0;
    int most = 0;
    in >> magic >> width >> height >> most;
    Picture picture(width, height);
    for (Color& pixel : picture.pixels) {
        std::array<Color, 3> rgb{};
        in >> rgb[0] >> rgb[1] >> rgb[2];
        pixel |= rgb[0] << 16 | rgb[1] << 8 | rgb[2];
    }
    REQUIRE((in && magic == "P3" && most == 255));
    return picture;
}

Picture from_png(const std::string& file) {
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc[], decltype(&stbi_image_free)> bytes(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(file.data()),
                              static_cast<int>(file.size()), &width, &height, nullptr, 4),
        stbi_image_free);
    REQUIRE(bytes);
    Picture picture(width, height);
    const stbi_uc* rgba = bytes.get();
    for (Color& pixel : picture.pixels) {
        pixel = Color{rgba[3]} << 24 | Color{rgba[0]} << 16 | Color{rgba[1]} << 8 | rgba[2];
        rgba += 4;
    }
    return picture;
}

} // namespace

TEST_CASE("floor has sharp squares near by, and their mean at the horizon") {
    const Picture picture = from_ppm(output_of("floor"));
    CHECK(picture.count(0xfff0e0c0) > 5000);
    CHECK(picture.count(0xff802010) > 5000);
    CHECK(picture.at(160, 60) == 0xff80b0e0);
    for (int x = 0; x < picture.width; ++x) {
        REQUIRE(distance(picture.at(x, 76), 0xffb88068) <= 1);
    }
}

TEST_CASE("thumbnail has a clear background, and soft edges that are not darkened") {
    const Picture picture = from_png(output_of("thumbnail /dev/stdout"));
    CHECK(picture.at(0, 0) == 0);
    CHECK(channel(picture.at(64, 64), 3) == 255);
    int soft = 0;
    for (const Color pixel : picture.pixels) {
        if (pixel != 0 && channel(pixel, 3) != 255) {
            ++soft;
            // No face has less blue than this.
            REQUIRE(channel(pixel, 0) >= 0x80 - 2);
        }
    }
    CHECK(soft > 150);
}

TEST_CASE("pick names the nearest object under a pixel, and the point on it") {
    CHECK(output_of("pick 160 120") == "tent at 0.01 -0.01 4.00\n");
    CHECK(output_of("pick 160 60") == "hill at 0.03 2.98 12.00\n");
    CHECK(output_of("pick 20 219") == "ground at -1.40 -1.00 2.41\n");
    CHECK(output_of("pick 0 0") == "nothing\n");
}

#ifdef HAS_IMGUI
TEST_CASE("imgui_demo draws windows with white text over its background") {
    const Picture picture = from_png(output_of("imgui_demo /dev/stdout"));
    CHECK(picture.at(0, 0) == 0xff738c99);
    CHECK(picture.count(0xff738c99) < 1280 * 720 / 2);
    CHECK(picture.count(0xffffffff) > 3000);
}
#endif
