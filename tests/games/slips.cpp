// Mistakes that a game's author is likely to make, one for each value of SLIP. With none it is a
// correct little game. slips_test.sh requires each to be a short compile error.
#include "game/tick.hpp"

using namespace halfspace;

namespace {

struct Boat {};
struct Mine {};

struct World {
    Objects<4, Boat, Mine> objects{};
#if SLIP == 1
    int cells[3]{};
#elif SLIP == 2
    float heights[4000]{};
#endif
    int hits = 0;
};

struct Logic {
    World& world;
#if SLIP == 3
    void touch(Boat&, Body&, Mine&, Body&) { ++world.hits; }
#elif SLIP == 4
    void touch(Boat&, Mine&, Body&, Vec3) { ++world.hits; }
#elif SLIP == 5
    void touch(Boat&, Body&, Mine&, Vec3) { ++world.hits; }
#elif SLIP == 6
    void behave(Mine&) { ++world.hits; }
#elif SLIP == 7
    void draw(Boat&, const Body&) const {}
#endif
    void touch(Mine&, Body&, Mine&, Body&, Vec3) { ++world.hits; }
};

} // namespace

int main() {
    World world;
    Logic logic{world};
    world.objects.tick(logic);
    world.objects.render(logic);
    return hash_state(world) == 0 ? 1 : 0;
}
