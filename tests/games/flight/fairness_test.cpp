// Whether the missions get harder in turn, and whether danger can be seen and heard coming.
#include "person.hpp"
#include "sortie.hpp"
#include "support/canvas.hpp"
#include "support/effort.hpp"

using namespace halfspace;
using namespace halfspace::flight;

namespace {

// How many of some islands a beginner saves.
int beginners_wins(Flight& game, int level, Difficulty difficulty, int islands) {
    int wins = 0;
    for (std::uint64_t seed = 101; seed < 101U + static_cast<unsigned>(islands); ++seed) {
        game.start({.seed = seed, .level = level, .difficulty = difficulty});
        Person person(seed, 20, 70);
        while (!game.status().over && game.world().progress.debrief == 0) {
            game.tick(person.press(game));
        }
        wins += game.world().progress.medal > 0 ? 1 : 0;
    }
    return wins;
}

int pixels_unlike(const std::vector<Color>& one, const std::vector<Color>& other) {
    int count = 0;
    for (std::size_t i = 0; i < one.size(); ++i) {
        count += one[i] != other[i] ? 1 : 0;
    }
    return count;
}

bool asks_for(const Game& game, std::string_view sound) {
    return std::any_of(game.cues().begin(), game.cues().end(),
                       [&](const Cue& cue) { return cue.name == sound; });
}

} // namespace

TEST_CASE(
    "a beginner mostly wins the second mission, has a chance later, and seldom wins the last") {
    const auto game = std::make_unique<Flight>(Assets{});
    if (test::effort(0, 1) == 1) {
        CHECK(beginners_wins(*game, 2, Difficulty::easy, 1) == 1);
        return;
    }
    const auto wins = [&](int level) {
        return beginners_wins(*game, level, Difficulty::normal, 8);
    };
    CHECK(wins(2) >= 6);
    CHECK(wins(4) >= 2);
    CHECK(wins(5) >= 2);
    CHECK(wins(6) <= 3);
}

TEST_CASE("before a bullet hits, an enemy has been marked as a menace for half a second") {
    const auto game = std::make_unique<Flight>(Assets{});
    int hits = 0;
    int announced = 0;
    for (int level = test::effort(2, 6); level <= 6; ++level) {
        game->start({.level = level});
        Person person(1, 12, 30);
        std::deque<bool> marked(30);
        for (int tick = 0; tick < 6000 && game->status().level == level; ++tick) {
            game->tick(person.press(*game));
            bool any = false;
            each_enemy(game->world(), [&](const Arms& /*arms*/, const Body& enemy) {
                any = any || game->situation(game->world()).menaces(enemy);
            });
            if (asks_for(*game, "hurt")) {
                ++hits;
                announced += marked.front() ? 1 : 0;
            }
            marked.push_back(any);
            marked.pop_front();
        }
    }
    CHECK(hits > 0);
    CHECK(announced * 10 >= hits * 9);
}

TEST_CASE("a fighter that closes from behind is called out before it fires") {
    Sortie sortie;
    sortie.place({0, 400, -900});
    const Handle fighter = sortie.add_plane("ace", {0, 400, -1335});
    sortie.world.objects.get<Plane>(fighter)->stores.missiles = 0;
    CHECK_FALSE(sortie.now().tailed());
    REQUIRE(sortie.run_until(900, [&] { return asks_for(*sortie.game, "tailed"); }));
    CHECK(sortie.world.objects.count<Shot>() == 0);
    CHECK(sortie.run_until(900, [&] { return sortie.world.objects.count<Shot>() > 0; }));
}

TEST_CASE("a hit shows at the sides of the picture, and low armour is seen and heard") {
    Sortie sortie;
    sortie.run(200);
    Canvas canvas(320, 240);
    const View view{.camera = 1};
    const auto whole = canvas.photograph(*sortie.game, view);
    sortie.world.plane().arms.hurt = 8;
    CHECK(pixels_unlike(whole, canvas.photograph(*sortie.game, view)) > 5000);

    const auto alarm = [&] { return asks_for(*sortie.game, "damaged"); };
    CHECK_FALSE(sortie.run_until(130, alarm));
    sortie.world.plane().arms.armour = 30;
    CHECK(sortie.run_until(130, alarm));
}

TEST_CASE("a fighter is more than a speck at the range of the guns, on a small screen") {
    Sortie sortie;
    sortie.place({0, 250, -1380});
    Canvas canvas(320, 240);
    const auto empty = canvas.photograph(*sortie.game, View{.hud = false});
    sortie.add_plane("fighter", {0, 270, -930}, {0, 0, -1});
    const int size = pixels_unlike(empty, canvas.photograph(*sortie.game, View{.hud = false}));
    CHECK(size > 40);
}

TEST_CASE("a bomb that bursts far off is a thud") {
    const auto [distance, sound] =
        GENERATE(std::pair{200.F, "splash"}, std::pair{700.F, "far_blast"});
    Sortie sortie;
    sortie.place({0, 100, -1380});
    sortie.world.objects.add(Bomb{}, {.position = {distance, -1, -1380}, .team = Team::enemy});
    const std::string_view wanted = sound;
    CHECK(sortie.run_until(3, [&] { return asks_for(*sortie.game, wanted); }));
}

TEST_CASE("the end of the best run is marked, and lightning respects a wish for no flashing") {
    Sortie sortie;
    Canvas canvas(320, 240);
    const auto change = [&](const View& one, const View& other) {
        const auto first = canvas.photograph(*sortie.game, one);
        return pixels_unlike(first, canvas.photograph(*sortie.game, other));
    };
    const Marker end{sortie.world.body().position + Vec3{150, 0, 500}};
    CHECK(change({.hud = false, .ghost_end = end}, {.hud = false}) > 200);

    // Over the first few strokes of the storm.
    sortie.game->start({.level = 3});
    int lit = 0;
    for (int stroke = 0; stroke < 4; ++stroke) {
        sortie.world.ticks = static_cast<std::uint32_t>(210 * stroke + 2);
        lit += change({.hud = false}, {.hud = false, .reduce_flashing = true});
        sortie.world.ticks += 100;
        CHECK(change({.hud = false}, {.hud = false, .reduce_flashing = true}) == 0);
    }
    CHECK(lit > 2000);
}
