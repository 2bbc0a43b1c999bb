// Keys as SDL events, and pads as SDL's virtual joysticks.
#include "sdl/controls.hpp"
#include "support/catch.hpp"

#include <SDL.h>

using namespace halfspace;

namespace {

constexpr Input fire = Input{}.set(Button::fire);
constexpr Input left = Input{}.set(Button::left);

struct Desk {
    Desk() {
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
        // Keeps the user's real pads out of the test.
        SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
        REQUIRE(SDL_Init(SDL_INIT_GAMECONTROLLER) == 0);
    }
    ~Desk() { SDL_Quit(); }
    Desk(const Desk&) = delete;
    Desk& operator=(const Desk&) = delete;

    Events key(Uint32 type, SDL_Scancode position, SDL_Keycode label = 0, Uint16 modifiers = 0) {
        SDL_Event event{};
        event.type = type;
        event.key.keysym = {position, label, modifiers, 0};
        SDL_PushEvent(&event);
        return controls.poll();
    }

    // A device that SDL has no mapping for.
    void plug_in_stick(int buttons, double x_at_rest = 0) {
        pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_UNKNOWN, 2, buttons, 1));
        REQUIRE(pad != nullptr);
        axis(SDL_CONTROLLER_AXIS_LEFTX, x_at_rest);
    }

    void plug_in(const char* model = "Pad") {
        SDL_VirtualJoystickDesc kind{};
        kind.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
        kind.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER;
        kind.naxes = SDL_CONTROLLER_AXIS_MAX;
        kind.nbuttons = SDL_CONTROLLER_BUTTON_MAX;
        kind.name = model;
        pad = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&kind));
        REQUIRE(pad != nullptr);
        axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT, -1);
        axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -1);
    }

    Events unplug() {
        int index = 0;
        while (SDL_JoystickGetDeviceInstanceID(index) != SDL_JoystickInstanceID(pad)) {
            ++index;
        }
        SDL_JoystickClose(pad);
        SDL_JoystickDetachVirtual(index);
        return controls.poll();
    }

    Events button(SDL_GameControllerButton which, bool down) {
        SDL_JoystickSetVirtualButton(pad, which, down ? 1 : 0);
        return controls.poll();
    }

    Input axis(SDL_GameControllerAxis which, double position) {
        SDL_JoystickSetVirtualAxis(pad, which, static_cast<Sint16>(position * 32767.5 - 0.5));
        std::ignore = controls.poll();
        return take_input();
    }

    Input take_input() {
        mapper.read(controls.take(), {});
        return mapper.basic_input();
    }

    // 1 or 2: whose gun the A button of `which` fires.
    int player_of(SDL_Joystick* which) {
        pad = which;
        button(SDL_CONTROLLER_BUTTON_A, true);
        take_input();
        const Input input = mapper.game_input({}, {.second_player = true});
        button(SDL_CONTROLLER_BUTTON_A, false);
        take_input();
        return int{input.held(Button::fire)} + 2 * int{input.held(Button::fire_2)};
    }

    Controls controls;
    InputMapper mapper;
    SDL_Joystick* pad = nullptr;
};

} // namespace

TEST_CASE_METHOD(Desk, "keys go by position, whatever their labels") {
    // The key where QWERTY has A is Q on AZERTY.
    CHECK(key(SDL_KEYDOWN, SDL_SCANCODE_A, SDLK_q).keys == "q");
    CHECK(take_input() == left);
    CHECK(mapper.devices().typed == 'q');
    key(SDL_KEYUP, SDL_SCANCODE_A, SDLK_q);
    key(SDL_KEYDOWN, SDL_SCANCODE_Q, SDLK_a);
    CHECK(take_input() == Input{});
}

TEST_CASE_METHOD(Desk, "a button is held while any of its keys is") {
    key(SDL_KEYDOWN, SDL_SCANCODE_LEFT);
    key(SDL_KEYDOWN, SDL_SCANCODE_A);
    CHECK(take_input() == left);
    key(SDL_KEYUP, SDL_SCANCODE_A);
    CHECK(take_input() == left);
    key(SDL_KEYUP, SDL_SCANCODE_LEFT);
    CHECK(take_input() == Input{});
}

TEST_CASE_METHOD(Desk, "a tap shorter than a tick counts for one tick") {
    SECTION("of a key") {
        key(SDL_KEYDOWN, SDL_SCANCODE_SPACE);
        key(SDL_KEYUP, SDL_SCANCODE_SPACE);
    }
    SECTION("on a pad") {
        plug_in();
        button(SDL_CONTROLLER_BUTTON_A, true);
        button(SDL_CONTROLLER_BUTTON_A, false);
    }
    CHECK(take_input() == fire);
    CHECK(take_input() == Input{});
}

TEST_CASE_METHOD(Desk, "F11 and Alt+Enter ask for fullscreen, and do not fire") {
    key(SDL_KEYDOWN, SDL_SCANCODE_F11);
    key(SDL_KEYDOWN, SDL_SCANCODE_RETURN, SDLK_RETURN, KMOD_RALT);
    CHECK(take_input() == Input{});
    CHECK(mapper.pressed(Control::fullscreen));
    CHECK(mapper.devices().toggle_fullscreen);
}

TEST_CASE_METHOD(Desk, "losing the focus releases the keys") {
    key(SDL_KEYDOWN, SDL_SCANCODE_LEFT);
    SDL_Event event{};
    event.type = SDL_WINDOWEVENT;
    event.window.event = GENERATE(SDL_WINDOWEVENT_FOCUS_LOST, SDL_WINDOWEVENT_MINIMIZED);
    SDL_PushEvent(&event);
    CHECK(controls.poll().interrupted);
    CHECK(take_input() == Input{});
}

TEST_CASE_METHOD(Desk, "a resting stick does not drift, and a pushed one reaches the end") {
    plug_in();
    CHECK(axis(SDL_CONTROLLER_AXIS_LEFTX, 0.2) == Input{});
    CHECK(axis(SDL_CONTROLLER_AXIS_LEFTY, -0.2) == Input{});
    CHECK(axis(SDL_CONTROLLER_AXIS_LEFTX, 0.625) == Input{.x = 63});
    CHECK(axis(SDL_CONTROLLER_AXIS_LEFTX, -1) == Input{.x = -127});
    CHECK(axis(SDL_CONTROLLER_AXIS_LEFTY, -1) == Input{.x = -127, .y = 127});
    CHECK(axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1).held(Button::fire));
}

TEST_CASE_METHOD(Desk, "an unplugged pad interrupts play, and works again when it is back") {
    for (int round = 0; round < 2; ++round) {
        plug_in();
        button(SDL_CONTROLLER_BUTTON_START, true);
        CHECK_FALSE(button(SDL_CONTROLLER_BUTTON_DPAD_LEFT, true).interrupted);
        CHECK(take_input() == left);
        CHECK(mapper.pressed(Control::pause));
        CHECK(take_input() == left);
        CHECK_FALSE(mapper.pressed(Control::pause));
        CHECK(mapper.devices().in_use == Device::pad);

        CHECK(unplug().interrupted);
        CHECK(take_input() == Input{});
        CHECK(mapper.devices().in_use == Device::keyboard);
    }
}

TEST_CASE_METHOD(Desk, "the second pad is told from the first") {
    plug_in();
    button(SDL_CONTROLLER_BUTTON_DPAD_LEFT, true);
    plug_in();
    button(SDL_CONTROLLER_BUTTON_A, true);
    CHECK(take_input() == Input{left}.set(Button::fire));
    CHECK(mapper.game_input({}, {.second_player = true}) == Input{left}.set(Button::fire_2));
}

TEST_CASE_METHOD(Desk, "each pad keeps its player when the first is replugged") {
    plug_in();
    SDL_Joystick* const first = pad;
    plug_in();
    SDL_Joystick* const second = pad;
    pad = first;
    unplug();
    CHECK(player_of(second) == 2);
    plug_in();
    CHECK(player_of(pad) == 1);
    CHECK(player_of(second) == 2);
}

TEST_CASE_METHOD(Desk, "pads that come back in the other order get their players back") {
    plug_in("Red");
    SDL_Joystick* const red = pad;
    plug_in("Blue");
    unplug();
    pad = red;
    unplug();
    plug_in("Blue");
    CHECK(player_of(pad) == 2);
    plug_in("Red");
    CHECK(player_of(pad) == 1);
}

TEST_CASE_METHOD(Desk, "a stick that has no mapping steers and fires, and can be rebound") {
    // The second time, SDL has the mapping that was made the first.
    for (int round = 0; round < 2; ++round) {
        plug_in_stick(14);
        CHECK(axis(SDL_CONTROLLER_AXIS_LEFTY, -1) == Input{.y = 127});
        axis(SDL_CONTROLLER_AXIS_LEFTY, 0);
        SDL_JoystickSetVirtualHat(pad, 0, SDL_HAT_LEFT);
        button(SDL_CONTROLLER_BUTTON_A, true);
        CHECK(take_input() == Input{left}.set(Button::fire));
        CHECK(mapper.devices().pad_has_pause);

        // The page of bindings takes the code of what is pressed, so each needs its own.
        for (int number = 1; number < 14; ++number) {
            button(static_cast<SDL_GameControllerButton>(number), true);
            CHECK(controls.take().pad.pressed.count() == 1);
        }
        CHECK(unplug().interrupted);
        take_input();
    }
}

TEST_CASE_METHOD(Desk, "an unknown device that nobody uses has no player, and moves nothing") {
    plug_in_stick(3, -1);
    SDL_Joystick* const pedals = pad;
    CHECK(axis(SDL_CONTROLLER_AXIS_LEFTX, -1) == Input{});
    plug_in();
    CHECK(player_of(pad) == 1);
    CHECK(mapper.devices().pad_has_pause);
    CHECK(player_of(pedals) == 2);
    CHECK_FALSE(mapper.devices().pad_has_pause);
    CHECK(take_input() == Input{});
}

TEST_CASE_METHOD(Desk, "keypad Enter is Enter, unless it has a binding of its own") {
    Settings settings;
    const bool bound = GENERATE(false, true);
    if (bound) {
        settings.keys.rebind(Control::fire_2, SDL_SCANCODE_KP_ENTER);
    }
    controls.apply(settings.keys);
    key(SDL_KEYDOWN, SDL_SCANCODE_KP_ENTER, SDLK_KP_ENTER);
    mapper.read(controls.take(), settings);
    CHECK(mapper.moved(Move::confirm) == !bound);
    CHECK(mapper.held(Control::fire_2) == bound);
    key(SDL_KEYUP, SDL_SCANCODE_KP_ENTER, SDLK_KP_ENTER);
    CHECK(controls.take().keys.held.none());
}

TEST_CASE_METHOD(Desk, "a mouse button counts while it is held, and for a tick at least") {
    const auto click = [this](Uint32 type, Uint8 which) {
        SDL_Event event{};
        event.type = type;
        event.button.button = which;
        SDL_PushEvent(&event);
        std::ignore = controls.poll();
    };
    click(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT);
    click(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_RIGHT);
    click(SDL_MOUSEBUTTONUP, SDL_BUTTON_RIGHT);
    CHECK(controls.take().mouse_right);
    const Devices later = controls.take();
    CHECK((later.mouse_left && !later.mouse_right));
}

TEST_CASE_METHOD(Desk, "a pad rumbles, but not while the player is at the keyboard") {
    Uint16 power = 0;
    SDL_VirtualJoystickDesc shaker{};
    shaker.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
    shaker.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER;
    shaker.nbuttons = SDL_CONTROLLER_BUTTON_MAX;
    shaker.userdata = &power;
    shaker.Rumble = [](void* seen, Uint16 low, Uint16 /*high*/) {
        *static_cast<Uint16*>(seen) = low;
        return 0;
    };
    pad = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&shaker));
    std::ignore = controls.poll();
    controls.rumble(1);
    CHECK(power == 0);
    button(SDL_CONTROLLER_BUTTON_A, true);
    take_input();
    controls.rumble(0.5F);
    CHECK(power == 32768);
    unplug();
}

TEST_CASE_METHOD(Desk, "every finger is followed in the picture, and is not also a mouse") {
    SDL_SetHintWithPriority("SDL_VIDEODRIVER", "dummy", SDL_HINT_OVERRIDE);
    REQUIRE(SDL_InitSubSystem(SDL_INIT_VIDEO) == 0);
    // A window of 600 by 400 points, at two pixels a point, with bars above and below.
    controls.aim({.picture = {400, 200}, .scale = 3, .y = 100}, {2, 2});
    const auto finger = [this](Uint32 type, SDL_FingerID id, float x, float y) {
        SDL_Event event{};
        event.tfinger = {};
        event.type = type;
        event.tfinger.touchId = 7;
        event.tfinger.fingerId = id;
        event.tfinger.x = x;
        event.tfinger.y = y;
        SDL_PushEvent(&event);
        std::ignore = controls.poll();
    };
    const auto click = [this](Uint32 mouse) {
        SDL_Event event{};
        event.button = {};
        event.type = SDL_MOUSEBUTTONDOWN;
        event.button.which = mouse;
        event.button.button = SDL_BUTTON_LEFT;
        SDL_PushEvent(&event);
        std::ignore = controls.poll();
    };
    click(SDL_TOUCH_MOUSEID);
    finger(SDL_FINGERDOWN, 1, 0.25F, 0.5F);
    Devices devices = controls.take();
    CHECK(devices.in_use == Device::touch);
    CHECK(devices.fingertip == 30);
    CHECK((devices.mouse.click && devices.mouse.held && devices.mouse_left));
    CHECK(devices.mouse.at == Vec2{100, 100});
    CHECK_FALSE(controls.take().mouse.click);

    finger(SDL_FINGERMOTION, 1, 0.125F, 0.125F);
    finger(SDL_FINGERDOWN, 2, 0.75F, 0.875F);
    finger(SDL_FINGERUP, 2, 0.75F, 0.875F);
    devices = controls.take();
    const TouchPoint first = devices.fingers[0].value();
    const TouchPoint second = devices.fingers[1].value();
    CHECK((first.from == Vec2{100, 100} && first.at == Vec2{50, 0} && !first.fresh));
    CHECK((second.at == Vec2{300, 200} && second.fresh && devices.mouse.click));

    finger(SDL_FINGERUP, 1, 0.125F, 0.125F);
    devices = controls.take();
    CHECK_FALSE((devices.fingers[0] || devices.fingers[1] || devices.mouse.held));
    click(0);
    CHECK(controls.take().in_use == Device::keyboard);
}
