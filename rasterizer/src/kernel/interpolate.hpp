// The first shading stage: perspective-correct colour, texel number and fog for each pixel.
//
// A corner's weight is the edge function opposite it times its 1/w, over the sum of all three.
// Nothing is stepped: each pixel is worked out from its place in the tile, so no error builds up.
#pragma once

#include "kernel/color.hpp"
#include "kernel/fragment.hpp"

namespace halfspace::raster::detail {
namespace {

enum class Texturing { none, repeat, clamp };

template <class L, bool smooth, Texturing texturing, bool fogged>
class Interpolator {
    using I = Int<L>;
    using F = Float<L>;
    static constexpr bool textured = texturing != Texturing::none;
    /// What the three weights add up to.
    static constexpr float unit = 32767;
    /// Colours are interpolated with this many bits of fraction.
    static constexpr int color_bits = 6;

public:
    static void run(Tile& tile, const Material& material, const U32* fragments, U32 count) {
        Group& group = tile.group;
        // Only shapes that kept a pixel get this far, so only they pay for planes.
        U32 shapes = 0;
        U32 previous = ~0U;
        for (U32 i = 0; i < count; ++i) {
            const U32 slot = slot_of(fragments[i]);
            shapes += slot != previous ? 1 : 0;
            previous = slot;
            group.shapes[shapes - 1] = tile.queue.shapes[slot];
            group.shape_of[i] = static_cast<std::uint8_t>(shapes - 1);
        }
        for (U32 spare = 0; spare < L::width - 1; ++spare) {
            group.shapes[shapes + spare] = group.shapes[0];
        }
        for (U32 at = 0; at < shapes; at += L::width) {
            set_up(tile, material.state.texture, at);
        }
        evaluate(group, material, fragments, count);
    }

private:
    HALFSPACE_INLINE static void set_up(Tile& tile, const Texture& texture, U32 at) {
        Planes& planes = tile.group.planes;
        const Shape* const* shapes = tile.group.shapes + at;
        const Corners<L> c = load_corners<L>(shapes);
        I words[4];
        L::load_rows([&](int lane) { return shapes[lane]->inverse_w; }, words);
        const F inverse_w[3] = {L::from_bits(words[0]), L::from_bits(words[1]),
                                L::from_bits(words[2])};
        // Scaled so that the weights inside the triangle are positive, and add up to at most 1.
        const F scale =
            F(1.0F) / (signed_area(c) * max(max(inverse_w[0], inverse_w[1]), inverse_w[2]));
        HALFSPACE_UNROLL
        for (int k = 0; k < 3; ++k) {
            const int from = (k + 1) % 3;
            const int to = (k + 2) % 3;
            const F per_x = L::to_float(c.y[from] - c.y[to]);
            const F per_y = L::to_float(c.x[to] - c.x[from]);
            const F start = per_x * L::to_float(I(tile.box.left << subpixel_bits) - c.x[from]) +
                            per_y * L::to_float(I(tile.box.top << subpixel_bits) - c.y[from]);
            const F share = inverse_w[k] * scale;
            L::store(planes.weight[k][0] + at, bits(start * share));
            L::store(planes.weight[k][1] + at, bits(per_x * (share * 256.0F)));
            L::store(planes.weight[k][2] + at, bits(per_y * (share * 256.0F)));
        }

        if constexpr (smooth) {
            const Channels<L> colors[3] = {split<L>(c.color[0]), split<L>(c.color[1]),
                                           split<L>(c.color[2])};
            store_channels(planes.red_blue, at, colors[0].red_blue, colors[1].red_blue,
                           colors[2].red_blue);
            store_channels(planes.alpha_green, at, colors[0].alpha_green, colors[1].alpha_green,
                           colors[2].alpha_green);
        } else {
            L::store(planes.red_blue[0] + at, c.color[0]);
        }

        if constexpr (textured || fogged) {
            F extras[3][3];
            HALFSPACE_UNROLL
            for (int k = 0; k < 3; ++k) {
                L::load_rows(
                    [&](int lane) {
                        return reinterpret_cast<const Extras*>(shapes[lane] + 1)->corner[k];
                    },
                    words);
                HALFSPACE_UNROLL
                for (int extra = 0; extra < 3; ++extra) {
                    extras[extra][k] = L::from_bits(words[extra]);
                }
            }
            if constexpr (textured) {
                store_extra(planes.extra[0], at, extras[0], whole_repeats(extras[0]),
                            texture.width);
                store_extra(planes.extra[1], at, extras[1], whole_repeats(extras[1]),
                            texture.height);
            }
            if constexpr (fogged) {
                store_extra(planes.extra[2], at, extras[2], -0.5F / 256, 256);
            }
        }
    }

    HALFSPACE_INLINE static void store_channels(I32 (&plane)[3][Planes::stride], U32 at, I c0, I c1,
                                                I c2) {
        constexpr int shift = color_bits + L::weigh_shift - 15;
        // The top bit of each half lends to it, so that the halves are subtracted apart.
        constexpr I32 lend = static_cast<I32>(0x80008000);
        L::store(plane[0] + at, (c0 << color_bits) + (0x10001 << (color_bits - 1)));
        L::store(plane[1] + at, (((c1 << shift) | lend) - (c0 << shift)) ^ lend);
        L::store(plane[2] + at, (((c2 << shift) | lend) - (c0 << shift)) ^ lend);
    }

    /// What to take from repeating coordinates to make them small and positive, so that they keep
    /// their precision and truncation rounds them down.
    HALFSPACE_INLINE static F whole_repeats(const F (&t)[3]) {
        if constexpr (texturing == Texturing::repeat) {
            const F least = clamp<L>(min(min(t[0], t[1]), t[2]), -0x1p30F, 0x1p30F);
            return L::to_float(truncate(least) + (least < 0.0F));
        } else {
            return 0.0F;
        }
    }

    HALFSPACE_INLINE static void store_extra(float (&plane)[3][Planes::stride], U32 at,
                                             const F (&t)[3], F base, int size) {
        // The limit keeps every interpolated value within reach of `truncate`.
        const auto scaled = [&](int k) {
            return clamp<L>((t[k] - base) * static_cast<float>(size), -0x1p28F, 0x1p28F);
        };
        L::store(plane[0] + at, bits(scaled(0)));
        L::store(plane[1] + at, bits((scaled(1) - scaled(0)) * (1 / unit)));
        L::store(plane[2] + at, bits((scaled(2) - scaled(0)) * (1 / unit)));
    }

    HALFSPACE_INLINE static void evaluate(Group& group, const Material& material,
                                          const U32* fragments, U32 count) {
        const Planes& planes = group.planes;
        const int last_column = material.state.texture.width - 1;
        const int last_row = material.state.texture.height - 1;
        const int texture_shift = material.texture_shift;
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t shape = group.shape_of[i];
            const U32 fragment = fragments[i];
            HALFSPACE_UNROLL
            for (std::size_t pixel = 0; pixel < block_pixels; pixel += L::width) {
                const F x = L::from_bits(
                    L::load(block_tables.x[column_of(fragment)] + pixel % block_width));
                const F y = L::from_bits(L::load(block_tables.y[row_of(fragment)] + pixel));
                // With a floor under each weight, even pixels outside the triangle get finite
                // values between its corners'.
                const auto weight = [&](int k) {
                    const auto& plane = planes.weight[k];
                    return max((x * plane[1][shape] + plane[0][shape]) + y * plane[2][shape],
                               F(0x1p-64F));
                };
                const F w1 = weight(1);
                const F w2 = weight(2);
                const F scale = F(unit) / (weight(0) + w1 + w2);
                const F b1 = w1 * scale;
                const F b2 = w2 * scale;
                const auto extra = [&](int n) {
                    const auto& plane = planes.extra[n];
                    return (b1 * plane[1][shape] + plane[0][shape]) + b2 * plane[2][shape];
                };
                const std::size_t to = i * block_pixels + pixel;

                if constexpr (smooth) {
                    const I f1 = factor(truncate(b1));
                    const I f2 = factor(truncate(b2));
                    const auto channels = [&](const I32(&plane)[3][Planes::stride]) {
                        return weigh(I(plane[1][shape]), f1) + weigh(I(plane[2][shape]), f2) +
                               plane[0][shape];
                    };
                    L::store(group.color + to,
                             shift_halves_right(channels(planes.red_blue), color_bits) |
                                 ((channels(planes.alpha_green) << (8 - color_bits)) & ~low_bytes));
                } else {
                    L::store(group.color + to, planes.red_blue[0][shape]);
                }
                if constexpr (textured) {
                    L::store(group.texel + to, (texel(extra(1), last_row) << texture_shift) |
                                                   texel(extra(0), last_column));
                }
                if constexpr (fogged) {
                    L::store(group.fog + to, truncate(clamp<L>(extra(2), 0, 256)));
                }
            }
        }
    }

    HALFSPACE_INLINE static I texel(F t, int last) {
        if constexpr (texturing == Texturing::repeat) {
            return truncate(t) & last;
        } else {
            return truncate(clamp<L>(t, 0, static_cast<float>(last)));
        }
    }
};

template <class L, bool smooth, bool fogged>
void interpolate_texture(Tile& tile, const Material& material, const U32* fragments, U32 count) {
    const Texture& texture = material.state.texture;
    if (texture.texels != nullptr && texture.wrap == Wrap::repeat) {
        Interpolator<L, smooth, Texturing::repeat, fogged>::run(tile, material, fragments, count);
    } else if (texture.texels != nullptr) {
        Interpolator<L, smooth, Texturing::clamp, fogged>::run(tile, material, fragments, count);
    } else if constexpr (smooth || fogged) {
        Interpolator<L, smooth, Texturing::none, fogged>::run(tile, material, fragments, count);
    } else {
        for (std::size_t i = 0; i < count; ++i) {
            const Int<L> color =
                static_cast<I32>(tile.queue.shapes[slot_of(fragments[i])]->corner[0].color);
            HALFSPACE_UNROLL
            for (std::size_t pixel = 0; pixel < block_pixels; pixel += L::width) {
                L::store(tile.group.color + i * block_pixels + pixel, color);
            }
        }
    }
}

/// Fills tile.group for up to group_size fragments.
template <class L>
void interpolate(Tile& tile, const Material& material, const U32* fragments, U32 count) {
    const bool smooth = material.state.shading == Shading::smooth;
    const auto stage =
        material.fogged
            ? (smooth ? interpolate_texture<L, true, true> : interpolate_texture<L, false, true>)
            : (smooth ? interpolate_texture<L, true, false> : interpolate_texture<L, false, false>);
    stage(tile, material, fragments, count);
}

} // namespace
} // namespace halfspace::raster::detail
