// The libretro front end, such as RetroArch, as the core sees it: the callbacks that it has given,
// a typed way to ask it things and tell it things, and its RetroPads as the arcade's Devices.
#pragma once

#include "arcade/input/input.hpp"

#include <libretro.h>
#include <string>

namespace halfspace::libretro {

/// The front end's callbacks. Only `environment` is sure to be set before the first frame.
struct Frontend {
    retro_environment_t environment = nullptr;
    retro_video_refresh_t video = nullptr;
    retro_audio_sample_batch_t audio = nullptr;
    retro_input_poll_t poll = nullptr;
    retro_input_state_t input = nullptr;

    /// Tells it something, and returns whether it agreed.
    template <class Value>
    bool tell(unsigned command, Value value) const {
        return environment(command, &value);
    }

    /// Its answer, or `otherwise` if it has none.
    template <class Value>
    [[nodiscard]] Value ask(unsigned command, Value otherwise) const {
        Value answer = otherwise;
        return environment(command, static_cast<void*>(&answer)) ? answer : otherwise;
    }

    /// Writes a line in its log, or with no log on stderr.
    void log(retro_log_level level, const std::string& line) const;
};

/// How many players there can be.
inline constexpr unsigned ports = 2;

/// Tells the front end of the ports, and of what each button does unless it has been rebound.
void describe_pads(const Frontend& frontend);

/// Polls the pads, and the mouse if it is wanted. A press is what was not held `before`, so a save
/// state needs nothing of the core's own.
[[nodiscard]] Devices read_pads(const Frontend& frontend, const Devices& before, bool mouse);

} // namespace halfspace::libretro
