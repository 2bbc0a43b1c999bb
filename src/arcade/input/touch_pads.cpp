#include "arcade/input/touch_pads.hpp"

#include "draw/shapes.hpp"

#include <utility>

namespace halfspace {
namespace {

struct PadArm {
    Control control;
    Vec2 way;
};
constexpr std::array<PadArm, 4> pad_arms{{{Control::up, {0, -1}},
                                          {Control::down, {0, 1}},
                                          {Control::left, {-1, 0}},
                                          {Control::right, {1, 0}}}};

// Of the d-pad's radius: how far from the middle a thumb starts to count.
constexpr float pad_dead_zone = 0.2F;
// The cosine of 62 degrees, which is how far to either side an arm reaches.
constexpr float pad_arm_reach = 0.47F;
// Of a button's radius. A thumb between A and B holds both.
constexpr float pad_button_reach = 1.3F;
// In dots.
constexpr float pad_margin = 4;

// Its place in Switches.
std::size_t touch_code(Control control) {
    return static_cast<std::size_t>(touch_bindings()[control].front());
}

float flat_length(Vec2 way) {
    return length(Vec3{way.x, way.y, 0});
}

// Where a pad's controls are, in dots. They are sized by the fingertip, as far as there is room.
struct PadLayout {
    struct Key {
        Control control;
        std::string_view label;
        Vec2 centre;
    };

    PadLayout(const TouchPads::Pad& pad, int fingertip)
        : tip(to_float(fingertip)),
          stick_radius(std::min(1.4F * tip, 0.23F * to_float(pad.area.width))),
          button_radius(std::min(0.75F * tip, 0.12F * to_float(pad.area.width))),
          pill_count(pad.for_one ? 3 : 1) {
        const float left = to_float(pad.area.x) + pad_margin;
        const float right = to_float(pad.area.x + pad.area.width) - pad_margin;
        const float bottom = to_float(pad.area.y + pad.area.height) - pad_margin;
        stick = {left + stick_radius, bottom - stick_radius};
        buttons = {
            {{Control::fire, "A", {right - button_radius, bottom - 2.6F * button_radius}},
             {Control::action, "B", {right - 2.7F * button_radius, bottom - button_radius}}}};
        const float over_stick = bottom - 2 * stick_radius - 0.7F * tip;
        const float over_buttons = bottom - 3.6F * button_radius - 0.7F * tip;
        pills = {{{Control::pause, "PAUSE", {right - pill_reach, over_buttons}},
                  {Control::rewind, "REWIND", {left + pill_reach, over_stick}},
                  {Control::camera, "CAMERA", {left + pill_reach, over_stick - tip}}}};
        const float gap_left = left + 2 * stick_radius;
        const float gap_right = right - 2 * button_radius;
        if (pad.on_deck && gap_right - gap_left >= 2 * pill_reach + tip) {
            pills[0].centre = {(gap_left + gap_right) / 2, bottom - 2 * stick_radius + 7};
        }
    }

    [[nodiscard]] std::span<const Key> shown_pills() const { return {pills.data(), pill_count}; }

    // Adds what a finger holds, and returns whether it is on any control. One that came down on the
    // d-pad steers until it lifts, and any other may slide between A and B.
    bool press(const TouchPoint& finger, decltype(Switches::held)& held) const {
        const auto hold = [&held](Control control, bool down) {
            held[touch_code(control)] = held[touch_code(control)] || down;
        };
        for (const Key& pill : shown_pills()) {
            if (const Vec2 off = finger.from - pill.centre;
                std::abs(off.x) <= pill_reach + pad_margin && std::abs(off.y) <= tip / 2) {
                // A finger that is still down from a menu's row must not pause again.
                hold(pill.control, finger.fresh || pill.control == Control::rewind);
                return true;
            }
        }
        const auto on = [this](const Key& button, Vec2 at) {
            return flat_length(at - button.centre) <= pad_button_reach * button_radius;
        };
        if (flat_length(finger.from - stick) <= 1.5F * stick_radius &&
            !on(buttons[1], finger.from)) {
            const Vec2 push = finger.at - stick;
            for (const auto& [control, way] : pad_arms) {
                hold(control,
                     flat_length(push) >= pad_dead_zone * stick_radius &&
                         push.x * way.x + push.y * way.y > pad_arm_reach * flat_length(push));
            }
            return true;
        }
        for (const Key& button : buttons) {
            hold(button.control, on(button, finger.at));
        }
        return on(buttons[0], finger.from) || on(buttons[1], finger.from);
    }

    // Half the width of a button that has a word on it.
    static constexpr float pill_reach = 22;

    float tip;
    float stick_radius;
    float button_radius;
    std::size_t pill_count;
    Vec2 stick;
    std::array<Key, 2> buttons{};
    std::array<Key, 3> pills{};
};

} // namespace

int TouchPads::height(const Style& style, int width) {
    const PadLayout layout({.area = {0, 0, width, 0}, .on_deck = true}, style.fingertip);
    const float top =
        std::min(layout.stick.y - layout.stick_radius - pad_margin, layout.pills[0].centre.y - 10);
    return -floor_to_int(top);
}

void TouchPads::begin(const DrawList& list) {
    pads_ = {};
    width_ = list.width();
    dot_ = list.pixel_height() / list.height();
    turned_rows_ = 0;
}

void TouchPads::add(DrawList& list, const Style& style, std::size_t player, const Pad& pad) {
    pads_.at(player) = pad;
    fingertip_ = style.fingertip;
    const PadLayout layout(pad, fingertip_);
    const auto held = [&](Control control) { return held_[player].test(touch_code(control)); };
    const Color dark = with_alpha(style.ink, 0.35F);

    const auto round = [&](Vec2 centre, float radius, Color color) {
        Pen{list, color}.disc(centre, radius);
        Pen{list, with_alpha(pad.color, 0.8F)}.ring(centre, radius, 24);
    };
    const auto label = [&](const PadLayout::Key& key) {
        list.text(round_to_int(key.centre.x), round_to_int(key.centre.y) - list.font().height() / 2,
                  key.label, {white, Align::centre});
    };

    const float radius = layout.stick_radius;
    round(layout.stick, radius, dark);
    Vec2 lean;
    for (const auto& [control, way] : pad_arms) {
        Pen{list, held(control) ? white : with_alpha(pad.color, 0.8F)}.arrow(
            layout.stick + way * (0.88F * radius), way, 0.25F * radius);
        lean = lean + way * (held(control) ? 0.25F * radius : 0);
    }
    round(layout.stick + lean, 0.35F * radius, with_alpha(pad.color, 0.3F));
    for (const PadLayout::Key& button : layout.buttons) {
        round(button.centre, layout.button_radius,
              held(button.control) ? with_alpha(pad.color, 0.6F) : dark);
        label(button);
    }
    for (const PadLayout::Key& pill : layout.shown_pills()) {
        const int reach = round_to_int(PadLayout::pill_reach);
        list.rect(
            {round_to_int(pill.centre.x) - reach, round_to_int(pill.centre.y) - 7, 2 * reach, 15},
            with_alpha(held(pill.control) ? pad.color : style.frame, 0.6F));
        label(pill);
    }
}

TouchPoint TouchPads::as_drawn(TouchPoint finger) const {
    const bool turned = finger.from.y < to_float(turned_rows_);
    const Vec2 corner{to_float(width_ * dot_), to_float(turned_rows_)};
    for (Vec2* const point : {&finger.from, &finger.at}) {
        if (turned) {
            *point = corner - *point;
        }
        *point = *point * (1 / to_float(dot_));
    }
    return finger;
}

Devices TouchPads::read(Devices devices, bool playing) {
    const auto before = std::exchange(held_, {});
    if (!playing || devices.in_use != Device::touch || !pads_[0]) {
        return devices;
    }
    // Only a finger that is clear of the pads works its half of the screen.
    std::array<bool, 2> halves{};
    for (const std::optional<TouchPoint>& given : devices.fingers) {
        if (!given) {
            continue;
        }
        const TouchPoint finger = as_drawn(*given);
        const raster::Rect landed{floor_to_int(finger.from.x), floor_to_int(finger.from.y), 1, 1};
        bool taken = false;
        for (std::size_t player = 0; player < pads_.size(); ++player) {
            if (const std::optional<Pad>& pad = pads_[player]; pad && overlap(pad->area, landed)) {
                taken = PadLayout(*pad, fingertip_).press(finger, held_[player]);
            }
        }
        halves[2 * finger.at.x < to_float(width_) ? 0 : 1] |= !taken;
    }
    devices.mouse_left = devices.mouse_left && halves[0];
    devices.mouse_right = devices.mouse_right && halves[1];
    const std::array switches{&devices.pad, &devices.pad_2};
    for (std::size_t player = 0; player < switches.size(); ++player) {
        switches[player]->held |= held_[player];
        switches[player]->pressed |= held_[player] & ~before[player];
    }
    return devices;
}

} // namespace halfspace
