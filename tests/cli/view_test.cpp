// `halfspace view` with no window, and `halfspace check`, through the real binary.
#include "support/catch.hpp"
#include "support/picture.hpp"
#include "support/process.hpp"

#include <nlohmann/json.hpp>

using namespace halfspace;
using namespace halfspace::test;
using Json = nlohmann::json;

namespace {

const std::string pyramid = "v 1 0 1\nv 1 0 -1\nv -1 0 -1\nv -1 0 1\nv 0 2 0\n"
                            "f 4 3 2 1\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n";

Ending view(Words arguments) {
    arguments.insert(arguments.begin(), {HALFSPACE_PROGRAM, "view", "--json"});
    return Process(arguments).wait();
}

Json report(const Words& arguments) {
    const Ending outcome = view(arguments);
    CAPTURE(outcome.err);
    REQUIRE(outcome.code == 0);
    return Json::parse(outcome.out);
}

} // namespace

TEST_CASE("an OBJ file is counted and pictured") {
    const Folder folder;
    const std::string model = folder / "pyramide \u00e9.OBJ";
    write_file(model, pyramid);
    const Json shaded = report({model, "--shot", folder / "a.png", "--size", "400x300"});
    CHECK(shaded["triangles"] == 6);
    CHECK(shaded["overdraw"] == 2);
    CHECK(read_png(folder / "a.png").size == Size{400, 300});

    const auto hash = [&](const std::string& flag, const std::string& value) {
        return report({model, "--size", "400x300", flag, value})["frame_hash"];
    };
    CHECK(hash("--simd", "scalar") == shaded["frame_hash"]);
    CHECK(hash("--threads", "3") == shaded["frame_hash"]);
    CHECK(hash("--yaw", "-325") == shaded["frame_hash"]);
    CHECK(hash("--pitch", "-25") != shaded["frame_hash"]);
    CHECK(hash("--mode", "wireframe") != shaded["frame_hash"]);
}

TEST_CASE("materials come from beside the model, and a missing file only warns") {
    const Folder folder;
    write_file(folder / "m.obj", "mtllib C:\\art\\m.mtl\nusemtl red\n" + pyramid);
    CHECK(report({folder / "m.obj"})["warnings"].size() == 1);
    write_file(folder / "m.mtl", "\xef\xbb\xbfnewmtl red\r\nKd 1 0 0");
    CHECK(report({folder / "m.obj", "--shot", folder / "a.png"})["warnings"].empty());
    CHECK((read_png(folder / "a.png").pixels.at(180 * 640 + 320) & 0xffff) == 0);
}

TEST_CASE("TOML models come from a file or a game") {
    const Folder folder;
    write_file(folder / "m.toml", "a.parts = [{box = [1, 1, 1], color = 'sky'}]\n"
                                  "b.parts = [{sphere = 1, color = 'sky'}]");
    CHECK(report({folder / "m.toml"})["models"] == Json{"a", "b"});
    CHECK(report({folder / "m.toml"})["triangles"] == 12);
    CHECK(report({folder / "m.toml:b"})["triangles"] == 48);
    CHECK(report({"fortress:ship"})["pixels"] > 1000);
}

TEST_CASE("what cannot be shown gets its cause") {
    const Folder folder;
    write_file(folder / "empty.obj", "");
    write_file(folder / "empty.toml", "");
    write_file(folder / "binary.obj", std::string("\x64\x86\x03\0\0\0", 6));
    write_file(folder / "index.obj", pyramid + "f 1 2 6\n");
    const std::vector<std::pair<Words, std::string>> cases{
        {{folder / "empty.obj"}, "empty.obj: the file is empty"},
        {{folder / "empty.toml"}, "empty.toml: the file holds no models"},
        {{folder / "binary.obj"}, "binary.obj: this is binary data"},
        {{folder / "index.obj"}, "index.obj:11: there is no vertex 6"},
        {{folder / "absent.obj"}, "absent.obj: cannot read: No such file"},
        {{folder / ""}, "this is a folder"},
        {{"fortress:shp"}, "did you mean 'ship'?"},
        {{"fortress", "--mode", "wire"}, "unknown mode 'wire'"},
        {{"fortress", "--pitch", "91"}, "from -90 to 90"},
        {{folder / "index.obj", "--shot", folder / "index.obj"}, "would overwrite the model"}};
    for (const auto& [arguments, cause] : cases) {
        const Ending outcome = view(arguments);
        CAPTURE(cause, outcome.err);
        CHECK(outcome.code == (arguments.size() == 1 ? 1 : 2));
        CHECK(outcome.err.find(cause) != std::string::npos);
    }
}

TEST_CASE("the built-in content passes its check") {
    const Ending outcome = Process({HALFSPACE_PROGRAM, "check", "--json"}).wait();
    CHECK(outcome.code == 0);
    CHECK(Json::parse(outcome.out)["games"].at(0) == "fortress");
}
