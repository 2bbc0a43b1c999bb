#include "cli/commands.hpp"
#include "content/brand.hpp"
#include "sdl/window.hpp"

#include <chrono>
#include <cmath>
#include <thread>

namespace halfspace {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::microseconds frame_time{16'667};
/// A stall must not spin the model round.
constexpr float longest_step_seconds = 0.1F;
constexpr float degrees_a_second = 120;
constexpr float degrees_a_point_dragged = 0.4F;
constexpr float doublings_a_second = 1.5F;
constexpr float doublings_a_notch = 0.25F;

/// The model turns the way that it is pushed, so the eye goes the other way.
void steer(Orbit& orbit, const Events& events, const Input& input, float seconds) {
    const Vec2 push = input.direction() * (degrees_a_second * seconds);
    const Vec2 drag = events.drag * degrees_a_point_dragged;
    const float closer = to_float(input.held(Button::fire)) - to_float(input.held(Button::action));
    orbit.move({-push.x - drag.x, drag.y - push.y},
               std::exp2(closer * doublings_a_second * seconds +
                         to_float(events.wheel) * doublings_a_notch));
}

void handle_keys(Viewer& viewer, const Events& events, const InputMapper& mapper,
                 const Orbit& home) {
    const auto modes = static_cast<int>(view_mode_names().size());
    if (mapper.pressed(Control::camera)) {
        viewer.mode = static_cast<ViewMode>((static_cast<int>(viewer.mode) + 1) % modes);
    }
    if (mapper.pressed(Control::pause)) {
        viewer.next_subject();
    }
    for (const char key : events.keys) {
        if (key >= '1' && key < '1' + modes) {
            viewer.mode = static_cast<ViewMode>(key - '1');
        } else if (key == 'n') {
            viewer.next_subject();
        } else if (key == 'r') {
            viewer.orbit = home;
        }
    }
}

std::string hint(Device device, bool several_models) {
    const bool pad = device == Device::pad;
    const std::string next = pad ? "   START NEXT" : "   N NEXT";
    return (pad ? "STICK ORBIT   A B ZOOM   Y MODE" : "DRAG ORBIT   WHEEL ZOOM   C MODE") +
           (several_models ? next : "");
}

} // namespace

void show_in_window(Viewer& viewer, bool several_models) {
    Window window(std::string(brand().title) + " viewer");
    window.show();
    const Orbit home = viewer.orbit;
    std::string shown_hint;
    Settings settings;
    InputMapper mapper;
    for (Clock::time_point then = Clock::now();; std::this_thread::sleep_until(then + frame_time)) {
        const Clock::time_point now = Clock::now();
        const std::chrono::duration<float> step = now - std::exchange(then, now);
        const Events events = window.poll();
        mapper.read(window.controls().take(), settings);
        if (events.quit || mapper.pressed(Control::back)) {
            return;
        }
        if (mapper.pressed(Control::fullscreen) || mapper.devices().toggle_fullscreen) {
            settings.fullscreen = !settings.fullscreen;
            window.apply(settings);
        }
        const Orbit before = viewer.orbit;
        steer(viewer.orbit, events, mapper.basic_input(),
              std::min(step.count(), longest_step_seconds));
        handle_keys(viewer, events, mapper, home);

        const std::string wanted_hint = hint(mapper.devices().in_use, several_models);
        const bool changed = viewer.orbit != before || mapper.any_press() || events.exposed ||
                             wanted_hint != shown_hint;
        if (changed && window.visible()) {
            shown_hint = wanted_hint;
            window.present(viewer.render(window.fit().picture, shown_hint));
            window.set_title(viewer.subject().name + " - " + brand().title + " viewer");
        }
    }
}

} // namespace halfspace
