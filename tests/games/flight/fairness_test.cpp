// Whether danger can be seen and heard coming.
#include "game/pilot.hpp"
#include "sortie.hpp"
#include "support/canvas.hpp"
#include "support/effort.hpp"

#include <map>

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

// Follows each enemy's shots, to tell how long before a hit their own shooter was marked.
class Warnings {
public:
    int hits = 0;
    int announced = 0;

    void watch(const Situation& now, bool hit) {
        const World& world = now.world;
        ++tick_;
        const Flying* nearest = nullptr;
        const auto miss = [&](const Flying& shot) {
            return length(shot.position - world.body().position);
        };
        for (const Flying& shot : shots_) {
            if (world.objects.body(shot.self) == nullptr &&
                (nearest == nullptr || miss(shot) < miss(*nearest))) {
                nearest = &shot;
            }
        }
        if (hit) {
            ++hits;
            announced += nearest != nullptr && tick_ - nearest->marked >= 30 ? 1 : 0;
        }
        world.objects.each([&](const OneOf<Plane, Turret, Raider, Part> auto&, const Body& body) {
            Mark& mark = marks_[body.self.slot];
            if (body.team == Team::enemy && now.menaces(body)) {
                mark = {tick_ - mark.last > 1 ? tick_ : mark.first, tick_};
            }
        });
        std::vector<Flying> flying;
        world.objects.each([&](const Shot&, const Body& body) {
            if (body.team == Team::enemy) {
                const auto known =
                    std::find_if(shots_.begin(), shots_.end(),
                                 [&](const Flying& it) { return it.self == body.self; });
                flying.push_back({body.self, body.position,
                                  known != shots_.end() ? known->marked : marked(world, body)});
            }
        });
        shots_ = flying;
    }

private:
    static constexpr int unmarked = 1'000'000;

    // The first and last ticks of an enemy's latest spell as a menace.
    struct Mark {
        int first = 0;
        int last = -unmarked;
    };
    struct Flying {
        Handle self;
        Vec3 position;
        int marked;
    };

    // When the enemy that is nearest a new shot began to menace. No burst outlasts a second.
    int marked(const World& world, const Body& shot) {
        const Body* shooter = least(
            world.objects, [&](const OneOf<Plane, Turret, Raider, Part> auto&, const Body& it) {
                return it.team == Team::enemy ? length(it.position - shot.position) : never;
            });
        const Mark mark = shooter != nullptr ? marks_[shooter->self.slot] : Mark{};
        return tick_ - mark.last <= ticks_per_second ? mark.first : unmarked;
    }

    int tick_ = 0;
    std::map<int, Mark> marks_;
    std::vector<Flying> shots_;
};

// Flies the last mission until its boss has been there for a second.
void meet_ace(Sortie& sortie) {
    sortie.game->start({.level = 10});
    for (int tick = 0; tick < 9000 && sortie.now().boss() == nullptr; ++tick) {
        sortie.game->tick(sortie.game->autopilot());
    }
    sortie.run(70);
    REQUIRE(sortie.now().boss() != nullptr);
}

// Puts the player 250 m from the boss, which is so many degrees to the left of the nose.
void put_boss_at(Sortie& sortie, float bearing) {
    const Vec3 boss = sortie.world.objects.body(sortie.world.boss.hull)->position;
    sortie.place(boss - rotation({bearing}).forward * 250);
    sortie.world.pilot.gaze = {};
}

} // namespace

TEST_CASE("before a bullet hits, its shooter has been marked as a menace for half a second") {
    const auto game = std::make_unique<Flight>(Assets{});
    int hits = 0;
    int announced = 0;
    for (int level = test::effort(1, 10); level <= 10; ++level) {
        game->start({.level = level});
        const halfspace::Pilot novice = novice_pilot(1);
        Warnings warnings;
        for (int tick = 0; tick < 4000 && game->status().level == level; ++tick) {
            game->tick(novice(*game));
            const World& world = game->world();
            warnings.watch(game->situation(world),
                           asks_for(*game, "hurt") && world.pilot.wound.cause == Harm::gunfire);
        }
        hits += warnings.hits;
        announced += warnings.announced;
    }
    CHECK(hits > 0);
    CHECK(announced * 100 >= hits * 95);
}

TEST_CASE("wherever the boss is, the camera keeps the sights and the aircraft in the picture") {
    Sortie sortie(true, {});
    meet_ace(sortie);
    Canvas canvas(320, 240);
    for (int bearing = -180; bearing < 180; bearing += 15) {
        put_boss_at(sortie, to_float(bearing));
        sortie.game->render(canvas.list, {});
        const Vec3 place = sortie.world.body().position;
        CAPTURE(bearing);
        CHECK(canvas.list.sees(place, 0));
        CHECK(in_range(canvas.list.project(place + Vec3{0, 0, 320}).value_or(Vec2{}).x, 60, 260));
        if (std::abs(bearing) <= 75) {
            CHECK(canvas.list.sees(sortie.world.objects.body(sortie.world.boss.hull)->position, 0));
        }
        canvas.list.begin(320, 240);
    }
}

TEST_CASE("the arrow to a boss that is out of sight flashes before it fires") {
    Sortie sortie(true, {});
    meet_ace(sortie);
    const auto charging = [&] {
        return !all_of(sortie.world.objects,
                       [&](const Part&, const Body& part) { return !sortie.now().menaces(part); });
    };
    Canvas canvas(320, 240);
    const auto violet = [&] {
        put_boss_at(sortie, 170);
        canvas.photograph(*sortie.game, View{.reduce_flashing = true});
        return canvas.count(sortie.game->art.shell[1]);
    };
    REQUIRE(sortie.run_until(600, [&] { return !charging(); }));
    CHECK(violet() > 60);
    REQUIRE(sortie.run_until(600, charging));
    CHECK(violet() == 0);
}

TEST_CASE("the mirror shows an enemy that is behind, and none that is in sight") {
    const std::size_t camera = GENERATE(0U, 1U);
    const auto red_in_mirror = [&](float ahead) {
        Sortie sortie;
        sortie.place({0, 250, -1380});
        sortie.add_plane("fighter", {0, 250, ahead - 1380});
        Canvas canvas(320, 240);
        canvas.photograph(*sortie.game, View{.camera = camera});
        int red = 0;
        for (int i = 0; i < 40 * 18; ++i) {
            const Color color = canvas.at(10 + i % 40, (camera == 0 ? 160 : 139) + i / 40);
            red += (color >> 16U & 255U) > (color & 255U) + 60 ? 1 : 0;
        }
        return red;
    };
    CHECK(red_in_mirror(-200) > 60);
    CHECK(red_in_mirror(200) == 0);
}

TEST_CASE("the mirror's sky is darker by night than by day") {
    const auto brightness = [](const std::string& sky) {
        Sortie sortie(
            true, with_tables("", "sky = " + sky + "\nwaves = [{ orders = '', aim = 'rearm' }]"));
        sortie.place({0, 250, -1380});
        sortie.add_plane("fighter", {0, 250, -1580});
        Canvas canvas(320, 240);
        canvas.photograph(*sortie.game, View{});
        return canvas.at(9, 158) >> 8U & 255U;
    };
    CHECK(brightness("5") + 50 < brightness("1"));
}

TEST_CASE("smoke does not hide the target") {
    Sortie sortie;
    sortie.place({0, 250, -1380});
    const Handle balloon = sortie.add_turret("balloon", {0, 250, -1080});
    sortie.world.objects.body(balloon)->age = 60;
    Canvas canvas(320, 240);
    const auto smoke = [&](Handle target) {
        sortie.world.pilot.target = target;
        const Situation now = sortie.now();
        const View view;
        const Effects effects;
        canvas.list.look(chase_camera(now));
        const Art& art = sortie.game->art;
        const Frame frame{{{canvas.list, view, art, effects, 0}, sortie.world, sortie.rules, art},
                          now};
        draw_smoke(frame, {0, 255, -1180}, 20, white, 1);
        canvas.paint();
        return canvas.covered();
    };
    const int whole = smoke({});
    CHECK(whole > 500);
    CHECK(in_range(smoke(balloon), whole / 8, whole / 3));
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
