// A real locale with a decimal comma, made for the test, and a path that is not ASCII.
#include "common/file_storage.hpp"
#include "games/games.hpp"
#include "records/scores/score_book.hpp"
#include "records/settings/settings_store.hpp"
#include "support/canvas.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"
#include "support/scores.hpp"

#include <cstdlib>
#include <locale>

using namespace halfspace;
using namespace halfspace::test;

namespace {

// What the commands print and write in a folder, with these variables.
std::map<std::string, std::string> work_of_program(const std::string& folder, Words variables) {
    std::filesystem::create_directory(folder);
    write_file(folder + "/wedge.obj", "v 0.5 0.25 0\nv 1.5 0.25 0.75\nv 0.5 1.125 0\nf 1 2 3\n");
    variables.insert(variables.end(), {"env", "-C", folder, HALFSPACE_PROGRAM});
    std::string printed;
    for (const Words& arguments :
         {Words{"run", "flight", "--ticks", "60", "--record", folder + "/run.hsr"},
          Words{"view", "wedge.obj", "--shot", folder + "/wedge.png"}}) {
        Words command = variables;
        command.insert(command.end(), arguments.begin(), arguments.end());
        const Ending outcome = Process(command).wait();
        CAPTURE(outcome.err);
        REQUIRE(outcome.code == 0);
        printed += outcome.out;
    }
    write_file(folder + "/printed", printed);
    return files_in(folder);
}

// What the engine makes of its content, and saves, in the locale that this process has now.
std::map<std::string, std::string> work_of_engine(const std::string& folder) {
    const Notify fail = [](const std::string& message) { FAIL(message); };
    FileStorage storage(folder);
    storage.write("settings.toml", "[display]\nresolution = 1080.0\n");
    SettingsStore store(storage, fail);
    Settings settings = store.get();
    CHECK(settings.resolution == 1080);
    settings.crt = true;
    store.set(settings);
    ScoreBook book(storage, fail);
    enter(book, {.game = "pipe", .end = {{.score = 1'234'567}}}, "ABC", {2031, 4, 9});
    for (const GameInfo& info : all_games()) {
        const auto game = info.create({});
        for (int tick = 0; tick < 60; ++tick) {
            game->tick(game->autopilot());
        }
        Canvas canvas(320, 240);
        game->render(canvas.list, {});
        canvas.paint();
        storage.write(std::string(info.name),
                      std::to_string(game->state_hash()) +
                          std::string(reinterpret_cast<const char*>(canvas.pixels.data()),
                                      canvas.pixels.size() * sizeof(Color)));
    }
    return files_in(folder);
}

// The program leaves the locale alone, but a front end that loads the core may well set it.
struct InLocale {
    InLocale(const std::string& folder, const char* name) {
        setenv("LOCPATH", folder.c_str(), 1);
        std::locale::global(std::locale(name));
    }
    ~InLocale() {
        std::locale::global(std::locale::classic());
        unsetenv("LOCPATH");
    }
    InLocale(const InLocale&) = delete;
    InLocale& operator=(const InLocale&) = delete;
};

} // namespace

TEST_CASE("a decimal-comma locale and a path that is not ASCII give the same results") {
    const Folder root;
    const std::string odd = root / "Spielst\xc3\xa4nde \xe9\x81\x8a";
    const Ending made =
        Process({"localedef", "-i", "de_DE", "-f", "ISO-8859-1", root / "de_DE"}).wait();
    CAPTURE(made.err);
    REQUIRE(made.code == 0);

    CHECK((work_of_program(odd + "1", {"LOCPATH=" + root / "", "LC_ALL=de_DE"}) ==
           work_of_program(root / "1", {"LC_ALL=C"})));

    const auto plain = work_of_engine(root / "2");
    const InLocale german(root / "", "de_DE");
    REQUIRE(std::to_string(0.5) == "0,500000");
    CHECK((work_of_engine(odd + "2") == plain));
}
