// The options: a list of sections, each a list of settings. A new option is one row here.
#include "arcade/ui/menu.hpp"

#include <algorithm>

namespace halfspace {
namespace {

Row toggle_row(Session& session, std::string_view label, bool Settings::* member,
               std::string_view help) {
    static constexpr std::array<std::string_view, 2> names{"OFF", "ON"};
    return setting_row(session, label, member, names, help);
}

Row percent_row(Session& session, std::string label, int Settings::* member, Range range,
                int stride, std::string_view help = {}) {
    const int now = session.settings().*member;
    const auto change = [&session, member, range, stride, now](int step) {
        session.set(member, std::clamp(now + step * stride, range.least, range.most));
    };
    return {std::move(label), {}, std::to_string(now) + "%", change, help};
}

Row resolution_row(Session& session) {
    const int now = session.settings().resolution;
    const auto change = [&session, now](int step) {
        constexpr std::array lines{240, 360, 480, 540, 720, 1080};
        const auto* const above = std::upper_bound(lines.begin(), lines.end() - 1, now);
        const auto* const below = std::lower_bound(lines.begin() + 1, lines.end(), now) - 1;
        session.set(&Settings::resolution, step > 0 ? std::max(*above, now) : *below);
    };
    return {.label = "RESOLUTION",
            .value = std::to_string(now) + " LINES",
            .change = change,
            .help = "Fewer lines are chunkier, and quicker to draw."};
}

std::vector<Row> game_rows(Session& session) {
    return {percent_row(session, "GAME SPEED", &Settings::speed, speed_range, 5,
                        "Slowed runs are ranked as assisted."),
            toggle_row(session, "GHOST", &Settings::ghost, "Race the best run on the board."),
            toggle_row(session, "HINTS", &Settings::hints, "Advice while you play."),
            toggle_row(session, "REDUCE FLASHING", &Settings::reduce_flashing,
                       "Softer flashes, and less blinking."),
            toggle_row(session, "REDUCE SHAKE", &Settings::reduce_shake,
                       "Explosions leave the picture still.")};
}

std::vector<Row> control_rows(Session& session) {
    const auto bindings = [&session](std::string label, Device device) {
        return Row{
            .label = std::move(label),
            .choose = [&session,
                       device] { session.open(PageKind::bindings, {static_cast<int>(device)}); },
            .value = "...",
            .help = "Choose what each button does."};
    };
    Row rumble = percent_row(session, "RUMBLE", &Settings::rumble, percent_range, 10,
                             "How hard the pad shakes.");
    rumble.change = [&session, change = rumble.change](int step) {
        change(step);
        session.host.rumble(to_float(session.settings().rumble) / 100);
    };
    return {only_if(session.offers(Option::keyboard), bindings("KEYBOARD", Device::keyboard)),
            only_if(session.offers(Option::pad), bindings("PAD", Device::pad)),
            only_if(session.offers(Option::dead_zone),
                    percent_row(session, "DEAD ZONE", &Settings::dead_zone, dead_zone_range, 5,
                                "Raise it if the stick drifts.")),
            toggle_row(session, "INVERT Y", &Settings::invert_y, "Swaps up and down in play."),
            toggle_row(session, "AUTO-FIRE", &Settings::auto_fire,
                       "In a game with a gun, it fires by itself."),
            only_if(session.offers(Option::rumble), rumble)};
}

std::vector<Row> sound_rows(Session& session) {
    return {percent_row(session, "VOLUME", &Settings::master_volume, percent_range, 10),
            percent_row(session, "MUSIC", &Settings::music_volume, percent_range, 10),
            percent_row(session, "EFFECTS", &Settings::effects_volume, percent_range, 10)};
}

std::vector<Row> picture_rows(Session& session) {
    static constexpr std::array<std::string_view, 2> scalings{"INTEGER", "FIT"};
    static constexpr std::array<std::string_view, 4> overlays{"OFF", "TIMES", "WIREFRAME",
                                                              "OVERDRAW"};
    return {
        only_if(session.offers(Option::resolution), resolution_row(session)),
        only_if(session.offers(Option::scaling),
                setting_row(session, "SCALING", &Settings::scaling, scalings,
                            "Integer keeps pixels equal. Fit keeps the lines exact.")),
        only_if(
            session.offers(Option::fullscreen),
            toggle_row(session, "FULLSCREEN", &Settings::fullscreen, "Fills the whole display.")),
        only_if(session.offers(Option::vsync), toggle_row(session, "VSYNC", &Settings::vsync,
                                                          "No tearing, for a little more delay.")),
        only_if(session.offers(Option::crt),
                toggle_row(session, "CRT FILTER", &Settings::crt, "Scan lines and a soft glow.")),
        setting_row(session, "OVERLAY", &Settings::overlay, overlays,
                    "Shows the rasterizer at work."),
        only_if(session.offers(Option::smooth),
                toggle_row(session, "SMOOTH MOTION", &Settings::smooth,
                           "Draws between ticks on displays over 60 Hz."))};
}

std::vector<Row> reset_rows(Session& session) {
    const auto reset = [&session] {
        Settings usual = session.host.defaults;
        usual.initials = session.settings().initials;
        usual.last_game = session.settings().last_game;
        session.apply(usual);
        session.toasts.tell("OPTIONS RESET");
        session.pages.close();
    };
    return {{"KEEP MY OPTIONS", [&session] { session.pages.close(); }}, {"RESET THEM", reset}};
}

std::vector<Row> section_rows(Session& session);

struct Section {
    std::string_view heading;
    std::vector<Row> (*rows)(Session&);
};

// The page's first field is a position here.
constexpr std::array<Section, 6> sections{{{"OPTIONS", section_rows},
                                           {"GAME", game_rows},
                                           {"CONTROLS", control_rows},
                                           {"SOUND", sound_rows},
                                           {"PICTURE", picture_rows},
                                           {"RESET ALL?", reset_rows}}};

std::vector<Row> section_rows(Session& session) {
    std::vector<Row> rows;
    for (const Section& section : std::span(sections).subspan(1)) {
        const int number = static_cast<int>(rows.size()) + 1;
        rows.push_back({std::string(section.heading.substr(0, section.heading.find('?'))),
                        [&session, number] { session.open(PageKind::options, {number}); }});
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
    [[nodiscard]] std::vector<Row> rows() override { return section().rows(session_); }

    int& section_ = field(sections.size() - 1);
};

} // namespace

std::unique_ptr<Page> make_options_page(Session& session, const PageData& data) {
    return std::make_unique<OptionsPage>(session, data);
}

} // namespace halfspace
