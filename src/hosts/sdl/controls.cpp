#include "sdl/controls.hpp"

#include <SDL.h>

#include <algorithm>
#include <cstdlib>
#include <span>
#include <utility>

namespace halfspace {
namespace {

// A trigger counts as a button from this far in.
constexpr int trigger_point = SDL_JOYSTICK_AXIS_MAX / 4;
// A stick that is pushed this far shows that the pad is in use, and is not just worn.
constexpr int deliberate_push = SDL_JOYSTICK_AXIS_MAX * 2 / 3;

static_assert(decltype(Switches::held){}.size() >= SDL_NUM_SCANCODES);
static_assert(escape_key == SDL_SCANCODE_ESCAPE && SDL_CONTROLLER_BUTTON_MAX <= pad_left_trigger);

Vec2 middle_of(int x, int y) {
    return {to_float(x) + 0.5F, to_float(y) + 0.5F};
}

int further(int first, int second) {
    return std::abs(first) >= std::abs(second) ? first : second;
}

// Reads some pads as if they were one, and returns whether the player has just used them.
bool read_pad(std::span<const std::int32_t> ids, Switches& switches, int& x, int& y) {
    auto& [held, pressed] = switches;
    const auto before = held;
    held.reset();
    x = y = 0;
    for (const SDL_JoystickID id : ids) {
        SDL_GameController* const pad = SDL_GameControllerFromInstanceID(id);
        const auto axis = [pad](auto which) { return int{SDL_GameControllerGetAxis(pad, which)}; };
        for (std::size_t code = 0; code < SDL_CONTROLLER_BUTTON_MAX; ++code) {
            if (SDL_GameControllerGetButton(pad, static_cast<SDL_GameControllerButton>(code)) !=
                0) {
                held.set(code);
            }
        }
        if (axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT) > trigger_point) {
            held.set(pad_left_trigger);
        }
        if (axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT) > trigger_point) {
            held.set(pad_right_trigger);
        }
        x = further(x, axis(SDL_CONTROLLER_AXIS_LEFTX));
        y = further(y, -axis(SDL_CONTROLLER_AXIS_LEFTY));
    }
    pressed |= held & ~before;
    return pressed.any() || std::abs(further(x, y)) > deliberate_push;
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
        case SDL_MOUSEWHEEL:
            events.wheel += event.wheel.y;
            queue({.at = mouse_at_, .wheel = std::clamp(event.wheel.y, -1, 1)});
            break;
        default:
            on_pad(event, events);
        }
    }
    return events;
}

Devices Controls::take() {
    read_pads();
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
    if (!mouse_deeds_.empty()) {
        devices.mouse = mouse_deeds_.front();
        mouse_deeds_.erase(mouse_deeds_.begin());
    }
    devices.mouse.moved = std::exchange(mouse_moved_, false);
    if (devices.mouse.at) {
        devices.mouse.at = to_picture(fit_, *devices.mouse.at, pixels_a_point_);
    }
    devices_.toggle_fullscreen = false;
    return devices;
}

void Controls::read_pads() {
    const std::span<const std::int32_t> pads = pads_;
    const std::size_t first = std::min<std::size_t>(pads.size(), 1);
    const bool used = read_pad(pads.first(first), devices_.pad, devices_.stick_x, devices_.stick_y);
    if (read_pad(pads.subspan(first), devices_.pad_2, devices_.stick_2_x, devices_.stick_2_y) ||
        used) {
        devices_.in_use = Device::pad;
    }
}

void Controls::rumble(float strength) {
    if (devices_.in_use != Device::pad) {
        return;
    }
    const auto power = static_cast<Uint16>(round_to_int(clamp(strength, 0, 1) * 65535));
    const auto milliseconds = static_cast<Uint32>(60 + round_to_int(200 * clamp(strength, 0, 1)));
    for (const SDL_JoystickID pad : pads_) {
        SDL_GameControllerRumble(SDL_GameControllerFromInstanceID(pad), power, power, milliseconds);
    }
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
    const std::size_t code = key.sym == SDLK_ESCAPE ? SDL_SCANCODE_ESCAPE : key.scancode;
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
    mouse_moved_ = mouse_moved_ || (mouse_at_ && *mouse_at_ != at);
    mouse_at_ = at;
}

void Controls::queue(const Mouse& deed) {
    // A wheel that is spun must not go on turning long after it has stopped.
    constexpr std::size_t most_waiting = 8;
    if (deed.stirred() && mouse_deeds_.size() < most_waiting) {
        mouse_deeds_.push_back(deed);
    }
}

void Controls::on_click(const SDL_Event& event) {
    if (event.button.button != SDL_BUTTON_LEFT && event.button.button != SDL_BUTTON_RIGHT) {
        return;
    }
    const bool left = event.button.button == SDL_BUTTON_LEFT;
    const bool down = event.type == SDL_MOUSEBUTTONDOWN;
    mouse_held_[left ? 0 : 1] = down;
    mouse_pressed_[left ? 0 : 1] |= down;
    mouse_at_ = middle_of(event.button.x, event.button.y);
    queue({.at = mouse_at_, .click = down && left, .back = down && !left});
}

void Controls::on_pad(const SDL_Event& event, Events& events) {
    if (event.type == SDL_CONTROLLERDEVICEADDED) {
        const SDL_JoystickID pad = SDL_JoystickGetDeviceInstanceID(event.cdevice.which);
        if (std::find(pads_.begin(), pads_.end(), pad) == pads_.end() &&
            SDL_GameControllerOpen(event.cdevice.which) != nullptr) {
            pads_.push_back(pad);
        }
    } else if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
        if (std::erase(pads_, event.cdevice.which) > 0) {
            SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event.cdevice.which));
            events.interrupted = true;
            devices_.in_use = pads_.empty() ? Device::keyboard : devices_.in_use;
        }
    } else if (event.type == SDL_CONTROLLERBUTTONDOWN) {
        const bool first = pads_.empty() || pads_.front() == event.cbutton.which;
        (first ? devices_.pad : devices_.pad_2).pressed.set(event.cbutton.button);
    }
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
        mouse_deeds_.clear();
        typed_.clear();
        events.interrupted = true;
    }
}

} // namespace halfspace
