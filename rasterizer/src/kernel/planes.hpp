// Works out the Planes of the shapes that are to be shaded, L::width at a time.
//
// A corner's weight is the edge function opposite it times its 1/w. The sum of the three weights is
// a plane of 1/w, and their sum times a value at each corner is a plane of that value over w.
#pragma once

#include "kernel/color.hpp"

namespace halfspace::raster::detail {
namespace {

/// What the own colours of some shapes need: nothing, one colour for each shape, or planes. The
/// first two are short cuts, which give what the next would.
enum class Tint { white, flat, smooth };

/// What holds for all of some shapes.
struct Look {
    Tint tint;
    bool affine; ///< each has one w
};

template <class L>
class PlaneMaker {
    using I = Int<L>;
    using F = Float<L>;

    /// A plane in each lane.
    struct Terms {
        F start, per_y, per_x;
    };

public:
    /// For `count` slots, whose list has room to be padded to a whole number of lanes.
    static Look run(Tile& tile, const Material& material, const Shape* const* by_slot, U32* slots,
                    U32 count) {
        const Tint tint = store_flat_colors(tile, material, by_slot, slots, count);
        if (tint != Tint::smooth && !material.has_varyings) {
            return {Tint::flat, true};
        }
        I affine = -1;
        for (U32 spare = 0; spare < L::width - 1; ++spare) {
            slots[count + spare] = slots[0];
        }
        for (const U32* group = slots; group < slots + count; group += L::width) {
            PlaneMaker maker(tile, by_slot, group);
            affine = affine & maker.affine_;
            if (tint == Tint::smooth) {
                maker.make_color_planes(tile, material);
            }
            if (material.has_varyings) {
                maker.make_varying_planes(tile, material);
            }
        }
        return {tint, signs(affine) == first_bits(L::width)};
    }

private:
    /// Stops at the first shape that has more than one colour.
    static Tint store_flat_colors(Tile& tile, const Material& material, const Shape* const* by_slot,
                                  const U32* slots, U32 count) {
        const bool smooth = material.shading == Shading::smooth;
        const I32 more = material.texture.texels != nullptr ? 0x10001 : 0;
        Color common = 0xffffffff;
        for (const U32* slot = slots; slot != slots + count; ++slot) {
            const Corner* corner = by_slot[*slot]->corner;
            const Color color = corner[0].color;
            if (smooth && (corner[1].color != color || corner[2].color != color)) {
                return Tint::smooth;
            }
            common &= color;
            // With a texture, it is wanted as a multiplier.
            tile.color_planes[*slot].more[0] = (static_cast<I32>(color) & low_bytes) + more;
            tile.color_planes[*slot].more[1] = (static_cast<I32>(color >> 8) & low_bytes) + more;
        }
        return common == 0xffffffff ? Tint::white : Tint::flat;
    }

    HALFSPACE_INLINE PlaneMaker(const Tile& tile, const Shape* const* by_slot, const U32* slots)
        : slots_(slots) {
        HALFSPACE_UNROLL
        for (int lane = 0; lane < L::width; ++lane) {
            shapes_[lane] = by_slot[slots[lane]];
        }
        c_ = load_corners<L>(shapes_);
        I inverse_w[4];
        L::load_rows([&](int lane) { return shapes_[lane]->inverse_w; }, inverse_w);
        affine_ = (inverse_w[0] == inverse_w[1]) & (inverse_w[0] == inverse_w[2]);
        area_ = signed_area(c_);
        // Makes the weights inside the triangle positive, with a sum of at most 1.
        const F scale =
            F(1.0F) / (area_ * max(max(L::from_bits(inverse_w[0]), L::from_bits(inverse_w[1])),
                                   L::from_bits(inverse_w[2])));
        const Box& box = tile.layers[0].box;
        left_ = box.left << subpixel_bits;
        top_ = box.top << subpixel_bits;
        HALFSPACE_UNROLL
        for (int k = 0; k < 3; ++k) {
            const int from = (k + 1) % 3;
            const int to = (k + 2) % 3;
            const F per_x = L::to_float(c_.y[from] - c_.y[to]);
            const F per_y = L::to_float(c_.x[to] - c_.x[from]);
            const F start =
                per_x * L::to_float(left_ - c_.x[from]) + per_y * L::to_float(top_ - c_.y[from]);
            const F factor = L::from_bits(inverse_w[k]) * scale;
            weight_[k] = {start * factor, per_y * (factor * 256.0F), per_x * (factor * 256.0F)};
        }
        const auto sum = [&](F Terms::* term) {
            return and_not(bits(weight_[0].*term + weight_[1].*term + weight_[2].*term), affine_);
        };
        one_ = {L::from_bits(sum(&Terms::start) | (affine_ & bits(F(1.0F)))),
                L::from_bits(sum(&Terms::per_y)),
                L::from_bits(sum(&Terms::per_x) | (affine_ & affine_mark))};
    }

    /// The plane over w of what is 0 at corner 0, and `first` and `second` at the others.
    [[nodiscard]] HALFSPACE_INLINE Terms change(F first, F second) const {
        const auto sum = [&](F Terms::* term) {
            return weight_[1].*term * first + weight_[2].*term * second;
        };
        return {sum(&Terms::start), sum(&Terms::per_y), sum(&Terms::per_x)};
    }

    [[nodiscard]] HALFSPACE_INLINE Terms over_w(const F (&t)[3]) const {
        const Terms rest = change(t[1] - t[0], t[2] - t[0]);
        return {one_.start * t[0] + rest.start, one_.per_y * t[0] + rest.per_y,
                one_.per_x * t[0] + rest.per_x};
    }

    HALFSPACE_INLINE void make_color_planes(Tile& tile, const Material& material) const {
        const auto channel = [&](int shift) {
            const auto at = [&](int k) { return (c_.color[k] >> shift) & 0xff; };
            return change(L::to_float(at(1) - at(0)), L::to_float(at(2) - at(0)));
        };
        store(tile.color_planes, channel(16), channel(8), channel(0));
        // Shading adds these to the bits of floats that hold snap_magic.
        const Channels<L> first = split<L>(c_.color[0]);
        L::store_rows([&](int lane) { return tile.color_planes[slots_[lane]].more; },
                      first.red_blue - snap_magic_bits, first.alpha_green - snap_magic_bits, 0, 0);
        if ((material.steps & step_alpha) != 0) {
            const Terms alpha = channel(24);
            L::store_rows([&](int lane) { return tile.texture_planes[slots_[lane]].more; },
                          bits(alpha.start), bits(alpha.per_y), bits(alpha.per_x), 0);
        }
    }

    HALFSPACE_INLINE void make_varying_planes(Tile& tile, const Material& material) const {
        const auto varyings = [&](int lane) {
            return reinterpret_cast<const Varyings*>(shapes_[lane] + 1);
        };
        F values[4][3]; // as in Varyings::corner, at each corner
        HALFSPACE_UNROLL
        for (int k = 0; k < 3; ++k) {
            I row[4];
            L::load_rows([&](int lane) { return varyings(lane)->corner[k]; }, row);
            HALFSPACE_UNROLL
            for (int varying = 0; varying < 4; ++varying) {
                values[varying][k] = L::from_bits(row[varying]);
            }
        }
        Terms uv[2] = {one_, one_};
        Terms fog = one_;
        if (material.fogged) {
            // In 256ths, and half of one more, so that truncation rounds to the nearest.
            F amount[3];
            rescale(amount, values[2], 0.0F, 256, 0.5F);
            fog = over_w(amount);
        }
        if (material.texture.texels != nullptr) {
            texture_terms(uv, material.texture, values[0], values[1]);
        }
        store(tile.texture_planes, uv[0], uv[1], fog);
        if (material.lightmap.texels != nullptr) {
            I row[4];
            L::load_rows([&](int lane) { return varyings(lane)->lightmap_v; }, row);
            const F v[3] = {L::from_bits(row[0]), L::from_bits(row[1]), L::from_bits(row[2])};
            texture_terms(uv, material.lightmap, values[3], v);
            store(tile.lightmap_planes, uv[0], uv[1], fog);
        }
    }

    /// A direct sampler's are in texels, less a half, so that the nearest whole number is the
    /// texel. Any other's are in whole textures.
    HALFSPACE_INLINE void texture_terms(Terms (&uv)[2], const Sampler& sampler, const F (&u)[3],
                                        const F (&v)[3]) const {
        const bool direct = sampler.direct;
        const float shift = direct ? -0.5F : 0;
        F t[2][3];
        rescale(t[0], u, whole_repeats(u, sampler.wrap[0]), direct ? sampler.width : 1, shift);
        rescale(t[1], v, whole_repeats(v, sampler.wrap[1]), direct ? sampler.height : 1, shift);
        uv[0] = over_w(t[0]);
        uv[1] = over_w(t[1]);
        if (signs(affine_) != 0) {
            use_affine_terms(uv, t, sampler.filter == Filter::nearest);
        }
    }

    /// Gives the affine lanes planes that do not go by way of weights, whose rounding would make a
    /// row of pixels flip between two rows of texels. Here a slope that should be 0 is exactly so,
    /// and both halves of an upright quad get the very same terms.
    HALFSPACE_INLINE void use_affine_terms(Terms (&uv)[2], const F (&t)[2][3], bool nearest) const {
        const F scale = F(256.0F) / area_;
        const F x1 = L::to_float(c_.x[1] - c_.x[0]);
        const F y1 = L::to_float(c_.y[1] - c_.y[0]);
        const F x2 = L::to_float(c_.x[2] - c_.x[0]);
        const F y2 = L::to_float(c_.y[2] - c_.y[0]);
        for (int axis = 0; axis < 2; ++axis) {
            const F(&at)[3] = t[axis];
            const F t1 = at[1] - at[0];
            const F t2 = at[2] - at[0];
            const F per_x = clamp<L>((t1 * y2 - t2 * y1) * scale, -0x1p21F, 0x1p21F);
            const F per_y = clamp<L>((t2 * x1 - t1 * x2) * scale, -0x1p21F, 0x1p21F);
            // The plane starts from the corner with the least value, which the halves agree on.
            const F least = min(min(at[0], at[1]), at[2]);
            const auto there = [&](const I(&x)[3]) {
                return select(at[0] <= least, x[0], select(at[1] <= least, x[1], x[2]));
            };
            F start = least + (per_x * L::to_float(left_ - there(c_.x)) +
                               per_y * L::to_float(top_ - there(c_.y))) *
                                  0x1p-8F;
            if (nearest) {
                // A centre exactly between two texels belongs to the second, despite rounding.
                const F most = max(max(abs(at[0]), abs(at[1])), abs(at[2]));
                start = start + (most + (abs(per_x) + abs(per_y)) * 32.0F) * 0x1p-21F;
            }
            Terms& terms = uv[axis];
            terms = {select_float<L>(affine_, start, terms.start),
                     select_float<L>(affine_, per_y, terms.per_y),
                     select_float<L>(affine_, per_x, terms.per_x)};
        }
    }

    /// Stores the plane of 1/w, and three more.
    HALFSPACE_INLINE void store(Planes* planes, const Terms& a, const Terms& b,
                                const Terms& c) const {
        L::store_rows([&](int lane) { return planes[slots_[lane]].start; }, bits(one_.start),
                      bits(a.start), bits(b.start), bits(c.start));
        L::store_rows([&](int lane) { return planes[slots_[lane]].per_y; }, bits(one_.per_y),
                      bits(a.per_y), bits(b.per_y), bits(c.per_y));
        L::store_rows([&](int lane) { return planes[slots_[lane]].per_x; }, bits(one_.per_x),
                      bits(a.per_x), bits(b.per_x), bits(c.per_x));
    }

    /// What to take from repeating coordinates to make them small and positive, so that they keep
    /// their precision and truncation rounds them down.
    HALFSPACE_INLINE static F whole_repeats(const F (&t)[3], Wrap wrap) {
        if (wrap == Wrap::clamp) {
            return 0.0F;
        }
        const F least = clamp<L>(min(min(t[0], t[1]), t[2]), -0x1p30F, 0x1p30F);
        return L::to_float((truncate(least) + (least < 0.0F)) & (wrap == Wrap::mirror ? -2 : -1));
    }

    /// The limit keeps every plane finite, so that shading meets no NaN.
    HALFSPACE_INLINE static void rescale(F (&to)[3], const F (&t)[3], F base, int size,
                                         float shift) {
        HALFSPACE_UNROLL
        for (int k = 0; k < 3; ++k) {
            to[k] = clamp<L>((t[k] - base) * static_cast<float>(size) + shift, -0x1p28F, 0x1p28F);
        }
    }

    const U32* slots_;
    const Shape* shapes_[L::width];
    Corners<L> c_;
    I left_, top_; ///< the tile's first pixel, in subpixels
    I affine_;     ///< a mask of the shapes whose corners have one w
    F area_;
    Terms weight_[3];
    Terms one_; ///< 1/w, which is exactly 1 for an affine shape
};

} // namespace
} // namespace halfspace::raster::detail
