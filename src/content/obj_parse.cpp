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
    // Some releases of the library cut a name at its first space, so it gets numbers for names.
    std::map<std::string, std::string_view> names;
    std::stringstream stream;
    for (const std::string_view line : split_lines(text)) {
        const std::vector<std::string_view> words = split_words(line);
        if (words.size() > 1 && words[0] == "newmtl") {
            const std::string number = std::to_string(names.size());
            names[number] = trim(trim(line).substr(words[0].size()));
            stream << "newmtl " << number << '\n';
        } else {
            stream << line << '\n';
        }
    }
    std::map<std::string, int> positions;
    std::vector<tinyobj::material_t> materials;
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
            colors.emplace(names[material.name], color);
        }
    }
    return colors;
}

} // namespace halfspace
