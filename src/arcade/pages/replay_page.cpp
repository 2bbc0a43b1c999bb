// The replay viewer, and its menu.
#include "arcade/session/run.hpp"
#include "arcade/ui/menu.hpp"
#include "records/replay/playback.hpp"
#include "records/replay/replay_state.hpp"

namespace halfspace {
namespace {

constexpr std::array speeds{10, 25, 50, 100, 200, 400, 800};
// In ticks: one step of seeking, and how long the controls stay once the player lets go.
constexpr int seek_ticks = 180;
constexpr int controls_ticks = 120;

class ReplayPage final : public Page {
public:
    ReplayPage(Session& session, const PageData& data, Replay replay)
        : Page(session, data),
          playback_(std::make_unique<Playback>(game(), std::move(replay), session.assets)) {}

    void tick() override {
        const InputMapper& input = session_.input;
        const std::optional<Hotspot> spot = session_.pointer.over();
        // A touch screen has a button for the menu, so its second button is free to leave.
        if (input.pressed(Control::back) || input.devices().mouse.back || lost_ ||
            (input.moved(Move::cancel) && session_.style.touch())) {
            session_.mixer.play("back");
            session_.pages.close();
            return;
        }
        if (input.moved(Move::cancel) ||
            (session_.pointer.clicked() && spot && spot->kind == Hotspot::Kind::page)) {
            session_.mixer.play("pause");
            session_.open(PageKind::replay_menu);
            return;
        }
        steer(input);
        tick_covered();
        const bool dragged = session_.pointer.dragged(Hotspot::Kind::timeline).has_value();
        since_end_ = playback_->at_end() ? since_end_ : 0;
        const bool settling = shows_crash() && !dragged;
        if (settling) {
            ++since_end_;
            playback_->settle();
        }
        moved_ = settling || (!dragged && playback_->tick() > 0);
        if (moved_) {
            session_.mixer.follow(game().name, playback_->game());
            session_.invalidate();
        }
        session_.mixer.set_paused((stopped() && !settling) || dragged);
        if (session_.idle_ticks == controls_ticks) {
            session_.invalidate();
        }
        if (const auto& mismatch = playback_->mismatch(); mismatch && !warned_) {
            warned_ = 1;
            session_.warn("the replay goes astray at " + std::string(clock_time(mismatch->tick)) +
                          ": " + mismatch->cause);
        }
    }

    void tick_covered() override {
        session_.mixer.set_paused(true);
        if (camera_.tick()) {
            session_.invalidate();
        }
    }

    void serialize_scene(Archive& archive) override {
        if (archive.loading()) {
            LoadedReplay loaded = load_replay(archive, playback_->replay());
            lost_ = lost_ || !loaded.whole;
            if (loaded.whole && loaded.replay != playback_->replay()) {
                playback_ =
                    std::make_unique<Playback>(game(), std::move(loaded.replay), session_.assets);
                modded_ = is_modded();
            }
        } else {
            save_replay(archive, playback_->replay(), session_.replay_room);
        }
        archive.section(lost_, [this](Archive& part) { playback_->serialize(part); });
        camera_.serialize(archive);
    }

    void reload() override {
        auto fresh = std::make_unique<Playback>(game(), playback_->replay(), session_.assets);
        fresh->seek(playback_->position());
        fresh->set_speed(playback_->speed());
        fresh->set_paused(playback_->paused());
        playback_ = std::move(fresh);
    }

    [[nodiscard]] std::optional<Replay> replay() override { return playback_->replay(); }
    void interrupt() override { playback_->set_paused(true); }
    [[nodiscard]] bool moved() const override { return moved_; }
    [[nodiscard]] bool has_scene() const override { return true; }

    [[nodiscard]] Label place() override {
        return Label("REPLAY: ", clock_time(playback_->position()), " ", state(), ", SCORE ",
                     score());
    }

    void draw_scene(DrawList& list) override {
        View view = camera_.aim(session_.view());
        view.hints = false;
        // The controls would cut through the gauges.
        view.hud = &session_.pages.top() == this && !shows_controls();
        playback_->game().render(list, view);
    }

    void draw(DrawList& list) override {
        const Style& style = session_.style;
        if (!shows_controls()) {
            list.rect({0, list.height() - 2, share_of(list.width()), 3}, style.accent);
            return;
        }
        const bool ended = playback_->at_end() && !shows_crash();
        if (ended) {
            draw_outcome(list, style, playback_->game(), score());
        }
        // For a finger, the bar would be on the card.
        if (!ended || !style.touch()) {
            draw_timeline(list);
        }
        if (offers_mod() && !ended) {
            list.text(list.width() / 2, list.height() - style.footer_height() - 40,
                      "THIS IS A MOD: PLAY IT FROM THE MENU", {style.gold, Align::centre});
        }
        const std::string_view first = stopped() ? "PLAY" : "PAUSE";
        if (style.touch()) {
            draw_footer_button(list, session_, -1, first, {Hotspot::Kind::row});
            draw_footer_button(list, session_, 1, "MENU", {Hotspot::Kind::page});
        }
        const bool mouse = session_.pointer.in_use();
        // Its second button leaves, so a mouse has no other way to the menu.
        if (const raster::Rect corner{list.width() - 51, 7, 44, 15}; mouse && !style.touch()) {
            style.button(list, corner, "MENU");
            session_.pointer.offer({Hotspot::Kind::page, 0, corner});
        }
        draw_footer(list, session_,
                    {{session_.name(Move::confirm), first},
                     {Label("< >"), playback_->paused() ? "STEP" : "SEEK"},
                     {Label(mouse ? "WHEEL" : "UP DOWN"), "SPEED"},
                     {Label(session_.name(Control::camera)), "CAMERA"}},
                    mouse || style.touch() ? "BACK" : "MENU");
    }

    [[nodiscard]] std::vector<Row> menu_rows() {
        Pages& pages = session_.pages;
        const auto from_the_start = [this, &pages] {
            playback_->seek(0);
            playback_->set_paused(false);
            pages.close();
        };
        const auto save = [this] { session_.save_replay(playback_->replay()); };
        return {
            {"STOP WATCHING", [&pages] { pages.close(PageKind::replay); }},
            {"CAMERA", [this] { camera_.turn(); }, std::string(camera_.name()),
             [this](int step) { camera_.turn(step); }},
            {"SPEED",
             {},
             std::to_string(playback_->speed()) + "%",
             [this](int step) { change_speed(step); }},
            {"FROM THE START", from_the_start},
            only_if(session_.host.save_replay && !lost_, {"SAVE REPLAY", save}),
            only_if(offers_mod(), {"PLAY THIS MOD",
                                   [this] { play_mod_of(session_, game(), playback_->replay()); }}),
            only_if(can_be_raced(), {"RACE THIS GHOST", [this] { race(); }}),
            only_if(has_link_,
                    {"DARE A FRIEND", [this] { share_link(session_, playback_->replay()); }})};
    }

private:
    // A run that waits below is not thrown away for it.
    [[nodiscard]] bool can_be_raced() const {
        const Replay& replay = playback_->replay();
        for (std::size_t index = 0; index < game().choices.size(); ++index) {
            if (replay.setup.chosen.at(index) != 0 && !session_.offers(game().choices[index])) {
                return false;
            }
        }
        return !lost_ && replay.ticks() > 0 && !session_.pages.has_game_under_way();
    }

    // The viewer is closed by this, but lasts until the tick ends.
    void race() {
        session_.open_title(game());
        open_play(session_,
                  {.game = &game(), .rival = std::make_shared<const Replay>(playback_->replay())});
    }

    // Not over a run, which that would end.
    [[nodiscard]] bool offers_mod() const {
        return modded_ && !lost_ && !session_.pages.has_game_under_way();
    }

    [[nodiscard]] bool is_modded() const {
        return session_.editions.identify(game(), playback_->replay().rules).modded;
    }

    [[nodiscard]] bool stopped() const { return playback_->paused() || playback_->at_end(); }

    [[nodiscard]] bool shows_crash() const {
        return playback_->at_end() && playback_->game().status().over && since_end_ < crash_ticks;
    }

    // A finger cannot call the controls back without pausing or playing.
    [[nodiscard]] bool shows_controls() const {
        return (playback_->at_end() && !shows_crash()) || session_.idle_ticks < controls_ticks ||
               (playback_->paused() && session_.style.touch());
    }

    [[nodiscard]] int score() const {
        return (playback_->at_end() ? playback_->replay().end.status : playback_->game().status())
            .score;
    }

    [[nodiscard]] Label state() const {
        if (stopped()) {
            return Label(playback_->at_end() ? "END" : "PAUSED");
        }
        return Label(playback_->speed(), "%");
    }

    // The part of `width` that has been played.
    [[nodiscard]] int share_of(int width) const {
        return static_cast<int>(std::int64_t{width} * playback_->position() /
                                std::max(playback_->replay().ticks(), 1));
    }

    void draw_timeline(DrawList& list) const {
        const Style& style = session_.style;
        const int width = std::min(list.width() - 24, 360);
        const int x = (list.width() - width) / 2;
        const int y = list.height() - style.footer_height() - 28;
        style.box(list, {x - 6, y, width + 12, 26});
        const bool wide = width >= 280;
        list.text(x, y + 4, Label(wide ? "REPLAY " : "", state()), {style.gold});
        list.text(x + (wide ? width / 2 + 6 : 80), y + 4, Label(Digits{score(), 6}),
                  {style.accent, Align::centre});
        list.text(x + width, y + 4,
                  Label(clock_time(playback_->position()), " / ",
                        clock_time(playback_->replay().ticks())),
                  {white, Align::right});
        const int reach = std::max(style.fingertip, 15);
        session_.pointer.offer({Hotspot::Kind::timeline, 0, {x, y + 26 - reach, width, reach}});
        list.rect({x, y + 17, width, 3}, style.frame);
        list.rect({x, y + 17, share_of(width), 3}, style.accent);
        list.rect({x + share_of(width) - 1, y + 14, 3, 9}, white);
    }

    void steer(const InputMapper& input) {
        const Pointer& pointer = session_.pointer;
        if (const std::optional<float> share = pointer.dragged(Hotspot::Kind::timeline)) {
            playback_->seek(round_to_int(*share * to_float(playback_->replay().ticks())));
            session_.idle_ticks = 0;
            session_.invalidate();
        } else if (input.moved(Move::confirm) || input.pressed(Control::pause) ||
                   pointer.clicked()) {
            playback_->set_paused(!stopped());
            if (playback_->at_end()) {
                playback_->seek(0);
            }
        }
        if (input.across() != 0) {
            playback_->seek(playback_->position() +
                            input.across() * (playback_->paused() ? 1 : seek_ticks));
        }
        if (const int faster = pointer.wheel() - input.down(); faster != 0) {
            change_speed(faster);
        }
        if (input.pressed(Control::camera)) {
            camera_.turn();
        }
    }

    void change_speed(int step) {
        const auto now = std::lower_bound(speeds.begin(), speeds.end(), playback_->speed());
        const std::ptrdiff_t next = now - speeds.begin() + step;
        playback_->set_speed(
            *(speeds.begin() + std::clamp<std::ptrdiff_t>(next, 0, std::ssize(speeds) - 1)));
    }

    CameraSwitch camera_{game()};
    std::unique_ptr<Playback> playback_;
    bool has_link_ = link_to(session_, playback_->replay()).has_value();
    bool moved_ = false;
    bool modded_ = is_modded();
    int& warned_ = field(1);
    int& since_end_ = field(crash_ticks);
    /// A save state had no room for the replay, so the viewer closes.
    int& lost_ = field(1);
};

} // namespace

std::unique_ptr<Page> make_viewer(Session& session, const GameInfo& game, Replay replay) {
    auto page =
        std::make_unique<ReplayPage>(session, PageData{PageKind::replay, &game}, std::move(replay));
    session.mixer.play_tune("");
    session.idle_ticks = 0;
    return page;
}

std::unique_ptr<Page> make_replay_page(Session& session, const PageData& data) {
    Replay blank{.game = std::string(data.game->name),
                 .rules = rule_files(*data.game, session.assets)};
    return std::make_unique<ReplayPage>(session, data, std::move(blank));
}

std::unique_ptr<Page> make_replay_menu_page(Session& session, const PageData& data) {
    auto& viewer = static_cast<ReplayPage&>(session.pages.require(PageKind::replay));
    return make_menu_page(session, data, "REPLAY", [&viewer] { return viewer.menu_rows(); });
}

} // namespace halfspace
