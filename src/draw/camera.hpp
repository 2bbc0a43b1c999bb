// One kind of camera for every view, from orthographic to wide perspective, so that a game can pass
// smoothly between any two. Describe one, and give it to DrawList::look.
#pragma once

#include "math/pose.hpp"

#include <halfspace/raster.hpp>

namespace halfspace {

/// A camera is described by what it frames, not by where its eye is. Changing `field_of_view`
/// alone keeps everything at the focus the same size, so a view can pass smoothly through 0.
struct Camera {
    /// The point in the middle of the picture.
    Vec3 focus{};
    /// The way the camera faces, as if it were a model.
    Attitude attitude{};
    /// World units from the bottom of the picture to the top, at the focus.
    float height = 100;
    /// Vertical, in degrees, under 180. 0 is orthographic.
    float field_of_view = 0;
    /// Things are drawn up to this far beyond the focus, and as far before it as the eye allows.
    float reach = 1000;
};

/// One over the distance from the eye to the focus: 0 for an orthographic camera.
[[nodiscard]] float convergence(const Camera& camera);

/// A perspective camera with its eye at a point, and its focus `distance` in front of that.
[[nodiscard]] Camera camera_at(Vec3 eye, Attitude attitude, float field_of_view, float distance);

/// The camera a share `t` of the way from one to another, turning the short way round.
[[nodiscard]] Camera mix(const Camera& from, const Camera& to, float t);

/// The camera for a picture that may be taller than it is wide. From the same eye, it then shows as
/// much across as it would in a square one, and more above and below.
[[nodiscard]] Camera fitted(Camera camera, float aspect);

/// The camera moved by under a pixel, so that the world's origin falls on a corner of a pixel.
/// Scenery then scrolls past an orthographic camera without its edges crawling.
[[nodiscard]] Camera snapped(Camera camera, int pixel_height);

/// From the world to clip space, for a picture `aspect` times as wide as it is high.
[[nodiscard]] raster::Matrix view_matrix(const Camera& camera, float aspect);

/// `matrix` for vertices given in the space of a model at `pose`. Its axes may have any length.
[[nodiscard]] raster::Matrix posed(const raster::Matrix& matrix, const Pose& pose);

} // namespace halfspace
