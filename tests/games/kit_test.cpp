#include "draw/draw_list.hpp"
#include "draw/shapes.hpp"
#include "game/kit.hpp"
#include "support/canvas.hpp"
#include "support/faults.hpp"
#include "support/near.hpp"

using namespace halfspace;

namespace {

Model model_from(const std::string& part) {
    Assets assets;
    assets.set("m.toml", "[[m.parts]]\ncolor = 'fire'\n" + part);
    return load_models(assets, "m.toml", load_palette(assets))["m"];
}

// By the divergence theorem, which holds only for a closed solid that faces outwards.
float enclosed(const Model& model) {
    float volume = 0;
    for (const Face& face : model.groups[0].faces) {
        const Vec3 off_centre = face.corners[0] + Vec3{7, 11, 13};
        const auto& [a, b, c] = face.corners;
        volume += dot(off_centre, cross(b - a, c - a)) / 6;
    }
    return volume;
}

VoxelWall full_wall() {
    VoxelWall wall{.cell = {2, 4, 2}};
    wall.rows.fill(0xffff);
    return wall;
}

Assets toy_art() {
    Assets assets;
    assets.set("toy/models.toml",
               "slab.parts = [{ tile = [20, 10], color = 'fire', glow = true }]\n"
               "pad.parts = [{ tile = [4, 4], color = 'deck 3', glow = true }]");
    assets.set("toy/effects.toml", "[pop]\nshake = 1\nparticles = [{ form = 'voxel', size = 10, "
                                   "life = 1, colors = ['green'] }]");
    assets.set("toy/clips.toml",
               "grow.frames = [{ show = 'slab', delay = 10 }, { scale = 2, delay = 0 }]");
    assets.set("toy/view.toml", R"(
cameras.top = { pitch = 90, size = [100, 50] }
[[scenes]]
sky = { nebula = ["ink 0", "ink 1"], stars = 0, star_colors = ["white"] }
[[scenes]]
sky = { nebula = ["ink 0", "ink 1"], stars = 0, star_colors = ["white"] }
props = [{ model = "pad", at = [[-40, -40], [40, 40], [900, 0]], shadow = false }]
recolor.deck = "clay"
)");
    return assets;
}

constexpr std::array<std::string_view, 1> toy_cameras{"top"};
const GameInfo toy{.name = "toy", .title = "", .summary = "", .cameras = toy_cameras};

struct ToyRules {
    Toml file;
};
struct ToyWorld {
    Status status{};
    Difficulty difficulty{};
    Random random{};
    int ticks = 0;
};

// It moves a unit to the right in each tick, and the camera goes with it.
class Follower final : public KitGame<ToyWorld, ToyRules> {
public:
    explicit Follower(const Assets& assets) : KitGame(assets, info(), "follower", {"slab"}) {}
    [[nodiscard]] Marker player() const override { return {camera_origin(world())}; }

private:
    static GameInfo info() {
        static constexpr std::array<std::string_view, 1> files{"toy/rules.toml"};
        GameInfo listed = toy;
        listed.rule_files = files;
        return listed;
    }
    [[nodiscard]] Vec3 camera_origin(const ToyWorld& world) const override {
        return {to_float(world.ticks), 0, 0};
    }
    void prepare(ToyWorld& world, const Setup& /*setup*/) const override { world.status.lives = 1; }
    void update(const Tick& tick) const override { tick.play("step", camera_origin(tick.world)); }
    [[nodiscard]] Input pilot(const ToyWorld& /*world*/) const override { return {}; }
    void paint(const Frame& frame) const override {
        const Vec3 at = camera_origin(frame.world);
        frame.brush.draw("slab", Pose{at});
        raster::State state = layer_state(Layer::glow);
        state.blend = raster::Blend::opaque;
        const auto out = frame.list.add(Layer::glow, 3, state);
        out[0] = vertex(at + Vec3{20, 1, 0}, 0x00123456);
        out[1] = vertex(at + Vec3{40, 1, 0}, 0x00123456);
        out[2] = vertex(at + Vec3{20, 1, 20}, 0x00123456);
    }
};

} // namespace

TEST_CASE("a bitmap becomes a closed solid of its pixels, in few triangles") {
    const Model ring = model_from("depth = 3\ninks.o = 'sky'\npixels = '''\n##o.\n#.#.\n####'''");
    CHECK(enclosed(ring) == Approx(9 * 3));
    CHECK(near(ring.bounds.high, {2, 1.5F, 1.5F}));
    const Paint sky = load_palette({}).paint("sky");
    const auto& faces = ring.groups[0].faces;
    // The 'o' has a front, a back, a top and a right side.
    CHECK(std::count_if(faces.begin(), faces.end(),
                        [&](const Face& f) { return f.paint == sky; }) == 8);
    CHECK(model_from("pixels = '''\n####\n####'''").face_count() == 12);
    CHECK(model_from("depth = 0\npixels = '''\n####\n####'''").face_count() == 2);
    CHECK(fault_of([] { return model_from("pixels = '''\n##\n#x'''"); }) ==
          "m.toml:5: cell 2 is 'x'; choose from .#");
    CHECK(fault_of([] {
              return model_from("pixels = '#'\ninks.ab = 'sky'");
          }).starts_with("m.toml:4:"));
}

TEST_CASE("a wall is hit at its first standing voxel, and wears away round that") {
    VoxelWall wall = full_wall();
    const Vec3 centre{100, 0, 0};
    const Sweep shot{sphere(0.5F), {101, 0, 500}, {101, 0, -500}};
    CHECK(near(wall.first_hit(centre, shot).value_or(Vec3{}), {101, 0, 15}));
    CHECK_FALSE(wall.first_hit({}, shot));
    Random random;
    wall.carve(centre, {101, 0, 15}, 1, random);
    CHECK(wall.count() == 255);
    CHECK(near(wall.first_hit(centre, shot).value_or(Vec3{}), {101, 0, 13}));

    Canvas canvas;
    canvas.list.look({.attitude = {180, -90}});
    draw_voxel_wall(canvas.list, wall, {}, load_palette({}).ramps[2]);
    canvas.paint();
    CHECK(canvas.covered() == 255 * 4);

    // Within 3 cells of one there are 29, and within 1.5 there are 9.
    wall = full_wall();
    wall.carve({}, {1, 0, 1}, 6, random);
    CHECK(wall.count() < 256 - 9);
    CHECK(wall.count() > 256 - 29);
}

TEST_CASE("art is drawn by name, in the scene of its level") {
    const SceneArt art(toy_art(), toy, {"slab", "grow", "pop"});
    Canvas canvas;
    const View view;
    Feedback feedback;
    const auto pixels = [&](std::string_view color, int level, std::string_view name, int ticks) {
        const FrameContext frame{canvas.list, view, art, feedback.effects, 0};
        art.draw_scene(frame, level, {});
        frame.brush.draw(name, {}, ticks);
        canvas.paint();
        return canvas.count(art.palette.color(color));
    };
    CHECK(pixels("fire", 1, "slab", 0) == 200);
    CHECK(pixels("fire", 1, "grow", 99) == 800);
    CHECK(pixels("clay 3", 2, "slab", 0) == 32);
    CHECK(pixels("clay 3", 3, "slab", 0) == 0);

    ToyWorld world;
    const int no_rules = 0;
    KitTick<ToyWorld, int>{world, no_rules, {}, feedback, art.index, art.listener({})}.play(
        "pop", {25, 0, 0});
    CHECK(feedback.cues()[0].pan == 0.25F);
    CHECK(feedback.cues()[0].rumble == 0.25F);
    // A cube's outline covers from one to root three times its face.
    CHECK(pixels("green", 1, "slab", 0) == Approx(137).margin(40));

    CHECK(fault_of([] { return SceneArt(toy_art(), toy, {"slap"}).figures.size(); }) ==
          "toy/models.toml: no model, clip, tag or effect 'slap'; did you mean 'slab'?");
}

TEST_CASE("a game may ask for art in the letter case of its files, or in another") {
    Assets assets = toy_art();
    assets.set("toy/clips.toml",
               "[BigSlab]\ntags = ['Idle']\nframes = [{ show = 'slab', delay = 1 }]");
    const SceneArt art(assets, toy, {"BigSlab", "bigslab", "Idle", "Pad", "POP"});
    Random random;
    CHECK(art.index.clips.clips.at(0).name == "BigSlab");
    CHECK(art.index.clips.find("bigslab").has_value());
    CHECK(art.index.clips.pick("idle", random).has_value());
}

TEST_CASE(
    "a small game's camera and its hearing can follow the player, and it may draw with any state") {
    Assets assets = toy_art();
    assets.set("toy/rules.toml", "");
    Follower game(assets);
    game.start({});
    Canvas canvas;
    for (int tick = 0; tick < 500; ++tick) {
        game.tick({});
    }
    canvas.photograph(game, View{});
    CHECK(canvas.at(50, 50) == game.art.palette.color("fire"));
    CHECK(canvas.count(0xff123456) == Approx(200).margin(12));
    CHECK(game.cues()[0].pan == 0);
}

TEST_CASE("anchors place things from the edges, and long text wraps or shrinks to fit") {
    Canvas canvas(240, 240);
    const View view;
    const Dashboard dashboard(canvas.list, view, Hues(load_palette({})), 0);
    CHECK(dashboard.place(Anchor::top_left, 20, 10, {1, 2}) == raster::Rect{8, 9, 20, 10});
    CHECK(dashboard.place(Anchor::bottom, 20, 10) == raster::Rect{110, 223, 20, 10});
    CHECK(dashboard.place(Anchor::bottom_right, 20, 10, {1, 2}) == raster::Rect{212, 221, 20, 10});

    const std::string_view words =
        "A LINE THAT IS FAR TOO LONG FOR SO SMALL A SCREEN, AND FOR A LABEL: PRESS {fire}";
    CHECK(dashboard.caption(10, words, white) == 10 + 3 * 16);
    dashboard.card(80, "A TITLE OF MANY MANY LETTERS", white, "");
    dashboard.tag(Vec2{238, 200}, "EDGE", {});
    dashboard.tag(Vec2{120, 12}, "COVERED", {});
    const auto boxes = canvas.list.text_boxes();
    REQUIRE(boxes.size() == 5);
    CHECK(boxes[3].height == canvas.list.font().height());
    for (const raster::Rect& box : boxes) {
        CHECK((box.x > 0 && box.x + box.width < 240));
    }
}

TEST_CASE("a button that advice names is drawn as a key, in a mirror too") {
    const bool mirrored = GENERATE(false, true);
    Canvas canvas(240, 240);
    const View view;
    const Dashboard dashboard(canvas.list, view, Hues(load_palette({})), 0);
    canvas.list.set_mirrored(mirrored);
    dashboard.text(Anchor::top, {}, "{up} IS NOT {odd}", white);
    canvas.list.set_mirrored(false);
    const raster::Rect box = canvas.list.text_boxes().front();
    const int end = box.x + canvas.list.font().width("UP") + 1;
    canvas.paint();
    for (int x = 0; x < 240; ++x) {
        CAPTURE(mirrored, x);
        CHECK((canvas.at(x, box.y - 2) == dashboard.theme.frame) == (x >= box.x - 1 && x < end));
    }
}

TEST_CASE("fog thickens as its falloff says") {
    Fog fog{white, 10, 100};
    CHECK(fog.amount(10.F) == 0);
    CHECK(fog.amount(Vec3{0, 36, 48}) == 0.5F);
    CHECK(fog.apply(0xff000000, 500.F) == white);
    fog.falloff = Fog::Falloff::eased;
    CHECK(fog.amount(60.F) == 0.5625F);
    fog.falloff = Fog::Falloff::endless;
    CHECK(fog.amount(100.F) == 0.5F);
    CHECK(fog.finish(300.F, 0.5F).fade == Approx(0.45));
    CHECK(Fog{}.amount(1e6F) == 0);
}

TEST_CASE("a dashboard obeys the view") {
    const Hues hues(load_palette({}));
    const auto covered = [&](const View& view) {
        Canvas canvas(240, 240);
        const Dashboard dashboard(canvas.list, view, hues, 0);
        dashboard.status({.lives = 3});
        dashboard.banner("READY", "PRESS {fire}");
        dashboard.hint("MOVE");
        dashboard.gauge(Align::left, "FUEL", 0.5F);
        dashboard.text(Anchor::bottom_right, {}, "TWO", white);
        dashboard.tag(Vec2{100, 180}, "HERE", {});
        dashboard.arrow({50, 50}, {1, 0}, 8, white);
        dashboard.bar({9, 60, 40, 3}, 0.5F, white);
        dashboard.caption(70, "GO", white, white);
        canvas.paint();
        return canvas.covered();
    };
    CHECK(covered({.hud = false}) == 0);
    CHECK(covered({.hints = false}) > 0);
    CHECK(covered({}) > covered({.hints = false}));
}

TEST_CASE("rules read themselves, and a world's numbers can be checked at once") {
    struct Rules {
        Toml file;
        Graded<int> lives{file["lives"], 1, 9};
    };
    Assets assets;
    assets.set("r.toml", "lives = [5, 3, 2]");
    CHECK(load_rules<Rules>(assets, "r.toml").lives[Difficulty::hard] == 2);
    assets.set("r.toml", "lives = [5, 3, 2]\nlifes = 1");
    CHECK(fault_of([&] {
              return load_rules<Rules>(assets, "r.toml");
          }).starts_with("r.toml:2: unknown"));

    Objects<2, Status> objects;
    const Handle handle = objects.add(Status{}, {});
    CHECK(within_limits(objects));
    objects.get<Status>(handle)->score = 1 << 30;
    CHECK_FALSE(within_limits(objects));
    CHECK_FALSE(within_limits(Body{.velocity = {0, -1e9F, 0}}));
}

TEST_CASE("least picks among the kinds that its cost accepts") {
    Objects<4, Status, Marker> objects;
    const Body gun = ball({9, 0, 0}, 1, Team::enemy);
    objects.add(Marker{}, ball({}, 1));
    objects.add(Status{.score = 5}, shot_from(gun, 2, {}, 30));
    const Handle best = objects.add(Status{.score = 3}, shot_from(gun, 2, {}, 30));
    const Body* found = least(objects, [](const Status& it, const Body&) { return it.score; });
    REQUIRE(found == objects.body(best));
    CHECK(found->team == Team::enemy);
    CHECK(found->position.x == 9);
    CHECK(least(objects, [](const Status&, const Body&) { return never; }) == nullptr);
    objects.body(best)->self.slot = 0;
    CHECK_FALSE(within_limits(objects));
}

TEST_CASE("rules may be graded by tables, and give times in seconds") {
    const Toml file = Toml::parse("easy.t = 0\nnormal.t = 0.5\nhard.t = 3", "r.toml");
    struct Grade {
        Toml table;
        int ticks = read_ticks(table["t"]);
    };
    const Graded<Grade> grades(file);
    CHECK(grades[Difficulty::easy].ticks == 1);
    CHECK(grades[Difficulty::normal].ticks == 30);
    CHECK(grades[Difficulty::hard].ticks == 180);
    CHECK(fault_of([&] { return read_ticks(file["hard"]["t"], 0, 2); }).starts_with("r.toml:3:"));
}

TEST_CASE("timers, scores and sticks stop at their ends") {
    int timer = 2;
    CHECK_FALSE(count_down(timer));
    CHECK(count_down(timer));
    CHECK(count_down(timer));
    CHECK(timer == 0);
    Status status{.score = 99'999'990};
    status.add_score(1'000'000'000);
    CHECK(status.score == 99'999'999);
    CHECK(stick_at(-7) == -127);
    CHECK(stick_at(0.5F) == 64);
    CHECK(non_negative(0, 1));
    CHECK_FALSE(non_negative(0, -1));
    CHECK(within_limits(134'217'727));
    CHECK_FALSE(within_limits(134'217'728));
    CHECK_FALSE(shorter_than(5, Vec3{}, Vec3{3, 4, 0}));
}

TEST_CASE("a triangle writer takes more room as it needs it, and gives back what is left") {
    Canvas canvas;
    canvas.list.look({});
    {
        TriangleWriter triangles(canvas.list, Layer::glow, 4);
        for (const float x : {0.F, 10.F, 20.F}) {
            triangles.add({x, 0, 0}, {x, 5, 0}, {x + 5, 5, 0}, white);
            triangles.add({x, 0, 0}, {x + 5, 5, 0}, {x + 5, 0, 0}, white);
        }
    }
    std::size_t vertices = 0;
    for (const raster::Draw& draw : canvas.list.finish()) {
        vertices += draw.vertices.size();
    }
    CHECK(vertices == 18);
}
