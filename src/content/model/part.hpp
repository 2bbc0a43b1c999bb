// The shape of one part of a model file, before it is placed, copied and painted: a box, a lathe or
// another solid, or an OBJ file. Only model.cpp uses this. A new kind of solid is one function and
// one row of the table in part.cpp.
#pragma once

#include "content/image/palette.hpp"
#include "content/model/solids.hpp"
#include "content/text/toml.hpp"

#include <optional>

namespace halfspace {

/// Lengths and positions in a model file are within this, which keeps areas inside a float's range.
inline constexpr float max_part_length = 10'000;

/// The least length or scale.
inline constexpr float min_part_length = 0.001F;

/// Reads the keys of `part` that give its form: the kind of solid, its measures and its axis.
[[nodiscard]] Solid read_part_solid(const Toml& part);

/// The scale that mirrors across the axis that `axis` names: "x", "y" or "z".
[[nodiscard]] Vec3 read_mirror(const Toml& axis);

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
