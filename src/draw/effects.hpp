// Explosions, sparks, smoke, floating scores and shake. None of it can affect a game.
//
// Only the bursts are stored. Each particle is worked out from its burst's seed and age when it is
// drawn, so a tick costs next to nothing and any frame can be drawn without those before it.
#pragma once

#include "content/image/palette.hpp"
#include "draw/draw_list.hpp"

namespace halfspace {

/// A position in an EffectSet.
enum class Effect : std::uint16_t {};

/// One effect going off.
struct Burst {
    Effect effect{};
    Vec3 position{};
    /// Units a second, passed on to the particles.
    Vec3 velocity{};
    std::uint32_t seed = 0;
    /// In ticks, from 1. At 0 it shows nothing.
    std::uint16_t age = 0;
};

/// The effects under way. When it is full, a new one takes the place of the oldest.
struct Effects {
    /// A number floating up from where it was earned.
    struct Popup {
        int points = 0;
        Vec3 position{};
        std::uint16_t age = 0;
    };

    std::array<Burst, 48> bursts{};
    std::array<Popup, 8> popups{};
    std::uint32_t bursts_made = 0;
    std::uint32_t popups_made = 0;

    /// Sets off an effect.
    void burst(Effect effect, Vec3 position, Vec3 velocity = {});
    /// Floats a score.
    void popup(int points, Vec3 position);
    /// Makes everything a tick older.
    void tick();
};

/// A number of like particles, all thrown at once.
struct Emitter {
    /// What each particle is.
    enum class Form : std::uint8_t { flash, ring, flame, smoke, spark, debris, voxel };

    Form form = Form::spark;
    int count = 1;
    /// In world units.
    float size = 1;
    /// How far, at most, they are thrown.
    float spread = 0;
    /// How far they have risen by the end; they fall if it is negative.
    float rise = 0;
    /// In seconds: the longest life, and the longest wait before it.
    float life = 1;
    float delay = 0;
    /// Gone through in order over a life.
    std::vector<Color> colors{};
};

/// What each effect looks like.
class EffectSet {
public:
    /// Reads a file in which each table is an effect. Throws a ContentError if it is wrong.
    EffectSet(const Assets& assets, std::string_view path, const Palette& palette);

    /// The effect with a name. Throws a ContentError if there is none.
    [[nodiscard]] Effect operator[](std::string_view name) const;
    /// The effect that a string in a file names.
    [[nodiscard]] Effect operator[](const Toml& name) const { return name.choice<Effect>(names_); }

    /// Draws everything under way.
    void draw(DrawList& list, const Effects& effects) const;
    /// Draws one burst. With an age that goes round and round, that is a fire or a trail.
    void draw(DrawList& list, const Burst& burst) const;
    /// How far to move the camera in this tick.
    [[nodiscard]] Vec3 shake(const Effects& effects) const;

private:
    struct Recipe {
        float shake = 0;
        std::vector<Emitter> emitters{};
    };

    [[nodiscard]] const Recipe* find(const Burst& burst) const;

    std::string file_;
    std::vector<std::string> names_;
    std::vector<Recipe> recipes_;
    Color popup_color_;
};

} // namespace halfspace
