#include "content/text/label.hpp"
#include "draw/shapes.hpp"
#include "draw/sky.hpp"
#include "support/canvas.hpp"
#include "support/catch.hpp"

using namespace halfspace;

namespace {

constexpr Color red = 0xffff0000;
constexpr Color green = 0xff00ff00;
constexpr Color blue = 0xff0000ff;

// A square that faces the default camera, which shows one unit a pixel.
void square(DrawList& list, Layer layer, float half, float z, Color color) {
    list.quad(layer, {{{half, -half, z}, {-half, -half, z}, {-half, half, z}, {half, half, z}}},
              color);
}

Font font_from(const std::string& characters, const std::string& pixels) {
    Assets assets;
    assets.set("font.toml",
               "[[block]]\ncharacters = '" + characters + "'\npixels = '''\n" + pixels + "'''\n");
    return Font(assets);
}

} // namespace

TEST_CASE_METHOD(Canvas, "a rectangle covers exactly its dots") {
    list.rect({3, 4, 5, 2}, red);
    list.rect({20, 20, -5, 5}, red);
    paint();
    CHECK(covered() == 10);
    CHECK(at(3, 4) == red);
    CHECK(at(7, 5) == red);
}

TEST_CASE("a dot is two pixels on a picture of 480 lines") {
    Canvas canvas(640, 480);
    CHECK(canvas.list.width() == 320);
    canvas.list.rect({1, 1, 1, 1}, red);
    canvas.paint();
    CHECK(canvas.covered() == 4);
    CHECK(canvas.at(3, 3) == red);
}

TEST_CASE_METHOD(Canvas, "layers stack the same way in whatever order they are filled") {
    list.rect({49, 49, 2, 2}, white);
    square(list, Layer::glow, 5, -1, green);
    list.rect({0, 0, 100, 100}, 0xff000000, Layer::sky);
    square(list, Layer::solid, 10, 0, red);
    square(list, Layer::solid, 8, 5, blue);
    list.rect({30, 30, 40, 40}, blue, Layer::distant);
    list.rect({30, 30, 40, 40}, green, Layer::distant);
    paint();
    CHECK(count(white) == 4);
    CHECK(count(0xffffff00) == 100 - 4);
    CHECK(count(red) == 400 - 100);
    CHECK(count(green) == 1600 - 400);
    CHECK(count(0xff000000) == 10000 - 1600);
}

TEST_CASE_METHOD(Canvas, "plain triangles share a draw until something else comes between") {
    const std::array<raster::Vertex, 3> kept{};
    const Pose moved{.position = {1, 0, 0}};
    const auto plain = [&] { list.triangle(Layer::solid, {}, {}, {}, red); };
    plain();
    plain();
    CHECK(list.add(Layer::solid, 9, moved).size() == 9);
    plain();
    list.show(Layer::solid, kept);
    plain();
    list.look({.focus = {5, 0, 0}});
    plain();

    std::vector<std::size_t> sizes;
    for (const raster::Draw& draw : list.finish()) {
        sizes.push_back(draw.vertices.size());
    }
    CHECK(sizes == std::vector<std::size_t>{6, 9, 3, 3, 3, 3});
}

TEST_CASE_METHOD(Canvas, "shadows that overlap are no darker than one") {
    square(list, Layer::solid, 20, 0, red);
    square(list, Layer::shadow, 8, 0, with_alpha(blue, 0.5F));
    square(list, Layer::shadow, 8, 0, with_alpha(blue, 0.5F));
    paint();
    CHECK(count(blue) == 16 * 16 / 2);
}

TEST_CASE_METHOD(Canvas, "discs, streaks and rings face the camera and have the right areas") {
    const auto area = [&](auto draw) {
        list.look({.attitude = {30, -90}});
        draw();
        paint();
        return covered();
    };
    // A decagon is 2.939 r^2, a kite half its diagonals' product, and an 18-gon 3.078 r^2.
    CHECK(area([&] { draw_disc(list, Layer::solid, {}, 30, red); }) == Approx(2645).margin(25));
    CHECK(area([&] { draw_streak(list, Layer::solid, {30, 0, 0}, {-30, 0, 0}, 20, red); }) ==
          Approx(600).margin(12));
    CHECK(area([&] { draw_ring(list, Layer::solid, {}, 20, 30, red); }) == Approx(1539).margin(20));
}

TEST_CASE_METHOD(Canvas, "text is the font's pixels inside a dark outline") {
    list.text(10, 10, "T");
    paint();
    std::string picture;
    for (int y = 8; y < 19; ++y) {
        for (int x = 8; x < 18; ++x) {
            picture += at(x, y) == blank ? ' ' : ((at(x, y) & 0xff) > 128 ? '#' : '.');
        }
        picture += '|';
    }
    CHECK(picture == "          | ........ | .######. | ...##... |   .##.   |   .##.   |   .##.   |"
                     "   .##.   |   .##.   |   ....   |          |");
}

TEST_CASE_METHOD(Canvas, "text aligns, scales, and makes do for characters that the font lacks") {
    const auto picture = [&](int x, std::string_view line, TextStyle style = {}) {
        list.text(x, 10, line, style);
        paint();
        return pixels;
    };
    CHECK(list.font().width("TIT") == 18);
    CHECK(picture(50, "TIT", {.align = Align::right}) == picture(32, "TIT"));
    CHECK(picture(50, "TIT", {.align = Align::centre}) == picture(41, "TIT"));
    CHECK(picture(5, "abc") == picture(5, "ABC"));
    CHECK(picture(5, "\xe9") == picture(5, "?"));
    const int small = covered();
    picture(5, "?", {.scale = 3});
    CHECK(covered() == 9 * small);
}

TEST_CASE("a faulty font names its line") {
    CHECK(font_from("AB", "#. #\n.# #\n").width("AB") == 4);
    CHECK_THROWS_WITH(font_from("AB", "#. #\n.#\n"),
                      "font.toml:5: expected one group of pixels for each character");
    CHECK_THROWS_WITH(font_from("AB", "#. #\n.## #\n"),
                      "font.toml:5: a character's rows must be equally long, at most 16 pixels");
}

TEST_CASE("labels join words and numbers") {
    CHECK(std::string(Label("A", 12, " ", Digits{7, 3}, Digits{-7, 3})) == "A12 007-007");
    CHECK(std::string(Label(-2147483647 - 1)) == "-2147483648");
    CHECK(std::string(Label(std::string(63, 'x'), 123)) == std::string(63, 'x') + "1");
}

TEST_CASE("colours mix channel by channel") {
    CHECK(mix_colors(0xff000080, 0xff804000, 0.25F) == 0xff201060);
    CHECK(mix_colors(red, blue, -1) == red);
    CHECK(mix_colors(red, blue, 1) == blue);
    CHECK(with_alpha(red, 0.5F) == 0x80ff0000);
}

TEST_CASE("a sky fills any screen, and its stars drift") {
    const Sky sky(
        Toml::parse("nebula = ['ink 0', 'ink 1']\nstars = 40\nstar_colors = ['fire 4']\n"
                    "planets = [{ at = [0.5, 0.5], radius = 0.25, night = 'teal 1', "
                    "bands = ['teal 1', 'teal 1', 'teal 1', 'teal 1', 'teal 1', 'teal 1'] }]",
                    "sky.toml"),
        load_palette({}));
    Canvas canvas(641, 483);
    sky.draw(canvas.list, {});
    canvas.paint();
    CHECK(canvas.count(Canvas::blank) == 0);
    CHECK(canvas.count(0xff11697a) == Approx(3.14 * 121 * 121).epsilon(0.08));
    const std::vector<Color> before = canvas.pixels;
    sky.draw(canvas.list, {9, 0});
    canvas.paint();
    CHECK((canvas.pixels != before));
}

TEST_CASE("a sky leaves out what a cover hides, and the picture is the same") {
    const Sky sky(Toml::parse("nebula = ['ink 0', 'sky 1']\nstars = 200\nstar_colors = ['fire 4']\n"
                              "planets = [{ at = [0.8, 0.9], radius = 0.4, night = 'teal 1', "
                              "bands = ['teal 1', 'teal 2', 'teal 3', 'teal 4'] }]",
                              "sky.toml"),
                  load_palette({}));
    Canvas canvas(320, 240);
    const auto triangles_with = [&](const std::array<Vec3, 4>& corners, bool told) {
        canvas.list.look({.attitude = {.yaw = 45, .pitch = -30}, .height = 100});
        canvas.list.quad(Layer::solid, corners, white);
        sky.draw(canvas.list, {}, {},
                 told ? std::optional(Cover(canvas.list, corners)) : std::nullopt);
        return canvas.paint().submitted;
    };
    std::array floor{Vec3{-50, 0, -80}, Vec3{-50, 0, 80}, Vec3{50, 0, 80}, Vec3{50, 0, -80}};
    const auto all = triangles_with(floor, false);
    const std::vector<Color> whole = canvas.pixels;
    CHECK(triangles_with(floor, true) < all * 3 / 4);
    CHECK((canvas.pixels == whole));

    // Seen from behind, it is not drawn, and hides nothing.
    std::reverse(floor.begin(), floor.end());
    CHECK(triangles_with(floor, true) == all);
}

TEST_CASE_METHOD(Canvas, "brackets leave out a corner that would lie on text") {
    const auto red_dots = [&](std::string_view words) {
        list.text(28, 28, words, {green});
        Pen{list, red}.brackets({50, 50}, 20);
        paint();
        return count(red);
    };
    const int whole = red_dots("");
    CHECK(whole > 0);
    CHECK(red_dots("AB") == whole * 3 / 4);
}
