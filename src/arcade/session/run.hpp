// A Run is a player's go at one game, try after try. It feeds their input to the Game, records it,
// rewinds it, races it against the best run so far, and saves its score: every half minute, on
// autosave(), and for good on save(). The play page owns one, and the pages over it act on it.
#pragma once

#include "arcade/session/cabinet.hpp"
#include "arcade/session/camera_switch.hpp"
#include "records/replay/playback.hpp"
#include "records/replay/recorder.hpp"

namespace halfspace {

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
    Run(Cabinet& cabinet, const RunPlan& plan);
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
    [[nodiscard]] int rewindable() const { return recorded() ? rewinder_.available() : 0; }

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

    /// Goes on with the cabinet's new content, from the same moment if that still fits and else
    /// from the start of the stage. New rules end the recording, which is saved as it stands.
    void reload();

    /// The top ten that the try competes in.
    [[nodiscard]] Board board() const { return board_of(replay(), day_, info().choices, rules_); }

    /// Whether its replay is whole, so that it can be watched and rewound.
    [[nodiscard]] bool recorded() const { return recording_ == Recording::whole; }

    /// Whether its score counts.
    [[nodiscard]] bool scored() const { return recording_ != Recording::none; }

    /// The try's score as it stands.
    [[nodiscard]] Score score() const;

    /// Saves or loads the try.
    void serialize(Archive& archive);

    /// What is being played, the game itself, and its recording.
    [[nodiscard]] const GameInfo& info() const { return *plan_.game; }
    [[nodiscard]] const Game& game() const { return *game_; }
    [[nodiscard]] const Replay& replay() const { return recorder_.replay(); }

    /// The controls that it uses.
    [[nodiscard]] ControlScheme controls() const;

    /// Adds the game's picture.
    void draw(DrawList& list);

private:
    void begin();
    void choose_ghost();
    bool follow(const Score& score);
    void hear();
    void restart_stage(const Status& from);
    void load_game(Archive& archive, std::span<const std::uint8_t> snapshot, int rewindable_ticks);
    void load_ghost(const std::string& file);

    Cabinet& cabinet_;
    RunPlan plan_;
    std::unique_ptr<Game> game_;
    Recorder recorder_;
    Rewinder rewinder_;
    RuleSet rules_ = cabinet_.rules(info());
    std::optional<Ghost> ghost_;
    std::string ghost_file_;
    /// The top score of board() when the try began.
    int best_score_ = 0;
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
};

} // namespace halfspace
