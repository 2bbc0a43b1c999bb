// What effects look like. A game's effects.toml describes each as a few emitters of particles and a
// shake of the camera; an EffectSet reads that file, and draws the bursts of world/effects.hpp.
#pragma once

#include "content/image/palette.hpp"
#include "draw/draw_list.hpp"
#include "world/effects.hpp"

namespace halfspace {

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

    /// Their names, in order.
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
    /// How far one shakes the camera at first, in world units.
    [[nodiscard]] float shake(Effect effect) const {
        return recipes_[static_cast<std::size_t>(effect)].shake;
    }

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
