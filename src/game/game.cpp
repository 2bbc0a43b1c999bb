#include "game/game.hpp"

#include "math/lists.hpp"

#include <algorithm>

namespace halfspace {

Label with_button_names(std::string_view text, const ButtonNames& buttons) {
    Label label;
    while (!text.empty()) {
        const std::size_t end = text.starts_with('{') ? text.find('}') : std::string_view::npos;
        const std::string_view word = end < text.size() ? text.substr(1, end - 1) : "";
        const std::size_t button = position_of(word, button_words);
        const bool found = button < button_words.size();
        label.append(found ? buttons.names[button] : text.substr(0, 1));
        text.remove_prefix(found ? end + 1 : 1);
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
