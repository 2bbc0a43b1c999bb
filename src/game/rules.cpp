#include "game/rules.hpp"

#include "content/text/grid.hpp"

namespace halfspace {

std::vector<Toml> entries_up_to(const Toml& table, std::size_t limit) {
    std::vector<Toml> entries = table.entries();
    if (entries.size() > limit) {
        entries[limit].fail("there are at most " + std::to_string(limit) + " " + table.key());
    }
    return entries;
}

std::vector<std::string> keys_of(const Toml& table) {
    return list_of(table.entries(), &Toml::key);
}

std::vector<Vec3> read_points(const std::vector<Toml>& lists, float limit) {
    return list_of(lists, [&](const Toml& list) { return list.vec3(-limit, limit); });
}

std::vector<std::size_t> read_positions(const Toml& list, int most) {
    return list_of(list.items(0, 1000), [&](const Toml& number) {
        return static_cast<std::size_t>(number.integer(1, most) - 1);
    });
}

char read_symbol(const Toml& entry) {
    const std::string& key = entry.key();
    if (key.size() != 1 || key == "." || key <= " " || key > "~") {
        entry.fail("a symbol is one letter, digit or mark other than '.'");
    }
    return key[0];
}

VoxelWall read_voxel_wall(const Toml& table) {
    const Grid bitmap = read_grid(table["pixels"], ".#");
    if (bitmap.width() > VoxelWall::side || bitmap.height() > VoxelWall::side) {
        table["pixels"].fail("a wall has at most 16 rows and columns");
    }
    VoxelWall wall{.cell = table["cell"].vec3(0.1F, 100)};
    const int left = (VoxelWall::side - bitmap.width()) / 2;
    int row = -(VoxelWall::side - bitmap.height()) / 2;
    for (std::uint16_t& bits : wall.rows) {
        for (int column = 0; column < VoxelWall::side; ++column) {
            bits |=
                static_cast<std::uint16_t>(bitmap.at(column - left, row) == '#' ? 1 << column : 0);
        }
        ++row;
    }
    return wall;
}

} // namespace halfspace
