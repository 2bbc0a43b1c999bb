// A tile's first and last steps: it is cleared or read from the caller's target and depth buffer,
// and in the end resolved, converted and written back. In between, its colours are premultiplied
// and stored block by block, whatever the target's format.
#pragma once

#include "kernel/color.hpp"

namespace halfspace::raster::detail {
namespace {

/// Where pixel (x, y) of a tile is stored.
constexpr int pixel_index(int x, int y) {
    return (y & -block_height) * tile_size + (x & -block_width) * block_height +
           (y & 1) * block_width + (x & 3);
}

constexpr int bytes_each(Format format) {
    return format == Format::rgb565 ? 2 : 4;
}

inline std::byte* target_row(const Target& target, const Box& box, int y) {
    return static_cast<std::byte*>(target.pixels) + (box.top + y) * target.stride +
           box.left * bytes_each(target.format);
}

/// How many pixels of a tile are in the rows of blocks that lie on the target.
constexpr int pixels_in_use(const Box& box) {
    return (box.bottom - box.top + 1) / block_height * blocks_across * block_pixels;
}

template <class L>
void fill(I32* pixels, const Box& box, I32 value) {
    const Int<L> lanes = value;
    for (const I32* end = pixels + pixels_in_use(box); pixels != end; pixels += 8 * L::width) {
        HALFSPACE_UNROLL
        for (int i = 0; i < 8; ++i) {
            L::store(pixels + i * L::width, lanes);
        }
    }
}

/// Sets `pixels` from each `at` on to value(at).
template <class L, class Value>
HALFSPACE_INLINE void assign(I32* pixels, const Box& box, Value value) {
    for (int at = 0, end = pixels_in_use(box); at != end; at += L::width) {
        L::store(pixels + at, value(at));
    }
}

/// Reads the pixels of `box`: 32-bit ones as they are stored, and rgb565 as xrgb8888. Those of the
/// tile that are off the target become 0.
template <class L>
void read_rows(const Target& target, const Box& box, I32* to) {
    const int width = box.right - box.left;
    if (width != tile_size || (box.bottom - box.top) % block_height != 0) {
        fill<L>(to, box, 0);
    }
    for (int y = 0; y < box.bottom - box.top; ++y) {
        const std::byte* row = target_row(target, box, y);
        I32* const first = to + pixel_index(0, y);
        int x = 0;
        for (; target.format != Format::rgb565 && x + block_width <= width; x += block_width) {
            __builtin_memcpy(first + x * block_height, row + 4 * x, 4 * block_width);
        }
        for (; x < width; ++x) {
            I32& color = first[pixel_index(x, 0)];
            if (target.format == Format::rgb565) {
                std::uint16_t pixel = 0;
                __builtin_memcpy(&pixel, row + 2 * x, 2);
                // Repeating the top bits spreads each channel over the whole byte.
                const I32 red_blue = (pixel & 0xf800) << 8 | (pixel & 0x1f) << 3;
                const I32 green = (pixel & 0x7e0) << 5;
                color = red_blue | (red_blue >> 5 & 0x070007) | green | (green >> 6 & 0x300);
            } else {
                __builtin_memcpy(&color, row + 4 * x, 4);
            }
        }
    }
}

template <class L, Format format>
void write_rows(const Target& target, const Box box, const I32* from) {
    constexpr int size = bytes_each(format);
    const auto write_row = [&](std::byte* to, int y) {
        const I32* row = from + pixel_index(0, y);
        if constexpr (format == Format::rgb565 && requires { &L::store_565; }) {
            HALFSPACE_UNROLL
            for (int x = 0; x < tile_size; x += 2 * block_width) {
                const I32* block = row + x * block_height;
                L::store_565(to + x * size, L::load(block), L::load(block + block_pixels));
            }
            return;
        }
        for (int x = 0; x < tile_size; x += 16) {
#pragma GCC unroll 16
            for (int i = 0; i < 16; i += L::width) {
                const Int<L> color = L::load_row(row + x * block_height + pixel_index(i, 0));
                if constexpr (format == Format::rgb565) {
                    L::store_halves(to + (x + i) * size, ((color >> 8) & 0xf800) |
                                                             ((color >> 5) & 0x7e0) |
                                                             ((color >> 3) & 0x1f));
                } else {
                    L::store(to + (x + i) * size, color);
                }
            }
        }
    };
    const auto width = static_cast<std::size_t>(box.right - box.left);
    for (int y = 0; y < box.bottom - box.top; ++y) {
        std::byte* row = target_row(target, box, y);
        std::byte whole[tile_size * size];
        write_row(width == tile_size ? row : whole, y);
        if (width != tile_size) {
            __builtin_memcpy(row, whole, width * size);
        }
    }
}

constexpr bool has_alpha(const Target& target) {
    return target.format >= Format::argb8888;
}

/// Each channel times alpha / 255, to the nearest.
template <class L>
HALFSPACE_INLINE Int<L> premultiply(Int<L> color) {
    const Int<L> alpha = factor(alpha_of<L>(color));
    const auto times_alpha = [&](Int<L> pair) {
        const Int<L> product = scale(pair, alpha) + half_step;
        return product + shift_halves_right(product, 8);
    };
    const Channels<L> c = split<L>(color | alpha_byte);
    return join_high<L>(times_alpha(c.red_blue), times_alpha(c.alpha_green));
}

template <class L>
HALFSPACE_INLINE Int<L> unpremultiply(Int<L> color) {
    const Float<L> gain = Float<L>(255.0F) / max(L::to_float(alpha_of<L>(color)), Float<L>(1.0F));
    Int<L> result = color & alpha_byte;
    HALFSPACE_UNROLL
    for (int shift = 0; shift < 24; shift += 8) {
        const Float<L> channel = L::to_float((color >> shift) & 0xff) * gain + 0.5F;
        result = result | (truncate(min(channel, Float<L>(255.0F))) << shift);
    }
    return result;
}

/// The colours that the tile starts from, before they are premultiplied.
template <class L>
void read_background(const Scene& scene, const Box& box, I32* to) {
    if (scene.clear) {
        const auto color = static_cast<I32>(scene.clear_color);
        fill<L>(to, box, has_alpha(scene.target) ? color : color | alpha_byte);
        return;
    }
    const Format format = scene.target.format;
    read_rows<L>(scene.target, box, to);
    assign<L>(to, box, [&](int at) { return to_color<L>(L::load(to + at), format); });
}

template <class L>
[[gnu::noinline]] void load_color(Tile& tile) {
    const Scene& scene = *tile.scene;
    tile.color_ready = true;
    Layer& first = tile.layers[0];
    const Box& box = first.box;
    const bool translucent = has_alpha(scene.target);
    I32* const colors = translucent ? first.translucent : first.color;
    read_background<L>(scene, box, colors);
    // The clear colour is a Color, so it is straight whatever the target holds.
    if (translucent && (scene.clear || scene.target.alpha == Alpha::straight)) {
        assign<L>(colors, box, [&](int at) { return premultiply<L>(L::load(colors + at)); });
    }
    for (int sample = 0; sample < tile.samples; ++sample) {
        Layer& layer = tile.layers[sample];
        if (translucent) {
            fill<L>(layer.color, box, translucent_mark);
        }
        if (sample != 0) {
            __builtin_memcpy(translucent ? layer.translucent : layer.color, colors,
                             static_cast<std::size_t>(pixels_in_use(box)) * sizeof *colors);
        }
    }
}

/// Leaves the mean of the samples in the first layer.
template <class L>
void resolve(Tile& tile) {
    assign<L>(tile.layers[0].color, tile.layers[0].box, [&](int at) {
        Channels<L> sum{0x00020002, 0x00020002};
        HALFSPACE_UNROLL
        for (const Layer& layer : tile.layers) {
            const Channels<L> c = split<L>(L::load(layer.color + at));
            sum = {sum.red_blue + c.red_blue, sum.alpha_green + c.alpha_green};
        }
        return join_high<L>(sum.red_blue << 6, sum.alpha_green << 6);
    });
}

/// Premultiplying loses bits, so a pixel that no draw has changed gets its first colour back.
template <class L>
void make_straight(const Scene& scene, Layer& layer) {
    read_background<L>(scene, layer.box, layer.translucent);
    assign<L>(layer.color, layer.box, [&](int at) {
        const Int<L> color = L::load(layer.color + at);
        const Int<L> before = L::load(layer.translucent + at);
        const Int<L> unchanged = premultiply<L>(before) == color;
        const Int<L> is_done = unchanged | ((color & alpha_byte) == alpha_byte);
        return select(unchanged, before,
                      signs(is_done) == first_bits(L::width) ? color : unpremultiply<L>(color));
    });
}

template <class L>
void store_color(const Scene& scene, Tile& tile) {
    const Target& target = scene.target;
    Layer& first = tile.layers[0];
    for (int sample = 0; sample < tile.samples && has_alpha(target); ++sample) {
        Layer& layer = tile.layers[sample];
        assign<L>(layer.color, layer.box, [&](int at) {
            const Int<L> color = L::load(layer.color + at);
            return select(color == translucent_mark, L::load(layer.translucent + at), color);
        });
    }
    if (tile.samples != 1) {
        resolve<L>(tile);
    }
    if (has_alpha(target) && target.alpha == Alpha::straight) {
        make_straight<L>(scene, first);
    }
    if (target.format == Format::rgba8888) {
        assign<L>(first.color, first.box,
                  [&](int at) { return to_rgba<L>(L::load(first.color + at)); });
    }
    if (target.format == Format::rgb565) {
        write_rows<L, Format::rgb565>(target, first.box, first.color);
    } else {
        write_rows<L, Format::xrgb8888>(target, first.box, first.color);
    }
}

/// One sample's part of the caller's depth buffer, as an image of 32-bit pixels.
constexpr Target depth_image(const Scene& scene, int sample) {
    const int width = scene.target.width;
    const int height = scene.target.height;
    return {scene.depth + sample * width * height, width, height, 4 * width};
}

/// Clearing is left until some shape needs depth.
template <class L>
void load_depth(const Scene& scene, Layer& layer, int sample) {
    layer.clear_depth = scene.clear_depth_value;
    layer.depth_ready = !scene.clear_depth;
    if (!scene.clear_depth) {
        read_rows<L>(depth_image(scene, sample), layer.box, layer.depth);
    }
}

template <class L>
HALFSPACE_INLINE void clear_depth(Layer& layer) {
    if (!layer.depth_ready) {
        fill<L>(layer.depth, layer.box, layer.clear_depth);
        layer.depth_ready = true;
    }
}

template <class L>
void store_depth(const Scene& scene, Layer& layer, int sample) {
    clear_depth<L>(layer);
    write_rows<L, Format::xrgb8888>(depth_image(scene, sample), layer.box, layer.depth);
}

} // namespace
} // namespace halfspace::raster::detail
