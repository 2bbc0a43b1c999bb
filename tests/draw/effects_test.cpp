#include "content/error.hpp"
#include "draw/effects.hpp"
#include "support/canvas.hpp"
#include "support/catch.hpp"

using namespace halfspace;

namespace {

EffectSet set_of(const std::string& form, const std::string& more = "") {
    Assets assets;
    assets.set("effects.toml", "[bang]\nshake = 2\nparticles = [{ form = '" + form +
                                   "', size = 9, life = 0.5, colors = ['green 1', 'teal 2']" +
                                   more + " }]");
    return {assets, "effects.toml", load_palette(assets)};
}

struct Range : Canvas {
    Effects effects;

    void wait(int ticks) {
        for (int i = 0; i < ticks; ++i) {
            effects.tick();
        }
    }
    int show(const EffectSet& set) {
        list.look({.attitude = {.pitch = -30}});
        list.rect({0, 0, 100, 100}, 0xff000000, Layer::distant);
        set.draw(list, effects);
        paint();
        return width * height - count(0xff000000);
    }
};

} // namespace

TEST_CASE_METHOD(Range, "every form of particle shows during its life and not after") {
    const std::string form = GENERATE("flash", "ring", "flame", "smoke", "spark", "debris");
    const EffectSet set = set_of(form, ", spread = 30, count = 4");
    CHECK(show(set) == 0);
    effects.burst(set["bang"], {});
    wait(10);
    CHECK(show(set) > 20);
    wait(20);
    CHECK(show(set) == 0);
}

TEST_CASE_METHOD(Range, "a particle drifts with its burst, rises, and goes through its colours") {
    const EffectSet set = set_of("flame", ", rise = 40");
    const Palette palette = load_palette({});
    effects.burst(set["bang"], {}, {-80, 0, 0});
    wait(5);
    show(set);
    CHECK(count(palette.color("teal 2")) == 0);
    wait(12);
    show(set);
    // After 0.3 s it is 24 to the right, and 40 * 0.6^2 * cos 30 = 12.5 up.
    CHECK(at(74, 37) == palette.color("green 1"));
    CHECK(at(76, 43) == palette.color("teal 2"));
}

TEST_CASE_METHOD(Range, "a score floats for under a second") {
    const EffectSet set = set_of("spark");
    effects.popup(150, {});
    CHECK(show(set) > 100);
    wait(55);
    CHECK(show(set) == 0);
}

TEST_CASE_METHOD(Range,
                 "a floating score that would lie on a newer one, or touch it, is left out") {
    const EffectSet set = set_of("spark");
    const float touching = to_float(list.font().width("88888") + list.font().width("1")) / 2 + 2;
    effects.popup(88888, {GENERATE_COPY(0.F, touching), 0, 0});
    effects.popup(1, {});
    const int both = show(set);
    effects = {};
    effects.popup(1, {});
    CHECK(both > 0);
    CHECK(both == show(set));
}

TEST_CASE_METHOD(Range, "shake stays within its size and dies away") {
    const EffectSet set = set_of("spark");
    effects.burst(set["bang"], {});
    for (int tick = 0; tick < 15; ++tick) {
        CHECK(length(set.shake(effects)) > 0);
        CHECK(length(set.shake(effects)) <= 2);
        wait(1);
    }
    wait(5);
    CHECK(length(set.shake(effects)) == 0);
}

TEST_CASE_METHOD(Range, "the newest bursts push out the oldest, and unknown ones show nothing") {
    const EffectSet set = set_of("flame");
    effects.burst(set["bang"], {});
    for (std::size_t i = 1; i < effects.bursts.size(); ++i) {
        effects.burst(Effect{7}, {});
    }
    CHECK(show(set) > 0);
    effects.burst(Effect{7}, {});
    CHECK(show(set) == 0);
}

TEST_CASE("a wrong name is an error") {
    CHECK_THROWS_WITH(set_of("spark")["bung"],
                      "effects.toml: no effect 'bung'; did you mean 'bang'?");
    CHECK_THROWS_AS(set_of("sparkle"), ContentError);
}
