// No text of any page is cut off or lies over other text, on the smallest screen, with any device.
#include "games/games.hpp"
#include "player.hpp"
#include "support/catch.hpp"

#include <set>

using namespace halfspace;
using namespace halfspace::test;

namespace {

// A toy that ends with as much to say as a game may.
class Wordy final : public WorldGame<ToyWorld> {
public:
    Wordy() : WorldGame("wordy") { start({}); }

    [[nodiscard]] Marker player() const override { return {}; }
    [[nodiscard]] Ambience ambience() const override { return {}; }
    [[nodiscard]] int level_count() const override { return 2; }

    [[nodiscard]] Outcome outcome() const override {
        Outcome outcome{.cause = Label("WORN DOWN BY MINES")};
        while (outcome.rows().size() < outcome.slots.size()) {
            outcome.add("LONGEST COMBO", "1000 OF 1000");
        }
        return outcome;
    }

private:
    void begin(ToyWorld& world, const Setup& setup) const override {
        world.status = {.lives = 1, .level = setup.level};
    }

    void step(ToyWorld& world, const Input& /*input*/, Feedback& /*feedback*/) const override {
        world.status = {.score = Status::top_score, .level = 3, .over = ++world.ticks >= 100};
    }

    [[nodiscard]] Input pilot(const ToyWorld& /*world*/) const override { return {}; }
    void draw(const ToyWorld& /*world*/, const Effects& /*effects*/, DrawList& /*list*/,
              const View& /*view*/) const override {}
};

// The real games' names, advice and choices, with no HUD of their own.
std::span<const GameInfo> wordy_games() {
    static const std::vector<GameInfo> games = [] {
        std::vector<GameInfo> all(all_games().begin(), all_games().end());
        for (GameInfo& game : all) {
            game.create = [](const Assets&) -> std::unique_ptr<Game> {
                return std::make_unique<Wordy>();
            };
        }
        return all;
    }();
    return games;
}

// The first line that is cut off or overlaps another, or "".
std::string fault_in(const std::vector<ScreenText>& lines, Size size) {
    for (const auto& [text, box] : lines) {
        if (box.x < 1 || box.y < 1 || box.x + box.width >= size.width ||
            box.y + box.height >= size.height) {
            return text + " is cut off";
        }
        for (const auto& other : lines) {
            if (&other.box != &box && overlap(box, other.box)) {
                return text + " overlaps " + other.text;
            }
        }
    }
    return "";
}

struct Inspector : Player {
    Inspector() : Player(wordy_games()) {}

    void inspect() {
        const std::string where = place();
        CAPTURE(where);
        pages.insert(where.substr(0, where.find(':')));
        std::vector<ScreenText> lines = read(size);
        // A message hides what is under it, as a test below shows.
        std::erase_if(
            lines, [](const ScreenText& line) { return line.text.starts_with("CHALLENGE DONE"); });
        const std::string fault = fault_in(lines, size);
        CAPTURE(fault);
        CHECK(fault.empty());
    }

    // Each row in turn, and back to the first.
    void inspect_rows() {
        const std::string first = place();
        do {
            inspect();
            tap("down");
        } while (place() != first);
    }

    void visit(const std::string& row) {
        choose({row});
        inspect_rows();
    }

    void back() { tap(hands.in_use == Device::keyboard ? "escape" : "b"); }

    void inspect_game(const GameInfo& game) {
        inspect_rows();
        for (const std::string& row : {std::string("DAILY RUN"), practice_name(game)}) {
            visit(row);
            back();
        }
        visit("PLAY");
        visit("RACE FOR TWO");
        choose({"START"});
        app->interrupt();
        inspect_rows();
        choose({"END RACE", "PLAY", "START"});
        wait(5);
        app->interrupt();
        inspect_rows();
        for (const char* row : {"HOW TO PLAY", "RESTART", "END RUN"}) {
            visit(row);
            back();
        }
        find("HOLD TO REWIND");
        push(hands.in_use == Device::keyboard ? "enter" : "a");
        wait(2);
        inspect();
        release();
        wait(1);
        back();
        wait(1);
        inspect();
        wait(100 + crash_ticks);
        inspect_turns();
        back();
        inspect_rows();
        choose({"WATCH REPLAY"});
        inspect();
        wait(100 + crash_ticks);
        inspect();
        if (hands.in_use == Device::touch) {
            click_text("MENU", size);
        } else {
            app->tick({.pad = {.pressed = 2}, .in_use = hands.in_use});
        }
        inspect_rows();
        choose({"STOP WATCHING"});
        visit("HIGH SCORES");
        choose({"RENAME LATEST"});
        inspect();
        back();
        back();
        back();
    }

    void inspect_career() {
        visit("CAREER");
        for (const GameInfo& game : wordy_games()) {
            visit(std::string(game.title));
            back();
        }
        visit("CALENDAR");
        back();
        back();
        visit("HALFSPACE CUP");
        visit("HIGH SCORES");
        back();
        choose({"START"});
        inspect();
        while (place().starts_with("PLAYING")) {
            wait(50);
        }
        wait(crash_ticks);
        inspect_turns();
        back();
        inspect_turns();
        back();
    }

    // Each of the parts that a card of results shows in turn.
    void inspect_turns() {
        for (int turn = 0; turn < 3; ++turn) {
            inspect();
            wait(180);
        }
    }

    void inspect_options() {
        visit("OPTIONS");
        for (const char* section : {"GAME", "SOUND", "PICTURE", "RESET ALL"}) {
            visit(section);
            back();
        }
        visit("CONTROLS");
        for (const char* device : {"KEYBOARD", "PAD"}) {
            if (hands.in_use != Device::touch) {
                visit(device);
                choose({"turn right"});
                inspect();
                wait(300);
                back();
            }
        }
        back();
        back();
    }

    Size size;
    std::set<std::string> pages;
};

// Every control on the keys with the longest names.
Settings long_keys() {
    Settings settings;
    const std::array names{"keypad multiply", "iso backslash", "print screen", "right bracket"};
    for (std::size_t control = 0; control < control_names.size(); ++control) {
        settings.keys.codes[control] = {static_cast<int>(code_of(names[control % 4])),
                                        static_cast<int>(code_of(names[(control + 1) % 4]))};
    }
    return settings;
}

} // namespace

TEST_CASE_METHOD(Inspector, "every page fits, with any device's button names") {
    size = GENERATE(Size{240, 240}, Size{426, 240});
    const std::string device =
        GENERATE("keys", "long keys", "pad", "full pad", "touch", "big finger");
    CAPTURE(size.width, device);
    hands.in_use = device.ends_with("keys")
                       ? Device::keyboard
                       : (device.ends_with("pad") ? Device::pad : Device::touch);
    hands.pad_has_pause = device == "full pad";
    hands.fingertip = device == "touch" ? 33 : 60;
    Settings settings = device == "long keys" ? long_keys() : Settings{};
    // A new player would be given the lesson, which has no board to sign.
    settings.choices["flight"] = "mode=missions";
    switch_on({.defaults = settings});
    wait(1);
    inspect_options();
    visit("HIGH SCORES");
    visit("CPU novice");
    back();
    back();
    for (const GameInfo& game : wordy_games()) {
        inspect_game(game);
        tap("right");
    }
    inspect_career();
    for (const int seconds : {21, 24}) {
        wait(seconds * 60);
        inspect();
    }
    CHECK(pages.size() >= 25);
}

TEST_CASE("the mark of an assisted run is clear of every game's own text") {
    const Size size = GENERATE(Size{240, 240}, Size{320, 240}, Size{640, 360});
    for (const GameInfo& game : all_games()) {
        CAPTURE(game.name, size.width);
        Player player({&game, 1});
        player.app->play({&game});
        player.wait(200);
        player.hold("x", 1);
        player.wait(1);
        const std::vector<ScreenText> lines = player.read(size);
        REQUIRE(lines.back().text == "ASSISTED");
        for (const ScreenText& line : std::span(lines).first(lines.size() - 1)) {
            CHECK_FALSE(overlap(line.box, lines.back().box));
        }
    }
}

TEST_CASE("news in play hides none of a game's own text") {
    const Size size = GENERATE(Size{320, 240}, Size{640, 360});
    const bool hints = GENERATE(false, true);
    for (const GameInfo& game : all_games()) {
        CAPTURE(game.name, size.width);
        Player player({&game, 1});
        player.switch_on({.defaults = {.hints = hints}});
        player.app->play({&game});
        player.wait(200);
        REQUIRE(player.app->playing());
        const std::vector<ScreenText> lines = player.read(size);
        const Image before = player.draw(size);
        player.app->save_replay();
        REQUIRE(player.read(size).back().text.starts_with("SAVED"));
        const Image& after = player.draw(size);
        for (const auto& [text, box] : lines) {
            int changed = 0;
            for (int at = 0; at < box.width * box.height; ++at) {
                const int pixel = (box.y + at / box.width) * size.width + box.x + at % box.width;
                const auto index = static_cast<std::size_t>(pixel);
                changed += before.pixels()[index] != after.pixels()[index] ? 1 : 0;
            }
            CAPTURE(text);
            CHECK(changed == 0);
        }
    }
}

TEST_CASE("a run that ends after its game's ending is a victory, whose card still has its cause") {
    const int level = GENERATE(1, 2, 3);
    Player player(wordy_games());
    player.app->play({.game = wordy_games().data(), .setup = {.level = level}});
    player.wait(100 + 2 * crash_ticks);
    std::string said;
    for (int turn = 0; turn < 4; ++turn) {
        said += player.words();
        player.wait(180);
    }
    CHECK(player.shows("|VICTORY|") == (level < 3));
    CHECK_THAT(said, has_text("|WORN DOWN BY MINES|"));
}

TEST_CASE_METHOD(Inspector, "a message hides a line of text whole, or not at all") {
    size = GENERATE(Size{240, 240}, Size{426, 240});
    const std::string page = GENERATE("HIGH SCORES", "PLAY");
    choose({page});
    const std::vector<ScreenText> lines = read(size);
    const Image before = draw(size);
    app->show_fault(GENERATE("SAVED", "SAVED TO YOUR DOWNLOADS"));
    const Image& after = draw(size);
    const Style style(load_palette({}));
    int hidden = 0;
    for (const auto& [text, box] : lines) {
        std::array<int, 2> kept_and_lost{};
        for (int at = 0; at < box.width * box.height; ++at) {
            const int pixel = (box.y + at / box.width) * size.width + box.x + at % box.width;
            const auto index = static_cast<std::size_t>(pixel);
            const Color was = before.pixels()[index];
            // The message's own letters are gold too, so only those at the sides can tell.
            const bool outer = std::abs(pixel % size.width - size.width / 2) > 18;
            if (outer && (was == style.gold || was == white)) {
                ++kept_and_lost.at(after.pixels()[index] == was ? 0 : 1);
            }
        }
        CAPTURE(page, size.width, text, kept_and_lost);
        // A few of the message's dots may fall on those of a line that it hides.
        CHECK((kept_and_lost[1] == 0 || kept_and_lost[0] < kept_and_lost[1] / 4));
        hidden += kept_and_lost[1] > 0 ? 1 : 0;
    }
    CHECK((hidden > 0 || page == "PLAY"));
    CHECK(hidden <= 2);
}
