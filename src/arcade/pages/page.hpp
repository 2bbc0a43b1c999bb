// The arcade's screens. Each is a Page, and those that are open lie in a stack: the top one takes
// the input, and is drawn over the nearest 3D scene at or below it.
//
// All that a menu remembers is in its PageData, so save states need no code of the page's own. To
// add a page, add a row to HALFSPACE_PAGES and a file in this folder that defines make_NAME_page,
// most easily by make_menu_page (ui/menu.hpp). Open it with `session.open(PageKind::NAME)`.
#pragma once

#include "arcade/host.hpp"
#include "draw/draw_list.hpp"
#include "records/scores/scores.hpp"
#include "world/archive.hpp"

#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

/// The table of pages. Save states hold these names.
#define HALFSPACE_PAGES(ROW)                                                                       \
    ROW(title)                                                                                     \
    ROW(ready)                                                                                     \
    ROW(help)                                                                                      \
    ROW(play)                                                                                      \
    ROW(pause)                                                                                     \
    ROW(restart)                                                                                   \
    ROW(end_run)                                                                                   \
    ROW(results)                                                                                   \
    ROW(initials)                                                                                  \
    ROW(scores)                                                                                    \
    ROW(replay)                                                                                    \
    ROW(invitation)                                                                                \
    ROW(race_ready)                                                                                \
    ROW(race)                                                                                      \
    ROW(race_menu)                                                                                 \
    ROW(replay_menu)                                                                               \
    ROW(rival)                                                                                     \
    ROW(rival_run)                                                                                 \
    ROW(career)                                                                                    \
    ROW(challenges)                                                                                \
    ROW(calendar)                                                                                  \
    ROW(options)                                                                                   \
    ROW(mods)                                                                                      \
    ROW(bindings)                                                                                  \
    ROW(capture)

namespace halfspace {

class Session;
class Page;
class Run;
class Style;
struct BoardLine;
struct Row;
struct ModSource;
struct RunPlan;

#define HALFSPACE_PAGE_KIND(name) name,
enum class PageKind : std::uint8_t { HALFSPACE_PAGES(HALFSPACE_PAGE_KIND) };

/// A page as plain data: enough to make it again as it stands.
struct PageData {
    using Fields = std::array<int, 8>;

    PageKind kind = PageKind::title;
    /// The game that it is about, or that is behind it. Never null.
    const GameInfo* game = nullptr;
    /// What these two mean is up to the page.
    Fields fields{};
    std::string text{};
    /// The chosen row of its menu.
    int row = 0;
};

/// Each makes its page, without a sound or any other effect. It throws a std::runtime_error if the
/// page needs another below it that is not open.
#define HALFSPACE_PAGE_MAKER(name)                                                                 \
    [[nodiscard]] std::unique_ptr<Page> make_##name##_page(Session& session, const PageData& data);
HALFSPACE_PAGES(HALFSPACE_PAGE_MAKER)

/// One screen.
class Page {
public:
    Page(Session& session, PageData data) : session_(session), data_(std::move(data)) {}
    Page(const Page&) = delete;
    Page& operator=(const Page&) = delete;
    virtual ~Page() = default;

    /// Acts on the player's input.
    virtual void tick() = 0;

    /// Adds its text and menus.
    virtual void draw(DrawList& list) = 0;

    /// Where the player is, such as "OPTIONS: SOUND", for a window's title.
    [[nodiscard]] virtual Label place() = 0;

    /// The player has gone, or has lost the controls.
    virtual void interrupt() {}

    /// The page is being closed, perhaps because the program ends: it saves what it must.
    virtual void leave() {}

    /// Whether it wants every key for itself, shortcuts included.
    [[nodiscard]] virtual bool takes_all_keys() const { return false; }

    /// Whether it is a game that is being played.
    [[nodiscard]] virtual bool is_played() const { return false; }

    /// Whether its last tick took its scene forwards, so that there are frames between to draw.
    [[nodiscard]] virtual bool moved() const { return false; }

    /// Whether a run's score and gauges show under it.
    [[nodiscard]] virtual bool shows_hud() const { return false; }

    /// The replay that it shows or offers.
    [[nodiscard]] virtual std::optional<Replay> replay() { return std::nullopt; }

    /// The content has been reloaded.
    virtual void reload() {}

    /// Whether it has a 3D scene. The next five are only for a page that has.
    [[nodiscard]] virtual bool has_scene() const { return false; }

    /// Lets a tick pass while another page is on top.
    virtual void tick_covered() {}

    /// Adds the scene.
    virtual void draw_scene(DrawList& /*list*/) {}

    /// Another page's scene has taken the place of its own.
    virtual void hide() {}

    /// Saves or loads the game in the scene.
    virtual void serialize_scene(Archive& /*archive*/) {}

    /// The run that it plays, if it does.
    [[nodiscard]] virtual Run* run() { return nullptr; }

    [[nodiscard]] const PageData& data() const { return data_; }

    /// Takes on a save state's data for a page of the same kind and game.
    void restore(const PageData& data) {
        data_ = data;
        for (std::size_t index = 0; index < field_count_; ++index) {
            data_.fields[index] = std::clamp(data_.fields[index], 0, field_limits_[index]);
        }
    }

protected:
    /// Gives the next of PageData::fields a name, as in `int& letter_ = field(2);`. Whatever a save
    /// state says, it is from 0 to `most`. Add new fields after the old.
    [[nodiscard]] int& field(int most) {
        field_limits_.at(field_count_) = most;
        int& value = data_.fields[field_count_++];
        return value = std::clamp(value, 0, most);
    }

    [[nodiscard]] const GameInfo& game() const { return *data_.game; }

    Session& session_;
    PageData data_;

private:
    PageData::Fields field_limits_{};
    std::size_t field_count_ = 0;
};

/// The open pages. One that is closed lasts until sweep(), so a page may close itself.
class Pages {
public:
    /// From the bottom up. They are shared so that a load that fails can put them back.
    using Stack = std::vector<std::shared_ptr<Page>>;

    [[nodiscard]] const Stack& stack() const { return stack_; }

    /// Puts others in their place. None is told that it is left.
    void replace(Stack stack) { stack_ = std::move(stack); }

    /// Puts a page on top.
    void open(std::shared_ptr<Page> page) {
        if (page->has_scene() && !empty()) {
            scene().hide();
        }
        stack_.push_back(std::move(page));
    }

    /// Takes the top page away.
    void close() {
        stack_.back()->leave();
        closed_.push_back(std::move(stack_.back()));
        stack_.pop_back();
    }

    /// Takes away the page of this kind, if there is one, and all above it.
    void close(PageKind kind) {
        while (find(kind) != nullptr) {
            close();
        }
    }

    /// Takes them all away, which ends the arcade.
    void close_all() {
        while (!empty()) {
            close();
        }
    }

    /// Frees the closed pages, and returns whether there were any.
    bool sweep() { return !std::exchange(closed_, {}).empty(); }

    /// The open page of this kind, or null.
    [[nodiscard]] Page* find(PageKind kind) const {
        const auto found = std::find_if(stack_.begin(), stack_.end(), [kind](const auto& page) {
            return page->data().kind == kind;
        });
        return found == stack_.end() ? nullptr : found->get();
    }

    /// The same, for a page that must be open. Throws if it is not.
    [[nodiscard]] Page& require(PageKind kind) const {
        Page* const page = find(kind);
        return page != nullptr ? *page : throw std::runtime_error("a page lacks the one below it");
    }

    /// Whether a run or a race has yet to end, even if it is paused.
    [[nodiscard]] bool has_game_under_way() const {
        return find(PageKind::race) != nullptr ||
               (find(PageKind::play) != nullptr && find(PageKind::results) == nullptr);
    }

    /// The run in progress. Throws if there is none.
    [[nodiscard]] Run& run() const { return *require(PageKind::play).run(); }

    /// Whether none is open. The functions below need one.
    [[nodiscard]] bool empty() const { return stack_.empty(); }

    /// The page that the player sees.
    [[nodiscard]] Page& top() const { return *stack_.back(); }

    /// The page whose scene shows. The bottom one has a scene.
    [[nodiscard]] Page& scene() const {
        return **std::find_if(stack_.rbegin(), stack_.rend(),
                              [](const auto& page) { return page->has_scene(); });
    }

private:
    Stack stack_;
    Stack closed_;
};

// What pages offer each other.

/// The ways to begin a run: the first field of the ready page.
enum class Mode : std::uint8_t { arcade, daily, practice };

/// On the pages before a run and of the scores, the rows from 2 up to this are a game's choices.
/// Those that it lacks are hidden, so a save state finds its row when the game has gained one.
inline constexpr int row_after_choices = 2 + std::tuple_size_v<Chosen>;

/// What the menus call Mode::practice in a game.
[[nodiscard]] std::string practice_name(const GameInfo& game);

/// Opens the page with how to play, and the last choices before a run.
void open_ready(Session& session, Mode mode);

/// The row that sets the difficulty of a game.
[[nodiscard]] Row difficulty_row(Session& session, const GameInfo& game);

/// The row that gives the daily streak, and opens the calendar.
[[nodiscard]] Row calendar_row(Session& session);

/// Begins a run. Throws as start_game does.
void open_play(Session& session, const RunPlan& plan);

/// Pauses the run.
void open_pause(Session& session);

/// Saves the run, which has ended, and shows how it went.
void open_results(Session& session);

/// Asks for new initials for the game's latest score.
void open_rename(Session& session, const Score& score);

/// Opens the top tens of a game, at `board` and at a place on it, from 1.
void open_scores(Session& session, const Board& board, int place = 1);

/// Opens the list of mods, over the title.
void open_mods(Session& session, int row = 0);

/// As App::install.
void install_mod(Session& session, const ModSource& source);

/// Puts in force the mod that a replay carries, and opens the page before a run.
void play_mod_of(Session& session, const GameInfo& game, const Replay& replay);

/// Makes the replay viewer. Throws a ContentError if the replay's rules are wrong.
[[nodiscard]] std::unique_ptr<Page> make_viewer(Session& session, const GameInfo& game,
                                                Replay replay);

/// What a link that dares a friend to beat this run holds, unless they could not play it alike: it
/// had help, was under other rules than the built-in ones, or has nothing to beat.
[[nodiscard]] std::optional<LinkFields> link_to(const Session& session, const Replay& replay);

/// Gives that link to Host::share_link.
void share_link(Session& session, const Replay& replay);

/// The page that a link opens. Throws a std::runtime_error that names what is wrong with it.
[[nodiscard]] PageData read_link(const Session& session, const LinkFields& fields);

/// On a pad with no button for it, holding both for this many ticks pauses. No move in any game
/// takes so long.
inline constexpr int pause_chord_ticks = 180;

/// Whether a player who holds `buttons` asks for a pause in this tick. `chord_held` counts the
/// ticks of both buttons, up to one more than pause_chord_ticks.
[[nodiscard]] bool asks_for_pause(const Session& session, Input buttons, int& chord_held);

/// The ticks from the end of a run until a card covers it, so that the crash is seen.
inline constexpr int crash_ticks = 60;

/// Adds a card with how a run ended: the cause, the score, `verdict`, and the game's rows.
void draw_outcome(DrawList& list, const Style& style, const Game& game, int score,
                  std::string_view verdict = "");

/// What a score is ranked by, for the screen: its points or its time.
[[nodiscard]] Label figure_of(const Score& score);

/// Adds one line of a top ten, across `area`.
void draw_score(DrawList& list, const Style& style, const raster::Rect& area, const BoardLine& line,
                bool has_stages);

/// Shows that a run is going backwards, and how much further it can.
void draw_rewinding(DrawList& list, const Style& style, const Run& run);

} // namespace halfspace
