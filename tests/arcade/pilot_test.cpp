#include "content/assets.hpp"
#include "content/error.hpp"
#include "game/pilot.hpp"
#include "games/games.hpp"
#include "support/catch.hpp"

#include <set>

using namespace halfspace;

namespace {

std::string error_of(std::string_view text) {
    try {
        return "no error in " + std::to_string(InputScript(text, "s.txt").length()) + " ticks";
    } catch (const ContentError& error) {
        return error.what();
    }
}

} // namespace

TEST_CASE("a script holds each line's buttons for that many ticks") {
    const InputScript script(
        GENERATE("2\n3 left fire\n1 up down right action\n",
                 "# warm up\n\n 002 \n3\tLeft+FIRE # go\n1,up;down, right action"),
        "s.txt");
    const Input left_fire = Input{}.set(Button::left).set(Button::fire);
    const Input rest =
        Input{}.set(Button::up).set(Button::down).set(Button::right).set(Button::action);
    const std::array<Input, 8> expected{{{}, {}, left_fire, left_fire, left_fire, rest, {}, {}}};
    CHECK(script.length() == 6);
    for (std::size_t tick = 0; tick < expected.size(); ++tick) {
        CHECK(script.at(static_cast<int>(tick)) == expected[tick]);
    }
}

TEST_CASE("a bad script is refused with its line and the cause") {
    const auto [text, start] = GENERATE(table<const char*, const char*>({
        {"1\n\n5 lfet\n", "s.txt:3: unknown button 'lfet'; did you mean 'left'?"},
        {"left 5\n", "s.txt:1: a line starts with a whole number"},
        {"-5 left\n", "s.txt:1: a line starts with a whole number"},
        {"1.5 left\n", "s.txt:1: a line starts with a whole number"},
        {"1,000 left\n", "s.txt:1: '000' is a second number"},
        {"0 left\n", "s.txt:1: the number is how many ticks"},
        {"99999999999999999999\n", "s.txt:1: the script is longer than"},
        {"100000000\n1\n", "s.txt:2: the script is longer than"},
        {"# nothing\n", "s.txt: the script is empty"},
    }));
    CHECK(error_of(text).substr(0, std::string_view(start).size()) == start);
}

TEST_CASE("the random pilot tries everything, and repeats only with its seed") {
    const auto game = all_games().front().create(Assets{});
    const auto record = [&](Pilot pilot) {
        std::vector<int> buttons(20000);
        std::generate(buttons.begin(), buttons.end(), [&] { return pilot(*game).buttons; });
        return buttons;
    };
    const std::vector<int> first = record(random_pilot(1));
    CHECK(std::set(first.begin(), first.end()).size() == 1U << button_count);
    CHECK(first == record(random_pilot(1)));
    CHECK(first != record(random_pilot(2)));
}
