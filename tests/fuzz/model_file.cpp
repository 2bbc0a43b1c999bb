// Any bytes as an OBJ or glTF file. The same bytes are also each file that it names.
#include "content/model/imported.hpp"
#include "fuzz/target.hpp"
#include "support/effort.hpp"
#include "support/model_files.hpp"

#include <cmath>

namespace halfspace::fuzz {

Start start() {
    const std::string obj =
        "# Blender\nmtllib a/m.mtl\nv 0 0 0 1 0 0\nv 1 0 0 0 9 0\nv 1 1 0 0 0 1\n"
        "v 0 1 0\nvt 0 1\nvt 1 0\nusemtl a\nf 1/1 2/2 3/-1 4/1\nl 1 2\nnewmtl a\n"
        "Kd 1 0.5 0\nKe 0 0 1\nd 0.5\nmap_Kd -s 2 2 -clamp on p.png\nmap_d ../q.png\n";
    std::string json = test::gltf_json;
    json.insert(json.rfind("160") + 3, R"(, "uri": "a.bin")");
    return {
        .seeds = {bytes_of(obj), bytes_of(json), bytes_of(test::glb_of(test::gltf_json))},
        .words =
            {"-1", "4294967295", "1e999", "../", "5120", "5123", "VEC4", R"("mode": 5, )",
             R"("mode": 2, )", R"("COLOR_0": 0, )", R"("byteStride": 4, )",
             R"("normalized": true, )", R"("alphaMode": "MASK", )", R"("matrix": [1], )",
             R"("sparse": {"count": 1, "indices": {"bufferView": 0, "componentType": 5121}, "values": {"bufferView": 0}}, )",
             R"("extensions": {"KHR_texture_transform": {"rotation": 1, "scale": [2]}}, )"},
        .rounds = test::effort(8000, 800)};
}

bool run(std::span<const std::uint8_t> input) {
    const auto source = [&](const std::string& path) {
        expect(!path.starts_with('/') && ("/" + path + "/").find("/../") == std::string::npos,
               "nothing is read outside the model's folder");
        return path == "a.bin" ? test::gltf_buffer()
               : path.ends_with(".png")
                   ? test::png_of(1, {path == "q.png" ? 0x80ffffff : 0xff102030})
                   : std::string(text_of(input));
    };
    ImportedMesh mesh;
    try {
        mesh = parse_model_file(std::string(text_of(input)), "model", {source});
    } catch (const ContentError& error) {
        expect(std::string_view(error.what()).starts_with("model:"), "an error names the file");
        return false;
    }
    for (const Vec3 position : mesh.positions) {
        expect(length(position) < 1.001F, "it fits the unit sphere");
    }
    for (const auto* const indices : {&mesh.triangles, &mesh.lines, &mesh.points}) {
        for (const std::uint32_t index : *indices) {
            expect(index < mesh.positions.size(), "an index names a vertex");
        }
    }
    expect(mesh.triangles.size() == 3 * mesh.colors.size() &&
               mesh.material_of.size() == mesh.colors.size() &&
               (mesh.vertex_colors.empty() || mesh.vertex_colors.size() == mesh.positions.size()),
           "the lists go together");
    for (std::size_t face = 0; face < mesh.colors.size(); ++face) {
        expect(mesh.material_of[face] < mesh.materials.size(), "a face has a material");
        for (const Vec2 place : mesh.coat(face).uv) {
            expect(std::isfinite(place.x + place.y), "a place on a texture is a number");
        }
    }
    return true;
}

} // namespace halfspace::fuzz
