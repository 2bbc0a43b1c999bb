// Models and pictures from other programs: as they are read, in the viewer, and as a game draws
// them.
#include "cli/viewer.hpp"
#include "support/canvas.hpp"
#include "support/catch.hpp"
#include "support/edits.hpp"
#include "support/faults.hpp"
#include "support/model_files.hpp"

using namespace halfspace;
using namespace halfspace::test;

namespace {

using Beside = std::map<std::string, std::string>;

constexpr Color pure_red = 0xffff0000;
constexpr Color pure_blue = 0xff0000ff;
const std::string quad = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";
const std::string quad_face = "f 1/1 2/2 3/3 4/4\n";

ImportedMesh with_material(const std::string& mtl, Beside files = {}) {
    files["m.mtl"] = mtl;
    return parse_model_file("mtllib m.mtl\nusemtl a\n" + quad + quad_face, "f", linked(files));
}

Color viewed(const ImportedMesh& mesh, std::size_t x, std::size_t y, float yaw = 0) {
    Viewer viewer({{"m", mesh}}, {}, {});
    viewer.orbit = {yaw, 0};
    return viewer.render({40, 40}).pixels()[40 * y + x];
}

bool is_red(Color color) {
    return (color & 0xffff) == 0 && (color >> 16 & 0xff) > 200;
}

bool is_blue(Color color) {
    return (color & 0xffff00) == 0 && (color & 0xff) > 200;
}

Mesh mesh_of(const std::string& table) {
    Assets assets;
    assets.set("g/p.png", png_of(2, {pure_red, pure_blue, 0, 0xff00ff00}));
    assets.set("g/sub/m.glb", glb_of(gltf_json));
    assets.set("g/models.toml", "[m]\n" + table);
    const Palette palette = load_palette(assets);
    return {load_models(assets, "g/models.toml", palette)["m"], palette};
}

} // namespace

TEST_CASE("a material has the colour that its author saw") {
    const auto color = [](const char* mtl) { return with_material(mtl).colors.at(0); };
    CHECK(color("newmtl a\nKd 0 0 0") == 0xff000000);
    CHECK(color("newmtl a\nKd 255 128 0") == 0xffff8000);
    CHECK(color("newmtl a\nKd 1.2 0.2 0") == 0xffff3300);
    CHECK(color("# Blender 4.1 MTL File\nnewmtl a\nKd 1 0.5 0.001") == 0xffffbc03);
    CHECK(color("newmtl a\nKd 1 0 0\nd 0.2\nTr 0") == 0x33ff0000);
    CHECK(color("newmtl a\nKd 1 0 0\nTr 0.8") == 0x33ff0000);
    CHECK(color("newmtl a\nKd 1 0 0\nTr 1") == pure_red);
    CHECK(color("newmtl a\nKd 0 0 0\nKe 0 0 1") == pure_blue);
    for (std::uint32_t channel = 11; channel < 256; ++channel) {
        CHECK(linear_to_channel(std::pow((channel / 255.0 + 0.055) / 1.055, 2.4)) == channel);
    }
}

TEST_CASE("a texture is upright, wherever the exporter said that it was") {
    const Beside files{{"maps/my p.png", png_of(2, {pure_red, pure_blue, pure_blue, pure_blue})}};
    for (const std::string name : {"maps/my p.png", "-s 1 1 1 -bm 0.5 maps\\my p.png",
                                   "C:\\art\\maps\\my p.png", "../../maps/my p.png"}) {
        const ImportedMesh mesh = with_material("newmtl a\nKd 0 0 0\nmap_Kd " + name, files);
        CHECK(mesh.warnings.empty());
        CHECK((is_red(viewed(mesh, 14, 14)) && is_blue(viewed(mesh, 26, 14))));
        CHECK(is_blue(viewed(mesh, 14, 26)));
    }
    const ImportedMesh outside =
        with_material("newmtl a\nmap_Kd ../p.png", {{"../p.png", files.begin()->second}});
    CHECK(outside.warnings.at(0).ends_with(
        "only the model's folder is looked in; put the file there"));
}

TEST_CASE("one missing file or short face costs no more than itself") {
    const ImportedMesh mesh =
        parse_model_file("mtllib gone.mtl sub/b.mtl\nusemtl a\n" + quad + quad_face + "f 1 2", "f",
                         linked({{"sub/b.mtl", "newmtl a\nKd 1 0 0\nmap_Kd gone.png"}}));
    CHECK(mesh.colors == std::vector{pure_red, pure_red});
    CHECK(mesh.warnings.size() == 3);
}

TEST_CASE("vertices have their colours, as shares or out of 255") {
    const auto corners = [](const std::string& text) {
        return parse_model_file(text + "f 1 2 3", "f").coat(0).colors;
    };
    CHECK(corners("v 0 0 0 1 0 0\nv 1 0 0 0 0 1\nv 0 1 0 0 0 0\n") ==
          std::array{pure_red, pure_blue, 0xff000000});
    CHECK(corners("v 0 0 0 1 0 0\nv 1 0 0 0 0 255\nv 0 1 0 0 0 0\n") ==
          std::array{0xff010000, pure_blue, 0xff000000});
}

TEST_CASE("the viewer shows each side's material, what is behind glass, and a black model") {
    const auto two = [](const std::string& second, const std::string& faces) {
        return parse_model_file(
            "mtllib m\n" + quad + "usemtl a\nf 1 2 3 4\nusemtl b\n" + faces, "f",
            linked({{"m", "newmtl a\nKd 1 0 0\nnewmtl b\nKd 0 0 1\n" + second}}));
    };
    CHECK(is_red(viewed(two("", "f 4 3 2 1"), 20, 18)));
    CHECK(is_blue(viewed(two("", "f 4 3 2 1"), 20, 18, 180)));
    const Color both = viewed(two("d 0.5", "v -1 -1 1\nv 1 -1 1\nv 0 1 1\nf 5 6 7"), 20, 20);
    CHECK(((both >> 16 & 0xff) > 90 && (both & 0xff) > 90));
    const ImportedMesh black = with_material("newmtl a\nKd 0 0 0");
    CHECK(viewed(black, 20, 20) == 0xff000000);
    CHECK((viewed(black, 0, 0) & 0xff) > 150);
}

TEST_CASE("a glTF scene is read from one file or several") {
    const std::string apart = replaced(
        replaced(gltf_json, "\"byteLength\": 160", "\"byteLength\": 160, \"uri\": \"a%20b.bin\""),
        "{\"bufferView\": 1}", "{\"uri\": \"t/c+d.png\"}");
    const Beside files{{"a b.bin", gltf_buffer()}, {"t/c+d.png", png_of(2, {pure_red, pure_blue})}};
    for (const std::string& bytes : {glb_of(gltf_json), apart}) {
        const ImportedMesh mesh = parse_model_file(bytes, "f", linked(files));
        CHECK(mesh.warnings.empty());
        CHECK(mesh.center == std::array{11.0, 1.0, 0.0});
        CHECK(mesh.colors == std::vector{0xffffbc7f});
        CHECK(mesh.coat(0).uv[1] == Vec2{1, 0});
        CHECK(mesh.materials.at(0).texture->texels == std::vector{pure_red, pure_blue});
    }
    const std::string mirrored =
        replaced(gltf_json, "{\"mesh\": 0}", "{\"mesh\": 0, \"scale\": [-1, 1, 1]}");
    CHECK(parse_model_file(glb_of(mirrored), "f").triangles == std::vector{0U, 2U, 1U});
}

TEST_CASE("a glTF file or a picture that lies, or asks too much, is refused") {
    const auto fault = [](const std::string& from, const std::string& to) {
        return fault_of(
            [&] { return parse_model_file(glb_of(replaced(gltf_json, from, to)), "f"); });
    };
    CHECK(fault("{\"mesh\": 0}", "{\"children\": [0]}").ends_with("is its own child"));
    CHECK(fault("\"count\": 3", "\"count\": 6").ends_with("past the end of buffer view 0"));
    CHECK(fault("\"count\": 3", "\"count\": 4000000000").ends_with("3000000 vertices"));
    CHECK(fault("\"count\": 3", "\"count\": 2").ends_with("past the last of 2 vertices"));
    CHECK(fault("\"material\": 0", "\"material\": 7") == "f: there is no material 7");
    CHECK(fault("160", "168").ends_with("cut short or too long"));
    CHECK(fault("96", "97").ends_with("past the end of its buffer"));
    CHECK(fault("\"2.0\"", std::string(9999, '[')).ends_with("32 deep"));
    CHECK(fault("160", "160, \"uri\": \"../a.bin\"").ends_with("put the file there"));
    CHECK(fault_of([] {
              return Bitmaps().decode(png_file(4097, 9, ""), "p");
          }).ends_with("4096 pixels a side"));
    CHECK(
        fault_of([] { return Bitmaps().decode(png_file(9, 9, "x"), "p"); }).ends_with("cut short"));
}

TEST_CASE("a sprite is upright, cut out, and as a billboard the same from any side") {
    const Mesh sprite = mesh_of("billboard = 'upright'\nparts = [{ sprite = 'p.png', size = 10 }]");
    Canvas canvas;
    for (const float yaw : {180.F, 90.F, 0.F, 0.5F}) {
        if (yaw == 0.5F) {
            sprite.draw_flat(canvas.list, {50, 50}, 80);
        } else {
            canvas.list.look({.attitude = {yaw}, .height = 10});
            sprite.stamp(canvas.list, {});
        }
        canvas.paint();
        CHECK(canvas.at(25, 25) == pure_red);
        CHECK(canvas.at(75, 25) == pure_blue);
        CHECK(canvas.at(25, 75) == Canvas::blank);
    }
}

TEST_CASE("a textured mesh mirrors, flashes, and is the same on every back end") {
    const Mesh mesh =
        mesh_of("parts = [{ box = [4, 4, 4], at = [3, 0, 0], texture = 'p.png', mirror = 'x' },"
                "{ file = 'sub/m.glb', size = 1, at = [0, 4, 0] }]");
    const auto draw = [&](raster::Backend backend, const Finish& finish) {
        Canvas canvas(100, 100, backend);
        canvas.list.look({.attitude = {180}, .height = 10});
        mesh.draw(canvas.list, {}, {.finish = finish});
        canvas.paint();
        return canvas.pixels;
    };
    const std::vector<Color> plain = draw(raster::Backend::scalar, {});
    CHECK(plain == draw(raster::best_backend(), {}));
    CHECK(((plain[4070] & 0xffff) == 0 && (plain[4090] & 0xffff00) == 0));
    CHECK((plain[4030] == plain[4070] && plain[4010] == plain[4090]));
    CHECK(draw(raster::best_backend(), {.fade = 1})[4070] == white);
}
