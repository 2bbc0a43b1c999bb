#include "content/file.hpp"
#include "content/model/model.hpp"
#include "measure.hpp"
#include "support/catch.hpp"
#include "support/faults.hpp"

using namespace halfspace;

namespace {

ModelSet load(const std::string& text) {
    Assets assets;
    assets.set("f", text);
    return load_models(assets, "f", load_palette(assets));
}

Model one_part(const std::string& keys) {
    return load("[m]\ncolor = 'sky'\nparts = [\n{" + keys + "}]")["m"];
}

std::string fault(const std::string& keys) {
    return fault_of([&] { return one_part(keys); });
}

void check_part(const std::string& keys, double expected_volume, Vec3 low, Vec3 high) {
    CAPTURE(keys);
    const Model model = one_part(keys);
    Solid solid;
    for (const Face& face : model.groups[0].faces) {
        solid.push_back(face.corners);
    }
    CHECK(closed(solid));
    CHECK(volume(solid) == Approx(expected_volume).epsilon(1e-4));
    CHECK(length(model.bounds.low - low) < 1e-5);
    CHECK(length(model.bounds.high - high) < 1e-5);
}

} // namespace

TEST_CASE("parts are scaled, turned and placed in that order") {
    check_part("box = [2, 2, 2], scale = [1, 2, 3], yaw = 90, at = [10, 0, 0]", 48, {7, -2, -1},
               {13, 2, 1});
    check_part("hull = [[0,0,0], [1,0,0], [0,2,0], [0,0,3]], pitch = 90", 1, {0, 0, -2}, {1, 3, 0});
    check_part("hull = [[1,0,0], [0,2,0], [0,0,0], [0,0,3]], symmetry = 'x'", 2, {-1, 0, 0},
               {1, 2, 3});
}

TEST_CASE("an axis lays an outline out as it is seen") {
    const std::string wedge = "prism = [[0, 0], [3, 0], [0, 2]], height = 1";
    check_part(wedge, 3, {0, -0.5F, 0}, {3, 0.5F, 2});
    check_part(wedge + ", axis = 'x'", 3, {-0.5F, 0, 0}, {0.5F, 2, 3});
    check_part(wedge + ", axis = '-z'", 3, {0, 0, -0.5F}, {3, 2, 0.5F});
    check_part("lathe = [[1.41421356, 0], [0, 3]], sides = 4, axis = '-z'", 4, {-1, -1, -3},
               {1, 1, 0});
    check_part("box = [2, 4, 6], axis = '-x', taper = 0", 16, {-1, -2, -3}, {1, 2, 3});
}

TEST_CASE("repeats and mirrors make outward copies") {
    const std::string cube = "box = [1, 1, 1], at = [2, 0, 3], ";
    check_part(cube + "mirror = 'x'", 2, {-2.5F, -0.5F, 2.5F}, {2.5F, 0.5F, 3.5F});
    check_part(cube + "mirror = ['x', 'z']", 4, {-2.5F, -0.5F, -3.5F}, {2.5F, 0.5F, 3.5F});
    check_part(cube + "repeat = 3, step = [0, 2, 0]", 3, {1.5F, -0.5F, 2.5F}, {2.5F, 4.5F, 3.5F});
    check_part(cube + "repeat = 4, around = 'y'", 4, {-3.5F, -0.5F, -3.5F}, {3.5F, 0.5F, 3.5F});
}

TEST_CASE("faces have outward normals, paints and groups") {
    const ModelSet set = load(R"(
        [tank]
        color = "steel 1"
        scale = 2
        groups.head = { pivot = [0, 1, 0] }
        groups.gun = { parent = "head" }
        [[tank.parts]]
        sphere = 3
        [[tank.parts]]
        box = [1, 1, 1]
        color = "fire 4"
        glow = true
        group = "gun"
        [crate]
        parts = [{ box = [1, 1, 1], color = "sand" }])");
    CHECK(set.names == std::vector<std::string>{"tank", "crate"});
    const Model& tank = set["tank"];
    const Palette palette = load_palette(Assets{});
    CHECK(tank.face_count() == 60);
    CHECK(tank.radius == Approx(6));
    CHECK(tank.groups.at(tank.find_group("head")).pivot == Vec3{0, 2, 0});
    const Group& gun = tank.groups.at(tank.find_group("gun"));
    CHECK(gun.parent == tank.find_group("head"));
    CHECK(gun.faces.at(11).paint.glow);
    CHECK(palette.color(gun.faces[0].paint) == palette.color("fire 4"));
    for (const Face& face : tank.groups[0].faces) {
        CHECK(face.paint == palette.paint("steel 1"));
        CHECK(length(face.normal) == Approx(1));
        CHECK(dot(face.normal, face.corners[0]) > 5);
    }
    CHECK(fault_of([&] { return set["tnak"]; }) == "f: no model 'tnak'; did you mean 'tank'?");
}

TEST_CASE("a bad part is explained") {
    const std::string at = "f:4: m.parts[1]";
    CHECK(fault("bx = [1, 1, 1]") == at + ": the part has no shape; did you mean 'box'?");
    CHECK(fault("sphere = 1, cone = 1") == at + ": a part cannot be both a cone and a sphere");
    CHECK(fault("sphere = 1, miror = 'x'") ==
          "f:4: unknown key 'miror' in m.parts[1]; did you mean 'mirror'?");
    CHECK(fault("cone = 1") == at + ".height: missing; expected a number");
    CHECK(fault("box = [1, 0, 1]") == at + ".box[2]: 0 is not from 0.001 to 10000");
    CHECK(fault("prism = [[0,0], [1,1], [1,0], [0,2]], height = 1") ==
          at + ".prism: the outline crosses itself");
    CHECK(fault("hull = [[0,0,0], [1,0,0], [0,1,0], [1,1,0]]") ==
          at + ".hull: the points lie in one plane, so they hold no volume");
    CHECK(fault("sphere = 1, repeat = 2") ==
          at + ": 'repeat' goes together with 'step' or 'around'");
    CHECK(fault("sphere = 1, group = 'gun'") ==
          at + ".group: unknown name 'gun'; choose from body");
    CHECK(fault("sphere = 1, sides = 128, repeat = 1000, around = 'y'") ==
          at + ": the file's models have more than 500000 triangles");
}

TEST_CASE("the models of the manual load") {
    const std::string manual = read_text_file(ASSETS_FOLDER "/../docs/make/content.md");
    const std::size_t start = manual.find("[dart]");
    const ModelSet set = load(manual.substr(start, manual.find("```", start) - start));
    CHECK(set["dart"].face_count() > 60);
    CHECK(set["turret"].groups.size() == 3);
}

TEST_CASE("a part may be an OBJ file, in its own units or at a size") {
    Assets assets;
    assets.set("game/Slab.OBJ", "mtllib C:\\art\\slab.mtl\nv 10 0 0\nv 14 0 0\nv 14 2 0\nv 10 2 0\n"
                                "f 1 2 3\nusemtl red\nf 1 3 4\n");
    assets.set("game/slab.mtl", "newmtl red\nKd 0.9 0.25 0.2\n");
    const Palette palette = load_palette(assets);
    const auto slab = [&](const std::string& keys) {
        assets.set("game/models.toml", "[m]\ncolor = 'sky 1'\nparts = [{ " + keys + " }]");
        return load_models(assets, "game/models.toml", palette)["m"];
    };
    const Model own = slab("obj = 'slab.obj'");
    CHECK(length(own.bounds.low - Vec3{10, 0, 0}) < 1e-4F);
    CHECK(length(own.bounds.high - Vec3{14, 2, 0}) < 1e-4F);
    REQUIRE(own.face_count() == 2);
    CHECK(own.groups[0].faces[0].normal.z > 0.99F);
    CHECK(own.groups[0].faces[0].paint == palette.paint("sky 1"));
    CHECK(own.groups[0].faces[1].paint == palette.paint("fire 2"));

    const Model sized = slab("obj = 'slab.obj', size = 20, at = [0, 0, 3], color = 'teal'");
    CHECK(length(sized.bounds.low - Vec3{-10, -5, 3}) < 1e-4F);
    CHECK(length(sized.bounds.high - Vec3{10, 5, 3}) < 1e-4F);
    CHECK(sized.groups[0].faces[1].paint == palette.paint("teal"));

    assets.set("game/far.obj", "v 1e200 0 0\nv 0 1e200 0\nv 0 0 1e200\nf 1 2 3\n");
    assets.set("game/comma.obj", "mtllib comma.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assets.set("game/comma.mtl", "newmtl red\nKd 0,9 0 0\n");
    assets.set("game/dots.obj", "v 0 0 0\nv 1 1 1\n");
    assets.set("game/bad.obj", "v 0 0 0\nf 1 2 3\n");
    assets.set("game/bare.toml", "m.parts = [{ obj = 'slab.obj' }]");
    CHECK(fault_of([&] {
              return load_models(assets, "game/bare.toml", palette);
          }).find("have no material") != std::string::npos);
    CHECK(slab("obj = 'far.obj', size = 1").face_count() == 1);
    for (const auto& [keys, fault] : std::map<std::string, std::string>{
             {"obj = 'far.obj'", "give a 'size'"},
             {"obj = 'comma.obj'", "game/comma.mtl:2: the colour is left out: '0,9' is not"},
             {"obj = 'dots.obj'", "has no faces"},
             {"obj = 'bad.obj'", "game/bad.obj:2: there is no vertex 2"},
             {"obj = 'none.obj'", "models.toml:3: m.parts[1].obj: there is no file 'none.obj'"}}) {
        CHECK(fault_of([&keys = keys, &slab] { return slab(keys); }).find(fault) !=
              std::string::npos);
    }
}
