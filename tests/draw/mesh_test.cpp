#include "draw/mesh.hpp"
#include "support/canvas.hpp"
#include "support/catch.hpp"

using namespace halfspace;

namespace {

struct Studio : Canvas {
    Palette palette = load_palette({});
    Color shadow = Light{}.shadow;

    [[nodiscard]] Mesh block(Vec3 size, Light light, Vec3 at = {}, bool glow = false) const {
        Paint steel = palette.paint("steel 2");
        steel.glow = glow;
        Model model;
        model.add(placed(box_solid(size), {at}), steel);
        return {model, palette, light};
    }

    // The colour of the face of a cube that looks at the camera.
    Color front(Vec3 light, Attitude attitude = {}, Finish finish = {}, bool glow = false) {
        block({20, 20, 20}, {light}, {}, glow)
            .draw(list, {.rotation = rotation(attitude)}, {.finish = finish});
        paint();
        return at(50, 50);
    }

    void look_down() { list.look({.attitude = {.pitch = -90}}); }
};

} // namespace

TEST_CASE_METHOD(Studio, "light moves a face along its ramp") {
    CHECK(front({0, 0.1F, -0.99F}) == palette.color("steel 3"));
    CHECK(front({0, 0.96F, -0.28F}) == palette.color("steel 2"));
    CHECK(front({0, 0.94F, 0.34F}) == palette.color("steel 1"));
    CHECK(front({0, 0.1F, 0.99F}) == palette.color("steel 0"));
    // Side on, it is halfway from 3a4a7a to 5c76a8.
    CHECK(front({0, 1, 0}) == 0xff4b6091);
    CHECK(front({0, 0.1F, 0.99F}, {}, {}, true) == palette.color("steel 2"));
}

TEST_CASE_METHOD(Studio, "the light stays in the world while a model turns") {
    for (const Attitude attitude : {Attitude{90, 0, 0}, {180, 0, 0}, {0, 90, 0}, {90, 0, 90}}) {
        CHECK(front({0, 0.1F, -0.99F}, attitude) == palette.color("steel 3"));
    }
}

TEST_CASE_METHOD(Studio, "a relit mesh is the same as one made in that palette and light") {
    const Mesh first = block({20, 10, 30}, {});
    const Light light{normalized({-1, 1, 0.2F})};
    const auto picture = [&](const Mesh& mesh) {
        list.look({.attitude = {45, -30}});
        mesh.stamp(list, {-20, 10, 0});
        mesh.stamp_shadow(list, {-20, -10, 0});
        mesh.draw(list, {{20, 0, 0}, rotation({30})});
        paint();
        return pixels;
    };
    const auto before = picture(first);
    palette.ramps[palette.paint("steel").ramp].colors = palette.ramp("fire").colors;
    const auto wanted = picture(block({20, 10, 30}, light));
    CHECK((wanted != before));
    CHECK((picture(first.relit(palette, light)) == wanted));
    CHECK((picture(first) == before));
}

TEST_CASE_METHOD(Studio, "a finish tints and stipples") {
    CHECK(front({0, 1, 0}, {}, {.fade = 1}) == white);
    front({0, 1, 0}, {}, {.opacity = 0.25F});
    CHECK(covered() == 100);
}

TEST_CASE_METHOD(Studio, "a stamp is the same picture as an unturned drawing") {
    const Mesh mesh = block({20, 10, 30}, {});
    list.look({.attitude = {45, -30}});
    mesh.draw(list, {{4, 8, 16}});
    paint();
    const std::vector<Color> drawn = pixels;
    CHECK(covered() > 500);
    list.look({.attitude = {45, -30}});
    mesh.stamp(list, {4, 8, 16});
    paint();
    CHECK((pixels == drawn));
}

TEST_CASE_METHOD(Studio, "a mesh blocks a line only where a face lies between its ends") {
    const Mesh mesh = block({10, 10, 2}, {});
    CHECK(mesh.blocks({1, 2, -9}, {3, -1, 9}));
    CHECK(mesh.blocks({1, 2, 0}, {1, 2, 9}));
    CHECK_FALSE(mesh.blocks({1, 2, -9}, {1, 2, -2}));
    CHECK_FALSE(mesh.blocks({1, 2, 0}, {-3, 1, 0}));
    // Past a corner, though its own box meets the block's.
    CHECK_FALSE(mesh.blocks({12, 0, -9}, {0, 12, 9}));
}

TEST_CASE_METHOD(Studio, "scale and outline") {
    const Mesh mesh = block({10, 10, 2}, {});
    mesh.draw(list, {}, {.scale = 2});
    paint();
    CHECK(covered() == 400);
    mesh.draw(list, {});
    mesh.outline(list, {}, 1);
    paint();
    CHECK(covered() == 140);
    CHECK(count(shadow) == 40);
}

TEST_CASE_METHOD(Studio, "a joint turns its group about its pivot, and carries those on it") {
    Model model;
    model.groups.push_back({"arm", {10, 0, 0}, 0});
    model.groups.push_back({"hand", {30, 0, 0}, 1});
    model.add(placed(box_solid({2, 2, 2}), {{35, 0, 0}}), {}, 2);
    const std::array joints{rotation({.roll = -90}), rotation({.roll = -90})};
    Mesh(model, palette).draw(list, {}, {.joints = joints});
    paint();
    // The arm points up from (10, 0) to (10, 20), and the hand from there to (5, 20).
    CHECK(covered() == 4);
    CHECK(at(45, 30) != blank);
}

TEST_CASE_METHOD(Studio, "a drop shadow is the model's shape, straight below it") {
    const Mesh mesh = block({40, 2, 8}, {});
    look_down();
    mesh.drop_shadow(list, {{0, 30, 0}, rotation({.roll = 60})}, 0);
    paint();
    // 40 cos 60 + 2 sin 60 is 22 pixels across, and seven in eight are kept.
    CHECK(count(shadow) == Approx(22 * 8 * 7 / 8).margin(4));
}

TEST_CASE_METHOD(Studio, "a stamp's shadow falls away from the light") {
    look_down();
    block({8, 12, 8}, {{0.7071F, 0.7071F, 0}}, {0, 6, 0}).stamp_shadow(list, {});
    paint();
    // From x = 4 to x = -16, which is to the right, and half of it kept.
    CHECK(count(shadow) == 20 * 8 / 2);
    CHECK((at(64, 50) == shadow || at(65, 50) == shadow));
}
