// The half of the kit that draws. A game's paint() is handed a KitFrame, which holds all that one
// frame needs: the world to show, the art to show it with, the player's View, a Brush for models,
// a Dashboard for the HUD, and the DrawList beneath them for anything else.
#pragma once

#include "draw/fog.hpp"
#include "game/artwork.hpp"
#include "game/dashboard.hpp"

namespace halfspace {

/// Draws an Artwork's models and clips by name.
class Brush {
public:
    Brush(const Artwork& art, DrawList& list, const View& view)
        : art_(art), list_(list), view_(view) {}

    /// Draws the clip with a name, as it is `ticks` after its start, or else the model.
    void draw(std::string_view name, const Pose& pose, int ticks = 0,
              const Finish& finish = {}) const;

    /// The same for an object, whose clip began when it did.
    void draw(std::string_view name, const Body& body) const { draw(name, body.pose(), body.age); }

    /// Draws an animation of the Artwork's clips.
    void draw(const Animation& animation, const Pose& pose, const Finish& finish = {}) const;

    /// Draws the sprite with a name over the scene, `height` dots high, with its middle at
    /// `centre`.
    void draw_flat(std::string_view name, Vec2 centre, float height,
                   const Finish& finish = {}) const;

    /// Draws a wall in the shades of the ramp with a name.
    void draw(const VoxelWall& wall, const Body& body, std::string_view ramp) const;

    /// Draws a see-through copy of the player where the View's ghost is, if there is one.
    void draw_ghost(std::string_view name) const;

private:
    void draw(const Artwork::Figure& figure, const Pose& pose, const Look& look) const;

    const Artwork& art_;
    DrawList& list_;
    const View& view_;
};

/// What every game's frame has.
struct FrameContext {
    DrawList& list;
    const View& view;
    const Artwork& artwork;
    const Effects& effects;
    /// The world's.
    std::uint32_t ticks;
    const Hues& hues = artwork.hues;
    Brush brush{artwork, list, view};
    Dashboard dashboard{list, view, hues, ticks};

    /// The camera that the View asks for, from one for each of GameInfo::cameras. It takes a share
    /// `shake` of the effects' shake, unless the player would rather not.
    [[nodiscard]] Camera camera(std::span<const Camera> cameras, float shake = 1) const;

    /// Draws the effects under way, once the list has its camera.
    void draw_effects() const { artwork.effects.draw(list, effects); }

    /// On for the first half of every `period` ticks; always on for a player who wants no flashing.
    [[nodiscard]] bool blink(std::uint32_t period = 30) const {
        return halfspace::blink(view, ticks, period);
    }
};

/// One game's frame. Its painters may derive from this.
template <class World, class Rules, class Art = SceneArt>
struct KitFrame : FrameContext {
    const World& world;
    const Rules& rules;
    const Art& art;
};

} // namespace halfspace
