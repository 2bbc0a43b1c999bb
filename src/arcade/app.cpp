#include "arcade/app.hpp"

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
    : session_(games, assets, storage, std::move(host)) {
    if (session_.mods.offered()) {
        if (Assets content = session_.mods.start(); !session_.mods.on().empty()) {
            session_.set_content(std::move(content));
        }
    }
    session_.open_title(session_.last_game());
}

void App::play(const RunPlan& plan) {
    session_.open_title(*plan.game);
    open_play(session_, plan);
}

void App::watch(Replay replay) {
    const GameInfo* const game = session_.find_game(replay.game);
    if (game == nullptr) {
        throw std::runtime_error("the replay is of an unknown game, " + in_quotes(replay.game));
    }
    std::unique_ptr<Page> viewer = make_viewer(session_, *game, std::move(replay));
    Pages& pages = session_.pages;
    pages.close(PageKind::replay);
    if (pages.find(PageKind::play) == nullptr && pages.find(PageKind::race) == nullptr) {
        pages.close_all();
    } else if (playing()) {
        pages.top().interrupt();
    }
    pages.open(std::move(viewer));
    session_.pointer.forget();
    session_.invalidate();
}

void App::follow_link(const LinkFields& fields) {
    const PageData invitation = read_link(session_, fields);
    if (session_.pages.has_game_under_way()) {
        throw std::runtime_error("end your run first, and then open the link again");
    }
    session_.open_title(*invitation.game);
    session_.open(invitation);
    session_.pointer.forget();
    session_.invalidate();
}

std::optional<Replay> App::replay_on_screen() const {
    Page& top = session_.pages.top();
    return (top.data().kind == PageKind::scores ? top : session_.pages.scene()).replay();
}

void App::save_replay() {
    if (const std::optional<Replay> replay = replay_on_screen();
        replay && session_.host.save_replay) {
        session_.save_replay(*replay);
        session_.invalidate();
    }
}

void App::tick(const Devices& devices) {
    if (done()) {
        return;
    }
    session_.scores.poll();
    session_.read(devices);
    Page& top = session_.pages.top();
    if (!top.takes_all_keys()) {
        handle_shortcuts();
    }
    if (Page& scene = session_.pages.scene(); &scene != &top) {
        scene.tick_covered();
    }
    top.tick();
    moving_ = !done() && &session_.pages.top() == &top && top.moved();
    if (!done() && &session_.pages.top() != &top) {
        session_.input.stop_repeats();
        session_.pointer.forget();
    }
    const bool closed = session_.pages.sweep();
    if (session_.toasts.tick() || closed) {
        session_.invalidate();
    }
    pending_redraw_ = std::max(pending_redraw_, session_.take_redraw());
    frame_age_ = std::min(frame_age_ + 1, 60);
}

void App::interrupt() {
    if (!done()) {
        session_.pages.top().interrupt();
        moving_ = false;
        session_.input.stop_repeats();
        session_.pointer.deactivate();
        session_.idle_ticks = long_absence;
        pending_redraw_ = Redraw::now;
    }
}

void App::close() {
    session_.scores.close();
    session_.pages.close_all();
    session_.flush_settings();
}

void App::install(const ModSource& mod) {
    session_.pages.top().interrupt();
    install_mod(session_, mod);
    session_.pointer.forget();
    session_.idle_ticks = 0;
    session_.invalidate();
}

void App::reload(const Assets& assets) {
    session_.set_content(assets);
    session_.toasts.pin("");
    session_.toasts.tell("RELOADED");
    for (const std::shared_ptr<Page>& page : session_.pages.stack()) {
        try {
            page->reload();
        } catch (const ContentError& error) {
            // A replay's own rules may need art that has gone.
            session_.warn(error.what());
        }
    }
}

void App::show_fault(const std::string& message) {
    session_.toasts.pin(message);
    session_.mixer.play("deny");
    session_.invalidate();
}

void App::handle_shortcuts() {
    const InputMapper& input = session_.input;
    if (input.pressed(Control::fullscreen) || input.devices().toggle_fullscreen) {
        session_.set(&Settings::fullscreen, !settings().fullscreen);
    }
    if (input.pressed(Control::overlay)) {
        const bool last = settings().overlay == Overlay::overdraw;
        const auto next = static_cast<Overlay>(static_cast<int>(settings().overlay) + 1);
        session_.set(&Settings::overlay, last ? Overlay::off : next);
    }
    wants_screenshot_ |= input.pressed(Control::screenshot) && session_.host.encode_png;
}

bool App::wants_frame() const {
    const int idle = session_.idle_ticks;
    const int ticks_a_frame = idle < short_absence ? 1 : (idle < long_absence ? 2 : 5);
    return pending_redraw_ == Redraw::now || drawn_between_ ||
           (pending_redraw_ == Redraw::when_due && frame_age_ >= ticks_a_frame);
}

const Image& App::render(Screen& screen, Size size, float lag) {
    drawn_between_ = lag > 0 && wants_frames_between();
    screen.use_font(session_.assets, session_.font_hash);
    const auto draw = [&](bool with_message) -> const Image& {
        DrawList& list = screen.begin(size);
        list.set_lag(drawn_between_ ? std::min(lag, 1.F) : 0);
        session_.pointer.begin(list);
        session_.touch_pads.begin(list);
        const Devices& given = devices();
        // Any larger, and a menu would not fit.
        const int dot = list.pixel_height() / list.height();
        session_.style.fingertip =
            given.in_use != Device::touch
                ? 0
                : std::clamp((given.fingertip + dot - 1) / dot, 16,
                             std::max(std::min(list.width(), list.height()) / 6, 16));
        session_.pages.scene().draw_scene(list);
        session_.pages.top().draw(list);
        if (settings().overlay != Overlay::off) {
            meter_.draw(list, session_.style, screen.stats());
        }
        if (with_message) {
            session_.toasts.draw(list, session_.style, playing());
        }
        screen.finish(settings().overlay);
        screen.image().turn_rows(session_.touch_pads.turned_rows());
        return screen.image();
    };
    if (std::exchange(wants_screenshot_, false)) {
        save_screenshot(draw(false));
    }
    pending_redraw_ = Redraw::none;
    frame_age_ = 0;
    return draw(true);
}

bool App::save(std::span<std::uint8_t> state, StateUse use) {
    return state.size() >= state_size && write_state(session_, state.first(state_size), use);
}

bool App::load(std::span<const std::uint8_t> state, StateUse use) {
    pending_redraw_ = Redraw::now;
    moving_ = false;
    return read_state(session_, state, use, scratch_);
}

void App::save_screenshot(const Image& picture) {
    Storage& storage = session_.storage;
    const std::string day = to_text(session_.host.today());
    try {
        const std::string png = session_.host.encode_png(picture);
        storage.exclusively([&] {
            std::string name;
            int number = 0;
            do {
                name = Label("screenshots/", day, "-", Digits{++number, 3}, ".png");
            } while (storage.read(name));
            storage.write(name, png);
            session_.toasts.tell("SAVED " + name);
        });
        session_.mixer.play("screenshot");
    } catch (const std::runtime_error& error) {
        session_.warn(std::string("the screenshot is not saved: ") + error.what());
    }
}

} // namespace halfspace
