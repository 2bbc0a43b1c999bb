// The options: a list of sections, each a list of settings. A new option is one row here.
#include "arcade/ui/menu.hpp"

#include <algorithm>

namespace halfspace {
namespace {

Row toggle_row(Cabinet& cabinet, std::string_view label, bool Settings::* member,
               std::string_view help) {
    static constexpr std::array<std::string_view, 2> names{"OFF", "ON"};
    return setting_row(cabinet, label, member, names, help);
}

Row percent_row(Cabinet& cabinet, std::string label, int Settings::* member, Range range,
                int stride, std::string_view help = {}) {
    const int now = cabinet.settings().*member;
    const auto change = [&cabinet, member, range, stride, now](int step) {
        cabinet.set(member, std::clamp(now + step * stride, range.least, range.most));
    };
    return {std::move(label), {}, std::to_string(now) + "%", change, help};
}

Row resolution_row(Cabinet& cabinet) {
    const int now = cabinet.settings().resolution;
    const auto change = [&cabinet, now](int step) {
        constexpr std::array lines{240, 360, 480, 540, 720, 1080};
        const auto* const above = std::upper_bound(lines.begin(), lines.end() - 1, now);
        const auto* const below = std::lower_bound(lines.begin() + 1, lines.end(), now) - 1;
        cabinet.set(&Settings::resolution, step > 0 ? std::max(*above, now) : *below);
    };
    return {.label = "RESOLUTION",
            .value = std::to_string(now) + " LINES",
            .change = change,
            .help = "Fewer lines are chunkier, and quicker to draw."};
}

std::vector<Row> game_rows(Cabinet& cabinet) {
    return {percent_row(cabinet, "GAME SPEED", &Settings::speed, speed_range, 5,
                        "Slowed runs are ranked as assisted."),
            toggle_row(cabinet, "GHOST", &Settings::ghost, "Race the best run on the board."),
            toggle_row(cabinet, "HINTS", &Settings::hints, "Advice while you play."),
            toggle_row(cabinet, "REDUCE FLASHING", &Settings::reduce_flashing,
                       "Softer flashes, and less blinking."),
            toggle_row(cabinet, "REDUCE SHAKE", &Settings::reduce_shake,
                       "Explosions leave the picture still.")};
}

std::vector<Row> control_rows(Cabinet& cabinet) {
    const auto bindings = [&cabinet](std::string label, Device device) {
        return Row{
            .label = std::move(label),
            .choose = [&cabinet,
                       device] { cabinet.open(PageKind::bindings, {static_cast<int>(device)}); },
            .value = "...",
            .help = "Choose what each button does."};
    };
    Row rumble = percent_row(cabinet, "RUMBLE", &Settings::rumble, percent_range, 10,
                             "How hard the pad shakes.");
    rumble.change = [&cabinet, change = rumble.change](int step) {
        change(step);
        cabinet.host.rumble(to_float(cabinet.settings().rumble) / 100);
    };
    return {only_if(cabinet.offers(Option::keyboard), bindings("KEYBOARD", Device::keyboard)),
            only_if(cabinet.offers(Option::pad), bindings("PAD", Device::pad)),
            only_if(cabinet.offers(Option::dead_zone),
                    percent_row(cabinet, "DEAD ZONE", &Settings::dead_zone, dead_zone_range, 5,
                                "Raise it if the stick drifts.")),
            toggle_row(cabinet, "INVERT Y", &Settings::invert_y, "Swaps up and down in play."),
            toggle_row(cabinet, "AUTO-FIRE", &Settings::auto_fire,
                       "In a game with a gun, it fires by itself."),
            only_if(cabinet.offers(Option::rumble), rumble)};
}

std::vector<Row> sound_rows(Cabinet& cabinet) {
    return {percent_row(cabinet, "VOLUME", &Settings::master_volume, percent_range, 10),
            percent_row(cabinet, "MUSIC", &Settings::music_volume, percent_range, 10),
            percent_row(cabinet, "EFFECTS", &Settings::effects_volume, percent_range, 10)};
}

std::vector<Row> picture_rows(Cabinet& cabinet) {
    static constexpr std::array<std::string_view, 2> scalings{"INTEGER", "FIT"};
    static constexpr std::array<std::string_view, 4> overlays{"OFF", "TIMES", "WIREFRAME",
                                                              "OVERDRAW"};
    return {
        only_if(cabinet.offers(Option::resolution), resolution_row(cabinet)),
        only_if(cabinet.offers(Option::scaling),
                setting_row(cabinet, "SCALING", &Settings::scaling, scalings,
                            "Integer keeps pixels equal. Fit keeps the lines exact.")),
        only_if(
            cabinet.offers(Option::fullscreen),
            toggle_row(cabinet, "FULLSCREEN", &Settings::fullscreen, "Fills the whole display.")),
        only_if(cabinet.offers(Option::vsync), toggle_row(cabinet, "VSYNC", &Settings::vsync,
                                                          "No tearing, for a little more delay.")),
        only_if(cabinet.offers(Option::crt),
                toggle_row(cabinet, "CRT FILTER", &Settings::crt, "Scan lines and a soft glow.")),
        setting_row(cabinet, "OVERLAY", &Settings::overlay, overlays,
                    "Shows the rasterizer at work.")};
}

std::vector<Row> reset_rows(Cabinet& cabinet) {
    const auto reset = [&cabinet] {
        Settings usual = cabinet.host.defaults;
        usual.initials = cabinet.settings().initials;
        usual.last_game = cabinet.settings().last_game;
        cabinet.apply(usual);
        cabinet.toasts.tell("OPTIONS RESET");
        cabinet.pages.close();
    };
    return {{"KEEP MY OPTIONS", [&cabinet] { cabinet.pages.close(); }}, {"RESET THEM", reset}};
}

std::vector<Row> section_rows(Cabinet& cabinet);

struct Section {
    std::string_view heading;
    std::vector<Row> (*rows)(Cabinet&);
};

// The page's first field is a position here.
constexpr std::array<Section, 6> sections{{{"OPTIONS", section_rows},
                                           {"GAME", game_rows},
                                           {"CONTROLS", control_rows},
                                           {"SOUND", sound_rows},
                                           {"PICTURE", picture_rows},
                                           {"RESET ALL?", reset_rows}}};

std::vector<Row> section_rows(Cabinet& cabinet) {
    std::vector<Row> rows;
    for (const Section& section : std::span(sections).subspan(1)) {
        const int number = static_cast<int>(rows.size()) + 1;
        rows.push_back({std::string(section.heading.substr(0, section.heading.find('?'))),
                        [&cabinet, number] { cabinet.open(PageKind::options, {number}); }});
    }
    return rows;
}

class OptionsPage final : public MenuPage {
public:
    using MenuPage::MenuPage;

private:
    [[nodiscard]] const Section& section() const {
        return sections[static_cast<std::size_t>(section_)];
    }
    [[nodiscard]] std::string heading() override { return std::string(section().heading); }
    [[nodiscard]] std::vector<Row> rows() override { return section().rows(cabinet_); }

    int& section_ = field(sections.size() - 1);
};

} // namespace

std::unique_ptr<Page> make_options_page(Cabinet& cabinet, const PageData& data) {
    return std::make_unique<OptionsPage>(cabinet, data);
}

} // namespace halfspace
