// A solid of voxels: how it is read, hit, carved and drawn.
#include "game/voxel_boss.hpp"

#include "draw/voxel_skin.hpp"
#include "support/catch.hpp"
#include "support/faults.hpp"

using namespace halfspace;

namespace {

// A slab of 8 by 4 stacks, each of 4 voxels of size 2.
VoxelModel slab(const std::string& rows = "oooo\noooo\noooo\noooo") {
    return read_voxel_model(Toml::parse("cell = [2, 2, 2]\nmirror = true\n"
                                        "inks.o = { color = 'teal', height = 4 }\npixels = '''\n" +
                                            rows + "\n'''",
                                        "hull.toml"));
}

Sweep shot_at(float x) {
    return {sphere(0.1F), {x, 0, 20}, {x, 0, -20}};
}

} // namespace

TEST_CASE("a shot meets the nearest stack of a solid, and craters open a way through") {
    VoxelSolid solid = slab().solid;
    REQUIRE(solid.count() == 128);
    CHECK_FALSE(solid.first_hit({}, shot_at(9)));
    CHECK(solid.first_hit({}, shot_at(1)) == Vec3{1, 0, 3});

    // One stack goes, and those next to it keep 2 voxels, or 3 at its corners.
    CHECK(solid.carve({}, {1, 0, 3}, 1) == 4 + 3 * 2 + 2 * 1);
    CHECK(solid.first_hit({}, shot_at(1)) == Vec3{1, 0, 1});
    for (const float z : {1.F, -1.F, -3.F}) {
        solid.carve({}, {1, 0, z}, 1);
    }
    CHECK_FALSE(solid.first_hit({}, shot_at(1)));
    CHECK(solid.first_hit({}, shot_at(3)));
}

TEST_CASE("a solid that is too wide is refused") {
    CHECK_THAT(fault_of([] { return slab(std::string(33, 'o')); }), has_text("64 columns"));
}

TEST_CASE("a small picture draws a row of like voxels as one face") {
    const VoxelModel model = slab();
    const VoxelSkin skin(model.solid, model.inks, model.colors, load_palette({}));
    const auto triangles = [&](int lines) {
        DrawList list{Assets{}};
        list.begin(lines, lines);
        skin.draw(list, model.solid, {});
        std::size_t corners = 0;
        for (const raster::Draw& draw : list.finish()) {
            corners += draw.vertices.size();
        }
        return corners / 3;
    };
    // Tops, the front, one side and the shadow.
    CHECK(triangles(360) == 2 * (32 + 8 + 4 + 4));
    CHECK(triangles(240) == 2 * (4 + 1 + 4 + 4));
}
