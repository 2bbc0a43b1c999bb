// The whole arcade, as a host sees it: menus, play, replays, scores and options. It knows nothing
// of windows, clocks or files. A host makes one App, and then calls tick sixty times a second,
// render when it wants a frame, mix when it wants sound, and close at the end.
// docs/develop/porting.md is the guide.
#pragma once

#include "arcade/session/run.hpp"
#include "arcade/ui/overlays.hpp"
#include "arcade/video/screen.hpp"

namespace halfspace {

class App {
public:
    /// The size of every save state, in bytes.
    static constexpr std::size_t state_size = std::size_t{1} << 20;

    /// Opens on the title of the game that was played last. `games` and `storage` outlast it.
    /// Throws if the content is wrong.
    App(std::span<const GameInfo> games, const Assets& assets, Storage& storage, Host host = {});

    /// Goes straight to a run of one of the games. Throws if it has no such level.
    void play(const RunPlan& plan);

    /// Shows a replay. A run waits for it, paused; with none, the arcade is done after it. Throws,
    /// and changes nothing, if it cannot be played.
    void watch(Replay replay);

    /// Shows a friend's dare. Throws, and changes nothing, if the link is wrong or a run is in
    /// progress.
    void follow_link(const LinkFields& fields);

    /// The replay of what is on the screen: the one being watched, the run's, the chosen score's,
    /// or on the title the game's last run. It may read storage, so ask when place() changes.
    [[nodiscard]] std::optional<Replay> replay_on_screen() const;

    /// Gives that replay to Host::save_replay, if there are both.
    void save_replay();

    /// Whether a run is being played, and not paused or over.
    [[nodiscard]] bool playing() const { return session_.pages.top().is_played(); }

    /// Whether a race for two is open. The arcade then draws the pads of a touch screen, so a host
    /// takes its own away.
    [[nodiscard]] bool splits_screen() const {
        return session_.pages.find(PageKind::race_ready) != nullptr ||
               session_.pages.find(PageKind::race) != nullptr;
    }

    /// Lets a sixtieth of a second pass.
    void tick(const Devices& devices);

    /// Pauses: the window has lost the focus, or a pad was unplugged.
    void interrupt();

    /// Reads the settings and the scores again, as something else has changed them in storage.
    void refresh() { session_.refresh(); }

    /// Checks a mod, stores it and, unless a run is in progress, turns it on and shows the page of
    /// mods. Throws, and changes nothing, if it is wrong or cannot be stored.
    void install(const ModSource& mod);

    /// Shows a message about something that the host could not do.
    void warn(const std::string& message) {
        session_.warn(message);
        session_.invalidate();
    }

    /// Goes on with other content, which check_content has passed.
    void reload(const Assets& assets);

    /// Shows what is wrong with a mod, until the next reload.
    void show_fault(const std::string& message);

    /// Saves the score of a run in progress and all that could not be saved before, and ends the
    /// arcade. All is in storage when it returns.
    void close();

    /// Whether it has ended. After that, only tick and close may be called, and they do nothing.
    [[nodiscard]] bool done() const { return session_.pages.empty(); }

    /// False while the last frame will do: nothing has moved, or nobody has touched the menus for
    /// a while and their scene is shown at a lower rate.
    [[nodiscard]] bool wants_frame() const;

    /// Whether the mouse's cursor should show: in the menus, while the mouse is being used.
    [[nodiscard]] bool wants_cursor() const { return session_.pointer.shows(); }

    /// Whether a display that is faster than the ticks should be given frames between them: a game
    /// is moving, and the player has not turned that off.
    [[nodiscard]] bool wants_frames_between() const { return moving_ && settings().smooth; }

    /// Draws the present frame or, for such a display, that of TickClock::lag() earlier.
    const Image& render(Screen& screen, Size size, float lag = 0);

    /// Tells the overlay the seconds of work in a frame, and the seconds since the one before.
    void time_frame(float work, float interval) { meter_.add(work, interval); }

    /// As Mixer::mix.
    void mix(std::span<std::int16_t> samples) { session_.mixer.mix(samples); }

    /// The player's choices. Those of the window, such as fullscreen, are for the host to obey.
    [[nodiscard]] const Settings& settings() const { return session_.settings(); }

    /// The page and the row that the player is on, for a window's title bar.
    [[nodiscard]] Label place() const { return session_.pages.top().place(); }

    /// The message on the screen, or "".
    [[nodiscard]] std::string_view message() const { return session_.toasts.text(); }

    /// Fills `state` with everything that decides the frames and the sound to come, on any page.
    /// It is quick enough for every frame. Returns false if `state` is shorter than state_size.
    [[nodiscard]] bool save(std::span<std::uint8_t> state, StateUse use = StateUse::unknown);

    /// Goes on from a save state, from any process or CPU. A run in progress is dropped. Returns
    /// false, and changes nothing, if the state is damaged or from a newer version.
    [[nodiscard]] bool load(std::span<const std::uint8_t> state, StateUse use = StateUse::unknown);

    /// What the last tick was given. A save state keeps which keys and buttons were held, so a
    /// host that polls can work out Switches::pressed from these and keep nothing itself.
    [[nodiscard]] const Devices& devices() const { return session_.input.devices(); }

private:
    void handle_shortcuts();
    void save_screenshot(const Image& picture);

    Session session_;
    FrameMeter meter_;
    /// The most that has changed since the last frame, and how many ticks ago that was drawn.
    Redraw pending_redraw_ = Redraw::now;
    int frame_age_ = 0;
    bool wants_screenshot_ = false;
    /// Whether the last tick took a scene forwards, and the last frame was from before a tick.
    bool moving_ = false;
    bool drawn_between_ = false;
    /// Holds the state from before a load.
    std::vector<std::uint8_t> scratch_;
};

} // namespace halfspace
