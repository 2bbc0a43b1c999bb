#include "arcade/input/pointer.hpp"

#include <algorithm>

namespace halfspace {

Devices Pointer::read(Devices devices, bool playing) {
    if (playing) {
        devices.mouse = {};
    }
    Mouse& mouse = devices.mouse;
    const bool pressed = mouse.click || mouse.back;
    // A finger does not land twice on quite the same place.
    const float slack =
        to_float(std::max(4 * dot_, devices.in_use == Device::touch ? devices.fingertip / 2 : 0));
    spent_ticks_ = std::max(spent_ticks_ - 1, 0);
    if (spent_ticks_ > 0 && mouse.at && std::abs(mouse.at->x - spent_at_.x) <= slack &&
        std::abs(mouse.at->y - spent_at_.y) <= slack) {
        mouse.click = false;
    }
    mouse_ = mouse;
    if (const std::optional<Spot> spot = over();
        mouse.click && spot && spot->kind == Spot::Kind::back) {
        mouse_.click = mouse.click = false;
        mouse_.back = mouse.back = true;
    }
    in_use_ = !playing && (in_use_ || mouse_.moved);
    still_ticks_ = mouse_.stirred() ? 0 : std::min(still_ticks_ + 1, patience);

    spent_left_ = devices.mouse_left && (spent_left_ || pressed);
    spent_right_ = devices.mouse_right && (spent_right_ || pressed);
    devices.mouse_left = devices.mouse_left && !spent_left_;
    devices.mouse_right = devices.mouse_right && !spent_right_;
    if (mouse_.click) {
        grabbed_ = over();
    } else if (!held()) {
        grabbed_.reset();
    }
    return devices;
}

void Pointer::begin(const DrawList& list) {
    dot_ = list.pixel_height() / list.height();
    count_ = 0;
}

void Pointer::forget() {
    count_ = 0;
    if ((mouse_.click || mouse_.back) && mouse_.at) {
        spent_at_ = *mouse_.at;
        spent_ticks_ = double_click_ticks;
    }
}

void Pointer::offer(const Spot& spot) {
    if (count_ < spots_.size()) {
        spots_[count_++] = spot;
    }
}

std::optional<Spot> Pointer::over() const {
    if (!mouse_.at || !(in_use_ || mouse_.stirred())) {
        return std::nullopt;
    }
    const int x = floor_to_int(mouse_.at->x / to_float(dot_));
    const int y = floor_to_int(mouse_.at->y / to_float(dot_));
    for (std::size_t index = count_; index-- > 0;) {
        const raster::Rect& area = spots_[index].area;
        if (x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height) {
            return spots_[index];
        }
    }
    return std::nullopt;
}

std::optional<float> Pointer::dragged(Spot::Kind kind) const {
    if (!grabbed_ || grabbed_->kind != kind || !mouse_.at) {
        return std::nullopt;
    }
    const raster::Rect& area = grabbed_->area;
    return clamp((mouse_.at->x / to_float(dot_) - to_float(area.x)) / to_float(area.width), 0, 1);
}

} // namespace halfspace
