// A run in play.
#include "arcade/session/run.hpp"
#include "arcade/ui/badges.hpp"

namespace halfspace {
namespace {

constexpr int practice_mark_ticks = 180;

class PlayPage final : public Page {
public:
    PlayPage(Session& session, const PageData& data, const RunPlan& plan)
        : Page(session, data), run_(session, plan) {}

    void tick() override {
        const InputMapper& input = session_.input;
        const Settings& settings = session_.settings();
        session_.invalidate();
        moved_ = false;
        take_new_content();
        turn_camera();
        const ControlScheme controls = run_.controls();
        Input buttons = input.game_input(settings, controls);
        if (asks_for_pause(session_, buttons, chord_held_)) {
            interrupt();
            return;
        }
        rewinding_ = input.held(Control::rewind, settings, controls);
        if (run_.timed() && std::exchange(rewinding_, 0) && input.pressed(Control::rewind)) {
            run_.retry();
        }
        if (rewinding_) {
            run_.rewind();
            return;
        }
        // The press that closed a menu is not meant for the game.
        action_is_fresh_ = action_is_fresh_ || !buttons.held(Button::action);
        const int ticks_before = run_.replay().ticks();
        run_.play(buttons.set(Button::action, buttons.held(Button::action) && action_is_fresh_));
        moved_ = run_.replay().ticks() > ticks_before;
        if (run_.game().status().over) {
            open_results(session_);
        }
    }

    void tick_covered() override {
        action_is_fresh_ = 0;
        if (session_.pages.find(PageKind::results) != nullptr) {
            run_.save(); // a state of format 1 may have been waiting for initials
        }
        take_new_content();
        turn_camera();
        if (run_.game().status().over) {
            run_.settle();
            session_.invalidate(Redraw::when_due);
        } else {
            session_.mixer.set_paused(true);
        }
    }

    [[nodiscard]] std::optional<Replay> replay() override {
        return run_.recorded() ? std::optional(run_.replay()) : std::nullopt;
    }

    void serialize_scene(Archive& archive) override { run_.serialize(archive); }
    [[nodiscard]] Run* run() override { return &run_; }
    void interrupt() override { open_pause(session_); }
    void reload() override { content_is_stale_ = true; }
    void leave() override { run_.save(); }
    [[nodiscard]] bool shows_hud() const override { return true; }
    [[nodiscard]] bool is_played() const override { return true; }
    [[nodiscard]] bool moved() const override { return moved_; }
    [[nodiscard]] bool has_scene() const override { return true; }
    [[nodiscard]] Label place() override { return Label("PLAYING ", game().title); }
    void draw_scene(DrawList& list) override { run_.draw(list); }

    void draw(DrawList& list) override {
        if (const Style& style = session_.style; style.touch() && !session_.host.has_touch_pad) {
            session_.touch_pads.add(list, style, 0,
                                    {{0, 0, list.width(), list.height()}, style.accent, true});
        }
        if (rewinding_) {
            draw_rewinding(list, session_.style, run_);
        } else if (!mark().empty()) {
            draw_mark(list);
        }
    }

private:
    // Why the run will not be on the usual board. A late start or a mod is no surprise, so it is
    // said briefly.
    [[nodiscard]] std::string_view mark() const {
        const Replay& replay = run_.replay();
        if (!run_.scored()) {
            return "NOT RECORDED";
        }
        if (replay.assists != Assists{}) {
            return "ASSISTED";
        }
        if (replay.ticks() >= practice_mark_ticks) {
            return "";
        }
        return run_.assisted() ? "PRACTICE" : (session_.modded(game()) ? "MOD" : "");
    }

    // In the first place down the right edge that the game's own text has left free.
    void draw_mark(DrawList& list) const {
        const TextStyle style{session_.style.plain, Align::right};
        const int x = list.width() - 7;
        for (int y = 46; y < list.height(); y += text_pitch) {
            const raster::Rect box = list.text_box(x, y, mark(), style);
            if (list.is_free({box.x - 6, box.y - 5, box.width + 12, box.height + 10})) {
                list.text(x, y, mark(), style);
                return;
            }
        }
    }

    // A run that has ended is left as it is, to be signed, watched and ranked.
    void take_new_content() {
        if (content_is_stale_ && session_.pages.find(PageKind::results) == nullptr) {
            content_is_stale_ = false;
            run_.reload();
            session_.invalidate();
        }
    }

    void turn_camera() {
        if (session_.input.pressed(Control::camera) && !session_.pages.top().takes_all_keys()) {
            run_.camera.turn();
        }
        if (run_.camera.tick()) {
            session_.invalidate();
        }
    }

    Run run_;
    bool content_is_stale_ = false;
    bool moved_ = false;
    int& chord_held_ = field(pause_chord_ticks + 1);
    int& rewinding_ = field(1);
    int& action_is_fresh_ = field(1);
};

} // namespace

bool asks_for_pause(const Session& session, Input buttons, int& chord_held) {
    // With a direction too, they do not pause.
    constexpr Input chord = Input{}.set(Button::fire).set(Button::action);
    const InputMapper& input = session.input;
    const bool chorded = buttons == chord && input.lacks_pause(session.settings());
    chord_held = chorded ? std::min(chord_held, pause_chord_ticks) + 1 : 0;
    return input.pressed(Control::pause) || input.pressed(Control::back) ||
           chord_held == pause_chord_ticks;
}

void draw_rewinding(DrawList& list, const Style& style, const Run& run) {
    constexpr int width = 120;
    const int x = (list.width() - width) / 2;
    const int y = list.height() - 58;
    list.rect({0, 0, list.width() + 1, list.height() + 1}, with_alpha(style.deep, 0.2F));
    style.box(list, {x - 6, y, width + 12, 25});
    list.text(x, y + 5, "<< REWIND", {style.gold});
    list.text(x + width, y + 5, Label(run.rewindable() / 60, ".", run.rewindable() % 60 / 6),
              {white, Align::right});
    draw_progress(list, style, {x, y + 16, width, 4}, run.rewindable(), Rewinder::reach);
}

void open_play(Session& session, const RunPlan& plan) {
    session.pages.open(
        std::make_unique<PlayPage>(session, PageData{PageKind::play, plan.game}, plan));
    if (plan.game != &session.last_game() && plan.game != &session.cup.info()) {
        session.set(&Settings::last_game, std::string(plan.game->name));
    }
}

std::unique_ptr<Page> make_play_page(Session& session, const PageData& data) {
    return std::make_unique<PlayPage>(session, data, RunPlan{data.game});
}

} // namespace halfspace
