// The fingers on a touch screen.
#include "sdl/controls.hpp"

#include <SDL.h>

#include <algorithm>

namespace halfspace {

std::optional<Vec2> Fingers::handle(const SDL_Event& event, const Fit& fit, Vec2 pixels_a_point) {
    const SDL_TouchFingerEvent& touch = event.tfinger;
    // A laptop's touch pad has fingers too, but they are not on the picture.
    if (touch.touchId == SDL_MOUSE_TOUCHID ||
        SDL_GetTouchDeviceType(touch.touchId) > SDL_TOUCH_DEVICE_DIRECT) {
        return std::nullopt;
    }
    // SDL gives shares of the window, in the middle of which the picture lies.
    const Vec2 points{touch.x * to_float(2 * fit.x + fit.shown.width) / pixels_a_point.x,
                      touch.y * to_float(2 * fit.y + fit.shown.height) / pixels_a_point.y};
    const Vec2 at = to_picture(fit, points, pixels_a_point);
    const std::pair<std::int64_t, std::int64_t> id(touch.touchId, touch.fingerId);
    if (event.type == SDL_FINGERDOWN) {
        if (fingers_.size() < Devices::most_fingers) {
            fingers_.push_back({id, {at, at, true}});
        }
        // 7 mm, and no less than the 44 points that tablets ask for.
        float dpi = 0;
        SDL_GetDisplayDPI(0, nullptr, &dpi, nullptr);
        fingertip_ = std::max(dpi * 7 / 25.4F, 44 * pixels_a_point.x);
        return points;
    }
    for (Finger& finger : fingers_) {
        if (finger.id == id && !finger.lifted) {
            finger.point.at = at;
            finger.lifted = event.type == SDL_FINGERUP;
        }
    }
    return std::nullopt;
}

void Fingers::read(Devices& devices, const Fit& fit) {
    // A tap shorter than a tick still counts.
    std::erase_if(fingers_, [](const Finger& each) { return each.lifted && !each.point.fresh; });
    for (std::size_t index = 0; index < fingers_.size(); ++index) {
        TouchPoint& point = fingers_[index].point;
        devices.fingers[index] = point;
        point.fresh = false;
        const bool left = 2 * point.at.x < to_float(fit.picture.width);
        devices.mouse_left = devices.mouse_left || left;
        devices.mouse_right = devices.mouse_right || !left;
        devices.mouse.held = true;
    }
    devices.fingertip = to_picture_length(fit, fingertip_);
}

} // namespace halfspace
