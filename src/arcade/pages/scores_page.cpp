#include "arcade/pages/pages.hpp"
#include "arcade/ui/menu.hpp"

#include <algorithm>

namespace halfspace {
namespace {

class ScoresPage final : public MenuPage {
public:
    ScoresPage(Cabinet& cabinet, const GameInfo& game, Board board, int place)
        : MenuPage(cabinet, {PageKind::scores, &game}, "HIGH SCORES"), game_(game),
          board_(std::move(board)) {
        cabinet.scores.refresh();
        fill();
        if (!top_.empty()) {
            menu_.chosen = selectors_ + static_cast<std::size_t>(std::max(place, 1) - 1);
        }
    }

    void keep(Archive& archive) override {
        archive.number(board_.difficulty, Difficulty::easy, Difficulty::hard);
        archive.flag(board_.assisted);
        bool daily = board_.daily.has_value();
        Date day = board_.daily.value_or(Date{});
        archive.flag(daily);
        keep_date(archive, day);
        archive.text(board_.variant);
        if (archive.loading()) {
            board_.daily = daily ? std::optional(day) : std::nullopt;
            fill();
        }
        MenuPage::keep(archive);
    }

    [[nodiscard]] std::optional<Replay> replay() const override {
        const std::size_t place = menu_.chosen - selectors_;
        return place < top_.size() ? cabinet_.scores.replay(top_[place])
                                   : cabinet_.scores.last_replay(game_.name);
    }

    void reload() override {
        board_.variant = cabinet_.variant(game_, parse_chosen(game_.choices, board_.variant));
        fill();
    }

    void draw(DrawList& list) const override {
        const int height = std::min(menu_.height(list), Style::card_room(list));
        menu_.draw(list, cabinet_,
                   cabinet_.style.card(list, Label(game_.title, " SCORES"), Style::card_width(list),
                                       height));
        if (menu_.chosen >= selectors_ && menu_.rows[menu_.chosen].choose) {
            cabinet_.style.footer(list, {{cabinet_.name(Move::confirm), "WATCH"},
                                         {cabinet_.name(Move::cancel), "BACK"}});
        } else {
            draw_footer(list);
        }
    }

private:
    void fill() {
        heading_ = cabinet_.modded(game_) ? "MOD SCORES" : "HIGH SCORES";
        top_ = cabinet_.scores.scores().top(board_);
        const auto level = [this] { return static_cast<std::size_t>(board_.difficulty); };
        menu_.rows = {{.label = "DIFFICULTY",
                       .value = [level] { return Label(difficulty_names[level()]); },
                       .change =
                           [this, level](int step) {
                               board_.difficulty = static_cast<Difficulty>(
                                   step_round(level(), step, difficulty_names.size()));
                               fill();
                           }},
                      {.label = "BOARD",
                       .value = [this] { return board_name(); },
                       .change = [this](int step) { change_board(step); }}};
        for (std::size_t index = 0; index < game_.choices.size(); ++index) {
            if (game_.choices[index].ranked_apart) {
                menu_.rows.push_back(row_of_choice(index));
            }
        }
        selectors_ = menu_.rows.size();
        for (std::size_t index = 0; index < board_size; ++index) {
            const Score* const score = index < top_.size() ? &top_[index] : nullptr;
            const int place = static_cast<int>(index) + 1;
            Row row{std::to_string(place)};
            if (score != nullptr) {
                row.label += " " + score->initials + " " + std::to_string(score->points);
            }
            if (score != nullptr && !score->replay.empty()) {
                row.choose = [this, score] { watch(cabinet_.scores.replay(*score)); };
            }
            row.paint = [this, place, score](DrawList& list, const raster::Rect& area) {
                draw_score(list, cabinet_.style, area, place, score, !game_.stages.empty());
            };
            menu_.rows.push_back(std::move(row));
        }
        menu_.rows.push_back({"WATCH LAST RUN", [this] { watch_last(); }});
    }

    [[nodiscard]] Row row_of_choice(std::size_t index) {
        const Choice& choice = game_.choices[index];
        const Chosen chosen = parse_chosen(game_.choices, board_.variant);
        const auto change = [this, index, chosen, &choice](int step) {
            Chosen next = chosen;
            next[index] =
                static_cast<std::uint8_t>(step_round(chosen[index], step, choice.values.size()));
            board_.variant = cabinet_.variant(game_, next);
            fill();
        };
        return {.label = std::string(choice.name),
                .value = [name = choice.values[chosen[index]]] { return Label(name); },
                .change = change};
    }

    [[nodiscard]] Label board_name() const {
        if (board_.daily) {
            return Label(board_.assisted ? "ASSISTED " : "DAILY ", to_text(*board_.daily));
        }
        return Label(board_.assisted ? "ASSISTED" : "ARCADE");
    }

    // Goes round the three boards that are always there, and every other that has a score.
    void change_board(int step) {
        const Board plain{
            .game = board_.game, .difficulty = board_.difficulty, .variant = board_.variant};
        std::vector<Board> boards{plain, plain, plain};
        boards[1].assisted = true;
        boards[2].daily = cabinet_.host.today();
        for (const Score& score : cabinet_.scores.scores().entries) {
            if (score.board.game == plain.game && score.board.difficulty == plain.difficulty &&
                score.board.variant == plain.variant &&
                std::find(boards.begin(), boards.end(), score.board) == boards.end()) {
                boards.push_back(score.board);
            }
        }
        const auto day = [](const Board& board) {
            return daily_seed(board.daily.value_or(Date{}));
        };
        std::sort(boards.begin() + 3, boards.end(), [&](const Board& a, const Board& b) {
            return std::pair(day(b), a.assisted) < std::pair(day(a), b.assisted);
        });
        const auto now = std::find(boards.begin(), boards.end(), board_) - boards.begin();
        board_ = boards[step_round(static_cast<std::size_t>(now), step, boards.size())];
        fill();
    }

    void watch_last() {
        std::optional<Replay> replay = cabinet_.scores.last_replay(game_.name);
        if (!replay) {
            cabinet_.toasts.tell("THERE IS NO RUN TO WATCH");
        }
        watch(std::move(replay));
    }

    void watch(std::optional<Replay> replay) {
        try {
            if (replay) {
                open_playback(cabinet_, game_, std::move(*replay));
            }
        } catch (const std::runtime_error& error) {
            cabinet_.warn(error.what());
        }
    }

    const GameInfo& game_;
    Board board_;
    std::vector<Score> top_;
    /// How many rows there are above the scores.
    std::size_t selectors_ = 0;
};

} // namespace

void draw_score(DrawList& list, const Style& style, const raster::Rect& area, int place,
                const Score* score, bool has_stages) {
    const Color color = score == nullptr ? style.faint : (place == 1 ? style.gold : white);
    const bool wide = area.width >= 260;
    const int points = area.x + 116;
    list.text(area.x + 14, area.y, Label(place), {style.plain, Align::right});
    list.text(area.x + 26, area.y, score != nullptr ? score->initials : "---", {color});
    list.text(points, area.y, Label(Digits{score != nullptr ? score->points : 0, 6}),
              {color, Align::right});
    if (score == nullptr) {
        return;
    }
    const auto [level, part] = score->progress;
    const Label stage = has_stages ? Label(level, "-", part) : Label("L", level);
    const std::string date = to_text(score->date);
    list.text(points + (wide ? 52 : 36), area.y, stage, {style.accent, Align::right});
    list.text(area.x + area.width, area.y, std::string_view(date).substr(wide ? 0 : 5),
              {style.plain, Align::right});
}

void open_scores(Cabinet& cabinet, const GameInfo& game, const Board& board, int place) {
    cabinet.pages.open(std::make_unique<ScoresPage>(cabinet, game, board, place));
}

std::unique_ptr<Page> remake_scores(Cabinet& cabinet, const PageId& id) {
    return std::make_unique<ScoresPage>(cabinet, *id.game, Board{std::string(id.game->name)}, 1);
}

} // namespace halfspace
