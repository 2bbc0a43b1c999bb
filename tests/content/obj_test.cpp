#include "content/model/imported.hpp"
#include "support/catch.hpp"
#include "support/faults.hpp"

using namespace halfspace;

namespace {

using Indices = std::vector<std::uint32_t>;

const std::string three_vertices = "v 0 0 0\nv 2 0 0\nv 0 2 0\n";

std::string obj_fault(const std::string& text) {
    return fault_of([&] { return parse_obj(text, "f"); });
}

/// The area of all triangles, in the file's units.
double area(const ImportedMesh& mesh) {
    double sum = 0;
    for (std::size_t i = 0; i < mesh.triangles.size(); i += 3) {
        const auto corner = [&](std::size_t n) { return mesh.positions.at(mesh.triangles[i + n]); };
        sum += length(cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
    }
    return sum * mesh.radius * mesh.radius;
}

} // namespace

TEST_CASE("every way to write a face gives the same triangle") {
    for (const char* face : {"f 1 2 3", "f -3 -2 -1", "\tf  1/1\t2/2 3/3 ", "f 1//1 2//1 3//1 # c",
                             "F 1/1/1 +2/1/1 3/1/1", "f 1 \\\n 2 3", "g a\ns off\nf 1 2 3#c"}) {
        CAPTURE(face);
        const ImportedMesh mesh = parse_obj(three_vertices + face + "\nv 9 9 9\n", "f");
        CHECK(mesh.triangles == Indices{0, 1, 2});
        CHECK(area(mesh) == Approx(2));
        CHECK(mesh.warnings.empty());
    }
    CHECK(area(parse_obj("f 1 2 3\n" + three_vertices, "f")) == Approx(2));
    CHECK(area(parse_obj("v -.0 0. +0\nv .2E1 0 0 1\nv 0 20.e-1 0 1 1 1\nf 1 2 3", "f")) ==
          Approx(2));
}

TEST_CASE("a concave face is covered exactly, in any plane") {
    const ImportedMesh mesh = parse_obj("v 7 0 0\nv 7 2 1\nv 7 4 0\nv 7 2 3\nf 1 2 3 4", "f");
    CHECK(mesh.triangles.size() == 6);
    CHECK(area(mesh) == Approx(4));
}

TEST_CASE("a face may have hundreds of corners") {
    std::string text;
    std::string face = "f";
    for (int i = 0; i < 300; ++i) {
        text += "v " + std::to_string(i) + " 0 " + std::to_string(1 + i % 2) + "\n";
        face += " " + std::to_string(i + 1);
    }
    const ImportedMesh mesh = parse_obj(text + "v 299 0 0\nv 0 0 0\n" + face + " -2 -1", "f");
    CHECK(mesh.triangles.size() == 3 * 300);
    CHECK(area(mesh) == Approx(299 * 1.5));
}

TEST_CASE("a model of any size and place fits the unit sphere") {
    for (const char* vertices :
         {"v 0 0 0\nv 2e200 0 0\nv 0 2e200 0\n", "v 0 0 0\nv 2e-200 0 0\nv 0 2e-200 0\n",
          "v 1e12 0 5\nv 1000000000002 0 5\nv 1e12 2 5\nv 0 0 0\n"}) {
        CAPTURE(vertices);
        const ImportedMesh mesh = parse_obj(std::string(vertices) + "f 1 2 3", "f");
        REQUIRE(mesh.positions.size() == 3);
        CHECK(length(mesh.positions[1] - Vec3{0.707107F, -0.707107F, 0}) < 1e-5);
    }
    CHECK(parse_obj("v 5 5 5", "f").positions == std::vector<Vec3>{{}});
}

TEST_CASE("lines and points are kept, and bare vertices become points") {
    const ImportedMesh mesh = parse_obj(three_vertices + "l 1 2 3\np 2", "f");
    CHECK(mesh.lines == Indices{0, 1, 1, 2});
    CHECK(mesh.points == Indices{1});
    CHECK(parse_obj(three_vertices, "f").points == Indices{0, 1, 2});
}

TEST_CASE("a malformed vertex matters only when it is used") {
    CHECK(area(parse_obj("v 1 2 3.1+e2\n" + three_vertices + "f 2 3 4", "f")) == Approx(2));
    const auto used = [](const char* vertex) {
        return obj_fault(three_vertices + vertex + "\nf 1 2 4");
    };
    CHECK(used("v 1 2 3.1+e2") == "f:4: '3.1+e2' is not a number");
    CHECK(used("v nan 0 0") == "f:4: 'nan' is not a number");
    CHECK(used("v 1e 0 0") == "f:4: '1e' is not a number");
    CHECK(used("v 1e999 0 0") == "f:4: a coordinate is beyond 1e300");
    CHECK(used("v 1 2") == "f:4: a vertex needs three numbers");
    CHECK(used("v 1,5 2 3").starts_with("f:4: '1,5' is not a number; write decimals with a point"));
    CHECK(used("v1 2 3") == "f:4: expected a space after the first letter of 'v1'");
}

TEST_CASE("a bad index names its line") {
    const auto face = [](const char* text) { return obj_fault(three_vertices + "\n" + text); };
    CHECK(face("f 0 1 2") == "f:5: there is no vertex 0: indices count from 1");
    CHECK(face("f 1 2 4") == "f:5: there is no vertex 4: the file has 3");
    CHECK(face("f 1 2 -4\nv 0 0 0") == "f:5: there is no vertex -4: the lines above give 3");
    CHECK(face("f 1 2 4294967299") == "f:5: '4294967299' is not a vertex index");
    CHECK(face("f 1 2 2.5") == "f:5: '2.5' is not a vertex index");
    CHECK(face("f 1 2 /3") == "f:5: '/3' is not a vertex index");
}

TEST_CASE("a file without a model says so") {
    CHECK(obj_fault("\n") == "f: the file is empty");
    CHECK(obj_fault("solid s\nfacet normal 0 0 1\nvertex 0 0 0\n") ==
          "f: no vertices ('v' lines) found; is this an OBJ file?");
    CHECK(parse_obj(three_vertices + "curv 0 1 1 2\n", "f")
              .warnings.at(0)
              .starts_with("f:4: skipped 'curv'"));
}

TEST_CASE("faces without area are kept, with a warning if there are no others") {
    const std::string line = "v 0 0 0\nv 1 2 3\nv -1 -2 -3\nf 1 2 3\n";
    CHECK(parse_obj(line, "f").triangles.size() == 3);
    CHECK(parse_obj(line, "f").warnings.at(0).starts_with("f: no face has any area"));
    CHECK(parse_obj(line + "v 1 0 0\nf 1 2 4", "f").warnings.empty());
}

TEST_CASE("materials colour faces, and a missing library only warns") {
    const auto source = [](const std::string& name) -> std::string {
        if (name != "my paints.mtl" && name != "a.mtl") {
            throw ContentError(name, 0, "absent");
        }
        return "newmtl Red #2\nKd 1 0.2 0\n";
    };
    const std::string faces = three_vertices + "f 1 2 3\nusemtl Red #2\nf 1 2 3\n";
    const Indices painted{0, 0xffff3300};
    CHECK(parse_obj("mtllib my paints.mtl\n" + faces, "f", {source}).colors == painted);
    CHECK(parse_obj("mtllib a.mtl a.mtl\n" + faces, "f", {source}).colors == painted);

    const ImportedMesh bare = parse_obj("mtllib b.mtl\n" + faces, "f", {source});
    CHECK(bare.colors == Indices{0, 0});
    CHECK(bare.warnings ==
          std::vector<std::string>{"f:1: its colours are left out: b.mtl: absent"});
}

TEST_CASE("a material is found however it was typed, or its loss is told") {
    const auto painted = [](const std::string& library) {
        return parse_obj("MTLLIB a.mtl\n" + three_vertices + "USEMTL Red #2\nf 1 2 3", "f",
                         {[&](const std::string& /*name*/) { return library; }});
    };
    for (const char* library :
         {"NEWMTL RED #2\n\tKD\t1.0 .2 0 # warm ", "newmtl red #2\nkd 1 0.2 0",
          "newmtl RED #2\nKd 0 0 1\nnewmtl Red #2\nKd 1 0.2 0"}) {
        CHECK(painted(library).colors == Indices{0xffff3300});
        CHECK(painted(library).warnings.empty());
    }
    CHECK(painted("newmtl Red #2\nKd 0.2").colors == Indices{0xff333333});
    CHECK(
        painted("newmtl Red #2\nKd 1 0,2 0")
            .warnings.at(0)
            .starts_with("a.mtl:2: the colour is left out: '0,2' is not a number; write decimals"));
    CHECK(painted("").warnings.at(0).starts_with("f:5: no material file has 'Red #2'"));
    CHECK(painted("newmtl Red #2\nmap_Kd red.png")
              .warnings.at(0)
              .starts_with("a.mtl:2: the texture is left out: red.png: this is not a PNG"));
}
