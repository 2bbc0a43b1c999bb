#include "game/pilot.hpp"

#include "content/error.hpp"
#include "content/text/text.hpp"
#include "math/random.hpp"
#include "world/body.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace halfspace {
namespace {

// A line of a file, for the errors that blame it.
struct Place {
    std::string_view file;
    int line = 0;
    [[noreturn]] void fail(const std::string& cause) const {
        throw ContentError(file, line, cause);
    }
};

// The line without its comment, in lower case, and with a space for each separator.
std::string normalise(std::string_view line) {
    std::string plain = lower_case(line.substr(0, line.find('#')));
    std::replace_if(
        plain.begin(), plain.end(), [](char c) { return c == ',' || c == ';' || c == '+'; }, ' ');
    return plain;
}

int parse_ticks(std::string_view word, int room, const Place& place) {
    unsigned ticks = 0;
    // "30.0" is 30, but "30.000" may be thirty thousand.
    const bool point_zero = word.size() > 2 && word.ends_with(".0");
    const char* const last = word.data() + word.size() - (point_zero ? 2 : 0);
    const auto [end, error] = std::from_chars(&word.front(), last, ticks);
    if (end != last) {
        place.fail("a line starts with a whole number of ticks, as in '30 left fire', not with " +
                   in_quotes(word));
    }
    if (error != std::errc{} || ticks > static_cast<unsigned>(room)) {
        place.fail("the script is longer than " + std::to_string(max_ticks) + " ticks");
    }
    if (ticks == 0) {
        place.fail("the number is how many ticks the buttons are held for, so it cannot be 0");
    }
    return static_cast<int>(ticks);
}

Button parse_button(std::string_view word, const Place& place) {
    if (word.find_first_not_of("0123456789") == std::string_view::npos) {
        place.fail(in_quotes(word) + " is a second number; a line has one whole number of ticks, "
                                     "with no comma or space in it");
    }
    if (!is_among(word, button_words)) {
        const std::vector<std::string> names(button_words.begin(), button_words.end());
        place.fail("unknown button " + in_quotes(word) + suggestion(word, names));
    }
    return static_cast<Button>(position_of(word, button_words));
}

// Holds a key for as much of the time between two decisions as the stick is pushed.
Input with_keys(Input wish, int tick, int pace) {
    const auto tapped = [&](int push) { return 2 * push * pace > 127 * (2 * tick + 1); };
    Input keys{wish.buttons};
    keys.set(Button::right, wish.held(Button::right) || tapped(wish.x));
    keys.set(Button::left, wish.held(Button::left) || tapped(-wish.x));
    keys.set(Button::up, wish.held(Button::up) || tapped(wish.y));
    return keys.set(Button::down, wish.held(Button::down) || tapped(-wish.y));
}

class Novice {
public:
    // Inverted, so that the pilot's numbers are not the game's.
    Novice(std::uint64_t seed, const Handicap& handicap)
        : handicap_(handicap), random_{~seed}, pending_(static_cast<std::size_t>(handicap.delay)) {}

    Input operator()(const Game& game) {
        if (ticks_ % ticks_per_second == 0) {
            error_ = random_.in_sphere() * handicap_.error;
        }
        if (ticks_ % handicap_.pace == 0) {
            wish_ = game.autopilot({.pending = pending_, .error = error_});
        }
        pending_.push_back(with_keys(wish_, ticks_++ % handicap_.pace, handicap_.pace));
        const Input due = pending_.front();
        pending_.erase(pending_.begin());
        return due;
    }

private:
    Handicap handicap_;
    Random random_;
    std::vector<Input> pending_;
    Vec3 error_{};
    Input wish_{};
    int ticks_ = 0;
};

} // namespace

InputScript::InputScript(std::string_view text, std::string_view file) {
    Place place{file};
    int end = 0;
    while (!text.empty()) {
        ++place.line;
        const std::string plain = normalise(take_line(text));
        const std::vector<std::string_view> words = split_words(plain);
        if (words.empty()) {
            continue;
        }
        end += parse_ticks(words.front(), max_ticks - end, place);
        Input input;
        for (const std::string_view word : std::span(words).subspan(1)) {
            input.set(parse_button(word, place));
        }
        steps_.push_back({end, input});
    }
    if (steps_.empty()) {
        throw ContentError(file, 0, "the script is empty; write lines such as '30 left fire'");
    }
}

Input InputScript::at(int tick) const {
    const auto step = std::partition_point(steps_.begin(), steps_.end(),
                                           [tick](const Step& each) { return each.end <= tick; });
    return step == steps_.end() ? Input{} : step->input;
}

Pilot auto_pilot() {
    return [](const Game& game) { return game.autopilot(); };
}

Pilot expert_pilot() {
    return [](const Game& game) { return game.autopilot({.for_score = true}); };
}

Pilot novice_pilot(std::uint64_t seed, const Handicap& handicap) {
    return Novice(seed, handicap);
}

Pilot random_pilot(std::uint64_t seed) {
    // Inverted, so that the pilot's numbers are not the game's.
    return [random = Random{~seed}, input = Input{}, hold = 0](const Game& /*game*/) mutable {
        if (hold == 0) {
            input.buttons = static_cast<std::uint16_t>(random.below(1 << button_count));
            hold = 1 + random.below(30);
        }
        --hold;
        return input;
    };
}

Pilot script_pilot(InputScript script) {
    return [script = std::move(script), tick = 0](const Game& /*game*/) mutable {
        return script.at(tick++);
    };
}

} // namespace halfspace
