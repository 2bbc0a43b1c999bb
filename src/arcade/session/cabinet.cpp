#include "arcade/session/cabinet.hpp"

#include "records/replay/mod_mark.hpp"
#include "records/replay/replay_file.hpp"
#include "records/settings/settings_store.hpp"

#include <utility>

namespace halfspace {
namespace {

// An hour, in ticks.
constexpr int longest_idle = 60 * 60 * 60;

std::string sound_text(const Assets& assets) {
    std::string text;
    for (const std::string& path : assets.paths("audio/")) {
        text += path + assets.text(path);
    }
    return text;
}

} // namespace

Cabinet::Cabinet(std::span<const GameInfo> all, Assets content, Storage& files, Host machine)
    : games(all), assets(std::move(content)), storage(files), host(std::move(machine)),
      style(load_palette(assets)), mixer(assets),
      scores(storage, [this](const std::string& message) { warn(message); }),
      store_(
          storage, [this](const std::string& message) { warn(message); }, host.defaults),
      seeds_{host.new_seed()} {
    tag_games();
    set_volumes();
    name_controls();
}

void Cabinet::set_content(Assets content) {
    // A new mixer starts the tune again, which an edit to a level should not.
    if (sound_text(content) != sound_text(assets)) {
        mixer = Mixer(content);
        set_volumes();
    }
    assets = std::move(content);
    style = Style(load_palette(assets));
    tag_games();
    stir();
}

void Cabinet::tag_games() {
    mod_tags_.clear();
    for (const GameInfo& game : assets.modded().empty() ? games.first(0) : games) {
        mod_tags_[game.name] = mod_tag(rule_files(game, assets));
    }
}

std::string_view Cabinet::tag_of(const GameInfo& game) const {
    const auto found = mod_tags_.find(game.name);
    return found == mod_tags_.end() ? std::string_view() : found->second;
}

void Cabinet::apply(const Settings& settings) {
    store_.set(settings);
    settings_text_.clear();
    set_volumes();
    name_controls();
    stir();
}

void Cabinet::keep(Archive& archive) {
    if (settings_text_.empty()) {
        settings_text_ = to_text(settings());
    }
    std::string text = settings_text_;
    archive.text(text);
    if (text != settings_text_) {
        Settings loaded;
        settings_format(loaded).read(Toml::parse(text, "settings"));
        store_.adopt(loaded);
        settings_text_ = text;
    }
    archive.bits(seeds_.state);
    archive.number(idle_ticks, 0, longest_idle);
    panel.keep(archive);
    toasts.keep(archive);
    mixer.keep(archive);
    if (archive.loading()) {
        set_volumes();
        name_controls();
    }
}

bool Cabinet::offers(Option option) const {
    const bool useless = option >= Option::resolution
                             ? !host.has_window
                             : panel.devices().in_use == Device::touch ||
                                   (option == Option::keyboard && !host.has_keyboard);
    return !useless && !host.hidden_options.contains(option);
}

void Cabinet::save_replay(const Replay& replay) {
    // A file ends with its checksum, which keeps two runs of one score apart.
    const std::string bytes = encode_replay(replay);
    std::string name(Label(replay.game, "-", replay.end.status.score, "-"));
    for (const char byte : bytes.substr(bytes.size() - 4)) {
        constexpr std::string_view digits = "0123456789abcdef";
        const auto value = static_cast<unsigned char>(byte);
        name += {digits[value / 16], digits[value % 16]};
    }
    try {
        toasts.tell("SAVED " + host.save_replay(name + ".hsr", bytes));
    } catch (const std::runtime_error& error) {
        warn(std::string("the replay is not saved: ") + error.what());
    }
}

void Cabinet::warn(const std::string& message) {
    toasts.warn(message);
    host.log(message);
}

Motion Cabinet::take_motion() {
    return std::exchange(motion_, Motion::none);
}

void Cabinet::read(const Devices& devices) {
    const bool was_touched = panel.touched();
    const bool other_device = devices.in_use != panel.devices().in_use;
    panel.read(pointer.read(devices, pages.top().id().kind == PageKind::play), settings());
    if (panel.any_press() && !devices.mouse.back) {
        pointer.put_down();
    }
    idle_ticks = panel.touched() ? 0 : std::min(idle_ticks + 1, longest_idle);
    // Any press may be the first on a new keyboard layout.
    if (other_device || panel.any_press()) {
        name_controls();
    }
    if (other_device || was_touched || panel.touched()) {
        stir();
    }
}

Label Cabinet::name(Device device, int code) const {
    if (const char label = device == Device::keyboard ? host.key_label(code) : char{0};
        label != 0) {
        return Label(std::string_view(&label, 1));
    }
    const std::vector<std::string>& all = device == Device::keyboard ? key_names() : pad_names();
    const std::string_view whole = all.at(static_cast<std::size_t>(code));
    if (whole == "escape") {
        return Label("ESC");
    }
    // "left shoulder" is too long for a small screen.
    const bool sided = whole.starts_with("left ") || whole.starts_with("right ");
    return sided ? Label(whole.substr(0, 1), whole.substr(whole.find(' '))) : Label(whole);
}

std::string_view Cabinet::name(Control control) const {
    return names_[static_cast<std::size_t>(control)];
}

Label Cabinet::name(Move move) const {
    if (pointer.in_use() && move >= Move::confirm) {
        return Label(move == Move::confirm ? "CLICK" : "RIGHT CLICK");
    }
    return name(panel.devices().in_use, panel.code_of(move, settings()));
}

View Cabinet::view() const {
    View view{.hints = settings().hints,
              .reduce_flashing = settings().reduce_flashing,
              .reduce_shake = settings().reduce_shake};
    auto& buttons = view.buttons.names;
    for (std::size_t button = 0; button < buttons.size(); ++button) {
        buttons[button] = name(control_of(static_cast<Button>(button)));
    }
    if (settings().invert_y) {
        std::swap(buttons[static_cast<std::size_t>(Button::up)],
                  buttons[static_cast<std::size_t>(Button::down)]);
    }
    return view;
}

void Cabinet::set_volumes() {
    const float master = to_float(settings().master_volume) / 100;
    mixer.set_volumes(master * to_float(settings().music_volume) / 100,
                      master * to_float(settings().effects_volume) / 100);
}

void Cabinet::name_controls() {
    names_.clear();
    for (std::size_t control = 0; control < control_names.size(); ++control) {
        const bool second = control >= pad_control_count;
        const Device in_use = panel.devices().in_use;
        if (in_use == Device::touch && !second && control >= button_count &&
            control <= static_cast<std::size_t>(Control::pause)) {
            names_.emplace_back(control_names[control]);
            continue;
        }
        const Device device =
            !second ? in_use : (host.has_keyboard ? panel.second_device() : Device::pad);
        const std::vector<int>& codes =
            device == Device::keyboard ? settings().keys.codes[control]
                                       : panel.pad_bindings(settings())
                                             .codes[second ? control - pad_control_count : control];
        names_.push_back(codes.empty() ? Label("-") : name(device, codes.front()));
    }
}

} // namespace halfspace
