// All the art in a game's folder, loaded in one line and drawn by name. See docs/make/kit.md.
#pragma once

#include "draw/backdrop.hpp"
#include "draw/clip_file.hpp"
#include "draw/voxel_walls.hpp"
#include "game/feedback.hpp"
#include "world/body.hpp"

#include <initializer_list>

namespace halfspace {

/// The models.toml, effects.toml and view.toml of a folder, and its clips.toml if it has one.
class Artwork {
public:
    /// `cameras` are the names in GameInfo, and `needs` those of the models, clips, tags and
    /// effects that the game asks for. Throws a ContentError if a file is wrong or lacks one.
    Artwork(const Assets& assets, const std::string& folder,
            std::span<const std::string_view> cameras,
            std::initializer_list<std::string_view> needs);

    Palette palette;
    Hues hues{palette};
    /// Their frames show the folder's models.
    ClipSet clips;

    /// Sets off the effect with a name, if there is one, and the sound of that name, which is heard
    /// from where it is on the screen. The name must last as long as the game.
    void play(Feedback& feedback, std::string_view name, Vec3 position) const;

    /// The scene of a level, counted from 1. They take turns.
    [[nodiscard]] const Backdrop& scene(int level) const;

private:
    friend class Brush;

    // A model, with the light and the shadow that go with it.
    struct Figure {
        Mesh mesh;
        Color glow = 0;
        float glow_radius = 0;
        float shadow_radius = 0;
        /// Its front alone, if that is to stand in for it in a small picture.
        std::optional<Mesh> sprite{};
    };
    // A camera, and the least width that it must show.
    struct Framing {
        Camera camera;
        float width = 0;
    };
    struct Jolt {
        std::string effect;
        float rumble = 0;
    };

    void read_view(const Toml& file, const ModelSet& models,
                   std::span<const std::string_view> cameras);

    EffectSet effects_;
    /// In the order of effects_.
    std::vector<Jolt> jolts_;
    std::vector<std::string> model_names_;
    std::vector<Figure> figures_;
    std::vector<Framing> cameras_;
    std::vector<Backdrop> scenes_;
};

/// Draws one frame with an Artwork.
class Brush {
public:
    /// Points the camera, and draws the level's scene and the effects.
    Brush(const Artwork& art, DrawList& list, const View& view, const Effects& effects, int level,
          int ticks);

    /// Draws the clip with a name, as it is `ticks` after its start, or else the model.
    void draw(std::string_view name, const Pose& pose, int ticks = 0,
              const Finish& finish = {}) const;

    /// The same for an object, whose clip began when it did.
    void draw(std::string_view name, const Body& body) const { draw(name, body.pose(), body.age); }

    /// Draws an animation of the Artwork's clips.
    void draw(const Animation& animation, const Pose& pose, const Finish& finish = {}) const;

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

} // namespace halfspace
