// A program of its own, since it replaces the allocation functions that the rasterizer calls.
#include "raster/scenes.hpp"
#include "support/catch.hpp"

using namespace halfspace::raster;
using namespace halfspace::raster::test;

namespace {

struct Allocations {
    int made = 0;
    int allowed = -1; ///< no limit
};

Allocations& allocations() {
    static Allocations state;
    return state;
}

bool may_allocate() {
    return allocations().made++ != allocations().allowed;
}

} // namespace

void* operator new[](std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return may_allocate() ? operator new[](size) : nullptr;
}

void* operator new[](std::size_t size, std::align_val_t alignment,
                     const std::nothrow_t& /*tag*/) noexcept {
    return may_allocate() ? operator new[](size, alignment) : nullptr;
}

TEST_CASE("a steady frame allocates nothing, and any allocation may fail without harm") {
    // Enough clipping to make a chunk grow part way through.
    std::vector<Vertex> vertices;
    for (int i = 0; i < 6000; ++i) {
        vertices.insert(vertices.end(), {{-3, -1, -1, one}, {3, -1, 2, one}, {0, 3, 0.5F, one}});
    }
    const std::vector<Draw> draws{{.vertices = vertices, .fog = {0, 0, 0, -1}}};
    const Picture expected = render(best_backend(), 16, 16, draws);
    const int needed = allocations().made;
    REQUIRE(needed > 10);

    for (int allowed = 0; allowed < needed; ++allowed) {
        CAPTURE(allowed);
        Renderer renderer;
        Picture picture(16, 16, 7);
        allocations() = {.allowed = allowed};
        REQUIRE(renderer.render({.target = picture.target()}, draws).status ==
                Status::out_of_memory);
        REQUIRE(picture.count(7) == 256);

        REQUIRE(renderer.render({.target = picture.target()}, draws));
        REQUIRE(differences(picture, expected) == 0);
        allocations() = {};
        REQUIRE(renderer.render({.target = picture.target()}, draws));
        REQUIRE(allocations().made == 0);
    }
}
