#include "arcade/pages/pages.hpp"
#include "arcade/ui/menu.hpp"

namespace halfspace {
namespace {

class PausePage final : public MenuPage {
public:
    PausePage(Cabinet& cabinet, Run& run)
        : MenuPage(cabinet, {PageKind::pause, &run.info()}, "PAUSED"), run_(run) {
        menu_.rows = {{"RESUME", [this] { cabinet_.pages.close(); }},
                      {"HOLD TO REWIND", [this] { holding_row_ = true; }},
                      {"NEXT CAMERA", [this] { run_.camera.turn(); }},
                      {"HOW TO PLAY", [this] { open_help(cabinet_, run_.info()); }},
                      {"OPTIONS", [this] { open_options(cabinet_); }},
                      {"RESTART", [this] { restart(); }},
                      {"END RUN", [this] { end_run(); }}};
    }

    void tick() override {
        const Panel& panel = cabinet_.panel;
        holding_row_ = holding_row_ && (panel.held(Move::confirm) || cabinet_.pointer.held());
        // A shortcut gives way where it is bound to one of the menu's own buttons.
        rewinding_ = holding_row_ || (panel.held(Control::rewind) && !panel.held(Move::confirm) &&
                                      !panel.any_move());
        if (rewinding_) {
            run_.rewind();
        } else if (panel.pressed(Control::pause) && !panel.any_move()) {
            cabinet_.pages.close();
        } else {
            MenuPage::tick();
        }
    }

    void keep(Archive& archive) override {
        MenuPage::keep(archive);
        archive.flag(holding_row_);
        archive.flag(rewinding_);
    }

    [[nodiscard]] bool shows_hud() const override { return true; }

    // It keeps to the side, with no footer, so that the player sees their gauges and what is ahead.
    void draw(DrawList& list) const override {
        const Style& style = cabinet_.style;
        if (rewinding_) {
            draw_rewinding(list, style, run_);
            return;
        }
        constexpr int width = 122;
        const int height = Style::heading_height + menu_.height(list) + 4;
        const int x = list.width() - width - (list.width() >= 400 ? 36 : 14);
        const int y = (list.height() - height) / 2;
        list.rect({0, 0, list.width() + 1, list.height() + 1}, with_alpha(style.ink, 0.3F));
        style.heading(list, heading_, {x - 8, y, width + 16, height});
        menu_.draw(list, cabinet_, {x, y + Style::heading_height, width, menu_.height(list)});
    }

private:
    void restart() {
        if (const int place = run_.save(); place > 0) {
            cabinet_.toasts.tell("SCORE SAVED IN PLACE " + std::to_string(place));
        }
        run_.retry();
        cabinet_.pages.close();
    }

    void end_run() {
        cabinet_.pages.close();
        open_game_over(cabinet_, run_);
    }

    Run& run_;
    bool holding_row_ = false;
    bool rewinding_ = false;
};

} // namespace

void open_pause(Cabinet& cabinet, Run& run) {
    run.autosave();
    cabinet.mixer.play("pause");
    cabinet.pages.open(std::make_unique<PausePage>(cabinet, run));
}

std::unique_ptr<Page> remake_pause(Cabinet& cabinet, Run& run) {
    return std::make_unique<PausePage>(cabinet, run);
}

} // namespace halfspace
