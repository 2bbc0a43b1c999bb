// Any bytes as the file of `halfspace run --input`.
#include "game/pilot.hpp"

#include "content/error.hpp"
#include "content/text/text.hpp"
#include "fuzz/target.hpp"
#include "support/effort.hpp"

#include <optional>

namespace halfspace::fuzz {
namespace {

constexpr std::string_view script_name = "moves.txt";

std::optional<InputScript> read_script(std::string_view bytes) {
    try {
        return InputScript(decode_text(bytes, script_name), script_name);
    } catch (const ContentError& error) {
        const std::string_view message = error.what();
        expect(message.starts_with(script_name), "an error names the file");
        expect(message.size() < 1000 && message.find('\n') == std::string_view::npos,
               "an error is one short line");
        return std::nullopt;
    }
}

std::string as_utf16(std::string_view text) {
    std::string wide = "\xff\xfe";
    for (const char letter : text) {
        wide += {letter, '\0'};
    }
    return wide;
}

} // namespace

Start start() {
    const std::string plain = "30 left fire\n5\n# a comment\n120 UP+action, turn_left; fire_2\n";
    return {.seeds = {bytes_of(plain), bytes_of(as_utf16(plain)),
                      bytes_of("\xef\xbb\xbf"
                               "1\tswap \r\n99999 down_2 # caf\xc3\xa9\r\n2 right")},
            .words = {"up", "down", "special", "turn_right", "_2", "100000000", "4294967296", "\r",
                      "\n", "\xfe\xff", "\xef\xbb\xbf", "\xf0\x9f\x8e\xae", "\x3c\xd8\xae\xdf"},
            .rounds = test::effort(50'000, 5000)};
}

bool run(std::span<const std::uint8_t> input) {
    const std::optional<InputScript> script = read_script(text_of(input));
    if (!script) {
        return false;
    }
    const int length = script->length();
    expect(length >= 1 && length <= max_ticks, "a script's length is within the limit");
    expect(script->at(length) == Input{}, "nothing is held after the end");

    // One more line moves the end, and changes nothing before it.
    const std::string text = decode_text(text_of(input), script_name);
    const std::optional<InputScript> longer = read_script("\xef\xbb\xbf" + text + "\r\n1 fire");
    expect(longer.has_value() == (length < max_ticks), "a line can be added up to the limit");
    if (longer) {
        expect(longer->length() == length + 1 && longer->at(length).held(Button::fire),
               "an added line comes last");
        for (const int tick : {0, length / 3, length / 2, length - 1}) {
            expect(longer->at(tick) == script->at(tick), "an added line leaves the others alone");
        }
    }
    return true;
}

} // namespace halfspace::fuzz
