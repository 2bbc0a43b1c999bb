#include "content/text/text.hpp"

#include "content/error.hpp"

#include <utf8cpp/utf8.h>

#include <algorithm>
#include <array>

namespace halfspace {
namespace {

constexpr std::string_view blanks = " \t";

// Line ends, and what comes with text that is copied from a page: spaces that only look plain, and
// marks that do not show.
constexpr std::array<Replacement, 8> invisibles{{{"\r\n", "\n"},
                                                 {"\r", "\n"},
                                                 {"\u00a0", " "},
                                                 {"\u2007", " "},
                                                 {"\u2009", " "},
                                                 {"\u202f", " "},
                                                 {"\xe2\x80\x8b", ""},
                                                 {"\xef\xbb\xbf", ""}}};

std::string to_utf8(std::string_view bytes, std::string_view file) {
    std::string text;
    text.reserve(bytes.size() + 1);
    const bool big_endian = bytes.starts_with("\xfe\xff");
    if (!big_endian && !bytes.starts_with("\xff\xfe")) {
        utf8::replace_invalid(bytes.begin(), bytes.end(), std::back_inserter(text));
        return text;
    }
    std::u16string units(bytes.size() / 2, u'\0');
    for (std::size_t at = 0; at < units.size() * 2; ++at) {
        const bool high = (at % 2 == 0) == big_endian;
        units[at / 2] |=
            static_cast<char16_t>(static_cast<unsigned char>(bytes[at]) << (high ? 8 : 0));
    }
    try {
        if (bytes.size() % 2 == 0) {
            utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
            return text;
        }
    } catch (const utf8::exception&) { // NOLINT(bugprone-empty-catch): told below
    }
    throw ContentError(file, 0, "this UTF-16 text is cut short in the middle of a character");
}

} // namespace

std::string decode_text(std::string_view bytes, std::string_view file) {
    std::string text = replace_all(to_utf8(bytes, file), invisibles);
    if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
        // A file that is no text at all shows it in its header, and has no lines to speak of.
        constexpr std::size_t header = 16;
        throw ContentError(
            file, zero < header ? 0 : line_at(text, zero),
            "this is binary data, or UTF-16 with no byte order mark; save text as UTF-8");
    }
    // The end of a file, as DOS marks it.
    if (text.ends_with('\x1a')) {
        text.pop_back();
    }
    if (!text.empty() && text.back() != '\n') {
        text += '\n';
    }
    return text;
}

bool is_binary_file(std::string_view path) {
    constexpr std::array<std::string_view, 6> endings{".png",  ".jpg", ".jpeg",
                                                      ".gltf", ".glb", ".bin"};
    return is_among(lower_case(path.substr(std::min(path.rfind('.'), path.size()))), endings);
}

std::string replace_all(std::string text, std::span<const Replacement> replacements) {
    std::array<bool, 256> may_start{};
    for (const Replacement& each : replacements) {
        may_start[static_cast<unsigned char>(each.from.front())] = true;
    }
    std::size_t length = 0;
    for (std::string_view rest = text; !rest.empty();) {
        const auto found = !may_start[static_cast<unsigned char>(rest.front())]
                               ? replacements.end()
                               : std::find_if(replacements.begin(), replacements.end(),
                                              [&](const Replacement& each) {
                                                  return rest.starts_with(each.from);
                                              });
        if (found == replacements.end()) {
            text[length++] = rest.front();
            rest.remove_prefix(1);
        } else {
            length += found->to.copy(&text[length], found->to.size());
            rest.remove_prefix(found->from.size());
        }
    }
    text.resize(length);
    return text;
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

std::vector<std::string_view> split_lines(std::string_view text, std::size_t most) {
    std::vector<std::string_view> lines;
    while (!text.empty() && lines.size() < most) {
        lines.push_back(take_line(text));
    }
    return lines;
}

int line_at(std::string_view text, std::size_t position) {
    const std::string_view above = text.substr(0, position);
    return 1 + static_cast<int>(std::count(above.begin(), above.end(), '\n'));
}

std::vector<std::string_view> split_words(std::string_view text) {
    std::vector<std::string_view> words;
    for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
        words.push_back(text.substr(0, text.find_first_of(blanks)));
    }
    return words;
}

std::string_view trim(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string lower_case(std::string_view text) {
    std::string result(text);
    std::transform(result.begin(), result.end(), result.begin(), small_letter);
    return result;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts) {
        text.append(&part == parts.data() ? "" : separator).append(part);
    }
    return text;
}

std::vector<std::string>::const_iterator find_name(const std::vector<std::string>& names,
                                                   std::string_view name) {
    const auto exact = std::find(names.begin(), names.end(), name);
    return exact != names.end()
               ? exact
               : std::find_if(names.begin(), names.end(),
                              [&](const std::string& each) { return same_letters(each, name); });
}

} // namespace halfspace
