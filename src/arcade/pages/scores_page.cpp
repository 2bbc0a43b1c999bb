// The top tens of a game, each line of which opens its replay, with the CPU rivals among them.
#include "arcade/session/standing.hpp"
#include "arcade/ui/menu.hpp"

#include <algorithm>
#include <tuple>

namespace halfspace {
namespace {

// The row before it picks a level.
constexpr int first_score_row = row_after_choices + 1;

PageData::Fields fields_of(const Board& board) {
    return {static_cast<int>(board.difficulty), board.assisted,
            board.daily ? static_cast<int>(daily_seed(*board.daily)) : 0,
            std::max(board.edition - 1, 0)};
}

// Its fields and its text, which is the variant, name the board that it shows.
class ScoresPage final : public MenuPage {
public:
    using MenuPage::MenuPage;

    [[nodiscard]] std::optional<Replay> replay() override {
        const std::vector<BoardLine> lines = listed();
        const auto index = static_cast<std::size_t>(data_.row - first_score_row);
        const std::optional<Score> score = index < lines.size() ? lines[index].score : std::nullopt;
        return score ? session_.replay_of(*score) : session_.last_replay(game());
    }

    void reload() override {
        show_variant(parse_chosen(game().choices, data_.text));
        earlier_editions_ = newest_edition() - 1;
    }

    void draw(DrawList& list) override {
        const Style& style = session_.style;
        const int width = Style::card_width(list);
        const int height = menu_height(list, width, style.card_room(list));
        const std::string twists = twists_label(twists_of(data_.text));
        const std::string kind = twists.empty() ? "SCORES" : twists;
        const Label title(game().title, " ", is_older(board()) ? heading() : kind);
        draw_menu(list, style.card(list, title, width, height));
        draw_prompts(list, chosen_row().paint && chosen_row().choose ? "WATCH" : "SELECT");
    }

private:
    [[nodiscard]] Board board() const {
        const Date day{day_ / 10000, day_ / 100 % 100, day_ % 100};
        return {std::string(game().name),
                static_cast<Difficulty>(difficulty_),
                assisted_ != 0,
                day_ != 0 ? std::optional(day) : std::nullopt,
                data_.text,
                mod_of(data_.text).empty() ? earlier_editions_ + 1 : 0};
    }

    [[nodiscard]] int newest_edition() const { return session_.editions.newest(game().name); }

    [[nodiscard]] bool is_older(const Board& board) const {
        return board.edition != 0 && board.edition < newest_edition();
    }

    // No score is pushed off an older edition's board, so that may be longer.
    [[nodiscard]] std::vector<BoardLine> listed() const {
        return lineup(session_, board(), is_older(board()) ? 10 * board_size : board_size);
    }

    void show_variant(const Chosen& chosen) {
        show_variant(chosen, std::max(level_of(data_.text), 1));
    }
    void show_variant(const Chosen& chosen, int level) {
        data_.text = session_.board(game(), chosen, level, twists_of(data_.text)).variant;
    }

    [[nodiscard]] std::string heading() override {
        if (is_older(board())) {
            return "EDITION " + std::to_string(board().edition);
        }
        return session_.modded(game()) ? "MOD SCORES" : "HIGH SCORES";
    }

    [[nodiscard]] std::vector<Row> rows() override {
        std::vector<Row> rows{
            choice_row("DIFFICULTY", difficulty_names, static_cast<std::size_t>(difficulty_),
                       [this](std::size_t next) { difficulty_ = static_cast<int>(next); }),
            {"BOARD", {}, board_name(), [this](int step) { change_board(step); }}};
        const Chosen chosen = parse_chosen(game().choices, data_.text);
        for (std::size_t index = 0; index < game().choices.size(); ++index) {
            const auto set = [this, index, next = chosen](std::size_t value) mutable {
                next[index] = static_cast<std::uint8_t>(value);
                show_variant(next);
            };
            const Choice& choice = game().choices[index];
            rows.push_back(only_if(choice.ranked_apart,
                                   choice_row(choice.name, choice.values, chosen[index], set)));
        }
        rows.resize(level_of(data_.text) > 0 ? row_after_choices : first_score_row,
                    only_if(false, {}));
        if (const int level = level_of(data_.text); level > 0) {
            const auto turn = [this, chosen, level](int step) {
                const std::size_t count = std::max<std::size_t>(session_.levels(game()).size(), 1);
                show_variant(chosen, 1 + static_cast<int>(step_round(
                                             static_cast<std::size_t>(level) - 1, step, count)));
            };
            rows.push_back({"LEVEL", {}, std::string(session_.place_name(game(), {level})), turn});
        }
        bool follows_score = true;
        for (const BoardLine& line : listed()) {
            // A finger would have to page through all the places that nobody holds.
            rows.push_back(only_if(follows_score || !session_.style.touch(), score_row(line)));
            follows_score = line.score.has_value();
        }
        rows.push_back({"WATCH LAST RUN", [this] {
                            watch(session_.last_replay(game()), "THERE IS NO RUN TO WATCH");
                        }});
        if (const std::optional<Score> latest = session_.boards().latest(game().name)) {
            rows.push_back(
                {"RENAME LATEST", [this, score = *latest] { open_rename(session_, score); }});
        }
        return rows;
    }

    [[nodiscard]] Row score_row(const BoardLine& line) {
        const std::optional<Score>& score = line.score;
        Row row{line.rival != nullptr ? std::string(line.rival->name())
                                      : std::to_string(line.place)};
        if (score) {
            row.label += (line.rival != nullptr ? "" : " " + score->initials) + " " +
                         std::string(score->ticks > 0 ? figure_of(*score) : Label(score->points));
            row.choose = [this, held = *score] {
                watch(session_.replay_of(held), "THAT SCORE HAS NO REPLAY HERE");
            };
        }
        if (line.rival != nullptr) {
            const auto index = static_cast<int>(line.rival - session_.career(game()).rivals.data());
            row.choose = [this, index] { session_.open(PageKind::rival, {index}); };
        }
        row.paint = [this, line](DrawList& list, const raster::Rect& area) {
            draw_score(list, session_.style, area, line, !game().stages.empty());
        };
        return row;
    }

    [[nodiscard]] std::string board_name() const {
        if (const std::optional<Date> day = board().daily) {
            return (assisted_ ? "ASSISTED " : "DAILY ") + to_text(*day);
        }
        const std::string twists = twists_label(twists_of(data_.text));
        return assisted_ ? "ASSISTED" : (twists.empty() ? "ARCADE" : twists);
    }

    // Goes round the three boards that are always there, and every other that has a score, with
    // those of older editions last.
    void change_board(int step) {
        Board plain = plain_board(board());
        plain.edition = plain.edition == 0 ? 0 : newest_edition();
        std::vector<Board> boards{plain, plain, plain};
        boards[1].assisted = true;
        boards[2].daily = session_.today();
        if (plain.edition != 0) {
            boards[2].variant = session_
                                    .board(game(), parse_chosen(game().choices, data_.text),
                                           std::max(level_of(data_.text), 1),
                                           twists_for(session_, game(), session_.today()))
                                    .variant;
        }
        for (const Score& score : session_.boards().entries) {
            if (score.board.game == plain.game && score.board.difficulty == plain.difficulty &&
                without_twists(score.board.variant) == plain.variant &&
                !is_among(score.board, boards)) {
                boards.push_back(score.board);
            }
        }
        const auto day = [](const Board& board) {
            return daily_seed(board.daily.value_or(Date{}));
        };
        std::sort(boards.begin() + 3, boards.end(), [&](const Board& a, const Board& b) {
            return std::tuple(b.edition, a.daily.has_value(), day(b), a.variant, a.assisted) <
                   std::tuple(a.edition, b.daily.has_value(), day(a), b.variant, b.assisted);
        });
        const Board& next = boards[step_round(position_of(board(), boards), step, boards.size())];
        data_.fields = fields_of(next);
        data_.text = next.variant;
    }

    void watch(std::optional<Replay> replay, const char* otherwise) {
        try {
            if (replay) {
                session_.pages.open(make_viewer(session_, game(), std::move(*replay)));
            } else {
                session_.toasts.tell(otherwise);
            }
        } catch (const std::runtime_error& error) {
            session_.warn(error.what());
        }
    }

    int& difficulty_ = field(difficulty_names.size() - 1);
    int& assisted_ = field(1);
    /// As daily_seed gives it, or 0.
    int& day_ = field(9999'12'31);
    /// How many editions came before the board's.
    int& earlier_editions_ = field(Toml::limit);
};

} // namespace

Label figure_of(const Score& score) {
    return score.ticks > 0 ? race_time(score.ticks) : Label(Digits{score.points, 6});
}

void draw_score(DrawList& list, const Style& style, const raster::Rect& area, const BoardLine& line,
                bool has_stages) {
    const std::optional<Score>& score = line.score;
    const Color held = line.rival != nullptr ? style.plain : (line.place == 1 ? style.gold : white);
    const Color color = score ? held : style.faint;
    const bool wide = area.width >= 260;
    const int points = area.x + 116;
    list.text(area.x + 14, area.y, line.rival != nullptr ? Label() : Label(line.place),
              {style.plain, Align::right});
    list.text(area.x + 26, area.y, score ? score->initials : "---", {color});
    list.text(points, area.y, figure_of(score.value_or(Score{})), {color, Align::right});
    if (!score) {
        return;
    }
    const auto [level, part] = score->progress;
    const Label where = has_stages ? Label(level, "-", part) : Label("L", level);
    // A timed run always ends at its level's finish.
    const Label stage = score->ticks > 0 ? Label(score->medal.substr(0, wide ? 7 : 4)) : where;
    const std::string date = to_text(score->date);
    list.text(points + (wide ? 52 : 36), area.y, stage, {style.accent, Align::right});
    list.text(area.x + area.width, area.y,
              line.rival != nullptr ? rival_pilots.at(line.rival->skill)
                                    : std::string_view(date).substr(wide ? 0 : 5),
              {style.plain, Align::right});
}

void open_scores(Session& session, const Board& board, int place) {
    session.refresh_boards();
    const std::vector<BoardLine> lines = lineup(session, board);
    const std::size_t found = position_where(lines, [place](const BoardLine& line) {
        return line.score && line.place == std::max(place, 1);
    });
    session.open(PageKind::scores, fields_of(board), board.variant,
                 found == lines.size() ? 0 : first_score_row + static_cast<int>(found));
}

std::unique_ptr<Page> make_scores_page(Session& session, const PageData& data) {
    return std::make_unique<ScoresPage>(session, data);
}

} // namespace halfspace
