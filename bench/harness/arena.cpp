#include "harness/arena.hpp"

#include <stdexcept>

#ifndef HALFSPACE_HAS_LIBZIP

namespace halfspace::bench {

std::string why_no_arena(const std::string& /*folder*/) {
    return "the benchmark was built without libzip (libzip-dev)";
}

Scene arena_scene(const std::string& folder, Size /*size*/) {
    throw std::runtime_error(why_no_arena(folder));
}

} // namespace halfspace::bench

#else

#include "scenes/parts.hpp"

#include <stb/stb_image.h>
#include <zip.h>

#include <algorithm>
#include <cstring>
#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <regex>
#include <sstream>

namespace halfspace::bench {
namespace {

using raster::Color;
using Bytes = std::vector<std::uint8_t>;

/// It has no curved patches, so its triangles are all in the file.
constexpr const char* level_name = "maps/oa_dm4.bsp";

struct Package {
    const char* file;
    const char* debian_name;
};

/// Only these are read, so that the scene is the same whatever else is installed. As in the game,
/// a later one lies over an earlier one.
constexpr std::array<Package, 3> packages{{{"pak0.pk3", "openarena-data"},
                                           {"pak1-maps.pk3", "openarena-081-maps"},
                                           {"pak4-textures.pk3", "openarena-081-textures"}}};

/// The game's files, which are in zip archives and have names in either case.
class Archives {
public:
    explicit Archives(const std::filesystem::path& folder) {
        for (const Package& package : packages) {
            const std::string path = (folder / package.file).string();
            if (!zips_.emplace_front(zip_open(path.c_str(), ZIP_RDONLY, nullptr), zip_discard)) {
                throw std::runtime_error(path + ": cannot be opened as a zip archive");
            }
        }
    }

    /// Empty if there is no such file.
    [[nodiscard]] Bytes read(const std::string& name) const {
        constexpr zip_uint64_t largest = 64 << 20;
        for (const auto& zip : zips_) {
            zip_stat_t entry{};
            if (zip_stat(zip.get(), name.c_str(), ZIP_FL_NOCASE, &entry) != 0) {
                continue;
            }
            const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
                zip_fopen_index(zip.get(), entry.index, 0), zip_fclose);
            Bytes bytes(static_cast<std::size_t>(std::min(entry.size, largest)));
            if (!file || zip_fread(file.get(), bytes.data(), bytes.size()) !=
                             static_cast<zip_int64_t>(entry.size)) {
                throw std::runtime_error(name + ": cannot be unpacked");
            }
            return bytes;
        }
        return {};
    }

private:
    std::deque<std::unique_ptr<zip_t, decltype(&zip_discard)>> zips_;
};

// The records of Quake III's BSP format, version 46. It is little-endian.

struct Shader {
    std::array<char, 64> name;
    std::int32_t flags, contents;
};

struct BspVertex {
    std::array<float, 3> position;
    std::array<float, 2> uv, lightmap_uv;
    std::array<float, 3> normal;
    std::array<std::uint8_t, 4> color;
};

struct Face {
    std::uint32_t shader, fog, type, first_vertex, vertex_count, first_index, index_count;
    std::int32_t lightmap; ///< negative: its vertices carry its light
    std::array<std::int32_t, 18> unused;
};

constexpr int lightmap_side = 128;
using Rgb = std::array<std::uint8_t, 3>;
using Lightmap = std::array<Rgb, std::size_t{lightmap_side} * lightmap_side>;

constexpr std::int32_t sky_flag = 0x4;
constexpr std::int32_t no_draw_flag = 0x80;

void require(bool holds, const char* otherwise) {
    if (!holds) {
        throw std::runtime_error(std::string(level_name) + ": " + otherwise);
    }
}

template <class T>
std::vector<T> read_lump(const Bytes& file, std::size_t number) {
    struct Header {
        std::array<char, 4> magic;
        std::uint32_t version;
        std::array<std::array<std::uint32_t, 2>, 17> lumps;
    } header{};
    require(file.size() >= sizeof header, "it is missing or cut short");
    std::memcpy(&header, file.data(), sizeof header);
    require(header.magic == std::array{'I', 'B', 'S', 'P'} && header.version == 46,
            "it is not a BSP file of version 46");
    const auto [start, bytes] = header.lumps.at(number);
    require(start <= file.size() && bytes <= file.size() - start, "it is cut short");
    std::vector<T> items(bytes / sizeof(T));
    std::copy_n(file.data() + start, items.size() * sizeof(T),
                reinterpret_cast<std::uint8_t*>(items.data()));
    return items;
}

/// The game stores a quarter of the light. Where four times that is too bright, the hue is kept.
Color brightened(unsigned red, unsigned green, unsigned blue) {
    const unsigned most = std::max({4 * red, 4 * green, 4 * blue, 255U});
    return opaque(4 * red * 255 / most, 4 * green * 255 / most, 4 * blue * 255 / most);
}

/// Where a player starts, and the way that they face.
struct View {
    std::array<double, 3> eye{};
    double yaw = 0;
};

std::vector<View> read_views(const std::string& entities) {
    constexpr double eye_height = 35;
    std::vector<View> views;
    std::istringstream text(entities);
    for (std::string entity; std::getline(text, entity, '}');) {
        const auto value = [&](const std::string& key) {
            std::smatch match;
            std::regex_search(entity, match, std::regex('"' + key + "\" \"([^\"]{0,99})\""));
            return std::istringstream(match.empty() ? "" : match.str(1));
        };
        if (entity.find("\"info_player_deathmatch\"") != std::string::npos) {
            View& view = views.emplace_back();
            value("origin") >> view.eye[0] >> view.eye[1] >> view.eye[2];
            value("angle") >> view.yaw;
            view.eye[2] += eye_height;
            view.yaw *= turn / 360;
        }
    }
    require(!views.empty(), "it has no place for a player to start");
    return views;
}

/// The game's own view: z is up, and a 4:3 picture spans 90 degrees.
raster::Matrix camera(const View& view, Size size) {
    constexpr double zoom = 4.0 / 3;
    constexpr double near = 4;
    constexpr double far = 8192;
    const auto row = [&](double x, double y, double z, double scale, double offset) {
        const double at_eye = x * view.eye[0] + y * view.eye[1] + z * view.eye[2];
        return std::array{static_cast<float>(x * scale), static_cast<float>(y * scale),
                          static_cast<float>(z * scale),
                          static_cast<float>((offset - at_eye) * scale)};
    };
    const double cos = std::cos(view.yaw);
    const double sin = std::sin(view.yaw);
    return {row(sin, -cos, 0, zoom * size.height / size.width, 0), row(0, 0, 1, zoom, 0),
            row(cos, sin, 0, far / (far - near), -near), row(cos, sin, 0, 1, 0)};
}

/// The level as draws: one for each pair of texture and lightmap.
class Level {
public:
    Level(const Archives& archives, const Bytes& file) : vertices_(read_lump<BspVertex>(file, 10)) {
        require(vertices_.size() <= 1 << 16, "it has too many vertices for 16-bit indices");
        for (BspVertex& vertex : vertices_) {
            const Color color = brightened(vertex.color[0], vertex.color[1], vertex.color[2]);
            std::memcpy(vertex.color.data(), &color, sizeof color);
        }
        for (const Lightmap& lightmap : read_lump<Lightmap>(file, 14)) {
            std::vector<Color>& texels = texels_.emplace_back();
            for (const auto& [red, green, blue] : lightmap) {
                texels.push_back(brightened(red, green, blue));
            }
            lightmaps_.push_back({.texels = texels.data(),
                                  .width = lightmap_side,
                                  .height = lightmap_side,
                                  .wrap = raster::Wrap::clamp,
                                  .filter = raster::Filter::bilinear});
        }
        const std::vector<Shader> shaders = read_lump<Shader>(file, 1);
        for (const Shader& shader : shaders) {
            const std::string name(shader.name.data(),
                                   strnlen(shader.name.data(), shader.name.size()));
            textures_.push_back(load_texture(archives, name));
        }
        const auto indices = read_lump<std::uint32_t>(file, 11);
        for (const Face& face : read_lump<Face>(file, 13)) {
            require(face.shader < shaders.size() && face.lightmap < std::ssize(lightmaps_) &&
                        std::uint64_t{face.first_index} + face.index_count <= indices.size(),
                    "a face points past the end of a list");
            if ((shaders[face.shader].flags & (sky_flag | no_draw_flag)) != 0) {
                continue;
            }
            for (const std::uint64_t index :
                 std::span(indices).subspan(face.first_index, face.index_count)) {
                require(face.first_vertex + index < vertices_.size(),
                        "an index is past the last vertex");
                batches_[{face.shader, std::max(face.lightmap, -1)}].push_back(
                    static_cast<std::uint16_t>(face.first_vertex + index));
            }
        }
    }

    [[nodiscard]] std::vector<raster::Draw> draws(const raster::Matrix& transform) const {
        std::vector<raster::Draw> draws;
        for (const auto& [key, indices] : batches_) {
            const auto [shader, lightmap] = key;
            const bool has_lightmap = lightmap >= 0;
            draws.push_back(
                {.transform = transform,
                 // The game's front faces run clockwise.
                 .state = {.shading =
                               has_lightmap ? raster::Shading::flat : raster::Shading::smooth,
                           .cull = raster::Cull::front,
                           .texture = textures_[shader],
                           .lightmap = has_lightmap ? lightmaps_[static_cast<std::size_t>(lightmap)]
                                                    : raster::Texture{}},
                 .vertex_buffer = {.data = vertices_.data(),
                                   .count = vertices_.size(),
                                   .stride = sizeof(BspVertex),
                                   .color = has_lightmap ? raster::absent
                                                         : int{offsetof(BspVertex, color)},
                                   .uv = offsetof(BspVertex, uv),
                                   .uv2 = offsetof(BspVertex, lightmap_uv)},
                 .indices16 = indices});
        }
        return draws;
    }

private:
    /// No texture, for a surface that only the game's shader scripts describe.
    raster::Texture load_texture(const Archives& archives, const std::string& name) {
        Bytes file = archives.read(name + ".tga");
        if (file.empty()) {
            file = archives.read(name + ".jpg");
        }
        if (file.empty()) {
            return {};
        }
        raster::Texture texture{.filter = raster::Filter::bilinear};
        const std::unique_ptr<Rgb[], decltype(&stbi_image_free)> image(
            reinterpret_cast<Rgb*>(stbi_load_from_memory(file.data(), static_cast<int>(file.size()),
                                                         &texture.width, &texture.height, nullptr,
                                                         3)),
            stbi_image_free);
        if (!image) {
            throw std::runtime_error(name + ": " + stbi_failure_reason());
        }
        std::vector<Color>& texels = texels_.emplace_back();
        for (const auto& [red, green, blue] :
             std::span(image.get(), Size{texture.width, texture.height}.pixels())) {
            texels.push_back(opaque(red, green, blue));
        }
        texture.texels = texels.data();
        const raster::Status status =
            build_mipmaps(texture, texels_.emplace_back(mipmap_size(texture)));
        if (status != raster::Status::ok) {
            throw std::runtime_error(name + ": " + describe(status));
        }
        return texture;
    }

    std::vector<BspVertex> vertices_;
    std::deque<std::vector<Color>> texels_;
    std::vector<raster::Texture> lightmaps_;
    std::vector<raster::Texture> textures_; ///< by shader
    /// By shader and lightmap.
    std::map<std::pair<std::size_t, std::int32_t>, std::vector<std::uint16_t>> batches_;
};

} // namespace

std::string why_no_arena(const std::string& folder) {
    for (const Package& package : packages) {
        if (!std::filesystem::exists(std::filesystem::path(folder) / package.file)) {
            return "there is no " + std::string(package.file) + " in " + folder + " (Debian's " +
                   package.debian_name + ")";
        }
    }
    return {};
}

Scene arena_scene(const std::string& folder, Size size) {
    const Archives archives(folder);
    const Bytes file = archives.read(level_name);
    const Level level(archives, file);
    const std::vector<char> entities = read_lump<char>(file, 0);
    std::vector<std::vector<raster::Draw>> frames;
    for (const View& view : read_views({entities.begin(), entities.end()})) {
        frames.push_back(level.draws(camera(view, size)));
    }
    return {size, std::move(frames), Surface{.clear_color = 0xff283040}};
}

} // namespace halfspace::bench

#endif
