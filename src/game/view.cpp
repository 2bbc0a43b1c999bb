#include "game/view.hpp"

#include <algorithm>

namespace halfspace {

Camera view_camera(const View& view, std::span<const Camera> cameras, Vec3 shake) {
    const auto numbered = [&](std::size_t index) {
        return cameras[std::min(index, cameras.size() - 1)];
    };
    Camera camera = numbered(view.camera);
    if (view.camera_blend < 1) {
        camera = mix(numbered(view.previous_camera), camera, smooth_step(view.camera_blend));
    }
    camera.focus += view.reduce_shake ? Vec3{} : shake;
    return camera;
}

} // namespace halfspace
