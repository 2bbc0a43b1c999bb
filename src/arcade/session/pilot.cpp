#include "arcade/session/pilot.hpp"

#include "math/random.hpp"

namespace halfspace {

Pilot auto_pilot() {
    return [](const Game& game) { return game.autopilot(); };
}

Pilot idle_pilot() {
    return [](const Game& /*game*/) { return Input{}; };
}

Pilot random_pilot(std::uint64_t seed) {
    // Inverted, so that the pilot's numbers are not the game's.
    return [random = Random{~seed}, input = Input{}, hold = 0](const Game& /*game*/) mutable {
        if (hold == 0) {
            input.buttons = static_cast<std::uint16_t>(random.below(1 << button_count));
            hold = 1 + random.below(30);
        }
        --hold;
        return input;
    };
}

Pilot script_pilot(InputScript script) {
    return [script = std::move(script), tick = 0](const Game& /*game*/) mutable {
        return script.at(tick++);
    };
}

} // namespace halfspace
