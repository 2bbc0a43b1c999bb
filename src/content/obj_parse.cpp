#include "content/obj_parse.hpp"

#include "content/text.hpp"
#include "math/vec.hpp"

#define TINYOBJLOADER_IMPLEMENTATION
#define TINYOBJLOADER_USE_DOUBLE
#include <tiny_obj_loader.h>

#include <algorithm>
#include <sstream>

namespace halfspace {

ObjNumbers parse_obj_numbers(const std::string& text) {
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = [](void* user, double x, double y, double z, double) {
        static_cast<ObjNumbers*>(user)->vertices.push_back({x, y, z});
    };
    callbacks.index_cb = [](void* user, tinyobj::index_t* corners, int count) {
        ObjNumbers& numbers = *static_cast<ObjNumbers*>(user);
        std::vector<int> indices(static_cast<std::size_t>(count));
        std::transform(corners, corners + count, indices.begin(),
                       [](tinyobj::index_t corner) { return corner.vertex_index; });
        numbers.faces.push_back({std::move(indices), numbers.vertices.size()});
    };
    ObjNumbers numbers;
    std::istringstream stream(text);
    tinyobj::LoadObjWithCallback(stream, callbacks, &numbers);
    return numbers;
}

std::map<std::string, std::uint32_t> parse_mtl_colors(const std::string& text) {
    std::map<std::string, int> positions;
    std::vector<tinyobj::material_t> materials;
    std::istringstream stream(text);
    std::string ignored;
    tinyobj::LoadMtl(&positions, &materials, &stream, &ignored, &ignored);

    std::map<std::string, std::uint32_t> colors;
    for (const tinyobj::material_t& material : materials) {
        std::uint32_t color = 0xff;
        for (const double channel : material.diffuse) {
            const auto share = static_cast<float>(std::clamp(channel, 0.0, 1.0));
            color = color << 8 | static_cast<std::uint32_t>(round_to_int(clamp(share, 0, 1) * 255));
        }
        // Black is what the library gives for a material without a colour.
        if (color != 0xff000000) {
            colors.emplace(trim(material.name), color);
        }
    }
    return colors;
}

} // namespace halfspace
