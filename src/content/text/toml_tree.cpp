#include "content/text/toml_tree.hpp"

#include "content/error.hpp"
#include "content/text/text.hpp"

// Header-only, so that a cross build needs no library built for its target.
#define TOML_HEADER_ONLY 1
#define TOML_ENABLE_FORMATTERS 0
#define TOML_MAX_NESTED_VALUES 32
// Some of its assertions fail on malformed files that it goes on to report properly. They must
// neither abort nor, as they would with NDEBUG, become promises to the optimiser.
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <tuple>

namespace halfspace {
namespace {

// toml++ recurses once for each bracket and each dot in a key, takes a hundred bytes for a value,
// and searches a list of all tables at each heading and each dot. Every value that is read carries
// a copy of the keys above it.
constexpr int max_toml_depth = 32;
constexpr std::size_t max_toml_values = 1'000'000;
constexpr std::size_t max_toml_paths = 100'000;
constexpr std::size_t max_key_length = 128;

constexpr std::string_view word_letters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";

// What a word processor puts in the place of ASCII's marks.
constexpr std::array<Replacement, 8> fancy_marks{{{"\u2018", "'"},
                                                  {"\u2019", "'"},
                                                  {"\u201c", "\""},
                                                  {"\u201d", "\""},
                                                  {"\u201e", "\""},
                                                  {"\u2013", "-"},
                                                  {"\u2014", "-"},
                                                  {"\u2212", "-"}}};

/// What to do about the character that `text` starts with, if it is a usual one to be pasted.
std::string explain_character(std::string_view text) {
    for (const auto& [fancy, plain] : fancy_marks) {
        if (text.starts_with(fancy)) {
            return std::string(fancy) + (plain == "-" ? " is a dash" : " is a curly quote") +
                   "; write a plain " + std::string(plain);
        }
    }
    return text.starts_with("\ufffd") ? "a byte here is not UTF-8; save the file as UTF-8" : "";
}

/// Words as the file first spells them, by their small letters.
using Spellings = std::map<std::string, std::string_view, std::less<>>;

/// The one pass before toml++. It holds the text to the limits, and makes the letters small in each
/// word outside quotes, but for words of one letter: those are the symbols of legends. Every byte
/// stays in its place.
class Prepass {
public:
    Prepass(std::string_view text, std::string_view file) : folded(text), text_(text), file_(file) {
        while (at_ < text.size()) {
            std::size_t end = std::min(text.find_first_not_of(word_letters, at_), text.size());
            if (end > at_) {
                fold(text.substr(at_, end - at_));
            } else if (text[at_] == '"' || text[at_] == '\'') {
                end = end_of_string();
            } else {
                mark(text[at_]);
                at_ = text[at_] == '#' ? text.find('\n', at_) : at_ + 1;
                continue;
            }
            item_.start = std::min(item_.start, at_);
            item_.longest_word = std::max(item_.longest_word, end - at_);
            at_ = end;
        }
    }

    std::string folded;
    Spellings spellings;
    /// Whether two keys differ in case alone, so that case must count after all.
    bool case_counts = false;

private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw ContentError(file_, line_at(text_, at_), cause);
    }

    [[nodiscard]] int depth() const { return static_cast<int>(keys_.size()) - 1; }

    void require_at_most(std::size_t count, std::size_t most, const char* what) const {
        if (count > most) {
            fail(over_the_limit(most, what));
        }
    }

    void fold(std::string_view word) {
        if (const std::string small = lower_case(word); word.size() > 1 && small != word) {
            folded.replace(at_, word.size(), small);
            spellings.emplace(small, word);
        }
    }

    [[nodiscard]] std::size_t end_of_string() const {
        const char quote = text_[at_];
        const bool multi_line = text_.substr(at_, 3) == std::string(3, quote);
        const std::string_view closing = text_.substr(at_, multi_line ? 3 : 1);
        std::size_t at = at_ + closing.size();
        while (at < text_.size() && !text_.substr(at).starts_with(closing) &&
               (multi_line || text_[at] != '\n')) {
            at += quote == '"' && text_[at] == '\\' ? 2 : 1;
        }
        // Quotes that run on from the closing three are still part of a multi-line string.
        return std::min(multi_line ? text_.find_first_not_of(quote, at) : at + 1, text_.size());
    }

    void mark(char letter) {
        // Some of these would reach undefined behaviour in toml++'s test for white space.
        if (static_cast<unsigned char>(letter) >= 0x80) {
            const std::string cure = explain_character(text_.substr(at_));
            fail(cure.empty() ? "a character that is not ASCII stands outside quotes" : cure);
        } else if (letter == '.') {
            ++item_.dots;
        } else if (letter == '=') {
            end_key(&keys_.back());
            after_equals_ = true;
        } else if (letter == '[' && depth() == 0 && !after_equals_) {
            in_heading_ = true;
            keys_.front().clear();
        } else if (letter == ']' && in_heading_) {
            // Any other heading may come again.
            const bool only_once = item_.dots++ == 0 && !text_.substr(at_).starts_with("]]");
            end_key(only_once ? &headings_ : nullptr);
            ++values_;
            in_heading_ = false;
        } else if (letter == '[' || letter == '{') {
            keys_.emplace_back();
            ++values_;
        } else if (letter == ']' || letter == '}' || letter == ',' || letter == '\n') {
            if (depth() > 0 && (letter == ']' || letter == '}')) {
                keys_.pop_back();
            }
            after_equals_ = after_equals_ && letter != '\n';
            values_ += item_.longest_word > 0 ? 1 : 0;
            item_ = {};
        }
        if (std::max(item_.dots, depth()) > max_toml_depth) {
            fail("nested more than " + std::to_string(max_toml_depth) + " deep");
        }
        require_at_most(values_, max_toml_values, "values in a file");
    }

    void end_key(Spellings* siblings) {
        require_at_most(item_.longest_word, max_key_length, "bytes in a key");
        paths_ += static_cast<std::size_t>(item_.dots);
        require_at_most(paths_, max_toml_paths, "[headings] and dots in keys");
        if (siblings != nullptr && item_.start < at_) {
            const std::string_view key = trim(text_.substr(item_.start, at_ - item_.start));
            case_counts |=
                siblings->emplace(folded.substr(item_.start, key.size()), key).first->second != key;
        }
        item_ = {};
    }

    std::string_view text_;
    std::string_view file_;
    std::size_t at_ = 0;
    std::size_t values_ = 0;
    std::size_t paths_ = 0;
    bool in_heading_ = false;
    bool after_equals_ = false;
    /// The file's headings; and the keys under the present one, and in each bracket that is open.
    Spellings headings_;
    std::vector<Spellings> keys_ = std::vector<Spellings>(1);
    /// The key or value that is being passed.
    struct {
        std::size_t start = std::string_view::npos;
        std::size_t longest_word = 0;
        int dots = 0;
    } item_;
};

/// The cure for a usual slip at a `column` of `line`, which counts characters from 1; or empty.
std::string explain_slip(std::string_view line, std::size_t column) {
    const auto is_digit = [&](std::size_t at) {
        return at < line.size() && line[at] >= '0' && line[at] <= '9';
    };
    const auto continues = [&](std::size_t at) { return (line[at] & 0xc0) == 0x80; };
    std::size_t at = 0;
    for (; at < line.size() && (column > 1 || continues(at)); ++at) {
        column -= continues(at) ? 0 : 1;
    }
    const std::string_view rest = line.substr(at);
    if (rest.starts_with("```")) {
        return "``` is a page's mark for code, and no part of the file; delete the line";
    }
    if (rest.starts_with(';') || rest.starts_with("//")) {
        return "a comment starts with '#', and a line ends with no ';'";
    }
    if (rest.starts_with(':')) {
        return "write '=' between a key and its value, not ':'";
    }
    // A string that is still open at the end of its line may have been closed by a curly quote.
    if (const std::size_t last = line.rfind('\xe2'); rest.empty() && last < line.size()) {
        return explain_character(line.substr(last));
    }
    // Between braces, toml++ has taken the digits after the comma for the next key.
    const std::size_t comma =
        line.rfind(',', rest.starts_with(',') && is_digit(at + 1) ? at : at - 1);
    if (comma < line.size() && is_digit(comma - 1) && is_digit(comma + 1)) {
        const std::size_t start = line.find_last_not_of("+-0123456789", comma - 1) + 1;
        if (trim(line.substr(0, start)).ends_with('=')) {
            return in_quotes(line.substr(start,
                                         line.find_first_not_of("0123456789", comma + 1) - start)) +
                   " has a comma; write decimals with a point, and thousands with no mark";
        }
    }
    constexpr std::string_view word_ends = " \t=,;[]{}";
    const std::size_t start = line.substr(0, at).find_last_of(word_ends) + 1;
    const std::string_view word = line.substr(start, line.find_first_of(word_ends, at) - start);
    const std::string_view before = trim(line.substr(0, start));
    const std::string small = lower_case(word);
    if (word.empty() || small == "true" || small == "false" ||
        before.find('=') == std::string_view::npos ||
        before.find_last_of("=[,") != before.size() - 1 ||
        trim(line.substr(start + word.size())).starts_with('=')) {
        return "";
    }
    if (small == "yes" || small == "no" || small == "on" || small == "off") {
        return in_quotes(word) + " is not a value; write true or false, or put text in quotes";
    }
    if (word.starts_with('.') || word.starts_with("-.") ||
        (word.ends_with('.') && is_digit(start + word.size() - 2))) {
        return in_quotes(word) + " needs a digit on each side of its point, as in 0.5 and 2.0";
    }
    const bool text = word[0] == '#' || (small[0] >= 'a' && small[0] <= 'z');
    return text ? in_quotes(word) + " is text, so it needs quotes round it" : "";
}

TomlNode convert(const toml::node& source, std::string_view file, int depth) {
    TomlNode node;
    node.line = static_cast<int>(source.source().begin.line);
    node.column = static_cast<int>(source.source().begin.column);
    node.last_line = static_cast<int>(source.source().end.line);
    node.end_column = static_cast<int>(source.source().end.column);
    if (depth > max_toml_depth) {
        throw ContentError(file, node.line,
                           "nested more than " + std::to_string(max_toml_depth) + " deep");
    }
    if (const auto* table = source.as_table()) {
        node.children.reserve(table->size());
        for (const auto& [key, child] : *table) {
            node.children.push_back(convert(child, file, depth + 1));
            node.children.back().key = key.str();
        }
        std::sort(node.children.begin(), node.children.end(),
                  [](const TomlNode& a, const TomlNode& b) {
                      return std::tie(a.line, a.column, a.key) < std::tie(b.line, b.column, b.key);
                  });
        node.index_keys();
    } else if (const auto* array = source.as_array()) {
        node.value = TomlNode::List{};
        node.children.reserve(array->size());
        for (const toml::node& child : *array) {
            node.children.push_back(convert(child, file, depth + 1));
        }
    } else if (const auto* flag = source.as_boolean()) {
        node.value = flag->get();
    } else if (const auto* integer = source.as_integer()) {
        node.value = integer->get();
    } else if (const auto* number = source.as_floating_point()) {
        node.value = number->get();
    } else if (const auto* text = source.as_string()) {
        node.value = replace_all(text->get(), fancy_marks);
    } else {
        node.value = TomlNode::Date{};
    }
    return node;
}

void respell(TomlNode& node, const Spellings& spellings) {
    if (const auto found = spellings.find(node.key); found != spellings.end()) {
        node.spelling = found->second;
    }
    for (TomlNode& child : node.children) {
        respell(child, spellings);
    }
}

} // namespace

void TomlNode::index_keys() {
    by_key.resize(children.size());
    std::iota(by_key.begin(), by_key.end(), 0U);
    std::sort(by_key.begin(), by_key.end(),
              [&](std::uint32_t a, std::uint32_t b) { return children[a].key < children[b].key; });
}

TomlNode* TomlNode::find(std::string_view wanted) {
    const auto found = std::partition_point(by_key.begin(), by_key.end(), [&](std::uint32_t index) {
        return children[index].key < wanted;
    });
    return found != by_key.end() && children[*found].key == wanted ? &children[*found] : nullptr;
}

TomlNode parse_toml_tree(std::string_view text, std::string_view file) {
    if (text.size() > max_text_bytes) {
        throw ContentError(file, 0, "the text is " + over_the_limit(max_text_bytes, "bytes"));
    }
    const Prepass pass(text, file);
    try {
        TomlNode root = convert(toml::parse(pass.case_counts ? text : pass.folded), file, 0);
        if (!pass.case_counts && !pass.spellings.empty()) {
            respell(root, pass.spellings);
        }
        return root;
    } catch (const toml::parse_error& error) {
        const auto [line, column] = error.source().begin;
        std::string_view faulty;
        for (toml::source_index number = 0; number < line; ++number) {
            faulty = take_line(text);
        }
        const std::string slip = explain_slip(faulty, column);
        throw ContentError(file, static_cast<int>(line), slip.empty() ? error.description() : slip);
    }
}

} // namespace halfspace
