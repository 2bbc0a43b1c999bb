#include "draw/skin.hpp"

#include <map>

namespace halfspace {
namespace {

Color with_opacity(Color color, float opacity) {
    return opacity >= 1 ? color : with_alpha(color, to_float(color >> 24) / 255 * opacity);
}

} // namespace

raster::State state_for(const FaceMaterial& material) {
    raster::State state = layer_state(Layer::solid);
    state.shading = raster::Shading::smooth;
    state.stipple = material.opacity == Opacity::translucent;
    state.alpha_cutoff = material.opacity == Opacity::cut_out ? material.cutoff : 0;
    if (const Bitmap* const picture = material.texture.get()) {
        state.texture = {
            .texels = picture->texels.data(),
            .width = picture->width,
            .height = picture->height,
            .wrap = static_cast<raster::Wrap>(material.across),
            .wrap_v = static_cast<raster::Wrap>(material.down),
            .filter = material.smooth ? raster::Filter::bilinear : raster::Filter::nearest,
            .format = material.opacity == Opacity::solid ? raster::Format::xrgb8888
                                                         : raster::Format::argb8888,
            .mipmaps = picture->mipmaps.empty() ? nullptr : picture->mipmaps.data(),
            // Squares are meant to stay crisp, and an atlas of flat colours must not run together.
            .mip_bias = material.smooth ? 0.0F : -1.0F};
    }
    return state;
}

Color shaded(Color color, float facing) {
    // A little blue, as the palette's shades are.
    constexpr Color deepest = 0xff666a80;
    const Color light = mix_colors(deepest, white, 0.55F + 0.55F * facing);
    return filtered(color, light) & (color | 0xffffff);
}

Skin::Skin(const Model& model) {
    for (const Group& group : model.groups) {
        std::map<std::size_t, std::vector<const Face*>> by_material;
        for (const Face& face : group.faces) {
            if (face.paint.material != 0) {
                by_material[face.paint.material - 1U].push_back(&face);
            }
        }
        std::vector<Run>& runs = runs_.emplace_back();
        for (const auto& [index, faces] : by_material) {
            const FaceMaterial& material = model.materials.at(index);
            Run run{material, state_for(material), normals_.size(), faces.size()};
            bool flat = true;
            for (const Face* const face : faces) {
                const auto& [colors, uv] = face->coat;
                flat = flat && colors[0] == colors[1] && colors[0] == colors[2];
                normals_.push_back(face->normal);
                for (std::size_t i = 0; i < colors.size(); ++i) {
                    const auto [x, y, z] = face->corners[i];
                    corners_.push_back({x, y, z, colors[i], uv[i].x, uv[i].y});
                }
            }
            run.state.shading = flat ? raster::Shading::flat : raster::Shading::smooth;
            runs.push_back(std::move(run));
        }
    }
}

void Skin::draw(DrawList& list, std::size_t group, const Pose& pose, Vec3 light,
                const Finish& finish, bool every_face) const {
    for (const Run& run : runs_[group]) {
        raster::State state = run.state;
        state.fog_color = finish.tint;
        if (finish.opacity < 1) {
            state.stipple = true;
            state.alpha_cutoff = static_cast<std::uint8_t>(
                floor_to_int(to_float(state.alpha_cutoff) * clamp(finish.opacity, 0, 1)));
        }
        const Layer layer = state.stipple ? Layer::veil : Layer::solid;
        const auto out = list.add(layer, 3 * run.count, state, pose, clamp(finish.fade, 0, 1));
        std::size_t used = 0;
        for (std::size_t face = run.first; face < run.first + run.count; ++face) {
            const raster::Vertex& first = corners_[3 * face];
            const Vec3 sight = list.sight(pose * Vec3{first.x, first.y, first.z});
            const bool away = !(dot(pose.rotation * normals_[face], sight) < 0);
            if (away && !run.material.two_sided && !every_face) {
                continue;
            }
            const bool turned = away && run.material.two_sided;
            const float facing = dot(normals_[face], turned ? -light : light);
            for (std::size_t i = 0; i < 3; ++i) {
                raster::Vertex corner = corners_[3 * face + (turned ? 2 - i : i)];
                corner.color =
                    with_opacity(run.material.glow ? corner.color : shaded(corner.color, facing),
                                 finish.opacity);
                out[used++] = corner;
            }
        }
        list.take_back(layer, out.size() - used);
    }
}

void Skin::draw_flat(DrawList& list, Vec2 at, float scale, const Finish& finish) const {
    for (const std::vector<Run>& runs : runs_) {
        for (const Run& run : runs) {
            raster::State state = layer_state(Layer::overlay);
            state.texture = run.state.texture;
            state.fog_color = finish.tint;
            const auto out =
                list.add(Layer::overlay, 3 * run.count, state, {}, clamp(finish.fade, 0, 1));
            for (std::size_t i = 0; i < out.size(); ++i) {
                const raster::Vertex& corner = corners_[3 * run.first + i];
                out[i] = {at.x + corner.x * scale,
                          at.y - corner.y * scale,
                          0,
                          with_opacity(corner.color, finish.opacity),
                          corner.u,
                          corner.v};
            }
        }
    }
}

} // namespace halfspace
