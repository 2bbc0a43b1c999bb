// Every built-in file, saved again as people and their editors would, gives the same arcade.
#include "arcade/ui/logo.hpp"
#include "audio/mixer.hpp"
#include "content/text/label.hpp"
#include "content/text/text.hpp"
#include "game/pilot.hpp"
#include "games/games.hpp"
#include "support/canvas.hpp"
#include "support/catch.hpp"
#include "support/effort.hpp"
#include "support/faults.hpp"

#include <cctype>

using namespace halfspace;

namespace {

using Change = std::function<std::string(const std::string& text)>;

std::string replaced(const std::string& text, char letter, const std::string& with) {
    std::string result;
    for (const char each : text) {
        result += each == letter ? with : std::string{each};
    }
    return result;
}

// The built-in files are ASCII.
std::string as_utf16(const std::string& text, bool big_endian) {
    std::string bytes = big_endian ? "\xfe\xff" : "\xff\xfe";
    for (const char letter : text) {
        bytes += {big_endian ? '\0' : letter, big_endian ? letter : '\0'};
    }
    return bytes;
}

std::string capitals(std::string text) {
    for (char& letter : text) {
        letter = static_cast<char>(std::toupper(letter));
    }
    return text;
}

/// `text` with each comment, string, word, number and other character put through `change`.
std::string with_tokens(const std::string& text, const Change& change) {
    const auto in_word = [](char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter == '.' || letter == '-';
    };
    std::string result;
    for (std::size_t at = 0, end = 1; at < text.size(); at = end++) {
        const char first = text[at];
        if (first == '#') {
            end = text.find('\n', at);
        } else if (first == '"' || first == '\'') {
            const std::string three(3, first);
            const std::string mark = text.compare(at, 3, three) == 0 ? three : std::string{first};
            end = at + mark.size();
            while (text.compare(end, mark.size(), mark) != 0) {
                end += first == '"' && text[end] == '\\' ? 2U : 1U;
            }
            end += mark.size();
        } else {
            while (in_word(first) && in_word(text[end])) {
                ++end;
            }
        }
        result += change(text.substr(at, end - at));
    }
    return result;
}

bool is_whole_number(const std::string& token) {
    return std::isdigit(token.back()) != 0 &&
           token.find_first_not_of("-0123456789_") == std::string::npos;
}

bool is_grid_or_tune(const std::string& token) {
    return token.size() > 2 && (token[0] == '\'' || token.starts_with("\"\"\""));
}

struct Way {
    const char* name;
    /// For the whole of each file, or else for each token.
    Change file;
    Change token{};
    const char* folder = "";
};

// A legend's symbol, as in `p`, `"p"` and `p.hint`, keeps its case. So do the braces of a hint.
std::string shouted(const std::string& token) {
    if (token.size() == 1 || (token[0] == '"' && token.size() == 3) || is_grid_or_tune(token) ||
        token.find('{') != std::string::npos) {
        return token;
    }
    return token[1] == '.' ? token[0] + capitals(token.substr(1)) : capitals(token);
}

std::vector<Way> ways() {
    using Text = const std::string&;
    return {
        {"a byte order mark and CRLF",
         [](Text text) { return "\xef\xbb\xbf" + replaced(text, '\n', "\r\n"); }},
        {"CR, and none at the end",
         [](Text text) { return replaced(text.substr(0, text.size() - 1), '\n', "\r"); }},
        {"UTF-16 and CRLF",
         [](Text text) { return as_utf16(replaced(text, '\n', "\r\n"), false); }},
        {"big-endian UTF-16", [](Text text) { return as_utf16(text, true); }},
        {"no-break spaces", [](Text text) { return replaced(text, ' ', "\u00a0"); }},
        {"blanks at the ends of lines", [](Text text) { return replaced(text, '\n', " \t\n"); }},
        {"tabs", {}, [](Text token) { return token == " " ? "\t" : token; }},
        {"tabs before the rows of maps",
         {},
         [](Text token) { return is_grid_or_tune(token) ? replaced(token, '\n', "\n\t") : token; },
         "fortress/maps/"},
        {"tabs in tunes", [](Text text) { return replaced(text, ' ', "\t"); }, {}, "audio/"},
        {"1.0 for 1", {}, [](Text token) { return is_whole_number(token) ? token + ".0" : token; }},
        {"keys and names in capitals", {}, shouted},
        {"the font in small letters", [](Text text) { return lower_case(text); }, {}, "font"},
        {"tunes in capitals", capitals, {}, "audio/"},
        {"tunes in small letters", [](Text text) { return lower_case(text); }, {}, "audio/"},
    };
}

std::string resaved(const std::string& text, const Way& way) {
    if (way.file) {
        return way.file(text);
    }
    // A digit at the start of a line is a legend's symbol, not a number.
    bool starts_line = true;
    std::string before;
    return with_tokens(text, [&](const std::string& token) {
        const bool symbol = token.size() == 1 && token != " " && (starts_line || before == "\n[");
        before = starts_line ? "\n" + token : token;
        starts_line = token == "\n";
        return symbol ? token : way.token(token);
    });
}

/// What a player could see and hear of the arcade, as numbers.
struct Impression {
    std::vector<std::uint64_t> states;
    std::vector<std::vector<Color>> frames;
    std::vector<std::int16_t> sound;
    /// Of every sound and tune, heard or not.
    std::vector<int> notes;
};

Impression impression_of(const Assets& assets) {
    Impression seen;
    Canvas canvas(320, 240);
    canvas.list = DrawList(assets);
    canvas.list.begin(canvas.width, canvas.height);
    Logo(assets).draw(canvas.list, 10, 2, 0, false);
    canvas.paint();
    seen.frames.push_back(canvas.pixels);
    Mixer mixer(assets);
    for (const GameInfo& info : all_games()) {
        const std::unique_ptr<Game> game = info.create(assets);
        for (int level = 1; level <= test::effort(3, 1); ++level) {
            game->start({.level = level});
            for (int tick = 0; tick < test::effort(300, 30); ++tick) {
                game->tick(game->autopilot());
                mixer.follow(info.name, *game);
                std::array<std::int16_t, 64> samples{};
                mixer.mix(samples);
                seen.sound.insert(seen.sound.end(), samples.begin(), samples.end());
            }
            seen.states.push_back(game->state_hash());
            seen.frames.push_back(canvas.photograph(*game, View{}));
        }
    }
    const SoundBank bank(assets);
    for (const audio::Score* score : bank.scores()) {
        for (const audio::Note& note : score->notes) {
            seen.notes.insert(seen.notes.end(), {note.start, note.length, note.pitch, note.volume});
        }
    }
    return seen;
}

} // namespace

TEST_CASE("the built-in files give the same states, frames and sound however they are saved") {
    const Assets original;
    const Impression expected = impression_of(original);
    REQUIRE(std::count(expected.sound.begin(), expected.sound.end(), 0) * 2 <
            std::ssize(expected.sound));
    for (const Way& way : ways()) {
        CAPTURE(way.name);
        Assets assets;
        int changed = 0;
        for (const std::string& path : original.paths(way.folder)) {
            const std::string bytes = resaved(original.text(path), way);
            changed += bytes != original.text(path) ? 1 : 0;
            assets.set(path, bytes);
        }
        CHECK(changed > 0);
        Impression seen;
        CHECK(fault_of([&] { seen = impression_of(assets); }) == "no fault");
        CHECK(seen.states == expected.states);
        CHECK((seen.frames == expected.frames));
        CHECK((seen.sound == expected.sound));
        CHECK((seen.notes == expected.notes));
    }
}

TEST_CASE("a line for the screen is plain, or is refused") {
    const auto caption = [](const char* text) { return read_caption(Toml::parse(text, "f")["a"]); };
    CHECK(caption("a = 'DON\u2019T\tSTOP'") == "DON'T STOP");
    CHECK(fault_of([&] {
              return caption("a = 'CAF\u00c9'");
          }).starts_with("f:1: a: the font has only ASCII"));
}

TEST_CASE("a script is read however it was typed, or its slip is named") {
    const auto script = [](const char* text) { return InputScript(decode_text(text, "s"), "s"); };
    const InputScript typed = script("\t30.0\u00a0LEFT,\tFire \r\n2");
    CHECK(typed.length() == 32);
    CHECK(typed.at(29) == Input{}.set(Button::left).set(Button::fire));
    CHECK(fault_of([&] {
              return script("1,000 left");
          }).starts_with("s:1: '000' is a second number"));
    CHECK(fault_of([&] {
              return script("1.000 left");
          }).starts_with("s:1: a line starts with a whole"));
}
