#include "content/model/obj_parse.hpp"

#include "content/error.hpp"
#include "content/model/obj_scan.hpp"
#include "content/text/text.hpp"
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

MtlColors parse_mtl(std::string_view text, std::string_view file) {
    // The library's own reader takes a malformed colour for black, and keeps a kilobyte for each
    // material. So each colour is checked here, and goes to it as a vertex.
    MtlColors found;
    std::vector<std::uint32_t*> colored;
    std::uint32_t* color = nullptr;
    std::string vertices;
    for (int line_number = 1; !text.empty(); ++line_number) {
        const std::string_view line = trim(take_line(text));
        const std::string_view keyword = line.substr(0, line.find_first_of(" \t"));
        const std::string_view rest = trim(line.substr(keyword.size()));
        if (same_letters(keyword, "newmtl")) {
            color = &found.colors[std::string(rest)];
        } else if (same_letters(keyword, "kd") && color != nullptr) {
            constexpr std::size_t longest_color = 1000;
            std::vector<std::string_view> numbers =
                split_words(rest.substr(0, std::min(rest.find('#'), longest_color)));
            if (numbers.size() == 1) {
                numbers = {numbers[0], numbers[0], numbers[0]}; // a grey
            }
            const std::string fault = numbers.size() < 3 ? "a colour is one number or three"
                                                         : three_numbers_fault(numbers);
            if (fault.empty()) {
                vertices.append("v");
                for (const std::string_view number : std::span(numbers).first(3)) {
                    vertices.append(" ").append(number);
                }
                vertices.append("\n");
                colored.push_back(color);
            } else if (found.warning.empty()) {
                found.warning =
                    ContentError(file, line_number, "the colour is left out: " + fault).what();
            }
        }
    }
    const ObjNumbers numbers = parse_obj_numbers(vertices);
    for (std::size_t index = 0; index < colored.size(); ++index) {
        std::uint32_t packed = 0xff;
        for (const double channel : numbers.vertices.at(index)) {
            const auto share = static_cast<float>(std::clamp(channel, 0.0, 1.0));
            packed =
                packed << 8 | static_cast<std::uint32_t>(round_to_int(clamp(share, 0, 1) * 255));
        }
        // Exporters write black for a material whose colour is all in its texture.
        *colored[index] = packed == 0xff000000 ? 0 : packed;
    }
    return found;
}

} // namespace halfspace
