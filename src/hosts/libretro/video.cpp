#include "libretro/video.hpp"

#include "audio/units.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace halfspace::libretro {
namespace {

retro_pixel_format agree_on_format(const Frontend& frontend, bool sixteen_bits) {
    std::array formats{RETRO_PIXEL_FORMAT_XRGB8888, RETRO_PIXEL_FORMAT_RGB565};
    if (sixteen_bits) {
        std::swap(formats[0], formats[1]);
    }
    for (const retro_pixel_format format : formats) {
        if (frontend.tell(RETRO_ENVIRONMENT_SET_PIXEL_FORMAT, format)) {
            return format;
        }
    }
    throw std::runtime_error("the front end takes neither XRGB8888 nor RGB565");
}

std::uint16_t to_rgb565(raster::Color color) {
    return static_cast<std::uint16_t>((color >> 8 & 0xf800) | (color >> 5 & 0x07e0) |
                                      (color >> 3 & 0x001f));
}

retro_system_av_info av_info(Size size, Size largest) {
    return {.geometry = {.base_width = static_cast<unsigned>(size.width),
                         .base_height = static_cast<unsigned>(size.height),
                         .max_width = static_cast<unsigned>(largest.width),
                         .max_height = static_cast<unsigned>(largest.height),
                         .aspect_ratio = to_float(size.width) / to_float(size.height)},
            .timing = {.fps = 60, .sample_rate = sample_rate}};
}

} // namespace

Video::Video(const Frontend& frontend, const Assets& assets, const CoreOptions& options)
    : frontend_(frontend), assets_(assets), options_(options),
      format_(agree_on_format(frontend, options.sixteen_bits)), largest_(options.size),
      screen_(std::make_unique<Screen>(assets, RenderOptions{.threads = options.threads})) {}

void Video::apply(const CoreOptions& options) {
    const CoreOptions old = std::exchange(options_, options);
    if (options.threads != old.threads) {
        shown_ = nullptr;
        screen_ = std::make_unique<Screen>(assets_, RenderOptions{.threads = options.threads});
    }
    if (options.size == old.size) {
        return;
    }
    shown_ = nullptr;
    // A handheld's front end would waste memory on the largest size, so room is asked for as
    // needed.
    const Size needed{std::max(largest_.width, options.size.width),
                      std::max(largest_.height, options.size.height)};
    const retro_system_av_info info = av_info(options.size, needed);
    if (needed == largest_) {
        frontend_.tell(RETRO_ENVIRONMENT_SET_GEOMETRY, info.geometry);
    } else if (frontend_.tell(RETRO_ENVIRONMENT_SET_SYSTEM_AV_INFO, info)) {
        largest_ = needed;
    } else {
        options_.size = old.size;
        frontend_.log(RETRO_LOG_WARN, "a larger picture needs a restart in this front end");
    }
}

retro_system_av_info Video::describe() const {
    return av_info(options_.size, largest_);
}

void Video::show(const std::function<const Image&(Screen&, Size)>& draw, bool late) {
    if (has_frame() && skipped_ < options_.skip && (late || !options_.skip_when_late)) {
        ++skipped_;
        repeat();
        return;
    }
    skipped_ = 0;
    const std::span<const raster::Color> pixels = draw(*screen_, options_.size).pixels();
    shown_ = pixels.data();
    if (format_ == RETRO_PIXEL_FORMAT_RGB565) {
        packed_.resize(pixels.size());
        std::transform(pixels.begin(), pixels.end(), packed_.begin(), to_rgb565);
        shown_ = packed_.data();
    }
    send(shown_);
}

void Video::repeat() const {
    send(can_repeat_ ? nullptr : shown_);
}

void Video::send(const void* pixels) const {
    const auto width = static_cast<unsigned>(options_.size.width);
    const std::size_t pixel_bytes = format_ == RETRO_PIXEL_FORMAT_RGB565 ? 2 : 4;
    frontend_.video(pixels, width, static_cast<unsigned>(options_.size.height),
                    width * pixel_bytes);
}

} // namespace halfspace::libretro
