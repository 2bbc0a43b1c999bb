// A player's go at a game: recorded, rewindable, and raced against the best so far.
#pragma once

#include "arcade/session/cabinet.hpp"
#include "arcade/session/camera_switch.hpp"
#include "arcade/session/offer.hpp"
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
};

/// Loads a game and starts it. Throws if the content is wrong, or there is no such level.
[[nodiscard]] std::unique_ptr<Game> start_game(const GameInfo& info, const Assets& assets,
                                               const Setup& setup);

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
    [[nodiscard]] int rewindable() const { return recorded_ ? rewinder_.available() : 0; }

    /// Saves the try as it stands, and its score under the player's initials, unless that has
    /// been done. Returns its place on board(), or 0.
    int save();

    /// Whether it has been played since it was last saved.
    [[nodiscard]] bool unsaved() const { return unsaved_; }

    /// Saves, and begins another try.
    void retry();

    /// Goes on with the cabinet's new content, from the same moment if that still fits and else
    /// from the start of the stage. New rules end the recording, which is saved as it stands.
    void reload();

    /// The top ten that the try competes in.
    [[nodiscard]] Board board() const { return board_of(replay(), day_, info().choices); }

    /// The place on board() that the try would take as it stands, or 0.
    [[nodiscard]] int place_earned() const;

    /// Whether its replay is whole. It is not after loading a save state that had no room for
    /// it, or after the rules have changed, and then the try can be neither rewound nor saved.
    [[nodiscard]] bool recorded() const { return recorded_; }

    /// Saves or loads the try.
    void keep(Archive& archive);

    /// What is being played, the game itself, and its recording.
    [[nodiscard]] const GameInfo& info() const { return *plan_.game; }
    [[nodiscard]] const Game& game() const { return *game_; }
    [[nodiscard]] const Replay& replay() const { return recorder_.replay(); }

    /// The controls that it uses.
    [[nodiscard]] Needs needs() const { return needs_of(info(), plan_.setup.chosen); }

    /// Adds the game's picture.
    void draw(DrawList& list);

private:
    void begin();
    void choose_ghost();
    bool follow(const Score& score);
    void keep_ghost(Archive& archive);
    void hear();
    void load_game(Archive& archive);

    Cabinet& cabinet_;
    RunPlan plan_;
    std::unique_ptr<Game> game_;
    Recorder recorder_;
    Rewinder rewinder_;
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
    bool recorded_ = true;
    int rank_ = 0;
    /// For Score::attempt.
    std::uint32_t attempt_ = 0;
};

} // namespace halfspace
