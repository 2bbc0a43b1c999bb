#include "desktop/controls.hpp"

#include <SDL.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace halfspace {
namespace {

template <class Control>
struct Binding {
    Control control;
    Button button;
};

constexpr auto key_bindings = std::to_array<Binding<SDL_Scancode>>({
    {SDL_SCANCODE_UP, Button::up},
    {SDL_SCANCODE_DOWN, Button::down},
    {SDL_SCANCODE_LEFT, Button::left},
    {SDL_SCANCODE_RIGHT, Button::right},
    {SDL_SCANCODE_W, Button::up},
    {SDL_SCANCODE_S, Button::down},
    {SDL_SCANCODE_A, Button::left},
    {SDL_SCANCODE_D, Button::right},
    {SDL_SCANCODE_SPACE, Button::fire},
    {SDL_SCANCODE_Z, Button::fire},
    {SDL_SCANCODE_RETURN, Button::fire},
    {SDL_SCANCODE_X, Button::action},
    {SDL_SCANCODE_LSHIFT, Button::action},
});

constexpr auto pad_bindings = std::to_array<Binding<SDL_GameControllerButton>>({
    {SDL_CONTROLLER_BUTTON_DPAD_UP, Button::up},
    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, Button::down},
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, Button::left},
    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, Button::right},
    {SDL_CONTROLLER_BUTTON_A, Button::fire},
    {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, Button::fire},
    {SDL_CONTROLLER_BUTTON_B, Button::action},
    {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, Button::action},
});

constexpr auto trigger_bindings = std::to_array<Binding<SDL_GameControllerAxis>>({
    {SDL_CONTROLLER_AXIS_TRIGGERRIGHT, Button::fire},
    {SDL_CONTROLLER_AXIS_TRIGGERLEFT, Button::action},
});

// Worn sticks rest as far out as a fifth of their travel.
constexpr int dead_zone = SDL_JOYSTICK_AXIS_MAX / 4;

// Presses the button of each binding whose control is down.
template <class Bindings, class IsDown>
void press(Input& input, const Bindings& bindings, IsDown is_down) {
    for (const auto& binding : bindings) {
        if (is_down(binding.control)) {
            input.set(binding.button);
        }
    }
}

// An axis from -127 to 127, rising from 0 at the edge of the dead zone.
int without_dead_zone(int axis) {
    const int travel = std::max(0, std::abs(axis) - dead_zone);
    return (axis < 0 ? -travel : travel) * 127 / (SDL_JOYSTICK_AXIS_MAX - dead_zone);
}

void read_pad(SDL_GameController* pad, Input& input) {
    const auto axis = [pad](SDL_GameControllerAxis which) {
        return without_dead_zone(SDL_GameControllerGetAxis(pad, which));
    };
    const auto push = [](std::int8_t& stick, int by) {
        stick = static_cast<std::int8_t>(std::clamp(stick + by, -127, 127));
    };
    press(input, pad_bindings,
          [pad](auto button) { return SDL_GameControllerGetButton(pad, button) != 0; });
    press(input, trigger_bindings, [&](auto trigger) { return axis(trigger) > 0; });
    push(input.x, axis(SDL_CONTROLLER_AXIS_LEFTX));
    push(input.y, -axis(SDL_CONTROLLER_AXIS_LEFTY));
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
            if ((event.motion.state & SDL_BUTTON_LMASK) != 0) {
                events.drag.x += to_float(event.motion.xrel);
                events.drag.y += to_float(event.motion.yrel);
            }
            break;
        case SDL_MOUSEWHEEL:
            events.wheel += event.wheel.y;
            break;
        default:
            on_pad(event, events);
        }
    }
    return events;
}

Input Controls::take_input() {
    Input input = tapped_;
    tapped_ = {};
    press(input, key_bindings, [this](SDL_Scancode key) { return keys_held_.test(key); });
    for (const SDL_JoystickID pad : pads_) {
        read_pad(SDL_GameControllerFromInstanceID(pad), input);
    }
    return input;
}

DeviceNames Controls::names() const {
    if (using_pad_) {
        return {{{"UP", "DOWN", "LEFT", "RIGHT", "A", "B"}}, "START", "BACK"};
    }
    return {};
}

void Controls::on_key(const SDL_Event& event, Events& events) {
    static_assert(decltype(keys_held_){}.size() >= SDL_NUM_SCANCODES);
    const SDL_Keysym& key = event.key.keysym;
    if (event.type == SDL_KEYUP) {
        keys_held_.reset(key.scancode);
        return;
    }
    if (event.key.repeat != 0) {
        return;
    }
    if (key.scancode == SDL_SCANCODE_F11 ||
        (key.scancode == SDL_SCANCODE_RETURN && (key.mod & KMOD_ALT) != 0)) {
        events.fullscreen = !events.fullscreen;
        return;
    }
    using_pad_ = false;
    keys_held_.set(key.scancode);
    press(tapped_, key_bindings, [&](SDL_Scancode bound) { return bound == key.scancode; });
    // Keys that the screen names go by their label too, wherever the layout has put it.
    events.back |= key.scancode == SDL_SCANCODE_ESCAPE || key.sym == SDLK_ESCAPE;
    events.pause |=
        key.scancode == SDL_SCANCODE_P || key.sym == SDLK_p || key.scancode == SDL_SCANCODE_PAUSE;
    events.camera |= key.scancode == SDL_SCANCODE_C;
    if ((key.sym >= SDLK_a && key.sym <= SDLK_z) || (key.sym >= SDLK_0 && key.sym <= SDLK_9)) {
        events.keys += static_cast<char>(key.sym);
    }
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
            using_pad_ = using_pad_ && !pads_.empty();
        }
    } else if (event.type == SDL_CONTROLLERBUTTONDOWN) {
        const int button = event.cbutton.button;
        using_pad_ = true;
        press(tapped_, pad_bindings, [button](auto bound) { return bound == button; });
        events.back |= button == SDL_CONTROLLER_BUTTON_BACK;
        events.pause |= button == SDL_CONTROLLER_BUTTON_START;
        events.camera |= button == SDL_CONTROLLER_BUTTON_Y;
    }
}

void Controls::on_window(const SDL_Event& event, Events& events) {
    events.exposed = true;
    if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST ||
        event.window.event == SDL_WINDOWEVENT_MINIMIZED) {
        keys_held_.reset();
        tapped_ = {};
        events.interrupted = true;
    }
}

} // namespace halfspace
