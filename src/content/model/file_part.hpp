// The parts of a model file that name other files: an OBJ or glTF model, a sprite, or a shape with
// a texture. Only model.cpp uses this. The files lie in the model file's folder or below it, since
// a replay carries its game's folder and nothing else.
#pragma once

#include "content/image/palette.hpp"
#include "content/model/imported.hpp"
#include "content/model/solids.hpp"

#include <optional>

namespace halfspace {

/// The share of a part that has one colour or one material.
struct Piece {
    Solid solid;
    /// The key that names its colour, which may be absent.
    Toml color;
    /// What it is painted with if that is.
    std::optional<Paint> paint{};
    /// In place of both: a material, and a coat for each triangle.
    std::optional<FaceMaterial> material{};
    std::vector<Coat> coats{};
};

/// The files that one model file names. Each is read once, however many parts use it.
class PartFiles {
public:
    /// Both outlast it.
    PartFiles(const Assets& assets, const Palette& palette) : assets_(assets), palette_(palette) {}

    /// Reads a part that has the key `file` or `obj`.
    [[nodiscard]] std::vector<Piece> read_model(const Toml& part);

    /// Reads a part that has the key `sprite`.
    [[nodiscard]] Piece read_sprite(const Toml& part);

    /// Projects the part's `texture` onto its shape, each face along the axis nearest its normal.
    void apply_texture(const Toml& part, Piece& piece);

private:
    /// Null for a stand-in.
    [[nodiscard]] const ImportedMesh* mesh(const Toml& name);
    [[nodiscard]] std::shared_ptr<const Bitmap> picture(const Toml& name);
    /// The file that `name` names, or nothing for a stand-in.
    [[nodiscard]] std::optional<std::string> read(const Toml& name);
    [[nodiscard]] bool read_too_much() const;
    void check_reading(const Toml& name) const;
    /// The colour that the part's picture is multiplied by.
    [[nodiscard]] std::uint32_t tint(const Toml& part) const;

    const Assets& assets_;
    const Palette& palette_;
    std::map<std::string, ImportedMesh> meshes_;
    std::map<std::string, std::shared_ptr<const Bitmap>> pictures_;
    std::shared_ptr<Bitmaps> bitmaps_ = std::make_shared<Bitmaps>();
    int files_read_ = 0;
    std::size_t bytes_read_ = 0;
    std::size_t vertices_read_ = 0;
};

} // namespace halfspace
