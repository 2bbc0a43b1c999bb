#include "arcade/pages/pages.hpp"
#include "arcade/ui/menu.hpp"

namespace halfspace {
namespace {

// In ticks: how long a player who is still hammering the buttons is not listened to, and how far
// back a second chance begins.
constexpr int deaf_ticks = 40;
constexpr int second_chance = 300;
constexpr std::size_t backspace_key = 42;

std::string heading_for(const Game& game) {
    if (!game.status().over) {
        return "RUN ENDED";
    }
    return game.outcome().won ? "VICTORY" : "GAME OVER";
}

class GameOverPage final : public MenuPage {
public:
    GameOverPage(Cabinet& cabinet, Run& run)
        : MenuPage(cabinet, {PageKind::game_over, &run.info()}, heading_for(run.game())), run_(run),
          initials_(to_initials(cabinet.settings().initials)),
          deaf_(run.game().status().over ? deaf_ticks : 0) {
        menu_.rows = {
            {"RETRY", [this] { retry(); }},
            {"REWIND", [this] { rewind(); }},
            {"WATCH REPLAY", [this] { watch(); }},
            {"HIGH SCORES", [this] { open_scores(cabinet_, run_.info(), run_.board(), rank_); }},
            {"MAIN MENU", [this] { quit(); }}};
    }

    // Saves the run, and asks for initials if it has earned a place.
    void judge() {
        const bool is_new = run_.unsaved();
        rank_ = run_.save();
        signing_ = rank_ > 0 && is_new;
        if (signing_) {
            cabinet_.mixer.play("high_score");
        }
    }

    void keep(Archive& archive) override {
        MenuPage::keep(archive);
        keep_heading(archive);
        archive.text(initials_);
        archive.require(initials_ == to_initials(initials_));
        archive.number(deaf_, 0, deaf_ticks);
        archive.number(rank_, 0, board_size);
        archive.place(letter_, initials_.size());
        archive.flag(signing_);
        archive.flag(edited_);
    }

    void tick() override {
        const Panel& panel = cabinet_.panel;
        if (deaf_ > 0) {
            --deaf_;
        } else if (signing_) {
            sign();
        } else if (panel.moved(Move::cancel)) {
            cabinet_.mixer.play("back");
            quit();
        } else if (panel.pressed(Control::rewind) && !panel.any_move()) {
            rewind();
        } else {
            menu_.tick(cabinet_);
        }
    }

    void leave() override { save(); }

    [[nodiscard]] bool takes_all_keys() const override {
        return signing_ && cabinet_.panel.devices().typed != 0;
    }

    [[nodiscard]] Label place() const override {
        if (deaf_ > 0) {
            return Label(heading_);
        }
        return signing_
                   ? Label(heading_, ": INITIAL ", static_cast<int>(letter_) + 1, " OF ", initials_)
                   : MenuPage::place();
    }

    void draw(DrawList& list) const override {
        const Style& style = cabinet_.style;
        constexpr int summary = 44;
        const int middle = list.width() / 2;
        const raster::Rect inside =
            style.card(list, heading_, 200, summary + (signing_ ? 72 : menu_.height(list)));
        list.text(middle, inside.y + 2, Label(Digits{run_.replay().end.status.score, 6}),
                  {white, Align::centre, 3});
        list.text(middle, inside.y + 30, verdict(),
                  {rank_ > 0 ? style.gold : style.plain, Align::centre});
        if (signing_) {
            draw_initials(list, inside.y + summary);
        } else {
            menu_.draw(list, cabinet_,
                       {inside.x, inside.y + summary, inside.width, menu_.height(list)});
        }
        if (deaf_ == 0 && signing_ && cabinet_.pointer.in_use()) {
            style.footer(list, {{"WHEEL", "LETTER"}, {cabinet_.name(Move::cancel), "DONE"}});
        } else if (deaf_ == 0 && signing_) {
            style.footer(list, {{key_name(Move::confirm, "ENTER"), edited_ ? "NEXT" : "RETRY"},
                                {key_name(Move::cancel, "ESC"), "DONE"}});
        } else if (deaf_ == 0) {
            draw_footer(list, "MENU");
        }
    }

private:
    // A key with a letter on it types that letter here, so it cannot be offered for anything else.
    [[nodiscard]] Label key_name(Move move, std::string_view instead) const {
        const Label name = cabinet_.name(move);
        const bool types = cabinet_.panel.devices().in_use == Device::keyboard &&
                           std::string_view(name).size() == 1;
        return types ? Label(instead) : name;
    }

    [[nodiscard]] Label verdict() const {
        const Status& status = run_.replay().end.status;
        const std::string_view kind = run_.replay().assisted() ? "ASSISTED: " : "";
        if (rank_ == 0) {
            // There is room for the mark or the time, but not for both.
            const Label lead =
                kind.empty() ? Label(clock_time(run_.replay().ticks()), "  ") : Label(kind);
            return Label(lead, place_name(run_.info(), {status.level, status.stage}));
        }
        return rank_ == 1 ? Label(kind, "NEW RECORD!") : Label(kind, "PLACE ", rank_, " OF 10");
    }

    void draw_initials(DrawList& list, int top) const {
        const Style& style = cabinet_.style;
        for (std::size_t index = 0; index < initials_.size(); ++index) {
            const int x = list.width() / 2 + 38 * (static_cast<int>(index) - 1);
            const bool chosen = index == letter_;
            const int place = static_cast<int>(index);
            cabinet_.pointer.offer({Spot::Kind::more, place, {x - 19, top - 2, 38, 12}});
            cabinet_.pointer.offer({Spot::Kind::letter, place, {x - 19, top + 10, 38, 33}});
            cabinet_.pointer.offer({Spot::Kind::less, place, {x - 19, top + 43, 38, 12}});
            list.rect({x - 16, top + 10, 32, 33}, chosen ? style.deep : style.frame);
            list.text(x, top + 16, std::string_view(initials_).substr(index, 1),
                      {chosen ? style.gold : white, Align::centre, 3});
            for (int row = 0; chosen && row < 5; ++row) {
                list.rect({x - 1 - row, top + 2 + row, 2 + 2 * row, 1}, style.accent);
                list.rect({x - 1 - row, top + 50 - row, 2 + 2 * row, 1}, style.accent);
            }
        }
        // A mouse has no button that means "done", so it is given one on the screen.
        const raster::Rect button{list.width() / 2 - 57, top + 56, 114, 13};
        const bool mouse = cabinet_.pointer.in_use();
        if (mouse) {
            const std::optional<Spot> over = cabinet_.pointer.over();
            const bool lit = over && over->kind == Spot::Kind::row;
            style.bar(list, button, lit ? style.deep : style.frame);
        }
        cabinet_.pointer.offer({Spot::Kind::row, 0, button});
        list.text(list.width() / 2, top + 59, mouse ? "DONE" : "ENTER YOUR INITIALS",
                  {mouse ? white : style.plain, Align::centre});
    }

    // Chooses the letter under the mouse, and returns the step that it asks for: -1, 0 or 1.
    [[nodiscard]] int point_at_letter(const Spot& spot) {
        const Pointer& pointer = cabinet_.pointer;
        letter_ = static_cast<std::size_t>(spot.index);
        if (pointer.clicked()) {
            return spot.kind == Spot::Kind::less ? -1 : 1;
        }
        return pointer.wheel();
    }

    // Until a letter is touched, the first button keeps the initials and goes straight to a retry.
    void sign() {
        const Panel& panel = cabinet_.panel;
        const std::optional<Spot> spot = cabinet_.pointer.over();
        const bool on_done = spot && spot->kind == Spot::Kind::row;
        const int turn = spot && !on_done ? point_at_letter(*spot) : -panel.down();
        char& letter = initials_[letter_];
        const std::size_t last = initials_.size() - 1;
        if (panel.devices().typed != 0) {
            letter = to_initials(std::string(1, panel.devices().typed)).front();
            letter_ = std::min(letter_ + 1, last);
        } else if (panel.devices().keys.pressed[backspace_key]) {
            letter_ -= letter_ > 0 ? 1 : 0;
        } else if (turn != 0) {
            letter = initial_characters[step_round(initial_characters.find(letter), turn,
                                                   initial_characters.size())];
        } else if (panel.across() != 0) {
            letter_ = step_round(letter_, panel.across(), initials_.size());
        } else if (panel.moved(Move::confirm) && !edited_) {
            retry();
            return;
        } else if (panel.moved(Move::confirm) && letter_ < last) {
            ++letter_;
        } else if (panel.moved(Move::confirm) || panel.moved(Move::cancel) ||
                   (on_done && cabinet_.pointer.clicked())) {
            save();
        } else {
            return;
        }
        edited_ = true;
        cabinet_.mixer.play(signing_ ? "letter" : "select");
    }

    void save() {
        rank_ = signing_ ? run_.sign(initials_) : run_.save();
        signing_ = false;
        cabinet_.pointer.forget();
    }

    void watch() {
        if (run_.recorded()) {
            open_playback(cabinet_, run_.info(), run_.replay());
        } else {
            cabinet_.toasts.tell("THIS RUN WAS NOT RECORDED");
        }
    }

    void retry() {
        cabinet_.pages.close();
        run_.retry();
    }

    // The score so far has been kept; what follows is assisted.
    void rewind() {
        cabinet_.pages.close();
        run_.rewind(second_chance);
        open_pause(cabinet_, run_);
    }

    void quit() {
        cabinet_.pages.close();
        cabinet_.pages.close();
    }

    Run& run_;
    std::string initials_;
    int deaf_;
    int rank_ = 0;
    std::size_t letter_ = 0;
    bool signing_ = false;
    bool edited_ = false;
};

} // namespace

void open_game_over(Cabinet& cabinet, Run& run) {
    auto page = std::make_unique<GameOverPage>(cabinet, run);
    page->judge();
    cabinet.pages.open(std::move(page));
}

std::unique_ptr<Page> remake_game_over(Cabinet& cabinet, Run& run) {
    return std::make_unique<GameOverPage>(cabinet, run);
}

} // namespace halfspace
