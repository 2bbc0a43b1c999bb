#include "content/model/obj_part.hpp"

#include "content/error.hpp"
#include "content/model/bounds.hpp"
#include "content/model/obj_parse.hpp"
#include "content/model/part.hpp"
#include "content/text/text.hpp"

namespace halfspace {
namespace {

// Many small OBJ files may each name the same long material file.
constexpr int max_files_read = 1024;
constexpr std::size_t max_bytes_read = std::size_t{64} << 20;

std::size_t after_folders(std::string_view path) {
    return path.find_last_of("/\\") + 1;
}

} // namespace

std::vector<ObjParts::Surface> ObjParts::read(const Toml& part) {
    const Toml name = part["obj"];
    const std::string key = name.name();
    if (!shapes_.contains(key)) {
        shapes_.emplace(key, load(name));
    }
    const Shape& shape = shapes_.at(key);
    Pose pose;
    float scale = 0;
    if (const Toml size = part["size"]; size.present()) {
        scale = size.number(min_part_length, max_part_length) / shape.longest_side;
    } else {
        const auto [x, y, z] = shape.center;
        if (std::max({std::abs(x), std::abs(y), std::abs(z), shape.radius}) > max_part_length ||
            shape.radius < min_part_length) {
            name.fail("in its own units the model is too large, small or far away; give a 'size'");
        }
        pose.position = {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
        scale = static_cast<float>(shape.radius);
    }
    std::vector<Surface> surfaces = shape.surfaces;
    for (Surface& surface : surfaces) {
        surface.solid = placed(std::move(surface.solid), pose, {scale, scale, scale});
    }
    return surfaces;
}

ObjParts::Shape ObjParts::load(const Toml& name) {
    // A replay carries its game's folder, and nothing else.
    if (after_folders(name.text()) > 0) {
        name.fail("must be the name of a file in the same folder as this one");
    }
    const std::string folder = name.file().substr(0, after_folders(name.file()));
    const std::string path = folder + std::string(trim(name.text()));
    std::string text;
    try {
        text = assets_.text(path);
    } catch (const ContentError&) {
        name.fail("there is no file " + in_quotes(name.text()) + " of text beside this one");
    }
    ++files_read_;
    bytes_read_ += text.size();
    const auto too_much = [this] {
        return files_read_ > max_files_read || bytes_read_ > max_bytes_read;
    };
    // A part has other colours to fall back on, so only a malformed one is a fault.
    std::string bad_color;
    const ObjMesh mesh = parse_obj(text, path, [&](const std::string& library) {
        ++files_read_;
        const std::string file = folder + library.substr(after_folders(library));
        std::string materials = too_much() ? "" : assets_.text(file);
        bytes_read_ += materials.size();
        bad_color = bad_color.empty() ? parse_mtl(materials, file).warning : bad_color;
        return materials;
    });
    if (too_much()) {
        name.fail("the parts of one file read at most " + std::to_string(max_files_read) +
                  " OBJ and MTL files, of " + std::to_string(max_bytes_read) + " bytes in all");
    }
    if (!bad_color.empty()) {
        name.fail(bad_color);
    }
    if (mesh.triangles.empty() || mesh.radius == 0) {
        name.fail(in_quotes(name.text()) + " has no faces");
    }

    Shape shape{.center = mesh.center, .radius = mesh.radius};
    Bounds bounds;
    for (const Vec3 position : mesh.positions) {
        bounds.include(position);
    }
    shape.longest_side = std::max({bounds.size().x, bounds.size().y, bounds.size().z});
    std::map<std::uint32_t, Solid> solids;
    for (std::size_t face = 0; face < mesh.colors.size(); ++face) {
        const auto corner = [&](std::size_t index) {
            return mesh.positions[mesh.triangles[3 * face + index]];
        };
        solids[mesh.colors[face]].push_back({corner(0), corner(1), corner(2)});
    }
    for (auto& [color, solid] : solids) {
        shape.surfaces.push_back(
            {std::move(solid), color == 0 ? std::nullopt : std::optional(palette_.nearest(color))});
    }
    return shape;
}

} // namespace halfspace
