#include "arcade/input/input.hpp"

#include "math/lists.hpp"

#include <algorithm>
#include <cstdlib>

namespace halfspace {
namespace {

// The codes that are set aside for the menus, in the order of Move.
using Reserved = std::array<int, button_count>;
constexpr Reserved reserved_keys{82, 81, 80, 79, 40, escape_key};
constexpr Reserved reserved_buttons{11, 12, 13, 14, 0, 1};

// In ticks.
constexpr int repeat_delay = 20;
constexpr int repeat_period = 5;
// Of 127. A stick lets go nearer the middle than it catches, so that it cannot chatter.
constexpr int stick_catch = 60;
constexpr int stick_release = 30;

struct ButtonState {
    bool held = false;
    bool pressed = false;

    void add(const Switches& switches, int code) {
        const auto place = static_cast<std::size_t>(code);
        pressed = pressed || switches.pressed.test(place);
        held = held || pressed || switches.held.test(place);
    }

    void add_all(const Switches& switches, const std::vector<int>& codes,
                 std::span<const int> reserved = {}) {
        for (const int code : codes) {
            if (!is_among(code, reserved)) {
                add(switches, code);
            }
        }
    }
};

// From -127 to 127, rising from 0 at the edge of the dead zone.
std::int8_t without_dead_zone(int axis, int percent) {
    const int dead = Devices::stick_reach * percent / 100;
    const int travel = std::clamp(std::abs(axis), dead, Devices::stick_reach) - dead;
    return static_cast<std::int8_t>((axis < 0 ? -travel : travel) * 127 /
                                    (Devices::stick_reach - dead));
}

int further_out(int first, int second) {
    return std::abs(first) >= std::abs(second) ? first : second;
}

bool is_extra(Control control) {
    return control >= Control::special && control <= Control::turn_right;
}

// Whether a code works a control that it is bound to. One that an extra button shares is the other
// control's if it is that control's first, or if the run has no use for the extras.
bool works(const Bindings& bindings, Control control, int code, const ControlScheme& scheme) {
    for (std::size_t index = 0; index < control_names.size(); ++index) {
        const auto other = static_cast<Control>(index);
        if (is_extra(other) != is_extra(control) && bindings.has(other, code)) {
            const bool taken =
                scheme.extra_buttons && bindings[is_extra(other) ? control : other].front() != code;
            return taken == is_extra(control);
        }
    }
    return true;
}

bool is_down(const Switches& switches, const Bindings& bindings, Control control,
             const ControlScheme& scheme) {
    return std::any_of(bindings[control].begin(), bindings[control].end(), [&](int code) {
        ButtonState state;
        state.add(switches, code);
        return state.held && works(bindings, control, code, scheme);
    });
}

// As the number of bits that are set, and the place of each.
template <std::size_t size>
void serialize_bits(Archive& archive, std::bitset<size>& bits) {
    std::size_t count = bits.count();
    archive.number(count, 0, size);
    if (archive.loading()) {
        bits.reset();
    }
    for (std::size_t place = 0; count > 0; --count, ++place) {
        while (!archive.loading() && !bits[place]) {
            ++place;
        }
        archive.number(place, 0, size - 1);
        bits.set(place);
    }
}

} // namespace

const Bindings& touch_bindings() {
    static const Bindings labelled = default_pad();
    return labelled;
}

void InputMapper::read(const Devices& devices, const Settings& settings) {
    devices_ = devices;
    input_ = {
        .x = without_dead_zone(further_out(devices.stick_x, devices.stick_2_x), settings.dead_zone),
        .y =
            without_dead_zone(further_out(devices.stick_y, devices.stick_2_y), settings.dead_zone)};
    for (std::size_t control = 0; control < control_names.size(); ++control) {
        ButtonState state;
        state.add_all(devices.keys, settings.keys.codes[control]);
        state.add_all(devices.pad, pad_bindings(settings).codes[control]);
        state.add_all(devices.pad_2, pad_bindings(settings).codes[control]);
        if (control == index(Control::back)) {
            state.add(devices.keys, escape_key);
        }
        held_[control] = state.held;
        pressed_[control] = state.pressed;
        if (control < button_count) {
            input_.set(static_cast<Button>(control), state.held);
        }
        if (control >= index(Control::up_2) && state.pressed) {
            second_device_ = Device::keyboard;
        }
    }
    if (devices.pad_2.pressed.any() && devices.in_use != Device::touch) {
        second_device_ = Device::pad;
    }
    read_moves(settings);
}

bool InputMapper::held(Control control, const Settings& settings,
                       const ControlScheme& scheme) const {
    const bool own = control <= Control::action || is_extra(control);
    return is_down(devices_.keys, settings.keys, control, scheme) ||
           is_down(devices_.pad, pad_bindings(settings), control, scheme) ||
           (!(scheme.second_player && own) &&
            is_down(devices_.pad_2, pad_bindings(settings), control, scheme));
}

Input InputMapper::game_input(const Settings& settings, const ControlScheme& scheme) const {
    Input input{.x = input_.x, .y = input_.y};
    for (int number = 0; number < all_button_count; ++number) {
        const auto button = static_cast<Button>(number);
        input.set(button, held(control_of(button), settings, scheme));
    }
    if (scheme.mouse_steers) {
        input.set(Button::left, input.held(Button::left) || devices_.mouse_left);
        input.set(Button::right, input.held(Button::right) || devices_.mouse_right);
        if (devices_.mouse_left || devices_.mouse_right) {
            input.set(Button::special);
        }
    }
    if (scheme.second_player) {
        input.x = without_dead_zone(devices_.stick_x, settings.dead_zone);
        input.y = without_dead_zone(devices_.stick_y, settings.dead_zone);
        // The second player has no stick in an Input, so theirs works as a d-pad.
        Input second = second_input(settings);
        const std::array<int, button_count> push{second.y, -second.y, -second.x, second.x, 0, 0};
        for (std::size_t number = 0; number < push.size(); ++number) {
            if (push[number] > stick_release) {
                second.set(static_cast<Button>(number));
            }
        }
        input.set_second(second);
    }
    return input;
}

Input InputMapper::second_input(const Settings& settings) const {
    constexpr ControlScheme scheme{.second_player = true};
    Input input{.x = without_dead_zone(devices_.stick_2_x, settings.dead_zone),
                .y = without_dead_zone(devices_.stick_2_y, settings.dead_zone)};
    for (int number = 0; number < button_count; ++number) {
        const auto key = static_cast<Control>(static_cast<int>(Control::up_2) + number);
        input.set(static_cast<Button>(number),
                  held(key, settings, scheme) || is_down(devices_.pad_2, pad_bindings(settings),
                                                         static_cast<Control>(number), scheme));
    }
    return input;
}

void InputMapper::read_moves(const Settings& settings) {
    const std::array<int, button_count> push{input_.y, -input_.y, -input_.x, input_.x, 0, 0};
    fresh_move_ = false;
    for (std::size_t move = 0; move < button_count; ++move) {
        ButtonState state;
        const auto add_control = [&](std::size_t control) {
            state.add_all(devices_.keys, settings.keys.codes[control], reserved_keys);
            state.add_all(devices_.pad, pad_bindings(settings).codes[control], reserved_buttons);
            state.add_all(devices_.pad_2, pad_bindings(settings).codes[control], reserved_buttons);
        };
        state.add(devices_.keys, reserved_keys[move]);
        state.add(devices_.pad, reserved_buttons[move]);
        state.add(devices_.pad_2, reserved_buttons[move]);
        add_control(move);
        if (move == index(Move::cancel)) {
            add_control(index(Control::back));
            state.pressed = state.pressed || devices_.mouse.back;
        }
        int& ticks = move_ticks_[move];
        const bool pushed = push[move] > (ticks > 0 ? stick_release : stick_catch);
        const bool fresh = state.pressed || (pushed && ticks == 0);
        ticks = fresh ? 1 : (state.held || pushed ? ticks + 1 : 0);
        const bool repeats = move < index(Move::confirm) && ticks == repeat_delay + repeat_period;
        ticks = std::min(repeats ? repeat_delay : ticks, repeat_delay + repeat_period);
        stale_[move] = stale_[move] && !fresh;
        moved_[move] = fresh || (repeats && !stale_[move]);
        fresh_move_ = fresh_move_ || fresh;
    }
}

bool InputMapper::gives_way(Control control, const Settings& settings) const {
    const auto shared = [&](const Switches& switches, const Bindings& bindings,
                            const Reserved& reserved) {
        return std::any_of(bindings[control].begin(), bindings[control].end(), [&](int code) {
            bool in_menus = is_among(code, reserved) || bindings.has(Control::back, code);
            for (std::size_t move = 0; move < button_count; ++move) {
                in_menus = in_menus || bindings.has(static_cast<Control>(move), code);
            }
            ButtonState state;
            state.add(switches, code);
            return in_menus && state.held;
        });
    };
    return shared(devices_.keys, settings.keys, reserved_keys) ||
           shared(devices_.pad, pad_bindings(settings), reserved_buttons) ||
           shared(devices_.pad_2, pad_bindings(settings), reserved_buttons);
}

bool InputMapper::any_press() const {
    return fresh_move_ || devices_.keys.pressed.any() || devices_.pad.pressed.any() ||
           devices_.pad_2.pressed.any();
}

bool InputMapper::touched() const {
    return any_press() || input_ != Input{} || devices_.keys.held.any() ||
           devices_.pad.held.any() || devices_.pad_2.held.any() || devices_.mouse.active();
}

int InputMapper::code_of(Move move, const Settings& settings) const {
    if (devices_.in_use != Device::keyboard) {
        return reserved_buttons[index(move)];
    }
    const std::vector<int>& bound = settings.keys.codes[index(move)];
    const bool usable = !bound.empty() && !is_among(bound.front(), reserved_keys);
    return usable ? bound.front() : reserved_keys[index(move)];
}

bool InputMapper::lacks_pause(const Settings& settings) const {
    const bool bound =
        !settings.pad[Control::pause].empty() || !settings.pad[Control::back].empty();
    return devices_.in_use == Device::pad && !(devices_.pad_has_pause && bound);
}

const Bindings& InputMapper::pad_bindings(const Settings& settings) const {
    return devices_.in_use == Device::touch ? touch_bindings() : settings.pad;
}

void InputMapper::serialize(Archive& archive) {
    archive.number(devices_.in_use, Device::keyboard, Device::touch);
    archive.number(second_device_, Device::keyboard, Device::pad);
    for (Switches* switches : {&devices_.keys, &devices_.pad, &devices_.pad_2}) {
        serialize_bits(archive, switches->held);
    }
    serialize_bits(archive, stale_);
    for (int& ticks : move_ticks_) {
        archive.number(ticks, 0, repeat_delay + repeat_period);
    }
}

Devices Pointer::read(Devices devices, bool playing) {
    if (playing) {
        // The second half of a double tap on PAUSE is not meant for the row that comes under it.
        if (devices.in_use == Device::touch && devices.mouse.click && devices.mouse.at) {
            spent_at_ = *devices.mouse.at;
            spent_ticks_ = double_click_ticks;
        }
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
    if (const std::optional<Hotspot> spot = over();
        mouse.click && spot && spot->kind == Hotspot::Kind::back) {
        mouse_.click = mouse.click = false;
        mouse_.back = mouse.back = true;
    }
    in_use_ = !playing && (in_use_ || mouse_.moved);
    still_ticks_ = mouse_.active() ? 0 : std::min(still_ticks_ + 1, cursor_timeout);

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

void Pointer::offer(const Hotspot& spot) {
    if (count_ < spots_.size()) {
        spots_[count_++] = spot;
    }
}

std::optional<Hotspot> Pointer::over() const {
    if (!mouse_.at || !(in_use_ || mouse_.active())) {
        return std::nullopt;
    }
    const int x = floor_to_int(mouse_.at->x / to_float(dot_));
    const int y = floor_to_int(mouse_.at->y / to_float(dot_));
    for (std::size_t index = count_; index-- > 0;) {
        if (overlap(spots_[index].area, {x, y, 1, 1})) {
            return spots_[index];
        }
    }
    return std::nullopt;
}

std::optional<float> Pointer::dragged(Hotspot::Kind kind) const {
    if (!grabbed_ || grabbed_->kind != kind || !mouse_.at) {
        return std::nullopt;
    }
    const raster::Rect& area = grabbed_->area;
    return clamp((mouse_.at->x / to_float(dot_) - to_float(area.x)) / to_float(area.width), 0, 1);
}

} // namespace halfspace
