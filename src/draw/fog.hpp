// How colours fade with distance. Fog is applied to each face or model as it is added to a frame,
// which costs far less than fogging each pixel and suits flat shading. A game measures the distance
// as it likes: from the eye, along the line of sight, or along its track.
#pragma once

#include "draw/mesh.hpp"

namespace halfspace {

/// A fade towards one colour.
struct Fog {
    /// How it thickens.
    enum class Falloff : std::uint8_t {
        linear,  ///< evenly, from `start` until `depth` further on
        eased,   ///< the same, but sooner at first
        endless, ///< from the eye; it is half way at `depth`, and never complete
    };

    Color color = 0;
    /// In world units. The default is no fog.
    float start = 1e9F;
    float depth = 1;
    Falloff falloff = Falloff::linear;

    /// Its share, from 0 to 1, in what is seen at a distance.
    [[nodiscard]] float amount(float distance) const {
        if (falloff == Falloff::endless) {
            return amount(Vec3{distance, 0, 0});
        }
        const float t = clamp((distance - start) / depth, 0, 1);
        return falloff == Falloff::eased ? t * (1.25F - 0.25F * t) : t;
    }

    /// The same, at an offset from the eye.
    [[nodiscard]] float amount(Vec3 offset) const {
        const float square = dot(offset, offset);
        return falloff == Falloff::endless ? square / (square + depth * depth)
                                           : amount(std::sqrt(square));
    }

    /// A colour as it is seen at a distance or an offset.
    template <class Distance>
    [[nodiscard]] Color apply(Color plain, Distance distance) const {
        return mix_colors(plain, color, amount(distance));
    }

    /// How to draw a mesh there. A `share` under 1 lets it stand out from the scenery.
    template <class Distance>
    [[nodiscard]] Finish finish(Distance distance, float share = 1) const {
        return {share * amount(distance), color};
    }
};

/// The fog a share `t` of the way from one to another.
[[nodiscard]] constexpr Fog mix(const Fog& from, const Fog& to, float t) {
    return {mix_colors(from.color, to.color, t), mix(from.start, to.start, t),
            mix(from.depth, to.depth, t), from.falloff};
}

} // namespace halfspace
