// Who plays when nobody is at the controls, as in `halfspace run` and the tests. A Pilot gives the
// Input for each tick: from the game's autopilot, at its best or with a beginner's Handicap; at
// random; or from an InputScript, which is play written down as text (docs/play/command-line.md).
#pragma once

#include "game/game.hpp"
#include "game/input.hpp"

#include <functional>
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

/// Gives the input for each tick of a run in turn. A copy carries on from the same place.
using Pilot = std::function<Input(const Game& game)>;

/// The game's autopilot, playing to survive or for score.
[[nodiscard]] Pilot auto_pilot();
[[nodiscard]] Pilot expert_pilot();

/// What holds a person back. The defaults are a beginner's.
struct Handicap {
    /// Ticks from seeing to pressing, and from one decision to the next.
    int delay = 15;
    int pace = 6;
    /// How far it misjudges places, as a share of the worst that a beginner would.
    float error = 1;
};

/// The autopilot as a person at a keyboard: late, inexact, and with taps in place of a stick.
[[nodiscard]] Pilot novice_pilot(std::uint64_t seed, const Handicap& handicap = {});

/// Holds random buttons, each set for up to half a second.
[[nodiscard]] Pilot random_pilot(std::uint64_t seed);

/// Follows a script.
[[nodiscard]] Pilot script_pilot(InputScript script);

} // namespace halfspace
