// A CPU rival: the choice of racing or watching it, and its run on the screen. The first field of
// both pages is its position in the game's Career::rivals.
#include "arcade/session/run.hpp"
#include "arcade/session/standing.hpp"
#include "arcade/ui/menu.hpp"

namespace halfspace {
namespace {

// Throws if the game has none.
const Rival& rival_at(const Session& session, const PageData& data) {
    const std::vector<Rival>& all = session.career(*data.game).rivals;
    if (all.empty()) {
        throw std::runtime_error("the game has no rivals");
    }
    return all[std::min(static_cast<std::size_t>(data.fields[0]), all.size() - 1)];
}

class RivalPage final : public MenuPage {
public:
    using MenuPage::MenuPage;

private:
    [[nodiscard]] const Rival& rival() const { return rival_at(session_, data_); }
    [[nodiscard]] std::string heading() override { return std::string(rival().name()); }

    [[nodiscard]] std::vector<Row> rows() override {
        const auto race = [this] {
            while (session_.pages.stack().size() > 1) {
                session_.pages.close();
            }
            open_play(session_, {.game = &game(), .cpu = &rival()});
        };
        const auto watch = [this] {
            session_.mixer.play_tune("");
            session_.open(PageKind::rival_run, data_.fields);
        };
        return {{"RACE ITS GHOST", race, "", {}, "Play its very course, with it beside you."},
                {"WATCH", watch, "", {}, "See how this scripted pilot made its score."},
                {"BACK", [this] { session_.pages.close(); }}};
    }
};

// The ghost plays the run, and so holds its inputs. A second game follows those to be drawn, as
// that one can go back when a save state is loaded, and a pilot cannot.
class RivalRunPage final : public Page {
public:
    RivalRunPage(Session& session, const PageData& data) : Page(session, data) { prepare(); }

    void tick() override {
        const InputMapper& input = session_.input;
        if (input.moved(Move::cancel) || input.pressed(Control::back)) {
            session_.mixer.play("back");
            session_.pages.close();
            return;
        }
        if (input.moved(Move::confirm) || session_.pointer.clicked()) {
            doublings_ = (doublings_ + 1) % (most_doublings + 1);
            session_.idle_ticks = 0;
        }
        if (input.pressed(Control::camera)) {
            camera_.turn();
        }
        const bool moves = !ended();
        for (int step = 0; step < 1 << doublings_ && !ended(); ++step) {
            shown_->tick(run_->input(position_++));
        }
        session_.mixer.set_paused(!moves);
        if (moves) {
            session_.mixer.follow(game().name, *shown_);
        }
        if (camera_.tick() || moves) {
            session_.invalidate();
        }
    }

    void serialize_scene(Archive& archive) override {
        prepare();
        const std::vector<std::uint8_t> snapshot = serialize_snapshot(archive, *shown_);
        camera_.serialize(archive);
        if (archive.loading() && !shown_->load(snapshot)) {
            shown_->start(rival_->setup);
            position_ = 0;
        }
    }

    [[nodiscard]] bool has_scene() const override { return true; }

    [[nodiscard]] Label place() override {
        return Label(rival_->name(), ": ", clock_time(position_), ended() ? " END" : "", ", SCORE ",
                     shown_->status().score);
    }

    void draw_scene(DrawList& list) override {
        View view = camera_.aim(session_.view());
        view.hints = false;
        view.hud = !shows_controls();
        shown_->render(list, view);
    }

    void draw(DrawList& list) override {
        const Style& style = session_.style;
        list.rect(
            {0, 0, static_cast<int>(std::int64_t{list.width()} * position_ / rival_->ticks), 2},
            style.accent);
        if (ended()) {
            draw_outcome(list, style, *shown_, shown_->status().score, rival_->name());
        }
        const Label speed("SPEED X", 1 << doublings_);
        if (style.touch()) {
            draw_footer_button(list, session_, 1, speed, {Hotspot::Kind::row});
        }
        if (shows_controls() || style.touch()) {
            draw_footer(list, session_,
                        {{session_.name(Move::confirm), speed},
                         {Label(session_.name(Control::camera)), "CAMERA"}},
                        "BACK");
        }
    }

private:
    static constexpr int most_doublings = 3;

    [[nodiscard]] bool ended() const { return position_ >= rival_->ticks; }

    [[nodiscard]] bool shows_controls() const {
        constexpr int controls_ticks = 120;
        return ended() || session_.idle_ticks < controls_ticks;
    }

    // A save state may have changed which rival it is.
    void prepare() {
        if (const Rival& wanted = rival_at(session_, data_); &wanted != rival_) {
            const Assets built_in = session_.assets.unmodded();
            run_ = std::make_unique<Ghost>(wanted.ghost(game(), built_in));
            shown_ = start_game(game(), built_in, wanted.setup);
            rival_ = &wanted;
        }
    }

    const Rival* rival_ = nullptr;
    std::unique_ptr<Ghost> run_;
    std::unique_ptr<Game> shown_;
    CameraSwitch camera_{game()};
    [[maybe_unused]] int& which_ = field(INT32_MAX);
    int& position_ = field(max_replay_ticks);
    int& doublings_ = field(most_doublings);
};

} // namespace

std::unique_ptr<Page> make_rival_page(Session& session, const PageData& data) {
    static_cast<void>(rival_at(session, data));
    return std::make_unique<RivalPage>(session, data);
}

std::unique_ptr<Page> make_rival_run_page(Session& session, const PageData& data) {
    return std::make_unique<RivalRunPage>(session, data);
}

} // namespace halfspace
