#include "game/frame.hpp"

#include "content/text/text.hpp"

#include <algorithm>

namespace halfspace {
namespace {

// A six-sided patch on the ground, which costs far less than a model's true shape.
void draw_blob_shadow(DrawList& list, Vec3 above, float radius) {
    constexpr std::array<Vec2, 6> rim{
        {{1, 0}, {0.55F, -0.6F}, {-0.55F, -0.6F}, {-1, 0}, {-0.55F, 0.6F}, {0.55F, 0.6F}}};
    const auto corner = [&](std::size_t index) {
        return Vec3{above.x + rim[index].x * radius, 0.4F, above.z + rim[index].y * radius};
    };
    for (std::size_t index = 2; index < rim.size(); ++index) {
        list.triangle(Layer::shadow, corner(0), corner(index - 1), corner(index),
                      with_alpha(Light{}.shadow, 0.75F));
    }
}

} // namespace

Camera FrameContext::camera(std::span<const Camera> cameras, float shake) const {
    const auto numbered = [&](std::size_t index) {
        return cameras[std::min(index, cameras.size() - 1)];
    };
    Camera chosen = numbered(view.camera);
    if (view.camera_blend < 1) {
        chosen = mix(numbered(view.previous_camera), chosen, smooth_step(view.camera_blend));
    }
    chosen.focus += view.reduce_shake ? Vec3{} : artwork.effects.shake(effects) * shake;
    return chosen;
}

void Brush::draw(std::string_view name, const Pose& pose, int ticks, const Finish& finish) const {
    if (const std::optional<ClipId> clip = art_.index.clips.find(name)) {
        draw(art_.index.clips.at(*clip, to_float(ticks)), pose, finish);
    } else if (const std::optional<std::size_t> found = art_.models.find(name)) {
        draw(art_.figures[*found], pose, Look{.finish = finish});
    } else if (const std::optional<Vec2> place = list_.project(pose.position)) {
        // A name that was left out of `needs` shows as itself.
        list_.text(round_to_int(place->x), round_to_int(place->y), name, {.align = Align::centre});
    }
}

void Brush::draw(const Animation& animation, const Pose& pose, const Finish& finish) const {
    if (!art_.index.clips.clips.empty() && !art_.figures.empty()) {
        const Stance stance = art_.index.clips.stance(animation);
        draw(art_.figures[stance.picture], pose * stance.pose,
             Look{.scale = stance.scale, .finish = finish});
    }
}

void Brush::draw(const Artwork::Figure& figure, const Pose& pose, const Look& look) const {
    // In a small picture a voxel's sides are thinner than a pixel.
    (list_.low_detail() && figure.sprite ? *figure.sprite : figure.mesh).draw(list_, pose, look);
    if (figure.shadow_radius > 0 && look.finish.opacity >= 1) {
        draw_blob_shadow(list_, pose.position, figure.shadow_radius * look.scale);
    }
    if (figure.glow_radius > 0 && look.finish.opacity >= 1) {
        draw_glow(list_, pose.position, figure.glow_radius * look.scale,
                  with_alpha(figure.glow, 0.7F));
    }
}

void Brush::draw(const VoxelWall& wall, const Body& body, std::string_view ramp) const {
    for (const Ramp& shades : art_.palette.ramps) {
        if (same_letters(shades.name, ramp)) {
            draw_voxel_wall(list_, wall, body.position, shades);
        }
    }
}

void Brush::draw_flat(std::string_view name, Vec2 centre, float height,
                      const Finish& finish) const {
    if (const std::optional<std::size_t> found = art_.models.find(name)) {
        art_.figures[*found].mesh.draw_flat(list_, centre, height, finish);
    } else {
        list_.text(round_to_int(centre.x), round_to_int(centre.y), name, {.align = Align::centre});
    }
}

void Brush::draw_ghost(std::string_view name) const {
    if (view_.ghost && view_.ghost->visible) {
        draw(name, view_.ghost->pose(), 1'000'000,
             {.fade = 0.6F, .tint = art_.hues.sky[3], .opacity = 0.4F});
    }
}

} // namespace halfspace
