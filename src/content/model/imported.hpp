// A model as a modelling program exported it, from an OBJ or a glTF file: load_model_file gives its
// triangles, lines and points, with the colours and textures that its author saw. The viewer draws
// one as it is, and a part of a model file (file_part.hpp) turns it into faces.
#pragma once

#include "content/model/material.hpp"

#include <functional>
#include <span>
#include <string>

namespace halfspace {

/// The longest OBJ or glTF file, or picture, outside a mod.
inline constexpr std::size_t max_model_file_bytes = std::size_t{256} << 20;

/// Indexed triangles, lines and points.
struct ImportedMesh {
    /// The vertices that something uses, moved and scaled to fit the sphere of radius 1 round the
    /// origin, so that a float holds them however large, small or far away the model is.
    std::vector<Vec3> positions;
    /// In the file's own units, a vertex is at center + radius * position.
    std::array<double, 3> center{};
    double radius = 0;
    /// Empty, or one for each position: its colour as 0xAARRGGBB, or 0 if it has none.
    std::vector<std::uint32_t> vertex_colors;

    /// Indices into `positions`: three a triangle, two a line, one a point.
    std::vector<std::uint32_t> triangles;
    std::vector<std::uint32_t> lines;
    std::vector<std::uint32_t> points;
    /// One for each triangle: its material's colour, or 0 if it has none, and its material.
    std::vector<std::uint32_t> colors;
    std::vector<std::uint32_t> material_of;
    std::vector<FaceMaterial> materials;
    /// Three for each triangle, as far as the last that has a texture.
    std::vector<Vec2> uv;
    /// False if the format does not say which side of a face is to be seen.
    bool knows_sides = false;

    /// Faults that did not stop the reading, each as "file:line: cause".
    std::vector<std::string> warnings;
    /// The first of them that is about a malformed colour, or empty.
    std::string bad_color;

    /// Where a triangle's corners are.
    [[nodiscard]] std::array<Vec3, 3> corners(std::size_t triangle) const {
        const std::uint32_t* const indices = &triangles[3 * triangle];
        return {positions[indices[0]], positions[indices[1]], positions[indices[2]]};
    }

    /// How they look. Their colours are 0 if it has none.
    [[nodiscard]] Coat coat(std::size_t triangle) const;

    /// Sets `positions`, `center` and `radius` from at least one vertex in the file's units.
    void fit(std::span<const std::array<double, 3>> vertices);

    /// Adds a warning, unless there are a great many already.
    void warn(std::string_view file, int line, std::string_view cause);
};

/// A texture coordinate, within the range that the rasterizer follows.
[[nodiscard]] float to_uv(double coordinate);

/// The colour of a surface that also gives out light: the brighter of each channel.
[[nodiscard]] std::uint32_t with_emission(std::uint32_t color, std::uint32_t emitted);

/// Whether such a surface gives out more than it reflects, so that shade would not show on it.
[[nodiscard]] bool outshines(std::uint32_t emitted, std::uint32_t color);

/// Gives the bytes of the file at a path, which has "/" between its parts and never leads upwards,
/// or throws a ContentError.
using FileSource = std::function<std::string(const std::string& path)>;

/// The materials, pictures and buffers that a model names. None is looked for outside the source.
struct LinkedFiles {
    FileSource source{};
    /// The model's own folder in the source: empty, or with a "/" at its end.
    std::string folder{};
    /// Models that share pictures may share this.
    std::shared_ptr<Bitmaps> bitmaps = std::make_shared<Bitmaps>();

    struct File {
        std::string path;
        std::string bytes;
    };

    /// What a file in the folder `from` calls `name`. Exporters write the paths of their own
    /// machines, so failing that it is looked for by the end of its path, near the model. Throws
    /// the ContentError of the first try.
    [[nodiscard]] File read(std::string_view name, const std::string& from) const;
};

/// `folder` and then `name`, without "." and "..", and with "/" for "\". Empty if that is absolute,
/// or leads above where `folder` starts.
[[nodiscard]] std::string path_within(std::string_view folder, std::string_view name);

/// The mesh in the decoded text of an OBJ file. A face of n corners, concave or not, gives n - 2
/// triangles; a file of vertices alone gives points. Throws a ContentError, naming `file`, for a
/// fault in anything that would be drawn.
[[nodiscard]] ImportedMesh parse_obj(std::string_view text, std::string_view file,
                                     const LinkedFiles& linked = {});

/// The default scene of a .gltf or .glb file. Throws a ContentError, naming `file`, for a fault in
/// its shapes or past a limit. A picture that cannot be had costs a warning.
[[nodiscard]] ImportedMesh parse_gltf(std::string_view bytes, std::string_view file,
                                      const LinkedFiles& linked = {});

/// The model in the bytes of an OBJ, glTF or binary glTF file, told apart by how they begin. Throws
/// a ContentError, naming `file`, for a fault in anything that would be drawn.
[[nodiscard]] ImportedMesh parse_model_file(std::string bytes, std::string_view file,
                                            const LinkedFiles& linked = {});

/// Reads the model at `path`, and the files that it names in its folder and below. Their paths are
/// added to `linked_paths`, if that is given.
[[nodiscard]] ImportedMesh load_model_file(const std::string& path,
                                           std::vector<std::string>* linked_paths = nullptr);

} // namespace halfspace
