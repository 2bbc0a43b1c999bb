// The real program, past the limits of docs/make/limits.md, with little memory, stack and time.
#include "content/compression.hpp"
#include "records/replay/replay_file.hpp"
#include "records/scores/score_book.hpp"
#include "records/settings/settings_store.hpp"
#include "support/catch.hpp"
#include "support/effort.hpp"
#include "support/program.hpp"
#include "world/bytes.hpp"
#include "world/snapshot.hpp"

#include <sys/stat.h>

using namespace halfspace;
using namespace halfspace::test;

namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20;

// AddressSanitizer reserves terabytes of addresses, and is many times slower.
constexpr bool sanitized = effort(0, 1) == 1;

Ending capped(const Words& arguments) {
    const std::string caps =
        sanitized ? "ulimit -t 100" : "ulimit -t 10 && ulimit -v 1048576 && ulimit -s 512";
    Words command{"sh", "-c", caps + " && exec \"$@\" --threads 1", "sh", HALFSPACE_PROGRAM};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return Process(command).wait();
}

void check_refusal(const Words& arguments, const std::string& cause) {
    check_refused(capped(arguments), 1, cause);
}

/// `count` copies of `text`, in which '@' becomes the number of the copy.
std::string times(std::size_t count, const std::string& text) {
    const std::size_t mark = text.find('@');
    std::string all;
    for (std::size_t copy = 0; copy < count; ++copy) {
        if (mark == std::string::npos) {
            all += text;
        } else {
            all += text.substr(0, mark) + std::to_string(copy) + text.substr(mark + 1);
        }
    }
    return all;
}

// It takes no room on the disk.
void write_blank_file(const std::string& path, std::size_t size) {
    write_file(path, "");
    std::filesystem::resize_file(path, size);
}

void check_view(const std::string& name, const std::string& text, const std::string& cause) {
    const Folder folder;
    write_file(folder / name, text);
    check_refusal({"view", folder / name, "--json", "--size", "64x64"}, cause);
}

void check_audio(const std::string& text, const std::string& cause) {
    const Folder folder;
    std::filesystem::create_directories(folder / "audio/pipe");
    write_file(folder / "audio/pipe/more.toml", text);
    check_refusal({"check", folder / ""}, cause);
}

std::string replay_file(const std::string& packed, std::uint64_t size) {
    ByteWriter out;
    out.append("\x89HSR\r\n\x1a\n");
    for (const std::uint64_t field : {std::uint64_t{2}, std::uint64_t{packed.size()}, size}) {
        out.put(field, 4);
    }
    out.append(packed);
    out.put(hash_text(out.bytes()), 8);
    return std::string(out.bytes());
}

void check_replay(const std::string& bytes, const std::string& cause) {
    const Folder folder;
    write_file(folder / "a.hsr", bytes);
    check_refusal({"replay", folder / "a.hsr", "--verify"}, cause);
}

const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

} // namespace

TEST_CASE("the caps leave room for all that is built in") {
    CHECK(capped({"check"}).code == 0);
}

TEST_CASE("a file that is too long or endless is refused") {
    const Folder folder;
    write_blank_file(folder / "a.toml", 16 * mebibyte + 1);
    write_blank_file(folder / "a.obj", 256 * mebibyte + 1);
    check_refusal({"view", folder / "a.toml", "--json"}, "over the limit of 16777216 bytes");
    check_refusal({"run", "pipe", "--input", folder / "a.toml"},
                  "over the limit of 16777216 bytes");
    check_refusal({"view", folder / "a.obj", "--json"}, "over the limit of 268435456 bytes");
    check_refusal({"replay", folder / "a.obj", "--verify"}, "over the limit of 67108864 bytes");
    check_refusal({"replay", "/dev/zero", "--verify"}, "over the limit of 67108864 bytes");
    check_refusal({"view", "/dev/zero", "--json"}, "this is binary data");
    check_refusal({"run", "pipe", "--input", "/dev/zero"}, "this is binary data");

    const Ending endless =
        Process({"sh", "-c", "ulimit -t 100; yes 1 | \"$0\" run pipe --input /dev/stdin",
                 HALFSPACE_PROGRAM})
            .wait();
    CHECK(endless.err.find("over the limit of 16777216 bytes") != std::string::npos);
}

TEST_CASE("a script that is too long is refused") {
    const Folder folder;
    write_file(folder / "s", "60000000\n40000001\n");
    check_refusal({"run", "pipe", "--input", folder / "s"},
                  "s:2: the script is longer than 100000000");
    write_file(folder / "s", "5184001\n");
    const Ending outcome =
        capped({"run", "pipe", "--input", folder / "s", "--record", folder / "r"});
    CHECK(outcome.err.find("at most 5184000 ticks") != std::string::npos);
}

TEST_CASE("TOML that is too deep or too wide is refused") {
    const std::string deep = "a.toml:1: nested more than 32 deep";
    check_view("a.toml", "a = " + times(100'000, "["), deep);
    check_view("a.toml", "a = " + times(100'000, "{b=1,a="), deep);
    check_view("a.toml", times(100'000, "a.") + "a = 1", deep);
    check_view("a.toml", "[" + times(100'000, "a.") + "a]", deep);
    // Each is within the limit, and together they are the deepest that reaches the parser.
    check_view("a.toml", "a = " + times(31, "{" + times(31, "a.") + "a=") + "1" + times(31, "}"),
               deep);
    check_view("a.toml", "a = [" + times(1'000'000, "1,") + "]", "limit of 1000000 values");
    check_view("a.toml", "a = [" + times(1'000'000, "{},") + "]", "limit of 1000000 values");
    check_view("a.toml", times(100'001, "a@.b = 1\n"), "a.toml:100001: over the limit of 100000");
    check_view("a.toml", times(100'001, "[[a@]]\n"), "a.toml:100001: over the limit of 100000");
    check_view("a.toml", times(129, "k") + " = 1", "limit of 128 bytes in a key");
}

TEST_CASE("a small file of models that would make too much is refused") {
    const auto model = [](std::size_t count, const std::string& part) {
        return "[m]\ncolor = 'fire'\nparts = [\n" + times(count, "{" + part + "},\n") + "]";
    };
    const std::string too_many = "more than 500000 triangles";
    const std::string repeated = ", repeat = 1000, around = 'y'";
    check_view("a.toml", model(1, "sphere = 1, sides = 128, mirror = ['x', 'y', 'z']" + repeated),
               too_many);
    check_view("a.toml", model(10'000, "pixels = '.'" + repeated), too_many);
    check_view("a.toml",
               model(10'000, "sphere = 0.001, sides = 128, scale = 0.001, at = [9999, 9999, 9999]"),
               too_many);
    check_view("a.toml", model(1, "hull = [" + times(257, "[@, 0, 1],") + "]"), "3 to 256 items");
    check_view("a.toml", model(1, "pixels = '" + times(129, "#") + "'"), "at most 128 rows");
    check_view("a.toml", model(1, "pixels = \"" + times(4097, "#\\n") + "\""), "1 to 4096 rows");
    check_view("a.toml", times(1025, "m@.parts = [{ tile = [1, 1], color = 'fire' }]\n"),
               "a.toml:1025: m1024: a file has at most 1024 models");
}

TEST_CASE("an OBJ file with too much in it is refused") {
    check_view("a.obj", triangle + "f" + times(10'001, " 1"), "a.obj:4: a face has at most 10000");
    check_view("a.obj", times(100'001, "usemtl m@\n"), "limit of 100000 materials");
    check_view("a.obj", times(100'001, "mtllib m\n"), "limit of 100000 'mtllib' lines");
    if (!sanitized) {
        check_view("a.obj", "p" + times(8 * mebibyte, " 1"), "16777216 bytes in a statement");
        check_view("a.obj", times(1601, "f" + times(10'000, " 1") + "\n"),
                   "a.obj:1601: over the limit of 16000000 triangles, lines and points");
        check_view("a.obj", times(16'000'001, "v\n"), "over the limit of 16000000 vertices");
    }
}

TEST_CASE("material files that are too many, too long or pipes cost a warning") {
    const Folder folder;
    REQUIRE(mkfifo((folder / "pipe.mtl").c_str(), 0600) == 0);
    write_blank_file(folder / "long.mtl", 16 * mebibyte + 1);
    for (int number = 0; number < 65; ++number) {
        write_file(folder / ("M" + std::to_string(number) + ".MTL"), "");
    }
    for (const auto& [libraries, cause] :
         {std::pair<std::string, std::string>{"mtllib pipe.mtl\n", "not an ordinary file"},
          {"mtllib long.mtl\n", "over the limit of 16777216 bytes"},
          {times(65, "mtllib m@.mtl\n"),
           "a.obj:65: its colours are left out: over the limit of 64"}}) {
        write_file(folder / "a.obj", libraries + triangle + "f 1 2 3");
        const Ending outcome = capped({"view", folder / "a.obj", "--json"});
        CAPTURE(outcome.err);
        CHECK(outcome.code == 0);
        CHECK(outcome.err.find(cause) != std::string::npos);
    }
}

TEST_CASE("parts that would read too many files are refused") {
    const Folder folder;
    std::string parts;
    for (int number = 0; number < 20; ++number) {
        const std::string name = std::to_string(number) + ".obj";
        write_file(folder / name, times(60, "mtllib m@.mtl\n") + triangle + "f 1 2 3");
        parts += "[[m.parts]]\ncolor = 'fire'\nobj = '" + name + "'\n";
    }
    write_file(folder / "a.toml", parts);
    check_refusal({"view", folder / "a.toml", "--json"},
                  "at most 1024 models, materials and pictures");
}

TEST_CASE("a small file of music that would make too much is refused") {
    const std::string tune =
        "[tunes.t]\ntempo = 120\nphrases.few = 'C4*100'\nphrases.many = 'few*1000'\n";
    const std::string in_all = "together have more than 2000000 notes";
    check_audio(tune + "phrases.more = 'many*1000'", "more than 100000 notes or steps");
    check_audio(tune + times(10'000, "phrases.p@ = 'many'\n"), in_all);
    check_audio(times(3000, "sounds.s@ = { wave = 'fm', step = 0.001, notes = 'C4*1000' }\n"),
                in_all);
    check_audio(tune + "phrases.wide = 'C4" + times(99'999, "+C4") + times(100'000, " -") + "'",
                "more than 100000 notes or steps");
    check_audio(times(4097, "sounds.s@ = { wave = 'fm' }\n"), "at most 4096 sounds and tunes");
    check_audio(times(4 * mebibyte, "\n"), "over the limit of 4194304 bytes in all");
}

TEST_CASE("a mod that is too large or too deep is refused") {
    const Folder folder;
    const Words check{"check", folder / ""};
    SECTION("a file") {
        write_blank_file(folder / "a.toml", 4 * mebibyte + 1);
        check_refusal(check, "over the limit of 4194304 bytes in a file");
    }
    SECTION("all files") {
        for (const char* name : {"a.toml", "b.toml", "c.toml", "d.toml", "e.toml"}) {
            write_blank_file(folder / name, 4 * mebibyte);
        }
        check_refusal(check, "over the limit of 16777216 bytes in a mod");
    }
    SECTION("their number") {
        for (int number = 0; number < 1025; ++number) {
            write_file(folder / (std::to_string(number) + ".toml"), "");
        }
        check_refusal(check, "over the limit of 1024 files");
    }
    SECTION("folders") {
        std::filesystem::create_directories(folder / times(9, "a/"));
        check_refusal(check, "over the limit of 8 folders");
    }
    SECTION("a pipe") {
        REQUIRE(mkfifo((folder / "palette.toml").c_str(), 0600) == 0);
        check_refusal(check, "not an ordinary file");
    }
}

TEST_CASE("a small replay that would unpack to too much is refused") {
    const std::string zeros = deflated(std::string(mebibyte, '\0'));
    check_replay(replay_file(zeros, 1000), "it does not unpack");
    check_replay(replay_file(zeros, 64 * mebibyte), "it claims an impossible size");
    check_replay(replay_file(times(20, zeros), 64 * mebibyte + 1), "over the limit of 67108864");

    const auto claiming = [](std::uint64_t files, std::uint64_t ticks) {
        ByteWriter body;
        body.text("pipe");
        body.put(1, 8);
        body.append(std::string{1, 1, 0, 0, 0, 0, 0, 0});
        body.varint(files);
        body.varint(ticks);
        return replay_file(deflated(std::string(body.bytes())), body.bytes().size());
    };
    check_replay(claiming(max_rule_files + 1, 0), "the number of files");
    check_replay(claiming(0, max_replay_ticks + 1), "the number of ticks");

    const auto ruled_by = [](const std::string& text) {
        return encode_replay({.game = "pipe", .rules = {{"pipe/rules.toml", text}}});
    };
    check_replay(ruled_by("a = " + times(100'000, "[")), "nested more than 32 deep");
    if (!sanitized) {
        check_replay(ruled_by(times(16 * mebibyte + 1, "\n")), "over the limit of 16777216 bytes");
    }
}

// Only a window reads these, so they are tried without one.
TEST_CASE("settings and scores that are too long are left alone") {
    MemoryStorage storage;
    const std::string text(8 * mebibyte + 1, '\n');
    storage.files = {{"settings.toml", text}, {"scores.toml", text}};
    std::string told;
    const Notify notify = [&](const std::string& message) { told += message + "\n"; };
    SettingsStore settings(storage, notify);
    const ScoreBook scores(storage, notify);
    const std::string cause =
        ".toml: the file is over the limit of 8388608 bytes, so it is left alone\n";
    CHECK(told == "settings" + cause + "scores" + cause);
    settings.set({.difficulty = Difficulty::hard});
    CHECK(storage.files.size() == 2);
    CHECK((storage.files["settings.toml"] == text));
}
