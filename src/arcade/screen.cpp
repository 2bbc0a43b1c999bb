#include "arcade/screen.hpp"

#include <stdexcept>
#include <string>

namespace halfspace {

Screen::Screen(const Assets& assets, const RenderOptions& options)
    : list_(assets), pool_(options.threads), renderer_(options.backend) {}

DrawList& Screen::begin(Size size) {
    image_.resize(size);
    list_.begin(size.width, size.height);
    return list_;
}

const Image& Screen::finish() {
    const raster::Result result =
        renderer_.render({.target = image_.target(), .workers = pool_.workers()}, list_.finish());
    if (!result) {
        throw std::runtime_error(std::string("cannot draw the frame: ") +
                                 raster::describe(result.status));
    }
    stats_ = result.stats;
    return image_;
}

} // namespace halfspace
