// The materials of an OBJ file. Its reader tells Materials of each `mtllib` and `usemtl` statement,
// and asks for their colours and textures at the end. Exporters disagree about much in an MTL file;
// docs/make/viewer.md says how each statement is taken.
#pragma once

#include "content/model/imported.hpp"

#include <map>
#include <optional>

namespace halfspace {

/// Reads up to three words of an OBJ or MTL statement. Returns what is wrong with them, or empty.
[[nodiscard]] std::string read_numbers(std::span<const std::string_view> words,
                                       std::array<double, 3>& numbers);

/// A colour with a channel above this is out of 255, and not merely too bright.
inline constexpr double brightest_share = 2;

/// The materials of one OBJ file. Whatever is wrong with them costs a warning and no more.
class Materials {
public:
    /// A material, with what the mesh holds for each of its triangles.
    struct Surface {
        FaceMaterial material{};
        /// As ImportedMesh::colors.
        std::uint32_t color = 0;
        /// Texture coordinates are scaled, and then moved.
        Vec2 scale{1, 1};
        Vec2 offset{};
    };

    /// `file` names the OBJ file. All three outlast this, and warnings go to `mesh`.
    Materials(std::string_view file, const LinkedFiles& linked, ImportedMesh& mesh)
        : file_(file), linked_(linked), mesh_(mesh) {}

    /// For `mtllib`.
    void add_file(std::string_view name, int line) { files_.push_back({std::string(name), line}); }

    /// For `usemtl`. Returns the material's number, from 1; 0 stands for none.
    [[nodiscard]] std::size_t use(std::string_view name, int line);

    /// Reads the files, and gives a surface for each number. Names match in any letter case.
    [[nodiscard]] std::vector<Surface> surfaces();

private:
    struct Mention {
        std::string name;
        int line = 0;
    };
    /// The statements of one `newmtl`.
    struct Definition {
        /// An index into `libraries_`.
        std::size_t library = 0;
        std::uint32_t diffuse = 0;
        std::uint32_t emitted = 0;
        std::optional<double> dissolve{};
        double transparency = 0;
        Mention picture{};
        Mention mask{};
    };
    struct Library {
        std::string path;
        /// Its colours are amounts of light, and a texture takes the place of one.
        bool from_blender = false;
    };

    /// Returns false if one of the line's files is missing.
    bool read_files(const Mention& names);
    /// Returns why it cannot be read, or empty.
    std::string read_file(std::string_view name);
    void parse(std::string_view text, const std::string& path);
    [[nodiscard]] Surface surface(const Definition& definition);
    /// Null if there is none. The statement's options go to `surface`.
    [[nodiscard]] std::shared_ptr<const Bitmap> read_map(const Mention& statement,
                                                         const Library& library, Surface& surface);

    std::string_view file_;
    const LinkedFiles& linked_;
    ImportedMesh& mesh_;
    std::vector<Mention> files_;
    /// Each material where it is first used, by its number; and the numbers.
    std::vector<Mention> used_{{}};
    std::map<std::string, std::size_t> numbers_;
    /// What read_file has returned, and how much it has read.
    std::map<std::string, std::string, std::less<>> tried_;
    std::size_t bytes_ = 0;
    std::vector<Library> libraries_;
    /// Only those that are used are kept, by their names in small letters and then as written.
    std::map<std::string, std::map<std::string, Definition>> definitions_;
    std::map<std::string, std::shared_ptr<const Bitmap>> pictures_;
};

} // namespace halfspace
