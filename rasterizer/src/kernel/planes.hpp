// Works out the Planes of the shapes that are to be shaded, L::width at a time.
//
// A corner's weight is the edge function opposite it times its 1/w. Over the sum of the
// three weights, that is its perspective-correct barycentric coordinate.
#pragma once

#include "kernel/color.hpp"

namespace halfspace::raster::detail {
namespace {

/// What the three corners' barycentrics add up to: the most that `weigh` takes.
constexpr float barycentric_one = 32767;
/// Colours are interpolated with this many bits of fraction.
constexpr int color_bits = 6;

/// Which of some shapes are affine, with one w at all three corners: none, some or all.
enum class Affine { none, some, all };

template <class L>
class PlaneMaker {
    using I = Int<L>;
    using F = Float<L>;

public:
    /// For `count` slots, whose list has room to be padded to a whole number of lanes.
    static Affine run(Tile& tile, const Material& material, const Shape* const* by_slot, U32* slots,
                      U32 count) {
        if (!material.interpolated) {
            for (U32 i = 0; i < count; ++i) {
                tile.planes[slots[i]].words[red_blue_terms] =
                    static_cast<I32>(by_slot[slots[i]]->corner[0].color);
            }
            return Affine::none;
        }
        U32 any_affine = 0;
        U32 all_affine = first_bits(L::width);
        for (U32 spare = 0; spare < L::width - 1; ++spare) {
            slots[count + spare] = slots[0];
        }
        for (const U32* group = slots; group < slots + count; group += L::width) {
            const Shape* shapes[L::width];
            HALFSPACE_UNROLL
            for (int lane = 0; lane < L::width; ++lane) {
                shapes[lane] = by_slot[group[lane]];
            }
            const I affine = make_planes(tile, material, shapes, group);
            if (material.has_varyings) {
                make_varying_planes(tile, material, shapes, group, affine);
            }
            any_affine |= signs(affine);
            all_affine &= signs(affine);
        }
        if (any_affine == 0) {
            return Affine::none;
        }
        return all_affine == first_bits(L::width) ? Affine::all : Affine::some;
    }

private:
    /// Returns a mask of the lanes that are affine.
    HALFSPACE_INLINE static I make_planes(Tile& tile, const Material& material,
                                          const Shape* const* shapes, const U32* slots) {
        const Corners<L> c = load_corners<L>(shapes);
        I inverse_w[4];
        L::load_rows([&](int lane) { return shapes[lane]->inverse_w; }, inverse_w);
        const F most = max(max(L::from_bits(inverse_w[0]), L::from_bits(inverse_w[1])),
                           L::from_bits(inverse_w[2]));
        // Makes the weights inside the triangle positive, with a sum of at most 1.
        // With one w they are its barycentrics already, and so add up to barycentric_one.
        I words[16];
        words[one_w_word] = (inverse_w[0] == inverse_w[1]) & (inverse_w[0] == inverse_w[2]);
        const F scale =
            select_float<L>(words[one_w_word], barycentric_one, 1.0F) / (signed_area(c) * most);
        const Channels<L> colors[3] = {split<L>(c.color[0]), split<L>(c.color[1]),
                                       split<L>(c.color[2])};
        channel_terms(words + red_blue_terms, colors[0].red_blue, colors[1].red_blue,
                      colors[2].red_blue);
        channel_terms(words + alpha_green_terms, colors[0].alpha_green, colors[1].alpha_green,
                      colors[2].alpha_green);
        if (material.shading == Shading::flat) {
            words[red_blue_terms] = c.color[0];
        }
        store_row(tile.planes, slots, words, 3);

        HALFSPACE_UNROLL
        for (int k = 0; k < 3; ++k) {
            const int from = (k + 1) % 3;
            const int to = (k + 2) % 3;
            const F per_x = L::to_float(c.y[from] - c.y[to]);
            const F per_y = L::to_float(c.x[to] - c.x[from]);
            const F start =
                per_x * L::to_float(I(tile.layers[0].box.left << subpixel_bits) - c.x[from]) +
                per_y * L::to_float(I(tile.layers[0].box.top << subpixel_bits) - c.y[from]);
            const F factor = L::from_bits(inverse_w[k]) * scale;
            I* terms = words + weight_terms + 3 * k;
            terms[0] = bits(start * factor);
            terms[1] = bits(per_x * (factor * 256.0F));
            terms[2] = bits(per_y * (factor * 256.0F));
        }
        HALFSPACE_UNROLL
        for (int row = 0; row < 3; ++row) {
            store_row(tile.planes, slots, words, row);
        }
        return words[one_w_word];
    }

    HALFSPACE_INLINE static void make_varying_planes(Tile& tile, const Material& material,
                                                     const Shape* const* shapes, const U32* slots,
                                                     I affine) {
        const auto varyings = [&](int lane) {
            return reinterpret_cast<const Varyings*>(shapes[lane] + 1);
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
        if (material.fogged) {
            // In 256ths, and half of one more, so that truncation rounds to the nearest.
            F fog[3];
            I words[12];
            rescale(fog, values[2], -0.5F / 256, 256);
            barycentric_terms(words + fog_terms, fog);
            words[11] = 0;
            store_row(tile.varying_planes, slots, words, 2);
        }
        if (material.texture.texels != nullptr) {
            make_texture_planes(tile.varying_planes, slots, shapes, tile.layers[0].box,
                                material.texture, material.texture.direct, values[0], values[1],
                                affine);
        }
        if (material.lightmap.texels != nullptr) {
            I row[4];
            L::load_rows([&](int lane) { return varyings(lane)->lightmap_v; }, row);
            const F v[3] = {L::from_bits(row[0]), L::from_bits(row[1]), L::from_bits(row[2])};
            make_texture_planes(tile.lightmap_planes, slots, shapes, tile.layers[0].box,
                                material.lightmap, false, values[3], v, affine);
        }
    }

    /// The planes are `in_texels`, or else in whole textures.
    HALFSPACE_INLINE static void make_texture_planes(Planes* planes, const U32* slots,
                                                     const Shape* const* shapes, const Box& box,
                                                     const Sampler& sampler, bool in_texels,
                                                     const F (&u)[3], const F (&v)[3], I affine) {
        F t[2][3];
        rescale(t[0], u, whole_repeats(u, sampler.wrap[0]), in_texels ? sampler.width : 1);
        rescale(t[1], v, whole_repeats(v, sampler.wrap[1]), in_texels ? sampler.height : 1);
        I words[8];
        barycentric_terms(words + u_terms, t[0]);
        barycentric_terms(words + v_terms, t[1]);
        words[affine_word] = affine;
        words[7] = 0;
        if (signs(affine) != 0) {
            use_affine_terms(words, t, shapes, box, sampler.filter == Filter::nearest);
        }
        store_row(planes, slots, words, 0);
        store_row(planes, slots, words, 1);
    }

    /// Gives the affine lanes planes over x and y. Barycentrics change along a row even where v
    /// does not, and their rounding would make a row of pixels flip between two rows of texels.
    /// Here that slope is exactly 0, and both halves of an upright quad get the very same terms.
    [[gnu::noinline]] static void use_affine_terms(I* words, const F (&t)[2][3],
                                                   const Shape* const* shapes, const Box& box,
                                                   bool nearest) {
        const Corners<L> c = load_corners<L>(shapes);
        const F scale = F(256.0F) / signed_area(c);
        const F x1 = L::to_float(c.x[1] - c.x[0]);
        const F y1 = L::to_float(c.y[1] - c.y[0]);
        const F x2 = L::to_float(c.x[2] - c.x[0]);
        const F y2 = L::to_float(c.y[2] - c.y[0]);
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
            F start = least + (per_x * L::to_float(I(box.left << subpixel_bits) - there(c.x)) +
                               per_y * L::to_float(I(box.top << subpixel_bits) - there(c.y))) *
                                  0x1p-8F;
            if (nearest) {
                // A centre exactly between two texels belongs to the second, despite rounding.
                const F most = max(max(abs(at[0]), abs(at[1])), abs(at[2]));
                start = start + (most + (abs(per_x) + abs(per_y)) * 32.0F) * 0x1p-21F;
            }
            const F terms[3] = {clamp<L>(start, -0x1p29F, 0x1p29F), per_x, per_y};
            for (int k = 0; k < 3; ++k) {
                I& word = words[(axis == 0 ? u_terms : v_terms) + k];
                word = select(words[affine_word], bits(terms[k]), word);
            }
        }
    }

    HALFSPACE_INLINE static void store_row(Planes* planes, const U32* slots, const I* words,
                                           int row) {
        const I* four = words + 4 * row;
        L::store_rows([&](int lane) { return planes[slots[lane]].words + 4 * row; }, four[0],
                      four[1], four[2], four[3]);
    }

    HALFSPACE_INLINE static void channel_terms(I* terms, I c0, I c1, I c2) {
        constexpr int shift = color_bits + L::weigh_shift - 15;
        // The top bit of each half lends to it, so that the halves are subtracted apart.
        constexpr I32 lend = static_cast<I32>(0x80008000);
        const I from = I(lend) - (c0 << shift);
        terms[0] = (c0 << color_bits) + (0x10001 << (color_bits - 1));
        terms[1] = ((c1 << shift) + from) ^ lend;
        terms[2] = ((c2 << shift) + from) ^ lend;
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

    /// The limit keeps every interpolated value within reach of `truncate`.
    HALFSPACE_INLINE static void rescale(F (&to)[3], const F (&t)[3], F base, int size) {
        HALFSPACE_UNROLL
        for (int k = 0; k < 3; ++k) {
            to[k] = clamp<L>((t[k] - base) * static_cast<float>(size), -0x1p28F, 0x1p28F);
        }
    }

    HALFSPACE_INLINE static void barycentric_terms(I* terms, const F (&t)[3]) {
        terms[0] = bits(t[0]);
        terms[1] = bits((t[1] - t[0]) * (1 / barycentric_one));
        terms[2] = bits((t[2] - t[0]) * (1 / barycentric_one));
    }
};

} // namespace
} // namespace halfspace::raster::detail
