// A course's ground is made when it is needed, in memory that the courses take turns with.
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "trial.hpp"

using namespace halfspace;
using namespace halfspace::loop;

TEST_CASE("a road knows how many triangles it has") {
    const Rules rules = load_rules<Rules>({}, "loop/rules.toml");
    for (const Course& course : rules.courses) {
        for (const Road& road : course.roads) {
            std::vector<TaggedTriangle> triangles;
            road.add_triangles(triangles, 0);
            CHECK(road.triangle_count() == triangles.size());
        }
    }
}

TEST_CASE("each course has its own ground, in any order, and making it allocates nothing") {
    const Rules rules = load_rules<Rules>({}, "loop/rules.toml");
    const auto same = [](const TaggedTriangle& a, const TaggedTriangle& b) {
        return a.corners == b.corners && a.tag == b.tag;
    };
    World world;
    for (const std::uint32_t index : {0U, 1U, 0U, 2U, 8U, 2U, 7U, 6U, 5U, 4U, 3U, 0U}) {
        world.plan.course = index;
        const std::size_t before = allocations();
        const std::span<const TaggedTriangle> got = rules.ground(world).triangles();
        const std::size_t firm = rules.ground(world, true).triangles().size();
        const std::size_t after = allocations();
        CHECK(after == before);

        std::vector<TaggedTriangle> triangles;
        std::uint32_t tag = 0;
        bool crumbles = false;
        for (const Road& road : rules.course(world).roads) {
            road.add_triangles(triangles, std::exchange(tag, tag + tags_per_road));
            for (const Section& section : road.sections) {
                crumbles = crumbles || section.form == Form::crumbling;
            }
        }
        const Bvh fresh(triangles);
        const std::span<const TaggedTriangle> wanted = fresh.triangles();
        CAPTURE(index);
        CHECK(std::equal(got.begin(), got.end(), wanted.begin(), wanted.end(), same));
        CHECK((firm < got.size()) == crumbles);
    }
}
