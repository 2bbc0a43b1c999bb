#include "arcade/pages/pages.hpp"

namespace halfspace {
namespace {

// With only two buttons, holding both for this long, and no direction, pauses.
constexpr int chord_ticks = 40;
constexpr Input chord = Input{}.set(Button::fire).set(Button::action);

constexpr int practice_mark_ticks = 180;

class PlayPage final : public Page {
public:
    PlayPage(Cabinet& cabinet, const RunPlan& plan)
        : Page(cabinet, {PageKind::play, plan.game}), run_(cabinet, plan) {}

    void tick() override {
        const Panel& panel = cabinet_.panel;
        cabinet_.stir();
        take_new_content();
        turn_camera();
        const Needs needs = run_.needs();
        Input input = panel.input(cabinet_.settings(), needs);
        chord_held_ = input == chord ? std::min(chord_held_, chord_ticks) + 1 : 0;
        if (panel.pressed(Control::pause) || panel.pressed(Control::back) ||
            chord_held_ == chord_ticks) {
            interrupt();
            return;
        }
        rewinding_ = panel.held(Control::rewind, cabinet_.settings(), needs);
        if (rewinding_) {
            run_.rewind();
            return;
        }
        // The press that closed a menu is not meant for the game.
        action_is_stale_ = action_is_stale_ && input.held(Button::action);
        run_.play(input.set(Button::action, input.held(Button::action) && !action_is_stale_));
        if (run_.game().status().over) {
            open_game_over(cabinet_, run_);
        }
    }

    void tick_covered() override {
        action_is_stale_ = true;
        take_new_content();
        turn_camera();
        if (run_.game().status().over) {
            run_.settle();
            cabinet_.stir(Motion::backdrop);
        } else {
            cabinet_.mixer.set_paused(true);
        }
    }

    void keep(Archive& archive) override {
        run_.keep(archive);
        archive.number(chord_held_, 0, chord_ticks + 1);
        archive.flag(rewinding_);
        archive.flag(action_is_stale_);
    }

    [[nodiscard]] std::optional<Replay> replay() const override {
        return run_.recorded() ? std::optional(run_.replay()) : std::nullopt;
    }

    [[nodiscard]] Run* run() override { return &run_; }
    void interrupt() override { open_pause(cabinet_, run_); }
    void reload() override { content_is_stale_ = true; }
    void leave() override { run_.save(); }
    [[nodiscard]] bool shows_hud() const override { return true; }
    [[nodiscard]] bool has_scene() const override { return true; }
    [[nodiscard]] Label place() const override { return Label("PLAYING ", run_.info().title); }
    void draw_scene(DrawList& list) const override { run_.draw(list); }

    void draw(DrawList& list) const override {
        if (rewinding_) {
            draw_rewinding(list, cabinet_.style, run_);
        } else if (!mark().empty()) {
            list.text(list.width() / 2, list.height() - 46, mark(),
                      {cabinet_.style.plain, Align::centre});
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
        return replay.assisted() ? "PRACTICE" : (cabinet_.modded(run_.info()) ? "MOD" : "");
    }

    // A run that has ended is left as it is, to be signed, watched and ranked.
    void take_new_content() {
        const auto judges = [](const auto& page) { return page->id().kind == PageKind::game_over; };
        const Pages::Stack& pages = cabinet_.pages.stack();
        if (content_is_stale_ && std::none_of(pages.begin(), pages.end(), judges)) {
            content_is_stale_ = false;
            run_.reload();
            cabinet_.stir();
        }
    }

    void turn_camera() {
        if (cabinet_.panel.pressed(Control::camera) && !cabinet_.pages.top().takes_all_keys()) {
            run_.camera.turn();
        }
        if (run_.camera.tick()) {
            cabinet_.stir();
        }
    }

    /// Drawing works out more of its ghost's track.
    mutable Run run_;
    int chord_held_ = 0;
    bool rewinding_ = false;
    bool action_is_stale_ = true;
    bool content_is_stale_ = false;
};

} // namespace

void draw_rewinding(DrawList& list, const Style& style, const Run& run) {
    constexpr int width = 120;
    const int x = (list.width() - width) / 2;
    const int y = list.height() - 58;
    list.rect({0, 0, list.width() + 1, list.height() + 1}, with_alpha(style.deep, 0.2F));
    style.box(list, {x - 6, y, width + 12, 25});
    list.text(x, y + 5, "<< REWIND", {style.gold});
    list.text(x + width, y + 5, Label(run.rewindable() / 60, ".", run.rewindable() % 60 / 6),
              {white, Align::right});
    list.rect({x, y + 16, width, 4}, style.frame);
    list.rect({x, y + 16, width * run.rewindable() / Rewinder::reach, 4}, style.accent);
}

void open_play(Cabinet& cabinet, const RunPlan& plan) {
    cabinet.pages.open(std::make_unique<PlayPage>(cabinet, plan));
}

std::unique_ptr<Page> remake_play(Cabinet& cabinet, const PageId& id) {
    return std::make_unique<PlayPage>(cabinet, RunPlan{id.game});
}

} // namespace halfspace
