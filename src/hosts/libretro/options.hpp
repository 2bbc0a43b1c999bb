// The core options, which the player sets in the front end's menu and not in the arcade's: the
// picture's size and format, frame skipping and threads. They are declared once, and read again
// whenever the front end says that one has changed.
#pragma once

#include "arcade/video/screen.hpp"
#include "libretro/frontend.hpp"

namespace halfspace::libretro {

/// The values in force.
struct CoreOptions {
    Size size;
    /// Whether RGB565 is tried before XRGB8888.
    bool sixteen_bits = false;
    /// The most frames in a row that are not drawn.
    int skip = 0;
    /// Whether they are skipped only while the sound is about to run dry.
    bool skip_when_late = false;
    int threads = 1;
    bool mouse = false;
};

/// Describes the options in the newest form that the front end knows.
void declare_options(const Frontend& frontend);

/// The front end's choices, with the default for any that is missing or unknown.
[[nodiscard]] CoreOptions read_options(const Frontend& frontend);

} // namespace halfspace::libretro
