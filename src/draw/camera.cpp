#include "draw/camera.hpp"

#include "math/trig.hpp"

#include <algorithm>

namespace halfspace {
namespace {

// The near plane stays this share of the way from the eye to the focus.
constexpr float nearest_share = 0.02F;

} // namespace

float convergence(const Camera& camera) {
    const float half_angle = camera.field_of_view / 2;
    return sin_deg(half_angle) / cos_deg(half_angle) / (camera.height / 2);
}

Camera camera_at(Vec3 eye, Attitude attitude, float field_of_view, float distance) {
    return {.focus = eye + rotation(attitude).forward * distance,
            .attitude = attitude,
            .height = 2 * distance * sin_deg(field_of_view / 2) / cos_deg(field_of_view / 2),
            .field_of_view = field_of_view};
}

Camera mix(const Camera& from, const Camera& to, float t) {
    return {.focus = mix(from.focus, to.focus, t),
            .attitude = mix_turns(from.attitude, to.attitude, t),
            .height = mix(from.height, to.height, t),
            .field_of_view = mix(from.field_of_view, to.field_of_view, t),
            .reach = mix(from.reach, to.reach, t)};
}

Camera fitted(Camera camera, float aspect) {
    if (aspect < 1) {
        const float half = camera.field_of_view / 2;
        camera.field_of_view = 2 * atan2_deg(sin_deg(half), cos_deg(half) * aspect);
        camera.height /= aspect;
    }
    return camera;
}

Camera snapped(Camera camera, int pixel_height) {
    const Rotation axes = rotation(camera.attitude);
    const float pixel = camera.height / to_float(pixel_height);
    for (const Vec3 axis : {axes.left, axes.up}) {
        const float pixels = dot(axis, camera.focus) / pixel;
        camera.focus += axis * ((std::floor(pixels + 0.5F) - pixels) * pixel);
    }
    return camera;
}

raster::Matrix view_matrix(const Camera& camera, float aspect) {
    const Rotation axes = rotation(camera.attitude);
    const float half_height = camera.height / 2;
    // w = 1 + convergence * depth, with depth measured from the focus. The eye is where w is 0,
    // which is infinitely far away in an orthographic view.
    const float convergence = halfspace::convergence(camera);
    const float before =
        convergence > 0 ? std::min(camera.reach, (1 - nearest_share) / convergence) : camera.reach;
    const float depth_scale = (1 + convergence * camera.reach) / (before + camera.reach);
    const auto row = [&](Vec3 axis, float at_focus) {
        return std::array{axis.x, axis.y, axis.z, at_focus - dot(axis, camera.focus)};
    };
    return {row(-axes.left / (half_height * aspect), 0), row(axes.up / half_height, 0),
            row(axes.forward * depth_scale, before * depth_scale),
            row(axes.forward * convergence, 1)};
}

raster::Matrix posed(const raster::Matrix& matrix, const Pose& pose) {
    raster::Matrix result = matrix;
    for (auto& row : result) {
        const Vec3 axis{row[0], row[1], row[2]};
        const Vec3 turned = pose.rotation.undo(axis);
        row = {turned.x, turned.y, turned.z, row[3] + dot(axis, pose.position)};
    }
    return result;
}

} // namespace halfspace
