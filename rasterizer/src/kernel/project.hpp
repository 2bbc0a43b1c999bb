// The front end, in two steps. Vertices are transformed and snapped, L::width at a time and once
// however many triangles share them. Triangles are then culled, L::width at a time, and each that
// is left becomes a Shape. Only those that need clipping leave this file.
#pragma once

#include "kernel/vertex.hpp"

namespace halfspace::raster::detail {
namespace {

/// For a count of at least one.
template <class L>
IndexRange index_range(const U32* indices, std::size_t count) {
    // Flipping the top bit makes a signed comparison an unsigned one.
    Int<L> least = INT32_MAX;
    Int<L> greatest = INT32_MIN;
    std::size_t i = 0;
    for (; i + L::width <= count; i += L::width) {
        least = min(least, L::load(indices + i) ^ INT32_MIN);
        greatest = max(greatest, L::load(indices + i) ^ INT32_MIN);
    }
    U32 lanes[2][L::width];
    L::store(lanes[0], least ^ INT32_MIN);
    L::store(lanes[1], greatest ^ INT32_MIN);
    IndexRange range{indices[0], indices[0]};
    for (int lane = 0; lane < L::width; ++lane) {
        range = {lesser(range.least, lanes[0][lane]), greater(range.greatest, lanes[1][lane])};
    }
    for (; i < count; ++i) {
        range = {lesser(range.least, indices[i]), greater(range.greatest, indices[i])};
    }
    return range;
}

// A vertex that is outside the clip volume has these bits in place of its depth.
constexpr I32 outside_bit = INT32_MIN;
constexpr I32 before_near_bit = 1 << 30;
constexpr I32 beyond_far_bit = 1 << 29; ///< set only if it is clearly so

constexpr ScreenVertices from_vertex(const ScreenVertices& all, std::size_t first) {
    return {all.corners + first, all.inverse_w + first, all.varyings + first,
            all.lightmap_v + first};
}

/// Takes the vertices of one source to the screen. Each step is a loop of its own over a few groups
/// of lanes: a CPU overlaps the turns of a short loop, where it would stall on one long chain.
template <class L, bool has_varyings>
class Transformer {
    using I = Int<L>;
    using F = Float<L>;

public:
    Transformer(const Source& source, const Material& material)
        : source_(source), material_(material) {}

    /// Vertices base + indices[i] or, without indices, base + i. At most round_corners of them.
    void run(std::size_t base, const U32* indices, U32 count, const ScreenVertices& to) {
        const U32 groups = (count + L::width - 1) / L::width;
        const bool has_lightmap = has_varyings && material_.lightmap.texels != nullptr;
        const bool unpacks = needs_unpacking(source_, has_lightmap);
        // Spare lanes repeat a vertex that exists.
        U32 padded[round_corners];
        if (count % L::width != 0 || (unpacks && indices == nullptr)) {
            for (U32 at = 0; at < count; at += L::width) {
                L::store(padded + at, indices != nullptr
                                          ? I(static_cast<I32>(indices[0]))
                                          : min_small(lane_numbers<L>() + static_cast<I32>(at),
                                                      I(static_cast<I32>(count - 1))));
            }
            if (indices != nullptr) {
                __builtin_memcpy(padded, indices, count * sizeof *padded);
            }
            indices = padded;
        }
        if (unpacks) [[unlikely]] {
            VertexWords words[round_corners];
            unpack(source_, base, indices, groups * L::width, words, has_lightmap ? uv2_ : nullptr);
            transform<false>(reinterpret_cast<const Vertex*>(words), nullptr, groups);
        } else if (indices != nullptr) {
            transform<true>(source_.vertices + base, indices, groups);
        } else {
            transform<false>(source_.vertices + base, nullptr, groups);
        }
        if (has_lightmap || converts_colors(source_)) {
            finish(groups, has_lightmap, to);
        }
        divide(groups, to, indices == nullptr ? source_.vertices + base + count : nullptr);
    }

private:
    /// L::width vertices in clip space.
    struct Lanes {
        F x, y, z, w;
        I color;
        F varyings[has_varyings ? 4 : 1]; ///< as in Varyings::corner
    };

    template <bool indexed>
    void transform(const Vertex* vertices, const U32* indices, U32 groups) {
        F matrix[4][4];
        F fog[4];
        HALFSPACE_UNROLL
        for (int column = 0; column < 4; ++column) {
            HALFSPACE_UNROLL
            for (int row = 0; row < 4; ++row) {
                matrix[row][column] = source_.transform[row][column];
            }
            fog[column] = source_.fog[column];
        }
        const I textured = material_.texture.texels != nullptr ? -1 : 0;
        for (std::size_t group = 0; group < groups; ++group) {
            const auto vertex = [&](int lane) {
                const std::size_t at = group * L::width + static_cast<std::size_t>(lane);
                return vertices + (indexed ? indices[at] : at);
            };
            I words[4];
            L::load_rows(vertex, words);
            const F x = L::from_bits(words[0]);
            const F y = L::from_bits(words[1]);
            const F z = L::from_bits(words[2]);
            Lanes& out = lanes_[group];
            out.color = words[3];
            out.x = apply_row<L>(matrix[0], x, y, z);
            out.y = apply_row<L>(matrix[1], x, y, z);
            out.z = apply_row<L>(matrix[2], x, y, z);
            out.w = apply_row<L>(matrix[3], x, y, z);
            if constexpr (has_varyings) {
                L::load_rows([&](int lane) { return &vertex(lane)->z; }, words);
                out.varyings[0] = L::from_bits(words[2] & textured);
                out.varyings[1] = L::from_bits(words[3] & textured);
                out.varyings[2] = apply_row<L>(fog, x, y, z);
                out.varyings[3] = 0.0F;
            }
        }
    }

    /// What few draws need: colours converted and multiplied, and lightmap coordinates.
    [[gnu::noinline]] void finish(U32 groups, bool has_lightmap, const ScreenVertices& to) {
        static constexpr I32 pairs[max_lanes] = {0, 2, 4, 6, 8, 10, 12, 14};
        const bool converts = converts_colors(source_);
        for (std::size_t group = 0; group < groups; ++group) {
            Lanes& lanes = lanes_[group];
            if (converts) {
                lanes.color = vertex_color<L>(source_, lanes.color);
            }
            if constexpr (has_varyings) {
                if (has_lightmap) {
                    const U32* words = reinterpret_cast<const U32*>(uv2_) + 2 * group * L::width;
                    const I v = L::gather(words + 1, pairs);
                    L::store(to.lightmap_v + group * L::width, v);
                    // A v that is not finite takes the place of u, which `divide` checks.
                    lanes.varyings[3] = L::from_bits(
                        select(abs(L::from_bits(v)) <= __FLT_MAX__, L::gather(words, pairs), v));
                }
            }
        }
    }

    /// From clip space to the screen. Meanwhile the `upcoming` vertices are brought into the cache.
    void divide(U32 groups, const ScreenVertices to, const Vertex* upcoming) const {
        const Viewport viewport = material_.viewport;
        for (std::size_t group = 0; group < groups; ++group) {
            if (upcoming != nullptr) {
                prefetch<L::width * sizeof(Vertex)>(upcoming, group);
            }
            const auto& [x, y, z, w, color, varyings] = lanes_[group];
            const std::size_t first = group * L::width;
            const F inverse_w = F(1.0F) / w;
            // Every comparison is false for a NaN, which the clipper then drops.
            I inside = (F(0.0F) <= z) & (z <= w) & (abs(x) <= w * viewport.guard_x) &
                       (abs(y) <= w * viewport.guard_y) & (F(min_w) <= w) & (w <= max_w);
            if constexpr (has_varyings) {
                HALFSPACE_UNROLL
                for (const F varying : varyings) {
                    inside = inside & (abs(varying) <= __FLT_MAX__);
                }
                L::store_rows([&](int lane) { return to.varyings + first + lane; },
                              bits(varyings[0]), bits(varyings[1]), bits(varyings[2]),
                              bits(varyings[3]));
            }
            I depth = bits(abs(z * inverse_w));
            if (signs(inside) != first_bits(L::width)) {
                const I beyond = (F(0.0F) < z) & (F(1.0F) < z * inverse_w);
                depth = select(inside, depth,
                               ((z < 0.0F) & before_near_bit) | (beyond & beyond_far_bit) |
                                   outside_bit);
            }
            L::store(to.inverse_w + first, bits(inverse_w));
            L::store_rows([&](int lane) { return to.corners + first + lane; },
                          snap<L>(x, inverse_w, viewport.scale_x, viewport.offset_x),
                          snap<L>(y, inverse_w, viewport.scale_y, viewport.offset_y), depth, color);
        }
    }

    const Source& source_;
    const Material& material_;
    Lanes lanes_[round_corners / L::width];
    U32 uv2_[round_corners][2];
};

/// Writes vertices base + indices[i] or, without indices, base + i to place i of `to`, which has
/// room for a whole number of lanes.
template <class L>
void transform_vertices(const Slice& slice, std::size_t base, const U32* indices, U32 count,
                        const ScreenVertices& to) {
    const auto run = [&](auto&& transformer) {
        for (U32 done = 0; done < count; done += round_corners) {
            transformer.run(indices != nullptr ? base : base + done,
                            indices != nullptr ? indices + done : nullptr,
                            lesser(count - done, round_corners), from_vertex(to, done));
        }
    };
    if (slice.material->has_varyings) {
        run(Transformer<L, true>(*slice.source, *slice.material));
    } else {
        run(Transformer<L, false>(*slice.source, *slice.material));
    }
}

/// Of the triangles in `lanes`, those with at most 2x2 pixel centres in their bounding box, and
/// none inside them or on an edge. In a fine mesh they are a third of those that face the eye.
template <class L>
HALFSPACE_INLINE U32 misses(const Corners<L>& c, Float<L> area, U32 lanes) {
    using I = Int<L>;
    using F = Float<L>;
    const Boxes<L> box = pixel_bounds(c);
    lanes &= signs((box.right - box.left < 3) & (box.bottom - box.top < 3));
    if (lanes == 0) {
        return 0;
    }
    // Subpixels from the first centre, so few that floats are exact. An anticlockwise triangle is
    // turned upside down.
    const auto flipped = [&](F y) { return L::from_bits(bits(y) ^ (bits(area) & INT32_MIN)); };
    F x[3];
    F y[3];
    HALFSPACE_UNROLL
    for (int k = 0; k < 3; ++k) {
        x[k] = L::to_float(c.x[k] - (box.left << subpixel_bits));
        y[k] = flipped(L::to_float(c.y[k] - (box.top << subpixel_bits)));
    }
    constexpr float pixel = 1 << subpixel_bits;
    I outside[2][2] = {{0, 0}, {0, 0}};
    HALFSPACE_UNROLL
    for (int k = 0; k < 3; ++k) {
        const int next = (k + 1) % 3;
        const F across = (y[k] - y[next]) * pixel;
        F edge = x[k] * y[next] - y[k] * x[next] + 0.5F;
        HALFSPACE_UNROLL
        for (I(&row)[2] : outside) {
            row[0] = row[0] | bits(edge);
            row[1] = row[1] | bits(edge + across);
            edge = edge + (x[next] - x[k]) * flipped(pixel);
        }
    }
    return lanes & signs(outside[0][0] & outside[0][1] & outside[1][0] & outside[1][1]);
}

/// Makes shapes of a round of triangles. Their corners are in Slice::screen: in order, or else
/// `offsets` bytes into ScreenVertices::corners.
template <class L, bool indexed>
class Assembler {
    using I = Int<L>;
    using F = Float<L>;

public:
    Assembler(const Slice& slice, const U32* offsets)
        : slice_(slice), screen_(slice.screen), offsets_(offsets) {}

    /// For `count` triangles from number `first` of the slice.
    HALFSPACE_INLINE void run(U32 first, U32 count) {
        U32 kept = 0;
        U32 crossing = 0;
        cull(count, kept, crossing);
        kept &= first_bits(count);
        crossing &= first_bits(count);
        // The clipper's pieces go between their neighbours, since order decides ties and blending.
        for (;; crossing &= crossing - 1) {
            const U32 before = kept & (crossing ^ (crossing - 1));
            if (slice_.material->has_varyings) {
                write<true>(before);
            } else {
                write<false>(before);
            }
            if (crossing == 0) {
                return;
            }
            kept ^= before;
            clip_triangle(slice_, first + static_cast<U32>(lowest_bit(crossing)));
        }
    }

private:
    /// The entry of one of the screen's arrays for a corner of the round.
    template <class T>
    [[nodiscard]] HALFSPACE_INLINE const T* entry(const T* array, std::size_t corner) const {
        const std::size_t offset = indexed ? offsets_[corner] : corner * sizeof(Corner);
        constexpr std::size_t size = sizeof(T);
        return reinterpret_cast<const T*>(reinterpret_cast<const char*>(array) +
                                          offset / (sizeof(Corner) / size));
    }

    HALFSPACE_INLINE void cull(U32 count, U32& kept, U32& crossing) {
        const Material& material = *slice_.material;
        const I draw_front = material.cull == Cull::front ? 0 : -1;
        const I draw_back = material.cull == Cull::back ? 0 : -1;
        const bool finds_misses = slice_.indices != nullptr && !material.multisampled;
        for (std::size_t at = 0; at < count; at += L::width) {
            Corners<L> c;
            HALFSPACE_UNROLL
            for (std::size_t k = 0; k < 3; ++k) {
                I words[4];
                L::load_rows(
                    [&](int lane) {
                        return entry(screen_.corners, 3 * (at + static_cast<U32>(lane)) + k);
                    },
                    words);
                c.x[k] = words[0];
                c.y[k] = words[1];
                c.z[k] = L::from_bits(words[2]);
            }
            const I outside = bits(c.z[0]) | bits(c.z[1]) | bits(c.z[2]);
            if (signs(outside) != 0) [[unlikely]] {
                const I all = bits(c.z[0]) & bits(c.z[1]) & bits(c.z[2]);
                crossing |= signs(and_not(outside, all & ((all << 1) | (all << 2)))) << at;
            }
            const F area = signed_area(c);
            const Boxes<L> box = touched_pixels(c, material);
            const I facing = ((area < 0.0F) & draw_front) | ((F(0.0F) < area) & draw_back);
            U32 mask =
                signs(and_not(facing & (box.left < box.right) & (box.top < box.bottom), outside));
            if (finds_misses) {
                mask &= ~misses(c, area, mask);
            }
            if (mask != 0) {
                kept |= mask << at;
                L::store(spans_ + at, tile_span(c, box, material.viewport.tiles_across));
                L::store(tops_ + at, box.top);
            }
        }
    }

    template <bool has_varyings>
    HALFSPACE_INLINE void write(U32 triangles) const {
        ShapeList& list = *slice_.list;
        Shape* const shapes = list.shapes;
        U32* ref = list.refs + list.count;
        U32* span = list.spans + list.count;
        const U32 material_ref = slice_.material_ref;
        const bool interpolated = slice_.material->interpolated;
        const bool has_lightmap = has_varyings && slice_.material->lightmap.texels != nullptr;
        for (; triangles != 0; triangles &= triangles - 1) {
            const auto triangle = static_cast<std::size_t>(lowest_bit(triangles));
            const std::size_t first = 3 * triangle;
            const U32 slot = take_slots(list, tops_[triangle], has_varyings ? 2 : 1);
            *ref++ = slot | material_ref;
            *span++ = spans_[triangle];
            Shape& shape = shapes[slot];
            auto& varyings = reinterpret_cast<Varyings&>(shapes[slot + 1]);
            prefetch<(has_varyings ? 2 : 1) * sizeof shape>(&shape, 2);
            HALFSPACE_UNROLL
            for (std::size_t k = 0; k < 3; ++k) {
                __builtin_memcpy(&shape.corner[k], entry(screen_.corners, first + k),
                                 sizeof(Corner));
                if constexpr (has_varyings) {
                    __builtin_memcpy(varyings.corner[k], entry(screen_.varyings, first + k),
                                     sizeof varyings.corner[k]);
                }
            }
            if (has_varyings || interpolated) {
                HALFSPACE_UNROLL
                for (std::size_t k = 0; k < 3; ++k) {
                    shape.inverse_w[k] = *entry(screen_.inverse_w, first + k);
                }
            }
            for (std::size_t k = 0; k < 3 && has_lightmap; ++k) {
                varyings.lightmap_v[k] = *entry(screen_.lightmap_v, first + k);
            }
        }
        list.count = static_cast<U32>(ref - list.refs);
    }

    const Slice& slice_;
    const ScreenVertices screen_;
    const U32* const offsets_;
    U32 spans_[round_size];
    U32 tops_[round_size];
};

template <class L>
void project_triangles(const Slice& slice) {
    for (U32 done = 0; done < slice.count; done += round_size) {
        const U32 count = lesser(slice.count - done, round_size);
        const U32* indices = slice.indices != nullptr ? slice.indices + 3 * done : nullptr;
        if (!slice.transformed) {
            transform_vertices<L>(slice, indices != nullptr ? 0 : 3 * (slice.first + done), indices,
                                  3 * count, slice.screen);
            Assembler<L, false>(slice, nullptr).run(done, count);
            continue;
        }
        // The next chunk's, in a large mesh.
        prefetch<round_corners * sizeof(U32)>(indices, max_chunk_primitives / round_size);
        // Spare lanes take the first vertex.
        U32 offsets[round_corners + max_lanes];
        static_assert(sizeof(Corner) == 1 << 4);
        U32 at = 0;
        for (; at + L::width <= 3 * count; at += L::width) {
            L::store(offsets + at, (L::load(indices + at) - static_cast<I32>(slice.first_vertex))
                                       << 4);
        }
        for (U32 spare = at; spare < lesser(3 * (count + L::width), round_corners);
             spare += L::width) {
            L::store(offsets + spare, 0);
        }
        for (; at < 3 * count; ++at) {
            offsets[at] = (indices[at] - slice.first_vertex) << 4;
        }
        Assembler<L, true>(slice, offsets).run(done, count);
    }
}

} // namespace
} // namespace halfspace::raster::detail
