// One include for a small game, and the base that does what every small game does. See
// docs/make/kit.md.
#pragma once

#include "content/error.hpp"
#include "game/artwork.hpp"
#include "game/dashboard.hpp"
#include "game/rules.hpp"
#include "game/view.hpp"
#include "game/world_game.hpp"
#include "world/limits.hpp"
#include "world/search.hpp"

namespace halfspace {

/// The body of a round object.
[[nodiscard]] constexpr Body ball(Vec3 position, float radius, Team team = Team::neutral,
                                  Vec3 velocity = {}, int lifetime = 0) {
    return {.position = position,
            .velocity = velocity,
            .shape = sphere(radius),
            .team = team,
            .lifetime = lifetime};
}

/// The body of a shot, which starts from its owner and is on the same team.
[[nodiscard]] constexpr Body shot_from(const Body& owner, float radius, Vec3 velocity,
                                       int lifetime) {
    Body body = ball(owner.position, radius, owner.team, velocity, lifetime);
    body.owner = owner.self;
    return body;
}

/// The one of `names` that is in an enumerator's position.
template <class Enum>
[[nodiscard]] constexpr std::string_view name_of(Enum value,
                                                 std::span<const std::string_view> names) {
    return names[static_cast<std::size_t>(value)];
}

/// For Game::player: where a body is, or an invisible Marker if it is null.
[[nodiscard]] constexpr Marker marker_of(const Body* body) {
    return body != nullptr ? Marker{body->position, body->attitude, true} : Marker{};
}

/// What a KitGame has to hand in a tick. Its logic derives from this.
template <class World, class Rules>
struct KitTick {
    World& world;
    const Rules& rules;
    const Artwork& art;
    const Input& input;
    Feedback& feedback;
    Status& status = world.status;
    decltype(World::objects)& objects = world.objects;

    /// Sets off the effect and the sound with a name.
    void play(std::string_view name, Vec3 position) const { art.play(feedback, name, position); }

    /// Removes an object, with the effect and the sound of a name.
    void spend(const Body& body, std::string_view name) const {
        play(name, body.position);
        objects.remove(body.self);
    }

    /// The same for a player, at the cost of a life.
    void lose_life(const Body& body, std::string_view name) const {
        spend(body, name);
        --status.lives;
        ++status.deaths;
    }

    /// Scores points, which float up from where they were earned.
    void earn(int points, Vec3 position) const {
        status.add_score(points);
        feedback.effects.popup(points, position);
    }
};

/// What a KitGame has to hand in a frame. The scene and the effects are already drawn.
template <class World, class Rules>
struct KitFrame {
    const World& world;
    const Rules& rules;
    const Artwork& art;
    const View& view;
    const Brush& brush;
    const Dashboard& dashboard;
};

/// A WorldGame with a file of rules and a folder of art. Its World has the members `status`,
/// `difficulty`, `random`, `int ticks` and `objects`. This seeds the world, counts its ticks, ends
/// the run with the last life, and shows that. A game adds player(), pilot() and the three
/// functions marked below.
template <class World, class Rules>
class KitGame : public WorldGame<World> {
public:
    using Tick = KitTick<World, Rules>;
    using Frame = KitFrame<World, Rules>;

    [[nodiscard]] Ambience ambience() const override { return {}; }

    const Rules rules;
    const Artwork art;

protected:
    /// Reads the first of info.rule_files and the art in the folder info.name, or throws a
    /// ContentError. `format` is as for WorldGame, and `needs` as for Artwork.
    KitGame(const Assets& assets, const GameInfo& info, std::string_view format,
            std::initializer_list<std::string_view> needs)
        : WorldGame<World>(format), rules(load_rules<Rules>(assets, info.rule_files.front())),
          art(assets, std::string(info.name), info.cameras, needs) {
        // Artwork does without clips, but a world that holds an Animation cannot.
        for (const std::string_view path : info.rule_files) {
            if (!path.ends_with('/') && !assets.contains(path)) {
                throw ContentError(path, 0, "the game needs this file");
            }
        }
    }

    /// Required: gives a new world its lives and its first objects.
    virtual void prepare(World& world, const Setup& setup) const = 0;
    /// Required: one tick.
    virtual void update(const Tick& tick) const = 0;
    /// Required: the objects and the HUD.
    virtual void paint(const Frame& frame) const = 0;

    /// A game whose world holds an index or a divisor adds its own checks to these.
    [[nodiscard]] bool accepts(const World& world) const override {
        return within_limits(world) && world.status.level >= 1;
    }

private:
    void begin(World& world, const Setup& setup) const final {
        world.status.level = std::clamp(setup.level, 1, 1'000'000);
        world.difficulty = setup.difficulty;
        world.random = {setup.seed};
        prepare(world, setup);
    }

    void step(World& world, const Input& input, Feedback& feedback) const final {
        ++world.ticks;
        update({world, rules, art, input, feedback});
        world.status.over = world.status.lives <= 0;
    }

    void draw(const World& world, const Effects& effects, DrawList& list,
              const View& view) const final {
        const Brush brush(art, list, view, effects, world.status.level, world.ticks);
        const Dashboard dashboard(list, view, art.hues, static_cast<std::uint32_t>(world.ticks));
        paint({world, rules, art, view, brush, dashboard});
        if (world.status.over) {
            dashboard.game_over(world.status, this->can_retry());
        }
    }
};

} // namespace halfspace
