// Any bytes as a mod's zip file.
#include "arcade/mods/library.hpp"
#include "content/error.hpp"
#include "fuzz/target.hpp"
#include "records/mods/zip.hpp"
#include "support/effort.hpp"

#include <algorithm>

namespace halfspace::fuzz {

Start start() {
    return {.seeds = {bytes_of(make_zip({{"mod.toml", "name = 'Caf\xc3\xa9'\nauthor = 'A'"}})),
                      bytes_of(make_zip({{"m/mod.toml", "name = 'B'"},
                                         {"m/README", ""},
                                         {"m/a.ogg", "x"},
                                         {"m/pipe/rules.toml", std::string(300, '#')}}))},
            .words = {"../", "\\", "/", "\xff\xff\xff\xff", "PK\x05\x06", "PK\x01\x02"},
            .rounds = test::effort(20'000, 2000)};
}

bool run(std::span<const std::uint8_t> input) {
    try {
        const ModSource mod = open_zipped_mod(std::string(text_of(input)), "z");
        const std::map<std::string, std::string> files = mod.read_all();
        std::size_t total = 0;
        for (const ModFile& file : mod.files) {
            expect(!file.name.starts_with('/') &&
                       ("/" + file.name).find("/../") == std::string::npos,
                   "no name leads outside");
            expect(files.at(file.name).size() == file.size, "a file is as long as it was listed");
            total += files.at(file.name).size();
        }
        expect(total <= max_mod_bytes, "it is within the limit");
        ZipReader again(make_zip(files), "z", max_mod_entries);
        expect(again.entries().size() == files.size(), "each file is packed again");
        for (std::size_t index = 0; index < files.size(); ++index) {
            expect(again.unpack(index, "z") == files.at(again.entries()[index].name),
                   "it can be packed again");
        }
        const std::string title = title_of({"z", read_mod_info(mod)});
        expect(std::all_of(title.begin(), title.end(),
                           [](char letter) { return letter >= ' ' && letter <= '~'; }),
               "its name is plain text");
        return true;
    } catch (const ContentError&) {
        return false;
    }
}

} // namespace halfspace::fuzz
