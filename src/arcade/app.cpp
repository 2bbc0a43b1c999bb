#include "arcade/app.hpp"

#include <stdexcept>

namespace halfspace {

App::App(const GameInfo& info, const Assets& assets, const Setup& setup, std::size_t camera)
    : game_(info.create(assets)), pause_card_(load_palette(assets)),
      title_("Halfspace: " + std::string(info.title)), paused_title_(title_ + " (paused)"),
      camera_count_(info.cameras.size()), camera_(camera) {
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
        pause_card_.draw(list, names);
    }
}

} // namespace halfspace
