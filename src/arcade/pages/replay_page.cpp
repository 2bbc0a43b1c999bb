#include "arcade/pages/pages.hpp"
#include "arcade/ui/menu.hpp"
#include "records/replay/playback.hpp"

namespace halfspace {
namespace {

constexpr std::array speeds{10, 25, 50, 100, 200, 400, 800};
// In ticks: one step of seeking, and how long the controls stay once the player lets go.
constexpr int seek_ticks = 180;
constexpr int controls_ticks = 120;

class ReplayPage final : public Page {
public:
    ReplayPage(Cabinet& cabinet, const GameInfo& game, Replay replay, std::size_t camera)
        : Page(cabinet, {PageKind::replay, &game}), info_(game),
          playback_(std::make_unique<Playback>(game, std::move(replay), cabinet.assets)),
          camera_(game, camera) {
        cabinet.mixer.play_tune("");
        cabinet.idle_ticks = 0;
    }

    void tick() override {
        const Panel& panel = cabinet_.panel;
        if (panel.pressed(Control::back) || panel.devices().mouse.back) {
            cabinet_.mixer.play("back");
            cabinet_.pages.close();
            return;
        }
        if (panel.moved(Move::cancel)) {
            cabinet_.mixer.play("pause");
            cabinet_.pages.open(make_menu());
            return;
        }
        steer(panel);
        tick_covered();
        const bool dragged = cabinet_.pointer.dragged(Spot::Kind::timeline).has_value();
        if (!dragged && playback_->tick() > 0) {
            cabinet_.mixer.follow(info_.name, playback_->game());
            cabinet_.stir();
        }
        cabinet_.mixer.set_paused(stopped() || dragged);
        if (cabinet_.idle_ticks == controls_ticks) {
            cabinet_.stir();
        }
        if (const auto& mismatch = playback_->mismatch(); mismatch && !warned_) {
            warned_ = true;
            cabinet_.warn("the replay goes astray at " + std::string(clock_time(mismatch->tick)) +
                          ": " + mismatch->cause);
        }
    }

    void tick_covered() override {
        cabinet_.mixer.set_paused(true);
        if (camera_.tick()) {
            cabinet_.stir();
        }
    }

    void keep(Archive& archive) override {
        if (archive.loading()) {
            LoadedReplay loaded = load_replay(archive, playback_->replay());
            archive.require(loaded.whole);
            if (loaded.replay != playback_->replay()) {
                playback_ =
                    std::make_unique<Playback>(info_, std::move(loaded.replay), cabinet_.assets);
            }
        } else {
            save_replay(archive, playback_->replay(), cabinet_.replay_room);
        }
        playback_->keep(archive);
        camera_.keep(archive);
        archive.number(speed_, 0, speeds.size() - 1);
        archive.flag(warned_);
    }

    void reload() override {
        auto fresh = std::make_unique<Playback>(info_, playback_->replay(), cabinet_.assets);
        fresh->seek(playback_->position());
        fresh->set_speed(playback_->speed());
        fresh->set_paused(playback_->paused());
        playback_ = std::move(fresh);
    }

    [[nodiscard]] std::optional<Replay> replay() const override { return playback_->replay(); }
    void interrupt() override { playback_->set_paused(true); }
    [[nodiscard]] bool has_scene() const override { return true; }

    [[nodiscard]] Label place() const override {
        return Label("REPLAY: ", clock_time(playback_->position()), " ", state(), ", SCORE ",
                     playback_->game().status().score);
    }

    void draw_scene(DrawList& list) const override {
        View view = camera_.aim(cabinet_.view());
        view.hints = false;
        // The controls would cut through the gauges, and the game's own ending would offer a retry.
        view.hud =
            &cabinet_.pages.top() == this && !shows_controls() && !playback_->game().status().over;
        playback_->game().render(list, view);
    }

    void draw(DrawList& list) const override {
        const Style& style = cabinet_.style;
        const int length = playback_->replay().ticks();
        const auto share = [&](int width) {
            return static_cast<int>(std::int64_t{width} * playback_->position() /
                                    std::max(length, 1));
        };
        if (!shows_controls()) {
            list.rect({0, list.height() - 2, share(list.width()), 3}, style.accent);
            return;
        }
        const Label score(Digits{playback_->game().status().score, 6});
        if (playback_->at_end()) {
            const raster::Rect inside = style.card(list, "FINAL SCORE", 170, 26);
            list.text(list.width() / 2, inside.y + 2, score, {white, Align::centre, 3});
        }
        const int width = std::min(list.width() - 24, 360);
        const int x = (list.width() - width) / 2;
        const int y = list.height() - Style::footer_height - 28;
        style.box(list, {x - 6, y, width + 12, 26});
        list.text(x, y + 4, Label("REPLAY ", state()), {style.gold});
        list.text(x + width / 2 + 6, y + 4, score, {style.accent, Align::centre});
        list.text(x + width, y + 4,
                  Label(clock_time(playback_->position()), " / ", clock_time(length)),
                  {white, Align::right});
        cabinet_.pointer.offer({Spot::Kind::timeline, 0, {x, y + 11, width, 15}});
        list.rect({x, y + 17, width, 3}, style.frame);
        list.rect({x, y + 17, share(width), 3}, style.accent);
        list.rect({x + share(width) - 1, y + 14, 3, 9}, white);
        const bool mouse = cabinet_.pointer.in_use();
        style.footer(list, {{cabinet_.name(Move::confirm), stopped() ? "PLAY" : "PAUSE"},
                            {cabinet_.name(Move::cancel), mouse ? "BACK" : "MENU"},
                            {"< >", playback_->paused() ? "STEP" : "SEEK"},
                            {mouse ? "WHEEL" : "UP DOWN", "SPEED"},
                            {cabinet_.name(Control::camera), "CAMERA"}});
    }

    std::unique_ptr<Page> make_menu() {
        Pages& pages = cabinet_.pages;
        const auto from_the_start = [this, &pages] {
            playback_->seek(0);
            playback_->set_paused(false);
            pages.close();
        };
        const auto stop_watching = [&pages] {
            pages.close();
            pages.close();
        };
        std::vector<Row> rows{{"STOP WATCHING", stop_watching},
                              {.label = "CAMERA",
                               .choose = [this] { camera_.turn(); },
                               .value = [this] { return Label(camera_.name()); },
                               .change = [this](int step) { camera_.turn(step); }},
                              {.label = "SPEED",
                               .value = [this] { return Label(playback_->speed(), "%"); },
                               .change = [this](int step) { change_speed(step); }},
                              {"FROM THE START", from_the_start}};
        return std::make_unique<MenuPage>(cabinet_, PageId{PageKind::replay_menu, &info_}, "REPLAY",
                                          std::move(rows));
    }

private:
    [[nodiscard]] bool shows_controls() const {
        return playback_->at_end() || cabinet_.idle_ticks < controls_ticks;
    }

    [[nodiscard]] bool stopped() const { return playback_->paused() || playback_->at_end(); }

    [[nodiscard]] Label state() const {
        if (stopped()) {
            return Label(playback_->at_end() ? "END" : "PAUSED");
        }
        return Label(playback_->speed(), "%");
    }

    void steer(const Panel& panel) {
        const Pointer& pointer = cabinet_.pointer;
        if (const std::optional<float> share = pointer.dragged(Spot::Kind::timeline)) {
            playback_->seek(round_to_int(*share * to_float(playback_->replay().ticks())));
            cabinet_.idle_ticks = 0;
            cabinet_.stir();
        } else if (panel.moved(Move::confirm) || panel.pressed(Control::pause) ||
                   pointer.clicked()) {
            playback_->set_paused(!stopped());
            if (playback_->at_end()) {
                playback_->seek(0);
            }
        }
        if (panel.across() != 0) {
            playback_->seek(playback_->position() +
                            panel.across() * (playback_->paused() ? 1 : seek_ticks));
        }
        if (const int faster = pointer.wheel() - panel.down(); faster != 0) {
            change_speed(faster);
        }
        if (panel.pressed(Control::camera)) {
            camera_.turn();
        }
    }

    void change_speed(int step) {
        speed_ = std::clamp(speed_ + step, 0, static_cast<int>(speeds.size()) - 1);
        playback_->set_speed(speeds[static_cast<std::size_t>(speed_)]);
    }

    const GameInfo& info_;
    std::unique_ptr<Playback> playback_;
    CameraSwitch camera_;
    /// A place in `speeds`.
    int speed_ = 3;
    bool warned_ = false;
};

} // namespace

void open_playback(Cabinet& cabinet, const GameInfo& game, Replay replay, std::size_t camera) {
    cabinet.pages.open(std::make_unique<ReplayPage>(cabinet, game, std::move(replay), camera));
}

std::unique_ptr<Page> remake_playback(Cabinet& cabinet, const PageId& id, Page* below) {
    if (id.kind == PageKind::replay) {
        Replay blank{.game = std::string(id.game->name),
                     .rules = rule_files(*id.game, cabinet.assets)};
        return std::make_unique<ReplayPage>(cabinet, *id.game, std::move(blank), 0);
    }
    auto* const viewer = dynamic_cast<ReplayPage*>(below);
    return viewer != nullptr ? viewer->make_menu() : nullptr;
}

} // namespace halfspace
