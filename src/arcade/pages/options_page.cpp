#include "arcade/pages/pages.hpp"
#include "arcade/ui/menu.hpp"

#include <algorithm>

namespace halfspace {
namespace {

// The rows whose options do something here. One that names no option always does.
std::vector<Row> offered(const Cabinet& cabinet,
                         std::initializer_list<std::pair<std::optional<Option>, Row>> all) {
    std::vector<Row> rows;
    for (const auto& [option, row] : all) {
        if (!option || cabinet.offers(*option)) {
            rows.push_back(row);
        }
    }
    return rows;
}

Row percent_row(Cabinet& cabinet, std::string label, int Settings::* member, Range range,
                int stride, std::string_view help = {}) {
    return {.label = std::move(label),
            .value = [&cabinet, member] { return Label(cabinet.settings().*member, "%"); },
            .change =
                [&cabinet, member, range, stride](int step) {
                    cabinet.set(member, std::clamp(cabinet.settings().*member + step * stride,
                                                   range.least, range.most));
                },
            .help = help};
}

Row resolution_row(Cabinet& cabinet) {
    const auto change = [&cabinet](int step) {
        constexpr std::array lines{240, 360, 480, 540, 720, 1080};
        const int now = cabinet.settings().resolution;
        const auto* const above = std::upper_bound(lines.begin(), lines.end() - 1, now);
        const auto* const below = std::lower_bound(lines.begin() + 1, lines.end(), now) - 1;
        cabinet.set(&Settings::resolution, step > 0 ? std::max(*above, now) : *below);
    };
    return {.label = "RESOLUTION",
            .value = [&cabinet] { return Label(cabinet.settings().resolution, " LINES"); },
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
        return Row{.label = std::move(label),
                   .choose = [&cabinet, device] { open_bindings(cabinet, device); },
                   .value = [] { return Label("..."); },
                   .help = "Choose what each button does."};
    };
    Row rumble = percent_row(cabinet, "RUMBLE", &Settings::rumble, percent_range, 10,
                             "How hard the pad shakes.");
    rumble.change = [&cabinet, change = rumble.change](int step) {
        change(step);
        cabinet.host.rumble(to_float(cabinet.settings().rumble) / 100);
    };
    return offered(
        cabinet,
        {{Option::keyboard, bindings("KEYBOARD", Device::keyboard)},
         {Option::pad, bindings("PAD", Device::pad)},
         {Option::dead_zone, percent_row(cabinet, "DEAD ZONE", &Settings::dead_zone,
                                         dead_zone_range, 5, "Raise it if the stick drifts.")},
         {{}, toggle_row(cabinet, "INVERT Y", &Settings::invert_y, "Swaps up and down in play.")},
         {{},
          toggle_row(cabinet, "AUTO-FIRE", &Settings::auto_fire,
                     "In a game with a gun, it fires by itself.")},
         {Option::rumble, rumble}});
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
    return offered(
        cabinet,
        {{Option::resolution, resolution_row(cabinet)},
         {Option::scaling, choice_row(cabinet, "SCALING", &Settings::scaling, scalings,
                                      "Integer keeps pixels equal. Fit keeps the lines exact.")},
         {Option::fullscreen,
          toggle_row(cabinet, "FULLSCREEN", &Settings::fullscreen, "Fills the whole display.")},
         {Option::vsync,
          toggle_row(cabinet, "VSYNC", &Settings::vsync, "No tearing, for a little more delay.")},
         {Option::crt,
          toggle_row(cabinet, "CRT FILTER", &Settings::crt, "Scan lines and a soft glow.")},
         {{},
          choice_row(cabinet, "OVERLAY", &Settings::overlay, overlays,
                     "Shows the rasterizer at work.")}});
}

std::vector<Row> reset_rows(Cabinet& cabinet) {
    const auto reset = [&cabinet] {
        Settings usual = cabinet.host.defaults;
        usual.initials = cabinet.settings().initials;
        cabinet.apply(usual);
        cabinet.toasts.tell("OPTIONS RESET");
        cabinet.pages.close();
    };
    return {{"KEEP MY OPTIONS", [&cabinet] { cabinet.pages.close(); }}, {"RESET THEM", reset}};
}

struct Section {
    const char* row;
    const char* heading;
    std::vector<Row> (*rows)(Cabinet&);
};

// A page's variant is its place here, from 1. The list of them is 0.
constexpr std::array<Section, 5> sections{{{"GAME", "GAME", game_rows},
                                           {"CONTROLS", "CONTROLS", control_rows},
                                           {"SOUND", "SOUND", sound_rows},
                                           {"PICTURE", "PICTURE", picture_rows},
                                           {"RESET ALL", "RESET ALL?", reset_rows}}};

} // namespace

std::unique_ptr<Page> remake_options(Cabinet& cabinet, const PageId& id) {
    if (id.variant > static_cast<int>(sections.size())) {
        return nullptr;
    }
    if (id.variant > 0) {
        const Section& section = sections[static_cast<std::size_t>(id.variant - 1)];
        return std::make_unique<MenuPage>(cabinet, id, section.heading, section.rows(cabinet));
    }
    std::vector<Row> rows;
    for (const Section& section : sections) {
        const PageId inner{PageKind::options, nullptr, static_cast<int>(rows.size()) + 1};
        rows.push_back({section.row,
                        [&cabinet, inner] { cabinet.pages.open(remake_options(cabinet, inner)); }});
    }
    return std::make_unique<MenuPage>(cabinet, id, "OPTIONS", std::move(rows));
}

void open_options(Cabinet& cabinet) {
    cabinet.pages.open(remake_options(cabinet, {PageKind::options}));
}

} // namespace halfspace
