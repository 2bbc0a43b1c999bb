#include "content/assets.hpp"
#include "content/file.hpp"
#include "support/catch.hpp"
#include "support/faults.hpp"

#include <filesystem>

using namespace halfspace;
using namespace std::string_literals;

namespace {

std::string utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes += static_cast<char>(big_endian ? unit >> 8 : unit & 0xff);
        bytes += static_cast<char>(big_endian ? unit & 0xff : unit >> 8);
    }
    return bytes;
}

} // namespace

TEST_CASE("text decodes alike however it was saved") {
    const std::string plain = "a = 1\n\n# \xc3\xa9\xf0\x9f\x9a\x80\n";
    CHECK(decode_text(plain, "f") == plain);
    CHECK(decode_text("\xef\xbb\xbf" + plain, "f") == plain);
    CHECK(decode_text("a = 1\r\n\r\n# \xc3\xa9\xf0\x9f\x9a\x80", "f") == plain);
    CHECK(decode_text("a = 1\r\r# \xc3\xa9\xf0\x9f\x9a\x80\r\x1a", "f") == plain);
    for (const bool big_endian : {false, true}) {
        CHECK(decode_text(utf16(u"\ufeffa = 1\r\n\r\n# \u00e9\U0001f680", big_endian), "f") ==
              plain);
    }
    CHECK(decode_text("", "f").empty());
}

TEST_CASE("bytes that are not UTF-8 are replaced, and their neighbours kept") {
    CHECK(decode_text("# caf\xe9\na = 1 # \xe9t\xe9", "f") ==
          "# caf\ufffd\na = 1 # \ufffdt\ufffd\n");
}

TEST_CASE("what is not text is refused") {
    const std::string binary =
        "f: this is binary data, or UTF-16 with no byte order mark; save text as UTF-8";
    for (const bool big_endian : {false, true}) {
        CHECK(fault_of([&] { return decode_text(utf16(u"a = 1\n", big_endian), "f"); }) == binary);
    }
    CHECK(fault_of([] {
              return decode_text("\xff\xfe\x3d\xd8", "f");
          }).starts_with("f: this UTF-16"));
    CHECK(fault_of([] { return decode_text("\x89PNG\r\n\0\0"s, "f"); }) == binary);
    CHECK(fault_of([] {
              return decode_text("# a line of text\nand a zero\0"s, "f");
          }).starts_with("f:2: this is binary data"));
    CHECK(fault_of([] { return decode_text("\xff\xfez\0z"s, "f"); }) ==
          "f: this UTF-16 text is cut short in the middle of a character");
    CHECK(fault_of([] { return read_text_file(ASSETS_FOLDER); }) == ASSETS_FOLDER
          ": this is a folder, not a file");
    CHECK(fault_of([] { return read_text_file("absent.txt"); }) ==
          "absent.txt: cannot read: No such file or directory");
    CHECK(fault_of([] { return read_text_file(ASSETS_FOLDER "/palette.toml", 10); }) ==
          ASSETS_FOLDER "/palette.toml: the file is over the limit of 10 bytes");
}

TEST_CASE("lines keep their numbers and words lose their blanks") {
    using Views = std::vector<std::string_view>;
    CHECK(split_lines("a\n\nb\n") == Views{"a", "", "b"});
    CHECK(split_lines("a\nb") == Views{"a", "b"});
    CHECK(split_words(" \tv  1\t2 ") == Views{"v", "1", "2"});
    CHECK(split_words("  ").empty());
}

TEST_CASE("the binary holds the assets folder") {
    const Assets assets;
    int files = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(ASSETS_FOLDER)) {
        if (entry.path().extension() == ".toml") {
            const std::string path =
                entry.path().lexically_relative(ASSETS_FOLDER).generic_string();
            CHECK(assets.text(path) == read_text_file(entry.path().string()));
            ++files;
        }
    }
    CHECK(files > 0);
}

TEST_CASE("an override changes one copy of the assets") {
    const Assets original;
    Assets changed = original;
    changed.set("palette.toml", "a\r\n");
    changed.set("pal/new.toml", "b");
    CHECK(changed.text("palette.toml") == "a\n");
    CHECK(changed.paths("pal") == std::vector<std::string>{"pal/new.toml", "palette.toml"});
    CHECK(original.text("palette.toml") != "a\n");
    CHECK(!original.contains("pal/new.toml"));
    CHECK(fault_of([&] { return original.text("palete.toml"); }) ==
          "palete.toml: no such asset; did you mean 'palette.toml'?");
}
