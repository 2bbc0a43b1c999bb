// Mods as zip files: packed and checked by the real binary, and installed in an arcade.
#include "arcade/player.hpp"
#include "cli/mod.hpp"
#include "content/text/text.hpp"
#include "content/text/toml.hpp"
#include "games/games.hpp"
#include "records/mods/zip.hpp"
#include "records/replay/replay_file.hpp"
#include "support/edits.hpp"
#include "support/faults.hpp"
#include "support/model_files.hpp"
#include "support/program.hpp"

using namespace halfspace;
using namespace halfspace::test;

namespace {

using ModTexts = std::map<std::string, std::string>;

constexpr const char* slalom = HALFSPACE_SOURCE "/examples/mod";

void write_all(const std::string& folder, const ModTexts& files) {
    for (const auto& [name, bytes] : files) {
        std::filesystem::create_directories(
            std::filesystem::path(in_mod(folder, name)).parent_path());
        write_file(in_mod(folder, name), bytes);
    }
}

ModSource zipped(const std::string& manifest, const std::string& rules) {
    return open_zipped_mod(make_zip({{"mod.toml", manifest}, {"invaders/rules.toml", rules}}),
                           "a.zip");
}

struct Collector : Player {
    Collector() : Player({find_game("invaders"), 1}) { restart(); }

    void restart() {
        Host host;
        host.mods.list = [this] {
            std::vector<std::string> names;
            for (const auto& file : disk.files) {
                if (file.first.starts_with("mods/")) {
                    names.push_back(file.first.substr(5));
                }
            }
            return names;
        };
        host.mods.open = [this](const std::string& name) {
            return open_zipped_mod(disk.files.at("mods/" + name), name);
        };
        switch_on(host);
    }

    /// Begins a run.
    Replay start_run() {
        app->play({find_game("invaders"), {}});
        wait(2);
        return app->replay_on_screen().value();
    }

    int rule(const char* key) {
        return Toml::parse(start_run().rules.at("invaders/rules.toml"), "")["score"][key].integer();
    }
};

} // namespace

TEST_CASE("the example mod, packed, plays as its folder does") {
    const Folder folder;
    const std::string zip = folder / "a.zip";
    CHECK(json_of("pack", {slalom, "--out", zip})["name"] == "The Slalom");
    const std::string flight = "run fortress --ticks 1300 --mod";
    CHECK(json_of(flight, {zip}) == json_of(flight, {slalom}));
    CHECK(json_of("run loop --level 2 --ticks 2700 --mod", {zip})["level"] == 3);
    write_file(zip, "mine");
    check_refused(program("pack", {slalom, "--out", zip}), 1, "which is not a zip file");
}

TEST_CASE("pack writes only what differs, and the notes") {
    const Folder folder;
    const std::string mod = folder / "m";
    (void)json_of("export", {mod, "invaders"});
    check_refused(program("pack", {mod}), 1, "it changes nothing");
    write_all(mod, {{"invaders/rules.toml", replaced(Assets().text("invaders/rules.toml"),
                                                     "\ncreature = ", "\ncreature = 77 #")},
                    {"LICENSE", "free"},
                    {"invaders/spare.png", "x"},
                    {"tune.ogg", "x"}});
    const Ending packed = program("pack", {mod + "/"});
    CHECK(packed.code == 0);
    CHECK(packed.err.find("tune.ogg: a .ogg file is not read") != std::string::npos);
    CHECK(packed.err.find("spare.png: nothing reads this file") != std::string::npos);
    ModTexts files = open_mod(mod + ".zip").read_all();
    files.erase("mod.toml");
    CHECK(files ==
          ModTexts{{"LICENSE", "free"}, {"invaders/rules.toml", "score = {creature = 77}\n"}});
}

TEST_CASE("check tells every fault once, and none that only follows from another") {
    const Folder mod;
    write_all(mod / "",
              {{"mod.toml", "name = 'x'\nautor = 'y'"},
               {"fortress/rules.toml", "[flight]\nspeed = 400\nsped = 1\n[targets.moth]\nsize = "
                                       "[1, 1, 1]\npoints = 'a'\nrole = 'cook'\nhealth = -1"},
               {"fortress/maps/legend.toml", "V.enemy = 'moth'"},
               {"invaders/rules.toml", "[score]\ncreature = 1,5\nextra_life = -3"},
               {"pipe/models.toml", "[a]\nparts = [{ box = [1, 1, 1], color = 'fyre' "
                                    "}]\n[b]\nparts = [\n{ box = [1, 1, 1], color = 'fyre' },\n]"},
               {"loop/rule.toml", ""}});
    const Ending outcome = program("check", {mod / ""});
    CAPTURE(outcome.err);
    const std::vector<std::string> places{"fortress/rules.toml:2:",       "fortress/rules.toml:3:",
                                          "fortress/rules.toml:6:",       "fortress/rules.toml:7:",
                                          "fortress/rules.toml:8:",       "invaders/rules.toml:2:",
                                          "invaders/rules.toml:3:",       "loop/rule.toml:",
                                          "fortress/maps/legend.toml:1:", "mod.toml:2:",
                                          "pipe/models.toml:2:",          "pipe/models.toml:5:"};
    for (const std::string& place : places) {
        check_refused(outcome, 1, mod / place);
    }
    CHECK(split_lines(outcome.err).size() == places.size());
}

TEST_CASE("a zip file may wrap its mod in a folder, but may not leave it or outgrow its limits") {
    CHECK(
        open_zipped_mod(
            make_zip({{"m/mod.toml", "a"}, {"m/pipe/x.toml", "b"}, {"__MACOSX/m/x.toml", ""}}), "z")
            .read_all() == ModTexts{{"mod.toml", "a"}, {"pipe/x.toml", "b"}});
    CHECK(open_zipped_mod(make_zip({{"pipe/rules.toml", ""}}), "z").files.at(0).name ==
          "pipe/rules.toml");
    CHECK(open_zipped_mod(make_zip({{"m/mod.toml", "a"}, {"m//x.toml", "b"}}), "z").read_all() ==
          ModTexts{{"mod.toml", "a"}, {"x.toml", "b"}});
    const auto fault = [](const std::string& zip) {
        return fault_of([&] { return open_zipped_mod(zip, "z").read_all(); });
    };
    for (const char* name :
         {"../a.toml", "a/../../b.toml", "/a.toml", "C:\\a.toml", "..\\a.toml"}) {
        CHECK(fault(make_zip({{name, ""}})).ends_with("leads outside the mod"));
    }
    const std::string zip = make_zip({{"a.toml", std::string(5000, ' ')}});
    const auto claiming = [&](std::uint32_t size) {
        return fault(std::string(zip).replace(zip.find("PK\x01\x02") + 24, 4, low_first(size)));
    };
    CHECK(claiming(5000) == "no fault");
    CHECK(claiming(10).starts_with("z/a.toml: it is damaged"));
    CHECK(claiming(4'000'000'000) == "z/a.toml: over the limit of 4194304 bytes in a file");
    CHECK(fault(zip.substr(0, zip.size() - 1)).starts_with("z: the zip file is damaged"));
}

TEST_CASE("zip files of other archivers are read, or refused with the reason") {
    const auto open = [](const std::string& name) {
        const std::string path = HALFSPACE_SOURCE "/tests/records/samples/zips/" + name + ".zip";
        return open_zipped_mod(read_file(path), "z").read_all();
    };
    const ModTexts files{{"mod.toml", "name = 'A'\n"},
                         {"pipe/empty.toml", ""},
                         {"pipe/rules.toml", std::string(300, '#')}};
    // Zip64 for small files; sizes after the data, as macOS has them; and Windows's backslashes.
    for (const char* name : {"zip64", "streamed", "backslashes"}) {
        CAPTURE(name);
        CHECK(open(name) == files);
    }
    const auto fault = [&](const char* name) { return fault_of([&] { return open(name); }); };
    CHECK(fault("password") == "z/mod.toml: it has a password; zip it again without one");
    CHECK(fault("bzip2").ends_with("zip it again with Deflate"));
    CHECK(fault("link").ends_with("is a link, not an ordinary file"));
}

TEST_CASE("a zip file has no date, and any damage to a file or to its end is noticed") {
    const std::string zip = make_zip({{"a.toml", "name = 'A'"}});
    CHECK(zip.substr(10, 4) == low_first(0x00210000));
    CHECK(ZipReader(make_zip({}), "z", 9).entries().empty());
    const auto fault = [](const std::string& bytes) {
        return fault_of([&] { return ZipReader(bytes, "z", 9).unpack(0, "z"); });
    };
    CHECK(fault(zip) == "no fault");
    for (std::size_t size = 0; size < zip.size(); ++size) {
        CHECK(fault(zip.substr(0, size)) == "z: the zip file is damaged: it is cut short");
    }
    std::string flipped = zip;
    flipped[zip.find("a.toml") + 9] ^= 1;
    CHECK(fault(flipped).starts_with("z: it is damaged"));
    const std::size_t packed_size = zip.find("PK\x01\x02") + 20;
    CHECK(fault(std::string(zip).replace(packed_size, 4, low_first(9999))).ends_with("overlap"));
}

TEST_CASE("installed mods are listed, lie over each other, and stay as they were left") {
    Collector player;
    player.app->install(zipped("name = 'Zo\u00eb <b>'\nauthor = 'Ann'\ndescription = 'Rich'",
                               "[score]\ncreature = 77"));
    CHECK(player.place().starts_with("MODS: Zoe <b>"));
    CHECK((player.shows("|BY ANN|") && player.shows("|RICH|")));
    player.app->install(zipped("name = '../Lives'", "[score]\nextra_life = 12345"));
    CHECK(fault_of([&] {
              player.app->install(zipped("name = 'Bad'", "x = 1"));
              return 0;
          }).starts_with("a.zip/invaders/rules.toml:1: unknown key"));
    player.restart();
    CHECK((player.rule("creature") == 77 && player.rule("extra_life") == 12345));

    player.restart();
    player.choose({"MODS"});
    player.find("Zoe");
    // As run-ahead does, the same press is played twice.
    std::vector<std::uint8_t> state(App::state_size);
    REQUIRE(player.app->save(state));
    player.tap("a");
    REQUIRE(player.app->load(state));
    player.tap("a");
    player.choose({"DELETE A MOD", "Zoe"});
    CHECK_FALSE(player.shows("|ZOE <B>|"));
    CHECK((player.rule("creature") != 77 && player.rule("extra_life") == 12345));
}

TEST_CASE("a choice of mods of version 1 is read, and a mod that has broken is left off") {
    Collector player;
    player.disk.files["mods.toml"] =
        read_file(HALFSPACE_SOURCE "/tests/records/samples/mods-1.toml");
    player.disk.files["mods/bounty.zip"] =
        read_file(HALFSPACE_SOURCE "/tests/records/samples/mod-2.zip");
    player.disk.files["mods/broken.zip"] = "PK";
    player.restart();
    CHECK(player.app->message().find("broken.zip") != std::string::npos);
    CHECK(player.rule("creature") == 25);
}

TEST_CASE("a modded replay offers its mod, with stand-ins for pictures that it had no room for") {
    const std::size_t padding = GENERATE(0U, 300'000U);
    Collector author;
    author.app->install(open_zipped_mod(
        make_zip({{"mod.toml", "name = 'A'"},
                  {"invaders/rules.toml", "[score]\ncreature = 77"},
                  {"invaders/models.toml", "[cannon]\nparts = [{ sprite = 'a.png' }]"},
                  {"invaders/a.png", png_of(1, {0xffff0000}) + std::string(padding, 'x')}}),
        "a.zip"));
    const Replay replay = decode_replay(encode_replay(author.start_run()), "r");
    CHECK(replay.rules.at("invaders/a.png").empty() == (padding > 0));

    Collector guest;
    guest.app->watch(replay);
    CHECK(guest.shows("THIS IS A MOD"));
    guest.tap("b");
    guest.choose({"PLAY THIS MOD", "START"});
    CHECK(guest.app->replay_on_screen().value().rules == replay.rules);
}
