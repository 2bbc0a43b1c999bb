#include "content/text/toml_text.hpp"

#include "content/error.hpp"
#include "content/text/text.hpp"

#include <algorithm>
#include <array>

namespace halfspace {
namespace {

// toml++ takes a hundred bytes for a value, and searches a list of all tables at each heading and
// at each dot in a key. Every value that is read carries a copy of the keys above it.
constexpr std::size_t max_toml_values = 1'000'000;
constexpr std::size_t max_toml_paths = 100'000;
constexpr std::size_t max_key_length = 128;

/// What a word processor puts in the place of an ASCII mark.
struct FancyMark {
    std::string_view text;
    char plain;
};

constexpr std::array<FancyMark, 8> fancy_marks{{{"\u2018", '\''},
                                                {"\u2019", '\''},
                                                {"\u201c", '"'},
                                                {"\u201d", '"'},
                                                {"\u201e", '"'},
                                                {"\u2013", '-'},
                                                {"\u2014", '-'},
                                                {"\u2212", '-'}}};

const FancyMark* fancy_mark_at(std::string_view text) {
    const auto* const found =
        std::find_if(fancy_marks.begin(), fancy_marks.end(),
                     [&](const FancyMark& mark) { return text.starts_with(mark.text); });
    return found == fancy_marks.end() ? nullptr : found;
}

std::string cure_for(const FancyMark& mark) {
    return std::string(mark.text) + (mark.plain == '-' ? " is a dash" : " is a curly quote") +
           "; write a plain " + mark.plain;
}

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool in_bare_word(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           is_digit(letter) || letter == '_' || letter == '-';
}

bool continues_character(char letter) {
    return (static_cast<unsigned char>(letter) & 0xc0) == 0x80;
}

/// Where the string that opens at `start` has ended, or the end of `text`.
std::size_t skip_string(std::string_view text, std::size_t start) {
    const char quote = text[start];
    const bool multi_line = text.substr(start, 3) == std::string(3, quote);
    const std::string_view mark = text.substr(start, multi_line ? 3 : 1);
    std::size_t at = start + mark.size();
    while (at < text.size() && !text.substr(at).starts_with(mark) &&
           (multi_line || text[at] != '\n')) {
        at += quote == '"' && text[at] == '\\' ? 2 : 1;
    }
    // Quotes that run on from the closing three are still part of a multi-line string.
    return std::min(multi_line ? text.find_first_not_of(quote, at) : at + 1, text.size());
}

/// One pass over what stands outside quotes and comments.
class BareText {
public:
    BareText(std::string_view text, std::string_view file) : text_(text), file_(file) {}

    std::string prepare() {
        std::string prepared(text_);
        while (at_ < text_.size()) {
            const char letter = text_[at_];
            std::size_t end = at_ + 1;
            if (letter == '#') {
                end = text_.find('\n', at_);
            } else if (letter == '"' || letter == '\'') {
                end = skip_string(text_, at_);
                note_word(end - at_);
            } else if (in_bare_word(letter)) {
                while (end < text_.size() && in_bare_word(text_[end])) {
                    ++end;
                }
                note_word(end - at_);
                if (end - at_ > 1) {
                    prepared.replace(at_, end - at_, lower_case(text_.substr(at_, end - at_)));
                }
            } else {
                mark(letter);
            }
            at_ = end;
        }
        return prepared;
    }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw ContentError(file_, line_at(text_, at_), cause);
    }

    void require_at_most(std::size_t count, std::size_t most, const char* what) const {
        if (count > most) {
            fail("over the limit of " + std::to_string(most) + " " + what);
        }
    }

    void note_word(std::size_t length) {
        longest_word_ = std::max(longest_word_, length);
        in_item_ = true;
    }

    void mark(char letter) {
        if (static_cast<unsigned char>(letter) >= 0x80) {
            fail_not_ascii();
        } else if (letter == '.') {
            ++dots_;
        } else if (letter == '=') {
            end_key();
            after_equals_ = true;
        } else if (letter == '[' && depth_ == 0 && !after_equals_) {
            in_heading_ = true;
        } else if (letter == ']' && in_heading_) {
            ++dots_;
            ++values_;
            end_key();
            in_heading_ = false;
        } else if (letter == '[' || letter == '{') {
            ++depth_;
            ++values_;
        } else if (letter == ']' || letter == '}') {
            depth_ -= depth_ > 0 ? 1 : 0;
            end_item();
        } else if (letter == ',' || letter == '\n') {
            after_equals_ = after_equals_ && letter == ',';
            end_item();
        }
        // toml++ recurses once for each bracket, and for each dot in a key.
        if (std::max(dots_, depth_) > max_toml_depth) {
            fail("nested more than " + std::to_string(max_toml_depth) + " deep");
        }
        require_at_most(values_, max_toml_values, "values in a file");
    }

    void end_key() {
        require_at_most(longest_word_, max_key_length, "bytes in a key");
        paths_ += static_cast<std::size_t>(dots_);
        require_at_most(paths_, max_toml_paths, "[headings] and dots in keys");
        in_item_ = false;
        end_item();
    }

    void end_item() {
        values_ += in_item_ ? 1 : 0;
        in_item_ = false;
        longest_word_ = 0;
        dots_ = 0;
    }

    // Some of these would reach undefined behaviour in toml++'s test for white space.
    [[noreturn]] void fail_not_ascii() const {
        if (const FancyMark* const fancy = fancy_mark_at(text_.substr(at_))) {
            fail(cure_for(*fancy));
        }
        std::size_t end = at_ + 1;
        while (end < text_.size() && continues_character(text_[end])) {
            ++end;
        }
        fail("a character that is not ASCII, " + in_quotes(text_.substr(at_, end - at_)) +
             ", stands outside quotes; is it a curly quote, a dash or a wide space?");
    }

    std::string_view text_;
    std::string_view file_;
    std::size_t at_ = 0;
    std::size_t values_ = 0;
    std::size_t paths_ = 0;
    int depth_ = 0;
    bool in_heading_ = false;
    bool after_equals_ = false;
    // Of the key or value that is being passed.
    int dots_ = 0;
    std::size_t longest_word_ = 0;
    bool in_item_ = false;
};

/// The first value that is written as "= 1,5", or empty.
std::string_view decimal_comma_in(std::string_view line) {
    for (std::size_t at = 0; at < line.size() && line[at] != '#';) {
        if (line[at] == '=') {
            const std::size_t start = line.find_first_not_of(" \t", at + 1);
            const std::size_t comma = line.find_first_not_of("+-0123456789", start);
            if (comma < line.size() - 1 && comma > start && line[comma] == ',' &&
                is_digit(line[comma + 1])) {
                return line.substr(start, line.find_first_not_of("0123456789", comma + 1) - start);
            }
        }
        at = line[at] == '"' || line[at] == '\'' ? skip_string(line, at) : at + 1;
    }
    return {};
}

/// What is wrong with a `word` that stands where a value should, or empty.
std::string explain_value(std::string_view word) {
    const auto is_one_of = [&](std::initializer_list<std::string_view> words) {
        return std::any_of(words.begin(), words.end(),
                           [&](std::string_view each) { return same_letters(each, word); });
    };
    if (word.empty() || is_one_of({"true", "false"})) {
        return "";
    }
    if (is_one_of({"yes", "no", "on", "off"})) {
        return in_quotes(word) + " is not a value; write true or false, or put text in quotes";
    }
    const std::string_view digits = word.substr(word[0] == '-' || word[0] == '+' ? 1 : 0);
    if (digits.starts_with('.') || (digits.ends_with('.') && is_digit(digits[0]))) {
        return in_quotes(word) + " needs a digit on each side of its point, as in 0.5 and 2.0";
    }
    if (word[0] == '#' || (in_bare_word(word[0]) && !digits.empty() && !is_digit(digits[0]))) {
        return in_quotes(word) + " is text, so it needs quotes round it";
    }
    return "";
}

} // namespace

std::string prepare_toml(std::string_view text, std::string_view file) {
    if (text.size() > max_text_bytes) {
        throw ContentError(
            file, 0, "the text is over the limit of " + std::to_string(max_text_bytes) + " bytes");
    }
    return BareText(text, file).prepare();
}

Spellings changed_words(std::string_view text, std::string_view prepared) {
    Spellings spellings;
    for (std::size_t start = 0, end = 0; start < text.size(); start = ++end) {
        while (end < text.size() && in_bare_word(text[end])) {
            ++end;
        }
        const std::string_view word = text.substr(start, end - start);
        if (const std::string_view small = prepared.substr(start, word.size()); small != word) {
            spellings.emplace(small, word);
        }
    }
    return spellings;
}

std::string explain_toml_error(std::string_view line, std::size_t column) {
    constexpr std::string_view word_ends = " \t=,;[]{}";
    std::size_t at = 0;
    for (; at < line.size() && (column > 1 || continues_character(line[at])); ++at) {
        column -= continues_character(line[at]) ? 0 : 1;
    }
    if (trim(line).starts_with("```")) {
        return "``` is a page's mark for code, and no part of the file; delete the line";
    }
    if (const std::string_view number = decimal_comma_in(line); !number.empty()) {
        return in_quotes(number) + " has a comma; write decimals with a point, and thousands "
                                   "with no mark";
    }
    const std::string_view rest = line.substr(at);
    if (rest.starts_with(';') || rest.starts_with("//")) {
        return "a comment starts with '#', and a line ends with no ';'";
    }
    if (rest.starts_with(':')) {
        return "write '=' between a key and its value, not ':'";
    }
    // A string that is still open at the end of its line may have been closed by a curly quote.
    for (std::size_t back = line.size(); rest.empty() && back-- > 0;) {
        if (const FancyMark* const fancy = fancy_mark_at(line.substr(back));
            fancy != nullptr && fancy->plain != '-') {
            return cure_for(*fancy);
        }
    }
    const std::size_t start = line.substr(0, at).find_last_of(word_ends) + 1;
    const std::size_t end = std::min(line.find_first_of(word_ends, at), line.size());
    const std::string_view before = trim(line.substr(0, start));
    const bool in_list = before.find('=') != std::string_view::npos &&
                         (before.ends_with('[') || before.ends_with(',')) &&
                         !trim(line.substr(end)).starts_with('=');
    return before.ends_with('=') || in_list ? explain_value(line.substr(start, end - start)) : "";
}

std::string with_plain_marks(std::string text) {
    std::size_t kept = 0;
    for (std::size_t at = 0; at < text.size(); ++kept) {
        const FancyMark* const fancy =
            text[at] == '\xe2' ? fancy_mark_at(std::string_view(text).substr(at)) : nullptr;
        text[kept] = fancy != nullptr ? fancy->plain : text[at];
        at += fancy != nullptr ? fancy->text.size() : 1;
    }
    text.resize(kept);
    return text;
}

} // namespace halfspace
