// The commands that need no window, through the real binary.
#include "support/picture.hpp"
#include "support/program.hpp"

using namespace halfspace;
using namespace halfspace::test;

TEST_CASE("a bad command line gets its cause and exit code 2") {
    const auto [line, cause] = GENERATE(table<const char*, const char*>({
        {"--bogus", "--bogus"},
        {"pley fortress", "unknown command 'pley'; did you mean 'play'?"},
        {"run", "GAME is required"},
        {"run fortres", "unknown game 'fortres'; did you mean 'fortress'?"},
        {"play chess", "unknown game 'chess'"},
        {"bench chess", "unknown game 'chess'"},
        {"run fortress extra", "extra"},
        {"run fortress --bogus", "--bogus"},
        {"run fortress --ticks", "--ticks"},
        {"run fortress --ticks -1", "--ticks takes a whole number"},
        {"run fortress --ticks 1e3", "--ticks takes a whole number"},
        {"run fortress --ticks 4294967297", "--ticks takes a whole number"},
        {"bench --ticks 0", "--ticks takes a whole number from 1"},
        {"run fortress --seed -1", "--seed takes a whole number"},
        {"run fortress --seed 18446744073709551616", "--seed takes a whole number"},
        {"run fortress --level 0", "--level takes a whole number from 1"},
        {"play fortress --level 100", "--level takes a whole number from 1"},
        {"run fortress --stage 6", "--stage takes a whole number from 1 to 5"},
        {"bench --difficulty herd", "unknown difficulty 'herd'; did you mean 'hard'?"},
        {"play fortress --choose mode=endless", "fortress has nothing for --choose"},
        {"run fortress --size 640", "--size takes"},
        {"run fortress --size 0x360", "--size takes"},
        {"run fortress --size 640x-360", "--size takes"},
        {"run fortress --size 640x360x2", "--size takes"},
        {"bench --size 8193x360", "--size takes"},
        {"run fortress --size 8192x8192 --sheet /dev/null", "--sheet takes a --size of at most"},
        {"run fortress --camera sideways", "unknown camera 'sideways'"},
        {"run fortress --pilot ace", "unknown pilot 'ace'"},
        {"run fortress --pilot auto --input a.txt", "excludes"},
        {"run fortress --shot --json", "--shot needs a file name"},
        {"run fortress --shot a.png --sheet ./a.png", "--sheet would overwrite the file of --shot"},
        {"info --simd mmx", "unknown --simd back end 'mmx'"},
        {"info --threads 0", "--threads takes a whole number from 1"},
    }));
    CAPTURE(line);
    check_refused(program(line), 2, cause);
}

TEST_CASE("files that cannot be used get their cause and exit code 1") {
    const Folder folder;
    const std::string run = "run fortress --ticks 1";
    check_refused(program(run, {"--sheet", folder / ""}), 1, "Is a directory");
    check_refused(program(run, {"--shot", "/dev/full"}), 1, "No space left");
    check_refused(program(run, {"--input", folder / "none.txt"}), 1, "none.txt");
    check_refused(Process({"sh", "-c", "\"$0\" info >/dev/full", HALFSPACE_PROGRAM}).wait(), 1,
                  "cannot write the output");

    // The shot would be written first if the sheet's path were not checked before the run.
    check_refused(program(run, {"--shot", folder / "new.png", "--sheet", folder / "no/a.png"}), 1,
                  "no/a.png': No such file");
    CHECK_FALSE(std::filesystem::exists(folder / "new.png"));

    write_file(folder / "bad.txt", "5 left\n5 jump\n");
    REQUIRE(program(run, {"--shot", folder / "old.png"}).code == 0);
    const std::string old = read_file(folder / "old.png");
    check_refused(program(run, {"--input", folder / "bad.txt", "--shot", folder / "old.png"}), 1,
                  "bad.txt:2: unknown button 'jump'");
    CHECK(read_file(folder / "old.png") == old);
}

TEST_CASE("an output replaces a file of its own kind, or an empty one, and no other") {
    const Folder folder;
    const std::string run = "run pipe --ticks 1 --size 32x32";
    const std::map<std::string, std::string> kinds{{"--shot", "png"},
                                                   {"--sheet", "png"},
                                                   {"--animation", "png"},
                                                   {"--wav", "wav"},
                                                   {"--record", "hsr"}};
    for (const auto& [flag, kind] : kinds) {
        write_file(folder / kind, "");
        REQUIRE(program(run, {flag, folder / kind}).code == 0);
    }
    write_file(folder / "text", "# my notes\n");
    write_file(folder / "avi", "RIFF1234AVI LIST");
    for (const auto& [flag, kind] : kinds) {
        for (const auto& [name, bytes] : files_in(folder / "")) {
            CAPTURE(flag, name);
            const Ending outcome = program(run + " --seed 2", {flag, folder / name});
            if (name == kind) {
                CHECK(outcome.code == 0);
            } else {
                check_refused(outcome, 1, flag + " would overwrite '" + folder / name);
                CHECK(read_file(folder / name) == bytes);
            }
        }
    }
}

TEST_CASE("an output never replaces an input, by any of its names") {
    const Folder folder;
    const std::string mod = folder / "mod";
    const std::string rules = mod + "/invaders/rules.toml";
    const std::string data = folder / "data";
    const std::string best = data + "/replays/pipe-9-0.hsr";
    REQUIRE(program("export", {mod, "invaders"}).code == 0);
    std::filesystem::create_directories(data + "/replays");
    REQUIRE(program("run pipe --ticks 1 --record", {best}).code == 0);
    write_file(folder / "a.obj", "mtllib a.mtl\nv 0 0 0\n");
    write_file(folder / "a.mtl", "newmtl red\nKd 1 0 0\n");
    write_file(folder / "empty.txt", "");
    std::filesystem::create_hard_link(folder / "empty.txt", folder / "hard");
    std::filesystem::create_symlink(rules, folder / "soft");
    const auto before = files_in(folder / "");

    for (const std::string& name : {rules, folder / "soft"}) {
        check_refused(program("run invaders", {"--mod", mod, "--record", name}), 2, "of the mod");
    }
    check_refused(program("view", {folder / "a.obj", "--shot", folder / "a.mtl"}), 1, "not a PNG");
    check_refused(program("run pipe", {"--input", folder / "empty.txt", "--wav", folder / "hard"}),
                  2, "the file of --input");
    for (const std::string& name : {best, data + "/scores.toml", data + "/settings.toml"}) {
        check_refused(program("play pipe", {"--data-dir", data, "--record", name}), 2, "overwrite");
    }
    CHECK((files_in(folder / "") == before));
}

TEST_CASE("with no display, play says so") {
    check_refused(program(GENERATE("", "play fortress")), 1, "needs none");
}

TEST_CASE("every back end and thread count gives the same 3,000 ticks") {
    const Json info = json_of("info");
    const std::string run = "run fortress --ticks 3000";
    Json expected = json_of(run);
    CHECK(expected.at("ticks") == 3000);
    CHECK(expected.at("simd") == info.at("simd_available").back());
    int threads = 0;
    for (const raster::Backend backend : raster::all_backends) {
        const std::string name = raster::name(backend);
        const Words flags{"--simd", name, "--threads", std::to_string(++threads)};
        if (raster::available(backend)) {
            expected["simd"] = name;
            CHECK(json_of(run, flags) == expected);
            CHECK(json_of("info", flags).at("simd") == name);
        } else {
            check_refused(program(run, flags), 2, "not available on this CPU");
        }
    }
}

TEST_CASE("run follows a script, however it was saved, and pictures what happened") {
    const Folder folder;
    write_file(folder / "piłka.txt", GENERATE("30\n60 left fire\n", "\xef\xbb\xbf"
                                                                    "30 \r\n60\tLEFT,Fire"));
    const Json report = json_of("run fortress --seed 010 --size 321x241",
                                {"--input", folder / "piłka.txt", "--shot", folder / "shot.png",
                                 "--sheet", folder / "sheet.png"});
    const Picture sheet = read_png(folder / "sheet.png");
    const Size size{321, 241};
    REQUIRE(sheet.size == Size{963, 723});

    Twin twin({.seed = 10});
    for (int cell = 0; cell < 9; ++cell) {
        twin.hold(cell < 3 ? Input{} : Input{}.set(Button::left).set(Button::fire), 10);
        CAPTURE(cell);
        CHECK((sheet.part({cell % 3 * 321, cell / 3 * 241, 321, 241}) == twin.draw(size)));
    }
    CHECK((read_png(folder / "shot.png") == twin.draw(size)));

    const Status status = twin.game->status();
    const auto hash = [&](const char* key) {
        return std::stoull(report.at(key).get<std::string>(), nullptr, 16);
    };
    CHECK(report.at("game") == "fortress");
    CHECK(report.at("seed") == 10);
    CHECK(report.at("ticks") == 90);
    CHECK(Status{report.at("score"), report.at("lives"), report.at("level"), report.at("deaths"),
                 report.at("over")} == status);
    CHECK(hash("state_hash") == twin.game->state_hash());
    CHECK(hash("frame_hash") == twin.screen.finish().hash());
}

TEST_CASE("run stops at game over, and the sheet ends there") {
    const Folder folder;
    const Json report = json_of("run fortress --pilot idle --ticks 100000000 --size 64x48",
                                {"--shot", folder / "shot.png", "--sheet", folder / "sheet.png"});
    const int ticks = report.at("ticks");
    CHECK(report.at("over") == true);
    CHECK(json_of("run fortress --pilot idle --ticks " + std::to_string(ticks - 1)).at("over") ==
          false);
    CHECK(json_of("run fortress --ticks 1").at("cause") == nullptr);
    Twin ended;
    ended.hold({}, ticks);
    const Outcome outcome = ended.game->outcome();
    CHECK(report.at("cause") == std::string(outcome.cause));
    Json rows = Json::array();
    for (const Outcome::Row& row : outcome.rows()) {
        rows.push_back({{"name", std::string(row.name)}, {"value", std::string(row.value)}});
    }
    CHECK(report.at("summary") == rows);

    Twin twin;
    twin.hold({}, ticks / 9);
    const Picture sheet = read_png(folder / "sheet.png");
    CHECK((sheet.part({0, 0, 64, 48}) == twin.draw({64, 48})));
    CHECK((sheet.part({128, 96, 64, 48}) == read_png(folder / "shot.png")));
}

TEST_CASE("the extremes of every range work") {
    const char* const flags = GENERATE("--size 1x1", "--size 8192x1", "--size 1x8192", "--level 99",
                                       "--seed 0", "--seed 18446744073709551615", "--threads 64");
    CHECK(json_of(std::string("run fortress --ticks 200 --pilot random ") + flags).at("ticks") ==
          200);
    CHECK(json_of(std::string("run fortress --ticks 0 ") + flags).at("ticks") == 0);
}

TEST_CASE("bench draws the frames that run would, and its figures agree") {
    const Json bench = json_of("bench --ticks 120 --size 320x240 --threads 1");
    CHECK(bench.at("frames") == 120);
    CHECK(bench.at("frame_hash") ==
          json_of("run fortress --ticks 120 --size 320x240").at("frame_hash"));
    const auto figure = [&](const char* key) { return bench.at(key).get<double>(); };
    CHECK(figure("fps") * figure("seconds") == Approx(120).epsilon(0.02));
    CHECK(figure("pilot_ms") + figure("tick_ms") + figure("scene_ms") + figure("raster_ms") ==
          Approx(figure("mean_ms")).margin(0.001));
    CHECK(figure("low_1_percent_fps") <= figure("fps"));
    CHECK(figure("triangles") > 100);
}

TEST_CASE("help, the version and plain reports go to the standard output") {
    const auto [line, expected] = GENERATE(table<const char*, const char*>({
        {"--help", "bench"},
        {"run --help", "--sheet"},
        {"--version", "halfspace 0."},
        {"info", "simd_available  scalar"},
        {"run FORTRESS --ticks 5", "over        no\n"},
    }));
    const Ending outcome = program(line);
    CAPTURE(line, outcome.out);
    CHECK(outcome.code == 0);
    CHECK(outcome.out.find(expected) != std::string::npos);
}
