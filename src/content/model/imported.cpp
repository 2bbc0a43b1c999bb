#include "content/model/imported.hpp"

#include "content/error.hpp"
#include "content/file.hpp"

#include <algorithm>
#include <optional>

namespace halfspace {

Coat ImportedMesh::coat(std::size_t triangle) const {
    const std::uint32_t own = colors[triangle];
    Coat result{{own, own, own}};
    if (3 * triangle < uv.size()) {
        std::copy_n(&uv[3 * triangle], 3, result.uv.begin());
    }
    if (vertex_colors.empty()) {
        return result;
    }
    std::array<std::uint32_t, 3> painted{};
    for (std::size_t i = 0; i < painted.size(); ++i) {
        painted[i] = vertex_colors[triangles[3 * triangle + i]];
    }
    // Exporters write white for the objects of a scene that have no vertex colours.
    const bool all_white = (painted[0] & painted[1] & painted[2]) == 0xffffffff;
    if ((all_white && own != 0) || std::count(painted.begin(), painted.end(), 0U) > 0) {
        return result;
    }
    for (std::size_t i = 0; i < painted.size(); ++i) {
        const std::uint32_t alpha = (painted[i] >> 24) * (own == 0 ? 255 : own >> 24) / 255;
        result.colors[i] = std::max(alpha, 1U) << 24 | (painted[i] & 0xffffff);
    }
    return result;
}

void ImportedMesh::fit(std::span<const std::array<double, 3>> vertices) {
    double reach = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto [low, high] =
            std::minmax_element(vertices.begin(), vertices.end(),
                                [&](const auto& a, const auto& b) { return a[axis] < b[axis]; });
        center[axis] = ((*low)[axis] + (*high)[axis]) / 2;
        reach = std::max(reach, (*high)[axis] - (*low)[axis]);
    }
    // In two steps, because the square of a distance in the file's units may not fit a double.
    float farthest = 0;
    for (const auto& point : vertices) {
        const auto offset = [&](std::size_t axis) {
            return reach > 0 ? static_cast<float>((point[axis] - center[axis]) / reach) : 0;
        };
        positions.push_back({offset(0), offset(1), offset(2)});
        farthest = std::max(farthest, length(positions.back()));
    }
    for (Vec3& position : positions) {
        position = farthest > 0 ? position / farthest : position;
    }
    radius = reach * farthest;
}

void ImportedMesh::warn(std::string_view file, int line, std::string_view cause) {
    constexpr std::size_t max_warnings = 100;
    const ContentError warning(file, line, cause);
    if (warnings.size() < max_warnings && !is_among(warning.what(), warnings)) {
        warnings.emplace_back(warning.what());
    }
}

float to_uv(double coordinate) {
    constexpr double farthest = 10'000;
    // CPUs disagree about denormal numbers.
    return std::abs(coordinate) > 1e-20
               ? static_cast<float>(std::clamp(coordinate, -farthest, farthest))
               : 0;
}

std::uint32_t with_emission(std::uint32_t color, std::uint32_t emitted) {
    std::uint32_t result = 0xff000000;
    for (const std::uint32_t channel : {0xff0000U, 0xff00U, 0xffU}) {
        result |= std::max(color & channel, emitted & channel);
    }
    return result;
}

bool outshines(std::uint32_t emitted, std::uint32_t color) {
    const auto brightest = [](std::uint32_t of) {
        return std::max({of >> 16 & 0xff, of >> 8 & 0xff, of & 0xff});
    };
    return brightest(emitted) > 0 && brightest(emitted) >= brightest(color);
}

std::string path_within(std::string_view folder, std::string_view name) {
    if (name.find_first_of("/\\") == 0 || name.find_first_of({":\0", 2}) != std::string::npos) {
        return "";
    }
    std::string path(folder);
    while (!name.empty()) {
        const std::string_view part = name.substr(0, name.find_first_of("/\\"));
        name.remove_prefix(std::min(part.size() + 1, name.size()));
        if (part == "..") {
            if (path.empty()) {
                return "";
            }
            path.pop_back();
            path.erase(path.rfind('/') + 1);
        } else if (!part.empty() && part != ".") {
            path.append(part) += '/';
        }
    }
    return path.substr(0, path.size() - 1);
}

LinkedFiles::File LinkedFiles::read(std::string_view name, const std::string& from) const {
    const std::size_t leaf = name.find_last_of("/\\") + 1;
    const std::size_t last_folder = leaf < 2 ? 0 : name.find_last_of("/\\", leaf - 2) + 1;
    std::vector<std::string> tried{""};
    std::optional<ContentError> first;
    for (const std::string& path :
         {path_within(from, name), path_within(folder, name.substr(last_folder)),
          path_within(from, name.substr(leaf)), path_within(folder, name.substr(leaf))}) {
        if (source && !is_among(path, tried)) {
            try {
                return {path, source(tried.emplace_back(path))};
            } catch (const ContentError& error) {
                first = first.value_or(error);
            }
        }
    }
    if (!first || path_within(from, name).empty()) {
        throw ContentError(in_quotes(name), 0,
                           "only the model's folder is looked in; put the file there");
    }
    throw ContentError(*first);
}

ImportedMesh parse_model_file(std::string bytes, std::string_view file, const LinkedFiles& linked) {
    const std::size_t start = bytes.find_first_not_of(" \t\r\n\xef\xbb\xbf");
    const std::string name = lower_case(file);
    if (bytes.starts_with("glTF") || (start != std::string::npos && bytes[start] == '{') ||
        name.ends_with(".glb") || name.ends_with(".gltf")) {
        return parse_gltf(bytes, file, linked);
    }
    bytes = decode_text(bytes, file);
    return parse_obj(bytes, file, linked);
}

ImportedMesh load_model_file(const std::string& path, std::vector<std::string>* linked_paths) {
    const std::string folder = path.substr(0, path.find_last_of("/\\") + 1);
    return parse_model_file(
        read_file_of_content(path, max_model_file_bytes), path,
        {[&](const std::string& name) { return read_beside(folder, name, linked_paths); }});
}

} // namespace halfspace
