// The half of the kit that a game's logic uses. It knows nothing of drawing. The logic is handed a
// KitTick sixty times a second: it changes the world by the rules and the input, and asks for
// effects and sounds by name, which it can never read back.
#pragma once

#include "game/rules.hpp"
#include "math/letters.hpp"
#include "world/animation.hpp"
#include "world/effects.hpp"
#include "world/limits.hpp"
#include "world/objects.hpp"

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

/// The same, among names that were read from a file.
template <class Enum>
[[nodiscard]] std::string_view name_of(Enum value, const std::vector<std::string>& names) {
    return names[static_cast<std::size_t>(value)];
}

/// For Game::player: where a body is, or an invisible Marker if it is null.
[[nodiscard]] constexpr Marker marker_of(const Body* body) {
    return body != nullptr ? Marker{body->position, body->attitude, true} : Marker{};
}

/// For WorldGame::misjudge: removes the objects of some kinds that a late pilot has not seen yet.
template <class... Kinds, class List>
void overlook_new(List& objects, const Skill& skill) {
    objects.each([&](const OneOf<Kinds...> auto&, const Body& body) {
        if (body.age < static_cast<int>(skill.pending.size())) {
            objects.remove(body.self);
        }
    });
}

/// The effects under way and the sounds of this tick. Logic writes to it and never reads it.
class Feedback {
public:
    Effects effects;

    /// Asks for a sound, by a name that lasts as long as the game. A tick keeps the first 16.
    void sound(std::string_view name, float pan = 0, float rumble = 0) {
        cues_.add({name, clamp(pan, -1, 1), clamp(rumble, 0, 1)});
    }

    /// The sounds asked for since the last silence().
    [[nodiscard]] std::span<const Cue> cues() const { return cues_.all(); }

    /// Forgets the sounds.
    void silence() { cues_.clear(); }

private:
    Few<Cue, 16> cues_;
};

/// What logic may know of a game's art.
struct ArtIndex {
    /// By Effect: its name, and how hard it shakes a pad.
    std::vector<std::string> effects{};
    std::vector<float> rumbles{};
    Clips clips{};

    /// The effect with a name, if there is one.
    [[nodiscard]] std::optional<Effect> find(std::string_view name) const {
        const std::size_t index =
            position_where(effects, [&](const std::string& it) { return same_letters(it, name); });
        return index < effects.size() ? std::optional(static_cast<Effect>(index)) : std::nullopt;
    }
};

/// Where sounds are heard from: the x of the middle of the picture, and its width.
struct Listener {
    float x = 0;
    float width = 1e9F;
};

/// A world's object list, or a null pointer if it has none.
template <class World>
[[nodiscard]] constexpr decltype(auto) objects_of(World& world) {
    if constexpr (requires { world.objects; }) {
        return (world.objects);
    } else {
        return nullptr;
    }
}

/// What a game has to hand in a tick. Names must last as long as the game.
template <class World, class Rules>
struct KitTick {
    World& world;
    const Rules& rules;
    Input input;
    Feedback& feedback;
    const ArtIndex& art;
    Listener listener{};
    Status& status = world.status;
    decltype(objects_of(world)) objects = objects_of(world);

    /// Sets off the effect with a name, if there is one. Its particles take on `velocity`.
    void burst(std::string_view name, Vec3 position, Vec3 velocity = {}) const {
        if (const std::optional<Effect> effect = art.find(name)) {
            feedback.effects.burst(*effect, position, velocity);
        }
    }

    /// The same, with the sound of that name, which is heard from where it is in the picture.
    void play(std::string_view name, Vec3 position) const {
        burst(name, position);
        const std::optional<Effect> effect = art.find(name);
        feedback.sound(name, (position.x - listener.x) / listener.width,
                       effect ? art.rumbles[static_cast<std::size_t>(*effect)] : 0);
    }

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

} // namespace halfspace
