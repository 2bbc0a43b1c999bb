// Play written down as text: see docs/play/command-line.md.
#pragma once

#include "game/input.hpp"

#include <string_view>
#include <vector>

namespace halfspace {

/// The longest run or script: about 19 days of play.
inline constexpr int max_ticks = 100'000'000;

/// Lines such as "30 left fire": how many ticks, then the buttons held during them.
class InputScript {
public:
    /// Parses decoded text. Throws a ContentError that names `file` and the line at fault.
    InputScript(std::string_view text, std::string_view file);

    /// How many ticks the script covers.
    [[nodiscard]] int length() const { return steps_.back().end; }

    /// The input for a tick, counted from 0. Past the end, nothing is held.
    [[nodiscard]] Input at(int tick) const;

private:
    struct Step {
        int end = 0;
        Input input;
    };
    std::vector<Step> steps_;
};

} // namespace halfspace
