#include "content/model/file_part.hpp"

#include "content/error.hpp"
#include "content/model/bounds.hpp"
#include "content/model/part.hpp"
#include "content/text/text.hpp"

namespace halfspace {
namespace {

// Many small models may each name the same long file.
constexpr int max_files_read = 1024;
constexpr std::size_t max_bytes_read = std::size_t{64} << 20;
// A small glTF file may show one mesh a great many times.
constexpr std::size_t max_vertices_read = 3'000'000;

std::string folder_of(std::string_view path) {
    return std::string(path.substr(0, path.find_last_of("/\\") + 1));
}

/// From the folder of the file that has `name`.
std::string relative_path(const Toml& name) {
    std::string path = path_within("", trim(name.text()));
    if (path.empty()) {
        name.fail("must be the name of a file in the same folder as this one, or in one below it");
    }
    return path;
}

/// Where the mesh's unit sphere goes, and its radius there.
std::pair<Vec3, float> read_fit(const ImportedMesh& mesh, const Toml& part, const Toml& name) {
    if (const Toml size = part["size"]; size.present()) {
        Bounds bounds;
        for (const Vec3 position : mesh.positions) {
            bounds.include(position);
        }
        const auto [x, y, z] = bounds.size();
        return {{}, size.number(min_part_length, max_part_length) / std::max({x, y, z})};
    }
    const auto [x, y, z] = mesh.center;
    if (std::max({std::abs(x), std::abs(y), std::abs(z), mesh.radius}) > max_part_length ||
        mesh.radius < min_part_length) {
        name.fail("in its own units the model is too large, small or far away; give a 'size'");
    }
    return {{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)},
            static_cast<float>(mesh.radius)};
}

FaceMaterial picture_material(std::shared_ptr<const Bitmap> picture, const Toml& part,
                              Tiling tiling) {
    const Opacity opacity = picture ? picture->opacity : Opacity::solid;
    return {std::move(picture), tiling, tiling, part["smooth"].flag_or(false), opacity};
}

/// The directions that are right and down for someone who looks at a face from outside.
std::pair<Vec3, Vec3> texture_axes(const Corners& corners) {
    const auto [x, y, z] = cross(corners[1] - corners[0], corners[2] - corners[0]);
    if (std::abs(y) > std::max(std::abs(x), std::abs(z))) {
        return {{1, 0, 0}, {0, 0, y > 0 ? 1.0F : -1.0F}};
    }
    return {std::abs(x) > std::abs(z) ? Vec3{0, 0, x > 0 ? -1.0F : 1.0F}
                                      : Vec3{z > 0 ? 1.0F : -1.0F, 0, 0},
            -skyward};
}

} // namespace

std::vector<Piece> PartFiles::read_model(const Toml& part) {
    const bool from_palette = !part["file"].present();
    const Toml name = part[from_palette ? "obj" : "file"];
    const Toml color = part["color"];
    const ImportedMesh* const found = mesh(name);
    if (found == nullptr) {
        const float size = part["size"].number_or(1, min_part_length, max_part_length);
        return {{sphere_solid(size / 2, 6), color, palette_.paint("white")}};
    }
    const auto [center, scale] = read_fit(*found, part, name);
    // By material, from 1, or by the colour that a paint is to be found for.
    std::map<std::pair<std::uint32_t, std::uint32_t>, Piece> pieces;
    for (std::size_t face = 0; face < found->colors.size(); ++face) {
        const FaceMaterial& material = found->materials[found->material_of[face]];
        const Coat coat = found->coat(face);
        const std::uint32_t own = found->colors[face];
        const bool plain = !material.texture && material.opacity == Opacity::solid &&
                           coat.colors == std::array{own, own, own};
        const bool painted = color.present() || (plain && (from_palette || own == 0));
        const auto key = painted ? std::pair(0U, own) : std::pair(found->material_of[face] + 1, 0U);
        const auto [entry, added] = pieces.try_emplace(key, Piece{{}, color});
        Piece& piece = entry->second;
        if (!painted) {
            piece.material = material;
            piece.coats.push_back(coat);
        } else if (added && own != 0) {
            piece.paint = palette_.nearest(own);
        }
        piece.solid.push_back(found->corners(face));
    }
    std::vector<Piece> result;
    for (auto& [key, piece] : pieces) {
        piece.solid = placed(std::move(piece.solid), {center}, {scale, scale, scale});
        result.push_back(std::move(piece));
    }
    return result;
}

Piece PartFiles::read_sprite(const Toml& part) {
    FaceMaterial material = picture_material(picture(part["sprite"]), part, Tiling::clamp);
    material.two_sided = material.glow = true;
    const Bitmap* const sheet = material.texture.get();
    const int width = sheet != nullptr ? sheet->width : max_picture_side;
    const int height = sheet != nullptr ? sheet->height : max_picture_side;
    Vec2 from;
    Vec2 span = sheet != nullptr ? Vec2{to_float(width), to_float(height)} : Vec2{16, 16};
    if (const Toml region = part["region"]; region.present()) {
        const std::vector<Toml> numbers = region.items(4, 4);
        const int left = numbers[0].integer(0, width - 1);
        const int top = numbers[1].integer(0, height - 1);
        from = {to_float(left), to_float(top)};
        span = {to_float(numbers[2].integer(1, width - left)),
                to_float(numbers[3].integer(1, height - top))};
    }
    const float longest = std::max(span.x, span.y);
    const Vec2 half =
        span * (part["size"].number_or(longest, min_part_length, max_part_length) / longest / 2);
    const std::uint32_t color = tint(part);

    Piece piece{{}, part["color"], std::nullopt, material};
    for (const auto& shares : {std::array<Vec2, 3>{{{0, 0}, {0, 1}, {1, 1}}},
                               std::array<Vec2, 3>{{{0, 0}, {1, 1}, {1, 0}}}}) {
        Corners& corners = piece.solid.emplace_back();
        Coat& coat = piece.coats.emplace_back(Coat{{color, color, color}});
        for (std::size_t i = 0; i < shares.size(); ++i) {
            const auto [across, down] = shares[i];
            corners[i] = {(2 * across - 1) * half.x, (1 - 2 * down) * half.y, 0};
            coat.uv[i] = {(from.x + across * span.x) / to_float(width),
                          (from.y + down * span.y) / to_float(height)};
        }
    }
    return piece;
}

void PartFiles::apply_texture(const Toml& part, Piece& piece) {
    const float tile = part["texture_size"].number_or(0, min_part_length, max_part_length);
    piece.material =
        picture_material(picture(part["texture"]), part, tile > 0 ? Tiling::repeat : Tiling::clamp);
    const std::uint32_t color = tint(part);
    Bounds bounds;
    for (const Corners& corners : piece.solid) {
        bounds = &corners == piece.solid.data() ? Bounds{corners[0], corners[0]} : bounds;
        for (const Vec3 corner : corners) {
            bounds.include(corner);
        }
    }
    const Bitmap* const texture = piece.material->texture.get();
    const float shape =
        texture != nullptr ? to_float(texture->height) / to_float(texture->width) : 1;
    const auto along = [&](Vec3 axis, Vec3 corner, float period) {
        const float side = std::max(std::abs(dot(axis, bounds.size())), min_part_length);
        return to_uv((dot(axis, corner - bounds.center()) + side / 2) / (tile > 0 ? period : side));
    };
    for (const Corners& corners : piece.solid) {
        const auto [right, down] = texture_axes(corners);
        Coat& coat = piece.coats.emplace_back(Coat{{color, color, color}});
        for (std::size_t i = 0; i < corners.size(); ++i) {
            coat.uv[i] = {along(right, corners[i], tile), along(down, corners[i], tile * shape)};
        }
    }
}

std::uint32_t PartFiles::tint(const Toml& part) const {
    return part["color"].present() ? palette_.color(part["color"]) : 0xffffffff;
}

bool PartFiles::read_too_much() const {
    return files_read_ > max_files_read || bytes_read_ > max_bytes_read;
}

void PartFiles::check_reading(const Toml& name) const {
    if (read_too_much()) {
        name.fail("the parts of one file read at most " + std::to_string(max_files_read) +
                  " models, materials and pictures, of " + std::to_string(max_bytes_read) +
                  " bytes in all");
    }
}

std::optional<std::string> PartFiles::read(const Toml& name) {
    const std::string folder = folder_of(name.file());
    const std::string path = folder + relative_path(name);
    std::string bytes;
    try {
        bytes = assets_.text(path);
    } catch (const ContentError&) {
        name.fail("there is no file " + in_quotes(name.text()) +
                  " that can be read beside this one; it may be OBJ, glTF, PNG or JPEG");
    }
    if (bytes.empty() && assets_.stand_ins) {
        return std::nullopt;
    }
    ++files_read_;
    bytes_read_ += bytes.size();
    check_reading(name);
    return bytes;
}

std::shared_ptr<const Bitmap> PartFiles::picture(const Toml& name) {
    const auto [entry, added] = pictures_.try_emplace(name.name());
    if (const std::optional<std::string> bytes = added ? read(name) : std::nullopt) {
        entry->second = bitmaps_->decode(*bytes, folder_of(name.file()) + relative_path(name));
    }
    return entry->second;
}

const ImportedMesh* PartFiles::mesh(const Toml& name) {
    if (const auto known = meshes_.find(name.name()); known != meshes_.end()) {
        return &known->second;
    }
    std::optional<std::string> bytes = read(name);
    if (!bytes) {
        return nullptr;
    }
    const std::string folder = folder_of(name.file());
    const std::string path = folder + relative_path(name);
    const auto source = [&](const std::string& linked) {
        ++files_read_;
        std::string found = read_too_much() ? "" : assets_.text(folder + linked);
        bytes_read_ += found.size();
        return found;
    };
    ImportedMesh mesh = parse_model_file(std::move(*bytes), path,
                                         {source, folder_of(relative_path(name)), bitmaps_});
    check_reading(name);
    vertices_read_ += std::max(mesh.positions.size(),
                               mesh.triangles.size() + mesh.lines.size() + mesh.points.size());
    if (vertices_read_ > max_vertices_read) {
        name.fail("the models that one file names have more than " +
                  std::to_string(max_vertices_read) + " corners");
    }
    // A part has other colours to fall back on, so only a malformed one is a fault.
    if (!mesh.bad_color.empty()) {
        name.fail(folder + mesh.bad_color);
    }
    if (mesh.triangles.empty() || mesh.radius == 0) {
        name.fail(in_quotes(name.text()) + " has no faces");
    }
    for (const std::string& warning : mesh.warnings) {
        assets_.warn(warning.starts_with(path) ? warning : folder + warning);
    }
    return &meshes_.emplace(name.name(), std::move(mesh)).first->second;
}

} // namespace halfspace
