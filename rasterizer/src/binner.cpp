#include "binner.hpp"

namespace halfspace::raster::detail {
namespace {

static_assert(max_size / tile_size <= span_count_mask + 1);

/// Whether two right triangles with level and upright sides are the halves of one rectangle, with
/// one colour and depth.
bool make_one_box(const Shape& a, const Shape& b) {
    const auto complement = [&](I32 Corner::* axis) {
        const auto ends = [&](const Shape& shape) {
            // Two corners share one end, so the exclusive or of all three is the other.
            const I32 first = shape.corner[0].*axis;
            const I32 second = shape.corner[1].*axis;
            const I32 third = shape.corner[2].*axis;
            return std::pair{first ^ second ^ third, first == second ? first : third};
        };
        const auto [a_single, a_shared] = ends(a);
        const auto [b_single, b_shared] = ends(b);
        return a_single == b_shared && b_single == a_shared;
    };
    const auto level = [z = a.corner[0].z](const Shape& shape) {
        return shape.corner[0].z == z && shape.corner[1].z == z && shape.corner[2].z == z;
    };
    return a.corner[0].color == b.corner[0].color && level(a) && level(b) &&
           complement(&Corner::x) && complement(&Corner::y);
}

/// Sprites, text and panels arrive as pairs of triangles. As one box they cover the same pixels,
/// in half the blocks and with no edges to step.
bool joins_next(const ShapeList& list, const Material* materials, U32 i) {
    if (i + 1 == list.count || list.spans[i + 1] != list.spans[i]) {
        return false;
    }
    const U32 ref = list.refs[i];
    const U32 next = list.refs[i + 1];
    return (ref ^ next) <= ref_slot_mask && !materials[ref >> ref_material_shift].interpolated &&
           make_one_box(list.shapes[ref & ref_slot_mask], list.shapes[next & ref_slot_mask]);
}

} // namespace

bool Binner::sort(const Plan& plan, const ShapeList& list, const Material* materials, Bins& bins) {
    used_ = std::size_t{plan.tile_count} * page_size;
    failed_ = false;
    if (!ends_.reserve(plan.tile_count) || !pages_.reserve(used_ + 8 * max_chunk_primitives)) {
        return false;
    }
    U32* const ends = ends_.data();
    for (U32 tile = 0; tile < plan.tile_count; ++tile) {
        ends[tile] = tile * page_size;
    }

    const auto across = static_cast<U32>(plan.viewport.tiles_across);
    const ShapeList shapes = list;
    U32* pages = pages_.data();
    for (U32 i = 0; i < shapes.count; ++i) {
        const U32 span = shapes.spans[i];
        U32 ref = shapes.refs[i];
        const auto add = [&](U32 tile) {
            U32 end = ends[tile];
            if ((end + 1) % page_size == 0) [[unlikely]] {
                end = next_page(end);
                pages = pages_.data();
            }
            // Far more bins are being written than a CPU can follow by itself.
            __builtin_prefetch(pages + end + 16);
            pages[end] = ref;
            ends[tile] = end + 1;
        };
        if (span <= span_first_mask) {
            add(span);
            continue;
        }
        if ((span & span_half_box) != 0 && joins_next(list, materials, i)) {
            ref |= ref_is_box;
            ++i;
        }
        const U32 first = span & span_first_mask;
        const U32 columns = span >> span_columns_shift & span_count_mask;
        const U32 rows = span >> span_rows_shift & span_count_mask;
        if (columns + rows == 1) {
            // Common enough to spare it the mispredicted ends of two loops.
            add(first);
            add(first + columns + rows * across);
            continue;
        }
        for (U32 row = 0; row <= rows; ++row) {
            for (U32 column = 0; column <= columns; ++column) {
                add(first + row * across + column);
            }
        }
    }
    bins = {list.shapes, materials, pages, ends};
    return !failed_;
}

U32 Binner::next_page(U32 end) {
    if (failed_ || !pages_.reserve(used_ + 2 * page_size, used_)) {
        // The frame will be refused, so it does no harm to write over the full page.
        failed_ = true;
        return end + 1 - page_size;
    }
    const auto start = static_cast<U32>(used_);
    used_ += page_size;
    pages_[end] = start;
    return start;
}

} // namespace halfspace::raster::detail
