// Settings, as the arcade and as people write them.
#include "records/fake_disk.hpp"
#include "records/settings/settings_store.hpp"
#include "support/catch.hpp"
#include "support/edits.hpp"

using namespace halfspace;
using namespace halfspace::test;

namespace {

Settings loaded(FakeDisk& disk) {
    return SettingsStore(disk, disk.notify()).get();
}

template <class Change>
void change(SettingsStore& store, Change apply) {
    Settings settings = store.get();
    apply(settings);
    store.set(settings);
}

} // namespace

TEST_CASE("with no file or an empty one, the defaults hold and nothing is written") {
    FakeDisk disk;
    disk.changes_left = 0;
    CHECK(loaded(disk) == Settings{});
    for (const char* blank : {"", "\xef\xbb\xbf", "\r\n \r\n"}) {
        disk.files["settings.toml"] = blank;
        CHECK(loaded(disk) == Settings{});
    }
    CHECK(disk.messages.empty());
}

TEST_CASE("a file written by hand is read however it was saved") {
    Settings expected{.difficulty = Difficulty::hard, .initials = "JO ", .music_volume = 5};
    expected.keys[Control::fire] = {228};
    for (const std::string& bytes :
         as_windows_saves("[keys]\nfire = 'Right Ctrl'\n[volume]\nmusic = 5.0 # quiet\n"
                          "[game]\ndifficulty = \"HARD\"\ninitials = \"jo\"")) {
        FakeDisk disk;
        disk.files["settings.toml"] = bytes;
        CHECK(loaded(disk) == expected);
        CHECK(disk.messages.empty());
    }
}

TEST_CASE("letter case and stray blanks in settings change nothing") {
    FakeDisk disk;
    disk.files["settings.toml"] = "Version = 2\n[Display]\nCRT\u00a0=\tTrue\n[GAME]\n"
                                  "choices = { Invaders = ' Players = Two ' }";
    Settings expected;
    expected.crt = true;
    expected.choices["invaders"] = "players=two";
    CHECK(loaded(disk) == expected);
    CHECK(disk.messages.empty());
}

TEST_CASE("every key and button can be saved, and has the code that USB and SDL give it") {
    FakeDisk disk;
    SettingsStore store(disk, disk.notify());
    for (int code = 0; code < 512; ++code) {
        change(store, [&](Settings& settings) {
            settings.keys[Control::fire] = {code};
            settings.pad[Control::fire] = {code % 32};
        });
        REQUIRE(loaded(disk) == store.get());
    }
    CHECK(disk.messages.empty());
    CHECK(default_keys()[Control::up] == std::vector{82, 26});
    CHECK(default_keys()[Control::fullscreen] == std::vector{68});
    CHECK(key_names().at(101) == "menu");
    CHECK(default_pad()[Control::fire] == std::vector{0, 10, pad_right_trigger});
}

TEST_CASE("a file of version 1 keeps its bindings, and gets the new ones that are free") {
    FakeDisk disk;
    disk.files["settings.toml"] =
        "version = 1\n[keys]\nfire = ['space', 'v']\n[pad]\n"
        "fire = ['a', 'right shoulder']\ncamera = ['y', 'left trigger']\n";
    const Settings settings = loaded(disk);
    CHECK(settings.keys[Control::fire] == std::vector{44, 25});
    CHECK(settings.keys[Control::special].empty());
    CHECK(settings.keys[Control::swap] == std::vector{5});
    CHECK(settings.pad[Control::turn_right] == std::vector{10});
    CHECK(settings.pad[Control::special].empty());
}

TEST_CASE("rebinding leaves no control without a key, and no key with two controls") {
    Bindings keys;
    keys[Control::fire] = {1, 2};
    keys[Control::camera] = {3};
    keys.rebind(Control::fire, 3);
    CHECK(keys[Control::fire] == std::vector{3, 2});
    CHECK(keys[Control::camera] == std::vector{1});
    keys.rebind(Control::fire, 2);
    CHECK(keys[Control::fire] == std::vector{2, 3});
    keys.rebind(Control::camera, 3);
    CHECK(keys[Control::fire] == std::vector{2});
    CHECK(keys.has(Control::camera, 3));
    CHECK_FALSE(keys.has(Control::camera, 1));
}

TEST_CASE("a bad line is named, the file is kept aside, and the other lines hold") {
    const auto [line, cause] = GENERATE(table<std::string, std::string>({
        {"music = 101", "101"},
        {"music = 0,5", "settings.toml:3: "},
        {"musik = 5", "did you mean 'music'?"},
        {"music = \"", "settings.toml:3: "},
    }));
    const std::string text = "[volume]\nmaster = 1\n" + line + "\n[display]\ncrt = true\n";
    FakeDisk disk;
    disk.files = {{"settings.toml", text}, {"settings.damaged-1.toml", "older"}};
    CHECK(loaded(disk) == Settings{.master_volume = 1, .crt = true});
    CHECK(loaded(disk) == Settings{.master_volume = 1, .crt = true});
    CHECK(disk.said("settings.toml:3: "));
    CHECK(disk.said(cause));
    CHECK(disk.files["settings.damaged-1.toml"] == "older");
    CHECK(disk.files["settings.damaged-2.toml"] == text);
}

TEST_CASE("settings cut short anywhere are read as they are, or kept aside") {
    const std::string text = to_text(Settings{.difficulty = Difficulty::easy});
    for (std::size_t length = text.find("speed ="); length < text.size(); ++length) {
        FakeDisk disk;
        const std::string cut = text.substr(0, length);
        disk.files = {{"settings.toml", cut}};
        REQUIRE(loaded(disk).difficulty == Difficulty::easy);
        REQUIRE(disk.files[disk.messages.empty() ? "settings.toml" : "settings.damaged-1.toml"] ==
                cut);
    }
}

TEST_CASE("a newer file, or a damaged one that cannot be kept aside, is left alone") {
    const bool newer = GENERATE(true, false);
    const std::string text = newer ? "version = 4\n[holograms]\non = true\n" : "[oops";
    FakeDisk disk;
    disk.changes_left = newer ? -1 : 0;
    disk.files = {{"settings.toml", text}};
    SettingsStore store(disk, disk.notify());
    CHECK(disk.said("left alone"));
    store.set({.crt = true});
    CHECK(store.get().crt);
    CHECK(disk.files == decltype(disk.files){{"settings.toml", text}});
}

TEST_CASE("a file that is damaged while the arcade runs is kept aside too") {
    FakeDisk disk;
    SettingsStore store(disk, disk.notify());
    disk.files["settings.toml"] = "[oops";
    store.set({.crt = true});
    CHECK(disk.files["settings.damaged-1.toml"] == "[oops");
    CHECK(loaded(disk).crt);
}

TEST_CASE("a full disk is reported once, and the changes are saved when there is room") {
    FakeDisk disk;
    SettingsStore store(disk, disk.notify());
    disk.changes_left = 0;
    store.set({.speed = 50});
    store.set({.speed = 50, .rumble = 0});
    CHECK(disk.said("settings are not saved: the disk is full"));
    disk.changes_left = -1;
    if (GENERATE(true, false)) {
        store.set({.speed = 50, .rumble = 0, .crt = true});
    } else {
        store.flush();
    }
    CHECK(loaded(disk) == store.get());
    CHECK(store.get().rumble == 0);
}

TEST_CASE("two copies keep each other's settings") {
    FakeDisk disk;
    SettingsStore first(disk, disk.notify());
    SettingsStore second(disk, disk.notify());
    first.set({.invert_y = true});
    second.set({.initials = "TWO"});
    first.set({.invert_y = true, .vsync = false});
    CHECK(loaded(disk) == Settings{.initials = "TWO", .invert_y = true, .vsync = false});
    second.refresh();
    CHECK(second.get() == loaded(disk));
}

TEST_CASE("one typo loses only its own setting, and the file keeps its comments") {
    const std::string good = "# mine\n[volume]\nmaster = 1\nmusic = 2\n[keys]\nfire = [ # two\n"
                             "  'f', # left = here\n  'g',\n]\npause = [\n  'h',\n]\n"
                             "[game]\nchoices = { a = 'b=c', d = 'e=f' }\n";
    Settings expected{.master_volume = 1, .music_volume = 2};
    expected.keys[Control::fire] = {9, 10};
    expected.keys[Control::pause] = {11};
    expected.choices = {{"a", "b=c"}, {"d", "e=f"}};
    std::string text;
    SECTION("a value") {
        text = replaced(good, "music = 2", GENERATE("music = 200", "music = [", "music 2"));
        expected.music_volume = Settings{}.music_volume;
    }
    SECTION("a list over several lines") {
        text = GENERATE_REF(replaced(good, "'g',", "'g,"), replaced(good, "'g',\n]", "'g',"));
        expected.keys[Control::fire] = default_keys()[Control::fire];
    }
    SECTION("one entry of a table in braces") {
        text = replaced(good, "'b=c'", "5");
        expected.choices.erase("a");
    }
    SECTION("a heading's bracket") {
        text = replaced(good, "[keys]", "[keys");
    }
    SECTION("a heading twice") {
        text = replaced(good, "pause", "[pad]\n[keys]\npause");
    }
    FakeDisk disk;
    disk.files["settings.toml"] = text;
    CAPTURE(text);
    CHECK(to_text(loaded(disk)) == to_text(expected));
    CHECK(to_text(loaded(disk)) == to_text(expected));
    CHECK(disk.said("kept as"));
    for (const char* comment : {"# mine", "# two", "# left = here"}) {
        CHECK(disk.files["settings.toml"].find(comment) != std::string::npos);
    }
}

TEST_CASE("changing a setting changes its value in the file, and nothing else") {
    const auto [before, after] = GENERATE(table<std::string, std::string>({
        {"# caf\xe9\r\n[Volume]\r\n  Music=5   # quiet\r\n",
         "# caf\xe9\r\n[Volume]\r\n  Music=40   # quiet\r\n"},
        {"[volume]\nmaster = 80 # loud\n\n# next\n[display]\n",
         "[volume]\nmaster = 80 # loud\nmusic = 40\n\n# next\n[display]\n"},
        {"[volume] # empty\n[display]\n", "[volume] # empty\nmusic = 40\n[display]\n"},
        {"volume.master = 80\n[display]\n", "volume.master = 80\nvolume.music = 40\n[display]\n"},
        {"volume = { master = 80 }\n", "volume = { music = 40, master = 80 }\n"},
        {"game.initials = 'AAA' # \xc3\xa9\n# the end",
         "game.initials = 'AAA' # \xc3\xa9\n# the end\n\n[volume]\nmusic = 40\n"},
    }));
    const std::string end = before.ends_with("\r\n") ? "\r\n" : "\n";
    const std::string version = GENERATE("", "version = 1");
    FakeDisk disk;
    disk.files["settings.toml"] = (version.empty() ? "" : version + end) + before;
    SettingsStore store(disk, disk.notify());
    change(store, [](Settings& settings) { settings.music_volume = 40; });
    CHECK(disk.files["settings.toml"] == "version = 3" + end + after);
    CHECK(disk.messages.empty());
}

TEST_CASE("lists and choices are changed in whichever form the file has them") {
    const std::string choices =
        GENERATE("", "[game]\n", "[game]\nchoices = {}\n", "[game.choices]\nloop = 'a=b'\n",
                 "[game]\nchoices.loop = 'a=b'\nspeed = 100\n",
                 "[game]\nchoices = { initials = '', loop = 'a=b' }\n");
    for (const std::string& bytes :
         as_windows_saves("# mine\n" + choices + "[keys]\nfire = [\n 'f',\n 'v'\n] # end\n")) {
        FakeDisk disk;
        disk.files["settings.toml"] = bytes;
        SettingsStore store(disk, disk.notify());
        change(store, [](Settings& settings) {
            settings.speed = 50;
            settings.choices = {{"flight", "mode=endless"}};
            settings.keys[Control::fire] = {10};
        });
        CAPTURE(choices, disk.files["settings.toml"]);
        CHECK(to_text(loaded(disk)) == to_text(store.get()));
        CHECK(disk.files["settings.toml"].find("fire = [\"g\"] # end\r\n") != std::string::npos);
        CHECK(disk.messages.empty());
    }
}
