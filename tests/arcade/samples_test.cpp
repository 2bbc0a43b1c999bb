// Files that people write for a released version. Neither sample may ever be changed.
#include "content/file.hpp"
#include "content/model/model.hpp"
#include "game/pilot.hpp"
#include "support/catch.hpp"

using namespace halfspace;

namespace {

// Worked out by hand from the shapes. A flat shape counts as the cone from the origin to it.
struct Figures {
    const char* name;
    std::size_t triangles;
    double volume;
    Vec3 centre;
};

void check_figures(const Model& model, const Figures& expected) {
    CAPTURE(expected.name);
    float volume = 0;
    Vec3 moment{};
    for (const Group& group : model.groups) {
        for (const Face& face : group.faces) {
            const auto& [a, b, c] = face.corners;
            const float part = dot(a, cross(b, c)) / 6;
            volume += part;
            moment += (a + b + c) * (part / 4);
        }
    }
    CHECK(model.face_count() == expected.triangles);
    CHECK(volume == Approx(expected.volume).epsilon(1e-4));
    CHECK(length(moment * (1 / volume) - expected.centre) < 1e-4F);
}

} // namespace

TEST_CASE("an input script of version 1 is read") {
    const InputScript script(read_text_file(HALFSPACE_SAMPLES "/script-1.txt"), "script-1.txt");
    std::vector<int> buttons;
    buttons.reserve(static_cast<std::size_t>(script.length()));
    for (int tick = 0; tick < script.length(); ++tick) {
        buttons.push_back(script.at(tick).buttons);
    }
    CHECK(buttons ==
          std::vector{0, 0, 0, 0xf, 0xf, 0x30, 0xc0, 0xc0, 0xc0, 0xc0, 0x300, 0xfc00, 0xfc00});
}

TEST_CASE("a model file of version 1 is read") {
    Assets assets;
    assets.set("models.toml", read_text_file(HALFSPACE_SAMPLES "/models-1.toml"));
    const Palette palette = load_palette(assets);
    const ModelSet models = load_models(assets, "models.toml", palette);
    const std::vector<Figures> all{{"crate", 12, 48, {1, 0, 0}},
                                   {"plinth", 12, 7, {0, -9.0F / 28, 0}},
                                   {"die", 44, 22.0 / 3, {}},
                                   {"wedge", 8, 18, {1, 2, 0}},
                                   {"post", 12, 12, {}},
                                   {"spike", 6, 2, {0, 0, 0.75F}},
                                   {"ball", 24, 20.7846, {}},
                                   {"vase", 12, 4, {0, 1, 0}},
                                   {"tent", 6, 2, {0, 0.75F, 0}},
                                   {"roof", 2, 6, {0, 2.25F, 0}},
                                   {"sign", 24, 6, {}},
                                   {"turned", 18, 6, {-0.25F, -0.5F, 0}},
                                   {"fence", 120, 10, {1.2F, 0.4F, 0}},
                                   {"turret", 24, 16, {0, 2, 0}}};
    REQUIRE(models.names.size() == all.size());
    for (const Figures& figures : all) {
        check_figures(models[figures.name], figures);
    }

    const Paint crate = models["crate"].groups[0].faces[0].paint;
    CHECK((crate.shade == 3 && crate.glow));
    for (const Face& face : models["sign"].groups[0].faces) {
        const bool inked = face.corners[0].x > 0;
        CHECK((face.paint.ramp == crate.ramp) == inked);
        CHECK(face.paint.shade == (inked ? 4 : 3));
    }
    const Model& turret = models["turret"];
    const Group& gun = turret.groups[turret.find_group("gun")];
    CHECK(gun.parent == turret.find_group("head"));
    CHECK(gun.pivot == Vec3{0, 4, 0});
    CHECK(gun.faces.size() == 12);
}
