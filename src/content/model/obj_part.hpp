// A part of a model whose shape is in an OBJ file.
#pragma once

#include "content/image/palette.hpp"
#include "content/model/obj.hpp"
#include "content/model/solids.hpp"

#include <optional>

namespace halfspace {

/// The OBJ files that one model file names. Each is read once, however many parts use it.
class ObjParts {
public:
    /// The faces of one material, and the paint that is most like its colour if it has one.
    struct Surface {
        Solid solid;
        std::optional<Paint> paint;
    };

    /// Both outlast it.
    ObjParts(const Assets& assets, const Palette& palette) : assets_(assets), palette_(palette) {}

    /// Reads the keys `obj` and `size` of a part.
    [[nodiscard]] std::vector<Surface> read(const Toml& part);

private:
    /// In the sphere of radius 1, as ObjMesh has it.
    struct Shape {
        std::vector<Surface> surfaces{};
        std::array<double, 3> center{};
        double radius = 0;
        float longest_side = 0;
    };

    [[nodiscard]] Shape load(const Toml& name);

    const Assets& assets_;
    const Palette& palette_;
    std::map<std::string, Shape> shapes_;
    int files_read_ = 0;
    std::size_t bytes_read_ = 0;
};

} // namespace halfspace
