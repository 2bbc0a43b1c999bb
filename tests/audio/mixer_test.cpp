// Timing, and what happens when sounds meet: no clicks and no clipping.
#include "listen.hpp"
#include "support/catch.hpp"

#include <cmath>
#include <limits>

using namespace halfspace;
using namespace halfspace::test;

namespace {

// Low sines, in which any click stands out. `hum` is 0.35 high and moves by 0.0026 a sample.
const char* const sines = R"(
[sounds]
hum = { wave = 'fm', notes = 'A1', volume = 0.5, sustain = 1, length = 3, release = 0 }
motor = { wave = 'fm', notes = 'A2', volume = 0.2, sustain = 1, rev = 12 }
tone = { wave = 'fm', volume = 0.5, sustain = 1, release = 0 }
[tunes]
low = { tempo = 60, volume = 1, tracks.a = { sound = 'tone', notes = 'A1:64' } }
high = { tempo = 60, volume = 1, tracks.a = { sound = 'tone', notes = 'E2:64' } }
scale = { tempo = 60, tracks.a = { sound = 'tone', notes = 'A3:4 A4:4 A5:4' } }
)";

// A sudden cut of `hum` would be up to 0.35.
constexpr double smooth = 0.01;

struct Desk {
    Mixer mixer;
    Recording recording{};

    explicit Desk(const std::string& text = sines) : mixer(with_set(text)) {}

    void run(const Tick& tick, double seconds) {
        mixer.follow("test", tick);
        recording.add(mixer, seconds);
    }
    void run(double seconds) { recording.add(mixer, seconds); }
};

Tick tune(std::string_view name) {
    return {.lasting = {.tune = name}};
}

Tick cue(std::string_view name, float pan = 0) {
    return {.sounds = {{name, pan}}};
}

} // namespace

TEST_CASE("a track of a higher layer comes in with the game's intensity, and leaves with it") {
    Desk desk(R"(
sounds.tone = { wave = 'fm', volume = 0.4, sustain = 1 }
[tunes.it]
tempo = 120
tracks.low = { sound = 'tone', notes = 'A3:4' }
tracks.high = { sound = 'tone', notes = 'A5:4', layer = 3 }
)");
    double start = 0;
    for (const int intensity : {1, 2, 3, 99, 1}) {
        CAPTURE(intensity);
        desk.run({.lasting = {.tune = "it", .intensity = intensity}}, 2);
        const Signal heard = desk.recording.left(start + 1.1, start + 1.4);
        CHECK(strength(heard, 220) > 0.05);
        CHECK((strength(heard, 880) > 0.05) == (intensity >= 3));
        start += 2;
    }
}

TEST_CASE("a tune keeps its tempo, and repeats all but its intro") {
    Desk desk(R"(
sounds.tick = { wave = 'fm', notes = 'A6', decay = 0.02 }
tunes.it = { tempo = 137, beats = 3, intro = 1, tracks.a.notes = 'tick:12 | tick:4*3 | tick:4*3' }
)");
    desk.run(tune("it"), 30);
    const std::vector<double> times = onsets(desk.recording.left());
    REQUIRE(times.size() == 67);
    double beat = 3;
    for (std::size_t index = 1; index < times.size(); ++index) {
        CHECK(std::abs(times[index] - times[0] - beat++ * 60 / 137) < 0.005);
    }
}

TEST_CASE("a tune that does not loop ends") {
    Desk desk(std::string(sines) +
              "once = { tempo = 60, loop = false, tracks.a = { sound = 'tone', notes = 'A4:4' } }");
    for (int second = 0; second < 4; ++second) {
        desk.run(tune("once"), 1);
    }
    CHECK(peak(desk.recording.left(0.9, 1)) > 0.1);
    CHECK(peak(desk.recording.left(1.2)) == 0);
}

TEST_CASE("nothing that can befall a note makes it click") {
    // At each quarter of the wave.
    const double moment = 0.2 + GENERATE(0, 1, 2, 3) / 220.0;
    Desk desk;
    desk.run(cue("hum"), moment);
    SECTION("its own end") {
        desk.run(3);
    }
    SECTION("starting over") {
        desk.run(cue("hum", 1), 0.1);
    }
    SECTION("leaving the game") {
        desk.mixer.play_tune("");
    }
    SECTION("a change of volume, and back") {
        desk.mixer.set_volumes(0, 0);
        desk.run(moment);
        desk.mixer.set_volumes(1, 1);
    }
    SECTION("a pause, and going on") {
        desk.mixer.set_paused(true);
        desk.run(moment);
        desk.mixer.set_paused(false);
    }
    desk.run(0.2);
    CHECK(peak(desk.recording.left()) > 0.3);
    CHECK(steepest(desk.recording.left()) < smooth);
    CHECK(steepest(desk.recording.side(1)) < smooth);
}

TEST_CASE("one note too many takes the quietest one's voice, without a click") {
    // `loud` is on the right and takes up 19 of the 20 voices.
    Desk desk(R"(
[sounds]
soft = { wave = 'fm', notes = 'A1', volume = 0.2, pan = -1, sustain = 1, length = 9 }
loud = { wave = 'fm', notes = 'C2*19', step = 0.004, volume = 0.3, pan = 1, sustain = 1, length = 9, lowpass = 20 }
more = { wave = 'fm', notes = 'A5', volume = 0.1, pan = 1, sustain = 1, length = 9 }
)");
    desk.run(cue("soft"), 0.1);
    desk.run(cue("loud"), 0.4 + GENERATE(0, 1) / 220.0);
    desk.run(cue("more"), 0.5);
    CHECK(peak(desk.recording.left(0.4, 0.5)) > 0.19);
    CHECK(peak(desk.recording.left(0.8)) == 0);
    CHECK(steepest(desk.recording.left()) < smooth);
    CHECK(strength(desk.recording.side(1, 0.6), 880) > 0.09);
}

TEST_CASE("far too much at once is turned down, not clipped") {
    Desk desk("sounds.din = { wave = 'fm', notes = 'A3+A3+A3+A3+A3+A3+A3+A3', volume = 1, sustain "
              "= 1, length = 1 }\n"
              "sounds.calm = { wave = 'fm', notes = 'A3', volume = 1, sustain = 1, length = 1 }");
    desk.run(cue("din"), 2.5);
    desk.run(cue("calm"), 0.5);
    const Signal din = desk.recording.left(0.3, 0.8);
    CHECK(peak(desk.recording.left()) < 0.892);
    CHECK(strength(din, 220) > 0.85);
    CHECK(strength(din, 660) < 0.005); // clipping would make it 0.3
    CHECK(std::abs(peak(desk.recording.left(2.7)) - 0.707) < 0.01);
}

TEST_CASE("a new tune starts once the old one has faded") {
    Desk desk;
    desk.run(tune("low"), 1);
    desk.run(tune("high"), 1);
    desk.run(tune(""), 1);
    const Recording& heard = desk.recording;
    CHECK(std::abs(frequency(heard.left(1, 1.3)) - 55) < 0.5);
    CHECK(std::abs(peak(heard.left(1.19, 1.21)) - 0.18) < 0.02);
    CHECK(std::abs(frequency(heard.left(1.5, 2)) - 82.4) < 0.5);
    CHECK(peak(heard.left(2.7)) == 0);
    CHECK(steepest(heard.left()) < smooth);
}

TEST_CASE("a pause holds the tune's place, while the menus are still heard") {
    Desk desk;
    desk.run(tune("scale"), 1.2);
    desk.mixer.set_paused(true);
    desk.run(0.5);
    desk.mixer.play("move");
    desk.run(0.5);
    desk.mixer.set_paused(false);
    desk.run(0.7);
    CHECK(peak(desk.recording.left(1.4, 1.7)) == 0);
    CHECK(peak(desk.recording.left(1.7, 2)) > 0.1);
    CHECK(std::abs(frequency(desk.recording.left(2.3)) - 440) < 0.5);
}

TEST_CASE("music and effects each have a volume") {
    Desk desk;
    desk.mixer.set_volumes(0.5F, 1);
    desk.run({.sounds = {{"hum"}}, .lasting = {.tune = "high"}}, 1);
    desk.mixer.set_volumes(1, 0);
    desk.run(1);
    const Signal before = desk.recording.left(0, 1);
    const Signal after = desk.recording.left(1.1);
    CHECK(std::abs(strength(before, 82.41) / strength(after, 82.41) - 0.25) < 0.01);
    CHECK(strength(before, 55) > 0.34);
    CHECK(strength(after, 55) < 0.001);
}

TEST_CASE("an engine glides with its speed, and stops") {
    Desk desk;
    for (const float speed : {0.0F, 1.0F, 0.5F, 7.0F}) {
        desk.run({.lasting = {.engine = "motor", .engine_speed = speed}}, 1);
    }
    desk.run({}, 1);
    for (const auto& [time, hertz] :
         {std::pair{0.5, 110.0}, {1.5, 220.0}, {2.5, 155.56}, {3.5, 220.0}}) {
        CHECK(std::abs(frequency(desk.recording.left(time, time + 0.4)) - hertz) < 0.1);
    }
    CHECK(frequency(desk.recording.left(1, 1.1)) < 150);
    CHECK(peak(desk.recording.left(4.5)) == 0);
    CHECK(steepest(desk.recording.left()) < smooth);
}

TEST_CASE("unknown names are silent, and senseless numbers harmless") {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    Desk desk;
    desk.mixer.play("hum"); // a game's sound, not the arcade's
    desk.run({.sounds = {{"nothing"}}, .lasting = {"none", "no_one", nan}}, 0.5);
    CHECK(peak(desk.recording.left()) == 0);
    desk.mixer.set_volumes(nan, 1e30F);
    desk.run({.sounds = {{"hum", 1e30F}}}, 0.5);
    CHECK(peak(desk.recording.left()) == 0);
    CHECK(std::abs(peak(desk.recording.side(1, 0.8)) - 0.5) < 0.01);
}

TEST_CASE("the size of the host's buffer makes no difference") {
    const auto record = [](std::size_t size) {
        Mixer mixer(Assets{});
        mixer.play_tune("menu");
        std::vector<std::int16_t> samples(60'000);
        for (const std::span<std::int16_t> half :
             {std::span(samples).first(30'000), std::span(samples).last(30'000)}) {
            mixer.play("start");
            for (std::size_t done = 0; done < half.size(); done += size) {
                mixer.mix(half.subspan(done, std::min(size, half.size() - done)));
            }
        }
        return Recording{samples};
    };
    const Recording whole = record(30'000);
    REQUIRE(peak(whole.left()) > 0.1);
    for (const std::size_t size : {1U, 2U, 63U, 1470U, 4096U}) {
        CHECK((record(size).samples == whole.samples));
    }
}
