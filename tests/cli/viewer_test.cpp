#include "cli/viewer.hpp"
#include "content/model/imported.hpp"
#include "support/catch.hpp"
#include "support/faults.hpp"

using namespace halfspace;

namespace {

// Too small for labels, so every pixel is the model's or the background's.
constexpr Size size{180, 180};

const std::string square = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n";

std::vector<Subject> obj(const std::string& text) {
    return {{"test", parse_obj(text, "test")}};
}

Assets with_toys() {
    Assets assets;
    assets.set("toys/rules.toml", "lives = 3");
    assets.set("toys/a.toml", "cube.parts = [{box = [9, 9, 9], at = [500, 0, 0], color = 'sky'}]");
    assets.set("toys/b.toml", R"(signs.parts = [
        {box = [1, 1, 1], color = 'ink 0', glow = true},
        {box = [1, 1, 1], at = [4, 0, 0], color = 'fire 2', glow = true},
        {box = [1, 1, 1], at = [0, 4, 0], color = 'green 2', glow = true},
        {box = [1, 1, 1], at = [0, 0, 4], color = 'sky 2', glow = true}])");
    return assets;
}

/// The mean place of the pixels of one colour, and how many there are.
struct Patch {
    Vec2 middle{};
    int pixels = 0;
};

Patch patch(const Image& image, Color color) {
    Patch found;
    int index = 0;
    for (const Color pixel : image.pixels()) {
        const int row = index / image.size().width;
        if (pixel == color) {
            found.middle = found.middle + Vec2{to_float(index % image.size().width), to_float(row)};
            ++found.pixels;
        }
        ++index;
    }
    found.middle = found.middle * (1 / to_float(found.pixels));
    return found;
}

} // namespace

TEST_CASE("the heat map counts layers") {
    std::string text = square;
    for (std::size_t layers = 1; layers <= 10; ++layers, text += "f 4 3 2 1\n") {
        Viewer viewer(obj(text), {}, {});
        viewer.orbit = {0, 0};
        viewer.mode = ViewMode::overdraw;
        const Image& image = viewer.render(size);
        const Overdraw overdraw = viewer.counters().overdraw;
        // The diagonal is 2 and the picture 2.25 high.
        CHECK(overdraw.pixels == Approx(2 * 80 * 80).epsilon(0.02));
        CHECK(overdraw.mean() == static_cast<double>(layers));
        CHECK(overdraw.deepest == static_cast<int>(layers));
        CHECK(patch(image, heat_colors[std::min<std::size_t>(layers, 8)]).pixels ==
              static_cast<int>(overdraw.pixels));
    }
}

TEST_CASE("a model fits the picture from every side, in any shape of picture") {
    for (const auto& subjects :
         {obj(square + "v 0 0 1\nf 1 3 5\nf 2 4 5"), load_subjects("toys:cube", with_toys())}) {
        Viewer viewer(subjects, {}, {});
        viewer.mode = ViewMode::overdraw;
        for (int step = 0; step < 24; ++step) {
            viewer.orbit = {to_float(step) * 37 + 5, to_float(step) * 7 - 80};
            const Size shape = step % 2 == 0 ? Size{160, 60} : Size{60, 160};
            const auto pixels = viewer.render(shape).pixels();
            CHECK(viewer.counters().overdraw.pixels > 50);
            int on_border = 0;
            for (int i = 0; i < shape.width * shape.height; ++i) {
                const bool border = i % shape.width % (shape.width - 1) == 0 ||
                                    i / shape.width % (shape.height - 1) == 0;
                on_border +=
                    border && pixels[static_cast<std::size_t>(i)] != heat_colors[0] ? 1 : 0;
            }
            CHECK(on_border == 0);
        }
    }
}

TEST_CASE("the orbit shows the side that it names") {
    Viewer viewer(load_subjects("toys:signs", with_toys()), {}, {});
    const Palette palette = load_palette({});
    const auto seen = [&](Orbit orbit, const char* color) {
        viewer.orbit = orbit;
        return patch(viewer.render(size), palette.color(color));
    };
    CHECK(seen({0, 0}, "fire 2").middle.x > 110);
    CHECK(seen({0, 0}, "green 2").middle.y < 70);
    CHECK(seen({0, 0}, "sky 2").pixels > seen({180, 0}, "sky 2").pixels);
    CHECK(seen({90, 0}, "sky 2").middle.x < 70);
    CHECK(seen({0, 90}, "sky 2").middle.y > 110);
    CHECK(seen({0, 0, 0.5F}, "sky 2").pixels ==
          Approx(seen({0, 0}, "sky 2").pixels / 4.0).epsilon(0.15));
}

TEST_CASE("the wireframe shows near edges and hides far ones") {
    const Palette palette = load_palette({});
    const auto edge_pixels = [&](const std::string& text) {
        Viewer viewer(obj(text), {}, {});
        viewer.orbit = {0, 0};
        viewer.mode = ViewMode::wireframe;
        const Image& image = viewer.render(size);
        return size.width * size.height - patch(image, palette.color("ink 1")).pixels -
               patch(image, palette.color("ink 2")).pixels;
    };
    // Four sides and a diagonal, of 113 pixels each.
    const int alone = edge_pixels(square);
    CHECK(alone == Approx(5 * 113).epsilon(0.03));
    CHECK(edge_pixels(square + "v 0 0 -.1\nv .7 0 -.1\nv 0 .7 -.1\nf -3 -2 -1") < alone + 20);
    CHECK(edge_pixels(square + "v 0 0 .1\nv .7 0 .1\nv 0 .7 .1\nf -3 -2 -1") > alone + 60);
}

TEST_CASE("a triangle without area shows as a line") {
    Viewer viewer(obj("v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3"), {}, {});
    viewer.orbit = {0, 0};
    const int blank = patch(viewer.render(size), load_palette({}).color("ink 1")).pixels;
    CHECK(size.width * size.height - blank == 160);
}

TEST_CASE("counters are the same in every mode, and a TOML model is culled") {
    Viewer viewer(load_subjects("toys:cube", with_toys()), {}, {});
    for (const ViewMode mode : {ViewMode::shaded, ViewMode::wireframe, ViewMode::overdraw}) {
        viewer.mode = mode;
        viewer.render({640, 360}, "a hint");
        CHECK(viewer.counters().stats.submitted == 12);
        CHECK(viewer.counters().stats.binned == 6);
        CHECK(viewer.counters().overdraw.mean() == 1);
    }
}

TEST_CASE("points are drawn, and materials colour faces") {
    Viewer cloud(obj("v 0 0 0\nv 1 0 0\nv 0 1 0"), {}, {});
    CHECK(patch(cloud.render(size), load_palette({}).color("teal 3")).pixels == 3 * 4 * 4);

    const auto green = [](const std::string&) { return "newmtl g\nKd 0 1 0\n"; };
    Viewer painted({{"p", parse_obj("mtllib m\nusemtl g\n" + square, "p", {green})}}, {}, {});
    const Color middle = painted.render(size).pixels()[90 * 180 + 90];
    CHECK((middle & 0xff00ff) == 0);
    CHECK((middle & 0xff00) > 0x4000);
}

TEST_CASE("a game's models are found by name") {
    Viewer viewer(load_subjects("Toys", with_toys()), {}, {});
    for (const char* name : {"cube", "signs", "cube"}) {
        CHECK(viewer.subject().name == name);
        viewer.render(size);
        CHECK(viewer.counters().stats.submitted == viewer.subject().triangles());
        viewer.next_subject();
    }
    CHECK(fault_of([] { return load_subjects("toys:cub", with_toys()); }) ==
          "toys: no model 'cub'; did you mean 'cube'?");
    CHECK(fault_of([] { return load_subjects("tos", with_toys()); }) ==
          "tos: this is neither a file nor a game; did you mean 'toys'?");
}
