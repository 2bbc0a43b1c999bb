#include "arcade/ui/results_card.hpp"

#include "arcade/session/standing.hpp"
#include "arcade/ui/badges.hpp"

namespace halfspace {
namespace {

constexpr int figures_width = 200;
// Between one group of lines and the next, in dots.
constexpr int group_gap = 4;

struct Figure {
    Label name;
    Label value{};
    Color name_color = white;
    Color value_color = white;
};

// Lines that are shown together.
using Figures = std::vector<Figure>;

struct ResultsCard {
    Label title;
    Label score;
    Label verdict;
    Color verdict_color = white;
    std::string_view grade{};
    std::vector<Figures> groups{};
};

int height_of(const std::vector<Figures>& groups) {
    int height = 0;
    for (const Figures& group : groups) {
        height += static_cast<int>(group.size()) * text_pitch + group_gap;
    }
    return height;
}

// The groups, in as few turns of at most `height` as they fit in.
std::vector<std::vector<Figures>> turns_of(const std::vector<Figures>& groups, int height) {
    std::vector<std::vector<Figures>> turns(1);
    for (const Figures& group : groups) {
        if (group.empty()) {
            continue;
        }
        if (!turns.back().empty() && height_of(turns.back()) + height_of({group}) > height) {
            turns.emplace_back();
        }
        turns.back().push_back(group);
    }
    return turns;
}

raster::Rect draw_card(DrawList& list, const Style& style, const ResultsCard& card, int age,
                       int least_height, int wanted_height) {
    // Rows for a finger need the room.
    const int scale = style.touch() && list.height() < 300 ? 2 : 3;
    const int score_height = scale == 3 ? 30 : 19;
    const bool has_verdict = !std::string_view(card.verdict).empty();
    const int figures_top = score_height + (has_verdict ? 4 + scale * 3 : 0);
    const auto turns = turns_of(card.groups, style.card_room(list) - figures_top - least_height);
    int top = figures_top + 1;
    for (const std::vector<Figures>& turn : turns) {
        top = std::max(top, figures_top + height_of(turn) - 1);
    }
    const int room = style.card_room(list) - top;
    const int height = wanted_height <= std::max(room, least_height)
                           ? wanted_height
                           : Style::whole_rows(style.row_pitch(list), room, room);
    // Wide enough for a long title to keep its large letters.
    const int widest = Style::card_width(list);
    const int width =
        std::max(std::min(2 * list.font().width(card.title), widest), figures_width + 8);
    const raster::Rect inside =
        style.card(list, card.title, style.touch() ? widest : width, top + height);

    const int middle = list.width() / 2;
    const int left = middle - figures_width / 2;
    const bool crowded = !card.grade.empty() && list.font().width(card.score) * scale > 138;
    list.text(middle, inside.y + scale - 1 + (crowded ? 3 : 0), card.score,
              {white, Align::centre, crowded ? 2 : scale});
    if (!card.grade.empty()) {
        draw_grade(list, style, left + figures_width - 7 * scale - 4, inside.y + scale - 4,
                   card.grade, scale);
    }
    list.text(middle, inside.y + score_height, card.verdict, {card.verdict_color, Align::centre});

    const std::size_t now = static_cast<std::size_t>(age / results_turn_ticks) % turns.size();
    for (std::size_t turn = 0; turns.size() > 1 && turn < turns.size(); ++turn) {
        list.rect({left, inside.y + 1 + 5 * static_cast<int>(turn), turn == now ? 8 : 4, 3},
                  turn == now ? style.accent : style.frame);
    }
    int y = inside.y + figures_top;
    for (const Figures& group : turns[now]) {
        if (&group != &turns[now].front()) {
            list.rect({left, y - group_gap, figures_width, 1}, style.frame);
        }
        for (const Figure& figure : group) {
            list.text(left, y, figure.name, {figure.name_color});
            list.text(left + figures_width, y, figure.value, {figure.value_color, Align::right});
            y += text_pitch;
        }
        y += group_gap;
    }
    return {inside.x, inside.y + top, inside.width, height};
}

ResultsCard card_of(const Style& style, const Game& game, int score) {
    const Outcome outcome = game.outcome();
    Figures figures;
    for (const auto& [name, value] : outcome.rows()) {
        figures.push_back({name, value, style.plain, style.accent});
    }
    return {.title = game.status().over ? outcome.cause : Label("RUN ENDED"),
            .score = figure_of({.points = score, .ticks = outcome.ticks}),
            .verdict = Label(),
            .groups = {figures}};
}

// How the run stands to a score, or to a time.
Figure gap_to(const Style& style, const Label& name, const Score& ours, int theirs) {
    const bool timed = ours.ticks > 0;
    const std::int64_t lead = timed ? theirs - ours.ticks : std::int64_t{ours.points} - theirs;
    const auto size = static_cast<int>(std::min<std::int64_t>(std::abs(lead), INT32_MAX));
    const Label amount = timed ? race_time(size) : Label(size);
    const Label gap = lead > 0 ? Label("BEATEN BY ", amount) : Label(amount, " TO GO");
    return {name, lead == 0 ? Label("TIED") : gap, style.plain, lead > 0 ? style.gold : white};
}

// A run that was won in its first level, as a daily course is, cannot be held to a whole campaign.
bool is_one_course(const Run& run) {
    return !run.game().medal().empty() && run.game().status().over &&
           run.game().status().level == run.replay().setup.level;
}

Figures gaps_of(const Session& session, const Run& run, const Score& score) {
    Figures gaps;
    if (run.timed() ? score.ticks == 0 : run.terms().ranking == Ranking::none) {
        return gaps;
    }
    const auto add = [&](const Label& name, const Score& other) {
        gaps.push_back(
            gap_to(session.style, name, score, run.timed() ? other.ticks : other.points));
    };
    if (run.best() > 0) {
        add(Label("YOUR BEST"), {.points = run.best(), .ticks = run.best()});
    }
    if (run.to_beat() > 0 && !run.timed()) {
        add(Label("SCORE TO BEAT"), {.points = run.to_beat()});
    }
    const std::vector<const Rival*> rivals = rivals_on(session, plain_board(score.board));
    const Rival* next = rivals.empty() || score.board.daily ? nullptr : rivals.front();
    for (const Rival* const rival : rivals) {
        next = next != nullptr && rival->score.merit() > score.merit() ? rival : next;
    }
    if (run.cpu() != nullptr && run.cpu() != next) {
        add(run.cpu()->name(), run.cpu()->score);
    }
    if (next != nullptr) {
        add(next->name(), next->score);
    }
    return gaps;
}

Figures gains_of(const Session& session, const Run& run) {
    constexpr std::size_t most_named = 3;
    const Style& style = session.style;
    const Career& career = session.career(run.info());
    Figures gains;
    for (std::size_t index = 0; index < career.challenges.size(); ++index) {
        if (run.gained()[index]) {
            gains.push_back(
                {Label(spaced(career.challenges[index].name)), Label("DONE!"), white, style.gold});
        }
    }
    const int count = static_cast<int>(gains.size());
    if (gains.size() > most_named) {
        gains.resize(most_named, gains.front());
        gains.back().name = Label(count + 1 - static_cast<int>(most_named), " MORE CHALLENGES");
    }
    const int done = career.done(session.boards().career);
    Figures unlocks;
    for (const Twist& twist : career.twists) {
        if (twist.needs <= done && twist.needs > done - count) {
            unlocks.push_back({Label(spaced(twist.name)), Label("UNLOCKED!"), white, style.gold});
        }
    }
    if (unlocks.size() > 2) {
        unlocks.back().name = Label(static_cast<int>(unlocks.size()) - 1, " MORE TWISTS");
        unlocks = {unlocks.front(), unlocks.back()};
    }
    gains.insert(gains.end(), unlocks.begin(), unlocks.end());
    return gains;
}

Figures nearest_of(const Session& session, const Run& run, const Font& font) {
    const Style& style = session.style;
    const Career& career = session.career(run.info());
    const std::optional<std::size_t> index = career.nearest(session.boards().career);
    if (!index || session.modded(run.info())) {
        return {};
    }
    const Challenge& challenge = career.challenges[*index];
    Figures lines{
        {Label("NEXT: ", spaced(challenge.name)),
         progress_label(career.mark(session.boards().career, *index).best, challenge.goal), white,
         style.accent}};
    for (std::string_view text = challenge.text; !text.empty();) {
        lines.push_back({Label(take_line(text, font, figures_width)), Label(), style.plain});
    }
    return lines;
}

} // namespace

raster::Rect draw_results(DrawList& list, const Session& session, const Run& run, int age,
                          int least_height, int wanted_height) {
    const Style& style = session.style;
    const Status& status = run.replay().end.status;
    ResultsCard card = card_of(style, run.game(), status.score);
    const std::string_view help = run.practice() ? "PRACTICE: " : "ASSISTED: ";
    const std::string_view kind = run.assisted() ? help : "";
    // There is room for the mark or the time, but not for both.
    card.verdict = Label(kind.empty() ? Label(clock_time(run.replay().ticks()), "  ") : Label(kind),
                         session.place_name(run.info(), {status.level, status.stage}));
    if (run.rank() > 0) {
        card.verdict = run.rank() == 1 ? Label(kind, "NEW RECORD!")
                                       : Label(kind, "PLACE ", run.rank(), " OF ", board_size);
    }
    card.verdict_color = run.rank() > 0 ? style.gold : style.plain;
    const Score score = run.result();
    card.grade = is_one_course(run) ? grade_of_medal(run.game().medal()) : grade_of(session, score);
    // Such a run always ends in a crash, which is not what it will be remembered for.
    Figures crash;
    if (run.is_past_ending()) {
        if (status.over) {
            crash.push_back({Label("RUN ENDED"), card.title, style.plain});
        }
        card.title = Label("VICTORY");
    }
    card.groups.insert(card.groups.end(), {gaps_of(session, run, score), gains_of(session, run),
                                           nearest_of(session, run, list.font()), crash});
    return draw_card(list, style, card, age, least_height, wanted_height);
}

void draw_outcome(DrawList& list, const Style& style, const Game& game, int score,
                  std::string_view verdict) {
    ResultsCard card = card_of(style, game, score);
    card.verdict = Label(verdict);
    card.verdict_color = style.gold;
    draw_card(list, style, card, 0, 0, 0);
}

} // namespace halfspace
