// Everything about a Game that is the same for all of them.
#pragma once

#include "game/feedback.hpp"
#include "math/float_mode.hpp"
#include "world/snapshot.hpp"

namespace halfspace {

/// A Game whose whole state is one plain struct, `World`, with a member `Status status`. It gives
/// hashes, snapshots, effects, sound cues and retry; a game adds player(), ambience() and the four
/// functions marked below.
template <class World>
class WorldGame : public Game {
public:
    static_assert(std::is_trivially_copyable_v<World>, "a world holds no pointers or containers");

    /// After a run ends, fire is ignored for this many ticks, so that the end is not missed.
    static constexpr int retry_delay = 40;

    /// The state of the run. Tests may arrange it as they please.
    [[nodiscard]] World& world() { return run_.world; }
    [[nodiscard]] const World& world() const { return run_.world; }

    void start(const Setup& setup) final {
        const StandardFloatMode mode;
        run_ = {.opening = {setup.seed, setup.level, setup.difficulty, setup.stage}};
        chosen_ = setup.chosen;
        feedback_ = {};
        begin(run_.world, setup);
    }

    void tick(const Input& input) final {
        const bool pressed = input.held(Button::fire) && !run_.fire_was_held;
        if (pressed && can_retry()) {
            const auto [seed, level, difficulty, stage] = run_.opening;
            start({seed, level, difficulty, stage, chosen_});
            return;
        }
        const StandardFloatMode mode;
        run_.fire_was_held = input.held(Button::fire);
        run_.ticks_over += status().over && !can_retry() ? 1 : 0;
        feedback_.silence();
        feedback_.effects.tick();
        step(run_.world, input, feedback_);
    }

    [[nodiscard]] Input autopilot() const final {
        const StandardFloatMode mode;
        return status().over ? Input{} : pilot(run_.world);
    }

    void render(DrawList& list, const View& view) const final {
        const StandardFloatMode mode;
        list.set_effect_options({.flashes = view.reduce_flashing, .scores = !view.hud});
        draw(run_.world, feedback_.effects, list, view);
    }

    [[nodiscard]] Status status() const final { return run_.world.status; }
    [[nodiscard]] std::span<const Cue> cues() const final { return feedback_.cues(); }
    [[nodiscard]] std::uint64_t state_hash() const final { return hash_state(run_); }

    void save(std::vector<std::uint8_t>& bytes) const final {
        save_state(Snapshot{run_, chosen_, feedback_.effects}, tag_, bytes);
    }

    [[nodiscard]] bool load(std::span<const std::uint8_t> bytes) final {
        Snapshot snapshot;
        if (!load_state(snapshot, tag_, bytes) || !accepts(snapshot.run.world)) {
            return false;
        }
        run_ = snapshot.run;
        chosen_ = snapshot.chosen;
        feedback_.effects = snapshot.effects;
        feedback_.silence();
        return true;
    }

protected:
    /// `format` marks snapshots, such as "fortress 1". Change it when World changes.
    explicit WorldGame(std::string_view format) {
        Hasher hasher;
        for (const char character : format) {
            hasher.put(static_cast<unsigned char>(character), 1);
        }
        tag_ = hasher.hash;
    }

    /// Whether fire would now start a new run, so that the screen can say so.
    [[nodiscard]] bool can_retry() const { return run_.ticks_over >= retry_delay; }

    /// Required: sets up a blank world.
    virtual void begin(World& world, const Setup& setup) const = 0;
    /// Required: one tick. It goes on being called after the run is over.
    virtual void step(World& world, const Input& input, Feedback& feedback) const = 0;
    /// Required: what a good player would press.
    [[nodiscard]] virtual Input pilot(const World& world) const = 0;
    /// Required: the picture.
    virtual void draw(const World& world, const Effects& effects, DrawList& list,
                      const View& view) const = 0;
    /// Whether a loaded world is safe to run: check whatever is used as an index or a loop's bound.
    [[nodiscard]] virtual bool accepts(const World& /*world*/) const { return true; }

private:
    // The state hash covers a Run. The choices stay out of it: what they change is in the world.
    struct Opening {
        std::uint64_t seed = 1;
        int level = 1;
        Difficulty difficulty = Difficulty::normal;
        int stage = 1;
    };
    struct Run {
        Opening opening{};
        World world{};
        int ticks_over = 0;
        bool fire_was_held = false;
    };
    struct Snapshot {
        Run run{};
        Chosen chosen{};
        Effects effects{};
    };

    Run run_;
    Chosen chosen_{};
    Feedback feedback_;
    std::uint64_t tag_ = 0;
};

/// For GameInfo::create: loads a game that is made from the Assets, and starts it.
template <class Kind>
[[nodiscard]] std::unique_ptr<Game> create_game(const Assets& assets) {
    auto game = std::make_unique<Kind>(assets);
    game->start({});
    return game;
}

} // namespace halfspace
