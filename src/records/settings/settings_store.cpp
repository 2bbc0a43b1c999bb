#include "records/settings/settings_store.hpp"

#include "content/brand.hpp"
#include "content/error.hpp"
#include "content/text/text.hpp"
#include "content/text/toml_edit.hpp"
#include "records/scores/scores.hpp"

#include <algorithm>
#include <stdexcept>

namespace halfspace {
namespace {

constexpr int settings_version = 3;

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
    file.choices("difficulties", settings.difficulties,
                 {difficulty_names.begin(), difficulty_names.end()});
    file.choices("twists", settings.twists);
    file.word("last_game", settings.last_game);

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
    file.flag("smooth", settings.smooth);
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
    // A tolerant one passes over each value that is wrong, where another throws.
    Reader(const Toml& root, bool tolerant) : root_(root), table_(root), tolerant_(tolerant) {}

    void table(std::string_view name, std::string_view /*comment*/) { table_ = root_[name]; }

    void flag(std::string_view key, bool& value) {
        read(key, [&](const Toml& entry) { value = entry.flag(); });
    }

    void number(std::string_view key, int& value, Range range) {
        read(key, [&](const Toml& entry) { value = entry.integer(range.least, range.most); });
    }

    template <class Enum>
    void choice(std::string_view key, Enum& value, const Names& names) {
        read(key, [&](const Toml& entry) { value = entry.choice<Enum>(names); });
    }

    void initials(std::string_view key, std::string& value) {
        read(key, [&](const Toml& entry) { value = to_initials(entry.text()); });
    }

    void word(std::string_view key, std::string& value) {
        read(key, [&](const Toml& entry) {
            if (!is_choice_text(entry.name())) {
                entry.fail("must be a name such as \"fortress\"");
            }
            value = entry.name();
        });
    }

    // With `names`, each value is one of those.
    void choices(std::string_view key, std::map<std::string, std::string>& games,
                 const Names& names = {}) {
        read(key, [&](const Toml& entry) {
            for (const Toml& game : entry.entries()) {
                attempt([&] {
                    if (!names.empty() && !game.text().empty()) {
                        static_cast<void>(game.choice(names));
                    }
                    read_choices(game, games);
                });
            }
        });
    }

    void bindings(Bindings& bindings, const Names& names, std::size_t count) {
        for (std::size_t control = 0; control < count; ++control) {
            read(control_names[control], [&](const Toml& entry) {
                std::vector<int> codes;
                for (const Toml& name :
                     entry.is_text() ? std::vector{entry} : entry.items(0, Bindings::most)) {
                    codes.push_back(name.choice<int>(names));
                }
                give_way(bindings, control, codes);
                bindings.codes[control] = codes;
            });
        }
    }

private:
    void attempt(const std::function<void()>& action) const {
        try {
            action();
        } catch (const ContentError&) {
            if (!tolerant_) {
                throw;
            }
        }
    }

    void read(std::string_view key, const std::function<void(const Toml&)>& take) const {
        attempt([&] {
            if (const Toml entry = table_[key]; entry.present()) {
                take(entry);
            }
        });
    }

    static void read_choices(const Toml& game, std::map<std::string, std::string>& games) {
        const std::string name = lower_case(game.key());
        const std::string text = tidy_choice_text(game.text());
        if (!is_choice_text(name + text)) {
            game.fail("must be a game's choices, such as \"aircraft=kite mode=endless\"");
        }
        games[name] = text;
        if (text.empty()) {
            games.erase(name);
        }
    }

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
    bool tolerant_;
};

// Values as TOML, by their tables and keys.
using Values = std::map<TomlPath, std::string>;

// Whatever it is given, it writes a file that Reader takes.
class Writer {
public:
    std::string text = "# " + std::string(brand().title) +
                       "'s settings. A missing line means the default.\nversion = " +
                       std::to_string(settings_version) + "\n";
    Values values;

    void table(const std::string& name, const std::string& comment) {
        table_ = name;
        text += "\n# " + comment + "\n[" + name + "]\n";
    }

    void flag(std::string_view key, bool value) { line(key, value ? "true" : "false"); }

    void number(std::string_view key, int value, Range range) {
        line(key, std::to_string(std::clamp(value, range.least, range.most)),
             std::to_string(range.least) + " to " + std::to_string(range.most));
    }

    template <class Enum>
    void choice(std::string_view key, Enum value, const Names& names) {
        line(key, as_string(names.at(static_cast<std::size_t>(value))), join(names, ", "));
    }

    void initials(std::string_view key, const std::string& value) {
        line(key, as_string(to_initials(value)));
    }

    void word(std::string_view key, const std::string& value) {
        line(key, as_string(is_choice_text(value) ? value : ""));
    }

    void choices(const std::string& key, const std::map<std::string, std::string>& games,
                 const Names& /*names*/ = {}) {
        Names entries;
        for (const auto& [game, chosen] : games) {
            if (!chosen.empty() && is_choice_text(game + chosen)) {
                entries.push_back(as_string(game) + " = " + as_string(chosen));
                values[{table_, key, game}] = as_string(chosen);
            }
        }
        text += key + " = " + (entries.empty() ? "{}" : "{ " + join(entries, ", ") + " }") + "\n";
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
            line(control_names[control], "[" + join(bound, ", ") + "]");
        }
    }

private:
    static std::string as_string(const std::string& value) { return '"' + value + '"'; }

    void line(std::string_view key, const std::string& value, const std::string& comment = "") {
        text += std::string(key) + " = " + value + (comment.empty() ? "" : "  # " + comment) + "\n";
        values[{table_, std::string(key)}] = value;
    }

    std::string table_;
};

void read_settings(const Toml& file, Settings& settings, bool tolerant = false) {
    Reader reader(file, tolerant);
    describe(reader, settings);
}

Values values_of(const Settings& settings) {
    Writer writer;
    describe(writer, settings);
    return std::move(writer.values);
}

// The values of `after` that are not as in `before`. Only a game's own can be in just one.
Values differences(Values before, Values after) {
    for (const auto& [path, value] : before) {
        after.try_emplace(path, "\"\"");
    }
    std::erase_if(after, [&](const auto& entry) {
        return before.try_emplace(entry.first, "\"\"").first->second == entry.second;
    });
    return after;
}

// Valid `text`, with as few edits as make it read, over `defaults`, as `wanted`.
std::string with_values(std::string text, const Settings& defaults, const Values& wanted) {
    text = set_toml_value(text, {"version"}, std::to_string(settings_version));
    // Twice, as a binding can take a key from a control that the file leaves out, or give it back.
    for (int pass = 0; pass < 2; ++pass) {
        Settings read = defaults;
        read_settings(Toml::parse(text, "settings.toml"), read);
        for (const auto& [path, value] : differences(values_of(read), wanted)) {
            text = set_toml_value(text, path, value);
        }
    }
    return text;
}

// How many lines, from the first, make one heading or one key with its value; 0 if none do.
std::size_t statement_length(std::span<const std::string_view> lines) {
    constexpr std::size_t longest = 4 * Bindings::most;
    std::string text;
    for (std::size_t count = 1; count <= std::min(lines.size(), longest); ++count) {
        const std::string_view line = lines[count - 1];
        if (count > 1 && line.substr(0, line.find('#')).find('=') != std::string_view::npos) {
            break;
        }
        text.append(line) += '\n';
        if (is_toml(text)) {
            return count;
        }
    }
    return 0;
}

// Reads each statement alone, under its heading, and returns the text with those that cannot stay
// made comments. Finding one that repeats another takes a parse of all before it, so it is
// optional.
std::string read_statements(std::span<const std::string_view> lines, Settings& settings,
                            bool find_repeats) {
    constexpr std::size_t longest_line = 1000;
    const auto read = [&settings](const std::string& text, bool tolerant) {
        return try_toml(text, [&](const Toml& file) {
            read_settings(file, settings, tolerant);
            static_cast<void>(file["version"].integer_or(1, 1, settings_version));
        });
    };
    std::string repaired;
    std::string valid;
    std::string heading;
    bool heading_stays = true;
    while (!lines.empty()) {
        const std::string_view first = trim(lines.front()).substr(0, longest_line);
        const std::size_t length = std::max<std::size_t>(statement_length(lines), 1);
        std::string statement;
        std::string comment;
        for (const std::string_view line : lines.first(length)) {
            statement.append(line.substr(0, longest_line)) += '\n';
            comment.append("# ").append(line.substr(0, longest_line)) += '\n';
        }
        lines = lines.subspan(length);
        const auto is_new = [&] { return !find_repeats || is_toml(valid + statement); };
        bool stays = false;
        if (first.empty() || first.starts_with('#')) {
            repaired += is_toml(statement) ? statement : "";
            continue;
        }
        if (first.starts_with('[')) {
            // One that lacks its closing bracket still says where the keys below it belong.
            heading = is_toml(statement) ? statement : std::string(first) + "]\n";
            stays = heading_stays = read(statement, false) && is_new();
        } else if (read(heading + statement, false)) {
            stays = heading_stays && is_new();
        } else {
            read(heading + statement, true);
        }
        if (stays) {
            valid += statement;
            repaired += statement;
        } else if (is_toml(comment)) {
            repaired += comment;
        }
    }
    return repaired;
}

std::string salvage_settings(std::span<const std::string_view> lines, Settings& settings) {
    constexpr std::size_t max_lines = 1000;
    lines = lines.first(std::min(lines.size(), max_lines));
    const Settings defaults = settings;
    std::string repaired = read_statements(lines, settings, false);
    if (!is_toml(repaired)) {
        repaired = read_statements(lines, settings = defaults, true);
    }
    return with_values(repaired, defaults, values_of(settings));
}

// `text` with the line ends of the file that it is an edit of, and the very bytes of each line that
// the edit left alone, which need not be UTF-8. A file in UTF-16 becomes UTF-8.
std::string in_style_of(std::string_view bytes, std::string_view decoded, std::string_view text) {
    const std::string_view mark = bytes.starts_with("\xef\xbb\xbf") ? bytes.substr(0, 3) : "";
    const std::string_view end = bytes.find('\r') == std::string_view::npos ? "\n" : "\r\n";
    const std::vector<std::string_view> old_bytes = split_lines(bytes.substr(mark.size()));
    const std::vector<std::string_view> old_lines = split_lines(decoded);
    std::map<std::string_view, std::string_view> spelling;
    if (bytes.find('\0') == std::string_view::npos && old_bytes.size() == old_lines.size()) {
        for (std::size_t line = 0; line < old_lines.size(); ++line) {
            spelling[old_lines[line]] = old_bytes[line].substr(0, old_bytes[line].find('\r'));
        }
    }
    std::string styled(mark);
    for (const std::string_view line : split_lines(text)) {
        styled.append(spelling.try_emplace(line, line).first->second).append(end);
    }
    return styled;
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
            .salvage =
                [&settings, start = settings](const auto& lines) {
                    return salvage_settings(lines, settings = start);
                }};
}

SettingsStore::SettingsStore(Storage& storage, Notify notify, Settings defaults)
    : storage_(&storage), notify_(without_repeats(std::move(notify))),
      defaults_(std::move(defaults)), settings_(defaults_), saved_(defaults_) {
    refresh();
}

void SettingsStore::set(const Settings& settings) {
    if (settings != settings_) {
        settings_ = settings;
        flush();
    }
}

void SettingsStore::flush() {
    try {
        if (settings_ != saved_) {
            storage_->exclusively([this] { save(); });
        }
    } catch (const std::runtime_error& error) {
        notify_(std::string("settings are not saved: ") + error.what());
    }
}

void SettingsStore::refresh() {
    flush();
    if (settings_ != saved_) {
        return;
    }
    Settings in_file = defaults_;
    try {
        load_saved_file(*storage_, settings_format(in_file), notify_);
    } catch (const std::runtime_error& error) {
        notify_(error.what());
    }
    adopt(in_file);
}

void SettingsStore::save() {
    const std::string name = "settings.toml";
    Settings in_file = defaults_;
    const std::string bytes = load_saved_file(*storage_, settings_format(in_file), notify_);
    const std::string old_text = decode_text(bytes, name);
    Values wanted = differences(values_of(saved_), values_of(settings_));
    wanted.merge(values_of(in_file));
    const bool blank = old_text.find_first_not_of(" \t\n") == std::string::npos;
    const std::string text = with_values(blank ? to_text(defaults_) : old_text, defaults_, wanted);
    storage_->write(name, in_style_of(bytes, old_text, text));
    saved_ = settings_;
}

} // namespace halfspace
