// The front end: transforms, snaps and culls L::width triangles at a time, and writes a Shape for
// each that is left. Only those that need clipping leave the lanes.
//
// A shared vertex is transformed once for each triangle. That costs less than storing and
// fetching the results, and lets any thread start at any triangle.
#pragma once

#include "kernel/vertex.hpp"

namespace halfspace::raster::detail {
namespace {

template <class L>
bool indices_in_range(const U32* indices, std::size_t count, std::size_t vertex_count) {
    if (vertex_count == 0) {
        return count == 0;
    }
    const auto last = static_cast<U32>(lesser<std::size_t>(vertex_count - 1, ~0U));
    // Flipping the top bit makes a signed comparison an unsigned one.
    const Int<L> limit = Int<L>(static_cast<I32>(last)) ^ INT32_MIN;
    Int<L> beyond = 0;
    std::size_t i = 0;
    for (; i + L::width <= count; i += L::width) {
        beyond = beyond | (limit < (L::load(indices + i) ^ INT32_MIN));
    }
    for (; i < count; ++i) {
        if (indices[i] > last) {
            return false;
        }
    }
    return signs(beyond) == 0;
}

/// Each step is a loop of its own over a few groups of lanes. A CPU overlaps the turns of a short
/// loop, where it would stall on the long chain of one triangle's whole journey.
template <class L, bool has_varyings>
class Projector {
    using I = Int<L>;
    using F = Float<L>;
    static constexpr U32 round_size = 32;
    static constexpr U32 round_groups = round_size / L::width;

    /// One corner of L::width triangles: first in clip space, then on the screen.
    struct Lanes {
        I x, y, z, w, color;
        I inside;
        F varyings[has_varyings ? 3 : 1]; ///< u, v, fog
    };

public:
    explicit Projector(const Slice& slice) : slice_(slice) {}

    void run() {
        const Source& source = *slice_.source;
        const bool finishes = has_lightmap() || converts_colors(source);
        for (U32 done = 0; done < slice_.count; done += round_size) {
            const std::size_t first = 3 * (slice_.first + done);
            const U32 count = lesser(slice_.count - done, round_size);
            const U32 groups = (count + L::width - 1) / L::width;
            if (source.unpacked) [[unlikely]] {
                unpack_and_transform(first, count, groups);
            } else if (count % L::width != 0) {
                // Spare lanes repeat a vertex that exists.
                U32 padded[3 * round_size];
                pad_indices(padded, first, 3 * count, 3 * groups * L::width);
                transform<true>(source.vertices + (source.indices ? 0 : first), padded, groups);
            } else if (source.indices) {
                transform<true>(source.vertices, source.indices + first, groups);
            } else {
                transform<false>(source.vertices + first, nullptr, groups);
            }
            divide(groups, source.indices || source.unpacked || count < round_size
                               ? nullptr
                               : source.vertices + first + 3 * round_size);
            if (finishes) [[unlikely]] {
                finish_corners(groups);
            }
            cull(groups);
            for (U32 group = 0; group < groups; ++group) {
                write_in_order(group, first_bits(lesser<U32>(count - group * L::width, L::width)),
                               done + group * L::width);
            }
        }
    }

private:
    [[nodiscard]] bool has_lightmap() const {
        return has_varyings && slice_.material->lightmap.texels != nullptr;
    }

    /// Fills `room` places with the indices of `count` corners from `first`, and then with repeats.
    HALFSPACE_INLINE void pad_indices(U32* to, std::size_t first, U32 count, U32 room) const {
        const U32* const indices = slice_.source->indices;
        for (U32 at = 0; at < room; at += L::width) {
            const I corners = lane_numbers<L>() + static_cast<I32>(at);
            L::store(to + at, indices != nullptr
                                  ? I(static_cast<I32>(indices[first]))
                                  : min_small(corners, I(static_cast<I32>(count - 1))));
        }
        if (indices != nullptr) {
            __builtin_memcpy(to, indices + first, count * sizeof *to);
        }
    }

    [[gnu::noinline]] void unpack_and_transform(std::size_t first, U32 count, U32 groups) {
        const Source& source = *slice_.source;
        const U32 corners = 3 * groups * L::width;
        U32 indices[3 * round_size];
        const std::size_t base = read_indices(source, first, 3 * count, indices);
        for (U32 spare = 3 * count; spare < corners; ++spare) {
            indices[spare] = indices[0];
        }
        if (source.buffer == nullptr && !has_lightmap()) {
            transform<true>(source.vertices + base, indices, groups);
            return;
        }
        VertexWords vertices[3 * round_size];
        unpack(source, base, indices, corners, vertices, has_lightmap() ? uv2_ : nullptr);
        transform<false>(reinterpret_cast<const Vertex*>(vertices), nullptr, groups);
    }

    /// The lightmap's u or v at corner k of a group.
    [[nodiscard]] HALFSPACE_INLINE I lightmap_coordinate(U32 group, U32 k, U32 axis) const {
        static constexpr I32 triangles[max_lanes] = {0, 6, 12, 18, 24, 30, 36, 42};
        const U32* words = reinterpret_cast<const U32*>(uv2_);
        return L::gather(words + 2 * (3 * group * L::width + k) + axis, triangles);
    }

    /// What few draws need: colours converted and multiplied, and lightmap coordinates checked.
    [[gnu::noinline]] void finish_corners(U32 groups) {
        const bool converts = converts_colors(*slice_.source);
        for (U32 i = 0; i < 3 * groups; ++i) {
            Lanes& corner = corners_[i];
            if (converts) {
                corner.color = vertex_color<L>(*slice_.source, corner.color);
            }
            for (U32 axis = 0; axis < 2 && has_lightmap(); ++axis) {
                const F t = L::from_bits(lightmap_coordinate(i / 3, i % 3, axis));
                corner.inside = corner.inside & (abs(t) <= __FLT_MAX__);
            }
        }
    }

    template <bool indexed>
    void transform(const Vertex* vertices, const U32* indices, U32 groups) {
        F matrix[4][4];
        F fog[4];
        HALFSPACE_UNROLL
        for (int column = 0; column < 4; ++column) {
            HALFSPACE_UNROLL
            for (int row = 0; row < 4; ++row) {
                matrix[row][column] = slice_.source->transform[row][column];
            }
            fog[column] = slice_.source->fog[column];
        }
        const I textured = slice_.material->texture.texels != nullptr ? -1 : 0;
        for (std::size_t group = 0; group < groups; ++group) {
            HALFSPACE_UNROLL
            for (std::size_t k = 0; k < 3; ++k) {
                const auto vertex = [&](int lane) {
                    const std::size_t corner =
                        3 * (group * L::width + static_cast<std::size_t>(lane)) + k;
                    return vertices + (indexed ? indices[corner] : corner);
                };
                I words[4];
                L::load_rows(vertex, words);
                const F x = L::from_bits(words[0]);
                const F y = L::from_bits(words[1]);
                const F z = L::from_bits(words[2]);
                Lanes& out = corners_[3 * group + k];
                out.color = words[3];
                out.x = bits(apply_row<L>(matrix[0], x, y, z));
                out.y = bits(apply_row<L>(matrix[1], x, y, z));
                out.z = bits(apply_row<L>(matrix[2], x, y, z));
                out.w = bits(apply_row<L>(matrix[3], x, y, z));
                if constexpr (has_varyings) {
                    L::load_rows([&](int lane) { return &vertex(lane)->z; }, words);
                    out.varyings[0] = L::from_bits(words[2] & textured);
                    out.varyings[1] = L::from_bits(words[3] & textured);
                    out.varyings[2] = apply_row<L>(fog, x, y, z);
                }
            }
        }
    }

    /// From clip space to the screen; w becomes 1/w. Meanwhile the next round's vertices, if they
    /// are `upcoming` in order, are brought into the cache.
    void divide(U32 groups, const Vertex* upcoming) {
        const Viewport viewport = slice_.material->viewport;
        for (Lanes* corner = corners_; corner != corners_ + 3 * groups; ++corner) {
            if (upcoming != nullptr) {
                prefetch<L::width * sizeof(Vertex)>(upcoming,
                                                    static_cast<std::size_t>(corner - corners_));
            }
            const F x = L::from_bits(corner->x);
            const F y = L::from_bits(corner->y);
            const F z = L::from_bits(corner->z);
            const F w = L::from_bits(corner->w);
            const F inverse_w = F(1.0F) / w;
            // Every comparison is false for a NaN, which the clipper then drops.
            I inside = (F(0.0F) <= z) & (z <= w) & (abs(x) <= w * viewport.guard_x) &
                       (abs(y) <= w * viewport.guard_y) & (F(min_w) <= w) & (w <= max_w);
            if constexpr (has_varyings) {
                HALFSPACE_UNROLL
                for (const F varying : corner->varyings) {
                    inside = inside & (abs(varying) <= __FLT_MAX__);
                }
            }
            corner->inside = inside;
            corner->x = snap<L>(x, inverse_w, viewport.scale_x, viewport.offset_x);
            corner->y = snap<L>(y, inverse_w, viewport.scale_y, viewport.offset_y);
            corner->w = bits(inverse_w);
        }
    }

    [[nodiscard]] HALFSPACE_INLINE Corners<L> positions(U32 group) const {
        const Lanes* corner = corners_ + 3 * group;
        return {{corner[0].x, corner[1].x, corner[2].x},
                {corner[0].y, corner[1].y, corner[2].y},
                {},
                {}};
    }

    void cull(U32 groups) {
        const I draw_front = slice_.material->cull == Cull::front ? 0 : -1;
        const I draw_back = slice_.material->cull == Cull::back ? 0 : -1;
        for (U32 group = 0; group < groups; ++group) {
            const Lanes* corner = corners_ + 3 * group;

            const F area = signed_area(positions(group));
            const I inside = corner[0].inside & corner[1].inside & corner[2].inside;
            facing_[group] =
                signs(inside & (((area < 0.0F) & draw_front) | ((F(0.0F) < area) & draw_back)));
            inside_[group] = signs(inside);
        }
    }

    /// The lanes that are wholly before the near plane, or clearly beyond the far one.
    [[nodiscard]] U32 out_of_range(U32 group) const {
        I before = -1;
        I beyond = -1;
        HALFSPACE_UNROLL
        for (U32 k = 0; k < 3; ++k) {
            const F z = L::from_bits(corners_[3 * group + k].z);
            before = before & (z < 0.0F);
            beyond =
                beyond & (F(0.0F) < z) & (F(1.0F) < z * L::from_bits(corners_[3 * group + k].w));
        }
        return signs(before | beyond);
    }

    /// The clipper's pieces go between their neighbours, since order decides ties and blending.
    HALFSPACE_INLINE void write_in_order(U32 group, U32 lanes, U32 first_triangle) const {
        U32 facing = facing_[group] & lanes;
        U32 crossing = ~inside_[group] & lanes;
        if (crossing != 0) {
            crossing &= ~out_of_range(group);
        }
        for (;; crossing &= crossing - 1) {
            const U32 before = facing & (crossing ^ (crossing - 1));
            if (before != 0) {
                write(group, before);
            }
            if (crossing == 0) {
                return;
            }
            facing ^= before;
            clip_triangle(slice_, first_triangle + static_cast<U32>(lowest_bit(crossing)));
        }
    }

    /// Every lane is stored, without a branch. One that is dropped takes no place, so the next
    /// overwrites it.
    HALFSPACE_INLINE void write(U32 group, U32 mask) const {
        const Corners<L> c = positions(group);
        const Boxes<L> box = touched_pixels(c, *slice_.material);
        mask &= signs((box.left < box.right) & (box.top < box.bottom));
        if (mask == 0) {
            return;
        }
        U32 spans[L::width];
        U32 tops[L::width];
        L::store(spans, tile_span(c, box, slice_.material->viewport.tiles_across));
        L::store(tops, box.top);
        ShapeList& list = *slice_.list;
        const U32 material_ref = slice_.material_ref;
        std::size_t count = list.count;
        Shape* to[L::width];
        HALFSPACE_UNROLL
        for (int lane = 0; lane < L::width; ++lane) {
            const U32 kept = mask >> lane & 1;
            const U32 slot = take_slots(list, tops[lane], has_varyings ? 2 * kept : kept);
            to[lane] = list.shapes + slot;
            __builtin_prefetch(to[lane] + 2);
            list.refs[count] = slot | material_ref;
            list.spans[count] = spans[lane];
            count += kept;
        }
        list.count = static_cast<U32>(count);
        const Lanes* corner = corners_ + 3 * group;
        HALFSPACE_UNROLL
        for (int k = 0; k < 3; ++k) {
            const F z = L::from_bits(corner[k].z) * L::from_bits(corner[k].w);
            L::store_rows([&](int lane) { return &to[lane]->corner[k]; }, corner[k].x, corner[k].y,
                          bits(z), corner[k].color);
            if constexpr (has_varyings) {
                const F* varyings = corner[k].varyings;
                L::store_rows(
                    [&](int lane) { return reinterpret_cast<Varyings*>(to[lane] + 1)->corner[k]; },
                    bits(varyings[0]), bits(varyings[1]), bits(varyings[2]), 0);
            }
        }
        if (slice_.material->interpolated) {
            L::store_rows([&](int lane) { return to[lane]->inverse_w; }, corner[0].w, corner[1].w,
                          corner[2].w, 0);
        }
        if (has_lightmap()) [[unlikely]] {
            write_lightmap(group, mask, to);
        }
    }

    [[gnu::noinline]] void write_lightmap(U32 group, U32 mask, Shape* const* to) const {
        for (; mask != 0; mask &= mask - 1) {
            const auto lane = static_cast<U32>(lowest_bit(mask));
            auto* const varyings = reinterpret_cast<Varyings*>(to[lane] + 1);
            for (U32 k = 0; k < 3; ++k) {
                const U32* uv = uv2_[3 * (group * L::width + lane) + k];
                __builtin_memcpy(&varyings->corner[k][3], uv, 4);
                __builtin_memcpy(&varyings->lightmap_v[k], uv + 1, 4);
            }
        }
    }

    const Slice& slice_;
    Lanes corners_[3 * round_groups];
    U32 facing_[round_groups];
    U32 inside_[round_groups];
    U32 uv2_[3 * round_size][2];
};

template <class L>
void project_triangles(const Slice& slice) {
    if (slice.material->has_varyings) {
        Projector<L, true>(slice).run();
    } else {
        Projector<L, false>(slice).run();
    }
}

} // namespace
} // namespace halfspace::raster::detail
