// The end of a run: how it went, the initials for its score, and what to do next. The score is
// saved before any of this shows, so initials only rename it.
#include "arcade/session/run.hpp"
#include "arcade/ui/menu.hpp"
#include "arcade/ui/results_card.hpp"

namespace halfspace {
namespace {

// In ticks: how long the buttons must have rested before the card listens, how far back a second
// chance begins, and how long a key is held before that means rewind and not its letter.
constexpr int rest_ticks = 40;
constexpr int second_chance = 300;
constexpr int hold_ticks = 20;

constexpr std::size_t backspace_key = 42;
constexpr int last_letter = 2;

std::string heading_of(const Run& run) {
    if (run.is_won() || run.is_past_ending()) {
        return "VICTORY";
    }
    return run.game().status().over ? "GAME OVER" : "RUN ENDED";
}

// Lets a tick of the card's time pass.
void age_card(Session& session, int& age) {
    age = (age + 1) % results_cycle_ticks;
    if (age % results_turn_ticks == 0) {
        session.invalidate();
    }
}

void retry(Session& session) {
    session.pages.close(PageKind::results);
    session.pages.run().retry();
}

// The score so far has been saved; what follows is assisted.
void rewind(Session& session) {
    session.pages.close(PageKind::results);
    session.pages.run().rewind(second_chance);
    open_pause(session);
}

// Whether the player holds the button for rewind, and there is something to take back.
bool asks_to_rewind(const Session& session, const Run& run) {
    return run.rewindable() > 0 &&
           session.input.held(Control::rewind, session.settings(), run.controls());
}

// The first field of the initials page.
enum class Signing : std::uint8_t { new_score, run_again, latest_score };

class ResultsPage final : public MenuPage {
public:
    using MenuPage::MenuPage;

    void tick() override {
        age_card(session_, age_);
        const InputMapper& input = session_.input;
        const bool goes_back = input.pressed(Control::rewind) &&
                               !input.gives_way(Control::rewind, session_.settings());
        if (goes_back && run_.timed()) {
            retry(session_);
        } else if (goes_back && asks_to_rewind(session_, run_)) {
            rewind(session_);
        } else if (unrested_ > 0) {
            // A player who is still working the buttons has not seen that the run is over.
            if (crash_left_ == 1) {
                // It would hide the card's heading, and the card names the challenges too.
                session_.toasts.drop_news();
            }
            crash_left_ = std::max(crash_left_ - 1, 0);
            age_ = crash_left_ > 0 ? 0 : age_;
            unrested_ = input.any_press() || session_.pointer.clicked()
                            ? rest_ticks
                            : std::max(unrested_ - 1, std::min(crash_left_, 1));
            session_.invalidate();
            if (unrested_ == 0) {
                ask_for_initials();
            }
        } else if (input.moved(Move::cancel)) {
            session_.mixer.play("back");
            session_.pages.close(PageKind::play);
        } else {
            tick_menu();
        }
    }

    void ask_for_initials() {
        if (run_.save() > 0) {
            session_.mixer.play("high_score");
            sign(Signing::new_score);
        }
    }

    [[nodiscard]] bool shows_hud() const override { return crash_left_ > 0; }
    [[nodiscard]] Label place() override {
        return unrested_ > 0 ? Label(heading()) : MenuPage::place();
    }

    void draw(DrawList& list) override {
        if (crash_left_ > 0) {
            return;
        }
        const int wanted = unrested_ > 0 ? 0 : menu_height(list, Style::card_width(list));
        const int least = std::min(wanted, row_pitch(list) * (session_.style.touch() ? 2 : 4));
        const raster::Rect room = draw_results(list, session_, run_, age_, least, wanted);
        if (unrested_ == 0) {
            draw_menu(list, room);
            draw_prompts(list, "SELECT", "MENU");
        }
    }

private:
    [[nodiscard]] std::string heading() override { return heading_of(run_); }

    [[nodiscard]] std::vector<Row> rows() override {
        const auto watch = [this] {
            session_.pages.open(make_viewer(session_, game(), run_.replay()));
        };
        Row first{"RETRY", [this] { retry(session_); }};
        if (run_.terms().is_lesson && run_.is_won()) {
            first = {"PLAY THE GAME", [this] { go_on(); }};
        }
        return {
            first,
            only_if(run_.rewindable() > 0, {"REWIND", [this] { rewind(session_); }}),
            only_if(run_.recorded(), {"WATCH REPLAY", watch}),
            only_if(run_.recorded() && session_.host.save_replay,
                    {"SAVE REPLAY", [this] { session_.save_replay(run_.replay()); }}),
            only_if(run_.rank() > 0, {"EDIT INITIALS", [this] { sign(Signing::run_again); }}),
            {"HIGH SCORES", [this] { open_scores(session_, run_.board(), run_.rank()); }},
            // A touch screen has a button for it.
            only_if(!session_.style.touch(),
                    {"MAIN MENU", [this] { session_.pages.close(PageKind::play); }}),
            only_if(has_link_, {"DARE A FRIEND", [this] { share_link(session_, run_.replay()); }})};
    }

    // A lesson that has been passed leads to the game itself.
    void go_on() {
        session_.pages.close(PageKind::play);
        open_ready(session_, Mode::arcade);
    }

    void sign(Signing signing) {
        session_.open(PageKind::initials, {static_cast<int>(signing)},
                      session_.settings().initials);
    }

    Run& run_ = session_.pages.run();
    bool has_link_ = run_.recorded() && link_to(session_, run_.replay());
    /// The ticks until the card shows, and until it listens.
    int& crash_left_ = field(crash_ticks);
    int& unrested_ = field(rest_ticks);
    int& age_ = field(results_cycle_ticks);
};

// Its text is the initials. Under it are the results of the run that it signs, or the scores.
class InitialsPage final : public Page {
public:
    using Page::Page;

    void tick() override {
        age_card(session_, age_);
        data_.text = initials();
        const InputMapper& input = session_.input;
        const std::optional<Hotspot> spot = session_.pointer.over();
        const bool clicked = spot && session_.pointer.clicked();
        if (type()) {
            return;
        }
        if (clicked && spot->kind == Hotspot::Kind::letter) {
            select(spot->index);
        } else if (clicked || (spot && session_.pointer.wheel() != 0)) {
            letter_ = spot->kind == Hotspot::Kind::back ? letter_ : spot->index;
            turn(clicked ? (spot->kind == Hotspot::Kind::less ? -1 : 1) : session_.pointer.wheel());
        } else if (input.down() != 0) {
            turn(-input.down());
        } else if (input.across() != 0) {
            select((letter_ + input.across() + 3) % 3);
        } else if (input.moved(Move::confirm) && retries()) {
            retry(session_);
        } else if (input.moved(Move::confirm) && letter_ < last_letter) {
            select(letter_ + 1);
        } else if (input.moved(Move::confirm) || input.moved(Move::cancel)) {
            session_.mixer.play("select");
            session_.pages.close();
        }
    }

    void leave() override {
        if (Run* const run = signed_run()) {
            run->sign(initials());
        } else if (const std::optional<Score> score = session_.boards().latest(game().name)) {
            session_.set(&Settings::initials, initials());
            session_.rename(*score, initials());
        }
    }

    [[nodiscard]] bool takes_all_keys() const override {
        return session_.input.devices().typed != 0;
    }

    [[nodiscard]] Label place() override {
        const Run* const run = signed_run();
        return Label(run != nullptr ? heading_of(*run) : "RENAME", ": INITIAL ", letter_ + 1,
                     " OF ", initials());
    }

    void draw(DrawList& list) override {
        const Style& style = session_.style;
        const int height = style.touch() ? cell_size() + 16 : 72;
        const Run* const run = signed_run();
        const raster::Rect room = run != nullptr
                                      ? draw_results(list, session_, *run, age_, height, height)
                                      : draw_latest_score(list, height);
        draw_letters(list, room.y);
        if (session_.pointer.in_use() || style.touch()) {
            draw_footer(list, session_, {{Label("WHEEL"), "LETTER"}}, "DONE");
            return;
        }
        std::vector<Style::Prompt> prompts{
            {key_name(Move::confirm, "ENTER"), retries() ? "RETRY" : "NEXT"},
            {key_name(Move::cancel, "ESC"), "DONE"}};
        if (run != nullptr && run->rewindable() > 0) {
            prompts.push_back({Label("HOLD ", session_.name(Control::rewind)), "REWIND"});
        }
        style.footer(list, prompts);
    }

private:
    [[nodiscard]] std::string initials() const { return to_initials(data_.text); }
    [[nodiscard]] char& letter() { return data_.text[static_cast<std::size_t>(letter_)]; }
    [[nodiscard]] int cell_size() const { return std::max(session_.style.fingertip, 38); }

    [[nodiscard]] Run* signed_run() const {
        const bool signs_run = signing_ != static_cast<int>(Signing::latest_score) &&
                               session_.pages.find(PageKind::results) != nullptr;
        return signs_run ? &session_.pages.run() : nullptr;
    }

    // Until a letter is touched, the first button keeps the initials and goes straight to a retry.
    // Whoever has just won a campaign does not want that.
    [[nodiscard]] bool retries() const {
        const Run* const run = signed_run();
        return signing_ == static_cast<int>(Signing::new_score) && !edited_ && run != nullptr &&
               (run->timed() || !(run->is_won() || run->is_past_ending()));
    }

    // A key with a letter on it types that letter here, so it cannot be offered for anything else.
    [[nodiscard]] Label key_name(Move move, std::string_view instead) const {
        const Label name = session_.name(move);
        const bool types = session_.input.devices().in_use == Device::keyboard &&
                           std::string_view(name).size() == 1;
        return types ? Label(instead) : name;
    }

    void select(int index) {
        letter_ = index;
        edited_ = 1;
        typed_past_ = 0;
        session_.mixer.play("letter");
    }

    void turn(int step) {
        letter() = initial_characters[step_round(initial_characters.find(letter()), step,
                                                 initial_characters.size())];
        select(letter_);
    }

    void enter(int character) {
        letter() = to_initials(std::string(1, static_cast<char>(character))).front();
        const bool more = letter_ < last_letter;
        select(letter_ + int{more});
        typed_past_ = more;
    }

    // Takes letters, Backspace and the button for rewind, and returns whether there were any. The
    // key for rewind may have a letter too: a tap types it, and holding it rewinds.
    bool type() {
        const Devices& devices = session_.input.devices();
        const Run* const run = signed_run();
        const bool erases = devices.keys.pressed[backspace_key];
        const bool rewinding = run != nullptr && asks_to_rewind(session_, *run) && !erases &&
                               !devices.keys.held[backspace_key] &&
                               !session_.input.held(Move::confirm);
        if (held_letter_ != 0 && (!rewinding || session_.input.any_press())) {
            enter(std::exchange(held_letter_, 0));
        }
        if (rewinding && session_.input.pressed(Control::rewind)) {
            held_letter_ = static_cast<unsigned char>(devices.typed);
            rewind_held_ = 1;
            return true;
        }
        rewind_held_ =
            rewinding && rewind_held_ > 0 && !session_.input.any_press() ? rewind_held_ + 1 : 0;
        if (rewind_held_ >= hold_ticks) {
            rewind(session_);
        } else if (devices.typed != 0) {
            enter(devices.typed);
        } else if (erases) {
            select(letter_ - int{letter_ > 0 && (typed_past_ || letter() == ' ')});
            letter() = ' ';
        } else {
            return false;
        }
        return true;
    }

    raster::Rect draw_latest_score(DrawList& list, int height) const {
        constexpr int summary = 30;
        const std::optional<Score> score = session_.boards().latest(game().name);
        const raster::Rect inside =
            session_.style.card(list, "LATEST SCORE", Style::card_width(list), summary + height);
        list.text(list.width() / 2, inside.y + 2, figure_of(score.value_or(Score{})),
                  {white, Align::centre, 3});
        return {inside.x, inside.y + summary, inside.width, height};
    }

    // The arrows are above and below the chosen letter or, for a finger, beside all three.
    void draw_letters(DrawList& list, int top) const {
        const Style& style = session_.style;
        Pointer& pointer = session_.pointer;
        const int middle = list.width() / 2;
        const int size = cell_size();
        const int y = top + (style.touch() ? 13 : 10);
        const int height = style.touch() ? size : 33;
        for (int index = 0; index <= last_letter; ++index) {
            const int x = middle + size * (index - 1);
            const bool chosen = index == letter_;
            pointer.offer({Hotspot::Kind::letter, index, {x - size / 2, y, size, height}});
            list.rect({x - size / 2 + 3, y, size - 6, height}, chosen ? style.deep : style.frame);
            list.text(x, y + (height - 21) / 2,
                      initials().substr(static_cast<std::size_t>(index), 1),
                      {chosen ? style.gold : white, Align::centre, 3});
            if (style.touch()) {
                continue;
            }
            pointer.offer({Hotspot::Kind::more, index, {x - size / 2, y - 12, size, 12}});
            pointer.offer({Hotspot::Kind::less, index, {x - size / 2, y + height, size, 12}});
            for (int row = 0; chosen && row < 5; ++row) {
                list.rect({x - 1 - row, y - 8 + row, 2 + 2 * row, 1}, style.accent);
                list.rect({x - 1 - row, y + 40 - row, 2 + 2 * row, 1}, style.accent);
            }
        }
        const auto add_button = [&](const Hotspot& spot, std::string_view label) {
            pointer.offer(spot);
            style.button(list, spot.area, label);
        };
        if (style.touch()) {
            add_button({Hotspot::Kind::less, letter_, {middle - size * 5 / 2, y, size, size}}, "-");
            add_button({Hotspot::Kind::more, letter_, {middle + size * 3 / 2, y, size, size}}, "+");
        } else if (pointer.in_use()) {
            // A mouse has no button that means "done", so it is given one on the screen.
            add_button({Hotspot::Kind::back, 0, {middle - 57, top + 56, 114, 13}}, "DONE");
            return;
        }
        list.text(middle, top + (style.touch() ? 2 : 59), "ENTER YOUR INITIALS",
                  {style.plain, Align::centre});
    }

    int& signing_ = field(static_cast<int>(Signing::latest_score));
    int& letter_ = field(last_letter);
    int& edited_ = field(1);
    /// Whether typing has just moved on from a letter, which is then the one that Backspace erases.
    int& typed_past_ = field(1);
    /// How long the button for rewind has been down, and the letter on it.
    int& rewind_held_ = field(hold_ticks);
    int& held_letter_ = field(UINT8_MAX);
    int& age_ = field(results_cycle_ticks);
};

} // namespace

void open_results(Session& session) {
    Run& run = session.pages.run();
    run.save();
    // A player who has chosen to end the run has no crash to see.
    const bool over = run.game().status().over;
    const auto page = std::make_shared<ResultsPage>(
        session,
        PageData{PageKind::results, &run.info(), {over ? crash_ticks : 0, over ? rest_ticks : 0}});
    session.pages.open(page);
    if (!over) {
        page->ask_for_initials();
    }
}

void open_rename(Session& session, const Score& score) {
    session.open(PageKind::initials, {static_cast<int>(Signing::latest_score)}, score.initials);
}

std::unique_ptr<Page> make_results_page(Session& session, const PageData& data) {
    return std::make_unique<ResultsPage>(session, data);
}

std::unique_ptr<Page> make_initials_page(Session& session, const PageData& data) {
    return std::make_unique<InitialsPage>(session, data);
}

} // namespace halfspace
