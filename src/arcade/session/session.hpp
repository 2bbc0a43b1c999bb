// What all the arcade's pages share: the host, the content, the settings and scores, the player's
// input, the mixer, the messages, and the stack of pages itself. App owns the one Session and hands
// it to each page. Hosts use App instead.
#pragma once

#include "arcade/host.hpp"
#include "arcade/input/input.hpp"
#include "arcade/input/touch_pads.hpp"
#include "arcade/mods/library.hpp"
#include "arcade/pages/page.hpp"
#include "arcade/session/cup.hpp"
#include "arcade/ui/overlays.hpp"
#include "audio/mixer.hpp"
#include "math/hash.hpp"
#include "math/random.hpp"
#include "records/career/career.hpp"
#include "records/replay/replay_state.hpp"
#include "records/scores/score_book.hpp"
#include "records/settings/settings_store.hpp"

namespace halfspace {

/// How soon the picture should be drawn again.
enum class Redraw : std::uint8_t {
    none,
    /// A scene that nobody is playing: it can do with fewer frames.
    when_due,
    now,
};

class Session {
public:
    /// What name() gives for a control that the device in use has no button for.
    static constexpr std::string_view no_button = "--";

    /// `all` and `files` outlast it.
    Session(std::span<const GameInfo> all, Assets content, Storage& files, Host machine);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    std::span<const GameInfo> games;
    Cup cup{games};
    Assets assets;
    Editions editions{assets};
    Storage& storage;
    Host host;
    Style style;
    Toasts toasts;
    Mixer mixer;
    /// The player's own scores, in storage. Pages show boards() instead.
    ScoreBook scores;
    ModLibrary mods{games, assets, storage, host.mods,
                    [this](const std::string& message) { warn(message); }};
    /// Of the text of the font in `assets`.
    std::uint64_t font_hash = hash_text(assets.text("font.toml"));
    InputMapper input;
    Pointer pointer;
    TouchPads touch_pads;
    Pages pages;
    /// Ticks since the player last touched anything.
    int idle_ticks = 0;
    /// For the save state that is being written.
    ReplayRoom replay_room = ReplayRoom::whole;
    /// News from the one that is being loaded, to be told after the state's own messages.
    std::string load_notice;

    // Pages and the player's input.

    /// Makes the page that `data` describes.
    [[nodiscard]] std::unique_ptr<Page> make_page(const PageData& data);

    /// Opens it.
    void open(const PageData& data) { pages.open(make_page(data)); }

    /// Opens a page about the same game as the one on top.
    void open(PageKind kind, const PageData::Fields& fields = {}, std::string text = "",
              int row = 0);

    /// Closes every page, and opens the title on a game.
    void open_title(const GameInfo& game);

    /// Takes in a tick's input.
    void read(const Devices& devices);

    /// Notes that the picture has changed.
    void invalidate(Redraw redraw = Redraw::now) { redraw_ = std::max(redraw_, redraw); }

    /// The most urgent of those notes since the last call.
    [[nodiscard]] Redraw take_redraw() { return std::exchange(redraw_, Redraw::none); }

    /// Tells the player and the host of trouble.
    void warn(const std::string& message);

    /// What the screen calls a key or a pad's button.
    [[nodiscard]] Label name(Device device, int code) const;

    /// What works a control in play, or a menu, on the device in use.
    [[nodiscard]] std::string_view name(Control control) const;
    [[nodiscard]] Label name(Move move) const;

    /// A View with the player's settings and the names of their buttons.
    [[nodiscard]] View view() const;

    // Games and settings.

    /// One of `games` or the cup, or null.
    [[nodiscard]] const GameInfo* find_game(std::string_view name) const { return cup.find(name); }

    /// The game that was played last, or else the first.
    [[nodiscard]] const GameInfo& last_game() const;

    /// Takes other content, which check_content has passed.
    void set_content(Assets content);

    /// What the rules of one of `games` are now.
    [[nodiscard]] const RuleSet& rules(const GameInfo& game) const;

    /// A game's challenges, twists and rivals. standing.hpp says where the player stands with them.
    [[nodiscard]] const Career& career(const GameInfo& game) const;

    /// Whether a mod has changed one of `games`.
    [[nodiscard]] bool modded(const GameInfo& game) const { return rules(game).modded; }

    /// Whether an option, or a game's choice, is of any use on this host with the device in use.
    [[nodiscard]] bool offers(Option option) const;
    [[nodiscard]] bool offers(const Choice& choice) const;

    /// Whether the player has reached the level that one of a choice's values starts on.
    [[nodiscard]] bool has_opened(const GameInfo& game, const Choice& choice,
                                  std::size_t value) const;

    /// The furthest level that they have reached under a game's present rules, in any way.
    [[nodiscard]] int furthest_level(const GameInfo& game) const;

    /// The names of a game's levels, if they have any.
    [[nodiscard]] const std::vector<std::string>& levels(const GameInfo& game) const {
        return levels_.at(game.name);
    }

    /// A place in a game for the screen, such as "2-3 TUNNEL", "2 CANYON" or "LEVEL 2".
    [[nodiscard]] Label place_name(const GameInfo& game, Progress place) const;

    /// What the player last chose for a game or, if they are new to it, its lesson.
    [[nodiscard]] Chosen preferred(const GameInfo& game) const;

    /// Makes one value of a choice the player's.
    void choose(const GameInfo& game, std::size_t choice, std::size_t value);

    /// The difficulty that they last chose for a game.
    [[nodiscard]] Difficulty difficulty(const GameInfo& game) const {
        return settings().difficulty_of(game.name);
    }

    /// What they prefer, as far as that is on offer.
    [[nodiscard]] Chosen chosen(const GameInfo& game) const;

    /// A number from 1 to 2^31 - 1, for a new run. A save state decides those to come.
    [[nodiscard]] std::uint32_t new_seed();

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

    /// The same, for a game's entry in one that each game has.
    void remember(std::map<std::string, std::string> Settings::* member, const GameInfo& game,
                  std::string text);

    /// As SettingsStore::flush.
    void flush_settings() { store_.flush(); }

    /// Reads the settings and the scores from storage again.
    void refresh();

    // Scores. What the screens do depends on them, so a save state carries the boards. Those of a
    // state from another data folder take the place of the player's own, on the screen only.

    /// The boards that the screens show.
    [[nodiscard]] const Scores& boards() const { return boards_; }

    /// Brings those up to date with storage, unless they came from a save state.
    void refresh_boards();

    /// The board of a run that would begin now.
    [[nodiscard]] Board board(const GameInfo& game, const Chosen& chosen, int level = 1,
                              std::vector<std::string> twists = {}) const;

    /// As ScoreBook::add and ScoreBook::rename, for both the player's scores and boards().
    /// `opened` is a place that the run has opened for practice, besides the one where it ended.
    int add_score(const Score& score, const Replay& replay, Progress opened);
    void rename(const Score& score, std::string_view initials);

    /// As ScoreBook::achieve, for both likewise.
    void achieve(const Achievements& more, bool at_once);

    /// A score's replay, and that of a game's last run, if they are to be had.
    [[nodiscard]] std::optional<Replay> replay_of(const Score& score);
    [[nodiscard]] std::optional<Replay> last_replay(const GameInfo& game);

    /// Hands a replay's file to the host, and tells the player how that went.
    void save_replay(const Replay& replay);

    /// The host's date or, in netplay, the date that all peers share.
    [[nodiscard]] Date today() const { return netplay_day_ ? *netplay_day_ : host.today(); }

    /// Whether peers follow this arcade, so that it must show nothing from its own storage.
    [[nodiscard]] bool in_netplay() const { return netplay_day_.has_value(); }

    /// Saves or loads the boards, and whose they are.
    void serialize_boards(Archive& archive, StateUse use);

    /// Saves or loads the settings, the input and the messages. Loaded settings are not stored.
    void serialize(Archive& archive);

private:
    void tag_games();
    void follow_settings();
    void name_controls();
    void show_own_boards();
    [[nodiscard]] std::uint64_t folder_id();

    SettingsStore store_;
    /// The settings as a save state holds them, or "" until one needs it.
    std::string settings_text_;
    Random seeds_;
    /// By the name of a game. The first two are filled in as they are asked for.
    mutable std::map<std::string_view, RuleSet> rules_;
    mutable std::map<std::string_view, Career> careers_;
    std::map<std::string_view, std::vector<std::string>> levels_;
    Redraw redraw_ = Redraw::now;
    /// By Control. A View points into these.
    std::vector<Label> names_;

    Scores boards_;
    /// The boards as a save state holds them, or "" until one needs it.
    std::string packed_boards_;
    /// The folder_id of the arcade that the boards came from, if they came from a save state.
    std::optional<std::uint64_t> boards_from_;
    std::optional<Date> netplay_day_;
    /// 0 until it is needed.
    std::uint64_t folder_id_ = 0;
};

/// Fills `state` with a save state. Returns false if there is no room.
[[nodiscard]] bool write_state(Session& session, std::span<std::uint8_t> state, StateUse use);

/// Loads one. Returns false, and changes nothing, if `state` is damaged or from a newer version.
/// `scratch` is memory that the next call can use again.
[[nodiscard]] bool read_state(Session& session, std::span<const std::uint8_t> state, StateUse use,
                              std::vector<std::uint8_t>& scratch);

/// The body of a state of format 1, rewritten in format 2. Throws DamagedBytes.
[[nodiscard]] std::string upgrade_state_1(std::string_view body);

/// What the player last chose for a game.
[[nodiscard]] Chosen remembered(const Settings& settings, const GameInfo& game);

/// `index` moved by `step` round a ring of `count` places.
[[nodiscard]] constexpr std::size_t step_round(std::size_t index, int step, std::size_t count) {
    return (index + (step < 0 ? count - 1 : static_cast<std::size_t>(step))) % count;
}

} // namespace halfspace
