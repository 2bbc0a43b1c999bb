// Works out the Planes of the shapes that are to be shaded, L::width at a time.
//
// A corner's weight is the edge function opposite it times its 1/w. Its share of the sum of the
// three weights is then its perspective-correct barycentric coordinate.
#pragma once

#include "kernel/color.hpp"

namespace halfspace::raster::detail {
namespace {

/// What the three corners' shares add up to: the most that `weigh` takes.
constexpr float whole_share = 32767;
/// Colours are interpolated with this many bits of fraction.
constexpr int color_bits = 6;

template <class L>
class PlaneMaker {
    using I = Int<L>;
    using F = Float<L>;

public:
    /// For `count` slots, whose list has room to be padded to a whole number of lanes.
    static void run(Tile& tile, const Material& material, const Shape* const* by_slot, U32* slots,
                    U32 count) {
        if (!material.interpolated) {
            for (U32 i = 0; i < count; ++i) {
                tile.planes[slots[i]].words[red_blue_terms] =
                    static_cast<I32>(by_slot[slots[i]]->corner[0].color);
            }
            return;
        }
        for (U32 spare = 0; spare < L::width - 1; ++spare) {
            slots[count + spare] = slots[0];
        }
        for (const U32* group = slots; group < slots + count; group += L::width) {
            const Shape* shapes[L::width];
            HALFSPACE_UNROLL
            for (int lane = 0; lane < L::width; ++lane) {
                shapes[lane] = by_slot[group[lane]];
            }
            make_planes(tile, material, shapes, group);
            if (material.has_extras) {
                make_extra_planes(tile, material, shapes, group);
            }
        }
    }

private:
    HALFSPACE_INLINE static void make_planes(Tile& tile, const Material& material,
                                             const Shape* const* shapes, const U32* slots) {
        const Corners<L> c = load_corners<L>(shapes);
        I inverse_w[4];
        L::load_rows([&](int lane) { return shapes[lane]->inverse_w; }, inverse_w);
        const F most = max(max(L::from_bits(inverse_w[0]), L::from_bits(inverse_w[1])),
                           L::from_bits(inverse_w[2]));
        // Makes the weights inside the triangle positive, with a sum of at most 1.
        const F scale = F(1.0F) / (signed_area(c) * most);

        I words[16];
        words[15] = 0;
        const Channels<L> colors[3] = {split<L>(c.color[0]), split<L>(c.color[1]),
                                       split<L>(c.color[2])};
        channel_terms(words + red_blue_terms, colors[0].red_blue, colors[1].red_blue,
                      colors[2].red_blue);
        channel_terms(words + alpha_green_terms, colors[0].alpha_green, colors[1].alpha_green,
                      colors[2].alpha_green);
        if (material.state.shading == Shading::flat) {
            words[red_blue_terms] = c.color[0];
        }
        store_row(tile.planes, slots, words, 3);

        HALFSPACE_UNROLL
        for (int k = 0; k < 3; ++k) {
            const int from = (k + 1) % 3;
            const int to = (k + 2) % 3;
            const F per_x = L::to_float(c.y[from] - c.y[to]);
            const F per_y = L::to_float(c.x[to] - c.x[from]);
            const F start = per_x * L::to_float(I(tile.box.left << subpixel_bits) - c.x[from]) +
                            per_y * L::to_float(I(tile.box.top << subpixel_bits) - c.y[from]);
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
    }

    HALFSPACE_INLINE static void make_extra_planes(Tile& tile, const Material& material,
                                                   const Shape* const* shapes, const U32* slots) {
        F values[3][3]; // u, v and fog, at each corner
        HALFSPACE_UNROLL
        for (int k = 0; k < 3; ++k) {
            I row[4];
            L::load_rows(
                [&](int lane) {
                    return reinterpret_cast<const Extras*>(shapes[lane] + 1)->corner[k];
                },
                row);
            HALFSPACE_UNROLL
            for (int extra = 0; extra < 3; ++extra) {
                values[extra][k] = L::from_bits(row[extra]);
            }
        }
        I words[12];
        words[6] = words[7] = words[11] = 0;
        if (const Texture& texture = material.state.texture; texture.texels != nullptr) {
            extra_terms(words + u_terms, values[0], whole_repeats(values[0], texture.wrap),
                        texture.width);
            extra_terms(words + v_terms, values[1], whole_repeats(values[1], texture.wrap),
                        texture.height);
            store_row(tile.extra_planes, slots, words, 0);
            store_row(tile.extra_planes, slots, words, 1);
        }
        if (material.fogged) {
            // In 256ths, and half of one more, so that truncation rounds to the nearest.
            extra_terms(words + fog_terms, values[2], -0.5F / 256, 256);
            store_row(tile.extra_planes, slots, words, 2);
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
        return L::to_float(truncate(least) + (least < 0.0F));
    }

    HALFSPACE_INLINE static void extra_terms(I* terms, const F (&t)[3], F base, int size) {
        // The limit keeps every interpolated value within reach of `truncate`.
        const auto scaled = [&](int k) {
            return clamp<L>((t[k] - base) * static_cast<float>(size), -0x1p28F, 0x1p28F);
        };
        terms[0] = bits(scaled(0));
        terms[1] = bits((scaled(1) - scaled(0)) * (1 / whole_share));
        terms[2] = bits((scaled(2) - scaled(0)) * (1 / whole_share));
    }
};

} // namespace
} // namespace halfspace::raster::detail
