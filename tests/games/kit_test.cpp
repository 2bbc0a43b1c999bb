#include "draw/draw_list.hpp"
#include "draw/voxel_walls.hpp"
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
    const Artwork art(toy_art(), "toy", toy_cameras, {"slab", "grow", "pop"});
    Canvas canvas;
    const View view;
    Feedback feedback;
    const auto pixels = [&](std::string_view color, int level, std::string_view name, int ticks) {
        Brush(art, canvas.list, view, feedback.effects, level, 0).draw(name, {}, ticks);
        canvas.paint();
        return canvas.count(art.palette.color(color));
    };
    CHECK(pixels("fire", 1, "slab", 0) == 200);
    CHECK(pixels("fire", 1, "grow", 99) == 800);
    CHECK(pixels("clay 3", 2, "slab", 0) == 32);
    CHECK(pixels("clay 3", 3, "slab", 0) == 0);

    art.play(feedback, "pop", {25, 0, 0});
    CHECK(feedback.cues()[0].pan == 0.25F);
    CHECK(feedback.cues()[0].rumble == 0.25F);
    // A cube's outline covers from one to root three times its face.
    CHECK(pixels("green", 1, "slab", 0) == Approx(137).margin(40));

    CHECK(fault_of([] { return Artwork(toy_art(), "toy", toy_cameras, {"slap"}); }) ==
          "toy/models.toml: no model, clip, tag or effect 'slap'; did you mean 'slab'?");
}

TEST_CASE("a game may ask for art in the letter case of its files, or in another") {
    Assets assets = toy_art();
    assets.set("toy/clips.toml",
               "[BigSlab]\ntags = ['Idle']\nframes = [{ show = 'slab', delay = 1 }]");
    const Artwork art(assets, "toy", toy_cameras, {"BigSlab", "bigslab", "Idle", "Pad", "POP"});
    Random random;
    CHECK(art.clips.clips.at(0).name == "BigSlab");
    CHECK(art.clips.find("bigslab").has_value());
    CHECK(art.clips.pick("idle", random).has_value());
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
        dashboard.note(Align::right, "TWO");
        dashboard.game_over({}, true);
        dashboard.bar({9, 60, 40, 3}, 0.5F, white);
        dashboard.caption(70, "GO", white, white);
        dashboard.retry(200);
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
    const Graded<int> ticks(file, [](const Toml& table) { return read_ticks(table["t"]); });
    CHECK(ticks[Difficulty::easy] == 1);
    CHECK(ticks[Difficulty::normal] == 30);
    CHECK(ticks[Difficulty::hard] == 180);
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
    CHECK(modest(0, 134'217'727));
    CHECK_FALSE(modest(0, -1));
    CHECK_FALSE(modest(134'217'728));
    CHECK_FALSE(shorter_than(5, Vec3{}, Vec3{3, 4, 0}));
}

TEST_CASE("a triangles takes more room as it needs it, and gives back what is left") {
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
