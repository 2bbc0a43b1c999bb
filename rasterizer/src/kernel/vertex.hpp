// A vertex's way from the caller's layout to the screen. The clipper uses these with one lane, so a
// vertex lands on the same subpixel whether or not its triangle was clipped.
#pragma once

#include "kernel/color.hpp"

namespace halfspace::raster::detail {
namespace {

/// The words of a Vertex, for a corner that came in another layout.
using VertexWords = U32[sizeof(Vertex) / 4];
constexpr int z_word = 2;
constexpr int color_word = 3;
constexpr int u_word = 4;

/// The vertex numbers of `count` corners from `first`. Without indices they are counted from
/// `first`, which is returned; otherwise from 0.
inline std::size_t read_indices(const Source& source, std::size_t first, U32 count, U32* to) {
    if (source.indices16 != nullptr) {
        for (U32 i = 0; i < count; ++i) {
            to[i] = source.indices16[first + i];
        }
        return 0;
    }
    if (source.indices != nullptr) {
        __builtin_memcpy(to, source.indices + first, count * sizeof *to);
        return 0;
    }
    for (U32 i = 0; i < count; ++i) {
        to[i] = i;
    }
    return first;
}

/// Whether a source's vertices must go through `unpack`, and cannot be read where they lie.
inline bool needs_unpacking(const Source& source, bool has_lightmap) {
    return source.buffer != nullptr || has_lightmap;
}

/// Copies vertices base + indices[i] of any layout, and their lightmap coordinates unless `uv2` is
/// null. The colours stay in the source's format.
inline void unpack(const Source& source, std::size_t base, const U32* indices, U32 count,
                   VertexWords* to, U32 (*uv2)[2]) {
    const VertexBuffer* const buffer = source.buffer;
    const std::size_t stride = buffer ? static_cast<std::size_t>(buffer->stride) : sizeof(Vertex);
    const auto* const data =
        static_cast<const std::byte*>(buffer ? buffer->data : source.vertices) + base * stride;
    // An attribute that is absent is read from here, with no stride.
    static constexpr U32 defaults[] = {0xffffffff, 0, 0};
    struct Attribute {
        const std::byte* first;
        std::size_t stride;
    };
    const auto attribute = [&](int offset, const U32* otherwise) {
        return offset == absent ? Attribute{reinterpret_cast<const std::byte*>(otherwise), 0}
                                : Attribute{data + offset, stride};
    };
    const int position = buffer ? buffer->position : 0;
    const int uv_offset = buffer ? buffer->uv : 4 * u_word;
    const Attribute z =
        attribute(buffer && buffer->dimensions == 2 ? absent : position + 4 * z_word, defaults + 1);
    const Attribute color = attribute(buffer ? buffer->color : 4 * color_word, defaults);
    const Attribute uv = attribute(uv_offset, defaults + 1);
    for (U32 i = 0; i < count; ++i) {
        const std::size_t index = indices[i];
        __builtin_memcpy(to[i], data + position + index * stride, 8);
        __builtin_memcpy(to[i] + z_word, z.first + index * z.stride, 4);
        __builtin_memcpy(to[i] + color_word, color.first + index * color.stride, 4);
        __builtin_memcpy(to[i] + u_word, uv.first + index * uv.stride, 8);
    }
    const Attribute second =
        attribute(buffer && buffer->uv2 != absent ? buffer->uv2 : uv_offset, defaults + 1);
    for (U32 i = 0; i < count && uv2 != nullptr; ++i) {
        __builtin_memcpy(uv2[i], second.first + indices[i] * second.stride, 8);
    }
}

/// Whether vertex_color changes anything.
inline bool converts_colors(const Source& source) {
    return source.color != 0xffffffff ||
           (source.buffer != nullptr && source.buffer->color_format != Format::argb8888);
}

/// A vertex's colour as it was stored, times the draw's.
template <class L>
HALFSPACE_INLINE Int<L> vertex_color(const Source& source, Int<L> stored) {
    const Format format = source.buffer ? source.buffer->color_format : Format::argb8888;
    return modulate<L>(to_color<L>(stored, format), static_cast<I32>(source.color));
}

/// One row of a matrix times (x, y, z, 1).
template <class L, class Row>
HALFSPACE_INLINE Float<L> apply_row(const Row& row, Float<L> x, Float<L> y, Float<L> z) {
    return (x * row[0] + y * row[1]) + (z * row[2] + row[3]);
}

/// A clip-space x or y to the nearest subpixel.
template <class L>
HALFSPACE_INLINE Int<L> snap(Float<L> clip, Float<L> inverse_w, Float<L> scale, Float<L> offset) {
    return bits(clip * inverse_w * scale + offset) - snap_magic_bits;
}

/// Takes `slots` slots, from none to two, on the slab for a shape whose top is in pixel row `top`.
HALFSPACE_INLINE U32 take_slots(ShapeList& list, U32 top, U32 slots) {
    U32& next = list.next[(top >> tile_shift) % open_slabs];
    const U32 taken = next;
    next += slots;
    if (next % slab_slots >= slab_slots - 2) [[unlikely]] {
        next = list.slots;
        list.slots += slab_slots;
    }
    return taken;
}

/// The pixels in which a triangle of `material` could cover a sample.
template <class L>
HALFSPACE_INLINE Boxes<L> touched_pixels(const Corners<L>& c, const Material& material) {
    Boxes<L> box = pixel_bounds(c);
    if (material.multisampled) [[unlikely]] {
        box = {box.left - 1, box.top - 1, box.right + 1, box.bottom + 1};
    }
    return intersect(box, material.scissor);
}

/// The span of tiles, and its flag, for a triangle that covers part of `box`.
template <class L>
HALFSPACE_INLINE Int<L> tile_span(const Corners<L>& c, const Boxes<L>& box, Int<L> tiles_across) {
    const Int<L> left = box.left >> tile_shift;
    const Int<L> top = box.top >> tile_shift;
    const auto any_equal = [](const Int<L>(&x)[3]) {
        return (x[0] == x[1]) | (x[1] == x[2]) | (x[0] == x[2]);
    };
    return (multiply_halves(top, tiles_across) + left) |
           ((((box.right - 1) >> tile_shift) - left) << span_columns_shift) |
           ((((box.bottom - 1) >> tile_shift) - top) << span_rows_shift) |
           ((any_equal(c.x) & any_equal(c.y)) << 31);
}

} // namespace
} // namespace halfspace::raster::detail
