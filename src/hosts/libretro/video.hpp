// The core's picture. Video agrees with the front end on a pixel format and a size, owns the Screen
// that frames are drawn on, and for each frame either sends a new picture or repeats the last.
#pragma once

#include "arcade/video/screen.hpp"
#include "libretro/options.hpp"

#include <functional>
#include <memory>

namespace halfspace::libretro {

class Video {
public:
    /// Throws if the front end takes neither XRGB8888 nor RGB565. It and `assets` outlast this.
    Video(const Frontend& frontend, const Assets& assets, const CoreOptions& options);

    /// Follows options that have changed. Call it only during a frame.
    void apply(const CoreOptions& options);

    /// The picture's size and rate, and the sound's.
    [[nodiscard]] retro_system_av_info describe() const;

    /// Gives the front end what `draw` makes, or skips that and repeats the last frame. `late` is
    /// whether the sound is about to run dry.
    void show(const std::function<const Image&(Screen&, Size)>& draw, bool late);

    /// Whether there is a last frame to repeat.
    [[nodiscard]] bool has_frame() const { return shown_ != nullptr; }

    /// Repeats the last frame.
    void repeat() const;

private:
    void send(const void* pixels) const;

    const Frontend& frontend_;
    const Assets& assets_;
    CoreOptions options_;
    retro_pixel_format format_;
    /// The most that the front end has made room for.
    Size largest_;
    std::unique_ptr<Screen> screen_;
    std::vector<std::uint16_t> packed_;
    /// The last frame, or null if there is none at this size.
    const void* shown_ = nullptr;
    int skipped_ = 0;
    bool can_repeat_ = frontend_.ask(RETRO_ENVIRONMENT_GET_CAN_DUPE, false);
};

} // namespace halfspace::libretro
