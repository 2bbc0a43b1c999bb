#include "records/settings/settings_store.hpp"

#include "content/text/text.hpp"
#include "records/scores/scores.hpp"

#include <algorithm>
#include <stdexcept>

namespace halfspace {
namespace {

constexpr int settings_version = 2;

using Names = std::vector<std::string>;

// The one list of what the file holds. `file` is a Reader or a Writer.
template <class File, class AnySettings>
void describe(File& file, AnySettings& settings) {
    file.table("game", "Below full speed, in percent, a run is ranked as assisted.");
    file.choice("difficulty", settings.difficulty,
                {difficulty_names.begin(), difficulty_names.end()});
    file.number("speed", settings.speed, speed_range);
    file.flag("ghost", settings.ghost);
    file.flag("hints", settings.hints);
    file.initials("initials", settings.initials);
    file.choices("choices", settings.choices);

    file.table("controls", "Numbers are in percent.");
    file.number("dead_zone", settings.dead_zone, dead_zone_range);
    file.flag("invert_y", settings.invert_y);
    file.flag("auto_fire", settings.auto_fire);
    file.number("rumble", settings.rumble, percent_range);

    file.table("volume", "In percent.");
    file.number("master", settings.master_volume, percent_range);
    file.number("music", settings.music_volume, percent_range);
    file.number("effects", settings.effects_volume, percent_range);

    file.table("display", "The resolution is the picture's height in pixels.");
    file.number("resolution", settings.resolution, resolution_range);
    file.choice("scaling", settings.scaling, {"integer", "fit"});
    file.flag("fullscreen", settings.fullscreen);
    file.flag("vsync", settings.vsync);
    file.flag("crt", settings.crt);
    file.flag("reduce_flashing", settings.reduce_flashing);
    file.flag("reduce_shake", settings.reduce_shake);
    file.choice("overlay", settings.overlay, {"off", "times", "wireframe", "overdraw"});

    file.table("keys", "By position, named after a US keyboard.");
    file.bindings(settings.keys, key_names(), control_names.size());
    file.table("pad", "By position: a is the bottom face button, and b the right one.");
    file.bindings(settings.pad, pad_names(), pad_control_count);
}

// Changes the settings that a file has, and leaves the rest.
class Reader {
public:
    explicit Reader(const Toml& root) : root_(root), table_(root) {}

    void table(std::string_view name, std::string_view /*comment*/) { table_ = root_[name]; }
    void flag(std::string_view key, bool& value) { value = table_[key].flag_or(value); }

    void number(std::string_view key, int& value, Range range) {
        value = table_[key].integer_or(value, range.least, range.most);
    }

    template <class Enum>
    void choice(std::string_view key, Enum& value, const Names& names) {
        value = table_[key].choice_or(value, names);
    }

    void initials(std::string_view key, std::string& value) {
        value = to_initials(table_[key].text_or(value));
    }

    void choices(std::string_view key, std::map<std::string, std::string>& games) {
        if (table_[key].present()) {
            games.clear();
        }
        for (const Toml& game : table_[key].entries()) {
            const std::string name = lower_case(game.key());
            const std::string text = tidy_choice_text(game.text());
            if (!is_choice_text(name + text)) {
                game.fail("must be a game's choices, such as \"aircraft=kite mode=endless\"");
            }
            games[name] = text;
        }
    }

    void bindings(Bindings& bindings, const Names& names, std::size_t count) {
        for (std::size_t control = 0; control < count; ++control) {
            const Toml value = table_[control_names[control]];
            if (value.present()) {
                std::vector<int> codes;
                for (const Toml& name :
                     value.is_text() ? std::vector{value} : value.items(0, Bindings::most)) {
                    codes.push_back(name.choice<int>(names));
                }
                give_way(bindings, control, codes);
                bindings.codes[control] = codes;
            }
        }
    }

private:
    // What the file binds wins over the default of a control that it may be too old to know of.
    // A spare button that is shared already stays shared.
    void give_way(Bindings& bindings, std::size_t control, const std::vector<int>& codes) const {
        for (const int code : codes) {
            if (code != codes.front() && bindings.has(static_cast<Control>(control), code)) {
                continue;
            }
            for (auto other = static_cast<std::size_t>(Control::special);
                 other < control_names.size(); ++other) {
                if (!table_[control_names[other]].present()) {
                    std::erase(bindings.codes[other], code);
                }
            }
        }
    }

    Toml root_;
    Toml table_;
};

// Whatever it is given, it writes a file that Reader takes.
class Writer {
public:
    std::string text = "# Halfspace's settings. A missing line means the default.\nversion = " +
                       std::to_string(settings_version) + "\n";

    void table(const std::string& name, const std::string& comment) {
        text += "\n# " + comment + "\n[" + name + "]\n";
    }

    void flag(std::string_view key, bool value) { line(key, value ? "true" : "false"); }

    void number(std::string_view key, int value, Range range) {
        line(key, std::to_string(std::clamp(value, range.least, range.most)) + "  # " +
                      std::to_string(range.least) + " to " + std::to_string(range.most));
    }

    template <class Enum>
    void choice(std::string_view key, Enum value, const Names& names) {
        line(key, as_string(names.at(static_cast<std::size_t>(value))) + "  # " + joined(names));
    }

    void initials(std::string_view key, const std::string& value) {
        line(key, as_string(to_initials(value)));
    }

    void choices(std::string_view key, const std::map<std::string, std::string>& games) {
        Names entries;
        for (const auto& [game, chosen] : games) {
            if (is_choice_text(game + chosen)) {
                entries.push_back(as_string(game) + " = " + as_string(chosen));
            }
        }
        line(key, entries.empty() ? "{}" : "{ " + joined(entries) + " }");
    }

    void bindings(const Bindings& bindings, const Names& names, std::size_t count) {
        for (std::size_t control = 0; control < count; ++control) {
            Names bound;
            for (const int code : bindings.codes[control]) {
                const auto index = static_cast<std::size_t>(code);
                if (index < names.size() && bound.size() < Bindings::most) {
                    bound.push_back(as_string(names[index]));
                }
            }
            line(control_names[control], "[" + joined(bound) + "]");
        }
    }

private:
    static std::string as_string(const std::string& value) { return '"' + value + '"'; }

    static std::string joined(const Names& names) {
        std::string list;
        for (const std::string& name : names) {
            list += (list.empty() ? "" : ", ") + name;
        }
        return list;
    }

    void line(std::string_view key, const std::string& value) {
        text += std::string(key) + " = " + value + "\n";
    }
};

void read_settings(const Toml& file, Settings& settings) {
    Reader reader(file);
    describe(reader, settings);
}

// Each line is tried alone, under its table's heading.
void salvage_settings(const std::vector<std::string_view>& lines, Settings& settings) {
    constexpr std::size_t most_lines = 1000;
    constexpr std::size_t longest_heading = 200;
    std::string heading;
    for (std::size_t index = 0; index < std::min(lines.size(), most_lines); ++index) {
        const std::string line(trim(lines[index]));
        if (line.starts_with('[')) {
            heading = line.substr(0, longest_heading) + "\n";
        } else {
            try_toml(heading + line, [&](const Toml& file) { read_settings(file, settings); });
        }
    }
}

// `theirs`, with each line that differs between `before` and `ours` taken from ours.
std::string merge(const std::string& before, const std::string& ours, const std::string& theirs) {
    const std::vector<std::string_view> old_lines = split_lines(before);
    const std::vector<std::string_view> our_lines = split_lines(ours);
    const std::vector<std::string_view> their_lines = split_lines(theirs);
    std::string merged;
    for (std::size_t line = 0; line < our_lines.size(); ++line) {
        merged += our_lines[line] == old_lines.at(line) ? their_lines.at(line) : our_lines[line];
        merged += '\n';
    }
    return merged;
}

} // namespace

std::string to_text(const Settings& settings) {
    Writer writer;
    describe(writer, settings);
    return std::move(writer.text);
}

SavedFormat settings_format(Settings& settings) {
    return {.stem = "settings",
            .version = settings_version,
            .read = [&settings](const Toml& file) { read_settings(file, settings); },
            .salvage = [&settings, start = settings](
                           const auto& lines) { salvage_settings(lines, settings = start); },
            .write = [&settings] { return to_text(settings); }};
}

SettingsStore::SettingsStore(Storage& storage, Notify notify, Settings defaults)
    : storage_(&storage), notify_(without_repeats(std::move(notify))),
      settings_(std::move(defaults)) {
    try {
        load_saved_file(storage, settings_format(settings_), notify_);
    } catch (const std::runtime_error& error) {
        notify_(error.what());
    }
    saved_ = settings_;
}

void SettingsStore::set(const Settings& settings) {
    if (settings == settings_) {
        return;
    }
    settings_ = settings;
    try {
        storage_->exclusively([this] { save(); });
    } catch (const std::runtime_error& error) {
        notify_(std::string("settings are not saved: ") + error.what());
    }
}

void SettingsStore::save() {
    Settings in_file = saved_;
    load_saved_file(*storage_, settings_format(in_file), notify_);
    storage_->write("settings.toml", merge(to_text(saved_), to_text(settings_), to_text(in_file)));
    saved_ = settings_;
}

} // namespace halfspace
