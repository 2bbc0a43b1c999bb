// Upright rectangles with no depth: tiles, sprites, text, panels and whole pictures. Each column of
// pixels reads one column of texels and each row one row, so those are found once, and
// texels that are side by side are loaded together. The pixels are those that shade.hpp would give.
#pragma once

#include "kernel/texture.hpp"

namespace halfspace::raster::detail {
namespace {

/// A box of the batch, to be drawn a column of blocks at a time.
template <class L>
class BoxColumns {
    using I = Int<L>;

public:
    HALFSPACE_INLINE BoxColumns(Layer& layer, U32 shape)
        : box{layer.batch.left[shape], layer.batch.top[shape], layer.batch.right[shape],
              layer.batch.bottom[shape]},
          top_(box.top & -block_height), rows_((box.bottom - 1 - top_) / block_height),
          pixels_(layer.color + top_ * tile_size) {
        // The first block may lack its upper row, and the last its lower.
        const U32 first = box.top % block_height == 0 ? 0xff : 0xf0;
        const U32 last =
            (box.bottom % block_height == 0 ? 0xff : 0x0f) & (rows_ == 0 ? first : 0xff);
        for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
            first_[part] = pixel_mask<L>(first, part * L::width);
            last_[part] = pixel_mask<L>(last, part * L::width);
        });
    }

    /// Calls draw(pixels, y, part, value) for each register of the blocks whose left side is at x,
    /// where y is the block's upper row. `value` is 0 in the lanes outside the box.
    template <class Draw>
    HALFSPACE_INLINE void for_column(I32 x, I value, Draw draw) const {
        I inside[parts<L>];
        for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
            const I columns =
                L::load(block_tables.column[static_cast<U32>(x) / block_width] + part * L::width);
            inside[part] = and_not(value & (columns < box.right), columns < box.left);
        });
        I32* pixels = pixels_ + x * block_height;
        I32 y = top_;
        const auto draw_block = [&](auto limit) HALFSPACE_INLINED {
            for_parts<L>([&](std::size_t part) HALFSPACE_INLINED {
                draw(pixels + part * L::width, y, part, inside[part] & limit(part));
            });
            pixels += block_height * tile_size;
            y += block_height;
        };
        if (const I32* const last = pixels + rows_ * block_height * tile_size; pixels != last) {
            draw_block([&](std::size_t part) { return first_[part]; });
            while (pixels != last) {
                draw_block([](std::size_t) { return I(-1); });
            }
        }
        draw_block([&](std::size_t part) { return last_[part]; });
    }

    const Box box; ///< within the tile

private:
    const I32 top_;
    const I32 rows_; ///< of blocks, before the last
    I32* const pixels_;
    I first_[parts<L>], last_[parts<L>];
};

/// Blends the boxes `shapes` of the batch, each in one colour, by its alpha and with no depth.
template <class L>
void blend_boxes(Layer& layer, U32 shapes) {
    using I = Int<L>;
    for (; shapes != 0; shapes &= shapes - 1) {
        const auto shape = static_cast<U32>(lowest_bit(shapes));
        __builtin_prefetch(layer.upcoming[shape]);
        const BoxColumns<L> columns(layer, shape);
        const I color = layer.batch.color[shape];
        const Channels<L> over = split<L>(color | alpha_byte);
        const I weight = mix_weight(alpha_of<L>(color) - (color >> 31));
        for (I32 x = columns.box.left & -block_width; x < columns.box.right; x += block_width) {
            columns.for_column(
                x, weight, [&](I32* pixels, I32, std::size_t, I own) HALFSPACE_INLINED {
                    L::store(pixels, join(lerp(split<L>(L::load(pixels)), over, own)));
                });
        }
    }
}

/// One textured box of the batch, whose planes are made.
template <class L, Blend blend>
class Blitter {
    using I = Int<L>;
    using F = Float<L>;

public:
    static void run(Tile& tile, const Material& material, U32 shape) {
        Blitter blitter(tile, material, shape);
        for (I32 x = blitter.blocks_.box.left & -block_width; x < blitter.blocks_.box.right;
             x += block_width) {
            const I32* const columns = blitter.columns_ + x;
            if (columns[1] == columns[0] + 1 && columns[2] == columns[0] + 2 &&
                columns[3] == columns[0] + 3) {
                blitter.template draw_column<true>(x);
            } else {
                blitter.template draw_column<false>(x);
            }
        }
    }

private:
    HALFSPACE_INLINE Blitter(Tile& tile, const Material& material, U32 shape)
        : texture_(material.texture), blocks_(tile.layers[0], shape),
          color_(tile.layers[0].batch.color[shape]), cutoff_(material.alpha_cutoff) {
        const Planes& planes = tile.texture_planes[shape];
        const auto texels = [&](I32 at, int axis, const I32* slopes, I32 size) {
            const int plane = u_plane + axis;
            const F t = L::to_float(lane_numbers<L>() + at) * L::from_bits(slopes[plane]) +
                        L::from_bits(planes.start[plane]);
            const Wrap wrap = texture_.wrap[axis];
            return texture_.direct ? direct_texel<L>(t, wrap, size - 1)
                                   : nearest_texel<L>(wrapped<L>(t, wrap),
                                                      static_cast<float>(size << 8), size - 1);
        };
        // As far as the blocks reach.
        for (I32 x = blocks_.box.left & -max_lanes; x < ((blocks_.box.right + 3) & -block_width);
             x += L::width) {
            L::store(columns_ + x, texels(x, 0, planes.per_x, texture_.width));
        }
        for (I32 y = blocks_.box.top & -max_lanes; y < ((blocks_.box.bottom + 1) & -block_height);
             y += L::width) {
            L::store(rows_ + y, multiply_small(texels(y, 1, planes.per_y, texture_.height),
                                               I(texture_.pitch)));
        }
    }

    /// The blocks whose left side is at x.
    template <bool side_by_side>
    HALFSPACE_INLINE void draw_column(I32 x) const {
        const Color* const texels = texture_.texels;
        const Format format = texture_.format;
        const I32 columns[block_width] = {columns_[x], columns_[x + 1], columns_[x + 2],
                                          columns_[x + 3]};
        const bool is_plain = color_ == -1 && format == Format::argb8888 && cutoff_ == 0;
        blocks_.for_column(
            x, -1, [&](I32* pixels, I32 y, std::size_t part, I drawn) HALFSPACE_INLINED {
                const auto address = [&](int lane) HALFSPACE_INLINED {
                    const std::size_t at = part * L::width + static_cast<std::size_t>(lane);
                    return texels + (rows_ + y)[at / block_width] + columns[at % block_width];
                };
                I color = side_by_side ? L::load_fours(address) : L::load_each(address);
                if (!is_plain) {
                    color = modulate<L>(to_color<L>(color, format), color_);
                    drawn = and_not(drawn, alpha_of<L>(color) < cutoff_);
                }
                const I under = L::load(pixels);
                // Black with no alpha leaves a pixel as it is.
                L::store(pixels, blend == Blend::opaque ? select(drawn, color | alpha_byte, under)
                                                        : blended<L, blend>(color & drawn, under));
            });
    }

    const Sampler& texture_;
    const BoxColumns<L> blocks_;
    const I32 color_;
    const I32 cutoff_;
    I32 columns_[tile_size]; ///< by x: the column of texels
    I32 rows_[tile_size];    ///< by y: the index at which the row of texels starts
};

/// Draws the boxes `shapes` of the batch, for a textured material that blits.
template <class L>
void blit(Tile& tile, const Material& material, const U32* shapes, U32 count) {
    auto run = Blitter<L, Blend::opaque>::run;
    if (material.blend == Blend::alpha) {
        run = Blitter<L, Blend::alpha>::run;
    } else if (material.blend == Blend::additive) {
        run = Blitter<L, Blend::additive>::run;
    }
    for (const U32* shape = shapes; shape != shapes + count; ++shape) {
        prefetch_target(tile);
        run(tile, material, *shape);
    }
}

} // namespace
} // namespace halfspace::raster::detail
