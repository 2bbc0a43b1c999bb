// The career: every game's challenges and medals at a glance, and then one game's in full, with
// what they unlock.
#include "arcade/session/standing.hpp"
#include "arcade/ui/badges.hpp"
#include "arcade/ui/menu.hpp"

namespace halfspace {
namespace {

class CareerPage final : public MenuPage {
public:
    using MenuPage::MenuPage;

    void draw(DrawList& list) override {
        const Style& style = session_.style;
        const int width = Style::card_width(list);
        const raster::Rect inside = draw_menu_card(list, width, 16);
        int done = 0;
        int all = 0;
        for (const GameInfo& each : session_.games) {
            done += session_.career(each).done(achieved());
            all += static_cast<int>(session_.career(each).challenges.size());
        }
        draw_star(list, style, inside.x + 4, inside.y, true);
        list.text(inside.x + 17, inside.y + 1, Label(done, " OF ", all), {white});
        draw_progress(list, style, {inside.x + 76, inside.y + 2, width - 81, 5}, done, all);
        draw_prompts(list);
    }

private:
    [[nodiscard]] std::string heading() override { return "CAREER"; }
    [[nodiscard]] const Achievements& achieved() const { return session_.boards().career; }

    [[nodiscard]] int row_pitch(const DrawList& list) const override {
        return std::max(list.height() >= 320 ? 34 : 27, session_.style.fingertip);
    }

    [[nodiscard]] std::vector<Row> rows() override {
        std::vector<Row> rows;
        for (const GameInfo& each : session_.games) {
            const Career& career = session_.career(each);
            Row row{std::string(each.title),
                    [this, &each] { session_.open({PageKind::challenges, &each}); },
                    std::string(Label(career.done(achieved()), " OF ",
                                      static_cast<int>(career.challenges.size())))};
            row.paint = [this, &each](DrawList& list, const raster::Rect& area) {
                draw_game(list, area, each);
            };
            rows.push_back(only_if(!career.challenges.empty(), row));
        }
        rows.push_back(calendar_row(session_));
        return rows;
    }

    // The best of any difficulty, on the game's usual board.
    [[nodiscard]] std::string_view best_grade(const GameInfo& info) const {
        std::string_view best;
        Board board = session_.board(info, {});
        for (const Difficulty each : {Difficulty::easy, Difficulty::normal, Difficulty::hard}) {
            board.difficulty = each;
            for (const Score& score : session_.boards().top(board, 1)) {
                const std::string_view grade = grade_of(session_, score);
                best = grades.find(grade) >= grades.find(best) ? grade : best;
            }
        }
        return best;
    }

    // Two lines: its challenges, and then its medals or what it has unlocked.
    void draw_game(DrawList& list, const raster::Rect& area, const GameInfo& info) const {
        const Style& style = session_.style;
        const Career& career = session_.career(info);
        const int top = area.y - 6;
        const int left = area.x + std::min(area.width / 3, 84);
        const int room = area.x + area.width - left;
        list.text(area.x, top, info.title, {white});
        const std::string_view grade = best_grade(info);
        list.text(area.x, top + 12, grade.empty() ? Label() : Label("GRADE ", grade),
                  {style.accent});
        const int stars = static_cast<int>(career.challenges.size());
        for (int index = 0; index < stars; ++index) {
            draw_star(list, style, left + index * (room / stars), top - 1,
                      career.mark(achieved(), static_cast<std::size_t>(index)).done.has_value());
        }
        const int medals = career.has_medals ? static_cast<int>(session_.levels(info).size()) : 0;
        for (int level = 1; level <= medals; ++level) {
            draw_medal(list, style, left + (level - 1) * (room / std::max(medals, stars)), top + 10,
                       achieved().medal(info.name, level));
        }
        const Twist* const locked = first_where(career.twists, [&](const Twist& twist) {
            return twist.needs > career.done(achieved());
        });
        if (medals == 0 && !career.twists.empty()) {
            Label next("ALL UNLOCKED");
            if (locked != nullptr) {
                const Label brief(spaced(locked->name), " AT ", locked->needs);
                const Label full("UNLOCK ", brief, locked->needs == 1 ? " STAR" : " STARS");
                next = list.font().width(full) <= room ? full : brief;
            }
            list.text(left, top + 12, next, {style.plain});
        }
    }
};

class ChallengesPage final : public MenuPage {
public:
    using MenuPage::MenuPage;

private:
    using Badge = std::function<void(DrawList& list, int x, int y)>;

    [[nodiscard]] std::string heading() override { return std::string(game().title) + " CAREER"; }

    // A line to read, which nothing can be done with.
    [[nodiscard]] Row line(const std::string& label, const Label& value, bool won,
                           std::string_view help, const Badge& badge) const {
        Row row{label, [] {}, std::string(value), {}, help};
        row.paint = [this, label, value, won, badge](DrawList& list, const raster::Rect& area) {
            const Style& style = session_.style;
            badge(list, area.x, area.y);
            list.text(area.x + 14, area.y, label, {won ? white : style.plain});
            list.text(area.x + area.width, area.y, value,
                      {won ? style.gold : style.accent, Align::right});
        };
        return row;
    }

    [[nodiscard]] std::vector<Row> rows() override {
        const Style& style = session_.style;
        const Career& career = session_.career(game());
        const Achievements& achieved = session_.boards().career;
        std::vector<Row> rows;
        for (std::size_t index = 0; index < career.challenges.size(); ++index) {
            const Challenge& challenge = career.challenges[index];
            const Achievements::Mark mark = career.mark(achieved, index);
            const bool done = mark.done.has_value();
            rows.push_back(line(spaced(challenge.name),
                                done ? Label("DONE") : progress_label(mark.best, challenge.goal),
                                done, challenge.text, [&style, done](DrawList& list, int x, int y) {
                                    draw_star(list, style, x, y - 1, done);
                                }));
        }
        for (const Twist& twist : career.twists) {
            const bool open = career.done(achieved) >= twist.needs;
            const Label kind(twist_kind_names.at(static_cast<std::size_t>(twist.kind)));
            rows.push_back(line(spaced(twist.name), open ? kind : Label("NEEDS ", twist.needs),
                                open, twist.hint, [&style, open](DrawList& list, int x, int y) {
                                    list.text(x + 2, y, "+", {open ? style.gold : style.frame});
                                }));
        }
        const int medals = career.has_medals ? static_cast<int>(session_.levels(game()).size()) : 0;
        for (int level = 1; level <= medals; ++level) {
            const int rank = achieved.medal(game().name, level);
            rows.push_back(
                line(std::string(session_.place_name(game(), {level})),
                     Label(rank > 0 ? medal_words.at(static_cast<std::size_t>(rank) - 1) : "-"),
                     rank > 0, "Your best medal here, outside the daily run and with no twist.",
                     [&style, rank](DrawList& list, int x, int y) {
                         draw_medal(list, style, x, y - 2, rank);
                     }));
        }
        rows.push_back({"BACK", [this] { session_.pages.close(); }});
        return rows;
    }
};

} // namespace

std::unique_ptr<Page> make_career_page(Session& session, const PageData& data) {
    return std::make_unique<CareerPage>(session, data);
}

std::unique_ptr<Page> make_challenges_page(Session& session, const PageData& data) {
    return std::make_unique<ChallengesPage>(session, data);
}

} // namespace halfspace
