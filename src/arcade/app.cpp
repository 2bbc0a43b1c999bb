#include "arcade/app.hpp"

#include "arcade/session/save_state.hpp"
#include "content/error.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace halfspace {
namespace {

// A backdrop drops to 30 frames a second when it has been left alone for this many ticks, and
// then to 12.
constexpr int short_absence = 3 * 60;
constexpr int long_absence = 60 * 60;

} // namespace

App::App(std::span<const GameInfo> games, const Assets& assets, Storage& storage, Host host)
    : cabinet_(games, assets, storage, std::move(host)) {
    cabinet_.pages.open(cabinet_.make_page({PageKind::title, &cabinet_.last_game()}));
}

void App::play(const RunPlan& plan) {
    cabinet_.pages.close_all();
    cabinet_.pages.open(cabinet_.make_page({PageKind::title, plan.game}));
    open_play(cabinet_, plan);
}

void App::watch(Replay replay, std::size_t camera) {
    const GameInfo* const game = cabinet_.find_game(replay.game);
    if (game == nullptr) {
        throw std::runtime_error("the replay is of an unknown game, " + in_quotes(replay.game));
    }
    std::unique_ptr<Page> viewer = make_viewer(cabinet_, *game, std::move(replay), camera);
    Pages& pages = cabinet_.pages;
    pages.close(PageKind::replay);
    if (pages.find(PageKind::play) == nullptr) {
        pages.close_all();
    } else if (playing()) {
        open_pause(cabinet_);
    }
    pages.open(std::move(viewer));
    cabinet_.pointer.forget();
    cabinet_.stir();
}

std::optional<Replay> App::replay_on_screen() const {
    Page& top = cabinet_.pages.top();
    return (top.data().kind == PageKind::scores ? top : cabinet_.pages.scene()).replay();
}

void App::save_replay() {
    if (const std::optional<Replay> replay = replay_on_screen();
        replay && cabinet_.host.save_replay) {
        cabinet_.save_replay(*replay);
        cabinet_.stir();
    }
}

void App::tick(const Devices& devices) {
    if (done()) {
        return;
    }
    cabinet_.scores.poll();
    cabinet_.read(devices);
    Page& top = cabinet_.pages.top();
    if (!top.takes_all_keys()) {
        obey_shortcuts();
    }
    if (Page& scene = cabinet_.pages.scene(); &scene != &top) {
        scene.tick_covered();
    }
    top.tick();
    if (!done() && &cabinet_.pages.top() != &top) {
        cabinet_.panel.stop_repeats();
        cabinet_.pointer.forget();
    }
    const bool closed = cabinet_.pages.sweep();
    if (cabinet_.toasts.tick() || closed) {
        cabinet_.stir();
    }
    undrawn_ = std::max(undrawn_, cabinet_.take_motion());
    frame_age_ = std::min(frame_age_ + 1, 60);
}

void App::interrupt() {
    if (!done()) {
        cabinet_.pages.top().interrupt();
        cabinet_.panel.stop_repeats();
        cabinet_.pointer.put_down();
        cabinet_.idle_ticks = long_absence;
        undrawn_ = Motion::full;
    }
}

void App::close() {
    cabinet_.scores.close();
    cabinet_.pages.close_all();
    cabinet_.flush_settings();
}

void App::reload(const Assets& assets) {
    cabinet_.set_content(assets);
    cabinet_.toasts.pin("");
    cabinet_.toasts.tell("RELOADED");
    for (const std::shared_ptr<Page>& page : cabinet_.pages.stack()) {
        try {
            page->reload();
        } catch (const ContentError& error) {
            // A replay's own rules may need art that has gone.
            cabinet_.warn(error.what());
        }
    }
}

void App::show_fault(const std::string& message) {
    cabinet_.toasts.pin(message);
    cabinet_.mixer.play("deny");
    cabinet_.stir();
}

void App::obey_shortcuts() {
    const Panel& panel = cabinet_.panel;
    if (panel.pressed(Control::fullscreen) || panel.devices().toggle_fullscreen) {
        cabinet_.set(&Settings::fullscreen, !settings().fullscreen);
    }
    if (panel.pressed(Control::overlay)) {
        const bool last = settings().overlay == Overlay::overdraw;
        const auto next = static_cast<Overlay>(static_cast<int>(settings().overlay) + 1);
        cabinet_.set(&Settings::overlay, last ? Overlay::off : next);
    }
    wants_screenshot_ |= panel.pressed(Control::screenshot) && cabinet_.host.encode_png;
}

bool App::wants_frame() const {
    const int idle = cabinet_.idle_ticks;
    const int ticks_a_frame = idle < short_absence ? 1 : (idle < long_absence ? 2 : 5);
    return undrawn_ == Motion::full ||
           (undrawn_ == Motion::backdrop && frame_age_ >= ticks_a_frame);
}

const Image& App::render(Screen& screen, Size size) {
    const auto draw = [&](bool with_message) -> const Image& {
        DrawList& list = screen.begin(size);
        cabinet_.pointer.begin(list);
        const Devices& hands = devices();
        // Any larger, and a menu would not fit.
        const int dot = list.pixel_height() / list.height();
        cabinet_.style.fingertip =
            hands.in_use != Device::touch
                ? 0
                : std::clamp((hands.fingertip + dot - 1) / dot, 16,
                             std::max(std::min(list.width(), list.height()) / 6, 16));
        cabinet_.pages.scene().draw_scene(list);
        cabinet_.pages.top().draw(list);
        if (settings().overlay != Overlay::off) {
            meter_.draw(list, cabinet_.style, screen.stats());
        }
        if (with_message) {
            cabinet_.toasts.draw(list, cabinet_.style);
        }
        return screen.finish(settings().overlay);
    };
    if (std::exchange(wants_screenshot_, false)) {
        save_screenshot(draw(false));
    }
    undrawn_ = Motion::none;
    frame_age_ = 0;
    return draw(true);
}

bool App::save(std::span<std::uint8_t> state, StateUse use) {
    return state.size() >= state_size && write_state(cabinet_, state.first(state_size), use);
}

bool App::load(std::span<const std::uint8_t> state, StateUse use) {
    undrawn_ = Motion::full;
    return read_state(cabinet_, state, use, undo_);
}

void App::save_screenshot(const Image& picture) {
    Storage& storage = cabinet_.storage;
    const std::string day = to_text(cabinet_.host.today());
    try {
        const std::string png = cabinet_.host.encode_png(picture);
        storage.exclusively([&] {
            std::string name;
            int number = 0;
            do {
                name = Label("screenshots/", day, "-", Digits{++number, 3}, ".png");
            } while (storage.read(name));
            storage.write(name, png);
            cabinet_.toasts.tell("SAVED " + name);
        });
        cabinet_.mixer.play("screenshot");
    } catch (const std::runtime_error& error) {
        cabinet_.warn(std::string("the screenshot is not saved: ") + error.what());
    }
}

} // namespace halfspace
