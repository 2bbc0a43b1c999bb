#include "libretro/frontend.hpp"

#include "content/brand.hpp"

#include <algorithm>
#include <cstdio>

namespace halfspace::libretro {
namespace {

struct PadButton {
    unsigned id;
    /// As in pad_names().
    int code;
    const char* use;
};

// By their labels, not their places: "A" on the screen is the RetroPad's A.
constexpr std::array<PadButton, 16> pad_buttons{{
    {RETRO_DEVICE_ID_JOYPAD_UP, 11, "Up"},
    {RETRO_DEVICE_ID_JOYPAD_DOWN, 12, "Down"},
    {RETRO_DEVICE_ID_JOYPAD_LEFT, 13, "Left"},
    {RETRO_DEVICE_ID_JOYPAD_RIGHT, 14, "Right"},
    {RETRO_DEVICE_ID_JOYPAD_A, 0, "Fire; select"},
    {RETRO_DEVICE_ID_JOYPAD_B, 1, "Action; back"},
    {RETRO_DEVICE_ID_JOYPAD_X, 2, "Rewind"},
    {RETRO_DEVICE_ID_JOYPAD_Y, 3, "Camera"},
    {RETRO_DEVICE_ID_JOYPAD_SELECT, 4, "Back"},
    {RETRO_DEVICE_ID_JOYPAD_START, 6, "Pause"},
    {RETRO_DEVICE_ID_JOYPAD_L, 9, "Turn left, or rewind"},
    {RETRO_DEVICE_ID_JOYPAD_R, 10, "Turn right, or fire"},
    {RETRO_DEVICE_ID_JOYPAD_L2, pad_left_trigger, "Special, or action"},
    {RETRO_DEVICE_ID_JOYPAD_R2, pad_right_trigger, "Swap, or fire"},
    {RETRO_DEVICE_ID_JOYPAD_L3, 7, "Spare 1"},
    {RETRO_DEVICE_ID_JOYPAD_R3, 8, "Spare 2"},
}};

// Front ends may keep pointers to these two lists. Each ends with an empty entry.
constexpr auto input_descriptors = [] {
    std::array<retro_input_descriptor, ports*(pad_buttons.size() + 2) + 1> list{};
    auto* next = list.data();
    for (unsigned port = 0; port < ports; ++port) {
        for (const PadButton& button : pad_buttons) {
            *next++ = {port, RETRO_DEVICE_JOYPAD, 0, button.id, button.use};
        }
        *next++ = {port, RETRO_DEVICE_ANALOG, RETRO_DEVICE_INDEX_ANALOG_LEFT,
                   RETRO_DEVICE_ID_ANALOG_X, "Steer across"};
        *next++ = {port, RETRO_DEVICE_ANALOG, RETRO_DEVICE_INDEX_ANALOG_LEFT,
                   RETRO_DEVICE_ID_ANALOG_Y, "Steer up and down"};
    }
    return list;
}();
constexpr retro_controller_description retropad{"RetroPad", RETRO_DEVICE_JOYPAD};
constexpr std::array<retro_controller_info, ports + 1> controllers{
    {{&retropad, 1}, {&retropad, 1}}};

Switches read_buttons(const Frontend& frontend, unsigned port, const Switches& before) {
    Switches now;
    for (const PadButton& button : pad_buttons) {
        now.held[static_cast<std::size_t>(button.code)] =
            frontend.input(port, RETRO_DEVICE_JOYPAD, 0, button.id) != 0;
    }
    now.pressed = now.held & ~before.held;
    return now;
}

int read_axis(const Frontend& frontend, unsigned port, unsigned axis) {
    const int value =
        frontend.input(port, RETRO_DEVICE_ANALOG, RETRO_DEVICE_INDEX_ANALOG_LEFT, axis);
    return std::max(value, -Devices::stick_reach);
}

} // namespace

void Frontend::log(retro_log_level level, const std::string& line) const {
    const auto print = ask(RETRO_ENVIRONMENT_GET_LOG_INTERFACE, retro_log_callback{}).log;
    if (print != nullptr) {
        print(level, "%s: %s\n", brand().name, line.c_str());
    } else {
        std::fprintf(stderr, "%s: %s\n", brand().name, line.c_str());
    }
}

void describe_pads(const Frontend& frontend) {
    // The interface has no const, but only reads them.
    frontend.environment(RETRO_ENVIRONMENT_SET_CONTROLLER_INFO,
                         const_cast<retro_controller_info*>(controllers.data()));
    frontend.environment(RETRO_ENVIRONMENT_SET_INPUT_DESCRIPTORS,
                         const_cast<retro_input_descriptor*>(input_descriptors.data()));
}

Devices read_pads(const Frontend& frontend, const Devices& before, bool mouse) {
    frontend.poll();
    const auto clicked = [&](unsigned button) {
        return mouse && frontend.input(0, RETRO_DEVICE_MOUSE, 0, button) != 0;
    };
    Devices now{.in_use = Device::pad, .pad_has_pause = true};
    now.pad = read_buttons(frontend, 0, before.pad);
    now.stick_x = read_axis(frontend, 0, RETRO_DEVICE_ID_ANALOG_X);
    now.stick_y = -read_axis(frontend, 0, RETRO_DEVICE_ID_ANALOG_Y);
    now.pad_2 = read_buttons(frontend, 1, before.pad_2);
    now.stick_2_x = read_axis(frontend, 1, RETRO_DEVICE_ID_ANALOG_X);
    now.stick_2_y = -read_axis(frontend, 1, RETRO_DEVICE_ID_ANALOG_Y);
    now.mouse_left = clicked(RETRO_DEVICE_ID_MOUSE_LEFT);
    now.mouse_right = clicked(RETRO_DEVICE_ID_MOUSE_RIGHT);
    return now;
}

} // namespace halfspace::libretro
