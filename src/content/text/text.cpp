#include "content/text/text.hpp"

#include "content/error.hpp"
#include "content/path.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>

namespace halfspace {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view blanks = " \t";

unsigned byte_at(std::string_view bytes, std::size_t index) {
    return index < bytes.size() ? static_cast<unsigned char>(bytes[index]) : 0;
}

void append_utf8(std::string& text, unsigned code) {
    constexpr std::array<unsigned, 4> lead{0x00, 0xc0, 0xe0, 0xf0};
    unsigned trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>(lead[trailing] | code >> 6 * trailing);
    while (trailing-- > 0) {
        text += static_cast<char>(0x80 | (code >> 6 * trailing & 0x3f));
    }
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
    const auto unit_at = [&](std::size_t index) {
        return byte_at(bytes, index + (big_endian ? 0 : 1)) << 8 |
               byte_at(bytes, index + (big_endian ? 1 : 0));
    };
    std::string text;
    for (std::size_t index = 0; index + 1 < bytes.size(); index += 2) {
        unsigned code = unit_at(index);
        if ((code & 0xfc00) == 0xd800 && (unit_at(index + 2) & 0xfc00) == 0xdc00) {
            index += 2;
            code = 0x10000 + ((code & 0x3ff) << 10 | (unit_at(index) & 0x3ff));
        } else if ((code & 0xf800) == 0xd800) {
            code = 0xfffd;
        }
        append_utf8(text, code);
    }
    return text;
}

/// The length of the UTF-8 character at `index`, or 0 if there is none.
std::size_t utf8_length(std::string_view bytes, std::size_t index) {
    const unsigned lead = byte_at(bytes, index);
    if (lead >= 0x80 && (lead < 0xc2 || lead > 0xf4)) {
        return 0;
    }
    const std::size_t length = lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    for (std::size_t next = 1; next < length; ++next) {
        if ((byte_at(bytes, index + next) & 0xc0) != 0x80) {
            return 0;
        }
    }
    return length;
}

/// What stands for a character: a space for those that only look like one, nothing for those that
/// do not show, and otherwise itself. They come with text that is copied from a page.
std::string_view as_it_looks(std::string_view character) {
    for (const std::string_view space : {"\u00a0"sv, "\u2007"sv, "\u2009"sv, "\u202f"sv}) {
        if (character == space) {
            return " ";
        }
    }
    return character == "\xef\xbb\xbf" || character == "\xe2\x80\x8b" ? "" : character;
}

std::string normalise(std::string_view bytes, std::string_view file) {
    constexpr unsigned dos_end_of_file = 0x1a;
    std::string text;
    text.reserve(bytes.size() + 1);
    for (std::size_t index = 0; index < bytes.size();) {
        const unsigned byte = byte_at(bytes, index);
        const std::size_t length = utf8_length(bytes, index);
        if (byte == 0) {
            // A file that is no text at all shows it in its header, and has no lines to speak of.
            constexpr std::size_t header = 16;
            throw ContentError(file, index < header ? 0 : line_at(text, text.size()),
                               "this is binary data, not UTF-8 or UTF-16 text");
        }
        if (byte == '\r') {
            text += byte_at(bytes, index + 1) == '\n' ? "" : "\n";
        } else if (length == 0) {
            append_utf8(text, byte == 0xa0 ? ' ' : byte);
        } else if (length > 1) {
            text += as_it_looks(bytes.substr(index, length));
        } else if (byte != dos_end_of_file || index + 1 != bytes.size()) {
            text += bytes[index];
        }
        index += std::max<std::size_t>(length, 1);
    }
    if (!text.empty() && text.back() != '\n') {
        text += '\n';
    }
    return text;
}

} // namespace

std::string decode_text(std::string_view bytes, std::string_view file) {
    // Without a mark, UTF-16 shows itself by the zero halves of its first ASCII characters.
    const auto zero_halves_at = [&](std::size_t half) {
        return bytes.size() >= 4 && bytes[half] == 0 && bytes[half + 2] == 0 &&
               bytes[1 - half] != 0 && bytes[3 - half] != 0;
    };
    const bool big_endian = bytes.starts_with("\xfe\xff"sv) || zero_halves_at(0);
    if (!big_endian && !bytes.starts_with("\xff\xfe"sv) && !zero_halves_at(1)) {
        return normalise(bytes, file);
    }
    if (bytes.size() % 2 != 0) {
        throw ContentError(file, 0, "this UTF-16 text is cut short in the middle of a character");
    }
    return normalise(from_utf16(bytes, big_endian), file);
}

std::string read_text_file(const std::string& path, std::size_t max_bytes) {
    const std::filesystem::path native = to_path(path);
    if (std::error_code ignored; std::filesystem::is_directory(native, ignored)) {
        throw ContentError(path, 0, "this is a folder, not a file");
    }
    const auto check_size = [&](std::uintmax_t size) {
        if (size > max_bytes) {
            throw ContentError(
                path, 0, "the file is over the limit of " + std::to_string(max_bytes) + " bytes");
        }
    };
    // A pipe or a device has no size until it has been read.
    std::string bytes;
    std::error_code no_size;
    if (const std::uintmax_t size = std::filesystem::file_size(native, no_size); !no_size) {
        check_size(size);
        bytes.reserve(static_cast<std::size_t>(size));
    }
    std::ifstream stream(native, std::ios::binary);
    std::string chunk(std::size_t{1} << 16, '\0');
    while (stream) {
        stream.read(chunk.data(), static_cast<std::streamsize>(chunk.size()));
        const std::string_view read(chunk.data(), static_cast<std::size_t>(stream.gcount()));
        check_size(bytes.size() + read.size());
        bytes += read;
        if (read.starts_with("\0\0\0\0"sv)) {
            return decode_text(bytes, path); // which refuses it, however much is still to come
        }
    }
    if (!stream.eof()) {
        throw ContentError(path, 0, "cannot read: " + std::generic_category().message(errno));
    }
    return decode_text(bytes, path);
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

std::vector<std::string>::const_iterator find_name(const std::vector<std::string>& names,
                                                   std::string_view name) {
    const auto exact = std::find(names.begin(), names.end(), name);
    return exact != names.end()
               ? exact
               : std::find_if(names.begin(), names.end(),
                              [&](const std::string& each) { return same_letters(each, name); });
}

} // namespace halfspace
