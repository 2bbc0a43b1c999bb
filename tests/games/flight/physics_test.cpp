// Flying, weapons and the ground, against figures worked out by hand.
#include "sortie.hpp"
#include "support/near.hpp"

#include <set>

using namespace halfspace;
using namespace halfspace::flight;

namespace {

Air earth() {
    return {Toml::parse("gravity = 9.81\ndensity = 1.2", "air")};
}

// An aircraft alone in the sky.
struct Glider {
    Airframe frame;
    Vec3 velocity;
    Motion motion{.axes = axes_along(velocity, skyward)};
    Air air = earth();
    Vec3 position{};

    void fly_for(float seconds, const Controls& controls) {
        for (int tick = 0; tick < to_ticks(seconds); ++tick) {
            fly(motion, velocity, controls, frame, air);
            position += velocity * tick_seconds;
        }
    }

    void hold(float seconds, const Course& course) {
        for (int tick = 0; tick < to_ticks(seconds); ++tick) {
            fly_for(tick_seconds, steer(course, motion, velocity, frame, air));
        }
    }
};

// 3,000 kg, 36,000 N, 24 square metres, coefficients of 1.1 and 0.3, and no lift at 20 m/s.
Airframe kestrel() {
    return usual_rules().aircraft[0].frame;
}

Seeker trial_seeker() {
    return {Toml::parse("speed = 100\nacceleration = 0\nturn_rate = 90\ncone = 45\npatience = "
                        "0.5\nlife = 1\ndamage = 0",
                        "seeker")};
}

const Body* first_missile(const World& world) {
    const Body* found = nullptr;
    world.objects.each([&](const Missile&, const Body& body) { found = &body; });
    return found;
}

} // namespace

TEST_CASE("lift grows with the square of speed, is capped at weight, and fades towards the stall") {
    Airframe frame = kestrel();
    frame.mass = 1000;
    frame.wing_area = 10;
    frame.lift_multiplier = 2;
    frame.lift_coefficient = 0.1F;
    frame.min_speed = 20;
    const Air air{Toml::parse("gravity = 10\ndensity = 1.25", "air")};
    // 2 x 1.25 x 10 x 0.1 is 2.5 N for each square of speed.
    CHECK(about(lift_force(frame, air, 50), 6250, 0.01));
    CHECK(about(lift_force(frame, air, 80), 10'000, 0.01));
    CHECK(about(lift_force(frame, air, 30), 2250 * 0.5, 0.01));
    CHECK(lift_force(frame, air, 20) == 0);
    CHECK(lift_force(frame, air, -80) == 0);
    frame.lift_coefficient = 1;
    CHECK(about(lift_force(frame, air, 25), 10'000 * 0.25, 0.01));
}

TEST_CASE("level flight keeps its height, at the speed where drag equals thrust") {
    // Drag is 1.2 x 24 x 0.3 / 2 = 4.32 N for each square of speed.
    const auto [throttle, speed] = GENERATE(std::pair{1.F, 91.287}, std::pair{0.25F, 45.644});
    Glider plane{kestrel(), {0, 0, 60}};
    plane.fly_for(90, {.throttle = throttle});
    CHECK(about(plane.velocity.z, speed, 0.15));
    CHECK(about(plane.position.y, 0, 0.05));
}

TEST_CASE("lift is along the aircraft's up, so upside down it falls at twice gravity") {
    Glider plane{kestrel(), {0, 0, 60}};
    plane.frame.grip = 0;
    plane.motion.axes = rotation({.roll = 180});
    plane.fly_for(0.1F, {.throttle = 0.432F});
    CHECK(about(plane.velocity.y, -1.962, 0.02));
}

TEST_CASE("with the engine off it glides at the speed where drag equals the slope's pull") {
    // 3,000 x 9.81 x sin 20 = 10,066 N, which is the drag at 48.27 m/s; and 1 / tan 20 = 2.747.
    Glider plane{kestrel(), rotation({.pitch = -20}).forward * 70};
    plane.fly_for(90, {});
    CHECK(about(length(plane.velocity), 48.27, 0.3));
    CHECK(about(plane.velocity.z / -plane.velocity.y, 2.747, 0.04));
    CHECK(plane.motion.lift == 1);
}

TEST_CASE("it stalls where lift is half its weight, drops its nose, and recovers") {
    // 31.68 v^2 (v - 20) / 20 = 14,715 N at 30.19 m/s.
    for (const float speed : {30.1F, 30.3F}) {
        Glider plane{kestrel(), {0, 0, speed}};
        plane.fly_for(tick_seconds, {});
        CHECK(plane.motion.stalled() == (speed < 30.19F));
    }
    Glider plane{kestrel(), rotation({.pitch = 60}).forward * 45};
    plane.fly_for(2, {});
    CHECK(plane.motion.stalled());
    plane.fly_for(4, {});
    CHECK(plane.motion.axes.forward.y < -0.5F);
    plane.fly_for(4, {});
    CHECK_FALSE(plane.motion.stalled());
    plane.hold(8, {.speed = 62});
    CHECK(near(plane.velocity, {0, 0, 62}, 0.5F));
}

TEST_CASE("the path bends to the nose at the rate of its grip, and slower without lift") {
    // A sideslip shrinks by e^(-grip x time): with grips of 5 and 0.6, in a fifth of a second.
    const auto [speed, left] = GENERATE(std::pair{70.F, 0.368}, std::pair{15.F, 0.887});
    Glider plane{kestrel(), Vec3{0.1F, 0, 1} * speed};
    plane.frame.stall_drop = 0;
    plane.motion.axes = {};
    plane.fly_for(0.2F, {});
    CHECK(about(plane.velocity.x / plane.velocity.z / 0.1F, left, 0.025));
}

TEST_CASE("a steered turn is level, banked, and as fast as the aircraft's file says") {
    const Rules rules = usual_rules();
    // Speed over the rate of turn in radians. A turn costs a little of the speed.
    const std::array radii{63.4, 87.0, 49.4};
    for (std::size_t i = 0; i < radii.size(); ++i) {
        const Airframe& frame = rules.aircraft[i].frame;
        Glider plane{frame, {0, 0, frame.cruise_speed}};
        const Course course{.turn = 1, .speed = frame.cruise_speed};
        plane.hold(5, course);
        float low = 1e6F;
        float high = -1e6F;
        for (int step = 0; step < 80; ++step) {
            plane.hold(0.1F, course);
            low = std::min(low, plane.position.x);
            high = std::max(high, plane.position.x);
        }
        CHECK(about((high - low) / 2, radii[i], radii[i] * 0.04));
        CHECK(about(attitude_of(plane.motion.axes).roll, 58, 1));
        CHECK(about(plane.velocity.y, 0, 2));
    }
}

TEST_CASE("full controls roll right round, loop, and shut the engine off") {
    Sortie sortie(false);
    sortie.place({0, 400, 0});
    // The rates are 210 and 85 degrees a second, reached after a lag of 5 ticks.
    sortie.run(56, Input{}.set(Button::left));
    CHECK(about(std::abs(sortie.world.body().attitude.roll), 178.5, 1.5));
    sortie.run(30);
    sortie.place({0, 400, 0});
    sortie.run(132, Input{}.set(Button::down).set(Button::special));
    CHECK(near(sortie.world.plane().motion.axes.forward, {0, 0, -1}, 0.06F));
    sortie.run(80, Input{}.set(Button::swap));
    CHECK(sortie.world.plane().motion.throttle == 0);
}

TEST_CASE("a gun leads its target, allowing for the shooter's own velocity") {
    // In 5 s the target goes 300 m across, and a shot 500 m: a triangle of 3, 4 and 5.
    Gun gun = usual_rules().aircraft[0].unit.gun;
    gun.speed = 100;
    CHECK(near(lead({}, {.position = {0, 0, 400}, .velocity = {60, 0, 0}}, gun), {0.6F, 0, 0.8F}));
    CHECK(near(lead({.velocity = {60, 0, 0}}, {.position = {0, 0, 400}}, gun), {-0.6F, 0, 0.8F}));
}

TEST_CASE("a turret with a true gun hits what flies straight, and misses what turns") {
    const bool turning = GENERATE(false, true);
    Sortie sortie(
        true, edited("flight/rules.toml", "damage = 1, spread = 1,", "damage = 1, spread = 0,"));
    sortie.place({1500, 120, -180});
    sortie.add_turret("flak", {1150, 0, 0});
    REQUIRE(sortie.run_until(200, [&] { return sortie.world.objects.count<Shot>() == 5; }));
    sortie.run(120, Input{}.set(Button::left, turning));
    CHECK(sortie.world.plane().arms.armour == (turning ? 100 : 100 - 5 * 5));
}

TEST_CASE("a missile turns no faster than its rate, and then holds the course to the meeting") {
    Vec3 velocity{0, 0, 100};
    int blind = 0;
    REQUIRE(seek(trial_seeker(), velocity, blind, {0, 0, 400}, {60, 0, 0}));
    CHECK(near(velocity, {2.6177F, 0, 99.9657F}, 0.001F)); // 1.5 degrees

    velocity = {60, 0, 80};
    Vec3 offset{0, 0, 400};
    for (int tick = 0; tick < 299; ++tick) {
        REQUIRE(seek(trial_seeker(), velocity, blind, offset, {60, 0, 0}));
        offset += (Vec3{60, 0, 0} - velocity) * tick_seconds;
    }
    CHECK(near(velocity, {60, 0, 80}, 0.1F));
    CHECK(near(offset, {0, 0, 80.F / 60}, 0.02F));
}

TEST_CASE("a lock is lost after an unbroken time outside the cone") {
    Vec3 velocity{0, 0, 100};
    int blind = 0;
    const auto ticks_held = [&](Vec3 offset, int most) {
        int ticks = 0;
        while (ticks < most && seek(trial_seeker(), velocity, blind, offset, {})) {
            ++ticks;
        }
        return ticks;
    };
    CHECK(ticks_held({101, 0, 100}, 29) == 29);
    CHECK(velocity == Vec3{0, 0, 100});
    CHECK(ticks_held({0, 0, 100}, 1) == 1);
    CHECK(ticks_held({101, 0, 100}, 100) == 29);
}

TEST_CASE("targeting picks what is ahead, and a locked missile leaves at the launcher's velocity") {
    Sortie sortie;
    World& world = sortie.world;
    sortie.place({0, 500, 0});
    sortie.add_turret("balloon", {0, 500, -100});
    sortie.add_turret("balloon", {250, 500, 250});
    const Handle ahead = sortie.add_turret("balloon", {60, 500, 600});
    sortie.run(1, release);
    CHECK(world.pilot.target == ahead);
    CHECK(world.objects.count<Missile>() == 0);
    sortie.run(41);
    CHECK_FALSE(sortie.now().locked());
    sortie.run(1, release);
    REQUIRE(first_missile(world) != nullptr);
    CHECK(first_missile(world)->velocity == world.body().velocity);
    CHECK(world.plane().stores == Stores{8, 5, 6});
    CHECK(sortie.run_until(300, [&] { return world.objects.body(ahead) == nullptr; }));
    CHECK(world.status.score == 50);
}

TEST_CASE("guns bring down a fighter, whose wreck digs a crater") {
    Sortie sortie;
    const Vec3 above = sortie.deep_forest().at(300);
    sortie.place(above - Vec3{0, 0, 200});
    const Handle enemy = sortie.add_plane("scout", above - Vec3{0, 0, 100});
    REQUIRE(
        sortie.run_until(90, [&] { return sortie.world.objects.body(enemy) == nullptr; }, trigger));
    CHECK(sortie.world.objects.count<Wreck>() == 1);
    REQUIRE(sortie.run_until(600, [&] { return sortie.world.objects.count<Wreck>() == 0; }));
    const auto& marks = sortie.world.scars.marks;
    CHECK(std::count_if(marks.begin(), marks.end(), [](int mark) { return mark >= 4; }) >= 9);
}

TEST_CASE("the action button drops a flare at a missile, which then misses") {
    const bool answered = GENERATE(false, true);
    Sortie sortie;
    sortie.place({1500, 200, -500});
    const Handle launcher = sortie.add_turret("launcher", {1500, 0, -600});
    REQUIRE(sortie.run_until(400, [&] { return first_missile(sortie.world) != nullptr; }));
    sortie.world.objects.remove(launcher);
    REQUIRE(sortie.run_until(400, [&] { return sortie.now().release() == Release::flare; }));
    sortie.run(1, answered ? release : Input{});
    CHECK(sortie.world.plane().stores.flares == (answered ? 5 : 6));
    sortie.run_until(500, [&] { return first_missile(sortie.world) == nullptr; });
    CHECK(sortie.world.plane().arms.armour == (answered ? 100 : 65));
}

TEST_CASE("the bomb marker is where a parabola meets the sea") {
    // A fall of 120 m at 15 m/s each second takes 4 s.
    Sortie sortie;
    CHECK(near(sortie.now().ground.impact({1500, 120, 0}, {0, 0, 62}, 15), {1500, 0, 248}, 0.2F));
}

TEST_CASE("a crater is a cone that fells its trees and lowers the ground") {
    Sortie sortie;
    const Ground ground = sortie.now().ground;
    const Post post = sortie.deep_forest();
    const Vec3 centre = post.at(0);
    const std::array before{ground.surface(centre), ground.surface(centre + Vec3{8, 0, 0})};
    sortie.world.scars.dig(ground.island, centre, 40, 20);
    CHECK(about(before[0] - ground.surface(centre), 20, 1e-3));
    CHECK(about(before[1] - ground.surface(centre + Vec3{8, 0, 0}), 16, 1e-3));
    CHECK(ground.scars.depth({post.x, post.z - 2}) == 4);
    CHECK(ground.scars.depth({post.x + 3, post.z}) == 0);
    // Within 2.5 cells are the square of 5 by 5 posts, less its corners.
    CHECK(ground.scars.trees_lost == 21);
    float volume = 0;
    each_post_within(centre, 99,
                     [&](Post each, float) { volume += ground.scars.depth(each) * 16 * 16; });
    CHECK(about(volume, 33'510, 1000)); // pi x 40 x 40 x 20 / 3, on a grid

    sortie.world.scars.dig(ground.island, centre, 40, 20);
    CHECK(ground.scars.depth(post) == 31.5F);
    CHECK(ground.scars.trees_lost == 21);
}

TEST_CASE("craters at and beyond the map's edge touch nothing elsewhere") {
    Sortie sortie;
    for (const float x : {-1e9F, -map_reach, 0.F, map_reach, map_reach + 30, 1e9F}) {
        for (const float z : {-1e9F, -map_reach, map_reach, 1e9F}) {
            for (const Vec3 place : {Vec3{x, 0, z}, Vec3{z, 0, x}}) {
                sortie.world.scars.dig(sortie.now().ground.island, place, 42, 18);
                CHECK(sortie.now().ground.surface(place) == 0);
            }
        }
    }
    CHECK((sortie.world.scars.marks == Scars{}.marks));
}

TEST_CASE("a bomb lands on its marker, and its crater is in snapshots") {
    Sortie sortie;
    const Post post = sortie.deep_forest();
    const float height = sortie.now().ground.height(post);
    // It falls 324 m in 6 s, at the aircraft's 62 m/s and its own 42.
    sortie.place(post.at(height + 324) - Vec3{0, 0, 6 * 104});
    CHECK(near(sortie.now().bomb_impact(sortie.world.body()), post.at(height), 0.5F));
    sortie.run(1, release);
    sortie.run(370);
    CHECK(about(sortie.world.scars.depth(post), 18, 1));

    std::vector<std::uint8_t> bytes;
    sortie.game->save(bytes);
    CHECK(bytes.size() < 60'000);
    Sortie other;
    other.game->start({.seed = 77});
    REQUIRE(other.game->load(bytes));
    CHECK(about(other.now().ground.surface(post.at(0)), static_cast<double>(height) - 18, 1));
    CHECK_FALSE(other.now().ground.green(post));
}

TEST_CASE("the player's crash digs a crater, in which there is then room to be") {
    Sortie sortie(false);
    const Post post = sortie.deep_forest();
    const Vec3 spot = post.at(sortie.now().ground.height(post));
    const auto crashes_at = [&](Vec3 point) {
        sortie.place(point);
        sortie.run(1);
        return !sortie.world.flying();
    };
    REQUIRE(crashes_at(spot));
    CHECK(sortie.world.scars.depth(post) == 13);
    CHECK(sortie.world.status.lives == 2);
    REQUIRE(sortie.run_until(200, [&] { return sortie.world.flying(); }));
    CHECK_FALSE(crashes_at(spot - skyward * 8));
}

TEST_CASE("a fire bomb burns a patch of forest and goes out; a bomb ends it early") {
    const bool bombed = GENERATE(false, true);
    Sortie sortie;
    const Post post = sortie.deep_forest();
    const auto drop = [&](Team team) {
        sortie.world.objects.add(Bomb{}, {.position = post.at(0), .team = team});
    };
    sortie.place({1500, 300, -600});
    drop(Team::enemy);
    sortie.run(20);
    CHECK(sortie.world.scars.fate({post.x + 1, post.z}) == Fate::burning);
    if (bombed) {
        drop(Team::player);
    }
    // Its tail passes 88 m after (88 + 44 - 16 - 15) / 3 = 33.7 s.
    sortie.run(bombed ? 20 : 34 * 60);
    CHECK(sortie.world.blazes[0].age == 0);
    // A circle of 88 m holds 95 posts, and the ragged edge keeps it to 69 m at least: 58 posts.
    const int lost = sortie.world.scars.trees_lost;
    CHECK((bombed ? lost == 21 : lost >= 58 && lost <= 97));
}

TEST_CASE("flying low along the airstrip rearms and repairs, and it can be landed on") {
    Sortie sortie(false);
    Plane& plane = sortie.world.plane();
    plane.stores = {};
    plane.arms.armour = 10;
    sortie.place(Airstrip::centre + Vec3{0, 70, -100});
    sortie.run(100);
    CHECK(plane.stores == Stores{});
    sortie.place(Airstrip::centre + Vec3{0, 6, -170}, {0, -0.1F, 1});
    sortie.run(600, Input{}.set(Button::swap));
    CHECK(plane.stores == Stores{8, 6, 6});
    CHECK(plane.arms.armour == 100);
    CHECK(length(sortie.world.body().velocity) < 1);
    sortie.place(Airstrip::centre + Vec3{0, 2.5F, -170});
    sortie.world.body().velocity = {};
    sortie.run(240, Input{}.set(Button::special));
    sortie.run(20, Input{}.set(Button::down));
    sortie.run(100);
    CHECK(sortie.now().ground.clearance(sortie.world.body().position) > 20);
}

TEST_CASE("a fighter patrols, pursues, fires and breaks off; no enemy flies into a hill") {
    Sortie sortie;
    const Handle fighter = sortie.add_plane("fighter", {0, 260, 900}, {0, 0, -1});
    for (const char* name : {"scout", "ace", "bomber"}) {
        sortie.add_plane(name, {-1400, 40, 0}, {1, 0, 0});
    }
    std::set<Mood> moods;
    int hits = 0;
    for (int tick = 0; tick < 7200; ++tick) {
        sortie.run(1);
        if (const auto* plane = sortie.world.objects.get<Plane>(fighter)) {
            moods.insert(plane->mood);
        }
        hits += sortie.world.plane().arms.armour < 100 ? 1 : 0;
        sortie.world.plane().arms.armour = 100;
    }
    CHECK(moods.size() == 3);
    CHECK(hits > 5);
    CHECK(sortie.now().enemies() == 4);
    CHECK(sortie.world.scars.trees_lost > 300);
}
