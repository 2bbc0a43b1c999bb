#include "arcade/session/standing.hpp"

#include "content/text/text.hpp"
#include "math/hash.hpp"

#include <algorithm>

namespace halfspace {

bool has_unlocked(const Session& session, const GameInfo& game, const Twist& twist) {
    return !session.modded(game) &&
           session.career(game).done(session.boards().career) >= twist.needs;
}

const Twist* chosen_twist(const Session& session, const GameInfo& game, Twist::Kind kind) {
    const auto found = session.settings().twists.find(std::string(game.name));
    if (found == session.settings().twists.end()) {
        return nullptr;
    }
    for (const std::string_view name : split_words(found->second)) {
        const Twist* const twist = session.career(game).find_twist(name);
        if (twist != nullptr && twist->kind == kind && has_unlocked(session, game, *twist)) {
            return twist;
        }
    }
    return nullptr;
}

void choose_twist(Session& session, const GameInfo& game, Twist::Kind kind, const Twist* twist) {
    std::string names;
    for (const Twist::Kind each : {Twist::Kind::craft, Twist::Kind::mutator}) {
        if (const Twist* const chosen = each == kind ? twist : chosen_twist(session, game, each)) {
            names += (names.empty() ? "" : " ") + chosen->name;
        }
    }
    session.remember(&Settings::twists, game, names);
}

std::vector<std::string> twists_for(const Session& session, const GameInfo& game,
                                    std::optional<Date> daily) {
    std::vector<std::string> names;
    const auto add = [&](const Twist* twist) {
        if (twist != nullptr && !session.modded(game)) {
            names.push_back(twist->name);
        }
    };
    if (daily) {
        add(session.career(game).daily_mutator(*daily));
    } else {
        add(chosen_twist(session, game, Twist::Kind::craft));
        add(chosen_twist(session, game, Twist::Kind::mutator));
    }
    return names;
}

std::string twists_label(const std::vector<std::string>& names) {
    return join(list_of(names, spaced), " + ");
}

std::vector<const Rival*> rivals_on(const Session& session, const Board& board) {
    std::vector<const Rival*> found;
    const GameInfo* const game = session.find_game(board.game);
    if (game == nullptr || session.modded(*game) ||
        session.career(*game).rivals_rules != to_hex(session.rules(*game).hash)) {
        return found;
    }
    for (const Rival& rival : session.career(*game).rivals) {
        Board theirs = rival.score.board;
        theirs.edition = session.rules(*game).edition;
        const auto ahead = [&](const Rival* other) {
            return other->score.merit() > rival.score.merit();
        };
        if (theirs == board) {
            found.insert(std::partition_point(found.begin(), found.end(), ahead), &rival);
        }
    }
    return found;
}

std::vector<BoardLine> lineup(const Session& session, const Board& board, std::size_t most) {
    std::vector<BoardLine> lines;
    int place = 0;
    for (const Score& score : session.boards().top(board, most)) {
        lines.push_back({++place, score});
    }
    for (const Rival* const rival : rivals_on(session, board)) {
        const auto ahead = [rival](const BoardLine& line) {
            return line.score && line.score->merit() >= rival->score.merit();
        };
        lines.insert(std::partition_point(lines.begin(), lines.end(), ahead),
                     {0, rival->score, rival});
    }
    while (lines.size() < board_size) {
        lines.push_back({++place});
    }
    return lines;
}

Board plain_board(Board board) {
    board.assisted = false;
    board.daily.reset();
    board.variant = without_twists(board.variant);
    return board;
}

std::string_view grade_of(const Session& session, const Score& score) {
    const std::vector<const Rival*> rivals = rivals_on(session, plain_board(score.board));
    if (rivals.empty()) {
        return "";
    }
    const auto beaten = std::count_if(rivals.begin(), rivals.end(), [&](const Rival* rival) {
        return rival->score.merit() <= score.merit();
    });
    if (beaten == 0) {
        return score.merit() >= rivals.back()->score.merit() / 2 ? "C" : "D";
    }
    // Counted from the top, as a pilot that did not finish is no rival.
    const std::size_t ahead = rivals.size() - static_cast<std::size_t>(beaten);
    return grades.substr(grades.size() - 1 - std::min<std::size_t>(ahead, 2), 1);
}

std::string_view grade_of_medal(std::string_view medal) {
    return grades.substr(static_cast<std::size_t>(medal_rank(medal)), 1);
}

} // namespace halfspace
