#include "sdl/controls.hpp"

#include <SDL.h>

#include <algorithm>
#include <cstdlib>

namespace halfspace {
namespace {

// A trigger counts as a button from this far in.
constexpr int trigger_point = SDL_JOYSTICK_AXIS_MAX / 4;
// A stick that is pushed this far shows that the pad is in use, and is not just worn.
constexpr int deliberate_push = SDL_JOYSTICK_AXIS_MAX * 2 / 3;

static_assert(SDL_CONTROLLER_BUTTON_MAX <= pad_left_trigger);

// The name in the mappings that are made here.
constexpr std::string_view unknown_stick = "Unknown stick";

std::string guid_text(int device_index) {
    std::array<char, 33> text{};
    SDL_JoystickGetGUIDString(SDL_JoystickGetDeviceGUID(device_index), text.data(), text.size());
    return text.data();
}

// Describes to SDL a device that it has no mapping for, as most arcade sticks and cheap pads are
// laid out. Each button gets some name, so the options can bind it.
void add_mapping(int device_index) {
    constexpr std::array names{"a",
                               "b",
                               "x",
                               "y",
                               "leftshoulder",
                               "rightshoulder",
                               "lefttrigger",
                               "righttrigger",
                               "back",
                               "start",
                               "leftstick",
                               "rightstick",
                               "guide",
                               "misc1",
                               "paddle1",
                               "paddle2",
                               "paddle3",
                               "paddle4",
                               "touchpad"};
    SDL_Joystick* const stick = SDL_JoystickOpen(device_index);
    if (stick == nullptr) {
        return;
    }
    // These digits are a checksum of its name. With them, SDL 2.26 would not find the mapping of a
    // device that has no vendor, such as a stick wired to a board's pins.
    std::string mapping =
        guid_text(device_index).replace(4, 4, "0000") + "," + std::string(unknown_stick) + ",";
    const int buttons = std::min(SDL_JoystickNumButtons(stick), int{names.size()});
    for (int button = 0; button < buttons; ++button) {
        mapping.append(names.at(static_cast<std::size_t>(button)));
        mapping += ":b" + std::to_string(button) + ",";
    }
    mapping += SDL_JoystickNumAxes(stick) >= 2 ? "leftx:a0,lefty:a1," : "";
    mapping +=
        SDL_JoystickNumHats(stick) > 0 ? "dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8," : "";
    // With no buttons it is a sensor, such as a laptop's accelerometer.
    if (buttons > 0) {
        SDL_GameControllerAddMapping(mapping.c_str());
    }
    SDL_JoystickClose(stick);
}

// What one player's pads are doing, as if they were one.
struct Hands {
    decltype(Switches::held) held{};
    std::array<int, 2> stick{};

    void add(const Hands& other) {
        held |= other.held;
        for (std::size_t axis = 0; axis < stick.size(); ++axis) {
            if (std::abs(other.stick[axis]) > std::abs(stick[axis])) {
                stick[axis] = other.stick[axis];
            }
        }
    }

    [[nodiscard]] bool pushed() const {
        return std::max(std::abs(stick[0]), std::abs(stick[1])) > deliberate_push;
    }
};

Hands read_hands(SDL_GameController* pad, std::array<bool, 2>& axis_counts) {
    const auto position = [pad](auto axis) {
        return int{SDL_GameControllerGetAxis(pad, static_cast<SDL_GameControllerAxis>(axis))};
    };
    Hands hands;
    for (std::size_t code = 0; code < SDL_CONTROLLER_BUTTON_MAX; ++code) {
        hands.held[code] =
            SDL_GameControllerGetButton(pad, static_cast<SDL_GameControllerButton>(code)) != 0;
    }
    hands.held[pad_left_trigger] = position(SDL_CONTROLLER_AXIS_TRIGGERLEFT) > trigger_point;
    hands.held[pad_right_trigger] = position(SDL_CONTROLLER_AXIS_TRIGGERRIGHT) > trigger_point;
    for (std::size_t axis = 0; axis < hands.stick.size(); ++axis) {
        // Until the device has reported, SDL says 0.
        axis_counts[axis] =
            axis_counts[axis] ||
            (std::abs(position(axis)) < trigger_point &&
             SDL_JoystickGetAxisInitialState(SDL_GameControllerGetJoystick(pad),
                                             static_cast<int>(axis), nullptr) == SDL_TRUE);
        hands.stick[axis] = axis_counts[axis] ? position(axis) : 0;
    }
    return hands;
}

} // namespace

bool Pads::handle(const SDL_Event& event, Devices& devices) {
    const auto find = [this](SDL_JoystickID id) {
        return std::find_if(pads_.begin(), pads_.end(),
                            [id](const Pad& pad) { return pad.id == id; });
    };
    if (event.type == SDL_JOYDEVICEADDED) {
        if (find(SDL_JoystickGetDeviceInstanceID(event.jdevice.which)) == pads_.end()) {
            add(event.jdevice.which);
        }
    } else if (event.type == SDL_JOYDEVICEREMOVED) {
        if (const auto pad = find(event.jdevice.which); pad != pads_.end()) {
            const bool had_player = pad->player.has_value();
            SDL_GameControllerClose(SDL_GameControllerFromInstanceID(pad->id));
            pads_.erase(pad);
            if (had_player && std::none_of(pads_.begin(), pads_.end(), [](const Pad& each) {
                    return each.player.has_value();
                })) {
                devices.in_use = Device::keyboard;
            }
            return had_player;
        }
    } else if (event.type == SDL_CONTROLLERBUTTONDOWN) {
        // From the event, since a tap may be over before the next tick.
        if (const auto pad = find(event.cbutton.which); pad != pads_.end()) {
            give_player(*pad);
            (pad->player == 0U ? devices.pad : devices.pad_2).pressed.set(event.cbutton.button);
        }
    }
    return false;
}

void Pads::add(int device_index) {
    if (SDL_IsGameController(device_index) == SDL_FALSE) {
        add_mapping(device_index);
    }
    SDL_GameController* const opened = SDL_GameControllerOpen(device_index);
    if (opened == nullptr) {
        return;
    }
    const char* const serial = SDL_GameControllerGetSerial(opened);
    const char* const name = SDL_GameControllerName(opened);
    pads_.push_back({SDL_JoystickGetDeviceInstanceID(device_index),
                     guid_text(device_index) + (serial != nullptr ? serial : "")});
    if (name == nullptr || name != unknown_stick) {
        pads_.back().axis_counts = {true, true};
        give_player(pads_.back());
    }
}

void Pads::give_player(Pad& pad) {
    if (pad.player) {
        return;
    }
    const bool first_is_taken =
        std::any_of(pads_.begin(), pads_.end(), [](const Pad& each) { return each.player == 0U; });
    const bool was_second = pad.identity == last_identity_[1] && pad.identity != last_identity_[0];
    const std::size_t player = first_is_taken || was_second ? 1 : 0;
    pad.player = player;
    last_identity_[player] = pad.identity;
}

void Pads::read(Devices& devices) {
    std::array<Hands, 2> players;
    std::array<bool, 2> can_pause{};
    for (Pad& pad : pads_) {
        SDL_GameController* const controller = SDL_GameControllerFromInstanceID(pad.id);
        const Hands hands = read_hands(controller, pad.axis_counts);
        if (hands.pushed()) {
            give_player(pad);
        }
        if (pad.player) {
            const std::size_t player = *pad.player;
            players[player].add(hands);
            for (const auto button : {SDL_CONTROLLER_BUTTON_START, SDL_CONTROLLER_BUTTON_BACK}) {
                can_pause[player] |= SDL_GameControllerHasButton(controller, button) == SDL_TRUE;
            }
        }
    }
    const auto report = [&](std::size_t player, Switches& switches, int& x, int& y) {
        const Hands& hands = players[player];
        switches.pressed |= hands.held & ~switches.held;
        switches.held = hands.held;
        x = hands.stick[0];
        y = -hands.stick[1];
        if (switches.pressed.any() || hands.pushed()) {
            devices.in_use = Device::pad;
            active_player_ = player;
        }
    };
    report(1, devices.pad_2, devices.stick_2_x, devices.stick_2_y);
    report(0, devices.pad, devices.stick_x, devices.stick_y);
    devices.pad_has_pause = can_pause[active_player_];
}

void Pads::rumble(float strength) const {
    const auto power = static_cast<Uint16>(round_to_int(clamp(strength, 0, 1) * 65535));
    const auto milliseconds = static_cast<Uint32>(60 + round_to_int(200 * clamp(strength, 0, 1)));
    for (const Pad& pad : pads_) {
        SDL_GameControllerRumble(SDL_GameControllerFromInstanceID(pad.id), power, power,
                                 milliseconds);
    }
}

} // namespace halfspace
