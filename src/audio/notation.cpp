#include "audio/score_file.hpp"

#include "content/error.hpp"
#include "content/text/text.hpp"

#include <algorithm>
#include <charconv>

namespace halfspace::audio {
namespace {

constexpr int highest_key = 127;
constexpr std::size_t max_notes_in_all = 2'000'000;
constexpr std::string_view name_characters = "abcdefghijklmnopqrstuvwxyz0123456789_";

std::string count_of(int count, const std::string& thing) {
    return std::to_string(count) + " " + thing + (count == 1 ? "" : "s");
}

// Builds a phrase a word at a time. A word is WHAT[?][:STEPS][*TIMES].
class Reader {
public:
    Reader(const std::string& file, const Vocabulary& vocabulary)
        : file_(file), vocabulary_(vocabulary) {}

    void read(std::string_view word, int line) {
        word_ = word;
        small_word_ = lower_case(word);
        rest_ = small_word_;
        line_ = line;
        if (word == "|") {
            if (phrase.steps % vocabulary_.bar != 0) {
                fail("this bar line comes after " + vocabulary_.in_bars(phrase.steps) +
                     "; a bar has " + count_of(vocabulary_.bar, "step"));
            }
            return;
        }
        const bool is_tie = take('-');
        const std::string_view name = rest_.substr(0, rest_.find_first_not_of(name_characters));
        // A sound or a phrase may be called "a1". With a capital, that is still the note.
        const bool shadowed = word.starts_with(name) && knows(name);
        const bool is_chord =
            (is_note(name) && !shadowed) || rest_.substr(name.size()).starts_with('#');
        Phrase part = is_tie || take('.')          ? Phrase{{}, 1}
                      : is_name(name) && !is_chord ? named(name)
                                                   : chord();
        read_suffixes(part);
        const int times = take('*') ? number(1, 1000) : 1;
        if (!rest_.empty()) {
            fail(in_quotes(word_.substr(word_.size() - rest_.size())) +
                 " is out of place; the order is as in 'C4?:2*3'");
        }
        if (!is_tie) {
            end_ties();
        } else if (phrase.steps == 0) {
            fail("there is no note before it to hold");
        }
        tied_ += is_tie ? part.steps * times : 0;
        if (part.marks.empty()) {
            require_room(0, part.steps * times);
            phrase.steps += part.steps * times;
            return;
        }
        for (int time = 0; time < times; ++time) {
            append(part);
        }
    }

    // Lengthens the notes that ended where the last run of ties began, once for the whole run.
    void end_ties() {
        for (auto mark = phrase.marks.rbegin(); tied_ > 0 && mark != phrase.marks.rend() &&
                                                mark->start + mark->steps == phrase.steps - tied_;
             ++mark) {
            mark->steps += tied_;
        }
        tied_ = 0;
    }

    Phrase phrase;

private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw ContentError(file_, line_, in_quotes(word_) + ": " + cause);
    }

    bool take(char sign) {
        const bool found = rest_.starts_with(sign);
        rest_.remove_prefix(found ? 1 : 0);
        return found;
    }

    int number(int low, int high) {
        int value = 0;
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
        if (error != std::errc{} || value < low || value > high) {
            fail("expected a number from " + std::to_string(low) + " to " + std::to_string(high) +
                 " after " + in_quotes(word_.substr(0, word_.size() - rest_.size())));
        }
        rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
        return value;
    }

    Phrase chord() {
        constexpr std::string_view letters = "c d ef g a b";
        Phrase part{{}, 1};
        do {
            const std::size_t letter = rest_.empty() ? letters.size() : letters.find(rest_.front());
            if (letter >= letters.size()) {
                fail("expected a note such as C4, F#3 or Bb5");
            }
            rest_.remove_prefix(1);
            const int accidental = take('#') ? 1 : take('b') ? -1 : 0;
            const int octave = number(0, 8);
            part.marks.push_back(
                {.key = 12 * (octave + 1) + static_cast<int>(letter) + accidental});
        } while (take('+'));
        return part;
    }

    [[nodiscard]] bool knows(std::string_view name) const {
        return vocabulary_.phrases.contains(name) ||
               (vocabulary_.bank != nullptr &&
                vocabulary_.bank->sound(vocabulary_.set, name) != nullptr);
    }

    Phrase look_up(std::string_view name) const {
        if (const auto found = vocabulary_.phrases.find(name); found != vocabulary_.phrases.end()) {
            return found->second;
        }
        const SoundBank* const bank = vocabulary_.bank;
        const Score* const sound = bank != nullptr ? bank->sound(vocabulary_.set, name) : nullptr;
        if (sound == nullptr) {
            fail_unknown(name);
        }
        return {{Mark{.sound = sound}}, 1};
    }

    Phrase named(std::string_view name) {
        rest_.remove_prefix(name.size());
        Phrase part = look_up(name);
        const int shift = take('+') ? number(0, 48) : take('-') ? -number(0, 48) : 0;
        for (Mark& mark : part.marks) {
            mark.key += shift;
            if (mark.key < 0 || mark.key > highest_key) {
                fail("this moves a note out of hearing");
            }
        }
        return part;
    }

    [[noreturn]] void fail_unknown(std::string_view name) const {
        std::vector<std::string> known;
        if (vocabulary_.bank != nullptr) {
            known = vocabulary_.bank->sound_names(vocabulary_.set);
        }
        for (const auto& entry : vocabulary_.phrases) {
            known.push_back(entry.first);
        }
        const std::string nearest = nearest_word(name, known);
        // One or two letters are near to many names, and more likely a slip for a note.
        fail(
            nearest.empty() || name.size() <= 2
                ? "expected a note such as C4, F#3 or Bb5; no sound or earlier phrase has this name"
                : "no sound or earlier phrase has this name; did you mean " + in_quotes(nearest) +
                      "?");
    }

    void read_suffixes(Phrase& part) {
        const int volume = take('?') ? unity / 2 : unity;
        const int stretch = take(':') ? number(1, 1000) : 1;
        require_room(part.marks.size(), part.steps * stretch);
        part.steps *= stretch;
        for (Mark& mark : part.marks) {
            mark.start *= stretch;
            mark.steps *= stretch;
            mark.volume = scale(mark.volume, volume);
        }
    }

    void require_room(std::size_t notes, int steps) const {
        if (phrase.marks.size() + notes > max_notes || phrase.steps + steps > int{max_notes}) {
            fail("this makes more than " + std::to_string(max_notes) + " notes or steps");
        }
    }

    void append(const Phrase& part) {
        require_room(part.marks.size(), part.steps);
        for (Mark mark : part.marks) {
            mark.start += phrase.steps;
            phrase.marks.push_back(mark);
        }
        phrase.steps += part.steps;
    }

    const std::string& file_;
    const Vocabulary& vocabulary_;
    std::string_view word_;
    std::string small_word_;
    /// What is still to be read of `small_word_`.
    std::string_view rest_;
    int line_ = 0;
    int tied_ = 0;
};

} // namespace

std::string Vocabulary::in_bars(int steps) const {
    const std::string bars = count_of(steps / bar, "bar");
    const std::string rest = count_of(steps % bar, "step");
    return steps < bar ? rest : steps % bar == 0 ? bars : bars + " and " + rest;
}

bool is_name(std::string_view word) {
    return !word.empty() && word.front() >= 'a' && word.front() <= 'z' &&
           word.find_first_not_of(name_characters) == std::string_view::npos;
}

bool is_note(std::string_view word) {
    const std::string small = lower_case(word);
    return (small.size() == 2 || (small.size() == 3 && small[1] == 'b')) && small[0] >= 'a' &&
           small[0] <= 'g' && small.back() >= '0' && small.back() <= '9';
}

void NoteCount::add(std::size_t notes, const Toml& value) {
    notes_ += notes;
    if (notes_ > max_notes_in_all) {
        value.fail("all phrases, sounds and tunes together have more than " +
                   std::to_string(max_notes_in_all) + " notes");
    }
}

Phrase read_phrase(const Toml& value, const Vocabulary& vocabulary) {
    const std::string text = value.text();
    // Counted from the end, because TOML drops a newline that follows the opening quotes.
    int line = value.last_line() - static_cast<int>(std::count(text.begin(), text.end(), '\n'));
    Reader reader(value.file(), vocabulary);
    for (std::string_view rest = text; !rest.empty();) {
        for (const std::string_view word : split_words(take_line(rest))) {
            reader.read(word, std::max(line, value.line()));
        }
        ++line;
    }
    reader.end_ties();
    if (reader.phrase.steps == 0) {
        value.fail("it has no notes");
    }
    return std::move(reader.phrase);
}

} // namespace halfspace::audio
