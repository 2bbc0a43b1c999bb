#include "arcade/app.hpp"

#include "draw/label.hpp"

#include <stdexcept>

namespace halfspace {
namespace {

void draw_pause_card(DrawList& list, const DeviceNames& names) {
    constexpr Color ink = 0xff0b0a1a;
    constexpr Color teal = 0xff4fe0c8;
    const int line = list.font().height() + 5;
    const int x = list.width() / 2;
    const int top = list.height() / 2 - 7 * line / 2;
    list.rect({0, 0, list.width() + 1, list.height() + 1}, with_alpha(ink, 0.4F));
    list.rect({0, top - 1, list.width() + 1, 7 * line + 2}, teal);
    list.rect({0, top, list.width() + 1, 7 * line}, ink);
    list.text(x, top + line, "PAUSED", {.align = Align::centre, .scale = 3});
    const TextStyle hint{.color = teal, .align = Align::centre};
    list.text(x, top + 4 * line, Label(names.pause, " TO PLAY ON"), hint);
    list.text(x, top + 5 * line, Label(names.back, " TO QUIT"), hint);
}

} // namespace

App::App(const GameInfo& info, const Assets& assets, const Setup& setup, std::size_t camera)
    : game_(info.create(assets)), title_("Halfspace: " + std::string(info.title)),
      paused_title_(title_ + " (paused)"), camera_count_(info.cameras.size()), camera_(camera) {
    game_->start(setup);
    if (game_->status().level != setup.level) {
        throw std::runtime_error(std::string(info.name) + " has no level " +
                                 std::to_string(setup.level));
    }
}

void App::tick(const Input& input) {
    if (!paused_) {
        game_->tick(input);
    }
}

void App::request(Request what) {
    switch (what) {
    case Request::toggle_pause:
        paused_ = !paused_;
        break;
    case Request::pause:
        paused_ = true;
        break;
    case Request::back:
        done_ = paused_ || game_->status().over;
        paused_ = true;
        break;
    case Request::next_camera:
        camera_ = (camera_ + 1) % camera_count_;
        break;
    }
}

void App::render(DrawList& list, const DeviceNames& names) const {
    game_->render(list, {.camera = camera_, .buttons = names.buttons});
    if (paused_) {
        draw_pause_card(list, names);
    }
}

} // namespace halfspace
