// The picture of fortress, apart from its HUD.
#pragma once

#include "draw/sky.hpp"
#include "fortress/cameras.hpp"
#include "fortress/painter.hpp"
#include "fortress/scenery.hpp"

namespace halfspace::fortress {

/// What is behind a stage.
struct Backdrop {
    /// A position in ViewRules::skies.
    std::size_t sky = 0;
    /// For the isometric camera, and for the others.
    Haze haze;
    Haze fog;
};

/// All of view.toml.
struct ViewRules {
    Cameras cameras;
    std::vector<Sky> skies{};
    /// One for each Stage.
    std::vector<Backdrop> backdrops{};
};

/// Sets the camera, and draws the sky, the scenery, the objects and the effects.
class Scene {
public:
    /// `data` must outlive it. Throws a ContentError if a file is wrong or a model is missing.
    Scene(const Assets& assets, const Data& data);

    /// Draws a world.
    void draw(DrawList& list, const World& world, const Effects& effects, const View& view) const;

private:
    /// The backdrop being left, the next, and how far the change has come.
    struct Turn {
        const Backdrop& from;
        const Backdrop& to;
        float share;
    };

    [[nodiscard]] Turn turn_at(const World& world) const;
    void draw_sky(const Frame& frame, const Camera& camera, const Turn& turn,
                  const std::optional<Cover>& floor) const;

    const Data& data_;
    ViewRules view_;
    Scenery scenery_;
    Props props_{data_.art};
};

} // namespace halfspace::fortress
