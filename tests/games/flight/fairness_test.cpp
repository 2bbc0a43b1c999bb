// Whether danger can be seen and heard coming.
#include "game/pilot.hpp"
#include "sortie.hpp"
#include "support/canvas.hpp"
#include "support/effort.hpp"

#include <deque>

using namespace halfspace;
using namespace halfspace::flight;

namespace {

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

TEST_CASE("before a bullet hits, an enemy has been marked as a menace for half a second") {
    const auto game = std::make_unique<Flight>(Assets{});
    int hits = 0;
    int announced = 0;
    for (int level = test::effort(1, 10); level <= 10; ++level) {
        game->start({.level = level});
        const halfspace::Pilot novice = novice_pilot(1);
        // From half a second ago back to when the slowest shell could have been fired.
        std::deque<bool> marked(240);
        for (int tick = 0; tick < 4000 && game->status().level == level; ++tick) {
            game->tick(novice(*game));
            bool any = false;
            each_target(game->world(), [&](const Body& enemy) {
                any = any || game->situation(game->world()).menaces(enemy);
            });
            if (asks_for(*game, "hurt") && game->world().pilot.wound.cause == Harm::gunfire) {
                ++hits;
                announced += std::count(marked.begin(), marked.end() - 29, true) > 0 ? 1 : 0;
            }
            marked.push_back(any);
            marked.pop_front();
        }
    }
    CHECK(hits > 0);
    CHECK(announced * 100 >= hits * 95);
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

TEST_CASE("a hit shows on the side that it came from, and low armour is seen and heard") {
    Sortie sortie;
    sortie.run(200);
    Canvas canvas(320, 240);
    const View view{.camera = 1};
    const auto whole = canvas.photograph(*sortie.game, view);
    for (const float left : {-1.F, 1.F}) {
        sortie.world.pilot.wound = {Harm::gunfire, sortie.world.plane().motion.axes.left * left,
                                    30};
        const auto hurt = canvas.photograph(*sortie.game, view);
        std::array<int, 2> changed{};
        for (std::size_t i = 0; i < hurt.size(); ++i) {
            changed[i % 320 / 160] += hurt[i] != whole[i] ? 1 : 0;
        }
        CHECK(changed[left > 0 ? 0 : 1] > 200);
        CHECK(changed[left > 0 ? 1 : 0] == 0);
    }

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
    sortie.world.objects.body(sortie.add_plane("fighter", {0, 270, -930}, {0, 0, -1}))->age = 60;
    const int size = pixels_unlike(empty, canvas.photograph(*sortie.game, View{.hud = false}));
    CHECK(size > 40);
}

TEST_CASE("at night a fighter is far brighter than the sky behind it") {
    Sortie sortie;
    sortie.start({.level = 5, .chosen = {0, 0, 2}});
    sortie.place({0, 250, -1380});
    Canvas canvas(320, 240);
    const auto empty = canvas.photograph(*sortie.game, View{.hud = false});
    sortie.world.objects.body(sortie.add_plane("fighter", {0, 270, -1000}, {0, 0, -1}))->age = 60;
    const auto lit = canvas.photograph(*sortie.game, View{.hud = false});
    int bright = 0;
    for (std::size_t i = 0; i < lit.size(); ++i) {
        bright += (lit[i] >> 16U & 255U) > (empty[i] >> 16U & 255U) + 80 ? 1 : 0;
    }
    CHECK(bright > 150);
}

TEST_CASE("the player's aircraft does not hide an enemy behind it") {
    Sortie sortie;
    sortie.place({0, 250, -1380});
    Canvas canvas(320, 240);
    sortie.game->render(canvas.list, {});
    const Vec3 place = sortie.world.body().position;
    const Vec2 middle = canvas.list.project(place).value_or(Vec2{});
    const Vec3 behind = place + normalized(place - canvas.list.eye()) * 200 - skyward * 5;
    canvas.paint();
    sortie.world.objects.body(sortie.add_turret("balloon", behind))->age = 60;
    sortie.game->render(canvas.list, {});
    canvas.paint();
    int red = 0;
    for (int i = 0; i < 36; ++i) {
        const Color color = canvas.at(157 + i % 6, round_to_int(middle.y) - 3 + i / 6);
        red += (color >> 16U & 255U) > (color & 255U) + 60 ? 1 : 0;
    }
    CHECK(red > 12);
}

TEST_CASE("an enemy that passes the eye does not fill the picture") {
    Sortie sortie;
    sortie.place({0, 250, -1380});
    Canvas canvas(320, 240);
    const auto empty = canvas.photograph(*sortie.game, View{.hud = false});
    sortie.game->render(canvas.list, {});
    const Vec3 close = canvas.list.eye() + canvas.list.facing().forward * 12;
    canvas.paint();
    sortie.world.objects.body(sortie.add_plane("bomber", close, {0, 1, 0.3F}))->age = 60;
    const int size = pixels_unlike(empty, canvas.photograph(*sortie.game, View{.hud = false}));
    CHECK(size > 100);
    CHECK(size < 320 * 240 / 6);
}

TEST_CASE("no piece of debris fills the picture as it passes the eye") {
    Assets assets = fixed_rules();
    assets.set(
        "flight/effects.toml",
        assets.text("flight/effects.toml") +
            "[shard]\nparticles = [{ form = 'debris', size = 3, life = 2, colors = ['fire 2'] }]");
    const Sortie sortie(true, assets);
    Canvas canvas(320, 240);
    int most = 0;
    for (int distance = 4; distance < 90; distance += 4) {
        canvas.list.begin(320, 240);
        canvas.list.look(camera_at({}, {}, 60, 70));
        sortie.game->art.effects.draw(
            canvas.list,
            Burst{sortie.game->art.effects["shard"], {0, 0, to_float(distance)}, {}, 1, 20});
        canvas.paint();
        most = std::max(most, 320 * 240 - canvas.count(Canvas::blank));
    }
    CHECK(in_range(most, 5, 300));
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
