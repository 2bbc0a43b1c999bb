// Mods that have been made to break the promise of trial.hpp, each in its own way.
#include "audio/mixer.hpp"
#include "content/text/toml.hpp"
#include "draw/draw_list.hpp"
#include "fortress/fortress.hpp"
#include "fuzz/mods/trial.hpp"
#include "fuzz/target.hpp"
#include "games/games.hpp"
#include "support/catch.hpp"
#include "support/effort.hpp"

namespace halfspace::fuzz {
namespace {

using Catch::Matchers::EndsWith;
using Catch::Matchers::StartsWith;

std::string times(int count, const std::string& text) {
    std::string result;
    for (int i = 0; i < count; ++i) {
        const std::size_t mark = text.find('@');
        result += mark == std::string::npos ? text
                                            : std::string(text).replace(mark, 1, std::to_string(i));
    }
    return result;
}

// The built-in files, changed in ways that do not depend on how they are tuned.
struct Files : Assets {
    // Gives the first `key` after `from` another number, string or list of those.
    Files& put(const std::string& path, std::string_view from, const std::string& key,
               const std::string& value) {
        std::string file = text(path);
        const std::size_t begin = file.find(" = ", file.find(key + " ", file.find(from))) + 3;
        REQUIRE(begin > 3);
        const char first = file[begin];
        const std::size_t end = first == '"'   ? file.find('"', begin + 1) + 1
                                : first == '[' ? file.find(']', begin) + 1
                                               : file.find_first_of(" ,\n", begin);
        set(path, file.replace(begin, end - begin, value));
        return *this;
    }

    Files& append(const std::string& path, const std::string& more) {
        set(path, text(path) + "\n" + more);
        return *this;
    }

    Files& write(const std::string& path, const std::string& whole) {
        set(path, whole);
        return *this;
    }

    // The message, whose line must be given.
    [[nodiscard]] std::string fault(const std::string& subject) const {
        const std::string message = refusal(subject, *this, {.runs = 0}).value_or("no fault");
        CHECK(message.find_first_of("123456789", message.find(':')) == message.find(':') + 1);
        return message;
    }
};

// A model of 12 triangles for each copy.
std::string pile(const std::string& name, int copies, const std::string& size = "[1, 1, 1]") {
    return "[" + name + "]\nparts = [{ box = " + size +
           ", color = \"steel 2\", repeat = " + std::to_string(copies) +
           ", step = [0, 0, 0.001] }]\n";
}

std::string course(const std::string& pieces, const std::string& routes = "") {
    return "medals = [60, 70, 80]\nheight = 20\nroad = [{ name = \"start\", run = 40 }," + pieces +
           "{ name = \"end\", run = 40, put = [{ a = \"goal\" }] }]\n" + routes;
}

std::string layout(const std::string& outer, const std::string& space, const std::string& inner) {
    const std::string bare = "'''\n" + times(5, "....\n") + "''',";
    return "name = 'LONG'\nouter = [" + outer + bare + "]\nspace = [" + space + bare +
           "]\ninner = [" + inner + bare + "]\ntunnel = [" + bare + "]\nboss = [" + bare + "]\n";
}

std::string strips(int count, char symbol, std::size_t columns = 4000) {
    return times(count, "'''\n" + times(5, std::string(columns, symbol) + "\n") + "''',");
}

// Lets the autopilot play, and gives the first tick whose snapshot is refused, or 0.
int first_unsound_tick(Game& game, int ticks, int gap) {
    Bytes snapshot;
    for (int tick = 1; tick <= ticks; ++tick) {
        game.tick(game.autopilot());
        if (tick % gap == 0) {
            game.save(snapshot);
            if (!game.load(snapshot)) {
                return tick;
            }
        }
    }
    return 0;
}

TEST_CASE("a flare that burns for ten minutes stays within the world") {
    Files files;
    files.put("flight/rules.toml", "[flare]", "life", "600");
    files.put("flight/rules.toml", "[flare]", "range", "5000");
    files.write("flight/missions.toml", R"(
        mission = [{ briefing = "", medals = [0, 0, 0], waves = [{ orders = "", bring = ["ace"] }] }]
        endless = { briefing = "", medals = [0, 0, 0], waves = [{ orders = "" }] }
        free = { briefing = "", medals = [0, 0, 0], waves = [{ orders = "" }] })");
    CHECK(first_unsound_tick(*find_game("flight")->create(files), 30'000, 1000) == 0);
}

TEST_CASE("the slowest spring under the strongest gravity throws within the world") {
    Files files;
    files.put("loop/rules.toml", "[air]", "gravity", "2");
    files.put("loop/rules.toml", "[things]", "spring_speed", "1");
    files.write("loop/courses/tidewater.toml",
                course(R"({ run = 20, side = true, put = [{ a = "spring", to = "far" }] },
                          { run = 300, form = "gap" }, { name = "far", run = 100 },)"));
    const auto game = find_game("loop")->create(files);
    CHECK(first_unsound_tick(*game, 1800, 10) == 0);
    CHECK(game->player().position.y > 1000);
}

TEST_CASE("many parked fighters are shared out among many waves") {
    Files files;
    for (const std::string path : {"fortress/rules.toml", "fortress/maps/legend.toml"}) {
        files.write(path, files.text("editions/1/" + path));
    }
    files.put("fortress/rules.toml", "[level]", "layouts", "['long']");
    files.write("fortress/maps/long.toml",
                layout(strips(6, 'P'), strips(6, 'V'), strips(1, 'V', 9)));
    const auto game = find_game("fortress")->create(files);
    game->start({.stage = 3});
    game->tick({});
    bool attacked = false;
    for (int tick = 0; tick < 60; ++tick) {
        game->tick({});
        for (const Cue& cue : game->cues()) {
            attacked = attacked || cue.name == "fighter";
        }
    }
    CHECK(attacked);
}

TEST_CASE("invaders is refused without its clips, even if other things have their names") {
    Files files;
    const Toml models = Toml::parse(files.text("invaders/models.toml"), "");
    for (const char* name :
         {"cannon_1", "cannon_2", "guard", "shot", "bomb", "aimed_bomb", "saucer", "armour",
          "drone", "soldier", "captain", "rapid", "spread", "repair"}) {
        if (!models[name].present()) {
            files.append("invaders/models.toml", pile(name, 1));
        }
    }
    files.hide("invaders/clips.toml");
    CHECK(refusal("invaders", files, {}).value_or("") ==
          "invaders/clips.toml: the game needs this file");
}

TEST_CASE("a storm of particles is cut short") {
    const std::string size = GENERATE("0.01", "1000");
    const std::string particles =
        "]\nparticles = [" +
        times(32, "{ form = 'flash', count = 200, life = 5, colors = ['fire 1'], size = " + size +
                      " },") +
        "]\n";
    std::string effects;
    for (const Toml& effect : Toml::parse(Assets{}.text("fortress/effects.toml"), "").entries()) {
        effects += "[" + effect.key() + particles;
    }
    Files files;
    files.write("fortress/effects.toml", effects);
    files.put("fortress/rules.toml", "[cannon]", "reload", "0");
    CHECK(refusal("fortress", files, {.runs = 1, .ticks = 600, .frames = 2}) == std::nullopt);
}

TEST_CASE("a crowd of heavy models is cut short") {
    const std::string size = GENERATE("[1, 1, 1]", "[900, 900, 1]");
    Files files;
    files.append("invaders/models.toml", pile("heap", 1000, size));
    files.append("invaders/view.toml",
                 "[[scenes]]\nsky = { nebula = ['ink 0', 'ink 1'], stars = 0, star_colors = "
                 "['ink 1'] }\nprops = [{ model = 'heap', at = [" +
                     times(400, "[0, -100],") + "] }]\n");
    const Toml view = Toml::parse(files.text("invaders/view.toml"), "");
    files.put("invaders/rules.toml", "[[waves]]", "scene",
              std::to_string(view["scenes"].items().size()));
    const auto game = find_game("invaders")->create(files);
    DrawList list(files);
    list.begin(320, 240);
    game->render(list, {});
    std::size_t triangles = 0;
    for (const raster::Draw& draw : list.finish()) {
        triangles += draw.vertices.size() / 3;
    }
    CHECK(triangles > 1000);
    CHECK(triangles < (size == "[1, 1, 1]" ? 1'000'000 : 30'000));
}

TEST_CASE("no frame of the built-in games comes near to being cut short") {
    DrawList list{Assets{}};
    for (const GameInfo& info : all_games()) {
        const auto game = info.create({});
        float most = 0;
        for (int level = 1; level <= test::effort(6, 1); ++level) {
            game->start({.level = level, .stage = level});
            for (std::size_t tick = 0; tick < 900; ++tick) {
                game->tick(game->autopilot());
                if (tick % 47 == 0) {
                    list.begin(640, 360);
                    game->render(list, {.camera = tick % info.cameras.size()});
                    most = std::max(most, list.budget_used());
                }
            }
        }
        CAPTURE(info.name);
        CHECK(most > 0);
        CHECK(most < 0.2F);
    }
}

TEST_CASE("a chord of more notes than there are voices sounds like as many of them as fit") {
    const auto heard = [](int notes) {
        Files files;
        files.write("audio/arcade/flood.toml",
                    "[tunes.flood]\ntempo = 400\ntracks.all = { sound = 'bell', notes = '" +
                        times(notes, "C4+") + "C4 G4' }\n");
        Mixer mixer(files);
        mixer.play_tune("flood");
        std::vector<std::int16_t> samples(20'000);
        mixer.mix(samples);
        return samples;
    };
    const std::vector<std::int16_t> flood = heard(5000);
    CHECK(*std::max_element(flood.begin(), flood.end()) > 1000);
    CHECK((flood == heard(100)));
}

TEST_CASE("a line for the screen is short") {
    const std::string novel = "'" + times(201, "A") + "'";
    const auto too_long = EndsWith("at most 200 characters, and about 40 fit");
    for (const auto& [path, from, key] : std::initializer_list<std::array<std::string, 3>>{
             {"fortress/maps/legend.toml", "a.hint", "hint"},
             {"fortress/maps/bastion.toml", "\nname", "name"},
             {"fortress/rules.toml", "[[bosses.warden.phases]]", "news"},
             {"flight/missions.toml", "[[mission]]", "briefing"},
             {"flight/missions.toml", "[[mission]]", "orders"},
             {"flight/missions.toml", "[[mission]]", "hint"},
             {"flight/missions.toml", "[[mission]]", "full_hint"},
             {"pipe/rules.toml", "[[zone]]", "name"},
             {"pipe/patterns.toml", "[patterns.", "hint"},
             {"loop/courses/tidewater.toml", "road = [", "hint"},
             {"invaders/rules.toml", "[[waves]]", "news"},
             {"invaders/view.toml", "[[scenes]]", "name"}}) {
        CHECK_THAT(Files().put(path, from, key, novel).fault(path.substr(0, path.find('/'))),
                   StartsWith(path) && too_long);
    }
}

TEST_CASE("the rules and maps of fortress have limits") {
    const std::string rules = "fortress/rules.toml";
    CHECK_THAT(Files()
                   .put(rules, "[flight]", "speed", "200")
                   .put(rules, "[level]", "speed_gain", "1")
                   .put(rules, "[level]", "fastest", "20")
                   .fault("fortress"),
               EndsWith("more than 1000 units a second"));
    CHECK_THAT(Files().put(rules, "[level]", "layouts", "['nowhere']").fault("fortress"),
               StartsWith(rules) && EndsWith("maps/ has no file 'nowhere.toml'"));
    CHECK_THAT(Files()
                   .append(rules, times(256, "[targets.t@]\nsize = [1, 1, 1]\npoints = 0\n"))
                   .fault("fortress"),
               EndsWith("at most 256 targets"));
    CHECK_THAT(Files()
                   .put(rules, "[level]", "layouts", "[" + times(13, "'long',") + "]")
                   .write("fortress/maps/long.toml", layout(strips(1, '.'), "", ""))
                   .fault("fortress"),
               EndsWith("more than 50000 columns in all"));
}

TEST_CASE("the courses of loop have limits") {
    const auto fault = [](const std::string& pieces, const std::string& routes = "") {
        return Files().write("loop/courses/tidewater.toml", course(pieces, routes)).fault("loop");
    };
    CHECK_THAT(fault(times(30, "{ run = 40, turn = 360 },")),
               EndsWith("more than 200 sections are in a square of 32 metres"));
    CHECK_THAT(fault(times(9, "{ run = 200, rise = 100 },")), EndsWith("rises above 900 metres"));
    CHECK_THAT(fault("", times(3, "[[route]]\nfrom = 'start'\noffset = [0, 0, 0]\nroad = [" +
                                      times(15, "{ run = 1000 },") + "]\n")),
               EndsWith("more than 10000 sections in all"));
    CHECK_THAT(
        fault("{ run = 20, put = [{ a = 'spring', to = 'end' }] }," + times(3, "{ run = 700 },")),
        EndsWith("is more than 2000 metres away"));
    CHECK_THAT(fault("{ run = 900, put = [{ a = 'checkpoint', count = 64 }] },"),
               EndsWith("64 checkpoints and goals"));
}

TEST_CASE("no file has its models lit over and over without limit") {
    const auto too_many = EndsWith("1000000 triangles; use fewer or simpler models");
    CHECK_THAT(
        Files().append("fortress/scenery.toml", times(8, pile("heap@", 1000))).fault("fortress"),
        StartsWith("fortress/looks.toml") && too_many);
}

TEST_CASE("a hundred targets share one model, which is lit once") {
    Files files;
    files.append("fortress/models.toml", pile("heap", 1000))
        .put("fortress/targets.toml", "\nother", "model", "'heap'")
        .append("fortress/rules.toml", times(100, "[targets.t@]\nsize = [1, 1, 1]\npoints = 0\n"));
    const fortress::Fortress game(files);
    REQUIRE(game.art.targets.size() > 100);
    CHECK(game.art.targets.back().mesh == game.art.targets.end()[-100].mesh);
}

TEST_CASE("clips, effects and the logo have limits") {
    CHECK_THAT(Files()
                   .append("invaders/clips.toml",
                           times(21, "[clip@]\nframes = [" + times(1000, "{ delay = 1 },") + "]\n"))
                   .fault("invaders"),
               EndsWith("more than 20000 frames in all"));
    CHECK_THAT(Files()
                   .append("pipe/effects.toml",
                           times(1000, "[e@]\nparticles = [{ form = 'ring', size = 1, life = 1, "
                                       "colors = ['fire'] }]\n"))
                   .fault("pipe"),
               EndsWith("at most 1000 effects"));
    CHECK_THAT(
        Files().write("arcade/logo.toml", "letters = '" + times(129, "#.") + "'").fault("arcade"),
        EndsWith("at most 256 columns and 32 rows"));
}

} // namespace
} // namespace halfspace::fuzz
