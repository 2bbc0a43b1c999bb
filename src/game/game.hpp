// The one interface between a game and the arcade. A game is listed by a GameInfo, which says what
// it is called, which controls it uses and how to load it; what that loads is a Game, which the
// arcade starts, ticks with an Input and asks to draw. Replays, rewind, menus and sound are built
// on this alone. To write a game, start from game/kit.hpp, which implements most of it.
#pragma once

#include "content/assets.hpp"
#include "content/text/label.hpp"
#include "game/input.hpp"
#include "math/pose.hpp"

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace halfspace {

class DrawList;
struct GameInfo;

/// How hard a run is.
enum class Difficulty : std::uint8_t { easy, normal, hard, count };

/// What files and the command line call each Difficulty.
inline constexpr std::array<std::string_view, 3> difficulty_names{"easy", "normal", "hard"};
[[nodiscard]] inline std::string to_text(Difficulty difficulty) {
    return std::string(difficulty_names.at(static_cast<std::size_t>(difficulty)));
}

/// For each of GameInfo::choices, the position of the value chosen.
using Chosen = std::array<std::uint8_t, 4>;

/// With the content and the inputs, this decides everything about a run.
struct Setup {
    std::uint64_t seed = 1;
    /// The level to start on, from 1.
    int level = 1;
    Difficulty difficulty = Difficulty::normal;
    /// Where in the level to start, from 1. A later stage is for practice.
    int stage = 1;
    /// A game takes a position that it does not know as 0.
    Chosen chosen{};
    bool operator==(const Setup&) const = default;

    /// Whether the seed reads as a date, as that of a daily run does. The arcade deals no other
    /// run such a seed.
    [[nodiscard]] constexpr bool is_daily() const {
        return seed >= 1970'01'01 && seed <= 2999'12'31;
    }
};

/// How a run stands.
struct Status {
    int score = 0;
    /// Counting the one in play.
    int lives = 0;
    int level = 1;
    int deaths = 0;
    bool over = false;
    /// The part of the level, from 1.
    int stage = 1;
    bool operator==(const Status&) const = default;

    /// A score stops here, well short of overflowing.
    static constexpr int top_score = 99'999'999;

    /// Adds up to a billion points.
    constexpr void add_score(int points) { score = std::min(score + points, top_score); }
};

/// How a run ended, for the results screen.
struct Outcome {
    /// One figure of the run, such as "GEMS" and "41".
    struct Row {
        Label name{};
        Label value{};
    };

    /// In capitals and at most 18 characters, such as "OUT OF FUEL".
    Label cause{"GAME OVER"};
    bool won = false;
    std::array<Row, 5> slots{};
    std::size_t row_count = 0;
    /// Only for a run that is ranked by time and was won: its time by the game's clock, and the
    /// medal that earns, if any, as a small word such as "gold".
    int ticks = 0;
    std::string_view medal{};

    /// Adds a row, if there is room, with a value made of words and numbers as a Label is.
    template <class... Parts>
    Outcome& add(std::string_view name, const Parts&... value) {
        if (row_count < slots.size()) {
            slots[row_count++] = {Label(name), Label(value...)};
        }
        return *this;
    }

    /// The score is not among them: the arcade shows that itself.
    [[nodiscard]] std::span<const Row> rows() const { return {slots.data(), row_count}; }
};

/// Where a player is, for a replay's checkpoints and for a ghost.
struct Marker {
    Vec3 position{};
    Attitude attitude{};
    /// False while there is nothing to see, as between lives.
    bool visible = false;

    /// For placing a model there.
    [[nodiscard]] Pose pose() const { return {position, rotation(attitude)}; }
};

/// A sound that the last tick asks for.
struct Cue {
    /// Such as "shot". The characters last as long as the game.
    std::string_view name;
    /// From -1 (left) to 1 (right).
    float pan = 0;
    /// How hard it shakes a pad, from 0 to 1.
    float rumble = 0;
};

/// The sounds that go on from tick to tick. An empty name means none, and the characters last as
/// long as the game.
struct Ambience {
    std::string_view tune{};
    std::string_view engine{};
    /// How hard the engine works, from 0 to 1.
    float engine_speed = 0;
    /// Such as the score's multiplier. A track of the tune plays once this reaches its `layer`.
    int intensity = 1;
};

/// What the device in the player's hands calls each Button, for hints on the screen.
struct ButtonNames {
    std::array<std::string_view, all_button_count> names{
        "UP", "DOWN", "LEFT", "RIGHT", "SPACE", "X", "V", "B",
        "Q",  "E",    "I",    "K",     "J",     "L", "O", "U"};

    /// The name of one button.
    [[nodiscard]] std::string_view operator[](Button button) const {
        return names[static_cast<std::size_t>(button)];
    }
};

/// How to show a game. None of it can change the run.
struct View {
    /// A position in GameInfo::cameras.
    std::size_t camera = 0;
    ButtonNames buttons{};
    /// The camera being left, and how far the move to `camera` has come, from 0 to 1.
    std::size_t previous_camera = 0;
    float camera_blend = 1;
    /// An earlier run's player, to draw beside this one's.
    std::optional<Marker> ghost{};
    /// False for the bare scene, as behind a menu.
    bool hud = true;
    /// Whether to show advice on how to play.
    bool hints = true;
    bool reduce_flashing = false;
    bool reduce_shake = false;
    /// Where the ghost's run ended, and what it scored.
    std::optional<Marker> ghost_end{};
    int best_score = 0;
    /// In a run that is ranked by time: the best so far, or 0.
    int best_ticks = 0;
    /// How many ticks into this level the ghost came to the stage that the player is in.
    std::optional<int> ghost_split{};
    /// The furthest level and stage that the player has ever reached in this game.
    std::pair<int, int> furthest{1, 1};
    /// Where the ghost was a tick ago, for a frame between ticks.
    std::optional<Marker> ghost_before{};

    /// Whether to show the lesson of a place: only until the player has once got past it.
    [[nodiscard]] bool teaches(int level, int stage = 1) const {
        return hints && std::pair(level, stage) >= furthest;
    }
};

/// How much one of GameInfo::cameras counts in a view, from 0 to 1. A change eases in and out.
[[nodiscard]] float camera_share(const View& view, std::size_t camera);

/// On for the first half of every `period` ticks; always on for a player who wants no flashing.
[[nodiscard]] bool blink(const View& view, std::uint32_t ticks, std::uint32_t period = 30);

/// `text` with each Button in braces, such as {up} or {fire_2}, replaced by the device's name for
/// it.
[[nodiscard]] Label with_button_names(std::string_view text, const ButtonNames& buttons);

/// How an autopilot plays. game/pilot.hpp has the usual three.
struct Skill {
    /// Whether it takes risks for points, with every mechanic, or plays to survive.
    bool for_score = false;
    /// What a late pilot has pressed already, which the game has yet to be given.
    std::span<const Input> pending{};
    /// How it misjudges its own place, as a share of the worst that a beginner would.
    Vec3 error{};
};

/// One game, with its content loaded and a run in progress.
class Game {
public:
    Game() = default;
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    virtual ~Game() = default;

    /// Begins a new run.
    virtual void start(const Setup& setup) = 0;

    /// Advances by a sixtieth of a second. Once the run is over, the wreckage goes on settling.
    virtual void tick(const Input& input) = 0;

    /// What a pilot would press now, or once its pending inputs have been played.
    [[nodiscard]] virtual Input autopilot(const Skill& skill) const = 0;
    [[nodiscard]] Input autopilot() const { return autopilot({}); }

    /// The score and so on.
    [[nodiscard]] virtual Status status() const = 0;

    /// The run's figures so far and, once it is over, why it ended.
    [[nodiscard]] virtual Outcome outcome() const { return {}; }

    /// From when a level has been won until the next begins: the medal that it earned, as "bronze",
    /// "silver", "gold" or "ace". Otherwise "". A career records the best of each level.
    [[nodiscard]] virtual std::string_view medal() const { return {}; }

    /// Only in a game that is made of others: the one whose sounds and controls it has now.
    [[nodiscard]] virtual const GameInfo* leg() const { return nullptr; }

    /// How many levels of its content lead to its ending, or 0 if that is as GameInfo::levels has
    /// it.
    [[nodiscard]] virtual int level_count() const { return 0; }

    /// Where the player is.
    [[nodiscard]] virtual Marker player() const = 0;

    /// The tune and the engine that should be heard now.
    [[nodiscard]] virtual Ambience ambience() const = 0;

    /// The sounds of the last tick.
    [[nodiscard]] virtual std::span<const Cue> cues() const = 0;

    /// A hash of all that can affect the rest of the run, the same on every CPU.
    [[nodiscard]] virtual std::uint64_t state_hash() const = 0;

    /// Replaces `bytes` with a snapshot of the run, whose size is the same every time.
    virtual void save(std::vector<std::uint8_t>& bytes) const = 0;

    /// Continues from a snapshot, with the same future and the same pictures. Returns false, and
    /// changes nothing, if it is damaged or comes from another game or version.
    [[nodiscard]] virtual bool load(std::span<const std::uint8_t> bytes) = 0;

    /// Adds the present frame to a list that has been begun; it covers every pixel. The frame
    /// depends on the state alone, not on which frames were drawn before. With a DrawList::lag, it
    /// is of a moment between the last two ticks.
    virtual void render(DrawList& list, const View& view) const = 0;
};

/// The controls that a game reads besides the six that every device has, and how they may be
/// worked.
struct ControlScheme {
    /// Special, swap and the two turns. A pad gives its buttons those jobs only in such a game.
    bool extra_buttons = false;
    /// The second player's six: always, or only under a Choice that requires them.
    bool second_player = false;
    /// Whether the mouse's left and right buttons count as left and right. Each holds special too,
    /// so that a game can tell that its player has no button to spare.
    bool mouse_steers = false;
    /// Whether fire is a gun, which the auto-fire option may work. It must not work a jump.
    bool has_gun = false;
};

/// Controls that a run cannot be played without.
enum class Requirement : std::uint8_t { none, extra_buttons, second_player };

/// What a board ranks runs by. Under `time` each level has a board of its own, the player may pick
/// any that has been reached, and the button for rewind starts the run again.
enum class Ranking : std::uint8_t { score, time, none };

/// How the arcade treats runs under one value of a Choice that is ranked apart.
struct Terms {
    Ranking ranking = Ranking::score;
    /// The level that they start on, which must have been reached. They are not assisted for that.
    int level = 1;
    /// Whether it is the value that a new player is offered first, until they have won it.
    bool is_lesson = false;
};

/// Something that a game lets the player pick before a run, such as an aircraft.
struct Choice {
    /// A lower-case word for files, the command line and, in capitals, the screen.
    std::string_view name;
    /// Such words too, the usual one first. Replays hold positions, so new ones go at the end.
    std::span<const std::string_view> values;
    /// Whether scores under different values cannot be compared, and so are ranked apart.
    bool ranked_apart = false;
    /// What each value but the first requires.
    Requirement requirement = Requirement::none;
    /// Those of each value, if any has unusual ones.
    std::span<const Terms> terms{};

    [[nodiscard]] Terms terms_of(std::size_t value) const {
        return value < terms.size() ? terms[value] : Terms{};
    }
};

/// The terms of all that has been chosen, together.
[[nodiscard]] Terms terms_of(std::span<const Choice> choices, const Chosen& chosen);

/// Such as "1:07.35".
[[nodiscard]] Label race_time(int ticks);

/// A game's entry in the arcade's list.
struct GameInfo {
    /// For the command line, such as "fortress".
    std::string_view name;
    /// For the screen.
    std::string_view title;
    /// One sentence about it.
    std::string_view summary;
    /// The names of its cameras, the usual one first.
    std::span<const std::string_view> cameras;
    /// The names of a level's stages, in order.
    std::span<const std::string_view> stages{};
    /// A few short lines for the screen, which may name buttons as with_button_names describes.
    std::span<const std::string_view> how_to_play{};
    /// The assets that decide how a run goes; one that ends in "/" stands for all in that folder.
    /// A replay carries these files, and is played with the art of the day. So no other file may
    /// affect a run: collision sizes belong in these, and not in the models.
    std::span<const std::string_view> rule_files{};
    /// Loads the game and starts it with the default Setup. It keeps no reference to `assets`.
    /// Throws a ContentError if a file is wrong.
    std::function<std::unique_ptr<Game>(const Assets& assets)> create{};
    /// At most four; Setup::chosen answers them.
    std::span<const Choice> choices{};
    /// The names of its levels, in order, if they have any.
    std::span<const std::string_view> levels{};
    ControlScheme controls{};
    /// In place of `levels`, for a game whose rules name them, so that a mod can add one.
    std::vector<std::string> (*read_levels)(const Assets& assets) = nullptr;

    /// The names of its levels, by either means.
    [[nodiscard]] std::vector<std::string> level_names(const Assets& assets) const {
        return read_levels != nullptr ? read_levels(assets)
                                      : std::vector<std::string>(levels.begin(), levels.end());
    }
};

/// How many levels lead to a game's ending: at least one.
[[nodiscard]] int levels_of(const GameInfo& info, const Game& game);

} // namespace halfspace
