#include "content/image/palette.hpp"
#include "content/text/grid.hpp"
#include "support/catch.hpp"
#include "support/faults.hpp"

#include <locale>

using namespace halfspace;

namespace {

template <class Read>
auto read(std::string_view text, Read reader) {
    Assets assets;
    assets.set("f", text);
    return read_toml(assets, "f", reader);
}

template <class Read>
std::string fault(std::string_view text, Read reader) {
    return fault_of([&] { return read(text, reader); });
}

float speed(const Toml& file) {
    return file["ship"]["speed"].number(0.1F, 9);
}

int lives(const Toml& file) {
    return file["lives"].integer_or(3, 1, 9);
}

Grid map(const Toml& file) {
    return read_grid(file["map"], ".#");
}

struct DecimalComma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
};

} // namespace

TEST_CASE("numbers are read as they are meant") {
    CHECK(read("ship.speed = 2", speed) == 2);
    CHECK(read("[ship]\nspeed = 0.1", speed) == 0.1F);
    CHECK(read("lives = 4.0", lives) == 4);
    CHECK(read("", lives) == 3);
    CHECK(read("a = [1, 2.5, -3]", [](const Toml& file) { return file["a"].vec3(); }) ==
          Vec3{1, 2.5F, -3});
}

TEST_CASE("a decimal-comma locale changes nothing") {
    const std::locale before = std::locale::global(std::locale(std::locale(), new DecimalComma));
    CHECK(read("ship.speed = 2.5", speed) == 2.5F);
    CHECK(fault("ship.speed = 9.5", speed) == "f:1: ship.speed: 9.5 is not from 0.1 to 9");
    std::locale::global(before);
}

TEST_CASE("a fault names its file, line and cause") {
    CHECK(fault("[ship]\nspeed = nan", speed) == "f:2: ship.speed: nan is not from 0.1 to 9");
    CHECK(fault("[ship]\nspeed = inf", speed) == "f:2: ship.speed: inf is not from 0.1 to 9");
    CHECK(fault("ship.speed = 1e300", speed) == "f:1: ship.speed: 1e+300 is not from 0.1 to 9");
    CHECK(fault("ship.speed = '2'", speed) ==
          "f:1: ship.speed: expected a number with no quotes, found the text '2'");
    CHECK(fault("\nship = 1", speed) == "f:2: ship: expected a table, found a number");
    CHECK(fault("\n[ship]", speed) == "f:2: ship.speed: missing; expected a number");
    CHECK(fault("lives = 2.5", lives) == "f:1: lives: 2.5 is not a whole number from 1 to 9");
    CHECK(fault("\n\nlives = = 1", lives).starts_with("f:3: "));
    CHECK(fault("lives = 1\nlives = 2", lives).starts_with("f:2: "));
    CHECK(fault("a = [1, 2]", [](const Toml& file) { return file["a"].vec3(); }) ==
          "f:1: a: expected a list of 3 items, found 2");
}

TEST_CASE("letter case counts only in a symbol and in a key with quotes") {
    CHECK(read("LIVES = 5", lives) == 5);
    CHECK(read("[Ship]\nSpeed = 2", speed) == 2);
    CHECK(read("X = 2", [](const Toml& file) { return file["x"].integer(); }) == 2);
    CHECK(read("a = True", [](const Toml& file) { return file["a"].flag(); }));
    CHECK(!read("a = FALSE", [](const Toml& file) { return file["a"].flag(); }));
    CHECK(read("a = ' My Map '", [](const Toml& file) { return file["a"].name(); }) == "my map");
    CHECK(fault("lives = 1\nLives = 2", lives).starts_with("f:2: "));

    std::string keys;
    for (const Toml& entry : Toml::parse("P = 1\np = 1\nDart = 1\n'Kite' = 1", "f").entries()) {
        keys += entry.key();
    }
    CHECK(keys == "PpDartKite");

    const Toml both = Toml::parse("Dart = 1\ndart = 2", "f");
    CHECK(both["Dart"].integer() == 1);
    CHECK(both["dart"].integer() == 2);
    CHECK(Toml::parse("[Dart]\n[[Dart.parts]]\n[dart]", "f").entries().size() == 2);
    CHECK(Toml::parse("a = [{ Dart = 1, dart = 2 }]", "f")["a"].items()[0].entries().size() == 2);
    // The same key in two tables is no such pair.
    const Toml waves = Toml::parse("[[Wave]]\nSize = 1\n[[wave]]\nsize = 2", "f");
    CHECK(waves["wave"].items(2, 2)[0]["size"].integer() == 1);
}

TEST_CASE("text that was copied from a page is read as it looks") {
    CHECK(read("\u00a0lives\u00a0=\u202f5\xe2\x80\x8b\n\xef\xbb\xbf# joined on", lives) == 5);
    CHECK(read("lives = 5 # caf\xe9", lives) == 5);
    CHECK(fault("lives\xa0= 5", lives) == "f:1: a byte here is not UTF-8; save the file as UTF-8");
    CHECK(read("a = 'DON\u2019T \u2013 \u201cGO\u201d'",
               [](const Toml& file) { return file["a"].text(); }) == "DON'T - \"GO\"");
}

TEST_CASE("a slip of syntax is told with its cure") {
    const auto [line, cause] = GENERATE(table<std::string, std::string>({
        {"a = 1,5", "'1,5' has a comma; write decimals with a point"},
        {"a = { b = '=1,2', c = -10,25, d = 1 }", "'-10,25' has a comma"},
        {"a = .5", "'.5' needs a digit on each side"},
        {"a = [1, 5., 2]", "'5.' needs a digit on each side"},
        {"a = fire", "'fire' is text, so it needs quotes"},
        {"a = { b = '\u00e9\u00e9\u00e9\u00e9', c = teal }", "'teal' is text"},
        {"a = [up, down]", "'up' is text"},
        {"a = #ff8c2e", "'#ff8c2e' is text"},
        {"a = Yes", "'Yes' is not a value; write true or false"},
        {"a = no", "'no' is not a value"},
        {"a: 1", "write '=' between a key and its value"},
        {"a = 1;", "a comment starts with '#'"},
        {"// note", "a comment starts with '#'"},
        {"```toml", "``` is a page's mark for code"},
        {"a = \u201cfire\u201d", "\u201c is a curly quote; write a plain \""},
        {"a = 'fire\u2019", "\u2019 is a curly quote; write a plain '"},
        {"a = \u22121", "\u2212 is a dash; write a plain -"},
    }));
    const std::string expected = "f:2: " + cause;
    CHECK(fault("\n" + line + "\nb = 1", lives).substr(0, expected.size()) == expected);
}

TEST_CASE("decimal commas in a list, and tabs in a grid, are named") {
    CHECK(fault("a = [1,5, 2, 3]", [](const Toml& file) {
              return file["a"].vec3();
          }).ends_with("found 4; if some are decimals, write them with a point, not a comma"));
    CHECK(fault("map = '''\n..\n.\t#'''", map)
              .starts_with("f:3: cell 2 is a tab; write one character for each cell"));
}

TEST_CASE("text that would trouble the parser is refused first") {
    std::string deep = "\n";
    for (int level = 0; level < 200'000; ++level) {
        deep += "'a'.";
    }
    CHECK(fault(deep + "a = 1", lives) == "f:2: nested more than 32 deep");
    CHECK(fault("a = " + std::string(200'000, '['), lives).starts_with("f:1: "));
    CHECK(fault("[[[a]]]", lives).starts_with("f:1: "));
    CHECK(fault("a = [}", lives).starts_with("f:1: "));
    CHECK(fault("# \u0436'\nlives\u3000= 1", lives)
              .starts_with("f:2: a character that is not ASCII"));

    const auto name = [](const Toml& file) { return file["a"].text(); };
    const std::string inside = std::string(40, '.') + "\u0436";
    CHECK(read("a = \"\\\"" + inside + "\"", name) == "\"" + inside);
    CHECK(read("a = '''\n'" + inside + "'''' # \u0436", name) == "'" + inside + "'");
}

TEST_CASE("a misspelt key is told with the nearest known one") {
    CHECK(fault("\nlievs = 1", lives) == "f:2: unknown key 'lievs'; did you mean 'lives'?");
    CHECK(fault("[ship]\nspeed = 1\nmass = 2", speed) ==
          "f:3: unknown key 'mass' in ship; choose from speed");
    CHECK(fault("[ship]\n\nsped = 1", speed) ==
          "f:3: ship.speed: missing; is 'sped' meant to be 'speed'?");
    CHECK(fault("\n[shp]\nspeed = 1", speed) ==
          "f:2: ship.speed: missing; is 'shp' meant to be 'ship'?");
    CHECK(fault("[[wave]]\n[[wave]]\nlive = 1", [](const Toml& file) {
              for (const Toml& wave : file["wave"].items()) {
                  lives(wave);
              }
          }) == "f:3: unknown key 'live' in wave[2]; did you mean 'lives'?");
}

TEST_CASE("names become enumerators, and entries keep the file's order") {
    enum class View { iso, chase };
    const auto view = [](const Toml& file) {
        return file["view"].choice_or(View::iso, {"iso", "chase"});
    };
    CHECK(read("view = 'Chase'", view) == View::chase);
    CHECK(read("", view) == View::iso);
    CHECK(fault("view = 'chas'", view) == "f:1: view: unknown name 'chas'; did you mean 'chase'?");

    std::string keys;
    for (const Toml& entry : Toml::parse("z = 1\nb = 1\n[m]\n[a.x]\n", "f").entries()) {
        keys += entry.key();
    }
    CHECK(keys == "zbma");
}

TEST_CASE("grids know their lines") {
    const Grid grid = read("\nmap = '''\n\n  .#.  \r\n\t##.\n  '''", map);
    CHECK(grid.rows == std::vector<std::string>{".#.", "##."});
    CHECK(grid.first_line == 4);
    CHECK(grid.at(1, 0) == '#');
    CHECK(grid.at(3, 0, '?') == '?');
    CHECK(fault("map = '''\n..\n.x'''", map) == "f:3: cell 2 is 'x'; choose from .#");
    CHECK(fault("map = '''..\n.\n'''", map) == "f:2: this row has 1 cells, the first has 2");
    CHECK(fault("map = ''", map) == "f:1: map: a grid needs from 1 to 4096 rows and columns");
    CHECK(read("map = '''\n #\n\n###\n'''", [](const Toml& file) {
              return read_grid(file["map"], " #").rows;
          }) == std::vector<std::string>{" # ", "   ", "###"});
}

TEST_CASE("colours are named by ramp and shade") {
    Assets assets;
    assets.set("palette.toml", "ramps.ash = ['#000001', '#A0b0C0', '#ffffff']");
    const Palette palette = load_palette(assets);
    CHECK(palette.color("ash") == 0xffa0b0c0);
    CHECK(palette.color("Ash 0") == 0xff000001);
    CHECK(palette.color(palette.paint("ash 1"), 5) == 0xffffffff);

    const auto color = [&](const Toml& file) { return palette.color(file["c"]); };
    CHECK(read("c = '#123456'", color) == 0xff123456);
    CHECK(fault("c = 'ash 3'", color) == "f:1: c: 'ash' has shades 0 to 2, not '3'");
    CHECK(fault("c = 'ahs'", color) == "f:1: c: unknown ramp 'ahs'; did you mean 'ash'?");
    CHECK(load_palette(Assets{}).color("fire 3") == 0xffff8c2e);
}
