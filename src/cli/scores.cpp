#include "cli/commands.hpp"
#include "cli/report.hpp"
#include "common/file_storage.hpp"
#include "records/scores/score_book.hpp"

#include <cstdio>

namespace halfspace {
namespace {

// With the game and the edition, it names one board: "hard daily 2031-04-09 players=two".
std::string board_name(const Board& board) {
    return to_text(board.difficulty) + (board.assisted ? " assisted" : "") +
           (board.daily ? " daily " + to_text(*board.daily) : "") +
           (board.variant.empty() ? "" : " " + board.variant);
}

std::string board_heading(const Board& board) {
    return board.game + (board.edition > 0 ? ", edition " + std::to_string(board.edition) : "") +
           ", " + board_name(board);
}

} // namespace

void scores_command(const Options& options) {
    const std::unique_ptr<Storage> storage = open_storage(options.data_dir, print_warning);
    // A ScoreBook would carry on past a file that it cannot read, and list nothing.
    Scores readable;
    load_saved_file(*storage, scores_format(readable), print_warning);
    ScoreBook book(*storage, print_warning);
    book.use_editions(Editions(Assets{}), all_games());

    std::map<std::string, std::vector<Score>> boards;
    for (const Score& score : book.scores().entries) {
        if (!options.only_game || score.board.game == options.game->name) {
            boards[board_heading(score.board)].push_back(score);
        }
    }
    Report rows = Report::array();
    std::string text;
    for (const auto& [heading, scores] : boards) {
        text += (text.empty() ? "" : "\n") + heading + "\n";
        int place = 0;
        for (const Score& score : scores) {
            const Board& board = score.board;
            const std::string replay =
                score.replay.empty() ? "" : storage->describe("replays/" + score.replay);
            rows.push_back({{"game", board.game},
                            {"board", board_name(board)},
                            {"edition", board.edition > 0 ? Report(board.edition) : Report()},
                            {"place", ++place},
                            {"initials", score.initials},
                            {"score", score.points},
                            {"ticks", score.ticks > 0 ? Report(score.ticks) : Report()},
                            {"medal", score.medal.empty() ? Report() : Report(score.medal)},
                            {"level", score.progress.level},
                            {"stage", score.progress.stage},
                            {"date", to_text(score.date)},
                            {"replay", replay.empty() ? Report() : Report(replay)}});
            const std::string figure(score.ticks > 0 ? race_time(score.ticks)
                                                     : Label(score.points));
            std::array<char, 64> line{};
            std::snprintf(line.data(), line.size(), "%4d  %s %9s  %s  ", place,
                          score.initials.c_str(), figure.c_str(), to_text(score.date).c_str());
            text += line.data() + (replay.empty() ? "no replay" : replay) + "\n";
        }
    }
    if (options.json) {
        print_report({{"scores", rows}}, true);
    } else {
        print_text(text.empty() ? "There are no scores yet.\n" : text);
    }
}

} // namespace halfspace
