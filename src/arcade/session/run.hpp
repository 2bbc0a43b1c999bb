// A Run is a player's go at one game, try after try. It feeds their input to the Game, records it,
// rewinds it, races it against the best run so far, and saves its score: every half minute, on
// autosave(), and for good on save(). The play page owns one, and the pages over it act on it.
#pragma once

#include "arcade/session/session.hpp"
#include "game/game.hpp"
#include "records/replay/playback.hpp"
#include "records/replay/recorder.hpp"
#include "world/archive.hpp"

namespace halfspace {

/// What a game is given in its tick of this number: `input`, with the options for auto-fire and
/// for inverting applied.
[[nodiscard]] Input with_options(Input input, const Settings& settings, const ControlScheme& scheme,
                                 int tick);

/// Goes round a game's cameras. A move that has begun is finished first, so the view never jumps.
class CameraSwitch {
public:
    /// How long a move takes.
    static constexpr int move_ticks = 36;

    /// Starts on the camera at this place in the game's list.
    explicit CameraSwitch(const GameInfo& info, std::size_t first = 0)
        : names_(info.cameras), wanted_(first), to_(first), from_(first) {}

    /// Asks for the next camera, or for a step of -1 the one before.
    void turn(int step = 1) {
        wanted_ = (wanted_ + (step < 0 ? names_.size() - 1 : 1)) % names_.size();
    }

    /// Lets a tick pass, and returns whether the view has changed.
    bool tick() {
        if (age_ == move_ticks) {
            if (wanted_ == to_) {
                return false;
            }
            from_ = to_;
            to_ = wanted_;
            age_ = 0;
        }
        ++age_;
        return true;
    }

    /// The name of the camera that was last asked for.
    [[nodiscard]] std::string_view name() const { return names_[wanted_]; }

    /// `view`, seen from where the move has come to.
    [[nodiscard]] View aim(View view) const {
        view.camera = to_;
        view.previous_camera = from_;
        view.camera_blend = to_float(age_) / move_ticks;
        return view;
    }

    /// Saves or loads the move.
    void serialize(Archive& archive) {
        for (std::size_t* camera : {&wanted_, &to_, &from_}) {
            archive.place(*camera, names_.size());
        }
        archive.number(age_, 0, move_ticks);
    }

private:
    std::span<const std::string_view> names_;
    std::size_t wanted_;
    std::size_t to_;
    std::size_t from_;
    int age_ = move_ticks;
};

/// What a player has asked to play.
struct RunPlan {
    const GameInfo* game = nullptr;
    Setup setup{};
    /// Whether every try has the seed of `setup`, and not a new one.
    bool keep_seed = false;
    /// A position in the game's list of cameras.
    std::size_t camera = 0;
    /// For a daily run: the day whose seed it has, which may have ended since.
    std::optional<Date> day{};
    /// A run to race. Every try then has its setup, its seed and its rules, and it is the ghost.
    std::shared_ptr<const Replay> rival{};
    /// A friend's score on this seed, or 0.
    int to_beat = 0;
    /// The same, for one of the game's Career::rivals.
    const Rival* cpu = nullptr;
    /// The names of those of its Career::twists that are played with.
    std::vector<std::string> twists{};
};

/// Loads a game and starts it. Throws if the content is wrong, or there is no such level.
[[nodiscard]] std::unique_ptr<Game> start_game(const GameInfo& info, const Assets& assets,
                                               const Setup& setup);

/// How much of a try its replay holds.
enum class Recording : std::uint8_t {
    /// The rules changed under it, so it does not count.
    none,
    whole,
    /// It goes on from a save state that had no room for its beginning. It has only a score.
    partial,
};

/// One try after another at the same plan.
class Run {
public:
    /// Begins the first try. Throws as start_game does.
    Run(Session& session, const RunPlan& plan);
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;

    CameraSwitch camera;

    /// Lets a sixtieth of a second pass with `input`, as the player's settings alter it.
    void play(Input input);

    /// Lets the wreckage settle, once the game is over.
    void settle();

    /// Takes back a little more, for one tick of holding the button, or up to `ticks`.
    void rewind(int ticks = 3);

    /// How many ticks can still be taken back.
    [[nodiscard]] int rewindable() const {
        return recorded() && !timed() ? rewinder_.available() : 0;
    }

    /// Saves the try as it stands, and its score under the player's initials, unless that has
    /// been done. Returns its place on board(), or 0.
    int save();

    /// Puts initials to the try's score, and makes them the player's. Returns as save() does.
    int sign(std::string_view initials);

    /// Saves the score so far of a try that may go on, as at a pause.
    void autosave();

    /// What save() last returned for this try.
    [[nodiscard]] int rank() const { return scored() ? rank_ : 0; }

    /// Saves, and begins another try.
    void retry();

    /// Goes on with the session's new content, from the same moment if that still fits and else
    /// from the start of the stage. New rules end the recording, which is saved as it stands.
    void reload();

    /// The top ten that the try competes in.
    [[nodiscard]] Board board() const;

    /// How the arcade treats it, and whether that is by its time.
    [[nodiscard]] Terms terms() const { return terms_of(info().choices, plan_.setup.chosen); }
    [[nodiscard]] bool timed() const { return terms().ranking == Ranking::time; }
    /// Whether it is over, and was won.
    [[nodiscard]] bool is_won() const { return game_->status().over && game_->outcome().won; }
    /// Whether it has come through the ending of a game that goes on after it.
    [[nodiscard]] bool is_past_ending() const;

    /// Whether it is ranked with the runs that had help.
    [[nodiscard]] bool assisted() const { return practice_ || replay().assisted(info().choices); }

    /// Whether that is because it is a daily run, and not the day's first.
    [[nodiscard]] bool practice() const { return practice_; }

    /// The top score of board(), or its best time, when the try began; or 0.
    [[nodiscard]] int best() const { return best_; }

    /// The CPU rival that it races, or null.
    [[nodiscard]] const Rival* cpu() const { return plan_.cpu; }

    /// The challenges that the try has added to the career.
    [[nodiscard]] ChallengeSet gained() const { return gained_; }

    /// Whether its replay is whole, so that it can be watched and rewound.
    [[nodiscard]] bool recorded() const { return recording_ == Recording::whole; }

    /// Whether its score counts.
    [[nodiscard]] bool scored() const { return recording_ != Recording::none; }

    /// The try's score as it stands.
    [[nodiscard]] Score score() const;

    /// Only the board, the points, the time and the medal of that, which are quick to tell.
    [[nodiscard]] Score result() const;

    /// Saves or loads the try.
    void serialize(Archive& archive);

    /// What is being played, the game itself, and its recording.
    [[nodiscard]] const GameInfo& info() const { return *plan_.game; }
    [[nodiscard]] const Game& game() const { return *game_; }
    [[nodiscard]] const Replay& replay() const { return recorder_.replay(); }

    /// The score of the friend or the rival who is being raced, or 0.
    [[nodiscard]] int to_beat() const { return plan_.to_beat; }

    /// The controls that it uses.
    [[nodiscard]] ControlScheme controls() const;

    /// Adds the game's picture.
    void draw(DrawList& list);

private:
    void begin();
    void choose_ghost();
    bool follow(const Score& score);
    void hear();
    [[nodiscard]] bool is_on_daily_board() const;
    void follow_career();
    [[nodiscard]] Achievements achievements() const;
    void serialize_career(Archive& archive);
    void restart_stage(const Status& from);
    void load_game(Archive& archive, std::span<const std::uint8_t> snapshot, int rewindable_ticks);
    void load_ghost(const std::string& file);

    Session& session_;
    RunPlan plan_;
    std::unique_ptr<Game> game_;
    Recorder recorder_;
    Rewinder rewinder_;
    RuleSet rules_ = session_.rules(info());
    std::optional<Ghost> ghost_;
    std::string ghost_file_;
    int best_ = 0;
    /// The ticks at which it has entered a new level.
    std::vector<int> level_entries_;
    Date day_;
    /// At less than full speed: the part of a tick that is owed, in percent, and the buttons that
    /// were held since the game's last tick.
    int owed_ = 0;
    std::uint16_t unseen_buttons_ = 0;
    bool unsaved_ = false;
    Recording recording_ = Recording::whole;
    /// No part of a save state: it changes nothing that the player sees.
    int ticks_since_autosave_ = 0;
    int rank_ = 0;
    /// For Score::attempt.
    std::uint32_t attempt_ = 0;
    bool practice_ = false;
    ChallengeTracker tracker_{session_.career(info()).challenges};
    /// Those that were still to do when the try began. A front end that runs ahead plays a tick
    /// twice, so the career of the moment cannot say which are news.
    ChallengeSet undone_;
    ChallengeSet gained_;
};

} // namespace halfspace
