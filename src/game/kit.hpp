// The one way to write a game, and the one include that a small one needs. A game is three things:
//
//     World   all that changes, as one plain struct
//     Rules   the numbers that decide a run, read from TOML (game/rules.hpp)
//     Art     models, effects and scenes, which cannot change it (game/artwork.hpp)
//
// KitGame joins them to the arcade. The game changes its world in update(), which is handed a
// KitTick (game/tick.hpp), and draws it in paint(), which is handed a KitFrame (game/frame.hpp).
// docs/make/make-a-game.md builds one from nothing, and docs/make/kit.md lists the parts.
#pragma once

#include "content/error.hpp"
#include "game/frame.hpp"
#include "game/world_game.hpp"

#include <typeinfo>

namespace halfspace {

/// `World` has the members `status`, `difficulty`, `random` and `ticks`, and most have `objects`.
/// This seeds it, counts its ticks and ends the run with the last life. A game adds player(),
/// pilot() and the three functions marked below.
///
/// With SceneArt, the cameras and the scenery come from view.toml. With an Art of its own, derived
/// from Artwork, a game points the camera and draws everything in paint().
template <class World, class Rules, class Art = SceneArt>
class KitGame : public WorldGame<World> {
public:
    using Tick = KitTick<World, Rules>;
    using Frame = KitFrame<World, Rules, Art>;

    [[nodiscard]] Ambience ambience() const override { return {}; }

    /// Games that were loaded from the same files may share these, as a run and its ghost do.
    const Rules& rules;
    const Art& art;

protected:
    /// Reads the first of info.rule_files and the art in the folder info.name, or throws a
    /// ContentError. `format` is as for WorldGame, and `needs` as for SceneArt.
    KitGame(const Assets& assets, const GameInfo& info, std::string_view format, Names needs)
        : KitGame(format, load_rules_and_art(assets, info, needs)) {}

    /// The same, for an Art that is made from the Assets and the Rules.
    KitGame(const Assets& assets, const GameInfo& info, std::string_view format)
        : KitGame(format, load_rules_and_art(assets, info)) {}

    /// Required: gives a new world its lives and its first objects.
    virtual void prepare(World& world, const Setup& setup) const = 0;
    /// Required: one tick.
    virtual void update(const Tick& tick) const = 0;
    /// Required: the objects and the HUD.
    virtual void paint(const Frame& frame) const = 0;

    /// The point that SceneArt's cameras are measured from. To follow the player, give its place.
    [[nodiscard]] virtual Vec3 camera_origin(const World& /*world*/) const { return {}; }

    /// Which of SceneArt's scenes to show, from 1. Past the last, they begin again.
    [[nodiscard]] virtual int scene_number(const World& world) const { return world.status.level; }

    /// Whether the run is over, after a tick.
    [[nodiscard]] virtual bool is_over(const World& world) const {
        return world.status.over || world.status.lives <= 0;
    }

    /// A game whose world holds an index or a divisor adds its own checks to these.
    [[nodiscard]] bool accepts(const World& world) const override {
        return within_limits(world, 1e8F) && world.status.level >= 1;
    }

private:
    struct RulesAndArt {
        RulesAndArt(const Assets& assets, const GameInfo& info, Names needs)
            : rules(load_rules<Rules>(assets, info.rule_files.front())), art(assets, info, needs) {}
        RulesAndArt(const Assets& assets, const GameInfo& info)
            : rules(load_rules<Rules>(assets, info.rule_files.front())), art(assets, rules) {}

        const Rules rules;
        const Art art;
    };

    KitGame(std::string_view format, std::shared_ptr<const void> loaded)
        : WorldGame<World>(format), rules(static_cast<const RulesAndArt*>(loaded.get())->rules),
          art(static_cast<const RulesAndArt*>(loaded.get())->art), loaded_(std::move(loaded)) {}

    template <class... Needs>
    static std::shared_ptr<const void> load_rules_and_art(const Assets& assets,
                                                          const GameInfo& info, Needs... needs) {
        return assets.load_once(std::string(info.name) + typeid(RulesAndArt).name(), [&] {
            return std::make_shared<const RulesAndArt>(assets, info, needs...);
        });
    }

    void begin(World& world, const Setup& setup) const final {
        world.status.level = std::clamp(setup.level, 1, 1'000'000);
        world.difficulty = std::min(setup.difficulty, Difficulty::hard);
        world.random = {setup.seed};
        prepare(world, setup);
    }

    void step(World& world, const Input& input, Feedback& feedback) const final {
        ++world.ticks;
        Listener listener;
        if constexpr (std::is_same_v<Art, SceneArt>) {
            listener = art.listener(camera_origin(world));
        }
        update({world, rules, input, feedback, art.index, listener});
        world.status.over = is_over(world);
    }

    void draw(const World& world, const Effects& effects, DrawList& list,
              const View& view) const final {
        const Frame frame{
            {list, view, art, effects, static_cast<std::uint32_t>(world.ticks)}, world, rules, art};
        if constexpr (std::is_same_v<Art, SceneArt>) {
            art.draw_scene(frame, scene_number(world), camera_origin(world));
        }
        paint(frame);
    }

    std::shared_ptr<const void> loaded_;
};

} // namespace halfspace
