#include "sdl/controls.hpp"

#include <SDL.h>

#include <algorithm>
#include <utility>

namespace halfspace {
namespace {

static_assert(decltype(Switches::held){}.size() >= SDL_NUM_SCANCODES);
static_assert(escape_key == SDL_SCANCODE_ESCAPE);

Vec2 middle_of(int x, int y) {
    return {to_float(x) + 0.5F, to_float(y) + 0.5F};
}

} // namespace

Events Controls::poll() {
    Events events;
    SDL_Event event;
    while (SDL_PollEvent(&event) != 0) {
        switch (event.type) {
        case SDL_QUIT:
            events.quit = true;
            break;
        case SDL_DROPFILE:
            events.dropped.emplace_back(event.drop.file);
            SDL_free(event.drop.file);
            break;
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            on_key(event, events);
            break;
        case SDL_WINDOWEVENT:
            on_window(event, events);
            break;
        case SDL_MOUSEMOTION:
            on_motion(event, events);
            break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            on_click(event);
            break;
        case SDL_FINGERDOWN:
        case SDL_FINGERMOTION:
        case SDL_FINGERUP:
            if (const std::optional<Vec2> at = fingers_.handle(event, fit_, pixels_a_point_)) {
                devices_.in_use = Device::touch;
                queue({.at = at, .click = true});
                mouse_at_ = at;
            }
            break;
        case SDL_MOUSEWHEEL:
            events.wheel += event.wheel.y;
            queue({.at = mouse_at_, .wheel = std::clamp(event.wheel.y, -1, 1)});
            break;
        default:
            events.interrupted = pads_.handle(event, devices_) || events.interrupted;
        }
    }
    return events;
}

Devices Controls::take() {
    pads_.read(devices_);
    Devices devices = devices_;
    if (!typed_.empty()) {
        devices.typed = typed_.front();
        typed_.erase(0, 1);
    }
    devices_.keys.pressed.reset();
    devices_.pad.pressed.reset();
    devices_.pad_2.pressed.reset();
    devices.mouse_left = mouse_held_[0] || mouse_pressed_[0];
    devices.mouse_right = mouse_held_[1] || mouse_pressed_[1];
    mouse_pressed_ = {};
    devices.mouse.at = mouse_at_;
    if (!mouse_events_.empty()) {
        devices.mouse = mouse_events_.front();
        mouse_events_.erase(mouse_events_.begin());
    }
    devices.mouse.held = mouse_held_[0];
    devices.mouse.moved = std::exchange(mouse_moved_, false);
    if (devices.mouse.at) {
        devices.mouse.at = to_picture(fit_, *devices.mouse.at, pixels_a_point_);
    }
    fingers_.read(devices, fit_);
    devices_.toggle_fullscreen = false;
    return devices;
}

void Controls::rumble(float strength) const {
    if (devices_.in_use == Device::pad) {
        pads_.rumble(strength);
    }
}

void Controls::apply(const Bindings& keys) {
    keypad_enter_is_bound_ = keys.has(SDL_SCANCODE_KP_ENTER);
}

char Controls::key_label(int code) {
    const SDL_Keycode label = SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(code));
    // The font has the letters, the digits and these.
    constexpr std::string_view signs = ".,:;!?'-+=/\\()[]<>*#";
    const bool plain =
        label > ' ' && label < 127 &&
        (SDL_isalnum(label) != 0 || signs.find(static_cast<char>(label)) != std::string_view::npos);
    return plain ? static_cast<char>(label) : char{0};
}

void Controls::on_key(const SDL_Event& event, Events& events) {
    const SDL_Keysym& key = event.key.keysym;
    // Escape goes by its label: many people move it to Caps Lock.
    std::size_t code = key.sym == SDLK_ESCAPE ? SDL_SCANCODE_ESCAPE : key.scancode;
    if (code == SDL_SCANCODE_KP_ENTER && !keypad_enter_is_bound_) {
        code = SDL_SCANCODE_RETURN;
    }
    if (event.type == SDL_KEYUP) {
        devices_.keys.held.reset(code);
        return;
    }
    if (event.key.repeat != 0 || code == SDL_SCANCODE_UNKNOWN) {
        return;
    }
    if (code == SDL_SCANCODE_RETURN && (key.mod & KMOD_ALT) != 0) {
        devices_.toggle_fullscreen = true;
        return;
    }
    devices_.in_use = Device::keyboard;
    devices_.keys.held.set(code);
    devices_.keys.pressed.set(code);
    if ((key.sym >= SDLK_a && key.sym <= SDLK_z) || (key.sym >= SDLK_0 && key.sym <= SDLK_9)) {
        events.keys += static_cast<char>(key.sym);
        typed_ += static_cast<char>(key.sym);
    }
}

void Controls::on_motion(const SDL_Event& event, Events& events) {
    if ((event.motion.state & SDL_BUTTON_LMASK) != 0) {
        events.drag.x += to_float(event.motion.xrel);
        events.drag.y += to_float(event.motion.yrel);
    }
    // The first report may only mean that the window has come to lie under the mouse.
    const Vec2 at = middle_of(event.motion.x, event.motion.y);
    mouse_moved_ =
        mouse_moved_ || (mouse_at_ && *mouse_at_ != at && event.motion.which != SDL_TOUCH_MOUSEID);
    mouse_at_ = at;
}

void Controls::queue(const Mouse& event) {
    // A wheel that is spun must not go on turning long after it has stopped.
    constexpr std::size_t max_waiting = 8;
    if (event.active() && mouse_events_.size() < max_waiting) {
        mouse_events_.push_back(event);
    }
}

void Controls::on_click(const SDL_Event& event) {
    // SDL makes a mouse of the first finger, which has been counted already.
    if (event.button.which == SDL_TOUCH_MOUSEID ||
        (event.button.button != SDL_BUTTON_LEFT && event.button.button != SDL_BUTTON_RIGHT)) {
        return;
    }
    if (devices_.in_use == Device::touch) {
        devices_.in_use = Device::keyboard;
    }
    const bool left = event.button.button == SDL_BUTTON_LEFT;
    const bool down = event.type == SDL_MOUSEBUTTONDOWN;
    mouse_held_[left ? 0 : 1] = down;
    mouse_pressed_[left ? 0 : 1] |= down;
    mouse_at_ = middle_of(event.button.x, event.button.y);
    queue({.at = mouse_at_, .click = down && left, .back = down && !left});
}

void Controls::on_window(const SDL_Event& event, Events& events) {
    events.exposed = true;
    // With these comes a new place for a mouse that nobody has touched.
    if (event.window.event == SDL_WINDOWEVENT_LEAVE ||
        event.window.event == SDL_WINDOWEVENT_MOVED ||
        event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED) {
        mouse_at_.reset();
        mouse_moved_ = false;
    }
    if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST ||
        event.window.event == SDL_WINDOWEVENT_MINIMIZED) {
        devices_.keys = {};
        mouse_held_ = {};
        fingers_.clear();
        mouse_events_.clear();
        typed_.clear();
        events.interrupted = true;
    }
}

} // namespace halfspace
