#include "chunk.hpp"

namespace halfspace::raster::detail {

namespace {

/// The most slots that slabs can need for so many shapes with varyings.
constexpr std::size_t slots_for(std::size_t shapes) {
    return (2 * shapes / (slab_slots - 2) + open_slabs + 1) * slab_slots;
}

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
    return (ref ^ next) <= ref_slot_mask && materials[ref >> ref_material_shift].joins_boxes &&
           make_one_box(list.shapes[ref & ref_slot_mask], list.shapes[next & ref_slot_mask]);
}

bool indices_in_range(const Kernel& kernel, const Source& source, std::size_t first,
                      std::size_t count) {
    if (source.indices16 != nullptr) {
        return std::all_of(source.indices16 + first, source.indices16 + first + count,
                           [&](std::size_t index) { return index < source.vertex_count; });
    }
    return source.indices == nullptr ||
           kernel.indices_in_range(source.indices + first, count, source.vertex_count);
}

} // namespace

static_assert(slots_for(max_chunk_primitives * (max_polygon - 2)) <= ref_slot_mask);
static_assert(max_chunk_primitives <= 1U << (32 - ref_material_shift));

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

    const auto across = static_cast<U32>(plan.tiles_across);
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

void Chunk::assign(const Plan& plan, Cursor& cursor, std::size_t count) {
    first_ = cursor;
    count_ = count;
    while (count != 0) {
        const std::size_t all = plan.sources[cursor.source].primitives;
        const std::size_t taken = std::min(count, all - cursor.primitive);
        count -= taken;
        cursor.primitive += taken;
        if (cursor.primitive == all) {
            cursor = {cursor.source + 1, 0};
        }
    }
}

void Chunk::build(const Plan& plan, const Kernel& kernel, Scratch& scratch, Bins& bins) {
    scratch_ = &scratch;
    result = {};
    list_ = {};
    if (!make_room()) {
        return;
    }
    for (U32& next : list_.next) {
        next = list_.slots;
        list_.slots += slab_slots;
    }
    project(plan, kernel);
    if (!result) {
        return;
    }
    result.stats.binned = list_.count;
    const Material* materials = &plan.materials[plan.sources[first_.source].material];
    if (!binner_.sort(plan, list_, materials, bins)) {
        result.status = Status::out_of_memory;
    }
}

bool Chunk::make_room_to_clip() {
    ++result.stats.clipped;
    return make_room();
}

bool Chunk::make_room() {
    // Enough for a whole chunk of lines, each two shapes with varyings, and one clipped triangle.
    constexpr std::size_t shapes = 2 * max_chunk_primitives + max_polygon;
    const std::size_t spare = list_.count == 0 ? shapes : 2 * count_ + max_polygon;
    const bool ok = shapes_.reserve(list_.slots + slots_for(spare), list_.slots) &&
                    scratch_->refs.reserve(list_.count + spare, list_.count) &&
                    scratch_->spans.reserve(list_.count + spare, list_.count);
    list_.shapes = shapes_.data();
    list_.refs = scratch_->refs.data();
    list_.spans = scratch_->spans.data();
    if (!ok) {
        result.status = Status::out_of_memory;
    }
    return ok;
}

void Chunk::project(const Plan& plan, const Kernel& kernel) {
    const std::size_t first_material = plan.sources[first_.source].material;
    Cursor cursor = first_;
    for (std::size_t left = count_; left != 0 && result; cursor = {cursor.source + 1, 0}) {
        const Source& source = plan.sources[cursor.source];
        const std::size_t count = std::min(left, source.primitives - cursor.primitive);
        left -= count;
        const std::size_t corners = corners_of(source.primitive);
        if (!indices_in_range(kernel, source, cursor.primitive * corners, count * corners)) {
            result = {.status = Status::bad_index, .draw = source.draw};
            return;
        }
        const Slice slice{
            .source = &source,
            .material = &plan.materials[source.material],
            .first = cursor.primitive,
            .count = static_cast<U32>(count),
            .material_ref = static_cast<U32>(source.material - first_material)
                            << ref_material_shift,
            .list = &list_,
            .chunk = this,
        };
        if (source.primitive == Primitive::triangles) {
            kernel.project_triangles(slice);
        } else {
            project_lines_and_points(slice);
        }
    }
}

} // namespace halfspace::raster::detail
