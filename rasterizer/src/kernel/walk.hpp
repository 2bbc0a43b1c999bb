// Coverage and depth: walks the blocks of each shape in a batch, and hands the pixels that it wins
// to a sink. Nothing here branches on a pixel.
#pragma once

#include "kernel/fragment.hpp"
#include "kernel/setup.hpp"

namespace halfspace::raster::detail {
namespace {

/// What limits a shape.
enum class Outline { edges, edges_and_bounds, bounds };

/// A sink that paints each shape with its word of Batch::color: a colour or a tag.
template <class L, Blend blend>
class Painter {
public:
    /// Whether it is compiled for DepthUse::general.
    static constexpr bool takes_any_depth_test = blend == Blend::opaque;

    explicit Painter(Layer& layer) : layer_(layer) {}
    HALFSPACE_INLINE void begin(std::size_t shape) { color_ = layer_.batch.color[shape]; }
    void finish() {}
    [[nodiscard]] Int<L> color() const { return color_; }

    HALFSPACE_INLINE void put(std::size_t pixel, const Int<L> (&won)[parts<L>]) {
        HALFSPACE_UNROLL
        for (std::size_t part = 0; part < parts<L>; ++part) {
            I32* pixels = layer_.color + pixel + part * L::width;
            const Int<L> under = L::load(pixels);
            L::store(pixels, select_negative(won[part], blended<L, blend>(color_, under), under));
        }
    }

private:
    Layer& layer_;
    Int<L> color_ = 0;
};

/// A sink that lists fragments in Layer::fragments. A shape's slot is its place in the batch.
template <class L>
class Lister {
public:
    static constexpr bool takes_any_depth_test = true;

    explicit Lister(Layer& layer) : layer_(layer), next_(layer.fragments) {}
    HALFSPACE_INLINE void begin(std::size_t shape) { tag_ = static_cast<U32>(shape) << tag_shift; }
    void finish() { layer_.fragment_count = static_cast<U32>(next_ - layer_.fragments); }

    HALFSPACE_INLINE void put(std::size_t pixel, const Int<L> (&won)[parts<L>]) {
        const U32 mask = L::block_signs(won);
        *next_ =
            tag_ + static_cast<U32>(pixel) * ((1 << fragment_block_shift) / block_pixels) + mask;
        next_ += (mask + fragment_mask) >> fragment_block_shift;
    }

private:
    Layer& layer_;
    U32* next_;
    U32 tag_ = 0;
};

/// A shape of the batch, and where one of its strips starts and ends in the tile.
struct Strip {
    std::size_t shape;
    U32 start, end;
};

/// The lowest of `strips`, which has a byte for each shape from `first`. Any strip, if it is zero.
HALFSPACE_INLINE Strip find_strip(const Batch& batch, U32 first, std::uint64_t strips) {
    const auto bit = static_cast<std::size_t>(__builtin_ctzll(strips | std::uint64_t{1} << 63));
    const std::size_t shape = (first + bit / 8) % batch_size;
    return {shape, static_cast<U32>(batch.strip_start[bit % 8][shape]),
            static_cast<U32>(batch.strip_end[bit % 8][shape])};
}

template <class L, Outline outline, DepthUse depth_use, class Sink>
class Walker {
    using I = Int<L>;

public:
    static void walk(Layer& layer, const Material& material, U32 first, U32 end) {
        if constexpr (L::walks_columns) {
            walk_columns(layer, material, first, end);
        } else {
            walk_strips(layer, material, first, end);
        }
    }

private:
    HALFSPACE_INLINE Walker(Layer& layer, const Material& material)
        : layer_(layer), sink_(layer), pass_all_(material.depth_test == DepthTest::always ? -1 : 0),
          tie_(depth_tie(material)) {
        if constexpr (depth_use == DepthUse::general) {
            const auto is = [&](DepthTest test) { return I(material.depth_test == test ? -1 : 0); };
            pass_less_ = is(DepthTest::not_equal);
            pass_equal_ = is(DepthTest::equal) | is(DepthTest::greater_equal);
            pass_greater_ =
                is(DepthTest::greater) | is(DepthTest::greater_equal) | is(DepthTest::not_equal);
            writes_ = material.depth_write && !material.cutout ? -1 : 0;
        }
    }

    HALFSPACE_INLINE static void walk_strips(Layer& layer, const Material& material, U32 first,
                                             U32 end) {
        Walker walker(layer, material);
        // One loop takes the strips of eight shapes, so that the CPU need not guess how many
        // each has.
        for (; first < end; first += 8) {
            std::uint64_t strips = 0;
            HALFSPACE_UNROLL
            for (U32 i = 0; i < 8; ++i) {
                __builtin_prefetch(layer.upcoming[first / 8 * 8 + i]);
                strips |= std::uint64_t{static_cast<std::uint8_t>(layer.batch.strips[first + i])}
                          << (8 * i);
            }
            strips &= ~std::uint64_t{0} >> (8 * (8 - lesser(end - first, 8U)));
            // Each strip is looked up a turn early: the end of a strip is a branch that the CPU
            // often gets wrong, and it can then put that right at once.
            for (Strip next = find_strip(layer.batch, first, strips); strips != 0;) {
                const Strip strip = next;
                strips &= strips - 1;
                next = find_strip(layer.batch, first, strips);
                walker.walk_strip(strip);
            }
        }
        walker.sink_.finish();
    }

    HALFSPACE_INLINE void walk_strip(const Strip& strip) {
        const Batch& batch = layer_.batch;
        const auto [shape, start, end] = strip;
        const U32 left = start / block_pixels % blocks_across * block_width;
        const U32 top = start / block_pixels / blocks_across * block_height;
        Plane<L> planes[4];
        HALFSPACE_UNROLL
        for (int k = 0; k < 4; ++k) {
            planes[k] = plane_from<L>(batch, k, shape, left, top);
        }
        const Boxes<L> bounds{batch.left[shape], batch.top[shape], batch.right[shape],
                              batch.bottom[shape]};
        const I strip_x = L::load(block_tables.column[left / block_width]);
        I row_y = L::load(block_tables.row[top / block_height]);
        sink_.begin(shape);

        std::size_t pixel = start;
        do {
            HALFSPACE_UNROLL
            for (int side = 0; side < 2; ++side) {
                const std::size_t block = side == 0 ? pixel : pixel + block_pixels;
                I won[parts<L>];
                HALFSPACE_UNROLL
                for (int part = 0; part < parts<L>; ++part) {
                    const int x = side * block_width + part * L::width % block_width;
                    const int y = part * L::width / block_width;
                    const auto plane = [&](int k) {
                        return planes[k].start +
                               (times(planes[k].step_x, x) + times(planes[k].step_y, y));
                    };
                    I inside = -1;
                    if constexpr (outline != Outline::bounds) {
                        inside = plane(0) & plane(1) & plane(2);
                    }
                    if constexpr (outline != Outline::edges) {
                        inside = inside & (between(strip_x + x, bounds.left, bounds.right) &
                                           between(row_y + y, bounds.top, bounds.bottom));
                    }
                    won[part] = test_depth(inside, plane(depth_plane),
                                           layer_.depth + block + part * L::width);
                }
                sink_.put(block, won);
            }
            HALFSPACE_UNROLL
            for (Plane<L>& plane : planes) {
                plane.start = plane.start + times(plane.step_y, block_height);
            }
            row_y = row_y + block_height;
            pixel += block_height * tile_size;
        } while (pixel != end);
    }

    /// A shape's planes at the first row of the block whose corner is (x, y).
    struct Cursor {
        I value[4], step_y[4];
        const I32* step_x;
        I32 x, y;
    };

    /// For strips of one block, which need half the registers but more branches.
    [[gnu::noinline]] static void walk_columns(Layer& layer, const Material& material, U32 first,
                                               U32 end) {
        Walker walker(layer, material);
        L::pin(walker.pass_all_);
        for (std::size_t shape = first; shape < end; ++shape) {
            __builtin_prefetch(layer.upcoming[shape]);
            if (layer.batch.strips[shape] != 0) {
                walker.walk_shape(shape);
            }
        }
        walker.sink_.finish();
    }

    HALFSPACE_INLINE void walk_shape(std::size_t shape) {
        const Batch& batch = layer_.batch;
        // A shape's words lie a fixed way apart, so one pointer that walks along them serves all.
        const I32* words = &batch.start[0][shape];
        L::pin(words);
        const auto next_word = [&words] {
            const I word = *words;
            words += batch_size;
            L::pin(words);
            return word;
        };
        Cursor cursor{};
        HALFSPACE_UNROLL
        for (int k = 0; k < 4; ++k) {
            cursor.value[k] = next_word();
        }
        cursor.step_x = words;
        HALFSPACE_UNROLL
        for (int k = 0; k < 4; ++k) {
            cursor.value[k] = cursor.value[k] + next_word() * lane_numbers<L>();
        }
        HALFSPACE_UNROLL
        for (int k = 0; k < 4; ++k) {
            cursor.step_y[k] = next_word();
        }
        // Its colour is next, and then its strips.
        constexpr int first_strip = 1;
        sink_.begin(shape);
        for (auto strips = static_cast<U32>(batch.strips[shape]); strips != 0;
             strips &= strips - 1) {
            const I32* const strip = words + (first_strip + lowest_bit(strips)) * batch_size;
            const I32 start = *strip;
            const I32 top = (start >> tile_shift) & -block_height;
            const I32 bottom = (strip[max_strips * batch_size] >> tile_shift) & -block_height;
            move(cursor, (start >> 1) & (tile_size - 1), top);
            walk_column(cursor, shape, bottom);
        }
    }

    HALFSPACE_INLINE static void move(Cursor& cursor, I32 x, I32 y) {
        I across = x - cursor.x;
        I down = y - cursor.y;
        L::pin(across);
        L::pin(down);
        HALFSPACE_UNROLL
        for (int k = 0; k < 4; ++k) {
            cursor.value[k] =
                cursor.value[k] + across * cursor.step_x[k * batch_size] + down * cursor.step_y[k];
        }
        cursor.x = x;
        cursor.y = y;
    }

    HALFSPACE_INLINE void walk_column(Cursor& cursor, std::size_t shape, I32 bottom) {
        static_assert(L::width == block_width, "a register holds one row of a block");
        auto pixel = static_cast<std::size_t>(cursor.y * tile_size + cursor.x * block_height);
        if constexpr (outline == Outline::edges && depth_use == DepthUse::test_write &&
                      std::is_same_v<Sink, Painter<L, Blend::opaque>>) {
            L::paint_column(cursor.value, cursor.step_y, sink_.color(), layer_.color + pixel,
                            layer_.depth + pixel, bottom - cursor.y);
            cursor.y = bottom;
            return;
        }
        const Batch& batch = layer_.batch;
        const I columns =
            between(lane_numbers<L>() + cursor.x, batch.left[shape], batch.right[shape]);
        I from_top = cursor.y - batch.top[shape];
        I from_bottom = cursor.y - batch.bottom[shape];
        const std::size_t end = pixel + static_cast<std::size_t>((bottom - cursor.y) * tile_size);
        do {
            I won[block_height];
            HALFSPACE_UNROLL
            for (int row = 0; row < block_height; ++row) {
                I inside = -1;
                if constexpr (outline != Outline::bounds) {
                    inside = cursor.value[0] & cursor.value[1] & cursor.value[2];
                }
                if constexpr (outline != Outline::edges) {
                    inside = inside & columns & and_not(from_bottom, from_top);
                    from_top = from_top + 1;
                    from_bottom = from_bottom + 1;
                }
                won[row] = test_depth(inside, cursor.value[depth_plane],
                                      layer_.depth + pixel + row * L::width);
                step_down(cursor);
            }
            sink_.put(pixel, won);
            pixel += block_height * tile_size;
        } while (pixel != end);
        cursor.y = bottom;
    }

    HALFSPACE_INLINE static void step_down(Cursor& cursor) {
        HALFSPACE_UNROLL
        for (int k = 0; k < 4; ++k) {
            if (k == depth_plane ? depth_use != DepthUse::none : outline != Outline::bounds) {
                cursor.value[k] = cursor.value[k] + cursor.step_y[k];
                L::pin(cursor.value[k]);
            }
        }
    }

    /// For a constant n below 8.
    HALFSPACE_INLINE static I times(I x, int n) {
        return ((n & 1) != 0 ? x : I(0)) + ((n & 2) != 0 ? x + x : I(0)) +
               ((n & 4) != 0 ? x << 2 : I(0));
    }

    /// Negative for low <= x < high.
    HALFSPACE_INLINE static I between(I x, I low, I high) { return and_not(x - high, x - low); }

    HALFSPACE_INLINE I test_depth(I inside, I z, I32* depth) const {
        if constexpr (depth_use == DepthUse::none) {
            return inside;
        } else if constexpr (depth_use == DepthUse::general) {
            const I stored = L::load(depth);
            const I won = inside & (((z < stored) & pass_less_) | ((z == stored) & pass_equal_) |
                                    ((stored < z) & pass_greater_));
            L::store(depth, select_negative(won & writes_, z, stored));
            return won;
        } else {
            const I stored = L::load(depth);
            I passed = z < stored;
            if constexpr (depth_use == DepthUse::any_write) {
                passed = passed | pass_all_;
                z = z + tie_;
            }
            const I won = inside & passed;
            if constexpr (depth_use != DepthUse::test) {
                L::store(depth, select_negative(won, z, stored));
            }
            return won;
        }
    }

    Layer& layer_;
    Sink sink_;
    I pass_all_;
    I tie_;
    I pass_less_ = 0, pass_equal_ = 0, pass_greater_ = 0, writes_ = 0;
};

template <class L, class Sink, Outline outline>
void walk_outline(Layer& layer, const Material& material, U32 first, U32 end) {
    if (material.depth_use == DepthUse::test_write) {
        Walker<L, outline, DepthUse::test_write, Sink>::walk(layer, material, first, end);
    } else if (material.depth_use == DepthUse::none) {
        Walker<L, outline, DepthUse::none, Sink>::walk(layer, material, first, end);
    } else if (material.depth_use == DepthUse::test) {
        Walker<L, outline, DepthUse::test, Sink>::walk(layer, material, first, end);
    } else if (material.depth_use == DepthUse::any_write) {
        Walker<L, outline, DepthUse::any_write, Sink>::walk(layer, material, first, end);
    } else if constexpr (outline == Outline::edges_and_bounds && Sink::takes_any_depth_test) {
        Walker<L, outline, DepthUse::general, Sink>::walk(layer, material, first, end);
    }
}

/// Walks shapes `first` to `end` - 1 of layer.batch.
template <class L, class Sink>
void walk(Layer& layer, const Pending& pending, U32 first, U32 end) {
    const Material& material = *pending.material;
    if (pending.boxes) {
        walk_outline<L, Sink, Outline::bounds>(layer, material, first, end);
    } else if (material.scissored || material.depth_use == DepthUse::general) {
        walk_outline<L, Sink, Outline::edges_and_bounds>(layer, material, first, end);
    } else {
        walk_outline<L, Sink, Outline::edges>(layer, material, first, end);
    }
}

} // namespace
} // namespace halfspace::raster::detail
