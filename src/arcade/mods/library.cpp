#include "arcade/mods/library.hpp"

#include "arcade/session/content_check.hpp"
#include "content/error.hpp"
#include "content/text/text.hpp"
#include "content/text/toml_edit.hpp"
#include "math/hash.hpp"
#include "records/mods/zip.hpp"
#include "records/saved_file.hpp"

#include <algorithm>

namespace halfspace {
namespace {

constexpr int mod_choice_version = 1;

// Only letters, digits and dashes, so that it is a plain file's name on any system. The hash keeps
// apart the names that this would run together.
std::string file_for(const std::string& name, const std::string& author) {
    constexpr std::size_t longest = 40;
    std::string plain;
    for (const char letter : lower_case(for_the_font(name)).substr(0, longest)) {
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
            plain += letter;
        } else if (!plain.empty() && !plain.ends_with('-')) {
            plain += '-';
        }
    }
    plain += plain.empty() || plain.ends_with('-') ? "" : "-";
    return plain + to_hex(hash_text(name + "\n" + author)).substr(0, 8) + ".zip";
}

std::string stem_of(std::string path) {
    path.erase(path.find_last_not_of("/\\") + 1);
    path.erase(0, path.find_last_of("/\\") + 1);
    return path.substr(0, lower_case(path).ends_with(".zip") ? path.size() - 4 : path.size());
}

std::string choice_text(const std::vector<std::string>& files) {
    TomlNode root = parse_toml_tree("on = []", "");
    for (const std::string& file : files) {
        root.children.front().children.emplace_back().value = file;
    }
    return "version = " + std::to_string(mod_choice_version) + "\n" + to_text(root);
}

} // namespace

ModLibrary::ModLibrary(std::span<const GameInfo> games, Assets base, Storage& storage,
                       ModFolder folder, Notify notify)
    : games_(games), base_(std::move(base)), storage_(storage), folder_(std::move(folder)),
      notify_(std::move(notify)) {}

std::vector<std::string> ModLibrary::read_choice() {
    std::vector<std::string> files;
    const auto read = [&](const Toml& file) {
        files.clear();
        for (const Toml& name : file["on"].items(0, max_mods_on)) {
            files.push_back(name.text());
        }
    };
    const auto salvage = [&](const std::vector<std::string_view>& /*lines*/) {
        files.clear();
        return choice_text(files);
    };
    load_saved_file(storage_, {"mods", mod_choice_version, read, salvage}, notify_);
    return files;
}

void ModLibrary::save_choice() {
    try {
        storage_.exclusively([this] {
            // This throws for a file that must be left alone.
            static_cast<void>(read_choice());
            storage_.write("mods.toml", choice_text(on_));
        });
    } catch (const std::runtime_error& error) {
        notify_(std::string("the choice of mods is not saved: ") + error.what());
    }
}

ModSource ModLibrary::open(const std::string& file) const {
    ModSource source = folder_.open(file);
    // The screen is small, and the player knows where mods are.
    source.place = file;
    return source;
}

Assets ModLibrary::load(const std::vector<std::string>& files) const {
    Assets content = base_;
    for (const std::string& file : files) {
        content = &file == &files.back() ? load_mod(open(file), games_, content).assets
                                         : apply_mod(open(file), games_, std::move(content));
    }
    return content;
}

Assets ModLibrary::start() {
    std::vector<std::string> wanted;
    try {
        wanted = read_choice();
    } catch (const std::runtime_error& error) {
        notify_(error.what());
    }
    // Only what is listed is opened, whatever the file says.
    const std::vector<std::string> there = wanted.empty() ? wanted : folder_.list();
    Assets content = base_;
    on_.clear();
    for (const std::string& file : wanted) {
        try {
            if (std::count(there.begin(), there.end(), file) >
                std::count(on_.begin(), on_.end(), file)) {
                content = load_mod(open(file), games_, content).assets;
                on_.push_back(file);
            }
        } catch (const std::runtime_error& error) {
            notify_(std::string("a mod is left off: ") + error.what());
        }
    }
    return content;
}

std::vector<InstalledMod> ModLibrary::list() const {
    std::vector<std::string> files = offered() ? folder_.list() : std::vector<std::string>();
    std::sort(files.begin(), files.end());
    files.resize(std::min(files.size(), max_installed_mods));
    std::map<std::pair<std::string, std::string>, InstalledMod> by_title;
    for (const std::string& file : files) {
        InstalledMod mod{file};
        try {
            mod.info = read_mod_info(open(file));
        } catch (const std::runtime_error& error) {
            mod.fault = error.what();
        }
        by_title[{lower_case(title_of(mod)), file}] = mod;
    }
    return list_of(by_title, [](const auto& entry) { return entry.second; });
}

Assets ModLibrary::turn(const std::string& file, bool on) {
    std::vector<std::string> files = on_;
    std::erase(files, file);
    if (on) {
        files.push_back(file);
    }
    if (files.size() > max_mods_on) {
        throw std::runtime_error("at most " + std::to_string(max_mods_on) + " mods may be on");
    }
    // One that has gone from the disk must not keep the others from being changed.
    std::erase_if(files, [&, there = folder_.list()](const std::string& each) {
        return each != file && !is_among(each, there);
    });
    Assets content = load(files);
    on_ = std::move(files);
    borrowed_ = false;
    save_choice();
    return content;
}

Assets ModLibrary::restore() {
    Assets content = load(on_);
    borrowed_ = false;
    return content;
}

Assets ModLibrary::borrow(const GameInfo& game, const Replay& replay) {
    Assets content = base_.unmodded();
    set_rule_files(game, replay.rules, content);
    check_content(games_, content);
    borrowed_ = true;
    return content;
}

InstalledMod ModLibrary::install(const ModSource& source) {
    if (!offered()) {
        throw std::runtime_error("mods are not installed while one is named at the start");
    }
    if (!source.is_mod()) {
        throw ContentError(source.place, 0, "this is not a mod: it has no mod.toml");
    }
    InstalledMod mod{.file = "", .info = load_mod(source, games_, base_).info};
    mod.file =
        file_for(mod.info.name.empty() ? stem_of(source.place) : mod.info.name, mod.info.author);
    if (const std::vector<std::string> there = folder_.list();
        there.size() >= max_installed_mods && !is_among(mod.file, there)) {
        throw std::runtime_error("at most " + std::to_string(max_installed_mods) +
                                 " mods may be installed");
    }
    storage_.write("mods/" + mod.file, make_zip(source.read_all()));
    return mod;
}

void ModLibrary::remove(const std::string& file) {
    storage_.remove("mods/" + file);
}

std::string for_the_font(std::string_view text) {
    // From U+00C0 to U+00FF.
    constexpr std::string_view unaccented =
        "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy";
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        if (byte == 0xc3 && at + 1 < text.size()) {
            plain += unaccented[static_cast<unsigned char>(text[at + 1]) & 0x3fU];
        } else if (byte >= 0xc0) {
            plain += '?';
        } else if (byte < 0x80) {
            plain += byte < ' ' || byte == 0x7f ? ' ' : text[at];
        }
    }
    return plain;
}

std::string title_of(const InstalledMod& mod) {
    return for_the_font(mod.info.name.empty() ? stem_of(mod.file) : mod.info.name);
}

} // namespace halfspace
