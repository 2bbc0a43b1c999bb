// What all the arcade's pages share.
#pragma once

#include "arcade/host.hpp"
#include "arcade/input/panel.hpp"
#include "arcade/input/pointer.hpp"
#include "arcade/pages/page.hpp"
#include "arcade/ui/toasts.hpp"
#include "audio/mixer.hpp"
#include "math/random.hpp"
#include "records/replay/replay_state.hpp"
#include "records/scores/score_book.hpp"
#include "records/settings/settings_store.hpp"

namespace halfspace {

/// How much a tick has changed the picture, and so how soon it should be drawn.
enum class Motion : std::uint8_t {
    none,
    /// A scene that nobody is playing: it can do with fewer frames.
    backdrop,
    full,
};

/// The parts of the machine. Hosts use App instead.
class Cabinet {
public:
    /// `all` and `files` outlast it.
    Cabinet(std::span<const GameInfo> all, Assets content, Storage& files, Host machine);
    Cabinet(const Cabinet&) = delete;
    Cabinet& operator=(const Cabinet&) = delete;

    std::span<const GameInfo> games;
    Assets assets;
    Storage& storage;
    Host host;
    Style style;
    Toasts toasts;
    Mixer mixer;
    ScoreBook scores;
    Panel panel;
    Pointer pointer;
    Pages pages;
    /// Ticks since the player last touched anything.
    int idle_ticks = 0;
    /// For the save state that is being written.
    ReplayRoom replay_room = ReplayRoom::whole;

    /// A number from 1 to 2^31 - 1, for a new run. A save state decides those to come.
    [[nodiscard]] std::uint32_t new_seed() {
        return static_cast<std::uint32_t>(seeds_.below(INT32_MAX)) + 1;
    }

    /// Takes other content, which check_content has passed.
    void set_content(Assets content);

    /// Whether a mod has changed one of `games`.
    [[nodiscard]] bool modded(const GameInfo& game) const { return !tag_of(game).empty(); }

    /// The Board::variant of a run that would begin now.
    [[nodiscard]] std::string variant(const GameInfo& game, const Chosen& chosen) const {
        return variant_of(game.choices, chosen, tag_of(game));
    }

    /// Saves or loads all but the pages and the scores. Loaded settings are not stored.
    void keep(Archive& archive);

    /// The settings in force.
    [[nodiscard]] const Settings& settings() const { return store_.get(); }

    /// Puts settings in force and saves them.
    void apply(const Settings& settings);

    /// The same, for one of them.
    template <class Value>
    void set(Value Settings::* member, Value value) {
        Settings changed = settings();
        changed.*member = std::move(value);
        apply(changed);
    }

    /// Whether an option does anything on this host, with the device in use.
    [[nodiscard]] bool offers(Option option) const;

    /// Hands a replay's file to the host, and tells the player how that went.
    void save_replay(const Replay& replay);

    /// As SettingsStore::flush.
    void flush_settings() { store_.flush(); }

    /// Tells the player and the host of trouble.
    void warn(const std::string& message);

    /// Notes that the picture has changed.
    void stir(Motion motion = Motion::full) { motion_ = std::max(motion_, motion); }

    /// The most that it has changed since the last call.
    [[nodiscard]] Motion take_motion();

    /// Takes in the player's hands for a tick.
    void read(const Devices& devices);

    /// What the screen calls a key or a pad's button.
    [[nodiscard]] Label name(Device device, int code) const;

    /// What works a control or a menu on the device in use.
    [[nodiscard]] std::string_view name(Control control) const;
    [[nodiscard]] Label name(Move move) const;

    /// A View with the player's settings and the names of their buttons.
    [[nodiscard]] View view() const;

private:
    [[nodiscard]] std::string_view tag_of(const GameInfo& game) const;
    void tag_games();
    void set_volumes();
    void name_controls();

    SettingsStore store_;
    /// The settings as a save state holds them, or "" until one needs it.
    std::string settings_text_;
    Random seeds_;
    /// The mod_tag of each game, by its name.
    std::map<std::string_view, std::string> mod_tags_;
    Motion motion_ = Motion::full;
    /// By Control. A View points into these.
    std::vector<Label> names_;
};

/// `index` moved by `step` round a ring of `count` places.
[[nodiscard]] constexpr std::size_t step_round(std::size_t index, int step, std::size_t count) {
    return (index + (step < 0 ? count - 1 : static_cast<std::size_t>(step))) % count;
}

} // namespace halfspace
