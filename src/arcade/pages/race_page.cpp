// A race for two on a split screen: the card before it, the race, and its menu.
#include "arcade/session/split_race.hpp"
#include "arcade/ui/menu.hpp"
#include "math/letters.hpp"

namespace halfspace {
namespace {

constexpr std::array<std::string_view, 3> race_lengths{"3 MINUTES", "5 MINUTES", "1 MINUTE"};
constexpr std::array<int, race_lengths.size()> race_ticks{3 * 3600, SplitRace::longest, 3600};

// In ticks: how long the winner is shown before the menu comes.
constexpr int verdict_ticks = 150;

// In dots: the bar along the bottom.
constexpr int race_bar_height = 13;

// In dots: a player's picture makes room for their touch pad if it is then still this high.
constexpr int least_race_picture = 140;

// Each has six buttons, so that neither is better off.
constexpr ControlScheme race_controls{.second_player = true};

// The player's own choices, but for those that both could not play by.
Setup race_setup(Session& session, const GameInfo& game) {
    Setup setup{.difficulty = session.difficulty(game), .chosen = session.chosen(game)};
    for (std::size_t index = 0; index < game.choices.size(); ++index) {
        const Choice& choice = game.choices[index];
        if (choice.requirement != Requirement::none ||
            choice.terms_of(setup.chosen.at(index)).ranking == Ranking::none) {
            setup.chosen.at(index) = 0;
        }
    }
    setup.level = terms_of(game.choices, setup.chosen).level;
    return setup;
}

// The names of a player's six buttons, in the places of the first player's.
ButtonNames buttons_of(const Session& session, std::size_t player) {
    ButtonNames buttons = session.view().buttons;
    if (player == 1 && !session.style.touch()) {
        std::copy_n(buttons.names.end() - button_count, button_count, buttons.names.begin());
    }
    return buttons;
}

int number_of(std::size_t player) {
    return player == 0 ? 1 : 2;
}

Color color_of(const Style& style, std::size_t player) {
    return player == 0 ? style.accent : style.gold;
}

class RacePage final : public Page {
public:
    RacePage(Session& session, const PageData& data, const Setup& setup, int length)
        : Page(session, data), race_(game(), session.assets, setup, length) {}

    void tick() override {
        session_.invalidate();
        turn_camera();
        if (asks_for_pause(session_, session_.input.basic_input(), chord_held_) ||
            since_end_ == verdict_ticks) {
            interrupt();
            return;
        }
        const bool was_decided = race_.decided();
        const int waiting = race_.waiting();
        race_.tick({input_of(0), input_of(1)});
        moved_ = waiting == 0 && !was_decided;
        since_end_ = race_.decided() ? since_end_ + 1 : 0;
        session_.mixer.set_paused(false);
        if (waiting % 60 == 1 || waiting == SplitRace::countdown) {
            session_.mixer.play(waiting == 1 ? "start" : "move");
        } else if (since_end_ == 1) {
            session_.mixer.play_tune("");
            session_.mixer.play("high_score");
        } else if (moved_) {
            hear();
        }
    }

    void tick_covered() override {
        turn_camera();
        session_.mixer.set_paused(true);
    }

    void interrupt() override {
        session_.mixer.play("pause");
        session_.open(PageKind::race_menu);
    }

    void serialize_scene(Archive& archive) override {
        camera_.serialize(archive);
        race_.serialize(archive, session_.assets);
    }

    [[nodiscard]] bool has_scene() const override { return true; }
    [[nodiscard]] bool is_played() const override { return true; }
    [[nodiscard]] bool moved() const override { return moved_; }

    [[nodiscard]] Label place() override {
        return race_.decided() ? verdict() : Label("RACING ", game().title);
    }

    void draw_scene(DrawList& list) override {
        std::array panes{pane(list, 0), pane(list, 1)};
        const int dot = list.pixel_height() / list.height();
        for (raster::Rect& each : panes) {
            each.height -= session_.style.touch() ? deck_height(in_dots(each, dot)) * dot : 0;
        }
        for (std::size_t player = 0; player < panes.size(); ++player) {
            View view = camera_.aim(session_.view());
            view.buttons = buttons_of(session_, player);
            view.hud = &session_.pages.top() == this && !race_.decided() && race_.waiting() == 0;
            view.hints = false;
            list.set_pane(panes[player]);
            race_.draw(list, player, view);
            if (&session_.pages.top() == this) {
                draw_news(list, player);
            }
        }
        list.set_pane(std::nullopt);
    }

    void draw(DrawList& list) override {
        const Style& style = session_.style;
        if (style.touch()) {
            draw_touch_pads(list);
        }
        const int y = list.height() - race_bar_height;
        const int middle = list.width() / 2;
        list.rect({0, y, list.width() + 1, race_bar_height + 1}, style.ink);
        list.text(middle, y + 3, clock_time(race_.ticks_left() + 59),
                  {race_.ticks_left() < 600 ? style.danger : white, Align::centre});
        for (std::size_t player = 0; player < SplitRace::players; ++player) {
            const Label score(Digits{race_.game(player).status().score, 6});
            const bool leads = race_.leader() == player;
            const Label line(leads && player == 0 ? "> " : "", number_of(player), "P ", score,
                             leads && player == 1 ? " <" : "");
            list.text(player == 0 ? middle - 24 : middle + 24, y + 3, line,
                      {color_of(style, player), player == 0 ? Align::right : Align::left});
        }
    }

    [[nodiscard]] bool is_decided() const { return race_.decided(); }

    [[nodiscard]] Label verdict() const {
        if (!race_.decided()) {
            return Label("PAUSED");
        }
        const std::optional<std::size_t> winner = race_.leader();
        return winner ? Label("PLAYER ", number_of(*winner), " WINS") : Label("A DEAD HEAT");
    }

    [[nodiscard]] std::vector<Row> menu_rows() {
        Pages& pages = session_.pages;
        const auto again = [this, &pages] {
            count_win();
            race_.restart(session_.new_seed());
            since_end_ = 0;
            session_.mixer.play_tune("");
            pages.close();
        };
        const auto result = [&](std::size_t player) {
            const int wins = (player == 0 ? first_wins_ : second_wins_) +
                             (race_.decided() && race_.leader() == player ? 1 : 0);
            return std::string(Label(race_.game(player).status().score, " (", wins, " WON)"));
        };
        return {only_if(!race_.decided(), {"RESUME", [&pages] { pages.close(); }}),
                {race_.decided() ? "REMATCH" : "RESTART", again},
                only_if(game().cameras.size() > 1 && !race_.decided(),
                        {"NEXT CAMERA", [this] { camera_.turn(); }}),
                {"END RACE", [&pages] { pages.close(PageKind::race); }},
                {"PLAYER 1", {}, result(0)},
                {"PLAYER 2", {}, result(1)}};
    }

private:
    static constexpr int most_wins = 999;

    // Side by side, or one over the other in a picture that is taller than it is wide. In pixels.
    [[nodiscard]] raster::Rect pane(const DrawList& list, std::size_t player) const {
        const int dot = list.pixel_height() / list.height();
        const int width = std::max(list.width(), 4) * dot;
        const int height = std::max(list.height() - race_bar_height, 4) * dot;
        const int second = static_cast<int>(player);
        if (list.aspect() < 1) {
            // Face to face over a touch screen, the first player is the one who worked the menus.
            const int lower = session_.style.touch() ? 1 - second : second;
            return {0, lower * (height / 2 + dot), width, height / 2 - dot};
        }
        return {second * (width / 2 + dot), 0, width / 2 - dot, height};
    }

    [[nodiscard]] static raster::Rect in_dots(const raster::Rect& area, int dot) {
        return {area.x / dot, area.y / dot, area.width / dot, area.height / dot};
    }

    // The strip of a pane that its touch pad has to itself. With none, it lies over the picture.
    [[nodiscard]] int deck_height(const raster::Rect& area) const {
        const int height = TouchPads::height(session_.style, area.width);
        return area.height - height >= least_race_picture ? height : 0;
    }

    // Over an upright screen the two sit face to face, so the far half is turned round.
    void draw_touch_pads(DrawList& list) {
        const Style& style = session_.style;
        for (std::size_t player = 0; player < SplitRace::players; ++player) {
            const raster::Rect area =
                in_dots(pane(list, player), list.pixel_height() / list.height());
            const int deck = deck_height(area);
            list.rect({area.x, area.y + area.height - deck, area.width, deck},
                      mix_colors(style.ink, style.frame, 0.3F));
            session_.touch_pads.add(
                list, style, player,
                {.area = area, .color = color_of(style, player), .on_deck = deck > 0});
        }
        session_.touch_pads.turn_rows(list.aspect() < 1 ? pane(list, 1).height : 0);
    }

    [[nodiscard]] Input input_of(std::size_t player) const {
        const Settings& settings = session_.settings();
        Input input = player == 0 ? session_.input.game_input(settings, race_controls)
                                  : session_.input.second_input(settings);
        input.buttons &= (1U << button_count) - 1;
        return with_options(input, settings, {.has_gun = game().controls.has_gun},
                            race_.ticks_left());
    }

    // Each player's sounds come from their own side. The tune is that of one who is still in.
    void hear() {
        const std::size_t heard = race_.game(0).status().over ? 1 : 0;
        const auto side = [](std::size_t player) { return player == 0 ? -0.6F : 0.6F; };
        session_.mixer.follow(game().name, race_.game(heard), side(heard));
        session_.mixer.play_cues(game().name, race_.game(1 - heard), side(1 - heard));
    }

    void draw_news(DrawList& list, std::size_t player) const {
        const Style& style = session_.style;
        const Game& played = race_.game(player);
        const auto plate = [&](std::string_view title, std::string_view line) {
            const int y = list.height() / 2 - 22;
            list.rect({0, y, list.width() + 1, 38}, with_alpha(style.ink, 0.75F));
            list.text(list.width() / 2, y + 5, title, {color_of(style, player), Align::centre, 2});
            list.text(list.width() / 2, y + 25, line, {white, Align::centre});
        };
        if (race_.waiting() > 0) {
            plate(Label((race_.waiting() + 59) / 60), Label("PLAYER ", number_of(player)));
        } else if (race_.decided()) {
            const std::optional<std::size_t> winner = race_.leader();
            plate(!winner ? "LEVEL" : (winner == player ? "WINNER" : "SECOND"),
                  played.status().over ? played.outcome().cause : Label(played.status().score));
        } else if (played.status().over) {
            plate("OUT", Label("AHEAD BY ",
                               played.status().score - race_.game(1 - player).status().score));
        }
    }

    void count_win() {
        if (const std::optional<std::size_t> winner = race_.leader(); winner && race_.decided()) {
            int& wins = *winner == 0 ? first_wins_ : second_wins_;
            wins = std::min(wins + 1, most_wins);
        }
    }

    void turn_camera() {
        if (session_.input.pressed(Control::camera)) {
            camera_.turn();
        }
        if (camera_.tick()) {
            session_.invalidate();
        }
    }

    SplitRace race_;
    CameraSwitch camera_{game()};
    bool moved_ = false;
    int& since_end_ = field(verdict_ticks);
    int& first_wins_ = field(most_wins);
    int& second_wins_ = field(most_wins);
    int& chord_held_ = field(pause_chord_ticks + 1);
};

class RaceMenuPage final : public MenuPage {
public:
    using MenuPage::MenuPage;

    void tick() override {
        const InputMapper& input = session_.input;
        if (race_.is_decided() && input.moved(Move::cancel)) {
            session_.mixer.play("back");
            session_.pages.close(PageKind::race);
        } else if (!race_.is_decided() && input.pressed(Control::pause) &&
                   !input.gives_way(Control::pause, session_.settings())) {
            session_.pages.close();
        } else {
            MenuPage::tick();
        }
    }

private:
    [[nodiscard]] std::string heading() override { return std::string(race_.verdict()); }
    [[nodiscard]] std::vector<Row> rows() override { return race_.menu_rows(); }

    RacePage& race_ = static_cast<RacePage&>(session_.pages.require(PageKind::race));
};

// Who holds what, and the last choices.
class RaceReadyPage final : public MenuPage {
public:
    using MenuPage::MenuPage;

    void draw(DrawList& list) override {
        const Style& style = session_.style;
        const int width = Style::card_width(list);
        const int head = (style.touch() ? 3 : 6) * text_pitch + 10;
        const raster::Rect inside = draw_menu_card(list, width, head);
        const bool timed =
            terms_of(game().choices, race_setup(session_, game()).chosen).ranking == Ranking::time;
        list.text(list.width() / 2, inside.y + 2,
                  timed ? "ONE COURSE. FIRST HOME WINS." : "ONE SEED. THE HIGHER SCORE WINS.",
                  {white, Align::centre});
        for (std::size_t player = 0; player < SplitRace::players; ++player) {
            const int x = inside.x + width * (player == 0 ? 1 : 3) / 4;
            const std::vector<Label> lines = controls_of(list, player);
            int y = inside.y + (style.touch() ? 3 : 7) + text_pitch;
            for (const Label& line : lines) {
                list.text(
                    x, y, line,
                    {&line == lines.data() ? color_of(style, player) : style.plain, Align::centre});
                y += text_pitch;
            }
        }
        list.rect({inside.x, inside.y + head - (style.touch() ? 4 : 6), width, 1}, style.frame);
        draw_prompts(list);
    }

private:
    [[nodiscard]] std::string heading() override { return "RACE FOR TWO"; }

    // A player's name, and what they play with.
    [[nodiscard]] std::vector<Label> controls_of(const DrawList& list, std::size_t player) const {
        const Label name("PLAYER ", number_of(player));
        if (session_.style.touch()) {
            constexpr std::array sides{"LEFT HALF", "RIGHT HALF", "THIS END", "THE FAR END"};
            return {name, Label(sides.at(player + (list.aspect() < 1 ? 2 : 0)))};
        }
        const ButtonNames keys = buttons_of(session_, player);
        const bool arrows =
            same_letters(keys[Button::up], "up") && same_letters(keys[Button::left], "left");
        // Some keys have names that are too long for half of the card.
        const auto named = [&](std::string_view text, std::string_view instead) {
            const Label line = with_button_names(text, keys);
            return list.font().width(line) < Style::card_width(list) / 2 ? line : Label(instead);
        };
        return {name,
                arrows ? Label(pad_of(player) ? "D-PAD" : "ARROWS")
                       : named("{up} {left} {down} {right}", "KEYS TO STEER"),
                named("{fire} AND {action}", "FIRE AND ACTION"),
                Label(player == 1 ? (pad_of(player) ? "SECOND PAD" : "OR A SECOND PAD") : "")};
    }

    [[nodiscard]] bool pad_of(std::size_t player) const {
        const InputMapper& input = session_.input;
        return (player == 0 ? input.devices().in_use : input.second_device()) != Device::keyboard;
    }

    [[nodiscard]] std::vector<Row> rows() override {
        const auto length = static_cast<std::size_t>(length_);
        const auto start = [this, length] {
            Setup setup = race_setup(session_, game());
            setup.seed = session_.new_seed();
            session_.pages.close();
            session_.pages.open(std::make_unique<RacePage>(
                session_, PageData{PageKind::race, &game()}, setup, race_ticks.at(length)));
            session_.mixer.play_tune("");
        };
        return {{"START", start},
                difficulty_row(session_, game()),
                choice_row("LENGTH", race_lengths, length,
                           [this](std::size_t next) { length_ = static_cast<int>(next); })};
    }

    int& length_ = field(race_lengths.size() - 1);
};

} // namespace

std::unique_ptr<Page> make_race_ready_page(Session& session, const PageData& data) {
    return std::make_unique<RaceReadyPage>(session, data);
}

std::unique_ptr<Page> make_race_page(Session& session, const PageData& data) {
    return std::make_unique<RacePage>(session, data, Setup{}, SplitRace::longest);
}

std::unique_ptr<Page> make_race_menu_page(Session& session, const PageData& data) {
    return std::make_unique<RaceMenuPage>(session, data);
}

} // namespace halfspace
