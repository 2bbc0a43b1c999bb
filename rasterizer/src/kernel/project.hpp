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

/// L::width triangles on their way through the front end.
template <class L>
struct Projected {
    Corners<L> corners;
    Float<L> inverse_w[3];
    Float<L> extras[3][3]; ///< for each corner: u, v, fog
    Int<L> tiles;          ///< as in Note
    U32 visible;           ///< lanes to be written as they are
    U32 crossing;          ///< lanes for the clipper
};

template <class L, bool has_extras>
class Projector {
    using I = Int<L>;
    using F = Float<L>;

public:
    explicit Projector(const Slice& slice)
        : slice_(slice), scale_x_(slice.viewport->scale_x), scale_y_(slice.viewport->scale_y),
          offset_x_(slice.viewport->offset_x), offset_y_(slice.viewport->offset_y),
          guard_x_(slice.viewport->guard_x), guard_y_(slice.viewport->guard_y),
          keep_front_(slice.material->state.cull == Cull::front ? 0 : -1),
          keep_back_(slice.material->state.cull == Cull::back ? 0 : -1) {
        for (int column = 0; column < 4; ++column) {
            for (int row = 0; row < 4; ++row) {
                transform_[row][column] = slice.source->transform[row][column];
            }
            fog_[column] = slice.source->fog[column];
        }
    }

    void run() const {
        const Source& source = *slice_.source;
        U32 order[3 * L::width];
        for (U32 i = 0; i < 3 * L::width; ++i) {
            order[i] = i;
        }
        for (U32 done = 0; done < slice_.count; done += L::width) {
            const std::size_t first = 3 * (slice_.first + done);
            const Vertex* vertices = source.indices ? source.vertices : source.vertices + first;
            const U32* indices = source.indices ? source.indices + first : order;
            const U32 lanes = lesser<U32>(slice_.count - done, L::width);
            if (lanes < L::width) {
                // Spare lanes repeat a vertex that exists.
                for (U32 i = 0; i < 3 * L::width; ++i) {
                    order[i] = indices[i < 3 * lanes ? i : 0];
                }
                indices = order;
            }
            Projected<L> group;
            project(vertices, indices, group);
            write_in_order(group, first_bits(lanes), done);
        }
    }

private:
    HALFSPACE_INLINE void project(const Vertex* vertices, const U32* indices,
                                  Projected<L>& out) const {
        Corners<L>& c = out.corners;
        I inside = -1;
        I all_before_near = -1;
        I all_beyond_far = -1;
        HALFSPACE_UNROLL
        for (int k = 0; k < 3; ++k) {
            const auto vertex = [&](int lane) { return vertices + indices[3 * lane + k]; };
            I words[4];
            L::load_rows(vertex, words);
            const F px = L::from_bits(words[0]);
            const F py = L::from_bits(words[1]);
            const F pz = L::from_bits(words[2]);
            const F x = apply_row<L>(transform_[0], px, py, pz);
            const F y = apply_row<L>(transform_[1], px, py, pz);
            const F z = apply_row<L>(transform_[2], px, py, pz);
            const F w = apply_row<L>(transform_[3], px, py, pz);
            // Every comparison is false for a NaN, which the clipper then drops.
            const I before_near = z < 0.0F;
            const I within_far = z <= w;
            inside = inside & and_not(within_far, before_near) & (abs(x) <= guard_x_ * w) &
                     (abs(y) <= guard_y_ * w) & (F(min_w) <= w) & (w <= max_w);
            all_before_near = all_before_near & before_near;
            all_beyond_far = and_not(all_beyond_far, within_far);

            const F inverse_w = F(1.0F) / w;
            out.inverse_w[k] = inverse_w;
            c.x[k] = snap<L>(x, inverse_w, scale_x_, offset_x_);
            c.y[k] = snap<L>(y, inverse_w, scale_y_, offset_y_);
            c.z[k] = z * inverse_w;
            c.color[k] = words[3];
            if constexpr (has_extras) {
                L::load_rows([&](int lane) { return &vertex(lane)->z; }, words);
                F(&extras)[3] = out.extras[k];
                extras[0] = L::from_bits(words[2]);
                extras[1] = L::from_bits(words[3]);
                extras[2] = apply_row<L>(fog_, px, py, pz);
                if (slice_.material->state.texture.texels == nullptr) {
                    extras[0] = extras[1] = 0.0F;
                }
                inside = inside & finite(extras[0]) & finite(extras[1]) & finite(extras[2]);
            }
        }

        const F area = signed_area(c);
        const I facing = ((area < 0.0F) & keep_front_) | ((F(0.0F) < area) & keep_back_);
        const Boxes<L> box = pixel_bounds(c, slice_.material->scissor);
        out.visible = signs(inside & facing & (box.left < box.right) & (box.top < box.bottom));
        out.crossing = signs(and_not(I(-1), inside | all_before_near | all_beyond_far));
        out.tiles = note_tiles(c, box);
    }

    static I finite(F x) { return abs(x) <= __FLT_MAX__; }

    /// The clipper's pieces go between their neighbours, since order decides ties and blending.
    HALFSPACE_INLINE void write_in_order(const Projected<L>& group, U32 lanes, U32 done) const {
        U32 visible = group.visible & lanes;
        for (U32 crossing = group.crossing & lanes;; crossing &= crossing - 1) {
            const U32 before = visible & (crossing ^ (crossing - 1));
            if (before != 0) {
                write(group, before);
            }
            if (crossing == 0) {
                return;
            }
            visible ^= before;
            clip_triangle(slice_, done + static_cast<U32>(lowest_bit(crossing)));
        }
    }

    /// Every lane is stored, without a branch. One that is not in `mask` takes no slot, so the
    /// next overwrites it.
    HALFSPACE_INLINE void write(const Projected<L>& group, U32 mask) const {
        constexpr U32 slots_each = has_extras ? 2 : 1;
        ShapeList& list = *slice_.list;
        U32 tiles[L::width];
        L::store(tiles, group.tiles);
        Shape* const shapes = list.shapes;
        Note* const notes = list.notes;
        const U32 material_ref = slice_.material_ref;
        U32 slots = list.slots;
        U32 count = list.count;
        Shape* to[L::width];
        HALFSPACE_UNROLL
        for (int lane = 0; lane < L::width; ++lane) {
            const U32 kept = (mask >> lane) & 1;
            to[lane] = shapes + slots;
            notes[count] = {slots | material_ref, tiles[lane]};
            slots += kept * slots_each;
            count += kept;
        }
        list.slots = slots;
        list.count = count;

        const Corners<L>& c = group.corners;
        HALFSPACE_UNROLL
        for (int k = 0; k < 3; ++k) {
            L::store_rows([&](int lane) { return &to[lane]->corner[k]; }, c.x[k], c.y[k],
                          bits(c.z[k]), c.color[k]);
            if constexpr (has_extras) {
                const F(&extras)[3] = group.extras[k];
                L::store_rows(
                    [&](int lane) { return reinterpret_cast<Extras*>(to[lane] + 1)->corner[k]; },
                    bits(extras[0]), bits(extras[1]), bits(extras[2]), 0);
            }
        }
        if (!slice_.material->plain) {
            const F(&w)[3] = group.inverse_w;
            L::store_rows([&](int lane) { return to[lane]->inverse_w; }, bits(w[0]), bits(w[1]),
                          bits(w[2]), 0);
        }
    }

    const Slice& slice_;
    F transform_[4][4];
    F fog_[4];
    F scale_x_, scale_y_, offset_x_, offset_y_, guard_x_, guard_y_;
    I keep_front_, keep_back_;
};

template <class L>
void project_triangles(const Slice& slice) {
    if (slice.material->has_extras) {
        Projector<L, true>(slice).run();
    } else {
        Projector<L, false>(slice).run();
    }
}

} // namespace
} // namespace halfspace::raster::detail
