#include "draw/voxel_skin.hpp"

namespace halfspace {
namespace {

// Just above a floor's markings.
constexpr float shadow_height = 0.4F;

void draw_shadow(DrawList& list, const VoxelSolid& solid, Vec3 centre) {
    const Vec3 corner =
        Vec3{centre.x, shadow_height, centre.z} - flattened(solid.cell, skyward) / 2;
    for (int row = 0; row < VoxelSolid::rows; ++row) {
        for (int column = 0; column < VoxelSolid::columns; ++column) {
            const int first = column;
            while (solid.height(column, row) > 0) {
                ++column;
            }
            if (column > first) {
                list.quad(Layer::shadow,
                          {corner + solid.offset(first, row), corner + solid.offset(first, row + 1),
                           corner + solid.offset(column, row + 1),
                           corner + solid.offset(column, row)},
                          with_alpha(Light{}.shadow, 0.75F));
            }
        }
    }
}

} // namespace

VoxelSkin::VoxelSkin(const VoxelSolid& whole, std::vector<std::uint8_t> inks,
                     const std::vector<Toml>& colors, const Palette& palette)
    : whole_(whole), inks_(std::move(inks)) {
    for (const Toml& name : colors) {
        const Paint paint = palette.paint(name);
        const Color top = palette.color(paint, 0);
        const Color dark = palette.color(paint, -1);
        shades_.push_back({{top, mix_colors(top, dark, 0.2F)},
                           mix_colors(dark, Light{}.shadow, 0.25F),
                           mix_colors(dark, Light{}.shadow, 0.5F)});
    }
    const Hues hues{palette};
    shades_.push_back({{hues.steel[2], hues.steel[3]}, hues.steel[2], hues.steel[1]});
}

const VoxelSkin::Shades& VoxelSkin::shades(const VoxelSolid& solid, int column, int row) const {
    const std::size_t cell = VoxelSolid::index(column, row);
    return solid.stacks[cell] == whole_.stacks[cell] ? shades_[inks_[cell]] : shades_.back();
}

void VoxelSkin::draw(DrawList& list, const VoxelSolid& solid, Vec3 centre,
                     const Finish& finish) const {
    draw_shadow(list, solid, centre);
    TriangleWriter out(list);
    const auto quad = [&](Vec3 a, Vec3 b, Vec3 c, Vec3 d, Color color) {
        color = finish.fade > 0 ? mix_colors(color, finish.tint, finish.fade) : color;
        out.add(a, b, c, color);
        out.add(a, c, d, color);
    };
    // An upright face, whose front is where `from` is on the left.
    const auto wall = [&](Vec3 from, Vec3 to, int low, int high, Color color) {
        if (low < high) {
            const Vec3 foot = skyward * (to_float(low) * solid.cell.y);
            const Vec3 head = skyward * (to_float(high) * solid.cell.y);
            quad(from + head, from + foot, to + foot, to + head, color);
        }
    };
    const Vec3 corner = centre - solid.cell / 2;
    const Vec3 along{0, 0, solid.cell.z};
    const bool coarse = list.low_detail();
    // From the front, so that what is hidden fails the depth test.
    for (int row = VoxelSolid::rows - 1; row >= 0; --row) {
        for (int column = 0; column < VoxelSolid::columns; ++column) {
            const int high = solid.stacks[VoxelSolid::index(column, row)];
            if (high == 0) {
                continue;
            }
            const int first = column;
            const Shades& shade = shades(solid, column, row);
            int ahead = solid.height(column, row + 1);
            while (coarse && solid.height(column + 1, row) == high &&
                   &shades(solid, column + 1, row) == &shade) {
                ahead = std::min(ahead, solid.height(++column, row + 1));
            }
            const Vec3 left = corner + solid.offset(first, row);
            const Vec3 right = corner + solid.offset(column + 1, row);
            const Vec3 up = skyward * (to_float(high) * solid.cell.y);
            quad(left + up, left + along + up, right + along + up, right + up,
                 shade.top[static_cast<std::size_t>(coarse ? row : row + column) % 2]);
            wall(left + along, right + along, ahead, high, shade.front);
            if (list.sight(left).x > 0) {
                wall(left, left + along, solid.height(first - 1, row), high, shade.side);
            } else {
                wall(right + along, right, solid.height(column + 1, row), high, shade.side);
            }
        }
    }
}

} // namespace halfspace
