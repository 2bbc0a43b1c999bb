// pad_cabinet DATA_DIR ORDERS: the arcade with one of SDL's virtual pads, which only the process
// that has the window can plug in. Each letter that is added to the file ORDERS works the pad:
// + and - plug and unplug it, and u, d, l, r, a, b and s (Start) tap a button, or as capitals hold
// it.
#include "cli/commands.hpp"

#include <SDL.h>

#include <atomic>
#include <cctype>
#include <fstream>
#include <thread>

namespace {

void obey(char order, SDL_Joystick*& pad) {
    constexpr std::string_view letters = "udlrabs";
    constexpr std::array buttons{SDL_CONTROLLER_BUTTON_DPAD_UP,   SDL_CONTROLLER_BUTTON_DPAD_DOWN,
                                 SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
                                 SDL_CONTROLLER_BUTTON_A,         SDL_CONTROLLER_BUTTON_B,
                                 SDL_CONTROLLER_BUTTON_START};
    if (order == '+') {
        pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 2,
                                                         SDL_CONTROLLER_BUTTON_MAX, 0));
        // Opened here too, so that a press counts even before the arcade has noticed the pad.
        SDL_GameControllerOpen(0);
    } else if (order == '-') {
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(SDL_JoystickInstanceID(pad)));
        SDL_JoystickClose(pad);
        SDL_JoystickDetachVirtual(0);
    } else {
        const auto button = buttons.at(letters.find(static_cast<char>(std::tolower(order))));
        for (const int down : {0, 1, std::isupper(order) != 0 ? 1 : 0}) {
            SDL_JoystickSetVirtualButton(pad, button, static_cast<Uint8>(down));
            SDL_JoystickUpdate();
        }
    }
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 3) {
        return 2;
    }
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    std::atomic<bool> running = true;
    std::thread hand([&] {
        std::ifstream orders(argv[2]);
        SDL_Joystick* pad = nullptr;
        for (; running; SDL_Delay(2)) {
            orders.clear();
            if (char order = 0; orders.get(order)) {
                SDL_LockJoysticks();
                obey(order, pad);
                SDL_UnlockJoysticks();
            }
        }
    });
    halfspace::Options options;
    options.data_dir = argv[1];
    halfspace::menu_command(options);
    running = false;
    hand.join();
}
