#include "game/game.hpp"

#include <algorithm>

namespace halfspace {

Label with_button_names(std::string_view text, const ButtonNames& buttons) {
    constexpr std::array<std::string_view, all_button_count> slots{
        "{up}",      "{down}",    "{left}",      "{right}",      "{fire}", "{action}",
        "{special}", "{swap}",    "{turn_left}", "{turn_right}", "{up_2}", "{down_2}",
        "{left_2}",  "{right_2}", "{fire_2}",    "{action_2}"};
    Label label;
    while (!text.empty()) {
        const auto slot = std::find_if(slots.begin(), slots.end(), [&](std::string_view each) {
            return text.substr(0, each.size()) == each;
        });
        const bool found = slot != slots.end();
        label.append(found ? buttons[static_cast<Button>(slot - slots.begin())]
                           : text.substr(0, 1));
        text.remove_prefix(found ? slot->size() : 1);
    }
    return label;
}

float camera_share(const View& view, std::size_t camera) {
    return mix(to_float(view.previous_camera == camera), to_float(view.camera == camera),
               smooth_step(view.camera_blend));
}

bool blink(const View& view, std::uint32_t ticks, std::uint32_t period) {
    return view.reduce_flashing || ticks % period < period / 2;
}

int levels_of(const GameInfo& info, const Game& game) {
    return game.level_count() > 0 ? game.level_count()
                                  : std::max(static_cast<int>(info.levels.size()), 1);
}

Terms terms_of(std::span<const Choice> choices, const Chosen& chosen) {
    Terms all;
    for (std::size_t index = 0; index < choices.size(); ++index) {
        const Terms one = choices[index].terms_of(chosen.at(index));
        all = {std::max(all.ranking, one.ranking), std::max(all.level, one.level),
               all.is_lesson || one.is_lesson};
    }
    return all;
}

Label race_time(int ticks) {
    return Label(ticks / 3600, ":", Digits{ticks / 60 % 60, 2}, ".", Digits{ticks % 60 * 5 / 3, 2});
}

} // namespace halfspace
