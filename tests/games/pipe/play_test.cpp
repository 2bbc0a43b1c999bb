// The craft, what it meets, how that looks, and the files behind it.
#include "math/trig.hpp"
#include "pipe/sim/collision.hpp"
#include "pipe/sim/logic.hpp"
#include "pipe/view/frame.hpp"
#include "rig.hpp"
#include "support/catch.hpp"
#include "support/effort.hpp"
#include "support/faults.hpp"

#include <functional>

using namespace halfspace;
using namespace halfspace::pipe;

namespace {

constexpr Input right_held = Input{}.set(Button::right);
constexpr Input jump_held = Input{}.set(Button::fire);

float distance_to_triangle(Vec3 point, Vec3 a, Vec3 b, Vec3 c) {
    const Vec3 normal = normalized(cross(b - a, c - a));
    float to_edges = 1e9F;
    bool over = true;
    for (const auto& [from, to] : {std::pair{a, b}, {b, c}, {c, a}}) {
        const Vec3 edge = to - from;
        const float share = clamp(dot(point - from, edge) / dot(edge, edge), 0, 1);
        to_edges = std::min(to_edges, length(point - from - edge * share));
        over = over && dot(cross(edge, point - from), normal) > 0;
    }
    return over ? std::abs(dot(point - a, normal)) : to_edges;
}

// The room between the craft's balls and the triangles drawn for the things, seen from all round.
float drawn_room(const Trial& trial, Canvas& canvas) {
    const Tube tube(trial.world, trial.rules);
    const Pose craft =
        tube.slice(trial.craft.distance) * tube.seat(trial.craft.distance, trial.craft.angle);
    const View view;
    const Effects effects;
    const Art& art = trial.game->art;
    Frame frame{{{canvas.list, view, art, effects, 0}, trial.world, trial.rules, art}};
    frame.last_ring = tube.last_ring();
    canvas.list.begin(640, 360);
    float room = 1e9F;
    for (const Attitude from :
         {Attitude{30, 30}, {210, -30}, {120, -20}, {300, 20}, {0, -80}, {0, 80}}) {
        canvas.list.look({.attitude = from});
        draw_things(frame);
    }
    for (const raster::Draw& draw : canvas.list.finish()) {
        for (std::size_t i = 0;
             draw.state.blend == raster::Blend::opaque && i < draw.vertices.size(); i += 3) {
            const auto corner = [&](std::size_t n) {
                return Vec3{draw.vertices[i + n].x, draw.vertices[i + n].y, draw.vertices[i + n].z};
            };
            for (const Vec3 ball : trial.rules.craft.balls) {
                const Vec3 middle =
                    craft * (ball + Vec3{0, jump_height(trial.craft, trial.rules.craft), 0});
                room =
                    std::min(room, distance_to_triangle(middle, corner(0), corner(1), corner(2)));
            }
        }
    }
    return room - trial.rules.craft.ball_radius;
}

std::string fault_with(const std::string& path, std::string_view from, std::string_view to) {
    Assets assets;
    std::string text = assets.text(path);
    assets.set(path, text.replace(text.find(from), from.size(), to));
    return fault_of([&] { return info().create(assets); });
}

} // namespace

TEST_CASE("steering eases up to its rate, and coasts to a stop") {
    Trial trial({}, plain_rules());
    trial.clear();
    trial.run(1, right_held);
    CHECK(trial.craft.spin == Approx(150 / 5.4)); // a tick is 1 / 5.4 of the easing time
    trial.run(59, right_held);
    CHECK(trial.craft.spin == Approx(150).margin(0.01));
    CHECK(trial.craft.angle == Approx(150 - 150 * 4.4 / 60).margin(0.05));
    trial.run(60);
    CHECK(trial.craft.spin == 0);
    CHECK(trial.craft.angle == Approx(150).margin(0.05));
    trial.run(60, {.x = -64});
    CHECK(trial.craft.spin == Approx(-150 * 64 / 127.0).margin(0.01));
}

TEST_CASE("right is to the right of the picture, inside the pipe and outside") {
    Canvas canvas(320, 240);
    Trial trial({.level = GENERATE(1, 4)});
    trial.clear();
    const Thing& ahead = trial.put('o', 30, 0);
    trial.run(22, right_held);
    trial.game->render(canvas.list, {});
    const Pose left_behind = Tube(trial.world, trial.rules).slice(trial.craft.distance) *
                             trial.rules.zones[ahead.zone].section.seat(0);
    CHECK(canvas.list.project(left_behind.position).value_or(Vec2{999}).x < 140);
}

TEST_CASE("a jump clears a low bar and no block, and left with right is a jump too") {
    const char symbol = GENERATE('=', '#');
    const Input press = GENERATE(Input{}, jump_held, Input{}.set(Button::left).set(Button::right));
    Trial trial({}, plain_rules());
    trial.clear();
    trial.run(1);
    trial.put(symbol, 14, 0);
    trial.run(60, press);
    CHECK(trial.crashed() == (symbol == '#' || press == Input{}));
}

TEST_CASE("rolling from one key to the other is no jump, and an early press is kept") {
    Trial trial({}, plain_rules());
    trial.clear();
    trial.run(10, right_held);
    trial.run(3, Input{right_held}.set(Button::left));
    CHECK(trial.craft.air == 0);
    trial.run(1, jump_held);
    trial.run(30);
    trial.run(10, jump_held);
    CHECK(trial.craft.air > 30);
}

TEST_CASE("collision matches the triangles that are drawn") {
    Trial trial;
    Canvas canvas(640, 360);
    Random random{3};
    int touches = 0;
    int misses = 0;
    for (int i = 0; i < test::effort(1200, 200); ++i) {
        trial.game->start({.seed = random.bits(), .level = 1 + i % zone_count});
        trial.clear();
        trial.craft.angle = random.between(-180, 180);
        trial.craft.air = random.below(2) * 12;
        const char symbol =
            std::string_view("AI#=PR|>W")[static_cast<std::size_t>(random.below(9))];
        const float ahead = random.between(-3, 4);
        const Thing& thing =
            trial.put(symbol, ahead, wrap_degrees(trial.craft.angle + random.between(-32, 32)));
        const float room =
            sweep(trial.craft, trial.craft, thing, trial.world.track, trial.rules).room;
        // A ball deep inside a hazard is away from its faces too, but must have touched them first.
        if (room > -0.3F && room < 2) {
            CAPTURE(i, symbol);
            CHECK(drawn_room(trial, canvas) == Approx(room).margin(0.2));
            ++(room > 0 ? misses : touches);
        }
    }
    CHECK(touches > test::effort(60, 5));
    CHECK(misses > test::effort(400, 50));
}

TEST_CASE("the craft's balls lie within its model, and cover most of it") {
    const Trial trial;
    const Bounds& model = trial.game->art.craft.bounds();
    const float radius = trial.rules.craft.ball_radius;
    float span = 0;
    for (const Vec3 ball : trial.rules.craft.balls) {
        span = std::max(span, ball.x + radius);
    }
    CHECK(span < model.high.x);
    CHECK(span > 0.8F * model.high.x);
    CHECK(craft_reach(trial.rules.craft) < model.high.z);
    CHECK(craft_reach(trial.rules.craft) > 0.7F * model.high.z);
}

TEST_CASE("nothing is passed through at any speed, and the craft stops where it touched") {
    Trial trial({}, plain_rules());
    for (int speed = 30; speed < 6000; speed += speed * 3 / 10) {
        trial.game->start({});
        trial.clear();
        trial.craft.speed = to_float(speed);
        for (Segment& segment : trial.world.track.segments) {
            segment.arc = 0.01F;
        }
        const Distance bar = trial.put('=', 37.3F, 0).distance;
        trial.run(80);
        CAPTURE(speed);
        REQUIRE(trial.crashed());
        // Half the bar's depth, and the nose's ball, to within a step of the sweep.
        CHECK(to_units(bar - trial.craft.distance) ==
              Approx(0.5 + 0.95 + 0.42 - 0.125).margin(0.13));
    }
}

TEST_CASE("a piston that will be down is ridden over, on any part of any wall") {
    const auto crashes = [](const Assets& assets, char symbol) {
        Trial trial({}, assets);
        int count = 0;
        for (int level = 1; level <= 6; ++level) {
            for (int angle = -180; angle < 180; angle += 9) {
                trial.game->start({.level = level});
                trial.clear();
                trial.craft.angle = wrap_degrees(to_float(angle + angle % 4 * 4));
                trial.put(symbol, 10, to_float(angle));
                trial.run(30);
                count += trial.crashed() ? 1 : 0;
            }
        }
        return count;
    };
    CHECK(crashes(plain_rules(), 'p') == 0);
    CHECK(crashes(plain_rules(), 'P') == 6 * 40);

    // Under rules that do not say so, a corner can tip a wing into the stub.
    Assets assets = plain_rules();
    std::string text = assets.text("pipe/patterns.toml");
    const std::string key = ", harmless = true";
    assets.set("pipe/patterns.toml", text.erase(text.find(key), key.size()));
    CHECK(crashes(assets, 'p') > 0);
}

TEST_CASE("a shield takes one hit, and a crash ends the run") {
    Trial trial({}, plain_rules());
    trial.clear();
    trial.put('S', 10, 0);
    trial.put('#', 30, 0);
    trial.put('#', 45, 0);
    trial.put('#', 140, 0);
    trial.run(20);
    CHECK(trial.craft.shields == 1);
    trial.run(120);
    CHECK(trial.craft.shields == 0);
    CHECK_FALSE(trial.crashed());
    trial.run(120);
    CHECK(trial.game->status() == Status{.score = 27, .lives = 0, .deaths = 1, .over = true});
    CHECK_FALSE(trial.game->player().visible);
}

TEST_CASE("a pad boosts for a while, and speed widens the view and raises the engine's pitch") {
    Trial trial({}, plain_rules());
    trial.clear();
    const auto field_of_view = [&] {
        Canvas canvas;
        trial.game->render(canvas.list, {});
        return 2 * atan2_deg(to_float(canvas.list.height()) / 2, canvas.list.focal_length());
    };
    const float view_before = field_of_view();
    const float pitch_before = trial.game->ambience().engine_speed;
    trial.put('^', 10, 0);
    trial.run(60);
    CHECK(trial.craft.speed == Approx(46 * 1.3));
    CHECK(field_of_view() > view_before + 4);
    CHECK(trial.game->ambience().engine_speed > pitch_before + 0.15F);
    trial.run(120);
    CHECK(trial.craft.speed == 46);
}

TEST_CASE("near misses raise the multiplier, once a row, and it falls again") {
    Trial trial({}, plain_rules());
    trial.clear();
    for (const float ahead : {10.F, 20.F}) {
        trial.put('I', ahead, 24);
        trial.put('I', ahead, -24);
    }
    trial.put('I', 30, 60);
    trial.put('o', 42, 0);
    trial.run(48);
    CHECK(trial.world.stats.near_misses == 2);
    CHECK(multiplier(trial.world.stats, trial.rules.score) == 2);
    const int before = trial.world.status.score;
    trial.run(9);
    CHECK(trial.world.status.score - before == 2 * (20 + 1)); // a gem and a ring
    trial.run(300);
    CHECK(multiplier(trial.world.stats, trial.rules.score) == 1);
}

TEST_CASE("the chase camera rolls with the craft, and the steady one does not") {
    Trial trial;
    trial.clear();
    Canvas canvas(320, 240);
    trial.craft.angle = 90;
    const auto craft_on_screen = [&](std::size_t camera) {
        trial.game->render(canvas.list, {.camera = camera});
        return canvas.list.project({}).value_or(Vec2{});
    };
    CHECK(craft_on_screen(0).x == Approx(160).margin(20));
    CHECK(craft_on_screen(0).y > 150);
    CHECK(craft_on_screen(1).x > 200);
    CHECK(craft_on_screen(1).y == Approx(120).margin(20));
}

TEST_CASE("a ghost and the end of its run show in another seed's pipe, ten hours in as at first") {
    Trial other({.seed = 9});
    Trial trial;
    Canvas canvas(320, 240);
    other.craft.distance += 15'123;
    const std::vector<Color> bare = trial.picture(canvas);
    CHECK(changed_pixels(
              bare, trial.picture(canvas, {.ghost = other.game->player(), .hud = false})) > 20);
    CHECK(changed_pixels(bare, trial.picture(canvas, {.hud = false,
                                                      .ghost_end = other.game->player()})) > 500);
    other.craft.distance += 30'000'000'001;
    CHECK(marker_distance(other.game->player()) == other.craft.distance);
    CHECK((bare == trial.picture(canvas, {.ghost = other.game->player(), .hud = false})));
}

TEST_CASE("each zone has its own wall, colours and idea, and they go on after the last") {
    Trial trial;
    Canvas canvas(320, 240);
    std::vector<std::vector<Color>> pictures;
    std::vector<bool> met(trial.rules.patterns.kinds.size());
    REQUIRE(trial.game->level_count() == zone_count);
    for (int level = 1; level <= zone_count; ++level) {
        CAPTURE(level);
        const Zone& zone = trial.rules.zone(level);
        CHECK(zone.name == info().level_names({})[static_cast<std::size_t>(level - 1)]);
        CHECK(zone.name == trial.game->art.decor(trial.rules.zone_index(level)).name);
        CHECK(zone.duel.has_value() == (level % 4 == 0));
        bool new_hazard = false;
        for (const std::size_t pattern : zone.deck) {
            for (const auto& row : trial.rules.patterns.all[pattern].rows) {
                for (const std::uint8_t kind : row) {
                    if (kind != Pattern::empty && trial.rules.patterns.kinds[kind].hazard() &&
                        !met[kind]) {
                        met[kind] = new_hazard = true;
                    }
                }
            }
        }
        CHECK((new_hazard || zone.lamp > 0));
        trial.game->start({.level = level});
        pictures.push_back(trial.picture(canvas));
        for (int earlier = 1; earlier < level; ++earlier) {
            CAPTURE(earlier);
            CHECK(zone.section.corners != trial.rules.zone(earlier).section.corners);
            CHECK(changed_pixels(pictures.back(), pictures[static_cast<std::size_t>(earlier - 1)]) >
                  320 * 240 / 3);
        }
    }
    CHECK(trial.rules.zone(13).name == "CONDUIT");
    CHECK(trial.rules.speed(13, Difficulty::normal) > trial.rules.speed(12, Difficulty::normal));
    CHECK(trial.rules.speed(999'999, Difficulty::easy) == trial.rules.course.top_speed);
    CHECK(trial.rules.speed(1, Difficulty::easy) < trial.rules.speed(1, Difficulty::hard));
}

TEST_CASE("the first edition's zones keep their looks") {
    const Trial trial({}, plain_rules());
    for (std::size_t zone = 0; zone < trial.rules.zones.size(); ++zone) {
        CHECK(trial.game->art.decor(zone).name == trial.rules.zones[zone].name);
    }
}

TEST_CASE("a mine and a car are drawn at the sizes that are hit") {
    const Trial trial;
    const Art& art = trial.game->art;
    CHECK(art.mine.bounds().high.y == Approx(1.1).margin(0.11));
    for (const Kind& kind : trial.rules.patterns.kinds) {
        if (kind.form == Form::car) {
            const Bounds& box = (kind.symbol == 'L' ? art.truck : art.car).bounds();
            CHECK(box.high.x - box.low.x == Approx(kind.width).margin(0.2));
            CHECK(box.high.z - box.low.z == Approx(kind.depth).margin(0.2));
            CHECK(box.high.y == Approx(kind.height.y).margin(0.2));
        }
    }
}

TEST_CASE("a world that is unsafe to run is not loaded") {
    using Damage = std::function<void(World&)>;
    const std::vector<Damage> damages{[](World& w) { w.things.count = 257; },
                                      [](World& w) { w.things.slots[0].kind = 200; },
                                      [](World& w) { w.things.slots[0].zone = 12; },
                                      [](World& w) { w.things.slots[0].pace = 0; },
                                      [](World& w) { w.dealer.pattern = 999; },
                                      [](World& w) { w.dealer.notices[1].pattern = 999; },
                                      [](World& w) { w.dealer.distance = -1; },
                                      [](World& w) { w.craft.distance += 1'000'000'000; },
                                      [](World& w) { w.craft.speed = 1e9F; },
                                      [](World& w) { w.craft.shields = 1 << 30; },
                                      [](World& w) { w.track.segments[2].rings = 0; },
                                      [](World& w) { w.track.segments[2].arc = 0; },
                                      [](World& w) { w.track.legs[2].level = 0; },
                                      [](World& w) { w.track.legs[1].way = Way{3}; },
                                      [](World& w) { w.dealer.overlay.count = 193; },
                                      [](World& w) { w.dealer.overlay.steps_a_row = 0; },
                                      [](World& w) { w.pursuer.gap = 1e9F; },
                                      [](World& w) { w.bearing.place.x = 1e9F; },
                                      [](World& w) { w.stats.fatal_kind = 200; },
                                      [](World& w) { w.stats.gem_run = 6; }};
    Trial trial;
    std::vector<std::uint8_t> bytes;
    for (std::size_t i = 0; i < damages.size(); ++i) {
        trial.game->start({});
        damages[i](trial.world);
        trial.game->save(bytes);
        CAPTURE(i);
        CHECK_FALSE(trial.game->load(bytes));
    }
}

TEST_CASE("a fault in pipe's files is named, with its line") {
    using Catch::Matchers::Matches;
    CHECK_THAT(fault_with("pipe/rules.toml", "\"slalom\"", "\"slalum\""),
               Matches("pipe/rules.toml:\\d+: .*did you mean 'slalom'.*"));
    CHECK_THAT(fault_with("pipe/rules.toml", "radii = [8]", "radii = [8, 8, 8, 8, 8]"),
               Matches("pipe/rules.toml:\\d+: .*must divide 24.*"));
    CHECK_THAT(fault_with("pipe/patterns.toml", "'o...'", "'o....'"),
               Matches("pipe/patterns.toml:\\d+: .*12 lanes wide"));
    CHECK_THAT(fault_with("pipe/patterns.toml", "[3.4, 5.4]", "[5.4, 3.4]"),
               Matches("pipe/patterns.toml:\\d+: .*least height comes first"));
    CHECK_THAT(fault_with("pipe/patterns.toml", "HIT A CONE", "HIT A VERY LARGE CONE"),
               Matches("pipe/patterns.toml:\\d+: .*at most 18 characters"));
    CHECK_THAT(fault_with("pipe/rules.toml", "[overdrive]", "[overdrives]"),
               Matches("pipe/rules.toml:\\d+: .*there must be \\[overdrive\\]"));
    CHECK_THAT(fault_with("pipe/looks.toml", "'''\n", "'''\n................\n"),
               Matches("pipe/looks.toml:\\d+: .*16 by 16"));
}

TEST_CASE("a rolled sky covers the screen, and takes its planets round") {
    const Sky sky(Toml::parse("nebula = ['ink 0', 'ink 1']\nstars = 0\nstar_colors = ['fire 4']\n"
                              "planets = [{ at = [0.7, 0.5], radius = 0.1, night = '#102030', "
                              "bands = ['#102030', '#102030', '#102030', '#102030'] }]",
                              "sky.toml"),
                  load_palette({}));
    Canvas canvas(200, 100);
    sky.draw_rolled(canvas.list, {0.1F, 0}, 90);
    canvas.paint();
    CHECK(canvas.count(Canvas::blank) == 0);
    CHECK(canvas.at(100, 80) == 0xff102030);
    CHECK(canvas.at(130, 50) != 0xff102030);
}
