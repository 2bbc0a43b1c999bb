// A Game whose whole state is one plain struct, which gives it hashes, snapshots and so rewind for
// nothing. It reads no files and draws nothing itself: games derive from KitGame, which adds those.
#pragma once

#include "draw/draw_list.hpp"
#include "game/tick.hpp"
#include "math/float_mode.hpp"
#include "math/hash.hpp"
#include "world/snapshot.hpp"
#include "world/tween.hpp"

namespace halfspace {

/// `World` has a member `Status status`. A game adds player(), ambience() and the four functions
/// marked below.
template <class World>
class WorldGame : public Game {
public:
    static_assert(std::is_trivially_copyable_v<World>, "a world holds no pointers or containers");

    /// The state of the run. Tests may arrange it as they please.
    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] const World& world() const { return world_; }

    void start(const Setup& setup) final {
        const StandardFloatMode mode;
        world_ = {};
        feedback_ = {};
        begin(world_, setup);
        has_before_ = false;
    }

    void tick(const Input& input) final {
        const StandardFloatMode mode;
        feedback_.silence();
        feedback_.effects.tick();
        before_ = world_;
        has_before_ = true;
        step(world_, input, feedback_);
    }

    using Game::autopilot;
    [[nodiscard]] Input autopilot(const Skill& skill) const final {
        const StandardFloatMode mode;
        const auto choose = [&](const World& world) {
            return world.status.over ? Input{} : skill.for_score ? expert(world) : pilot(world);
        };
        if (skill.pending.empty() && skill.error == Vec3{}) {
            return choose(world_);
        }
        // A late pilot knows what it has pressed and how things move, but not what the dice will
        // say.
        World seen = world_;
        if constexpr (requires { seen.random.bits(); }) {
            seen.random = {~seen.random.bits()};
        }
        Feedback unheard;
        for (const Input& input : skill.pending) {
            step(seen, input, unheard);
        }
        misjudge(seen, skill);
        return choose(seen);
    }

    void render(DrawList& list, const View& view) const final {
        const StandardFloatMode mode;
        list.set_effect_options({.flashes = view.reduce_flashing, .scores = !view.hud});
        const Status& then = before_.status;
        if (list.lag() > 0 && has_before_ && then.level == world_.status.level &&
            then.deaths == world_.status.deaths) {
            draw_between(list, view);
        } else {
            draw(world_, feedback_.effects, list, view);
        }
    }

    [[nodiscard]] Status status() const final { return world_.status; }
    [[nodiscard]] std::span<const Cue> cues() const final { return feedback_.cues(); }
    [[nodiscard]] std::uint64_t state_hash() const final { return hash_state(world_); }

    void save(std::vector<std::uint8_t>& bytes) const final {
        save_state(Snapshot{world_, feedback_.effects}, tag_, bytes);
    }

    [[nodiscard]] bool load(std::span<const std::uint8_t> bytes) final {
        Snapshot snapshot;
        if (!load_state(snapshot, tag_, bytes) || !accepts(snapshot.world)) {
            return false;
        }
        world_ = snapshot.world;
        has_before_ = false;
        feedback_.effects = snapshot.effects;
        feedback_.silence();
        return true;
    }

protected:
    /// `format` marks snapshots, such as "fortress 1". Change it when World changes.
    explicit WorldGame(std::string_view format) : tag_(hash_text(format)) {}

    /// Required: sets up a blank world.
    virtual void begin(World& world, const Setup& setup) const = 0;
    /// Required: one tick. It goes on being called after the run is over.
    virtual void step(World& world, const Input& input, Feedback& feedback) const = 0;
    /// Required: what a good player would press.
    [[nodiscard]] virtual Input pilot(const World& world) const = 0;
    /// What one would press who plays for score.
    [[nodiscard]] virtual Input expert(const World& world) const { return pilot(world); }
    /// Changes a copy of the world to what a beginner takes it for: moves the player by its error,
    /// and takes away the threats that are too new to have been seen.
    virtual void misjudge(World& /*seen*/, const Skill& /*skill*/) const {}
    /// Required: the picture.
    virtual void draw(const World& world, const Effects& effects, DrawList& list,
                      const View& view) const = 0;
    /// Takes a copy of the world part of a tick back, to be drawn on a fast display. A game adds
    /// whatever moves outside its object list.
    virtual void rewind_part(const Tween& tween, World& now, const World& before) const {
        if constexpr (requires { tween.bodies(now.objects, before.objects); }) {
            tween.bodies(now.objects, before.objects);
        }
    }
    /// The same for a ghost.
    virtual void rewind_ghost(const Tween& tween, Marker& now, const Marker& before) const {
        constexpr float longest_step = 8;
        tween.slide(now.position, before.position, longest_step);
        tween.turn(now.attitude, before.attitude);
    }
    /// Whether a loaded world is safe to run: check whatever is used as an index or a loop's bound.
    [[nodiscard]] virtual bool accepts(const World& /*world*/) const { return true; }

private:
    struct Snapshot {
        World world{};
        Effects effects{};
    };

    void draw_between(DrawList& list, View view) const {
        const Tween tween{list.lag()};
        World between = world_;
        rewind_part(tween, between, before_);
        if (view.ghost && view.ghost_before && view.ghost_before->visible) {
            rewind_ghost(tween, *view.ghost, *view.ghost_before);
        }
        draw(between, feedback_.effects, list, view);
    }

    World world_;
    /// The world a tick ago, unless it has been started or loaded since.
    World before_;
    bool has_before_ = false;
    Feedback feedback_;
    std::uint64_t tag_;
};

/// For GameInfo::create: loads a game that is made from the Assets, and starts it.
template <class Kind>
[[nodiscard]] std::unique_ptr<Game> create_game(const Assets& assets) {
    auto game = std::make_unique<Kind>(assets);
    game->start({});
    return game;
}

} // namespace halfspace
