// How to play a game: by itself from the pause menu, and above the last choices before a run.
#include "arcade/session/run.hpp"
#include "arcade/session/standing.hpp"
#include "arcade/ui/menu.hpp"
#include "records/career/dailies.hpp"

namespace halfspace {
namespace {

// A word of advice, or the name of a button, and its place on its line.
struct Word {
    std::string text;
    bool is_button = false;
    int x = 0;
};

// One line on the screen.
struct Line {
    std::vector<Word> words{};
    int width = 0;
    Color color = white;
    /// Whether it begins a piece of advice.
    bool first = false;
};

// Names such as "UP" and "V" read as words, unless they are drawn as keys, with this rim.
constexpr int key_rim = 2;

// Adds advice such as "HOLD {rewind} REWIND", broken into lines of at most `width`. It is left out
// if it names a button that the player does not have.
void add_advice(std::vector<Line>& lines, const Session& session, const Font& font, int width,
                std::string_view advice, Color color) {
    std::vector<Line> added{{.color = color, .first = true}};
    while (!advice.empty()) {
        const std::size_t spaces = std::min(advice.find_first_not_of(' '), advice.size());
        advice.remove_prefix(spaces);
        const std::string_view text =
            advice.substr(0, advice.starts_with('{') ? std::min(advice.find('}'), advice.size()) + 1
                                                     : advice.find_first_of(" {"));
        advice.remove_prefix(text.size());
        Word word{std::string(text)};
        for (std::size_t control = 0; control < control_names.size(); ++control) {
            if (text == std::string_view(Label("{", control_names[control], "}"))) {
                word = {std::string(session.name(static_cast<Control>(control))), true};
            }
        }
        if (word.is_button && word.text == Session::no_button) {
            return;
        }
        const int size = font.width(word.text) + (word.is_button ? 2 * key_rim : 0);
        const int gap = 1 + static_cast<int>(spaces) * (font.glyph(' ').width + 1);
        // The last few dots are for a mark that follows a button without a space.
        if (spaces > 0 && added.back().width + gap + size > width - (word.is_button ? 4 : 0)) {
            added.push_back({.color = color});
        }
        Line& line = added.back();
        word.x = line.words.empty() ? 0 : line.width + gap;
        line.width = word.x + size;
        line.words.push_back(std::move(word));
    }
    lines.insert(lines.end(), added.begin(), added.end());
}

class HelpPage : public MenuPage {
public:
    using MenuPage::MenuPage;

    void draw(DrawList& list) override {
        const Style& style = session_.style;
        const int width = Style::card_width(list) + (list.width() >= 400 ? 70 : 0);
        const int menu_width = std::min(width, 230);
        const std::vector<Line> lines = advice(list.font(), width);
        const int count = static_cast<int>(lines.size());
        // A long menu scrolls, so that the advice is never cut.
        const int room = style.card_room(list) - count * text_pitch - 8;
        const int rows_height = menu_height(list, menu_width, room);
        const int pieces = static_cast<int>(
            std::count_if(lines.begin(), lines.end(), [](const Line& line) { return line.first; }));
        const int gap = std::clamp((room - rows_height) / std::max(pieces, 1), 0, 5);
        const raster::Rect inside =
            style.card(list, heading(), width, count * text_pitch + gap * pieces + rows_height + 8);
        int y = inside.y + 2 - gap;
        for (const Line& line : lines) {
            y += line.first ? gap : 0;
            draw_line(list, line, y);
            y += text_pitch;
        }
        y += gap;
        list.rect({inside.x, y + 1, width, 1}, style.frame);
        draw_menu(list, {(list.width() - menu_width) / 2, y + 6, menu_width, rows_height});
        draw_prompts(list);
    }

protected:
    // Whether the run in play, or else the one that would begin now, is ranked by time.
    [[nodiscard]] bool timed() const {
        return session_.pages.find(PageKind::play) != nullptr
                   ? session_.pages.run().timed()
                   : terms_of(game().choices, session_.chosen(game())).ranking == Ranking::time;
    }

    // A sentence to show in the place of the arcade's own buttons, or "".
    [[nodiscard]] virtual std::string_view note() { return ""; }

private:
    [[nodiscard]] std::string heading() override { return "HOW TO PLAY"; }

    [[nodiscard]] std::vector<Row> rows() override {
        return {{"BACK", [this] { session_.pages.close(); }}};
    }

    [[nodiscard]] std::vector<Line> advice(const Font& font, int width) {
        std::vector<Line> lines;
        const auto add = [&](std::string_view text, Color color) {
            add_advice(lines, session_, font, width, text, color);
        };
        const GameInfo* const leg = session_.pages.find(PageKind::play) != nullptr
                                        ? session_.pages.run().game().leg()
                                        : nullptr;
        for (const std::string_view text : (leg != nullptr ? *leg : game()).how_to_play) {
            add(text, white);
        }
        const Color accent = session_.style.accent;
        if (const std::string_view text = note(); !text.empty()) {
            // Always two lines, so that the rows hold still under the mouse.
            const std::size_t wanted = lines.size() + 2;
            add(text, session_.style.gold);
            lines.resize(wanted);
        } else if (session_.style.touch()) {
            // The buttons for the camera and the pause say what they do.
            add(timed() ? "{rewind} STARTS AGAIN" : "HOLD {rewind} TO GO BACK", accent);
        } else {
            const std::string camera = game().cameras.size() > 1 ? "{camera} CAMERA   " : "";
            add(camera + (timed() ? "{rewind} RESTART" : "HOLD {rewind} REWIND"), accent);
            const bool chord = session_.input.lacks_pause(session_.settings());
            add(chord ? "HOLD {fire} + {action} TO PAUSE" : "{pause} PAUSE", accent);
        }
        return lines;
    }

    void draw_line(DrawList& list, const Line& line, int y) const {
        const Font& font = list.font();
        for (const Word& word : line.words) {
            const int x = (list.width() - line.width) / 2 + word.x;
            if (word.is_button) {
                list.rect({x, y - key_rim, font.width(word.text) + 2 * key_rim,
                           font.height() + 2 * key_rim},
                          session_.style.frame);
                list.text(x + key_rim, y, word.text, {session_.style.gold});
            } else {
                list.text(x, y, word.text, {line.color});
            }
        }
    }
};

// Its text is the day on which it was opened.
class ReadyPage final : public HelpPage {
public:
    using HelpPage::HelpPage;

private:
    [[nodiscard]] Mode mode() const { return static_cast<Mode>(mode_); }
    [[nodiscard]] Date day() const { return parse_date(data_.text).value_or(Date{}); }

    [[nodiscard]] std::string heading() override {
        if (mode() == Mode::daily) {
            return "DAILY " + to_text(day());
        }
        return mode() == Mode::practice ? practice_name(game()) : std::string(game().title);
    }

    // Those of the run that would begin now. Practice is of the plain game.
    [[nodiscard]] std::vector<std::string> twists() const {
        if (mode() == Mode::practice) {
            return {};
        }
        return twists_for(session_, game(),
                          mode() == Mode::daily ? std::optional(day()) : std::nullopt);
    }

    // What the twist on the chosen row does, or else the run's last.
    [[nodiscard]] std::string_view note() override {
        const std::vector<std::string> names = twists();
        if (names.empty()) {
            return "";
        }
        const std::string& name = chosen_row().label == "craft" ? names.front() : names.back();
        return session_.career(game()).find_twist(name)->hint;
    }

    [[nodiscard]] std::vector<Row> rows() override {
        const auto start = [this] { start_run(); };
        std::vector<Row> rows{{"START", start}, difficulty_row(session_, game())};
        if (mode() == Mode::daily && !session_.modded(game())) {
            const bool spent = daily_is_spent(session_.boards(), game().name, day());
            rows.front().value = spent ? "PRACTICE" : "THE TRY THAT COUNTS";
        }
        const Setup now = setup();
        for (std::size_t index = 0; index < game().choices.size(); ++index) {
            rows.push_back(row_of_choice(index, now.chosen[index]));
        }
        rows.resize(row_after_choices, only_if(false, {}));
        const auto change_stage = [this](int step) {
            stage_ = static_cast<int>(step_round(stage(), step, reached()));
        };
        const std::string place(session_.place_name(game(), {now.level, now.stage}));
        rows.push_back(
            only_if(picks_place(), {timed() ? "LEVEL" : "FROM", start, place, change_stage}));
        if (timed() && picks_place()) {
            const std::vector<Score> top =
                session_.boards().top(session_.board(game(), now.chosen, now.level, twists()), 1);
            const Label best =
                top.empty() ? Label("NO TIME YET") : Label(figure_of(top[0]), " ", top[0].medal);
            rows.push_back({"BEST", start, std::string(best)});
        }
        rows.resize(row_after_choices + 2, only_if(false, {}));
        const auto show_scores = [this] { open_scores(session_, session_.board(game(), {})); };
        rows.insert(rows.end(),
                    {row_of_twist(Twist::Kind::craft), row_of_twist(Twist::Kind::mutator),
                     only_if(mode() == Mode::daily && !twists().empty(),
                             {"MUTATOR", start, twists_label(twists())}),
                     mode() == Mode::daily ? calendar_row(session_) : only_if(false, {}),
                     only_if(&game() == &session_.cup.info(), {"HIGH SCORES", show_scores})});
        const auto race = [this] {
            session_.pages.close();
            session_.open(PageKind::race_ready);
        };
        rows.push_back(only_if(mode() == Mode::arcade && &game() != &session_.cup.info(),
                               {"RACE FOR TWO", race}));
        return rows;
    }

    // It goes round those that the player has unlocked, after none.
    [[nodiscard]] Row row_of_twist(Twist::Kind kind) {
        std::vector<const Twist*> open{nullptr};
        for (const Twist& twist : session_.career(game()).twists) {
            if (twist.kind == kind && has_unlocked(session_, game(), twist)) {
                open.push_back(&twist);
            }
        }
        const Twist* const now = chosen_twist(session_, game(), kind);
        const std::size_t at = position_of(now, open);
        const auto change = [this, kind, open, at](int step) {
            choose_twist(session_, game(), kind, open[step_round(at, step, open.size())]);
        };
        const char* const none = kind == Twist::Kind::craft ? "standard" : "none";
        return only_if(mode() == Mode::arcade && open.size() > 1,
                       {std::string(twist_kind_names.at(static_cast<std::size_t>(kind))),
                        [change] { change(1); }, now != nullptr ? spaced(now->name) : none,
                        change});
    }

    // It goes round the values that the player has opened.
    [[nodiscard]] Row row_of_choice(std::size_t index, std::size_t value) {
        const Choice& choice = game().choices[index];
        Row row = choice_row(choice.name, choice.values, value, {});
        const auto next = [this, &choice, index, value](int step) {
            std::size_t found = step_round(value, step, choice.values.size());
            while (found != value && (!session_.has_opened(game(), choice, found) ||
                                      (mode() == Mode::daily && !is_ranked(index, found)))) {
                found = step_round(found, step, choice.values.size());
            }
            return found;
        };
        row.change = [this, index, next](int step) { session_.choose(game(), index, next(step)); };
        row.choose = [change = row.change] { change(1); };
        return only_if(session_.offers(choice) && next(1) != value, row);
    }

    [[nodiscard]] bool is_ranked(std::size_t choice, std::size_t value) const {
        return game().choices[choice].terms_of(value).ranking != Ranking::none;
    }

    [[nodiscard]] bool picks_place() const {
        return mode() == Mode::practice || (timed() && mode() == Mode::arcade);
    }

    [[nodiscard]] std::size_t stages_a_level() const {
        return timed() ? 1 : std::max<std::size_t>(game().stages.size(), 1);
    }

    // Stages are counted from 0, on through all levels.
    [[nodiscard]] std::size_t reached() const {
        const Board board = session_.board(game(), session_.chosen(game()));
        const Progress furthest =
            timed() ? Progress{session_.furthest_level(game())}
                    : session_.boards().furthest(board.game, board.difficulty, board.variant);
        const std::size_t named = session_.levels(game()).size();
        const std::size_t levels = named == 0 ? max_start : named;
        const std::size_t whole_levels =
            std::min(static_cast<std::size_t>(furthest.level - 1), levels);
        return std::min(whole_levels * stages_a_level() +
                            std::min(static_cast<std::size_t>(furthest.stage), stages_a_level()),
                        levels * stages_a_level());
    }

    [[nodiscard]] std::size_t stage() const {
        return std::min(static_cast<std::size_t>(stage_), reached() - 1);
    }

    [[nodiscard]] Setup setup() const {
        Setup setup{.seed = daily_seed(day()),
                    .difficulty = session_.difficulty(game()),
                    .chosen = session_.chosen(game())};
        // A daily run must have a board, which a lesson has not.
        for (std::size_t index = 0; mode() == Mode::daily && index < game().choices.size();
             ++index) {
            setup.chosen[index] = is_ranked(index, setup.chosen[index]) ? setup.chosen[index] : 0;
        }
        setup.level = terms_of(game().choices, setup.chosen).level;
        if (picks_place()) {
            setup.level = static_cast<int>(stage() / stages_a_level()) + 1;
            setup.stage = static_cast<int>(stage() % stages_a_level()) + 1;
        }
        return setup;
    }

    void start_run() {
        session_.pages.close();
        try {
            open_play(session_, {.game = &game(),
                                 .setup = setup(),
                                 .keep_seed = mode() == Mode::daily,
                                 .day = day(),
                                 .twists = twists()});
        } catch (const std::runtime_error& error) {
            session_.warn(error.what());
        }
    }

    int& mode_ = field(static_cast<int>(Mode::practice));
    int& stage_ = field(INT32_MAX);
};

} // namespace

std::string practice_name(const GameInfo& game) {
    return game.levels.empty() && game.read_levels == nullptr ? "PRACTICE" : "LEVEL SELECT";
}

Row difficulty_row(Session& session, const GameInfo& game) {
    return choice_row(
        "DIFFICULTY", difficulty_names, static_cast<std::size_t>(session.difficulty(game)),
        [&session, &game](std::size_t next) {
            session.remember(&Settings::difficulties, game, to_text(static_cast<Difficulty>(next)));
        });
}

void open_ready(Session& session, Mode mode) {
    // Practice opens on its last row, at the furthest stage.
    const int last = mode == Mode::practice ? INT32_MAX : 0;
    session.open(PageKind::ready, {static_cast<int>(mode), last}, to_text(session.today()), last);
}

std::unique_ptr<Page> make_ready_page(Session& session, const PageData& data) {
    return std::make_unique<ReadyPage>(session, data);
}

std::unique_ptr<Page> make_help_page(Session& session, const PageData& data) {
    return std::make_unique<HelpPage>(session, data);
}

} // namespace halfspace
