// The menu of a run that stands still, and the questions before it is thrown away.
#include "arcade/session/run.hpp"
#include "arcade/ui/menu.hpp"

namespace halfspace {
namespace {

class PausePage final : public MenuPage {
public:
    using MenuPage::MenuPage;

    void tick() override {
        const InputMapper& input = session_.input;
        holding_row_ = holding_row_ && (input.held(Move::confirm) || session_.pointer.held());
        const Settings& settings = session_.settings();
        rewinding_ = holding_row_ ||
                     (input.held(Control::rewind) && !input.gives_way(Control::rewind, settings));
        if (run_.timed() && std::exchange(rewinding_, 0)) {
            run_.retry();
            session_.pages.close();
        } else if (rewinding_) {
            run_.rewind();
            session_.invalidate();
        } else if (input.pressed(Control::pause) && !input.gives_way(Control::pause, settings)) {
            session_.pages.close();
        } else {
            MenuPage::tick();
        }
    }

    [[nodiscard]] bool shows_hud() const override { return rewinding_ || !session_.style.touch(); }

    // It keeps to the side, with no footer, so that the player sees their gauges and what is ahead.
    // Rows for a finger need the whole screen.
    void draw(DrawList& list) override {
        const Style& style = session_.style;
        if (rewinding_) {
            draw_rewinding(list, style, run_);
            return;
        }
        if (style.touch()) {
            MenuPage::draw(list);
            return;
        }
        constexpr int width = 122;
        const int rows_height = menu_height(list, width);
        const int height = Style::heading_height + rows_height + 4;
        const int x = list.width() - width - (list.width() >= 400 ? 36 : 14);
        const int y = (list.height() - height) / 2;
        list.rect({0, 0, list.width() + 1, list.height() + 1}, with_alpha(style.ink, 0.3F));
        const raster::Rect area{x - 8, y, width + 16, height};
        list.rect(area, style.ink);
        style.heading(list, heading(), area);
        draw_menu(list, {x, y + Style::heading_height, width, rows_height});
    }

private:
    [[nodiscard]] std::string heading() override { return "PAUSED"; }

    [[nodiscard]] std::vector<Row> rows() override {
        return {{"RESUME", [this] { session_.pages.close(); }},
                only_if(run_.recorded() && !run_.timed(),
                        {"HOLD TO REWIND", [this] { holding_row_ = 1; }}),
                only_if(game().cameras.size() > 1, {"NEXT CAMERA", [this] { run_.camera.turn(); }}),
                {"HOW TO PLAY", [this] { session_.open(PageKind::help); }},
                {"OPTIONS", [this] { session_.open(PageKind::options); }},
                {"RESTART", [this] { session_.open(PageKind::restart); }},
                {"END RUN", [this] { session_.open(PageKind::end_run); }}};
    }

    Run& run_ = session_.pages.run();
    int& holding_row_ = field(1);
    int& rewinding_ = field(1);
};

// Asks before the pause menu is left for `action`.
std::unique_ptr<Page> make_question(Session& session, const PageData& data, std::string heading,
                                    const std::function<void()>& action) {
    Pages& pages = session.pages;
    static_cast<void>(pages.require(PageKind::pause));
    const auto agree = [&pages, action] {
        pages.close(PageKind::pause);
        action();
    };
    return make_menu_page(session, data, std::move(heading), [&pages, agree] {
        return std::vector<Row>{{"NO", [&pages] { pages.close(); }}, {"YES", agree}};
    });
}

} // namespace

void open_pause(Session& session) {
    session.pages.run().autosave();
    session.mixer.play("pause");
    session.open(PageKind::pause);
}

std::unique_ptr<Page> make_pause_page(Session& session, const PageData& data) {
    return std::make_unique<PausePage>(session, data);
}

std::unique_ptr<Page> make_restart_page(Session& session, const PageData& data) {
    return make_question(session, data, "RESTART?", [&session] {
        Run& run = session.pages.run();
        if (const int place = run.save(); place > 0) {
            session.toasts.tell("SCORE SAVED IN PLACE " + std::to_string(place));
        }
        run.retry();
    });
}

std::unique_ptr<Page> make_end_run_page(Session& session, const PageData& data) {
    return make_question(session, data, "END RUN?", [&session] { open_results(session); });
}

} // namespace halfspace
