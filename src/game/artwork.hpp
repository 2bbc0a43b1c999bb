// A game's art: all in its folder of assets that cannot change a run. Artwork loads what every game
// has, which is the palette, models.toml and effects.toml. A small game uses SceneArt, which adds
// clips, cameras and scenery from files; a large one derives from Artwork and adds its own.
#pragma once

#include "draw/backdrop.hpp"
#include "draw/effects.hpp"
#include "game/tick.hpp"

#include <initializer_list>

namespace halfspace {

struct FrameContext;

/// Names of things in a game's art.
using Names = std::initializer_list<std::string_view>;

/// The palette, and the models and effects of a folder.
struct Artwork {
    /// A lit model, with the glow and the shadow that a Brush gives it.
    struct Figure {
        Mesh mesh;
        Color glow = 0;
        float glow_radius = 0;
        float shadow_radius = 0;
        /// Its front alone, if that is to stand in for it at low detail.
        std::optional<Mesh> sprite{};
    };

    /// `needed_effects` are those that the logic sets off. Throws a ContentError if a file is wrong
    /// or lacks one.
    Artwork(const Assets& assets, std::string_view folder, Names needed_effects,
            const Light& light = {});
    Artwork(const Artwork&) = delete;
    Artwork& operator=(const Artwork&) = delete;

    /// The model with a name in code, or the one that a string in a file names, ready to draw. Each
    /// throws a ContentError if there is none, so look them up as the art loads.
    [[nodiscard]] const Mesh& mesh(std::string_view name) const {
        return figures[models.index(name)].mesh;
    }
    [[nodiscard]] const Mesh& mesh(const Toml& name) const {
        return figures[name.choice(models.names)].mesh;
    }

    /// Throws a ContentError, at a table of the rules, if there is no model with the name it gave.
    void require_model(std::string_view name, const Toml& table) const;

    Palette palette;
    Hues hues{palette};
    EffectSet effects;
    ModelSet models;
    /// One for each of the models.
    std::vector<Figure> figures;
    ArtIndex index;
};

/// Artwork with the cameras and scenes of the folder's view.toml, and its clips.toml if it has one.
class SceneArt : public Artwork {
public:
    /// `needs` names the models, clips, tags and effects that the game asks for. Throws a
    /// ContentError if a file is wrong or lacks one.
    SceneArt(const Assets& assets, const GameInfo& info, Names needs);

    /// The scene of a level, counted from 1. They take turns.
    [[nodiscard]] const Backdrop& scene(int level) const;

    /// Points the camera, measured from `origin`, and draws the effects and the level's scene.
    void draw_scene(const FrameContext& frame, int level, Vec3 origin) const;

    /// Where the first camera hears from.
    [[nodiscard]] Listener listener(Vec3 origin) const {
        return {origin.x + cameras_.front().camera.focus.x, cameras_.front().width};
    }

private:
    // A camera, and the least width that it must show.
    struct Framing {
        Camera camera;
        float width = 0;
    };

    SceneArt(const Assets& assets, const GameInfo& info, const Toml& view);

    std::vector<Framing> cameras_;
    std::vector<Backdrop> scenes_;
};

} // namespace halfspace
