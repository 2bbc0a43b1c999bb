#include "arcade/pages/pages.hpp"
#include "arcade/ui/logo.hpp"
#include "arcade/ui/menu.hpp"
#include "arcade/ui/shelf.hpp"

#include <utility>

namespace halfspace {
namespace {

// In ticks: how long the title waits, and then how long the demonstration and the top ten show.
constexpr int patience = 20 * 60;
constexpr int demo_ticks = 24 * 60;
constexpr int top_ten_ticks = 8 * 60;
constexpr int hour = 60 * 60 * 60;

class TitlePage final : public Page {
public:
    TitlePage(Cabinet& cabinet, const GameInfo& game)
        : Page(cabinet, {PageKind::title, &cabinet.games.front()}), logo_(cabinet.assets),
          chosen_(static_cast<std::size_t>(&game - cabinet.games.data())), shown_(chosen_),
          camera_(game) {
        const auto ready = [this](Mode mode) {
            return [this, mode] { open_ready(cabinet_, info(), mode); };
        };
        menu_.rows = {{"PLAY", ready(Mode::arcade)},
                      {"DAILY RUN", ready(Mode::daily)},
                      {"PRACTICE", ready(Mode::practice)},
                      {"HIGH SCORES", [this] { open_scores(cabinet_, info(), board()); }},
                      {"OPTIONS", [this] { open_options(cabinet_); }}};
        if (cabinet.host.can_quit) {
            menu_.rows.push_back({"QUIT", [this] { cabinet_.pages.close_all(); }});
        }
        name_rows();
    }

    void tick() override {
        tick_scene();
        const Panel& panel = cabinet_.panel;
        if (attracting()) {
            attract();
        } else if (const std::size_t game = wanted_game(); game != chosen_) {
            chosen_ = game;
            waited_ = 0;
            show(chosen_);
            cabinet_.mixer.play("move");
        } else if (panel.moved(Move::cancel) && cabinet_.host.can_quit) {
            menu_.chosen = menu_.rows.size() - 1;
            cabinet_.mixer.play("back");
        } else {
            waited_ = panel.touched() ? 0 : waited_ + 1;
            menu_.tick(cabinet_);
        }
    }

    // A run gets the memory that the demonstration had.
    void hide() override {
        running_ = false;
        demo_.reset();
    }

    void reload() override {
        logo_ = Logo(cabinet_.assets);
        hide();
    }

    void keep(Archive& archive) override {
        keep_game(archive, chosen_);
        keep_game(archive, shown_);
        if (archive.loading()) {
            camera_ = CameraSwitch(info());
            name_rows();
        }
        camera_.keep(archive);
        archive.place(menu_.chosen, menu_.rows.size());
        archive.number(ticks_, 0, hour);
        archive.number(waited_, 0, patience + demo_ticks + top_ten_ticks - 1);
        archive.bits(seed_);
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

    [[nodiscard]] std::optional<Replay> replay() const override {
        return cabinet_.scores.last_replay(info().name);
    }

    void tick_covered() override { tick_scene(); }
    [[nodiscard]] bool has_scene() const override { return true; }

    [[nodiscard]] Label place() const override {
        return attracting() ? Label(info().title, ": DEMO") : menu_.place(info().title);
    }

    void draw_scene(DrawList& list) const override {
        View view = camera_.aim(cabinet_.view());
        view.hud = attracting() && !showing_top_ten();
        view.hints = false;
        demo().render(list, view);
    }

    void draw(DrawList& list) const override {
        if (!attracting()) {
            draw_title(list);
            return;
        }
        const Style& style = cabinet_.style;
        const bool bright = cabinet_.settings().reduce_flashing || ticks_ % 60 < 40;
        if (showing_top_ten()) {
            draw_top_ten(list);
            style.footer(list, {{"PRESS", "ANY BUTTON"}});
            return;
        }
        // Between the corners of the game's own display if there is room, and else below them.
        const int top = list.width() >= 480 ? 8 : 40;
        logo_.draw(list, top, 2, ticks_, false);
        list.text(list.width() / 2, top + logo_.height(2) + 3,
                  Label(info().title, " - PRESS ANY BUTTON"),
                  {bright ? style.gold : style.plain, Align::centre});
    }

private:
    [[nodiscard]] const GameInfo& info() const { return cabinet_.games[shown_]; }
    [[nodiscard]] bool attracting() const { return waited_ >= patience; }
    [[nodiscard]] bool showing_top_ten() const { return waited_ >= patience + demo_ticks; }

    [[nodiscard]] Board board() const {
        return {.game = std::string(info().name),
                .difficulty = cabinet_.settings().difficulty,
                .variant = cabinet_.variant(info(), remembered(cabinet_.settings(), info()))};
    }

    // Only the game that is shown is loaded: all of them would not fit a handheld's budget.
    [[nodiscard]] Game& loaded_game() const {
        if (!demo_ || loaded_ != shown_) {
            demo_.reset();
            demo_ = info().create(cabinet_.assets);
            loaded_ = shown_;
        }
        return *demo_;
    }

    [[nodiscard]] Game& demo() const {
        Game& game = loaded_game();
        if (!std::exchange(running_, true)) {
            game.start({.seed = seed_});
        }
        return game;
    }

    // By its name, as the list of games may grow.
    void keep_game(Archive& archive, std::size_t& place) const {
        std::string name(cabinet_.games[place].name);
        archive.text(name);
        for (std::size_t index = 0; index < cabinet_.games.size(); ++index) {
            place = cabinet_.games[index].name == name ? index : place;
        }
    }

    [[nodiscard]] std::size_t wanted_game() const {
        const Pointer& pointer = cabinet_.pointer;
        int step = cabinet_.panel.across();
        if (const auto spot = pointer.over(); spot && spot->kind == Spot::Kind::game) {
            if (pointer.clicked()) {
                return static_cast<std::size_t>(spot->index);
            }
            step -= pointer.wheel();
        }
        return step_round(chosen_, step, cabinet_.games.size());
    }

    void show(std::size_t game) {
        running_ = running_ && game == shown_;
        shown_ = game;
        camera_ = CameraSwitch(info());
        name_rows();
    }

    void name_rows() {
        menu_.rows[static_cast<std::size_t>(Mode::practice)].label = practice_name(info());
    }

    void tick_scene() {
        ticks_ = (ticks_ + 1) % hour;
        Game& game = demo();
        if (game.status().over) {
            game.start({.seed = ++seed_});
        }
        game.tick(game.autopilot());
        camera_.tick();
        cabinet_.mixer.set_paused(false);
        cabinet_.mixer.play_tune("menu");
        cabinet_.stir(Motion::backdrop);
    }

    // Each game in turn: its play from several cameras, and then its best scores.
    void attract() {
        ++waited_;
        if (cabinet_.panel.any_press() || cabinet_.panel.devices().mouse.stirred()) {
            waited_ = 0;
            show(chosen_);
        } else if (waited_ == patience + demo_ticks + top_ten_ticks) {
            waited_ = patience;
            show(step_round(shown_, 1, cabinet_.games.size()));
        } else if ((waited_ - patience) % (demo_ticks / 3) == 0) {
            camera_.turn();
        }
    }

    // The menu keeps to the side, as games have their subject in the middle.
    void draw_title(DrawList& list) const {
        constexpr int width = 108;
        constexpr int plate = 36;
        const Style& style = cabinet_.style;
        const int cell = logo_.cell_for(list);
        const int logo_top = list.height() / 30;
        const int head = logo_top + logo_.height(cell);
        // The scene darkens towards the top, so that the logo stands out from any game.
        constexpr int bands = 24;
        const int band = head * 4 / 3 / bands + 1;
        for (int index = 0; index < bands; ++index) {
            const float fall = to_float(index) / bands;
            list.rect({0, index * band, list.width() + 1, band},
                      with_alpha(style.ink, 0.7F * (1 - fall * fall)));
        }
        logo_.draw(list, logo_top, cell, ticks_, !cabinet_.settings().reduce_flashing);

        const int foot = draw_shelf(list, style, cabinet_.pointer, cabinet_.games, shown_);
        const int menu_height = menu_.height(list) + 4;
        const int top = (head + foot - plate - menu_height) / 2;
        const int left = list.width() - width - (list.width() >= 400 ? 36 : 14);
        const int middle = left + width / 2;
        style.box(list, {left - 8, top, width + 16, plate + menu_height});
        list.rect({left - 8, top, width + 16, plate - 3}, with_alpha(style.frame, 0.45F));
        const int scale = 2 * list.font().width(info().title) <= width + 12 ? 2 : 1;
        list.text(middle, top + 12 - list.font().height() * scale / 2, info().title,
                  {style.gold, Align::centre, scale});
        list.text(middle, top + 23, best(), {style.accent, Align::centre});
        menu_.draw(list, cabinet_, {left, top + plate, width, menu_height});
        if (cabinet_.games.size() > 1) {
            style.footer(list, {{cabinet_.name(Move::confirm), "SELECT"}, {"< >", "GAME"}});
        } else {
            style.footer(list, {{cabinet_.name(Move::confirm), "SELECT"}});
        }
    }

    [[nodiscard]] Label best() const {
        const bool modded = cabinet_.modded(info());
        const Score* const score = cabinet_.scores.scores().best(board());
        if (score == nullptr) {
            return Label(modded ? "MOD: NO RECORD" : "NO RECORD YET");
        }
        if (score->board.assisted) {
            return Label("ASSISTED ", Digits{score->points, 6});
        }
        const std::string_view kind = score->board.daily ? "DAILY " : (modded ? "MOD " : "BEST ");
        return Label(kind, Digits{score->points, 6}, " ", score->initials);
    }

    void draw_top_ten(DrawList& list) const {
        const std::vector<Score> top = cabinet_.scores.scores().top(board());
        const int pitch = Style::row_pitch(list);
        const raster::Rect inside =
            cabinet_.style.card(list, info().title, Style::card_width(list), board_size * pitch);
        for (int index = 0; index < board_size; ++index) {
            const auto at = static_cast<std::size_t>(index);
            draw_score(list, cabinet_.style,
                       {inside.x, inside.y + index * pitch + 3, inside.width, pitch}, index + 1,
                       at < top.size() ? &top[at] : nullptr, !info().stages.empty());
        }
    }

    Logo logo_;
    Menu menu_;
    mutable std::unique_ptr<Game> demo_;
    /// Its place in the list of games.
    mutable std::size_t loaded_ = 0;
    /// Places in the list of games: the player's choice, and the one on the screen.
    std::size_t chosen_;
    std::size_t shown_;
    CameraSwitch camera_;
    /// Whether the game on the screen has been started, and with what.
    mutable bool running_ = false;
    std::uint64_t seed_ = 1;
    int ticks_ = 0;
    int waited_ = 0;
};

} // namespace

void open_title(Cabinet& cabinet, const GameInfo& game) {
    cabinet.pages.open(std::make_unique<TitlePage>(cabinet, game));
}

std::unique_ptr<Page> remake_title(Cabinet& cabinet, const PageId& id) {
    return std::make_unique<TitlePage>(cabinet, *id.game);
}

} // namespace halfspace
