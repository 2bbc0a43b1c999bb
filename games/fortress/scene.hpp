// The picture of fortress, apart from its HUD.
#pragma once

#include "draw/sky.hpp"
#include "fortress/scenery.hpp"
#include "fortress/world.hpp"

namespace halfspace::fortress {

/// All of view.toml.
struct ViewRules {
    Attitude attitude;
    /// The least that the picture shows, in world units.
    Vec2 size;
    /// Where the floor under the rail appears, as shares of the picture from its top left.
    Vec2 anchor;
    Haze haze;
    Sky sky;
};

/// Sets the camera, and draws the sky, the map, the objects and the effects.
class Scene {
public:
    /// `data` must outlive it. Throws a ContentError if view.toml is wrong or a model is missing.
    Scene(const Assets& assets, const Data& data);

    /// The camera for a ship at `rail`, on a picture `aspect` times as wide as it is high.
    [[nodiscard]] Camera camera(float rail, float aspect) const;

    /// Draws a world.
    void draw(DrawList& list, const World& world, const Effects& effects) const;

private:
    class Painter;

    const Data& data_;
    ViewRules view_;
    Scenery scenery_;
    /// One for each model of models.toml.
    std::vector<Mesh> meshes_;
    std::size_t ship_ = data_.models.index("ship");
    std::size_t wreck_ = data_.models.index("wreck");
    Color shadow_ = with_alpha(Light{}.shadow, 0.88F);
    Color player_light_ = data_.palette.color("teal 3");
    Color player_glow_ = data_.palette.color("sky 2");
    Color danger_ = data_.palette.color("fire 2");
    Color danger_light_ = data_.palette.color("fire 4");
};

} // namespace halfspace::fortress
