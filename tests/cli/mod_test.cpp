// Mods as folders, through the real binary.
#include "cli/mod.hpp"
#include "content/compression.hpp"
#include "content/text/text.hpp"
#include "content/text/toml.hpp"
#include "content/text/toml_edit.hpp"
#include "games/games.hpp"
#include "records/replay/replay_file.hpp"
#include "support/edits.hpp"
#include "support/faults.hpp"
#include "support/program.hpp"
#include "support/retune.hpp"

#include <sys/stat.h>

using namespace halfspace;
using namespace halfspace::test;

namespace {

constexpr const char* example_mod = HALFSPACE_SOURCE "/examples/mod";
const std::string samples = HALFSPACE_SOURCE "/tests/records/samples";

struct ModOnDisk {
    Folder home;
    std::string path = home / "my möd";

    ModOnDisk() { std::filesystem::create_directory(path); }

    void put(const std::string& name, const std::string& text) const {
        std::filesystem::create_directories(std::filesystem::path(path + "/" + name).parent_path());
        write_file(path + "/" + name, text);
    }

    void edit(const std::string& name, const std::string& from, const std::string& to) const {
        put(name, replaced(Assets().text(name), from, to));
    }

    void name() const { put("mod.toml", "name = 'Mine'"); }

    [[nodiscard]] Ending check() const { return program("check", {path}); }

    [[nodiscard]] Json run(const std::string& game) const {
        return json_of("run " + game + " --ticks 300 --mod", {path});
    }
};

} // namespace

TEST_CASE("export writes the built-in content, which is no change, and overwrites nothing") {
    const ModOnDisk mod;
    const Assets assets;
    mod.put("pipe/rules.toml", "mine");
    const Json report = json_of("export", {mod.path});
    CHECK_FALSE(std::filesystem::exists(mod.path + "/mod.toml"));
    CHECK(report["written"] == assets.paths().size() - 1);
    CHECK(report["kept"] == Json{"pipe/rules.toml"});
    CHECK(read_file(mod.path + "/pipe/rules.toml") == "mine");

    std::filesystem::remove(mod.path + "/pipe/rules.toml");
    CHECK(json_of("export", {mod.path})["written"] == 1);
    for (const std::string& name : assets.paths()) {
        CHECK(read_file(mod.path + "/" + name) == assets.text(name));
    }
    CHECK(json_of("check", {mod.path})["files"].empty());

    CHECK(json_of("export", {mod.home / "new/one", "loop"})["written"] ==
          1 + assets.paths("loop/").size() + assets.paths("audio/loop/").size());
    const Json fresh = json_of("check", {mod.home / "new/one"});
    CHECK((fresh["name"] == "My mod" && fresh["files"].empty()));
    check_refused(program("export loop"), 2, "halfspace export my-mod loop");
    check_refused(program("export", {mod.path + "/font.toml"}), 1, "cannot write");
}

TEST_CASE("a mod overrides rules, levels, models, sounds and tunes, each alone") {
    const ModOnDisk mod;
    mod.name();
    const auto hear = [&] {
        (void)json_of("run fortress --ticks 300 --mod", {mod.path, "--wav", mod.home / "a.wav"});
        return std::hash<std::string>()(read_file(mod.home / "a.wav"));
    };
    const Json usual = mod.run("fortress");
    CHECK(usual == json_of("run fortress --ticks 300"));
    SECTION("rules") {
        mod.edit("fortress/rules.toml", "normal = { lives = 3", "normal = { lives = 7");
        CHECK(mod.run("fortress")["lives"] == 7);
    }
    SECTION("a level") {
        mod.put("fortress/maps/bastion.toml", Assets().text("fortress/maps/citadel.toml"));
        CHECK(mod.run("fortress")["state_hash"] != usual["state_hash"]);
    }
    SECTION("a model") {
        mod.edit("fortress/models.toml", "color = \"white\"", "color = \"violet\"");
        const Json modded = mod.run("fortress");
        CHECK(modded["state_hash"] == usual["state_hash"]);
        CHECK(modded["frame_hash"] != usual["frame_hash"]);
    }
    SECTION("a sound") {
        const std::size_t before = hear();
        mod.edit("audio/fortress/sounds.toml", "rev = ", "transpose = 7, rev = ");
        CHECK(hear() != before);
    }
    SECTION("a tune") {
        const std::size_t before = hear();
        mod.edit("audio/fortress/tune.toml", "tempo = ", "tempo = 90 #");
        CHECK(hear() != before);
    }
}

TEST_CASE("a modded replay verifies without the mod, and ends on the same frame") {
    const Folder folder;
    const Json run =
        json_of("run fortress --ticks 900 --mod", {example_mod, "--record", folder / "run.hsr"});
    CHECK(run["score"] != json_of("run fortress --ticks 900")["score"]);
    const Json verdict = json_of("replay --verify", {folder / "run.hsr"});
    CHECK(verdict["modded"] == true);
    CHECK(verdict["standard_rules"] == false);
    CHECK(verdict["edition"].is_null());
    CHECK(verdict["changed"] ==
          Json{"fortress/maps/bastion.toml", "fortress/maps/legend.toml", "fortress/rules.toml"});
    CHECK(verdict["frame_hash"] == run["frame_hash"]);
}

TEST_CASE("a fault in a mod names its file on the disk, its line and its cause") {
    const ModOnDisk mod;
    mod.put("Invaders/RULES.toml", "\nlivez = 3\n" + Assets().text("invaders/rules.toml"));
    const std::string message =
        mod.path + "/Invaders/RULES.toml:2: unknown key 'livez'; did you mean 'lives'?";
    for (const char* command : {"check", "check --mod", "run pipe --mod", "play pipe --mod",
                                "bench --mod", "view pipe --mod", "--mod"}) {
        check_refused(program(command, {mod.path}), 1, message);
    }
    check_refused(program("check", {mod.home / "none"}), 1, "none: cannot open the mod");
    check_refused(program("check", {mod.path + "/Invaders/RULES.toml"}), 1, "a mod is a folder");
}

TEST_CASE("names count in any letter case, and an editor's litter does not") {
    const ModOnDisk mod;
    mod.name();
    mod.put("FORTRESS/Rules.TOML",
            replaced(Assets().text("fortress/rules.toml"), "\"bastion\"", "\"MyMap\""));
    mod.put("fortress/maps/myMAP.toml", Assets().text("fortress/maps/bastion.toml"));
    for (const char* litter : {"README.md", "fortress/rules.toml~", "fortress/._rules.toml",
                               ".git/x.toml", "__MACOSX/a.toml"}) {
        mod.put(litter, "= junk");
    }
    CHECK(json_of("check", {mod.path})["files"] ==
          Json{"fortress/maps/mymap.toml", "fortress/rules.toml"});
    CHECK(mod.run("fortress") == json_of("run fortress --ticks 300"));
    mod.put("fortress/rules.toml", "");
    check_refused(mod.check(), 1, "only letter case tells it from 'FORTRESS/Rules.TOML'");
}

TEST_CASE("a file that would do nothing is named, with what was likely meant") {
    const auto [name, advice] = GENERATE(table<const char*, const char*>({
        {"pipe/rule.toml", "did you mean 'pipe/rules.toml'?"},
        {"patterns.toml", "it should be 'pipe/patterns.toml'"},
        {"unzipped/pipe/rules.toml", "it should be 'pipe/rules.toml'"},
        {"fortress/maps/mine.toml", "a new level must be listed in rules.toml"},
        {"audio/mine.toml", "sound goes in audio/GAME/"},
        {"pipe/rules.toml.txt", "added '.txt'"},
    }));
    const ModOnDisk mod;
    mod.put(name, "");
    check_refused(mod.check(), 1, advice);
    CHECK(program("run pipe --ticks 1 --mod", {mod.path}).err.find(advice) != std::string::npos);
}

TEST_CASE("a mod that renames, removes or misnames a sound or a tune is told so") {
    const ModOnDisk mod;
    const auto run = [&] { return program("run pipe --ticks 1 --mod", {mod.path}); };
    SECTION("a renamed one leaves the built-in one playing") {
        if (GENERATE(false, true)) {
            mod.name();
        }
        mod.put("audio/arcade/sounds.toml", "[sounds]\nselct = { wave = 'fm' }");
        mod.put("audio/pipe/song.toml", "[tunes.song]\ntempo = 90\ntracks.a.notes = 'kick'");
        const std::string told =
            "sounds.toml:2: nothing plays the sound 'selct'; did you mean 'select'?";
        check_refused(mod.check(), 1, mod.path + "/audio/arcade/" + told);
        check_refused(mod.check(), 1, "song.toml:1: nothing plays the tune 'song'");
        CHECK(run().err.find(told) != std::string::npos);
    }
    SECTION("a removed one") {
        const auto [file, table, name] =
            GENERATE(Catch::Generators::table<std::string, std::string, std::string>(
                {{"arcade/sounds", "sound", "select"},
                 {"pipe/sounds", "sound", "jump"},
                 {"pipe/tune", "tune", "pipe"}}));
        mod.name();
        mod.put("audio/" + file + ".toml", "[" + table + "s]\nremove = ['" + name + "']");
        const std::string told = file + ".toml: the " + table + " '" + name + "' is missing";
        check_refused(mod.check(), 1, told);
        check_refused(run(), 1, told);
    }
    SECTION("one that a target names") {
        mod.name();
        mod.put("fortress/targets.toml", "[tank]\nsound = 'Gong'");
        check_refused(mod.check(), 1, "targets.toml:2: there is no sound 'gong'");
        CHECK(run().code == 0);
        mod.put("audio/fortress/gong.toml", "sounds.gong = { wave = 'fm' }");
        CHECK(mod.check().code == 0);
    }
    SECTION("a new instrument is played") {
        mod.name();
        mod.put("audio/pipe/tune.toml",
                "sounds.oboe = { wave = 'fm' }\ntunes.pipe.tracks.lead.sound = 'oboe'");
        CHECK(mod.check().err.empty());
    }
}

TEST_CASE("a mod reads nothing outside its folder") {
    const ModOnDisk mod;
    mod.name();
    // Each is valid content, so only a refusal to read it can fail the check.
    write_file(mod.home / "outside.toml", Assets().text("fortress/maps/bastion.toml"));
    write_file(mod.home / "outside.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    std::filesystem::create_directories(mod.path + "/fortress/maps");
    const std::string level = mod.path + "/fortress/maps/bastion.toml";
    SECTION("by a link to a file") {
        std::filesystem::create_symlink("../../../outside.toml", level);
        check_refused(mod.check(), 1, "bastion.toml: this is a link that leads outside");
    }
    SECTION("by a link to a folder whose name begins alike") {
        std::filesystem::create_directory(mod.path + "2");
        std::filesystem::create_directory_symlink(mod.path + "2", mod.path + "/pipe");
        check_refused(mod.check(), 1, "pipe: this is a link that leads outside");
    }
    SECTION("by the name of a level") {
        mod.edit("fortress/rules.toml", "\"bastion\"", "\"../../../outside\"");
        check_refused(mod.check(), 1, "outside");
    }
    SECTION("by the name of an OBJ file") {
        for (const std::string& name :
             {std::string("../../outside.obj"), mod.home / "outside.obj"}) {
            mod.edit("fortress/models.toml", "parts = [", "parts = [{ obj = '" + name + "' },");
            check_refused(mod.check(), 1, "must be the name of a file in the same folder");
        }
    }
    SECTION("by a pipe, which would also wait for ever") {
        REQUIRE(mkfifo(level.c_str(), 0600) == 0);
        check_refused(mod.check(), 1, "not an ordinary file");
    }
    SECTION("a link that goes round is refused") {
        std::filesystem::create_directory_symlink(".", mod.path + "/again");
        check_refused(mod.check(), 1, "over the limit of 8 folders");
    }
    SECTION("a link that stays inside, and one to the mod, are followed") {
        mod.put(".drafts/level.toml", Assets().text("fortress/maps/citadel.toml"));
        std::filesystem::create_symlink("../../.drafts/level.toml", level);
        std::filesystem::create_directory_symlink(mod.path, mod.home / "link");
        CHECK(json_of("check", {mod.home / "link"})["modded"] == Json{"fortress"});
    }
}

TEST_CASE("the autopilot tries a mod's levels, and tells of one that it cannot clear") {
    const ModOnDisk mod;
    mod.name();
    const auto repeated = [](const std::string& line, int count) {
        std::string lines;
        for (int index = 0; index < count; ++index) {
            lines += line + "\n";
        }
        return "'''\n" + lines + "'''";
    };
    const auto layout = [&](const std::string& inner) {
        const std::string open = "[" + repeated(".........C..........", 5) + "]\n";
        return "name = 'X'\nouter = " + open + "space = " + open + "tunnel = " + open +
               "boss = " + open + "inner = [" + repeated(inner, 5) + "]\n";
    };
    mod.put("fortress/maps/legend.toml",
            "C.targets = ['cistern']\nW.wall = " + repeated("##########", 9));
    mod.put("fortress/maps/open.toml", layout("...................."));
    mod.put("fortress/maps/shut.toml", layout("...............W...."));
    mod.edit("fortress/rules.toml", "layouts = ", "layouts = ['open', 'shut'] #");
    const Ending outcome = program("check --autopilot --json", {mod.path});
    CHECK(outcome.code == 1);
    CAPTURE(outcome.err);
    CHECK(outcome.err.find("level 2 of fortress: with seed 3, it lost in stage 3") !=
          std::string::npos);
    const Json levels = Json::parse(outcome.out)["levels"];
    REQUIRE(levels.size() == 2);
    CHECK(levels[0]["cleared"] == true);
    CHECK(levels[1]["cleared"] == false);
    CHECK(levels[1]["seed"] == 3);
}

TEST_CASE("the example mod is valid, and its level can be flown") {
    const Json run = json_of("run fortress --ticks 9000 --mod", {example_mod});
    CHECK(run["level"] == 2);
    CHECK(json_of("check", {example_mod})["files"].size() == 12);
}

// The sample is all that `export` wrote, as each path and text ended by a zero, packed by zlib.
TEST_CASE("a mod made from an earlier export loads, whole or any one file of it", "[long]") {
    constexpr std::size_t sample_bytes = 271'565;
    const std::string sample =
        inflated(read_file(samples + "/mod-1.zlib"), sample_bytes).value_or("");
    std::istringstream stream(sample);
    const ModOnDisk whole;
    int files = 0;
    for (std::string name, text;
         std::getline(stream, name, '\0') && std::getline(stream, text, '\0'); ++files) {
        whole.put(name, text);
        // As if the author had changed it, so that it is not passed over for today's.
        Assets assets;
        const std::string list = "editions/editions.toml";
        assets.set(list, replaced(assets.text(list), "\n\"" + name + "\"", "\n# "));
        const ModOnDisk alone;
        alone.put(name, text);
        CHECK(load_mod(alone.path, assets).strays.empty());
    }
    CHECK(files == 58);
    const Mod mod = load_mod(whole.path);
    CHECK(mod.strays.empty());
    CHECK(mod.assets.modded().empty());
}

TEST_CASE("a mod can be three lines long, and its replay carries the merged rules") {
    const ModOnDisk mod;
    mod.put("invaders/rules.toml", "[score]\ncreature = 1000\n");
    check_refused(mod.check(), 1, "add a mod.toml");
    mod.name();
    const Json run =
        json_of("run invaders --ticks 600 --mod", {mod.path, "--record", mod.home / "a.hsr"});
    CHECK(run["score"] > 50 * json_of("run invaders --ticks 600")["score"].get<int>());
    const Json verdict = json_of("replay --verify", {mod.home / "a.hsr"});
    CHECK(verdict["state_hash"] == run["state_hash"]);
    CHECK(verdict["edition"].is_null());
    const std::string text = program("replay --verify", {mod.home / "a.hsr"}).out;
    CHECK(text.find("\nedition         none\nchanged         invaders/rules.toml\n") !=
          std::string::npos);

    const Json older = json_of("replay --verify", {samples + "/released/invaders-0.1.0.hsr"});
    CHECK(older["edition"] == 1);
    CHECK(older["changed"].empty());
    CHECK(older["modded"] == false);
}

TEST_CASE("a fault in any file that is merged has the line that it has in the mod") {
    for (const std::string& path : Assets().paths()) {
        const ModOnDisk mod;
        mod.name();
        mod.put(path, "# mine\n\nzzz = true\n");
        CHECK_THAT(fault_of([&] { return load_mod(mod.path); }),
                   Catch::Matchers::StartsWith(mod.path + "/" + path + ":3: "));
    }
    const ModOnDisk mod;
    mod.name();
    const auto fault_with = [&](const std::string& text) {
        mod.put("invaders/rules.toml", text);
        return fault_of([&] { return load_mod(mod.path); }).substr(mod.path.size());
    };
    CHECK(fault_with("[shield]\npixels = \"\"\"\n##\n#?\n\"\"\"")
              .starts_with("/invaders/rules.toml:4: "));
    CHECK(fault_with("\n[cannon]\nremove = ['speed']")
              .starts_with("/invaders/rules.toml:2: cannon.speed"));
    mod.put("mod.toml", "\nnam = 'Mine'");
    CHECK(fault_with("").starts_with("/mod.toml:2: "));
    mod.put("mod.toml", "format = 3");
    CHECK(fault_with("").ends_with("needs a newer Halfspace"));
}

TEST_CASE("a mod of format 2 is read") {
    const Mod mod = load_mod(samples + "/mod-2");
    CHECK(mod.info.name == "Bounty");
    CHECK(mod.strays.empty());
    const Toml file = Toml::open(mod.assets, "invaders/rules.toml");
    CHECK(file["score"]["creature"].integer() == 25);
    CHECK(file["score"]["extra_life"].present());
    CHECK_FALSE(file["shots"]["bomb_limit"].present());
    CHECK(file["waves"].items().size() == 1);
}

TEST_CASE("after a retune, a mod of format 1 keeps its rules, and one of format 2 follows") {
    const GameInfo& pipe = *find_game("pipe");
    const auto rules_under = [&](const ModOnDisk& mod, const Assets& built_in) {
        const Assets assets = load_mod(mod.path, built_in).assets;
        return Editions(assets).identify(pipe, rule_files(pipe, assets));
    };
    const RuleFiles first = Editions(Assets{}).first_edition(pipe);
    Assets retuned;
    retuned.set("editions/1/pipe/patterns.toml", first.at("pipe/patterns.toml"));
    retuned.set("pipe/patterns.toml", set_toml_value(retuned.text("pipe/patterns.toml"),
                                                     {"patterns", "fans", "beat"}, "0.77"));
    list_edition(retuned, pipe, 99);

    const ModOnDisk mod;
    CHECK(rules_under(mod, retuned).edition == 99);
    mod.put("pipe/rules.toml", replaced(first.at("pipe/rules.toml"), "\"jaws\", ", ""));
    const RuleSet before = rules_under(mod, {});
    CHECK(before.changed == std::vector<std::string>{"pipe/rules.toml"});
    CHECK(rules_under(mod, retuned).mod_tag() == before.mod_tag());
    mod.name();
    CHECK(rules_under(mod, retuned).mod_tag() != before.mod_tag());
}

TEST_CASE("the art of a mod of format 1 lies over today's, and a sound may have changed files") {
    const ModOnDisk mod;
    mod.put("palette.toml",
            "[ramps]\nfire = ['#000000', '#111111', '#222222', '#333333', '#444444']");
    TomlNode sounds = parse_toml_tree(Assets().text("audio/pipe/sounds.toml"), "");
    TomlNode moved = sounds;
    TomlNode& first = *moved.find("sounds");
    first.children.resize(1);
    remove_key(*sounds.find("sounds"), first.children.front().key);
    mod.put("audio/pipe/sounds.toml", to_text(sounds));
    mod.put("audio/pipe/more.toml", to_text(moved));
    CHECK(json_of("check", {mod.path})["name"].is_null());
}

TEST_CASE("a mod cannot call itself an edition") {
    const ModOnDisk mod;
    mod.put("editions/editions.toml", "");
    check_refused(mod.check(), 1, "nothing reads this file");
}

TEST_CASE("a change is noticed once, and not while the editor is still writing") {
    const ModOnDisk mod;
    ModWatch watch(mod.path);
    const auto looks = [&] {
        return std::array{watch.changed(), watch.changed(), watch.changed()};
    };
    constexpr std::array once{false, true, false};
    CHECK(looks() == std::array{false, false, false});
    for (const char* so_far : {"", "a", "ab"}) {
        mod.put("palette.toml", so_far);
        CHECK(!watch.changed());
    }
    CHECK(watch.changed());
    const std::string file = mod.path + "/palette.toml";
    std::filesystem::last_write_time(file, std::filesystem::last_write_time(file) -
                                               std::chrono::seconds(5));
    CHECK(looks() == once);
    std::filesystem::remove_all(mod.path);
    CHECK(looks() == once);
    std::filesystem::create_directory(mod.path);
    CHECK(looks() == once);
}
