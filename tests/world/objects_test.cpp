#include "support/near.hpp"
#include "world/objects.hpp"

#include <string>

using namespace halfspace;

namespace {

struct Rock {
    char name = '?';
};
struct Bullet {
    bool pierces = false;
};
struct Spawner {};

using List = Objects<8, Rock, Bullet, Spawner>;
static_assert(std::is_trivially_copyable_v<List>);

// Keeps a log of what the list asks of it.
struct Scene {
    List objects;
    std::string log;
    Vec3 contact;

    void behave(Rock& rock, Body& body) { log += rock.name + std::to_string(int(body.position.x)); }
    void behave(Spawner& /*spawner*/, Body& body) {
        objects.add(Rock{'n'}, {.velocity = {60, 0, 0}});
        objects.remove(body.self);
    }
    void touch(Bullet& bullet, Body& body, Rock& rock, Body& rock_body, Vec3 at) {
        log += std::string("!") + rock.name;
        contact = at;
        objects.remove(rock_body.self);
        if (!bullet.pierces) {
            objects.remove(body.self);
        }
    }
    void draw(const Rock& rock, const Body& /*body*/) { log += rock.name; }

    std::string tick() {
        log.clear();
        objects.tick(*this);
        return log;
    }
    Handle rock(char name, float x, Team team = Team::neutral) {
        return objects.add(Rock{name}, {.position = {x, 0, 0}, .shape = sphere(1), .team = team});
    }
    Handle shoot(Bullet bullet, Team team = Team::neutral, Handle owner = {}) {
        return objects.add(bullet, {.velocity = {6000, 0, 0}, .team = team, .owner = owner});
    }
};

} // namespace

TEST_CASE_METHOD(Scene, "all behaviour comes before any motion") {
    objects.add(Rock{'a'}, {.velocity = {150, 0, 0}});
    objects.add(Rock{'b'}, {.velocity = {270, 0, 0}});
    CHECK(tick() == "a0b0");
    CHECK(tick() == "a2b4");
}

TEST_CASE_METHOD(Scene, "a falling body covers half a t squared") {
    const Handle stone =
        objects.add(Bullet{}, {.velocity = {3, 0, 0}, .acceleration = {0, -10, 0}});
    for (int i = 0; i < 120; ++i) {
        tick();
    }
    CHECK(near(objects.body(stone)->position, {6, -20, 0}, 0.001F));
    CHECK(near(objects.body(stone)->velocity, {3, -20, 0}, 0.001F));
}

TEST_CASE_METHOD(Scene, "a new object first acts in the next tick") {
    objects.add(Spawner{}, {});
    CHECK(tick().empty());
    CHECK(objects.count<Rock>() == 1);
    CHECK(tick() == "n0");
}

TEST_CASE_METHOD(Scene, "a stale handle finds nothing, and cannot remove its slot's next object") {
    const Handle first = rock('a', 0);
    CHECK(objects.get<Rock>(first)->name == 'a');
    CHECK(objects.get<Bullet>(first) == nullptr);
    objects.remove(first);
    objects.remove(first);
    CHECK(objects.body(first) == nullptr);
    tick();
    const Handle second = rock('b', 0);
    REQUIRE(second.slot == first.slot);
    objects.remove(first);
    objects.remove({});
    objects.remove({999, 1});
    CHECK(objects.body(first) == nullptr);
    CHECK(objects.body(second) != nullptr);
}

TEST_CASE_METHOD(Scene, "a full list gives a null handle") {
    for (int i = 0; i < 8; ++i) {
        CHECK(rock('a', 0));
    }
    CHECK_FALSE(rock('b', 0));
}

TEST_CASE_METHOD(Scene, "an object acts for exactly its lifetime") {
    objects.add(Rock{'a'}, {.lifetime = 2});
    CHECK(tick() == "a0");
    CHECK(tick() == "a0");
    CHECK(objects.count<Rock>() == 0);
}

TEST_CASE_METHOD(Scene, "children ride on parents in any slot order, and go with them") {
    const Handle filler = rock('f', 0);
    const Handle root = objects.add(Rock{}, {.velocity = {0, 600, 0}, .attitude = {.yaw = 90}});
    const Handle child = objects.add(Rock{}, {.parent = root, .mount = {0, 0, 5}});
    objects.remove(filler);
    tick();
    const Handle grandchild = objects.add(Rock{}, {.parent = child, .mount = {0, 0, 2}});
    REQUIRE(grandchild.slot < root.slot);
    CHECK(near(objects.body(grandchild)->position, {5, 10, 2}));
    tick();
    CHECK(near(objects.body(grandchild)->position, {5, 20, 2}));

    const Handle owned = objects.add(Bullet{}, {.owner = root});
    objects.remove(root);
    CHECK(objects.count<Rock>() == 0);
    CHECK(objects.body(owned) != nullptr);
    CHECK_FALSE(objects.add(Rock{}, {.parent = root}));
}

TEST_CASE_METHOD(Scene, "a fast shot meets things in the order of its path") {
    rock('f', 80);
    rock('n', 20);
    SECTION("and stops at the first") {
        shoot({});
        CHECK(tick() == "f80n20!n");
        CHECK(near(contact, {19, 0, 0}));
    }
    SECTION("or goes through both") {
        shoot({.pierces = true});
        CHECK(tick() == "f80n20!n!f");
    }
}

TEST_CASE_METHOD(Scene, "two shots in one tick destroy a target once") {
    rock('a', 20);
    shoot({});
    shoot({});
    CHECK(tick() == "a20!a");
    CHECK(objects.count<Bullet>() == 1);
}

TEST_CASE_METHOD(Scene, "a shot passes its owner and its own team") {
    const Handle owner = rock('o', 10);
    rock('p', 20, Team::player);
    rock('e', 30, Team::enemy);
    shoot({}, Team::player, owner);
    CHECK(tick() == "o10p20e30!e");
}

TEST_CASE_METHOD(Scene, "the render pass draws living objects of the kinds that have a picture") {
    rock('a', 0);
    objects.remove(rock('b', 0));
    shoot({});
    rock('c', 0);
    std::as_const(objects).render(*this);
    CHECK(log == "ac");
}
