// Laying one TOML file over another, writing it out, and hashing its values.
#include "content/assets.hpp"
#include "content/text/toml_edit.hpp"
#include "support/catch.hpp"
#include "support/faults.hpp"

using namespace halfspace;

namespace {

constexpr const char* ship_file = "lives = 3\n[ship]\nspeed = 5\nsize = [1, 2]\ngun.rate = 2\n"
                                  "[[wave]]\nrows = 1\n[[wave]]\nrows = 2\n";

std::string merged(const std::string& mod, Merge merge = Merge::keys) {
    Assets assets;
    assets.set("a.toml", ship_file);
    assets.set_from_mod("a.toml", mod, merge);
    return assets.modded().empty() ? "no change" : assets.text("a.toml");
}

} // namespace

TEST_CASE("tables are merged key by key, and lists are replaced whole") {
    CHECK(merged("[SHIP]\nnew = 'a\\b'\ngun.rate = 0.1\nsize = [7]\n[[wave]]\ngap = 1e-7") ==
          "lives = 3\nship = {speed = 5, size = [7], gun = {rate = 0.1}, new = \"a\\u005cb\"}\n"
          "wave = [{gap = 1.00000000000000e-07}]\n");
    CHECK(merged("") == "no change");
    CHECK(merged("# mine\nship.speed = 5.0") == "no change");
}

TEST_CASE("a key can be removed, and a table replaced by removing it first") {
    CHECK(merged("remove = ['wave', 'Lives']\n[ship]\nremove = 'gun'\ngun.range = 1") ==
          "ship = {speed = 5, size = [1, 2], gun = {range = 1}}\n");
    CHECK(fault_of([] { return merged("[ship]\n\nremove = ['sped']"); }) ==
          "a.toml:3: remove: the built-in table has no key 'sped'; did you mean 'speed'?");
    CHECK(fault_of([] { return merged("remove = [1]"); }).starts_with("a.toml:1: remove: "));
}

TEST_CASE("merged by entries, a table is whole, and those that are lacking are added") {
    CHECK(merged("[ship]\nspeed = 6", Merge::entries) ==
          "ship = {speed = 6}\nlives = 3\nwave = [{rows = 1}, {rows = 2}]\n");
}

TEST_CASE("a hash is of the values, however they are laid out") {
    const std::uint64_t hash = hash_values(ship_file);
    CHECK(hash_values("wave = [{rows = 1}, {rows = 2}] # two\nLIVES = 3.0\n"
                      "ship = {gun = {rate = 2}, size = [1, 2], speed = 5}") == hash);
    const std::vector<std::string> wording{"hint"};
    CHECK(hash_values("hint = 'GO'\n" + std::string(ship_file), wording) == hash);
    CHECK(hash_values("hint = 1\n" + std::string(ship_file), wording) != hash);
    std::set<std::uint64_t> hashes;
    const auto texts = {"a = 1",       "b = 1",      "a = '1'",    "a = true",     "a = [1]",
                        "a.a = 1",     "a = [1, 2]", "a = [2, 1]", "a = [[1], 2]", "a = {}",
                        "a = 1.00001", "a = []",     "a =",        "A = 1"};
    for (const char* text : texts) {
        hashes.insert(hash_values(text));
    }
    CHECK(hashes.size() == texts.size());
}

TEST_CASE("every built-in file, and any number or text, is written out with the same values") {
    const Assets assets;
    std::vector<std::string> texts{
        "a = [0.1, 0.30000000000000004, -0.0, 1e300, 5e-320, 1e15, 123456789012345.0, inf, -inf]",
        "\"K y\" = \"\\t\\\"\\u0001\\u00e9\"\n'' = 1\nB = -9223372036854775807"};
    for (const std::string& path : assets.paths()) {
        texts.push_back(assets.text(path));
    }
    for (const std::string& text : texts) {
        const std::string written = to_text(parse_toml_tree(text, ""));
        CHECK(hash_values(written) == hash_values(text));
        CHECK(to_text(parse_toml_tree(written, "")) == written);
    }
}
