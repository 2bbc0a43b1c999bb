#include "arcade/app.hpp"
#include "frontend.hpp"
#include "games/games.hpp"
#include "records/mods/zip.hpp"
#include "support/catch.hpp"
#include "support/effort.hpp"

#include <cstring>

using namespace halfspace;
using namespace halfspace::test;

namespace {

using Bytes = TestFrontend::Bytes;

// The arcade with no core round it, at the point that the core has reached.
struct Bare {
    Assets assets;
    MemoryStorage storage;
    App app{all_games(), assets, storage, {.mods = {.list = [] {
                                               return std::vector<std::string>();
                                           }}}};
    Screen screen{assets, {}};

    Bare() { catch_up(); }
    void catch_up() { REQUIRE(app.load(TestFrontend::save())); }

    std::string place() {
        catch_up();
        return std::string(app.place());
    }
};

void start_playing(TestFrontend& frontend, std::size_t game) {
    for (std::size_t step = 0; step < game; ++step) {
        frontend.tap(RETRO_DEVICE_ID_JOYPAD_RIGHT);
    }
    frontend.tap(RETRO_DEVICE_ID_JOYPAD_A);
    frontend.tap(RETRO_DEVICE_ID_JOYPAD_A);
    REQUIRE(Bare().place() == "PLAYING " + std::string(all_games()[game].title));
}

// Steers both ways and fires, and on the way pauses and goes on.
unsigned buttons_at(int frame) {
    if (frame == 15 || frame == 19) {
        return 1U << RETRO_DEVICE_ID_JOYPAD_START;
    }
    return 1U << (frame % 12 < 7 ? RETRO_DEVICE_ID_JOYPAD_LEFT : RETRO_DEVICE_ID_JOYPAD_RIGHT) |
           (frame % 8 == 4 ? 1U << RETRO_DEVICE_ID_JOYPAD_A : 0);
}

template <class Pixel>
std::vector<Pixel> pixels_of(const Bytes& frame) {
    std::vector<Pixel> pixels(frame.size() / sizeof(Pixel));
    std::memcpy(pixels.data(), frame.data(), frame.size());
    return pixels;
}

} // namespace

TEST_CASE("the core starts with no content, and gives the arcade's own picture and sound") {
    const bool sixteen_bits = GENERATE(false, true);
    TestFrontend frontend;
    frontend.choose("colors", sixteen_bits ? "RGB565" : "XRGB8888");
    REQUIRE(frontend.load());
    CHECK(!frontend.needs_content);
    CHECK(frontend.described_ports == std::set{0U, 1U});
    CHECK(frontend.info.timing.fps == 60);
    CHECK(frontend.info.timing.sample_rate == 48000);

    Bare bare;
    std::vector<std::int16_t> sound(std::size_t{2} * 800 * 90);
    for (std::size_t tick = 0; tick < 90; ++tick) {
        bare.app.tick({.in_use = Device::pad});
        bare.app.mix(std::span(sound).subspan(tick * 1600, 1600));
    }
    frontend.run(90);
    CHECK((frontend.sound == sound));
    CHECK(*std::max_element(sound.begin(), sound.end()) > 500);

    const auto colors = bare.app.render(bare.screen, {320, 240}).pixels();
    if (sixteen_bits) {
        std::vector<std::uint16_t> expected;
        for (const Color color : colors) {
            const unsigned red = color / 65536 % 256;
            const unsigned green = color / 256 % 256;
            const unsigned blue = color % 256;
            expected.push_back(
                static_cast<std::uint16_t>(red / 8 * 2048 + green / 4 * 32 + blue / 8));
        }
        CHECK(frontend.format == RETRO_PIXEL_FORMAT_RGB565);
        CHECK((pixels_of<std::uint16_t>(frontend.frame) == expected));
    } else {
        CHECK(frontend.format == RETRO_PIXEL_FORMAT_XRGB8888);
        CHECK((pixels_of<Color>(frontend.frame) == std::vector(colors.begin(), colors.end())));
    }
}

TEST_CASE("a front end with one pixel format gets that, and one with neither a message") {
    TestFrontend frontend;
    SECTION("one") {
        const auto only = GENERATE(RETRO_PIXEL_FORMAT_RGB565, RETRO_PIXEL_FORMAT_XRGB8888);
        frontend.formats = {only};
        frontend.choose("colors", only == RETRO_PIXEL_FORMAT_RGB565 ? "XRGB8888" : "RGB565");
        REQUIRE(frontend.load());
        CHECK(frontend.format == only);
    }
    SECTION("neither") {
        frontend.formats = {};
        CHECK(!frontend.load());
        CHECK(frontend.message == "the front end takes neither XRGB8888 nor RGB565");
        CHECK(TestFrontend::save().empty());
        frontend.run();
        CHECK(frontend.shut_down);
    }
}

TEST_CASE("old and new front ends are offered the same options") {
    std::vector<decltype(TestFrontend::declared)> offers;
    for (const unsigned version : {0U, 1U, 2U}) {
        TestFrontend frontend;
        frontend.options_version = version;
        frontend.formats = {};
        frontend.load();
        offers.push_back(frontend.declared);
    }
    CHECK(offers[0].size() == 6);
    CHECK(offers[0].at("halfspace_threads") == Words{"auto", "1", "2", "3", "4"});
    CHECK(offers[1] == offers[0]);
    CHECK(offers[2] == offers[0]);
}

TEST_CASE("the picture follows the options, within the room that the front end has made") {
    TestFrontend frontend;
    REQUIRE(frontend.load());
    const auto size_with = [&](const char* lines, const char* shape) {
        frontend.choose("lines", lines);
        frontend.choose("shape", shape);
        frontend.run();
        const retro_game_geometry& geometry = frontend.info.geometry;
        CHECK(geometry.base_width == frontend.width);
        CHECK(geometry.base_height == frontend.height);
        CHECK(geometry.max_width >= frontend.width);
        CHECK(geometry.max_height >= frontend.height);
        return std::to_string(frontend.width) + "x" + std::to_string(frontend.height);
    };
    CHECK(size_with("240", "1:1") == "240x240");
    CHECK(size_with("240", "16:9") == "426x240");
    CHECK(size_with("320", "3:2") == "480x320");
    CHECK(size_with("99999", "0:0") == size_with(frontend.declared["halfspace_lines"][0].c_str(),
                                                 frontend.declared["halfspace_shape"][0].c_str()));
    CHECK(size_with("240", "4:3") == "320x240");
    frontend.can_grow = false;
    CHECK(size_with("1080", "16:9") == "320x240");

    const Bytes state = TestFrontend::save();
    frontend.run();
    const Bytes on_one_thread = frontend.frame;
    REQUIRE(TestFrontend::restore(state));
    frontend.choose("threads", "3");
    frontend.run();
    CHECK((frontend.frame == on_one_thread));
}

TEST_CASE("run-ahead and rewind change nothing that is seen or heard, in any game") {
    const int frames = effort(40, 22);
    for (std::size_t game = 0; game < all_games().size(); ++game) {
        CAPTURE(all_games()[game].name);
        TestFrontend frontend;
        const std::size_t size_before_loading = retro_serialize_size();
        REQUIRE(frontend.load());
        start_playing(frontend, game);
        frontend.run(120);
        CHECK(retro_serialize_size() == size_before_loading);

        const Bytes start = TestFrontend::save();
        std::vector<Bytes> pictures;
        frontend.sound.clear();
        for (int frame = 0; frame < frames; ++frame) {
            frontend.buttons[0] = buttons_at(frame);
            frontend.run();
            pictures.push_back(frontend.frame);
        }
        const std::vector<std::int16_t> sound = std::exchange(frontend.sound, {});
        const Bytes end = TestFrontend::save();
        CHECK((pictures.front() != pictures.back()));

        // As a new process would, and then with wrong guesses at the future after every frame.
        retro_unload_game();
        frontend.has_save_folder = false;
        REQUIRE(frontend.load());
        REQUIRE(TestFrontend::restore(start));
        for (int frame = 0; frame < frames; ++frame) {
            frontend.buttons[0] = buttons_at(frame);
            frontend.wanted = 3;
            frontend.run();
            REQUIRE((frontend.frame == pictures[static_cast<std::size_t>(frame)]));
            const Bytes state = TestFrontend::save();
            frontend.buttons[0] = buttons_at(frame + 5);
            frontend.wanted = 0;
            frontend.run(2);
            REQUIRE(TestFrontend::restore(state));
        }
        CHECK((frontend.sound == sound));
        CHECK((TestFrontend::save() == end));
    }
}

TEST_CASE("a peer with other scores sees the screens of the state, and a player's slot their own") {
    using Context = std::optional<retro_savestate_context>;
    const auto context = GENERATE(Context{}, Context{RETRO_SAVESTATE_CONTEXT_ROLLBACK_NETPLAY},
                                  Context{RETRO_SAVESTATE_CONTEXT_NORMAL});
    Bytes state;
    std::vector<Bytes> frames;
    for (const bool has_scores : {true, false}) {
        TestFrontend frontend;
        frontend.state_context = context;
        if (has_scores) {
            std::filesystem::create_directories(frontend.folder / "saves/halfspace");
            write_file(frontend.folder / "saves/halfspace/scores.toml",
                       "version = 3\nscores = [{ edition = 2, initials = 'ACE', score = 48200, "
                       "game = 'fortress', "
                       "difficulty = 'normal', level = 2, stage = 3, date = '2031-04-09' }]\n");
        }
        REQUIRE(frontend.load());
        state = has_scores ? TestFrontend::save() : state;
        REQUIRE(TestFrontend::restore(state));
        for (const unsigned button :
             std::array<unsigned, 4>{RETRO_DEVICE_ID_JOYPAD_DOWN, RETRO_DEVICE_ID_JOYPAD_DOWN,
                                     RETRO_DEVICE_ID_JOYPAD_DOWN, RETRO_DEVICE_ID_JOYPAD_A}) {
            frontend.tap(button);
        }
        frontend.run();
        frames.push_back(frontend.frame);
    }
    CHECK((frames[0] == frames[1]) == (context != RETRO_SAVESTATE_CONTEXT_NORMAL));
}

TEST_CASE("unwanted frames are drawn for a front end with no display, but not for run-ahead") {
    TestFrontend frontend;
    REQUIRE(frontend.load());
    frontend.wanted = 0;
    frontend.run(3);
    CHECK(frontend.frames_drawn == 3);
    REQUIRE(TestFrontend::restore(TestFrontend::save()));
    frontend.run(3);
    CHECK(frontend.frames_drawn == 3);
    CHECK(frontend.frames_repeated == 3);
}

TEST_CASE("a state that is short or damaged is refused, and the core goes on") {
    TestFrontend frontend;
    REQUIRE(frontend.load());
    frontend.run(5);
    const Bytes state = TestFrontend::save();
    Bytes damaged = state;
    damaged[40] ^= 1;
    CHECK(!TestFrontend::restore(damaged));
    CHECK(!retro_unserialize(state.data(), 40));
    CHECK(!retro_serialize(damaged.data(), damaged.size() - 1));
    CHECK((TestFrontend::save() == state));
}

TEST_CASE("skipping frames draws fewer, and leaves the game and its sound as they were") {
    TestFrontend frontend;
    frontend.can_dupe = GENERATE(true, false);
    REQUIRE(frontend.load());
    start_playing(frontend, 0);
    const Bytes start = TestFrontend::save();
    std::set<Bytes> ends;
    std::set<std::vector<std::int16_t>> sounds;
    const auto pictures_in_24_frames = [&](const char* skip, bool late) {
        REQUIRE(TestFrontend::restore(start));
        frontend.choose("frameskip", skip);
        frontend.sound.clear();
        frontend.frames_drawn = frontend.frames_repeated = 0;
        int pictures = 0;
        for (int frame = 0; frame < 24; ++frame) {
            const Bytes before = frontend.frame;
            frontend.tell_buffer(true, late ? 5 : 80, late);
            frontend.run();
            pictures += frontend.frame != before ? 1 : 0;
        }
        CHECK(frontend.frames_drawn + frontend.frames_repeated == 24);
        CHECK(frontend.frames_repeated == (frontend.can_dupe ? 24 - pictures : 0));
        ends.insert(TestFrontend::save());
        sounds.insert(frontend.sound);
        return pictures;
    };
    CHECK(pictures_in_24_frames("disabled", true) == 24);
    CHECK(pictures_in_24_frames("1", false) == 12);
    CHECK(pictures_in_24_frames("2", false) == 8);
    CHECK(pictures_in_24_frames("auto", false) == 24);
    CHECK(pictures_in_24_frames("auto", true) == 6);
    CHECK(ends.size() == 1);
    CHECK(sounds.size() == 1);
}

TEST_CASE("each button and stick of both RetroPads is the arcade's of the same name") {
    TestFrontend frontend;
    REQUIRE(frontend.load());
    Bare bare;
    // In the order of their numbers in libretro.h.
    const Words names{"b",
                      "y",
                      "back",
                      "start",
                      "up",
                      "down",
                      "left",
                      "right",
                      "a",
                      "x",
                      "left shoulder",
                      "right shoulder",
                      "left trigger",
                      "right trigger",
                      "left stick",
                      "right stick"};
    const Bytes title = TestFrontend::save();
    frontend.wanted = 0;
    for (unsigned id = 0; id < names.size(); ++id) {
        const unsigned other = (id + 1) % 16;
        frontend.buttons = {1U << id, 1U << other};
        frontend.run();
        bare.catch_up();
        const auto only = [&](unsigned button) {
            const auto code = std::find(pad_names().begin(), pad_names().end(), names[button]);
            return std::bitset<512>().set(static_cast<std::size_t>(code - pad_names().begin()));
        };
        CHECK(bare.app.devices().pad.held == only(id));
        CHECK(bare.app.devices().pad_2.held == only(other));
        REQUIRE(TestFrontend::restore(title));
    }

    frontend.buttons = {};
    frontend.sticks[0] = {0, -32768};
    frontend.run();
    CHECK(bare.place().ends_with("QUIT"));
}

TEST_CASE("a run is saved when the core is reset or unloaded, and Quit ends the core") {
    TestFrontend frontend;
    REQUIRE(frontend.load());
    const std::string replay = frontend.folder / ("saves/halfspace/replays/" +
                                                  std::string(all_games()[0].name) + "-last.hsr");
    start_playing(frontend, 0);
    frontend.run(30);
    REQUIRE(read_file(replay).empty());
    SECTION("unloaded") {
        retro_unload_game();
    }
    SECTION("reset") {
        retro_reset();
        frontend.tap(RETRO_DEVICE_ID_JOYPAD_UP);
        CHECK(!frontend.shut_down);
        frontend.tap(RETRO_DEVICE_ID_JOYPAD_A);
        CHECK(frontend.shut_down);
    }
    CHECK(!read_file(replay).empty());
}

TEST_CASE("the core takes a mod as content, and ignores any other file") {
    const auto palettes_in_run = [](const std::string& bytes) {
        TestFrontend frontend;
        const retro_game_info content{"content.zip", bytes.data(), bytes.size(), nullptr};
        REQUIRE(frontend.load(&content));
        start_playing(frontend, 0);
        Bare bare;
        return bare.app.replay_on_screen().value().rules.count("palette.toml");
    };
    const std::string palette = "ramps.mine = ['#123456']";
    CHECK(palettes_in_run(make_zip({{"mod.toml", "name = 'A'"}, {"palette.toml", palette}})) == 1);
    CHECK(palettes_in_run(make_zip({{"other.toml", palette}})) == 0);
    CHECK(palettes_in_run("PK\x03\x04 cut short") == 0);
    CHECK(palettes_in_run("anything") == 0);
}

TEST_CASE("the career, the daily run, the cup and a race for two work in the core") {
    TestFrontend frontend;
    REQUIRE(frontend.load());
    Bare bare;
    const auto choose = [&](const std::string& row, const std::string& next) {
        for (int tries = 0; bare.place().find(": " + row) == std::string::npos; ++tries) {
            REQUIRE(tries < 12);
            frontend.tap(RETRO_DEVICE_ID_JOYPAD_DOWN);
        }
        frontend.tap(RETRO_DEVICE_ID_JOYPAD_A);
        CHECK(bare.place().starts_with(next));
    };
    choose("CAREER", "CAREER");
    frontend.tap(RETRO_DEVICE_ID_JOYPAD_B);
    choose("DAILY RUN", "DAILY");
    frontend.tap(RETRO_DEVICE_ID_JOYPAD_B);
    choose("PLAY", "FORTRESS: START");
    choose("RACE FOR TWO", "RACE FOR TWO");
    choose("START", "RACING FORTRESS");
    frontend.tap(RETRO_DEVICE_ID_JOYPAD_START, 1);
    choose("END RACE", "FORTRESS");
    choose("HALFSPACE CUP", "HALFSPACE CUP: START");
    choose("START", "PLAYING HALFSPACE CUP");
}
