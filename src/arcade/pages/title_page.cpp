// The title: the logo, the choice of game and the main menu, over the autopilot's play. Left alone,
// it goes round the games and their best scores.
#include "arcade/session/run.hpp"
#include "arcade/session/standing.hpp"
#include "arcade/ui/logo.hpp"
#include "arcade/ui/menu.hpp"

#include <utility>

namespace halfspace {
namespace {

// In ticks: how long the title waits, and then how long the demonstration and the top ten show.
constexpr int idle_limit = 20 * 60;
constexpr int demo_ticks = 24 * 60;
constexpr int top_ten_ticks = 8 * 60;
constexpr int hour = 60 * 60 * 60;

// Adds the strip with the titles of the games, each `pitch` dots high.
void draw_shelf(DrawList& list, Session& session, const GameInfo& chosen, int top, int bottom,
                int pitch) {
    const Font& font = list.font();
    const Style& style = session.style;
    list.rect({0, top, list.width() + 1, bottom - top}, with_alpha(style.ink, 0.8F));
    list.rect({0, top, list.width() + 1, 1}, style.frame);

    constexpr int least_gap = 4;
    const auto width_of = [&](const GameInfo& game) {
        return std::max(font.width(game.title), style.fingertip - least_gap);
    };
    int letters = 0;
    for (const GameInfo& game : session.games) {
        letters += width_of(game);
    }
    // If there are more than fit, the row slides to keep the chosen one in view.
    const int count = static_cast<int>(session.games.size());
    const int gap = std::clamp((list.width() - 4 - letters) / count, least_gap, 40);
    const int spare = list.width() - letters - gap * count;
    const auto index_of = [&](const GameInfo& game) {
        return static_cast<int>(&game - session.games.data());
    };
    int x = spare >= 0 ? spare / 2 : spare * index_of(chosen) / std::max(count - 1, 1);
    for (const GameInfo& game : session.games) {
        const bool lit = &game == &chosen;
        const int width = width_of(game) + gap;
        session.pointer.offer({Hotspot::Kind::game, index_of(game), {x, top, width, pitch + 6}});
        const std::optional<Hotspot> over = session.pointer.over();
        if (style.touch()) {
            style.row_plate(list, {x, top + 3, width, pitch}, lit);
        } else if (lit) {
            const int edge = gap >= 14 ? 3 : 0;
            style.bar(list, {x, top + 3, width, pitch}, style.gold);
            style.bar(list, {x + edge, top + 3, width - 2 * edge, pitch}, style.deep);
        } else if (over && over->kind == Hotspot::Kind::game && over->index == index_of(game)) {
            style.bar(list, {x, top + 3, width, pitch}, style.frame);
        }
        list.text(x + width / 2, top + 3 + (pitch - font.height() + 1) / 2, game.title,
                  {lit ? style.gold : white, Align::centre});
        x += width;
    }
}

// Its game is the player's choice. Its text names another, while that one is demonstrated.
class TitlePage final : public MenuPage {
public:
    using MenuPage::MenuPage;

    void tick() override {
        tick_covered();
        const InputMapper& input = session_.input;
        if (attracting()) {
            attract();
        } else if (const GameInfo& wanted = wanted_game(); &wanted != &game()) {
            waited_ = 0;
            show(wanted);
            data_.game = &wanted;
            session_.mixer.play("move");
        } else if (input.moved(Move::cancel) && session_.host.can_quit) {
            data_.row = static_cast<int>(rows().size()) - 1;
            session_.mixer.play("back");
        } else {
            waited_ = input.touched() ? 0 : waited_ + 1;
            tick_menu();
        }
    }

    void tick_covered() override {
        ticks_ = (ticks_ + 1) % hour;
        if (demo().status().over) {
            demos_played_ = (demos_played_ + 1) % hour;
            running_ = false;
        }
        demo().tick(demo().autopilot());
        camera_.tick();
        session_.mixer.set_paused(false);
        session_.mixer.play_tune("menu");
        session_.invalidate(Redraw::when_due);
    }

    // A run gets the memory that the demonstration had.
    void hide() override {
        running_ = false;
        demo_.reset();
    }

    void reload() override {
        logo_ = Logo(session_.assets);
        hide();
    }

    void serialize_scene(Archive& archive) override {
        if (archive.loading()) {
            camera_ = CameraSwitch(shown());
        }
        camera_.serialize(archive);
        std::vector<std::uint8_t> snapshot;
        if (running_ && !archive.loading()) {
            demo().save(snapshot);
        }
        archive.bytes(snapshot);
        // A demonstration from another version just begins again.
        if (archive.loading()) {
            running_ = !snapshot.empty() && loaded_game().load(snapshot);
        }
    }

    [[nodiscard]] std::optional<Replay> replay() override { return session_.last_replay(game()); }

    [[nodiscard]] bool has_scene() const override { return true; }

    [[nodiscard]] Label place() override {
        return attracting() ? Label(heading(), ": DEMO") : MenuPage::place();
    }

    void draw_scene(DrawList& list) override {
        View view = camera_.aim(session_.view());
        view.hud = attracting() && !showing_top_ten();
        view.hints = false;
        demo().render(list, view);
    }

    void draw(DrawList& list) override {
        const Style& style = session_.style;
        if (!attracting()) {
            draw_title(list);
        } else if (showing_top_ten()) {
            draw_top_ten(list);
        } else {
            // Between the corners of the game's own display if there is room, and else below them.
            const int top = list.width() >= 480 ? 8 : 40;
            const bool bright = session_.settings().reduce_flashing || ticks_ % 60 < 40;
            const int cell = std::min(2, logo_.cell_for(list));
            logo_.draw(list, top, cell, ticks_, false);
            list.text(list.width() / 2, top + logo_.height(cell) + 3,
                      Label(heading(), style.touch() ? " - TAP TO PLAY" : " - PRESS ANY BUTTON"),
                      {bright ? style.gold : style.plain, Align::centre});
        }
    }

private:
    [[nodiscard]] std::string heading() override { return std::string(shown().title); }

    [[nodiscard]] std::vector<Row> rows() override {
        const auto ready = [this](Mode mode) {
            return [this, mode] { open_ready(session_, mode); };
        };
        const auto has_career = [this](const GameInfo& each) {
            return !session_.career(each).challenges.empty();
        };
        const std::string_view cup = session_.cup.info().title;
        return {{"PLAY", ready(Mode::arcade)},
                {"DAILY RUN", ready(Mode::daily)},
                {practice_name(game()), ready(Mode::practice)},
                {"HIGH SCORES", [this] { open_scores(session_, best_board()); }},
                only_if(std::any_of(session_.games.begin(), session_.games.end(), has_career),
                        {"CAREER", [this] { open_career(); }}),
                only_if(session_.games.size() > 1,
                        {std::string(cup.size() <= 14 ? cup : "THE CUP"), [this] { open_cup(); }}),
                only_if(session_.mods.offered() && !session_.in_netplay(),
                        {"MODS", [this] { open_mods(session_); }}),
                {"OPTIONS", [this] { session_.open(PageKind::options); }},
                only_if(session_.host.can_quit, {"QUIT", [this] { session_.pages.close_all(); }})};
    }

    void open_career() {
        session_.refresh_boards();
        session_.open(PageKind::career, {}, "", static_cast<int>(&game() - session_.games.data()));
    }

    void open_cup() {
        session_.open({PageKind::ready, &session_.cup.info(), {}, to_text(session_.today())});
    }

    [[nodiscard]] const GameInfo& shown() const {
        const GameInfo* const other = session_.find_game(data_.text);
        return other != nullptr && other != &session_.cup.info() ? *other : game();
    }

    [[nodiscard]] bool attracting() const { return waited_ >= idle_limit; }
    [[nodiscard]] bool showing_top_ten() const { return waited_ >= idle_limit + demo_ticks; }

    // The board of a run that would begin now or, while that is empty, one like it that is not.
    [[nodiscard]] Board best_board() const {
        const Board usual = session_.board(shown(), session_.chosen(shown()));
        const Score* const best = session_.boards().best(usual);
        return best != nullptr ? best->board : usual;
    }

    // Only the game that is shown is loaded: all of them would not fit a handheld's budget.
    [[nodiscard]] Game& loaded_game() {
        if (!demo_ || loaded_ != &shown()) {
            demo_.reset();
            demo_ = shown().create(session_.assets);
            loaded_ = &shown();
        }
        return *demo_;
    }

    [[nodiscard]] Game& demo() {
        Game& loaded = loaded_game();
        if (!std::exchange(running_, true)) {
            loaded.start({.seed = static_cast<std::uint64_t>(demos_played_) + 1});
        }
        return loaded;
    }

    [[nodiscard]] const GameInfo& game_after(const GameInfo& from, int step) const {
        const auto index = static_cast<std::size_t>(&from - session_.games.data());
        return session_.games[step_round(index, step, session_.games.size())];
    }

    [[nodiscard]] const GameInfo& wanted_game() const {
        const Pointer& pointer = session_.pointer;
        int step = session_.input.across();
        if (const auto spot = pointer.over(); spot && spot->kind == Hotspot::Kind::game) {
            if (pointer.clicked()) {
                return session_.games[static_cast<std::size_t>(spot->index)];
            }
            step -= pointer.wheel();
        }
        return game_after(game(), step);
    }

    void show(const GameInfo& next) {
        running_ = running_ && &next == &shown();
        data_.text = next.name;
        camera_ = CameraSwitch(next);
    }

    // Each game in turn: its play from several cameras, and then its best scores.
    void attract() {
        ++waited_;
        if (session_.input.any_press() || session_.input.devices().mouse.active()) {
            waited_ = 0;
            show(game());
        } else if (waited_ == idle_limit + demo_ticks + top_ten_ticks) {
            waited_ = idle_limit;
            show(game_after(shown(), 1));
        } else if ((waited_ - idle_limit) % (demo_ticks / 3) == 0) {
            camera_.turn();
        }
    }

    // Returns the y below it. The scene darkens towards the top, so that it stands out from any
    // game.
    int draw_logo(DrawList& list) const {
        const int cell = logo_.cell_for(list);
        const int top = list.height() / 30;
        const int bottom = top + logo_.height(cell);
        constexpr int bands = 24;
        const int band = bottom * 4 / 3 / bands + 1;
        for (int index = 0; index < bands; ++index) {
            const float fall = to_float(index) / bands;
            list.rect({0, index * band, list.width() + 1, band},
                      with_alpha(session_.style.ink, 0.7F * (1 - fall * fall)));
        }
        logo_.draw(list, top, cell, ticks_, !session_.settings().reduce_flashing);
        return bottom;
    }

    // The menu keeps to the side, as games have their subject in the middle. Where its rows leave
    // no room, the summary goes, and so does the name over the menu; then the logo; then the
    // record. Rows for a finger then shrink, since the shelf lies where MORE would.
    void draw_title(DrawList& list) {
        const Style& style = session_.style;
        const Font& font = list.font();
        const int logo_bottom = list.height() / 30 + logo_.height(logo_.cell_for(list));
        const int width = style.touch() ? 212 : 108;
        const int lines = menu_height(list, width) / row_pitch(list);
        int rows_height = lines * row_pitch(list) + 4;
        const int pitch = style.row_pitch(list) + (style.touch() ? 0 : 2);
        const int bottom = list.height() + (style.touch() ? 1 : 2 - style.footer_height());
        // As high as the longest summary needs, so that nothing jumps from game to game.
        int summary = 0;
        for (const GameInfo& each : session_.games) {
            summary =
                std::max(summary, count_lines(each.summary, font, list.width() - 12) * text_pitch);
        }
        const bool roomy = logo_bottom + 36 + rows_height + pitch + summary + 16 <= bottom;
        const int foot = bottom - pitch - (roomy ? summary + (style.touch() ? 12 : 9) : 6);
        const bool crowded = style.touch() && 14 + rows_height + 2 > foot;
        const int plate = roomy ? 36 : (crowded ? 0 : 14);
        const int head = logo_bottom + plate + rows_height + 2 <= foot ? draw_logo(list) : 0;
        const int room = foot - head - plate - (crowded ? 4 : 6);
        const int step = crowded ? std::clamp(room / lines, 1, row_pitch(list)) : row_pitch(list);
        rows_height = Style::whole_rows(step, lines * step, room) + 4;
        draw_shelf(list, session_, game(), foot, bottom, pitch);
        if (roomy) {
            draw_paragraph(list, foot + pitch + 8, list.width() - 12, game().summary, style.plain);
        }

        const int top = (head + foot - plate - rows_height) / 2;
        const int left = list.width() - width - (list.width() >= 400 ? 36 : 14);
        const int middle = left + width / 2;
        style.box(list, {left - 8, top, width + 16, plate + rows_height});
        list.rect({left - 8, top, width + 16, plate - (roomy ? 3 : 1)},
                  with_alpha(style.frame, 0.45F));
        if (roomy) {
            const int scale = 2 * font.width(game().title) <= width + 12 ? 2 : 1;
            list.text(middle, top + 12 - font.height() * scale / 2, game().title,
                      {style.gold, Align::centre, scale});
        }
        if (!crowded) {
            list.text(middle, top + (roomy ? 23 : 3), best(), {style.accent, Align::centre});
        }
        draw_menu(list, {left, top + plate, width, rows_height}, step);
        std::vector<Style::Prompt> prompts{{session_.name(Move::confirm), "SELECT"}};
        if (session_.games.size() > 1) {
            prompts.push_back({Label("< >"), "GAME"});
        }
        draw_footer(list, session_, prompts, "");
    }

    [[nodiscard]] Label best() const {
        const Board board = best_board();
        const std::vector<Score> top = session_.boards().top(board);
        const bool modded = session_.modded(game());
        if (top.empty()) {
            return Label(modded ? "MOD: NO RECORD" : "NO RECORD YET");
        }
        if (board.assisted) {
            return Label("ASSISTED ", figure_of(top[0]));
        }
        return Label(board.daily ? "DAILY " : (modded ? "MOD " : "BEST "), figure_of(top[0]), " ",
                     top[0].initials);
    }

    void draw_top_ten(DrawList& list) {
        const Style& style = session_.style;
        const std::vector<BoardLine> lines = lineup(session_, best_board());
        const int pitch =
            std::min(style.card_room(list) / board_size, list.height() >= 320 ? 16 : 13);
        const raster::Rect inside =
            style.card(list, heading(), Style::card_width(list), board_size * pitch);
        for (int index = 0; index < board_size; ++index) {
            draw_score(list, style, {inside.x, inside.y + index * pitch + 3, inside.width, pitch},
                       lines[static_cast<std::size_t>(index)], !shown().stages.empty());
        }
        draw_footer(list, session_, {{Label("PRESS"), "ANY BUTTON"}}, "");
    }

    Logo logo_{session_.assets};
    CameraSwitch camera_{shown()};
    std::unique_ptr<Game> demo_;
    const GameInfo* loaded_ = nullptr;
    /// Whether the game on the screen has been started.
    bool running_ = false;
    int& ticks_ = field(hour);
    int& waited_ = field(idle_limit + demo_ticks + top_ten_ticks - 1);
    int& demos_played_ = field(hour);
};

} // namespace

std::unique_ptr<Page> make_title_page(Session& session, const PageData& data) {
    // The cup is not on the shelf.
    PageData shelved = data;
    shelved.game = data.game == &session.cup.info() ? &session.last_game() : data.game;
    return std::make_unique<TitlePage>(session, shelved);
}

} // namespace halfspace
